"""Puts off imports until they are needed: those of pyir's own parts, and the modules that its libraries seldom use."""

from __future__ import annotations

import os
import sys
from importlib import import_module
from types import MethodType, ModuleType

TYPE_CHECKING = False  # `import pyir` would take several times as long with `typing`.
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


def lazy_exports(package: str, homes: dict[str, str]) -> tuple[Callable[[str], Any], Callable[[], list[str]]]:
    """The `__getattr__` and `__dir__` of a package that imports some of the names in its `__all__` on first use.

    `homes` gives the submodule that defines each such name. A name without a home is itself a submodule.
    """
    namespace = vars(sys.modules[package])

    def find(name: str) -> Any:
        if name not in namespace.get("__all__", ()):
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        module = import_module(f".{homes.get(name, name)}", package)
        return getattr(module, name) if name in homes else module

    return find, lambda: sorted({*namespace, *namespace["__all__"]})


def _real_attribute(stand_in: ModuleType, name: str) -> Any:
    if sys.modules.get(stand_in.__name__) is stand_in:
        if name.startswith("__"):  # The import system is asking.
            raise AttributeError(name)
        del sys.modules[stand_in.__name__]
    return getattr(import_module(stand_in.__name__), name)


def _import_without(library: str, seldom_used: dict[str, dict[str, Any]]) -> Any:
    """The library gets a stand-in for each module, with these attributes. For any other it imports the real one."""
    is_alone = len(sys._current_frames()) == 1  # Another thread might import a stand-in for itself.
    stand_ins = [ModuleType(name) for name in seldom_used if is_alone and library not in sys.modules]
    try:
        for stand_in in stand_ins:
            vars(stand_in).update(seldom_used[stand_in.__name__], __getattr__=MethodType(_real_attribute, stand_in))
            sys.modules.setdefault(stand_in.__name__, stand_in)
        return import_module(library)
    finally:
        for stand_in in stand_ins:
            if sys.modules.get(stand_in.__name__) is stand_in:
                del sys.modules[stand_in.__name__]


def import_construct() -> Any:
    platform = {"system": lambda: os.uname().sysname} if hasattr(os, "uname") else {}
    unused: dict[str, dict[str, Any]] = {name: {} for name in ("pdb", "inspect", "traceback", "pickle", "hashlib")}
    return _import_without("construct", {**unused, "platform": platform})


def import_argparse() -> None:
    """For the command alone. Its messages are in English, so it need not look for translations of argparse's."""
    untranslated = {"gettext": lambda text: text, "ngettext": lambda one, many, count: one if count == 1 else many}
    _import_without("argparse", {"gettext": untranslated})
