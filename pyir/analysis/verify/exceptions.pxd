from ...ir.block cimport Block
from ...ir.constants cimport Constant, ConstantZero
from ...ir.control cimport CallBase, CatchReturn, CatchSwitch, CleanupReturn, Invoke, Resume
from ...ir.function cimport Function
from ...ir.instruction cimport Instruction
from ...ir.instructions cimport Alloca, FuncletPad, LandingPad
from ...ir.types cimport Type
from .context cimport Context, require
from .queries cimport callee_name
