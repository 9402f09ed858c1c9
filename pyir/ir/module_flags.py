"""`module.flags`: a view of `!llvm.module.flags`."""

from __future__ import annotations

from collections.abc import Iterator, MutableMapping
from typing import TYPE_CHECKING, Any

from ..errors import IRError
from ..spec.module_flags import BEHAVIOR_NAMES, BEHAVIORS, usual_behavior
from ..spec.verifier_rules import NO_MINIMUM_FLAGS
from .checks import check_instance, encoded
from .constants import Constant, ConstantInt
from .metadata import MDNode, MDTuple, ValueAsMetadata
from .python_values import constant
from .types import IntType, check_owner

if TYPE_CHECKING:
    from .module import Module

_LIST = "llvm.module.flags"


class ModuleFlags(MutableMapping[str, Any]):
    """A module's flags by name: `module.flags["PIC Level"] = 2`.

    A value is an `int`, a `str`, a metadata node, or a constant that is not an integer. A list or a tuple that you
    assign becomes an `MDTuple`. Each flag also has a behaviour, which says how it merges when modules are linked:
    "error", "warning", "require", "override", "append", "append_unique", "max" or "min". An assignment keeps the
    behaviour of a flag that exists. A new flag gets the one that clang gives it, or "error" if it is not well known.
    """

    def __init__(self, module: Module) -> None:
        self._module = module

    def _nodes(self) -> dict[str, MDTuple]:
        """Only a requirement may share its name, and it then gives way."""
        found: dict[str, MDTuple] = {}
        for node in self._module.named_metadata.get(_LIST, ()):
            if isinstance(node, MDTuple) and len(node) == 3 and isinstance(name := node[1], str):
                if name not in found or _behavior(found[name]) == "require" != _behavior(node):
                    found[name] = node
        return found

    def __getitem__(self, name: str) -> Any:
        return _plain(self._nodes()[name][2])

    def __setitem__(self, name: str, value: Any) -> None:
        self.set(name, value)

    def __delitem__(self, name: str) -> None:
        if name not in self:
            raise KeyError(name)
        named = self._module.named_metadata
        named[_LIST][:] = [node for node in named[_LIST] if name not in node.slots[1:2]]
        if not named[_LIST]:
            del named[_LIST]

    def __iter__(self) -> Iterator[str]:
        return iter(self._nodes())

    def __len__(self) -> int:
        return len(self._nodes())

    def __repr__(self) -> str:
        return f"<ModuleFlags {self.copy()!r}>"

    def copy(self) -> dict[str, Any]:
        """The names and values as a plain dict."""
        return {name: _plain(node[2]) for name, node in self._nodes().items()}

    def behavior(self, name: str) -> str:
        """How the flag merges when modules are linked, such as "max"."""
        word = _behavior(self._nodes()[name])
        if word is None:
            raise IRError(f'the module flag "{name}" has no valid behaviour')
        return word

    def set(self, name: str, value: Any, behavior: str | None = None) -> None:
        """As an assignment, but it can give the behaviour: `flags.set("level", 2, "max")`."""
        check_instance(name, str, "the name of a module flag")
        encoded(name)
        module, old = self._module, self._nodes().get(name)
        if behavior is None:
            behavior = (old and _behavior(old)) or usual_behavior(name, module.dialect)
        operand = self._operand(value, None if old is None else old[2])
        self._check(behavior, operand)
        node = MDTuple([self._operand(BEHAVIORS[behavior]), name, operand])
        nodes = module.named_metadata.setdefault(_LIST, [])
        is_requirement = behavior == "require"
        if old is None or (_behavior(old) == "require") != is_requirement:
            nodes.append(node)
        else:
            nodes[nodes.index(old)] = node

    def _operand(self, value: Any, old: Any = None) -> Any:
        if isinstance(value, (list, tuple)):
            return MDTuple([None if each is None else self._single(each, None) for each in value])
        return self._single(value, old)

    def _single(self, value: Any, old: Any) -> Any:
        if isinstance(value, int):
            # Flags of different widths do not merge, so a flag keeps its own.
            type = old.value.type if isinstance(old, ValueAsMetadata) else None
            if not isinstance(type, IntType):
                type = self._module.types.int(32 if -(1 << 31) <= value < 1 << 32 else 64)
            return ValueAsMetadata(constant(type, int(value)))
        if isinstance(value, Constant):
            check_owner(value.type, self._module)
            return ValueAsMetadata(value)
        check_instance(value, (str, MDNode), "an integer, a string, a constant or a metadata node")
        if isinstance(value, str):
            encoded(value)
        return value

    def _check(self, behavior: str, operand: Any) -> None:
        if not isinstance(behavior, str) or behavior not in BEHAVIORS:
            raise IRError(f"{behavior!r} is not a behaviour of a module flag; those are {', '.join(BEHAVIORS)}")
        if behavior == "min" and NO_MINIMUM_FLAGS.exists_in(self._module.dialect):
            raise IRError(f"LLVM {self._module.dialect} has no 'min' behaviour for module flags")
        value = _plain(operand)
        if behavior in ("max", "min") and not (isinstance(value, int) and (value >= 0 or behavior == "max")):
            raise IRError(f"a '{behavior}' flag cannot have the value {value!r}")
        if behavior.startswith("append") and not isinstance(value, MDNode):
            raise IRError(f"an '{behavior}' flag needs a list or a node, not {value!r}")
        if behavior == "require" and not (isinstance(value, MDTuple) and len(value) == 2 and isinstance(value[0], str)):
            raise IRError("a 'require' flag needs a pair of another flag's name and its value")


def _plain(operand: Any) -> Any:
    if not isinstance(operand, ValueAsMetadata):
        return operand
    return operand.value.value if isinstance(operand.value, ConstantInt) else operand.value


def _behavior(node: MDTuple) -> str | None:
    return BEHAVIOR_NAMES.get(_plain(node[0]))
