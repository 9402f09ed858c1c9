"""The text of attributes."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

from ..._fast.textbuffer import escape
from ...ir import needs
from ...ir.attributes import check_attribute
from ...spec import attributes as spec
from ...spec import features
from ...spec import packed_attributes as packed
from ...spec.releases import DEFAULT
from .dialect import Dialect
from .numbers import format_integer


def format_attribute_set(
    attributes: Iterable[tuple[str, Any]], dialect: Dialect, type_text: Callable[[Any], str], in_group: bool = False
) -> str:
    """`in_group` asks for the spellings of an `attributes #N` line."""
    builtins, strings, spelled = [], [], dialect.attribute_words[in_group]
    order = dialect.attribute_order
    if not dialect.has(features.ELEMENT_TYPES):
        from ...ir.old_spellings import spelled_attributes

        attributes = spelled_attributes(attributes, dialect.release)
    for at, pair in enumerate(attributes):
        if isinstance(pair[1], str):
            strings.append((pair[0].encode("utf-8", "surrogateescape"), at, pair))
        else:
            builtins.append((order.get(pair[0], -1), at, pair))
    words = []
    for _, _, pair in (*sorted(builtins), *sorted(strings)):
        word = spelled.get(pair)
        if word is None:
            name, value = pair
            check_attribute(name, value)
            if isinstance(value, str):
                word = f'"{escape(name)}"="{escape(value)}"' if value else f'"{escape(name)}"'
            else:
                word = _builtin(name, value, dialect, type_text, in_group)
            if value is None or isinstance(value, (int, str)):  # Each use of a type's text has to be counted.
                spelled[pair] = word
        words.append(word)
    return " ".join(words)


def _builtin(name: str, value: Any, dialect: Dialect, type_text: Callable[[Any], str], in_group: bool) -> str:
    row = spec.BY_NAME[name]
    dialect.require(*needs.of_attribute(name, value))
    if value is None:
        return name
    if row.kind == spec.TYPE:
        return f"{name}({type_text(value)})"
    if row.kind == spec.RANGE:
        return f"{name}({type_text(value[0])} {format_integer(value[1])}, {format_integer(value[2])})"
    if row.kind == spec.RANGE_LIST:
        return f"{name}({', '.join(f'({low:d}, {high:d})' for low, high in value)})"
    if name == "uwtable":
        return "uwtable(sync)" if value == packed.UWTABLE_SYNC else name
    if name == "memory":
        return f"memory({_memory(value, dialect)})"
    if name in _UNPACKERS:
        return f"{name}({_UNPACKERS[name](value)})"
    if in_group and name in ("align", "alignstack"):
        return f"{name}={value:d}"
    return f"align {value:d}" if name == "align" else f"{name}({value:d})"


def spell_packed(name: str, value: int) -> str:
    """What stands in the parentheses, the same in every dialect."""
    if name == "uwtable":
        return "sync" if value == packed.UWTABLE_SYNC else "async"
    return _memory(value, Dialect(DEFAULT, False)) if name == "memory" else _UNPACKERS[name](value).strip('"')


def _memory(value: int, dialect: Dialect) -> str:
    locations = packed.unpack_memory(value)
    first, second = packed.TARGET_MEMORY
    if locations[first] == locations[second] and dialect.has(features.JOINT_TARGET_MEMORY):
        del locations[first]
        locations["target_mem"] = locations.pop(second)
    default = locations["other"]
    exceptions = [f"{location}: {access}" for location, access in locations.items() if access != default]
    return ", ".join(exceptions if exceptions and default == "none" else [default, *exceptions])


def _capture_components(bits: int) -> str:
    address = "address" if bits & 2 else "address_is_null" if bits & 1 else ""
    provenance = "provenance" if bits & 8 else "read_provenance" if bits & 4 else ""
    return ", ".join(filter(None, (address, provenance))) or "none"


def _captures(value: int) -> str:
    other, returned = packed.unpack_captures(value)
    if other == returned:
        return _capture_components(other)
    result = f"ret: {_capture_components(returned)}"
    return f"{_capture_components(other)}, {result}" if other else result


def _denormal(value: int) -> str:
    general, for_float = ("|".join(dict.fromkeys(mode)) for mode in packed.unpack_denormal(value))
    if general == for_float:
        return general
    return f"float: {for_float}" if general == "ieee" else f"{general}, float: {for_float}"


def spell_float_classes(value: int) -> str:
    names = []
    for name, bits in packed.FP_CLASSES.items():
        if value & bits == bits:
            names.append(name)
            value &= ~bits
    return " ".join(names) or "none"


def _allockind(value: int) -> str:
    return '"' + ",".join(name for name, bit in packed.ALLOC_KINDS.items() if value & bit) + '"'


def _allocsize(value: int) -> str:
    return ",".join(str(param) for param in packed.unpack_allocsize(value) if param is not None)


def _vscale_range(value: int) -> str:
    return ",".join(map(str, packed.unpack_vscale_range(value)))


_UNPACKERS = {
    "denormal_fpenv": _denormal,
    "captures": _captures,
    "nofpclass": spell_float_classes,
    "allockind": _allockind,
    "allocsize": _allocsize,
    "vscale_range": _vscale_range,
}
