"""Steps that move code into a function of its own, and back into a caller."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from ...ir import Alloca, AttributeList, Block, Builder, Call, Function, Instruction, Return, Type, Value, poison
from ...spec.code_motion import IN_MEMORY_PARAMETERS, PROLOGUE_ATTRIBUTES
from .facts import FactManager
from .guards import (
    check_available,
    check_copyable,
    is_debug_call,
    is_plain_data,
    leads_to_object,
    must_end_function,
    require,
)
from .regions import Region, check_cut, check_reshapable, cut, reopen, substitute
from .transformation import Edit, Transformation
from .transplanting import MAX_INSTRUCTIONS, Transplanter, check_body, check_movable, check_references, environment

_MAX_INPUTS = 12
_MAX_OUTPUTS = 6
_FINAL_LINKAGES = ("private", "internal", "external", "linkonce_odr", "weak_odr")


def _copy_dead_blocks(facts: FactManager, blocks: list[Block], mapper: Transplanter) -> None:
    facts.dead_blocks.update([mapper.value(block) for block in blocks if block in facts.dead_blocks])


@dataclass(frozen=True)
class Outline(Transformation):
    """Moves the code from `start` up to `end` into a new internal function, and calls that. `fresh` names the call."""

    kind = "outline"
    start: str
    end: str
    fresh: str

    def plan(self, facts: FactManager) -> Edit:
        """Checks that the region would mean the same in another function, and returns the edit that moves it."""
        facts.ids.check_fresh(self.fresh)
        end = facts.ids.instruction(self.end)
        region = Region(facts, facts.ids.instruction(self.start), end)
        inside = dict.fromkeys(region.instructions)
        code = [each for each in inside if not is_debug_call(each)]
        require(0 < len(code) <= MAX_INSTRUCTIONS, "the region is empty, or too large")
        require(all(each.opcode not in ("alloca", "invoke") for each in code), "the region allocates or catches")
        require(region.function.linkage != "available_externally", "the code may need symbols that are not linked")
        check_movable(code)
        check_references(code, None)
        used = dict.fromkeys(operand for each in code for operand in each.operands if not isinstance(operand, Block))
        inputs = [each for each in used if each.function is not None and each not in inside]
        outputs = [each for each in code if any(user not in inside for user in each.users)]
        require(len(inputs) <= _MAX_INPUTS and len(outputs) <= _MAX_OUTPUTS, "the region shares too many values")
        for each in inputs:
            check_copyable(each)
        for each in outputs:
            check_available(facts, each, end)
            require(not leads_to_object(each), "an intrinsic must see through a result")
        return lambda: self._outline(facts, region, code, inputs, outputs)

    def _outline(
        self,
        facts: FactManager,
        region: Region,
        code: list[Instruction],
        inputs: list[Value],
        outputs: list[Instruction],
    ) -> None:
        module, types = facts.module, facts.module.types
        results = [each.type for each in outputs]
        result = types.struct(results) if len(results) > 1 else (*results, types.void)[0]
        signature = types.function(result, [each.type for each in inputs])
        callee = module.add_function(module.unique_name("pyir.outlined"), signature, linkage="internal")
        callee.attributes = AttributeList(environment(region.function))
        before, blocks, after = region.isolate()
        mapper = Transplanter(module)
        mapper.values.update(zip(inputs, callee.args))
        last = mapper.values[after] = callee.add_block()
        mapper.copy_blocks(blocks, callee, last)
        _copy_dead_blocks(facts, blocks, mapper)

        build, copies = Builder(last), [mapper.value(each) for each in outputs]
        returned: Any = poison(result) if len(copies) > 1 else next(iter(copies), None)
        for index, copy in enumerate(copies if len(copies) > 1 else ()):
            returned = build.insertvalue(returned, copy, index)
        facts.ids.bind_parts(self.fresh, [*callee.args, *copies, build.ret(returned)])

        build = reopen(before)
        facts.ids.bind(self.fresh, call := build.call(callee, inputs))
        heirs = {each: build.extractvalue(call, n) if len(outputs) > 1 else call for n, each in enumerate(outputs)}
        build.br(after)
        for each in code:
            facts.pass_on(each, heirs.get(each) or mapper.value(each))
        for each, heir in heirs.items():
            each.replace_all_uses_with(heir)
        region.function.erase_blocks(blocks)


def _check_callee(facts: FactManager, call: Call, caller: Function) -> Function:
    callee = call.called_function
    require(callee and callee is not caller and not callee.is_declaration, "the callee is not another known function")
    assert callee is not None
    is_interposable = not callee.dso_local and not callee.is_local and facts.module.flags.get("SemanticInterposition")
    require(callee.linkage in _FINAL_LINKAGES and not is_interposable, "another definition may take the callee's place")
    require(not call.bundle_sizes and not must_end_function(call), "the call must stay a call")
    is_plain = call.calling_convention == callee.calling_convention and not callee.function_type.vararg
    sets = (*call.attributes.params, *callee.attributes.params)
    require(
        is_plain and not any(name in each for each in sets for name in IN_MEMORY_PARAMETERS), "the call is not plain"
    )
    require(call.type.is_void or is_plain_data(call.type), "the result is not plain data")
    require(environment(callee) == environment(caller), "the two functions are compiled differently")
    has_prologue = callee.prologue or any(name in callee.attributes.function for name in PROLOGUE_ATTRIBUTES)
    require(callee.personality in (None, caller.personality) and not has_prologue, "the callee has its own frame")
    return callee


def _exception_types(function: Function) -> set[Type]:
    """The types that its landing pads give and that it resumes with. A function may have only one."""
    found = [each for each in function.instructions if each.opcode in ("landingpad", "resume")]
    return {each.operand(0).type if each.is_terminator else each.type for each in found}


@dataclass(frozen=True)
class Inline(Transformation):
    """Replaces a `call` by a copy of the callee's body. The copied instructions are the parts of `fresh`."""

    kind = "inline"
    call: str
    fresh: str

    def plan(self, facts: FactManager) -> Edit:
        """Checks that the body would mean the same in the caller, and returns the edit that copies it there."""
        facts.ids.check_fresh(self.fresh)
        call = facts.ids.instruction(self.call)
        require(isinstance(call, Call), "the instruction is not a call")
        assert isinstance(call, Call)
        caller = check_cut(facts, call)
        callee = _check_callee(facts, call, caller)
        body = check_body(callee)
        check_reshapable(facts, body[0])
        check_references(body, caller.comdat)
        if thrown := _exception_types(callee):
            require(_exception_types(caller) <= thrown, "the two functions have different types for an exception")
        require(any(isinstance(each, Return) for each in body), "the callee never returns")
        return lambda: self._inline(facts, call, caller, callee)

    def _inline(self, facts: FactManager, call: Call, caller: Function, callee: Function) -> None:
        head, tail = cut(facts, call)
        mapper, blocks = Transplanter(facts.module), list(callee.blocks)
        mapper.values.update(zip(callee.args, call.args))
        copies = mapper.copy_blocks(blocks, caller, tail, call.location)
        _copy_dead_blocks(facts, blocks, mapper)
        facts.ids.bind(self.fresh, jump := reopen(head).br(mapper.value(callee.entry)))
        incoming = []
        for number, copy in enumerate(copies):
            if isinstance(copy, Alloca):
                copy.move_before(caller.entry.instructions[0])
            elif isinstance(copy, Return):
                incoming += [(each, copy.parent) for each in copy.operands]
                copies[number] = reopen(copy.parent).br(tail)
        facts.ids.bind_parts(self.fresh, copies)
        substitute(facts, call, Builder(before=call).phi(call.type, incoming) if incoming else jump)
        if "mustprogress" not in callee.attributes.function:
            caller.attributes = caller.attributes.with_function(caller.attributes.function.removing("mustprogress"))
