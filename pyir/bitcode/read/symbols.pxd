cimport cython

from ..._fast.names cimport NameTable
from ...ir.constants cimport Constant
from ...ir.function cimport Function
from ...ir.globals cimport Alias, Comdat, GlobalObject, GlobalValue, IFunc, Variable
from ...ir.types cimport FunctionType, PointerType, Type
from ...ir.values cimport Value
from .tables cimport Tables


cdef class SymbolReader:
    cdef readonly Tables tables
    cdef readonly bytes strtab
    cdef NameTable names
    cdef dict lists
    cdef readonly list sections, collectors, comdats, definitions, links

    cpdef str string(self, offset, size)
    @cython.locals(first=Py_ssize_t)
    cpdef list fields(self, Py_ssize_t required, Py_ssize_t known)
    @cython.locals(tables=Tables, record=list, comdat=Comdat)
    cpdef read_comdat(self)
    @cython.locals(tables=Tables, record=list, variable=Variable)
    cpdef Variable read_variable(self)
    @cython.locals(tables=Tables, record=list, function=Function)
    cpdef Function read_function(self)
    cdef _place(self, GlobalObject symbol, alignment, section, comdat)
    cdef _add(self, GlobalValue symbol, linkage, visibility, dll_storage, dso_local)
