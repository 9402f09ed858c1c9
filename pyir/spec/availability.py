"""Which releases have an intrinsic, a processor or a target feature.

The answers come from `intrinsic_releases` and `processor_releases`, which are large: each is imported, and each
target's part parsed, only when it is asked about. A row there is a label, a colon and names, in which `a.{ b c }`
stands for `a.b a.c`, and `*` marks an intrinsic that takes a suffix for each overloaded type.
"""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import cache

from ..tuples import NamedTuple

_MOST_PARTS = 16
_FAMILIES = {
    "aarch64": r"aarch64|arm64",
    "amdgcn": r"amdgcn|amdgpu",
    "arm": r"arm|thumb",
    "hexagon": r"hexagon",
    "loongarch": r"loongarch",
    "mips": r"mips",
    "powerpc": r"powerpc|ppc",
    "riscv": r"riscv",
    "sparc": r"sparc",
    "systemz": r"s390x|systemz",
    "wasm": r"wasm",
    "x86": r"x86_64|amd64|i[3-6]86",
}


class Span(NamedTuple):
    """A run of releases. For an intrinsic, one in which it keeps its signature."""

    first: int
    last: int
    is_upgraded: bool = False  # Later releases replace its calls as they read a module.

    def has(self, release: int) -> bool:
        return self.first <= release <= self.last


def _rows(text: str) -> Iterator[tuple[str, list[str]]]:
    for row in filter(None, re.split(r"\n(?! )", text)):
        label, _, words = row.partition(":")
        prefixes, names = [""], []
        for word in words.split():
            if word == "}":
                prefixes.pop()
            elif word.endswith("{"):
                prefixes.append(prefixes[-1] + word[:-1])
            else:
                names.append(prefixes[-1] + word)
        yield label, names


@cache
def _spans(text: str) -> dict[str, list[Span]]:
    found: dict[str, list[Span]] = {}
    for label, names in _rows(text):
        first, last = label.rstrip("+").split("-")
        span = Span(int(first), int(last), label.endswith("+"))
        for name in names:
            found.setdefault(name, []).append(span)
    return found


@cache
def _labels(text: str) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for label, names in _rows(text):
        for name in names:
            found.setdefault(name, []).append(label)
    return found


def _split(name: str) -> tuple[str, list[str]]:
    """The target of a name that starts with `llvm.`, and the words after that."""
    from .intrinsic_releases import RELEASES

    parts = name.split(".", _MOST_PARTS)[1:]
    return (parts[0], parts[1:]) if parts[0] and parts[0] in RELEASES else ("", parts)


def target_of(name: str) -> str:
    """The prefix of a target's intrinsic, such as "x86", or "" for any other."""
    return _split(name)[0]


def _intrinsics(target: str) -> dict[str, list[Span]]:
    from .intrinsic_releases import RELEASES

    return _spans(RELEASES[target])


@cache
def _sorted_intrinsics(target: str, release: int) -> list[str]:
    """Each ends in a dot, and then `*` if it is overloaded."""
    names = (name for name, spans in _intrinsics(target).items() if any(span.has(release) for span in spans))
    return sorted(name.replace("*", ".*") if name.endswith("*") else f"{name}." for name in names)


def has_intrinsic(name: str, release: int) -> bool:
    """As LLVM decides it: the longest run of words that starts any intrinsic's name must be a whole one."""
    target, parts = _split(name)
    names = _sorted_intrinsics(target, release)
    for length in range(len(parts), 0, -1):
        start = ".".join(parts[:length]) + "."
        at = bisect_left(names, start)
        if at < len(names) and names[at].startswith(start):
            return names[at] == f"{start}*" or (names[at] == start and length == len(parts))
    return False


def _look_up(name: str, release: int) -> tuple[str, str, list[Span]]:
    """An intrinsic's target, its name less the target and the suffixes, and its spans."""
    target, parts = _split(name)
    table, found = _intrinsics(target), []
    for length in range(len(parts), 0, -1):
        stem = ".".join(parts[:length])
        if spans := table.get(f"{stem}*", []) + (table.get(stem, []) if length == len(parts) else []):
            found.append((target, stem, spans))
    # The longest name wins, unless the release would read its end as the suffix of a shorter one.
    own = (each for each in found if any(span.has(release) for span in each[2]))
    longest = found[0] if found else (target, "", [])
    return next(own, longest) if re.search(r"\.[if]\d+$", longest[1]) else longest


def intrinsic_spans(name: str, release: int) -> list[Span]:
    """For a full name, as `release` spells it. There are none if no release has the intrinsic."""
    return _look_up(name, release)[2]


def intrinsic_stem(name: str, release: int) -> str:
    """The name less `llvm.` and its suffixes, or "" if no release has the intrinsic."""
    target, stem, _ = _look_up(name, release)
    return f"{target}.{stem}" if target and stem else stem


def may_be_intrinsic(name: str) -> bool:
    """Whether any release has it. A target's is told by its prefix alone, which spares reading that table."""
    return bool(target_of(name) or intrinsic_spans(name, 0))


def is_unknown_intrinsic(name: str, release: int) -> bool:
    """Whether the release neither has it nor makes something else of it."""
    if has_intrinsic(name, release):
        return False
    spans = intrinsic_spans(name, release)
    return any(span.has(release) for span in spans) or not any(s.is_upgraded and s.last < release for s in spans)


def with_suffixes_of(name: str, source: int, release: int) -> tuple[str, int]:
    """Follows a target's intrinsic through the releases that only overloaded it on more of its types.

    It returns the name, and a release that has it so: `source` if nothing changed.
    """
    from .intrinsic_releases import SUFFIXES

    target, stem, _ = _look_up(name, source)
    base, is_upward = f"llvm.{target}.{stem}", source < release
    for label in sorted(_labels(SUFFIXES.get(target, "")).get(stem, ()), reverse=not is_upward):
        first, *added = label.split()
        since, words = int(first), name.removeprefix(base).split(".")[1:]
        if (source < since) == (release < since):
            continue
        if not any(span.has(source) and span.has(since - is_upward) for span in intrinsic_spans(name, source)):
            break
        if is_upward and len(words) == added.count("_"):
            words = [words.pop(0) if each == "_" else each for each in added]
        elif not is_upward and len(words) == len(added) and all(a in ("_", w) for a, w in zip(added, words)):
            words = [word for each, word in zip(added, words) if each == "_"]
        else:
            break
        name, source = ".".join([base, *words]), since - (not is_upward)
    return name, source


def intrinsic_pointees(name: str, release: int) -> dict[int, str]:
    """What the pointers of a target's intrinsic point to where they are typed, unless it is `i8`.

    By position, 0 being the result: a type, "data" for that of the intrinsic's data, or "element" for its lanes'.
    """
    from .intrinsic_releases import POINTEES

    target, stem, _ = _look_up(name, release)
    labels = (label.split(" ", 1) for label in _labels(POINTEES.get(target, "")).get(stem, ()))
    return {int(position): pointee for position, pointee in labels}


def family_of(triple: str) -> str:
    """The code generator's name in the tables, or "" for one that ignores a function's processor and features."""
    return next((family for family, pattern in _FAMILIES.items() if re.match(pattern, triple)), "")


def processor_spans(family: str) -> dict[str, list[Span]]:
    from .processor_releases import PROCESSORS

    return _spans(PROCESSORS[family])


def feature_spans(family: str) -> dict[str, list[Span]]:
    from .processor_releases import FEATURES

    return _spans(FEATURES[family])


def features_of_processor(family: str, processor: str) -> list[str]:
    """Known only for the processors of x86, AArch64 and RISC-V that the oldest release lacks."""
    from .processor_releases import FEATURES_OF_PROCESSORS

    rows = _rows(FEATURES_OF_PROCESSORS.get(family, ""))
    return next((features for label, features in rows if processor in label.split()), [])
