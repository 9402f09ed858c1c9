from .constants cimport ConstantExpr, ConstantZero, InlineAsm, PtrAuth
from .control cimport CallBase
from .function cimport Function
from .globals cimport GlobalValue, IFunc, Variable
from .instructions cimport Alloca, AtomicRMW, Load, Store
from .types cimport PointerType, StructType, TargetType, VectorType
