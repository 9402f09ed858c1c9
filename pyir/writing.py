"""Putting bytes in a file or a stream whole, or not at all."""

from __future__ import annotations

import errno
import io
import os
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

Path = str | os.PathLike[str]
Contents = bytes | Iterable[bytes]  # Whole, or in pieces that are made as they are written.

# Linux gives a larger write huge pages, which in a virtual machine can take ten times as long to fill.
_WRITE_SIZE = 1 << 19
_MOST_LINKS = 40  # As Linux.


class Descriptor(io.FileIO):
    """An inherited descriptor. It waits where one that its owner made non-blocking would give up half way."""

    def __init__(self, number: int, mode: str) -> None:
        super().__init__(number, mode, closefd=False)

    def write(self, data: Any) -> int:
        written: int | None
        while (written := super().write(data)) is None:
            self._wait()
        return written

    def readall(self) -> bytes:
        pieces = []
        piece: bytes | None
        while (piece := super().read(_WRITE_SIZE)) != b"":
            if piece is None:
                self._wait()
            else:
                pieces.append(piece)
        return b"".join(pieces)

    def _wait(self) -> None:
        from select import select

        select([self] * self.readable(), [self] * self.writable(), [])


def descriptor_of(path: Path) -> int | None:
    """The open descriptor that a path such as /dev/stdout or /dev/fd/3 stands for."""
    path = os.fspath(path)
    for _ in range(_MOST_LINKS):
        folder, name = os.path.split(path)
        if name.isdecimal() and os.path.realpath(folder) == os.path.realpath("/dev/fd"):
            return int(name)
        if not os.path.islink(path):
            break
        path = os.path.join(folder, os.readlink(path))
    return None


def names_folder(path: Path) -> bool:
    """Whether it is a folder, or is spelled as one."""
    return os.path.basename(path) in ("", os.curdir, os.pardir) or os.path.isdir(path)


def identity(path: Path | int) -> tuple[int, int] | None:
    """What all names of one regular file share. None for anything else."""
    with suppress(OSError, ValueError):
        status = os.stat(path)
        if stat.S_ISREG(status.st_mode):
            return status.st_dev, status.st_ino
    return None


@contextmanager
def blaming(path: Path) -> Iterator[None]:
    """Makes an error name this path, and not a draft's or none."""
    try:
        yield
    except OSError as error:
        if error.errno is None:
            raise
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None


def joined(data: Contents) -> bytes:
    return data if isinstance(data, bytes) else b"".join(data)


class Draft:
    """New contents for a path, which `prepare` puts beside it and `commit` in its place. Always `discard` it.

    A link is followed and the owner and permissions are kept. A stream, device or pipe is written to, by `commit`.
    """

    def __init__(self, path: Path, *, follow_link: bool = True) -> None:
        self.path = path
        self._follows_link = follow_link
        self.replaces_file = self.is_stream = False
        self._temporary: str | None = None
        self._data = b""

    def prepare(self, data: Contents) -> None:
        with blaming(self.path):
            if names_folder(self.path):
                raise OSError(errno.EISDIR, os.strerror(errno.EISDIR))
            old = None
            if self._follows_link:
                with suppress(FileNotFoundError):
                    old = os.stat(self.path)
                if descriptor_of(self.path) is not None or (old is not None and not stat.S_ISREG(old.st_mode)):
                    self._data, self.is_stream = joined(data), True
                    return
            self._target = os.path.realpath(self.path) if self._follows_link else os.path.abspath(self.path)
            self._temporary = os.path.join(os.path.dirname(self._target), f".pyir-{os.urandom(6).hex()}.tmp")
            self.replaces_file = old is not None
            with open(self._temporary, "xb") as file:
                if old is not None:  # First, or others could read a private file's draft.
                    with suppress(OSError, AttributeError):  # Only root can give a file away.
                        os.chown(self._temporary, old.st_uid, old.st_gid)
                    os.chmod(self._temporary, stat.S_IMODE(old.st_mode))
                for piece in (data,) if isinstance(data, bytes) else data:
                    for start in range(0, len(piece), _WRITE_SIZE):
                        file.write(memoryview(piece)[start : start + _WRITE_SIZE])

    def commit(self) -> None:
        with blaming(self.path):
            if self._temporary is not None:
                os.replace(self._temporary, self._target)
                self._temporary = None
                return
            number = descriptor_of(self.path)
            if earlier := {1: sys.stdout, 2: sys.stderr}.get(number or 0):
                earlier.flush()
            with open(self.path, "wb") if number is None else io.BufferedWriter(Descriptor(number, "w")) as stream:
                stream.write(self._data)

    def discard(self) -> None:
        if self._temporary is not None:
            with suppress(OSError):
                os.remove(self._temporary)


def write_atomically(path: Path, data: Contents) -> None:
    """Replaces the file in one step, so that a failure leaves it whole."""
    draft = Draft(path)
    try:
        draft.prepare(data)
        draft.commit()
    finally:
        draft.discard()
