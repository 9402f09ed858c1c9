from ...ir.constants cimport BlockAddress, CompoundConstant
from ...ir.function cimport Function
from ...ir.globals cimport Alias, GlobalObject, GlobalValue, IFunc, Variable
