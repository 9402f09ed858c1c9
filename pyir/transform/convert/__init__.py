"""Moving a module from one LLVM release's dialect to another's."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from ..._fast.collector import collect_dropped, collector_paused
from ...analysis.verify import verify
from ...errors import Error, Refusal
from ...ir import GlobalValue, MDNode, Module, Remapper
from ...ir.checks import checked_dialect
from ...ir.cloning import clone_module
from ...ir.fields import MALFORMED
from ...ir.guids import convert_guids
from ...ir.picking import has_debug_nodes
from ...spec.features import BOTH_POINTERS, MMX, OPAQUE_POINTERS
from ...spec.releases import BASELINE
from .atomics import convert_atomics
from .attributes import convert_attributes
from .byte_types import without_byte_types
from .coroutines import check_coroutines
from .data_layout import convert_data_layout, with_aligned_fields
from .debug_info import convert_debug_info
from .expressions import convert_expressions
from .gpu_targets import convert_gpu_target
from .instructions import convert_instructions
from .intrinsics import convert_intrinsics
from .module_flags import convert_module_flags
from .opaque_pointers import Untyper, with_opaque_pointers
from .operations import convert_operations
from .passing import check_mmx, check_references, convert_conventions, convert_passing
from .processors import convert_processors
from .symbols import convert_symbols

__all__ = ["convert"]


def convert(module: Module, release: int, *, signatures: Module | Iterable[Module] = ()) -> Module:
    """A copy of the module in the dialect of `release`. Pointers are typed up to 14, kept for 15, and then opaque.

    The copy is verified, and passes arguments where the module's own release does. What has no equivalent there raises
    `Refusal`. The module itself is not changed.

    Functions and variables take the pointee types of their namesakes in `signatures`: one module, or several.
    """
    return convert_spending(module, None, release, signatures)


def convert_spending(
    module: Module, reload: Callable[[], Module] | None, release: int, signatures: Module | Iterable[Module]
) -> Module:
    """As `convert`. With `reload`, which gives the module afresh, it may spoil the module to spare a copy."""
    if not isinstance(module, Module):
        raise TypeError(f"expected a module, not {type(module).__name__}")
    checked_dialect(release)
    given = {}
    if signatures:
        from .signatures import read_signatures

        given = read_signatures(signatures, release)
    collect_dropped()
    try:
        with collector_paused():
            converted = _convert(module, release, given, may_spoil=reload is not None)
            _check(converted, reload or (lambda: module))
    except Error as error:
        raise Refusal(f"cannot convert to LLVM {release}: {error.message}", path=module.name, note=error.note) from None
    except MALFORMED:  # The steps rely on valid IR.
        if not (faults := verify(reload() if reload else module)):
            raise
        message = f"cannot convert to LLVM {release}: the module is invalid: {faults[0].message}"
        raise Refusal(message, path=module.name, note=faults[0].excerpt or None) from None
    return converted


def _check(converted: Module, original: Callable[[], Module]) -> None:
    """Refuses a result that is faulty where the module was sound."""
    faults = verify(converted)
    if faults:
        # Messages name types, which conversion changes, so only the places are compared.
        known = {(fault.function and fault.function.name, fault.is_debug_info) for fault in verify(original())}
        for fault in faults:
            if (fault.function and fault.function.name, fault.is_debug_info) not in known:
                place = f" in @{fault.function.name}" if fault.function else ""
                raise Refusal(f"it would reject the result{place}: {fault.message}", note=fault.excerpt)


def _convert(module: Module, release: int, signatures: dict[str, GlobalValue], may_spoil: bool) -> Module:
    if module.is_dialect_guessed and release < BASELINE:
        from .origin import with_only_valid_dialect

        module = with_only_valid_dialect(module, release)
    check_mmx(module, release)
    check_references(module, release)
    if module.dialect < BASELINE:
        from .old_symbols import with_interrupt_frames

        module = with_interrupt_frames(module, release)
    module = with_aligned_fields(without_byte_types(module, release), release)
    wants_typed = not OPAQUE_POINTERS.exists_in(release) or (module.typed_pointers and BOTH_POINTERS.exists_in(release))
    dialect = module.dialect
    nodes: list[MDNode] = []
    if may_spoil and wants_typed and not module.typed_pointers and not has_debug_nodes(module):
        copy = module  # Typing its pointers makes the copy.
    else:
        copy, nodes = _copied(module, release, wants_typed)
    copy.dialect = release
    if min(release, dialect) < BASELINE:
        _convert_old(copy, dialect, nodes)
    elif release != dialect:
        _convert_code(copy, dialect, dialect, nodes)
        convert_processors(copy, dialect)  # After all that asks for a function's features.
        convert_attributes(copy, dialect)
    copy.is_dialect_guessed = False
    if signatures or (wants_typed and not copy.typed_pointers):
        from .typed_pointers import with_typed_pointers

        return with_typed_pointers(copy, signatures)
    return copy


def _copied(module: Module, release: int, wants_typed: bool) -> tuple[Module, list[MDNode]]:
    """A copy to work on, and all its metadata."""
    target = Module(module.name, dialect=module.dialect, typed_pointers=module.typed_pointers and wants_typed)
    mapper = Remapper(target) if target.typed_pointers == module.typed_pointers else Untyper(target)
    if not MMX.exists_in(release):
        mapper.types[module.types.x86_mmx] = target.types.vector(target.types.i64, 1)
    copy = with_opaque_pointers(module, mapper) if isinstance(mapper, Untyper) else clone_module(module, mapper)
    return copy, list(mapper.nodes.values())


def _convert_old(module: Module, dialect: int, nodes: list[MDNode]) -> None:
    """Within one release too, as a script may have added what it lacks."""
    from . import older
    from .origin import may_be_own

    source = module.dialect if dialect >= BASELINE and may_be_own(module, dialect) else dialect
    older.before(module, source)
    _convert_code(module, dialect, source, nodes)
    if source != module.dialect:
        convert_processors(module, source)
    older.lower(module, dialect)
    convert_attributes(module, source)
    older.after(module, source)


def _convert_code(module: Module, dialect: int, source: int, nodes: list[MDNode]) -> None:
    """The module is still spelled as in `dialect`, and must go on meaning what it meant to `source`."""
    if dialect != module.dialect:
        check_coroutines(module, source)
        convert_gpu_target(module, dialect)
        convert_data_layout(module, source)
        convert_guids(module)
        convert_symbols(module, dialect)
        convert_module_flags(module, dialect)
    convert_expressions(module)
    convert_conventions(module, source)
    convert_atomics(module, source)
    convert_instructions(module, source)
    convert_debug_info(module, nodes, dialect)
    convert_intrinsics(module, dialect, keeps_unused=source == module.dialect)
    convert_operations(module, source)
    convert_passing(module, source)  # After all that adds calls to libraries.
