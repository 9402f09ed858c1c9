cimport cython

from ..._fast.cursor cimport Cursor
from ...ir.constants cimport ConstantData
from ...ir.types cimport ArrayType, FloatType, IntType, Type, VectorType
from ...ir.values cimport Value
from .tables cimport Tables

cdef int CST_CSTRING, CST_DATA, CST_FLOAT, CST_INTEGER, CST_STRING, CST_WIDE_INTEGER


cpdef Value read_literal(Tables tables, int code, Type type)
@cython.locals(cursor=Cursor, count=object)
cdef ConstantData _data(Tables tables, int code, object type)
