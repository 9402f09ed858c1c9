"""The bitcode writer. It writes in the module's dialect, and the same module always gives the same bytes."""

from __future__ import annotations

from ...bitstream.framing import wrap
from ...errors import Error, IRError, Refusal
from ...ir.fields import MALFORMED, check_module, explain
from ...ir.module import Module
from ...ir.values import Value
from ...spec.features import LARGE_ALIGNMENTS
from .module import ModuleWriter
from .numbers import ALIGNMENTS, SMALL_ALIGNMENTS

__all__ = ["write_module"]

_FAULTS: tuple[type[Exception], ...] = (Error, *MALFORMED)


def write_module(module: Module) -> bytes:
    """The module as a bitcode file, behind the wrapper header that it was read with, if any."""
    module.materialize()
    writer = None
    try:
        check_module(module)
        if module.lto_summary and not all(each.name or each.is_declaration for each in module.globals):
            module = _with_names(module)
        if module.lto_summary:
            module = _with_right_guids(module)
        writer = ModuleWriter(module)
        bitcode = writer.write()
        return wrap(module.wrapper.header, bitcode) if module.wrapper else bitcode
    except _FAULTS as fault:
        raise explain(_name_fault(fault, module.dialect), writer.symbol if writer else None, module.name) from None


def _name_fault(fault: Exception, dialect: int) -> Exception:
    """The writer looks values and keywords up without asking first, so a broken module shows as a failed look-up."""
    if isinstance(fault, OverflowError):
        return IRError("a number is negative, or too large for its place in bitcode")
    if not isinstance(fault, KeyError):
        return fault
    key = fault.args[0] if fault.args else None  # Compiled code leaves a key of None out.
    if isinstance(key, Value):
        return IRError(f"{key!r} is used, but is not in this function or module")
    if key in ALIGNMENTS and key not in SMALL_ALIGNMENTS and not LARGE_ALIGNMENTS.exists_in(dialect):
        return Refusal(LARGE_ALIGNMENTS.absence(dialect))
    return IRError(f"{key!r} is not a keyword, alignment or metadata operand that can stand here")


def _with_right_guids(module: Module) -> Module:
    from ...ir.guids import has_stale_guids, mend_guids

    if has_stale_guids(module):
        module = module.clone()
        mend_guids(module)
    return module


def _with_names(module: Module) -> Module:
    """A summary knows globals by name. An unnamed one is of use only in its own module, so any name will do there."""
    copy = module.clone()
    for symbol in copy.globals:
        if not symbol.name and not symbol.is_declaration:
            symbol.name = copy.unique_name("anon")
            if not symbol.is_local:
                symbol._linkage, symbol._visibility, symbol._dll_storage = "private", "", ""
    return copy
