cimport cython

from ..._fast.tokentable cimport TokenTable
from ...ir.block cimport new_block
from ...ir.types cimport FunctionType, IntType, PointerType, Type
from ...ir.values cimport Placeholder, Value, new_placeholder
from .types cimport TypeParser


@cython.final
cdef class Scope:
    cdef readonly TokenTable values
    cdef readonly dict undefined
    cdef readonly list replaced
    cdef long long next_number

    cpdef clear(self)


cdef class ValueParser(TypeParser):
    cdef readonly Scope globals, locals
    cdef readonly object addresses
    cdef TokenTable _literals

    @cython.locals(found=Value, type=Type, pos=Py_ssize_t, token=str, by_type=dict)
    cpdef Value read_typed_value(self)
    @cython.locals(token=str, found=Value)
    cpdef Value read_value(self, Type type)
    @cython.locals(token=str)
    cpdef read_block(self)
    cpdef Value read_typed_constant(self)
    cpdef list read_elements(self, str close)
    @cython.locals(token=str, found=Value, by_type=dict, start=Py_ssize_t)
    cpdef Value read_constant(self, Type type)
    @cython.locals(found=Value, known=tuple)
    cdef Value _read_name(self, Scope scope, str sigil, Type type)
    @cython.locals(number=cython.longlong, found=tuple, name=str)
    cpdef tuple claim_key(self, Scope scope, str sigil, Py_ssize_t at, bint is_named)
    @cython.locals(earlier=Value, placeholder=Placeholder)
    cpdef define(self, Scope scope, key, Value value, Py_ssize_t at)
