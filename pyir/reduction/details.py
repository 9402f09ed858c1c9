"""Removing what qualifies code and symbols: attributes, flags, linkage, names and the lines of the header."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from functools import partial
from typing import Any

from ..ir import (
    Alloca,
    AttributeSet,
    CallBase,
    Function,
    GlobalValue,
    Instruction,
    LandingPad,
    Load,
    MemoryAccess,
    Module,
    Opcode,
    Store,
    StructType,
    Type,
    Variable,
    zero,
)
from ..ir.module_asm import append_asm, asm_fragments
from ..spec.opcodes import CLEANUP, PADS, flag_words
from ..transform.slicing.needs import closure
from .parts import Edit, by_kind, definitions, instructions, resets

_FUNCTION, _RESULT = -2, -1  # With the positions of parameters, these name a set in a list of attributes.
_FEATURES = "target-features"
_REQUIRED = ("immarg", "elementtype")
_DEPENDENTS = {"noinline": ("optnone",)}
_SYMBOL_DEFAULTS = {
    **dict.fromkeys(("visibility", "dll_storage", "thread_local", "unnamed_addr", "partition", "section"), ""),
    **dict.fromkeys(("gc", "code_model"), ""),
    **dict.fromkeys(("comdat", "prefix", "prologue")),
    **dict.fromkeys(("align", "preferred_align"), 0),
    **dict.fromkeys(("externally_initialized", "is_constant"), False),
    "sanitizers": (),
}
_LONG_NAME = 12


def header(module: Module) -> list[Edit]:
    fields = dict.fromkeys(("source_filename", "triple", "lto_summary"), "")
    found = [edit for _, edit in resets(module, {**fields, "wrapper": None})]
    return found + [partial(setattr, module, "data_layout", "")] * bool(str(module.data_layout))


def assembly_lines(module: Module) -> list[tuple[int, int]]:
    fragments = enumerate(asm_fragments(module))
    return [
        (number, line) for number, each in fragments for line in range(len(each.text.removesuffix("\n").split("\n")))
    ]


def remove_assembly_lines(module: Module, lines: list[tuple[int, int]]) -> None:
    gone, kept = set(lines), []
    for number, fragment in enumerate(asm_fragments(module)):
        numbered = enumerate(fragment.text.removesuffix("\n").split("\n"))
        if text := "".join(f"{line}\n" for index, line in numbered if (number, index) not in gone):
            kept.append(fragment._replace(text=text))
    module.asm, module.asm_targets = "", ()
    append_asm(module, kept)


def _attribute_sets(module: Module) -> Iterator[tuple[Any, int, AttributeSet]]:
    yield from ((variable, _FUNCTION, variable.attributes) for variable in module.variables)
    calls = [each for each in instructions(module) if isinstance(each, CallBase)]
    owners: list[Function | CallBase] = [*module.functions, *calls]
    for owner in owners:
        held = owner.attributes
        yield from ((owner, *pair) for pair in enumerate((held.function, held.result, *held.params), _FUNCTION))


def _edit_set(owner: Any, place: int, removed: tuple[str, ...], *added: tuple[str, str]) -> None:
    def edited(old: AttributeSet) -> AttributeSet:
        return AttributeSet.from_stored((*old.removing(*removed).stored, *added))

    held = owner.attributes
    if isinstance(owner, Variable):
        owner.attributes = edited(held)
    elif place == _FUNCTION:
        owner.attributes = held.with_function(edited(held.function))
    elif place == _RESULT:
        owner.attributes = held.with_result(edited(held.result))
    else:
        owner.attributes = held.with_param(place, edited(held.param(place)))


def attributes(module: Module) -> list[Edit]:
    return by_kind(
        (name, partial(_edit_set, owner, place, (name, *_DEPENDENTS.get(name, ()))))
        for owner, place, held in _attribute_sets(module)
        for name, _ in held.stored
        if name not in _REQUIRED
    )


def target_features(module: Module) -> list[Edit]:
    return by_kind(
        (feature, partial(_drop_feature, function, feature))
        for function in module.functions
        if "," in (features := function.attributes.function.get(_FEATURES, ""))
        for feature in features.split(",")
    )


def _drop_feature(function: Function, feature: str) -> None:
    kept = [each for each in function.attributes.function[_FEATURES].split(",") if each != feature]
    _edit_set(function, _FUNCTION, (), (_FEATURES, ",".join(kept)))


def symbol_properties(module: Module) -> list[Edit]:
    found: list[tuple[str, Edit]] = []
    for symbol in module.globals:
        if symbol.linkage != "appending":
            found += resets(symbol, {"linkage": "external", **_SYMBOL_DEFAULTS})
        if symbol.dso_local and not symbol.is_local and not symbol.visibility:
            found += resets(symbol, {"dso_local": False})
        if isinstance(symbol, Function):
            if symbol.calling_convention != "ccc":
                found.append(("convention", partial(_reset_convention, symbol)))
            if not any(each.opcode in PADS or each.opcode is Opcode.RESUME for each in symbol.instructions):
                found += resets(symbol, {"personality": None})
    return by_kind(found)


def _reset_convention(function: Function) -> None:
    for each in (function, *function.users):
        if each is function or (isinstance(each, CallBase) and each.callee is function):
            each.calling_convention = "ccc"


def flags(module: Module) -> list[Edit]:
    found: list[tuple[str, Edit]] = []
    for each in instructions(module):
        words = [word for word in flag_words(each.flag_bits) if word != "cleanup"]
        found += [(word, partial(_clear_flag, each, word)) for word in words]
        if isinstance(each, CallBase):
            found += resets(each, {"tail": ""} if each.called_function else {"tail": "", "calling_convention": "ccc"})
        elif isinstance(each, MemoryAccess):
            found += resets(each, {"sync_scope": ""})
            if each.ordering and isinstance(each, (Load, Store)):
                found.append(("atomic", partial(_make_plain, each)))
        elif isinstance(each, LandingPad) and each.operands:
            found.append(("clauses", partial(_drop_clauses, each)))
    return by_kind(found)


def _clear_flag(instruction: Instruction, word: str) -> None:
    words = [each for each in flag_words(instruction.flag_bits) if each != word]
    instruction.flags = " ".join(words)


def _make_plain(access: MemoryAccess) -> None:
    access.ordering = access.sync_scope = ""


def _drop_clauses(pad: LandingPad) -> None:
    new = pad.remade(pad.type, ())
    new.flag_bits = CLEANUP
    pad.replace_with(new)


def types(module: Module) -> list[Edit]:
    """Cuts the references to structs, each of which costs a line, and those of all that it holds."""
    byte = module.types.i8
    found: list[Edit] = []
    if not module.typed_pointers:
        allocas = [
            each for each in instructions(module) if isinstance(each, Alloca) and _has_struct(each.allocated_type)
        ]
        found += [partial(setattr, each, "allocated_type", byte) for each in allocas]
        variables = [each for each in module.variables if each.value_type.is_aggregate and each.linkage != "appending"]
        found += [partial(_make_byte, each) for each in variables]
    for struct in module.types:
        found += [partial(_cut_field, struct, index) for index, each in enumerate(struct.fields) if _has_struct(each)]
    return found


def _has_struct(type: Type) -> bool:
    return any(isinstance(each, StructType) and not each.is_literal for each in closure([type], _unnamed_parts))


def _unnamed_parts(type: Type) -> tuple[Type, ...]:
    return () if isinstance(type, StructType) and not type.is_literal else type.subtypes


def _make_byte(variable: Variable) -> None:
    variable.value_type = variable.module.types.i8
    if not variable.is_declaration:
        variable.initializer = zero(variable.value_type)


def _cut_field(struct: StructType, index: int) -> None:
    struct.set_body([*struct.fields[:index], struct.module.types.i8, *struct.fields[index + 1 :]], struct.packed)


def names(module: Module) -> list[Edit]:
    """Removes the names of local values, and shortens the long ones of globals and structs."""
    found: list[Edit] = []
    for function in definitions(module):
        values = (*function.args, *function.blocks, *function.instructions)
        found += [partial(setattr, value, "name", "") for value in values if value.name]
    found += [partial(_shorten_struct, each) for each in module.types if len(each.name) > _LONG_NAME]
    long = [each for each in module.globals if len(each.name) > _LONG_NAME and not each.name.startswith("llvm.")]
    return found + [partial(_shorten, each) for each in long]


def _shorten(symbol: GlobalValue) -> None:
    symbol.name = symbol.module.unique_name("f" if isinstance(symbol, Function) else "g")


def _shorten_struct(struct: StructType) -> None:
    struct.name = next(name for number in itertools.count() if (name := f"T{number}") not in struct.module.types)
