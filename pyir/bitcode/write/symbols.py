"""The records of variables, functions, aliases, ifuncs and comdats, and the string table that holds their names."""

from __future__ import annotations

from collections.abc import Callable
from operator import attrgetter, getitem
from typing import Any

from ..._fast.bitwriter import BitWriter
from ..._fast.cursor import ARRAY, VBR
from ...errors import warn
from ...ir.attributes import AttributeList
from ...ir.function import Function
from ...ir.globals import Alias, GlobalValue, IFunc, Variable
from ...spec import codes, keywords
from ...spec import symbol_records as rows
from .abbreviations import numbers
from .constants import ConstantPool
from .numbers import ALIGNMENTS, encode
from .tables import Numbering

_ROWS = {Variable: rows.VARIABLE, Function: rows.FUNCTION, Alias: rows.ALIAS, IFunc: rows.IFUNC}
_NOT_IN_IFUNCS = ("dll_storage", "thread_local", "unnamed_addr", "section", "align", "comdat")


class _Computed(dict[Any, int]):
    """A function as a table, so that all the fields of a record are looked up in one way."""

    def __init__(self, compute: Callable[[Any], int]) -> None:
        self.compute = compute

    def __missing__(self, key: Any) -> int:
        number = self[key] = self.compute(key)
        return number


class SymbolWriter:
    def __init__(self, pool: ConstantPool) -> None:
        self.pool = pool
        self.sections = Numbering(known=[""])
        self.collectors = Numbering(known=[""])
        self.comdats = Numbering(known=[None])
        self.string_table = bytearray()
        self._strings: dict[str, tuple[int, int]] = {"": (0, 0)}
        self._records: list[tuple[int, list[int]]] = []
        self._plans = {kind: self._plan(row) for kind, row in _ROWS.items()}

    def string(self, text: str) -> tuple[int, int]:
        """The offset and size of `text` in the string table."""
        place = self._strings.get(text)
        if place is None:
            data = encode(text)
            place = self._strings[text] = (len(self.string_table), len(data))
            self.string_table += data
        return place

    def add(self, symbol: GlobalValue) -> None:
        row, read_fields, tables = self._plans[type(symbol)]
        if isinstance(symbol, IFunc):
            for field in _NOT_IN_IFUNCS:
                if getattr(symbol, field):
                    warn(f"bitcode has no place for the {field} of the ifunc @{symbol.name}, so it is left out")
        name, fields = self.string(symbol._name), [*map(getitem, tables, read_fields(symbol))]
        if isinstance(symbol, Variable) and symbol.is_constant:
            fields[row.at["traits"]] |= rows.IS_CONSTANT
        self._records.append((row.code, [*name, *fields]))

    def write(self, out: BitWriter) -> None:
        for comdat in self.comdats:
            if comdat is not None:
                out.record(codes.MODULE_COMDAT, [*self.string(comdat.name), keywords.COMDAT_KINDS[comdat.kind]])
        # Most of a symbol's fields are zero, so they get narrow chunks.
        variable = out.define((*numbers(codes.MODULE_GLOBALVAR, 8, 6, 6, 3, 8, 6, 4), (ARRAY, 0), (VBR, 3)))
        function = out.define((*numbers(codes.MODULE_FUNCTION, 8, 6, 6, 3, 2, 6, 6), (ARRAY, 0), (VBR, 3)))
        abbreviations = {codes.MODULE_GLOBALVAR: variable, codes.MODULE_FUNCTION: function}
        for code, record in self._records:
            out.record(code, record, abbreviations.get(code, codes.UNABBREV_RECORD))
        self._plans.clear()  # They refer to this writer, which would be left to the collector with all that it holds.

    def _plan(self, row: rows.Record) -> tuple[rows.Record, Callable[[Any], Any], list[dict[Any, int]]]:
        """What gets each field's value from a symbol, and the tables that give those values' numbers."""
        sources = {
            "traits": "address_space",
            "target": "_operands",
            "calling_convention": "_convention",
            "attributes": "_attributes",
        }
        fields = rows.fields_in(row, self.pool.tables.dialect)
        read_fields = attrgetter(*(sources.get(field.name, field.slot) for field in fields))
        return row, read_fields, [self._table(row, field) for field in fields]

    def _table(self, row: rows.Record, field: rows.Field) -> dict[Any, int]:
        pool, tables = self.pool, self.pool.tables
        by_kind: dict[str, dict[Any, int]] = {
            rows.FLAG: _Computed(bool),
            rows.KEYWORD: field.keywords,
            rows.KEYWORD_SET: _Computed(lambda words: sum(field.keywords[word] for word in set(words))),
            rows.ALIGNMENT: ALIGNMENTS,
            rows.SECTION: self.sections,
            rows.COLLECTOR: self.collectors,
            rows.COMDAT: self.comdats,
            rows.CONSTANT: _Computed(lambda constant: 0 if constant is None else pool.ids[constant] + 1),
            rows.OFFSET: _Computed(lambda text: self.string(text)[0]),
            rows.SIZE: _Computed(lambda text: self.string(text)[1]),
        }
        by_name: dict[str, dict[Any, int]] = {
            "value_type": tables.types,
            "target": _Computed(lambda operands: pool.ids[operands[0]]),
            "traits": _Computed(lambda space: space << rows.ADDRESS_SPACE_SHIFT | rows.HAS_EXPLICIT_TYPE),
            "attributes": tables.attributes
            if row is rows.FUNCTION
            else _Computed(lambda attributes: tables.attributes[AttributeList(attributes)]),
        }
        return by_name.get(field.name, _Computed(int)) if field.kind == rows.OWN else by_kind[field.kind]
