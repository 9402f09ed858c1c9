"""The metadata of instructions and functions. It only gives hints, so what the release would misread can go."""

from __future__ import annotations

from typing import Any

from ...ir import Function, Instruction, MDTuple, VectorType
from ...spec import conversions
from ...spec import verifier_rules as rules
from ...spec.keywords import fixed_metadata_kinds


def kinds_gained(source: int, release: int) -> set[str]:
    """Those that meant nothing to the source, and that the release would check and believe."""
    return (set(fixed_metadata_kinds(release)) - set(fixed_metadata_kinds(source))) & rules.CHECKED_ATTACHMENTS.keys()


def convert_entry_count(function: Function, release: int) -> None:
    if rules.KNOWN_ENTRY_COUNTS.exists_in(release):
        function.metadata.set_pairs(
            (kind, node) for kind, node in function.attachments if kind != "prof" or "unknown" not in node.slots[:1]
        )


def convert_attachments(instruction: Instruction, source: int, release: int, gained: set[str]) -> None:
    attachments = instruction.metadata
    for kind in gained.intersection(attachments):
        del attachments[kind]
    if "noundef" not in attachments or isinstance(instruction.type, VectorType):
        for kind, row in conversions.POISONING_ATTACHMENTS.items():
            if row.is_lost(source, release):
                attachments.pop(kind, None)
    if isinstance(instruction.type, VectorType) and rules.SCALAR_RANGES.exists_in(release):
        attachments.pop("range", None)
    if source < release and "nonnull" in attachments:
        attachments["nonnull"] = MDTuple([])  # Its operands never meant anything, and are now an error.
    if isinstance(notes := attachments.get("annotation"), MDTuple) and rules.FLAT_ANNOTATIONS.exists_in(release):
        attachments["annotation"] = MDTuple(word for note in notes for word in _members(note) or [note])
    if rules.PROFILED_CALL_SITES.exists_in(release) and "callsite" not in attachments:
        attachments.pop("memprof", None)
    if "memprof" in attachments and rules.CONTEXT_SIZES.parts(source, release):
        attachments["memprof"] = MDTuple(_profile_entry(entry, release) for entry in _members(attachments["memprof"]))
    match attachments.get("prof"):
        case MDTuple(["unknown", *_]) if rules.NAMED_PASSES.parts(source, release) or release < source:
            del attachments["prof"]
        case MDTuple(["branch_weights", str(), *weights]) if rules.UNMARKED_WEIGHTS.exists_in(release):
            attachments["prof"] = MDTuple(["branch_weights", *weights])
        case MDTuple([str(kind), *_]) if kind not in ("branch_weights", "VP", "unknown"):
            if rules.KNOWN_PROFILES.exists_in(release):
                del attachments["prof"]


def _profile_entry(entry: Any, release: int) -> MDTuple:
    """A stack and a kind, with any further tags if the release allows those."""
    members = _members(entry)
    has_tags = not rules.CONTEXT_SIZES.exists_in(release)
    return MDTuple(members[:2] + [each for each in members[2:] if has_tags and isinstance(each, str)])


def _members(node: Any) -> list[Any]:
    return node.operands if isinstance(node, MDTuple) else []
