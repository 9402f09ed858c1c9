"""The module, which is also the context: it owns its types, constants and names."""

from __future__ import annotations

from _thread import RLock, get_ident
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from .._fast.collector import conceal
from .._fast.names import NameTable
from .._fast.uses import UseNode, WideOperands
from ..errors import IRError
from ..spec.features import OPAQUE_POINTERS
from ..spec.keywords import COMDAT_KINDS, LINKAGES
from ..spec.releases import DEFAULT
from ..tuples import NamedTuple
from .attributes import AttributeList, AttributeSet
from .checks import check_instance, check_keyword, checked_dialect, checked_name
from .constants import Constant
from .datalayout import DataLayout
from .display import show_module
from .function import Function
from .globals import Alias, Comdat, GlobalValue, IFunc, Variable
from .metadata import DebugRecord, MDNode
from .module_asm import AsmTarget
from .symbols import SymbolList
from .type_table import TypeTable
from .types import FunctionType, PointerType, Type, check_member, check_owner
from .values import check_value

if TYPE_CHECKING:
    from .module_flags import ModuleFlags

_G = TypeVar("_G", bound=GlobalValue)


class Wrapper(NamedTuple):
    """The `header` that stood before the bitcode in a wrapped file, such as Apple's or Android's."""

    header: bytes


class Loader(Protocol):
    """What a lazy module calls, with its lock held, to read the rest of its file."""

    def load_metadata(self) -> None:
        """Fills in named metadata and the attachments of variables and declarations, unless that is done."""

    def load_body(self, function: Function) -> None:
        """Reads the body, and clears `function._lazy` only once it is whole."""

    def pass_through(self) -> Iterable[Function]:
        """Reads the metadata at once, and gives the functions: see `Module._functions_in_passing`."""


class Module:
    """A unit of LLVM IR, such as one compiled source file.

    `functions`, `variables`, `aliases` and `ifuncs` list its globals, and find one by name. `comdats` maps names to
    comdats, and `types` is the `TypeTable` that makes its types. `triple`, `source_filename` and `asm` are the strings
    at the top of its text.

    `dialect` is the LLVM release that it is printed and written for, and `typed_pointers` says whether its pointers are
    like `i8*` or like `ptr`. `is_dialect_guessed` says that the input was text which named no release.

    `name` says where it came from, `container` is the absolute path of the container that `load` found it in, and
    `member` is its name there. `producer` is the string by which its bitcode named its writer, and `wrapper` is any
    `Wrapper` that the bitcode had. `lto_summary` is "thin" or "full" if the input had such a summary, and its bitcode
    then gets a new one. `dropped_debug_info` is set if the input had debug info too old to represent.

    `expansion_limit` bounds the bytes that printing or writing spends on repeating what is long and shared. Loading
    sets it from the size of the input, and None lifts it.
    """

    def __init__(self, name: str = "", *, dialect: int = DEFAULT, typed_pointers: bool | None = None) -> None:
        self.name = name
        self.container = ""
        self.member = ""
        self.lto_summary = ""
        self._dialect = checked_dialect(dialect)
        self.is_dialect_guessed = False  # The input was text that named no release which could have written it.
        self.had_old_spellings = False  # Its text had some that LLVM 14 no longer reads.
        self.typed_pointers = not OPAQUE_POINTERS.exists_in(dialect) if typed_pointers is None else typed_pointers
        self.producer = ""
        self.wrapper: Wrapper | None = None
        self.dropped_debug_info = False  # Set, when metadata is read, if the input had some too old to represent.
        self.expansion_limit: int | None = None
        self.source_filename = ""
        self.triple = ""
        self.asm = ""
        self.asm_targets: tuple[AsmTarget, ...] = ()
        self._data_layout = DataLayout("")
        self._lock = RLock()  # Held for each change that mere reading brings about, such as reading a body.
        self.types = TypeTable(self)
        self._names = NameTable()
        self.variables: SymbolList[Variable] = SymbolList(self._names, self._lock)
        self.functions: SymbolList[Function] = SymbolList(self._names, self._lock)
        self.aliases: SymbolList[Alias] = SymbolList(self._names, self._lock)
        self.ifuncs: SymbolList[IFunc] = SymbolList(self._names, self._lock)
        self.comdats: dict[str, Comdat] = {}
        # Attachment kinds in the order that the input introduced them, which is the order LLVM prints them in.
        self.metadata_kinds: list[str] = []
        # What `copy_function` took from here, and brought here. Tokens join the two, so neither keeps the other alive.
        self._copy_tokens: dict[GlobalValue, object] = {}
        self._copies: dict[object, GlobalValue] = {}
        self._named_metadata: dict[str, list[MDNode]] = {}
        self._loader: Any = None
        self._metadata_pending = False
        self._unjoined: list[Function] = []  # Bodies whose instructions may not be on their operands' lists of users.
        self._numbers: dict[GlobalValue, int] | None = None  # Of the unnamed globals, until the next edit.
        self._filling_thread: int | None = None  # The one in which a reader or parser is at work on the module.

    @property
    def dialect(self) -> int:
        """The LLVM release that it is printed and written for. Assigning one converts nothing: see `pyir.convert`."""
        return self._dialect

    @dialect.setter
    def dialect(self, release: int) -> None:
        self._dialect = checked_dialect(release)

    @property
    def data_layout(self) -> DataLayout:
        """The target's `DataLayout`, which gives the sizes and alignments of types."""
        return self._data_layout

    @data_layout.setter
    def data_layout(self, layout: DataLayout | str) -> None:
        check_instance(layout, (DataLayout, str), "a data layout or its text")
        self._data_layout = DataLayout(str(layout))

    @property
    def named_metadata(self) -> dict[str, list[MDNode]]:
        """The lists such as "llvm.ident", by name; edit it in place."""
        self._load_metadata()
        return self._named_metadata

    @property
    def flags(self) -> ModuleFlags:
        """The module flags, as a mutable mapping from a name to a value: `module.flags["PIC Level"] = 2`."""
        from .module_flags import ModuleFlags

        return ModuleFlags(self)

    def _defer(self, loader: Loader) -> None:
        """Makes the module lazy. The loader has marked each unread function through `_lazy`."""
        self._loader = loader
        self._metadata_pending = True

    def _is_half_read(self) -> bool:
        """Whether the caller runs within the module's own reader, which must neither be called again nor waited for."""
        return self._filling_thread is not None and self._filling_thread == get_ident()

    def _load_metadata(self) -> None:
        if self._metadata_pending and not self._is_half_read():
            with self._lock:
                if self._metadata_pending:
                    self._loader.load_metadata()
                    self._metadata_pending = False

    def _load_body(self, function: Function) -> None:
        if not self._is_half_read():
            with self._lock:
                if function._lazy is not None:
                    self._loader.load_body(function)

    def _functions_in_passing(self) -> Iterable[Function]:
        """Each function in turn. An unread body is read for its turn and then taken apart, so keep no part of it."""
        functions: Iterable[Function] = self.functions if self._loader is None else self._loader.pass_through()
        return functions

    def _join_bodies(self) -> None:
        if self._unjoined:
            with self._lock:
                for function in self._unjoined:
                    function._join_body()
                self._unjoined = []

    def _global_numbers(self) -> dict[GlobalValue, int]:
        numbers = self._numbers
        if numbers is None:
            symbols = (*self.variables, *self.aliases, *self.ifuncs, *self.functions)
            unnamed = [symbol for symbol in symbols if not symbol._name]
            numbers = self._numbers = {symbol: number for number, symbol in enumerate(unnamed)}
        return numbers

    def _conceal(self, earlier: int) -> None:
        tables = (Module, TypeTable, NameTable, SymbolList, AttributeList, AttributeSet, DataLayout, WideOperands)
        conceal(self, (UseNode, MDNode, DebugRecord, Type, Comdat), tables, earlier)

    def _own_references(self) -> int:
        """How many of its own parts refer to the module."""
        types = self.types
        return 1 + len(types.by_keyword) + len(types._interned) + len(types._structs)

    def materialize(self) -> None:
        """Reads all that a lazy load left unread."""
        if self._loader is not None and not self._is_half_read():
            with self._lock:
                if self._loader is not None:
                    self._load_metadata()
                    for function in self.functions:
                        function.materialize()
                    self._loader = None

    @property
    def globals(self) -> Iterator[GlobalValue]:
        """Variables, functions, aliases and ifuncs, in that order."""
        for symbols in (self.variables, self.functions, self.aliases, self.ifuncs):
            yield from symbols

    def get(self, name: str) -> GlobalValue | None:
        """The global of any kind with this name, or None."""
        found: GlobalValue | None = self._names.lookup(name)
        return found

    def unique_name(self, name: str) -> str:
        """`name` if no global has it, and otherwise `name` with a number after it."""
        return self._names.unique(name)

    def add(self, symbol: _G) -> _G:
        """Appends a global that was made with this module's types. Its name must be free."""
        check_value(symbol)
        check_instance(symbol, GlobalValue, "a global")
        if symbol._type.module is not self:
            raise IRError(f"{symbol!r} belongs to another module")
        if symbol._list is not None:
            raise IRError(f"{symbol!r} is already in the module")
        if not self._names.claim(symbol._name, symbol):
            raise IRError(f"another global is named @{symbol._name}")
        symbols: Any
        if isinstance(symbol, Function):
            symbols = self.functions
        elif isinstance(symbol, Variable):
            symbols = self.variables
        else:
            symbols = self.aliases if isinstance(symbol, Alias) else self.ifuncs
        symbols._append(symbol)
        return symbol

    def add_function(
        self, name: str, type: FunctionType, *, linkage: str = "external", address_space: int | None = None
    ) -> Function:
        """Adds a function of a function type. It is a declaration until you call its `add_block`."""
        check_owner(type, self)
        if not isinstance(type, FunctionType):
            raise IRError(f"a function needs a function type, not {type}")
        space = self._data_layout.program_address_space if address_space is None else address_space
        return self._add_new(Function(type, "", space), name, linkage)

    def declare(self, name: str, type: FunctionType) -> Function:
        """The function of this name and type, added if it is missing."""
        check_owner(type, self)
        function = self.functions.get(name) or self.add_function(name, type)
        if function.value_type is not type:
            raise IRError(f"@{name} has type {function.value_type}, not {type}")
        return function

    def add_variable(
        self,
        name: str,
        type: Type,
        initializer: Constant | None = None,
        *,
        constant: bool = False,
        linkage: str = "external",
        address_space: int | None = None,
    ) -> Variable:
        """Adds a global variable that holds a value of `type`. Without an initialiser it is a declaration."""
        check_member(type, self, "a variable")
        if initializer is not None:
            _check_constant(initializer, type)
        space = self._data_layout.global_address_space if address_space is None else address_space
        variable = self._add_new(Variable(type, "", space), name, linkage)
        variable.initializer = initializer
        variable.is_constant = bool(constant)
        return variable

    def add_alias(self, name: str, type: Type, aliasee: Constant, *, linkage: str = "external") -> Alias:
        """Adds an alias through which `aliasee` is seen as a `type`."""
        check_owner(type, self)
        _check_constant(aliasee, None)
        alias = Alias(type, "", aliasee.type.address_space if isinstance(aliasee.type, PointerType) else 0)
        check_value(aliasee, alias.type)
        self._add_new(alias, name, linkage)._link((aliasee,))
        return alias

    def add_ifunc(self, name: str, type: FunctionType, resolver: Function, *, linkage: str = "external") -> IFunc:
        """Adds an ifunc of a function type, whose address the function `resolver` returns at load time."""
        check_owner(type, self)
        _check_constant(resolver, None)
        check_owner(resolver.type, self)
        check_instance(type, FunctionType, "a function type")
        check_instance(resolver, Function, "a function")
        ifunc = self._add_new(IFunc(type, "", resolver.address_space), name, linkage)
        ifunc._link((resolver,))
        return ifunc

    def _add_new(self, symbol: _G, name: str, linkage: str) -> _G:
        check_keyword(linkage, LINKAGES, "a linkage")
        symbol.name = name
        symbol.linkage = linkage
        return self.add(symbol)

    def add_comdat(self, name: str, kind: str = "any") -> Comdat:
        """Adds a comdat under a name that no other has. `kind` is LLVM's selection kind, such as "any" or "largest"."""
        check_instance(name, str, "a name")
        check_keyword(kind, COMDAT_KINDS, "a kind of comdat")
        if name in self.comdats:
            raise IRError(f"another comdat is named ${name}")
        comdat = self.comdats[name] = Comdat(name, kind)
        return comdat

    def add_constructor(self, function: Function, priority: int = 65535, associated: GlobalValue | None = None) -> None:
        """Makes a `void ()` function run before `main`, by adding it to `@llvm.global_ctors`.

        Lower priorities run first, and the default is the last. If `associated` is given, the function runs only if
        the linker keeps that global.
        """
        from .constructors import add_to_list

        add_to_list(self, "llvm.global_ctors", function, priority, associated)

    def add_destructor(self, function: Function, priority: int = 65535, associated: GlobalValue | None = None) -> None:
        """As `add_constructor`, but the function runs when the program exits, and lower priorities run last."""
        from .constructors import add_to_list

        add_to_list(self, "llvm.global_dtors", function, priority, associated)

    def rename(self, new_names: Mapping[GlobalValue, str]) -> None:
        """Renames many globals at once, so that they may swap names. A clash changes nothing."""
        check_instance(new_names, Mapping, "a mapping from globals to names")
        new_names = {symbol: checked_name(name) for symbol, name in new_names.items()}
        taken: set[str] = set()
        for symbol, name in new_names.items():
            if not isinstance(symbol, GlobalValue) or symbol._list is None or symbol._type.module is not self:
                raise IRError(f"{symbol!r} is not in this module")
            owner = self._names.lookup(name)
            if name in taken or (owner is not None and owner not in new_names):
                raise IRError(f"another global is named @{name}")
            if name:
                taken.add(name)
        for symbol in new_names:
            self._names.release(symbol._name, symbol)
        for symbol, name in new_names.items():
            symbol._name = name
            self._names.claim(name, symbol)
        self._numbers = None

    def clone(self) -> Module:
        """A copy that shares nothing with this module."""
        from .cloning import clone_module

        return clone_module(self)

    def __deepcopy__(self, memo: object) -> Module:
        return self.clone()

    def __copy__(self) -> Module:
        return self.clone()

    def __reduce__(self) -> tuple[Any, ...]:
        from .display import reduce_module

        return reduce_module(self)

    def __str__(self) -> str:
        return show_module(self)

    def __repr__(self) -> str:
        counts = f"{len(self.functions)} functions, {len(self.variables)} variables"
        return f"<Module {self.name!r}: LLVM {self.dialect}, {counts}>"


def _check_constant(value: Constant, type: Type | None) -> None:
    check_value(value, type)
    if not isinstance(value, Constant):
        raise IRError(f"expected a constant, not {value!r}")
