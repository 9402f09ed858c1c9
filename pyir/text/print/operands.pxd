cimport cython

from ..._fast.textbuffer cimport escape, quote_name
from ...ir.attributes cimport AttributeSet
from ...ir.block cimport Block
from ...ir.constants cimport CompoundConstant
from ...ir.function cimport Function
from ...ir.globals cimport GlobalValue
from ...ir.instruction cimport Instruction
from ...ir.metadata cimport DIArgList, DIExpression, DILocation, DINode, MDNode, MetadataAsValue, ValueAsMetadata
from ...ir.types cimport StructType, Type
from ...ir.values cimport LocalValue, Placeholder, Value


cdef class OperandPrinter:
    cdef readonly object module, dialect, structs
    cdef readonly bint follows_nodes, nodes_hold_structs
    cdef readonly list nodes
    cdef readonly dict groups, kind_order
    cdef dict _kind_texts, _types, _constants, _typed_constants, _locals, _locals_by_function
    cdef dict _unnamed_globals, _unnamed_structs, _references, _expressions, _attribute_texts
    cdef list _local_numbers

    cpdef str type(self, type)
    cdef str _new_type(self, type)
    cdef str _unnamed_struct(self, struct)
    cpdef str value(self, value)
    @cython.locals(text=str)
    cpdef str typed(self, Value value)
    cpdef str typed_list(self, values)
    cdef str _new_value(self, value, int depth)
    cdef str _unnamed_global(self, symbol)
    cdef str _outside_local(self, value)
    @cython.locals(block=Block, instruction=Instruction, value=Value, count=Py_ssize_t)
    cpdef dict name_locals(self, Function function)
    @cython.locals(wrapper=ValueAsMetadata)
    cpdef str metadata(self, item)
    @cython.locals(location=DILocation, wrapper=ValueAsMetadata, value=Value, references=dict, nodes=list)
    cdef str _number(self, root)
    @cython.locals(node=DINode, location=DILocation, positions=tuple, position=Py_ssize_t)
    cdef _push_children(self, item, list pending)
    @cython.locals(name=str, text=str)
    cpdef str attachments(self, pairs, str separator)
    cpdef str attributes(self, AttributeSet attributes)
    cpdef str group(self, AttributeSet attributes)
