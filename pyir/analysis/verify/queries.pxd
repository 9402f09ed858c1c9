from ...ir.constants cimport (
    CompoundConstant, ConstantAggregate, ConstantData, ConstantExpr, ConstantFloat, ConstantInt, ConstantSplat, ConstantZero
)
from ...ir.control cimport CallBase
from ...ir.function cimport Function
from ...ir.globals cimport Alias, GlobalValue
from ...ir.instruction cimport Instruction
from ...ir.instructions cimport Phi
from ...ir.metadata cimport MDNode, MDTuple, MetadataAsValue, ValueAsMetadata
from ...ir.types cimport Type, VectorType
from ...ir.values cimport Value
from .context cimport Context, require

cpdef check_alignment(align)
cpdef str callee_name(value)
cpdef value_in(metadata)
cpdef integer_in(metadata)
cpdef list operands_of(node)
