cdef class NameTable:
    cdef readonly dict owners
    cdef dict _suffixes

    cpdef lookup(self, name)
    cpdef bint claim(self, name, owner) except -1
    cpdef release(self, name, owner)
    cpdef unique(self, name)
