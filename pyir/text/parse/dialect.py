"""Which release's dialect a text is in."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...ir.metadata import DINode, MDTuple
from ...ir.module import Module
from ...spec.features import TYPED_POINTERS
from ...spec.producers import release_named_in, versions_named_in
from ...spec.releases import BASELINE, DEFAULT, NEWEST
from .faults import Fault, about, quoted
from .intrinsics import releases_declaring

if TYPE_CHECKING:
    from .body import Parser


def producer_release(module: Module) -> int | None:
    """The newest release that `llvm.ident` or a compile unit names: the linker of several modules was at least that."""
    idents = [
        node[0] for node in module.named_metadata.get("llvm.ident", ()) if isinstance(node, MDTuple) and len(node)
    ]
    units = [node.get("producer") for node in module.named_metadata.get("llvm.dbg.cu", ()) if isinstance(node, DINode)]
    return max(filter(None, [release_named_in(text) for text in idents + units if isinstance(text, str)]), default=None)


def infer_dialect(p: Parser, spells_typed_pointers: bool) -> int:
    """The producer's release if the syntax allows it, or else the newest in which the text means what it says."""
    if p.since > p.until:
        raise Fault(
            f"no LLVM reads this file: {quoted(p.tokens[p.until_at])} here was removed after LLVM {p.until}, "
            f"and {quoted(p.tokens[p.since_at])} needs LLVM {p.since}",
            p.until_at,
        )
    producer = producer_release(p.module)
    keeps_pointees = spells_typed_pointers and p.since <= TYPED_POINTERS.until
    newest = min(p.until, TYPED_POINTERS.until) if keeps_pointees else p.until
    if producer is not None and p.since <= max(producer, BASELINE) <= newest:
        return max(producer, BASELINE)  # `old_dialect` may yet lower it.
    p.module.is_dialect_guessed = True
    if keeps_pointees:
        return p.since
    newest = min([newest, *(release for release in p.respelled_after if release >= p.since)])
    fitting = list(range(p.since, newest + 1))
    for function in p.module.functions:
        if function.is_intrinsic:
            fitting = list(filter(releases_declaring(function), fitting)) or fitting
    return max((release for release in fitting if release <= DEFAULT), default=fitting[0])


def check_dialect(p: Parser, dialect: int) -> None:
    """For a dialect that the caller named. `old_dialect` knows what the releases before BASELINE lack."""
    if p.since > max(dialect, BASELINE):
        raise needs_later(p.tokens, p.since_at, p.since, dialect)
    if p.until < dialect:
        raise about(p.tokens, p.until_at, "here was removed after LLVM {}, but the dialect is {}", p.until, dialect)


def needs_later(tokens: list[str], at: int, since: int, dialect: int) -> Fault:
    return about(tokens, at, "here needs LLVM {}, but the dialect is {}", since, dialect)


def newer_release_note(text: str) -> str | None:
    """For a fault in text that may come from a release that pyir does not know: one that it names, or any if none."""
    named = max(versions_named_in(text), default=None)
    if named is not None and named > NEWEST:
        return f"the text names LLVM {named}; pyir reads up to LLVM {NEWEST}, so this may be newer syntax"
    if named is None and text.startswith("; ModuleID"):
        return f"a tool printed this text; if it is newer than LLVM {NEWEST}, this may be newer syntax"
    return None
