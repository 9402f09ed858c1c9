"""Telling one failure of a command from another, by what does not change as its input shrinks."""

from __future__ import annotations

import re
import signal
from typing import NamedTuple

from .stacks import function_name, read_frames, running_pass, top_of

_LINE_END, _LONGEST_DETAIL = 500, 200
# What a shell prints when its child dies of each signal.
_SIGNALS = {
    "SIGSEGV": "Segmentation fault",
    "SIGABRT": "Abort(?:ed| trap)",
    "SIGILL": "Illegal instruction",
    "SIGBUS": "Bus error",
    "SIGFPE": "Floating[- ]point exception",
    "SIGTRAP": "Trace/(?:breakpoint|BPT) trap",
    "SIGKILL": "Killed",
    "SIGSYS": "Bad system call",
}
_NO_MEMORY = re.compile(
    r"(?i:(?:error|fatal)\b.*\bout of memory|^out of memory)|\bstd::bad_alloc\b|^MemoryError\b|OutOfMemoryError"
    r"|^memory allocation of \d+ bytes failed|Cannot allocate memory$|^(?:LLVM ERROR: )?(?:Buffer a|A)llocation failed"
    r"|Sanitizer: (?:out-of-memory|allocation-size-too-big|requested allocation size|hard rss limit)",
    re.MULTILINE,
)
_FILE = r"(?<![^\s/\\:])[^\s/\\:]+"
_TYPE = r"(?:nx)?v?\d*(?:[ifsp]|bf)\d+|half|bfloat|float|double|\w*fp\d+|ptr"


class Signature(NamedTuple):
    """What a failure has in common with others of the same cause.

    `kind` is "crash", "timeout", "memory", "status" for any other exit code than 0, or "output" for a wrong result.
    `signal` is a name such as "SIGSEGV", or an exit code. `detail` is the assertion, the error or the top frames, and
    `stage` is the pass that was running. What is not known is empty.
    """

    kind: str
    signal: str = ""
    detail: str = ""
    stage: str = ""

    def __str__(self) -> str:
        words = " ".join(filter(None, (self.kind, self.signal, self.stage and f"in '{self.stage}'")))
        return f"{words}: {self.detail}" if self.detail else words


def _general(message: str) -> str:
    """A message without the names, numbers and types of the input."""
    for pattern, replacement in (
        # A back end's diagnostic starts with a place, which needs debug info, and the function's name and type.
        (r"(^|error: )(?:(?!: ).)*:\d+:\d+: ", r"\1"),
        (r"""in function \S* (?:"[^"]*"|[^":])*\): """, ""),
        (r" ?\(in function:? .*\)| in function:? \S+", ""),
        (r"""[@%](?!llvm\.)(?:"[^"]*"|[-\w.$]+)|(?<!\w)(?:'[^']*'|"[^"]*"|`[^']*')|\S*[/\\][\w.-]+\.\w+\b""", "_"),
        (rf"<(?:vscale x )?\d+ x [^<>]*>\**|\b(?:{_TYPE})\b\**", "T"),
        (r"(\.T)+", ""),
        (r"\b0x[\da-fA-F]+|(?<!\w)-?\d+|(?<=\bt)\d+\b", "N"),
        (r"\s+", " "),
    ):
        message = re.sub(pattern, replacement, message)
    return message.strip()


def _fatal_error(message: str, text: str) -> str:
    # An instruction that the back end cannot handle is printed whole, and only its opcode says what is wrong.
    if found := re.match(r"(Cannot select): (?:0x\w+|t\d+): [^=]*= ([\w:]+)", message):
        return f"{found[1]}: {found[2]}"
    if found := re.match(r"((?:unable to|cannot) [^:]*): .*?\b(G_\w+)", message):
        return f"{found[1]}: {found[2]}"
    if found := re.match(r"unable to translate [^:]*: \w+", message):
        return found[0]
    if found := re.search(r"^\*\*\* (Bad machine code: .*) \*\*\*", text, re.MULTILINE):
        return _general(found[1])
    if message.startswith("Broken "):  # The verifier has said why.
        return f"{_general(message)} {_general(next(iter(re.findall(r'(?m)^[A-Z].*', text)), ''))}"
    return _general(message)


def _complaint(text: str, top: str) -> str | None:
    """What a program that gives up says about it."""
    if found := re.search(rf"({_FILE}):\d+: (?:(.*): )?Assertion [`'\u2018](.*)['\u2019] failed", text):
        return f"assertion {found[3][:150]} in {function_name(found[2] or '') or found[1]}"
    if found := re.search(
        r"Assertion (?:failed: (.*?)(?:, file .*)?$|[`'\u2018](.*)['\u2019] failed)", text, re.MULTILINE
    ):
        return f"assertion {found[1] or found[2]}"
    if found := re.search(r"^(?:(.*)\n)?UNREACHABLE executed(?: at (?:.*[/\\])?(.*))?!", text, re.MULTILINE):
        return f"UNREACHABLE at {found[2]}" if found[2] else f"UNREACHABLE {_general(found[1] or '')} {top}".strip()
    if found := re.search(r"(?:LLVM ERROR|error in backend): (.*)", text):
        return _fatal_error(found[1], text)
    if found := re.search(r"(?:ERROR|WARNING): (\w+Sanitizer: (?:attempting |detected |data )?[\w-]+)", text):
        return f"{found[1]} {top}".strip()
    if found := re.search(rf"({_FILE}:\d+):\d+: runtime error: ", text):
        return f"undefined behaviour at {found[1]}"
    if found := re.search(r"^thread .* panicked at (?:'.*', )?(\S+:\d+):\d+", text, re.MULTILINE):
        return f"panic at {found[1]}"
    if found := re.search(r"terminate called after throwing an instance of '(.*)'", text):
        return f"uncaught {found[1]}"
    return None


def _signal_name(number: int) -> str:
    return next((each.name for each in signal.Signals if each == number), f"signal {number}")


def _signal(status: int, text: str) -> str:
    """A shell or the clang driver may stand between us and the process that died."""
    if status < 0:
        return _signal_name(-status)
    for code in (status, *map(int, re.findall(r"command failed with exit code (\d{3})\b", text))):
        if code > 128 and _signal_name(code - 128) in _SIGNALS:
            return _signal_name(code - 128)
    for name, words in _SIGNALS.items():
        if re.search(rf"(?:^|: +\d* *){words}(?:: \d+)?(?:$| +\(core dumped\)|  )", text, re.MULTILINE):
            return name
    return ""


def _error(lines: list[str]) -> str:
    """The first error among the messages."""
    for line in lines:
        if found := re.search(r"undefined reference to .*", line):
            return found[0]  # With the name, since any function that loses its body is undefined too.
        found = re.search(r"\b(?:error|ERROR|Error)\b:? .*|^\w+Error\b.*", line)
        if found and "command failed" not in line:
            return _general(found[0])
    return ""


def signature_of(
    status: int | None, messages: bytes, exceeded: str | None = None, output: bytes = b""
) -> Signature | None:
    """The signature of a run, or None if it exited with 0."""
    if status == 0:
        return None
    if not messages.strip() and re.search(rb"Stack dump|LLVM ERROR|Assertion .* failed", output):  # After 2>&1.
        messages = output
    plain = re.sub(r"\x1b\[[\d;]*m", "", messages.decode(errors="replace"))
    # The names of templates make long lines, whose ends say all that matters.
    lines = [(line[:_LINE_END] + line[_LINE_END:][-_LINE_END:]).rstrip() for line in plain.splitlines()]
    text, frames = "\n".join(lines), read_frames(lines)
    stage, top = running_pass(text, frames), top_of(frames)
    if status is None or _NO_MEMORY.search(text):  # The frames are those of a chance moment.
        return Signature(exceeded or "memory", stage=stage)
    died, detail = _signal(status, text), _complaint(text, top)
    if not (died or detail or stage or "Stack dump" in text or "command failed due to signal" in text):
        return Signature("status", str(status), _error(lines)[:_LONGEST_DETAIL])
    detail = detail or top or _error(lines)
    if not detail and died == "SIGABRT":  # A program that aborts has mostly just said why.
        said = [line for line in lines if line and not re.search(r"Abort|^\d+\.\t|Stack dump|PLEASE|warning", line)]
        detail = _general(said[-1]) if said else ""
    return Signature("crash", died, detail[:_LONGEST_DETAIL], stage)
