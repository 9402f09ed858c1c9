"""What the verifier reports."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from ...ir import Block, DebugRecord, Function, Instruction
from ...ir.display import sketch

_EXCERPT_WIDTH = 240


@dataclass(frozen=True, repr=False)
class Diagnostic:
    """One broken rule.

    `subject` is the instruction, block, global or metadata at fault, or None for the module. `function`
    is where it stands, if anywhere. LLVM drops faulty debug info with a warning instead of refusing the
    module; `is_debug_info` marks those faults. The subject is printed only when asked for, as it is then.
    """

    message: str
    subject: Any = None
    function: Function | None = None
    is_debug_info: bool = False
    path: str = ""

    @property
    def instruction(self) -> Instruction | None:
        """The subject if it is an instruction, and otherwise None."""
        return self.subject if isinstance(self.subject, Instruction) else None

    @property
    def excerpt(self) -> str:
        """The subject as one line of IR, or "" if there is none or it is too broken to print."""
        if self.subject is None:
            return ""
        if isinstance(self.subject, Block):
            return _describe_block(self.subject)
        try:
            text = repr(self.subject) if isinstance(self.subject, DebugRecord) else sketch(self.subject)
        except Exception:  # The printer promises nothing for invalid IR.
            return ""
        lines = [line.strip() for line in text.splitlines() if line and line[0] != ";"]
        line = "".join(lines[:1]).removesuffix(" {") if isinstance(self.subject, Function) else " ".join(lines)
        return line if len(line) <= _EXCERPT_WIDTH else line[: _EXCERPT_WIDTH - 3] + "..."

    def __str__(self) -> str:
        inside = "" if self.function is None else f"in @{self.function.name or '<unnamed>'}"
        headline = ": ".join(part for part in (self.path, inside, "error", self.message) if part)
        excerpt = self.excerpt
        return f"{headline}\n  {excerpt}" if excerpt else headline

    def __repr__(self) -> str:
        return f"<Diagnostic {self.message!r}{'' if self.function is None else ' in @' + self.function.name}>"


def _describe_block(block: Block) -> str:
    if block.name:
        return f"{block.name}:"
    return "" if block.function is None else f"; block {list(block.function.blocks).index(block)}, counting from 0"
