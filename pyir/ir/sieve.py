"""Picks the few instructions and metadata nodes that a verifier needs to look at.

A large module has only some thousand *shapes*: all that a rule can see of an instruction or a node, with each operand
reduced to its type or kind. If the first of a shape is valid, so are the rest. A new rule that sees more must add that
to the shape here, or make `is_typical` say no.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from .._fast.tables import Marks, Shapes
from ..spec.debug_fields import BOOL, ENUM, FLAGS
from ..spec.debug_nodes import NODES
from ..spec.dwarf import SP_DEFINITION
from .block import Block
from .constants import Constant, ConstantInt
from .control import Branch, CallBase, Invoke, Return
from .dominance import Vertex, link_dominators, search, span_dominators
from .function import Argument, Function
from .instruction import Instruction
from .instructions import (
    Alloca,
    BinaryOp,
    Cast,
    Compare,
    ExtractValue,
    GetElementPtr,
    InsertValue,
    Load,
    Phi,
    Store,
)
from .metadata import DebugRecord, DIArgList, DIExpression, DILocation, DINode, MDNode, MDTuple, ValueAsMetadata
from .values import LocalValue, Value

_LONGEST_CHAIN = 1000  # Of scopes or inlined calls. A longer one may be a cycle.
_SHORT_TUPLE = 4  # The shape of a longer one has only the set of its members' outlines.
_SUBPROGRAM, _LEXICAL_BLOCK, _BLOCK_FILE = NODES["DISubprogram"], NODES["DILexicalBlock"], NODES["DILexicalBlockFile"]
_SUBPROGRAM_FLAGS = _SUBPROGRAM.index["spFlags"]


class Doubt(Exception):
    """The sieve cannot vouch for what it would leave out, so everything must be looked at."""


class Sieve:
    """`is_typical(subject)` says whether the verdict on it holds for all of its shape.

    Its subject is an instruction, a node, a debug record or the kind of an attachment. The rules of an attachment of
    one of the `detached_kinds` see only the opcode of its instruction. After `sift`, the lists hold what was picked.
    """

    def __init__(
        self, is_typical: Callable[[Any], bool], exceptional_opcodes: frozenset[str], detached_kinds: frozenset[str]
    ) -> None:
        self._detached_kinds = detached_kinds
        self._is_typical = is_typical
        self._exceptional_opcodes = exceptional_opcodes
        self._instructions, self._attachments, self._records, self._nodes = Shapes(), Shapes(), Shapes(), Shapes()
        self._met = Marks()
        self._places = Marks()  # Of the function's blocks, in `_vertices`.
        self._vertices: list[Vertex] = []
        self._kept_fields: dict[Any, list[bool]] = {}
        self._contents: dict[MDTuple, tuple[Any, ...]] = {}
        self._outlines: dict[tuple[Any, ...], tuple[Any, ...]] = {}
        self._subprograms: dict[Any, Any] = {}
        self._start(None)

    def release(self) -> None:
        """Gives up the marks on the IR."""
        self._met.clear()
        self._places.clear()
        for vertex in self._vertices:
            vertex.reset(None)

    def _start(self, function: Any) -> None:
        self._function = function
        self._subprogram = None if function is None else function.subprogram
        self._parameters: dict[int, DINode] = {}
        self.instructions: list[Instruction] = []
        self.users: list[Instruction] = []  # For where their operands come from.
        self.annotated: list[Instruction] = []  # For their attachments.
        self.attached: list[tuple[Instruction, str, MDNode]] = []  # For the contents of a detached kind's node.
        self.attached_nodes: list[MDNode] = []  # Those that they lead to.
        self.exceptional: list[Instruction] = []  # All that have one of the `exceptional_opcodes`.
        self.records: list[tuple[Instruction, DebugRecord]] = []
        self.constants: list[Value] = []
        self.nodes: list[MDNode] = []  # Those that locations and debug records lead to.
        self._latest: DILocation | None = None

    def _is_picked(self, shapes: Shapes, subject: Any) -> bool:
        """Ends the subject's shape."""
        is_typical = shapes.recall()
        if is_typical < 0:
            shapes.remember(self._is_typical(subject))
        return is_typical <= 0

    def _is_new(self, item: Any) -> bool:
        if self._met.holds(item):
            return False
        self._met.put(item, 0)
        return True

    def sift(self, function: Function) -> None:
        self._start(function)
        blocks = function._members()
        self._find_dominators(blocks)
        for block in blocks:
            block._number()
            location = None
            instruction = block._first
            while instruction is not None:
                self._sift_instruction(instruction, block)
                if instruction._location is not location and instruction._location is not None:
                    location = instruction._location
                    self._sift_location(location)
                if instruction._metadata:
                    self._sift_attachments(instruction)
                if instruction._records:
                    for record in instruction._records:
                        self._sift_record(instruction, record)
                instruction = instruction._next

    def _find_dominators(self, blocks: list[Block]) -> None:
        vertices = self._vertices
        self._places.clear()
        for at in range(len(blocks)):
            self._places.put(blocks[at], at)
            if at == len(vertices):
                vertices.append(Vertex(None))
            vertex = vertices[at]
            vertex.reset(blocks[at])
        for block in blocks:
            last, vertex = block._last, self._vertex(block)
            if last is None:
                raise Doubt
            for operand in last.successors if isinstance(last, CallBase) else last._operands:
                if isinstance(operand, Block):
                    target = self._vertex(operand)
                    target.predecessors.append(vertex)
                    vertex.successors.append(target)
        if vertices[0].predecessors:
            raise Doubt
        order = search(vertices[0])
        link_dominators(order)
        span_dominators(order)

    def _vertex(self, block: Any) -> Vertex:
        at = self._places.get(block, -1)
        if at < 0:
            raise Doubt
        return self._vertices[at]

    def _sift_instruction(self, instruction: Instruction, block: Block) -> None:
        shape = self._instructions
        shape.add(instruction.opcode)
        shape.add(instruction._type)
        shape.add_number(instruction._flags)
        shape.add_number(instruction._next is None)
        is_plain = True
        if isinstance(instruction, Phi):
            is_plain = self._sift_phi(instruction, block)
        else:
            for operand in instruction._operands:
                shape.add(operand._type)
                if not self._sift_operand(operand, instruction, block):
                    is_plain = False
            self._add_fields(shape, instruction)
        if not is_plain:
            self.users.append(instruction)
        if self._is_picked(shape, instruction) or not is_plain:
            self.instructions.append(instruction)

    def _add_fields(self, shape: Shapes, instruction: Any) -> None:
        """A class stands beside each number, since 8.0 equals 8."""
        if isinstance(instruction, (Load, Store)):
            access = instruction
            shape.add(access._align)
            shape.add(type(access._align))
            shape.add(access._ordering)
            shape.add(access._sync_scope)
        elif isinstance(instruction, GetElementPtr):
            address = instruction
            shape.add(address._source_type)
            for at in range(2, len(address._operands)):
                index = address._operands[at]
                shape.add(None if isinstance(index, LocalValue) else index)
        elif isinstance(instruction, Compare):
            comparison = instruction
            shape.add(comparison._predicate)
        elif isinstance(instruction, Alloca):
            alloca = instruction
            shape.add(alloca._allocated_type)
            shape.add(alloca._align)
            shape.add(type(alloca._align))
        elif isinstance(instruction, (ExtractValue, InsertValue)):
            shape.add_equal(instruction.indices)
        elif isinstance(instruction, Return):
            shape.add(self._function.value_type)
        elif not isinstance(instruction, (Branch, BinaryOp, Cast)):
            if isinstance(instruction, CallBase):
                self._add_call_fields(shape, instruction)
            if instruction.opcode in self._exceptional_opcodes:
                self.exceptional.append(instruction)

    def _add_call_fields(self, shape: Shapes, call: CallBase) -> None:
        shape.add(call.function_type)
        shape.add_equal(call._attributes)
        shape.add_number(call.arg_count)
        shape.add(call.bundle_sizes)
        shape.add(call._tail)
        shape.add(call._convention)
        if not isinstance(call._operands[-1], Function):
            return
        callee = call._operands[-1]
        if callee._name.startswith("llvm."):
            for operand in call._operands:
                shape.add(type(operand) if isinstance(operand, LocalValue) else operand)
        elif call._location is None and self._subprogram is not None:
            shape.add(callee)
        else:
            shape.add(callee.value_type)
            shape.add_equal(callee._attributes)

    def _sift_operand(self, operand: Value, user: Instruction, block: Block) -> bool:
        """Whether it is plainly fit to be used in `block`, once `constants` have been checked."""
        if isinstance(operand, Instruction):
            source = operand
            home = source._holder()
            if home is block:
                return source._order < user._order
            return self._is_available(source, block)
        if isinstance(operand, Block):
            target = operand
            return target._function is self._function
        if isinstance(operand, Argument):
            argument = operand
            return argument._function is self._function
        if not isinstance(operand, Constant):
            return False
        self._meet_constant(operand)
        if type(operand) is not ConstantInt and isinstance(operand, Function) and operand._name.startswith("llvm."):
            return isinstance(user, CallBase) and user._operands.index(operand) == len(user._operands) - 1
        return True

    def _is_available(self, source: Instruction, block: Block) -> bool:
        """Whether its result plainly exists by the end of the block."""
        home = self._vertex(source._holder())
        if source._next is None:  # A terminator's result exists only on an edge.
            if not isinstance(source, Invoke):
                return False
            home = self._vertex(source.normal)
            if len(home.predecessors) > 1:
                return False
        return home.dominates(self._vertex(block))

    def _meet_constant(self, constant: Value) -> None:
        if self._is_new(constant._type if type(constant) is ConstantInt else constant):
            self.constants.append(constant)

    def _sift_phi(self, phi: Phi, block: Block) -> bool:
        sources, edges = phi._blocks, self._vertex(block).predecessors
        if phi._prev is not None and not isinstance(phi._prev, Phi):
            return False
        if not len(sources) == len(edges) == len(phi._operands):
            return False
        for index in range(len(sources)):
            operand, source = phi._operands[index], sources[index]
            if operand._type is not phi._type or not isinstance(source, Block):
                return False
            if isinstance(operand, Instruction):
                if not self._is_available(operand, source):
                    return False
            elif not self._sift_operand(operand, phi, source):
                return False
        entering = [edge.item for edge in edges]
        distinct = set(sources)
        if len(distinct) == len(sources):
            return distinct == set(entering)
        values = dict(zip(sources, phi._operands))
        is_consistent = [values[each] for each in sources] == list(phi._operands)
        return is_consistent and sorted(sources, key=id) == sorted(entering, key=id)

    def _sift_attachments(self, instruction: Instruction) -> None:
        shape, operands = self._attachments, instruction._operands
        is_picked = False
        for kind, node in (instruction._metadata or {}).items():
            is_detached = kind in self._detached_kinds and isinstance(node, MDNode)
            if is_detached:
                shape.add(kind)
                shape.add(node)
                if self._is_picked(shape, kind):
                    self.attached.append((instruction, kind, node))
                    self._walk(node, self.attached_nodes, False)
            shape.add(kind)
            shape.add(instruction.opcode)
            if not is_detached:
                shape.add(node)
                shape.add(instruction._type)
                shape.add_number(len(operands))
                shape.add(operands[0]._type if operands else None)
                if isinstance(instruction, CallBase):
                    shape.add(operands[-1])
                    shape.add(instruction._attributes)
            if self._is_picked(shape, kind):
                is_picked = True
        if is_picked:
            self.annotated.append(instruction)

    def _sift_location(self, location: DILocation) -> None:
        if not isinstance(location, DILocation):
            raise Doubt
        latest, self._latest = self._latest, location
        if latest is not None and location._scope is latest._scope and location._inlined_at is latest._inlined_at:
            if location._line >= 0 and location._column >= 0 and not location.atom_group and not location.atom_rank:
                return
        self._walk(location, self.nodes, True)
        if location.atom_group and not self._subprogram_of(location._scope)["keyInstructions"]:
            raise Doubt
        if self._subprogram is not None:
            if self._subprogram_of(location._inlined_at or location._scope) is not self._subprogram:
                raise Doubt

    def _subprogram_of(self, start: Any) -> Any:
        """For a location, that which it was in the end inlined into."""
        found = self._subprograms.get(start)
        if found is not None:
            return found
        path: list[Any] = []
        place = start
        while found is None and len(path) < _LONGEST_CHAIN:
            path.append(place)
            if isinstance(place, DILocation):
                location = place
                place = location._scope if location._inlined_at is None else location._inlined_at
            elif place.kind is _LEXICAL_BLOCK or place.kind is _BLOCK_FILE:
                place = place["scope"]
            elif place.kind is _SUBPROGRAM:
                self._subprograms[place] = place
            found = self._subprograms.get(place)
        if found is None:
            raise Doubt
        for place in path:
            self._subprograms[place] = found
        return found

    def _sift_record(self, instruction: Instruction, record: DebugRecord) -> None:
        if not isinstance(record, DebugRecord) or isinstance(instruction, Phi):
            raise Doubt
        location = record.location
        self._sift_location(location)
        shape = self._records
        shape.add(record.kind)
        for operand in record.operands:
            if isinstance(operand, ValueAsMetadata):
                shape.add(self._sift_described(operand))
            elif isinstance(operand, DIArgList):
                shape.add(DIArgList)
                for argument in operand.args:
                    self._sift_described(argument)
            elif isinstance(operand, DIExpression):
                expression = operand
                shape.add_equal(expression._numbers)
                self._walk(expression, self.nodes, False)
            else:
                shape.add(self._outline(operand))
                self._walk(operand, self.nodes, False)
        variable = record.variable
        if self._subprogram_of(variable["scope"]) is not self._subprogram_of(location._scope):
            raise Doubt
        if record.kind != "label":
            if record.operands[2]._numbers:  # It may describe a part.
                shape.add(variable["type"])
                shape.add_equal(variable.number("flags"))
            if location._inlined_at is None and variable["arg"]:
                if self._parameters.setdefault(variable["arg"], variable) is not variable:
                    raise Doubt
        if self._is_picked(shape, record):
            self.records.append((instruction, record))

    def _sift_described(self, wrapper: ValueAsMetadata) -> Any:
        value = wrapper._operands[0]
        if not isinstance(value, LocalValue):
            self._meet_constant(value)
        elif value.function is not self._function:
            raise Doubt
        return value._type

    def nodes_from(self, root: MDNode, allows_locations: bool) -> list[MDNode]:
        """Picks among the nodes that the root leads to, and that no earlier root did."""
        picked: list[MDNode] = []
        self._walk(root, picked, allows_locations)
        return picked

    def _walk(self, root: MDNode, picked: list[MDNode], allows_locations: bool) -> None:
        if not self._is_new(root):
            return
        shape, pending = self._nodes, [root]
        while pending:
            node = pending.pop()
            shape.add(type(node))
            if isinstance(node, DILocation):
                location = node
                shape.add_number(location._line >= 0 and location._column >= 0)
                shape.add_number(location.atom_group != 0 or location.atom_rank != 0)
                shape.add_number(bool(location.implicit))
                shape.add(self._step_to(location._scope, pending))
                shape.add(self._step_to(location._inlined_at, pending))
            elif isinstance(node, DINode):
                self._add_node_fields(shape, node, pending)
            elif isinstance(node, DIExpression):
                expression = node
                shape.add_equal(expression._numbers)
            else:
                shape.add_number(allows_locations)
                slots = node.slots
                if len(slots) > _SHORT_TUPLE:
                    shape.add_equal(frozenset([self._step_to(operand, pending) for operand in slots]))
                else:
                    for operand in slots:
                        shape.add(self._step_to(operand, pending))
            if self._is_picked(shape, node):
                picked.append(node)

    def _add_node_fields(self, shape: Shapes, node: DINode, pending: list[Any]) -> None:
        is_kept = self._kept_fields.get(node.kind)
        if is_kept is None:
            is_kept = self._kept_fields[node.kind] = [each.kind in (BOOL, ENUM, FLAGS) for each in node.kind.fields]
        shape.add(node.kind)
        shape.add_number(bool(node.distinct))
        for position in range(len(node.fields)):
            value = node.fields[position]
            if value is None or type(value) is bool:
                shape.add(value)
            elif type(value) is int:
                if value == 0:
                    shape.add_number(0)
                elif is_kept[position] or value < 0:
                    shape.add_equal(value)
                else:
                    shape.add_number(1)
            elif type(value) is str:
                shape.add("text" if value else "")
            else:
                shape.add(self._step_to(value, pending))

    def _step_to(self, operand: Any, pending: list[Any]) -> Any:
        """Queues the operand if it is a new node, and gives its outline."""
        if isinstance(operand, MDNode):
            if self._is_new(operand):
                pending.append(operand)
        elif isinstance(operand, ValueAsMetadata):
            wrapper = operand
            value = wrapper._operands[0]
            return value._type if type(value) is ConstantInt else value
        elif isinstance(operand, (tuple, list)):  # The operands of a GenericDINode.
            return tuple([self._step_to(each, pending) for each in operand])
        return self._outline(operand)

    def _outline(self, operand: Any) -> Any:
        """What the rules of a node see of one that it refers to."""
        if isinstance(operand, DINode):
            node = operand
            is_whole = node.kind is not _SUBPROGRAM or node.fields[_SUBPROGRAM_FLAGS] & SP_DEFINITION
            return node.kind if is_whole else "declaration"
        if not isinstance(operand, MDTuple):
            return type(operand)
        found = self._contents.get(operand)
        if found is None:
            kinds = set()
            for member in operand.operands:
                kinds.add(member.kind if isinstance(member, DINode) else type(member))
            found = (frozenset(kinds), len(operand.operands) == 1)
            found = self._contents[operand] = self._outlines.setdefault(found, found)
        return found
