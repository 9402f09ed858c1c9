"""Finds the symbols that module-level assembly defines and uses.

LLVM runs the target's assembler for this. pyir knows the labels and directives that targets share, the operands of
x86, and the calls, jumps and address loads of ARM, AArch64, RISC-V, MIPS and PowerPC. It does not expand macros.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import count

from .symbols import LinkerSymbol

_NAME = r'"[^"\n]*"|[A-Za-z_.$?][\w.$?]*'
_LABEL = re.compile(rf"\s*({_NAME}|\d+)\s*:(?!:)")
_ASSIGNMENT = re.compile(rf"({_NAME})\s*=(.*)")
_OPERAND = re.compile(rf"[%@\\]\w+|:\w+:|\d\w*|\$?({_NAME})")
_WORDS = re.compile(r'"[^"\n]*"|[^\s,]+')
_DATA = frozenset(".byte .short .hword .word .int .long .quad .xword .dword .2byte .4byte .8byte .rva".split())
_PREFIXES = frozenset("lock rep repe repz repne repnz notrack data16 addr32 rex64".split())
# Instructions whose last operand is a symbol.
_BRANCH = re.compile(r"b|bl|blx|b\.?(eq|ne|[lg][tes]|h[is]|lo)z?|[ct]bn?z|adrp?|call|tail|j|jal|la|lla")
_REGISTER = re.compile(r"[rxwats]\d+|lr|ip|sp|pc|ra")
_RELOCATED = re.compile(rf"(?:=|:\w+:|%\w+\()({_NAME})")
_INTEL_WORD = re.compile(
    r"[re]?([abcd]x|[sd]il?|[sb]pl?|ip)|[abcd][lh]|r\d+[bwd]?|([xyz]?mm|[cd]r|k)\d+|[c-gs]s|st"
    r"|byte|([dqf]|[xyz]mm)?word|tbyte|ptr|offset|short",
    re.IGNORECASE,
)


class _Assembly:
    def __init__(self, triple: str) -> None:
        self.is_x86 = bool(re.match(r"x86_64|amd64|i\d86", triple))
        is_apple = "apple" in triple or "darwin" in triple
        self.is_intel = False
        self.temporaries = (f"{'L' if is_apple else '.L'}tmp{number}" for number in count())  # For labels like "1:".
        self.seen: dict[str, None] = {}
        self.defined: set[str] = set()
        self.external: set[str] = set()
        self.weak: set[str] = set()
        self.versions: list[tuple[str, str]] = []
        if triple.startswith(("aarch64", "arm64")):
            comment = r";|^[ \t]*#" if is_apple else r"^[ \t]*#"
        else:
            comment = r"(?<!\S)@|^[ \t]*#" if triple.startswith(("arm", "thumb")) else "#"
        self.tokens = re.compile(rf'("(?:[^"\\\n]|\\.)*"?)|/\*(?s:.*?)(?:\*/|\Z)|(?://|{comment}).*|(;)', re.MULTILINE)

    def statements(self, text: str) -> Iterator[str]:
        in_macro = False
        for line in self.tokens.sub(lambda found: found[1] or ("\n" if found[2] else " "), text).split("\n"):
            line = line.strip()
            if line.startswith((".macro", ".endm")):
                in_macro = line.startswith(".macro")
            elif not in_macro:
                yield line

    def note(self, name: str, *states: set[str]) -> None:
        name = name.strip('"')
        if name not in (".", "$", "") and not name[0].isdigit():
            self.seen[name] = None
            for state in states:
                state.add(name)

    def use_all(self, expression: str) -> None:
        for found in _OPERAND.finditer(expression):
            if found[1] and not (self.is_intel and _INTEL_WORD.fullmatch(found[1])):
                self.note(found[1].removeprefix("$"))

    def read(self, statement: str) -> None:
        start = 0
        while label := _LABEL.match(statement, start):
            self.note(next(self.temporaries) if label[1].isdigit() else label[1], self.defined)
            start = label.end()
        statement = statement[start:].strip()
        if assignment := _ASSIGNMENT.match(statement):
            statement = f".set {assignment[1]}, {assignment[2]}"
        words = _WORDS.findall(statement)
        if words and words[0].startswith("."):
            self.directive(words[0], words[1:])
        elif words:
            self.instruction([word for word in words if word not in _PREFIXES])

    def directive(self, name: str, operands: list[str]) -> None:
        if name in (".intel_syntax", ".att_syntax"):
            self.is_intel = name == ".intel_syntax"
        elif name in (".globl", ".global", ".weak"):
            for operand in operands:
                self.note(operand, self.weak if name == ".weak" else self.external)
        elif name in _DATA or name == ".lazy_reference":
            self.use_all(" ".join(operands))
        elif name in (".set", ".equ", ".equiv", ".thumb_set", ".comm", ".lcomm") and operands:
            self.note(operands[0], self.defined)
            self.use_all(" ".join(operands[1:]))
        elif name == ".zerofill" and len(operands) > 2:
            self.note(operands[2], self.defined)
        elif name == ".symver" and len(operands) > 1:
            self.versions.append((operands[0].strip('"'), operands[1].strip('"')))

    def instruction(self, words: list[str]) -> None:
        if self.is_x86:
            self.use_all(" ".join(words[1:]))
        elif len(words) > 1 and _BRANCH.fullmatch(words[0]):
            if not _REGISTER.fullmatch(words[-1]):
                self.use_all(words[-1].removesuffix("(PLT)"))
        else:
            for name in _RELOCATED.findall(" ".join(words[1:])):
                self.note(name)

    def symbol(self, name: str) -> LinkerSymbol:
        defined = name in self.defined
        if name in self.weak:
            return LinkerSymbol(name, "W" if defined else "w", defined, defined)
        external = name in self.external or not defined
        return LinkerSymbol(name, "U" if not defined else "T" if external else "t", defined, external)


def asm_symbols(text: str, triple: str, module: Sequence[LinkerSymbol] = ()) -> list[LinkerSymbol]:
    """The symbols of `text`. A `.symver` name is bound as its target is, which may be one of `module`."""
    if not text:
        return []
    assembly = _Assembly(triple)
    for statement in assembly.statements(text):
        assembly.read(statement)
    outside = {symbol.name: symbol for symbol in module}
    for target, name in assembly.versions:
        known = outside.get(target)
        defined = target in assembly.defined or (known is not None and known.defined)
        states = [assembly.defined] if defined else []
        if target in assembly.weak or (known and known.letter in "Ww"):
            states.append(assembly.weak)
        elif target in assembly.external or (known and known.external):
            states.append(assembly.external)
        assembly.note(name.replace("@@@", "@@" if defined else "@"), *states)
        assembly.note(target)
    return [assembly.symbol(name) for name in assembly.seen]
