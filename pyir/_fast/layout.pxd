cimport cython


cdef class StructLayout:
    cdef readonly tuple offsets
    cdef readonly tuple sizes
    cdef readonly object size
    cdef readonly object align

    @cython.locals(index=Py_ssize_t)
    cpdef field_at(self, offset)
