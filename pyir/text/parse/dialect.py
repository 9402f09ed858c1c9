"""Which release's dialect a text is in."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from ...ir.metadata import MDTuple
from ...ir.module import Module
from ...spec.releases import NEWEST, OLDEST, TYPED_POINTERS_UNTIL
from .faults import Fault, quoted

if TYPE_CHECKING:
    from .body import Parser

_IDENT = re.compile(r"(Apple )?(?:clang|flang|flang-new|LLVM) version (\d{1,4})\b|rustc version 1\.(\d{1,4})\b")
# The first version of each that was built on a given LLVM.
_APPLE_CLANG = {15: 16, 16: 17, 17: 19, 21: 21}
_RUST = {65: 15, 70: 16, 73: 17, 78: 18, 82: 19, 87: 20, 91: 21, 95: 22}


def _producer_release(module: Module) -> int | None:
    """The newest release that `llvm.ident` names: the linker of several modules was at least that."""
    releases = []
    for node in module.named_metadata.get("llvm.ident", ()):
        text = node[0] if isinstance(node, MDTuple) and len(node) else None
        if isinstance(text, str) and (found := _IDENT.search(text)):
            apple, clang, rust = found.groups()
            version = int(rust or clang)
            if apple or rust:
                table = _RUST if rust else _APPLE_CLANG
                version = max((release for first, release in table.items() if first <= version), default=OLDEST)
            releases.append(min(max(version, OLDEST), NEWEST))
    return max(releases, default=None)


def infer_dialect(p: Parser, spells_typed_pointers: bool) -> int:
    """The producer's release if the syntax allows it, or else the newest in which the text means what it says."""
    if p.since > p.until:
        raise Fault(
            f"no LLVM reads this file: {quoted(p.tokens[p.until_at])} here was removed after LLVM {p.until}, "
            f"and {quoted(p.tokens[p.since_at])} needs LLVM {p.since}",
            p.until_at,
        )
    producer = _producer_release(p.module)
    keeps_pointees = spells_typed_pointers and p.since <= TYPED_POINTERS_UNTIL
    newest = min(p.until, TYPED_POINTERS_UNTIL) if keeps_pointees else p.until
    if producer is not None and p.since <= producer <= newest:
        return producer
    if keeps_pointees:
        return p.since
    return min([newest, *(release for release in p.respelled_after if release >= p.since)])
