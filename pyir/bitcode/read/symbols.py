"""The records of global variables, functions, aliases, ifuncs and comdats."""

from __future__ import annotations

from typing import Any

from ...errors import BitcodeError
from ...ir.constants import Constant
from ...ir.function import Function
from ...ir.globals import Alias, Comdat, GlobalObject, GlobalValue, IFunc, Variable
from ...ir.types import FunctionType, PointerType, Type, check_member
from ...ir.values import Value
from ...spec import keywords
from ...spec.intrinsic_names import may_be_intrinsic
from ..strtab import NameDecoder
from .tables import Tables, expect_type

_ROLES = (("personality", 15), ("prefix", 14), ("prologue", 11))
_LINKAGES = keywords.LINKAGE_BY_CODE
_LOCAL_LINKAGES = keywords.LOCAL_LINKAGES
_RETIRED_DLL_STORAGES = keywords.DLL_STORAGE_BY_RETIRED_LINKAGE
_VISIBILITIES = keywords.by_code(keywords.VISIBILITIES) | {0: ""}
_DLL_STORAGES = keywords.by_code(keywords.DLL_STORAGES)
_TLS_MODELS = keywords.by_code(keywords.TLS_MODELS)
_UNNAMED_ADDRS = keywords.by_code(keywords.UNNAMED_ADDRS)
_COMDAT_KINDS = keywords.by_code(keywords.COMDAT_KINDS)
_CODE_MODELS = keywords.by_code(keywords.CODE_MODELS)


class SymbolReader:
    """Records have grown at their end from release to release, and a missing operand reads as zero."""

    def __init__(self, tables: Tables, strtab: bytes) -> None:
        self.tables = tables
        self.strtab = strtab
        self.strings = NameDecoder(strtab)
        module = tables.module
        self.names = module._names
        self.lists: dict[type, Any] = {
            Variable: module.variables,
            Function: module.functions,
            Alias: module.aliases,
            IFunc: module.ifuncs,
        }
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

    def fields(self, required: int, known: int) -> list[Any]:
        """The name, which before LLVM 5 is in the symbol table instead, and then `known` operands."""
        tables = self.tables
        first = 2 if tables.version >= 2 else 0
        tables.need(first + required)
        tables.check_surplus(first + known)
        cursor = tables.cursor
        record: list[Any] = cursor.operands(first)
        record.insert(0, self.string(cursor.ops[0], cursor.ops[1]) if first else "")
        while len(record) <= known:
            record.append(0)
        return record

    def read_comdat(self) -> None:
        tables = self.tables
        record = self.fields(1, 1)
        name = record[0] if tables.version >= 2 else tables.text(2)
        comdat: Comdat = Comdat.__new__(Comdat)
        comdat.name = name
        comdat = self.comdats_by_name.setdefault(name, comdat)
        comdat.kind = tables.choose(_COMDAT_KINDS, record[1], "comdat kind")
        self.comdats.append(comdat)

    def read_variable(self) -> Variable:
        tables = self.tables
        record = self.fields(6, 18)
        type, space = tables.type(record[1]), record[2] >> 2
        if not record[2] & 2:
            pointer = _typed_pointer(type)
            type, space = pointer.pointee or type, pointer.address_space
        check_member(type, tables.module, "a variable")
        variable = Variable(type, record[0], space)
        variable.is_constant = bool(record[2] & 1)
        self._place(variable, record[5], record[6], record[12])
        variable.thread_local = tables.choose(_TLS_MODELS, record[8], "thread-local model")
        variable.unnamed_addr = tables.choose(_UNNAMED_ADDRS, record[9], "kind of unnamed_addr")
        variable.externally_initialized = bool(record[10])
        variable.attributes = tables.attributes(record[13]).function
        variable.partition = self.string(record[15], record[16])
        if record[17]:
            if record[17] > sum(keywords.SANITIZER_FLAGS.values()):
                raise tables.unknown("sanitizer flags", record[17])
            variable.sanitizers = tuple([name for name, bit in keywords.SANITIZER_FLAGS.items() if record[17] & bit])
        variable.code_model = tables.choose(_CODE_MODELS, record[18], "code model")
        if record[3]:
            self.links.append((variable, "initializer", record[3] - 1))
        self._add(variable, record[4], record[7], record[11], record[14])
        return variable

    def read_function(self) -> Function:
        tables = self.tables
        has_space = tables.cursor.count > 18
        record = self.fields(8, 19)
        type: Type | None = tables.type(record[1])
        if isinstance(type, PointerType):
            type = type.pointee
        if not isinstance(type, FunctionType):
            raise BitcodeError("a function must have a function type")
        if record[2] > keywords.MAX_CALLING_CONVENTION:
            raise tables.unknown("calling convention", record[2])
        signature = type
        tables.spend(100 * len(signature.params))
        function: Function = Function.__new__(Function)
        function._start(type, record[0], record[17] if has_space else tables.module.data_layout.program_address_space)
        function.calling_convention = record[2]
        function.attributes = tables.attributes(record[5])
        if function._name.startswith("llvm."):
            _tidy_intrinsic(function)
        self._place(function, record[6], record[7], record[13])
        function.gc = tables.pick(self.collectors, record[9], "garbage collector")
        function.unnamed_addr = tables.choose(_UNNAMED_ADDRS, record[10], "kind of unnamed_addr")
        function.partition = self.string(record[18], record[19])
        for role, at in _ROLES:
            if record[at]:
                self.links.append((function, role, record[at] - 1))
        if not record[3]:
            function._lazy = -1  # The place of its body, once that is known.
            self.definitions.append(function)
        self._add(function, record[4], record[8], record[12], record[16])
        return function

    def read_alias(self, has_type: bool) -> Alias:
        tables = self.tables
        record = self.fields(4, 11) if has_type else self.fields(3, 10)
        type = tables.type(record[1])
        if not has_type:
            pointer = _typed_pointer(type)
            type = pointer.pointee or type
            record.insert(2, pointer.address_space)
        alias = Alias(type, record[0], record[2])
        alias.thread_local = tables.choose(_TLS_MODELS, record[7], "thread-local model")
        alias.unnamed_addr = tables.choose(_UNNAMED_ADDRS, record[8], "kind of unnamed_addr")
        alias.partition = self.string(record[10], record[11])
        self.links.append((alias, "aliasee", record[3]))
        self._add(alias, record[4], record[5], record[6], record[9])
        return alias

    def read_ifunc(self) -> IFunc:
        record = self.fields(4, 8)
        ifunc = IFunc(self.tables.type(record[1]), record[0], record[2])
        ifunc.partition = self.string(record[7], record[8])
        self.links.append((ifunc, "resolver", record[3]))
        self._add(ifunc, record[4], record[5], 0, record[6])
        return ifunc

    def _place(self, symbol: GlobalObject, alignment: int, section: int, comdat: int) -> None:
        tables = self.tables
        symbol.align = tables.alignment(alignment)
        symbol.section = tables.pick(self.sections, section, "section")
        symbol.comdat = tables.pick(self.comdats, comdat, "comdat")

    def _add(self, symbol: GlobalValue, linkage: int, visibility: int, dll_storage: int, dso_local: int) -> None:
        tables = self.tables
        if "\0" in symbol._name:
            raise BitcodeError("a name holds a null character")
        symbol.linkage = tables.choose(_LINKAGES, linkage, "linkage")
        if symbol.linkage in _LOCAL_LINKAGES:
            symbol.dso_local = True
        else:
            symbol.visibility = tables.choose(_VISIBILITIES, visibility, "visibility")
            symbol.dll_storage = tables.choose(_DLL_STORAGES, dll_storage, "DLL storage class")
            if linkage in _RETIRED_DLL_STORAGES:
                symbol.dll_storage = _RETIRED_DLL_STORAGES[linkage]
            symbol.dso_local = bool(dso_local or (visibility and symbol.linkage != "extern_weak"))
        if not self.names.claim(symbol._name, symbol):
            raise BitcodeError(f"another global is named @{symbol._name}")
        self.lists[type(symbol)]._append(symbol)
        tables.values.append(symbol)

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


def _tidy_intrinsic(function: Function) -> None:
    """The optimiser spells out attributes that others imply, and LLVM's reader takes them off intrinsics again."""
    attributes = function.attributes.function
    if function._name.startswith("llvm.eh.typeid.for"):
        attributes = attributes.removing("nofree", "nosync")
    elif "mustprogress" in attributes and "willreturn" in attributes and may_be_intrinsic(function._name):
        attributes = attributes.removing("mustprogress")
    function.attributes = function.attributes.with_function(attributes)


def _typed_pointer(type: Type) -> PointerType:
    if not isinstance(type, PointerType) or type.pointee is None:
        raise BitcodeError(f"a global with no explicit type needs a typed pointer, not {type}")
    return type
