"""The steps that only a release before 14 needs, be it the source or the target. No other conversion imports them."""

from __future__ import annotations

from ...ir import Module
from ...spec import old_conversions as rows
from .old_attributes import inherit_protection, respell_attributes, upgrade_attributes, weaken_old_attributes
from .old_casts import check_casts
from .old_flags import convert_old_flags
from .old_hints import convert_old_hints
from .old_symbols import lower_symbols, upgrade_symbols
from .progress import keep_endless_calls
from .unary import lower_unary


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
