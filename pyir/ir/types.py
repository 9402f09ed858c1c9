"""Types. Each belongs to one module and is interned there, so equal types are the same object."""

from __future__ import annotations

from collections.abc import Iterable
from sys import intern
from typing import TYPE_CHECKING, Any

from .._fast.tables import Marked
from ..errors import IRError
from ..limits import MAX_DEPTH, MAX_PARTS
from .checks import checked_name
from .display import brief, show

if TYPE_CHECKING:
    from .module import Module

FLOAT_BITS = {"half": 16, "bfloat": 16, "float": 32, "double": 64, "x86_fp80": 80, "fp128": 128, "ppc_fp128": 128}
VALUELESS_KINDS = frozenset(("void", "label", "metadata", "function"))  # No constant or load has such a type.
_NEVER_MEMBERS = VALUELESS_KINDS | {"token"}


class Type(Marked):
    """Any type. `void`, `label`, `metadata`, `token`, `x86_mmx` and `x86_amx` are plain instances.

    `kind` is the keyword for those and for floats, and otherwise "integer", "byte", "pointer", "array",
    "vector", "struct", "function" or "target". Get types from `module.types`.
    """

    __slots__ = ("kind", "module", "_constants", "_depth", "_parts")

    def __init__(self, module: Module, kind: str, inner: Iterable[Type] = ()) -> None:
        self.kind = intern(str(kind))
        self.module = module
        self._constants: dict[Any, Any] = {}
        self._depth: int = 1
        self._parts: int = 1
        for each in inner:
            check_owner(each, module)
            self._depth = max(self._depth, each._depth + 1)
            self._parts += each._parts
        if self._depth > MAX_DEPTH:
            raise IRError(f"a type is nested more than {MAX_DEPTH} deep")
        if self._parts > MAX_PARTS:
            raise IRError(f"a type has more than {MAX_PARTS} parts")

    @property
    def subtypes(self) -> tuple[Type, ...]:
        """The types that this one mentions directly."""
        return ()

    @property
    def scalar(self) -> Type:
        """A vector's element type; any other type itself."""
        return self

    @property
    def depth(self) -> int:
        """How deeply it nests. An identified struct counts as one level."""
        return self._depth

    @property
    def is_void(self) -> bool:
        """Whether this is `void`."""
        return self.kind == "void"

    @property
    def is_aggregate(self) -> bool:
        """Whether this is a struct or an array. As in LLVM, a vector is not an aggregate."""
        return self.kind == "struct" or self.kind == "array"

    def __str__(self) -> str:
        return show("type", self)

    def __format__(self, spec: str) -> str:
        """As `str`, but a type of hundreds of parts is named only by its kind, so that messages stay small."""
        return format(show("type_briefly", self), spec)

    def __repr__(self) -> str:
        return brief(self)

    def __reduce__(self) -> Any:
        raise TypeError("pickle or copy the whole module, not a type in it")


def check_owner(type: object, module: Module) -> None:
    if not isinstance(type, Type):
        raise IRError(f"expected a type, not {type!r}")
    if type.module is not module:
        raise IRError(f"the type {type} belongs to another module")


class IntType(Type):
    """An integer type such as `i32`, which is `bits` wide. It has no sign: the operations do."""

    __slots__ = ("bits",)
    __match_args__ = ("bits",)

    def __init__(self, module: Module, bits: int) -> None:
        Type.__init__(self, module, "integer")
        self.bits = bits


class ByteType(Type):
    """`b8`: raw memory, which may hold part of a pointer. It has no arithmetic, and its constants are `ConstantInt`."""

    __slots__ = ("bits",)
    __match_args__ = ("bits",)

    def __init__(self, module: Module, bits: int) -> None:
        Type.__init__(self, module, "byte")
        self.bits = bits


class FloatType(Type):
    """A floating-point type, which is `bits` wide. `kind` is its keyword, such as "double"."""

    __slots__ = ("bits",)
    __match_args__ = ("kind",)

    def __init__(self, module: Module, kind: str) -> None:
        Type.__init__(self, module, kind)
        self.bits = FLOAT_BITS[kind]


class PointerType(Type):
    """A pointer into `address_space`. `pointee` is the type that it points to, or None for an opaque `ptr`."""

    __slots__ = ("pointee", "address_space")
    __match_args__ = ("pointee", "address_space")

    def __init__(self, module: Module, pointee: Type | None, address_space: int) -> None:
        Type.__init__(self, module, "pointer", () if pointee is None else (pointee,))
        self.pointee = pointee
        self.address_space = address_space

    @property
    def subtypes(self) -> tuple[Type, ...]:
        """The pointee alone, or nothing for an opaque pointer."""
        return () if self.pointee is None else (self.pointee,)


class ArrayType(Type):
    """The type `[count x element]`."""

    __slots__ = ("element", "count")
    __match_args__ = ("element", "count")

    def __init__(self, module: Module, element: Type, count: int) -> None:
        Type.__init__(self, module, "array", (element,))
        self.element = element
        self.count = count

    @property
    def subtypes(self) -> tuple[Type, ...]:
        """The element type alone."""
        return (self.element,)


class VectorType(Type):
    """The type `<count x element>`, or `<vscale x count x element>` if it is `scalable`."""

    __slots__ = ("element", "count", "scalable")
    __match_args__ = ("element", "count")

    def __init__(self, module: Module, element: Type, count: int, scalable: bool) -> None:
        Type.__init__(self, module, "vector", (element,))
        self.element = element
        self.count = count
        self.scalable = scalable

    @property
    def subtypes(self) -> tuple[Type, ...]:
        """The element type alone."""
        return (self.element,)

    @property
    def scalar(self) -> Type:
        """The element type."""
        return self.element


class StructType(Type):
    """A literal struct, or an identified one, which has an identity and perhaps a name and a body.

    `fields` are the types of its members, with no padding between them if it is `packed`. `is_literal` says that it is
    known by its fields alone, as `{ i32, ptr }` is, and `is_opaque` that it has no body yet.
    """

    __slots__ = ("fields", "packed", "is_literal", "is_opaque", "_name")
    __match_args__ = ("fields",)

    def __init__(self, module: Module, fields: tuple[Type, ...] | None, packed: bool) -> None:
        Type.__init__(self, module, "struct", fields or ())
        self.fields: tuple[Type, ...] = fields or ()
        self.packed = packed
        self.is_literal = fields is not None
        self.is_opaque = fields is None
        self._name = ""

    @property
    def subtypes(self) -> tuple[Type, ...]:
        """The types of the fields."""
        return self.fields

    @property
    def name(self) -> str:
        """The name without its `%`, or "" if it has none."""
        return self._name

    @name.setter
    def name(self, name: str) -> None:
        if self.is_literal:
            raise IRError("a literal struct cannot have a name")
        name = checked_name(name)
        if name != self._name:
            names = self.module.types._names
            if not names.claim(name, self):
                raise IRError(f"another type is named %{name}")
            names.release(self._name, self)
            self._name = name

    def set_body(self, fields: Iterable[Type], packed: bool = False) -> None:
        """Gives an identified struct its fields. Changing them later leaves its uses for the caller to mend."""
        body = tuple(fields)
        if self.is_literal:
            raise IRError("a literal struct cannot be changed")
        for field in body:
            check_member(field, self.module, "a struct's field")
        self.module.types._epoch += 1
        self.fields = body
        self.packed = bool(packed)
        self.is_opaque = False


def check_member(type: Type, module: Module, role: str) -> None:
    check_owner(type, module)
    if type.kind in _NEVER_MEMBERS:
        raise IRError(f"{role} cannot have type {type}")


class FunctionType(Type):
    """The type of a function: its `result`, its `params`, and `vararg` if it takes further arguments."""

    __slots__ = ("result", "params", "vararg")
    __match_args__ = ("result", "params", "vararg")

    def __init__(self, module: Module, result: Type, params: tuple[Type, ...], vararg: bool) -> None:
        Type.__init__(self, module, "function", (result, *params))
        self.result = result
        self.params = params
        self.vararg = vararg

    @property
    def subtypes(self) -> tuple[Type, ...]:
        """The result type and then the parameter types."""
        return (self.result, *self.params)


class TargetType(Type):
    """A target extension type: `target("name", types..., ints...)`, with those three as its fields."""

    __slots__ = ("name", "types", "ints")
    __match_args__ = ("name", "types", "ints")

    def __init__(self, module: Module, name: str, types: tuple[Type, ...], ints: tuple[int, ...]) -> None:
        Type.__init__(self, module, "target", types)
        self.name = name
        self.types = types
        self.ints = ints

    @property
    def subtypes(self) -> tuple[Type, ...]:
        """The type parameters."""
        return self.types
