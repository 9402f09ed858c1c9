"""Finds what is in a file, through any nesting of containers.

The readers of the formats are imported on first use, because `construct` is slow to import.
"""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from itertools import count
from typing import TYPE_CHECKING

from ..errors import ContainerError, Refusal
from ..imports import import_construct
from ..limits import MAX_CONTAINER_DEPTH, MAX_CONTAINER_ENTRIES
from ..spec.magic import BITCODE_MAGIC
from ..tuples import NamedTuple
from .formats import BUNDLE_MAGIC, MACHINE_CODE, THIN_ARCHIVE_MAGIC, Format, identify
from .model import DEVICE_CODE, IN_XAR, Entry, Kind, MachineSymbol, Member, Part
from .splitting import split_files, split_modules

if TYPE_CHECKING:
    from .archive import Archive
    from .binary import Allowance
    from .coff import Coff
    from .elf import Elf
    from .macho import FatFile, MachO
    from .wasm import Wasm
    from .zip import Zip

_NAMES_LISTED = 6
_HOW_TO_GET_BITCODE = "compile with clang -flto or -fembed-bitcode, or with rustc -C embed-bitcode=yes"

# An object with none of these need not be opened. They are in the names of sections, whose contents may be compressed.
_SIGNS = {
    **dict.fromkeys((Format.ELF, Format.COFF, Format.WASM), (b".llvmbc", b".llvm.", BUNDLE_MAGIC)),
    Format.MACHO: (b"__LLVM",),
    Format.XCOFF: (BITCODE_MAGIC,),
}
_SEALED = {
    **dict.fromkeys((Format.OFFLOAD, Format.BUNDLE, Format.COMPRESSED_BUNDLE), DEVICE_CODE),
    Format.XAR: IN_XAR,
}


class Place(NamedTuple):
    """Where a file lies in the input."""

    name: str = ""
    depth: int = 0
    embedded: bool = False
    slice: str = ""
    sealed: str = ""

    def inside(self, part: Part, container: Format | None) -> Place:
        return Place(
            "/".join(filter(None, (self.name, part.name))),
            self.depth + 1,
            self.embedded or container in MACHINE_CODE,
            part.name if container is Format.FAT else self.slice,
            self.sealed or part.sealed or (_SEALED.get(container, "") if container else ""),
        )


class Opened(NamedTuple):
    """A container's parts, and its reader if that can rebuild it."""

    parts: Iterable[Part]
    reader: Archive | FatFile | Zip | None = None


class Walk:
    """One pass over an input, which numbers its entries and holds it to the limits."""

    def __init__(self, path: str, opens_payloads: bool = True) -> None:
        self.path = path
        self._opens_payloads = opens_payloads
        self._numbers = count()
        self._opened = 0
        self._allowance: Allowance | None = None

    def path_of(self, name: str) -> str:
        return f"{self.path}({name})" if name else self.path

    def entry(self, data: bytes, found: Format | None, place: Place) -> Entry | None:
        """The entry for a file, or None for a container that is nothing but its parts."""
        self._opened += 1
        if self._opened > MAX_CONTAINER_ENTRIES:
            raise ContainerError(f"there are more than {MAX_CONTAINER_ENTRIES} members", path=self.path)
        kind: Kind = "bitcode" if found is Format.BITCODE else "object" if found in MACHINE_CODE else "other"
        if kind == "other" and found is not None:
            return None
        path, number = self.path_of(place.name), next(self._numbers)
        return Entry(place.name, path, data, kind, number, place.embedded, place.slice, place.sealed)

    def entries(self, data: bytes, place: Place) -> Iterator[Entry]:
        found = identify(data)
        if entry := self.entry(data, found, place):
            yield entry
        for part in self.open(data, found, place).parts:
            yield from self.entries(part.data, place.inside(part, found))

    def open(self, data: bytes, found: Format | None, place: Place) -> Opened:
        if found in (None, Format.BITCODE) or (found in _SIGNS and not any(each in data for each in _SIGNS[found])):
            return Opened(())
        import_construct()
        from . import binary

        source = binary.Source(data, self.path_of(place.name))
        if place.depth >= MAX_CONTAINER_DEPTH:
            raise source.error(f"containers are nested more than {MAX_CONTAINER_DEPTH} deep")
        allowance = self._allowance = self._allowance or binary.Allowance()
        if found is Format.ARCHIVE:
            from .archive import Archive

            library = Archive(source, None if place.depth else os.path.dirname(self.path))
            return Opened([Part(member.name, member.data) for member in library.members], library)
        if found is Format.AIX_ARCHIVE:
            raise source.error("pyir cannot open AIX big archives", "unpack it with 'ar x', and give pyir the members")
        if found is Format.FAT:
            from .macho import FatFile

            fat = FatFile(source)
            return Opened(fat.parts, fat)
        if found is Format.ZIP:
            from .zip import Zip

            package = Zip(source)
            return Opened((package.unpack(entry, allowance) for entry in package.entries), package)
        if found in (Format.DXBC, Format.METALLIB):
            from . import shaders

            parts = shaders.dxbc_parts(source) if found is Format.DXBC else shaders.metallib_parts(source)
            for part in parts:
                if identify(part.data) is not Format.BITCODE:
                    raise source.error(f"{part.name!r} should be bitcode, but does not start as bitcode does")
            return Opened(parts)
        if found is Format.XAR:
            from .xar import xar_parts

            return Opened(xar_parts(source, allowance))
        if found in _SEALED:
            from . import offloading

            if found is Format.COMPRESSED_BUNDLE:
                return Opened(offloading.compressed_bundle_parts(source, allowance))
            return Opened((offloading.binary_parts if found is Format.OFFLOAD else offloading.bundle_parts)(source))
        return Opened(self._sections(open_object(data, source.path), allowance))

    def _sections(self, file: Elf | Coff | MachO | Wasm, allowance: Allowance) -> Iterator[Part]:
        for section in file.bitcode():
            if identify(section.data) is Format.BITCODE:
                yield from _numbered(section.name, split_files(section.data))
        for name, data, sealed in file.payloads(allowance) if self._opens_payloads else ():
            found = identify(data)
            if found is Format.BITCODE:
                yield from _numbered(name, split_files(data), sealed or DEVICE_CODE)
            elif found is not None:
                yield Part(name, data, _SEALED.get(found, sealed or DEVICE_CODE))


def _numbered(name: str, pieces: list[bytes], sealed: str = "") -> list[Part]:
    if len(pieces) == 1:
        return [Part(name, pieces[0], sealed)]
    return [Part(f"{name}/{number}" if name else str(number), piece, sealed) for number, piece in enumerate(pieces)]


def open_object(data: bytes, path: str) -> Elf | Coff | MachO | Wasm:
    import_construct()
    from .binary import Source

    found, source = identify(data), Source(data, path)
    if found is Format.ELF:
        from .elf import Elf

        return Elf(source)
    if found is Format.COFF:
        from .coff import Coff

        return Coff(source)
    if found is Format.MACHO:
        from .macho import MachO

        return MachO(source)
    if found is Format.WASM:
        from .wasm import Wasm

        return Wasm(source)
    raise Refusal(f"cannot read the sections and symbols of this {found.value if found else 'file'}", path=path)


def find_entries(data: bytes, *, path: str, payloads: bool = True) -> Iterator[Entry]:
    """Every file in `data`, in order. What an object's sections hold follows the object.

    Without `payloads`, an object's device code, xar bundle and compressed sections are left unopened, and the entries'
    numbers do not suit `rebuild`.
    """
    return Walk(path, payloads).entries(data, Place())


def outside_files(data: bytes, *, path: str) -> list[str]:
    """The files that a thin archive points at. Any other input has none."""
    if not data.startswith(THIN_ARCHIVE_MAGIC):
        return []
    parts = Walk(path).open(data, Format.ARCHIVE, Place()).parts
    return [os.path.join(os.path.dirname(path), part.name) for part in parts]


def machine_symbols(entry: Entry) -> list[MachineSymbol]:
    """The symbols that an entry of kind "object" defines or uses, in its own order."""
    return open_object(entry.data, entry.path).symbols()


def find_modules(data: bytes, *, path: str) -> Iterator[Member]:
    """Every module in `data`, in order. If there is none, the error says why."""
    walk = Walk(path)
    found = identify(data)
    main_name = "DXIL" if found is Format.DXBC else "" if found is Format.BITCODE else None
    has_bitcode, last_object = False, None
    for entry in walk.entries(data, Place()):
        if entry.kind == "object":
            last_object = entry.data
        elif entry.kind == "bitcode":
            has_bitcode = True
            for name, module, _ in _numbered(entry.name, split_modules(entry.data, entry.path)):
                yield Member(name, module, name == main_name, walk.path_of(name))
    if not has_bitcode:
        raise _no_bitcode(found, last_object, path)


def _no_bitcode(found: Format | None, machine_code: bytes | None, path: str) -> ContainerError:
    if found is None:
        return ContainerError("this is neither bitcode nor a container that pyir knows", path=path)
    message, note = f"this {found.value} holds no bitcode", None
    if found is Format.DXBC:
        note = "shaders for Shader Model 5 and earlier have none; dxc writes it for Shader Model 6"
    elif machine_code is not None:
        message, note = f"{message}, only machine code", _HOW_TO_GET_BITCODE
        if b".gnu.lto_" in machine_code:
            note = f"it has GCC's LTO code, which is not LLVM's; {note}"
    return ContainerError(message, path=path, note=note)


def main_module(data: bytes, *, path: str) -> Member:
    """The only module in `data`, or its main one."""
    names = []
    for member in find_modules(data, path=path):
        if member.is_main:
            return member
        names.append(member.name)
    if len(names) == 1:
        return member
    listed = ", ".join(map(repr, names[:_NAMES_LISTED])) + (", ..." if len(names) > _NAMES_LISTED else "")
    raise ContainerError(
        f"this file holds {len(names)} modules: {listed}",
        path=path,
        note="'pyir extract' writes them out, and pyir.load_all yields each",
    )
