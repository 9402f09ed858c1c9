from ...ir.metadata cimport DIArgList, DILocation, DINode, MDNode, MDTuple, ValueAsMetadata
from ...ir.values cimport Value, LocalValue
from .constants cimport check_constant
from .context cimport Context, require, require_debug
