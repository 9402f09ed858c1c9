"""`module.types`: where a module's types come from."""

from __future__ import annotations

import builtins
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from .._fast.names import NameTable
from ..errors import IRError
from ..limits import MAX_ADDRESS_SPACE, MAX_INTEGER_BITS
from .checks import check_instance
from .types import (
    FLOAT_BITS,
    ArrayType,
    ByteType,
    FloatType,
    FunctionType,
    IntType,
    PointerType,
    StructType,
    TargetType,
    Type,
    VectorType,
    check_member,
    check_owner,
)

if TYPE_CHECKING:
    from .module import Module


class TypeTable:
    """A module's `types`, which makes each type once. Iterating gives the identified structs, and indexing finds one by
    name.

    The common types are fields: `void`, `i1`, `i8`, `i16`, `i32`, `i64`, `half`, `bfloat`, `float`, `double`,
    `x86_fp80`, `fp128`, `ppc_fp128`, `label`, `metadata`, `token`, `x86_mmx` and `x86_amx`.
    """

    def __init__(self, module: Module) -> None:
        self._module = module
        self._interned: dict[Any, Any] = {}  # Filled by `setdefault`, so that two threads agree on one object.
        self._names = NameTable()
        self._structs: list[StructType] = []
        self._epoch = 0  # Counts changes to struct bodies, which outdate layouts.
        plain = ("void", "label", "metadata", "token", "x86_mmx", "x86_amx")
        floats = {kind: FloatType(module, kind) for kind in FLOAT_BITS}
        self.by_keyword: dict[str, Type] = {**{kind: Type(module, kind) for kind in plain}, **floats}
        self.void, self.label, self.metadata, self.token, self.x86_mmx, self.x86_amx = (
            self.by_keyword[kind] for kind in plain
        )
        self.half, self.bfloat, self.float, self.double, self.x86_fp80, self.fp128, self.ppc_fp128 = floats.values()
        self.i1, self.i8, self.i16, self.i32, self.i64 = (self.int(bits) for bits in (1, 8, 16, 32, 64))

    def int(self, bits: builtins.int) -> IntType:
        """The integer type of that many bits, such as `i128`."""
        found: IntType | None = self._interned.get(bits)
        if found is None:
            check_instance(bits, int, "a number of bits")
            if not 1 <= bits <= MAX_INTEGER_BITS:
                raise IRError(f"an integer type has from 1 to {MAX_INTEGER_BITS} bits")
            found = self._interned.setdefault(bits, IntType(self._module, bits))
        return found

    def byte(self, bits: builtins.int = 8) -> ByteType:
        """The byte type of that many bits, such as `b8`."""
        check_instance(bits, int, "a number of bits")
        if not 1 <= bits <= MAX_INTEGER_BITS:
            raise IRError(f"a byte type has from 1 to {MAX_INTEGER_BITS} bits")
        found: ByteType = self._interned.get(("b", bits)) or self._interned.setdefault(
            ("b", bits), ByteType(self._module, bits)
        )
        return found

    @property
    def ptr(self) -> PointerType:
        """`ptr`, or `i8*` in a module with typed pointers."""
        return self.pointer()

    def pointer(self, pointee: Type | None = None, address_space: builtins.int = 0) -> PointerType:
        """A pointer in the module's mode: opaque modules ignore `pointee`, and typed ones default it to `i8`."""
        if not self._module.typed_pointers:
            pointee = None
        elif pointee is None:
            pointee = self.i8
        key = ("*", pointee, address_space)
        found: PointerType | None = self._interned.get(key)
        if found is None:
            check_instance(address_space, int, "the number of an address space")
            if not 0 <= address_space <= MAX_ADDRESS_SPACE:
                raise IRError("an address space must fit in 24 bits")
            if pointee is not None and not isinstance(pointee, FunctionType):
                check_member(pointee, self._module, "what a pointer points to")
            found = self._interned.setdefault(key, PointerType(self._module, pointee, address_space))
        return found

    def array(self, element: Type, count: builtins.int) -> ArrayType:
        """The type `[count x element]`."""
        key = ("[", element, count)
        found: ArrayType | None = self._interned.get(key)
        if found is None:
            check_member(element, self._module, "an array's element")
            check_instance(count, int, "a length")
            if not 0 <= count < 1 << 64:
                raise IRError("an array's length must fit in 64 bits")
            found = self._interned.setdefault(key, ArrayType(self._module, element, count))
        return found

    def vector(self, element: Type, count: builtins.int, scalable: bool = False) -> VectorType:
        """The type `<count x element>`, or `<vscale x count x element>` if it is scalable."""
        key = ("<", element, count, scalable)
        found: VectorType | None = self._interned.get(key)
        if found is None:
            if not isinstance(element, (IntType, ByteType, FloatType, PointerType, TargetType)):
                raise IRError(f"a vector's element cannot have type {element}")
            check_instance(count, int, "a length")
            if not 0 < count < 1 << 32:
                raise IRError("a vector's length must be positive and fit in 32 bits")
            found = self._interned.setdefault(key, VectorType(self._module, element, count, bool(scalable)))
        return found

    def struct(self, fields: Iterable[Type], packed: bool = False) -> StructType:
        """The literal struct type with these fields, such as `{ i32, ptr }`."""
        body = tuple(fields)
        key = ("{", body, packed)
        found: StructType | None = self._interned.get(key)
        if found is None:
            for field in body:
                check_member(field, self._module, "a struct's field")
            found = self._interned.setdefault(key, StructType(self._module, body, bool(packed)))
        return found

    def named_struct(self, name: str = "", fields: Iterable[Type] | None = None, packed: bool = False) -> StructType:
        """A new identified struct, opaque until it has fields. A name in use gets a number after it."""
        check_instance(name, str, "a name")
        struct = StructType(self._module, None, False)
        with self._module._lock:
            if fields is not None:
                struct.set_body(fields, packed)
            struct._name = self._names.unique(name)
            self._names.claim(struct._name, struct)
            self._structs.append(struct)
        return struct

    def function(self, result: Type, params: Iterable[Type] = (), vararg: bool = False) -> FunctionType:
        """The type of a function. With `vararg`, it takes further arguments after `params`."""
        types = tuple(params)
        key = ("(", result, types, vararg)
        found: FunctionType | None = self._interned.get(key)
        if found is None:
            found = FunctionType(self._module, result, types, bool(vararg))
            if result.kind in ("function", "label", "metadata"):
                raise IRError(f"a function cannot return {result}")
            for param in types:
                if param.kind in ("function", "void"):
                    raise IRError(f"a parameter cannot have type {param}")
            found = self._interned.setdefault(key, found)
        return found

    def target(self, name: str, types: Iterable[Type] = (), ints: Iterable[builtins.int] = ()) -> TargetType:
        """The target extension type `target("name", types..., ints...)`."""
        key = ("target", name, tuple(types), tuple(ints))
        found: TargetType | None = self._interned.get(key)
        if found is None:
            check_instance(name, str, "a name")
            for number in key[3]:
                check_instance(number, int, "an integer")
            found = self._interned.setdefault(key, TargetType(self._module, name, key[2], key[3]))
        return found

    def shaped_like(self, model: Type, element: Type) -> Type:
        """`element`, in a vector of `model`'s length if `model` is a vector."""
        check_owner(element, self._module)
        return self.vector(element, model.count, model.scalable) if isinstance(model, VectorType) else element

    def all(self) -> list[Type]:
        """The identified structs, then each other type that has been asked for and is more than a keyword."""
        return [*self, *self._interned.copy().values()]  # Another thread may intern more.

    def get(self, name: str) -> StructType | None:
        """The identified struct of that name, given without its `%`, or None."""
        found: StructType | None = self._names.lookup(name)
        return found

    def __getitem__(self, name: str) -> StructType:
        found: StructType = self._names.owners[name]
        return found

    def __contains__(self, name: object) -> bool:
        return name in self._names.owners

    def __iter__(self) -> Iterator[StructType]:
        return iter(tuple(self._structs))

    def __repr__(self) -> str:
        return f"<TypeTable with {len(self._structs)} identified structs>"
