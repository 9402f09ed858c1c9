"""The report of a finding, in the Markdown that LLVM's issue tracker takes."""

from __future__ import annotations

import os
import re
import shlex
from collections.abc import Sequence

from ...errors import printable
from ...running import Behaviour, Limits
from ...running.budget import show_size
from .seeds import WRONG_RESULT
from .state import Record

_LINES_OF_IR, _LINES_OF_MESSAGES, _WIDTH = 200, 40, 300
_TEMPORARY = re.compile(rb"\./variant\.(?:bc|ll)")  # What is left of the path that the command was given.
_ENDINGS = {
    "crash": "crashes",
    "timeout": "does not end",
    "memory": "runs out of memory",
    "status": "ends with a wrong exit code",
    "output": "gives wrong output",
}


def _from_anywhere(word: str, is_program: bool) -> str:
    """A word of the command, in which the path of a file no longer depends on the hunt's working folder."""
    option, path = re.fullmatch(r"(-[^=]*=|@)?(.*)", word, re.DOTALL).groups("")  # type: ignore[union-attr]
    is_path = os.path.dirname(path) != "" if is_program else os.path.isfile(path) or "/" in path
    return option + os.path.abspath(path) if is_path and os.path.exists(path) else word


def command_line(command: Sequence[str], file: str, kind: str, limits: Limits) -> str:
    """A line for a shell in the finding's folder. It caps memory only where needed, since that breaks sanitizers."""
    words = [*(_from_anywhere(word, index == 0) for index, word in enumerate(command)), file]
    if kind == "timeout":
        words[:0] = "timeout", f"{limits.seconds:g}"
    if kind in ("timeout", "memory") and limits.memory:
        return f"(ulimit -d {limits.memory >> 10}; {shlex.join(words)})"
    return shlex.join(words)


def _block(language: str, text: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}{language}\n{text.strip(chr(10))}\n{fence}"


def _excerpt(stream: bytes) -> str:
    lines = [printable(line.expandtabs()[:_WIDTH]) for line in stream.decode(errors="replace").splitlines()]
    failure = re.compile("LLVM ERROR|error in backend|Assertion|UNREACHABLE|Stack dump|Sanitizer|panicked")
    start = max(0, next((number for number, line in enumerate(lines) if failure.search(line)), 0) - 3)
    shown = lines[start : start + _LINES_OF_MESSAGES]
    return _block("text", "\n".join(shown + ["..."] * (start + len(shown) < len(lines))))


def make_report(
    record: Record, command: Sequence[str], limits: Limits, file: str, text: tuple[str, str] | None, run: Behaviour
) -> bytes:
    """`run` is that of the command on `file`, and `text` has the name and contents of that module as text."""
    kind = record.signature.kind
    is_own = not record.in_compiler and file.startswith(("original", "reduced"))
    ending = "gives a wrong result" if is_own and record.signature.signal == str(WRONG_RESULT) else _ENDINGS[kind]
    if not record.in_compiler and kind in ("crash", "timeout", "memory"):
        ending = f"gives a program that {ending}"
    seconds = "no time limit" if limits.seconds is None else f"a limit of {limits.seconds:g} seconds"
    memory = "no memory limit" if limits.memory is None else f"{show_size(limits.memory)} of memory"
    parts = [
        f"# `{printable(os.path.basename(command[0]))}` {ending}",
        _block("text", printable(str(record.signature))),
        f"This command repeats it from this folder. The hunt ran it with {seconds} and {memory}.",
        _block("sh", command_line(command, file, kind, limits)),
    ]
    if is_own:
        parts.append("The program checks its own results and has no undefined behaviour, so it must exit with 0.")
    elif not record.in_compiler:
        parts.append(
            f"`{file}` is the original with {record.steps} steps that keep its meaning, so the two must behave the "
            "same. `expected.txt` has the original's output, and `actual.txt` that of the whole variant."
        )
    if record.is_flaky:
        parts.append("The command does not fail in this way on every run.")
    elif not record.is_finished:
        parts.append("The hunt ended before it had made the module small. Run it again to finish this report.")
    if text and text[1].count("\n") <= _LINES_OF_IR:
        parts += f"`{text[0]}`:", _block("llvm", text[1])
    elif text:
        parts.append(f"The module is in `{text[0]}`.")
    if run.output.strip() and not record.in_compiler:
        parts += "The command's output:", _excerpt(run.output)
    if run.messages.strip():
        parts += "The command's messages:", _excerpt(_TEMPORARY.sub(lambda _: os.fsencode(file), run.messages))
    seed = "" if record.seed is None else f" with seed {record.seed}"
    parts.append(f"`pyir hunt` found this{seed} in `{printable(os.path.basename(record.input))}`.")
    return "\n\n".join(parts).encode(errors="surrogateescape") + b"\n"
