"""Convergence control tokens."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ...ir import Block, CallBase
from ...spec import verifier_rules as rules
from ..dominators import DominatorTree
from ..loops import Loop, LoopForest
from .context import Context, fail, require
from .queries import bundles_tagged, callee_name, has_function_attribute

_PREFIX = "llvm.experimental.convergence."


def _role(value: Any) -> str:
    """For a call that makes a token: "entry", "anchor" or "loop"."""
    name = callee_name(value)
    return name.removeprefix(_PREFIX) if name.startswith(_PREFIX) else ""


def controls_convergence(call: CallBase) -> bool:
    return callee_name(call).startswith(_PREFIX) or bool(call.bundle_sizes and bundles_tagged(call, "convergencectrl"))


def check_convergence(context: Context, calls: list[CallBase], dominators: Callable[[], DominatorTree]) -> None:
    if context.has(rules.CONVERGENCE) and any(map(controls_convergence, calls)):
        checker = _Checker(LoopForest(dominators()))
        for call in calls:
            context.run(checker.check, call)


class _Checker:
    def __init__(self, loops: LoopForest) -> None:
        self.loops = loops
        self.hearts: dict[Loop, CallBase] = {}
        self.blocks_with_operations: set[Block] = set()

    def check(self, context: Context, call: CallBase) -> None:
        role, block = _role(call), call.parent
        bundles = bundles_tagged(call, "convergencectrl")
        # LLVM knows which intrinsics are convergent without their attributes.
        is_convergent = bool(role) or has_function_attribute(call, "convergent")
        context.enforce(rules.CONVERGENT_TOKENS, is_convergent or not bundles)
        if role in ("entry", "loop"):
            is_first = block not in self.blocks_with_operations
            require(is_first, f"convergence.{role} must be the first convergent operation of its block")
        if is_convergent:
            self.blocks_with_operations.add(block)
        if role == "entry":
            require(
                block.function and "convergent" in block.function.attributes.function,
                "convergence.entry needs a convergent function",
            )
            require(block.is_entry, "convergence.entry must be in the entry block")
        if not bundles:
            require(role != "loop", "convergence.loop needs a token")
            require(role or not is_convergent, rules.CONVERGENCE.what)
            return
        require(role in ("", "loop"), f"convergence.{role} cannot take a token")
        token: Any = bundles[0][0] if len(bundles[0]) == 1 else None
        if not _role(token):
            fail('a "convergencectrl" bundle must hold one token from a convergence intrinsic')
        loop = self.loops.loop_of(block)
        if loop is not None and token.block not in loop:
            require(role == "loop", "only convergence.loop can take a token from outside its loop")
            fits = block is loop.header and (loop.parent is None or token.block in loop.parent)
            require(fits, "convergence.loop must be in the header of the outermost loop that its token is outside")
            require(self.hearts.setdefault(loop, call) is call, "a loop can take only one token from outside")
