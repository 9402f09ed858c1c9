from ...ir.constants cimport ConstantAggregate, ConstantExpr, PtrAuth
from ...ir.function cimport Function
from ...ir.globals cimport Alias, GlobalObject, GlobalValue, IFunc, Variable
from ...ir.types cimport ArrayType, FunctionType, PointerType, StructType
from ...ir.values cimport Value
from .constants cimport check_constant
from .context cimport Context, require
from .queries cimport integer_in, operands_of, value_in
