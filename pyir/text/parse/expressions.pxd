cimport cython

from .values cimport ValueParser


cpdef read_expression(ValueParser p)
cdef tuple _read_operands(ValueParser p, Py_ssize_t count)
@cython.locals(half=object)
cdef _read_address(ValueParser p, flags, Py_ssize_t at)
