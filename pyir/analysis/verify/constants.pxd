cimport cython

from ...ir.block cimport Block
from ...ir.constants cimport (
    BlockAddress, CompoundConstant, Constant, ConstantAggregate, ConstantData, ConstantExpr, ConstantSplat, ConstantZero, DSOLocalEquivalent, NoCFI, PtrAuth
)
from ...ir.function cimport Function
from ...ir.globals cimport GlobalValue
from ...ir.types cimport ArrayType, FunctionType, PointerType, StructType, TargetType, VectorType
from ...ir.values cimport Value
from .context cimport Context, require

@cython.locals(pending=list)
cpdef check_constant(Context context, root)
