cdef class AttributeSet:
    cdef readonly tuple stored
    cdef readonly frozenset _key

    cdef _store(self, pairs)


cdef class AttributeList:
    cdef readonly AttributeSet function, result
    cdef readonly tuple params
    cdef Py_hash_t _hash

    cpdef AttributeSet param(self, Py_ssize_t index)
