"""Reports for people and for programs."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from .model import Struct
from .mutate import Outcome

REPORT_VERSION = 1
_BAR_WIDTH = 16


def _printable(text: str) -> str:
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def _bar(offset: int, size: int, mark: str) -> str:
    """A mark for each byte, at its place within a word of eight."""
    room = _BAR_WIDTH - offset % 8
    return (" " * (offset % 8) + (mark * size if size <= room else mark * (room - 1) + ">")).ljust(_BAR_WIDTH)


def _draw(struct: Struct) -> list[str]:
    padding = sum(size for _, size in struct.holes)
    sizes = f"{struct.size} bytes, {padding} of padding, {struct.packed_size} if packed"
    lines = [f"%{struct.name}: {sizes}: {'safe' if struct.safe else 'unsafe'}"]
    rows = [(offset, size, ".", "padding") for offset, size in struct.holes]
    for field in struct.fields:
        label = f"{field.number}: {field.type} {field.name}".rstrip() + (" (never read)" if field.dead else "")
        rows.append((field.offset, field.size, "#", label))
    for offset, size, mark, label in sorted(rows, key=lambda row: row[:2]):
        lines.append(f"  {offset:6} {size:6}  |{_bar(offset, size, mark)}|  {label}")
    return lines + [f"  it {reason}" for reason in struct.reasons]


def format_report(structs: Sequence[Struct]) -> str:
    """The report that `pyir structs` prints: each struct's layout, and whether it is safe to change."""
    lines = [line for struct in structs for line in (*_draw(struct), "")]
    safe = [struct for struct in structs if struct.safe]
    saved = sum(struct.size - struct.packed_size for struct in safe)
    lines.append(f"{len(safe)} of {len(structs)} structs are safe to change; packing them saves {saved} bytes")
    return "\n".join(map(_printable, lines)) + "\n"


def format_outcome(outcome: Outcome) -> str:
    """A line of text for each struct that was skipped or changed, and a summary."""
    lines = [f"skipped %{struct.name}: it {struct.reasons[0]}" for struct in outcome.skipped]
    for struct, slots, new_size in outcome.changed:
        lines.append(f"changed %{struct.name}: {struct.size} -> {new_size} bytes, slots {','.join(map(str, slots))}")
    lines.append(f"{len(outcome.changed)} changed, {len(outcome.skipped)} skipped")
    return "\n".join(map(_printable, lines))


def _struct_as_json(struct: Struct) -> dict[str, Any]:
    return {
        "name": struct.name,
        "size": struct.size,
        "packed_size": struct.packed_size,
        "safe": struct.safe,
        "reasons": [str(reason) for reason in struct.reasons],
        "places": [reason._asdict() for reason in struct.reasons],
        "fields": [
            {"name": each.name, "type": str(each.type), "offset": each.offset, "size": each.size, "dead": each.dead}
            for each in struct.fields
        ],
        "holes": [{"offset": offset, "size": size} for offset, size in struct.holes],
    }


def report_as_json(structs: Sequence[Struct], path: str, outcome: Outcome | None = None) -> dict[str, Any]:
    """The report as data for `json.dumps`, with what was changed if an `outcome` is given."""
    report = {"format_version": REPORT_VERSION, "path": path, "structs": [_struct_as_json(each) for each in structs]}
    if outcome is not None:
        report["changed"] = [
            {"name": struct.name, "slots": list(slots), "new_size": size} for struct, slots, size in outcome.changed
        ]
    return report
