cdef class Comdat:
    cdef public object name, original_name


cdef class Symbol:
    cdef public object name, original_name, kind, linkage, visibility, section, calling_convention, target
    cdef public bint is_declaration, is_constant, is_imported
    cdef public Comdat comdat
