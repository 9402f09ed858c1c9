"""Variables, aliases, ifuncs, and the headers of functions."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...ir.function import Function
from ...ir.globals import Alias, Comdat, GlobalObject, GlobalValue, IFunc, Variable
from ...ir.types import FunctionType, PointerType, Type
from ...ir.values import Value
from ...spec import features, keywords
from ...spec.attributes import FUNCTION, RESULT
from .expressions import read_expression
from .faults import Fault, about
from .keywords import read_alignment

if TYPE_CHECKING:
    from .body import Parser

VARIABLE_STARTS = frozenset(
    ("global", "constant", "thread_local", *keywords.LINKAGES, *keywords.VISIBILITIES, *keywords.DLL_STORAGES)
)
_DECLARING_LINKAGES = ("external", "extern_weak")
_ALIAS_LINKAGES = frozenset(keywords.LINKAGES) - {"appending", "common", "extern_weak"}
_UNTYPED_ALIASEES = ("bitcast", "getelementptr", "addrspacecast", "inttoptr")
_STATED_TLS_MODELS = ("localdynamic", "initialexec", "localexec")
_ROLES = ("prefix", "prologue", "personality")


class _Linking:
    __slots__ = ("linkage", "dso_local", "visibility", "dll_storage")

    def __init__(self, linkage: str, dso_local: bool, visibility: str, dll_storage: str) -> None:
        self.linkage = linkage
        self.dso_local = dso_local
        self.visibility = visibility
        self.dll_storage = dll_storage


class Comdats:
    """The comdats met so far. One may be used before it is defined."""

    def __init__(self) -> None:
        self.by_name: dict[str, Comdat] = {}
        self.undefined: dict[str, int] = {}

    def use(self, name: str, at: int) -> Comdat:
        comdat = self.by_name.get(name)
        if comdat is None:
            comdat = self.by_name[name] = Comdat(name)
            self.undefined[name] = at
        return comdat

    def read_definition(self, p: Parser) -> None:
        at = p.pos
        name = p.read_identifier("$")[1]
        comdat = p.module.comdats[name] = self.use(name, at)
        if self.undefined.pop(name, None) is None:
            raise about(p.tokens, at, "is already defined")
        p.expect("=")
        p.expect("comdat")
        if p.accept("noduplicates"):  # Its name until LLVM 13.
            comdat.kind = "nodeduplicate"
        else:
            comdat.kind = p.expect_any(keywords.COMDAT_KINDS, "a kind of comdat, such as 'any'")

    def read_use(self, p: Parser, symbol_name: str) -> Comdat:
        """What follows the word `comdat` on a global."""
        if p.accept("("):
            comdat = self.use(p.read_identifier("$")[1], p.pos - 1)
            p.expect(")")
            return comdat
        if not symbol_name:
            raise Fault("a global with no name must say which comdat it is in", p.pos - 1)
        return self.use(symbol_name, p.pos - 1)


def _read_linking(p: Parser) -> _Linking:
    at = p.pos
    linkage = p.accept_any(keywords.LINKAGES)
    dso_local = p.accept_any(("dso_local", "dso_preemptable")) == "dso_local"
    visibility = p.accept_any(keywords.VISIBILITIES).replace("default", "")
    dll_storage = p.accept_any(keywords.DLL_STORAGES)
    if dso_local and dll_storage == "dllimport":
        raise Fault("a dllimport global cannot be dso_local", at)
    is_local = linkage in keywords.LOCAL_LINKAGES
    if is_local and visibility:
        raise Fault(f"a global with {linkage} linkage cannot be {visibility}", at)
    if is_local and dll_storage:
        p.require(features.LOCAL_DLL_STORAGE)
    is_implied = is_local or (bool(visibility) and linkage != "extern_weak")
    return _Linking(linkage, dso_local or is_implied, visibility, dll_storage)


def _add(p: Parser, symbol: GlobalValue, linking: _Linking, key: str, at: int) -> None:
    symbol._linkage = linking.linkage or "external"
    symbol.dso_local, symbol._visibility, symbol._dll_storage = (
        linking.dso_local,
        linking.visibility,
        linking.dll_storage,
    )
    p.define(p.globals, key, symbol, at)
    p.module.add(symbol)


def _read_thread_local(p: Parser) -> str:
    if not p.accept("thread_local"):
        return ""
    if not p.accept("("):
        return "generaldynamic"
    model = p.expect_any(_STATED_TLS_MODELS, "'localdynamic', 'initialexec' or 'localexec'")
    p.expect(")")
    return model


def _at_attachment(p: Parser) -> bool:
    return p.peek()[0] == "!"


def _read_attachment(p: Parser, symbol: GlobalObject) -> None:
    symbol._metadata.append((p.read_kind(), p.read_node()))


def read_global(p: Parser, comdats: Comdats, is_named: bool) -> None:
    """`@name = ...`. Until LLVM 3.8, a numbered global could leave that start out."""
    at = p.pos
    if is_named:
        p.read_identifier("@")
        p.expect("=")
    key, name, _ = p.claim_key(p.globals, "@", at, is_named)
    linking = _read_linking(p)
    thread_local = _read_thread_local(p)
    unnamed_addr = p.accept_any(keywords.UNNAMED_ADDRS)
    symbol: GlobalValue
    if word := p.accept_any(("alias", "ifunc")):
        if word == "alias" and (linking.linkage or "external") not in _ALIAS_LINKAGES:
            raise Fault(f"an alias cannot have {linking.linkage} linkage", at + 2)
        symbol = _read_indirect_symbol(p, word, name)
    else:
        symbol = _read_variable(p, name, linking.linkage not in _DECLARING_LINKAGES, comdats)
    symbol._thread_local = thread_local
    symbol._unnamed_addr = unnamed_addr
    _add(p, symbol, linking, key, at)


def _read_variable(p: Parser, name: str, is_defined: bool, comdats: Comdats) -> Variable:
    space = p.read_address_space(0)
    externally_initialized = p.accept("externally_initialized")
    word = p.expect_any(("global", "constant"), "'global' or 'constant'")
    at = p.pos
    type = p.read_type()
    if type.kind in ("function", "label", "metadata", "token"):
        raise Fault(f"a variable cannot have type {type}", at)
    variable = Variable(type, name, space)
    variable.externally_initialized = externally_initialized
    variable.is_constant = word == "constant"
    if is_defined:
        variable._link((p.read_constant(type),))
    while p.accept(","):
        _read_property(p, variable, comdats)
    variable._attributes = p.read_attributes(FUNCTION)
    return variable


def _read_property(p: Parser, variable: Variable, comdats: Comdats) -> None:
    if p.accept("align"):
        variable._align = read_alignment(p)
    elif _at_attachment(p):
        _read_attachment(p, variable)
    elif p.accept("comdat"):
        variable._comdat = comdats.read_use(p, variable._name)
    elif p.accept("section"):
        variable._section = p.read_string()
    elif p.accept("partition"):
        variable._partition = p.read_string()
    elif p.accept("code_model"):
        p.require(features.CODE_MODELS)
        variable._code_model = p.read_string()
        if not keywords.CODE_MODELS.get(variable._code_model):
            raise about(p.tokens, p.pos - 1, "is not a code model")
    else:
        given = (*variable._sanitizers, p.expect_any(keywords.SANITIZER_FLAGS, "a property, such as 'align'"))
        p.require(features.SANITIZER_FLAGS)
        variable._sanitizers = tuple([word for word in keywords.SANITIZER_FLAGS if word in given])


def _read_indirect_symbol(p: Parser, word: str, name: str) -> GlobalValue:
    at = p.pos
    type: Type | None = None
    if p.peek() not in _UNTYPED_ALIASEES:
        type = p.read_type()
        if not p.accept(","):
            type = None
    if type is None:
        p.old.read_untyped_alias(p, at)
    target: Value = read_expression(p) if p.peek() in _UNTYPED_ALIASEES else p.read_typed_constant()
    pointer = target._type
    if not isinstance(pointer, PointerType):
        raise Fault(f"the target of an {word} must be a pointer, not {pointer}", at)
    type = type or pointer.pointee or p.types.i8
    if word == "alias":
        p.check_pointer(pointer, type, at)
    elif pointer.pointee is not None and not isinstance(pointer.pointee, FunctionType):
        raise Fault(f"the resolver of an ifunc must be a function, not {pointer.pointee}", at)
    symbol = (Alias if word == "alias" else IFunc)(type, name, pointer.address_space)
    symbol._link((target,))
    while p.accept(","):
        if isinstance(symbol, IFunc) and _at_attachment(p):
            _read_attachment(p, symbol)
            p.require(features.IFUNC_METADATA)
        else:
            p.expect("partition")
            symbol._partition = p.read_string()
    return symbol


def read_function(p: Parser, comdats: Comdats) -> None:
    """`declare ...` or `define ...`."""
    is_defined = p.expect_any(("declare", "define"), "a function") == "define"
    attachments = []
    while not is_defined and _at_attachment(p):
        attachments.append((p.read_kind(), p.read_node()))
    function, key = _read_header(p, is_defined, comdats)
    function._metadata += attachments
    if is_defined:
        while _at_attachment(p):
            _read_attachment(p, function)
        p.read_body(function, key)


def _check_function_linkage(linkage: str, is_defined: bool, at: int) -> None:
    if linkage in ("appending", "common") or (linkage == "extern_weak" and is_defined):
        raise Fault(f"a function{' with a body' * is_defined} cannot have {linkage} linkage", at)
    if linkage and not is_defined and linkage not in _DECLARING_LINKAGES:
        raise Fault(f"a function with no body cannot have {linkage} linkage", at)


def _read_header(p: Parser, is_defined: bool, comdats: Comdats) -> tuple[Function, str]:
    start = p.pos
    linking = _read_linking(p)
    _check_function_linkage(linking.linkage, is_defined, start)
    convention = p.read_convention()
    sets = [p.read_attributes(RESULT)]
    types = [p.read_result_type()]
    at = p.pos
    p.read_identifier("@")
    key, name, _ = p.claim_key(p.globals, "@", at, True)
    places: list[int] = []
    vararg = p.read_parameters(types, sets, places)
    type = p.types.function(types[0], types[1:], True) if vararg else p.signature(types)
    unnamed_addr = p.accept_any(keywords.UNNAMED_ADDRS)
    function = Function(type, name, p.read_address_space(p.program_address_space))
    function._unnamed_addr = unnamed_addr
    function._convention = convention
    attributes = p.read_attributes(FUNCTION)
    if "align" in attributes and isinstance(attributes["align"], int):
        function._align = attributes["align"]
        attributes = attributes.removing("align")
    if places and type.result is not p.void and "sret" in sets[1]:
        raise Fault("a function with an 'sret' parameter must return void", start)
    sets.append(attributes)
    function._attributes = p.attribute_list(sets)
    _add(p, function, linking, key, at)
    p.name_arguments(function, places)
    if p.peek() != "{":
        _read_function_properties(p, function, comdats)
    return function, key


def _read_function_properties(p: Parser, function: Function, comdats: Comdats) -> None:
    if p.accept("section"):
        function._section = p.read_string()
    if p.accept("partition"):
        function._partition = p.read_string()
    if p.accept("comdat"):
        function._comdat = comdats.read_use(p, function._name)
    if p.accept("align"):
        function._align = read_alignment(p)
    if p.accept("prefalign"):
        p.require(features.PREFERRED_ALIGNMENTS)
        p.expect("(")
        function._preferred_align = read_alignment(p)
        p.expect(")")
    if p.accept("gc"):
        function._gc = p.read_string()
    for role in _ROLES:
        if p.accept(role):
            function._set_role(role, p.read_typed_constant())
