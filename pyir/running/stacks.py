"""Reading the stack dumps of LLVM and of the sanitizers, with or without a symbolizer."""

from __future__ import annotations

import os
import re
from collections import Counter
from typing import NamedTuple

_TOP = 3
_DEEP = 200  # LLVM prints at most 256 frames, and has that many only if it recurses without end.
_FORMS = [
    re.compile(each)
    for each in (
        r" *#\d+ +0x(?P<address>[\da-f]+) ?(?:in )?(?P<name>.*?) ?(?:\((?P<file>[^()]*)\+0x(?P<offset>[\da-f]+)\).*)?",
        r"\d+ +(?P<file>\S+) +0x(?P<address>[\da-f]+) ?(?P<name>.*)",
        r"(?P<file>[^()\[]*)(?:\((?P<name>[^+()]*)(?:\+0x[\da-f]+)?\))? ?\[0x(?P<address>[\da-f]+)\]",
    )
]
_SYSTEM_FILE = re.compile(r"lib(c|pthread|stdc\+\+|c\+\+(abi)?|gcc_s)[-.]|libsystem_|ld-musl|linux-vdso")
_SYSTEM_NAME = re.compile(r"__\w+$|_sigtramp$|(raise|gsignal|abort|pthread_kill)$")
_REPORTING = re.compile(
    r"llvm::sys::|.*SignalHandler$|PrintStackTrace|llvm::(CrashRecoveryContext|report_\w+_error|llvm_unreachable)"
    r"|__(interceptor|[amt]san|sanitizer)"
)
_RUNNING_PASS = re.compile(r"""^\d+\.\s+Running pass (?:'(.*?)'|"(.*?)") on """, re.MULTILINE)


class Frame(NamedTuple):
    name: str
    file: str
    address: int

    @property
    def is_system(self) -> bool:
        return bool(_SYSTEM_FILE.match(self.file) or _SYSTEM_NAME.match(self.name))

    def __str__(self) -> str:
        # A file is loaded at a random page, which leaves the last three digits of an address alone.
        return self.name or f"{self.file}+0x..{self.address & 0xFFF:03x}"


def function_name(text: str) -> str:
    """A function's qualified name, without its types. It is the same for its mangled and its plain spelling."""
    if mangled := re.match(r"_?_ZN?[KL]?", text):
        parts, rest = [], text[mangled.end() :]
        while size := re.match(r"L?(\d{1,4})", rest):
            end = size.end() + int(size[1])
            parts.append(rest[size.end() : end])
            rest = rest[end:]
        return "::".join(part for part in parts if not part.startswith("_GLOBAL__N")) or text
    text = re.sub(r"(\(anonymous namespace\)|\{anonymous\})::| \+ \d+$| \S*[/:]\S*\d$| \S*/\S*$", "", text)
    while (plainer := re.sub(r"<[^<>]*>", "", text)) != text:
        text = plainer
    return (text.partition("(")[0].split() or [""])[-1].lstrip("*&")


def read_frames(lines: list[str]) -> list[Frame]:
    """The first stack in the lines, from the fault outwards, without the frames that report it or are the system's."""
    frames: list[Frame] = []
    for line in lines:
        found = next(filter(None, (form.fullmatch(line) for form in _FORMS)), None) if "0x" in line else None
        if found:
            address = int(found.groupdict().get("offset") or found["address"], 16)
            frames.append(Frame(function_name(found["name"] or ""), os.path.basename(found["file"] or ""), address))
        elif frames:
            break
    if (frames and "PrintStackTrace" in frames[0].name) or any(line.startswith("Stack dump") for line in lines):
        # A handler's frames may have no names, but the system's library calls it.
        handler = next((n for n, frame in enumerate(frames[:8]) if frame.is_system and frame.name[:6] != "__libc"), 0)
        if not any(frame.name.startswith("__libc_start") for frame in frames[handler : handler + 2]):
            frames = frames[handler:]
    return [
        frame
        for frame in frames
        if not frame.is_system
        and not _REPORTING.match(frame.name)
        and (frame.name or frame.file not in ("", "(error)"))
    ]


def top_of(frames: list[Frame]) -> str:
    if len(frames) >= _DEEP:  # Where in the cycle the stack ran out is a matter of chance.
        counts = Counter(map(str, frames))
        cycle = [name for name, count in counts.items() if count > max(counts.values()) // 2]
        return f"endless recursion of {min(cycle, key=lambda name: ('+0x' in name, name))}"
    # The address of a caller would tell apart the calls in one function, and so split one fault into many.
    names = [*map(str, frames[:1]), *(frame.name for frame in frames if frame.name)]
    return " < ".join(list(dict.fromkeys(names))[:_TOP])


def running_pass(text: str, frames: list[Frame]) -> str:
    """The innermost pass. The new pass manager of some releases does not say, but its frames do."""
    named = [re.sub(r"[<(].*[>)]$", "", old or new) for old, new in _RUNNING_PASS.findall(text)]
    classes = (found[1] for frame in frames if (found := re.search(r"(\w+Pass)::run$", frame.name)))
    return named[-1] if named else next(classes, "")
