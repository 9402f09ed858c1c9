cimport cython
from libc.stdint cimport uint64_t

from ..._fast.cursor cimport Cursor
from ...ir.constants cimport ConstantInt
from ...ir.control cimport Branch, Call, CallBase, Invoke, Return, Switch, Unreachable
from ...ir.instruction cimport Instruction
from ...ir.instructions cimport (
    Alloca, BinaryOp, Cast, Compare, ExtractValue, GetElementPtr, LandingPad, Load, MemoryAccess, Phi, Select, Store,
)
from ...ir.types cimport ArrayType, FunctionType, IntType, PointerType, StructType, Type, VectorType
from ...ir.values cimport Value
from .operands cimport OperandReader

cdef uint64_t BUNDLE_METADATA, CALL_EXPLICIT_TYPE, CALL_FAST_MATH, CALL_MUSTTAIL, CALL_NOTAIL, CALL_TAIL
cdef uint64_t INVOKE_EXPLICIT_TYPE
cdef unsigned int CLEANUP, INALLOCA, SWIFTERROR, VOLATILE
cdef tuple ALIGNMENTS, FAST_MATH, GEP_FLAGS, _COMPARISONS, _OPERATORS
cdef dict CASTS
cdef object _ALLOCA, _LOAD, _STORE, _GEP, _BR, _RET, _SWITCH, _CALL, _INVOKE, _PHI, _SELECT
cdef object _EXTRACTVALUE, _LANDINGPAD, _UNREACHABLE


cdef class InstructionReader(OperandReader):
    cdef object stack_space
    cdef Type stack_pointer, plain_pointer, index_type
    cdef dict valid_casts
    cdef list loadable_types, bundle_sizes, bundle_operands

    cpdef Type pointee(self, Value pointer)
    @cython.locals(typed=PointerType)
    cpdef check_access(self, Value pointer, Type type)
    @cython.locals(at=Py_ssize_t, ops="uint64_t*", new=Load)
    cpdef Instruction read_load(self)
    cpdef Instruction finish_load(self, Value pointer, bint atomic)
    @cython.locals(at=Py_ssize_t, new=Store)
    cpdef Instruction read_store(self)
    cpdef Instruction finish_store(self, Value pointer, Value value, bint atomic)
    @cython.locals(flags=cython.uint)
    cdef Instruction _access(self, MemoryAccess new, opcode, Type type, tuple operands, bint atomic)
    @cython.locals(new=Alloca, bits=uint64_t, type=Type, allocated=Type, space=object)
    cpdef Instruction read_alloca(self)
    @cython.locals(new=GetElementPtr, flags=cython.uint, operands=tuple, is_plain=bint, index=Value)
    cpdef Instruction read_gep(self)
    @cython.locals(index=Value, position=Py_ssize_t, array=ArrayType, struct=StructType, constant=ConstantInt)
    cdef bint _has_plain_indices(self, Type current, tuple operands) except -1
    @cython.locals(new=BinaryOp, code=uint64_t)
    cpdef Instruction read_binary(self)
    @cython.locals(new=Compare, code=uint64_t, result=Type)
    cpdef Instruction read_compare(self)
    @cython.locals(new=Cast, key=tuple, row=tuple)
    cpdef Instruction read_cast(self)
    @cython.locals(new=Select)
    cpdef Instruction read_select(self)
    @cython.locals(new=Phi, size=uint64_t, word=uint64_t, distance=uint64_t)
    cpdef Instruction read_phi(self)
    @cython.locals(new=ExtractValue)
    cpdef Instruction read_extract_value(self)
    cpdef tuple indices(self)
    @cython.locals(new=Branch, operands=tuple)
    cpdef Instruction read_branch(self)
    @cython.locals(new=Return)
    cpdef Instruction read_return(self)
    cpdef Instruction read_switch(self)
    @cython.locals(new=Unreachable)
    cpdef Instruction read_unreachable(self)
    @cython.locals(new=LandingPad, flags=cython.uint)
    cpdef Instruction read_landing_pad(self)
    @cython.locals(_=uint64_t, is_filter=bint, clause=Value)
    cpdef tuple clauses(self)
    cpdef read_bundle(self)
    @cython.locals(new=Call, bits=uint64_t, flags=cython.uint)
    cpdef Instruction read_call(self)
    @cython.locals(new=Invoke, bits=uint64_t)
    cpdef Instruction read_invoke(self)
    @cython.locals(type=Type, signature=FunctionType, param=Type)
    cpdef Instruction finish_call(self, CallBase new, opcode, bint has_type, tuple targets, unsigned int flags)
