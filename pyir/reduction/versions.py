"""A module at one stage of a reduction: the bytes that the test sees, and a source of fresh copies to edit."""

from __future__ import annotations

from contextlib import suppress
from functools import cached_property
from hashlib import sha256

from .. import files
from .._fast.collector import collector_paused
from ..analysis.verify import verify
from ..errors import Error, Refusal
from ..ir import Block, BlockAddress, Module
from .passes import Pass


class Version:
    """`data` is the file, and `bitcode` the same module in the form that is quickest to read, and can be read in part.

    LLVM drops faulty debug info with a warning. So it may stay faulty if it was, which `has_debug_faults` says.
    """

    def __init__(self, module: Module, data: bytes, name: str, has_debug_faults: bool) -> None:
        self.data = data
        self.name = name
        self.dialect = module.dialect
        self.has_debug_faults = has_debug_faults
        self.digest = sha256(data).digest()
        self.format: files.Format = "bitcode" if files.is_bitcode(data) else "text"
        self.bitcode = data if self.format == "bitcode" else files.encode(module, "bitcode")
        self.instructions = sum(len(function.instructions) for function in module.functions)
        self.functions = sum(not function.is_declaration for function in module.functions)

    @staticmethod
    def of_input(data: bytes, name: str, dialect: int | None) -> Version:
        files.check_contents(data, name)
        if not files.is_bare_module(data):
            from ..containers import main_module

            _, data, _, name = main_module(data, path=name)
        module = files.loads(data, name=name, dialect=dialect)
        faults = verify(module)
        for fault in faults:
            if not fault.is_debug_info:
                note = "only a valid module can be reduced; 'pyir verify' shows each fault"
                raise Refusal(f"the module is invalid: {fault.message}", path=name, note=note)
        return Version(module, data, name, bool(faults))

    def _load(self, lazy: bool = False) -> Module:
        return files.loads(self.bitcode, lazy=lazy, name=self.name)

    @cached_property
    def _unedited(self) -> Module:
        return self._load(lazy=True)

    def count(self, step: Pass) -> int:
        module = self._unedited
        with collector_paused():
            return len(step.find(module))

    def edited(self, step: Pass, start: int, end: int) -> Version | None:
        """What is left without these parts, or None if that is no valid module."""
        module = self._load(step.is_lazy)
        with collector_paused(), suppress(Error):
            step.apply(module, step.find(module)[start:end])
            faults = verify(module)
            if all(fault.is_debug_info and self.has_debug_faults for fault in faults):
                return self._written(module, bool(faults))
        return None

    def rewritten(self) -> Version:
        return self._written(self._load(), self.has_debug_faults)

    def _written(self, module: Module, has_debug_faults: bool) -> Version:
        return Version(module, encode_bare(module, self.format), self.name, has_debug_faults)


def encode_bare(module: Module, format: files.Format) -> bytes:
    """The file, with nothing in it that the module does not need. It may change the module."""
    used = {symbol.comdat for symbols in (module.functions, module.variables, module.ifuncs) for symbol in symbols}
    module.comdats = {name: comdat for name, comdat in module.comdats.items() if comdat in used}
    if format == "bitcode":
        return files.encode(module, format)
    module.materialize()
    module.name = ""  # Text would start with it, in a comment.
    for function in module.functions:
        for user in function.constant_users:
            # LLVM cannot read the address of a numbered block once the function has ended.
            # An address that nothing uses outlives its block.
            if isinstance(user, BlockAddress) and isinstance(user.block, Block) and not user.block.name:
                user.block.name = function.unique_name("target")
    return files.encode(module, format).lstrip(b"\n")
