"""A mapping from tokens. `tokentable.py` is the uncompiled twin.

A numbered token is an index into a list, which saves hashing it and a search through cold memory. Other tokens are in a
dict; the lexer shares one string among their repeats, so the latest answers are remembered by that string's address.
"""

cimport cython
from cpython.list cimport PyList_GET_ITEM, PyList_GET_SIZE
from cpython.mem cimport PyMem_Free, PyMem_Realloc
from cpython.ref cimport Py_INCREF, Py_XDECREF, PyObject
from cpython.unicode cimport PyUnicode_DATA, PyUnicode_GET_LENGTH
from libc.stdint cimport uint8_t, uint32_t, uintptr_t

cdef extern from "Python.h":
    bint PyUnicode_IS_COMPACT_ASCII(object text)

cdef enum:
    MAX_DIGITS = 8
    # The list grows only in step with the additions, so one huge number cannot make it huge.
    FREE_SLOTS = 256
    SLOTS_PER_ADDITION = 4


def token_table(str sigil="", entries=None):
    return TokenTable(sigil, entries or {})


@cython.final
@cython.nonecheck(False)
cdef class TokenTable:
    def __cinit__(self, str sigil, entries):
        self.sigil = sigil[0] if sigil else 0
        self.numbered = []
        self.others = {}
        for token, value in entries.items():
            self[token] = value

    def __dealloc__(self):
        cdef int slot
        for slot in range(ANSWER_SLOTS):
            Py_XDECREF(self.answers[slot].token)
        PyMem_Free(self.filled)

    cdef inline Py_ssize_t _number(self, token) noexcept:
        """The number beside the sigil, or -1. A leading zero makes it another token."""
        cdef Py_ssize_t length, index, number = 0
        cdef const uint8_t* text
        if not self.sigil or type(token) is not str or not PyUnicode_IS_COMPACT_ASCII(token):
            return -1
        length = PyUnicode_GET_LENGTH(token)
        text = <const uint8_t*>PyUnicode_DATA(token)
        if not 2 <= length <= MAX_DIGITS + 1 or text[length - 1 if self.sigil == ":" else 0] != self.sigil:
            return -1
        text += self.sigil != ":"
        if text[0] == c'0' and length > 2:
            return -1
        for index in range(length - 1):
            if not c'0' <= text[index] <= c'9':
                return -1
            number = number * 10 + text[index] - c'0'
        return number

    cpdef get(self, token):
        return self._get(token, self._number(token) if self.sigil else -1)

    cdef inline _get(self, token, Py_ssize_t number):
        cdef Answer* answer
        if number >= 0:
            value = <object>PyList_GET_ITEM(self.numbered, number) if number < PyList_GET_SIZE(self.numbered) else None
            return self.others.get(token) if value is None and self.has_stray_numbers else value
        answer = &self.answers[<uint32_t>(<uintptr_t><PyObject*>token >> 4) * <uint32_t>0x1E3779B1 >> (32 - ANSWER_BITS)]
        if answer.token == <PyObject*>token:
            if answer.time >= (self.time if answer.value == <PyObject*>None else self.dropped_at):
                return <object>answer.value
        value = self.others.get(token)
        Py_INCREF(token)
        Py_XDECREF(answer.token)
        answer[0] = Answer(<PyObject*>token, <PyObject*>value, self.time)
        return value

    def __contains__(self, token):
        return self.get(token) is not None

    def __getitem__(self, token):
        value = self.get(token)
        if value is None:
            raise KeyError(token)
        return value

    def __setitem__(self, token, value not None):
        self._put(token, self._number(token), value)

    cpdef setdefault(self, token, value):
        cdef Py_ssize_t number = self._number(token)
        found = self._get(token, number)
        if found is not None:
            return found
        if value is None:
            raise TypeError("no value is None")
        self._put(token, number, value)
        return value

    cdef _put(self, token, Py_ssize_t number, value):
        self.additions += 1
        if len(self.numbered) <= number < FREE_SLOTS + SLOTS_PER_ADDITION * self.additions:
            self._grow(number + number // 2 + 1)
        if 0 <= number < len(self.numbered):
            if self.numbered[number] is None:
                self.filled[self.filled_count] = number
                self.filled_count += 1
            self.numbered[number] = value
        else:
            self.has_stray_numbers |= number >= 0
            self.time += 1
            if self.others.setdefault(token, value) is not value:
                self.dropped_at = self.time
                self.others[token] = value

    cdef _grow(self, Py_ssize_t size):
        cdef Py_ssize_t* grown = <Py_ssize_t*>PyMem_Realloc(self.filled, size * sizeof(Py_ssize_t))
        if not grown:
            raise MemoryError
        self.filled = grown
        self.numbered += [None] * (size - len(self.numbered))

    cpdef clear(self):
        while self.filled_count:
            self.filled_count -= 1
            self.numbered[self.filled[self.filled_count]] = None
        self.time += 1
        self.dropped_at = self.time
        self.others.clear()
        self.has_stray_numbers = False
