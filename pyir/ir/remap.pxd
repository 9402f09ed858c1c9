cimport cython

from .attributes cimport AttributeList
from .block cimport Block, new_block
from .constants cimport CompoundConstant
from .function cimport Function
from .globals cimport GlobalValue
from .instruction cimport Instruction
from .metadata cimport DILocation, MDNode, ValueAsMetadata
from .types cimport Type
from .values cimport LocalValue, Value, new_placeholder


cdef class Remapper:
    cdef public object target
    cdef public dict values, types, nodes
    cdef public list _unfilled
    cdef dict _attribute_lists, _forward, _fields
    cdef public list _bodiless
    cdef bint _filling_structs

    cpdef type(self, object type)
    cpdef type_of(self, Value value)
    cpdef attributes(self, attributes)
    cpdef value(self, Value value)
    cpdef shares(self, node)
    cpdef metadata(self, metadata)
    @cython.locals(copy=Instruction, fields=tuple)
    cpdef instruction(self, Instruction instruction)
    @cython.locals(blocks=list, block=Block, twin=Block)
    cdef _copy_body(self, Function function, Function copy)
    cdef _keep_user_order(self, Block block, Value twin)
    cpdef fill_metadata(self)


cdef _shallow_copy(node)
