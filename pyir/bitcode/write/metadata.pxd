cimport cython
from libc.stdint cimport int64_t, uint64_t

from ..._fast.bitwriter cimport BitWriter
from ..._fast.tables cimport Marks
from ...ir.constants cimport Constant
from ...ir.metadata cimport DIExpression, DILocation, DINode, MDNode, MDTuple, ValueAsMetadata
from .constants cimport ConstantPool

cdef int METADATA_DISTINCT_NODE, METADATA_LOCATION, METADATA_NODE, _ATOMS_SINCE
cdef int _PRESET, _NUMBER, _REFERENCE, _STRING, _SIGNED, _AMOUNT, _BOUND


@cython.final
cdef class NodeLayout:
    cdef object code, hook
    cdef bint is_older
    cdef list numbers, signed_numbers, references, strings, amounts, bounds, hooked, unplaced, sizes
    cdef list template, usual_template, largest
    cdef bytes reference_positions, string_positions, roles, positions


@cython.final
cdef class MetadataWriter:
    cdef ConstantPool pool
    cdef int dialect, _location, _tuple
    cdef bint _has_implicit_code
    cdef readonly Marks ids
    cdef dict _constants, _expressions, _bounds, _numbers, _layouts
    cdef Py_ssize_t count, _expanded
    cdef list _strings, _distinct, _uniqued, _stack
    cdef object _kinds

    @cython.locals(stack=list, node=MDNode)
    cpdef visit(self, root)
    @cython.locals(ids=Marks, stack=list, location=DILocation, node=DINode, fields=list, layout=NodeLayout, position=Py_ssize_t)
    cdef _push_operands(self, item)
    cdef _push_rare_operands(self, NodeLayout layout, DINode node)
    cdef _bound(self, DINode node, Py_ssize_t position)
    cdef _amount(self, DINode node, Py_ssize_t position)
    @cython.locals(ids=Marks, nodes=list, count=Py_ssize_t)
    cpdef number(self)
    cdef push_attachment(self, BitWriter out, kind, node)
    cdef check_location(self, DILocation location)
    cdef push_atom(self, BitWriter out, DILocation location)
    @cython.locals(lengths=BitWriter)
    cdef _write_strings(self, BitWriter out)
    @cython.locals(sizes=list, nodes=list, start=int64_t)
    cdef list _write_records(self, BitWriter out)
    @cython.locals(elements=MDTuple)
    cdef _write_record(self, BitWriter out, item)
    cdef _write_location(self, BitWriter out, DILocation location)
    @cython.locals(
        layout=NodeLayout, ids=Marks, fields=list, record=list, needs_hook=bint, position=Py_ssize_t, at=Py_ssize_t,
        template=list, roles=bytes, positions=bytes, role=int, number=uint64_t,
    )
    cdef _write_node(self, BitWriter out, DINode node)
    cdef uint64_t _rare_operand(self, DINode node, Py_ssize_t position, int role) except? 0xBAD
