cimport cython

from ..._fast.tables cimport NumberTable
from ..._fast.textbuffer cimport Memo, TextBuffer
from ...ir.attributes cimport AttributeList, AttributeSet
from ...ir.block cimport Block
from ...ir.constants cimport InlineAsm
from ...ir.control cimport Branch, Call, CallBase, CallBranch, Invoke, Return, Switch
from ...ir.fields cimport check_align, check_attachment, check_call, check_debug_record, check_indices, check_word
from ...ir.function cimport Function
from ...ir.instruction cimport Instruction
from ...ir.instructions cimport (
    Alloca, BinaryOp, Cast, Compare, ExtractValue, GetElementPtr, InsertValue, LandingPad, Load, MemoryAccess, Phi,
    Select, Store
)
from ...ir.metadata cimport DebugRecord, MDNode, ValueAsMetadata
from ...ir.types cimport ArrayType, FunctionType, PointerType, StructType
from ...ir.values cimport Value
from .operands cimport OperandPrinter

cdef Py_ssize_t _COMMENT_COLUMN
cdef tuple _PADDING
cdef str _VOID
cdef dict FLOAT_PREDICATES, INT_PREDICATES, TAIL_KINDS
cdef object _ICMP


@cython.final
cdef class BodyPrinter:
    cdef OperandPrinter _operands
    cdef TextBuffer _out
    cdef Memo _types, _values, _references, _alignments, _kinds, _plain_heads
    cdef NumberTable _flagged_heads
    cdef dict _unplaced_structs, _record_heads
    cdef bint _has_program_space, _numbers_labels, _types_asm_operands

    @cython.locals(block=Block)
    cpdef write_blocks(self, Function function)
    @cython.locals(instruction=Instruction)
    cpdef write_block(self, Block block, bint is_entry)
    @cython.locals(terminator=Instruction, width=Py_ssize_t, users=list, is_first=bint)
    cdef _label(self, Block block)
    @cython.locals(wrapper=ValueAsMetadata, value=Value)
    cpdef write_record(self, DebugRecord record)
    @cython.locals(head=str, comment=str, heads=Memo)
    cpdef write_instruction(self, Instruction instruction)
    cdef _attachments(self, dict attachments)
    @cython.locals(last=Py_ssize_t, rank=Py_ssize_t)
    cdef bint _are_in_order(self, dict attachments) except -1
    @cython.locals(
        instruction=Instruction, access=MemoryAccess, element=GetElementPtr, compare=Compare,
        first=Value, second=Value, at=Py_ssize_t, values=tuple
    )
    cdef _operation(self, subject, str head)
    @cython.locals(value=Value)
    cdef _typed_list(self, str separator, values)
    @cython.locals(at=Py_ssize_t, values=tuple)
    cdef _phi(self, Phi phi, str head)
    @cython.locals(pointer=PointerType, count=Value)
    cdef _alloca(self, Alloca alloca, str head)
    @cython.locals(callee=Value, pointer=PointerType, values=tuple, words=str)
    cdef str _call(self, CallBase call, str head)
    @cython.locals(index=Py_ssize_t, words=str, value=Value, param=AttributeSet)
    cpdef write_parameters(self, tuple values, Py_ssize_t count, AttributeList attributes)
