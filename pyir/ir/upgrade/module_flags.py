"""The data layout, module flags and named metadata, as LLVM 14 expects them."""

from __future__ import annotations

import re
from typing import Any

from ...spec.module_flags import BEHAVIORS
from ..constants import ConstantInt, const_int
from ..metadata import MDNode, MDTuple, ValueAsMetadata
from ..module import Module
from ..types import IntType

DEBUG_INFO_VERSION = 3
ERROR, _OVERRIDE, _MAX = BEHAVIORS["error"], BEHAVIORS["override"], BEHAVIORS["max"]
_X86_SPACES = "-p270:32:32-p271:32:32-p272:64:64"


def upgrade_data_layout(module: Module) -> None:
    layout, triple = str(module.data_layout), module.triple
    if re.match(r"(amdgcn|r600)(-|$)", triple) and not re.search(r"(^|-)G", layout):
        module.data_layout = f"{layout}-G1" if layout else "G1"
    elif re.match(r"(i[3-9]86|x86_64h?|amd64)(-|$)", triple):
        if _X86_SPACES not in layout:
            layout = re.sub(r"^(e-m:[a-z](?:-p:32:32)?)(?=-[if]64:)", rf"\1{_X86_SPACES}", layout)
        if re.fullmatch(r"i.86-[^-]*-(windows|win32)[0-9.]*(-msvc[0-9.]*)?(-elf|-coff|-macho)?", triple):
            layout = layout.replace("-f80:32-", "-f80:128-", 1)
        module.data_layout = layout


def _flags(module: Module) -> list[MDTuple]:
    nodes = module._named_metadata.get("llvm.module.flags", ())
    return [node for node in nodes if isinstance(node, MDTuple) and len(node) == 3 and isinstance(node[1], str)]


def integer_in(operand: Any) -> int | None:
    is_integer = isinstance(operand, ValueAsMetadata) and isinstance(operand.value, ConstantInt)
    return operand.value.unsigned if is_integer else None


def _number(type: IntType, value: int) -> ValueAsMetadata:
    return ValueAsMetadata(const_int(type, value))


def debug_info_version(module: Module) -> int:
    return next((integer_in(flag[2]) or 0 for flag in _flags(module) if flag[1] == "Debug Info Version"), 0)


def add_flag(module: Module, behavior: int, name: str, value: Any) -> None:
    flag = MDTuple([_number(module.types.i32, behavior), name, value])
    module._named_metadata.setdefault("llvm.module.flags", []).append(flag)


def upgrade_linker_options(module: Module) -> None:
    options = next((flag for flag in _flags(module) if flag[1] == "Linker Options"), None)
    if options and isinstance(options[2], MDTuple) and "llvm.linker.options" not in module._named_metadata:
        module._named_metadata["llvm.linker.options"] = [each for each in options[2] if isinstance(each, MDNode)]


def upgrade_flags(module: Module) -> None:
    upgrade_linker_options(module)
    types = module.types
    flags = {flag[1]: flag for flag in _flags(module)}
    for name in ("PIC Level", "PIE Level"):
        if name in flags and integer_in(flags[name][0]) == ERROR:
            flags[name].operands[0] = _number(types.i32, _MAX)
    section = flags.get("Objective-C Image Info Section")
    if section and isinstance(section[2], str):
        section.operands[2] = section[2].replace(" ", "")
    if "Objective-C Image Info Version" in flags and "Objective-C Class Properties" not in flags:
        add_flag(module, _OVERRIDE, "Objective-C Class Properties", _number(types.i32, 0))
    collection = flags.get("Objective-C Garbage Collection")
    if collection and (word := integer_in(collection[2])) is not None and collection[2].value.type is not types.i8:
        collection.operands[::2] = _number(types.i32, ERROR), _number(types.i8, word)
        if word >> 8:  # Swift kept its versions in the upper bytes.
            add_flag(module, ERROR, "Swift ABI Version", _number(types.i32, word >> 8 & 0xFF))
            add_flag(module, ERROR, "Swift Major Version", _number(types.i8, word >> 24))
            add_flag(module, ERROR, "Swift Minor Version", _number(types.i8, word >> 16))
