cimport cython
from libc.stdint cimport int64_t

from ..._fast.bitwriter cimport BitWriter
from ...ir.control cimport Branch, Call, CallBase, Invoke, Return
from ...ir.instruction cimport Instruction
from ...ir.instructions cimport (
    Alloca, BinaryOp, Cast, Compare, ExtractValue, GetElementPtr, Load, MemoryAccess, Phi, Select, Store,
)
from ...ir.types cimport PointerType, Type
from ...ir.values cimport Value
from .constants cimport ConstantPool

cdef int64_t _U32


@cython.final
cdef class InstructionWriter:
    cdef BitWriter out
    cdef readonly dict ids
    cdef readonly object tables, types
    cdef int64_t next
    cdef object _attributes, _sub_codes, _flags
    cdef Py_ssize_t _stack_space

    cdef write(self, instruction)
    cpdef emit(self, int code, list record)
    @cython.locals(distance=int64_t)
    cpdef list typed(self, Value value)
    @cython.locals(distance=int64_t)
    cpdef relative(self, value)
    cpdef check_last(self, Instruction terminator)
    @cython.locals(ids=dict, count=Py_ssize_t, params=tuple, fixed=Py_ssize_t, index=Py_ssize_t, param=Type, number=int64_t)
    cpdef add_callee_and_arguments(self, list record, CallBase call)
    cdef _with_flags(self, int code, list record, Instruction instruction)
    cdef _access(self, int code, int atomic_code, list record, MemoryAccess access)
    cdef _load(self, Load load)
    cdef _store(self, Store store)
    cdef _gep(self, GetElementPtr gep)
    cdef _call(self, Call call)
    cdef _invoke(self, Invoke invoke)
    cdef _branch(self, Branch branch)
    cdef _compare(self, Compare compare)
    cdef _binary(self, BinaryOp operation)
    cdef _cast(self, Cast cast)
    cdef _select(self, Select select)
    @cython.locals(index=Py_ssize_t, distance=int64_t)
    cdef _phi(self, Phi phi)
    @cython.locals(count=Value, pointer=PointerType, align=int, bits=int)
    cdef _alloca(self, Alloca alloca)
