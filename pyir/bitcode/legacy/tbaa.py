"""Type-based alias tags: the scalar form from before LLVM 3.4, and tags that LLVM 4 began to reject."""

from __future__ import annotations

from typing import Any

from ...ir.constants import zero
from ...ir.metadata import MDNode, MDTuple, ValueAsMetadata
from ...ir.module import Module
from ...ir.upgrade.module_flags import integer_in
from ...limits import MAX_DEPTH
from ...spec.opcodes import Opcode

ACCESSES = frozenset((Opcode.LOAD, Opcode.STORE, Opcode.CALL, Opcode.VA_ARG, Opcode.ATOMICRMW, Opcode.CMPXCHG))


class TagUpgrade:
    def __init__(self, module: Module) -> None:
        self.zero = zero(module.types.i64)
        self.tags: dict[MDNode, MDTuple | None] = {}
        self.fields: dict[MDTuple, list[tuple[int, MDTuple]] | None] = {}

    def upgrade(self, node: MDNode) -> MDTuple | None:
        """The tag as a path into a struct, or None if it is not valid."""
        if node not in self.tags:
            tag = self._with_path(node) if isinstance(node, MDTuple) and len(node) else None
            self.tags[node] = tag if tag is not None and self._is_valid(tag) else None
        return self.tags[node]

    def _with_path(self, node: MDTuple) -> MDTuple:
        if len(node) >= 3 and isinstance(node[0], MDNode):
            return node
        scalar, is_constant = (MDTuple(node.operands[:2]), node.operands[2:]) if len(node) == 3 else (node, [])
        return MDTuple([scalar, scalar, ValueAsMetadata(self.zero), *is_constant])

    def _is_valid(self, tag: MDTuple) -> bool:
        """The path from the base type, at the offset, must lead through the type accessed to a root."""
        node, accessed, offset = tag[0], tag[1], integer_in(tag[2])
        if not isinstance(node, MDTuple) or not isinstance(accessed, MDTuple) or offset is None:
            return False
        if len(accessed) >= 3 and isinstance(accessed[0], MDNode):
            return len(tag) in (4, 5)  # The sized format came after the checks did, so its files have passed them.
        if len(tag) > 4 or (len(tag) == 4 and integer_in(tag[3]) not in (0, 1)) or not _is_scalar(accessed):
            return False
        for _ in range(MAX_DEPTH):
            if node is accessed:
                return offset == 0
            fields = self._fields(node)
            if not fields or fields[0][0] > offset:
                return False
            start, node = next(field for field in reversed(fields) if field[0] <= offset)
            offset -= start
        return False

    def _fields(self, node: MDTuple) -> list[tuple[int, MDTuple]] | None:
        if node not in self.fields:
            offsets: list[Any] = [0] if len(node) == 2 else [integer_in(each) for each in node.operands[2::2]]
            members = node.operands[1::2]
            is_sound = len(offsets) == len(members) and None not in offsets and offsets == sorted(offsets)
            is_sound = is_sound and all(isinstance(member, MDTuple) for member in members)
            self.fields[node] = list(zip(offsets, members)) if is_sound else None
        return self.fields[node]


def _is_scalar(node: Any) -> bool:
    """A name and a parent, and so on up to a root."""
    for _ in range(MAX_DEPTH):
        if len(node) not in (2, 3) or not isinstance(node[0], str) or not isinstance(node[1], MDTuple):
            return False
        if len(node) == 3 and integer_in(node[2]) != 0:
            return False
        node = node[1]
        if len(node) < 2:
            return True
    return False
