"""Every specialised metadata node, as rows that the parser, printer, reader and writer loop over.

`NODES` is keyed by name and by record code. DIExpression and DIArgList have no fields, and so no row;
DILocation has its own class in the IR, so its row, `DI_LOCATION`, is not in `NODES`.

Field kinds. A reference in a record is a metadata number plus one, or 0 for null.

    kind              held as           spelled                    in the record
    UINT              int               12 (at most `limit`)       the number
    INT               int               -12 (`limit` None: any)    two's complement, 64 bits
    BOOL              bool              true, false                0 or 1
    ENUM              int               `names.spell(value)`       the number (text may give a number too)
    FLAGS             int               `names.spell(value)`       the number (text: names or numbers joined by |)
    STRING            str, "" if none   "text"                     a reference; null is ""
    REF               metadata or None  !1, null, any metadata     a reference
    SIZE              int or metadata   12, or as REF              the number; if `record[0] & node.size_bit`, a
                                                                   reference, where null is 0 and a constant an int
    BOUND             int, or as REF    -12, or as REF             a reference; an int is an i64 constant (signed)
    EXPRESSION_BOUND  int, or as REF    -12, or as REF             a reference; an int is DIExpression(DW_OP_consts, n)
    REF_LIST          tuple of REF      {!1, null}                 by hook

A field whose `default` is None may be absent, whatever its kind. A field that the text or a short record leaves
out has its `default`; `node.defaults` has them all. Text must give the `required` ones. Only releases from `since`
to `until` know a field. One with `named_since` had another spelling before that release (see `older_debug`).

Printing. `fields` are in print order. A field is printed if `when(fields)`; with no `when`, if it is `always`
printed or differs from its default (`Field.is_printed`). `node.operands` lists the positions in `fields` of the
metadata operands in LLVM's own order, which decides how nodes are numbered.

Parsing. `node.legacy` has older fields that are still accepted. Only DISubprogram has any: unless the text gives
spFlags, they are `subprogram_flags({name: value})`. A REF that `takes_number` reads `-12` as `i64 -12`.

Reading a record, which must have at least `node.min_length` operands:
1. If `node.needs_upgrade(record[0], len(record))`, `record = node.upgrade(record)`. This only moves numbers about.
2. The node is distinct if `record[0] & 1` or `node.always_distinct`.
3. Each field with `at is not None and at < len(record)` is decoded from `record[at]` as above.
4. `node.read(node, record, fields, lookup)`, if there is one, fills in the rest. `lookup(reference)` gives the
   metadata, or None for 0. It has nothing to do if each slot in `node.read_unless` is absent or holds that value.
What upgrading leaves to the reader: a compile unit's list of subprograms (slot 11, up to LLVM 3.8), a subprogram's
function (slot 15 when `record[0] < 2` and there are 19 slots), a global variable's value (slot 9 when
`record[0] < 2`), and types named by their identifier string (up to LLVM 3.8).

Writing is the reverse: slot 0 is `distinct | node.header`, with `node.size_bit` from LLVM 21; the record ends at
the last field that the dialect knows; then `node.write(node, record, fields, number, dialect)` adds the rest.
"""

from __future__ import annotations

from typing import Any

from . import debug_hooks as hooks
from . import dwarf
from .debug_fields import (
    BOOL,
    BOUND,
    ENUM,
    EXPRESSION_BOUND,
    FLAGS,
    INT,
    REF,
    REF_LIST,
    SIZE,
    STRING,
    U16,
    U64,
    UINT,
    Field,
    Fields,
    Node,
)
from .debug_hooks import subprogram_flags
from .features import ATOMS, IMPLICIT_CODE

__all__ = [
    "NODES", "ALL_NODES", "DI_LOCATION", "Node", "Field", "subprogram_flags",
    "UINT", "INT", "BOOL", "ENUM", "FLAGS", "STRING", "REF", "SIZE", "BOUND", "EXPRESSION_BOUND", "REF_LIST",
]  # fmt: skip


def _tag(default: str | None = None) -> Field:
    if default is None:
        return Field("tag", ENUM, at=1, names=dwarf.TAGS, limit=U16, required=True, always=True)
    return Field("tag", ENUM, at=1, names=dwarf.TAGS, limit=U16, default=dwarf.TAGS.values[default])


def _encoding(at: int) -> Field:
    return Field("encoding", ENUM, at=at, names=dwarf.ENCODINGS, limit=0xFF)


def _flags(at: int, since: int = 0) -> Field:
    return Field("flags", FLAGS, at=at, names=dwarf.DI_FLAGS, since=since)


def _needed(name: str, kind: int, at: int | None, **options: Any) -> Field:
    """A field that text must give, and that is printed even when it is null, empty or zero."""
    return Field(name, kind, at, required=True, always=True, **options)


_PTRAUTH_TAG = dwarf.TAGS.values["DW_TAG_LLVM_ptrauth_type"]
_RATIONAL = dwarf.FIXED_POINT_KINDS.values["Rational"]


def _is_ptrauth(fields: Fields) -> bool:
    return bool(fields[DI_DERIVED_TYPE.index["tag"]] == _PTRAUTH_TAG)


def _is_rational(fields: Fields) -> bool:
    return bool(fields[DI_FIXED_POINT_TYPE.index["kind"]] == _RATIONAL)


def _has_factor(fields: Fields) -> bool:
    return not _is_rational(fields) and bool(fields[DI_FIXED_POINT_TYPE.index["factor"]])


def _has_checksum(fields: Fields) -> bool:
    return bool(fields[DI_FILE.index["checksumkind"]])


def _has_plain_language(fields: Fields) -> bool:
    return fields[DI_COMPILE_UNIT.index["sourceLanguageName"]] is None


def _has_virtual_index(fields: Fields) -> bool:
    index = DI_SUBPROGRAM.index
    return bool(fields[index["virtualIndex"]] or fields[index["spFlags"]] & dwarf.SP_VIRTUALITY)


def _never(fields: Fields) -> bool:
    return False


# fmt: off
# Unlike any other reference, the scope is stored without the added one.
DI_LOCATION = Node("DILocation", code=7, min_length=5, operands="scope inlinedAt", fields=(
    Field("line", UINT, at=1, always=True),
    Field("column", UINT, at=2, limit=U16),
    _needed("scope", REF, at=3),
    Field("inlinedAt", REF, at=4),
    Field("isImplicitCode", BOOL, at=5, since=IMPLICIT_CODE.since),
    Field("atomGroup", UINT, at=6, limit=U64, since=ATOMS.since),
    Field("atomRank", UINT, at=7, limit=0xFF, since=ATOMS.since),
))

GENERIC_DI_NODE = Node(
    "GenericDINode", code=12, min_length=4, operands="header operands",
    read=hooks.read_generic, write=hooks.write_generic,
    fields=(
        _tag(),
        Field("header", STRING, at=3),
        Field("operands", REF_LIST, at=None),
    ),
)

DI_SUBRANGE = Node(
    "DISubrange", code=13, min_length=3, header=4, operands="count lowerBound upperBound stride",
    upgrade=hooks.upgrade_subrange, modern_length=5, read=hooks.read_subrange,
    fields=(
        Field("count", BOUND, at=1),
        Field("lowerBound", BOUND, at=2),
        Field("upperBound", BOUND, at=3, since=11),
        Field("stride", BOUND, at=4, since=11),
    ),
)

DI_GENERIC_SUBRANGE = Node(
    "DIGenericSubrange", code=45, since=12, min_length=5, operands="count lowerBound upperBound stride",
    fields=(
        Field("count", EXPRESSION_BOUND, at=1),
        Field("lowerBound", EXPRESSION_BOUND, at=2),
        Field("upperBound", EXPRESSION_BOUND, at=3),
        Field("stride", EXPRESSION_BOUND, at=4),
    ),
)

DI_ENUMERATOR = Node(
    "DIEnumerator", code=14, min_length=3, header=4, operands="name",
    upgrade=hooks.upgrade_enumerator, read=hooks.read_enumerator, write=hooks.write_enumerator,
    fields=(
        _needed("name", STRING, at=2),
        _needed("value", INT, at=None, limit=None),
        Field("isUnsigned", BOOL, at=None, since=7),
        Field("bit width", UINT, at=None, when=_never),  # Only bitcode has it. 0 is as many words as the value needs.
    ),
)

DI_BASIC_TYPE = Node("DIBasicType", code=15, min_length=6, size_bit=2, operands="file scope name size", fields=(
    _tag("DW_TAG_base_type"),
    Field("name", STRING, at=2),
    Field("scope", REF, at=11, since=23),
    Field("file", REF, at=9, since=23),
    Field("line", UINT, at=10, since=23),
    Field("size", SIZE, at=3),
    Field("align", UINT, at=4),
    Field("dataSize", UINT, at=8, since=22),
    _encoding(at=5),
    Field("num_extra_inhabitants", UINT, at=7, since=20),
    _flags(at=6, since=8),
))

DI_FIXED_POINT_TYPE = Node(
    "DIFixedPointType", code=49, since=21, min_length=11, size_bit=2, operands="file scope name size",
    read=hooks.read_fixed_point, write=hooks.write_fixed_point,
    fields=(
        _tag("DW_TAG_base_type"),
        Field("name", STRING, at=2),
        Field("scope", REF, at=None, since=23),
        Field("file", REF, at=None, since=23),
        Field("line", UINT, at=None, since=23),
        Field("size", SIZE, at=3),
        Field("align", UINT, at=4),
        _encoding(at=5),
        _flags(at=6),
        Field("kind", ENUM, at=7, names=dwarf.FIXED_POINT_KINDS, limit=2, always=True),
        Field("factor", INT, at=8, when=_has_factor),
        Field("numerator", INT, at=None, limit=None, when=_is_rational),
        Field("denominator", INT, at=None, limit=None, when=_is_rational),
    ),
)

DI_STRING_TYPE = Node(
    "DIStringType", code=41, since=12, min_length=8, size_bit=2,
    upgrade=hooks.upgrade_string_type, modern_length=9,
    operands="name size stringLength stringLengthExpression stringLocationExpression",
    fields=(
        _tag("DW_TAG_string_type"),
        Field("name", STRING, at=2),
        Field("stringLength", REF, at=3),
        Field("stringLengthExpression", REF, at=4),
        Field("stringLocationExpression", REF, at=5, since=14),
        Field("size", SIZE, at=6),
        Field("align", UINT, at=7),
        _encoding(at=8),
    ),
)

DI_DERIVED_TYPE = Node(
    "DIDerivedType", code=17, min_length=12, size_bit=2,
    operands="file scope name size offset baseType extraData annotations",
    read=hooks.read_derived_type, read_unless=hooks.PLAIN_DERIVED_TYPE, write=hooks.write_derived_type,
    fields=(
        _tag(),
        Field("name", STRING, at=2),
        Field("scope", REF, at=5),
        Field("file", REF, at=3),
        Field("line", UINT, at=4),
        _needed("baseType", REF, at=6),
        Field("size", SIZE, at=7),
        Field("align", UINT, at=8),
        Field("offset", SIZE, at=9),
        _flags(at=10),
        Field("extraData", REF, at=11),
        Field("dwarfAddressSpace", UINT, at=None, default=None),
        Field("annotations", REF, at=13, since=14),
        Field("ptrAuthKey", UINT, at=None, limit=7, since=19),
        Field("ptrAuthIsAddressDiscriminated", BOOL, at=None, when=_is_ptrauth, since=19),
        Field("ptrAuthExtraDiscriminator", UINT, at=None, limit=U16, since=19),
        Field("ptrAuthIsaPointer", BOOL, at=None, when=_is_ptrauth, since=19),
        Field("ptrAuthAuthenticatesNullValues", BOOL, at=None, when=_is_ptrauth, since=19),
    ),
)

DI_SUBRANGE_TYPE = Node(
    "DISubrangeType", code=48, since=21, min_length=13, size_bit=2,
    operands="file scope name size baseType lowerBound upperBound stride bias",
    fields=(
        Field("name", STRING, at=1),
        Field("scope", REF, at=4),
        Field("file", REF, at=2),
        Field("line", UINT, at=3),
        Field("size", SIZE, at=5),
        Field("align", UINT, at=6),
        _flags(at=7),
        Field("baseType", REF, at=8, always=True),
        Field("lowerBound", REF, at=9, takes_number=True),
        Field("upperBound", REF, at=10, takes_number=True),
        Field("stride", REF, at=11, takes_number=True),
        Field("bias", REF, at=12, takes_number=True),
    ),
)

DI_COMPOSITE_TYPE = Node(
    "DICompositeType", code=18, min_length=16, header=2, size_bit=4,
    operands="""file scope name size offset baseType elements vtableHolder templateParams identifier discriminator
        dataLocation associated allocated rank annotations specification bitStride""",
    read=hooks.read_composite_type, read_unless=hooks.PLAIN_COMPOSITE_TYPE, write=hooks.write_composite_type,
    fields=(
        _tag(),
        Field("name", STRING, at=2),
        Field("scope", REF, at=5),
        Field("file", REF, at=3),
        Field("line", UINT, at=4),
        Field("baseType", REF, at=6),
        Field("size", SIZE, at=7),
        Field("align", UINT, at=8),
        Field("offset", SIZE, at=9),
        Field("num_extra_inhabitants", UINT, at=22, since=20),
        _flags(at=10),
        Field("elements", REF, at=11),
        Field("runtimeLang", ENUM, at=12, names=dwarf.LANGUAGES, limit=U16),
        Field("vtableHolder", REF, at=13),
        Field("templateParams", REF, at=14),
        Field("identifier", STRING, at=15),
        Field("discriminator", REF, at=16, since=7),
        Field("dataLocation", REF, at=17, since=11),
        Field("associated", REF, at=18, since=12),
        Field("allocated", REF, at=19, since=12),
        Field("rank", BOUND, at=20, since=12),
        Field("annotations", REF, at=21, since=14),
        Field("specification", REF, at=23, since=20),
        Field("enumKind", ENUM, at=None, names=dwarf.ENUM_KINDS, default=None, since=21),
        Field("bitStride", REF, at=25, since=21),
    ),
)

DI_SUBROUTINE_TYPE = Node("DISubroutineType", code=19, min_length=3, header=2, operands="types", fields=(
    _flags(at=1),
    Field("cc", ENUM, at=3, names=dwarf.CALLING_CONVENTIONS, limit=0xFF),
    _needed("types", REF, at=2),
))

DI_FILE = Node(
    "DIFile", code=16, min_length=3, operands="filename directory checksum source",
    read=hooks.read_file, write=hooks.write_file,
    fields=(
        _needed("filename", STRING, at=1),
        _needed("directory", STRING, at=2),
        Field("checksumkind", ENUM, at=3, names=dwarf.CHECKSUM_KINDS, limit=3),
        Field("checksum", STRING, at=4, when=_has_checksum),
        Field("source", STRING, at=None, default=None, since=7),
    ),
)

DI_COMPILE_UNIT = Node(
    "DICompileUnit", code=20, min_length=14, always_distinct=True,
    operands="file producer flags splitDebugFilename enums retainedTypes globals imports macros sysroot sdk",
    read=hooks.read_compile_unit, write=hooks.write_compile_unit,
    fields=(
        Field("language", ENUM, at=None, names=dwarf.LANGUAGES, limit=U16, when=_has_plain_language),
        Field("sourceLanguageName", ENUM, at=None, names=dwarf.LANGUAGE_NAMES, limit=U16, default=None, since=22),
        Field("sourceLanguageVersion", UINT, at=22, since=22),
        _needed("file", REF, at=2),
        Field("producer", STRING, at=3),
        Field("isOptimized", BOOL, at=4, always=True),
        Field("flags", STRING, at=5),
        Field("runtimeVersion", UINT, at=6, always=True),
        Field("splitDebugFilename", STRING, at=7),
        Field("emissionKind", ENUM, at=8, names=dwarf.EMISSION_KINDS, limit=3, always=True),
        Field("enums", REF, at=9),
        Field("retainedTypes", REF, at=10),
        Field("globals", REF, at=12),
        Field("imports", REF, at=13),
        Field("macros", REF, at=15),
        Field("dwoId", UINT, at=14, limit=U64),
        Field("splitDebugInlining", BOOL, at=16, default=True),
        Field("debugInfoForProfiling", BOOL, at=17),
        Field("nameTableKind", ENUM, at=18, names=dwarf.NAME_TABLE_KINDS, limit=3, since=6, named_since=8),
        Field("rangesBaseAddress", BOOL, at=19, since=11),
        Field("sysroot", STRING, at=20, since=11),
        Field("sdk", STRING, at=21, since=11),
        Field("dialect", ENUM, at=23, names=dwarf.LANGUAGE_DIALECTS, limit=2, since=23),
    ),
)

DI_SUBPROGRAM = Node(
    "DISubprogram", code=21, min_length=18, header=6, upgrade=hooks.upgrade_subprogram, modern_length=19,
    operands="""file scope name linkageName type unit declaration retainedNodes containingType templateParams
        thrownTypes annotations targetFuncName""",
    fields=(
        Field("name", STRING, at=2),
        Field("linkageName", STRING, at=3),
        Field("scope", REF, at=1, always=True),
        Field("file", REF, at=4),
        Field("line", UINT, at=5),
        Field("type", REF, at=6),
        Field("scopeLine", UINT, at=7),
        Field("containingType", REF, at=8),
        Field("virtualIndex", UINT, at=10, when=_has_virtual_index),
        Field("thisAdjustment", INT, at=16),
        _flags(at=11),
        Field("spFlags", FLAGS, at=9, names=dwarf.SP_FLAGS, default=dwarf.SP_DEFINITION, always=True, named_since=8),
        Field("unit", REF, at=12),
        Field("templateParams", REF, at=13),
        Field("declaration", REF, at=14),
        Field("retainedNodes", REF, at=15, named_since=7),
        Field("thrownTypes", REF, at=17),
        Field("annotations", REF, at=18, since=14),
        Field("targetFuncName", STRING, at=19, since=15),
        Field("keyInstructions", BOOL, at=20, since=21),
    ),
    legacy=(
        Field("isLocal", BOOL, at=None),
        Field("isDefinition", BOOL, at=None, default=True),
        Field("isOptimized", BOOL, at=None),
        Field("virtuality", ENUM, at=None, names=dwarf.VIRTUALITIES, limit=2),
    ),
)

DI_LEXICAL_BLOCK = Node("DILexicalBlock", code=22, min_length=5, operands="file scope", fields=(
    _needed("scope", REF, at=1),
    Field("file", REF, at=2),
    Field("line", UINT, at=3),
    Field("column", UINT, at=4, limit=U16),
))

DI_LEXICAL_BLOCK_FILE = Node("DILexicalBlockFile", code=23, min_length=4, operands="file scope", fields=(
    _needed("scope", REF, at=1),
    Field("file", REF, at=2),
    _needed("discriminator", UINT, at=3),
))

DI_NAMESPACE = Node(
    "DINamespace", code=24, min_length=3, operands="scope name",
    upgrade=hooks.upgrade_namespace, modern_length=6, read=hooks.read_namespace, write=hooks.write_namespace,
    fields=(
        Field("name", STRING, at=2),
        _needed("scope", REF, at=1),
        Field("exportSymbols", BOOL, at=None),
    ),
)

DI_COMMON_BLOCK = Node(
    "DICommonBlock", code=44, since=9, min_length=6, operands="scope declaration name file",
    fields=(
        _needed("scope", REF, at=1),
        Field("declaration", REF, at=2, always=True),
        Field("name", STRING, at=3),
        Field("file", REF, at=4),
        Field("line", UINT, at=5),
    ),
)

DI_MODULE = Node(
    "DIModule", code=32, min_length=5, operands="file scope name configMacros includePath apinotes",
    upgrade=hooks.upgrade_module, modern_length=8,
    fields=(
        _needed("scope", REF, at=2),
        Field("name", STRING, at=3, required=True),
        Field("configMacros", STRING, at=4),
        Field("includePath", STRING, at=5),
        Field("apinotes", STRING, at=6, named_since=11),
        Field("file", REF, at=1, since=11),
        Field("line", UINT, at=7, since=11),
        Field("isDecl", BOOL, at=8, since=12),
    ),
)

DI_TEMPLATE_TYPE_PARAMETER = Node("DITemplateTypeParameter", code=25, min_length=3, operands="name type", fields=(
    Field("name", STRING, at=1),
    _needed("type", REF, at=2),
    Field("defaulted", BOOL, at=3, since=11),
))

DI_TEMPLATE_VALUE_PARAMETER = Node(
    "DITemplateValueParameter", code=26, min_length=5, operands="name type value",
    upgrade=hooks.upgrade_template_value, modern_length=6,
    fields=(
        _tag("DW_TAG_template_value_parameter"),
        Field("name", STRING, at=2),
        Field("type", REF, at=3),
        Field("defaulted", BOOL, at=4, since=11),
        _needed("value", REF, at=5),
    ),
)

DI_GLOBAL_VARIABLE = Node(
    "DIGlobalVariable", code=27, min_length=11, header=4, upgrade=hooks.upgrade_global_variable,
    operands="scope name file type linkageName declaration templateParams annotations",
    fields=(
        Field("name", STRING, at=2),
        Field("linkageName", STRING, at=3),
        Field("scope", REF, at=1, always=True),
        Field("file", REF, at=4),
        Field("line", UINT, at=5),
        Field("type", REF, at=6),
        Field("isLocal", BOOL, at=7, always=True),
        Field("isDefinition", BOOL, at=8, default=True, always=True),
        Field("declaration", REF, at=9),
        Field("templateParams", REF, at=10, since=8),
        Field("align", UINT, at=11),
        Field("annotations", REF, at=12, since=14),
    ),
)

DI_LOCAL_VARIABLE = Node(
    "DILocalVariable", code=28, min_length=8, header=2, upgrade=hooks.upgrade_local_variable,
    operands="scope name file type annotations",
    fields=(
        Field("name", STRING, at=2),
        Field("arg", UINT, at=6, limit=U16),
        _needed("scope", REF, at=1),
        Field("file", REF, at=3),
        Field("line", UINT, at=4),
        Field("type", REF, at=5),
        _flags(at=7),
        Field("align", UINT, at=8),
        Field("annotations", REF, at=9, since=14),
    ),
)

DI_LABEL = Node(
    "DILabel", code=40, since=7, min_length=5, operands="scope name file",
    read=hooks.read_label, write=hooks.write_label,
    fields=(
        _needed("scope", REF, at=1),
        Field("name", STRING, at=2, required=True),
        Field("file", REF, at=3, required=True),
        Field("line", UINT, at=4, required=True),
        Field("column", UINT, at=5, limit=U16, since=21),
        Field("isArtificial", BOOL, at=None, since=21),
        Field("coroSuspendIdx", UINT, at=None, default=None, since=21),
    ),
)

DI_GLOBAL_VARIABLE_EXPRESSION = Node("DIGlobalVariableExpression", code=37, min_length=3, operands="var expr", fields=(
    Field("var", REF, at=1, required=True),
    Field("expr", REF, at=2, required=True),
))

DI_OBJC_PROPERTY = Node("DIObjCProperty", code=30, min_length=8, operands="name file getter setter type", fields=(
    Field("name", STRING, at=1),
    Field("file", REF, at=2),
    Field("line", UINT, at=3),
    Field("setter", STRING, at=4, formerly_at=(21, 5)),
    Field("getter", STRING, at=5, formerly_at=(21, 4)),
    Field("attributes", UINT, at=6),
    Field("type", REF, at=7),
))

DI_IMPORTED_ENTITY = Node(
    "DIImportedEntity", code=31, min_length=6, operands="scope entity name file elements",
    upgrade=hooks.upgrade_imported_entity, modern_length=7,
    fields=(
        _tag(),
        Field("name", STRING, at=5),
        _needed("scope", REF, at=2),
        Field("entity", REF, at=3),
        Field("file", REF, at=6),
        Field("line", UINT, at=4),
        Field("elements", REF, at=7, since=14),
    ),
)

DI_MACRO = Node("DIMacro", code=33, min_length=5, operands="name value", fields=(
    _needed("type", ENUM, at=1, names=dwarf.MACRO_TYPES, limit=0xFF),
    Field("line", UINT, at=2),
    Field("name", STRING, at=3, required=True),
    Field("value", STRING, at=4),
))

DI_MACRO_FILE = Node("DIMacroFile", code=34, min_length=5, operands="file nodes", fields=(
    Field("type", ENUM, at=1, names=dwarf.MACRO_TYPES, limit=0xFF, when=_never,
          default=dwarf.MACRO_TYPES.values["DW_MACINFO_start_file"]),
    Field("line", UINT, at=2),
    _needed("file", REF, at=3),
    Field("nodes", REF, at=4),
))

DI_ASSIGN_ID = Node("DIAssignID", code=47, since=16, min_length=1, always_distinct=True, operands="", fields=())
# fmt: on

ALL_NODES = tuple(row for row in list(globals().values()) if isinstance(row, Node) and row is not DI_LOCATION)
NODES: dict[str | int, Node] = {key: row for row in ALL_NODES for key in (row.name, row.code)}
