cdef class View:
    cdef readonly object _owner
