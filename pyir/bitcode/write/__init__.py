"""The bitcode writer. It writes in the module's dialect, and the same module always gives the same bytes."""

from __future__ import annotations

from ...bitstream.framing import wrap
from ...errors import Error, IRError
from ...ir.module import Module
from ...ir.values import Value
from .module import ModuleWriter

__all__ = ["write_module"]


def write_module(module: Module) -> bytes:
    """The module as a bitcode file, behind the wrapper header that it was read with, if any."""
    module.materialize()
    writer = ModuleWriter(module)
    try:
        bitcode = writer.write()
    except (Error, KeyError, OverflowError) as fault:
        error = _explain(fault)
        if writer.symbol is not None:
            error.message = f"in @{writer.symbol.name}: {error.message}"
        error.path = error.path or module.name or None
        raise error from None
    return wrap(module.wrapper.header, bitcode) if module.wrapper else bitcode


def _explain(fault: Exception) -> Error:
    """The writer looks values and keywords up without asking first, so a broken module shows as a failed look-up."""
    if isinstance(fault, Error):
        return fault
    if isinstance(fault, OverflowError):
        return IRError("a number is negative, or too large for its place in bitcode")
    key = fault.args[0]
    if isinstance(key, Value):
        return IRError(f"{key!r} is used, but is not in this function or module")
    return IRError(f"{key!r} is not a keyword, alignment or metadata operand that can stand here")
