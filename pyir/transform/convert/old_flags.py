"""The module flags of releases before 14, in the forms that link with those releases' own modules."""

from __future__ import annotations

from ...ir import MDTuple, Module, ValueAsMetadata, const_int
from ...ir.upgrade.module_flags import integer_in, upgrade_flags
from ...spec import old_conversions as rows
from ...spec.module_flags import BEHAVIORS
from .module_flags import drop_flags


def convert_old_flags(module: Module, source: int) -> None:
    release = module.dialect

    def number(value: int) -> ValueAsMetadata:
        return ValueAsMetadata(const_int(module.types.i32, value))

    if source < release and rows.SWIFT_FLAGS.exists_in(release):
        upgrade_flags(module)
    for flag in module.named_metadata.get("llvm.module.flags", [])[:]:
        match flag:
            case MDTuple([behaviour, "Dwarf Version", _]) if rows.GREATEST_DWARF_VERSION.is_lost(source, release):
                if integer_in(behaviour) == BEHAVIORS["max"]:
                    flag.operands[0] = number(BEHAVIORS["warning"])
            case MDTuple([_, "Objective-C Garbage Collection", value]) if rows.SWIFT_FLAGS.is_lost(source, release):
                word = integer_in(value) or 0
                for name, shift in rows.SWIFT_VERSION_SHIFTS.items():
                    version = module.flags.get(name)
                    word |= (version & 0xFF) << shift if isinstance(version, int) else 0
                flag.operands[::2] = number(BEHAVIORS["override"]), number(word)
                drop_flags(module, *rows.SWIFT_VERSION_SHIFTS)
