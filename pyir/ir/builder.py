"""`Builder`: makes any instruction, and checks its types at the call."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from keyword import iskeyword
from typing import Any, Protocol, TypeVar, cast

from ..errors import IRError
from ..spec.opcodes import CLEANUP, OPERATIONS, VOLATILE, WEAK, Opcode
from . import control, rules
from . import instructions as data
from .attributes import EMPTY_ATTRIBUTE_LIST
from .block import Block
from .casting import bitcast, constant_bitcast
from .checks import check_instance, checked_name, encoded
from .conditionals import Arm, branching
from .constants import Constant, InlineAsm, poison, zero
from .function import Function
from .globals import GlobalValue
from .inserter import Inserter, Operand
from .instruction import Instruction
from .python_values import constant
from .types import FunctionType, PointerType, StructType, Type
from .values import Value, erase_all

_C = TypeVar("_C", bound=control.CallBase)
_F = TypeVar("_F", covariant=True)
_I = TypeVar("_I", bound=Instruction)
Bundles = Sequence[tuple[str, Sequence[Value]]]


class _Binary(Protocol):
    def __call__(self, left: Operand, right: Operand, name: str = "", *, flags: int | str = 0) -> data.BinaryOp: ...


class _Cast(Protocol):
    def __call__(self, source: Value, type: Type, name: str = "", *, flags: int | str = 0) -> data.Cast: ...


class _Method(Protocol[_F]):
    """A function in a class, which has the type `_F` once it is bound."""

    def __get__(self, builder: object, owner: type) -> _F: ...


def _named(method: Any, opcode: Opcode, doc: str) -> Any:
    method.__name__ = opcode.value + "_" * iskeyword(opcode.value)
    method.__qualname__ = f"Builder.{method.__name__}"
    method.__doc__ = doc
    return method


def _binary(opcode: Opcode) -> _Method[_Binary]:
    def method(self: Builder, left: Operand, right: Operand, name: str = "", *, flags: int | str = 0) -> data.BinaryOp:
        return self.binary(opcode, left, right, name, flags=flags)

    return cast("_Method[_Binary]", _named(method, opcode, f"Inserts the binary operation `{opcode.value}`."))


def _cast(opcode: Opcode) -> _Method[_Cast]:
    def method(self: Builder, source: Value, type: Type, name: str = "", *, flags: int | str = 0) -> data.Cast:
        return self.cast(opcode, source, type, name, flags=flags)

    return cast("_Method[_Cast]", _named(method, opcode, f"Converts `source` to `type` by `{opcode.value}`."))


def _opcode(keyword: str, *groups: str) -> Opcode:
    row = OPERATIONS.get(keyword)
    if row is None or row.group not in groups:
        raise IRError(f"{keyword!r} is not a {' or '.join(groups)} operation")
    return row.opcode


class Builder(Inserter):
    """Makes instructions and inserts them: `Builder(block)`, `Builder(before=instruction)` or
    `Builder(after=instruction)`.

    A method that is named for an opcode inserts one instruction and returns it. A fault raises `IRError` and leaves the
    module as it was. New instructions get `builder.location`. If that is None in a function with debug info, a call
    gets line 0, since LLVM would otherwise drop all debug info.

    Each binary operation has a method such as `add(left, right, name="", *, flags=0)`, and each cast has one such as
    `zext(source, type, name="", *, flags=0)`. `flags` is a `Flag`, or LLVM's keywords in a string such as "nuw nsw".
    """

    add, sub, mul = _binary(Opcode.ADD), _binary(Opcode.SUB), _binary(Opcode.MUL)
    udiv, sdiv, urem, srem = _binary(Opcode.UDIV), _binary(Opcode.SDIV), _binary(Opcode.UREM), _binary(Opcode.SREM)
    shl, lshr, ashr = _binary(Opcode.SHL), _binary(Opcode.LSHR), _binary(Opcode.ASHR)
    and_, or_, xor = _binary(Opcode.AND), _binary(Opcode.OR), _binary(Opcode.XOR)
    fadd, fsub, fmul = _binary(Opcode.FADD), _binary(Opcode.FSUB), _binary(Opcode.FMUL)
    fdiv, frem = _binary(Opcode.FDIV), _binary(Opcode.FREM)
    trunc, zext, sext = _cast(Opcode.TRUNC), _cast(Opcode.ZEXT), _cast(Opcode.SEXT)
    fptrunc, fpext = _cast(Opcode.FPTRUNC), _cast(Opcode.FPEXT)
    fptoui, fptosi = _cast(Opcode.FPTOUI), _cast(Opcode.FPTOSI)
    uitofp, sitofp = _cast(Opcode.UITOFP), _cast(Opcode.SITOFP)
    ptrtoint, ptrtoaddr, inttoptr = _cast(Opcode.PTRTOINT), _cast(Opcode.PTRTOADDR), _cast(Opcode.INTTOPTR)
    bitcast, addrspacecast = _cast(Opcode.BITCAST), _cast(Opcode.ADDRSPACECAST)

    def binary(
        self, opcode: str, left: Operand, right: Operand, name: str = "", *, flags: int | str = 0
    ) -> data.BinaryOp:
        """Inserts the binary operation whose keyword is `opcode`, such as "add". Each also has a method of its own."""
        operands = self._pair(left, right)
        return self._emit(data.BinaryOp(_opcode(opcode, "integer", "float"), operands[0].type, operands), name, flags)

    def cast(self, opcode: str, source: Value, type: Type, name: str = "", *, flags: int | str = 0) -> data.Cast:
        """Inserts the cast whose keyword is `opcode`, such as "zext". Each also has a method of its own."""
        return self._emit(data.Cast(_opcode(opcode, "cast"), self._type(type), self._values(source)), name, flags)

    def fneg(self, source: Value, name: str = "", *, flags: int | str = 0) -> data.UnaryOp:
        """Negates a floating-point value."""
        return self._emit(data.UnaryOp(Opcode.FNEG, self._value(source).type, (source,)), name, flags)

    def freeze(self, source: Value, name: str = "") -> data.UnaryOp:
        """Inserts a `freeze`, which turns `undef` or `poison` into some fixed value."""
        return self._emit(data.UnaryOp(Opcode.FREEZE, self._value(source).type, (source,)), name)

    def icmp(
        self, predicate: str, left: Operand, right: Operand, name: str = "", *, flags: int | str = 0
    ) -> data.Compare:
        """Compares integers or pointers. `predicate` is LLVM's word, such as "eq", "slt" or "ult"."""
        return self._compare(Opcode.ICMP, predicate, self._pair(left, right), name, flags)

    def fcmp(
        self, predicate: str, left: Operand, right: Operand, name: str = "", *, flags: int | str = 0
    ) -> data.Compare:
        """Compares floating-point values. `predicate` is LLVM's word, such as "oeq" or "ult"."""
        return self._compare(Opcode.FCMP, predicate, self._pair(left, right), name, flags)

    def _compare(
        self, opcode: Opcode, predicate: str, pair: tuple[Value, Value], name: str, flags: int | str
    ) -> data.Compare:
        return self._emit(data.Compare(opcode, rules.compare_type(pair[0].type), pair, predicate), name, flags)

    def select(
        self, condition: Operand, if_true: Operand, if_false: Operand, name: str = "", *, flags: int | str = 0
    ) -> data.Select:
        """Chooses between two values by an `i1` condition, without a branch."""
        operands = (self._value(condition, self.module.types.i1), *self._pair(if_true, if_false))
        return self._emit(data.Select(Opcode.SELECT, operands[1].type, operands), name, flags)

    def phi(
        self, type: Type, incoming: Iterable[tuple[Operand, Block]] = (), name: str = "", *, flags: int | str = 0
    ) -> data.Phi:
        """Inserts a phi with the given (value, block) pairs. Add any others later with `Phi.add_incoming`."""
        entries = list(incoming)
        values = tuple(self._value(value, self._type(type)) for value, _ in entries)
        blocks = [block for _, block in entries]
        for block in self._values(*blocks):
            if block.function is not self.block.function:
                raise IRError(f"{block!r} is not a block of this function")
        return self._emit(data.Phi(self._type(type), values, blocks), name, flags)

    def alloca(
        self,
        type: Type,
        count: Value | int = 1,
        name: str = "",
        *,
        align: int = 0,
        address_space: int | None = None,
        flags: int | str = 0,
    ) -> data.Alloca:
        """Reserves stack space for `count` values of `type`.

        The data layout gives the default alignment and address space.
        """
        types, layout = self.module.types, self.module.data_layout
        pointer = types.pointer(
            self._type(type), layout.alloca_address_space if address_space is None else address_space
        )
        align = align or layout.default_align(type, preferred=True)
        return self._emit(data.Alloca(pointer, (self._value(count, types.i32),), type, align), name, flags)

    def load(
        self,
        type: Type,
        pointer: Value,
        name: str = "",
        *,
        align: int = 0,
        volatile: bool = False,
        ordering: str = "",
        sync_scope: str = "",
    ) -> data.Load:
        """Reads a value of `type` from memory. An `ordering` makes the load atomic."""
        align = align or self.module.data_layout.default_align(self._type(type))
        load = data.Load(Opcode.LOAD, self._type(type), self._values(pointer), align, ordering, sync_scope)
        return self._emit(load, name, VOLATILE * bool(volatile))

    def store(
        self,
        value: Value,
        pointer: Value,
        *,
        align: int = 0,
        volatile: bool = False,
        ordering: str = "",
        sync_scope: str = "",
    ) -> data.Store:
        """Writes `value` to memory at `pointer`. An `ordering` makes the store atomic."""
        operands = self._values(value, pointer)
        align = align or self.module.data_layout.default_align(value.type)
        store = data.Store(Opcode.STORE, self.module.types.void, operands, align, ordering, sync_scope)
        return self._emit(store, "", VOLATILE * bool(volatile))

    def fence(self, ordering: str = "seq_cst", *, sync_scope: str = "") -> data.Fence:
        """Inserts a `fence` with an ordering such as "acquire" or "seq_cst"."""
        return self._emit(data.Fence(Opcode.FENCE, self.module.types.void, (), 0, ordering, sync_scope))

    def cmpxchg(
        self,
        pointer: Value,
        expected: Operand,
        value: Operand,
        name: str = "",
        *,
        ordering: str = "seq_cst",
        failure_ordering: str = "seq_cst",
        align: int = 0,
        weak: bool = False,
        volatile: bool = False,
        sync_scope: str = "",
    ) -> data.CmpXchg:
        """Atomically stores `value` if memory holds `expected`.

        The result is a struct of the old value and an `i1` for success.
        """
        operands = (self._value(pointer), *self._pair(expected, value))
        type = self.module.types.struct((operands[1].type, self.module.types.i1))
        align = align or self.module.data_layout.store_size_of(operands[1].type)
        exchange = data.CmpXchg(type, operands, align, ordering, failure_ordering, sync_scope)
        return self._emit(exchange, name, WEAK * bool(weak) | VOLATILE * bool(volatile))

    def atomicrmw(
        self,
        operation: str,
        pointer: Value,
        value: Value,
        name: str = "",
        *,
        ordering: str = "seq_cst",
        align: int = 0,
        volatile: bool = False,
        sync_scope: str = "",
    ) -> data.AtomicRMW:
        """Atomically applies `operation`, such as "add" or "xchg", to memory. The result is the old value."""
        operands = self._values(pointer, value)
        align = align or self.module.data_layout.store_size_of(value.type)
        update = data.AtomicRMW(value.type, operands, operation, align, ordering, sync_scope)
        return self._emit(update, name, VOLATILE * bool(volatile))

    def gep(
        self, source_type: Type, pointer: Value, indices: Iterable[Value | int], name: str = "", *, flags: int | str = 0
    ) -> data.GetElementPtr:
        """A Python integer becomes an `i32` for a struct's field, and otherwise has the target's index width."""
        types = self.module.types
        operands = [self._value(pointer)]
        self._type(source_type)
        wide = types.int(self.module.data_layout.index_bits(getattr(pointer.type.scalar, "address_space", 0)))
        for index in indices:
            in_struct = len(operands) > 1 and isinstance(rules.gep_element_type(source_type, operands), StructType)
            operands.append(self._value(index, types.i32 if in_struct else wide))
        type = rules.gep_type(source_type, operands)
        return self._emit(data.GetElementPtr(type, tuple(operands), source_type), name, flags)

    getelementptr = gep

    def extractvalue(self, aggregate: Value, indices: int | Iterable[int], name: str = "") -> data.ExtractValue:
        """Reads a member of a struct or array value. `indices` is one index or a path of them."""
        path = (indices,) if isinstance(indices, int) else tuple(indices)
        type = rules.member_type(self._value(aggregate).type, path)
        return self._emit(data.ExtractValue(type, (aggregate,), path), name)

    def insertvalue(
        self, aggregate: Value, value: Operand, indices: int | Iterable[int], name: str = ""
    ) -> data.InsertValue:
        """Makes a copy of a struct or array value with one member replaced.

        `indices` is one index or a path of them.
        """
        path = (indices,) if isinstance(indices, int) else tuple(indices)
        member = self._value(value, rules.member_type(self._value(aggregate).type, path))
        return self._emit(data.InsertValue(aggregate.type, (aggregate, member), path), name)

    def extractelement(self, vector: Value, index: Value | int, name: str = "") -> data.ExtractElement:
        """Reads one element of a vector."""
        operands = (self._value(vector), self._value(index, self.module.types.i32))
        return self._emit(data.ExtractElement(Opcode.EXTRACTELEMENT, vector.type.scalar, operands), name)

    def insertelement(self, vector: Value, value: Operand, index: Value | int, name: str = "") -> data.InsertElement:
        """Makes a copy of a vector with one element replaced."""
        operands = (
            self._value(vector),
            self._value(value, vector.type.scalar),
            self._value(index, self.module.types.i32),
        )
        return self._emit(data.InsertElement(Opcode.INSERTELEMENT, vector.type, operands), name)

    def shufflevector(
        self, left: Value, right: Value | None, mask: Value | Sequence[int | None], name: str = ""
    ) -> data.ShuffleVector:
        """Picks elements from two vectors by the indices in `mask`.

        None, as `right` or in `mask`, stands for poison.
        """
        types = self.module.types
        if not isinstance(mask, Value):
            lanes = [poison(types.i32) if lane is None else lane for lane in mask]
            mask = constant(types.vector(types.i32, len(lanes)), lanes)
        operands = (self._value(left), *self._values(poison(left.type) if right is None else right, mask))
        type = types.shaped_like(mask.type, left.type.scalar)
        return self._emit(data.ShuffleVector(Opcode.SHUFFLEVECTOR, type, operands), name)

    def va_arg(self, pointer: Value, type: Type, name: str = "") -> data.VAArg:
        """Reads the next variadic argument, of `type`, from the `va_list` at `pointer`."""
        return self._emit(data.VAArg(Opcode.VA_ARG, self._type(type), self._values(pointer)), name)

    def call(
        self,
        callee: Value,
        args: Iterable[Operand] = (),
        name: str = "",
        *,
        type: FunctionType | None = None,
        bundles: Bundles = (),
        tail: str = "",
        flags: int | str = 0,
    ) -> control.Call:
        """Calls `callee` with `args`. If it is a function, the call takes its calling convention.

        `type` is the function type, which is needed only to call through an opaque pointer.
        """
        if tail not in ("", "tail", "musttail", "notail"):
            raise IRError(f"{tail!r} is not a kind of tail call")
        call = self._call(control.Call, Opcode.CALL, callee, args, type, bundles, ())
        call.tail = tail
        return self._emit(call, name, flags)

    def invoke(
        self,
        callee: Value,
        args: Iterable[Operand],
        normal: Block,
        unwind: Block,
        name: str = "",
        *,
        type: FunctionType | None = None,
        bundles: Bundles = (),
    ) -> control.Invoke:
        """Ends the block with a call that goes on at `normal` if it returns, and at `unwind` if it throws."""
        return self._emit(
            self._call(control.Invoke, Opcode.INVOKE, callee, args, type, bundles, (normal, unwind)), name
        )

    def callbr(
        self, callee: Value, args: Iterable[Operand], fallthrough: Block, indirect: Iterable[Block], name: str = ""
    ) -> control.CallBranch:
        """Ends the block with a call of inline assembly that may jump to one of the `indirect` blocks, as `asm goto`
        does.
        """
        targets = (fallthrough, *indirect)
        return self._emit(self._call(control.CallBranch, Opcode.CALLBR, callee, args, None, (), targets), name)

    def _call(
        self,
        kind: Callable[..., _C],
        opcode: Opcode,
        callee: Value,
        args: Iterable[Operand],
        type: Type | None,
        bundles: Bundles,
        targets: tuple[Block, ...],
    ) -> _C:
        type = type or _signature(self._value(callee))
        if not isinstance(type, FunctionType):
            raise IRError(f"to call {callee!r}, give its function type as `type`")
        self._type(type)
        params = iter(type.params)
        passed = [self._value(argument, next(params, None)) for argument in args]
        rest = self._values(*(value for _, values in bundles for value in values), *targets, callee)
        convention = callee.calling_convention if isinstance(callee, Function) else "ccc"
        sizes = tuple((checked_name(tag), len(values)) for tag, values in bundles)
        return kind(opcode, type, (*passed, *rest), len(passed), EMPTY_ATTRIBUTE_LIST, convention, "", sizes)

    def intrinsic(
        self,
        intrinsic: str,
        args: Iterable[Any] = (),
        name: str = "",
        *,
        result: Type | None = None,
        flags: int | str = 0,
    ) -> control.Call:
        """Declares an intrinsic and calls it: `build.intrinsic("smax", [x, 0])` calls `@llvm.smax.i32`.

        The name needs neither `llvm.` nor type suffixes. The arguments are those that the module's dialect takes; a
        string or a node stands for a `metadata` argument, and a typed pointer is cast if need be. Give `result` where
        the arguments do not settle the result's type, as for `lround`. For an intrinsic of one target, whose signature
        pyir does not know, give `result` and the name with its suffixes.
        """
        from .intrinsic_calls import resolve

        check_instance(intrinsic, str, "the name of an intrinsic")
        args = [self._value(each) if isinstance(each, Value) else each for each in args]
        full_name, type, values = resolve(self.module, intrinsic, args, result and self._type(result))
        self._check_room("'call'")
        is_new, casts = full_name not in self.module.functions, []
        callee = self.module.declare(full_name, type)
        try:
            for position, param in enumerate(type.params):
                if values[position].type is not param:
                    values[position] = bitcast(self, values[position], param)
                    casts.append(values[position])
            return self.call(callee, values, name, flags=flags)
        except IRError:
            erase_all([*(each for each in casts if isinstance(each, Instruction)), *[callee] * is_new])
            raise

    @contextmanager
    def if_then(self, condition: Value, name: str = "", *, likely: bool | None = None) -> Iterator[Block]:
        """What is built within `with build.if_then(condition):` runs only if the condition holds.

        The builder may stand in the middle of a block, which is then split. The body needs no terminator, but may end
        with its own, such as `ret` or `unreachable`. Afterwards the builder stands where the two paths meet, with the
        location that it had before. The new blocks are named NAME.then and NAME.end, and `likely` gives the branch
        weights. Allocas of fixed size stay in the entry block.
        """
        with branching(self, condition, name, ("then",), likely) as (arm,), arm as block:
            yield block

    @contextmanager
    def if_else(self, condition: Value, name: str = "", *, likely: bool | None = None) -> Iterator[tuple[Arm, Arm]]:
        """As `if_then`, with two sides:

            with build.if_else(condition) as (then, otherwise):
                with then:
                    a = build.add(x, 1)
                with otherwise:
                    b = build.sub(x, 1)
            result = build.phi(x.type, [(a, then.end), (b, otherwise.end)])

        If both sides end with terminators of their own, the block after them still needs one, such as `unreachable`.
        """
        with branching(self, condition, name, ("then", "else"), likely) as (then, otherwise):
            yield then, otherwise

    def _terminate(self, kind: Callable[..., _I], opcode: Opcode, *operands: Any) -> _I:
        if self._before is not None and not self._before.is_terminator:
            raise IRError(f"'{opcode}' must end its block, but {self._before!r} would follow it")
        return self._emit(kind(opcode, self.module.types.void, self._values(*operands)))

    def ret(self, value: Operand = None) -> control.Return:
        """Returns from the function. Give no value if its result is `void`."""
        function = self.block._placed()
        result = function.function_type.result
        operands = () if value is None else (self._value(value, result),)
        if (operands[0].type if operands else self.module.types.void) is not result:
            raise IRError(f"@{function.name} must return {result}, not {operands[0].type if operands else 'void'}")
        return self._terminate(control.Return, Opcode.RET, *operands)

    def br(self, target: Block) -> control.Branch:
        """Ends the block with an unconditional branch."""
        return self._terminate(control.Branch, Opcode.BR, target)

    def cond_br(self, condition: Value, if_true: Block, if_false: Block) -> control.Branch:
        """Ends the block with a branch on an `i1` condition."""
        return self._terminate(control.Branch, Opcode.BR, condition, if_true, if_false)

    def switch(self, value: Value, default: Block, cases: Iterable[tuple[Value | int, Block]] = ()) -> control.Switch:
        """Ends the block with a `switch`. `cases` are (constant, block) pairs, and `Switch.add_case` adds more."""
        type = self._value(value).type
        pairs = [operand for case, block in cases for operand in (self._value(case, type), block)]
        return self._terminate(control.Switch, Opcode.SWITCH, value, default, *pairs)

    def indirectbr(self, address: Value, targets: Iterable[Block]) -> control.IndirectBranch:
        """Ends the block with a jump to a block's address. `targets` must list every block that it may reach."""
        return self._terminate(control.IndirectBranch, Opcode.INDIRECTBR, address, *targets)

    def unreachable(self) -> control.Unreachable:
        """Ends the block with `unreachable`, which promises that control never gets there."""
        return self._terminate(control.Unreachable, Opcode.UNREACHABLE)

    def resume(self, value: Value) -> control.Resume:
        """Ends the block by going on with the exception that a `landingpad` gave as `value`."""
        return self._terminate(control.Resume, Opcode.RESUME, value)

    def catchret(self, pad: Value, target: Block) -> control.CatchReturn:
        """Ends the handler that the `catchpad` began, and goes on at `target`."""
        return self._terminate(control.CatchReturn, Opcode.CATCHRET, pad, target)

    def cleanupret(self, pad: Value, unwind: Block | None = None) -> control.CleanupReturn:
        """Ends the cleanup that the `cleanuppad` began, and unwinds to `unwind`, or to the caller if that is None."""
        return self._terminate(control.CleanupReturn, Opcode.CLEANUPRET, pad, *([unwind] if unwind else []))

    def catchswitch(
        self, parent: Value | None, handlers: Iterable[Block], unwind: Block | None = None, name: str = ""
    ) -> control.CatchSwitch:
        """Passes an exception to one of `handlers`, or else to `unwind` or the caller.

        A `parent` of None is `within none`.
        """
        token = self.module.types.token
        operands = self._values(parent or zero(token), *([unwind] if unwind else []), *handlers)
        return self._emit(control.CatchSwitch(token, operands, unwind is not None), name)

    def catchpad(self, parent: Value, args: Iterable[Value] = (), name: str = "") -> data.FuncletPad:
        """Begins a handler of the `catchswitch` that is `parent`."""
        return self._emit(data.FuncletPad(Opcode.CATCHPAD, self.module.types.token, self._values(parent, *args)), name)

    def cleanuppad(self, parent: Value | None = None, args: Iterable[Value] = (), name: str = "") -> data.FuncletPad:
        """Begins a cleanup within the pad `parent`. None stands for `within none`."""
        token = self.module.types.token
        return self._emit(data.FuncletPad(Opcode.CLEANUPPAD, token, self._values(parent or zero(token), *args)), name)

    def landingpad(
        self, type: Type, clauses: Iterable[Constant] = (), name: str = "", *, cleanup: bool = False
    ) -> data.LandingPad:
        """Begins the block to which an `invoke` unwinds.

        A clause that is an array is a `filter`, and any other a `catch`.
        """
        pad = data.LandingPad(Opcode.LANDINGPAD, self._type(type), self._values(*clauses))
        return self._emit(pad, name, CLEANUP * bool(cleanup))

    def string(self, text: str | bytes, name: str = ".str") -> Constant:
        """A pointer to a new private global that holds the text and a zero byte."""
        module, types = self.module, self.module.types
        check_instance(text, (str, bytes), "text or bytes")
        contents = (encoded(text) if isinstance(text, str) else text) + b"\0"
        type = types.array(types.i8, len(contents))
        variable = module.add_variable(
            module.unique_name(name), type, constant(type, contents), constant=True, linkage="private"
        )
        variable.unnamed_addr = "unnamed_addr"
        pointer = types.pointer(types.i8, variable.address_space)
        return constant_bitcast(variable, pointer)


def _signature(callee: Value) -> Type | None:
    if isinstance(callee, InlineAsm):
        return callee.function_type
    if isinstance(callee, GlobalValue):
        return callee.value_type
    return callee.type.pointee if isinstance(callee.type, PointerType) else None
