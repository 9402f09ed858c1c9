from ...ir.block cimport Block
from ...ir.constants cimport InlineAsm
from ...ir.control cimport CallBase
from ...ir.function cimport Argument, Function
from ...ir.instruction cimport Instruction
from ...ir.instructions cimport Phi
from ...ir.metadata cimport MetadataAsValue
from ...ir.types cimport ArrayType, StructType
from ...ir.values cimport Value
from .constants cimport check_constant
from .context cimport Context, require
