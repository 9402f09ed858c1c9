cimport cython

from ..._fast.textbuffer cimport TextBuffer, escape, quote_name
from ...ir.attributes cimport AttributeList, AttributeSet
from ...ir.fields cimport check_symbol
from ...ir.function cimport Function
from ...ir.globals cimport GlobalObject, GlobalValue, IFunc, Variable
from ...ir.types cimport FunctionType
from .body cimport BodyPrinter
from .operands cimport OperandPrinter


@cython.final
cdef class SymbolPrinter:
    cdef readonly BodyPrinter body
    cdef OperandPrinter _operands
    cdef TextBuffer _out
    cdef dict _unplaced_structs, _comments
    cdef bint _has_dso_local, _numbers_arguments

    cpdef write(self, GlobalValue symbol)
    cdef _place_structs(self, GlobalValue symbol)
    cdef str _linkage(self, GlobalValue symbol)
    cdef str _storage(self, GlobalValue symbol)
    cdef str _section(self, GlobalObject symbol, str separator)
    cdef str _comdat_and_align(self, GlobalObject symbol, str separator)
    cdef str _variable(self, Variable variable)
    cdef str _indirect_symbol(self, GlobalValue symbol)
    @cython.locals(operands=OperandPrinter, attributes=AttributeSet)
    cdef str _comment(self, Function function)
    cdef _write_function(self, Function function)
    @cython.locals(operands=OperandPrinter, attributes=AttributeList, signature=FunctionType, out=TextBuffer)
    cdef _write_header(self, Function function)
