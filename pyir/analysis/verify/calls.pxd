from ...ir.attributes cimport AttributeList, AttributeSet
from ...ir.constants cimport Constant, ConstantExpr, ConstantFloat, ConstantInt, ConstantZero, InlineAsm, Poison, Undef
from ...ir.control cimport Call, CallBase, CallBranch, Return
from ...ir.function cimport Argument, Function
from ...ir.instructions cimport Alloca, Cast, FuncletPad
from ...ir.types cimport Type
from ...ir.values cimport Value
from .attributes cimport built_ins
from .context cimport Context, require, require_debug
from .queries cimport callee_name
