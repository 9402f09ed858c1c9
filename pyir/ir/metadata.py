"""Metadata and debug records.

A metadata operand is a node, a `ValueAsMetadata`, a Python `str`, or None for `null`. Nodes are
mutable and compare by identity. LLVM merges equal nodes that are not `distinct` when it reads them.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, MutableMapping
from typing import TYPE_CHECKING, Any

from .._fast.tables import Marked
from .._fast.uses import UseNode
from ..errors import IRError
from .checks import check_instance, check_keyword, checked, checked_name, checked_number, suggestion
from .display import brief, show
from .types import Type
from .values import Value, check_value

if TYPE_CHECKING:
    from ..spec.debug_nodes import Node

RECORD_OPERANDS = {"value": 3, "declare": 3, "declare_value": 3, "assign": 6, "label": 1}


class ValueAsMetadata(UseNode):
    """A value as a metadata operand. It follows replacements, and does not keep the value from being erased."""

    __slots__ = ()
    __match_args__ = ("value",)

    def __init__(self, value: Value) -> None:
        if not isinstance(value, Value):
            raise IRError(f"expected a value, not {value!r}")
        self._users = False
        self._link((value,))

    @property
    def value(self) -> Value:
        """The value that is wrapped."""
        value: Value = self._operands[0]
        return value

    @value.setter
    def value(self, new: Value) -> None:
        check_value(new)
        self._replace_operand(0, new)

    def __str__(self) -> str:
        return show("metadata", self)

    def __repr__(self) -> str:
        return brief(self)


class MetadataAsValue(Value):
    """The node or string `metadata`, wrapped so that it can be a call's argument. Its `type` is `metadata`."""

    __slots__ = ("metadata",)
    __match_args__ = ("metadata",)

    def __init__(self, type: Type, metadata: Any) -> None:
        check_metadata(metadata)
        self._users = False
        self._operands = ()
        self._type = type
        self._name = ""
        self.metadata = metadata


class MDNode(Marked):
    """The base of all metadata nodes. A `distinct` node is never merged with another that has the same content."""

    __slots__ = ("distinct",)

    def __init__(self, distinct: bool = False) -> None:
        self.distinct = distinct

    @property
    def slots(self) -> Any:
        """The list that holds whatever other metadata the node refers to."""
        return []

    @property
    def children(self) -> list[MDNode]:
        """The nodes that this one refers to."""
        found = []
        for slot in self.slots:
            for each in slot if isinstance(slot, tuple) else (slot,):
                if isinstance(each, MDNode):
                    found.append(each)
        return found

    def __str__(self) -> str:
        return show("metadata", self)

    def __repr__(self) -> str:
        return brief(self)

    def __reduce__(self) -> Any:
        raise TypeError("pickle or copy the whole module, not a node in it")


def check_metadata(operand: object) -> None:
    """Raises unless it can be a metadata operand."""
    if not (isinstance(operand, (MDNode, ValueAsMetadata, str)) or operand is None):
        raise IRError(f"a metadata operand must be a node, a ValueAsMetadata, a string or None, not {operand!r}")


def _listed(items: Any, wanted: str) -> list[Any]:
    if isinstance(items, (str, bytes)) or not hasattr(items, "__iter__"):
        raise IRError(f"expected a list of {wanted}, not {items!r}")
    return list(items)


class MDTuple(MDNode):
    """`!{...}`. It indexes and iterates as its `operands` list does."""

    __slots__ = ("operands",)
    __match_args__ = ("operands",)

    def __init__(self, operands: Iterable[Any] = (), distinct: bool = False) -> None:
        self.distinct = distinct
        self.operands: list[Any] = operands if type(operands) is list else _listed(operands, "metadata operands")
        for operand in self.operands:
            check_metadata(operand)

    @property
    def slots(self) -> Any:
        """The `operands` list itself."""
        return self.operands

    def __getitem__(self, index: int) -> Any:
        return self.operands[index]

    def __setitem__(self, index: int, operand: Any) -> None:
        check_metadata(operand)
        self.operands[index] = operand

    def __iter__(self) -> Iterator[Any]:
        return iter(self.operands)

    def __len__(self) -> int:
        return len(self.operands)

    def __bool__(self) -> bool:
        return True


class DINode(MDNode):
    """A debug-info node such as `!DISubprogram`. Index it by LLVM's field names: `node["line"]`.

    A field that LLVM spells in words reads and is assigned in them: `node["tag"]` is "DW_TAG_member", and
    `node["flags"]` is a `FlagWords` such as "DIFlagPublic | DIFlagVirtual". `number` gives the number behind the words.

    `kind` is its row of `spec.debug_nodes`. `fields` is parallel to `kind.fields`, holds numbers, and is not checked.
    """

    __slots__ = ("kind", "fields")
    __match_args__ = ("kind_name",)

    def __init__(self, kind: Node, fields: list[Any], distinct: bool = False) -> None:
        self.distinct = distinct
        self.kind = kind
        self.fields = fields

    @property
    def kind_name(self) -> str:
        """The kind of node, such as "DISubprogram"."""
        return self.kind.name

    @property
    def slots(self) -> Any:
        """The `fields` list itself, with numbers in place of words."""
        return self.fields

    def get(self, name: str, default: Any = None) -> Any:
        """The field, or `default` if this kind of node has none of that name."""
        index = self.kind.index.get(name)
        return default if index is None else self[name]

    def number(self, name: str, default: Any = None) -> Any:
        """As `get`, but a field such as "tag" or "flags" comes as its number."""
        index = self.kind.index.get(name)
        return default if index is None else self.fields[index]

    def __getitem__(self, name: str) -> Any:
        index = self.kind.index[name]
        value = self.fields[index]
        if type(value) is int and (names := self.kind.fields[index].names) is not None:
            return names.shown(value)
        return value

    def __setitem__(self, name: str, value: Any) -> None:
        from .debug_values import field_position, stored_field

        index = field_position(self.kind, name)
        self.fields[index] = stored_field(self.kind, self.kind.fields[index], value)

    def __contains__(self, name: object) -> bool:
        return name in self.kind.index

    def items(self) -> list[tuple[str, Any]]:
        """The (name, value) pair of every field, with values as indexing gives them."""
        return [(field.name, self[field.name]) for field in self.kind.fields]


def debug_node(kind: str, /, *, distinct: bool = False, **fields: Any) -> DINode:
    """Makes a node by name: `debug_node("DIFile", filename="a.c", directory="/")`."""
    from ..spec.debug_nodes import NODES
    from .debug_values import field_position, stored_field

    row = NODES.get(kind) if isinstance(kind, str) else None
    if row is None:
        raise IRError(f"there is no kind of debug node named {kind}{suggestion(kind, map(str, NODES))}")
    stored = list(row.defaults)
    for name, value in fields.items():
        index = field_position(row, name)
        stored[index] = stored_field(row, row.fields[index], value)
    return DINode(row, stored, distinct)


class DILocation(MDNode):
    """A place in the source. Instructions at the same place may share one.

    `line` and `column` lie within `scope`. For inlined code, `inlined_at` is the location of the call. `implicit` is
    LLVM's `isImplicitCode`, and `atom_group` and `atom_rank` are its `atomGroup` and `atomRank`.
    """

    __slots__ = ("_line", "_column", "_scope", "_inlined_at", "implicit", "atom_group", "atom_rank")
    __match_args__ = ("line", "column", "scope")

    def __init__(
        self,
        line: int,
        column: int,
        scope: Any,
        inlined_at: Any = None,
        implicit: bool = False,
        atom_group: int = 0,
        atom_rank: int = 0,
        distinct: bool = False,
    ) -> None:
        self.distinct = distinct
        self.line = line
        self.column = column
        self.scope = scope
        self.inlined_at = inlined_at
        self.implicit = bool(implicit)
        self.atom_group = checked_number(atom_group, 64, "an atom group")
        self.atom_rank = checked_number(atom_rank, 32, "an atom rank")

    @property
    def line(self) -> int:
        """The line, from 1, or 0 if it is unknown."""
        return self._line

    @line.setter
    def line(self, line: int) -> None:
        self._line = checked_number(line, 32, "a line")

    @property
    def column(self) -> int:
        """The column, from 1, or 0 if it is unknown."""
        return self._column

    @column.setter
    def column(self, column: int) -> None:
        self._column = checked_number(column, 32, "a column")

    @property
    def scope(self) -> Any:
        """The subprogram or lexical block that it is in."""
        return self._scope

    @scope.setter
    def scope(self, scope: Any) -> None:
        self._scope = checked(scope, (MDNode, type(None)), "a debug node for a scope")

    @property
    def inlined_at(self) -> Any:
        """The location of the call that this code was inlined into, or None."""
        return self._inlined_at

    @inlined_at.setter
    def inlined_at(self, location: Any) -> None:
        self._inlined_at = checked(location, (MDNode, type(None)), "a DILocation or None")

    @property
    def slots(self) -> Any:
        """A new list of the scope and `inlined_at`."""
        return [self._scope, self._inlined_at]

    def _file_field(self, name: str) -> str:
        file = self._scope.get("file") if isinstance(self._scope, DINode) else None
        return (file.get(name) if isinstance(file, DINode) else "") or ""

    @property
    def filename(self) -> str:
        """The name of the scope's source file."""
        return self._file_field("filename")

    @property
    def directory(self) -> str:
        """The directory that is recorded with the scope's source file."""
        return self._file_field("directory")


class DIExpression(MDNode):
    """DWARF operations and their arguments: `DIExpression(["DW_OP_plus_uconst", 8])`."""

    __slots__ = ("_numbers",)
    __match_args__ = ("elements",)

    def __init__(self, elements: Iterable[str | int] = (), distinct: bool = False) -> None:
        self.distinct = distinct
        self._numbers = _stored_elements(elements)

    @property
    def elements(self) -> tuple[str | int, ...]:
        """Each operation as its name, followed by its arguments. A number may be given for a name."""
        from ..spec.dwarf import name_elements

        return tuple(name_elements(self._numbers))

    @elements.setter
    def elements(self, elements: Iterable[str | int]) -> None:
        self._numbers = _stored_elements(elements)

    @property
    def numbers(self) -> tuple[int, ...]:
        """The elements as unsigned 64-bit integers."""
        return self._numbers


def _stored_elements(elements: Any) -> tuple[int, ...]:
    numbers = _listed(elements, "operations and arguments")
    for index, element in enumerate(numbers):
        if not isinstance(element, int) or element >> 64:
            from .debug_values import stored_element

            numbers[index] = stored_element(element)
    return tuple(numbers)


class DIArgList(MDNode):
    """`!DIArgList(...)`: the values, `args`, from which a `DIExpression` computes one variable."""

    __slots__ = ("args",)
    __match_args__ = ("args",)

    def __init__(self, args: Iterable[ValueAsMetadata] = ()) -> None:
        self.distinct = False
        self.args: list[ValueAsMetadata] = _listed(args, "ValueAsMetadata")
        for each in self.args:
            check_instance(each, ValueAsMetadata, "a ValueAsMetadata")

    @property
    def slots(self) -> Any:
        """The `args` list itself."""
        return self.args


class Attachments(MutableMapping[str, MDNode]):
    """The `metadata` of an instruction, function or variable: a live mapping from a kind, such as "tbaa", to a node.

    On a function or variable a kind may repeat, as `!type` does. Indexing then gives the first node, and assigning or
    deleting affects them all. An instruction's `!dbg` is not here: it is the instruction's `location`.
    """

    __slots__ = ("_owner",)

    def __init__(self, owner: Any) -> None:
        self._owner = owner

    def pairs(self) -> list[tuple[str, MDNode]]:
        """Every attachment as (kind, node), in order."""
        pairs: list[tuple[str, MDNode]] = self._owner.attachments
        return pairs

    def set_pairs(self, pairs: Iterable[tuple[str, MDNode]]) -> None:
        """Replaces all the attachments."""
        self._owner._set_attachments([_checked_attachment(kind, node) for kind, node in pairs])

    def get_all(self, kind: str) -> list[MDNode]:
        """Every node that is attached as this kind."""
        return [node for each, node in self.pairs() if each == kind]

    def add(self, kind: str, node: MDNode) -> None:
        """Attaches a node, and keeps any others of its kind. An instruction can have only one of each kind."""
        self._owner._set_attachments([*self.pairs(), _checked_attachment(kind, node)])

    def get(self, kind: str, default: Any = None) -> Any:
        """The first node of this kind, or `default`."""
        node = self._owner.get_metadata(kind)
        return default if node is None else node

    def __getitem__(self, kind: str) -> MDNode:
        node: MDNode | None = self._owner.get_metadata(kind)
        if node is None:
            raise KeyError(kind)
        return node

    def __setitem__(self, kind: str, node: MDNode) -> None:
        self._assign([(kind, node)])

    def update(self, other: Any = (), /, **nodes: MDNode) -> None:
        """As a dict's. From other `Attachments` it takes every node of a kind that repeats."""
        given = other.pairs() if isinstance(other, Attachments) else dict(other).items()
        self._assign([*[pair for pair in given if pair[0] not in nodes], *nodes.items()])

    def _assign(self, pairs: list[tuple[str, MDNode]]) -> None:
        """A kind that is already attached keeps its place."""
        new: dict[str, list[tuple[str, MDNode]]] = {}
        for kind, node in pairs:
            pair = _checked_attachment(kind, node)
            new.setdefault(kind, []).append(pair)
        replaced, merged = set(new), []
        for pair in self.pairs():
            merged += new.pop(pair[0], []) if pair[0] in replaced else [pair]
        self._owner._set_attachments(merged + [pair for added in new.values() for pair in added])

    def clear(self) -> None:
        """Removes every attachment."""
        self._owner._set_attachments([])

    def __delitem__(self, kind: str) -> None:
        if kind not in self:
            raise KeyError(kind)
        self._owner._set_attachments([pair for pair in self.pairs() if pair[0] != kind])

    def __contains__(self, kind: object) -> bool:
        return self._owner.get_metadata(kind) is not None

    def __iter__(self) -> Iterator[str]:
        return iter(dict(self.pairs()))

    def __len__(self) -> int:
        return len(dict(self.pairs()))

    def __repr__(self) -> str:
        return "{" + ", ".join([f"{kind!r}: {node!r}" for kind, node in self.pairs()]) + "}"


def _checked_attachment(kind: object, node: MDNode) -> tuple[str, MDNode]:
    check_instance(node, MDNode, "a metadata node, such as an MDTuple")
    if not isinstance(kind, str) or not kind:
        raise IRError(f"expected the name of a kind of attachment, such as 'tbaa', not {kind!r}")
    return checked_name(kind), node


class DebugRecord:
    """`#dbg_value` and its kin, which stand before an instruction.

    `kind` is "value", "declare", "declare_value", "assign" or "label". `operands` is the metadata in
    the order written, without the location: value, variable and expression; for "assign" also ID,
    address and address expression; for "label" only the label.
    """

    __slots__ = ("kind", "operands", "location")
    __match_args__ = ("kind", "operands")

    def __init__(self, kind: str, operands: list[Any], location: Any) -> None:
        check_keyword(kind, RECORD_OPERANDS, "a kind of debug record")
        self.kind = kind
        self.operands = operands if type(operands) is list else _listed(operands, "metadata operands")
        if len(self.operands) != RECORD_OPERANDS[kind]:
            raise IRError(f"#dbg_{kind} needs {RECORD_OPERANDS[kind]} operands, not {len(self.operands)}")
        for operand in self.operands:
            check_metadata(operand)
        check_instance(location, (MDNode, type(None)), "a DILocation")
        self.location = location

    @property
    def variable(self) -> Any:
        """The variable, or the label."""
        return self.operands[0 if self.kind == "label" else 1]

    @property
    def value(self) -> Value | None:
        """The value described, if there is exactly one."""
        first = self.operands[0]
        return first.value if isinstance(first, ValueAsMetadata) else None

    def __repr__(self) -> str:
        variable = self.variable
        return f"<DebugRecord #dbg_{self.kind} {variable.get('name') if isinstance(variable, DINode) else '?'}>"
