"""What a module says of its LTO summary. The IR does not hold one: the bitcode writer makes it afresh."""

from __future__ import annotations

from ..spec.summaries import TYPE_TESTS
from .globals import GlobalObject
from .metadata import MDTuple, ValueAsMetadata
from .module import Module

# Ends the first line of the text of a module that has one, so that it gets one again when it is assembled.
TEXT_MARK = " (its bitcode has an LTO summary)"


def module_flag(module: Module, name: str) -> object:
    """The flag's number, if it has one."""
    for flag in module.named_metadata.get("llvm.module.flags", ()):
        if isinstance(flag, MDTuple) and len(flag) == 3 and flag[1] == name and isinstance(flag[2], ValueAsMetadata):
            return getattr(flag[2].value, "value", None)
    return None


def summary_kind(module: Module) -> str:
    """For text, which spells both kinds alike."""
    return "full" if module_flag(module, "ThinLTO") == 0 else "thin"


def is_lone_index(module: Module) -> bool:
    """Whether the input was a combined index, which sums up other files and has no module of its own."""
    return bool(module.lto_summary) and not (module.source_filename or module.triple or any(module.globals))


def summary_guides_calls(module: Module) -> bool:
    """Whether the linker could send a virtual call astray, were the module linked without its summary.

    It sees only the functions that have been read.
    """
    if module.lto_summary != "thin":
        return False
    typed = (kind == "type" for each in module.globals if isinstance(each, GlobalObject) for kind, _ in each._metadata)
    return any(name in module.functions for name in TYPE_TESTS) or any(typed)
