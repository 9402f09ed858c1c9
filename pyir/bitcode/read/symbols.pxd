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

cdef tuple _ROLES
cdef dict _COMDAT_KINDS, _DLL_STORAGES, _LINKAGES, _RETIRED_DLL_STORAGES, _UNNAMED_ADDRS, _VISIBILITIES


cdef class SymbolReader:
    cdef readonly Tables tables
    cdef readonly bytes strtab
    cdef NameTable names
    cdef NameDecoder strings
    cdef dict lists, comdats_by_name
    cdef readonly list sections, collectors, comdats, definitions, links

    @cython.locals(room=uint64_t)
    cpdef str string(self, uint64_t offset, uint64_t size)
    @cython.locals(first=Py_ssize_t, cursor=Cursor)
    cpdef list fields(self, Py_ssize_t required, Py_ssize_t known)
    @cython.locals(tables=Tables, record=list, comdat=Comdat)
    cpdef read_comdat(self)
    @cython.locals(tables=Tables, record=list, variable=Variable)
    cpdef Variable read_variable(self)
    @cython.locals(tables=Tables, record=list, function=Function, type=Type, signature=FunctionType, has_space=bint)
    cpdef Function read_function(self)
    cdef _place(self, GlobalObject symbol, alignment, section, comdat)
    cdef _add(self, GlobalValue symbol, linkage, visibility, dll_storage, dso_local)
