cimport cython

cpdef require(condition, message)
cpdef require_debug(condition, message)


@cython.final
cdef class Context:
    cdef readonly object module, dialect, layout, types
    cdef readonly list diagnostics, compile_units
    cdef readonly set seen_constants, seen_types, seen_metadata
    cdef public object sieve, function
    cdef public bint checks_debug_info
    cdef dict _memos

    cpdef bint has(self, feature) except -1
    cpdef enforce(self, rule, condition)
    cpdef dict memo(self, owner)
