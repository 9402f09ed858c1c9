from ...ir.constants cimport ConstantExpr
from ...ir.function cimport Function
from ...ir.instruction cimport Instruction
from ...ir.types cimport FunctionType, Type
from .attributes cimport built_ins
from .context cimport Context, require
from .queries cimport integer_in, operands_of, value_in
