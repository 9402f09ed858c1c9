cimport cython

from ...ir.attributes cimport AttributeList, AttributeSet
from ...ir.control cimport Call, CallBase, CallBranch, Invoke
from ...ir.types cimport FunctionType, Type
from ...ir.values cimport Value
from .metadata cimport MetadataParser

cdef dict _TAKES_ARGUMENT, _CALL_FLAGS
cdef int _FUNCTION, _PARAM, _RESULT
cdef object _CALL, _INVOKE


cdef class CallParser(MetadataParser):
    cdef public object program_address_space
    cdef readonly dict group_starts, groups
    cdef dict _attribute_sets, _attribute_lists, _signatures, _callee_types

    @cython.locals(flags=cython.int, bits=cython.int, entry=tuple)
    cpdef int read_flags(self, dict table) except -1
    @cython.locals(token=str)
    cpdef read_convention(self)
    @cython.locals(token=str, tokens=list)
    cpdef read_attributes(self, int place)
    cpdef AttributeList attribute_list(self, list sets)
    cpdef FunctionType signature(self, list types)
    @cython.locals(token=str, more=cython.bint, vararg=cython.bint)
    cpdef bint read_parameters(self, list types, list sets, list places) except -1
    @cython.locals(token=str, call=CallBase, function_type=FunctionType, at=Py_ssize_t)
    cdef CallBase read_call(self, opcode, str tail)
    @cython.locals(more=cython.bint, forwards=cython.bint)
    cdef list _read_arguments(self, list types, list sets, str tail)
    @cython.locals(index=Py_ssize_t)
    cdef _check_arguments(self, FunctionType function_type, list types, Py_ssize_t at)
    cdef _read_targets(self, opcode, list operands)
    cdef Value _read_callee(self, FunctionType function_type, space, Py_ssize_t start, Py_ssize_t end)
