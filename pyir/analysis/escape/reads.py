"""Which fields are needed: those whose address is used for anything but writing."""

from __future__ import annotations

from typing import Any

from ...ir import CallBase, ExtractValue, GetElementPtr, InsertValue, Store, StructType, Variable
from ..aggregates import innermost_element
from .facts import LayoutFacts
from .library import block_operation
from .program import callee_of
from .shapes import FieldKey, fields_on


def _writes_through(user: Any, index: int) -> tuple[list[Any], Any]:
    """The instructions that exist only to write through an operand, each before its users, and one that does more.

    With index -1 it is `user`'s own result that is followed.
    """
    found: dict[Any, None] = {}
    pending = [(user, index)]
    while pending:
        user, index = pending.pop()
        callee = callee_of(user) if isinstance(user, CallBase) else None
        name = callee.name if callee is not None and callee.is_declaration else ""
        if name.startswith("llvm.lifetime."):
            continue
        if isinstance(user, Variable):
            return [], user
        if index == -1 or (index == 0 and user.opcode in ("getelementptr", "bitcast")):
            if user not in found:
                pending += [(use.user, use.index) for use in user.uses]
        elif not (
            (isinstance(user, Store) and index == 1 and not user.ordering)
            or (index == 0 and block_operation(name) and user.opcode == "call" and not user.is_used)
        ):
            return [], user
        found[user] = None
    return list(found), None


class FieldReads:
    """`readers` has something that needs each needed field, and `writers` the writes to each of the others."""

    def __init__(self, facts: LayoutFacts) -> None:
        self.readers: dict[FieldKey, Any] = {}
        self.writers: dict[FieldKey, list[Any]] = {}
        self._frozen = facts.frozen
        for call, (struct, numbers, _) in facts.runs.items():
            self.readers[struct, numbers[0]] = call
        self.readers.update(facts.kept_fields)
        for struct in facts.polymorphic:
            self.readers[struct, 0] = facts.sites.get(struct)
        for each in facts.indexers:
            if isinstance(each, GetElementPtr):
                self._note(fields_on(each.source_type, each.operands[2:]), each, -1)
                continue
            for field in fields_on(each.aggregate.type, each.indices):
                if isinstance(each, ExtractValue):
                    self.readers.setdefault(field, each)
                elif isinstance(each, InsertValue):
                    self.writers.setdefault(field, []).append(each)
        for gep, route in facts.byte_offsets.items():
            self._note(fields_on(route.struct, route.path), gep, -1)
        for operand, route in facts.leading.items():
            self._note(fields_on(route.struct, route.path), *operand)
        for operand, (_, route) in facts.addresses.items():
            self._note(fields_on(route.struct, route.path), *operand)
        for struct, call in facts.copied_aligned.items():
            self._keep_alignment(struct, call, facts)

    def _keep_alignment(self, struct: Any, call: Any, facts: LayoutFacts) -> None:
        """One of the most aligned fields is needed, for a call that counts on the struct's alignment."""
        while isinstance(struct, StructType) and struct.fields and struct not in self._frozen:
            aligns = [facts.shapes.layout.align_of(field) for field in struct.fields]
            _, _, index = max((align, (struct, index) in self.readers, index) for index, align in enumerate(aligns))
            self.readers.setdefault((struct, index), call)
            struct = innermost_element(struct.fields[index])

    def _note(self, fields: list[FieldKey], user: Any, index: int) -> None:
        open_fields = [each for each in fields if each[0] not in self._frozen and each not in self.readers]
        if open_fields:
            writes, reader = _writes_through(user, index)
            for field in open_fields:
                if reader is None:
                    self.writers.setdefault(field, []).extend(writes)
                else:
                    self.readers[field] = reader
