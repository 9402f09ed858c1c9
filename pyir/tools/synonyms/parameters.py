"""Steps that change the parameters of a function all of whose calls are known."""

from __future__ import annotations

import re
from dataclasses import dataclass

from ...errors import IRError
from ...ir import (
    Argument,
    ConstantFloat,
    ConstantInt,
    ConstantZero,
    Function,
    NewParameter,
    PointerType,
    change_signature,
)
from ...ir.nesting import inside_out
from ...ir.signatures import plain_calls
from ...spec.code_motion import FIXED_SIGNATURE_ATTRIBUTES, POSITIONED_PARAMETERS
from ...spec.library_calls import IMPLICIT_CALLS, RUNTIME_HELPER_PATTERN
from .facts import DataDescriptor, FactManager
from .guards import PLAIN_CONVENTIONS, has_attribute, is_plain_data, require
from .ids import NotApplicable
from .regions import check_reshapable
from .transformation import Edit, Transformation

_MAX_PARAMETERS = 24


def _check_function(facts: FactManager, within: str) -> Function:
    function = check_reshapable(facts, facts.ids.instruction(within))
    require(function.is_local, "other modules may call the function")
    is_helper = function.name in IMPLICIT_CALLS or re.fullmatch(RUNTIME_HELPER_PATTERN, function.name)
    require(not is_helper, "the code generator may call the function by its name")
    require(function.calling_convention in PLAIN_CONVENTIONS, "the calling convention may fix the parameters")
    require(not function.function_type.vararg and not function.prologue, "the function finds its arguments itself")
    require(all(kind != "callback" for kind, _ in function.attachments), "metadata counts the parameters")
    try:
        calls = plain_calls(function)
    except IRError:
        raise NotApplicable("the function is not only called directly") from None
    require(calls, "nothing in the module calls the function")
    is_fixed = any(has_attribute(call, name) for call in calls for name in FIXED_SIGNATURE_ATTRIBUTES)
    require(not is_fixed, "the optimiser may pass the same arguments to another function")
    sets = [each for owner in (function, *calls) for each in owner.attributes.params]  # type: ignore[attr-defined]
    require(not any(name in each for each in sets for name in POSITIONED_PARAMETERS), "a parameter must stay in place")
    return function


def _change(facts: FactManager, function: Function, params: list[Argument | NewParameter]) -> None:
    for user in function.users:
        if user.function is not None:
            facts.ids.remember(user.function)
    change_signature(function, params)


@dataclass(frozen=True)
class AddParameter(Transformation):
    """Adds a parameter, at `position`, to the function of the instruction `within`.

    Every call passes the constant `value`, so the parameter, which `fresh` names, is a synonym of that.
    """

    kind = "add-parameter"
    within: str
    value: str
    position: int
    fresh: str

    def plan(self, facts: FactManager) -> Edit:
        """Checks that every call of the function is known, and returns the edit that adds the parameter."""
        facts.ids.check_fresh(self.fresh)
        value = facts.ids.value(self.value)
        is_number = isinstance(value, (ConstantInt, ConstantFloat, ConstantZero))
        require(is_number and is_plain_data(value.type), "the value is not a plain constant")
        # Through a parameter, even null would be "argument memory", of which attributes make other promises.
        parts = (value.type, *inside_out(value.type, lambda outer: outer.subtypes))
        require(not any(isinstance(each, PointerType) for each in parts), "the value holds a pointer")
        function = _check_function(facts, self.within)
        require(self.position >= 0 and len(function.args) < _MAX_PARAMETERS, "there is no room for the parameter")

        def edit() -> None:
            position = min(self.position, len(function.args))
            params: list[Argument | NewParameter] = [*function.args]
            params.insert(position, NewParameter(value.type, value))
            _change(facts, function, params)
            facts.ids.bind(self.fresh, function.args[position])
            facts.add_synonym(DataDescriptor(value), DataDescriptor(function.args[position]))

        return edit


@dataclass(frozen=True)
class PermuteParameters(Transformation):
    """Reorders the parameters of the function of the instruction `within`. `order` lists their present positions."""

    kind = "permute-parameters"
    within: str
    order: tuple[int, ...]

    def plan(self, facts: FactManager) -> Edit:
        """Checks that every call of the function is known, and returns the edit that reorders the parameters."""
        function = _check_function(facts, self.within)
        present = list(range(len(function.args)))
        require(sorted(self.order) == present != list(self.order), "that is not another order of the parameters")
        return lambda: _change(facts, function, [function.args[index] for index in self.order])
