"""Copying a module, and a function within its module."""

from __future__ import annotations

from typing import Any

from .._fast.collector import collect_dropped, collector_paused
from ..errors import IRError
from .checks import check_instance, checked_name
from .constants import BlockAddress
from .function import Function
from .metadata import DIArgList, DINode, MDNode, MetadataAsValue
from .module import Module
from .remap import Remapper
from .values import check_value

MODULE_FIELDS = (
    "container", "member", "lto_summary", "producer", "wrapper", "source_filename", "triple", "asm", "data_layout",
    "asm_targets", "is_dialect_guessed", "had_old_spellings", "expansion_limit",
)  # fmt: skip


def clone_module(module: Module, mapper: Remapper | None = None) -> Module:
    """A whole copy. `mapper` may bring a target of its own, which must be empty, and ways of its own."""
    module.materialize()
    if mapper is None:
        collect_dropped()  # Whoever brings a mapper is amid other work, which would only be scanned.
        mapper = Remapper(Module(module.name, dialect=module.dialect, typed_pointers=module.typed_pointers))
    copy = mapper.target
    for field in MODULE_FIELDS:
        setattr(copy, field, getattr(module, field))
    copy.metadata_kinds = list(module.metadata_kinds)
    with collector_paused() as earlier:
        for struct in module.types:
            mapper.type(struct)
        for comdat in module.comdats.values():
            mapper.comdat(comdat)
        pairs = [(symbol, mapper.declare(symbol)) for symbol in module.globals]
        mapper.values.update(pairs)
        for symbol, new in pairs:
            mapper.define(symbol, new)
        for name, nodes in module.named_metadata.items():
            copy.named_metadata[name] = [mapper.metadata(node) for node in nodes]
        mapper.finish()
        copy._conceal(earlier)
    return copy


def clone_function(function: Function, name: str = "") -> Function:
    """Adds a copy to the function's own module, by default as `NAME.1`. It gets debug info of its own."""
    check_value(function)
    check_instance(function, Function, "a function")
    module, name = function.module, checked_name(name)
    if name and module.get(name):
        raise IRError(f"another global is named @{name}")
    mapper = _FunctionCloner(function)
    copy: Function = mapper.declare(function, name or module.unique_name(function.name))
    for user in function.users:
        if isinstance(user, BlockAddress):
            mapper.values[user] = BlockAddress(user.type, (copy, mapper.value(user.block)))
    mapper.define(function, copy)
    mapper.finish()
    if function.comdat and function.comdat.name == function.name:
        copy.comdat = module.comdats.get(copy.name) or module.add_comdat(copy.name, function.comdat.kind)
    return copy


class _FunctionCloner(Remapper):
    """Copies the metadata that belongs to one function, and shares the rest."""

    def __init__(self, function: Function) -> None:
        super().__init__(function.module)
        subprogram = function.subprogram
        parents: dict[MDNode, list[MDNode]] = {node: [] for node in _roots(function)}
        pending = list(parents)
        owned = []
        while pending:
            node = pending.pop()
            kind = node.kind_name if isinstance(node, DINode) else ""
            if node is subprogram or kind == "DIAssignID" or isinstance(node, DIArgList):
                owned.append(node)
            elif kind in ("DICompileUnit", "DISubprogram"):
                continue
            for child in node.children:
                if child not in parents:
                    pending.append(child)
                parents.setdefault(child, []).append(node)
        self._owned = set(owned)
        while owned:
            fresh = set(parents[owned.pop()]) - self._owned
            self._owned |= fresh
            owned.extend(fresh)

    def shares(self, node: MDNode) -> bool:
        return node not in self._owned


def _roots(function: Function) -> list[MDNode]:
    found: list[Any] = [node for _, node in function.attachments]
    for instruction in function.instructions:
        found += [instruction.location, *(instruction._metadata or {}).values()]
        found += [operand.metadata for operand in instruction.operands if isinstance(operand, MetadataAsValue)]
        for record in instruction._records or ():
            found += [record.location, *record.operands]
    return [node for node in found if isinstance(node, MDNode)]
