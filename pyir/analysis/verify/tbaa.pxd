from ...ir.metadata cimport MDNode
from .context cimport Context, require
from .queries cimport integer_in, operands_of, value_in
