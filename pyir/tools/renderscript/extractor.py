"""Reads a script's description out of its wrapper and named metadata."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from ... import files
from ...errors import Error, warn
from ...ir import ArrayType, MDTuple, Module, StructType
from .model import TYPE_NAMES, Field, Kernel, Precision, Reduction, Script, Signature, Struct, Variable
from .wrapper import Header, read_header

CURRENT_COMPILER_VERSION = 2410
"""The version of the last RenderScript compiler that Android released."""

PRECISIONS: dict[str, Precision] = {
    "full": "full",
    "relaxed": "relaxed",
    "rs_fp_full": "full",
    "rs_fp_relaxed": "relaxed",
    "rs_fp_imprecise": "relaxed",
}
"""Maps each word that `precision` accepts, including those of Android's `debug.rs.precision`, to "full" or "relaxed".
"""

Input = bytes | bytearray | memoryview | files.Source | Module

_DECIMAL = re.compile("0*([0-9]{1,10})")
_NOT_INPUTS = Signature.USER_DATA | Signature.X | Signature.Y | Signature.Z | Signature.CONTEXT
_OLDEST_SIGNATURE = 0x1F
_ARRAY = "<ConstantArray>"
_OBJECT_STRUCT = re.compile(r"struct\.(\w+)")


def extract(source: Input, *, precision: str | None = None, name: str | None = None) -> Script:
    """Describes the one script in a file's contents, a path or a module.

    `precision` overrides the script's pragmas, and `name` is shown in messages.
    """
    if isinstance(source, Module):
        return _Extractor(source, Header(compiler_version=CURRENT_COMPILER_VERSION)).run(precision)
    data, name = _read(source, name)
    return _Extractor(files.loads(data, lazy=True, name=name), Header()).run(precision)


def extract_all(source: Input, *, precision: str | None = None, name: str | None = None) -> Iterator[Script]:
    """As `extract`, for every script in a container such as an APK or AAR."""
    if isinstance(source, Module):
        yield extract(source, precision=precision)
        return
    data, name = _read(source, name)
    for module in files.loads_all(data, lazy=True, name=name):
        yield _Extractor(module, Header()).run(precision)


def _read(source: bytes | bytearray | memoryview | files.Source, name: str | None) -> tuple[bytes, str]:
    if isinstance(source, (bytes, bytearray, memoryview)):
        data, own_name = bytes(source), "<input>"
    else:
        data, own_name = files.read_source(source)
    if not data:
        raise Error("the input is empty", path=name or own_name)
    return data, name or own_name


def _operands(node: object) -> list[Any]:
    return node.operands if isinstance(node, MDTuple) else []


def _padded(row: list[Any], length: int) -> list[Any]:
    return [*row, *[None] * length][:length]


def _text(operand: object) -> str:
    return operand if isinstance(operand, str) else ""


def _number(operand: object) -> int | None:
    """Numbers are stored as decimal text."""
    found = _DECIMAL.fullmatch(operand) if isinstance(operand, str) else None
    return int(found[1]) if found and int(found[1]) < 1 << 32 else None


class _Extractor:
    def __init__(self, module: Module, unwrapped: Header) -> None:
        self.module = module
        self.lists = module.named_metadata
        self.warnings: list[str] = []
        self.header = read_header(module.wrapper.header, self.warn) if module.wrapper else unwrapped

    def run(self, precision: str | None) -> Script:
        pragmas = tuple((key, value) for key, value in self.rows("#pragma", 2, exactly=True))
        # Android reads only the pragmas that have two operands.
        keys = {key for (key, _), node in zip(pragmas, self.lists.get("#pragma", ())) if len(_operands(node)) == 2}
        return Script(
            member=self.module.member,
            target_api=self.header.target_api,
            compiler_version=self.header.compiler_version,
            optimization_level=self.header.optimization_level,
            pragmas=pragmas,
            float_precision=self.precision(keys, precision),
            variables=tuple(self.variables()),
            functions=tuple(row[0] for row in self.rows("#rs_export_func", 1)),
            kernels=tuple(self.kernels()),
            reductions=tuple(self.reductions()),
            object_slots=tuple(self.numbers("#rs_object_slots")),
            types=tuple(self.struct(row[0]) for row in self.rows("#rs_export_type", 1)),
            threadable=self.setting("#rs_is_threadable") != "no",
            build_checksum=self.setting("#rs_build_checksum"),
            has_debug_info=self.module.dropped_debug_info or any(name.startswith("llvm.dbg.") for name in self.lists),
            warnings=tuple(self.warnings),
            has_metadata=any(name == "#pragma" or name.startswith("#rs_") for name in self.lists),
        )

    def warn(self, message: str) -> None:
        self.warnings.append(message)
        warn(f"{self.module.name}: {message}" if self.module.name else message)

    def error(self, message: str) -> Error:
        return Error(message, path=self.module.name)

    def odd(self, name: str, index: int, expected: str) -> None:
        self.warn(f"entry {index} of {name} is malformed: expected {expected}")

    def rows(self, name: str, width: int, *, exactly: bool = False) -> Iterator[list[str]]:
        """The strings of each entry, with "" for what is amiss. None is left out, since a position is a slot."""
        for index, node in enumerate(self.lists.get(name, ())):
            row = _operands(node)
            if len(row) < width or (exactly and len(row) > width) or not all(isinstance(each, str) for each in row):
                self.odd(name, index, f"{width}{'' if exactly else ' or more'} strings")
            yield [*map(_text, _padded(row, width if exactly else max(width, len(row))))]

    def setting(self, name: str) -> str | None:
        return next((row[0] for row in self.rows(name, 1) if row[0]), None)

    def variables(self) -> Iterator[Variable]:
        for row in self.rows("#rs_export_var", 1):
            name, type = _padded(row, 2)
            yield Variable(name, type or None, self.type_name(name, type or ""))

    def type_name(self, variable: str, type: str) -> str:
        number = _number(type)
        if number is not None and number < len(TYPE_NAMES):
            return TYPE_NAMES[number]
        symbol = self.module.variables.get(variable)
        held = symbol.value_type if symbol else None
        if number is not None:  # Compilers differ in the numbers of graphics objects.
            found = _OBJECT_STRUCT.match(held.name) if isinstance(held, StructType) else None
            return found[1] if found else f"type {number}"
        if type == _ARRAY and isinstance(held, ArrayType):
            found = _OBJECT_STRUCT.match(held.element.name) if isinstance(held.element, StructType) else None
            return f"{found[1] if found else format(held.element)}[{held.count}]"
        return f"{type[1:]} *" if type.startswith("*") else type

    def numbers(self, name: str) -> Iterator[int]:
        for index, node in enumerate(self.lists.get(name, ())):
            operands = _operands(node)
            if len(operands) != 1:
                raise self.error(f"entry {index} of {name} has {len(operands)} operands, not one")
            number = _number(operands[0])
            if number is None:
                shown = f": {operands[0][:40]!r}" if isinstance(operands[0], str) else ""
                raise self.error(f"entry {index} of {name} is not a string with a decimal 32-bit integer{shown}")
            yield number

    def precision(self, pragmas: set[str], override: str | None) -> Precision:
        if override is not None and override not in PRECISIONS:
            raise Error(f"the precision must be one of {', '.join(PRECISIONS)}, not {override!r}")
        if "rs_fp_imprecise" in (override, *pragmas):
            self.warn("rs_fp_imprecise is deprecated, and means rs_fp_relaxed")
        relaxed = bool(pragmas & {"rs_fp_relaxed", "rs_fp_imprecise"})
        if relaxed and "rs_fp_full" in pragmas:
            self.warn("the pragmas ask for both full and relaxed precision, which means relaxed")
        return PRECISIONS[override] if override else "relaxed" if relaxed else "full"

    def kernels(self) -> Iterator[Kernel]:
        names = self.lists.get("#rs_export_foreach_name")
        if "#rs_export_foreach" not in self.lists:
            if names is None and self.header.compiler_version == 0:
                yield self.kernel("root", _OLDEST_SIGNATURE)
            return
        signatures = list(self.numbers("#rs_export_foreach"))
        if names is None:
            if len(signatures) != 1:
                self.warn(f"#rs_export_foreach has {len(signatures)} signatures and no names; root needs exactly one")
            yield from (self.kernel("root", signature) for signature in signatures[:1])
            return
        counts = f"#rs_export_foreach_name has {len(names)} names for {len(signatures)} signatures"
        if len(names) < len(signatures):
            raise self.error(counts)
        if signatures and len(names) > len(signatures):
            self.warn(f"{counts}; skipped the rest")
        for index, (node, signature) in enumerate(zip(names, signatures)):
            row = _operands(node)
            if len(row) != 1 or not isinstance(row[0], str):
                self.odd("#rs_export_foreach_name", index, "one string")
            yield self.kernel(_text(_padded(row, 1)[0]), signature)

    def kernel(self, name: str, signature: int) -> Kernel:
        return Kernel(name, signature, self.input_count(name, signature))

    def input_count(self, name: str, signature: int) -> int:
        function = self.module.functions.get(name)
        if function is None or not signature & Signature.IN:
            return 0
        others = int(signature & int(_NOT_INPUTS)).bit_count()
        if signature & Signature.OUT and function.function_type.result.kind == "void":
            others += 1
        # The oldest scripts' root has a made-up signature, and may take fewer arguments than that says.
        return max(0, len(function.args) - others)

    def reductions(self) -> Iterator[Reduction]:
        for index, node in enumerate(self.lists.get("#rs_export_reduce", ())):
            row = _operands(node)
            name, size, pair = _padded(row, 3)
            accumulator, signature = _padded(_operands(pair), 2)
            size, signature, optional = _number(size), _number(signature), row[3:7]
            named = [name, accumulator, *(each for each in optional if each is not None)]
            if size is None or signature is None or not all(isinstance(each, str) for each in named):
                self.odd("#rs_export_reduce", index, "a name, a size and an accumulator")
            inputs = max(0, self.input_count(_text(accumulator), signature or 0) - 1)
            others = [_text(each) or None for each in optional]
            yield Reduction(_text(name), _text(accumulator), size or 0, signature or 0, inputs, *others)

    def struct(self, name: str) -> Struct:
        return Struct(name, tuple(Field(row[0], row[1]) for row in self.rows(f"%{name}", 2)))
