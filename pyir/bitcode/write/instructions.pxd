cimport cython
from libc.stdint cimport int64_t

from ..._fast.bitwriter cimport BitWriter
from ..._fast.tables cimport Marks
from ...ir.attributes cimport AttributeList
from ...ir.constants cimport InlineAsm
from ...ir.fields cimport check_call, check_indices
from ...ir.control cimport Branch, Call, CallBase, Invoke, Return
from ...ir.instruction cimport Instruction
from ...ir.instructions cimport (
    Alloca, BinaryOp, Cast, Compare, ExtractValue, GetElementPtr, Load, MemoryAccess, Phi, Select, Store,
)
from ...ir.types cimport ArrayType, PointerType, StructType, Type
from ...ir.values cimport Value

cdef int64_t _U32
cdef object _ICMP
cdef dict INT_PREDICATES, FLOAT_PREDICATES, TAIL_KINDS
cdef int CALL_EXPLICIT_TYPE, UNABBREV_RECORD, VOLATILE
cdef int FUNC_ALLOCA, FUNC_BINOP, FUNC_BR, FUNC_CALL, FUNC_CAST, FUNC_CMP2, FUNC_EXTRACTVAL, FUNC_GEP, FUNC_INVOKE
cdef int FUNC_LOAD, FUNC_LOADATOMIC, FUNC_PHI, FUNC_RET, FUNC_STORE, FUNC_STOREATOMIC, FUNC_VSELECT
cdef int ALLOCA, BINARY, BINARY_WITH_FLAGS, BRANCH, CALL, CAST, CAST_WITH_FLAGS, COMPARE, EXTRACT_VALUE, GEP, JUMP
cdef int LOAD, PHI, RETURN, SELECT, STORE


@cython.final
cdef class InstructionWriter:
    cdef readonly BitWriter out
    cdef readonly Marks ids, entries
    cdef readonly object tables, types
    cdef int64_t next
    cdef object _attributes, _sub_codes, _flags, _label
    cdef dict _gep_bits, _alignments
    cdef bint _types_asm_operands
    cdef Py_ssize_t _stack_space

    cdef write(self, instruction)
    @cython.locals(distance=int64_t)
    cpdef list typed(self, Value value)
    @cython.locals(number=int64_t)
    cpdef int64_t relative(self, value) except -1
    cpdef check_last(self, Instruction terminator)
    @cython.locals(count=Py_ssize_t, fixed=Py_ssize_t, index=Py_ssize_t, number=int64_t)
    cpdef emit_call(self, CallBase call, int code, int abbreviation)
    @cython.locals(number=int64_t)
    cdef _push_typed(self, value)
    @cython.locals(number=int64_t)
    cdef _push_entry(self, table, key)
    @cython.locals(attributes=object)
    cpdef push_attributes(self, CallBase call)
    cdef _push_flags(self, Instruction instruction)
    cdef _emit_with_flags(self, Instruction instruction, int code, int plain, int flagged)
    cdef _emit_access(self, MemoryAccess access, int code, int abbreviation, int atomic_code)
    @cython.locals(number=int64_t, type=int64_t)
    cdef _load(self, Load load)
    cdef _store(self, Store store)
    @cython.locals(number=int64_t)
    cdef _gep(self, GetElementPtr gep)
    @cython.locals(marks=int)
    cdef _call(self, Call call)
    cdef _invoke(self, Invoke invoke)
    cdef _return(self, Return instruction)
    cdef _branch(self, Branch branch)
    cdef _compare(self, Compare compare)
    cdef _binary(self, BinaryOp operation)
    cdef _cast(self, Cast cast)
    cdef _select(self, Select select)
    cdef _extract_value(self, ExtractValue extract)
    @cython.locals(index=Py_ssize_t, number=int64_t)
    cdef _phi(self, Phi phi)
    @cython.locals(count=Value, pointer=PointerType, align=int, bits=int)
    cdef _alloca(self, Alloca alloca)
