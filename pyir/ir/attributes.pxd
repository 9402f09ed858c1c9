cdef class AttributeSet:
    cdef readonly tuple pairs
    cdef readonly frozenset _key


cdef class AttributeList:
    cdef readonly AttributeSet function, result
    cdef readonly tuple params
    cdef Py_hash_t _hash

    cpdef AttributeSet param(self, Py_ssize_t index)
