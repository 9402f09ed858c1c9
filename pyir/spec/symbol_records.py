"""The bitcode records of variables, functions, aliases and ifuncs, which the reader, writer and patcher go by.

From LLVM 5, a record starts with its name's offset and size in the string table. The fields follow, in the order
given here. Records have grown at their end from release to release, and a missing field reads as zero, which stands
for the default of the symbol's attribute of the same name.
"""

from __future__ import annotations

from ..tuples import NamedTuple
from . import codes, features, keywords

# What a field's number stands for.
OWN = "own"  # Whatever the code for that kind of symbol makes of it.
FLAG = "flag"
KEYWORD = "keyword"  # An entry of the field's `keywords`.
KEYWORD_SET = "keyword set"  # The sum of several.
ALIGNMENT = "alignment"
SECTION, COLLECTOR, COMDAT = "section", "collector", "comdat"  # A position in that table, plus one.
CONSTANT = "constant"  # A value's number, plus one.
OFFSET, SIZE = "offset", "size"  # The two halves of a place in the string table.


class Field(NamedTuple):
    name: str
    kind: str = OWN
    keywords: dict[str, int] = {}  # noqa: RUF012

    @property
    def slot(self) -> str:
        """The name under which a symbol stores it."""
        return self.name if self.kind in (OWN, FLAG, CONSTANT) else f"_{self.name}"


class Record:
    """`required` is how many fields the oldest release wrote, and `at` has each field's position."""

    def __init__(self, kind: str, code: int, required: int, *fields: Field) -> None:
        self.kind = kind
        self.code = code
        self.required = required
        self.fields = fields
        self.at = {field.name: position for position, field in enumerate(fields) if field.kind != SIZE}


_TYPE, _ADDRESS_SPACE, _TARGET = Field("value_type"), Field("address_space"), Field("target")
_LINKAGE = Field("linkage", KEYWORD, keywords.LINKAGES)
_VISIBILITY = Field("visibility", KEYWORD, keywords.VISIBILITIES)
_DLL_STORAGE = Field("dll_storage", KEYWORD, keywords.DLL_STORAGES)
_THREAD_LOCAL = Field("thread_local", KEYWORD, keywords.TLS_MODELS)
_UNNAMED_ADDR = Field("unnamed_addr", KEYWORD, keywords.UNNAMED_ADDRS)
_DSO_LOCAL, _ALIGN = Field("dso_local", FLAG), Field("align", ALIGNMENT)
_SECTION, _COMDAT = Field("section", SECTION), Field("comdat", COMDAT)
_PARTITION = (Field("partition", OFFSET), Field("partition", SIZE))

# The bits of a variable's `traits`, above which is its address space. With no explicit type, the type is a pointer's.
IS_CONSTANT, HAS_EXPLICIT_TYPE, ADDRESS_SPACE_SHIFT = 1, 2, 2

# fmt: off
VARIABLE = Record(
    "variable", codes.MODULE_GLOBALVAR, 6,
    _TYPE, Field("traits"), Field("initializer", CONSTANT), _LINKAGE, _ALIGN, _SECTION, _VISIBILITY, _THREAD_LOCAL,
    _UNNAMED_ADDR, Field("externally_initialized", FLAG), _DLL_STORAGE, _COMDAT, Field("attributes"), _DSO_LOCAL,
    *_PARTITION, Field("sanitizers", KEYWORD_SET, keywords.SANITIZER_FLAGS),
    Field("code_model", KEYWORD, keywords.CODE_MODELS),
)
FUNCTION = Record(
    "function", codes.MODULE_FUNCTION, 8,
    _TYPE, Field("calling_convention"), Field("is_declaration"), _LINKAGE, Field("attributes"), _ALIGN, _SECTION,
    _VISIBILITY, Field("gc", COLLECTOR), _UNNAMED_ADDR, Field("prologue", CONSTANT), _DLL_STORAGE, _COMDAT,
    Field("prefix", CONSTANT), Field("personality", CONSTANT), _DSO_LOCAL, _ADDRESS_SPACE, *_PARTITION,
    Field("preferred_align", ALIGNMENT),
)
_ALIAS = (_TARGET, _LINKAGE, _VISIBILITY, _DLL_STORAGE, _THREAD_LOCAL, _UNNAMED_ADDR, _DSO_LOCAL, *_PARTITION)
ALIAS = Record("alias", codes.MODULE_ALIAS, 4, _TYPE, _ADDRESS_SPACE, *_ALIAS)
OLD_ALIAS = Record("alias", codes.MODULE_ALIAS_OLD, 3, _TYPE, *_ALIAS)  # Its type is a pointer's.
IFUNC = Record(
    "ifunc", codes.MODULE_IFUNC, 4, _TYPE, _ADDRESS_SPACE, _TARGET, _LINKAGE, _VISIBILITY, _DSO_LOCAL, *_PARTITION
)
# fmt: on


def fields_in(record: Record, release: int) -> tuple[Field, ...]:
    """What is written for a release. One that has `dso_local` passes over any later field that it does not know."""
    return record.fields if features.DSO_LOCAL.exists_in(release) else record.fields[: record.at["dso_local"]]


BY_CODE = {record.code: record for record in (VARIABLE, FUNCTION, ALIAS, OLD_ALIAS, IFUNC)}
