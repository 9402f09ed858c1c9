cimport cython
from libc.stdint cimport int64_t

from ..._fast.bitwriter cimport BitWriter
from ..._fast.tables cimport Marks
from ...ir.block cimport Block
from ...ir.constants cimport BlockAddress
from ...ir.control cimport CallBase, IndirectBranch
from ...ir.fields cimport check_debug_record
from ...ir.function cimport Function
from ...ir.instruction cimport Instruction
from ...ir.metadata cimport DebugRecord, DIArgList, DILocation, MetadataAsValue, ValueAsMetadata
from ...ir.values cimport LocalValue, Value
from .constants cimport ConstantPool
from .instructions cimport InstructionWriter
from .metadata cimport MetadataWriter

cdef int FUNC_DEBUG_LOC, FUNC_DEBUG_LOC_AGAIN, FUNC_DEBUG_RECORD_VALUE_SIMPLE, METADATA_ATTACHMENT, METADATA_VALUE
cdef int LOCATION, LOCATION_WITH_ATOM, SAME_LOCATION, SIMPLE_DEBUG_VALUE
cdef dict _DEBUG_RECORDS
cdef frozenset TERMINATORS


@cython.final
cdef class Body:
    cdef readonly Function function
    cdef readonly Py_ssize_t size
    cdef readonly bint jumps_indirectly
    cdef readonly dict constants, callees
    cdef dict described
    cdef list metadata_arguments, local_metadata, debug_values


@cython.final
cdef class FunctionWriter:
    cdef BitWriter out
    cdef ConstantPool module_pool, pool
    cdef MetadataWriter metadata
    cdef InstructionWriter instructions
    cdef int _dialect
    cdef dict _record_forms
    cdef object _void
    cdef dict _local_metadata

    @cython.locals(body=Body, block=Block, instruction=Instruction, location=DILocation, operands=tuple, at=Py_ssize_t)
    cpdef survey(self, Function function)
    @cython.locals(wrapper=ValueAsMetadata)
    cdef _survey_record(self, Body body, DebugRecord record, Instruction instruction)
    @cython.locals(wrapper=ValueAsMetadata)
    cdef _survey_metadata(self, Body body, operand)
    @cython.locals(argument=Value, pool=ConstantPool)
    cpdef write(self, Body body)
    @cython.locals(number=Py_ssize_t, blocks=Py_ssize_t, seen=Py_ssize_t, block=Block, instruction=Instruction, wrapper=ValueAsMetadata)
    cdef _number(self, Body body, list named)
    @cython.locals(wrapper=ValueAsMetadata, value=Value, local=dict)
    cdef _write_local_metadata(self, Body body)
    @cython.locals(wrapper=ValueAsMetadata, number=int64_t)
    cdef int64_t _metadata_id(self, operand) except -1
    @cython.locals(index=Py_ssize_t, block=Block, instruction=Instruction)
    cdef list _write_instructions(self, Function function)
    cdef _write_location(self, DILocation location)
    @cython.locals(wrapper=ValueAsMetadata, number=int64_t, position=Py_ssize_t)
    cdef _write_debug_record(self, DebugRecord record)
    @cython.locals(instruction=Instruction)
    cdef _write_attachments(self, Function function, list attached)
    cdef _write_block_address_users(self, Function function)
    @cython.locals(value=Value, name=bytes)
    cdef _write_names(self, list named)
