"""Matching a module's globals with their namesakes in other modules, whose pointee types they then take."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from ...errors import Refusal
from ...ir import ArrayType, Function, GlobalValue, Module, PointerType, StructType, Type
from ...spec.features import BOTH_POINTERS, OPAQUE_POINTERS
from .pointee_choice import TYPED_ATTRIBUTES

_TRAITS = ("kind", "bits", "count", "scalable", "packed", "address_space", "vararg", "ints", "is_opaque")
_PASSED_IN_MEMORY = ("byval", "inalloca", "preallocated")


def read_signatures(modules: Module | Iterable[Module], release: int) -> dict[str, GlobalValue]:
    """The globals that other code can name. Of several with one name the first counts."""
    if OPAQUE_POINTERS.exists_in(release) and not BOTH_POINTERS.exists_in(release):
        raise Refusal(f"LLVM {release} has only opaque pointers, so it has no use for signatures")
    found: dict[str, GlobalValue] = {}
    for module in modules if isinstance(modules, Iterable) else [modules]:
        if not isinstance(module, Module):
            raise TypeError(f"expected a module for the signatures, not {type(module).__name__}")
        if not module.typed_pointers and any(_holds_pointer(each.value_type) for each in module.globals):
            raise Refusal(
                "these signatures have opaque pointers, and so no pointee types",
                path=module.name,
                note="give the library as it was built for a release with typed pointers",
            )
        for symbol in module.globals:
            if symbol.name and not symbol.is_local and not symbol.name.startswith("llvm."):
                found.setdefault(symbol.name, symbol)
    return found


def _holds_pointer(type: Type) -> bool:
    seen, pending = {type}, [type]
    while pending:
        fresh = set(pending.pop().subtypes) - seen
        seen |= fresh
        pending += fresh
    return any(isinstance(each, PointerType) for each in seen)


def is_same_but_for_pointees(left: Type, right: Type) -> bool:
    """For types of any two modules. The names of structs do not count, as they change no layout."""
    seen, pending = set(), [(left, right)]
    while pending:
        one, other = pair = pending.pop()
        if pair not in seen:
            seen.add(pair)
            if any(getattr(one, trait, None) != getattr(other, trait, None) for trait in _TRAITS):
                return False
            if not isinstance(one, PointerType):
                if len(one.subtypes) != len(other.subtypes) or (one.kind == "target" and str(one) != str(other)):
                    return False
                pending.extend(zip(one.subtypes, other.subtypes))
    return True


def can_share(model: StructType, struct: StructType) -> bool:
    """Whether one struct can stand for two of the same name."""
    return model.is_opaque or struct.is_opaque or is_same_but_for_pointees(model, struct)


def given_types(module: Module, signatures: Mapping[str, GlobalValue]) -> dict[GlobalValue, Type]:
    """The `value_type` that each global takes, which is still a type of the other module."""
    given = {}
    for ours in module.globals if signatures else ():
        theirs = signatures.get(ours.name)
        if theirs is None or ours.is_local:
            continue
        if ours.address_space != theirs.address_space:
            raise _mismatch(ours, theirs, *(f"address space {each.address_space}" for each in (ours, theirs)))
        if is_same_but_for_pointees(ours.value_type, theirs.value_type):
            if isinstance(ours, Function) and isinstance(theirs, Function):
                _check_memory_arguments(ours, theirs)
            given[ours] = theirs.value_type
        elif _completes(theirs, ours):
            given[ours] = theirs.value_type
        elif not _completes(ours, theirs):
            raise _mismatch(ours, theirs, f"type {ours.value_type}", f"type {theirs.value_type}")
    return given


def _completes(full: GlobalValue, declared: GlobalValue) -> bool:
    """Whether the declaration only leaves something out, as `extern int table[];` does."""
    type, other = declared.value_type, full.value_type
    if not declared.is_declaration:
        return False
    if isinstance(type, ArrayType) and isinstance(other, ArrayType):
        return not type.count and is_same_but_for_pointees(type.element, other.element)
    return isinstance(type, StructType) and type.is_opaque and isinstance(other, StructType)


def _check_memory_arguments(ours: Function, theirs: Function) -> None:
    """An attribute such as `byval` makes the pointee a part of the ABI."""
    for mine, other in zip(ours.args, theirs.args):
        for name in TYPED_ATTRIBUTES:
            type = mine.attributes.get(name)
            if (name in _PASSED_IN_MEMORY and (name in mine.attributes) != (name in other.attributes)) or (
                isinstance(type, Type) and not is_same_but_for_pointees(type, other.type.subtypes[0])
            ):
                here, there = (f"'{each.type} {each.attributes}".strip() + "'" for each in (mine, other))
                raise _mismatch(ours, theirs, f"{here} as parameter {mine.index + 1}", there)


def _mismatch(ours: GlobalValue, theirs: GlobalValue, here: str, there: str) -> Refusal:
    return Refusal(
        f"@{ours.name} has {here}, but {there} in {theirs.module.name}",
        note="a signature may differ from the module's only in what its pointers point to",
    )
