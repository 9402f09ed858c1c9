cimport cython

from .tables cimport Marked

cdef Py_ssize_t _SHORT


cdef class UseNode(Marked):
    cdef public object _users
    cdef public object _operands

    cpdef _join(self)
    cpdef bint _waits_to_join(self, operand) except -1
    cpdef _gather(self)
    @cython.locals(operand=UseNode)
    cpdef _link(self, operands)
    @cython.locals(operand=UseNode)
    cpdef _unlink(self)
    cpdef _add_user(self, UseNode user)
    cpdef _remove_user(self, UseNode user)
    cpdef list _user_list(self)
    cpdef list _distinct_users(self)
    @cython.locals(index=Py_ssize_t)
    cpdef list _positions(self, UseNode operand)
    cpdef _put(self, Py_ssize_t index, UseNode new)
    cpdef _replace_operand(self, Py_ssize_t index, UseNode new)
    cpdef _push_operand(self, UseNode new)
    @cython.locals(user=UseNode, index=Py_ssize_t)
    cpdef _move_uses(self, UseNode new)
