"""The rules of debug info that only some releases' verifiers have. LLVM drops debug info that breaks one."""

from __future__ import annotations

from .dwarf import OPS
from .features import with_debug_info
from .releases import Feature
from .verifier_rules import Rule


def _node(node: str, rest: str = "") -> str:
    return with_debug_info("", f"!a = !{{!6}}\n!6 = {node}\n{rest}")


def _listed(owner: str, field: str, node: str, rest: str = "") -> str:
    """An example in which the subprogram or the compile unit lists !6."""
    return with_debug_info("", f"!6 = {node}\n{rest}").replace(f"{owner}(", f"{owner}({field}: !{{!6}}, ", 1)


def _described(kind: str, value: str, expression: str = "") -> str:
    return with_debug_info(
        f"call void @llvm.dbg.{kind}(metadata {value}, metadata !4, metadata !DIExpression({expression})), !dbg !5",
        f"declare void @llvm.dbg.{kind}(metadata, metadata, metadata)",
    )


_TYPE = '!DIBasicType(name: "t")'
_ENUM = "!DICompositeType(tag: DW_TAG_enumeration_type, scope: !3)"
_IMPORT = "!DIImportedEntity(tag: DW_TAG_imported_module, scope: !3)"
_STATIC = (
    f'!DIGlobalVariableExpression(var: !DIGlobalVariable(name: "v", scope: !3, type: {_TYPE}), expr: !DIExpression())'
)
_DECLARATION = "!DISubprogram(isDefinition: false, type: !DISubroutineType(types: null))"
_RETAINED = "DISubprogram", "retainedNodes"

# The tags that a kind of node could not always have.
LATER_TAGS = {
    (kind, f"DW_TAG_{tag}"): Rule("cannot have the tag", _node(f"!{kind}(tag: DW_TAG_{tag}, {fields})"), until=until)
    for kind, tag, fields, until in (
        ("DICompositeType", "variant_part", "size: 8", 6),
        ("DIBasicType", "string_type", "size: 8", 11),
        ("DIDerivedType", "set_type", "baseType: null", 12),
        ("DIDerivedType", "immutable_type", "baseType: null", 13),
        ("DICompositeType", "namelist", "size: 8", 13),
        ("DIDerivedType", "variable", "baseType: null, flags: DIFlagStaticMember", 17),
        ("DIDerivedType", "template_alias", "baseType: null", 18),
        ("DIDerivedType", "LLVM_ptrauth_type", "baseType: null", 18),
        ("DICompositeType", "variant", "size: 8", 20),
    )
}
# Likewise the operations of an expression.
LATER_OPERATIONS = {
    OPS.values[f"DW_OP_{name}"]: Rule(
        f"an expression cannot have DW_OP_{name}", _node(f"!DIExpression(DW_OP_{name}{arguments})"), until=until
    )
    for until, names, arguments in (
        (5, "mul", ""),
        (6, "dup and div mod not or shl shr shra xor lit0", ""),
        (8, "deref_size LLVM_tag_offset", ", 1"),
        (8, "LLVM_convert", ", 8, 5"),
        (9, " ".join(f"reg{number}" for number in range(32)), ""),
        (9, " ".join(f"breg{number}" for number in range(32)) + " regx LLVM_entry_value", ", 1"),
        (9, "bregx", ", 1, 1"),
        (10, "push_object_address", ""),
        (11, "over LLVM_implicit_pointer", ""),
        (11, "consts", ", 1"),
        (12, "LLVM_arg", ", 0"),
        (16, "eq ne gt ge lt le", ""),
        (18, "LLVM_extract_bits_sext LLVM_extract_bits_zext", ", 0, 8"),
        (21, "rot neg abs", ""),
    )
    for name in names.split()
}
# Likewise what a subprogram can retain.
LATER_RETAINED = {
    kind: Rule("'retainedNodes' cannot list a", _listed(*_RETAINED, node), until=until)
    for kind, node, until in (
        ("DIImportedEntity", _IMPORT, 16),
        ("type", _ENUM, 22),
        ("DIGlobalVariableExpression", _STATIC, 22),
    )
}
OWN_RETAINED = Rule(
    "each of 'retainedNodes' must belong to the subprogram",
    _listed(
        *_RETAINED,
        "!DILocalVariable(scope: !7)",
        "!7 = distinct !DISubprogram(unit: !1, type: !DISubroutineType(types: null))",
    ),
    since=22,
)
RETAINED_PARAMETERS = Rule(
    "'retainedNodes' lists two variables for one parameter",
    _listed(
        *_RETAINED, "!DILocalVariable(scope: !3, arg: 1)", '!7 = !DILocalVariable(name: "b", scope: !3, arg: 1)'
    ).replace("!{!6}", "!{!6, !7}"),
    since=23,
)
GLOBAL_LISTS = Rule(
    "a compile unit cannot list what is local to a function", _listed("DICompileUnit", "imports", _IMPORT), since=23
)
TYPED_SUBPROGRAMS = Rule("a subprogram needs a type", _node("!DISubprogram(isDefinition: false)"), since=23)
PLAIN_DECLARATIONS = Rule(
    "a declaration cannot have a 'declaration'",
    _node("!DISubprogram(isDefinition: false, declaration: !6, type: !DISubroutineType(types: null))"),
    since=17,
)
PLACED_TYPES = Rule(
    "a type with a line needs a file", _node("!DIDerivedType(tag: DW_TAG_typedef, baseType: null, line: 1)"), since=23
)
MEMBER_DATA = Rule(
    "a member's 'extraData' must be a constant, a string or a property",
    _node("!DIDerivedType(tag: DW_TAG_member, baseType: null, extraData: !2)"),
    since=22,
)
NO_NULL_ELEMENTS = Rule(
    "'elements' cannot hold null", _node("!DICompositeType(tag: DW_TAG_structure_type, elements: !{null})"), since=20
)
TYPED_ARRAYS = Rule("an array needs a base type", _node("!DICompositeType(tag: DW_TAG_array_type)"), since=18)
BOUNDED_SUBRANGES = Rule("a subrange needs 'count' or 'upperBound'", _node("!DISubrange(lowerBound: 1)"), until=18)
NAMED_VARIABLES = Rule("a global variable needs a name", _node(f"!DIGlobalVariable(type: {_TYPE})"), until=14)
NO_ENTRY_VALUES = Rule(
    "a variable cannot be described by an entry value",
    _described("value", "i32* %p", "DW_OP_LLVM_entry_value, 1").replace("i32* %p", "i32* swiftasync %p", 1),
    until=16,
)
_ARGUMENT_ENTRY = "DW_OP_LLVM_arg, 0, DW_OP_LLVM_entry_value, 1"
LEADING_ENTRY_VALUES = Rule("an entry value must come first", _node(f"!DIExpression({_ARGUMENT_ENTRY})"), until=15)
ARGUMENT_ENTRY_VALUES = Rule(
    "only a 'swiftasync' parameter can be described by its entry value",
    _described("value", "i32 %x", _ARGUMENT_ENTRY),
    since=18,
)
LONE_ENTRY_VALUES = Rule(
    "nothing can follow an entry value", _node("!DIExpression(DW_OP_LLVM_entry_value, 1, DW_OP_stack_value)"), until=12
)
STANDARD_ENTRY_VALUES = Feature("DW_OP_entry_value", since=9, until=9)
CONFINED_LOCATIONS = Rule(
    "a DILocation cannot stand in this node", with_debug_info("fence acquire, !a !{!5}"), since=11
)
ATTACHED_SUBPROGRAMS = Rule(  # Until then it was enough for the subprogram to have the function's name.
    "the location is not within this function's DISubprogram",
    with_debug_info("", '!6 = distinct !DISubprogram(name: "f", unit: !1)').replace("1, scope: !3", "1, scope: !6"),
    since=11,
)
SPACED_RVALUES = Rule(
    "an rvalue reference cannot have a DWARF address space",
    _node("!DIDerivedType(tag: DW_TAG_rvalue_reference_type, baseType: null, dwarfAddressSpace: 1)"),
    until=8,
)
PLAIN_PROTOTYPES = Rule(
    "a declaration cannot have a !dbg",
    with_debug_info("", "declare !dbg !DISubprogram(isDefinition: false) void @g()"),
    until=8,
)
LOCATED_CALLS = Rule(
    "a call of a function with a !dbg needs a location",
    with_debug_info(
        "call void @g()", "define weak void @g() !dbg !6 {ret void}\n!6 = distinct !DISubprogram(unit: !1)"
    ),
    until=15,
)
DISTINCT_DEFINITIONS = Rule(
    "a definition's !dbg must be distinct",
    with_debug_info("", f"define void @g() !dbg {_DECLARATION} {{ret void}}"),
    since=12,
)
OWN_LOOP_LOCATIONS = Rule(
    "the location is not within this function's DISubprogram",
    with_debug_info(
        "br label %a, !llvm.loop !6\na:",
        "!6 = distinct !{!6, !DILocation(line: 1, scope: !7)}\n!7 = distinct !DISubprogram(unit: !1)",
    ),
    since=9,
)
PLACED_CLASSES = Rule(
    "a class or union needs a file with a name", _node("!DICompositeType(tag: DW_TAG_union_type)"), until=11
)
TYPED_EXTERNALS = Rule(
    "a global variable's declaration needs a type",
    _node('!DIGlobalVariable(name: "v", isDefinition: false)'),
    since=6,
    until=10,
)
NO_BLOCK_STRUCTS = Rule(
    "DIFlagBlockByrefStruct is no longer supported",
    _node("!DICompositeType(tag: DW_TAG_structure_type, flags: 16)"),
    since=10,
)
SIZED_VECTORS = Rule(
    "a vector's 'elements' must be one subrange",
    _node(f"!DICompositeType(tag: DW_TAG_array_type, baseType: {_TYPE}, flags: DIFlagVector)"),
    since=7,
)
DATA_VARIABLES = Rule(
    "a local variable cannot have the type of a function",
    _node("!DILocalVariable(scope: !3, type: !DISubroutineType(types: null))"),
    since=8,
)
WHOLE_CHECKSUMS = Rule(
    "the checksum does not fit its kind",
    _node('!DIFile(filename: "a", directory: "", checksumkind: CSK_MD5, checksum: "a")'),
    since=7,
)
DEFINED_SCOPES = Rule("scope cannot be a declaration", _node(f"!DILexicalBlock(scope: {_DECLARATION})"), since=6)
GLOBAL_FRAGMENTS = Rule(
    "a fragment cannot cover its whole variable",
    _node(_STATIC.replace('"t"', '"t", size: 8').replace("()", "(DW_OP_LLVM_fragment, 0, 8)")),
    since=6,
)
ASSUMED_SIZES = Rule(
    "a subrange needs 'count' or 'upperBound', in Fortran too",
    _node("!DISubrange(lowerBound: 1)").replace("C99", "Fortran90"),
    until=11,
)
PLAIN_COUNTS = Rule(
    "a subrange's 'count' cannot be an expression", _node("!DISubrange(count: !DIExpression())"), until=12
)
DECLARED_ADDRESSES = Rule(
    "a declared variable's place must be a pointer or an integer", _described("declare", "float 0.0"), since=21
)
