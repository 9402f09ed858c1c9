"""Reports for people and for programs."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from ...ir import Type
from .model import Struct
from .mutate import Outcome
from .suggestions import Suggestion

REPORT_VERSION = 1
_BAR_WIDTH = 16


def _printable(text: str) -> str:
    return text if text.isprintable() else "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def _bar(offset: int, size: int, mark: str) -> str:
    """A mark for each byte, at its place within a word of eight."""
    room = _BAR_WIDTH - offset % 8
    return (" " * (offset % 8) + (mark * size if size <= room else mark * (room - 1) + ">")).ljust(_BAR_WIDTH)


def _draw(struct: Struct, spell: Callable[[Type], str]) -> list[str]:
    sizes = f"{struct.size} bytes, {struct.padding} of padding, {struct.packed_size} if packed"
    lines = [f"%{struct.name}: {sizes}: {'safe' if struct.safe else 'unsafe'}"]
    lines += [f"  defined at {struct.file}:{struct.line}"] * bool(struct.line)
    rows = [(offset, size, ".", "padding") for offset, size in struct.holes]
    for field in struct.fields:
        remark = " (padding)" if field.filler else " (never read)" if field.dead else ""
        label = f"{field.number}: {spell(field.type)} {field.name}".rstrip() + remark
        rows.append((field.offset, field.size, "." if field.filler else "#", label))
    for offset, size, mark, label in sorted(rows, key=lambda row: row[:2]):
        lines.append(f"  {offset:6} {size:6}  |{_bar(offset, size, mark)}|  {label}")
    return lines + [f"  it {reason}" for reason in struct.reasons]


def _left_out(count: int) -> list[str]:
    return [f"{count} from the system's libraries {'is' if count == 1 else 'are'} not shown; --all shows them"] * bool(
        count
    )


def format_report(structs: Sequence[Struct], *, standard: bool = False) -> str:
    """The report that `pyir structs` prints: each struct's layout, and whether it is safe to change.

    The structs of the system's libraries are left out unless `standard` is true.
    """
    hidden = sum(each.standard and not standard for each in structs)
    structs = [each for each in structs if standard or not each.standard]
    spell = cache(format)
    lines = [line for struct in structs for line in (*_draw(struct, spell), "")]
    safe = [struct for struct in structs if struct.safe]
    saved = sum(struct.size - struct.packed_size for struct in safe)
    lines += _left_out(hidden)
    lines.append(f"{len(safe)} of {len(structs)} structs are safe to change; packing them saves {saved} bytes")
    return "\n".join(map(_printable, lines)) + "\n"


def _remarks(suggestion: Suggestion) -> list[str]:
    place = f"{suggestion.file}:{suggestion.line}: " if suggestion.line else ""
    sizes = f"{suggestion.size} -> {suggestion.new_size} bytes, saves {suggestion.saved}"
    remarks = [f"{place}{suggestion.name}: {sizes}"]
    if suggestion.struct is None:
        remarks.append("pyir has not checked whether the program depends on the old order.")
    elif suggestion.struct.reasons:
        remarks.append(f"Check before you change it: it {suggestion.struct.reasons[0]._replace(instruction='')}.")
    return remarks + [suggestion.note] * bool(suggestion.note)


def format_suggestions(suggestions: Sequence[Suggestion], *, standard: bool = False) -> str:
    """What `pyir structs --suggest` prints: each definition in its better order, and all else as comments.

    The structs of the system's libraries are left out unless `standard` is true.
    """
    shown = [each for each in suggestions if standard or not each.standard]
    lines = []
    for each in shown:
        lines += [*[f"// {remark}" for remark in _remarks(each)], *each.source.split("\n"), ""]
    summary = f"another order makes {len(shown)} smaller, by {sum(each.saved for each in shown)} bytes in all"
    ending = summary if shown else "no other order makes a struct smaller"
    lines += [f"// {line}" for line in (*_left_out(len(suggestions) - len(shown)), ending)]
    return "\n".join(map(_printable, lines)) + "\n"


def format_outcome(outcome: Outcome, *, standard: bool = False) -> str:
    """A line of text for each struct that was skipped or changed, and a summary.

    A skipped struct of the system's libraries is counted, but has no line unless `standard` is true.
    """
    skipped = [each for each in outcome.skipped if standard or not each.standard]
    lines = [f"skipped %{struct.name}: it {struct.reasons[0]}" for struct in skipped]
    for struct, slots, new_size in outcome.changed:
        lines.append(f"changed %{struct.name}: {struct.size} -> {new_size} bytes, slots {','.join(map(str, slots))}")
    lines += _left_out(len(outcome.skipped) - len(skipped))
    lines.append(f"{len(outcome.changed)} changed, {len(outcome.skipped)} skipped")
    return "\n".join(map(_printable, lines))


def _struct_as_json(struct: Struct, spell: Callable[[Type], str]) -> dict[str, Any]:
    return {
        "name": struct.name,
        "size": struct.size,
        "packed_size": struct.packed_size,
        "safe": struct.safe,
        "reasons": [str(reason) for reason in struct.reasons],
        "places": [reason._asdict() for reason in struct.reasons],
        "fields": [
            {"name": each.name, "type": spell(each.type), "offset": each.offset, "size": each.size, "dead": each.dead}
            for each in struct.fields
        ],
        "holes": [{"offset": offset, "size": size} for offset, size in struct.holes],
        "padding": struct.padding,
        "standard": struct.standard,
        "file": struct.file,
        "line": struct.line,
    }


def _suggestion_as_json(suggestion: Suggestion) -> dict[str, Any]:
    struct = suggestion.struct
    return suggestion._asdict() | {
        "order": list(suggestion.order),
        "saved": suggestion.saved,
        "struct": None if struct is None else struct.name,
        "safe": struct is not None and struct.safe,
    }


def report_as_json(
    structs: Sequence[Struct],
    path: str,
    outcome: Outcome | None = None,
    *,
    suggestions: Sequence[Suggestion] | None = None,
) -> dict[str, Any]:
    """The report as data for `json.dumps`, with what was changed if an `outcome` is given, and any `suggestions`."""
    spell = cache(str)
    described = [_struct_as_json(each, spell) for each in structs]
    report: dict[str, Any] = {"format_version": REPORT_VERSION, "path": path, "structs": described}
    if outcome is not None:
        report["changed"] = [
            {"name": struct.name, "slots": list(slots), "new_size": size} for struct, slots, size in outcome.changed
        ]
    if suggestions is not None:
        report["suggestions"] = [_suggestion_as_json(each) for each in suggestions]
    return report
