cimport cython

from ...ir.block cimport Block
from ...ir.control cimport Branch, Return
from ...ir.function cimport Function
from ...ir.instruction cimport Instruction
from ...ir.instructions cimport Alloca, BinaryOp, Cast, Compare, ExtractValue, GetElementPtr, Load, Phi, Store
from ...ir.types cimport IntType, PointerType, Type
from ...ir.values cimport Value
from .calls cimport CallParser
from .values cimport Scope

cdef object _LOAD, _STORE, _ALLOCA, _GEP, _BR, _RET, _CALL, _INVOKE, _CALLBR, _ICMP, _PHI, _EXTRACTVALUE
cdef dict _GEP_FLAGS, _PHI_FLAGS, _ROWS, _ALIGNMENTS
cdef frozenset _TERMINATOR_WORDS, _TAIL_WORDS, _ACCESS_QUALIFIERS, _ALLOCA_QUALIFIERS, _NEVER_IN_MEMORY
cdef int _INBOUNDS, _NUSW


cdef class Parser(CallParser):
    cdef Type _result_type, _opaque_pointer
    cdef Value _one
    cdef set _valid_casts
    cdef dict _address_types

    @cython.locals(scope=Scope, argument=Value, index=Py_ssize_t, at=Py_ssize_t, token=str)
    cpdef name_arguments(self, Function function, list places)
    @cython.locals(token=str, is_labelled=cython.bint)
    cdef Block _start_block(self)
    @cython.locals(tokens=list, scope=Scope, word=str, is_named=cython.bint, records=list)
    cdef _read_block(self, Function function)
    @cython.locals(group=str, row=tuple)
    cdef Instruction _read_instruction(self, str word)
    @cython.locals(tokens=list, pos=Py_ssize_t)
    cpdef read_access_alignment(self)
    cpdef Value read_pointer_to(self, Type type)
    @cython.locals(load=Load)
    cdef Instruction _read_load(self)
    @cython.locals(store=Store)
    cdef Instruction _read_store(self)
    @cython.locals(alloca=Alloca, count=Value, following=str)
    cdef Instruction _read_alloca(self)
    @cython.locals(address=GetElementPtr, type=Type, at=Py_ssize_t)
    cdef Instruction _read_address(self)
    @cython.locals(branch=Branch)
    cdef Instruction _read_branch(self)
    @cython.locals(result=Return)
    cdef Instruction _read_return(self)
    cdef tuple _read_operand_pair(self)
    @cython.locals(binary=BinaryOp, left=Value)
    cdef Instruction _read_binary(self, opcode, bint is_float, dict flag_table)
    @cython.locals(compare=Compare, left=Value)
    cdef Instruction _read_comparison(self, opcode, dict flag_table)
    @cython.locals(cast=Cast, at=Py_ssize_t)
    cdef Instruction _read_cast(self, opcode, dict flag_table)
    @cython.locals(phi=Phi, more=cython.bint)
    cdef Instruction _read_phi(self)
