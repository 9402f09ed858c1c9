cimport cython

from ...ir.block cimport Block
from ...ir.types cimport IntType, PointerType, Type
from ...ir.values cimport Placeholder, Value
from .types cimport TypeParser


cdef class Scope:
    cdef readonly dict values, undefined
    cdef readonly list replaced
    cdef long long next_number


cdef class ValueParser(TypeParser):
    cdef readonly Scope globals, locals
    cdef readonly object addresses
    cdef dict _literals

    @cython.locals(found=Value)
    cpdef Value read_typed_value(self)
    @cython.locals(token=str, found=Value)
    cpdef Value read_value(self, Type type)
    @cython.locals(token=str)
    cpdef read_block(self)
    cpdef Value read_typed_constant(self)
    @cython.locals(token=str, found=Value)
    cpdef Value read_constant(self, Type type)
    @cython.locals(found=Value)
    cdef Value _read_name(self, Scope scope, str sigil, Type type)
    @cython.locals(number=cython.longlong)
    cpdef tuple claim_key(self, Scope scope, str sigil, Py_ssize_t at, bint is_named)
    @cython.locals(earlier=Value)
    cpdef define(self, Scope scope, key, Value value, Py_ssize_t at)
