# cython: nonecheck=False
"""The printer's kernel: collects, remembers and escapes text. `textbuffer.py` is its uncompiled twin."""

cimport cython
from cpython.bytes cimport PyBytes_FromStringAndSize
from cpython.mem cimport PyMem_Calloc, PyMem_Free, PyMem_Realloc
from cpython.object cimport PyObject
from cpython.unicode cimport PyUnicode_DecodeUTF8
from libc.stdint cimport uint64_t, uintptr_t
from libc.string cimport memcpy, memset

from .tables cimport stamped

from ..limits import MAX_UNCOUNTED_LENGTH

cdef Py_ssize_t _LONGEST_UNCOUNTED = MAX_UNCOUNTED_LENGTH

cdef bytes _TWO_DIGITS = "".join([f"{number:02}" for number in range(100)]).encode()
cdef const char *_PAIRS = _TWO_DIGITS

cdef enum:
    LONGEST_NUMBER = 21  # With a sigil.
    FIRST_MASK = 511
    MOST_WORTH_KEEPING = 1000
    FULL = 1 << 18

cdef extern from "Python.h":
    PyObject **PySequence_Fast_ITEMS(object items)
    bint PyUnicode_IS_ASCII(object text)
    void *PyUnicode_DATA(object text)
    Py_ssize_t PyUnicode_GET_LENGTH(object text)
    str PyUnicode_New(Py_ssize_t size, unsigned int largest)


@cython.final
cdef class TextBuffer:
    def __init__(self, Memo types=None, Memo values=None):
        self._types = types
        self._values = values

    def __dealloc__(self):
        PyMem_Free(self._data)

    cpdef int write(self, str text) except -1:
        return _write(self, text)

    cpdef int put(self, a, b, c=None, d=None, e=None, f=None, g=None, h=None, i=None, j=None) except -1:
        """Writes from two to ten parts."""
        _write(self, a)
        _write(self, b)
        return (
            c is None or _write(self, c) or d is None or _write(self, d) or e is None or _write(self, e)
            or f is None or _write(self, f) or g is None or _write(self, g) or h is None or _write(self, h)
            or i is None or _write(self, i) or j is None or _write(self, j)
        )

    cpdef int look_up(self, before, Memo memo, key, after=None) except -1:
        if memo is None:
            raise TypeError("there is no memo")
        cdef uintptr_t text = _text(memo, key)
        _write(self, before)
        _write_text(self, memo, text)
        return after is None or _write(self, after)

    cpdef int typed(self, before, value_type, value, after=None) except -1:
        if self._types is None or self._values is None:
            raise TypeError("there is no memo")
        cdef uintptr_t type_text = _text(self._types, value_type), value_text = _text(self._values, value)
        _write(self, before)
        _write_text(self, self._types, type_text)
        _append(self, " ", 1)
        _write_text(self, self._values, value_text)
        return after is None or _write(self, after)

    cpdef Py_ssize_t label(self, before, Memo memo, key, after) except -1:
        if memo is None:
            raise TypeError("there is no memo")
        cdef uintptr_t text = _text(memo, key)
        cdef Py_ssize_t length
        _write(self, before)
        if text & 1 and memo._sigil == c'%':
            _reserve(self, LONGEST_NUMBER)
            length = _spell(self._data + self._size, text >> 1)
            self._size += length
        else:
            name = _as_string(memo, text).removeprefix("%")
            length = len(name)
            _write(self, name)
        _write(self, after)
        return length

    cpdef int number(self, before, size_t number, after=None) except -1:
        _write(self, before)
        _reserve(self, LONGEST_NUMBER)
        self._size += _spell(self._data + self._size, number)
        return after is None or _write(self, after)

    cpdef bint is_full(self) noexcept:
        return self._size > FULL

    cpdef str take_text(self):
        cdef Py_ssize_t size = self._size
        self._size = 0
        return PyUnicode_DecodeUTF8(self._data, size, "surrogateescape")

    cpdef bytes take_bytes(self):
        cdef Py_ssize_t size = self._size
        self._size = 0
        return PyBytes_FromStringAndSize(self._data, size)


cdef int _grow_buffer(TextBuffer out, Py_ssize_t size) except -1:
    cdef size_t needed = <size_t>out._size + <size_t>size
    cdef char *grown = NULL if needed > <size_t>-1 >> 2 else <char *>PyMem_Realloc(out._data, needed * 2)
    if grown == NULL:
        raise MemoryError
    out._data, out._capacity = grown, needed * 2
    return 0


cdef inline int _reserve(TextBuffer out, Py_ssize_t size) except -1:
    return _grow_buffer(out, size) if size > out._capacity - out._size else 0


cdef inline int _append(TextBuffer out, const char *data, Py_ssize_t size) except -1:
    if not size:
        return 0
    _reserve(out, size)
    cdef char *end = out._data + out._size
    out._size += size
    if size < 4:  # Most parts are short, and overlapping moves are cheaper than a call.
        end[0], end[size >> 1], end[size - 1] = data[0], data[size >> 1], data[size - 1]
    elif size < 8:
        memcpy(end, data, 4)
        memcpy(end + size - 4, data + size - 4, 4)
    elif size <= 16:
        memcpy(end, data, 8)
        memcpy(end + size - 8, data + size - 8, 8)
    else:
        memcpy(end, data, size)
    return 0


cdef inline int _write(TextBuffer out, object text) except -1:
    if type(text) is str and PyUnicode_IS_ASCII(text):
        return _append(out, <const char *>PyUnicode_DATA(text), PyUnicode_GET_LENGTH(text))
    return _write_encoded(out, text)


cdef int _write_encoded(TextBuffer out, object text) except -1:
    cdef bytes encoded
    if isinstance(text, str) and PyUnicode_IS_ASCII(text):
        return _append(out, <const char *>PyUnicode_DATA(text), PyUnicode_GET_LENGTH(text))
    encoded = text.encode("utf-8", "surrogateescape")
    return _append(out, encoded, len(encoded))


cdef inline int _write_text(TextBuffer out, Memo memo, uintptr_t text) except -1:
    if not text & 1:
        return _write(out, <object><PyObject *>text)
    _reserve(out, LONGEST_NUMBER)
    out._data[out._size] = memo._sigil
    out._size += 1 + _spell(out._data + out._size + 1, text >> 1)
    return 0


@cython.cdivision(True)
cdef inline Py_ssize_t _spell(char *out, size_t number) noexcept:
    """Writes it in decimal, and returns the length."""
    cdef Py_ssize_t size = 1 + (number > 9) + (number > 99) + (number > 999) + (number > 9999) + (number > 99999)
    cdef size_t rest = number // 1000000 if number > 999999 else 0
    while rest:
        size, rest = size + 1, rest // 10
    out += size
    while number > 99:
        out -= 2
        memcpy(out, _PAIRS + number % 100 * 2, 2)
        number //= 100
    if number > 9:
        memcpy(out - 2, _PAIRS + number * 2, 2)
    else:
        out[-1] = <char>(c'0' + number)
    return size


cdef inline Entry *_find(Entry *entries, size_t mask, PyObject *key) noexcept:
    """The key's entry, or the empty one where it belongs. Neighbours in memory stay near each other."""
    cdef uint64_t address = <uintptr_t>key
    cdef size_t at = <size_t>((address >> 6) + ((address >> 12) * 0x9E3779B97F4A7C15ULL >> 32)) & mask
    cdef size_t step = 0
    while entries[at].key != key and entries[at].key != NULL:
        step += 1
        at = (at + step) & mask
    return entries + at


@cython.final
cdef class Memo:
    """`memo[key]` is `make(key)`, worked out once. Keys are compared by identity.

    The entries own nothing, so that clearing them touches no object: `_kept` holds what must stay alive.
    """

    def __cinit__(self, make, spend=None, str sigil not None="%", bint marks=False):
        self._marker, self._marks = Marker(), marks
        self._make, self._spend, self._sigil, self._kept = make, spend, ord(sigil), []
        _rehash(self, FIRST_MASK)

    def __dealloc__(self):
        PyMem_Free(self._entries)

    def __contains__(self, key):
        return self.has(key)

    cpdef bint has(self, key) noexcept:
        return stamped(self._marker, key) >= 0 or _find(self._entries, self._mask, <PyObject *>key).key != NULL

    cpdef str text(self, key):
        return _as_string(self, _text(self, key))

    def __getitem__(self, key):
        return _as_string(self, _text(self, key))

    def __setitem__(self, key, text):
        self.store(key, text)

    def holds(self, key):
        return self.has(key)

    cpdef int store(self, key, str text) except -1:
        if text is None:
            raise TypeError("a memo holds only text")
        self._kept.append(key)
        self._kept.append(text)
        return _enter(self, <PyObject *>key, <uintptr_t><PyObject *>text)

    cpdef int number(self, key, size_t number) except -1:
        return 0 if self._marks and self._marker.stamp(key, number) else _enter(self, <PyObject *>key, number << 1 | 1)

    cpdef int number_all(self, list keys) except -1:
        if keys is None:
            raise TypeError("expected a list")
        cdef size_t at, entered = self._count
        for at in range(<size_t>len(keys)):
            self.number(<object>PySequence_Fast_ITEMS(keys)[at], at)
        if self._count != entered:
            self._kept.append(keys)
        return 0

    cpdef prune(self):
        if self._count > MOST_WORTH_KEEPING:
            self.clear()

    cpdef clear(self):
        self._marker.release()
        self._mask, self._count = FIRST_MASK, 0  # The rest of a larger table lies unused until it is replaced.
        memset(self._entries, 0, (FIRST_MASK + 1) * sizeof(Entry))
        self._kept = []


cdef inline uintptr_t _text(Memo memo, object key) except 0:
    cdef Py_ssize_t number = stamped(memo._marker, key) if memo._marks else -1
    if number >= 0:
        return number << 1 | 1
    cdef uintptr_t text = _find(memo._entries, memo._mask, <PyObject *>key).text
    if not text:
        text = _make_text(memo, key)
    if not text & 1 and PyUnicode_GET_LENGTH(<object><PyObject *>text) > _LONGEST_UNCOUNTED:
        _spend(memo, <object><PyObject *>text)
    return text


cdef inline object _as_string(Memo memo, uintptr_t text):
    cdef char spelled[LONGEST_NUMBER]
    if not text & 1:
        return <object><PyObject *>text
    spelled[0] = memo._sigil
    return spelled[: 1 + _spell(spelled + 1, text >> 1)].decode("ascii")


cdef int _spend(Memo memo, object text) except -1:
    if memo._spend is not None:
        memo._spend(len(text))
    return 0


cdef uintptr_t _make_text(Memo memo, object key) except 0:
    cdef uintptr_t text
    if type(memo._make) is Memo:
        text = _text(<Memo>memo._make, key)
        _enter(memo, <PyObject *>key, text)
        return text
    made = memo._make(key)
    if type(made) is not str:
        made = "".join([made])  # A subclass of `str`.
    memo.store(key, made)
    return <uintptr_t><PyObject *>made


cdef inline int _enter(Memo memo, PyObject *key, uintptr_t text) except -1:
    if memo._count >= memo._mask >> 1:
        _rehash(memo, memo._mask << (2 if memo._mask < 1 << 18 else 1) | 3)
    cdef Entry *entry = _find(memo._entries, memo._mask, key)
    memo._count += entry.key == NULL
    entry.key, entry.text = key, text
    return 0


cdef int _rehash(Memo memo, size_t mask) except -1:
    cdef size_t at
    cdef Entry *entries = <Entry *>PyMem_Calloc(mask + 1, sizeof(Entry))
    if entries == NULL:
        raise MemoryError
    if memo._count:
        for at in range(memo._mask + 1):
            if memo._entries[at].key != NULL:
                _find(entries, mask, memo._entries[at].key)[0] = memo._entries[at]
    PyMem_Free(memo._entries)
    memo._entries, memo._mask = entries, mask
    return 0


cpdef list where_different(list choices, list values, list defaults):
    """The choices whose value is not the very object that is their default."""
    cdef Py_ssize_t at, count = len(choices)
    if len(values) < count or len(defaults) < count:
        raise IndexError("too few values")
    cdef list found = []
    for at in range(count):
        if PySequence_Fast_ITEMS(values)[at] != PySequence_Fast_ITEMS(defaults)[at]:
            found.append(choices[at])
    return found


cdef enum:
    LITERAL = 1  # It stands for itself in a string.
    BARE = 2  # It needs no quotes in a name.

cdef unsigned char[256] _TRAITS
for _byte in range(32, 127):
    _TRAITS[_byte] = LITERAL * (chr(_byte) not in '"\\') + BARE * (chr(_byte).isalnum() or chr(_byte) in "-._")


cdef inline bint _is_literal(unsigned char byte) noexcept:
    return _TRAITS[byte] & LITERAL


cdef inline int _shared_traits(str text) except -1:
    """Those that every character has."""
    if text is None:
        raise TypeError("expected text")
    if not PyUnicode_IS_ASCII(text):
        return 0
    cdef const unsigned char *data = <const unsigned char *>PyUnicode_DATA(text)
    cdef const unsigned char *end = data + PyUnicode_GET_LENGTH(text)
    cdef int traits = LITERAL | BARE
    while end - data >= 4:
        traits &= _TRAITS[data[0]] & _TRAITS[data[1]] & _TRAITS[data[2]] & _TRAITS[data[3]]
        data += 4
    while data < end:
        traits &= _TRAITS[data[0]]
        data += 1
    return traits


cpdef str escape_bytes(bytes data):
    """What stands between the quotes of a string literal."""
    cdef const char *digits = "0123456789ABCDEF"
    cdef Py_ssize_t size = 0
    cdef unsigned char byte
    for byte in data:
        size += 1 if _is_literal(byte) else 2 if byte == c'\\' else 3
        if size < 0:
            raise MemoryError
    cdef str text = PyUnicode_New(size, 127)
    cdef char *out = <char *>PyUnicode_DATA(text)
    for byte in data:
        if _is_literal(byte):
            out[0] = byte
            out += 1
        elif byte == c'\\':
            out[0] = out[1] = byte
            out += 2
        else:
            out[0], out[1], out[2] = c'\\', digits[byte >> 4], digits[byte & 15]
            out += 3
    return text


cpdef str escape(str text):
    return text if _shared_traits(text) & LITERAL else escape_bytes(text.encode("utf-8", "surrogateescape"))


cpdef str quote_name(str name):
    """What follows the `%`, `@` or `$`."""
    return name if _shared_traits(name) & BARE and name and not "0" <= name[0] <= "9" else f'"{escape(name)}"'
