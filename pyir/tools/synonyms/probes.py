"""Changed copies of a module, on which a hunt runs its command to learn what that does with its input."""

from __future__ import annotations

from ... import files
from ...containers import is_container
from ...ir import Builder, Function, Module, zero

_RUN_UNASKED = ("llvm.global_ctors", "llvm.global_dtors")


def format_like(original: bytes) -> files.Format:
    """Text if the original was text, and otherwise bitcode."""
    return "bitcode" if files.is_bitcode(original) or is_container(original) else "text"


def encode_like(module: Module, original: bytes) -> bytes:
    return files.encode(module, format_like(original))


def _return_zero(function: Function) -> None:
    result = function.function_type.result
    Builder(function.add_block()).ret(None if result.is_void else zero(result))


def emptied(module: Module) -> Module:
    """A program that does nothing, for the same release and target. A command that fails on it fails on everything."""
    empty = Module(dialect=module.dialect, typed_pointers=module.typed_pointers)
    empty.triple, empty.data_layout = module.triple, module.data_layout
    _return_zero(empty.add_function("main", empty.types.function(empty.types.i32, [])))
    return empty


def padded(module: Module) -> Module:
    """Adds a variable that nothing uses. Only a command that prints the code, and not its results, shows it."""
    module.add_variable(module.unique_name("pyir.unused"), module.types.i32, zero(module.types.i32))
    return module


def has_main(module: Module) -> bool:
    main = module.functions.get("main")
    return main is not None and not main.is_declaration


def disarmed(module: Module) -> Module:
    """Gives a program a `main` that runs none of its code. A failure that remains comes from compiling that code."""
    main = module.functions["main"]
    main.name = module.unique_name("pyir.main")
    _return_zero(module.add_function("main", main.function_type))
    for variable in [each for each in module.variables if each.name in _RUN_UNASKED]:
        variable.erase()
    return module


def trapped(module: Module) -> Module:
    """Makes every function trap at once, which shows whether the command runs any."""
    for function in [each for each in module.functions if not each.is_declaration]:
        first = function.entry.instructions[0]
        Builder(before=first).intrinsic("trap")
    return module
