cimport cython

from ..._fast.textbuffer cimport Memo, escape, quote_name
from ...ir.attributes cimport AttributeSet
from ...ir.block cimport Block
from ...ir.constants cimport CompoundConstant, ConstantExpr, ConstantInt
from ...ir.function cimport Function
from ...ir.globals cimport GlobalValue
from ...ir.instruction cimport Instruction
from ...ir.metadata cimport (
    DIArgList, DIExpression, DILocation, DINode, MDNode, MDTuple, MetadataAsValue, ValueAsMetadata
)
from ...ir.types cimport IntType, StructType, Type
from ...ir.values cimport LocalValue, Placeholder, Value

cdef Py_ssize_t _MAX_RECURSION


@cython.final
cdef class OperandPrinter:
    cdef readonly object module, dialect, structs, spend
    cdef readonly bint follows_nodes, nodes_hold_structs
    cdef readonly list nodes
    cdef readonly dict groups, kind_order
    cdef readonly Memo types, values, masks, references, kinds, conventions, attribute_texts, group_numbers
    cdef dict _compounds, _attributes_by_value, _unnamed_structs, _expressions
    cdef dict _child_positions

    cpdef str counted(self, str text)
    cpdef str type(self, object type)
    cdef str _unnamed_struct(self, object struct)
    cpdef str value(self, value)
    cpdef str typed(self, Value value)
    cpdef str typed_list(self, values)
    @cython.locals(symbol=GlobalValue, compound=CompoundConstant)
    cdef str _spell_constant(self, value, int depth)
    cdef str _plain_address(self, ConstantExpr address)
    cdef str _outside_local(self, value)
    @cython.locals(block=Block, instruction=Instruction, value=Value, unnamed=list)
    cpdef name_locals(self, Function function, Memo names)
    cpdef str metadata(self, item)
    @cython.locals(location=DILocation, wrapper=ValueAsMetadata, value=Value, references=Memo, nodes=list)
    cdef _number(self, root)
    cpdef meet_location(self, item)
    @cython.locals(node=DINode, members=MDTuple, location=DILocation, positions=tuple, position=Py_ssize_t)
    cdef _push_children(self, item, list pending)
    cpdef list in_kind_order(self, pairs)
    cpdef str attachments(self, pairs, str separator)
    cpdef str attributes(self, AttributeSet attributes)
    cpdef str group(self, AttributeSet attributes)
