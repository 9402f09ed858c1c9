from .._fast.tables cimport Marked


cdef class Type(Marked):
    cdef readonly str kind
    cdef readonly object module
    cdef readonly dict _constants
    cdef readonly Py_ssize_t _depth
    cdef readonly long long _parts


cdef class IntType(Type):
    cdef readonly Py_ssize_t bits


cdef class ByteType(Type):
    cdef readonly Py_ssize_t bits


cdef class FloatType(Type):
    cdef readonly Py_ssize_t bits


cdef class PointerType(Type):
    cdef readonly Type pointee
    cdef readonly Py_ssize_t address_space


cdef class ArrayType(Type):
    cdef readonly Type element
    cdef readonly object count


cdef class VectorType(Type):
    cdef readonly Type element
    cdef readonly object count
    cdef readonly bint scalable


cdef class StructType(Type):
    cdef readonly tuple fields
    cdef readonly bint packed, is_literal, is_opaque
    cdef public str _name


cdef class FunctionType(Type):
    cdef readonly Type result
    cdef readonly tuple params
    cdef readonly bint vararg


cdef class TargetType(Type):
    cdef readonly str name
    cdef readonly tuple types, ints
