"""A mapping from tokens, for the parser's busiest look-ups. Uncompiled, nothing beats a dict."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any


def token_table(sigil: str = "", entries: Mapping[str, Any] | None = None) -> dict[str, Any]:
    """`sigil` marks the numbered tokens, such as `%12` or `12:`, that most keys will be.

    Compiled, it has only `get` (with no default), `setdefault`, `clear`, `in`, and getting and setting an item.
    No value is None.
    """
    return dict(entries or {})
