"""Adding to `@llvm.global_ctors` and `@llvm.global_dtors`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..errors import IRError
from .casting import constant_bitcast
from .checks import check_instance
from .constants import Constant, ConstantAggregate, ConstantZero
from .function import Function
from .globals import GlobalValue, Variable
from .python_values import constant
from .types import ArrayType, StructType, check_owner
from .values import check_value

if TYPE_CHECKING:
    from .module import Module

LAST_PRIORITY = 65535


def add_to_list(module: Module, name: str, function: Function, priority: int, associated: GlobalValue | None) -> None:
    types = module.types
    check_instance(function, Function, "a function")
    if associated is not None:
        check_instance(associated, GlobalValue, "a global")
    for symbol in filter(None, (function, associated)):
        check_value(symbol)
        check_owner(symbol.type, module)
    signature = types.function(types.void)
    if function.function_type is not signature:
        raise IRError(f"@{function.name} must have the type {signature} to be in @{name}, not {function.function_type}")
    if not isinstance(priority, int) or not 0 <= priority <= LAST_PRIORITY:
        raise IRError(f"a priority is an integer from 0 to {LAST_PRIORITY}, not {priority!r}")

    old = module.get(name)
    usual = (types.i32, types.pointer(signature, module.data_layout.program_address_space), types.ptr)
    entry_type, entries = (types.struct(usual), []) if old is None else _entries_of(old)
    fields = entry_type.fields
    if len(fields) == 2 and associated is not None:
        raise IRError(f"the entries of @{name} have no field for an associated global")
    data = None if associated is None else constant_bitcast(associated, fields[2], across_spaces=True)
    values = [priority, constant_bitcast(function, fields[1], across_spaces=True), data]
    entries.append(constant(entry_type, values[: len(fields)]))

    # The length is part of the variable's type, so a longer list is another variable.
    type = types.array(entry_type, len(entries))
    space = None if old is None else old.address_space
    new = module.add_variable("", type, constant(type, entries), linkage="appending", address_space=space)
    if isinstance(old, Variable):
        new.section, new.align = old.section, old.align
        table = old.initializer
        if old.is_used:
            old.replace_all_uses_with(constant_bitcast(new, old.type))
        old.erase()
        if isinstance(table, ConstantAggregate) and not table.is_used:
            table._unlink()  # Or every earlier list would stay among the users of its entries.
    new.name = name


def _entries_of(old: GlobalValue) -> tuple[StructType, list[Constant]]:
    type = old.value_type
    if isinstance(old, Variable) and isinstance(type, ArrayType) and isinstance(entry := type.element, StructType):
        if len(entry.fields) in (2, 3):
            if old.initializer is None or isinstance(old.initializer, ConstantZero) or not type.count:
                return entry, []  # An entry with a null function does nothing.
            if isinstance(old.initializer, ConstantAggregate):
                return entry, list(old.initializer.elements)
    raise IRError(f"@{old.name} is not a list of priorities and functions")
