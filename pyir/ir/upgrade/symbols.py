"""Functions, calls and variables whose rules have changed."""

from __future__ import annotations

from ..constants import ConstantAggregate, ConstantExpr, InlineAsm, zero
from ..control import CallBase
from ..function import Function
from ..globals import Variable
from ..module import Module
from ..types import ArrayType, StructType


def upgrade_interrupt(function: Function) -> None:
    """An x86 interrupt handler's frame was once `byval` without saying so."""
    if function.calling_convention == "x86_intrcc" and function.function_type.params:
        frame, pointee = function.attributes.param(0), getattr(function.function_type.params[0], "pointee", None)
        if pointee is not None and frame.get("byval") is None:
            function.attributes = function.attributes.with_param(0, frame.adding("byval", pointee))


def upgrade_strictfp(call: CallBase, caller: Function) -> None:
    """In a function that lacks it, it once meant only "do not fold"."""
    attributes = call.attributes
    if "strictfp" in attributes.function and "strictfp" not in caller.attributes.function:
        if not call.callee.name.startswith("llvm.experimental.constrained."):
            call.attributes = attributes.with_function(attributes.function.removing("strictfp").adding("nobuiltin"))


def upgrade_variables(module: Module) -> None:
    for name in ("llvm.global_ctors", "llvm.global_dtors"):
        if (variable := module.variables.get(name)) is not None:
            _add_associated_data(variable)
    catch_all = module.get(".llvm.eh.catch.all.value")
    if catch_all is not None:
        catch_all.name = module.unique_name(catch_all.name[1:])


def _add_associated_data(old: Variable) -> None:
    """LLVM 3.5 gave each constructor a third field, and 9 made it compulsory."""
    module, type, table = old.module, old.value_type, old.initializer
    if not isinstance(type, ArrayType) or not isinstance(type.element, StructType) or len(type.element.fields) != 2:
        return
    if table is None or isinstance(table, ConstantExpr) or old._distinct_users():
        return
    types = module.types
    entry_type = types.struct((*type.element.fields, types.ptr))
    entries = tuple(
        ConstantAggregate(entry_type, (*entry.operands, zero(types.ptr)))
        if isinstance(entry, ConstantAggregate)
        else zero(entry_type)
        for entry in table.operands
    )
    new_type = types.array(entry_type, len(entries))
    module.variables._remove(old)
    old._unlink()
    new_table = ConstantAggregate(new_type, entries) if entries else zero(new_type)
    module.add_variable(old.name, new_type, new_table, linkage=old.linkage, address_space=old.address_space)


def upgrade_marker_comment(asm: InlineAsm) -> None:
    """Clang wrote Objective-C's marker for AArch64 with a comment sign that the assembler no longer takes."""
    if asm.text.startswith("mov\tfp") and "objc_retainAutoreleaseReturnValue" in asm.text:
        asm.text = asm.text.replace("# marker", "; marker", 1)
