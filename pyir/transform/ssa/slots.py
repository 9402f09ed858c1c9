"""Which allocas can become values."""

from __future__ import annotations

from ...ir import Alloca, Call, Instruction, Load, Store, Value, undef
from ...ir.casting import is_pointer_cast, is_zero_offset

_MARKERS = ("llvm.lifetime.start", "llvm.lifetime.end", "llvm.fake.use")


def keeps_address(value: Value) -> bool:
    return is_pointer_cast(value) or is_zero_offset(value)


class Slot:
    """An alloca that is only loaded and stored whole. Its other users can do without it."""

    def __init__(self, alloca: Alloca) -> None:
        self.alloca = alloca
        self.addresses: list[Instruction] = [alloca]  # With its casts.
        self.accesses: list[Load | Store] = []
        self.markers: list[Call] = []
        self.assumptions: list[Call] = []

    def drop_assumptions(self) -> None:
        """Leaves the other bundles of each `llvm.assume` as they are."""
        gone: set[Value] = set(self.addresses)
        for call in self.assumptions:
            call.bundles = [
                (
                    tag if gone.isdisjoint(values) else "ignore",
                    tuple(undef(each.type) if each in gone else each for each in values),
                )
                for tag, values in call.bundles
            ]


def find_slot(alloca: Alloca) -> Slot | None:
    slot, held = Slot(alloca), alloca.allocated_type
    for address in slot.addresses:  # It grows on the way.
        for user in address.users:
            if not isinstance(user, Instruction) or user.block is None:
                return None
            if isinstance(user, (Load, Store)):
                value = user.value if isinstance(user, Store) else user
                if address is not alloca or value is alloca or value.type is not held or user.is_volatile:
                    return None
                slot.accesses.append(user)
            elif isinstance(user, Call) and user.callee.name.startswith(_MARKERS) and user.called_function:
                slot.markers.append(user)
            elif isinstance(user, Call) and user.callee.name == "llvm.assume" and user.called_function:
                slot.assumptions.append(user)
            elif keeps_address(user):
                slot.addresses.append(user)
            else:
                return None
    return slot
