"""Making two globals of one module into one, and taking a definition away."""

from __future__ import annotations

from ...ir import (
    Alias,
    BlockAddress,
    Comdat,
    ConstantExpr,
    Function,
    FunctionType,
    GlobalValue,
    IFunc,
    Module,
    Opcode,
    Type,
    Value,
    Variable,
    const_int,
    erase_all,
)
from ...ir.casting import constant_bitcast, is_bitcast, strip


def replace_symbol(old: GlobalValue, new: GlobalValue) -> None:
    """Makes all that uses `old` use `new`, through a cast if their types differ, and erases `old`."""
    _forget_block_addresses(old)
    for user in old.constant_users:
        if is_bitcast(user) and user.type is new.type:
            user.replace_all_uses_with(new)
    old.replace_all_uses_with(constant_bitcast(new, old.type, across_spaces=True))
    old.erase()


def _forget_block_addresses(symbol: GlobalValue) -> None:
    """As in LLVM, the address of a block that is gone is 1."""
    for user in symbol.constant_users:
        if isinstance(user, BlockAddress):
            one = const_int(symbol.module.types.i32, 1)
            user.replace_all_uses_with(ConstantExpr(Opcode.INTTOPTR, user.type, (one,)))
            erase_all([user])


def declare_like(symbol: GlobalValue, type: Type, module: Module) -> GlobalValue:
    """An unnamed declaration that can stand for an alias or an ifunc."""
    space = symbol.address_space
    if isinstance(type, FunctionType):
        return module.add_function("", type, address_space=space)
    variable = module.add_variable("", type, address_space=space)
    variable.thread_local = symbol.thread_local
    return variable


def drop_definition(symbol: GlobalValue) -> None:
    """Leaves a declaration if something uses the global, and otherwise nothing."""
    _forget_block_addresses(symbol)
    if not symbol.is_used:
        symbol.erase()
    elif isinstance(symbol, Function):
        symbol.delete_body()
    elif isinstance(symbol, Variable):
        symbol.initializer, symbol.linkage, symbol.comdat = None, "external", None
    else:
        name, declaration = symbol.name, declare_like(symbol, symbol.value_type, symbol.module)
        replace_symbol(symbol, declaration)
        declaration.name = name


class Aliasees:
    """Finds the function or variable behind an alias, in time that is linear for a whole module."""

    def __init__(self) -> None:
        self._known: dict[Value, Value] = {}

    def object_of(self, symbol: Value) -> Function | Variable | None:
        found = strip(symbol, lambda value: isinstance(value, (Alias, ConstantExpr)), self._known)
        return found if isinstance(found, (Function, Variable)) else None

    def comdat_of(self, symbol: GlobalValue) -> Comdat | None:
        found = symbol if isinstance(symbol, IFunc) else self.object_of(symbol)
        return None if found is None else found.comdat
