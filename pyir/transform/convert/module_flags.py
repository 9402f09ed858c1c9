"""The module's flags, which must agree with those of the release's own modules for the two to link."""

from __future__ import annotations

from ...errors import Refusal
from ...ir import ConstantInt, MDTuple, Module, ValueAsMetadata, const_int
from ...spec import conversions
from ...spec import verifier_rules as rules

_ERROR, _MAX, _MIN = 1, 7, 8


def flags_set(module: Module) -> set[str]:
    """The names of those whose value is a number other than 0."""
    found = set()
    for flag in module.named_metadata.get("llvm.module.flags", []):
        match flag:
            case MDTuple([_, str(name), ValueAsMetadata(ConstantInt(value))]) if value:
                found.add(name)
    return found


def _flags_with_text(module: Module) -> set[str]:
    flags = [flag for flag in module.named_metadata.get("llvm.module.flags", []) if isinstance(flag, MDTuple)]
    return {flag[1] for flag in flags if len(flag) == 3 and isinstance(flag[2], str) and flag[2]}


def add_flag(module: Module, name: str, value: int) -> None:
    """One on which linked modules must agree."""
    drop_flags(module, name)
    behaviour, number = (ValueAsMetadata(const_int(module.types.i32, each)) for each in (_ERROR, value))
    module.named_metadata.setdefault("llvm.module.flags", []).append(MDTuple([behaviour, name, number]))


def drop_flags(module: Module, *names: str) -> None:
    if flags := module.named_metadata.get("llvm.module.flags"):
        flags[:] = [flag for flag in flags if not any(name in flag.slots[1:2] for name in names)]
        if not flags:
            del module.named_metadata["llvm.module.flags"]


def convert_module_flags(module: Module, source: int) -> None:
    release = module.dialect
    for name in sorted((flags_set(module) | _flags_with_text(module)) & conversions.DEMANDING_FLAGS.keys()):
        if conversions.DEMANDING_FLAGS[name].is_lost(source, release):
            raise Refusal(f"it would ignore the module flag '{name}'")
    for flag in module.named_metadata.get("llvm.module.flags", []):
        match flag:
            case MDTuple([ValueAsMetadata(ConstantInt(behaviour)), name, _]) if behaviour == _MIN:
                if name == "PIC Level" and not conversions.LEAST_PIC_LEVEL.exists_in(release):
                    flag.operands[0] = ValueAsMetadata(const_int(module.types.i32, _MAX))
                elif rules.NO_MINIMUM_FLAGS.exists_in(release):
                    flag.operands[0] = ValueAsMetadata(const_int(module.types.i32, _ERROR))
        match flag:
            case MDTuple([_, str(name), ValueAsMetadata(ConstantInt(value))]) if _is_newer(name, value, release):
                flag.operands[2] = ValueAsMetadata(const_int(module.types.i32, 1))


def _is_newer(name: str, value: int, release: int) -> bool:
    """The nearest older value of each of these is 1."""
    if name == "frame-pointer":
        return rules.forbids(release, rules.FRAME_POINTERS.get(conversions.FRAME_POINTER_FLAGS.get(value, "")))
    return name in conversions.PROTECTION_FLAGS and value == 2 and not conversions.INFORMING_FLAGS.exists_in(release)
