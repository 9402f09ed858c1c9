"""Loading and saving modules, in whatever form they come."""

from __future__ import annotations

import os
from collections.abc import Iterator
from itertools import chain
from typing import IO, TYPE_CHECKING, Literal, overload

from ._fast.collector import collect_dropped, collector_paused
from .errors import Error, Refusal, warn
from .limits import MAX_EXPANSION, MIN_EXPANSION_LIMIT
from .spec.magic import COMPRESSED_MAGICS, THIN_ARCHIVE_MAGIC
from .spec.magic import is_bitcode as is_bitcode
from .spec.releases import DIALECTS
from .writing import Path as Path
from .writing import identity, write_atomically

if TYPE_CHECKING:
    from .ir import Module

Source = Path | IO[bytes] | IO[str]
Format = Literal["text", "bitcode"]

_UNNAMED = "<input>"


def _is_container(data: bytes) -> bool:
    if is_bitcode(data):
        return False
    from .containers import is_container

    return is_container(data)


def is_bare_module(data: bytes) -> bool:
    """Whether it is text, or bitcode of one module, and so needs none of `containers`."""
    if not is_bitcode(data):
        return not _is_container(data)
    from .bitstream import read_framing

    return len(read_framing(data, partial=True).modules) == 1


def _to_bytes(data: str | bytes | bytearray | memoryview) -> bytes:
    if not isinstance(data, str):
        return data if isinstance(data, bytes) else bytes(memoryview(data))
    try:
        return data.encode(errors="surrogateescape")
    except UnicodeEncodeError as error:
        raise Error(f"the text holds a lone surrogate at offset {error.start}") from None


def read_source(source: Source) -> tuple[bytes, str]:
    """The contents of a path or an open file, and the name to show for it."""
    if isinstance(source, (str, os.PathLike)):
        with open(source, "rb") as file:
            return file.read(), os.fspath(source)
    if not hasattr(source, "read"):
        raise TypeError(f"expected a path or an open file, not {type(source).__name__}; `loads` takes contents")
    name = getattr(source, "name", None)
    name = name if isinstance(name, str) else _UNNAMED
    try:
        return _to_bytes(source.read()), name
    except UnicodeDecodeError:
        raise Error("the file is open as text, but cannot be decoded", path=name, note="open it with 'rb'") from None


def check_contents(data: bytes, name: str) -> None:
    """Names what is wrong with a file that would otherwise pass for text. Of files, only a `.ll` may be empty."""
    may_be_empty = name == _UNNAMED or format_of(name) == "text"
    if data[:1] in (b"", b"\0") and not data.strip(b"\0") and (data or not may_be_empty):
        problem = "holds only zero bytes" if data else "is empty"
        raise Error(f"the file {problem}", path=name, note="whatever wrote it may have been cut short")
    for program, magic in COMPRESSED_MAGICS.items():
        if data.startswith(magic):
            raise Error(f"the file is compressed with {program}", path=name, note=f"unpack it with '{program} -d'")


def _from_file(module: Module, name: str) -> Module:
    if module.member and os.path.isfile(name):
        module.container = os.path.abspath(name)
    return module


def load(source: Source, *, lazy: bool = False, dialect: int | None = None) -> Module:
    """Reads bitcode, text, or a container that holds one module or has a main one.

    With `lazy`, the function bodies and metadata of bitcode are read on first use.

    Text does not say which LLVM it is for, so pyir infers that. `dialect` names the release instead, and text that
    does not fit it is a `ParseError`. Bitcode does say, and is refused if `dialect` is another release.
    """
    data, name = read_source(source)
    return _from_file(loads(data, lazy=lazy, name=name, dialect=dialect), name)


def loads(
    data: str | bytes | bytearray | memoryview, *, lazy: bool = False, name: str = _UNNAMED, dialect: int | None = None
) -> Module:
    """Reads a module from a string or bytes, as `load` does from a file. `name` is shown in errors."""
    if dialect is not None and (type(dialect) is not int or dialect not in DIALECTS):
        raise Refusal(f"the dialect must be a release from {DIALECTS[0]} to {DIALECTS[-1]}, not {dialect!r}")
    contents, member = _to_bytes(data), ""
    if not isinstance(data, str) and not is_bitcode(contents):
        check_contents(contents, name)
        if _is_container(contents):
            from .containers import main_module

            member, contents, _, name = main_module(contents, path=name)
    collect_dropped()
    with collector_paused() as earlier:
        if is_bitcode(contents):
            from .bitcode.read import read_module

            module = read_module(contents, name=name, lazy=lazy)
            if dialect not in (None, module.dialect):
                note = "load it without `dialect`, and then use pyir.convert"
                raise Refusal(f"the bitcode is LLVM {module.dialect}'s, not LLVM {dialect}'s", path=name, note=note)
        else:
            from .text.parse import parse_module

            module = parse_module(contents, name=name, dialect=dialect or 0)
        if not lazy:
            module._conceal(earlier)
    module.member = member
    module.expansion_limit = max(MIN_EXPANSION_LIMIT, MAX_EXPANSION * len(contents))
    return module


def load_all(source: Source, *, lazy: bool = False) -> Iterator[Module]:
    """Every module in a file. Each one's `member` is its name within the container, or ""."""
    data, name = read_source(source)
    return (_from_file(module, name) for module in loads_all(data, lazy=lazy, name=name))


def loads_all(data: bytes, *, lazy: bool = False, name: str = _UNNAMED) -> Iterator[Module]:
    """As `load_all`, from memory."""
    if is_bare_module(data):
        yield loads(data, lazy=lazy, name=name)
        return
    from .containers import find_modules

    for member in find_modules(data, path=name):
        module = loads(member.data, lazy=lazy, name=member.path)
        module.member = member.name
        yield module


def _check_module(module: object) -> None:
    from .ir import Module

    if not isinstance(module, Module):
        raise TypeError(f"expected a module, not {type(module).__name__}")


@overload
def dumps(module: Module, *, format: Literal["text"] = "text") -> str: ...
@overload
def dumps(module: Module, *, format: Literal["bitcode"]) -> bytes: ...
def dumps(module: Module, *, format: Format = "text") -> str | bytes:
    """The module as text or as bitcode, in its own dialect."""
    _check_module(module)
    if format != "text":
        return encode(module, format)
    from .text.print import print_module

    with collector_paused():
        text = print_module(module)
    _mention_summary(module)
    return text


def encode(module: Module, format: Format) -> bytes:
    """The bytes of a file that holds the module."""
    _check_module(module)
    if format not in ("text", "bitcode"):
        raise ValueError(f"the format must be 'text' or 'bitcode', not {format!r}")
    with collector_paused():
        if format == "bitcode":
            from .bitcode.write import write_module

            return write_module(module)
        return b"".join(text_pieces(module))


def text_pieces(module: Module, *, in_passing: bool = False) -> Iterator[bytes]:
    """The module's text, a part at a time. `in_passing` suits a lazy module that is of no further use."""
    from .text.print import print_pieces

    pieces = print_pieces(module, in_passing=in_passing)
    first = next(pieces)  # That reads all bodies, and meets most faults.
    _mention_summary(module)
    return chain((first,), pieces)


def _mention_summary(module: Module) -> None:
    from .ir.lto_summary import summary_guides_calls

    if summary_guides_calls(module):
        warn(f"{module.name}: text has no ThinLTO summary; 'pyir as' makes one again, but llvm-as does not")


def format_of(path: Path) -> Format:
    return "text" if os.fspath(path).lower().endswith(".ll") else "bitcode"


def format_for(target: Path, data: bytes) -> Format | None:
    """What a file of this name gets when `data` is edited into it: a bare module, or with None, what `data` is."""
    suffix = os.path.splitext(target)[1].lower()
    keeps_kind = suffix != ".ll" if is_bitcode(data) else suffix not in (".ll", ".bc") and _is_container(data)
    return None if keeps_kind else format_of(target)


def spare_container(data: bytes, source: Path | int, target: Path, format: Format | None) -> None:
    """Call it before writing what was made of `data` as `format`. `source` is the input's path or descriptor."""
    if data.startswith(THIN_ARCHIVE_MAGIC) and identity(target) is not None and not isinstance(source, int):
        from .containers import outside_files

        if identity(target) in map(identity, outside_files(data, path=os.fspath(source))):
            raise Refusal("the output would replace a member of the thin archive", path=os.fspath(target))
    if format is not None and _is_container(data):
        _refuse_to_replace(source, target)


def _refuse_to_replace(container: Path | int, target: Path) -> None:
    if identity(target) is not None and identity(target) == identity(container):
        raise Refusal(
            "a bare module cannot replace the container that it came from, since all else in it would be lost",
            path=os.fspath(target),
            note="write to another file; 'pyir opt' and pyir.edit_file change a container's modules in place",
        )


def save(module: Module, path: Path, *, format: Format | None = None) -> None:
    """Writes text if the path ends in `.ll` and otherwise bitcode. A failure leaves an older file whole."""
    _check_module(module)
    if module.container:
        _refuse_to_replace(module.container, path)
    format = format or format_of(path)
    with collector_paused():
        write_atomically(path, text_pieces(module) if format == "text" else encode(module, format))
