cimport cython

cdef object LOCAL_LINKAGES


cdef class Symbol:
    cdef public object name, original_name, kind, linkage, is_defined, machine_code
    cdef public list places
    cdef public Symbol merged_into


cdef class SymbolTable:
    cdef list _symbols
    cdef dict _external, _local
    cdef object _index, _prefix

    @cython.locals(symbol=Symbol)
    cpdef list containing(self, text)
    cpdef release(self, Symbol symbol)
    cpdef list holders(self, Symbol symbol, name)
    cpdef claim(self, Symbol symbol, name)
    @cython.locals(symbol=Symbol)
    cdef _add_unit(self, unit)
