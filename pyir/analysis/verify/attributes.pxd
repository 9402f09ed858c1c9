from ...ir.attributes cimport AttributeList, AttributeSet
from ...ir.types cimport FunctionType, IntType, PointerType, Type
from .context cimport Context, require
from .queries cimport check_alignment

cpdef dict built_ins(AttributeSet attributes)
