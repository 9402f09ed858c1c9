"""The two rare facts about a symbol that its record does not hold. They come from a lazy load, without bodies."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from ...errors import Refusal
from .symbols import ModuleSymbols, Symbol

if TYPE_CHECKING:
    from ...ir import GlobalValue, Module, Value

_PASSED_IN_MEMORY = ("byval", "inalloca", "preallocated")


class Details:
    def __init__(self, data: bytes, path: str) -> None:
        self._data = data
        self._path = path
        self._modules: list[Module] = []
        self._values: dict[Symbol, GlobalValue] = {}
        self._symbols: dict[Value, Symbol] = {}
        self._matched: set[int] = set()
        self._bases: dict[Value, Value | None] = {}

    def _value(self, number: int, module: ModuleSymbols, symbol: Symbol) -> GlobalValue:
        if not self._modules:
            from ..read import read_modules

            self._modules = list(read_modules(self._data, name=self._path, lazy=True))
        if number not in self._matched:
            self._matched.add(number)
            self._match(module, self._modules[number])
        if symbol not in self._values:
            raise Refusal(f"cannot tell how the linker sees @{symbol.name}", path=self._path)
        return self._values[symbol]

    def _match(self, module: ModuleSymbols, loaded: Module) -> None:
        """Pairs symbols by name, and unnamed ones by their order."""
        lists: dict[str, Iterable[GlobalValue]] = {
            "function": loaded.functions,
            "variable": loaded.variables,
            "alias": loaded.aliases,
            "ifunc": loaded.ifuncs,
        }
        unnamed = {kind: iter([value for value in values if not value.name]) for kind, values in lists.items()}
        for symbol in module.symbols:
            value = loaded.get(symbol.name) if symbol.name else next(unnamed[symbol.kind], None)
            if value is not None:
                self._values[symbol] = value
                self._symbols[value] = symbol

    def aliasee(self, number: int, module: ModuleSymbols, alias: Symbol) -> Symbol:
        """The function or variable that an alias of an expression points into; failing that, the alias."""
        from ...ir import Alias, ConstantExpr, GlobalValue

        value: Value | None = self._value(number, module, alias)
        passed = []
        while isinstance(value, (Alias, ConstantExpr)) and value not in self._bases:
            self._bases[value] = None  # Stays so in a cycle.
            passed.append(value)
            value = next((each for each in value.operands if isinstance(each, (GlobalValue, ConstantExpr))), None)
        base = self._bases.get(value, value) if value is not None else None
        self._bases.update(dict.fromkeys(passed, base))
        return alias if base is None else self._symbols.get(base, alias)

    def size_suffix(self, number: int, module: ModuleSymbols, symbol: Symbol) -> str:
        """As in `_f@8`: the bytes of stack that the arguments fill, if that is fixed."""
        from ...ir import Function, Type

        function = self._value(number, module, symbol)
        assert isinstance(function, Function)
        arguments = [argument for argument in function.args if "sret" not in argument.attributes]
        if function.function_type.vararg and arguments:
            return ""
        layout = self._modules[number].data_layout
        slot = (layout.pointer_bits() + 7) // 8
        total = 0
        for argument in arguments:
            copied = next(filter(None, map(argument.attributes.get, _PASSED_IN_MEMORY)), None)
            size = layout.size_of(copied if isinstance(copied, Type) else argument.type)
            total += size + -size % slot
        return f"@{total}"
