"""`DebugBuilder`: debug info for code that a front end or a pass makes."""

from __future__ import annotations

import os
from typing import Any

from ..errors import IRError
from ..spec import older_debug
from ..spec.debug_rules import GLOBAL_LISTS
from ..spec.features import DEBUG_RECORDS
from ..spec.module_flags import DWARF_VERSIONS
from .builder import Builder
from .checks import check_instance
from .control import Call
from .debug_records import as_call
from .debug_types import DebugTypes, checked_node, checked_type
from .function import Function
from .globals import GlobalObject, Variable
from .inserter import needed_location
from .metadata import DebugRecord, DIExpression, DILocation, DINode, ValueAsMetadata, debug_node
from .module import Module
from .scopes import owner_of, subprogram_of
from .types import PointerType, check_owner
from .upgrade.module_flags import DEBUG_INFO_VERSION
from .values import Value, check_value

_MAX_COLUMN = (1 << 16) - 1


class DebugBuilder(DebugTypes):
    """Adds a compile unit to a module, and describes its types, functions and variables to a debugger.

        debug = DebugBuilder(module, "prog.c")
        int_type = debug.basic_type("int", 32)
        scope = debug.function(main, debug.function_type(int_type), line=1)
        build.location = debug.location(scope, line=2)
        debug.declare(build, slot, debug.local_variable(scope, "x", int_type, line=2))

    It writes what the module's dialect reads, and sets the module flags that debug info needs. Each call takes effect
    at once, so there is nothing to finish. The methods return debug nodes, in which you can set further fields, and
    `unit` is the `DICompileUnit`. Sizes come from the module's data layout, so set that first.

    `directory` is where relative file names start, by default the current one. `language` is a DWARF name.
    `dwarf_version` is by default the module's own, or 4. A module for MSVC that has neither gets CodeView instead.
    """

    def __init__(
        self,
        module: Module,
        filename: str | os.PathLike[str],
        directory: str | os.PathLike[str] | None = None,
        *,
        language: str = "DW_LANG_C99",
        producer: str = "pyir",
        optimized: bool = False,
        dwarf_version: int | None = None,
    ) -> None:
        check_instance(module, Module, "a module")
        if dwarf_version is not None and dwarf_version not in DWARF_VERSIONS:
            raise IRError(f"{dwarf_version!r} is not a version of DWARF")
        if (dwarf_version or 0) > older_debug.OLDER_DWARF:
            older_debug.DWARF_5.require(module.dialect)
        self._directory = os.getcwd() if directory is None else _path(directory)
        self._files: dict[tuple[str, str], DINode] = {}
        self._parameters: dict[DINode, set[int]] = {}
        unit = debug_node(
            "DICompileUnit", distinct=True, language=language, file=self.file(filename), producer=producer,
            isOptimized=bool(optimized), emissionKind="FullDebug",
        )  # fmt: skip
        super().__init__(module, unit)
        module.named_metadata.setdefault("llvm.dbg.cu", []).append(unit)
        flags = module.flags
        if dwarf_version is not None:
            flags["Dwarf Version"] = dwarf_version
        elif "Dwarf Version" not in flags and "CodeView" not in flags:
            flags.update({"CodeView": 1} if "-msvc" in module.triple else {"Dwarf Version": older_debug.OLDER_DWARF})
        flags["Debug Info Version"] = DEBUG_INFO_VERSION

    def file(self, filename: str | os.PathLike[str], directory: str | os.PathLike[str] | None = None) -> DINode:
        """A source file, for the `file` argument of the other methods. They default to their scope's or the unit's."""
        key = (_path(filename), self._directory if directory is None else _path(directory))
        if not key[0]:
            raise IRError("a source file needs a name")
        if key not in self._files:
            self._files[key] = debug_node("DIFile", filename=key[0], directory=key[1])
        return self._files[key]

    def function(
        self, function: Function, type: DINode, line: int = 0, *, name: str | None = None, file: DINode | None = None
    ) -> DINode:
        """Describes a function that the module defines, or is about to, and returns its scope, a `DISubprogram`.

        `type` comes from `function_type`. `name` is its name in the source, if the symbol's is another.
        """
        self._check_symbol(function, Function, "a function")
        if function.subprogram is not None:
            raise IRError(f"@{function.name} already has debug info")
        flags = {"Definition": True, "LocalToUnit": function.is_local, "Optimized": self.unit["isOptimized"]}
        file = self._file(file)
        subprogram = debug_node(
            "DISubprogram", distinct=True, **_names(function, name), scope=file, file=file, line=line, scopeLine=line,
            type=checked_node(type, ("DISubroutineType",), "a debug type from `function_type`"), unit=self.unit,
            flags="DIFlagPrototyped", spFlags=" | ".join(f"DISPFlag{each}" for each in flags if flags[each]),
        )  # fmt: skip
        function.metadata["dbg"] = subprogram
        for instruction in function.instructions:
            instruction.location = instruction.location or needed_location(instruction)
        return subprogram

    def lexical_block(self, scope: DINode, line: int = 0, column: int = 0, *, file: DINode | None = None) -> DINode:
        """A scope within a function or another block. Its variables are seen only by code that is located in it."""
        _subprogram(scope)
        fields = {"scope": scope, "file": self._file(file, scope), "line": line, "column": _column(column)}
        return debug_node("DILexicalBlock", distinct=True, **fields)

    def location(
        self, scope: DINode, line: int, column: int = 0, *, inlined_at: DILocation | None = None
    ) -> DILocation:
        """A place in a function or lexical block, to assign to `builder.location`."""
        _subprogram(scope)
        if not (isinstance(line, int) and 0 <= line < 1 << 32):
            raise IRError(f"{line!r} is not a line number")
        if inlined_at is not None:
            check_instance(inlined_at, DILocation, "a DILocation")
        return DILocation(line, _column(column), scope, inlined_at)

    def parameter(self, scope: DINode, name: str, type: DINode, line: int = 0, *, number: int | None = None) -> DINode:
        """A parameter of the function whose scope is given. `number` counts from 1, and is by default the next."""
        checked_node(scope, ("DISubprogram",), "a function's scope")
        taken = self._parameters.setdefault(scope, set())
        number = max(taken, default=0) + 1 if number is None else number
        if number in taken or not number:
            raise IRError(f"the parameter '{name}' cannot have the number {number}")
        variable = self._local(scope, name, type, line or scope["line"], number)
        taken.add(number)
        return variable

    def local_variable(self, scope: DINode, name: str, type: DINode, line: int = 0) -> DINode:
        """A variable of a function or lexical block. `declare` or `value` then says where its value is."""
        return self._local(scope, name, type, line, 0)

    def _local(self, scope: DINode, name: str, type: DINode, line: int, number: int) -> DINode:
        subprogram = _subprogram(scope)
        # LLVM merges equal nodes, which would make one variable of two with one name and line.
        variable = debug_node(
            "DILocalVariable", distinct=True, name=name, arg=number, scope=scope, file=self._file(None, scope),
            line=line, type=checked_type(type),
        )  # fmt: skip
        self._add_to(subprogram, "retainedNodes", variable)  # So that the debugger knows of it if it is optimised out.
        return variable

    def global_variable(
        self,
        variable: Variable,
        type: DINode,
        line: int = 0,
        *,
        name: str | None = None,
        scope: DINode | None = None,
        file: DINode | None = None,
    ) -> DINode:
        """Describes a global that the module defines. Give a function's `scope` for one like C's `static` locals."""
        self._check_symbol(variable, Variable, "a global variable")
        names = _names(variable, name)
        if scope is not None:
            scope, names["linkageName"] = _subprogram(scope), ""  # Not every release finds one in a lexical block.
        node = debug_node(
            "DIGlobalVariable", distinct=True, **names, scope=scope or self.unit, file=self._file(file, scope),
            line=line, type=checked_type(type), isLocal=variable.is_local, isDefinition=True,
        )  # fmt: skip
        pair = debug_node("DIGlobalVariableExpression", var=node, expr=DIExpression())
        variable.metadata.add("dbg", pair)
        if scope is not None and GLOBAL_LISTS.exists_in(self.module.dialect):
            self._add_to(scope, "retainedNodes", pair)
        else:
            self._add_to(self.unit, "globals", pair)
        return node

    def _check_symbol(self, symbol: GlobalObject, kind: type, wanted: str) -> None:
        check_instance(symbol, kind, wanted)
        check_value(symbol)
        check_owner(symbol.type, self.module)

    def declare(
        self, build: Builder, address: Value, variable: DINode, expression: DIExpression | None = None
    ) -> DebugRecord | Call:
        """Says, at the builder's place, that the variable lives at this address, usually an `alloca`, for good.

        It returns a `#dbg_declare` record, or a call of `llvm.dbg.declare` in a dialect that has no records.
        """
        check_value(address)
        if not isinstance(address.type, PointerType):
            raise IRError(f"{address!r} is not an address; `value` describes a variable by its value")
        return self._describe("declare", build, address, variable, expression)

    def value(
        self, build: Builder, value: Value, variable: DINode, expression: DIExpression | None = None
    ) -> DebugRecord | Call:
        """Says that the variable has this value from the builder's place on. The result is as for `declare`."""
        return self._describe("value", build, value, variable, expression)

    def _describe(
        self, kind: str, build: Builder, value: Value, variable: DINode, expression: DIExpression | None
    ) -> DebugRecord | Call:
        check_instance(build, Builder, "a Builder")
        checked_node(variable, ("DILocalVariable",), "a variable from `local_variable` or `parameter`")
        check_instance(expression, DIExpression | None, "a DIExpression")
        function = build.block._placed()
        if build._value(value).function not in (None, function):
            raise IRError(f"{value!r} is not in @{function.name}")
        location = DILocation(variable["line"], 0, variable["scope"])
        if build.location is not None and subprogram_of(build.location.scope) is subprogram_of(location.scope):
            location.inlined_at = build.location.inlined_at
        if owner_of(location) is not function.subprogram:
            raise IRError(f"the variable '{variable['name']}' does not belong to @{function.name}")
        record = DebugRecord(kind, [ValueAsMetadata(value), variable, expression or DIExpression()], location)
        if DEBUG_RECORDS.exists_in(build.module.dialect):
            return build.insert_record(record)
        build._check_room("a description of a variable")
        return build.insert(as_call(record, build.module))


def _path(path: str | os.PathLike[str]) -> str:
    check_instance(path, (str, os.PathLike), "a path")
    return os.fspath(path)


def _names(symbol: GlobalObject, name: str | None) -> dict[str, Any]:
    is_mangled = name is not None and name != symbol.name
    return {"name": name or symbol.name, "linkageName": symbol.name if is_mangled else ""}


def _subprogram(scope: DINode) -> DINode:
    subprogram = subprogram_of(scope)
    if subprogram is None:
        raise IRError(f"expected a scope from `function` or `lexical_block`, not {scope!r}")
    return subprogram


def _column(column: int) -> int:
    """A column too far to the right for LLVM is unknown, as in LLVM's own builder."""
    if not isinstance(column, int) or column < 0:
        raise IRError(f"{column!r} is not a column number")
    return column if column <= _MAX_COLUMN else 0
