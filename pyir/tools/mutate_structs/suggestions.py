"""Better orders of members, as source code for a person to take over."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from posixpath import normpath
from typing import NamedTuple

from ...analysis.escape.shapes import is_from_c
from ...analysis.source_types import TYPEDEF, members_of
from ...ir import DINode, Module, StructType
from .debug_types import bits
from .declarations import Declarations, Unspellable, declare_field, is_cplusplus, scopes_of, source_name
from .model import Struct
from .origins import file_of, is_standard_record
from .source_layout import RECORDS, UNION, Layout, Member, SourceLayouts, has_flag, name_of
from .survey import Survey

_C_LANGUAGES = ("C", "C_plus_plus", "ObjC", "ObjC_plus_plus", "OpenCL", "HIP", "Metal", "RenderScript")
_NO_DEBUG_INFO = "No debug info defines it, so these are the IR's fields, among them any bases and vtable pointer."
_GUESSED = "The size assumes that no class within it has alignas. Compile with -fstandalone-debug to be sure."
_UNNAMED = "It also has room that no member explains, as unnamed bit-fields leave. That is left out here."


class Suggestion(NamedTuple):
    """An order of members that takes a struct from `size` bytes to `new_size`, with its definition as `source`.

    `name`, `file` and `line` are those of the source, and `order` has the members' names. `struct` describes its type
    in the IR, and so says whether the program may notice the change; it is None if the IR has none that is known to be
    this one. `standard` says that it belongs to a library of the system, and `note` is anything else to bear in mind.
    """

    name: str
    file: str
    line: int
    size: int
    new_size: int
    order: tuple[str, ...]
    source: str
    struct: Struct | None
    standard: bool
    note: str = ""

    @property
    def saved(self) -> int:
        """The bytes that the new order saves in each object."""
        return self.size - self.new_size


def suggest_orders(
    module: Module, *, whole_program: bool = False, allocators: Iterable[str] = (), deallocators: Iterable[str] = ()
) -> list[Suggestion]:
    """A `Suggestion` for each struct or class, safe or not, that another order would make smaller."""
    return suggestions_in(Survey(module, whole_program, allocators, deallocators))


def suggestions_in(survey: Survey) -> list[Suggestion]:
    """Linking merges the structs that have one body, so it is the source's types that are gone through."""
    found: dict[tuple[str, int, str], Suggestion] = {}
    for each in _from_debug_info(survey):
        key = (normpath(each.file), each.line, each.source)
        if key not in found or _caution(each) > _caution(found[key]):
            found[key] = each
    debug_types = survey.debug_types
    described = {*debug_types.structs.values(), *[each for rivals in debug_types.rivals.values() for each in rivals]}
    defined = [each for each in debug_types.nodes if each.number("tag") in RECORDS and not has_flag(each, "FwdDecl")]
    names = {_last_name(each) for each in (*map(name_of, defined), *[each.name for each in found.values()])}
    for struct in survey.structs:
        if struct.type not in described and (guess := _from_fields(struct)) and _last_name(guess.name) not in names:
            found.setdefault(("", 0, guess.source), guess)
    return sorted(found.values(), key=lambda each: (each.file, each.line))


def _last_name(name: str) -> str:
    return name.partition("<")[0].rpartition("::")[2]


def _caution(suggestion: Suggestion) -> int:
    """Each file that includes a header has its own copy of a struct, and any one of them may be unsafe."""
    return 0 if suggestion.struct is None else 1 if suggestion.struct.safe else 2


def _is_from_c(unit: DINode) -> bool:
    language = str(unit.get("sourceLanguageName") or unit.get("language")).split("_", 2)[-1]
    return language.rstrip("_0123456789") in _C_LANGUAGES


def _from_debug_info(survey: Survey) -> Iterator[Suggestion]:
    nodes = survey.debug_types.nodes
    if not any(_is_from_c(each) for each in nodes if each.kind_name == "DICompileUnit"):
        return
    layouts = SourceLayouts(survey.module, survey.debug_types)
    structs: dict[StructType | None, Struct] = {each.type: each for each in survey.structs}
    aliases = {each.get("baseType"): each for each in reversed(nodes) if each.number("tag") in TYPEDEF}
    for record in nodes:
        if record.kind_name != "DICompositeType" or record.number("tag") not in RECORDS - UNION:
            continue
        alias = aliases.get(record)
        if alias is not None and name_of(record) and not _ends_definition(alias, record):
            alias = None
        is_closure = is_cplusplus(record) and record["tag"] == "DW_TAG_class_type" and not (name_of(record) or alias)
        layout = None if is_closure or has_flag(record, "Artificial") or not record["line"] else layouts.of(record)
        if layout is None:
            continue
        order = layout.best_order()
        new_size = layout.place(order)[1]
        if new_size >= layout.place(layout.members)[1]:
            continue
        try:
            source = Declarations(layouts, record).definition(layout, order, name_of(alias) if alias else "")
        except Unspellable:
            continue
        named = record if name_of(record) else alias or record
        yield Suggestion(
            "::".join([*[name_of(each) for each in scopes_of(named)], name_of(named) or "(anonymous)"]),
            file_of(record),
            record["line"],
            bits(record["size"]) // 8,
            new_size // 8,
            tuple(name_of(each.node) for each in order),
            source,
            structs.get(survey.debug_types.structs.get(record)),
            is_standard_record(record),
            _GUESSED if layout.guessed else "" if layout.exact else _UNNAMED,
        )


def _ends_definition(alias: DINode, record: DINode) -> bool:
    """Whether it stands where it would in `typedef struct node { ... } node;`."""
    last = max([each["line"] for each in members_of(record)], default=0)
    return (
        alias["file"] is record["file"]
        and alias["scope"] in (None, record["scope"])
        and 0 <= alias["line"] - last <= 1
        and "<" not in name_of(record)
    )


def _from_fields(struct: Struct) -> Suggestion | None:
    if not is_from_c(struct.type) or not struct.holes:
        return None
    members = [Member(each, 8 * each.size, 8 * each.align, 8 * each.align) for each in struct.fields]
    first = [members.pop(0)] if struct.fields[0].fixed else []
    start, align = (first[0].size, first[0].align) if first else (0, 8)
    layout = Layout(members, start, align, pinned=bool(members) and getattr(struct.fields[-1].type, "count", 2) <= 1)
    moved = layout.best_order()
    order, new_size = first + moved, layout.place(moved)[1] // 8
    if new_size >= struct.size:
        return None
    names = tuple(f"field{each.node.number}" for each in order)
    lines = [f"    {declare_field(each.node.type, name)};" for each, name in zip(order, names)]
    title = source_name(struct.type)
    source = "\n".join([f"{title} {{", *lines, "};"])
    name = title.partition(" ")[2]
    return Suggestion(name, "", 0, struct.size, new_size, names, source, struct, struct.standard, _NO_DEBUG_INFO)
