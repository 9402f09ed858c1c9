"""The data layout and the module flags."""

from __future__ import annotations

import re

from ...errors import Refusal
from ...ir import ConstantInt, DataLayout, MDTuple, Module, StructType, ValueAsMetadata, const_int

# A code generator insists on its own release's layout. By triple: from which release, and what became what.
_LAYOUT_CHANGES = (
    (r"x86_64", 18, "-i64:64-f80", "-i64:64-i128:128-f80"),
    (r"i[3-6]86", 18, "-p272:64:64-f64", "-p272:64:64-i128:128-f64"),
    (r"i[3-6]86", 18, "-i64:64-f80", "-i64:64-i128:128-f80"),
    (r"aarch64|arm64", 19, "-S128$", "-S128-Fn32$"),
    (r"aarch64|arm64", 20, "-m:e-i8", "-m:e-p270:32:32-p271:32:32-p272:64:64-i8"),
    (r"aarch64|arm64", 20, "-m:o-i64", "-m:o-p270:32:32-p271:32:32-p272:64:64-i64"),
    (r"aarch64|arm64", 20, "-m:w-p:", "-m:w-p270:32:32-p271:32:32-p272:64:64-p:"),
    (r"riscv64", 16, "-n64-", "-n32:64-"),
    (r"(powerpc|ppc)64", 17, "-m:e-i64", "-m:e-Fn32-i64"),
    (r"wasm|(powerpc|ppc|mips)64|sparc", 20, "-i64:64-n", "-i64:64-i128:128-n"),
)
_ERROR, _MAX, _MIN = 1, 7, 8
_MIN_BEHAVIOUR_SINCE = 15


def convert_data_layout(module: Module, source: int) -> None:
    old = module.data_layout
    text = old.text + "$"
    for triple, since, before, after in _LAYOUT_CHANGES:
        if re.match(triple, module.triple) and (source < since) != (module.dialect < since):
            text = text.replace(before, after) if source < since else text.replace(after, before)
    new = DataLayout(text[:-1])
    if new != old:
        for struct in (*module.types, *module.types._interned.values()):
            if isinstance(struct, StructType) and old.is_sized(struct) and _places(old, struct) != _places(new, struct):
                raise Refusal(f"it aligns i128 differently, which would move the fields of {struct} or change its size")
        module.data_layout = new


def _places(layout: DataLayout, struct: StructType) -> tuple[tuple[int, ...], int]:
    """A result paired with its overflow bit lives in registers, so its size does not matter."""
    size = 0 if struct.is_literal and struct.fields[1:] == (struct.module.types.i1,) else layout.size_of(struct)
    return layout.struct_layout(struct).offsets, size


def convert_module_flags(module: Module) -> None:
    if module.dialect >= _MIN_BEHAVIOUR_SINCE:
        return
    for flag in module.named_metadata.get("llvm.module.flags", []):
        match flag:
            case MDTuple([ValueAsMetadata(ConstantInt(behaviour)), name, _]) if behaviour == _MIN:
                older = _MAX if name == "PIC Level" else _ERROR
                flag.operands[0] = ValueAsMetadata(const_int(module.types.i32, older))
