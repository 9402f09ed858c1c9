"""Which symbols can be reached by code that is not in the module."""

from __future__ import annotations

import re
from collections.abc import Iterable

from ...ir import Function, GlobalValue, Module, Variable
from ...spec.standard_library import PLAIN_WORDS, VARIABLES, is_allocation_operator, is_standard

# The instructions by which assembly may enter other code.
_JUMPS = frozenset("call calll callq jmp jmpq b bl blr blx br bx j jal jalr jr tail".split())


def is_outside(symbol: GlobalValue) -> bool:
    return symbol.is_declaration or symbol.linkage == "available_externally"


def has_other_code(module: Module) -> bool:
    """Whether the program may have code besides the module and the standard libraries, whatever symbols that uses."""
    main = module.functions.get("main")
    return main is None or is_outside(main) or bool(Exposure(module, (), False).advice)


class Exposure:
    def __init__(self, module: Module, assembly: Iterable[str], whole: bool) -> None:
        words = re.findall(r"[\w.]+", "\n".join([module.asm, *assembly]))
        self._in_assembly = {*words, *[word.removeprefix("_") for word in words]}
        main = module.functions.get("main")
        has_main = main is not None and not is_outside(main)
        unknown = self._unknown_code(module) if has_main and not whole else ""
        self._whole = whole or (has_main and not unknown)
        self.advice = f", which {unknown} may use (if nothing does, give --whole-program)" if unknown else ""

    def _unknown_code(self, module: Module) -> str:
        """Something that shows the program to have code besides the module and the standard libraries."""
        if module.member:
            return "another member of the same file"
        for symbol in module.globals:
            if is_outside(symbol) and symbol.is_used and not _is_from_library(symbol):
                return f"the code behind @{symbol.name}"
            if symbol.linkage in ("weak", "linkonce"):
                return f"a replacement for the weak @{symbol.name}"
        return "code that assembly calls" if _JUMPS & self._in_assembly else ""

    def of(self, symbol: GlobalValue) -> str:
        """How code that we cannot see may reach the symbol; "" if it cannot."""
        name = symbol.name
        if is_outside(symbol):
            return f"is shared with the external @{name}"
        if name in self._in_assembly:
            return f"is reached through @{name}, which assembly names"
        if isinstance(symbol, Variable) and (symbol.section or symbol.externally_initialized):
            return f"is in @{name}, which the linker or loader can reach"
        if symbol.is_local or (self._whole and not _is_used_by_library(symbol) and symbol.linkage != "appending"):
            return f"is exported from the library through @{name}" if symbol.dll_storage else ""
        return f"is visible outside the program through @{name}{self.advice}"


def _is_from_library(symbol: GlobalValue) -> bool:
    """Other code of the program may have a variable or function of its own with a name such as `link`."""
    name = symbol.name
    if not isinstance(symbol, Function):
        return name in VARIABLES or (name.startswith("_") and is_standard(name))
    type = symbol.function_type
    params = "".join(each.kind[0] for each in type.params) + "*" * type.vararg
    return is_standard(name) and PLAIN_WORDS.get(name, params) == params


def _is_used_by_library(symbol: GlobalValue) -> bool:
    """A definition takes the place of the library's own, even for the library. Hooks start with two underscores."""
    name = symbol.name
    if name.startswith("_Z"):  # The rest of the C++ library's names are copies of its inline functions.
        return is_allocation_operator(name)
    return name.startswith("__") or (name in VARIABLES if isinstance(symbol, Variable) else is_standard(name))
