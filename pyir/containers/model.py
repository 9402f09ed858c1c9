"""What is found in a container."""

from __future__ import annotations

from typing import Literal

from ..tuples import NamedTuple

Kind = Literal["bitcode", "object", "other"]

DEVICE_CODE = "it is device code, in which the host's code looks up kernels and variables by strings"
IN_XAR = "it is in a xar archive, which describes a finished link"
COMPRESSED_SECTION = "its section is compressed"


class Member(NamedTuple):
    """One module of a container. `data` is bitcode that stands alone, and `path` names it in messages."""

    name: str  # The way to it, such as "lib/a.o/.llvmbc"; empty when the input is just this module.
    data: bytes
    is_main: bool
    path: str  # For messages: "app.zip(lib/a.o/.llvmbc)".

    def __repr__(self) -> str:
        return f"<Member {self.path!r}, {len(self.data)} bytes>"


class Entry:
    """One file in a container: bitcode (of any number of modules), machine code, or something else.

    `index` is its position among the entries, since a `name` can repeat. `data` is its content, but is empty for a
    compressed member whose `kind` is "other". `embedded` says that it lies in a section of the nearest object file
    before it, and `slice` is its architecture in a fat Mach-O file. `sealed` is the reason that it cannot be replaced,
    or "".
    """

    __slots__ = ("name", "path", "data", "kind", "index", "embedded", "slice", "sealed")

    def __init__(
        self, name: str, path: str, data: bytes, kind: Kind, index: int, embedded: bool, slice: str, sealed: str = ""
    ) -> None:
        self.name = name
        self.path = path
        self.data = data  # Empty for a compressed member of kind "other", which is never unpacked.
        self.kind = kind
        self.index = index  # Its position among the input's entries, since names can repeat.
        self.embedded = embedded  # In a section of the nearest "object" entry before it.
        self.slice = slice  # Its architecture, inside a fat Mach-O file.
        self.sealed = sealed  # Why it cannot be replaced, not even along with an object around it. Else empty.

    def __repr__(self) -> str:
        return f"<Entry {self.path!r}, {self.kind}, {len(self.data)} bytes>"


class MachineSymbol(NamedTuple):
    """A symbol of machine code, named as the linker sees it.

    `letter` is its kind as `nm` shows it. For an indirect symbol of Mach-O, `stands_for` names the other symbol.
    """

    name: str
    letter: str  # As nm shows it.
    defined: bool
    external: bool
    value: int = 0
    address_bits: int = 64
    stands_for: str = ""  # The other symbol, if this is an indirect one of Mach-O.


class Part(NamedTuple):
    """What one format finds directly inside a file."""

    name: str
    data: bytes
    sealed: str = ""  # As in `Entry`.
