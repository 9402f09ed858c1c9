"""Finds, numbers and writes the module's metadata."""

from __future__ import annotations

from typing import Any

from ..._fast.bitwriter import BitWriter
from ..._fast.cursor import ARRAY, BLOB, FIXED, LITERAL, VBR
from ..._fast.tables import Marks
from ...errors import Refusal
from ...ir.constants import Constant, const_int
from ...ir.fields import check_attachment, check_debug_field, largest_number, reject
from ...ir.metadata import DIExpression, DILocation, DINode, MDNode, MDTuple, ValueAsMetadata
from ...spec import codes, debug_nodes, dwarf, features
from ...spec.codes import METADATA_DISTINCT_NODE, METADATA_EXPRESSION, METADATA_LOCATION, METADATA_NODE, METADATA_VALUE
from ...spec.releases import BASELINE
from .abbreviations import array, numbers
from .constants import ConstantPool
from .numbers import U64, encode

# Below this many records, LLVM loads all metadata faster than it could use an index.
_INDEX_THRESHOLD = 25
_EXPRESSION_VERSION = 3 << 1
_PRESET, _NUMBER, _REFERENCE, _STRING, _SIGNED, _AMOUNT, _BOUND = range(7)  # The roles of a record's operands.
_ATOMS_SINCE = features.ATOMS.since


class NodeLayout:
    """One kind of debug node in one dialect. Each tuple pairs positions among the fields with those in the record."""

    def __init__(self, kind: debug_nodes.Node, dialect: int) -> None:
        kind.require(dialect)
        sizes_are_metadata = features.SIZES_AS_METADATA.exists_in(dialect)
        self.code = kind.code
        self.hook = kind.write
        self.is_older = False  # Whether even the usual node needs the hook.
        if dialect < BASELINE:
            from .older_nodes import older_hook

            if hook := older_hook(kind):
                self.hook, self.is_older = hook, True
        self.numbers: list[tuple[int, int, int]] = []  # With the largest that each can be.
        self.signed_numbers: list[tuple[int, int]] = []
        self.references: list[tuple[int, int]] = []
        self.strings: list[tuple[int, int]] = []
        self.amounts: list[tuple[int, int]] = []  # Sizes, each a number or a reference. 0 means null.
        self.bounds: list[tuple[int, int]] = []
        self.hooked: list[int] = []  # Metadata operands that the hook writes.
        self.unplaced: list[tuple[int, Any]] = []  # Position and default of those that are hooked or too new.
        self.sizes: list[int] = []
        length = 1
        for position, field in enumerate(kind.fields):
            at = field.slot(dialect)
            if not field.exists_in(dialect) or at is None:
                self.unplaced.append((position, field.default))
                self.hooked += [position] if field.kind >= debug_nodes.STRING and at is None else []
                continue
            length = max(length, at + 1)
            group = self._group(field.kind, sizes_are_metadata)
            if group is not None:
                group.append((position, at))
            else:
                self.numbers.append((position, at, largest_number(field)))
                self.sizes += [position] if field.kind == debug_nodes.SIZE else []
        self.template = [kind.header | (kind.size_bit if sizes_are_metadata else 0)] + [0] * (length - 1)
        # For the fields that most nodes have, as bytes, which compiled code reads without making objects.
        self.reference_positions = bytes([position for position, _ in self.references])
        self.string_positions = bytes([position for position, _ in self.strings])
        self.roles, self.positions, self.largest = self._by_operand(length)
        # Most nodes leave the hooked fields at their defaults, so the hook is run for that case once.
        self.usual_template = self.template[:]
        if kind.write is not None:
            kind.write(kind, self.usual_template, list(kind.defaults), int, dialect)

    def _by_operand(self, length: int) -> tuple[bytes, bytes, list[int]]:
        roles, positions, largest = bytearray(length), bytearray(length), [0] * length
        for position, at, limit in self.numbers:
            roles[at], positions[at], largest[at] = _NUMBER, position, limit
        for role, pairs in (
            (_REFERENCE, self.references),
            (_STRING, self.strings),
            (_SIGNED, self.signed_numbers),
            (_AMOUNT, self.amounts),
            (_BOUND, self.bounds),
        ):
            for position, at in pairs:
                roles[at], positions[at] = role, position
        return bytes(roles), bytes(positions), largest

    def _group(self, kind: int, sizes_are_metadata: bool) -> list[tuple[int, int]] | None:
        """None for an unsigned number."""
        if kind in (debug_nodes.BOUND, debug_nodes.EXPRESSION_BOUND):
            return self.bounds
        if kind == debug_nodes.SIZE and sizes_are_metadata:
            return self.amounts
        groups = {
            debug_nodes.STRING: self.strings,
            debug_nodes.REF: self.references,
            debug_nodes.INT: self.signed_numbers,
        }
        return groups.get(kind)


class MetadataWriter:
    """`ids` has each operand's number plus one, and 0 for None.

    Strings come first, then constants, then distinct nodes, which LLVM reads cheaply whatever they refer to, and then
    the rest, each after the nodes it refers to.
    """

    def __init__(self, pool: ConstantPool) -> None:
        self.pool = pool
        self.dialect = pool.tables.dialect
        self._has_implicit_code = features.IMPLICIT_CODE.exists_in(self.dialect)
        self.ids = Marks()
        self.ids.put(None, 0)
        self.count = 0
        self._strings: list[str] = []
        self._constants: dict[Any, list[Any]] = {}
        self._distinct: list[Any] = []
        self._uniqued: list[Any] = []
        self._expressions: dict[Any, list[Any]] = {}
        self._bounds: dict[int, DIExpression] = {}
        self._numbers: dict[int, ValueAsMetadata] = {}
        self._layouts: dict[Any, NodeLayout] = {}
        self._kinds = pool.tables.metadata_kinds
        self._expanded = 0
        self._stack: list[Any] = []
        self._location = self._tuple = 0

    def visit(self, root: Any) -> None:
        """Notes an operand and all that it refers to. Their ids are 0 until `number` is called."""
        stack = self._stack
        if not self.ids.holds(root):
            stack.append(root)
        while stack or self._expanded < len(self._distinct):
            if not stack:
                self._expanded += 1
                self._push_operands(self._distinct[self._expanded - 1])
                continue
            item = stack.pop()
            if item is None:  # The mark that all of a node's operands have been seen.
                self._uniqued.append(stack.pop())
            elif not self.ids.holds(item):
                self.ids.put(item, 0)
                if isinstance(item, str):
                    self._strings.append(item)
                elif not isinstance(item, MDNode):
                    self._note_constant(item)
                else:
                    node = item
                    if node.distinct:
                        self._distinct.append(node)
                    elif isinstance(node, DIExpression):
                        self._expressions.setdefault(tuple(node._numbers), []).append(node)
                    else:
                        stack.append(node)
                        stack.append(None)
                        self._push_operands(node)

    def _push_operands(self, item: Any) -> None:
        ids, stack = self.ids, self._stack
        if isinstance(item, DILocation):
            location = item
            if not ids.holds(location._scope):
                stack.append(location._scope)
            if not ids.holds(location._inlined_at):
                stack.append(location._inlined_at)
        elif isinstance(item, DINode):
            node = item
            fields = node.fields
            layout = self._layouts.get(node.kind)
            if layout is None:
                layout = self._layouts[node.kind] = NodeLayout(node.kind, self.dialect)
            for position in layout.reference_positions:
                operand = fields[position]
                if operand is not None and not ids.holds(operand):
                    stack.append(operand)
            for position in layout.string_positions:
                operand = fields[position]
                if operand and not ids.holds(operand):
                    stack.append(operand)
            for position, _ in layout.amounts:
                if fields[position]:
                    operand = self._amount(node, position)
                    if not ids.holds(operand):
                        stack.append(operand)
            if layout.hooked or layout.bounds:
                self._push_rare_operands(layout, node)
        elif isinstance(item, MDTuple):
            for operand in reversed(item.operands):
                if not ids.holds(operand):
                    stack.append(operand)
        elif not isinstance(item, DIExpression):
            raise Refusal(f"bitcode cannot express {item!r} outside a call or a debug record")

    def _push_rare_operands(self, layout: NodeLayout, node: DINode) -> None:
        fields = node.fields
        operands = [self._bound(node, position) for position, _ in layout.bounds]
        for position in layout.hooked:
            operands += fields[position] if isinstance(fields[position], (tuple, list)) else [fields[position]]
        for operand in operands:
            if not self.ids.holds(operand):
                self._stack.append(operand)

    def _bound(self, node: DINode, position: int) -> Any:
        bound, field = node.fields[position], node.kind.fields[position]
        if field.kind != debug_nodes.EXPRESSION_BOUND or not isinstance(bound, int):
            return self._amount(node, position)
        check_debug_field(field, bound)
        return self._bounds.setdefault(bound, DIExpression((dwarf.OP_CONSTS, bound & U64)))

    def _amount(self, node: DINode, position: int) -> Any:
        """The metadata that stands for a size or a bound: a number is an `i64` constant."""
        amount = node.fields[position]
        if not isinstance(amount, int):
            return amount
        if amount >> 32:
            check_debug_field(node.kind.fields[position], amount)
        found = self._numbers.get(amount)
        if found is None:
            found = self._numbers[amount] = ValueAsMetadata(const_int(self.pool.tables.module.types.i64, amount))
        return found

    def _note_constant(self, operand: Any) -> None:
        if not isinstance(operand, ValueAsMetadata):
            reject("a metadata operand", operand)
        value = operand._operands[0]
        if not isinstance(value, Constant):
            raise Refusal(f"bitcode cannot express {value!r} inside a metadata node")
        self._constants.setdefault(value, []).append(operand)

    def number(self) -> None:
        """Numbers all that was visited, and adds its constants to the pool."""
        self.pool.add_all(self._constants)
        ids, count = self.ids, 0
        for item in self._strings:
            count += 1
            ids.put(item, count)
        for equals in [*self._constants.values(), *self._expressions.values()]:
            count += 1
            for item in equals:
                ids.put(item, count)
        for nodes in (self._distinct, self._uniqued):
            for item in nodes:
                count += 1
                ids.put(item, count)
        self.count = count

    def push_attachment(self, out: BitWriter, kind: str, node: Any) -> None:
        if not isinstance(node, MDNode):
            check_attachment(kind, node)
        out.push(self._kinds[kind])
        out.push(self.ids.of(node) - 1)

    def check_location(self, location: DILocation) -> None:
        if not isinstance(location._scope, MDNode):
            reject("a location's scope", location._scope)
        if location._inlined_at is not None and not isinstance(location._inlined_at, MDNode):
            reject("a location's inlined_at", location._inlined_at)
        if location.implicit and not self._has_implicit_code:
            features.IMPLICIT_CODE.require(self.dialect)
        if (location._line | location._column | location.atom_rank) >> 16 >> 16:  # A C integer may have only 32 bits.
            reject("a location's line, column or atom_rank", (location._line, location._column, location.atom_rank))

    def push_atom(self, out: BitWriter, location: DILocation) -> None:
        if self.dialect < _ATOMS_SINCE:
            features.ATOMS.require(self.dialect)
        out.push(location.atom_group)
        out.push(location.atom_rank)

    def write(self, out: BitWriter, named: dict[str, list[MDNode]], attached: list[Any]) -> None:
        """`attached` has the globals with attachments but no body to carry them."""
        if not self.count and not named:
            return
        out.enter(codes.BLOCK_METADATA, 4)
        implicit = [(FIXED, 1)] * self._has_implicit_code
        self._location = out.define((*numbers(METADATA_LOCATION, 2, 7, 6, 10, 6), *implicit))
        self._tuple = out.define(((FIXED, 3), (ARRAY, 0), (VBR, 7)))
        if self._strings:
            self._write_strings(out)
        if self.count - len(self._strings) > _INDEX_THRESHOLD:
            self._write_indexed(out)
        else:
            self._write_records(out)
        name = out.define(array(codes.METADATA_NAME, (FIXED, 8)))
        for title, nodes in named.items():
            out.record(codes.METADATA_NAME, encode(title), name)
            out.record(codes.METADATA_NAMED_NODE, [self.ids.of(node) - 1 for node in nodes])
        for symbol in attached:
            out.push(self.pool.ids.of(symbol))
            for kind, node in symbol.attachments:
                self.push_attachment(out, kind, node)
            out.emit(codes.METADATA_GLOBAL_DECL_ATTACHMENT)
        out.leave()

    def _write_strings(self, out: BitWriter) -> None:
        strings = [text.encode("utf-8", "surrogateescape") for text in self._strings]
        lengths = BitWriter()
        for data in strings:
            lengths.vbr(len(data), 6)
        head = lengths.getvalue()
        abbreviation = out.define((*numbers(codes.METADATA_STRINGS, 6, 6), (BLOB, 0)))
        out.blob(codes.METADATA_STRINGS, (len(strings), len(head)), abbreviation, head + b"".join(strings))

    def _write_indexed(self, out: BitWriter) -> None:
        """The index lets a ThinLTO link load only the nodes that it imports."""
        offset = out.define(((LITERAL, codes.METADATA_INDEX_OFFSET), (FIXED, 32), (FIXED, 32)))
        index = out.define(array(codes.METADATA_INDEX, (VBR, 8)))
        out.record(codes.METADATA_INDEX_OFFSET, (0, 0), offset)
        first = out.tell()
        steps = [0, *self._write_records(out)[:-1]]
        end = out.tell()
        out.record(codes.METADATA_INDEX, steps, index)
        out.patch(first - 64, (end - first) & 0xFFFFFFFF)
        out.patch(first - 32, (end - first) >> 32)

    def _write_records(self, out: BitWriter) -> list[int]:
        """Returns the size of each in bits."""
        sizes, start = [], out.tell()
        for value in self._constants:
            out.record(METADATA_VALUE, (self.pool.types[value._type], self.pool.ids.of(value)))
            sizes.append(out.tell() - start)
            start = out.tell()
        for nodes in ([equals[0] for equals in self._expressions.values()], self._distinct, self._uniqued):
            for item in nodes:
                self._write_record(out, item)
                sizes.append(out.tell() - start)
                start = out.tell()
        return sizes

    def _write_record(self, out: BitWriter, item: Any) -> None:
        if isinstance(item, DILocation):
            self._write_location(out, item)
        elif isinstance(item, DINode):
            self._write_node(out, item)
        elif isinstance(item, MDTuple):
            elements = item
            for operand in elements.operands:
                out.push(self.ids.of(operand))
            out.emit(METADATA_DISTINCT_NODE if elements.distinct else METADATA_NODE, self._tuple)
        else:
            out.record(METADATA_EXPRESSION, [bool(item.distinct) | _EXPRESSION_VERSION, *item._numbers])

    def _write_location(self, out: BitWriter, location: DILocation) -> None:
        self.check_location(location)
        out.push(1 if location.distinct else 0)
        out.push(location._line)
        out.push(location._column)
        out.push(self.ids.of(location._scope) - 1)
        out.push(self.ids.of(location._inlined_at))
        if self._has_implicit_code:
            out.push(1 if location.implicit else 0)
        if location.atom_group or location.atom_rank:
            self.push_atom(out, location)
        out.emit(METADATA_LOCATION, self._location)

    def _write_node(self, out: BitWriter, node: DINode) -> None:
        layout = self._layouts[node.kind]
        ids, fields = self.ids, node.fields
        needs_hook = layout.is_older
        for position, default in layout.unplaced:
            if fields[position] is not default and fields[position] != default:
                check_debug_field(node.kind.fields[position], fields[position])
                node.kind.fields[position].require(self.dialect)
                needs_hook = True
        for position in layout.sizes:
            if not isinstance(fields[position], int):
                features.SIZES_AS_METADATA.require(self.dialect)
        template, roles, positions = (
            layout.template if needs_hook else layout.usual_template,
            layout.roles,
            layout.positions,
        )
        record = [template[0] | 1 if node.distinct else template[0]]
        if not needs_hook:
            out.push(record[0])
        for at in range(1, len(template)):
            role = roles[at] if at < len(roles) else _PRESET
            value = None if role == _PRESET else fields[positions[at]]
            if role == _REFERENCE:
                number = ids.of(value)
            elif role == _NUMBER:
                if not isinstance(value, int) or value > layout.largest[at]:
                    check_debug_field(node.kind.fields[positions[at]], value)
                number = value
            else:
                number = template[at] if role == _PRESET else self._rare_operand(node, positions[at], role)
            if needs_hook:
                record.append(number)
            else:
                out.push(number)
        if not needs_hook:
            out.emit(layout.code)
            return
        if layout.hook is not None:
            layout.hook(node.kind, record, fields, ids.__getitem__, self.dialect)
        out.record(layout.code, record)

    def _rare_operand(self, node: DINode, position: int, role: int) -> int:
        value = node.fields[position]
        if role == _BOUND:
            value = self._bound(node, position)
        elif not value and role != _SIGNED:
            return 0
        elif role == _AMOUNT:
            value = self._amount(node, position)
        elif role == _SIGNED or not isinstance(value, str):
            check_debug_field(node.kind.fields[position], value)
        number: int = value & U64 if role == _SIGNED else self.ids.of(value)
        return number
