cimport cython
from cpython.object cimport PyObject
from libc.stdint cimport uint64_t


cdef struct Slot:
    uint64_t key
    PyObject* value  # Borrowed from `_values`, or NULL in a free slot.


@cython.final
cdef class NumberTable:
    cdef Slot* _slots
    cdef int _bits
    cdef list _values

    cpdef get(self, uint64_t key)
    cpdef setdefault(self, uint64_t key, value)
    cpdef clear(self)


cdef enum:
    NUMBER_BITS = 28  # The rest of a mark is the serial number of its marker.


cdef class Marked:
    cdef uint64_t _mark


@cython.final
@cython.no_gc
cdef class Marker:
    cdef uint64_t serial

    cdef bint stamp(self, key, size_t number) noexcept
    cdef void release(self) noexcept


@cython.nonecheck(False)
cdef inline Py_ssize_t stamped(Marker marker, key) noexcept:
    """The number that this marker gave the key, or -1."""
    if isinstance(key, Marked) and (<Marked>key)._mark >> NUMBER_BITS == marker.serial:
        return (<Marked>key)._mark & ((1 << NUMBER_BITS) - 1)
    return -1


@cython.final
cdef class Marks:
    cdef Marker _marker, _outer
    cdef dict _others

    cpdef Py_ssize_t get(self, key, Py_ssize_t default) except? -2
    cpdef Py_ssize_t of(self, key) except -1
    cpdef int put(self, key, Py_ssize_t number) except -1
    cpdef bint holds(self, key) except -1
    cpdef clear(self)


cdef struct Known:
    uint64_t digest
    size_t start, length  # In `_words`.
    int verdict  # Plus one; a free entry has 0.


@cython.final
cdef class Shapes:
    cdef uint64_t* _words  # Those of the remembered shapes, and then of the one being built.
    cdef size_t _start, _end, _capacity, _latest_length
    cdef uint64_t _digest, _latest_digest
    cdef Known* _known
    cdef size_t _mask, _count
    cdef dict _equals

    cpdef int add(self, part) except -1
    cpdef int add_equal(self, part) except -1
    cpdef int add_number(self, Py_ssize_t number) except -1
    cpdef int recall(self) except -2
    cpdef int remember(self, bint verdict) except -1
