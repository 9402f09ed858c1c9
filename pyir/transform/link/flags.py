"""Merging module flags."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from ...errors import LinkError, printable, warn
from ...ir import ConstantInt, MDNode, MDTuple, Module, ValueAsMetadata, const_int
from ...spec.module_flags import BEHAVIOR_NAMES, BEHAVIORS, upgraded_behavior
from .origins import Origins, conflict


@dataclass
class _Flag:
    behavior: str
    name: str
    value: Any
    file: str
    is_merged_list: bool = False

    @property
    def subject(self) -> str:
        return f'the module flag "{printable(self.name)}"'

    @property
    def number(self) -> int:
        number = _number(self.value)
        if number is None:
            raise LinkError(f"{self.subject} must be an integer", path=self.file)
        return number

    @property
    def items(self) -> list[Any]:
        if not isinstance(self.value, MDTuple):
            raise LinkError(f"{self.subject} must be a list", path=self.file)
        return self.value.operands


def _number(operand: Any) -> int | None:
    value = operand.value if isinstance(operand, ValueAsMetadata) else None
    return value.unsigned if isinstance(value, ConstantInt) else None


def _same(one: Any, other: Any) -> bool:
    """Equal nodes have been merged by now."""
    return bool(one == other) or (isinstance(one, ValueAsMetadata) and str(one) == str(other))


def _shown(value: Any) -> str:
    return f'"{printable(value)}"' if isinstance(value, str) else str(value)


class FlagMerger:
    def __init__(self, module: Module) -> None:
        self._module = module
        self._flags: dict[object, _Flag] = {}  # By name, but a requirement by its value.

    def add(self, nodes: list[MDNode], origins: Origins) -> None:
        """The flags of one more module. As in LLVM, a module that has none leaves even the 'min' flags alone."""
        if not nodes:
            return
        flags = [self._read(node, origins) for node in nodes]
        new = {flag.value if flag.behavior == "require" else flag.name: flag for flag in flags}
        if not self._flags:
            self._flags = new
            return
        for key in self._flags.keys() ^ new.keys():
            flag = self._flags.get(key) or new[key]
            if flag.behavior == "min" and flag.number:
                flag.value = ValueAsMetadata(const_int(flag.value.value.type, 0))
        for key, flag in new.items():
            old = self._flags.setdefault(key, flag)
            if old is not flag and flag.behavior != "require":
                self._flags[key] = _merge(old, flag)
        for flag in self._flags.values():
            if flag.behavior == "require":
                self._check(flag)

    def _read(self, node: MDNode, origins: Origins) -> _Flag:
        match node:
            case MDTuple([first, str(name), value]) if _number(first) in BEHAVIOR_NAMES:
                behavior = upgraded_behavior(name, BEHAVIOR_NAMES[_number(first) or 0], self._module.dialect)
                return _Flag(behavior, name, value, origins[name])
        raise LinkError("a module flag must hold a behaviour, a name and a value", path=origins.name)

    def _check(self, requirement: _Flag) -> None:
        if len(requirement.items) != 2:
            raise LinkError(f"{requirement.subject} must be a pair of a name and a value", path=requirement.file)
        name, value = requirement.items
        flag = self._flags.get(name)
        if flag is None or not _same(flag.value, value):
            found = "no module has it" if flag is None else f"it is {_shown(flag.value)} in {flag.file}"
            raise LinkError(
                f"{requirement.file} needs the module flag {_shown(name)} to be {_shown(value)}, but {found}"
            )

    def write(self, origins: Origins) -> None:
        for flag in self._flags.values():
            behavior = ValueAsMetadata(const_int(self._module.types.i32, BEHAVIORS[flag.behavior]))
            node = MDTuple([behavior, flag.name, flag.value], flag.is_merged_list)
            self._module.named_metadata.setdefault("llvm.module.flags", []).append(node)
            origins[flag.name] = flag.file


def _merge(old: _Flag, new: _Flag) -> _Flag:
    behaviors = {old.behavior, new.behavior}
    if "override" in behaviors and len(behaviors) == 2:
        return old if old.behavior == "override" else new
    if len(behaviors) == 2 and behaviors not in ({"warning", "min"}, {"warning", "max"}):
        raise conflict(old.subject, f"behaviours ({old.behavior} and {new.behavior})", old.file, new.file)
    if behaviors & {"error", "override", "warning"} and not _same(old.value, new.value):
        error = conflict(old.subject, f"values ({_shown(old.value)} and {_shown(new.value)})", old.file, new.file)
        if "warning" not in behaviors:
            raise error
        warn(error.message)
    for behavior, choose in (("min", min), ("max", max)):
        if behavior in behaviors:
            chosen = choose(old, new, key=lambda flag: flag.number)
            return _Flag(behavior, old.name, chosen.value, chosen.file)
    if old.behavior.startswith("append"):
        if not old.is_merged_list:  # Until now, other metadata may share the node.
            old.value, old.is_merged_list = MDTuple(list(old.items), distinct=True), True
        present = set(old.items) if old.behavior == "append_unique" else None
        old.items.extend(new.items if present is None else [i for i in dict.fromkeys(new.items) if i not in present])
    return old
