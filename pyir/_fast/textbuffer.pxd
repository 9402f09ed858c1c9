cimport cython


@cython.final
cdef class TextBuffer:
    cdef char *_data
    cdef Py_ssize_t _size, _capacity

    cpdef write(self, str text)
    cpdef prepend(self, str text)
    cpdef str to_text(self)
    cpdef bytes to_bytes(self)
    cdef int _append(self, const char *data, Py_ssize_t size) except -1


cpdef str escape_bytes(bytes data)
cpdef str escape(str text)
cpdef str quote_name(str name)
