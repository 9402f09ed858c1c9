"""Reads what a RenderScript script exports, as Android's bcinfo does. No function body is decoded."""

from .extractor import CURRENT_COMPILER_VERSION, PRECISIONS, extract, extract_all
from .model import Field, Kernel, Reduction, Script, Signature, Struct, Variable

__all__ = [
    "extract", "extract_all", "CURRENT_COMPILER_VERSION", "PRECISIONS",
    "Script", "Variable", "Kernel", "Signature", "Reduction", "Struct", "Field",
]  # fmt: skip
