"""The positions that ids count in a module for a release before 14: those that it has once its intrinsics are upgraded.

Stored logs were made when such bitcode, and text with old spellings, was upgraded as it was loaded.
"""

from __future__ import annotations

from contextlib import suppress
from typing import Any

from ...errors import IRError
from ...ir import ConstantInt, DILocation, Function, Instruction, Module, Remapper, Value
from ...ir.cloning import clone_module
from ...ir.upgrade.intrinsics import upgrade_intrinsics
from ...ir.upgrade.objective_c import RuntimeUpgrade
from ...spec.releases import BASELINE

# Each instruction, with its operands. None stands for what only the upgraded module has.
Body = list[tuple[Instruction, tuple[Value | None, ...]]]


def upgraded_order(module: Module) -> list[tuple[Function | None, Body]]:
    """A call that the upgrade replaces stands in the place of each instruction that it becomes."""
    mapper = Remapper(Module(dialect=BASELINE, typed_pointers=module.typed_pointers))
    twin = clone_module(module, mapper)
    instructions = [each for function in module.functions for each in function.instructions]
    for number, instruction in enumerate(instructions):
        mapper.value(instruction).location = DILocation(number, 0, None)  # What replaces a call takes its location.
    with suppress(IRError):
        upgrade_intrinsics(twin)
    if module.producer:  # Only bitcode has these calls upgraded.
        runtime = RuntimeUpgrade(twin)
        runtime.rewrite_calls()
        runtime.drop_unused_declarations()
    originals: dict[Value, Any] = {copy: value for value, copy in mapper.values.items()}
    back = Remapper(module)

    def entry(copy: Any) -> tuple[Instruction, tuple[Value | None, ...]]:
        if copy in originals:
            return originals[copy], originals[copy].operands
        operands = [
            back.value(each) if isinstance(each, ConstantInt) else originals.get(each) for each in copy.operands
        ]
        return instructions[copy.location.line], tuple(operands)

    return [(originals.get(function), [*map(entry, function.instructions)]) for function in twin.functions]
