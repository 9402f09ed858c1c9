"""Makes a module's LTO summary: what each global refers to, and what the linker needs to resolve virtual calls.

It claims nothing that takes analysis to know, such as that a variable is only read. That costs the linker some
optimisations across modules, and cannot mislead it.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from ..._fast.bitwriter import BitWriter
from ...errors import IRError
from ...ir.constants import BlockAddress, CompoundConstant, ConstantAggregate, ConstantInt, InlineAsm
from ...ir.control import CallBase
from ...ir.function import Function
from ...ir.globals import Alias, GlobalObject, GlobalValue, IFunc, Variable
from ...ir.instructions import Cast, GetElementPtr, Load
from ...ir.lto_summary import module_flag
from ...ir.metadata import MDTuple, MetadataAsValue
from ...ir.module import Module
from ...ir.values import Value
from ...spec import codes, keywords
from ...spec import summaries as spec
from ...spec.guids import hash_of
from .function import Body

Record = tuple[int, list[int]]

_BLOCKS = {"thin": codes.BLOCK_SUMMARY, "full": codes.BLOCK_FULL_LTO_SUMMARY}
_WIDTH = 4
_REFERRING = frozenset((Function, Variable, Alias, IFunc, *CompoundConstant.__subclasses__()))
_ALL_ONES = (1 << 64) - 1


def write_summary(out: BitWriter, module: Module, bodies: list[Body], place: Callable[[str], tuple[int, int]]) -> None:
    """`place` puts a text in the string table."""
    if module.lto_summary not in _BLOCKS:
        raise IRError(f"lto_summary must be 'thin', 'full' or '', not {module.lto_summary!r}")
    out.enter(_BLOCKS[module.lto_summary], _WIDTH)
    for code, operands in _Summary(module).records(bodies, place):
        out.record(code, operands)
    out.leave()


def _reached(values: Iterable[Value]) -> list[Value]:
    """The globals and block addresses that these are, or are constants made of."""
    found: list[Value] = []
    pending = list(dict.fromkeys(values))[::-1]
    seen = set(pending)
    while pending:
        value = pending.pop()
        if isinstance(value, (GlobalValue, BlockAddress)):
            found.append(value)
        if isinstance(value, CompoundConstant):
            fresh = [each for each in dict.fromkeys(value.operands) if each not in seen]
            seen.update(fresh)
            pending += fresh[::-1]
    return found


def _base_of(symbol: Value) -> Value | None:
    """What an alias finally points into."""
    passed = set()
    base: Value | None = symbol
    while isinstance(base, Alias) and base not in passed:
        passed.add(base)
        base = next(iter(_reached(base.operands)), None)
    return base


def _number(operand: Any) -> int:
    """The integer in a metadata operand."""
    value = getattr(operand, "value", None)
    return value.unsigned if isinstance(value, ConstantInt) else 0


class _Summary:
    def __init__(self, module: Module) -> None:
        self._module = module
        self._numbers: dict[Value, int] = {symbol: number for number, symbol in enumerate(module.globals)}
        self._is_split = bool(module_flag(module, "EnableSplitLTOUnit"))
        lists = [module.variables[name] for name in spec.KEEP_LISTS if name in module.variables]
        kept = _reached([each for listed in lists for each in listed.operands])
        self._kept_locals = {each for each in kept if isinstance(each, GlobalValue) and each.is_local}
        # Another module can use a local only under a new name, which these cannot take.
        self._pinned: set[Value] = {*self._kept_locals, *module.ifuncs}
        bases = {each: _base_of(each) for each in module.globals if each.is_local}
        self._pinned.update(each for each, base in bases.items() if isinstance(base, GlobalObject) and base._section)
        self._resolvers = {_base_of(each) for ifunc in module.ifuncs for each in _reached(ifunc.operands)}
        named = [*module.functions, *module.aliases]
        self._callable = {each for each in named if not each.name.startswith("llvm.")}
        self._special = {each for each in named if each.name in spec.TYPE_TESTS or each.name.startswith("llvm.dbg.")}
        self._vtables: dict[str, list[int]] = {}

    def records(self, bodies: list[Body], place: Callable[[str], tuple[int, int]]) -> Iterator[Record]:
        module = self._module
        yield codes.SUMMARY_VERSION, [spec.version_for(module.dialect)]
        if spec.HAS_FLAGS.exists_in(module.dialect):
            yield codes.SUMMARY_FLAGS, [sum(bit for name, bit in spec.FLAGS.items() if module_flag(module, name))]
        for body in bodies:
            yield from self._function(body)
        for variable in module.variables:
            if not variable.is_declaration:
                yield self._variable(variable)
        for alias in module.aliases:
            base = _base_of(alias)
            if isinstance(base, GlobalObject) and not isinstance(base, IFunc) and not base.is_declaration:
                yield codes.SUMMARY_ALIAS, [*self._head(alias, [base]), self._numbers[base]]
        for type_id, vtables in sorted(self._vtables.items()):
            yield codes.SUMMARY_TYPE_ID_METADATA, [*place(type_id), *vtables]

    def _head(self, symbol: GlobalValue, used: list[Value], can_move: bool = True) -> list[int]:
        """Its number and its flags."""
        # The module's assembly may define any name that it declares, for this module alone.
        can_move = can_move and self._module.lto_summary == "thin" and not self._module.asm
        can_move = can_move and self._pinned.isdisjoint((symbol, *used)) and BlockAddress not in map(type, used)
        is_fixed = not isinstance(symbol, Variable) or symbol.is_constant
        has_no_identity = symbol._unnamed_addr == "unnamed_addr" or bool(symbol._unnamed_addr and is_fixed)
        is_local = symbol.dso_local or symbol.is_local or bool(symbol._visibility)
        flags = (
            spec.LINKAGES.index(symbol._linkage) | keywords.VISIBILITIES[symbol._visibility] << spec.VISIBILITY_SHIFT
        )
        flags |= spec.NOT_IMPORTABLE * (not can_move) | spec.DSO_LOCAL * is_local
        flags |= spec.LIVE * (symbol.name in spec.LIVE_ROOTS or symbol in self._resolvers)
        flags |= spec.CAN_BE_HIDDEN * (symbol._linkage == "linkonce_odr" and has_no_identity)
        return [self._numbers[symbol], flags]

    def _numbered(self, values: Iterable[Value]) -> list[int]:
        return [self._numbers[each] for each in values if isinstance(each, GlobalValue)]

    def _function(self, body: Body) -> Iterator[Record]:
        function, count = body.function, body.size
        has_asm = any(isinstance(each, InlineAsm) for each in body.callees) if self._kept_locals else False
        can_move = not body.jumps_indirectly and not has_asm
        callees = [each for each in body.callees if each in self._callable]
        tests = []
        if not self._special.isdisjoint(body.callees):
            calls = [each for each in function.instructions if isinstance(each, CallBase)]
            tests = [call for call in calls if call.callee in self._special and call.callee.name in spec.TYPE_TESTS]
            count -= sum(call.callee in self._special for call in calls) - len(tests)
        operands = [*function.operands, *[each for each in body.constants if type(each) in _REFERRING]]
        operands += [each for each in body.callees if not isinstance(each, (Function, Alias))]
        yield from self._type_tests(tests)
        references = _reached(operands)
        numbers = self._numbered(references)
        flags = spec.MAY_THROW | spec.HAS_UNKNOWN_CALL
        flags |= sum(bit for name, bit in spec.FUNCTION_FLAGS.items() if name in function._attributes.function)
        edges = [operand for callee in self._numbered(callees) for operand in (callee, 0)]  # Of unknown hotness.
        head = self._head(function, [*references, *callees], can_move)
        release = self._module.dialect
        head += [count, flags] if spec.HAS_FLAGS.exists_in(release) else [count]
        counts = [0 for row in (spec.HAS_READ_COUNTS, spec.HAS_WRITE_COUNTS) if row.exists_in(release)]
        yield codes.SUMMARY_PERMODULE_PROFILE, [*head, len(numbers), *counts, *numbers, *edges]

    def _type_tests(self, calls: list[CallBase]) -> Iterator[Record]:
        """These records precede their function's."""
        tested: dict[int, None] = {}
        assumed: dict[tuple[int, int], None] = {}
        loaded: dict[tuple[int, int], None] = {}
        for call in calls:
            position = spec.TYPE_TESTS[call.callee.name]
            type_id = call.args[position] if position < len(call.args) else None
            if not isinstance(type_id, MetadataAsValue) or not isinstance(type_id.metadata, str):
                continue
            key = hash_of(type_id.metadata)
            assumptions = [isinstance(user, CallBase) and user.callee.name == "llvm.assume" for user in call.users]
            if not all(assumptions):
                tested[key] = None
            if any(assumptions):
                assumed.update(((key, offset), None) for offset in self._slots_read(call.args[0]))
            if position == 2 and isinstance(offset := call.args[1], ConstantInt):
                loaded[key, offset.unsigned] = None
        if tested:
            yield codes.SUMMARY_TYPE_TESTS, list(tested)
        for code, slots in (
            (codes.SUMMARY_TYPE_TEST_ASSUME_VCALLS, assumed),
            (codes.SUMMARY_TYPE_CHECKED_LOAD_VCALLS, loaded),
        ):
            if slots:
                yield code, [number for slot in slots for number in slot]

    def _slots_read(self, vtable: Value) -> Iterator[int]:
        """The constant offsets at which code loads from it."""
        passed = set()
        while isinstance(vtable, (Cast, GetElementPtr)) and vtable not in passed and self._step(vtable) == 0:
            passed.add(vtable)
            vtable = vtable.operands[0]
        pending, seen = [(vtable, 0)], {vtable}
        while pending:
            pointer, offset = pending.pop()
            for user in pointer.users:
                if isinstance(user, Load):
                    yield offset & _ALL_ONES
                elif isinstance(user, CallBase) and user.callee.name.startswith("llvm.load.relative"):
                    if isinstance(more := user.args[1], ConstantInt):
                        yield offset + more.value & _ALL_ONES
                elif isinstance(user, (Cast, GetElementPtr)) and user not in seen:
                    if (step := self._step(user)) is not None:
                        seen.add(user)
                        pending.append((user, offset + step))

    def _step(self, address: Cast | GetElementPtr) -> int | None:
        """How far it lies from its first operand, if that is constant."""
        if isinstance(address, Cast):
            return 0 if address.opcode in ("bitcast", "addrspacecast") else None
        indices = [each.value for each in address.indices if isinstance(each, ConstantInt)]
        if len(indices) < len(address.indices):
            return None
        layout, type = self._module.data_layout, address.source_type
        return sum(indices[:1]) * layout.size_of(type) + layout.offset_of(type, indices[1:])

    def _variable(self, variable: Variable) -> Record:
        references = _reached(variable.operands)
        numbers = self._numbered(references)
        visibility = variable.get_metadata("vcall_visibility")
        flags = spec.CONSTANT_VARIABLE * bool(variable.is_constant)
        if isinstance(visibility, MDTuple) and len(visibility):
            flags |= _number(visibility[0]) << spec.VCALL_VISIBILITY_SHIFT
        head = self._head(variable, references) + [flags] * spec.HAS_READ_COUNTS.exists_in(self._module.dialect)
        # A split unit has its vtables in the part that the linker reads whole.
        lists_types = not self._is_split and spec.HAS_VTABLES.exists_in(self._module.dialect)
        types = [node for kind, node in variable.attachments if kind == "type" and lists_types]
        for node in types:
            if isinstance(node, MDTuple) and len(node) == 2 and isinstance(node[1], str):
                self._vtables.setdefault(node[1], []).extend((_number(node[0]), head[0]))
        slots = [number for slot in self._slots(variable) for number in slot] if types and variable.is_constant else []
        if slots:
            return codes.SUMMARY_PERMODULE_VTABLE_GLOBALVAR_INIT_REFS, [*head, len(numbers), *numbers, *slots]
        return codes.SUMMARY_PERMODULE_GLOBALVAR_INIT_REFS, [*head, *numbers]

    def _slots(self, vtable: Variable) -> Iterator[tuple[int, int]]:
        """Each function in it, be it as a pointer or as a distance, with its offset, in order."""
        pending = [(vtable.operands[0], 0)]
        while pending:
            value, offset = pending.pop()
            if isinstance(value, ConstantAggregate):
                offset_of = self._module.data_layout.offset_of
                members = [(each, offset + offset_of(value.type, (at,))) for at, each in enumerate(value.operands)]
                pending += members[::-1]
                continue
            for target in _reached([value])[:1]:
                if (
                    isinstance(_base_of(target), Function)
                    and target in self._numbers
                    and target.name != spec.PURE_VIRTUAL
                ):
                    yield self._numbers[target], offset
