"""Imports `construct` without the modules that only its debugger and a few of its fields use.

Those take longer to import than all of pyir's reader.
"""

from __future__ import annotations

import os
import sys
from functools import partial
from importlib import import_module
from types import ModuleType
from typing import Any

_SELDOM_USED = ("pdb", "inspect", "traceback", "pickle", "hashlib", "platform")


def _real_attribute(stand_in: ModuleType, name: str) -> Any:
    if sys.modules.get(stand_in.__name__) is stand_in:
        if name.startswith("__"):  # The import system is asking.
            raise AttributeError(name)
        del sys.modules[stand_in.__name__]
    return getattr(import_module(stand_in.__name__), name)


def import_construct() -> Any:
    """It keeps a stand-in for each of those modules, which imports the real one at its first use."""
    if "construct" in sys.modules:
        return import_module("construct")
    is_alone = len(sys._current_frames()) == 1  # Another thread might import a stand-in for itself.
    stand_ins = [ModuleType(name) for name in _SELDOM_USED if is_alone]
    try:
        for stand_in in stand_ins:
            vars(stand_in)["__getattr__"] = partial(_real_attribute, stand_in)
            if stand_in.__name__ == "platform" and hasattr(os, "uname"):  # All that it asks on import.
                vars(stand_in)["system"] = lambda: os.uname().sysname
            sys.modules.setdefault(stand_in.__name__, stand_in)
        construct = import_module("construct")
    finally:
        for stand_in in stand_ins:
            if sys.modules.get(stand_in.__name__) is stand_in:
                del sys.modules[stand_in.__name__]
    return construct
