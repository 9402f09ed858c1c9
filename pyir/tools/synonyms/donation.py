"""Filling dead blocks with code from other modules.

A donated function takes as parameters all the globals that it used, so it needs nothing from its own module. It
travels as text, in the step itself, so that a log can be replayed without the donor.
"""

from __future__ import annotations

import re
from dataclasses import dataclass

from ... import files
from ...errors import Error
from ...ir import (
    EMPTY_ATTRIBUTE_LIST,
    Alloca,
    AttributeList,
    Builder,
    Call,
    FloatType,
    Function,
    GetElementPtr,
    GlobalValue,
    Instruction,
    IntType,
    Module,
    PointerType,
    Remapper,
    StructType,
    TargetType,
    Type,
    Value,
    Variable,
    zero,
)
from ...ir.nesting import inside_out
from ...spec.code_motion import LIBRARY_INTRINSICS
from ...transform.link.dialects import in_dialect
from .facts import FactManager
from .guards import DIVISIONS, check_available, check_insertion_point, constants_in, is_plain_data, require
from .ids import NotApplicable
from .regions import check_reshapable
from .transformation import Edit, Transformation
from .transplanting import Transplanter, check_body, environment

_MAX_PARAMETERS = 16
_MAX_NATIVE_BITS = 64
_NEED_HELPERS_IF_WIDE = (*DIVISIONS, "fptoui", "fptosi", "uitofp", "sitofp")
_NOT_PORTABLE = ("frem", "invoke", "landingpad", "resume", "addrspacecast", "atomicrmw", "cmpxchg", "fence")
_REMARKS = re.compile(r" *;.*|^source_filename.*", re.MULTILINE)


class _Importer(Transplanter):
    def new_struct(self, struct: StructType) -> Type:
        copy = super().new_struct(struct)
        assert isinstance(copy, StructType)
        copy.name = ""
        return copy

    def new_global(self, symbol: GlobalValue) -> Value:
        return self.target.get(symbol.name) or self.declare(symbol)

    def add_copy(self, function: Function, name: str, extra: list[Value]) -> tuple[Function, list[Instruction]]:
        """An internal copy that has a further parameter in place of each of `extra`, and its instructions."""
        inputs, module = [*function.args, *extra], self.target
        result = self.type(function.function_type.result)
        signature = module.types.function(result, [self.type(each.type) for each in inputs])
        copy = module.add_function(module.unique_name(name), signature, linkage="internal")
        self.values.update(zip(inputs, copy.args))
        return copy, self.copy_blocks(list(function.blocks), copy)


def _members(type: Type) -> tuple[Type, ...]:
    """The type and all that it holds, but not what it points to."""
    return (type, *inside_out(type, lambda outer: () if isinstance(outer, PointerType) else outer.subtypes))


def _names_a_struct(type: Type) -> bool:
    parts = (type, *inside_out(type, lambda outer: outer.subtypes))
    return any(isinstance(each, StructType) and not each.is_literal for each in parts)


def _is_portable(type: Type) -> bool:
    return is_plain_data(type) and all(
        each.kind in ("float", "double") if isinstance(each, FloatType) else not getattr(each, "address_space", 0)
        for each in _members(type)
    )


def _check_donation(function: Function) -> list[Value]:
    """Any program could be compiled and linked with the function's code. Gives the constants that name globals."""
    body = check_body(function)
    outside: dict[Value, None] = {}
    types = {function.function_type.result, *(each.type for each in function.args)}
    for each in body:
        require(each.opcode not in _NOT_PORTABLE and not getattr(each, "ordering", ""), "the code is not portable")
        here = {value.type for value in (each, *each.operands)}
        types |= here
        if isinstance(each, (Alloca, GetElementPtr)):
            laid_out = _members(each.allocated_type if isinstance(each, Alloca) else each.source_type)
            is_tied = any(isinstance(part, TargetType) or getattr(part, "scalable", False) for part in laid_out)
            require(not is_tied, "a type is not portable")
        if each.opcode in _NEED_HELPERS_IF_WIDE:
            widths = [type.scalar.bits for type in here if isinstance(type.scalar, IntType)]
            require(max(widths) <= _MAX_NATIVE_BITS, "the code may need a library")
        for operand in each.operands:
            if isinstance(operand, Function) and operand.is_intrinsic:
                is_free = not LIBRARY_INTRINSICS.match(operand.name) and "threadlocal" not in operand.name
                require(is_free, "the code may need a library")
                require(not _names_a_struct(operand.function_type), "an intrinsic's name is not portable")
            elif any(isinstance(part, GlobalValue) for part in constants_in(operand)):
                outside[operand] = None
    require(all(type.kind in ("void", "label") or _is_portable(type) for type in types), "a type is not portable")
    require(len(function.args) + len(outside) <= _MAX_PARAMETERS, "the function needs too many parameters")
    return list(outside)


def donated_code(function: Function, module: Module) -> str:
    """The text of a function, which may be from any module, as `Donate` needs it for `module`.

    It raises `NotApplicable` if the function is too large, or is tied to its own module or target.
    """
    require(not function.is_declaration, "the function has no body")
    outside, source = _check_donation(function), function.module
    stage = Module(dialect=source.dialect, typed_pointers=source.typed_pointers)
    copy, body = _Importer(stage).add_copy(function, "donated", outside)
    for each in (*copy.blocks, *body):
        each.name = ""
        if isinstance(each, Call):
            each.attributes, each.calling_convention = EMPTY_ATTRIBUTE_LIST, "ccc"
    try:
        text = str(in_dialect(stage, module.dialect, module.typed_pointers))
    except Error as error:
        raise NotApplicable(f"the function cannot be converted: {error.message}") from None
    return "\n".join(filter(None, _REMARKS.sub("", text).split("\n")))


def read_code(code: str, module: Module) -> Function:
    from ...analysis.verify import verify

    try:
        stage = in_dialect(files.loads(code, dialect=module.dialect), module.dialect, module.typed_pointers)
    except Error as error:
        raise NotApplicable(f"the code cannot be read: {error.message}") from None
    defined = [each for each in stage.functions if not each.is_declaration]
    require(len(defined) == 1 and not verify(stage), "the code is not one valid function")
    require(not _check_donation(defined[0]), "the code uses a global")
    return defined[0]


def type_in(module: Module, type: Type) -> Type | None:
    """Another module's type, unless it involves an identified struct, which has no counterpart."""
    return None if _names_a_struct(type) else Remapper(module).type(type)


@dataclass(frozen=True)
class Donate(Transformation):
    """Adds the function in `code`, and calls it before the instruction `before`, which must be in a dead block.

    An empty id among the `arguments` stands for a value that the optimiser knows nothing of. The result is stored where
    the optimiser must keep it. `fresh` names the call, and its parts are the function's instructions.
    """

    kind = "donate"
    before: str
    fresh: str
    arguments: tuple[str, ...]
    code: str

    def plan(self, facts: FactManager) -> Edit:
        """Checks that the place is dead and that the code stands alone, and returns the edit that adds both."""
        facts.ids.check_fresh(self.fresh)
        module, place = facts.module, facts.ids.instruction(self.before)
        caller, layout = check_reshapable(facts, place), module.data_layout
        check_insertion_point(facts, place)
        require(facts.is_dead(place), "the place is not known to be dead")
        require(not layout.alloca_address_space and not layout.program_address_space, "the target has address spaces")
        given = [facts.ids.value(id) if id else None for id in self.arguments]
        donated = read_code(self.code, module)
        require(len(given) == len(donated.args), "the number of arguments is wrong")
        for value, parameter in zip(given, donated.args):
            if value is not None:
                check_available(facts, value, place)
                require(value.type is type_in(module, parameter.type), "an argument has the wrong type")

        def variable(type: Type) -> Variable:
            return module.add_variable(module.unique_name("pyir.unknown"), type, zero(type), linkage="internal")

        def edit() -> None:
            callee, body = _Importer(module).add_copy(donated, "pyir.donated", [])
            callee.attributes = AttributeList(environment(caller))
            build = Builder(before=place)
            passed = [
                value or build.load(parameter.type, variable(parameter.type), volatile=True)
                for value, parameter in zip(given, callee.args)
            ]
            facts.ids.bind(self.fresh, call := build.call(callee, passed))
            facts.ids.bind_parts(self.fresh, [*callee.args, *body])
            if not call.type.is_void:
                build.store(call, variable(call.type), volatile=True)

        return edit
