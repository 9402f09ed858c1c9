"""The loop over instructions. `walk.py` is the uncompiled twin."""

cimport cython

from .._fast.prefetch cimport prefetch_younger
from .instruction cimport Instruction


@cython.final
@cython.freelist(4)
cdef class _Walk:
    cdef list members
    cdef object block
    cdef Py_ssize_t at

    def __iter__(self):
        return self

    def __next__(self):
        cdef Instruction instruction
        while self.at < len(self.members):
            instruction = self.members[self.at]
            self.at += 1
            if instruction._block is not None if self.block is None else instruction._block is self.block:
                prefetch_younger(instruction._operands)
                return instruction
        raise StopIteration


cpdef still_in(list members, block):
    cdef _Walk walk = _Walk.__new__(_Walk)
    walk.members, walk.block = members, block
    return walk
