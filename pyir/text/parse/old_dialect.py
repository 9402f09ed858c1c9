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
from .dialect import needs_later
from .faults import Fault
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


def misfit(module: Module, tokens: list[str], release: int) -> Fault | None:
    """Why the text is not in that release's dialect, or None if it is."""
    for at, feature in _respelled_features(tokens):
        if not feature.exists_in(release):
            return needs_later(tokens, at, feature.since, release)
    if module.named_metadata and not is_spelled_for(tokens, release):
        return Fault(f"the debug info is not spelled as LLVM {release} spells it", 0)
    for function in module.functions:
        if function.is_intrinsic and _is_later_intrinsic(function, release):
            at = tokens.index(function.ref) if function.ref in tokens else 0
            return Fault(f"LLVM {release} does not have this form of {function.ref}", at)
    refusal = refusal_to_print(module, release)
    return Fault(refusal, 0) if refusal else None


def _is_later_intrinsic(function: Function, release: int) -> bool:
    """Whether LLVM 14 has it with this name and type, and the release does not."""
    declares = releases_declaring(function)
    if not declares(BASELINE):
        return False
    later, own = (look_up(function.name, function.function_type, each) for each in (BASELINE, release))
    is_reshaped = later is not None and own is not None and later.immediates is not None and own.immediates is None
    return is_reshaped or not declares(release)


def _respelled_features(tokens: list[str]) -> Iterator[tuple[int, Feature]]:
    """Those that the printer would put in an older way, and so would not refuse."""
    for at, token in enumerate(tokens):
        if token in _WORDS:
            yield at, _WORDS[token]
        elif token in features.TYPED_ATTRIBUTES and tokens[at + 1] == "(":
            yield at, features.TYPED_ATTRIBUTES[token]


def refusal_to_print(module: Module, release: int) -> str:
    """The printer asks for every feature that the module uses, and is the quickest walk over all of it."""
    dialect, module.dialect = module.dialect, release
    try:
        deque(print_pieces(module), 0)
    except Error as error:
        return error.message
    finally:
        module.dialect = dialect
    return ""
