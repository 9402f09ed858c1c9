cimport cython

from ...ir.function cimport Function
from ...ir.globals cimport Comdat, GlobalObject, GlobalValue, Variable
from .body cimport Parser


@cython.final
cdef class _Linking:
    cdef str linkage, visibility, dll_storage
    cdef bint dso_local


@cython.final
cdef class Comdats:
    cdef readonly dict by_name, undefined

    cdef Comdat use(self, name, at)
    @cython.locals(comdat=Comdat)
    cpdef read_definition(self, Parser p)
    cdef Comdat read_use(self, Parser p, str symbol_name)


cdef _Linking _read_linking(Parser p)
cdef _add(Parser p, GlobalValue symbol, _Linking linking, key, Py_ssize_t at)
cdef str _read_thread_local(Parser p)
cdef bint _at_attachment(Parser p) except -1
cdef _read_attachment(Parser p, GlobalObject symbol)
@cython.locals(symbol=GlobalValue)
cpdef read_global(Parser p, Comdats comdats, bint is_named)
@cython.locals(variable=Variable)
cdef Variable _read_variable(Parser p, name, bint is_defined, Comdats comdats)
cdef _read_property(Parser p, Variable variable, Comdats comdats)
@cython.locals(function=Function)
cpdef read_function(Parser p, Comdats comdats)
cdef _check_function_linkage(str linkage, is_defined, at)
@cython.locals(function=Function)
cdef tuple _read_header(Parser p, bint is_defined, Comdats comdats)
cdef _read_function_properties(Parser p, Function function, Comdats comdats)
