"""What each kind of debug-info node may hold."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from ...ir import DIExpression, DILocation, DINode, MDNode, MDTuple, ValueAsMetadata, needs
from ...spec import debug_nodes as table
from ...spec import debug_rules as rules
from ...spec import dwarf
from ...spec.releases import BASELINE
from .context import Context, DebugFault, fail, require_debug
from .queries import integer_in, operands_of


class _Kinds(NamedTuple):
    """What a field may refer to. Null is allowed unless the field is in `_REQUIRED`."""

    description: str
    names: frozenset[str]
    is_list: bool = False


def _kinds(description: str, names: str = "", *others: _Kinds) -> _Kinds:
    return _Kinds(
        description, frozenset((names or description.split()[-1]).split()).union(*[each[1] for each in others])
    )


def _list_of(member: _Kinds, *, nulls: bool = False) -> _Kinds:
    return _Kinds(
        f"a tuple, each of which is {member.description}", member.names | ({"null"} if nulls else set()), True
    )


_FILE, _TUPLE = _kinds("a DIFile"), _kinds("a tuple")
_TYPE = _kinds(
    "a type", "DIBasicType DIFixedPointType DIStringType DISubrangeType DIDerivedType DICompositeType DISubroutineType"
)
_LOCAL_SCOPE = _kinds("a subprogram or a lexical block", "DISubprogram DILexicalBlock DILexicalBlockFile")
_SCOPE = _kinds("a scope", "DIFile DICompileUnit DINamespace DIModule DICommonBlock", _TYPE, _LOCAL_SCOPE)
_COMPUTED = _kinds("a number, a variable or an expression", "number DIGlobalVariable DILocalVariable DIExpression")
_NUMBER = _kinds("a constant", "number value")
_BOUND = _kinds(_COMPUTED.description, "value", _COMPUTED)
_TYPE_BOUND = _kinds(_COMPUTED.description, "DIDerivedType", _BOUND)
_TEMPLATE = _list_of(_kinds("a template parameter", "DITemplateTypeParameter DITemplateValueParameter"))
_MACROS = _list_of(_kinds("a macro", "DIMacro DIMacroFile"))
_NOT_ENTITIES = ("DIGlobalVariableExpression", "DIMacro", "DIMacroFile", "DIAssignID")
_ENTITY = _kinds("a debug-info node", " ".join(row.name for row in table.ALL_NODES if row.name not in _NOT_ENTITIES))
_PLACED = {"file": _FILE, "scope": _SCOPE}
_LOCAL = {"file": _FILE, "scope": _LOCAL_SCOPE}
_BOUNDS = ("count", "lowerBound", "upperBound", "stride")

_REFERENCES: dict[str, dict[str, _Kinds]] = {
    "DISubrange": dict.fromkeys(_BOUNDS, _BOUND),
    "DIGenericSubrange": dict.fromkeys(_BOUNDS, _COMPUTED),
    "DISubrangeType": {"baseType": _TYPE, "size": _NUMBER, **dict.fromkeys((*_BOUNDS[1:], "bias"), _TYPE_BOUND)},
    "DIBasicType": {**_PLACED, "size": _NUMBER},
    "DIFixedPointType": {**_PLACED, "size": _NUMBER},
    "DIDerivedType": {**_PLACED, "baseType": _TYPE, "size": _BOUND},
    "DICompositeType": {
        **_PLACED,
        "baseType": _TYPE,
        "size": _BOUND,
        "elements": _TUPLE,
        "vtableHolder": _TYPE,
        "templateParams": _TEMPLATE,
        "discriminator": _kinds("a DIDerivedType"),
    },
    "DISubroutineType": {"types": _list_of(_TYPE, nulls=True)},
    "DICompileUnit": {
        "file": _FILE,
        "enums": _list_of(_kinds("a DICompositeType")),
        "retainedTypes": _list_of(_kinds("a type or a subprogram", "DISubprogram", _TYPE)),
        "globals": _list_of(_kinds("a DIGlobalVariableExpression")),
        "imports": _list_of(_kinds("a DIImportedEntity")),
        "macros": _MACROS,
    },
    "DISubprogram": {
        **_PLACED,
        "type": _kinds("a DISubroutineType"),
        "containingType": _TYPE,
        "unit": _kinds("a DICompileUnit"),
        "templateParams": _TEMPLATE,
        "declaration": _kinds("a DISubprogram"),
        "retainedNodes": _list_of(
            _kinds("a local entity", "DILocalVariable DILabel DIImportedEntity DIGlobalVariableExpression", _TYPE)
        ),
        "thrownTypes": _list_of(_TYPE),
    },
    "DILexicalBlock": _LOCAL,
    "DILexicalBlockFile": _LOCAL,
    "DINamespace": {"scope": _SCOPE},
    "DICommonBlock": {"scope": _SCOPE, "declaration": _kinds("a DIGlobalVariable")},
    "DITemplateTypeParameter": {"type": _TYPE},
    "DITemplateValueParameter": {"type": _TYPE},
    "DIGlobalVariable": {**_PLACED, "type": _TYPE, "declaration": _kinds("a DIDerivedType")},
    "DILocalVariable": {**_LOCAL, "type": _TYPE},
    "DILabel": _LOCAL,
    "DIGlobalVariableExpression": {"var": _kinds("a DIGlobalVariable"), "expr": _kinds("a DIExpression")},
    "DIObjCProperty": {"file": _FILE, "type": _TYPE},
    "DIImportedEntity": {"scope": _SCOPE, "entity": _ENTITY},
    "DIMacroFile": {"file": _FILE, "nodes": _MACROS},
}
_REQUIRED = {
    "DIGenericSubrange": ("lowerBound", "stride"),
    "DICompileUnit": ("file",),
    "DIGlobalVariableExpression": ("var",),
    **dict.fromkeys(("DILexicalBlock", "DILexicalBlockFile", "DILocalVariable", "DILabel"), ("scope",)),
    **dict.fromkeys(("DIModule", "DIMacro"), ("name",)),
}


def _tags(names: str) -> frozenset[int]:
    return frozenset(dwarf.TAGS.values[f"DW_TAG_{name}"] for name in names.split())


_POINTERS = _tags("pointer_type reference_type rvalue_reference_type")
_TAGS = {
    "DIBasicType": _tags("base_type unspecified_type string_type"),
    "DIFixedPointType": _tags("base_type"),
    "DIStringType": _tags("string_type"),
    "DIDerivedType": _POINTERS
    | _tags("typedef ptr_to_member_type const_type immutable_type volatile_type restrict_type atomic_type member")
    | _tags("LLVM_ptrauth_type variable inheritance friend set_type template_alias"),
    "DICompositeType": _tags(
        "array_type structure_type union_type enumeration_type class_type variant_part variant namelist"
    ),
    "DITemplateValueParameter": _tags(
        "template_value_parameter GNU_template_template_param GNU_template_parameter_pack"
    ),
    "DIImportedEntity": _tags("imported_module imported_declaration"),
}
_EXCLUSIVE_FLAGS = (
    ("LValueReference", "RValueReference"),
    ("TypePassByValue", "TypePassByReference"),
    ("BigEndian", "LittleEndian"),
)
_CHECKSUM_DIGITS = {1: 32, 2: 40, 3: 64}
_NUMBER_KINDS = (table.UINT, table.INT, table.BOOL, table.ENUM, table.FLAGS)


def kind_of(metadata: Any) -> str:
    if isinstance(metadata, DINode):
        return metadata.kind.name
    if isinstance(metadata, MDNode):
        return "tuple" if isinstance(metadata, MDTuple) else type(metadata).__name__
    if isinstance(metadata, ValueAsMetadata):
        return "value"
    return "null" if metadata is None else "number" if isinstance(metadata, int) else "string"


def is_local_scope(metadata: Any) -> bool:
    return isinstance(metadata, DINode) and metadata.kind.name in _LOCAL_SCOPE.names


def subprogram_of(context: Context, scope: Any) -> DINode | None:
    """None if the chain of scopes is broken."""
    known = context.memo(subprogram_of)
    path = []
    while scope not in known:
        known[scope] = scope if kind_of(scope) == "DISubprogram" else None
        path.append(scope)
        if known[scope] is None and is_local_scope(scope):
            scope = scope["scope"]
    found: DINode | None = known[scope]
    for each in path:
        known[each] = found
    return found


def _tag_name(node: DINode) -> str:
    return dwarf.TAGS.spell(node.number("tag")).removeprefix("DW_TAG_")


def _has_flag(node: DINode, name: str) -> bool:
    return bool(node.number("flags") & dwarf.DI_FLAGS.values[f"DIFlag{name}"])


def _is_declaration(node: Any) -> bool:
    return kind_of(node) == "DISubprogram" and not node.number("spFlags") & dwarf.SP_DEFINITION


def check_debug_node(context: Context, node: MDNode) -> None:
    if isinstance(node, DILocation):
        _check_location(context, node)
        context.need(*needs.of_debug_node(node))
    elif isinstance(node, DIExpression):
        _check_expression(context, node)
    elif isinstance(node, DINode):
        name = node.kind.name
        _check_plain_fields(node)
        context.need(*needs.of_debug_node(node))
        if context.module.dialect < BASELINE:
            from ...spec.older_debug import features_of

            context.need(*features_of(node.kind, node.fields))
        if name in _TAGS:
            _check_tag(context, node)
        if name in _TYPE.names and node.get("line") and node.get("file") is None:
            context.enforce_debug(rules.PLACED_TYPES, False)
        for field in _REQUIRED.get(name, ()):
            require_debug(node[field] not in (None, ""), f"a {name} needs '{field}'")
        for field, wanted in _REFERENCES.get(name, {}).items():
            held = node[field]
            if held is not None and not _fits(context, held, wanted):
                raise DebugFault(f"the '{field}' of a {name} must be {wanted.description}")
        require_debug(node.distinct or not node.kind.always_distinct, "this kind of node must be distinct")
        if name in _RULES:
            _RULES[name](context, node)


def _check_expression(context: Context, expression: DIExpression) -> None:
    if expression.numbers == (dwarf.OPS.values["DW_OP_entry_value"], 1) and context.has(rules.STANDARD_ENTRY_VALUES):
        return
    require_debug(dwarf.is_valid_expression(expression.numbers), "this is not a valid DWARF expression")
    for position, (operation, *_) in enumerate(dwarf.split_operations(expression.numbers)):
        if operation in rules.LATER_OPERATIONS:
            context.enforce_debug(rules.LATER_OPERATIONS[operation], False)
        context.enforce_debug(rules.LEADING_ENTRY_VALUES, operation != dwarf.OP_ENTRY_VALUE or not position)
        context.enforce_debug(
            rules.LONE_ENTRY_VALUES, operation != dwarf.OP_ENTRY_VALUE or len(expression.numbers) == 2
        )


def _check_tag(context: Context, node: DINode) -> None:
    name, tag = node.kind.name, dwarf.TAGS.spell(node.number("tag"))
    rule = rules.LATER_TAGS.get((name, tag))
    if node.number("tag") not in _TAGS[name] or (rule is not None and context.has(rule)):
        raise DebugFault(f"a {name} cannot have the tag {tag}")


def _check_plain_fields(node: DINode) -> None:
    for field, value in zip(node.kind.fields, node.fields):
        if value is field.default:
            continue
        if field.kind in _NUMBER_KINDS:
            fits = isinstance(value, int) and (value >= 0 or field.kind == table.INT)
        else:
            fits = field.kind != table.STRING or isinstance(value, str)
        if not fits:
            fail(f"the '{field.name}' of a {node.kind.name} cannot be {value!r}")


def _fits(context: Context, held: Any, wanted: _Kinds) -> bool:
    if not wanted.is_list:
        return kind_of(held) in wanted.names
    known = context.memo(_fits)
    if held not in known:
        known[held] = frozenset(map(kind_of, operands_of(held)))
    return isinstance(held, MDTuple) and known[held] <= wanted.names


def _check_location(context: Context, location: DILocation) -> None:
    require_debug(is_local_scope(location.scope), "a location's scope must be a subprogram or a lexical block")
    fits = not (_is_declaration(location.scope) and context.has(rules.DEFINED_SCOPES))
    require_debug(fits, "a location's scope cannot be a declaration")
    inlined_at = location.inlined_at
    require_debug(inlined_at is None or isinstance(inlined_at, DILocation), "'inlinedAt' must be a location")
    require_debug(location.line >= 0 and location.column >= 0, "a line or column cannot be negative")


def _check_generic(context: Context, node: DINode) -> None:
    require_debug(node.number("tag"), "a GenericDINode needs a tag")


def _check_subrange(context: Context, node: DINode) -> None:
    count = node["count"]
    require_debug(count is None or node["upperBound"] is None, "a subrange cannot have both 'count' and 'upperBound'")
    if count is None and node["upperBound"] is None and context.has(rules.BOUNDED_SUBRANGES):
        units = context.module.named_metadata.get("llvm.dbg.cu", ())
        languages = [dwarf.LANGUAGES.spell(each.number("language", 0)) for each in units if isinstance(each, DINode)]
        context.enforce_debug(rules.BOUNDED_SUBRANGES, any("Fortran" in each for each in languages))
        context.enforce_debug(rules.ASSUMED_SIZES, False)
    context.enforce_debug(rules.PLAIN_COUNTS, not isinstance(count, DIExpression) or node.kind.name != "DISubrange")
    number = count if isinstance(count, int) else getattr(integer_in(count), "signed", 0)
    require_debug(number >= -1 or node.kind.name != "DISubrange", "a subrange's 'count' cannot be below -1")


def _check_flags(context: Context, node: DINode) -> None:
    for first, second in _EXCLUSIVE_FLAGS:
        if _has_flag(node, first) and _has_flag(node, second):
            raise DebugFault(f"DIFlag{first} and DIFlag{second} cannot stand together")


def _check_fixed_point(context: Context, node: DINode) -> None:
    encoding = dwarf.ENCODINGS.spell(node.number("encoding"))
    require_debug(encoding.endswith("signed_fixed"), "a fixed-point type needs a fixed-point encoding")
    is_rational = node["kind"] == "Rational"
    unused = ("factor",) if is_rational else ("numerator", "denominator")
    require_debug(not any(node[field] for field in unused), f"this kind of fixed-point type has no '{unused[0]}'")


def _check_derived(context: Context, node: DINode) -> None:
    tag, base = _tag_name(node), node["baseType"]
    fits = node["dwarfAddressSpace"] is None or node.number("tag") in _POINTERS
    require_debug(fits, "only a pointer or reference type can have a DWARF address space")
    context.enforce_debug(rules.SPACED_RVALUES, node["dwarfAddressSpace"] is None or tag != "rvalue_reference_type")
    if tag in ("member", "inheritance", "variable"):
        extra = node["extraData"]
        is_wrapped = [kind_of(each) for each in operands_of(extra)] == ["value"]
        fits = is_wrapped or kind_of(extra) in ("null", "value", "string", "DIObjCProperty")
        context.enforce_debug(rules.MEMBER_DATA, fits)
    if tag == "variable":
        require_debug(_has_flag(node, "StaticMember"), "only a static member can have the tag DW_TAG_variable")
    elif tag == "ptr_to_member_type":
        require_debug(kind_of(node["extraData"]) in {"null", *_TYPE.names}, "a pointer to member needs a class")
    elif tag == "set_type" and base is not None:
        if kind_of(base) == "DIBasicType":
            fits = dwarf.ENCODINGS.spell(base.number("encoding")).endswith(("signed", "signed_char", "boolean"))
        else:
            fits = kind_of(base) == "DISubrangeType" or base.number("tag") in _tags("enumeration_type")
        require_debug(fits, "a set's base type must be an enumeration, a subrange or an integer")


def _check_composite(context: Context, node: DINode) -> None:
    tag, elements = _tag_name(node), operands_of(node["elements"])
    _check_flags(context, node)
    context.enforce_debug(rules.NO_BLOCK_STRUCTS, not _has_flag(node, "ReservedBit4"))
    if tag in ("class_type", "union_type"):
        context.enforce_debug(rules.PLACED_CLASSES, node["file"] is not None and node["file"]["filename"])
    context.enforce_debug(rules.NO_NULL_ELEMENTS, None not in elements)
    if _has_flag(node, "Vector"):
        fits = [kind_of(each) for each in elements] in (["DISubrange"], ["DISubrangeType"])
        context.enforce_debug(rules.SIZED_VECTORS, fits)
    require_debug(node["discriminator"] is None or tag == "variant_part", "only a variant part has a 'discriminator'")
    if tag == "array_type":
        context.enforce_debug(rules.TYPED_ARRAYS, node["baseType"] is not None)
    else:
        for field in ("dataLocation", "associated", "allocated", "rank"):
            require_debug(node[field] is None, f"only an array can have '{field}'")


def _check_file(context: Context, node: DINode) -> None:
    if node.number("checksumkind"):
        digits = _CHECKSUM_DIGITS.get(node.number("checksumkind"), 0)
        fits = digits and re.fullmatch(f"[0-9a-fA-F]{{{digits}}}", node["checksum"])
        context.enforce_debug(rules.WHOLE_CHECKSUMS, fits)


def _check_unit(context: Context, node: DINode) -> None:
    context.compile_units.append(node)
    require_debug(node["file"]["filename"], "a compile unit's file needs a name")
    fits = all(_tag_name(each) == "enumeration_type" for each in operands_of(node["enums"]))
    require_debug(fits, "'enums' must list enumerations")
    for field in ("enums", "globals", "imports"):
        fits = not any(is_local_scope(_scope_of(each)) for each in operands_of(node[field]))
        context.enforce_debug(rules.GLOBAL_LISTS, fits)
    for each in operands_of(node["retainedTypes"]):
        require_debug(
            kind_of(each) != "DISubprogram" or _is_declaration(each), "'retainedTypes' cannot list definitions"
        )


def _check_subprogram(context: Context, node: DINode) -> None:
    _check_flags(context, node)
    require_debug(node["file"] is not None or not node["line"], "a subprogram with a line needs a file")
    declaration = node["declaration"]
    require_debug(declaration is None or _is_declaration(declaration), "'declaration' cannot be a definition")
    if _is_declaration(node):
        require_debug(node["unit"] is None, "a subprogram's declaration cannot have a compile unit")
        context.enforce_debug(rules.PLAIN_DECLARATIONS, declaration is None)
        require_debug(not _has_flag(node, "AllCallsDescribed"), "only a definition can have DIFlagAllCallsDescribed")
    else:
        require_debug(node.distinct, "a subprogram's definition must be distinct")
        require_debug(node["unit"] is not None, "a subprogram's definition needs a compile unit")
    context.enforce_debug(rules.TYPED_SUBPROGRAMS, node["type"] is not None)
    _check_retained(context, node)


def _scope_of(entity: DINode) -> Any:
    variable = entity.get("var", entity)
    return variable.get("scope") if isinstance(variable, DINode) else None


def _check_retained(context: Context, subprogram: DINode) -> None:
    parameters: dict[int, DINode] = {}
    for each in operands_of(subprogram["retainedNodes"]):
        kind = "type" if each.kind.name in _TYPE.names else each.kind.name
        if kind in rules.LATER_RETAINED and context.has(rules.LATER_RETAINED[kind]):
            raise DebugFault(f"{rules.LATER_RETAINED[kind].what} {kind}")
        if kind != "type":  # LLVM takes a stray type off the list as it reads.
            context.enforce_debug(rules.OWN_RETAINED, subprogram_of(context, _scope_of(each)) is subprogram)
        if each.get("arg"):
            context.enforce_debug(
                rules.RETAINED_PARAMETERS, is_same_variable(parameters.setdefault(each["arg"], each), each)
            )


def is_same_variable(first: DINode, second: DINode) -> bool:
    """Whether LLVM would merge the two."""
    return first is second or (first.fields == second.fields and not second.distinct)


def _check_lexical_block(context: Context, node: DINode) -> None:
    fits = not (_is_declaration(node["scope"]) and context.has(rules.DEFINED_SCOPES))
    require_debug(fits, "a lexical block's scope cannot be a declaration")
    require_debug(node.get("line") or not node.get("column"), "a lexical block with a column needs a line")


def _check_global_variable(context: Context, node: DINode) -> None:
    context.enforce_debug(rules.NAMED_VARIABLES, node["name"])
    require_debug(node["type"] is not None or not node["isDefinition"], "a global variable's definition needs a type")
    context.enforce_debug(rules.TYPED_EXTERNALS, node["type"] is not None)


def _check_local_variable(context: Context, node: DINode) -> None:
    context.enforce_debug(rules.DATA_VARIABLES, kind_of(node["type"]) != "DISubroutineType")


def _check_global_expression(context: Context, node: DINode) -> None:
    if node["expr"] is not None and context.has(rules.GLOBAL_FRAGMENTS):
        check_fragment(context, node["var"], node["expr"])


def _check_macro(context: Context, node: DINode) -> None:
    allowed = ("define", "undef") if node.kind.name == "DIMacro" else ("start_file",)
    fits = dwarf.MACRO_TYPES.spell(node.number("type")).removeprefix("DW_MACINFO_") in allowed
    require_debug(fits, f"a {node.kind.name} cannot have this type")


def _size_of(context: Context, type: Any) -> int:
    """In bits, through typedefs and qualifiers; 0 if it is not known."""
    known = context.memo(_size_of)
    path = []
    while type not in known:
        size = type.get("size", 0) if isinstance(type, DINode) else 0
        known[type] = size if isinstance(size, int) else 0
        path.append(type)
        if not size and kind_of(type) == "DIDerivedType":
            type = type["baseType"]
    known.update(dict.fromkeys(path, known[type]))
    return int(known[type])


def check_fragment(context: Context, variable: DINode, expression: DIExpression) -> None:
    if dwarf.OP_FRAGMENT not in expression.numbers[-3:-2]:
        return
    operation, *arguments = dwarf.split_operations(expression.numbers)[-1]
    whole = _size_of(context, variable["type"])
    if operation == dwarf.OP_FRAGMENT and len(arguments) == 2 and whole:
        offset, size = arguments
        require_debug(offset + size <= whole, "the fragment lies outside its variable")
        require_debug(size != whole, "a fragment cannot cover its whole variable")


_RULES: dict[str, Callable[[Context, DINode], None]] = {
    "GenericDINode": _check_generic,
    "DISubrange": _check_subrange,
    "DIGenericSubrange": _check_subrange,
    "DIFixedPointType": _check_fixed_point,
    "DIDerivedType": _check_derived,
    "DICompositeType": _check_composite,
    "DISubroutineType": _check_flags,
    "DIFile": _check_file,
    "DICompileUnit": _check_unit,
    "DISubprogram": _check_subprogram,
    "DILexicalBlock": _check_lexical_block,
    "DILexicalBlockFile": _check_lexical_block,
    "DIGlobalVariable": _check_global_variable,
    "DILocalVariable": _check_local_variable,
    "DIGlobalVariableExpression": _check_global_expression,
    "DIMacro": _check_macro,
    "DIMacroFile": _check_macro,
}
