"""The module's flags, which must agree with those of the release's own modules for the two to link."""

from __future__ import annotations

from ...errors import Refusal
from ...ir import ConstantInt, MDTuple, Module, ValueAsMetadata, const_int
from ...spec import conversions
from ...spec import verifier_rules as rules
from ...spec.module_flags import BEHAVIORS


def flags_set(module: Module) -> set[str]:
    """The names of those whose value is a number other than 0."""
    return {name for name, value in module.flags.copy().items() if isinstance(value, int) and value}


def drop_flags(module: Module, *names: str) -> None:
    for name in names:
        module.flags.pop(name, None)


def convert_module_flags(module: Module, source: int) -> None:
    release, values = module.dialect, module.flags.copy()
    for name in sorted(values.keys() & conversions.DEMANDING_FLAGS.keys()):
        is_set = isinstance(values[name], int | str) and values[name]
        if is_set and conversions.DEMANDING_FLAGS[name].is_lost(source, release):
            raise Refusal(f"it would ignore the module flag '{name}'")
    for flag in module.named_metadata.get("llvm.module.flags", []):
        match flag:
            case MDTuple([ValueAsMetadata(ConstantInt(behaviour)), name, _]) if behaviour == BEHAVIORS["min"]:
                if name == "PIC Level" and not conversions.LEAST_PIC_LEVEL.exists_in(release):
                    flag.operands[0] = ValueAsMetadata(const_int(module.types.i32, BEHAVIORS["max"]))
                elif rules.NO_MINIMUM_FLAGS.exists_in(release):
                    flag.operands[0] = ValueAsMetadata(const_int(module.types.i32, BEHAVIORS["error"]))
        match flag:
            case MDTuple([_, str(name), ValueAsMetadata(ConstantInt(value))]) if _is_newer(name, value, release):
                flag.operands[2] = ValueAsMetadata(const_int(module.types.i32, 1))


def _is_newer(name: str, value: int, release: int) -> bool:
    """The nearest older value of each of these is 1."""
    if name == "frame-pointer":
        return rules.forbids(release, rules.FRAME_POINTERS.get(conversions.FRAME_POINTER_FLAGS.get(value, "")))
    return name in conversions.PROTECTION_FLAGS and value == 2 and not conversions.INFORMING_FLAGS.exists_in(release)
