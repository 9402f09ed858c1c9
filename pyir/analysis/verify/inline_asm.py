"""Inline assembly: its constraints against its type and its call."""

from __future__ import annotations

import re
from typing import NamedTuple

from ...ir import CallBase, CallBranch, InlineAsm, PointerType, StructType
from ...spec import verifier_rules as rules
from ...spec.features import ASM_ELEMENT_TYPES
from .context import Context, fail, require

_CONSTRAINT = re.compile(r"(~(?=\{)|=|!|)(\*?)([&%]*)((?:\{[^}]*\}|[^{&%#*])(?:\{[^}]*\}|[^{])*)")


class _Constraint(NamedTuple):
    role: str  # "=" for an output, "" for an input, "!" for a label and "~" for a clobber.
    is_indirect: bool

    @property
    def takes_argument(self) -> bool:
        return self.role == "" or (self.role == "=" and self.is_indirect)


def _parse(text: str) -> list[_Constraint]:
    constraints: list[_Constraint] = []
    for item in text.split(",") if text else ():
        found = _CONSTRAINT.fullmatch(item)
        if (
            found is None
            or item in ("=", "!")
            or (item[0] == "~" and not found[1])
            or ("&" in found[3] and item[0] != "=")
        ):
            fail(f"{item!r} is not a valid constraint")
        if found[4].isascii() and found[4].isdigit():
            tied = int(found[4][:9])
            fits = not found[1] and tied < len(constraints) and constraints[tied].role == "="
            require(fits, f"the constraint {item!r} must be an input tied to an earlier output")
        constraints.append(_Constraint(found[1], bool(found[2])))
    return constraints


def _check_against_type(asm: InlineAsm, constraints: list[_Constraint]) -> None:
    type = asm.function_type
    require(not type.vararg, "inline assembly cannot be variadic")
    seen: set[str] = set()
    for role, _ in constraints:
        require(role != "=" or seen <= {"="}, "output constraints must come first")
        require(role == "~" or "~" not in seen, "clobber constraints must come last")
        seen.add(role)
    outputs = sum(each.role == "=" and not each.is_indirect for each in constraints)
    if isinstance(type.result, StructType):
        fits = outputs > 1 and len(type.result.fields) == outputs
    else:
        fits = outputs == 1 or (outputs == 0 and type.result.is_void)
    require(fits, "the result type does not fit the output constraints")
    fits = sum(each.takes_argument for each in constraints) == len(type.params)
    require(fits, "the parameters do not fit the input constraints")


def check_asm_call(context: Context, call: CallBase, asm: InlineAsm) -> None:
    require(isinstance(asm.text, str), "inline assembly must be a string")
    require(asm.function_type is call.function_type, "inline assembly must be called with its own type")
    constraints = _parse(asm.constraints)
    _check_against_type(asm, constraints)
    for index, constraint in enumerate([each for each in constraints if each.takes_argument]):
        type = call.operands[index].type
        has_type = "elementtype" in call.attributes.param(index)
        if constraint.is_indirect:
            context.enforce(rules.INDIRECT_POINTERS, isinstance(type, PointerType))
            fits = has_type or not context.has(ASM_ELEMENT_TYPES)
            require(fits, "the argument for an indirect constraint needs 'elementtype'")
        else:
            require(not has_type, "only the argument for an indirect constraint can have 'elementtype'")
    labels = sum(each.role == "!" for each in constraints)
    if isinstance(call, CallBranch):
        require(not asm.unwinds, "callbr cannot unwind")
        fits = labels == len(call.successors) - 1 or not (labels or context.has(rules.LABELLED_TARGETS))
        require(fits, rules.LABELLED_TARGETS.what)
    else:
        require(not labels, "only callbr can have label constraints")
