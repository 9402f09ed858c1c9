"""The parser of LLVM's text.

Its compiled layers each extend the one before: `cursor`, `types`, `values`, `metadata`, `calls`
and `body`. Globals, constants and whatever is rare in real files are in functions that take the parser.
"""

from __future__ import annotations

import codecs
import re
from _thread import get_ident

from ..._fast.lexer import tokenize
from ...errors import IRError, ParseError, warn
from ...ir.checks import encoded
from ...ir.lto_summary import TEXT_MARK, summary_kind
from ...ir.module import Module
from ...spec.features import OPAQUE_POINTERS, TYPED_POINTERS
from ...spec.packed_attributes import SPELLED
from ...spec.releases import BASELINE, DEFAULT
from .attributes import ARGUMENT_READERS
from .body import Parser
from .dialect import check_dialect, infer_dialect, needs_later, newer_release_note, producer_release
from .faults import END, Fault
from .module import read_module
from .old_debug_info import drop_reassigned_flags
from .source import Source

__all__ = ["parse_module", "parse_packed"]

_LOOKAHEAD = 16
_HAS_SUMMARY = re.compile(rb"\s*; ModuleID = [^\r\n]*" + re.escape(TEXT_MARK.encode()))


def parse_module(data: bytes, *, name: str = "", dialect: int = 0) -> Module:
    """Reads a module, or raises a `ParseError` that points at the fault. With no `dialect`, one is inferred."""
    data = bytes(data).removeprefix(codecs.BOM_UTF8)
    module = _parse_bytes(data, name, dialect)
    if _HAS_SUMMARY.match(data):
        module.lto_summary = summary_kind(module)
    return module


def parse_packed(name: str, text: str) -> int:
    """The stored value of a packed attribute, from what stands in its parentheses."""
    quoted = f'"{text}"' if name == "allockind" and not text.startswith('"') else text
    try:
        tokens = Source(encoded(f"{quoted})"), "").tokens
        parser = Parser([*tokens, *[END] * _LOOKAHEAD], Module(), 0)
        value: int = ARGUMENT_READERS[name](parser)
        parser.expect(")")
        if parser.peek() != END:
            raise parser.expected("the end")
    except (Fault, ParseError) as fault:
        reason = f"{fault.message}; an example is {SPELLED[name]!r}"
        raise IRError(f"the value of the attribute '{name}' cannot be {text!r}: {reason}") from None
    return value


def _parse_bytes(data: bytes, name: str, dialect: int) -> Module:
    tokens = tokenize(data)
    fault = None
    if tokens is not None:
        try:
            return _parse_tokens(tokens, name, dialect)
        except Fault as error:
            fault = error.with_traceback(None)
    source = Source(data, name)
    if fault is None or tokens is None or source.tokens != tokens[:-_LOOKAHEAD]:
        try:
            return _parse_tokens(source.tokens.copy(), name, dialect)
        except Fault as error:
            fault = error.with_traceback(None)
    failure = source.error_at(fault.at, fault.message)
    failure.note = newer_release_note(source.text)
    raise failure


def _parse_tokens(tokens: list[str], name: str, dialect: int) -> Module:
    is_opaque = "ptr" in tokens
    is_typed = not is_opaque and "*" in tokens
    tokens += [END] * _LOOKAHEAD
    if dialect:
        parser = _parse_as(tokens, name, is_typed, is_opaque, dialect)
    else:
        parser = _parse_inferring(tokens, name, is_typed, is_opaque)
    for message in parser.warnings:
        warn(f"{name}: {message}" if name else message)
    return parser.module


def _has_typed_pointers(dialect: int, is_typed: bool, is_opaque: bool) -> bool:
    return TYPED_POINTERS.exists_in(dialect) if is_typed else not (OPAQUE_POINTERS.exists_in(dialect) or is_opaque)


def _parse_as(tokens: list[str], name: str, is_typed: bool, is_opaque: bool, dialect: int) -> Parser:
    if is_opaque and not OPAQUE_POINTERS.exists_in(dialect):
        raise needs_later(tokens, tokens.index("ptr"), OPAQUE_POINTERS.since, dialect)
    typed_pointers = _has_typed_pointers(dialect, is_typed, is_opaque)
    parser = _parse(tokens, name, typed_pointers, is_opaque, max(dialect, BASELINE))
    check_dialect(parser, dialect)
    if dialect < BASELINE:
        from .old_dialect import misfit

        if fault := misfit(parser.module, tokens, dialect):
            raise fault
        parser.module.dialect, parser.module.had_old_spellings = dialect, parser.old.is_old
    else:
        _upgrade_old_text(parser)
    if dialect <= BASELINE:
        drop_reassigned_flags(parser)
    return parser


def _parse_inferring(tokens: list[str], name: str, is_typed: bool, is_opaque: bool) -> Parser:
    try:
        parser = _parse(tokens, name, is_typed, is_opaque, 0)
    except Fault as fault:
        if not is_typed:
            raise
        parser = _parse_ignoring_pointees(tokens, name, fault)
        is_typed, is_opaque = False, True
    dialect = infer_dialect(parser, is_typed)
    is_guess = parser.module.is_dialect_guessed
    typed_pointers = _has_typed_pointers(dialect, is_typed, is_opaque)
    parser.module.dialect, parser.module.is_dialect_guessed = dialect, is_guess
    layout = parser.module.data_layout
    is_misaligned = any(layout.default_align(*key) != align for key, align in parser.default_aligns.items())
    if typed_pointers != is_typed or dialect > min(parser.respelled_after, default=dialect) or is_misaligned:
        parser = _parse(tokens, name, typed_pointers, is_opaque, dialect)
    if dialect == BASELINE and typed_pointers:
        _settle_old_text(parser)
        drop_reassigned_flags(parser)
    return parser


def _settle_old_text(parser: Parser) -> None:
    module, named = parser.module, producer_release(parser.module)
    if named is not None and named < BASELINE:
        from .old_dialect import misfit

        if not misfit(module, parser.tokens, named):
            module.dialect, module.had_old_spellings = named, parser.old.is_old
            return
        module.is_dialect_guessed = True
    _upgrade_old_text(parser)


def _upgrade_old_text(parser: Parser) -> None:
    if parser.old.is_old:
        from ...ir.upgrade.intrinsics import upgrade_intrinsics

        try:
            upgrade_intrinsics(parser.module)
        except IRError as error:
            raise Fault(error.message, parser.pos - 1) from None


def _parse_ignoring_pointees(tokens: list[str], name: str, typed_fault: Fault) -> Parser:
    """From release 17 LLVM reads `T*` as `ptr`, so a text whose pointee types disagree may still be valid."""
    try:
        parser = _parse(tokens, name, False, True, 0)
    except Fault:
        raise typed_fault from None
    if TYPED_POINTERS.exists_in(parser.until):
        raise typed_fault
    parser.warnings.append(f"the pointers were read as opaque, since their types disagree: {typed_fault.message}")
    return parser


def _parse(tokens: list[str], name: str, typed_pointers: bool, is_opaque: bool, release: int) -> Parser:
    parser = Parser(tokens, Module(name, dialect=release or DEFAULT, typed_pointers=typed_pointers), release)
    parser.old.is_possible = not is_opaque
    parser.module._filling_thread = get_ident()  # A message that names a type must not walk the unfinished module.
    try:
        read_module(parser)
    except IRError as error:
        raise Fault(error.message, parser.pos - 1) from None
    except RecursionError:
        raise Fault("this is nested too deeply for the stack that the caller left", parser.pos) from None
    parser.module._filling_thread = None
    if is_opaque and OPAQUE_POINTERS.exists_in(parser.until):
        parser.require(OPAQUE_POINTERS)
    return parser
