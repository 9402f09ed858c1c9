"""Constants.

Plain ones (numbers, zero, undef, poison) are interned in their type: make them with `const_int`,
`const_float_bits`, `zero`, `undef` and `poison`. The rest are ordinary objects with use-lists, and
one object may have many users. Their constructors check only nesting; `ir.constant` checks all.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ..errors import IRError
from ..limits import MAX_DEPTH, MAX_PARTS
from ..spec.opcodes import Flag, Opcode
from .checks import checked_flags
from .floats import to_float
from .types import ByteType, FloatType, FunctionType, IntType, Type, check_owner
from .values import Value

if TYPE_CHECKING:
    from .block import Block
    from .function import Function


class Constant(Value):
    """The base of all values that are fixed before the program runs, including the addresses of globals."""

    __slots__ = ()

    def _load_uses(self) -> None:
        if self._users is not False:
            self._type.module.materialize()

    def _gather(self) -> None:
        if self._users is not False:
            self._type.module._join_bodies()

    def _check_operand(self, new: Value) -> None:
        if not isinstance(new, Constant):
            raise IRError(f"{self!r} can refer only to constants, not to {new!r}")

    def _final_users(self) -> list[Value]:
        found = [
            each for user in self.users for each in (user._above() if isinstance(user, CompoundConstant) else (user,))
        ]
        return [each for each in found if isinstance(each, Value) and not isinstance(each, CompoundConstant)]

    def retype(self, type: Type) -> None:
        """Changes the type of a global or a compound constant. The caller makes its uses agree again."""
        check_owner(type, self._type.module)
        if self._users is False:
            raise IRError(f"{self!r} is a plain constant, which is shared")
        self._type = type

    def to_python(self) -> Any:
        """The nearest Python value: see `ir.to_python`."""
        from .python_values import to_python

        return to_python(self)


class ConstantInt(Constant):
    """An integer or a byte. `value` reads the bits as LLVM prints them: signed, but 0 or 1 for an `i1`."""

    __slots__ = ("value",)
    __match_args__ = ("value",)

    def __init__(self, type: IntType | ByteType, value: int) -> None:
        self._users = False
        self._operands = ()
        self._type = type
        self._name = ""
        self.value = value

    @property
    def signed(self) -> int:
        """The bits as a two's-complement number, so that `i1 true` is -1."""
        type: Any = self._type
        return -self.value if type.bits == 1 else self.value

    @property
    def unsigned(self) -> int:
        """The bits as a number that is never negative."""
        type: Any = self._type
        return self.value if self.value >= 0 else self.value + _power_of_two(type.bits)


class ConstantFloat(Constant):
    """A floating-point constant. `bits` is its exact bit pattern (a `ppc_fp128` has its larger half in the low 64)."""

    __slots__ = ("bits",)
    __match_args__ = ("value",)

    def __init__(self, type: FloatType, bits: int) -> None:
        Value.__init__(self, type)
        self._users = False
        self.bits = bits

    @property
    def value(self) -> float:
        """The nearest Python float."""
        return to_float(self._type.kind, self.bits)


class ConstantZero(Constant):
    """`null`, `none` or `zeroinitializer`. An integer or float zero is a number instead."""

    __slots__ = ()


class Undef(Constant):
    """`undef`: an unspecified value, which may differ at each use. Get one from `undef`."""

    __slots__ = ()


class Poison(Constant):
    """`poison`: the result of an erroneous operation, which spreads to what is computed from it.

    Get one from `poison`.
    """

    __slots__ = ()


class ConstantData(Constant):
    """An array or vector of 8- to 64-bit integers, bytes or floats, such as a string.

    `data` is its little-endian bytes.
    """

    __slots__ = ("data",)
    __match_args__ = ("data",)

    def __init__(self, type: Type, data: bytes) -> None:
        self._start_value(type, "")
        self._users = False
        self.data = data

    @property
    def element_bits(self) -> list[int]:
        """Each element's bits, unsigned."""
        type: Any = self._type
        width = type.element.bits // 8
        return [int.from_bytes(self.data[at : at + width], "little") for at in range(0, len(self.data), width)]

    @property
    def elements(self) -> list[Constant]:
        """A constant for each element."""
        type: Any = self._type
        make: Any = const_float_bits if isinstance(type.element, FloatType) else const_int
        return [make(type.element, bits) for bits in self.element_bits]


class CompoundConstant(Constant):
    """A constant made of others. Changing an operand changes it for all its users."""

    __slots__ = ("_depth", "_parts")

    def __init__(self, type: Type, operands: tuple[Value, ...]) -> None:
        self._start(type, operands)

    def _start(self, type: Type, operands: tuple[Value, ...]) -> None:
        self._users = None
        self._type = type
        self._name = ""
        self._measure(operands)
        self._link(operands)

    def _measure(self, operands: Any) -> None:
        depth = 0
        parts = 1
        for operand in operands:
            if isinstance(operand, CompoundConstant):
                inner = operand
                depth = max(depth, inner._depth)
                parts += inner._parts
        if depth >= MAX_DEPTH:
            raise IRError(f"a constant is nested more than {MAX_DEPTH} deep")
        if parts > MAX_PARTS:
            raise IRError(f"a constant has more than {MAX_PARTS} parts")
        self._depth: int = depth + 1
        self._parts: int = parts

    def _above(self) -> Any:
        """Yields this constant and each value that uses it, directly or through other compound constants."""
        seen: set[Any] = {self}
        pending: list[Any] = [self]
        while pending:
            value = pending.pop()
            yield value
            if isinstance(value, CompoundConstant):
                for user in value._distinct_users():
                    if user not in seen:
                        seen.add(user)
                        pending.append(user)

    @property
    def dependents(self) -> list[Any]:
        """This constant and the `referrers` of it, and of each compound constant among those."""
        self._load_uses()
        return list(self._above())

    def _is_live(self) -> bool:
        for value in self._above():
            if isinstance(value, Value) and not isinstance(value, CompoundConstant):
                return True
        return False

    def _check_operand(self, new: Value) -> None:
        Constant._check_operand(self, new)
        if isinstance(new, CompoundConstant) and new in self._above():
            raise IRError(f"{new!r} would contain itself")


class ConstantAggregate(CompoundConstant):
    """A struct, array or vector, with an operand for each element."""

    __slots__ = ()
    __match_args__ = ("elements",)

    @property
    def elements(self) -> list[Constant]:
        """A constant for each element."""
        return list(self._operands)


class ConstantSplat(CompoundConstant):
    """`splat (element)`: a vector whose lanes all hold its one operand."""

    __slots__ = ()
    __match_args__ = ("element",)

    @property
    def element(self) -> Constant:
        """The constant that every lane holds."""
        element: Constant = self._operands[0]
        return element


class ConstantExpr(CompoundConstant):
    """An operation on constants, with the operands of the instruction of that opcode.

    `source_type` is a `getelementptr`'s, `predicate` a comparison's, and `indices` those of
    `extractvalue` and `insertvalue`. `inrange` is None, a pair of byte offsets, or before LLVM 19 the
    position among the indices of the marked one.
    """

    __slots__ = ("opcode", "_flags", "source_type", "inrange", "predicate", "indices")
    __match_args__ = ("opcode", "operands")

    def __init__(
        self,
        opcode: Opcode,
        type: Type,
        operands: tuple[Value, ...],
        flags: int = 0,
        source_type: Type | None = None,
        inrange: int | tuple[int, int] | None = None,
        predicate: str = "",
        indices: tuple[int, ...] = (),
    ) -> None:
        self._start(type, operands)
        self.opcode = opcode
        self._flags = int(flags)
        self.source_type = source_type
        self.inrange = inrange
        self.predicate = predicate
        self.indices = indices

    @property
    def flags(self) -> Flag:
        """The keywords that qualify the operation, such as `Flag.INBOUNDS`."""
        return Flag(self._flags)

    @property
    def flag_bits(self) -> int:
        """`flags` as a plain integer, which is quicker to get."""
        return self._flags

    @flag_bits.setter
    def flag_bits(self, flags: int) -> None:
        self._flags = checked_flags(self.opcode, flags)


class BlockAddress(CompoundConstant):
    """`blockaddress(@f, %block)`: the address of a block. Its operands are the function and the block."""

    __slots__ = ()
    __match_args__ = ("target", "block")

    @property
    def target(self) -> Function:
        """The function that holds the block."""
        function: Function = self._operands[0]
        return function

    @property
    def block(self) -> Block:
        """The block whose address this is."""
        self.target.materialize()
        block: Block = self._operands[1]
        return block

    def _check_operand(self, new: Value) -> None:
        if new._type.kind != "label":
            CompoundConstant._check_operand(self, new)


class DSOLocalEquivalent(CompoundConstant):
    """`dso_local_equivalent @f`: a function that acts as its operand does, and lies in the same linked file."""

    __slots__ = ()


class NoCFI(CompoundConstant):
    """`no_cfi @f`: the address of its operand, which control-flow integrity does not redirect to a jump table."""

    __slots__ = ()


class PtrAuth(CompoundConstant):
    """`ptrauth (...)`: a signed pointer.

    Its operands are the pointer, the key, the discriminator, the address discriminator and, from LLVM 22, the
    deactivation symbol.
    """

    __slots__ = ()


class InlineAsm(Value):
    """Assembly that stands as a call's callee. Its type is a pointer to `function_type`.

    `text` and `constraints` are its two strings. `side_effects`, `align_stack`, `intel` and `unwinds` stand for the
    keywords `sideeffect`, `alignstack`, `inteldialect` and `unwind`.
    """

    __slots__ = ("function_type", "text", "constraints", "side_effects", "align_stack", "intel", "unwinds")
    __match_args__ = ("text", "constraints")

    def __init__(
        self,
        function_type: FunctionType,
        text: str,
        constraints: str,
        side_effects: bool = False,
        align_stack: bool = False,
        intel: bool = False,
        unwinds: bool = False,
    ) -> None:
        Value.__init__(self, function_type.module.types.pointer(function_type))
        self._users = False
        self.function_type = function_type
        self.text = text
        self.constraints = constraints
        self.side_effects = bool(side_effects)
        self.align_stack = bool(align_stack)
        self.intel = bool(intel)
        self.unwinds = bool(unwinds)


def _power_of_two(exponent: Any) -> int:
    """Takes an object, so that compiled code shifts a Python integer and not a C one."""
    power: int = 1 << exponent
    return power


def const_int(type: IntType | ByteType, value: int) -> ConstantInt:
    """The constant of an integer type that has this value, wrapped to the type's width."""
    found: ConstantInt | None = type._constants.get(value)
    if found is None:
        if not isinstance(type, (IntType, ByteType)) or not isinstance(value, int):
            raise IRError(f"expected an integer type and an integer, not {type!r} and {value!r}")
        if type.bits == 1:
            value &= 1
        elif value.bit_length() >= type.bits:
            half = _power_of_two(type.bits - 1)
            value = (value + half & 2 * half - 1) - half
        found = type._constants.setdefault(value, ConstantInt(type, int(value)))
    return found


def const_float_bits(type: FloatType, bits: int) -> ConstantFloat:
    """The floating-point constant of `type` that has exactly this bit pattern."""
    found: ConstantFloat | None = type._constants.get(bits)
    if found is None:
        if not isinstance(type, FloatType) or not isinstance(bits, int):
            raise IRError(f"expected a floating-point type and an integer, not {type!r} and {bits!r}")
        found = type._constants.setdefault(bits, ConstantFloat(type, bits))
    return found


def _only(kind: Any, type: Type) -> Any:
    if not isinstance(type, Type):
        raise IRError(f"expected a type, not {type!r}")
    found = type._constants.get(kind)
    if found is None:
        new = kind(type)
        new._users = False
        found = type._constants.setdefault(kind, new)
    return found


def zero(type: Type) -> Constant:
    """The type's all-zero value: `0`, `0.0`, `null`, `none` or `zeroinitializer`."""
    if isinstance(type, (IntType, ByteType)):
        return const_int(type, 0)
    if isinstance(type, FloatType):
        return const_float_bits(type, 0)
    found: Constant = _only(ConstantZero, type)
    return found


def undef(type: Type) -> Undef:
    """The `undef` constant of a type."""
    found: Undef = _only(Undef, type)
    return found


def poison(type: Type) -> Poison:
    """The `poison` constant of a type."""
    found: Poison = _only(Poison, type)
    return found
