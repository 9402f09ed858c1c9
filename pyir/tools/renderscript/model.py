"""What is known about a script."""

from __future__ import annotations

from dataclasses import asdict, dataclass, field
from enum import IntFlag
from typing import Any, Literal

FORMAT_VERSION = 1

Precision = Literal["full", "relaxed"]

# By the number that the compiler writes for a variable's type.
TYPE_NAMES = (
    "half", "float", "double", "char", "short", "int", "long", "uchar", "ushort", "uint", "ulong", "bool",
    "unsigned 5-6-5", "unsigned 5-5-5-1", "unsigned 4-4-4-4", "rs_matrix2x2", "rs_matrix3x3", "rs_matrix4x4",
    "rs_element", "rs_type", "rs_allocation", "rs_sampler", "rs_script", "rs_mesh",
)  # fmt: skip


class Signature(IntFlag):
    """What a kernel takes. `KERNEL` marks one that gets elements by value and returns its output."""

    IN = 0x01
    OUT = 0x02
    USER_DATA = 0x04
    X = 0x08
    Y = 0x10
    KERNEL = 0x20
    Z = 0x40
    CONTEXT = 0x80


def bit_names(signature: int) -> list[str]:
    """Bits that have no name come last, as one number."""
    names = [name.lower() for name, bit in Signature.__members__.items() if signature & bit]
    unnamed = signature & ~int(sum(Signature))
    return [*names, hex(unnamed)] if unnamed else names


@dataclass(frozen=True)
class Variable:
    """A variable that a script exports.

    `type` is the compiler's text: a type's number, or a name such as "*Point". It is None if the compiler gave none.
    `type_name` is that type for people, such as "rs_allocation".
    """

    name: str
    type: str | None
    type_name: str = field(default="", compare=False)


@dataclass(frozen=True)
class Kernel:
    """A `forEach` kernel that a script exports, with the bits of its `Signature` and its number of inputs."""

    name: str
    signature: int
    input_count: int


@dataclass(frozen=True)
class Reduction:
    """A reduction kernel that a script exports, with the names of the functions that make it up.

    `signature` is the accumulator's, and `input_count` leaves out its pointer to the running result.
    """

    name: str
    accumulator: str
    accumulator_size: int
    signature: int
    input_count: int
    initializer: str | None = None
    combiner: str | None = None
    outconverter: str | None = None
    halter: str | None = None


@dataclass(frozen=True)
class Field:
    """One field of an exported struct: its `name`, and its `type` as the compiler wrote it."""

    name: str
    type: str


@dataclass(frozen=True)
class Struct:
    """A struct type that a script exports, with its `name` and `fields`."""

    name: str
    fields: tuple[Field, ...]


@dataclass(frozen=True)
class Script:
    """What one RenderScript module exports, and how it was compiled.

    `member` is the script's name within a container, or "". Each of `warnings` was also issued as a Python warning.
    """

    member: str
    target_api: int
    compiler_version: int
    optimization_level: int
    pragmas: tuple[tuple[str, str], ...]
    float_precision: Precision
    variables: tuple[Variable, ...]
    functions: tuple[str, ...]
    kernels: tuple[Kernel, ...]
    reductions: tuple[Reduction, ...]
    object_slots: tuple[int, ...]
    types: tuple[Struct, ...]
    threadable: bool
    build_checksum: str | None
    has_debug_info: bool
    warnings: tuple[str, ...]
    has_metadata: bool = True

    def to_json(self) -> dict[str, Any]:
        """What `pyir bcinfo --json` prints, ready for `json.dumps`."""
        fields = asdict(self)
        for entry in (*fields["kernels"], *fields["reductions"]):
            entry["signature_bits"] = bit_names(entry["signature"])
        return {"format_version": FORMAT_VERSION, **fields}
