"""A module's block. It is walked once, passing over bodies and metadata, which are then read at once or on demand."""

from __future__ import annotations

import re
from _thread import get_ident
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from ..._fast.collector import collector_paused
from ..._fast.cursor import BLOCK, END, Cursor
from ...bitstream.framing import Framing, ModuleExtent
from ...errors import BitcodeError, IRError, warn
from ...ir.function import Function
from ...ir.globals import GlobalValue
from ...ir.module import Module, Wrapper
from ...ir.module_asm import PROPERTIES, Fragment, append_asm
from ...spec import codes
from ...spec.features import ASM_TARGETS, GUID_LISTS, TYPED_POINTERS
from ...spec.opcodes import OPERATIONS
from ...spec.releases import BASELINE, DEFAULT, NEWEST
from ...spec.symbol_records import BY_CODE as SYMBOL_RECORDS
from .attributes import AttributeReader
from .body import BodyReader
from .constants import ConstantReader
from .expressions import ExpressionReader
from .metadata import MetadataReader
from .symbols import SymbolReader
from .tables import Tables
from .types import TypeReader

_NEWEST_VERSION = 2
_BITS_IN_PASSING = 1 << 17  # The IR of so much bitcode stays in the processor's cache.
_DERIVED_RECORDS = (codes.MODULE_VSTOFFSET, codes.MODULE_HASH, codes.MODULE_METADATA_VALUES_UNUSED)
_SUMMARIES = {codes.BLOCK_SUMMARY: "thin", codes.BLOCK_FULL_LTO_SUMMARY: "full", codes.BLOCK_MODULE_STRTAB: "thin"}


def release_of(producer: str) -> int:
    """The major release that a producer string names, or 0 if it is a vendor's own or is missing."""
    found = re.match(r"LLVM ?([0-9]{1,4})\.", producer)
    return int(found[1]) if found else 0


class ModuleReader:
    """Also the loader of a lazy module. A subclass can put its own reader in the place of any part's."""

    type_reader = TypeReader
    attribute_reader = AttributeReader
    symbol_reader = SymbolReader
    expression_reader = ExpressionReader
    constant_reader = ConstantReader
    metadata_reader = MetadataReader
    body_reader = BodyReader

    def __init__(self, framing: Framing, extent: ModuleExtent, name: str) -> None:
        self.framing = framing
        self.extent = extent
        self.name = name
        self.module = Module(name)
        self.tables = Tables(self.module, Cursor(framing.bitcode), 0)
        self.function: Function | None = None
        self.failure: BitcodeError | None = None
        self.interruption = BitcodeError(
            "an earlier read of this module was interrupted", path=name, note="load it again"
        )
        self.is_lazy = False
        self.has_tail = False
        self.forgotten: set[Function] = set()  # Read in passing. They keep their attachments.
        self.unpublished: list[Function] = []  # Read in this step, which may yet upgrade them.
        # Each block has a cursor of its own, since Zig gives the bodies' shared abbreviations after the metadata.
        self.metadata_positions: list[tuple[Cursor, int]] | None = []  # None once the blocks have been read.
        self.asm: list[Fragment] = []
        self.asm_properties: dict[str, str] = {}  # Of the next fragment.
        self.body_count = 0
        self.inside: Cursor | None = None  # A cursor in the module's block, to come back with.
        self.bodies: BodyReader | None = None

    def read(self, lazy: bool) -> Module:
        self.is_lazy = lazy
        self._guard(self.read_outline)
        if lazy:
            self.module._defer(self)
        else:
            self._guard(self.read_bodies, self.symbols.definitions)
        return self.module

    def load_metadata(self) -> None:
        self._guard(self._read_all_metadata)

    def _read_all_metadata(self) -> None:
        if not self.has_tail:
            self.read_metadata()
            self.metadata.read_tail()
            self.has_tail = True

    def load_body(self, function: Function) -> None:
        self._guard(self.read_bodies, [function])

    def pass_through(self) -> Iterable[Function]:
        if self.is_snapshot():  # Any body may change its dialect.
            return self.read_whole()
        self.is_lazy = False
        self.module._load_metadata()
        self._read_addressed()
        return self._in_passing()

    def is_snapshot(self) -> bool:
        return self.module.producer.endswith("git")

    def read_whole(self) -> Iterable[Function]:
        self.is_lazy = False
        self.module._load_metadata()
        self._guard(self.read_bodies, [each for each in self.symbols.definitions if each._lazy is not None])
        return self.module.functions

    def _read_addressed(self) -> None:
        """Reads the bodies in which constants name blocks."""
        while self.tables.reserved_blocks:
            self._guard(self.read_bodies, [*self.tables.reserved_blocks])

    def _in_passing(self) -> Iterator[Function]:
        pending, addresses = [*self.module.functions][::-1], self.expressions.addresses
        while pending:
            batch: list[Function] = []
            places: dict[Function, int] = {}
            first = None
            while pending and ((place := pending[-1]._lazy) is None or place - (first or place) < _BITS_IN_PASSING):
                batch.append(pending.pop())
                if place is not None:
                    places[batch[-1]], first = place, first or place
            self._guard(self.read_bodies, [*places])
            self._read_addressed()
            yield from batch
            for function, place in places.items():
                is_addressed = bool(addresses) and not addresses.keys().isdisjoint(self.tables.blocks[function])
                if self.module._loader is self and not function._is_joined and not is_addressed:
                    del self.tables.blocks[function]
                    function._forget_body(place)
                    self.forgotten.add(function)

    def _guard(self, step: Callable[..., None], *arguments: Any) -> None:
        """Gives a fault its place. After one, or an interrupt, the tables are unsound, so every later step fails."""
        if self.failure is None:
            try:
                self.module._filling_thread = get_ident()
                self.failure = self.interruption  # Set first, since an interrupt can strike a handler too.
                with collector_paused():
                    step(*arguments)
                    while self.unpublished:
                        self.unpublished.pop()._lazy = None
                    self.failure = None
                return
            except (BitcodeError, IRError) as error:
                self.failure = self._describe(error)
            finally:
                self.module._filling_thread = None
        raise self.failure.with_traceback(None) from None

    def _describe(self, cause: BitcodeError | IRError) -> BitcodeError:
        cursor = self.tables.cursor
        error = self.framing.locate(BitcodeError(cause.message, note=cause.note), cursor, self.name)
        if self.function is not None:
            error.function = self.function._name
        producer = self.module.producer
        if self.tables.is_newer:
            error.note = (
                f"written by {producer}; pyir reads up to LLVM {NEWEST}. 'pyir dump' can still show the records."
            )
        elif producer and producer.isprintable():
            error.note = f"written by {producer}"
        return error

    def read_outline(self) -> None:
        """Reads all but bodies and metadata."""
        framing, module = self.framing, self.module
        module.producer, epoch = framing.identification(self.extent)
        module.wrapper = Wrapper(framing.header) if framing.header else None
        release = release_of(module.producer)
        module.typed_pointers = release <= BASELINE
        tables = self.tables = Tables(module, framing.enter(self.extent.module), release)
        if epoch:
            raise BitcodeError(f"the bitcode is of epoch {epoch}, which is not compatible with LLVM {NEWEST}'s")
        self.types = self.type_reader(tables)
        self.attributes = self.attribute_reader(tables)
        self.symbols = self.symbol_reader(tables, framing.blob(self.extent.strtab))
        self.expressions = self.expression_reader(tables)
        self.expressions.opcodes = set() if self.is_snapshot() else None
        self.constants = self.constant_reader(tables, self.expressions)
        self.metadata = self.metadata_reader(tables)
        cursor = tables.cursor
        while (code := cursor.advance()) != END:
            if code == BLOCK:
                self.read_subblock(cursor.next_block)
            else:
                self.read_record(code)
        append_asm(module, self.asm)
        self.symbols.link()
        if self.body_count < len(self.symbols.definitions):
            raise BitcodeError(f"the body of @{self.symbols.definitions[self.body_count]._name} is missing")
        module.dialect = self.choose_dialect()
        self._date_snapshot()

    def _date_snapshot(self) -> None:
        """A snapshot bears the number of the coming release, even while it has an expression which that one drops."""
        module, previous = self.module, self.tables.release - 1
        is_open = self.is_snapshot() and module.dialect > previous >= max(BASELINE, self.tables.oldest)
        features = (OPERATIONS[opcode].as_constant for opcode in self.expressions.opcodes or ())
        if is_open and any(feature and feature.until == previous for feature in features):
            module.dialect = previous

    def choose_dialect(self) -> int:
        """The producer's release. A vendor's is unknown, so its pointers and attributes decide."""
        release, attributes = self.tables.release, self.attributes
        if self.module.typed_pointers:
            if self.module.producer.startswith("LLVM15.0.0git"):
                release = BASELINE  # Such a snapshot predates LLVM 15's `callbr` and its rules for `elementtype`.
            return max(
                release if TYPED_POINTERS.exists_in(release) else 0, min(self.tables.oldest, TYPED_POINTERS.until)
            )
        return (
            min(max(release, BASELINE), NEWEST) if release else max(self.tables.oldest, min(attributes.newest, DEFAULT))
        )

    def read_record(self, code: int) -> None:
        tables, module, symbols = self.tables, self.module, self.symbols
        if code in SYMBOL_RECORDS:
            symbols.read_symbol(SYMBOL_RECORDS[code])
        elif code == codes.MODULE_COMDAT:
            symbols.read_comdat()
        elif code == codes.MODULE_SECTIONNAME:
            symbols.sections.append(tables.text(0))
        elif code == codes.MODULE_GCNAME:
            symbols.collectors.append(tables.text(0))
        elif code == codes.MODULE_TRIPLE:
            module.triple = tables.text(0)
        elif code == codes.MODULE_DATALAYOUT:
            module.data_layout = tables.text(0)
        elif code == codes.MODULE_SOURCE_FILENAME:
            module.source_filename = tables.text(0)
        elif code == codes.MODULE_ASM:
            self.asm.append(Fragment(tables.text(0), tuple(self.asm_properties.pop(key, "") for key in PROPERTIES)))
        elif code == codes.MODULE_ASM_PROPERTY:
            key, _, value = tables.text(0).partition("\0")
            if key not in PROPERTIES:
                raise BitcodeError(f"module-level assembly has the unknown property {key!r}")
            tables.note(ASM_TARGETS.since)
            self.asm_properties[key] = value
        elif code == codes.MODULE_GUIDLIST:  # Each is derived from a name, or is a `!guid` attachment too.
            tables.note(GUID_LISTS.since)
        elif code == codes.MODULE_VERSION:
            tables.need(1)
            version = tables.cursor.operands()[0]
            if version > _NEWEST_VERSION:
                raise tables.unknown("module version", version)
            tables.version = version
        elif code == codes.MODULE_DEPLIB:
            self.warn(f"dropped the dependent library '{tables.text(0)}', as LLVM does")
        elif code not in _DERIVED_RECORDS:
            raise tables.unknown("module record", code)

    def read_subblock(self, block: int) -> None:
        tables, cursor = self.tables, self.tables.cursor
        if block in (codes.BLOCK_FUNCTION, codes.BLOCK_METADATA):
            self._postpone(block)
        elif block in (codes.BLOCK_INFO, codes.BLOCK_USELIST) or (
            block == codes.BLOCK_VALUE_SYMTAB and tables.version > 1
        ):
            cursor.skip()
        elif reader := self._block_readers().get(block):
            cursor.enter()
            reader()
        elif block in _SUMMARIES:
            self.module.lto_summary = _SUMMARIES[block]
            cursor.skip()
        elif tables.is_newer:
            raise tables.unknown("block", block)
        else:
            self.warn(f"dropped the unknown block {block}")
            cursor.skip()

    def _block_readers(self) -> dict[int, Callable[[], None]]:
        return {
            codes.BLOCK_TYPE: self.types.read_block,
            codes.BLOCK_PARAMATTR_GROUP: self.attributes.read_groups,
            codes.BLOCK_PARAMATTR: self.attributes.read_lists,
            codes.BLOCK_CONSTANTS: self.constants.read_block,
            codes.BLOCK_METADATA_KIND: self._read_kinds,
            codes.BLOCK_OPERAND_BUNDLE_TAGS: lambda: self._read_strings(self.tables.bundle_tags),
            codes.BLOCK_SYNC_SCOPE_NAMES: lambda: self._read_strings(self.tables.sync_scopes),
            codes.BLOCK_VALUE_SYMTAB: self.read_names,
        }

    def warn(self, message: str) -> None:
        warn(f"{self.name}: {message}" if self.name else message)

    def _postpone(self, block: int) -> None:
        cursor, definitions = self.tables.cursor, self.symbols.definitions
        if block == codes.BLOCK_METADATA:
            assert self.metadata_positions is not None
            self.metadata_positions.append((cursor.fork(), cursor.start))
        elif self.body_count < len(definitions):
            self.inside = self.inside or cursor.fork()
            definitions[self.body_count]._lazy = cursor.start
            self.body_count += 1
        else:
            raise BitcodeError("there are more bodies than functions")
        cursor.skip()

    def _read_kinds(self) -> None:
        while (code := self.tables.next_record()) >= 0:
            if code != codes.METADATA_KIND:
                raise self.tables.unknown("metadata kind record", code)
            self.metadata.read_kind()

    def _read_strings(self, strings: list[str]) -> None:
        strings.clear()
        while (code := self.tables.next_record()) >= 0:
            if code != codes.OPERAND_BUNDLE_TAG:
                raise self.tables.unknown("name record", code)
            strings.append(self.tables.text(0))

    def read_names(self) -> None:
        """Before LLVM 5, the names of globals are in a symbol table."""
        tables = self.tables
        while (code := tables.next_record()) >= 0:
            if code not in (codes.VST_ENTRY, codes.VST_FNENTRY):
                raise tables.unknown("symbol table record", code)
            tables.need(1)
            symbol = tables.value(tables.cursor.operands()[0])
            if not isinstance(symbol, GlobalValue):
                raise BitcodeError("a name is given to a constant")
            symbol.name = tables.text(1 if code == codes.VST_ENTRY else 2)

    def _enter(self, cursor: Cursor, position: int) -> None:
        self.tables.cursor = cursor
        cursor.seek(position)
        cursor.advance()
        cursor.enter()

    def read_metadata(self) -> None:
        """Reads the module's metadata blocks or, in a lazy load, perhaps only their index."""
        positions, self.metadata_positions = self.metadata_positions, None
        if positions is None:
            return
        for cursor, position in positions:
            self._enter(cursor, position)
            self.metadata.read_block(self.is_lazy and len(positions) == 1 and self.tables.release >= BASELINE)
        self.metadata.end_module()

    def read_bodies(self, functions: list[Function]) -> None:
        self.read_metadata()
        is_snapshot = self.module.producer.startswith("LLVM14.0.0git")
        for function in functions:
            assert self.inside is not None
            self.function = function
            if function in self.forgotten:
                function._metadata = []
            self._enter(self.inside, function._lazy)
            self.bodies = self.bodies or self.body_reader(self.tables, self.metadata, self.constants)
            self.bodies.read_body(function)
            self.unpublished.append(function)
            if is_snapshot:
                from .snapshots import upgrade_calls

                upgrade_calls(self.bodies.instructions)
        self._date_snapshot()
        self.function = None
