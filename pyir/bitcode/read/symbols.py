"""The records of global variables, functions, aliases, ifuncs and comdats."""

from __future__ import annotations

from typing import Any

from ...errors import BitcodeError
from ...ir.constants import Constant
from ...ir.function import Function
from ...ir.globals import Alias, Comdat, GlobalValue, IFunc, Variable
from ...ir.types import FunctionType, PointerType, Type, check_member
from ...ir.values import Value
from ...spec import keywords
from ...spec import symbol_records as rows
from ...spec.availability import is_unknown_intrinsic, may_be_intrinsic
from ...spec.features import FUNCTION_ADDRESS_SPACES
from ..strtab import NameDecoder
from .tables import Tables, expect_type

_LINKAGES = keywords.LINKAGE_BY_CODE
_LOCAL_LINKAGES = keywords.LOCAL_LINKAGES
_RETIRED_DLL_STORAGES = keywords.DLL_STORAGE_BY_RETIRED_LINKAGE
_COMDAT_KINDS = keywords.by_code(keywords.COMDAT_KINDS)
_KEYWORDS = {field.name: keywords.by_code(field.keywords) for row in rows.BY_CODE.values() for field in row.fields}
_SLOTS = {field.name: field.slot for row in rows.BY_CODE.values() for field in row.fields if field.kind != rows.OWN}
_KEYWORDS["linkage"] = _LINKAGES


class SymbolReader:
    def __init__(self, tables: Tables, strtab: bytes) -> None:
        self.tables = tables
        self.strtab = strtab
        self.strings = NameDecoder(strtab)
        module = tables.module
        self.names = module._names
        self.lists: dict[str, Any] = {
            "variable": module.variables,
            "function": module.functions,
            "alias": module.aliases,
            "ifunc": module.ifuncs,
        }
        self.field_count = 0  # How many fields the last record had.
        self.sections = [""]
        self.collectors = [""]
        self.comdats: list[Comdat | None] = [None]
        self.comdats_by_name = module.comdats
        self.definitions: list[Function] = []  # In the order of their bodies.
        self.links: list[tuple[GlobalValue, str, int]] = []  # Constants come later: (user, role, value number).

    def string(self, offset: int, size: int) -> str:
        if not size:
            return ""
        room = len(self.strtab)
        if offset > room or size > room - offset:
            raise BitcodeError("a name lies outside the string table" if self.strtab else "the string table is missing")
        self.tables.spend(size)
        return self.strings.at(offset, size)

    def name(self, required: int) -> str:
        """The name at the start of a record that has `required` fields. Before LLVM 5 it is in the symbol table."""
        tables = self.tables
        if tables.version < 2:
            tables.need(required)
            return ""
        tables.need(required + 2)
        return self.string(tables.cursor.ops[0], tables.cursor.ops[1])

    def fields(self, known: int) -> list[Any]:
        """The `known` operands that follow the name."""
        tables = self.tables
        first = 2 if tables.version >= 2 else 0
        tables.check_surplus(first + known)
        record: list[Any] = tables.cursor.operands(first)
        self.field_count = len(record)
        while len(record) < known:
            record.append(0)
        return record

    def read_comdat(self) -> None:
        tables = self.tables
        name = self.name(1)
        if tables.version < 2:
            name = tables.text(2)
        comdat: Comdat = Comdat.__new__(Comdat)
        comdat.name = name
        comdat = self.comdats_by_name.setdefault(name, comdat)
        comdat.kind = tables.choose(_COMDAT_KINDS, self.fields(1)[0], "comdat kind")
        self.comdats.append(comdat)

    def read_symbol(self, row: rows.Record) -> GlobalValue:
        fields = tuple(row.fields)
        name, record, at = self.name(row.required), self.fields(len(fields)), row.at
        if "\0" in name:
            raise BitcodeError("a name holds a null character")
        type = self.tables.type(record[at["value_type"]])
        symbol: GlobalValue
        if row is rows.FUNCTION:
            symbol = self._function(name, type, record, at)
        elif row is rows.VARIABLE:
            symbol = self._variable(name, type, record, at)
        else:
            symbol = self._indirect_symbol(row, name, type, record)
        for position in range(len(fields)):
            if record[position]:
                self._set_field(symbol, fields[position], record, position)
        self._settle_linking(symbol, record[at["linkage"]])
        if not self.names.claim(name, symbol):
            raise BitcodeError(f"another global is named @{name}")
        self.lists[row.kind]._append(symbol)
        self.tables.values.append(symbol)
        return symbol

    def _variable(self, name: str, type: Type, record: list[Any], at: dict[str, int]) -> Variable:
        traits = record[at["traits"]]
        space = traits >> rows.ADDRESS_SPACE_SHIFT
        if not traits & rows.HAS_EXPLICIT_TYPE:
            pointer = _typed_pointer(type)
            type, space = pointer.pointee or type, pointer.address_space
        check_member(type, self.tables.module, "a variable")
        variable = Variable(type, name, space)
        variable.is_constant = bool(traits & rows.IS_CONSTANT)
        variable._attributes = self.tables.attributes(record[at["attributes"]]).function
        return variable

    def _function(self, name: str, type: Type, record: list[Any], at: dict[str, int]) -> Function:
        tables = self.tables
        stated = type.pointee if isinstance(type, PointerType) else type
        if not isinstance(stated, FunctionType):
            raise BitcodeError("a function must have a function type")
        convention = record[at["calling_convention"]]
        if convention > keywords.MAX_CALLING_CONVENTION:
            raise tables.unknown("calling convention", convention)
        signature = stated
        tables.spend(100 * len(signature.params))
        space = tables.module.data_layout.program_address_space
        if tables.keeps_old_forms and not FUNCTION_ADDRESS_SPACES.exists_in(tables.release):
            space = 0
        function: Function = Function.__new__(Function)
        function._start(
            signature, name, record[at["address_space"]] if self.field_count > at["address_space"] else space
        )
        function._convention = convention
        function._attributes = tables.attributes(record[at["attributes"]])
        if name.startswith("llvm."):
            _tidy_intrinsic(function, tables.release)
        if not record[at["is_declaration"]]:
            function._lazy = -1  # The place of its body, once that is known.
            self.definitions.append(function)
        return function

    def _indirect_symbol(self, row: rows.Record, name: str, type: Type, record: list[Any]) -> GlobalValue:
        if row is rows.OLD_ALIAS:
            pointer = _typed_pointer(type)
            type, space = pointer.pointee or type, pointer.address_space
        else:
            space = record[row.at["address_space"]]
        symbol = (IFunc if row is rows.IFUNC else Alias)(type, name, space)
        self.links.append((symbol, "resolver" if row is rows.IFUNC else "aliasee", record[row.at["target"]]))
        return symbol

    def _set_field(self, symbol: GlobalValue, field: rows.Field, record: list[Any], position: int) -> None:
        tables, number = self.tables, record[position]
        name, kind, words = field
        value: Any
        if kind is rows.OWN or kind is rows.OFFSET:
            return
        if kind is rows.KEYWORD:
            value = tables.choose(_KEYWORDS[name], number, name)
        elif kind is rows.FLAG:
            value = True
        elif kind is rows.ALIGNMENT:
            value = tables.alignment(number)
        elif kind is rows.CONSTANT:
            self.links.append((symbol, name, number - 1))
            return
        elif kind is rows.SIZE:
            value = self.string(record[position - 1], number)
        elif kind is rows.KEYWORD_SET:
            if number > sum(words.values()):
                raise tables.unknown(name, number)
            value = tuple([word for word, bit in words.items() if number & bit])
        else:
            table = self.comdats if kind is rows.COMDAT else self.sections if kind is rows.SECTION else self.collectors
            value = tables.pick(table, number, kind)
        setattr(symbol, _SLOTS[name], value)

    def _settle_linking(self, symbol: GlobalValue, linkage: int) -> None:
        """Some linkages and visibilities imply more than a record states."""
        if symbol._linkage in _LOCAL_LINKAGES:
            symbol.dso_local, symbol._visibility, symbol._dll_storage = True, "", ""
            return
        if linkage in _RETIRED_DLL_STORAGES:
            symbol._dll_storage = _RETIRED_DLL_STORAGES[linkage]
        if symbol._visibility and symbol._linkage != "extern_weak":
            symbol.dso_local = True

    def link(self) -> None:
        """Gives the globals their operands, once the module's constants are read."""
        for symbol, role, number in self.links:
            value: Value = self.tables.value(number)
            if not isinstance(value, Constant):
                raise BitcodeError(f"the {role} of @{symbol._name} is not a constant")
            if isinstance(symbol, Function):
                symbol._set_role(role, value)
                continue
            if role != "resolver":
                expect_type(value, symbol.value_type if role == "initializer" else symbol._type)
            symbol._link((value,))
        self.links.clear()


def _tidy_intrinsic(function: Function, release: int) -> None:
    """The optimiser spells out attributes that others imply, and LLVM's reader takes them off intrinsics again."""
    attributes = function._attributes.function
    if function._name.startswith("llvm.eh.typeid.for") and not (
        release and is_unknown_intrinsic(function._name, release)
    ):
        attributes = attributes.removing("nofree", "nosync")
    elif "mustprogress" in attributes and "willreturn" in attributes and may_be_intrinsic(function._name):
        attributes = attributes.removing("mustprogress")
    function._attributes = function._attributes.with_function(attributes)


def _typed_pointer(type: Type) -> PointerType:
    if not isinstance(type, PointerType) or type.pointee is None:
        raise BitcodeError(f"a global with no explicit type needs a typed pointer, not {type}")
    return type
