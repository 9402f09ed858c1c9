"""Makes variants of a program that must behave the same, by replacing values with their synonyms."""

from .composites import Construct, Extract, Shuffle
from .copies import CopyValue, IntegerIdentity, PhiCopy
from .facts import DataDescriptor, FactManager
from .fuzzer import Proposer, Site, fuzz
from .hunting import Finding, Hunt
from .ids import NotApplicable
from .log import Log, digest, replay
from .replacement import ReplaceUse
from .shrinking import shrink
from .transformation import Transformation

__all__ = [
    "fuzz", "replay", "shrink", "Log", "digest", "Hunt", "Finding",
    "FactManager", "DataDescriptor", "Transformation", "NotApplicable", "Proposer", "Site",
    "ReplaceUse", "CopyValue", "PhiCopy", "IntegerIdentity", "Construct", "Extract", "Shuffle",
]  # fmt: skip
