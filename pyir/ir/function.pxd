cimport cython

from .._fast.names cimport NameTable
from .attributes cimport AttributeList, AttributeSet
from .block cimport Block
from .constants cimport Constant
from .globals cimport GlobalObject
from .instruction cimport Instruction
from .types cimport FunctionType, Type
from .values cimport LocalValue, Value


cdef class Function(GlobalObject):
    cdef public tuple args
    cdef public AttributeList _attributes
    cdef public object _convention, _gc, _preferred_align, _lazy
    cdef public tuple _roles
    cdef public Block _first, _last
    cdef public NameTable _names
    cdef public bint _is_joined
    cdef public list _listed, _code
    cdef public dict _numbers

    @cython.locals(signature=FunctionType, argument=Argument, args=list)
    cdef _start(self, Type value_type, str name, address_space)
    cpdef materialize(self)
    cpdef _defer_joining(self)
    @cython.locals(argument=Value, block=Block, following=Block, instruction=Instruction, successor=Instruction)
    cpdef _forget_body(self, place)
    @cython.locals(instruction=Instruction)
    cpdef _join_body(self)
    cpdef list _members(self)
    @cython.locals(block=Block)
    cpdef list _instructions(self)
    cpdef _insert_block(self, Block block, Block before)


cdef class Argument(LocalValue):
    cdef public Function _function
    cdef public Py_ssize_t index

    cdef _start(self, Type type, Function function, Py_ssize_t index)
    cpdef _load_uses(self)
    cpdef _gather(self)
