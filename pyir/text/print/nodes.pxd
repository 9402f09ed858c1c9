cimport cython

from ..._fast.textbuffer cimport Memo, TextBuffer, escape
from ...ir.metadata cimport DILocation, DINode, MDNode, MDTuple
from .operands cimport OperandPrinter

cdef int _ATOMS_SINCE


@cython.final
cdef class FieldPlan:
    cdef object field, when, omitted
    cdef Py_ssize_t position
    cdef int kind
    cdef bint is_known, is_reference, is_string, is_forced
    cdef str label, description
    cdef dict texts


@cython.final
cdef class NodePrinter:
    cdef OperandPrinter _operands
    cdef Memo _references
    cdef int _release
    cdef TextBuffer _out
    cdef dict _plans

    cpdef write_all(self)
    cpdef write(self, MDNode node)
    cdef _tuple(self, MDTuple node)
    cdef _location(self, DILocation node)
    @cython.locals(plans=list, plan=FieldPlan, fields=list, out=TextBuffer)
    cdef _debug_node(self, DINode node)
    @cython.locals(operands=OperandPrinter)
    cdef str _field(self, FieldPlan plan, value)
