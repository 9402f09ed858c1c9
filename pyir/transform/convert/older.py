"""The steps that only a release before 14 needs, be it the source or the target. No other conversion imports them."""

from __future__ import annotations

from collections import deque

from ...errors import Error
from ...ir import Module
from ...spec import old_conversions as rows
from ...spec.producers import versions_named_in
from ...spec.releases import OLDEST
from ...text.print import print_pieces
from .old_attributes import inherit_protection, respell_attributes, upgrade_attributes, weaken_old_attributes
from .old_casts import check_casts
from .old_flags import convert_old_flags
from .old_hints import convert_old_hints
from .old_symbols import lower_symbols, upgrade_symbols
from .progress import keep_endless_calls
from .unary import lower_unary


def may_be_own(module: Module) -> bool:
    """Whether it names no release that pyir writes, and its dialect has all that it uses, as the printer finds."""
    idents = [each for node in module.named_metadata.get("llvm.ident", ()) for each in node.slots]
    named = [version for each in idents if isinstance(each, str) for version in versions_named_in(each)]
    if not module.is_dialect_guessed and max(named, default=OLDEST) >= OLDEST:
        return False
    try:
        deque(print_pieces(module), 0)
    except Error:
        return False
    return True


def before(module: Module, source: int) -> None:
    if module.dialect < source:
        lower_symbols(module, source)
        inherit_protection(module, source)
        if module.data_layout.non_integral_address_spaces and not rows.NON_INTEGRAL_CASTS.exists_in(module.dialect):
            check_casts(module)
    elif source < module.dialect:
        upgrade_symbols(module, source)
        upgrade_attributes(module, source)
    if rows.ENDLESS_CALLS.is_lost(source, module.dialect):
        keep_endless_calls(module)
    if module.dialect != source:
        convert_old_flags(module, source)
        convert_old_hints(module, source)


def lower(module: Module, source: int) -> None:
    """After all that adds instructions, and before the attributes that the release lacks are dropped."""
    lower_unary(module)
    respell_attributes(module, source)


def after(module: Module, source: int) -> None:
    if module.dialect < source:
        weaken_old_attributes(module, source)
