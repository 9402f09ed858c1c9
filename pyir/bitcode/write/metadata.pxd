cimport cython

from ..._fast.bitwriter cimport BitWriter
from ...ir.constants cimport Constant
from ...ir.metadata cimport DIExpression, DILocation, DINode, MDNode, MDTuple, ValueAsMetadata
from .constants cimport ConstantPool


@cython.final
cdef class NodeLayout:
    cdef object kind, code, hook
    cdef list numbers, signed_numbers, references, optional, expressions, hooked, too_new, sizes, template


@cython.final
cdef class MetadataWriter:
    cdef ConstantPool pool
    cdef int dialect, _location, _tuple
    cdef dict ids, _constants, _expressions, _bounds, _layouts
    cdef Py_ssize_t count, _expanded
    cdef list _strings, _distinct, _uniqued, _stack
    cdef object _kinds

    @cython.locals(stack=list, node=MDNode)
    cpdef visit(self, root)
    @cython.locals(ids=dict, stack=list, location=DILocation, node=DINode, fields=list, layout=NodeLayout, position=Py_ssize_t)
    cdef _push_operands(self, item)
    cdef _push_rare_operands(self, NodeLayout layout, list fields)
    @cython.locals(ids=dict, count=Py_ssize_t)
    cpdef number(self)
    @cython.locals(record=list)
    cdef list attachments(self, pairs)
    @cython.locals(lengths=BitWriter)
    cdef _write_strings(self, BitWriter out)
    @cython.locals(ids=dict, starts=list)
    cdef list _write_records(self, BitWriter out)
    cdef _write_location(self, BitWriter out, DILocation location)
    @cython.locals(layout=NodeLayout, ids=dict, fields=list, record=list, position=Py_ssize_t, at=Py_ssize_t)
    cdef _write_node(self, BitWriter out, DINode node)
