"""Writes the types of debug info, or those of the IR, as C and C++ declare them."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

from ...analysis.source_types import ARRAY, TYPEDEF, members_of, tags
from ...ir import ArrayType, DINode, IntType, MDTuple, StructType, Type, VectorType
from ...limits import MAX_DECLARATION_PARTS, MAX_SOURCE_TYPE_DEPTH
from .debug_types import bits
from .source_layout import (
    ATOMIC,
    BASE,
    MEMBER_POINTER,
    RECORDS,
    Layout,
    Member,
    SourceLayouts,
    has_flag,
    lengths_of,
    name_of,
    nodes_in,
)

_INDENT = "    "
_KEYWORDS = {"structure_type": "struct", "class_type": "class", "union_type": "union", "enumeration_type": "enum"}
_QUALIFIERS = {"const_type": "const", "volatile_type": "volatile", "restrict_type": "__restrict"}
_POINTERS = {"pointer_type": "*", "reference_type": "&", "rvalue_reference_type": "&&"}
_COMPLEX = {64: "float", 128: "double"}
_FLOATS = {"half": "_Float16", "bfloat": "__bf16", "float": "float", "double": "double"}
_NAMESPACE = "DINamespace"
_FUNCTION = "DISubroutineType"
_ACCESS = ("Private", "Protected", "Public")
_QUALIFIED = tags(" ".join(_QUALIFIERS))


class Unspellable(Exception):
    """A type that C has no words for, or one beyond the limits."""


def _tag(node: DINode) -> str:
    return str(node.get("tag", "")).removeprefix("DW_TAG_")


def is_cplusplus(record: DINode) -> bool:
    return (
        bool(record.get("identifier")) or has_flag(record, "TypePassByValue") or has_flag(record, "TypePassByReference")
    )


def scopes_of(node: DINode) -> list[DINode]:
    """The namespaces and classes around a node, outermost first, as far as a name can mention them."""
    found: list[DINode] = []
    scope = node.get("scope")
    while isinstance(scope, DINode) and len(found) < MAX_SOURCE_TYPE_DEPTH:
        if scope.kind_name != _NAMESPACE and scope.number("tag") not in RECORDS:
            break
        if name_of(scope) and not scope.get("exportSymbols"):
            found.append(scope)
        scope = scope.get("scope")
    return found[::-1]


def _join(*words: str) -> str:
    return " ".join(filter(None, words))


def _bound(declarator: str, is_pointer: bool) -> str:
    return f"({declarator})" if is_pointer else declarator


def _access(record: DINode, member: DINode | None = None) -> str:
    given = [word for word in _ACCESS if member is not None and f"DIFlag{word}" in member["flags"]]
    return given[-1].lower() if given else "private" if _tag(record) == "class_type" else "public"


class Declarations:
    """Writes one record, in the words that would do at the place where it is defined."""

    def __init__(self, layouts: SourceLayouts, record: DINode) -> None:
        self._layouts = layouts
        self._record = record
        self._cplusplus = is_cplusplus(record)
        self._scopes = [name_of(each) for each in (*scopes_of(record), record)]
        self._defined = {record}
        self._packing = 0
        self._last_line = max([bits(each["line"]) for each in members_of(record)], default=0)
        self._parts = MAX_DECLARATION_PARTS + 16 * len(members_of(record))

    def definition(self, layout: Layout, order: Sequence[Member], alias: str) -> str:
        """`alias` is the name of a typedef that the definition is part of, if there is one."""
        self._packing = layout.packing
        text = self._body(self._record, layout, order, 0)
        text = f"typedef {text} {alias};" if alias else f"{text};"
        if "<" in name_of(self._record):
            text = f"template <>\n{text}"
        return f"#pragma pack(push, {layout.packing // 8})\n{text}\n#pragma pack(pop)" if layout.packing else text

    def _body(self, record: DINode, layout: Layout, order: Sequence[Member], depth: int) -> str:
        nodes = members_of(record)
        bases = [
            _join(
                _access(record, each), "virtual" * has_flag(each, "Virtual"), self._declare(each["baseType"], "", depth)
            )
            for each in nodes
            if each.number("tag") in BASE
        ]
        natural = max([8, *map(layout.align_of, layout.members)])
        words = [_KEYWORDS[_tag(record)]]
        if bits(record["align"]) > natural:
            words.append(
                f"alignas({record['align'] // 8})"
                if self._cplusplus
                else f"__attribute__((aligned({record['align'] // 8})))"
            )
        if layout.microsoft and not self._layouts.microsoft:
            words.append("__attribute__((ms_struct))")
        if layout.packing and record is not self._record and _tag(record) != "union_type":
            if layout.packing not in (8, self._packing):
                raise Unspellable
            words += ["__attribute__((packed))"] * (layout.packing == 8)
        lines = [_join(*words, name_of(record), ": " + ", ".join(bases) if bases else "", "{")]
        if len(nodes) > len(bases) + len(order):
            lines.append(f"{_INDENT}// The vtable pointer comes first.")
        if self._cplusplus and len(nodes_in(record.get("elements"))) > len(nodes):
            lines.append(f"{_INDENT}// Functions, types and static members stay as they are.")
        access = _access(record)
        for member in order:
            if _access(record, member.node) != access:
                access = _access(record, member.node)
                lines.append(f"{access}:")
            lines += [_INDENT + line for line in self._member(member, depth).split("\n")]
        return "\n".join([*lines, "}"])

    def _member(self, member: Member, depth: int) -> str:
        text = self._declare(member.node["baseType"], name_of(member.node), depth)
        if member.unit:
            text += f" : {member.size}"
        if not member.align:
            return f"[[no_unique_address]] {text};"
        if member.align < member.natural:
            return f"{text} __attribute__((packed));"
        if member.align > member.natural:
            return f"{'alignas' if self._cplusplus else '_Alignas'}({member.align // 8}) {text};"
        return f"{text};"

    def _declare(self, type: Any, declarator: str, depth: int) -> str:
        """Works outwards from the name, as C's declarators do."""
        qualifiers: list[str] = []
        is_pointer = False
        while isinstance(type, DINode):
            self._parts -= 1
            if self._parts < 0 or depth > MAX_SOURCE_TYPE_DEPTH:
                raise Unspellable
            tag = _tag(type)
            if tag in _QUALIFIERS:
                qualifiers += [_QUALIFIERS[tag]] * (_QUALIFIERS[tag] not in qualifiers)
            elif tag in _POINTERS or type.number("tag") in MEMBER_POINTER:
                mark = _POINTERS.get(tag) or self._declare(type["extraData"], "", depth + 1) + "::*"
                declarator, qualifiers, is_pointer = mark + _join(*qualifiers, declarator), [], True
            elif type.number("tag") in ARRAY and not has_flag(type, "Vector"):
                lengths = "".join("[]" if each < 0 else f"[{each}]" for each in lengths_of(type))
                declarator, is_pointer = _bound(declarator, is_pointer) + lengths, False
            elif type.kind_name == _FUNCTION:
                result, *params = type["types"].operands or [None] if isinstance(type["types"], MDTuple) else [None]
                declarator, is_pointer = (
                    _bound(declarator, is_pointer) + self._parameters(type, params, depth + 1),
                    False,
                )
                type = result
                continue
            else:
                return _join(*qualifiers, self._specifier(type, depth + 1), declarator)
            type = type.get("baseType")
        if type is not None:
            raise Unspellable
        return _join(*qualifiers, "void", declarator)

    def _parameters(self, function: DINode, params: list[Any], depth: int) -> str:
        after: list[str] = []
        if params and isinstance(params[0], DINode) and has_flag(params[0], "Artificial"):  # It is `this`.
            held = params.pop(0).get("baseType")
            while isinstance(held, DINode) and held.number("tag") in _QUALIFIED and len(after) < len(_QUALIFIERS):
                after.append(_QUALIFIERS[_tag(held)])
                held = held.get("baseType")
            after += ["&"] * has_flag(function, "LValueReference") + ["&&"] * has_flag(function, "RValueReference")
        listed = ", ".join("..." if each is None else self._declare(each, "", depth) for each in params)
        if not self._cplusplus:  # A function with no prototype is given as one that has only variable arguments.
            listed = {"": "void", "...": ""}.get(listed, listed)
        return _join(f"({listed})", *after)

    def _specifier(self, type: DINode, depth: int) -> str:
        tag, name, size = _tag(type), name_of(type), bits(type.get("size"))
        if type.number("tag") in ATOMIC:
            return f"_Atomic({self._declare(type.get('baseType'), '', depth)})"
        if type.number("tag") in ARRAY:
            return f"{self._declare(type.get('baseType'), '', depth)} __attribute__((vector_size({size // 8})))"
        if tag in _KEYWORDS and (not name or self._is_defined_within(type)):
            return self._in_place(type, depth)
        if not name:
            raise Unspellable
        if name == "complex" and type.get("encoding"):
            return f"_Complex {_COMPLEX.get(size, 'long double')}"
        if name.endswith("_BitInt"):
            return f"{name}({size})"
        if not self._cplusplus:
            return _join(_KEYWORDS.get(tag, ""), name)
        names = [name_of(each) for each in scopes_of(type)] if tag in _KEYWORDS or type.number("tag") in TYPEDEF else []
        shared = next(
            (at for at, (a, b) in enumerate(zip(names, self._scopes)) if a != b), min(len(names), len(self._scopes))
        )
        return "::".join([*names[shared:], name])

    def _is_defined_within(self, type: DINode) -> bool:
        """C gives such a type the scope of the file, so only its line shows it."""
        record = self._record
        if self._cplusplus or type in self._defined or type["file"] is not record["file"] or has_flag(type, "FwdDecl"):
            return False
        return bits(record["line"]) < bits(type["line"]) <= self._last_line

    def _in_place(self, type: DINode, depth: int) -> str:
        is_new = type not in self._defined
        self._defined.add(type)
        if _tag(type) != "enumeration_type":
            layout = self._layouts.of(type)
            if layout is None or not layout.exact:
                raise Unspellable
            return self._body(type, layout, layout.members, depth)
        underlying = self._declare(type["baseType"], "", depth) if type["baseType"] is not None else "int"
        if not is_new:  # Its constants cannot be declared twice.
            return underlying
        constants = ", ".join(f"{each.get('name')} = {each.get('value')}" for each in nodes_in(type["elements"]))
        return _join("enum", name_of(type), f": {underlying}" * (type["size"] != 32), f"{{ {constants} }}")


def source_name(struct: StructType) -> str:
    """As `struct node`. The numbers by which the IR tells structs of one name apart are left out."""
    keyword, _, name = re.sub(r"(\.base|\.\d+)+$", "", struct.name).partition(".")
    return f"{keyword} {name}"


def declare_field(type: Type, declarator: str, depth: int = 0) -> str:
    """A type of the IR, which knows neither signs nor what a pointer points to."""
    while isinstance(type, ArrayType):
        declarator, type = f"{declarator}[{type.count}]", type.element
    if type.kind == "pointer":
        return f"void *{declarator}"
    if isinstance(type, IntType) and type.bits in (8, 16, 32, 64, 128):
        return _join("__int128" if type.bits == 128 else f"int{type.bits}_t", declarator)
    if isinstance(type, VectorType) and not depth:
        size = type.module.data_layout.size_of(type)
        return f"{declare_field(type.element, '', 1)} __attribute__((vector_size({size}))) {declarator}"
    if isinstance(type, StructType) and "." in type.name:
        return f"{source_name(type)} {declarator}"
    if isinstance(type, (StructType, IntType, VectorType)):
        layout = type.module.data_layout
        return f"_Alignas({layout.align_of(type)}) char {declarator}[{layout.size_of(type)}]"
    return _join(_FLOATS.get(type.kind, "long double"), declarator)
