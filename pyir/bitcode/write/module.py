"""Writes the file: identification, the module block and the string table."""

from __future__ import annotations

from collections.abc import Iterator

from ..._fast.bitwriter import BitWriter
from ..._fast.cursor import ARRAY, BLOB, CHAR6, FIXED, LITERAL
from ...ir import needs
from ...ir.fields import check_symbol
from ...ir.function import Function
from ...ir.globals import GlobalObject, GlobalValue
from ...ir.lto_summary import is_lone_index
from ...ir.module import Module
from ...ir.module_asm import PROPERTIES, asm_fragments
from ...spec import codes
from ...spec.features import GUID_LISTS
from ...spec.magic import BITCODE_MAGIC
from .abbreviations import SHARED, array
from .constants import ConstantPool
from .dialect import require
from .function import Body, FunctionWriter
from .metadata import MetadataWriter
from .numbers import encode
from .symbols import SymbolWriter
from .tables import Tables

_MODULE_WIDTH = 3
_VERSION = 2  # Operands are relative, and names are in the string table.


class ModuleWriter:
    """The tables come first in the file but are known last, so all that follows them goes to a second bit writer."""

    def __init__(self, module: Module) -> None:
        self.module = module
        self.symbol: GlobalValue | None = None  # The one being written, for messages.
        self.has_summary = bool(module.lto_summary) and not is_lone_index(module)
        self.tables = Tables(module)
        self.pool = ConstantPool(self.tables)
        self.symbols = SymbolWriter(self.pool)
        self.bodies: list[Body] = []

    def write(self) -> bytes:
        out = BitWriter(_MODULE_WIDTH)
        metadata = MetadataWriter(self.pool)
        functions = FunctionWriter(out, self.pool, metadata)
        try:
            return self._file(self._contents(out, metadata, functions))
        finally:
            functions.release()

    def _file(self, contents: bytes) -> bytes:
        out = BitWriter()
        out.raw(BITCODE_MAGIC)
        out.enter(codes.BLOCK_IDENTIFICATION, 5)
        producer = encode(f"LLVM{self.module.dialect}.0.0pyir")
        out.record(codes.IDENTIFICATION_STRING, producer, out.define(array(codes.IDENTIFICATION_STRING, (CHAR6, 0))))
        out.record(codes.IDENTIFICATION_EPOCH, [0])
        out.leave()

        out.enter(codes.BLOCK_MODULE, _MODULE_WIDTH)
        out.record(codes.MODULE_VERSION, [_VERSION])
        out.enter(codes.BLOCK_INFO, 2)
        for block, abbreviations in SHARED.items():
            for abbreviation in abbreviations:
                out.share(block, abbreviation)
        out.leave()
        tables = BitWriter(_MODULE_WIDTH)
        self.tables.write(tables)
        parts = (tables.getvalue(), contents)
        for part in parts:
            out.raw(part)
        if self.has_summary:
            self._write_summary(out, parts)
        out.leave()

        out.enter(codes.BLOCK_STRTAB, 3)
        out.blob(
            codes.STRTAB_BLOB,
            (),
            out.define(((LITERAL, codes.STRTAB_BLOB), (BLOB, 0))),
            bytes(self.symbols.string_table),
        )
        out.leave()
        return out.getvalue()

    def _write_summary(self, out: BitWriter, parts: tuple[bytes, ...]) -> None:
        from hashlib import sha1
        from struct import unpack

        from .summary import write_summary

        write_summary(out, self.module, self.bodies, self.symbols.string)
        if self.module.lto_summary == "thin":  # ThinLTO keys its cache, and names the locals that it shares, by this.
            digest = sha1(usedforsecurity=False)
            for part in (*parts, bytes(self.symbols.string_table)):
                digest.update(part)
            out.record(codes.MODULE_HASH, unpack(">5I", digest.digest()))

    def _contents(self, out: BitWriter, metadata: MetadataWriter, functions: FunctionWriter) -> bytes:
        """All of the module block that follows the tables. It starts aligned, and ends with a block, so aligned too."""
        module, pool, bodies = self.module, self.pool, self.bodies
        for block, abbreviations in SHARED.items():
            for abbreviation in abbreviations:
                out.assume(block, abbreviation)
        symbols = list(module.globals)
        attached = []
        for symbol in symbols:
            pool.declare(symbol)
        for nodes in module.named_metadata.values():
            for node in nodes:
                metadata.visit(node)
        for self.symbol in symbols:
            symbol = self.symbol
            check_symbol(symbol)
            require(module.dialect, needs.of_symbol(symbol))
            for operand in symbol._operands:
                pool.add(operand)
            attachments = symbol._metadata if isinstance(symbol, GlobalObject) else ()
            for _, node in attachments:
                metadata.visit(node)
            if isinstance(symbol, Function) and symbol._first is not None:
                bodies.append(functions.survey(symbol))
            elif attachments:
                attached.append(symbol)
        self.symbol = None
        metadata.number()

        self._write_symbols(out, symbols)
        pool.write(out)
        metadata.write(out, module.named_metadata, attached)
        for body in bodies:
            self.symbol = body.function
            functions.write(body)
        self.symbol = None
        if not bodies:  # An empty block, since raw padding would read as the end of the module.
            out.enter(codes.BLOCK_METADATA_KIND, 2)
            out.leave()
        return out.getvalue()

    def _write_symbols(self, out: BitWriter, symbols: list[GlobalValue]) -> None:
        module = self.module
        for self.symbol in symbols:
            self.symbols.add(self.symbol)
        self.symbol = None

        text = out.define(((FIXED, 5), (ARRAY, 0), (FIXED, 8)))
        for code, value in (
            (codes.MODULE_TRIPLE, module.triple),
            (codes.MODULE_DATALAYOUT, str(module.data_layout)),
            *_asm_records(module),
            *((codes.MODULE_SECTIONNAME, name) for name in self.symbols.sections),
            *((codes.MODULE_GCNAME, name) for name in self.symbols.collectors),
        ):
            if value:
                out.record(code, encode(value), text)
        # LLVM crashes on a summary whose module names no file. This is its own word for none, in a local's GUID.
        source = module.source_filename or "<unknown>" * self.has_summary
        out.record(codes.MODULE_SOURCE_FILENAME, encode(source), text)
        if GUID_LISTS.exists_in(module.dialect):  # Without the record, LLVM takes the file for an older one.
            out.record(codes.MODULE_GUIDLIST, _guid_halves(symbols))
        self.symbols.write(out)


def _guid_halves(symbols: list[GlobalValue]) -> list[int]:
    from ...ir.guids import listed_guid

    return [half for symbol in symbols for half in divmod(listed_guid(symbol), 2**32)]


def _asm_records(module: Module) -> Iterator[tuple[int, str]]:
    require(module.dialect, needs.of_module(module))
    for text, properties in asm_fragments(module):
        yield from (
            (codes.MODULE_ASM_PROPERTY, f"{key}\0{value}") for key, value in zip(PROPERTIES, properties) if value
        )
        yield codes.MODULE_ASM, text
