from ...ir.constants cimport ConstantFloat
from ...ir.control cimport CallBase
from ...ir.function cimport Function
from ...ir.instruction cimport Instruction
from ...ir.metadata cimport DINode, MDNode, MDTuple
from ...ir.types cimport IntType, Type
from .context cimport Context, require, require_debug
from .queries cimport callee_name, integer_in, operands_of, value_in
