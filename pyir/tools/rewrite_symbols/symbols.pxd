cdef object LOCAL_LINKAGES


cdef class Symbol:
    cdef public object name, original_name, kind, linkage, is_defined, machine_code
    cdef public list places
    cdef public Symbol merged_into
