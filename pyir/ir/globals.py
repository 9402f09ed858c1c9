"""Global values other than functions, and comdats. Keywords are held as LLVM spells them, or "" for none."""

from __future__ import annotations

from typing import Any

from ..errors import IRError
from ..spec import keywords
from .attributes import NO_ATTRIBUTES, AttributeSet
from .checks import check_instance, check_keyword, checked, checked_align, checked_text, checked_word
from .constants import Constant
from .metadata import Attachments, MDNode
from .operand import value_at
from .types import PointerType, Type
from .values import check_value, erase_all


class Comdat:
    """A group of globals that the linker keeps or discards together. Make one with `module.add_comdat`."""

    __slots__ = ("name", "_kind")
    __match_args__ = ("name", "kind")

    def __init__(self, name: str, kind: str = "any") -> None:
        self.name = name
        self._kind = kind

    def __repr__(self) -> str:
        return f"<Comdat ${self.name} {self._kind}>"

    @property
    def kind(self) -> str:
        """How the linker selects: "any", "exactmatch", "largest", "nodeduplicate" or "samesize"."""
        return self._kind

    @kind.setter
    def kind(self, word: str) -> None:
        self._kind = checked_word(word, keywords.COMDAT_KINDS, "a kind of comdat")


class GlobalValue(Constant):
    """The base of functions, global variables, aliases and ifuncs.

    As a value, a global is its address: its `type` is a pointer, and `value_type` is what that points to. `dso_local`
    says that the symbol resolves within the same linked file.
    """

    __slots__ = (
        "value_type",
        "_linkage",
        "_visibility",
        "_dll_storage",
        "_thread_local",
        "_unnamed_addr",
        "dso_local",
        "_partition",
        "_list",
    )
    __match_args__ = ("name",)

    def __init__(self, value_type: Type, name: str = "", address_space: int = 0) -> None:
        self._start(value_type, name, address_space)

    def _start(self, value_type: Type, name: str, address_space: int) -> None:
        """pyir's own subclasses extend this and not `__init__`: compiled, only this can be called from C."""
        self._start_value(value_type.module.types.pointer(value_type, address_space), name)
        self.value_type = value_type
        self._linkage = "external"
        self._visibility = ""
        self._dll_storage = ""
        self._thread_local = ""
        self._unnamed_addr = ""
        self.dso_local = False
        self._partition = ""
        self._list: Any = None  # The module's list that holds it, once it is added.

    @property
    def linkage(self) -> str:
        """A keyword such as "internal" or "weak_odr". It is never empty: the default is "external"."""
        return self._linkage

    @linkage.setter
    def linkage(self, word: str) -> None:
        self._linkage = checked_word(word, keywords.LINKAGES, "a linkage")

    @property
    def visibility(self) -> str:
        """Either "hidden" or "protected", or "" for the default."""
        return self._visibility

    @visibility.setter
    def visibility(self, word: str) -> None:
        self._visibility = checked_word(word, keywords.VISIBILITIES, "a visibility").replace("default", "")

    @property
    def dll_storage(self) -> str:
        """Either "dllimport" or "dllexport", or "" for neither."""
        return self._dll_storage

    @dll_storage.setter
    def dll_storage(self, word: str) -> None:
        self._dll_storage = checked_word(word, keywords.DLL_STORAGES, "a DLL storage class")

    @property
    def thread_local(self) -> str:
        """A thread-local model such as "generaldynamic", or "" if threads share the symbol."""
        return self._thread_local

    @thread_local.setter
    def thread_local(self, word: str) -> None:
        self._thread_local = checked_word(word, keywords.TLS_MODELS, "a thread-local model")

    @property
    def unnamed_addr(self) -> str:
        """Either "unnamed_addr" or "local_unnamed_addr", or "" if the address is significant."""
        return self._unnamed_addr

    @unnamed_addr.setter
    def unnamed_addr(self, word: str) -> None:
        self._unnamed_addr = checked_word(word, keywords.UNNAMED_ADDRS, "a kind of unnamed_addr")

    @property
    def partition(self) -> str:
        """The name of the loadable partition that it is in, or ""."""
        return self._partition

    @partition.setter
    def partition(self, text: str) -> None:
        self._partition = checked_text(text, "a partition")

    @property
    def demangled(self) -> str:
        """The name as its source language spells it, or `name` if it is not mangled. It needs the `demangle` extra."""
        from ..demangling import demangle

        return demangle(self._name)

    @property
    def address_space(self) -> int:
        """The address space in which the global lies."""
        assert isinstance(self._type, PointerType)
        return self._type.address_space

    @property
    def is_declaration(self) -> bool:
        """Whether the global is only declared here. An alias or an ifunc never is."""
        return False

    @property
    def constant_users(self) -> list[Constant]:
        """The constants and globals that refer to it, used or not. Unlike `users`, it needs no look at the bodies."""
        return [user for user in dict.fromkeys(self._joined_users()) if isinstance(user, Constant)]

    @property
    def is_local(self) -> bool:
        """Whether its linkage hides it from other modules."""
        return self._linkage == "internal" or self._linkage == "private"

    def _rename(self, name: str) -> None:
        if self._list is not None:
            names = self._type.module._names
            if not names.claim(name, self):
                raise IRError(f"another global is named @{name}")
            names.release(self._name, self)
            if not (name and self._name):
                self._type.module._numbers = None
        self._name = name

    @property
    def is_in_module(self) -> bool:
        """Whether the module lists the global, which it no longer does once that is erased."""
        return self._list is not None

    def erase(self) -> None:
        """Removes it from the module for good. Nothing but itself may use it."""
        if self._list is None:
            raise IRError(f"{self!r} is not in a module")
        erase_all([self])

    def _leave(self) -> None:
        if self._list is not None:
            self._list._remove(self)


class GlobalObject(GlobalValue):
    """A function, variable or ifunc: a global that may have a section, an alignment, a comdat and metadata."""

    __slots__ = ("_section", "_align", "_comdat", "_metadata")

    def _start(self, value_type: Type, name: str, address_space: int) -> None:
        GlobalValue._start(self, value_type, name, address_space)
        self._section = ""
        self._align = 0
        self._comdat: Comdat | None = None
        self._metadata: list[tuple[str, MDNode]] = []

    @property
    def section(self) -> str:
        """The name of its section, or "" for the default."""
        return self._section

    @section.setter
    def section(self, text: str) -> None:
        self._section = checked_text(text, "a section")

    @property
    def align(self) -> int:
        """The alignment in bytes, or 0 if none is stated."""
        return self._align

    @align.setter
    def align(self, align: int) -> None:
        self._align = checked_align(align)

    @property
    def comdat(self) -> Comdat | None:
        """Its comdat, or None."""
        return self._comdat

    @comdat.setter
    def comdat(self, comdat: Comdat | None) -> None:
        self._comdat = checked(comdat, (Comdat, type(None)), "a Comdat or None")

    @property
    def metadata(self) -> Attachments:
        """The attachments by kind, such as "dbg"; edit it in place. A kind may repeat: see `Attachments`."""
        return Attachments(self)

    @property
    def attachments(self) -> list[tuple[str, MDNode]]:
        """A new list of every attachment as (kind, node)."""
        self._load_attachments()
        return list(self._metadata)

    def _set_attachments(self, pairs: list[tuple[str, MDNode]]) -> None:
        self._load_attachments()
        self._metadata = pairs

    def _load_attachments(self) -> None:
        self._type.module._load_metadata()

    def get_metadata(self, kind: str) -> MDNode | None:
        """The first node attached under `kind`, or None."""
        self._load_attachments()
        for each, node in self._metadata:
            if each == kind:
                return node
        return None

    def set_metadata(self, kind: str, node: MDNode | None) -> None:
        """Replaces all attachments of one kind; None removes them."""
        if node is None:
            self.metadata.pop(kind, None)
        else:
            self.metadata[kind] = node


class Variable(GlobalObject):
    """A global variable. Make one with `module.add_variable`. Its operand, if it has one, is the initialiser.

    `is_constant` says that it is a `constant` and not a `global`, and `externally_initialized` is LLVM's keyword.
    """

    __slots__ = ("is_constant", "externally_initialized", "_attributes", "_code_model", "_sanitizers")

    def _start(self, value_type: Type, name: str, address_space: int) -> None:
        GlobalObject._start(self, value_type, name, address_space)
        self.is_constant = False
        self.externally_initialized = False
        self._attributes = NO_ATTRIBUTES
        self._code_model = ""
        self._sanitizers: tuple[str, ...] = ()

    @property
    def attributes(self) -> AttributeSet:
        """Its attributes. The set is immutable, so assign an edited copy."""
        return self._attributes

    @attributes.setter
    def attributes(self, attributes: AttributeSet) -> None:
        self._attributes = checked(attributes, AttributeSet, "an AttributeSet")

    @property
    def code_model(self) -> str:
        """A code model such as "small" or "large", or "" for the module's."""
        return self._code_model

    @code_model.setter
    def code_model(self, word: str) -> None:
        self._code_model = checked_word(word, keywords.CODE_MODELS, "a code model")

    @property
    def sanitizers(self) -> tuple[str, ...]:
        """Its keywords for sanitizers, such as "no_sanitize_address"."""
        return self._sanitizers

    @sanitizers.setter
    def sanitizers(self, words: tuple[str, ...]) -> None:
        check_instance(words, (tuple, list, set, frozenset), "a tuple of sanitizer keywords")
        for word in words:
            check_keyword(word, keywords.SANITIZER_FLAGS, "a sanitizer keyword")
        self._sanitizers = tuple([word for word in keywords.SANITIZER_FLAGS if word in words])

    @property
    def is_declaration(self) -> bool:
        """Whether the variable has no initialiser."""
        return not self._operands

    @property
    def initializer(self) -> Constant | None:
        """The constant that the variable starts with, or None for a declaration."""
        return self._operands[0] if self._operands else None

    @initializer.setter
    def initializer(self, value: Constant | None) -> None:
        check_value(self)
        if value is not None:
            check_value(value, self.value_type)
            self._check_operand(value)
        self._unlink()
        if value is not None:
            self._link((value,))


class Alias(GlobalValue):
    """A second name for the address `aliasee`. Make one with `module.add_alias`."""

    __slots__ = ()
    aliasee = value_at(0)


class IFunc(GlobalObject):
    """A function whose address is chosen at load time, by calling `resolver`. Make one with `module.add_ifunc`."""

    __slots__ = ()
    resolver = value_at(0)
