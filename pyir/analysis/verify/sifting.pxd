from ...ir.control cimport CallBase
from ...ir.function cimport Function
from ...ir.instruction cimport Instruction
from ...ir.metadata cimport DebugRecord, DIExpression, DILocation, DINode
from .constants cimport check_constant
from .context cimport Context
