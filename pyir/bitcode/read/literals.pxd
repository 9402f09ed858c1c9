cimport cython

from ..._fast.cursor cimport Cursor
from ...ir.constants cimport ConstantData
from ...ir.types cimport ArrayType, FloatType, IntType, Type, VectorType
from ...ir.values cimport Value
from .tables cimport Tables


cpdef Value read_literal(Tables tables, code, Type type)
@cython.locals(cursor=Cursor, count=object)
cdef ConstantData _data(Tables tables, code, object type)
