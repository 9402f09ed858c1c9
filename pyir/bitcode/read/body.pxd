cimport cython
from libc.stdint cimport int64_t, uint64_t

from ..._fast.cursor cimport Cursor
from ...ir.block cimport Block, new_block
from ...ir.function cimport Function
from ...ir.instruction cimport Instruction
from ...ir.metadata cimport DebugRecord, DILocation, MDNode, ValueAsMetadata
from ...ir.values cimport LocalValue
from .constants cimport ConstantReader
from .instructions cimport InstructionReader
from .metadata cimport MetadataReader
from .tables cimport Tables

cdef int BLOCK_CONSTANTS, BLOCK_METADATA, BLOCK_METADATA_ATTACHMENT, BLOCK_USELIST, BLOCK_VALUE_SYMTAB
cdef int BLOCK, END, FUNC_ALLOCA, FUNC_BINOP, FUNC_BR, FUNC_CALL, FUNC_CAST, FUNC_CMP2, FUNC_DEBUG_LOC
cdef int FUNC_DEBUG_LOC_AGAIN, FUNC_DEBUG_RECORD_LABEL, FUNC_DEBUG_RECORD_VALUE_SIMPLE, FUNC_EXTRACTVAL, FUNC_GEP
cdef int FUNC_INVOKE, FUNC_LOAD, FUNC_PHI, FUNC_RET, FUNC_STORE, FUNC_SWITCH, FUNC_VSELECT, METADATA_ATTACHMENT
cdef int FUNC_DEBUG_RECORD_ASSIGN, FUNC_DECLAREBLOCKS, FUNC_LANDINGPAD, FUNC_UNREACHABLE, USELIST_BB, VST_BBENTRY, VST_ENTRY
cdef frozenset TERMINATORS
cdef dict _DEBUG_RECORDS
cdef str _DBG, _TBAA


cdef class BodyReader(InstructionReader):
    cdef readonly ConstantReader constants
    cdef readonly Function function
    cdef readonly list instructions
    cdef public Block current
    cdef public Py_ssize_t finished_blocks
    cdef dict access_tags

    cpdef read_body(self, Function function)
    @cython.locals(code=int, location=DILocation, new=Instruction, other=Instruction, last=Instruction, block=Block)
    cdef _read_records(self)
    cpdef add(self, Instruction new)
    cdef _end_block(self)
    cpdef Instruction read_other(self, int code)
    @cython.locals(room=uint64_t, block=Block, previous=Block, _=uint64_t)
    cdef _declare_blocks(self, uint64_t count)
    @cython.locals(record=DebugRecord, owner=Instruction)
    cdef _read_debug_record(self, int code)
    cpdef read_subblock(self, int block)
    @cython.locals(owner=Instruction, at=Py_ssize_t, count=Py_ssize_t, code=int, ops="uint64_t*", number=uint64_t, kind=str,
                   kind_number=uint64_t, kinds=dict, slots=list, instructions=list)
    cpdef read_attachments(self)
    cdef dict _share_access_tag(self, node)
    @cython.locals(value=LocalValue)
    cpdef read_names(self)
    @cython.locals(block=Block, last=uint64_t, at=uint64_t)
    cdef _read_use_orders(self)
