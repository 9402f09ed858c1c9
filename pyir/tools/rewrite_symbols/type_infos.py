"""Gives a type-info symbol in the IR the string that goes with its new name."""

from __future__ import annotations

from ...ir import CallBase, ConstantAggregate, ConstantData, ConstantInt, IntType, Variable, const_int
from ...ir.casting import constant_bitcast
from .type_names import HASH_FUNCTION, is_microsofts, new_type_name

_COPIED_FIELDS = (
    "linkage", "visibility", "dll_storage", "unnamed_addr", "dso_local", "partition", "section", "align", "comdat",
    "is_constant", "attributes", "code_model", "sanitizers",
)  # fmt: skip


def rename_type(variable: Variable, old_symbol: str) -> None:
    """`variable` has its new name already."""
    module, held = variable.module, variable.initializer
    string = held.operands[-1] if is_microsofts(old_symbol) and isinstance(held, ConstantAggregate) else held
    if held is None or not isinstance(string, ConstantData) or string.type.subtypes[0] is not module.types.i8:
        return
    old = string.data.removesuffix(b"\0")
    new = new_type_name(old, old_symbol, variable.name, variable.is_local)
    if new == old or old == string.data:
        return
    data = ConstantData(module.types.array(module.types.i8, len(new) + 1), new + b"\0")
    if len(new) == len(old):
        variable.initializer = data if held is string else ConstantAggregate(held.type, (*held.operands[:-1], data))
    elif held is string:
        _correct_hashes(variable, len(old), len(new))
        _replace(variable, data)


def _correct_hashes(variable: Variable, old_length: int, new_length: int) -> None:
    """The optimiser may have measured the name."""
    for hasher in [each for each in variable.module.functions if HASH_FUNCTION in each.name]:
        for call in hasher.users:
            if isinstance(call, CallBase) and len(call.args) > 1 and isinstance(length := call.args[1], ConstantInt):
                if length.value == old_length and variable in (call.args[0], *call.args[0].operands[:1]):
                    assert isinstance(length.type, IntType)
                    call.set_operand(1, const_int(length.type, new_length))


def _replace(variable: Variable, data: ConstantData) -> None:
    module, name = variable.module, variable.name
    variable.name = ""
    new = module.add_variable(name, data.type, data, address_space=variable.address_space)
    for field in _COPIED_FIELDS:
        setattr(new, field, getattr(variable, field))
    new.metadata.set_pairs(variable.attachments)
    variable.replace_all_uses_with(constant_bitcast(new, variable.type))
    variable.erase()
