cimport cython

from .._fast.tables cimport Marks, Shapes
from .block cimport Block
from .constants cimport Constant, ConstantInt
from .control cimport Branch, CallBase, Invoke, Return
from .dominance cimport Vertex, link_dominators, search, span_dominators
from .function cimport Argument, Function
from .instruction cimport Home, Instruction
from .instructions cimport (
    Alloca, BinaryOp, Cast, Compare, ExtractValue, GetElementPtr, InsertValue, Load, MemoryAccess, Phi, Store
)
from .metadata cimport DebugRecord, DIArgList, DIExpression, DILocation, DINode, MDNode, MDTuple, ValueAsMetadata
from .values cimport LocalValue, Value

cdef Py_ssize_t _LONGEST_CHAIN, _SHORT_TUPLE, _SUBPROGRAM_FLAGS
cdef object _SUBPROGRAM, _LEXICAL_BLOCK, _BLOCK_FILE


@cython.final
cdef class Sieve:
    cdef object _is_typical, _subprogram
    cdef frozenset _exceptional_opcodes, _detached_kinds
    cdef dict _kept_fields, _contents, _outlines, _subprograms, _parameters
    cdef Shapes _instructions, _attachments, _records, _nodes
    cdef Marks _met, _places
    cdef DILocation _latest
    cdef Function _function
    cdef readonly list instructions, users, annotated, attached, attached_nodes, exceptional, records, constants, nodes
    cdef list _vertices

    cdef _start(self, function)
    @cython.locals(is_typical=int)
    cdef bint _is_picked(self, Shapes shapes, subject) except -1
    cdef bint _is_new(self, item) except -1
    @cython.locals(blocks=list, block=Block, instruction=Instruction)
    cpdef sift(self, Function function)
    @cython.locals(at=Py_ssize_t, vertex=Vertex, target=Vertex, block=Block, last=Instruction)
    cdef _find_dominators(self, list blocks)
    @cython.locals(at=Py_ssize_t)
    cdef Vertex _vertex(self, block)
    @cython.locals(shape=Shapes, is_plain=bint, operand=Value)
    cdef _sift_instruction(self, Instruction instruction, Block block)
    @cython.locals(access=MemoryAccess, address=GetElementPtr, comparison=Compare, alloca=Alloca, at=Py_ssize_t)
    cdef _add_fields(self, Shapes shape, instruction)
    @cython.locals(callee=Function)
    cdef _add_call_fields(self, Shapes shape, CallBase call)
    @cython.locals(source=Instruction, home=Home, target=Block, argument=Argument)
    cdef bint _sift_operand(self, Value operand, Instruction user, Block block) except -1
    @cython.locals(home=Vertex)
    cdef bint _is_available(self, Instruction source, Block block) except -1
    cdef _meet_constant(self, Value constant)
    @cython.locals(sources=list, edges=list, distinct=set, edge=Vertex, index=Py_ssize_t, operand=Value)
    cdef bint _sift_phi(self, Phi phi, Block block) except -1
    @cython.locals(is_picked=bint, is_detached=bint, shape=Shapes)
    cdef _sift_attachments(self, Instruction instruction)
    @cython.locals(latest=DILocation)
    cdef _sift_location(self, DILocation location)
    @cython.locals(path=list, location=DILocation)
    cdef _subprogram_of(self, start)
    @cython.locals(location=DILocation, shape=Shapes, expression=DIExpression)
    cdef _sift_record(self, Instruction instruction, DebugRecord record)
    @cython.locals(value=Value)
    cdef _sift_described(self, ValueAsMetadata wrapper)
    @cython.locals(pending=list, shape=Shapes, location=DILocation, expression=DIExpression)
    cdef _walk(self, MDNode root, list picked, bint allows_locations)
    @cython.locals(is_kept=list, position=Py_ssize_t)
    cdef _add_node_fields(self, Shapes shape, DINode node, list pending)
    @cython.locals(value=Value, wrapper=ValueAsMetadata)
    cdef _step_to(self, operand, list pending)
    @cython.locals(node=DINode, kinds=set)
    cdef _outline(self, operand)
