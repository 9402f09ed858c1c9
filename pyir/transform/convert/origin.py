"""Whether a module that names no release could be the own work of one before 14, and so means what it does there."""

from __future__ import annotations

from ...analysis.verify import verify
from ...errors import Error
from ...ir import Module
from ...spec.producers import versions_named_in
from ...spec.releases import OLDEST
from ...text.parse.old_dialect import refusal_to_print
from .old_symbols import check_libraries
from .processors import check_demands, names_later_processor
from .typed_pointers import with_typed_pointers


def may_be_own(module: Module, dialect: int) -> bool:
    """The module came in `dialect` and now has the target's. It is not if it asks for what only later releases do."""
    idents = [each for node in module.named_metadata.get("llvm.ident", ()) for each in node.slots]
    named = [version for each in idents if isinstance(each, str) for version in versions_named_in(each)]
    if not module.is_dialect_guessed and max(named, default=OLDEST) >= OLDEST:
        return False
    try:
        check_libraries(module, dialect)
        check_demands(module, dialect)
    except Error:
        return False
    return not names_later_processor(module) and not refusal_to_print(module, module.dialect)


def with_only_valid_dialect(module: Module, release: int) -> Module:
    """A copy in the release's dialect if the guess is disproved: the module is invalid as guessed, and valid there."""
    if refusal_to_print(module, release) or not verify(module):
        return module
    copy = module.clone()
    copy.dialect = release
    copy = copy if copy.typed_pointers else with_typed_pointers(copy, {})
    return module if verify(copy) else copy
