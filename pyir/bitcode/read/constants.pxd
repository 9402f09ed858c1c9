cimport cython
from libc.stdint cimport int64_t, uint64_t

from ..._fast.cursor cimport Cursor
from ...ir.constants cimport Constant, ConstantAggregate, ConstantSplat
from ...ir.types cimport ArrayType, IntType, StructType, Type, VectorType
from ...ir.values cimport Value
from .literals cimport read_literal
from .tables cimport Tables

cdef int CST_AGGREGATE, CST_INTEGER, CST_NULL, CST_POISON, CST_SETTYPE, CST_UNDEF
cdef frozenset VALUELESS_KINDS


@cython.final
cdef class Recipe:
    cdef Type type
    cdef list numbers
    cdef object make, position
    cdef bint is_started


cdef class ConstantReader:
    cdef readonly Tables tables
    cdef readonly object expressions
    cdef Type default_type

    @cython.locals(code=int, word=uint64_t, magnitude=int64_t, number=object, type=Type, inside=Cursor)
    cpdef read_block(self)
    cpdef read_constant(self, int code, Type type)
    @cython.locals(recipe=Recipe)
    cdef _make_all(self, list stack, Cursor inside)
    cdef tuple _operands(self, Recipe recipe, list stack)
    @cython.locals(made=Value, operand=Value, index=Py_ssize_t, wanted=tuple)
    cdef Value _make(self, Recipe recipe, tuple operands)
