cimport cython

from .constants cimport ConstantExpr
from .control cimport CallBase
from .function cimport Function
from .globals cimport GlobalObject, GlobalValue, Variable
from .instructions cimport AtomicRMW, CmpXchg, Load, MemoryAccess, Store
from .metadata cimport DebugRecord, MDNode, ValueAsMetadata
from .types cimport FunctionType, Type

cpdef check_word(word, dict known, field)
cpdef check_text(text, field)
cpdef check_number(number, limit, field)
cpdef check_align(align)
cpdef check_symbol(GlobalValue symbol)
cdef _check_function(Function function)
cpdef check_attachment(kind, node)
cpdef check_call(CallBase call)
cpdef check_indices(indices)
cpdef check_debug_record(DebugRecord record)
