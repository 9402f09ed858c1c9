"""Global values other than functions, and comdats. Keywords are held as LLVM spells them, or "" for none."""

from __future__ import annotations

from typing import Any

from ..errors import IRError
from .attributes import NO_ATTRIBUTES
from .constants import Constant
from .metadata import Attachments, MDNode
from .operand import value_at
from .types import PointerType, Type
from .values import check_value, erase_all


class Comdat:
    """Make one with `module.add_comdat`. `kind` is "any", "exactmatch", "largest", "nodeduplicate" or "samesize"."""

    __slots__ = ("name", "kind")
    __match_args__ = ("name", "kind")

    def __init__(self, name: str, kind: str = "any") -> None:
        self.name = name
        self.kind = kind

    def __repr__(self) -> str:
        return f"<Comdat ${self.name} {self.kind}>"


class GlobalValue(Constant):
    """A symbol. Its `type` is a pointer, and `value_type` is what that points to.

    `linkage` is never empty: it is "external" by default. `visibility` is "", "hidden" or "protected";
    `dll_storage` "", "dllimport" or "dllexport"; `unnamed_addr` "", "unnamed_addr" or
    "local_unnamed_addr"; and `thread_local` "" or a model such as "generaldynamic".
    """

    __slots__ = (
        "value_type",
        "linkage",
        "visibility",
        "dll_storage",
        "thread_local",
        "unnamed_addr",
        "dso_local",
        "partition",
        "_list",
    )
    __match_args__ = ("name",)

    def __init__(self, value_type: Type, name: str = "", address_space: int = 0) -> None:
        self._start(value_type, name, address_space)

    def _start(self, value_type: Type, name: str, address_space: int) -> None:
        """pyir's own subclasses extend this and not `__init__`: compiled, only this can be called from C."""
        self._start_value(value_type.module.types.pointer(value_type, address_space), name)
        self.value_type = value_type
        self.linkage = "external"
        self.visibility = ""
        self.dll_storage = ""
        self.thread_local = ""
        self.unnamed_addr = ""
        self.dso_local = False
        self.partition = ""
        self._list: Any = None  # The module's list that holds it, once it is added.

    @property
    def address_space(self) -> int:
        assert isinstance(self._type, PointerType)
        return self._type.address_space

    @property
    def is_declaration(self) -> bool:
        return False

    @property
    def constant_users(self) -> list[Constant]:
        """The constants and globals that refer to it, used or not. Unlike `users`, it needs no look at the bodies."""
        return [user for user in dict.fromkeys(self._joined_users()) if isinstance(user, Constant)]

    @property
    def is_local(self) -> bool:
        """Whether its linkage hides it from other modules."""
        return self.linkage == "internal" or self.linkage == "private"

    def _rename(self, name: str) -> None:
        if self._list is not None:
            names = self._type.module._names
            if not names.claim(name, self):
                raise IRError(f"another global is named @{name}")
            names.release(self._name, self)
            self._type.module._numbers = None
        self._name = name

    @property
    def is_in_module(self) -> bool:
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

    __slots__ = ("section", "align", "comdat", "_metadata")

    def _start(self, value_type: Type, name: str, address_space: int) -> None:
        GlobalValue._start(self, value_type, name, address_space)
        self.section = ""
        self.align = 0
        self.comdat: Comdat | None = None
        self._metadata: list[tuple[str, MDNode]] = []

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
    """A global variable. Its operand, if it has one, is the initialiser. `sanitizers` is a tuple of keywords."""

    __slots__ = ("is_constant", "externally_initialized", "attributes", "code_model", "sanitizers")

    def _start(self, value_type: Type, name: str, address_space: int) -> None:
        GlobalObject._start(self, value_type, name, address_space)
        self.is_constant = False
        self.externally_initialized = False
        self.attributes = NO_ATTRIBUTES
        self.code_model = ""
        self.sanitizers: tuple[str, ...] = ()

    @property
    def is_declaration(self) -> bool:
        return not self._operands

    @property
    def initializer(self) -> Constant | None:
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
    __slots__ = ()
    aliasee = value_at(0)


class IFunc(GlobalObject):
    __slots__ = ()
    resolver = value_at(0)
