"""The data layout: how big each type is on the target, and where each field lies."""

from __future__ import annotations

from bisect import bisect_left

from .._fast.layout import StructLayout
from ..errors import IRError
from ..spec.features import OWN_BIT_ALIGNMENT
from ..spec.target_types import target_kind
from ..tuples import NamedTuple
from .types import ArrayType, ByteType, FloatType, IntType, PointerType, StructType, TargetType, Type, VectorType


class _Measure(NamedTuple):
    bits: int
    size: int
    align: int
    preferred: int
    struct: StructLayout | None = None


_Measures = dict[Type, _Measure | None]


class DataLayout:
    """A parsed `target datalayout` string, which `str()` gives back. Results are in bytes unless they say bits.

    Asking about a type that has no fixed size (see `is_sized`) raises `IRError`.

    `big_endian` gives the byte order, `mangling` is the letter after `m:`, and `native_integer_bits` are the widths
    after `n`. `program_address_space`, `global_address_space` and `alloca_address_space` are the defaults for
    functions, global variables and the stack.
    """

    def __init__(self, text: str = "") -> None:
        self.text = text
        self.big_endian = False
        self.mangling = ""
        self.aligns_vectors_as_elements = False
        self.program_address_space = self.global_address_space = self.alloca_address_space = 0
        self.non_integral_address_spaces: set[int] = set()
        self.native_integer_bits: tuple[int, ...] = ()
        # By letter, then by width: ABI and preferred alignment.
        self._aligns: dict[str, dict[int, tuple[int, int]]] = {
            "i": {8: (1, 1), 16: (2, 2), 32: (4, 4), 64: (4, 8)},
            "f": {16: (2, 2), 32: (4, 4), 64: (8, 8), 128: (16, 16)},
            "v": {64: (8, 8), 128: (16, 16)},
            "a": {0: (1, 8)},
        }
        # By address space: bits, ABI alignment, preferred alignment, index bits.
        self._pointers: dict[int, tuple[int, int, int, int]] = {0: (64, 8, 8, 64)}
        # Exact and least measures, after the epoch of the types and the dialect that they hold for.
        self._cache: tuple[int, int, _Measures, _Measures] = (-1, 0, {}, {})
        for item in text.split("-") if text else ():
            try:
                self._parse_item(item)
            except (ValueError, IndexError):
                raise IRError(f"malformed item '{item}' in the data layout") from None
        if self.aligns_vectors_as_elements:  # Only the widths that the text names keep an alignment of their own.
            named = {item[1:].partition(":")[0] for item in text.split("-") if item[0] == "v"}
            self._aligns["v"] = {bits: each for bits, each in self._aligns["v"].items() if str(bits) in named}
        self._integer_widths = sorted(self._aligns["i"])

    def _parse_item(self, item: str) -> None:
        letter, (head, *rest) = item[0], item[1:].split(":")
        if item in ("e", "E"):
            self.big_endian = item == "E"
        elif item == "ve":
            self.aligns_vectors_as_elements = True
        elif letter == "m":
            (self.mangling,) = rest
        elif item.startswith("ni"):
            self.non_integral_address_spaces.update(map(_number, rest))
        elif letter == "n":
            self.native_integer_bits = tuple(map(_number, (head, *rest)))
        elif letter == "P":
            self.program_address_space = _number(item[1:])
        elif letter == "G":
            self.global_address_space = _number(item[1:])
        elif letter == "A":
            self.alloca_address_space = _number(item[1:])
        elif letter == "p":
            digits = head.lstrip("uezo").partition("(")[0]
            space, bits = _number(digits or "0"), _number(rest[0])
            if not bits or len(rest) > 4:
                raise ValueError
            if head.lstrip("zo")[:1] in ("u", "e"):
                self.non_integral_address_spaces.add(space)
            self._pointers[space] = (bits, *_alignments(rest[1:3]), _number(rest[3]) if len(rest) > 3 else bits)
        elif letter == "a":
            _number(head or "0")
            self._aligns["a"][0] = _alignments(rest)
        elif letter in self._aligns:
            self._aligns[letter][_number(head)] = _alignments(rest)
        elif letter == "S":
            _number(item[1:])
        elif letter == "F" and head[:1] in ("i", "n"):
            _number(item[2:])
        elif letter != "s":  # A retired item, which LLVM ignores too.
            raise ValueError

    def pointer_bits(self, address_space: int = 0) -> int:
        """The width in bits of a pointer in the address space."""
        return self._pointers.get(address_space, self._pointers[0])[0]

    def index_bits(self, address_space: int = 0) -> int:
        """The width in which `getelementptr` computes offsets."""
        return self._pointers.get(address_space, self._pointers[0])[3]

    def is_sized(self, type: Type) -> bool:
        """Whether the size is fixed and known: not so for opaque structs, scalable vectors or target types."""
        return self._measure(type) is not None

    def bits_of(self, type: Type) -> int:
        """The size of a type in bits, not rounded up to bytes: 1 for `i1`, and 80 for `x86_fp80`."""
        return self._sized(type).bits

    def store_size_of(self, type: Type) -> int:
        """The bytes that a store may overwrite."""
        return (self._sized(type).bits + 7) // 8

    def size_of(self, type: Type) -> int:
        """The distance between array elements, as C's `sizeof`."""
        return self._sized(type).size

    def align_of(self, type: Type) -> int:
        """The alignment that the ABI requires for a type."""
        return self._sized(type).align

    def preferred_align_of(self, type: Type) -> int:
        """The alignment that the target prefers for a type, which may exceed the ABI's."""
        return self._sized(type).preferred

    def default_align(self, type: Type, preferred: bool = False) -> int:
        """The alignment that LLVM gives an access that states none. Unlike `align_of`, it takes any type."""
        measure = self._measure(type, least=True)
        return 1 if measure is None else measure.preferred if preferred else measure.align

    def struct_layout(self, type: StructType) -> StructLayout:
        """The size and alignment of a struct, and the offsets of its fields."""
        layout = self._sized(type).struct
        if layout is None:
            raise IRError(f"{type} is not a struct")
        return layout

    def offset_of(self, type: Type, path: tuple[int, ...] | list[int]) -> int:
        """The offset of the member that these indices reach inside `type`."""
        offset = 0
        for index in path:
            if isinstance(type, StructType) and 0 <= index < len(type.fields):
                offset += self.struct_layout(type).offsets[index]
                type = type.fields[index]
            elif isinstance(type, (ArrayType, VectorType)):
                type = type.element
                offset += index * self.size_of(type)
            else:
                raise IRError(f"{type} has no member {index}")
        return offset

    def member_at(self, type: Type, offset: int) -> tuple[int, Type, int] | None:
        """The index and type of the field or element that holds a byte, and the offset left within it.

        It is None in padding, and for a type that is no struct or array. An array's length does not count.
        """
        if isinstance(type, StructType):
            layout = self.struct_layout(type)
            index = layout.field_at(offset)
            return None if index is None else (index, type.fields[index], offset - layout.offsets[index])
        if isinstance(type, ArrayType):
            index, rest = divmod(offset, self.size_of(type.element) or 1)
            return index, type.element, rest
        return None

    def path_at(self, type: Type, offset: int) -> tuple[list[int], Type, int]:
        """The indices of the innermost member that holds a byte, that member's type, and the offset left within it.

        In padding or outside `type`, the path stops at the aggregate around the byte.
        """
        path = []
        while 0 <= offset < self.size_of(type) and (member := self.member_at(type, offset)):
            index, type, offset = member
            path.append(index)
        return path, type, offset

    def _sized(self, type: Type) -> _Measure:
        measure = self._measure(type)
        if measure is None:
            raise IRError(f"{type} has no fixed size")
        return measure

    def _measure(self, type: Type, least: bool = False) -> _Measure | None:
        """With `least`, a scalable vector counts as its shortest, and a target's own type as what holds it."""
        module, cache = type.module, self._cache
        if cache[0] != module.types._epoch or cache[1] != module.dialect:
            cache = self._cache = (module.types._epoch, module.dialect, {}, {})
        measures = cache[3] if least else cache[2]
        if type in measures:
            return measures[type]
        # Members first, without recursion: named structs can nest to any depth. Other threads see only final results.
        started = set()
        pending = [(type, False)]
        while pending:
            each, ready = pending.pop()
            if ready:
                measures[each] = self._compute(each, measures, least)
            elif each not in measures and each not in started:
                started.add(each)
                pending.append((each, True))
                if isinstance(each, (StructType, ArrayType, VectorType)):
                    pending.extend((member, False) for member in each.subtypes)
        return measures[type]

    def _compute(self, type: Type, measures: _Measures, least: bool) -> _Measure | None:
        """`measures` has each member, but for one that contains `type` in turn."""
        if isinstance(type, (IntType, ByteType)):
            if type.bits == 1 and 1 not in self._aligns["i"] and OWN_BIT_ALIGNMENT.exists_in(type.module.dialect):
                return _scalar(1, 1, 1)
            return self._integer(type.bits)
        if isinstance(type, TargetType):
            return self._target(type) if least else None
        if isinstance(type, FloatType):
            return self._natural("f", type.bits)
        if isinstance(type, PointerType):
            return _scalar(*self._pointers.get(type.address_space, self._pointers[0])[:3])
        if isinstance(type, StructType):
            return None if type.is_opaque else self._compute_struct(type, measures)
        if isinstance(type, (ArrayType, VectorType)):
            element = measures.get(type.element)
            if element is None:
                return None
            if isinstance(type, VectorType):
                return None if type.scalable and not least else self._vector(element, type.count)
            size = element.size * type.count
            return _Measure(size * 8, size, element.align, element.preferred)
        if type.kind == "x86_mmx":
            return self._natural("v", 64)
        return _scalar(8192, 64, 64) if type.kind == "x86_amx" else None

    def _compute_struct(self, type: StructType, measures: _Measures) -> _Measure | None:
        fields = [measure for field in type.fields if (measure := measures.get(field))]
        if len(fields) != len(type.fields):
            return None
        layout = StructLayout([each.size for each in fields], [each.align for each in fields], type.packed)
        least, preferred = self._aligns["a"][0]
        align = 1 if type.packed else max(layout.align, least)
        return _Measure(
            layout.size * 8, layout.size + -layout.size % align, align, max(layout.align, preferred), layout
        )

    def _integer(self, bits: int) -> _Measure:
        widths = self._integer_widths
        return _scalar(bits, *self._aligns["i"][widths[bisect_left(widths, bits, hi=len(widths) - 1)]])

    def _vector(self, element: _Measure, count: int) -> _Measure:
        bits = element.bits * count
        if self.aligns_vectors_as_elements and bits not in self._aligns["v"]:
            return _scalar(bits, element.align, element.preferred)
        return self._natural("v", bits)

    def _target(self, type: TargetType) -> _Measure | None:
        held_as, numbers = target_kind(type.name, type.module.dialect).held_as, (*type.ints, 0, 0, 0)
        if held_as == "pointer":
            return _scalar(*self._pointers[0][:3])
        if held_as == "predicate":
            return self._vector(self._integer(1), 16)
        if held_as == "registers":
            lanes = max([8, *(getattr(each, "count", 0) for each in type.types[:1])])
            return self._vector(self._integer(8), lanes * numbers[0])
        if held_as == "4 x i32":
            return self._vector(self._integer(32), 4)
        if held_as == "bytes":
            return self._integer(8)._replace(bits=8 * numbers[0], size=numbers[0])
        if held_as == "words" and numbers[1] and numbers[2]:
            return self._integer(numbers[2])._replace(bits=8 * numbers[1], size=numbers[1])
        return self._integer(32) if held_as else None

    def _natural(self, letter: str, bits: int) -> _Measure:
        natural = 1 << ((bits + 7) // 8 - 1).bit_length()
        return _scalar(bits, *self._aligns[letter].get(bits, (natural, natural)))

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"DataLayout({self.text!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, DataLayout) and self.text == other.text

    def __hash__(self) -> int:
        return hash(self.text)


def _number(digits: str) -> int:
    if not (digits.isascii() and digits.isdigit()) or int(digits) >= 1 << 24:
        raise ValueError
    return int(digits)


def _alignments(items: list[str]) -> tuple[int, int]:
    """ABI and preferred alignment in bytes, from one or two in bits."""
    abi, preferred = (_number(item) for item in (items[0], items[-1]))
    if len(items) > 2 or any(bits % 8 or bits & bits - 1 for bits in (abi, preferred)):
        raise ValueError
    return max(abi // 8, 1), max(preferred // 8, 1)


def _scalar(bits: int, align: int, preferred: int) -> _Measure:
    stored = (bits + 7) // 8
    return _Measure(bits, stored + -stored % align, align, preferred)
