from ...ir.globals cimport Alias, GlobalValue, IFunc, Variable
