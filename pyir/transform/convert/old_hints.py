"""Metadata and other promises that a release before 14 rejects, or reads in another way. Any of them can go."""

from __future__ import annotations

from ...ir import CallBase, Function, Instruction, Invoke, Load, MDTuple, Module, Store
from ...ir.instructions import AtomicRMW, CmpXchg, Fence
from ...spec import features
from ...spec import old_conversions as rows
from ...spec import verifier_rules as rules

_SCOPE_DECLARATION = "llvm.experimental.noalias.scope.decl"
_ONE_SPACE = "one-as"


def convert_old_hints(module: Module, source: int) -> None:
    release, declaration = module.dialect, module.functions.get(_SCOPE_DECLARATION)
    lost = ["invariant.group"] * rows.NAMELESS_GROUPS.parts(source, release)
    has_scopes = declaration is not None and rows.DECLARED_SCOPES.is_lost(source, release)
    scoped = {getattr(call, "function", None) for call in declaration.users} if declaration and has_scopes else set()
    for function in module.functions:
        if rules.REAL_ENTRY_COUNTS.exists_in(release):
            _drop_synthetic_count(function)
        kinds = [*lost, "noalias"] if function in scoped else lost
        for instruction in function.instructions:
            if instruction.has_metadata:
                _convert_attachments(instruction, kinds, release)
            if release < source:
                _weaken(instruction, release)


def _drop_synthetic_count(function: Function) -> None:
    function.metadata[:] = [
        (kind, node) for kind, node in function.metadata if kind != "prof" or "function_entry_count" in node.slots[:1]
    ]


def _convert_attachments(instruction: Instruction, lost: list[str], release: int) -> None:
    attachments = instruction.metadata
    if rules.LOADED_EXTENTS.exists_in(release) and not isinstance(instruction, Load):
        lost = [*lost, "dereferenceable", "dereferenceable_or_null"]
    for kind in lost:
        attachments.pop(kind, None)
    match attachments.get("tbaa"):
        case MDTuple([_, MDTuple([MDTuple(), _, _, *_]), *_]) if not rows.SIZED_ALIAS_TAGS.exists_in(release):
            del attachments["tbaa"]
    match attachments.get("prof"):
        case MDTuple(["branch_weights", _, _, *_]) if isinstance(instruction, Invoke):
            if not rows.INVOKE_WEIGHTS.exists_in(release):
                del attachments["prof"]


def _weaken(instruction: Instruction, release: int) -> None:
    if isinstance(instruction, CallBase):
        if instruction.bundle_sizes and instruction.callee.name == "llvm.assume":
            instruction.bundles = instruction.bundles if rows.ASSUMED_BUNDLES.exists_in(release) else []
    elif isinstance(instruction, (Load, Store, AtomicRMW, CmpXchg, Fence)):
        if instruction.sync_scope.endswith(_ONE_SPACE) and not rows.ONE_SPACE_SCOPES.exists_in(release):
            instruction.sync_scope = instruction.sync_scope.removesuffix(_ONE_SPACE).removesuffix("-")  # It orders all.
        if not isinstance(instruction, Fence) and (instruction.align or 0) > features.MAX_SMALL_ALIGNMENT:
            instruction.align = features.MAX_SMALL_ALIGNMENT
