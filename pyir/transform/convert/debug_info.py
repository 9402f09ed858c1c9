"""Debug info: records and intrinsics become one another, and nodes lose what the release cannot say."""

from __future__ import annotations

from functools import cache
from typing import Any

from ...errors import warn
from ...ir import (
    DIExpression,
    DILocation,
    DINode,
    MDNode,
    MDTuple,
    Module,
    Variable,
    debug_node,
)
from ...ir.stripping import strip_debug
from ...ir.upgrade.module_flags import DEBUG_INFO_VERSION, debug_info_version
from ...spec import conversions, dwarf, features
from ...spec import debug_rules as rules
from ...spec.debug_nodes import NODES, SIZE, Field, Node
from ...spec.releases import BASELINE, lacks
from ...spec.verifier_rules import forbids
from .debug_descriptions import convert_descriptions
from .debug_expressions import lowered_expression
from .debug_lists import convert_lists
from .module_flags import drop_flags

_ASSIGNMENTS = NODES["DIAssignID"]


def convert_debug_info(module: Module, nodes: list[MDNode], source: int) -> None:
    release = module.dialect
    if "llvm.dbg.cu" in module.named_metadata and debug_info_version(module) != DEBUG_INFO_VERSION:
        # No release checks such debug info, and some crash on it before they come to drop it.
        warn("dropped debug info that has no valid 'Debug Info Version', as LLVM does")
        strip_debug(module)
    debug_nodes = [node for node in nodes if isinstance(node, DINode)]
    convert_descriptions(module, bool(debug_nodes))
    if min(source, release) < BASELINE:
        from .debug_older import convert_older

        convert_older(module, nodes, source)
    if lacks(release, features.ATOMS):
        for location in nodes:
            if isinstance(location, DILocation):
                location.atom_group = location.atom_rank = 0
    is_own = source == release or (module.is_dialect_guessed and release < BASELINE)
    declares_methods = lacks(release, conversions.DEFINITIONS_IN_SHARED_TYPES) and not is_own
    for node in debug_nodes:
        _convert_node(node, release)
        if declares_methods and node.kind_name == "DISubprogram":
            _declare_method(node)
    convert_lists(debug_nodes, release)
    _convert_globals(module)
    if lacks(release, _ASSIGNMENTS):
        drop_flags(module, "debug-info-assignment-tracking")


def _convert_node(node: DINode, release: int) -> None:
    if release < node.kind.since and node.kind_name in ("DIFixedPointType", "DISubrangeType"):
        _as_basic_type(node)
    if node.number("sourceLanguageName") and release < node.kind.fields[node.kind.index["sourceLanguageName"]].since:
        name = dwarf.LANGUAGE_NAMES.spell(node.number("sourceLanguageName")).removeprefix(dwarf.LANGUAGE_NAMES.prefix)
        node["language"] = dwarf.LANGUAGES.values.get(f"DW_LANG_{name}", dwarf.LANGUAGES.values["DW_LANG_C99"])
    for index, field in _changing_fields(node.kind):
        value = node.fields[index]
        if release < field.since or (
            field.kind == SIZE and not features.SIZES_AS_METADATA.exists_in(release) and not isinstance(value, int)
        ):
            node.fields[index] = field.default
        elif field.names is not None and value:
            node.fields[index] = _older_keyword(node, field.names, value, release)
    if isinstance(elements := node.get("elements"), MDTuple) and rules.NO_NULL_ELEMENTS.exists_in(release):
        if None in elements.operands:
            node["elements"] = MDTuple(each for each in elements if each is not None)
    if node.kind_name == "DISubprogram" and node["type"] is None and rules.TYPED_SUBPROGRAMS.exists_in(release):
        node["type"] = debug_node("DISubroutineType", types=MDTuple([]))
    if (
        node.kind_name.endswith("Type")
        and node.get("line")
        and not node["file"]
        and rules.PLACED_TYPES.exists_in(release)
    ):
        node["line"] = 0


@cache
def _changing_fields(kind: Node) -> list[tuple[int, Field]]:
    return [(at, field) for at, field in enumerate(kind.fields) if at in kind.changing or field.names is not None]


def _older_keyword(node: DINode, names: dwarf.Names, value: int, release: int) -> int:
    """The value, or the nearest that the release knows."""
    if isinstance(names, dwarf.Flags):
        return value & ~_later_flags(names, release)
    word = names.spell(value)
    if word in conversions.OLDER_TAGS and forbids(release, rules.LATER_TAGS.get((node.kind_name, word))):
        return names.values[conversions.OLDER_TAGS[word]]
    if word == "Apple" and lacks(release, conversions.APPLE_NAME_TABLES):
        return names.values["Default"]
    if release < names.since.get(value, 0) and word in conversions.OLDER_KEYWORDS:
        return names.values[conversions.OLDER_KEYWORDS[word]]
    return value


@cache
def _later_flags(names: dwarf.Flags, release: int) -> int:
    """A bit that had another name there is left to `debug_older`."""
    later = sum(bit for bit, since in names.since.items() if release < since)
    kept = dwarf.SP_MAIN if names is dwarf.SP_FLAGS else 0  # It was among the other flags.
    return later & ~kept & ~sum(bit for bit, row in names.retired.values() if row.exists_in(release))


def _declare_method(method: DINode) -> None:
    """A type that is shared between units must hold a method's declaration, where Rust once put the definition."""
    scope, is_definition = method["scope"], method.number("spFlags") & dwarf.SP_DEFINITION
    if is_definition and not method["declaration"] and isinstance(scope, DINode) and scope.get("identifier"):
        declaration = method["declaration"] = DINode(method.kind, list(method.fields))
        declaration["spFlags"] = declaration.number("spFlags") & ~dwarf.SP_DEFINITION
        declaration["unit"] = declaration["retainedNodes"] = None


def _as_basic_type(node: DINode) -> None:
    warn(f"the debug type '{node['name']}' loses its scale or bounds, which a {node.kind_name} is needed for")
    basic = NODES["DIBasicType"]
    node.kind, node.fields = basic, [node.number(field.name, field.default) for field in basic.fields]


def _convert_globals(module: Module) -> None:
    """Drops the variables that the release cannot describe. Those with no name are string literals."""
    release, address_bits = module.dialect, module.data_layout.pointer_bits()

    def is_lost(node: Any) -> bool:
        if not isinstance(node, DINode) or not isinstance(node.get("var"), DINode):
            return False
        if isinstance(node["expr"], DIExpression):
            expression = lowered_expression(node["expr"], release, address_bits)
            if expression is None:
                return True
            node["expr"] = expression
        return not node["var"].get("name") and rules.NAMED_VARIABLES.exists_in(release)

    for unit in module.named_metadata.get("llvm.dbg.cu", []):
        if isinstance(unit, DINode) and isinstance(unit.get("globals"), MDTuple) and any(map(is_lost, unit["globals"])):
            unit["globals"] = MDTuple(each for each in unit["globals"] if not is_lost(each))
    for variable in module.globals:
        if isinstance(variable, Variable):
            variable.metadata.set_pairs(pair for pair in variable.attachments if not is_lost(pair[1]))
