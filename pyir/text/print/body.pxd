cimport cython

from ..._fast.textbuffer cimport TextBuffer
from ...ir.attributes cimport AttributeList
from ...ir.block cimport Block
from ...ir.control cimport Branch, Call, CallBase, Invoke, Return
from ...ir.function cimport Function
from ...ir.instruction cimport Instruction
from ...ir.instructions cimport Alloca, BinaryOp, Cast, Compare, GetElementPtr, Load, MemoryAccess, Phi, Select, Store
from ...ir.metadata cimport DebugRecord
from ...ir.types cimport PointerType
from ...ir.values cimport Value
from .operands cimport OperandPrinter

cdef Py_ssize_t _COMMENT_COLUMN


@cython.final
cdef class BodyPrinter:
    cdef OperandPrinter _operands
    cdef dict _unplaced_structs, _plain_heads, _flagged_heads, _alignments, _record_heads
    cdef bint _has_program_space

    @cython.locals(block=Block)
    cpdef write_blocks(self, Function function, TextBuffer out)
    @cython.locals(instruction=Instruction)
    cpdef write_block(self, Block block, bint is_entry, TextBuffer out)
    @cython.locals(terminator=Instruction, label=str)
    cdef str _label(self, Block block, bint is_entry)
    cdef _write_records(self, list records, TextBuffer out)
    cpdef str record(self, DebugRecord record)
    @cython.locals(callee=Value, text=str, comment=str)
    cpdef str line(self, Instruction instruction)
    @cython.locals(heads=dict)
    cdef str head(self, Instruction instruction)
    @cython.locals(operands=OperandPrinter, base=Instruction, access=MemoryAccess, element=GetElementPtr, compare=Compare)
    cdef str _operation(self, instruction)
    cdef str _pair(self, Value left, Value right)
    @cython.locals(operands=OperandPrinter, blocks=list, at=Py_ssize_t)
    cdef str _phi(self, Phi phi)
    @cython.locals(pointer=PointerType, text=str)
    cdef str _alloca(self, Alloca alloca)
    @cython.locals(operands=OperandPrinter, attributes=AttributeList, callee=Value, pointer=PointerType, head=str, text=str)
    cdef str _call(self, CallBase call)
    @cython.locals(operands=OperandPrinter, params=tuple, index=Py_ssize_t, value=Value)
    cpdef list parameters(self, values, Py_ssize_t count, AttributeList attributes)
