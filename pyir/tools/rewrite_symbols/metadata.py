"""The names that a module's metadata spells: in lists for the linker, in its options, and as identifiers of types."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from ...containers.objects.model import ObjectSymbol
from ...errors import Refusal, printable
from ...ir import CallBase, GlobalObject, MDTuple, MetadataAsValue, Module
from ...spec import symbol_references as spec
from ...spec.summaries import TYPE_TESTS
from .descriptors import Descriptor
from .linker_names import Spelling
from .mangled_types import own_names
from .moves import Planner
from .planner import run_descriptors
from .results import Siblings
from .symbols import SymbolTable
from .units import Unit

Slot = tuple[list[Any], int]  # A node's operands, and the position of a string among them.

_TYPE_ID = "_ZTS"


def _tuples(module: Module, name: str) -> list[MDTuple]:
    return [node for node in dict.fromkeys(module.named_metadata.get(name, ())) if isinstance(node, MDTuple)]


def name_slots(module: Module) -> Iterator[Slot]:
    for name, positions in spec.NAMING_METADATA.items():
        for node in _tuples(module, name):
            for position in positions or range(len(node)):
                operand = node[position] if position < len(node) else None
                slot = (
                    (operand.operands, 0)
                    if isinstance(operand, MDTuple) and len(operand)
                    else (node.operands, position)
                )
                if operand is not None and isinstance(slot[0][slot[1]], str):
                    yield slot
    for flag in _tuples(module, "llvm.module.flags"):
        if len(flag) == 3 and flag[1] == spec.GUARD_SYMBOL_FLAG and isinstance(flag[2], str):
            yield flag.operands, 2


def new_names(module: Module, unit: Unit) -> list[tuple[Slot, str]]:
    """Each string that changes, with its new text."""
    found = [(slot, unit.new_name(slot[0][slot[1]])) for slot in name_slots(module)]
    spelling = Spelling(unit.mangling)
    if spelling.is_windows:
        from ...containers.objects import rename_in_directives

        def rename(name: str) -> str:
            parts = spelling.undecorate(name)
            for spelled in (spelling.to_ir(name), f"\x01{name}"):
                if (new := unit.new_name(spelled)) != spelled:
                    return spelling.to_linker(new)
            return name if parts is None or len(parts[1]) > len(name) - 2 else parts[0].around(rename(parts[1]))

        for node in _tuples(module, spec.LINKER_OPTIONS_METADATA):
            options = [(at, each) for at, each in enumerate(node) if isinstance(each, str)]
            found += [((node.operands, at), rename_in_directives(each, rename, unit.mangling)) for at, each in options]
    return [(slot, new) for slot, new in found if new != slot[0][slot[1]]]


def as_whole_strings(module: Module, changes: list[tuple[Slot, str]]) -> dict[str, str]:
    """The same changes, for a file in which one string serves all its uses. It must have none that should stay."""
    strings = {operands[position]: new for (operands, position), new in changes}
    changed = {(id(operands), position) for (operands, position), _ in changes}
    for name in module.named_metadata:
        for node in () if name.startswith(("llvm.dbg", "opencl.")) else _tuples(module, name):
            for position, operand in enumerate(node):
                if isinstance(operand, str) and operand in strings and (id(node.operands), position) not in changed:
                    reason = f"in this old bitcode, !{printable(name)} shares the string that exports it"
                    raise Refusal(f"cannot rename @{printable(operand)}: {reason}", path=module.name)
    return strings


def type_id_slots(module: Module) -> Iterator[Slot]:
    """Those in `!type` nodes. The same identifiers stand in calls, which `type_tests` gives."""
    nodes = [
        node
        for each in module.globals
        if isinstance(each, GlobalObject)
        for kind, node in each.attachments
        if kind == "type"
    ]
    nodes += [node for entry in _tuples(module, "cfi.functions") for node in entry.children]
    for node in dict.fromkeys(nodes):
        if isinstance(node, MDTuple) and len(node) == 2 and isinstance(node[1], str):
            yield node.operands, 1


def type_tests(module: Module) -> Iterator[MetadataAsValue]:
    for name, position in TYPE_TESTS.items():
        for call in module.functions[name].users if name in module.functions else ():
            argument = call.args[position] if isinstance(call, CallBase) and position < len(call.args) else None
            if isinstance(argument, MetadataAsValue) and isinstance(argument.metadata, str):
                yield argument


def new_type_ids(module: Module, unit: Unit, descriptors: Sequence[Descriptor]) -> dict[str, str]:
    """A caller that is compiled with the new names has identifiers of its own, which the linker must find here.

    So they follow whatever gives another well-formed mangled name. Under any other rename they stay, and then two
    versions of a class merely count as one, which is safe.
    """
    ids = {slot[0][slot[1]] for slot in type_id_slots(module)} | {test.metadata for test in type_tests(module)}
    stems = sorted({each.partition(".")[0] for each in ids if each.startswith(_TYPE_ID)})
    if not stems:
        return {}
    spelling = Spelling(unit.mangling)
    imagined = Unit(
        unit.path,
        unit.mangling,
        mentions=[ObjectSymbol(spelling.to_linker(each), "variable", False, False) for each in stems],
    )
    table = SymbolTable([imagined])
    with suppress(Refusal):
        run_descriptors(Planner([imagined], table, False, False, Siblings()), descriptors)
    new_stems = {}
    for stem, symbol in zip(stems, table.mentioned[imagined]):
        new = symbol.final().name
        if new != stem and new.startswith(_TYPE_ID) and own_names(stem[4:]) and own_names(new[4:]):
            new_stems[stem] = new
    return {each: new_stems[stem] + each[len(stem) :] for each in ids if (stem := each.partition(".")[0]) in new_stems}
