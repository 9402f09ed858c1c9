cimport cython
from libc.stdint cimport uint64_t

from ..._fast.cursor cimport Cursor
from ..._fast.names cimport NameTable
from ...ir.constants cimport Constant
from ...ir.function cimport Function
from ...ir.globals cimport Alias, Comdat, GlobalObject, GlobalValue, IFunc, Variable
from ...ir.types cimport FunctionType, PointerType, Type
from ...ir.values cimport Value
from ..strtab cimport NameDecoder
from .tables cimport Tables

cdef dict _COMDAT_KINDS, _KEYWORDS, _RETIRED_DLL_STORAGES


cdef class SymbolReader:
    cdef readonly Tables tables
    cdef readonly bytes strtab
    cdef NameTable names
    cdef NameDecoder strings
    cdef Py_ssize_t field_count
    cdef dict lists, comdats_by_name
    cdef readonly list sections, collectors, comdats, definitions, links

    @cython.locals(room=uint64_t)
    cpdef str string(self, uint64_t offset, uint64_t size)
    @cython.locals(tables=Tables)
    cdef str name(self, Py_ssize_t required)
    @cython.locals(tables=Tables, first=Py_ssize_t)
    cdef list fields(self, Py_ssize_t known)
    @cython.locals(tables=Tables, comdat=Comdat)
    cpdef read_comdat(self)
    @cython.locals(fields=tuple, record=list, at=dict, position=Py_ssize_t, symbol=GlobalValue)
    cpdef GlobalValue read_symbol(self, row)
    @cython.locals(variable=Variable)
    cdef Variable _variable(self, str name, Type type, list record, dict at)
    @cython.locals(tables=Tables, function=Function, signature=FunctionType)
    cdef Function _function(self, str name, Type type, list record, dict at)
    @cython.locals(tables=Tables)
    cdef _set_field(self, GlobalValue symbol, field, list record, Py_ssize_t position)
    cdef _settle_linking(self, GlobalValue symbol, linkage)
