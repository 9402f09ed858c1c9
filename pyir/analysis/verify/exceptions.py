"""Exception handling: landing pads, funclets, and the edges that unwind to them."""

from __future__ import annotations

from typing import Any

from ...ir.block import Block
from ...ir.constants import Constant, ConstantZero
from ...ir.control import CallBase, CatchReturn, CatchSwitch, CleanupReturn, Invoke, Resume
from ...ir.function import Function
from ...ir.instruction import Instruction
from ...ir.instructions import Alloca, FuncletPad, LandingPad
from ...ir.types import Type
from ...spec import verifier_rules as rules
from ...spec.opcodes import PADS
from ..graphs import depth_first, strong_components, subtree_spans
from .context import Context, fail, require
from .intrinsics import find_intrinsic
from .queries import bundles_tagged, callee_name, follows_phis, has_function_attribute, strip_casts

EXCEPTION_OPCODES = PADS | {"invoke", "resume", "cleanupret", "catchret"}
_OBJC_MARKERS = ("llvm.objc.clang.arc.", "llvm.objc.arc.annotation.")


def check_exception_handling(context: Context, function: Function, instructions: list[Instruction]) -> None:
    checker = _Checker(function, instructions)
    verdicts = [context.run(checker.check_alone, each) for each in instructions]
    if all(verdicts):
        for each in instructions:
            if each.opcode in PADS:
                context.run(checker.check_edges_in, each)
            if isinstance(each, (Invoke, CleanupReturn, CatchSwitch)):
                context.run(checker.check_edge_out, each)
        checker.check_siblings(context)
        checker.check_runtime_calls(context)


def _parent(pad: Any) -> Any:
    """The enclosing pad, or None at the function's own level."""
    parent = pad.operands[0]
    return None if isinstance(parent, ConstantZero) else parent


def _is_funclet_level(value: Any) -> bool:
    return value is None or isinstance(value, FuncletPad)


def _source_pad(terminator: Any) -> Any:
    """The innermost pad that an unwind edge leaves."""
    if isinstance(terminator, Invoke):
        return next((values[0] for values in bundles_tagged(terminator, "funclet")), None)
    return terminator if isinstance(terminator, CatchSwitch) else terminator.operands[0]


class _Checker:
    def __init__(self, function: Function, instructions: list[Instruction]) -> None:
        self.function = function
        self.pads: dict[Block, Any] = {
            each.parent: each for each in instructions if each.opcode in PADS and follows_phis(each)
        }
        self.exception_type: Type | None = None
        self.exits: dict[Any, Any] = {}  # The pad that each pad unwinds to, with None for the caller.
        funclets = [pad for pad in self.pads.values() if not isinstance(pad, LandingPad)]
        children: dict[Any, list[Any]] = {None: [], **{pad: [] for pad in funclets}}
        for pad in funclets:
            if _parent(pad) in children:
                children[_parent(pad)].append(pad)
        parents = depth_first(None, children)[0]
        del parents[None]
        self.spans = subtree_spans(None, parents)

    def check_alone(self, context: Context, instruction: Any) -> None:
        opcode = instruction.opcode
        if opcode in PADS or opcode == "resume":
            require(self.function.personality is not None, f"'{opcode}' needs a function with a personality")
        if opcode in PADS:
            require(follows_phis(instruction), f"'{opcode}' must be the first instruction after the phis")
            require(instruction.block is not self.function.entry, f"'{opcode}' cannot be in the entry block")
        if isinstance(instruction, (LandingPad, Resume)):
            self._check_exception_value(instruction)
        elif isinstance(instruction, FuncletPad):
            self._check_funclet(context, instruction)
        elif isinstance(instruction, CatchSwitch):
            require(_is_funclet_level(_parent(instruction)), "a catchswitch must be within none or a funclet pad")
            require(instruction.handlers, "a catchswitch needs a handler")
            opcodes = {getattr(self.pads.get(handler), "opcode", "") for handler in instruction.handlers}
            require(opcodes == {"catchpad"}, "each handler of a catchswitch must start with a catchpad")
        elif isinstance(instruction, (CleanupReturn, CatchReturn)):
            wanted = opcode.replace("ret", "pad")
            require(getattr(instruction.operands[0], "opcode", "") == wanted, f"'{opcode}' must leave a {wanted}")
        if (unwind := getattr(instruction, "unwind", None)) is not None:
            require(unwind in self.pads, "an unwind edge must lead to a block that starts with a pad")
            fits = isinstance(instruction, Invoke) or not isinstance(self.pads[unwind], LandingPad)
            require(fits, "only an invoke can unwind to a landingpad")

    def _check_exception_value(self, instruction: LandingPad | Resume) -> None:
        type = instruction.type if isinstance(instruction, LandingPad) else instruction.operands[0].type
        self.exception_type = self.exception_type or type
        require(type is self.exception_type, "all landingpads and resumes of a function must have one type")
        if isinstance(instruction, LandingPad):
            require(instruction.operands or instruction.is_cleanup, "a landingpad needs a clause or 'cleanup'")

    def _check_funclet(self, context: Context, pad: FuncletPad) -> None:
        if pad.opcode == "catchpad":
            require(isinstance(_parent(pad), CatchSwitch), "a catchpad must be within a catchswitch")
            context.enforce(
                rules.CATCH_ARGUMENTS, all(isinstance(each, (Alloca, Constant)) for each in pad.operands[1:])
            )
        else:
            require(_is_funclet_level(_parent(pad)), "a cleanuppad must be within none or a funclet pad")
        for user in pad.users:
            fits = isinstance(user, (CallBase, CleanupReturn, CatchReturn, CatchSwitch, FuncletPad))
            require(fits, "a funclet pad can be used only by calls, pads and their returns")
        require(pad in self.spans or pad not in pad.users, "a pad cannot be within itself")

    def check_edges_in(self, context: Context, pad: Any) -> None:
        block = pad.block
        for predecessor in dict.fromkeys(block.predecessors):
            terminator: Any = predecessor.last
            if pad.opcode == "catchpad":
                fits = terminator is _parent(pad) and terminator.unwind is not block
                require(fits, "a catchpad can be reached only as a handler of its catchswitch")
                continue
            fits = getattr(terminator, "unwind", None) is block and getattr(terminator, "normal", None) is not block
            require(fits, f"a {pad.opcode} can be reached only by an unwind edge")
            if not isinstance(pad, LandingPad) and (context.has(rules.MARKER_EDGES) or not _never_unwinds(terminator)):
                self._check_entry(terminator, pad)

    def _check_entry(self, terminator: Instruction, pad: Any) -> None:
        source = _source_pad(terminator)
        if source not in self.spans or pad not in self.spans:
            fail("pads cannot be within each other")
        fits = not isinstance(terminator, CleanupReturn) or source is not _parent(pad)
        require(fits, "a cleanupret must leave its cleanup")
        require(self.spans[source].start not in self.spans[pad], "a pad cannot handle the exceptions raised within it")
        require(self.spans[source].start in self.spans[_parent(pad)], rules.MARKER_EDGES.what)

    def check_edge_out(self, context: Context, terminator: Any) -> None:
        """Notes where each pad that the edge leaves unwinds to. All edges out of one pad must agree."""
        target = self.pads.get(terminator.unwind)
        if isinstance(target, LandingPad):
            return
        pad = _source_pad(terminator)
        if isinstance(terminator, CatchSwitch):
            self.exits[pad] = target
            if target is None:  # This is also how a catchswitch says that it never unwinds.
                return
            pad = _parent(pad)
        stop = None if target is None else _parent(target)
        while pad is not stop and pad is not None and pad in self.spans:
            if isinstance(pad, CatchSwitch):
                fits = (None if pad.unwind is None else self.pads[pad.unwind]) is target
                require(fits, "a catch must unwind to where its catchswitch does")
                return
            if pad in self.exits:
                require(self.exits[pad] is target, "all unwind edges out of one funclet must lead to one place")
                return
            self.exits[pad] = target
            pad = _parent(pad)

    def check_siblings(self, context: Context) -> None:
        graph = {pad: [target] if target in self.exits else [] for pad, target in self.exits.items()}
        for component in strong_components(graph, graph):
            if len(component) > 1:
                context.report("pads cannot handle each other's exceptions", component[0])

    def check_runtime_calls(self, context: Context) -> None:
        """Objective-C's intrinsics become real calls, which must say what funclet they are in."""
        personality = self.function.personality
        if personality is None or not context.has(rules.FUNCLET_CALLS):
            return
        if getattr(strip_casts(context, personality), "name", "") not in rules.FUNCLET_PERSONALITIES:
            return
        inside = [block for block, pad in self.pads.items() if isinstance(pad, FuncletPad)]
        seen = set(self.pads)
        for block in inside:
            for call in block:
                name = callee_name(call)
                is_runtime_call = name.startswith("llvm.objc.") and not name.startswith(_OBJC_MARKERS)
                if is_runtime_call and isinstance(call, CallBase) and not bundles_tagged(call, "funclet"):
                    if isinstance(call.callee, Function) and find_intrinsic(context, call.callee) is not None:
                        context.report(rules.FUNCLET_CALLS.what, call)
            if not isinstance(block.last, CatchReturn):
                fresh = [each for each in dict.fromkeys(block.successors) if each not in seen]
                seen.update(fresh)
                inside.extend(fresh)


def _never_unwinds(terminator: Instruction) -> bool:
    """Whether this invokes one of the markers that exist only to keep an edge."""
    name = callee_name(terminator)
    if not isinstance(terminator, Invoke) or not name.startswith("llvm.") or name.startswith("llvm.objc."):
        return False
    return name.startswith(("llvm.seh.scope.", "llvm.donothing")) or has_function_attribute(terminator, "nounwind")
