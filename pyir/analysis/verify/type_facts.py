"""What a type holds, however deep its named structs go."""

from __future__ import annotations

from ...ir import ArrayType, FloatType, StructType, TargetType, Type, VectorType
from ...spec import verifier_rules as rules
from ...spec.target_types import PARAMETER_COUNTS, target_kind
from ...spec.verifier_rules import CONFINED_TILES

_UNSIZED, _SCALABLE, _NOT_GLOBAL, _NOT_LOCAL, _RECURSIVE = 1, 2, 4, 8, 16
_UNSIZED_KINDS = frozenset(("void", "label", "metadata", "token", "function"))


def _members(type: Type) -> tuple[Type, ...]:
    return type.subtypes if isinstance(type, (StructType, ArrayType, VectorType)) else ()


def _own_facts(type: Type, release: int) -> int:
    if isinstance(type, StructType):
        return _UNSIZED * type.is_opaque
    if isinstance(type, VectorType):
        return _SCALABLE * type.scalable
    if isinstance(type, TargetType):
        kind = target_kind(type.name, release)
        return (
            _UNSIZED * (not kind.held_as)
            | _SCALABLE * (kind.held_as in ("predicate", "registers"))
            | _NOT_GLOBAL * ("global" not in kind.uses)
            | _NOT_LOCAL * ("local" not in kind.uses)
        )
    return _UNSIZED * (type.kind in _UNSIZED_KINDS)


class TypeFacts:
    def __init__(self, release: int) -> None:
        self._release = release
        self._confines_tiles = CONFINED_TILES.exists_in(release)
        self._facts: dict[Type, int] = {}

    def _of(self, root: Type) -> int:
        facts = self._facts
        if root in facts:
            return facts[root]
        pending = [(root, False)]
        while pending:
            type, members_done = pending.pop()
            if members_done:
                found = _own_facts(type, self._release)
                for member in _members(type):
                    found |= facts[member] | _UNSIZED * (member.kind == "x86_amx" and self._confines_tiles)
                if found & _SCALABLE and isinstance(type, StructType) and not _is_uniform(type):
                    found |= _UNSIZED
                facts[type] = found
            elif type not in facts:
                facts[type] = _UNSIZED | _RECURSIVE  # What a member sees if it leads back here.
                pending.append((type, True))
                pending.extend((member, False) for member in _members(type))
        return facts[root]

    def is_sized(self, type: Type) -> bool:
        """Unlike the data layout's, this counts a size that is known only at run time."""
        return not self._of(type) & _UNSIZED

    def is_scalable(self, type: Type) -> bool:
        return bool(self._of(type) & _SCALABLE)

    def contains_itself(self, type: Type) -> bool:
        return bool(self._of(type) & _RECURSIVE)

    def can_be_global(self, type: Type) -> bool:
        return not self._of(type) & _NOT_GLOBAL

    def can_be_local(self, type: Type) -> bool:
        return not self._of(type) & _NOT_LOCAL

    def is_target_for(self, use: str, type: Type) -> bool:
        """Whether this is a target's own type that has one of the uses in `spec/target_types`."""
        return isinstance(type, TargetType) and use in target_kind(type.name, self._release).uses

    def shape_fault(self, type: Type) -> str:
        """What is wrong with a target type's parameters, or with what a type holds; "" if nothing."""
        rule = rules.FIXED_STRUCTS if isinstance(type, StructType) else rules.FIXED_ARRAYS
        if isinstance(type, (StructType, ArrayType)) and rule.exists_in(self._release):
            if any(isinstance(member, VectorType) and member.scalable for member in type.subtypes):
                return rule.what
        if isinstance(type, VectorType) and isinstance(type.element, TargetType):
            return "" if self.is_target_for("vector", type.element) else "a vector cannot hold this target type"
        if isinstance(type, TargetType) and type.name in PARAMETER_COUNTS:
            types, ints = PARAMETER_COUNTS[type.name]
            if (len(type.types), len(type.ints)) != (types, ints) and rules.TARGET_PARAMETERS.exists_in(self._release):
                return f"{rules.TARGET_PARAMETERS.what}: it takes {types} types and {ints} integers"
        return ""


def _is_uniform(struct: StructType) -> bool:
    return len(set(struct.fields)) == 1


def holds_floats(type: Type) -> bool:
    """Whether !fpmath and float classes apply: floats, vectors and arrays of them, and uniform structs."""
    if isinstance(type, StructType) and type.is_literal and _is_uniform(type):
        type = type.fields[0]
    while isinstance(type, ArrayType):
        type = type.element
    return isinstance(type.scalar, FloatType)
