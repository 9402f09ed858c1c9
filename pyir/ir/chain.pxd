cdef class View:
    cdef public object _owner
