"""LLVM IR for Python, with no LLVM.

module = pyir.load("app.bc")
module.functions["malloc"].name = "traced_malloc"
pyir.save(module, "app.traced.bc")
"""

from __future__ import annotations

from .errors import BitcodeError, ContainerError, Error, InputWarning, IRError, LinkError, ParseError, Refusal
from .imports import lazy_exports

__version__ = "0.1.0"

TYPE_CHECKING = False  # Importing `typing` for this would double the time that `import pyir` takes.
if TYPE_CHECKING:
    from . import analysis, bitstream, containers, ir, reduction, tools, transform
    from ._fast.build import COMPILED
    from .analysis.verify import Diagnostic, verify
    from .batches import Outcome, batch
    from .editing import edit_file
    from .files import dumps, load, load_all, loads, save
    from .ir import Builder, Module
    from .linking import link
    from .transform.convert import convert
else:
    _HOMES = {
        **dict.fromkeys(("dumps", "load", "load_all", "loads", "save"), "files"),
        **dict.fromkeys(("Diagnostic", "verify"), "analysis.verify"),
        **dict.fromkeys(("Outcome", "batch"), "batches"),
        **dict.fromkeys(("Builder", "Module"), "ir"),
        "edit_file": "editing",
        "link": "linking",
        "convert": "transform.convert",
        "COMPILED": "_fast.build",
    }
    __getattr__, __dir__ = lazy_exports(__name__, _HOMES)


__all__ = [
    "load", "loads", "load_all", "dumps", "save", "edit_file", "verify", "convert", "link", "batch",
    "Module", "Builder", "Diagnostic", "Outcome", "COMPILED",
    "Error", "ParseError", "BitcodeError", "ContainerError", "IRError", "LinkError", "Refusal", "InputWarning",
    "ir", "analysis", "transform", "reduction", "tools", "bitstream", "containers",
]  # fmt: skip
