# cython: nonecheck=False
"""A mapping from unsigned 64-bit numbers. `numbertable.py` is the uncompiled twin."""

cimport cython
from cpython.mem cimport PyMem_Calloc, PyMem_Free
from libc.string cimport memset

import os

cdef enum:
    FIRST_BITS = 7

# Keys come from files. With a secret multiplier, no file can make them all collide.
cdef uint64_t _MULTIPLIER = int.from_bytes(os.urandom(8), "little") | 1


def number_table():
    return NumberTable()


cdef inline Slot* _find(Slot* slots, int bits, uint64_t key) noexcept:
    """The key's slot, or the free one where it belongs."""
    cdef uint64_t mixed = key * _MULTIPLIER
    cdef size_t at = <size_t>((mixed ^ mixed >> 32) * <uint64_t>0x9E3779B97F4A7C15ULL >> (64 - bits))
    while slots[at].value != NULL and slots[at].key != key:
        at = (at + 1) & ((<size_t>1 << bits) - 1)
    return slots + at


cdef int _resize(NumberTable table, int bits) except -1:
    cdef size_t at
    cdef Slot* slots = <Slot*>PyMem_Calloc(<size_t>1 << bits, sizeof(Slot))
    if slots == NULL:
        raise MemoryError
    if table._values:
        for at in range(<size_t>1 << table._bits):
            if table._slots[at].value != NULL:
                _find(slots, bits, table._slots[at].key)[0] = table._slots[at]
    PyMem_Free(table._slots)
    table._slots, table._bits = slots, bits
    return 0


@cython.final
@cython.no_gc_clear
cdef class NumberTable:
    def __cinit__(self):
        self._values = []
        _resize(self, FIRST_BITS)

    def __dealloc__(self):
        PyMem_Free(self._slots)

    def __len__(self):
        return len(self._values)

    cpdef get(self, uint64_t key):
        cdef PyObject* value = _find(self._slots, self._bits, key).value
        return None if value == NULL else <object>value

    cpdef setdefault(self, uint64_t key, value):
        if <size_t>len(self._values) >> (self._bits - 1):
            _resize(self, self._bits + (2 if self._bits < 16 else 1))
        cdef Slot* slot = _find(self._slots, self._bits, key)
        if slot.value == NULL:
            self._values.append(value)
            slot.key, slot.value = key, <PyObject*>value
        return <object>slot.value

    cpdef clear(self):
        if self._values:
            self._bits = FIRST_BITS  # The rest of a larger table lies unused until it is replaced.
            memset(self._slots, 0, sizeof(Slot) << FIRST_BITS)
            self._values = []
