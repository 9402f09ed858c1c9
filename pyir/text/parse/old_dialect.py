"""Whether a text that names a release from before LLVM 14 is in its dialect: a later tool may have printed it."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator

from ...errors import Error
from ...ir.function import Function
from ...ir.intrinsics import look_up
from ...ir.module import Module
from ...spec import features
from ...spec.releases import BASELINE, Feature
from ..print import print_pieces
from .intrinsics import releases_declaring
from .old_debug_info import is_spelled_for

_WORDS = {
    "dso_local": features.DSO_LOCAL,
    "reassoc": features.SEPARATE_FAST_MATH,
    "afn": features.SEPARATE_FAST_MATH,
    "poison": features.POISON,
    "nodeduplicate": features.NODEDUPLICATE,
    "elementtype": features.ELEMENT_TYPES,
}


def fits(module: Module, tokens: list[str], release: int) -> bool:
    if not all(feature.exists_in(release) for feature in _respelled_features(tokens)):
        return False
    if module.named_metadata and not is_spelled_for(tokens, release):
        return False
    if any(_is_later_intrinsic(function, release) for function in module.functions if function.is_intrinsic):
        return False
    return can_be_printed(module, release)


def _is_later_intrinsic(function: Function, release: int) -> bool:
    """Whether LLVM 14 has it with this name and type, and the release does not."""
    declares = releases_declaring(function)
    if not declares(BASELINE):
        return False
    later, own = (look_up(function.name, function.function_type, each) for each in (BASELINE, release))
    is_reshaped = later is not None and own is not None and later.immediates is not None and own.immediates is None
    return is_reshaped or not declares(release)


def _respelled_features(tokens: list[str]) -> Iterator[Feature]:
    """Those that the printer would put in an older way, and so would not refuse."""
    for at, token in enumerate(tokens):
        if token in _WORDS:
            yield _WORDS[token]
        elif token in features.TYPED_ATTRIBUTES and tokens[at + 1] == "(":
            yield features.TYPED_ATTRIBUTES[token]


def can_be_printed(module: Module, release: int) -> bool:
    """The printer asks for every feature that the module uses, and is the quickest walk over all of it."""
    dialect, module.dialect = module.dialect, release
    try:
        deque(print_pieces(module), 0)
    except Error:
        return False
    finally:
        module.dialect = dialect
    return True
