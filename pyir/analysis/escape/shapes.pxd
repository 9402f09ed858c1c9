cimport cython


@cython.final
cdef class Shapes:
    cdef dict __dict__
    cdef readonly object layout
    cdef dict _shapes, _sizes, _leading, _within

    cpdef of(self, object type)
    cpdef size(self, object type)
    cpdef list leading(self, shape)
