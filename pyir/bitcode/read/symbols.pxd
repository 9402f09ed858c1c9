cimport cython

from ...ir.constants cimport Constant
from ...ir.function cimport Function
from ...ir.globals cimport Alias, Comdat, GlobalObject, GlobalValue, IFunc, Variable
from ...ir.types cimport FunctionType, PointerType, Type
from ...ir.values cimport Value
from .tables cimport Tables


cdef class SymbolReader:
    cdef readonly Tables tables
    cdef readonly bytes strtab
    cdef readonly list sections, collectors, comdats, definitions, links

    cpdef str string(self, offset, size)
    @cython.locals(first=Py_ssize_t)
    cpdef list fields(self, Py_ssize_t required, Py_ssize_t known)
    cdef _place(self, GlobalObject symbol, alignment, section, comdat)
    cdef _add(self, GlobalValue symbol, linkage, visibility, dll_storage, dso_local)
