"""Linking one module after another into a new one."""

from __future__ import annotations

from ..._fast.collector import collector_paused
from ...errors import warn
from ...ir import GlobalObject, MDNode, Module
from ...ir.stripping import strip_debug
from ...ir.upgrade.module_flags import DEBUG_INFO_VERSION
from .assembly import AssemblyJoiner
from .dialects import in_dialect
from .flags import FlagMerger
from .internalizing import internalize, used_names
from .origins import Origins
from .selection import Resolution
from .targets import merge_targets
from .transfer import Destination, Transfer

_FLAGS = "llvm.module.flags"


class Linker(Destination):
    """It takes the modules apart that it is given. After an error its own module is of no use either."""

    def __init__(self, name: str, dialect: int, typed_pointers: bool) -> None:
        super().__init__(Module(name, dialect=dialect, typed_pointers=typed_pointers))
        self._flags = FlagMerger(self.module)
        self._assembly = AssemblyJoiner()
        self._listed: dict[str, set[MDNode]] = {}
        self._used: set[str] = set()

    def add(
        self,
        source: Module,
        origins: Origins,
        *,
        only_needed: bool = False,
        internalizes: bool = False,
        overrides: bool = False,
    ) -> None:
        target = self.module
        _drop_unversioned_debug_info(source, origins.name)
        source = in_dialect(source, target.dialect, target.typed_pointers)
        merge_targets(target, self.origins, source, origins.name)
        used = used_names(source, "llvm.used")
        self._used |= used
        with collector_paused():
            resolution = Resolution(target, source, (self.origins, origins), only_needed, overrides)
            transfer = Transfer(source, origins, self, resolution)
            transfer.run()
            for name, nodes in source.named_metadata.items():
                if name == _FLAGS:
                    self._flags.add(transfer.closed_metadata(nodes), origins)
                else:
                    self._list(name, transfer.closed_metadata(nodes))
            transfer.finish()
        self._assembly.add(transfer, used | used_names(source, "llvm.compiler.used"))
        if internalizes:
            internalize(transfer.added.values(), self._used, resolution.shared_comdats)

    def _list(self, name: str, nodes: list[MDNode]) -> None:
        listed = self._listed.setdefault(name, set())
        new = [node for node in dict.fromkeys(nodes) if node not in listed]
        self.module.named_metadata.setdefault(name, []).extend(new)
        listed.update(new)

    def finish(self) -> Module:
        module = self.module
        self.lists.join(self.origins)
        self._flags.write(self.origins)
        self._assembly.write(module, self.origins)
        kept = {symbol.comdat for symbol in module.globals if isinstance(symbol, GlobalObject)}
        module.comdats = {name: comdat for name, comdat in module.comdats.items() if comdat in kept}
        return module


def _drop_unversioned_debug_info(module: Module, file: str) -> None:
    """LLVM ignores it, but would trust it once another module had brought the flag."""
    if module.named_metadata.get("llvm.dbg.cu") and module.flags.get("Debug Info Version") != DEBUG_INFO_VERSION:
        warn(f'{file}: dropped the debug info, as LLVM does without a valid "Debug Info Version" flag')
        strip_debug(module)
