"""Debug nodes on the way to or from a release before the baseline, where more differs than a missing field."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ...ir import (
    Call,
    DIExpression,
    DILocation,
    DINode,
    MDNode,
    MDTuple,
    Module,
    debug_node,
)
from ...ir.stripping import strip_loop
from ...spec import debug_rules as rules
from ...spec import dwarf, features, older_debug
from ...spec.debug_nodes import NODES
from ...spec.releases import BASELINE, lacks
from ...spec.verifier_rules import forbids
from .debug_expressions import lowered_expression
from .debug_lists import subprogram_around

_TAGS = {name.removeprefix(dwarf.TAGS.prefix): tag for name, tag in dwarf.TAGS.values.items()}
_BOUNDS = ("count", "lowerBound", "upperBound", "stride")
_COMPUTED = ("dataLocation", "associated", "allocated", "rank", "stringLengthExpression", "stringLocationExpression")
_UNKNOWN_COUNT = -1
_ENUM_CLASS, _BLOCK_STRUCT = (dwarf.DI_FLAGS.values[f"DIFlag{name}"] for name in ("EnumClass", "ReservedBit4"))


def convert_older(module: Module, nodes: list[MDNode], source: int) -> None:
    release = module.dialect
    # Typed text that named no release is taken to be the target's own wherever the target can read it.
    source = release if module.is_dialect_guessed and source == BASELINE else source
    converter = _Converter(module, source)
    has_implicit_code = features.IMPLICIT_CODE.exists_in(release)
    for node in nodes:
        if isinstance(node, DINode):
            converter.convert(node)
        elif isinstance(node, DILocation) and not has_implicit_code:
            node.implicit = False
    if rules.PLAIN_PROTOTYPES.exists_in(release):
        for function in module.functions:
            if function.is_declaration:
                function.set_metadata("dbg", None)
    if older_debug.COMPILED_LABELS.is_lost(source, release):
        _drop_labels(module)
    if any(rule.is_lost(release, source) for rule in (rules.OWN_LOOP_LOCATIONS, rules.CONFINED_LOCATIONS)):
        _drop_foreign_loop_locations(module)
    if older_debug.DWARF_5.is_lost(source, release):
        _limit_dwarf_version(module)


def _drop_labels(module: Module) -> None:
    if (marker := module.functions.get("llvm.dbg.label")) is not None:
        for call in list(marker.users):
            if isinstance(call, Call):
                call.erase()
        if not marker.is_used:
            marker.erase()


def _drop_foreign_loop_locations(module: Module) -> None:
    """A loop's locations were once left in the function it was inlined from, or in a unit that had been stripped."""
    units = set(module.named_metadata.get("llvm.dbg.cu", ()))
    for function in module.functions:
        for instruction in function.instructions:
            loop: Any = instruction.get_metadata("llvm.loop")
            for location in _locations_in(loop):
                owner = subprogram_around(location.scope)
                is_inlined = location.inlined_at is not None
                if owner is None or owner["unit"] not in units or not (is_inlined or owner is function.subprogram):
                    strip_loop(loop)
                    break


def _locations_in(loop: Any) -> list[DILocation]:
    """With those that they were inlined at."""
    seen: dict[MDNode, None] = {}
    pending: list[MDNode] = [loop] if isinstance(loop, MDTuple) else []
    while pending:
        for each in pending.pop().slots:
            if isinstance(each, MDTuple | DILocation) and each not in seen:
                seen[each] = None
                pending.append(each)
    return [each for each in seen if isinstance(each, DILocation)]


def _limit_dwarf_version(module: Module) -> None:
    version = module.flags.get("Dwarf Version")
    if isinstance(version, int) and version > older_debug.OLDER_DWARF:
        module.flags["Dwarf Version"] = older_debug.OLDER_DWARF


def _is(node: Any, kind: str) -> bool:
    return isinstance(node, DINode) and node.kind_name == kind


def _leave_out(owner: DINode, field: str, is_lost: Callable[[Any], bool]) -> None:
    if isinstance(owner[field], MDTuple) and any(map(is_lost, owner[field])):
        owner[field] = MDTuple(each for each in owner[field] if not is_lost(each))


def _become(node: DINode, kind: str, **fields: Any) -> None:
    row = NODES[kind]
    node.kind, node.fields = row, [fields.get(each.name, node.number(each.name, each.default)) for each in row.fields]


def _changed_flags(source: int, release: int) -> int:
    """The bits that mean one thing in the source and another in the release."""
    changed = 0
    for bit, row in dwarf.DI_FLAGS.retired.values():
        if row.parts(source, release) and bit != _ENUM_CLASS:
            changed |= bit
    return changed | (_BLOCK_STRUCT if rules.NO_BLOCK_STRUCTS.exists_in(release) else 0)


class _Converter:
    def __init__(self, module: Module, source: int) -> None:
        self.source = source
        self.release = module.dialect
        self.address_bits = module.data_layout.pointer_bits()
        self.changed_flags = _changed_flags(source, self.release)
        self.has_common_blocks = NODES["DICommonBlock"].exists_in(self.release)
        self.has_variants = not forbids(self.release, rules.LATER_TAGS["DICompositeType", "DW_TAG_variant_part"])
        self.variant_parts: set[DINode] = set()
        units = [unit for unit in module.named_metadata.get("llvm.dbg.cu", ()) if isinstance(unit, DINode)]
        languages = [
            dwarf.LANGUAGES.spell(unit.number("language", 0)).removeprefix(dwarf.LANGUAGES.prefix) for unit in units
        ]
        self.first_index = int(bool(units) and all(each.startswith(older_debug.ONE_BASED) for each in languages))
        self.unknown_file = debug_node("DIFile", filename="<unknown>", directory="")
        self.rules: dict[str, Callable[[DINode], None]] = {
            "DISubrange": self._subrange,
            "DIGenericSubrange": self._subrange,
            "DIStringType": self._string_type,
            "DICompositeType": self._composite,
            "DIDerivedType": self._derived,
            "DIFile": self._file,
            "DICompileUnit": self._unit,
            "DISubprogram": self._subprogram,
            "DIModule": self._module,
            "DIGlobalVariable": self._global_variable,
        }

    def convert(self, node: DINode) -> None:
        if self.changed_flags and isinstance(node.number("flags"), int):
            node["flags"] = node.number("flags") & ~self.changed_flags
        if not self.has_common_blocks and _is(node.get("scope"), "DICommonBlock"):
            node["scope"] = node["scope"]["scope"]
        if (rule := self.rules.get(node.kind_name)) is not None:
            rule(node)

    def _lower_expressions(self, node: DINode, fields: tuple[str, ...]) -> bool:
        """Says whether all had an equal. The others are left out."""
        computed = [field for field in fields if isinstance(node.get(field), DIExpression)]
        for field in computed:
            node[field] = lowered_expression(node[field], self.release, self.address_bits)
        return all(node[field] is not None for field in computed)

    def _subrange(self, node: DINode) -> None:
        release = self.release
        if not self._lower_expressions(node, _BOUNDS) or lacks(release, node.kind):
            _become(node, "DISubrange", **dict.fromkeys(_BOUNDS) | {"count": _UNKNOWN_COUNT})
        if node.kind_name != "DISubrange":
            return
        count, lower, upper, stride = (node[field] for field in _BOUNDS)
        has_bounds = older_debug.COMPUTED_BOUNDS.exists_in(release)
        if lower is None and self.first_index and older_debug.COMPUTED_BOUNDS.parts(self.source, release):
            lower = 0 if has_bounds else self.first_index
        if isinstance(count, DIExpression) and rules.PLAIN_COUNTS.exists_in(release):
            count = _UNKNOWN_COUNT
        if not has_bounds:
            if count is None and isinstance(upper, int) and isinstance(lower, int | None):
                count = max(0, upper - (lower or 0) + 1)
            if not isinstance(lower, int | None) or stride is not None:  # The elements would be looked for elsewhere.
                count, lower = None, None
            if count is None or not (isinstance(count, int) or older_debug.VARIABLE_COUNTS.exists_in(release)):
                count = _UNKNOWN_COUNT
        elif count is None and upper is None and rules.BOUNDED_SUBRANGES.exists_in(release):
            if rules.ASSUMED_SIZES.exists_in(release) or not self.first_index:
                count = _UNKNOWN_COUNT
        node["count"], node["lowerBound"] = count, lower

    def _string_type(self, node: DINode) -> None:
        self._lower_expressions(node, _COMPUTED)
        if lacks(self.release, node.kind):
            _become(
                node, "DIBasicType", encoding=node.number("encoding") or dwarf.ENCODINGS.values["DW_ATE_unsigned_char"]
            )

    def _composite(self, node: DINode) -> None:
        self._lower_expressions(node, _COMPUTED)
        if node.number("tag") == _TAGS["enumeration_type"]:
            self._enumeration(node)
        if not self.has_variants:
            self._variants(node)
        if node.number("tag") in (_TAGS["class_type"], _TAGS["union_type"]) and rules.PLACED_CLASSES.exists_in(
            self.release
        ):
            if not (_is(node["file"], "DIFile") and node["file"]["filename"]):
                node["file"] = self.unknown_file

    def _enumeration(self, node: DINode) -> None:
        if older_debug.WIDE_ENUMERATORS.exists_in(self.release):
            return
        has_unsigned = older_debug.has_name(NODES["DIEnumerator"], "isUnsigned", self.release)

        def is_wide(each: Any) -> bool:
            return _is(each, "DIEnumerator") and not older_debug.fits_a_word(each["value"], each["isUnsigned"])

        _leave_out(node, "elements", is_wide)
        for each in node["elements"] if isinstance(node["elements"], MDTuple) and not has_unsigned else ():
            if _is(each, "DIEnumerator") and each["isUnsigned"]:
                each["value"], each["isUnsigned"] = (each["value"] ^ 1 << 63) - (1 << 63), False

    def _is_variant_part(self, node: Any) -> bool:
        return _is(node, "DICompositeType") and (
            node.number("tag") == _TAGS["variant_part"] or node in self.variant_parts
        )

    def _variants(self, node: DINode) -> None:
        """A variant part becomes an anonymous union of its discriminator and its variants."""
        members = list(node["elements"]) if isinstance(node["elements"], MDTuple) else []
        if any(map(self._is_variant_part, members)):
            members = [self._holder(each, node) if self._is_variant_part(each) else each for each in members]
            node["elements"] = MDTuple(members)
        if node.number("tag") == _TAGS["variant_part"]:
            self.variant_parts.add(node)
            node["tag"], node["name"] = _TAGS["union_type"], ""
            for member in members:
                if _is(member, "DIDerivedType"):
                    member["extraData"] = None
            if _is(discriminator := node["discriminator"], "DIDerivedType"):
                named = DINode(discriminator.kind, list(discriminator.fields))
                named["name"], named["scope"], named["flags"] = discriminator["name"] or "discriminant", node, 0
                node["elements"] = MDTuple([named, *members])

    def _holder(self, part: DINode, owner: DINode) -> DINode:
        size = part["size"] if isinstance(part["size"], int) else 0
        return debug_node("DIDerivedType", tag=_TAGS["member"], scope=owner, baseType=part, size=size)

    def _lacks_values(self, node: DINode) -> bool:
        return any(lacks(self.release, each) for each in older_debug.features_of(node.kind, node.fields))

    def _derived(self, node: DINode) -> None:
        if node.number("tag") == dwarf.TAGS.values["DW_TAG_rvalue_reference_type"]:
            if rules.SPACED_RVALUES.exists_in(self.release):
                node["dwarfAddressSpace"] = None

    def _file(self, node: DINode) -> None:
        is_short = rules.WHOLE_CHECKSUMS.exists_in(self.release) and not node["checksum"]
        if self._lacks_values(node) or is_short:
            node["checksumkind"], node["checksum"] = 0, ""

    def _unit(self, node: DINode) -> None:
        if (
            lacks(self.release, older_debug.NAME_TABLE_KINDS)
            and node.number("nameTableKind") != older_debug.GNU_NAME_TABLE
        ):
            node["nameTableKind"] = 0
        if self._lacks_values(node):
            node["emissionKind"] = dwarf.EMISSION_KINDS.values["LineTablesOnly"]

    def _subprogram(self, node: DINode) -> None:
        if self._lacks_values(node):
            node["spFlags"] = node.number("spFlags") & older_debug.UNPACKED_FLAGS
        if lacks(self.release, NODES["DILabel"]):
            _leave_out(node, "retainedNodes", lambda each: _is(each, "DILabel"))

    def _module(self, node: DINode) -> None:
        """The field was once the system's root."""
        if older_debug.has_name(node.kind, "apinotes", self.source) != older_debug.has_name(
            node.kind, "apinotes", self.release
        ):
            node["apinotes"] = ""

    def _global_variable(self, node: DINode) -> None:
        if node["type"] is None and not node["isDefinition"] and rules.TYPED_EXTERNALS.exists_in(self.release):
            node["type"] = debug_node("DIBasicType", tag=_TAGS["unspecified_type"], name="void")
