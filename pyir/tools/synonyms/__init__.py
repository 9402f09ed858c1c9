"""Makes variants of a program that must behave the same, and hunts for compiler bugs with them."""

from .arithmetic import ComputeInLane, ComputeWider
from .blocks import LoopOnce, MoveBlock, SplitBlock
from .calls import Inline, Outline
from .composites import Construct, Extract, Shuffle
from .copies import CopyValue, IntegerIdentity, PhiCopy
from .dead_code import DeadBlock, DeadBranch
from .donation import Donate, donated_code
from .facts import DataDescriptor, FactManager
from .fuzzer import FAMILIES, fuzz
from .hunting import Finding, Group, Hunt
from .ids import NotApplicable
from .log import Log, digest, replay
from .parameters import AddParameter, PermuteParameters
from .replacement import ReplaceUse
from .seeds import make_program
from .selects import BranchesToSelect, SelectToBranches
from .shrinking import shrink
from .site import Proposer, Site
from .transformation import Transformation

__all__ = [
    "make_program",
    "fuzz", "replay", "shrink", "Log", "digest", "Hunt", "Finding", "Group",
    "FactManager", "DataDescriptor", "Transformation", "NotApplicable", "Proposer", "Site",
    "ReplaceUse", "CopyValue", "PhiCopy", "IntegerIdentity", "Construct", "Extract", "Shuffle",
    "SplitBlock", "MoveBlock", "LoopOnce", "DeadBlock", "DeadBranch", "Donate", "donated_code",
    "SelectToBranches", "BranchesToSelect", "Outline", "Inline", "AddParameter", "PermuteParameters",
    "ComputeInLane", "ComputeWider", "FAMILIES",
]  # fmt: skip
