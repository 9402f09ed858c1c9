cimport cython

from .block cimport Block
from .control cimport CallBase
from .function cimport Argument, Function
from .instruction cimport Instruction
from .instructions cimport Alloca, GetElementPtr
from .metadata cimport DebugRecord, DIExpression, DILocation, DINode, MDNode, MDTuple, ValueAsMetadata
from .remap cimport Remapper
from .types cimport Type
from .values cimport LocalValue, Value


cdef class MetadataPool:
    cdef dict by_content, by_identifier
    cdef set members


cdef class Mover(Remapper):
    cdef public object source
    cdef MetadataPool _pool
    cdef dict _wrappers
    cdef list _emptied

    cpdef value(self, Value value)
    cdef Type _type_for(self, Type old)
    @cython.locals(argument=Argument, block=Block, instruction=Instruction, label=Type)
    cdef _copy_body(self, Function function, Function copy)
    @cython.locals(address=GetElementPtr, call=CallBase, slot=Alloca)
    cdef _move_instruction(self, Instruction instruction)
    @cython.locals(operands=list, index=Py_ssize_t, new=Value)
    cdef _move_operands(self, Instruction instruction)
    @cython.locals(record=DebugRecord)
    cdef _move_records(self, list records)
    @cython.locals(location=DILocation)
    cdef _location(self, node)
    cpdef metadata(self, metadata)
    cdef _operand(self, item)
    @cython.locals(index=Py_ssize_t)
    cdef _move_slots(self, list slots)
    @cython.locals(value=Value)
    cdef _wrapper(self, ValueAsMetadata wrapper)
    @cython.locals(node=MDNode, nodes=dict, stack=list)
    cdef _node(self, MDNode root)
    @cython.locals(slots=list, members=set)
    cdef _merge_by_content(self, MDNode node)
    cdef bint _merge_by_identifier(self, node) except -1
    cdef _replace(self, MDNode node, MDNode kept)
