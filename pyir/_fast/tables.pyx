# cython: nonecheck=False
"""Tables for the busiest look-ups. `tables.py` is the uncompiled twin, and documents them."""

cimport cython
from cpython.mem cimport PyMem_Calloc, PyMem_Free, PyMem_Realloc
from cpython.ref cimport Py_XDECREF, Py_XINCREF
from libc.stdint cimport uintptr_t
from libc.string cimport memcmp, memset

import os

cdef enum:
    FIRST_BITS = 7
    MOST_MARKERS = 16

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


cdef class Marked:
    pass


# Several tables may want to mark one key, as when two threads print a module. The first keeps its mark until it is
# released, and the others must hold the key in some other way. No serial number is used twice.
cdef uint64_t _NO_SERIAL = <uint64_t>-1
cdef uint64_t _last_serial = 0
cdef uint64_t[MOST_MARKERS] _in_use
cdef int _in_use_count = 0


@cython.final
@cython.no_gc
cdef class Marker:
    def __cinit__(self):
        self.serial = _NO_SERIAL

    def __dealloc__(self):
        self.release()

    cdef bint stamp(self, key, size_t number) noexcept:
        """Whether the key now bears the number."""
        global _last_serial, _in_use_count
        cdef int at
        if number >> NUMBER_BITS or not isinstance(key, Marked):
            return False
        if self.serial == _NO_SERIAL:
            if _in_use_count == MOST_MARKERS or (_last_serial + 1) >> (64 - NUMBER_BITS):
                return False
            _last_serial += 1
            self.serial = _in_use[_in_use_count] = _last_serial
            _in_use_count += 1
        cdef uint64_t holder = (<Marked>key)._mark >> NUMBER_BITS
        if holder and holder != self.serial:
            for at in range(_in_use_count):
                if _in_use[at] == holder:
                    return False
        (<Marked>key)._mark = self.serial << NUMBER_BITS | number
        return True

    cdef void release(self) noexcept:
        global _in_use_count
        cdef int at
        for at in range(_in_use_count):
            if _in_use[at] == self.serial:
                _in_use_count -= 1
                _in_use[at] = _in_use[_in_use_count]
                break
        self.serial = _NO_SERIAL


@cython.final
@cython.no_gc_clear
cdef class Marks:
    def __cinit__(self, Marks outer=None):
        self._marker = Marker()
        self._outer = self._marker if outer is None else outer._marker
        self._others = {}

    cpdef Py_ssize_t get(self, key, Py_ssize_t default) except? -2:
        cdef uint64_t mark
        if isinstance(key, Marked):
            mark = (<Marked>key)._mark
            if mark >> NUMBER_BITS == self._marker.serial or mark >> NUMBER_BITS == self._outer.serial:
                return mark & ((1 << NUMBER_BITS) - 1)
        return self._others.get(key, default)

    cpdef Py_ssize_t of(self, key) except -1:
        cdef Py_ssize_t number = self.get(key, -1)
        if number < 0:
            raise KeyError(key)
        return number

    cpdef int put(self, key, Py_ssize_t number) except -1:
        if not self._marker.stamp(key, number) and stamped(self._outer, key) != number:
            if stamped(self._marker, key) >= 0:
                (<Marked>key)._mark = 0
            self._others[key] = number
        return 0

    cpdef bint holds(self, key) except -1:
        return self.get(key, -1) >= 0

    cpdef clear(self):
        self._marker.release()
        self._others.clear()

    def __contains__(self, key):
        return self.holds(key)

    def __getitem__(self, key):
        return self.of(key)


cdef inline int _add_word(Shapes shapes, uint64_t word) except -1:
    """An even word is the address of a part, which the table owns."""
    cdef uint64_t* grown
    if shapes._end == shapes._capacity:
        grown = <uint64_t*>PyMem_Realloc(shapes._words, 2 * shapes._capacity * sizeof(uint64_t))
        if grown == NULL:
            raise MemoryError
        shapes._words, shapes._capacity = grown, 2 * shapes._capacity
    shapes._words[shapes._end] = word
    shapes._end += 1
    shapes._digest = ((shapes._digest << 23 | shapes._digest >> 41) + word) * _MULTIPLIER
    return 0


cdef inline void _drop_words(Shapes shapes, size_t start) noexcept:
    while shapes._end > start:
        shapes._end -= 1
        if not shapes._words[shapes._end] & 1:
            Py_XDECREF(<PyObject*><uintptr_t>shapes._words[shapes._end])


cdef inline Known* _find_shape(Shapes shapes, uint64_t digest, size_t start, size_t length) noexcept:
    cdef size_t at = <size_t>(digest >> 32) & shapes._mask
    cdef Known* known = shapes._known + at
    while known.verdict:
        if known.digest == digest and known.length == length:
            if not memcmp(shapes._words + known.start, shapes._words + start, length * sizeof(uint64_t)):
                break
        at = (at + 1) & shapes._mask
        known = shapes._known + at
    return known


cdef int _resize_shapes(Shapes shapes, size_t mask) except -1:
    cdef Known* old = shapes._known
    cdef size_t at, old_size = shapes._mask + 1 if old else 0
    cdef Known* known = <Known*>PyMem_Calloc(mask + 1, sizeof(Known))
    if known == NULL:
        raise MemoryError
    shapes._known, shapes._mask = known, mask
    for at in range(old_size):
        if old[at].verdict:
            _find_shape(shapes, old[at].digest, old[at].start, old[at].length)[0] = old[at]
    PyMem_Free(old)
    return 0


@cython.final
@cython.no_gc_clear
cdef class Shapes:
    def __cinit__(self):
        self._equals = {}
        self._words = <uint64_t*>PyMem_Calloc(1 << FIRST_BITS, sizeof(uint64_t))
        if self._words == NULL:
            raise MemoryError
        self._capacity = 1 << FIRST_BITS
        _resize_shapes(self, (1 << FIRST_BITS) - 1)

    def __dealloc__(self):
        _drop_words(self, 0)
        PyMem_Free(self._words)
        PyMem_Free(self._known)

    cpdef int add(self, part) except -1:
        _add_word(self, <uintptr_t><PyObject*>part)
        Py_XINCREF(<PyObject*>part)
        return 0

    cpdef int add_equal(self, part) except -1:
        return self.add(self._equals.setdefault(part, part))

    cpdef int add_number(self, Py_ssize_t number) except -1:
        return _add_word(self, <uint64_t>number << 1 | 1)

    cpdef int recall(self) except -2:
        self._latest_digest, self._latest_length, self._digest = self._digest, self._end - self._start, 0
        cdef int verdict = _find_shape(self, self._latest_digest, self._start, self._latest_length).verdict
        if verdict:
            _drop_words(self, self._start)
        self._start = self._end
        return verdict - 1

    cpdef int remember(self, bint verdict) except -1:
        if self._latest_length > self._start:
            raise ValueError("no new shape was recalled")
        if self._count > self._mask >> 1:
            _resize_shapes(self, self._mask << 1 | 1)
        cdef size_t start = self._start - self._latest_length
        cdef Known* known = _find_shape(self, self._latest_digest, start, self._latest_length)
        known[0] = Known(self._latest_digest, start, self._latest_length, verdict + 1)
        self._count += 1
        return 0
