cimport cython

from ..._fast.textbuffer cimport TextBuffer, escape
from ...ir.metadata cimport DILocation, DINode, MDNode, MDTuple
from .operands cimport OperandPrinter

cdef int _STRING, _REF


@cython.final
cdef class FieldPlan:
    cdef object field, when, omitted
    cdef Py_ssize_t position
    cdef int kind
    cdef bint is_known
    cdef str label, description
    cdef dict texts


@cython.final
cdef class NodePrinter:
    cdef OperandPrinter _operands
    cdef dict _plans

    cpdef write_all(self, TextBuffer out)
    cpdef str node(self, MDNode node)
    cdef str _tuple(self, MDTuple node)
    @cython.locals(rest=str)
    cdef str _location(self, DILocation node)
    @cython.locals(plans=list, plan=FieldPlan, fields=list, operands=OperandPrinter)
    cdef str _debug_node(self, DINode node)
    @cython.locals(operands=OperandPrinter)
    cdef str _field(self, FieldPlan plan, value)
