cimport cython

from ..._fast.bitwriter cimport BitWriter
from ..._fast.tables cimport Marks
from ...ir.constants cimport BlockAddress, CompoundConstant, ConstantAggregate, ConstantData, ConstantInt, ConstantZero
from ...ir.types cimport IntType, Type
from ...ir.values cimport Value

cdef object CST_INTEGER, CST_NULL, CST_SETTYPE, INTEGER, SETTYPE


@cython.final
cdef class ConstantPool:
    cdef readonly object tables, types
    cdef readonly Marks ids
    cdef readonly Py_ssize_t count
    cdef list _unwritten
    cdef Marks _outer_ids
    cdef dict _by_content
    cdef readonly dict _block_numbers

    cpdef declare(self, value)
    @cython.locals(by_type=dict, compound=list, constant=Value, group=list, number=Py_ssize_t)
    cpdef add_all(self, dict constants)
    @cython.locals(ids=Marks, stack=list, constant=Value, depth=Py_ssize_t)
    cpdef add(self, root)
    cpdef intern(self, object type, code, operands, abbreviation=*)
    cpdef write(self, BitWriter out)
    cdef _append(self, object type, code, operands, abbreviation)
    @cython.locals(integer_type=IntType)
    cdef _encode(self, Value constant)
    cdef _string(self, object type, bytes data)
