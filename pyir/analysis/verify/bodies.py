"""A function's body: the shape of its blocks, its phis, and where each operand comes from."""

from __future__ import annotations

from collections import Counter
from functools import cached_property

from ...ir import needs
from ...ir.block import Block
from ...ir.constants import InlineAsm
from ...ir.control import CallBase
from ...ir.fields import MALFORMED
from ...ir.function import Argument, Function
from ...ir.instruction import Instruction
from ...ir.instructions import Phi
from ...ir.metadata import MetadataAsValue
from ...ir.typecheck import check_types
from ...ir.types import ArrayType, StructType
from ...ir.values import Value
from ...spec.opcodes import OPERATIONS, TERMINATORS
from ...spec.verifier_rules import ATTACHED_UNITS
from ..cfg import ControlFlowGraph
from ..dominators import DominatorTree
from .attachments import check_attachments
from .calls import check_call
from .constants import check_constant
from .context import Context, fail, require
from .convergence import check_convergence
from .debug_info import FunctionDebugInfo
from .exceptions import EXCEPTION_OPCODES, check_exception_handling
from .instructions import INSTRUCTION_CHECKS, check_choice, check_swifterror_uses
from .intrinsic_calls import check_intrinsic_call
from .metadata import check_metadata_operand, visit_metadata
from .queries import bundles_tagged, same_value


class BodyChecker:
    def __init__(self, context: Context, function: Function) -> None:
        self.context = context
        self.function = function
        self._edges_in: dict[Block, Counter[Block]] = {}
        self.debug_info = FunctionDebugInfo(context, function)
        # Instructions that passed their own checks, for the rules that span the function.
        self.calls: list[CallBase] = []
        self.exception_handling: list[Instruction] = []

    @cached_property
    def cfg(self) -> ControlFlowGraph:
        return ControlFlowGraph(self.function)

    @cached_property
    def dominators(self) -> DominatorTree:
        return DominatorTree(self.cfg)

    def check(self) -> None:
        if entering := self.cfg.predecessors[self.cfg.entry]:
            self.context.report("nothing may branch to the entry block", entering[0].last)
        for block in self.cfg.blocks:
            self._check_block(block)
        self.check_whole()

    def check_whole(self) -> None:
        """The rules that span the function."""
        context = self.context
        for argument, attributes in zip(self.function.args, self.function.attributes.params):
            if "swifterror" in attributes:
                context.run(check_swifterror_uses, argument)
        if self.exception_handling:
            check_exception_handling(context, self.function, self.exception_handling)
        if self.calls:
            check_convergence(context, self.calls, lambda: self.dominators)

    def _check_block(self, block: Block) -> None:
        context = self.context
        if block.last is None:
            context.report("a block cannot be empty", block)
        elif block.last.opcode not in TERMINATORS:
            context.report("a block must end in a terminator", block.last)
        for instruction in block:
            try:
                self.check_operands(instruction)
                self.check_instruction(instruction)
                if instruction.has_metadata:
                    self.check_attachments(instruction)
                self.debug_info.check_instruction(instruction)
            except MALFORMED as fault:
                context.record(fault, instruction)

    def check_instruction(self, instruction: Instruction) -> None:
        """All but its attachments, its debug info and where its operands come from."""
        context, opcode = self.context, instruction.opcode
        flags_allowed = context.memo(BodyChecker)
        if instruction.flag_bits or opcode not in flags_allowed:
            self._check_opcode(instruction, flags_allowed)
        if instruction.next is not None and opcode in TERMINATORS:
            fail("a terminator must be the last instruction of its block")
        check_types(instruction)
        context.seen_types.add(instruction.type)
        if isinstance(instruction, CallBase):
            self._check_call(instruction)
        elif isinstance(instruction, Phi):
            block = instruction.parent
            if block not in self._edges_in:
                self._edges_in[block] = Counter(block.predecessors)
            _check_phi(instruction, self._edges_in[block])
            check_choice(context, instruction)
        elif opcode in INSTRUCTION_CHECKS:
            INSTRUCTION_CHECKS[opcode](context, instruction)
        if opcode in EXCEPTION_OPCODES:
            self.exception_handling.append(instruction)

    def check_attachments(self, instruction: Instruction) -> None:
        check_attachments(self.context, instruction)
        units = len(self.context.compile_units)
        for kind, node in instruction.attachments:
            visit_metadata(self.context, node, allow_locations=kind == "llvm.loop")
        if not self.context.has(ATTACHED_UNITS):
            del self.context.compile_units[units:]

    def _check_opcode(self, instruction: Instruction, flags_allowed: dict[str, int]) -> None:
        opcode, dialect = instruction.opcode, self.context.dialect
        if opcode not in flags_allowed:
            self.context.need(OPERATIONS[opcode])
            flags_allowed[opcode] = OPERATIONS[opcode].flags_in(dialect)
        if instruction.flag_bits & ~flags_allowed[opcode]:
            self.context.need(*OPERATIONS[opcode].features(instruction.flag_bits))
            fail(f"'{opcode}' cannot have these flags in LLVM {dialect}")
        if instruction.flag_bits and isinstance(instruction.type, (StructType, ArrayType)):
            self.context.need(*needs.of_instruction(instruction))

    def _check_call(self, call: CallBase) -> None:
        check_call(self.context, call)
        callee = call.operands[-1]
        if call.bundle_sizes or isinstance(callee, InlineAsm):
            self.context.need(*needs.of_instruction(call), *needs.of_constant(callee))
        if isinstance(callee, Function) and callee.is_intrinsic:
            check_intrinsic_call(self.context, call, callee)
        self.calls.append(call)
        self.debug_info.check_call(call)

    def check_operands(self, instruction: Instruction) -> None:
        known_constants = self.context.seen_constants
        for index, operand in enumerate(instruction.operands):
            if isinstance(operand, Instruction):
                self._check_dominance(instruction, index, operand)
            elif isinstance(operand, (Argument, Block)):
                if operand.function is not self.function:
                    fail("an operand has been erased" if operand.is_erased else "an operand is from another function")
            elif operand not in known_constants or isinstance(operand, Function):
                self._check_other_operand(instruction, index, operand)

    def _check_dominance(self, user: Instruction, index: int, operand: Instruction) -> None:
        home = operand.block
        if home is None:
            fail("an operand has been erased" if operand.is_erased else "an operand is not in any block")
        if home.function is not self.function:
            fail("an operand is from another function")
        if isinstance(user, Phi):
            dominates = self.dominators.dominates_edge(operand, user.block_at(index), user.parent)
        else:  # Most uses can be settled without building the tree.
            dominates = operand.comes_before(user) if home is user.block else home.is_entry and operand is not home.last
            dominates = dominates or self.dominators.dominates_instruction(operand, user)
        if not dominates:
            require(operand is not user or isinstance(user, Phi), "only a phi can use its own result")
            fail(f"{f'%{operand.name}' if operand.name else f'operand {index}'} does not dominate this use")

    def _check_other_operand(self, user: Instruction, index: int, operand: Value) -> None:
        is_callee = isinstance(user, CallBase) and index == len(user.operands) - 1
        if isinstance(operand, MetadataAsValue):
            check_metadata_operand(self.context, operand.metadata)
        elif isinstance(operand, InlineAsm):
            require(is_callee, "inline assembly can only be called")
        else:
            if operand not in self.context.seen_constants:
                check_constant(self.context, operand)
            if not is_callee and isinstance(operand, Function) and operand.is_intrinsic:
                attached = bundles_tagged(user, "clang.arc.attachedcall") if isinstance(user, CallBase) else []
                require((operand,) in attached, "an intrinsic can only be called; its address cannot be taken")


def _check_phi(phi: Phi, edges_in: Counter[Block]) -> None:
    require(phi.previous is None or isinstance(phi.previous, Phi), "phis must stand together at the top of their block")
    entries = Counter(phi.blocks)
    if entries.items() != edges_in.items():
        require(entries.keys() <= edges_in.keys(), "the phi has an entry for a block that is not a predecessor")
        fail("a phi needs exactly one entry for each edge into its block")
    if len(entries) < len(phi.blocks):
        values: dict[Block, Value] = {}
        for value, block in zip(phi.operands, phi.blocks):
            require(same_value(values.setdefault(block, value), value), "a phi's entries for one block must be equal")
