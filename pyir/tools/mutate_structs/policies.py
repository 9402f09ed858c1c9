"""A policy gives the new slot of each field of a safe struct. A negative slot deletes the field."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from hashlib import sha256

from .model import Field, Struct, by_alignment, size_in_order

Policy = Callable[[Struct], Sequence[int] | None]
"""A function from a `Struct` to the new position of each field (-1 drops it), or to None to leave the struct alone."""


def _slots(struct: Struct, order: list[Field]) -> list[int]:
    slots = {field.number: slot for slot, field in enumerate(order)}
    return [slots.get(field.number, -1) for field in struct.fields]


def pack(struct: Struct) -> list[int]:
    """A policy that orders the fields for the least padding. A struct that has it already keeps its order."""
    fields = list(struct.fields)
    return _slots(struct, by_alignment(fields) if struct.packed_size < size_in_order(fields) else fields)


def _living(struct: Struct) -> list[Field]:
    """If no field is read the smallest stays, so that each element of an array keeps an address of its own."""
    living = [field for field in struct.fields if not field.dead]
    sized = [field for field in struct.fields if field.size]
    if sized and not any(field.size for field in living):
        living.append(min(sized, key=lambda field: field.size))
    return living if sized else list(struct.fields)


def drop_dead(struct: Struct) -> list[int]:
    """A policy that deletes the fields that are never read."""
    return _slots(struct, _living(struct))


def drop_dead_then(policy: Policy) -> Policy:
    """Deletes the fields that are never read, and lets another policy arrange the rest."""

    def combined(struct: Struct) -> list[int]:
        living = _living(struct)
        slots = policy(struct._replace(fields=tuple(living))) or range(len(living))
        by_number = {field.number: slot for field, slot in zip(living, slots)}
        return [by_number.get(field.number, -1) for field in struct.fields]

    return combined


def shuffle(seed: int) -> Policy:
    """An order that depends only on the seed and the struct, and is never the old one if there is another."""

    def shuffled(struct: Struct) -> list[int]:
        def rank(field: Field) -> bytes:
            return sha256(f"{seed} {field.number} {struct.name}".encode(errors="surrogateescape")).digest()

        fixed = [field for field in struct.fields if field.fixed]
        fields = [field for field in struct.fields if not field.fixed]
        order = sorted(fields, key=rank)
        types = [field.type for field in fields]
        if order == fields or (len(set(types)) > 1 and [field.type for field in order] == types):
            order = order[1:] + order[:1]
        return _slots(struct, fixed + order)

    return shuffled
