"""Keeps variables visible to a debugger: what said "it lives in this slot" comes to say "it now has this value"."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from ...ir import (
    Call,
    ConstantInt,
    DebugRecord,
    DIExpression,
    Function,
    Instruction,
    MetadataAsValue,
    Poison,
    Store,
    Undef,
    Value,
    ValueAsMetadata,
    poison,
)
from ...ir.debug_records import OPERAND_COUNTS, PREFIX, as_call
from ...spec import dwarf
from ..convert.debug_expressions import split_fragment
from .slots import Slot

_DEREF = dwarf.OPS.values["DW_OP_deref"]
_ADDRESS_POSITIONS = {"declare": 0, "addr": 0, "assign": 4}
_ASSIGNMENT_ID = "DIAssignID"


def _identity(record: DebugRecord) -> tuple[Any, Any]:
    """Each inlined copy of a variable is a variable of its own."""
    return record.variable, getattr(record.location, "inlined_at", None)


class Tenant:
    """A variable, or a piece of one, that lives in a slot."""

    def __init__(self, record: DebugRecord, slot: Slot, is_call: bool) -> None:
        self.record = record
        self.is_call = is_call
        self.expression: DIExpression = record.operands[2]
        body, fragment = split_fragment(self.expression)
        if record.kind == "assign":
            body = getattr(record.operands[5], "numbers", ())
        count = slot.alloca.count
        self.is_known = isinstance(count, ConstantInt) and count.value == 1
        if body[:1] == (_DEREF,):  # The slot holds the variable's address.
            self.expression = DIExpression((*body[1:], _DEREF, *fragment))
        elif body:
            self.is_known, self.expression = False, DIExpression(fragment)

    def holding(self, value: Value) -> DebugRecord:
        known = ValueAsMetadata(value if self.is_known else poison(value.type))
        return DebugRecord("value", [known, self.record.variable, self.expression], self.record.location)


class Descriptions:
    """Those of one function that give a variable's address. A call of `llvm.dbg.*` is seen as a record too."""

    def __init__(self, function: Function, instructions: Iterable[Instruction]) -> None:
        self._function = function
        self._by_address: dict[ValueAsMetadata, list[DebugRecord]] = {}
        self._calls: dict[DebugRecord, Call] = {}
        self._ranks: dict[DebugRecord, int] = {}
        self._successors: dict[DebugRecord, list[DebugRecord]] = {}  # What takes the place of each, in the end.
        for instruction in instructions:
            for record in instruction.debug_records if instruction.has_debug_records else ():
                self._add(record)
            if isinstance(instruction, Call) and (name := instruction.callee.name).startswith(PREFIX):
                operands = [each.metadata for each in instruction.args if isinstance(each, MetadataAsValue)]
                kind = name.removeprefix(PREFIX)
                if kind not in _ADDRESS_POSITIONS or len(operands) != OPERAND_COUNTS[kind]:
                    continue
                record = DebugRecord("declare" if kind == "addr" else kind, operands, instruction.location)
                self._calls[record] = instruction
                self._add(record)

    def _add(self, record: DebugRecord) -> None:
        position = _ADDRESS_POSITIONS.get(record.kind)
        if position is not None and len(record.operands) == OPERAND_COUNTS[record.kind]:
            if isinstance(record.operands[position], ValueAsMetadata) and isinstance(record.operands[2], DIExpression):
                self._by_address.setdefault(record.operands[position], []).append(record)
                self._ranks[record] = len(self._ranks)

    def evict(self, slot: Slot) -> list[Tenant]:
        """Describes the slot's stores, and gives the variables for which its phis are still to be described."""
        if not self._by_address:
            return []
        records = [
            record
            for address in slot.addresses
            for referrer in address.referrers
            for record in self._by_address.get(referrer, ())
        ]
        stores = [access for access in slot.accesses if isinstance(access, Store)]
        own_id = slot.alloca.get_metadata(_ASSIGNMENT_ID)
        tenants: dict[tuple[Any, ...], Tenant] = {}
        tracked = set()
        for record in sorted(records, key=self._ranks.__getitem__):
            successors = self._successors[record] = []
            is_assignment = record.kind == "assign"
            if not is_assignment or record.operands[3] is own_id:
                key = (*_identity(record), record.operands[2].numbers)
                tenant = tenants.setdefault(key, Tenant(record, slot, record in self._calls))
                if not is_assignment or isinstance(record.value, (Undef, Poison)):
                    if not stores:  # Without any description, the debugger would not know the name.
                        successors.append(tenant.holding(poison(slot.alloca.allocated_type)))
                    continue
            tracked.add((record.operands[3], _identity(record)))
            successors.append(DebugRecord("value", record.operands[:3], record.location))
        for store in stores:
            link = store.get_metadata(_ASSIGNMENT_ID)
            untracked = [each for each in tenants.values() if (link, _identity(each.record)) not in tracked]
            self.describe([(tenant, store.value) for tenant in untracked], store)
        return list(tenants.values())

    def describe(self, values: list[tuple[Tenant, Value]], before: Instruction, *, first: bool = False) -> None:
        """With `first`, the new records precede those that already stand before the instruction."""
        records = []
        for tenant, value in values:
            if tenant.is_call:
                as_call(tenant.holding(value), self._function.module).move_before(before)
            else:
                records.append(tenant.holding(value))
        if records:
            at = 0 if first else len(before.debug_records)
            before.debug_records[at:at] = records

    def finish(self) -> None:
        for record, successors in self._successors.items():
            if call := self._calls.get(record):
                for successor in successors:
                    as_call(successor, self._function.module).move_before(call)
                call.erase()
        for instruction in self._function.instructions if self._successors else ():
            if instruction.has_debug_records:
                records = instruction.debug_records
                records[:] = [each for record in records for each in self._successors.get(record, (record,))]
