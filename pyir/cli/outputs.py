"""The one place that decides where a command may write, given what it reads, and that writes there."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress

from ..errors import Error
from ..files import Format, spare_container
from ..spec.magic import THIN_ARCHIVE_MAGIC
from ..writing import Contents, Draft, blaming, descriptor_of, identity, joined, names_folder
from .common import UsageError

_STDIN, _STDOUT = 0, 1


def _source(path: str) -> str | int:
    return _STDIN if path == "-" else path


def _with_members(paths: list[str]) -> Iterator[str]:
    """Each path, and the files that it points at if it is a thin archive. Reading it reports what is wrong with it."""
    for path in paths:
        if path != "-" and identity(path):
            with suppress(OSError, Error), open(path, "rb") as file:
                if (start := file.read(len(THIN_ARCHIVE_MAGIC))) == THIN_ARCHIVE_MAGIC:
                    from ..containers import outside_files

                    yield from outside_files(start + file.read(), path=path)
        yield path


def is_stdout(path: str) -> bool:
    return path == "-" or descriptor_of(path) == _STDOUT


def print_result(data: str | bytes) -> None:
    with blaming("<stdout>"):
        sys.stdout.flush()
        sys.stdout.buffer.write(data.encode(errors="surrogateescape") if isinstance(data, str) else data)
        sys.stdout.buffer.flush()


def with_suffix(name: str, suffix: str) -> str:
    """`a.bc` and `a.ll` give up their suffix. Any other stays, so that `a.o` and `a.a` do not meet."""
    stem, old = os.path.splitext(name)
    return (stem if old.lower() in (".ll", ".bc") else name) + suffix


class Outputs:
    """A command's outputs. Claim each before the work, and write them in a `with` block.

    Files are replaced only when the block ends well, so the command never reads what it has written, and a failure
    or Ctrl-C leaves them as they were.
    """

    def __init__(self, inputs: Iterable[str | None]) -> None:
        self._inputs: dict[tuple[int, int], str] = {}
        self._writers: dict[str, str] = {}
        self._folders: set[str] = set()  # Those that may be made.
        self._links: set[str] = set()  # Those that are replaced, not followed.
        self._made: list[str] = []
        self._drafts: list[Draft] = []
        self._printed: list[bytes] = []
        for path in _with_members([each for each in inputs if each is not None]):
            if found := identity(_source(path)):
                self._inputs[found] = "<stdin>" if path == "-" else path

    def claim(
        self, target: str, what: str, *, edits: str | None = None, make_folder: bool = False, follow_link: bool = True
    ) -> None:
        """Reserves `target` for `what`. The only input that it may replace is the one that it `edits`.

        Where the input chooses the name, do not `follow_link`: that could lead out of the folder.
        """
        found = None if is_stdout(target) else identity(target)
        if found in self._inputs and (edits is None or found != identity(_source(edits))):
            raise UsageError(f"{target} would replace the input {self._inputs[found]}; give another output")
        if target != "-" and names_folder(target):
            raise UsageError(f"{what} needs a file, but {target} names a folder")
        place = "-" if is_stdout(target) else os.path.normcase(os.path.realpath(target))
        if not follow_link and os.path.islink(target):
            place = os.path.abspath(target)
            self._links.add(target)
        if self._writers.setdefault(place, what) != what and place != os.devnull:
            raise UsageError(f"both {self._writers[place]} and {what} would be written to {target}")
        if make_folder:
            self._folders.add(os.path.dirname(target))

    def claim_for(self, source: str, output: str, suffix: str | None = None, *, edits: bool = False) -> str:
        """Claims the file that `-o` means for one input. In a folder that is the input's name, with any `suffix`."""
        into_folder = output != "-" and names_folder(output)
        if into_folder:
            if source == "-":
                raise UsageError(f"standard input has no name to take in the folder {output}; give -o a file")
            name = os.path.basename(source)
            output = os.path.join(output, name if suffix is None else with_suffix(name, suffix))
        self.claim(output, "the output", edits=source if edits else None, make_folder=into_folder)
        return output

    @staticmethod
    def spare(data: bytes, source: str, target: str, format: Format | None) -> None:
        """Refuses to write a bare module over the container that it came from."""
        spare_container(data, _source(source), "/dev/stdout" if target == "-" else target, format)

    def write(self, target: str, data: Contents, *, binary: bool = False, when_done: bool = True) -> None:
        """Without `when_done`, a file that did not exist appears at once. Binary data never goes to a terminal."""
        if target not in self._links and is_stdout(target):
            if binary and sys.stdout.isatty():
                raise UsageError("binary output would garble the terminal; give -o FILE, or redirect it")
            self._printed.append(joined(data))
            return
        if os.path.dirname(target) in self._folders:
            self._make_folder(os.path.dirname(target))
        draft = Draft(target, follow_link=target not in self._links)
        self._drafts.append(draft)
        try:
            draft.prepare(data)
            if not when_done and not draft.replaces_file:
                draft.commit()
                self._drafts.pop()
        except Exception:
            self._drafts.pop().discard()
            raise

    def _make_folder(self, folder: str) -> None:
        missing = os.path.abspath(folder)
        while not os.path.lexists(missing) and missing != os.path.dirname(missing):
            self._made.append(missing)
            missing = os.path.dirname(missing)
        os.makedirs(folder or os.curdir, exist_ok=True)

    def __enter__(self) -> Outputs:
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        try:
            if failure is None:
                for data in self._printed:
                    print_result(data)
                for draft in sorted(self._drafts, key=lambda each: not each.is_stream):  # A stream may still fail.
                    draft.commit()
        finally:
            for draft in self._drafts:
                draft.discard()
            for folder in sorted(self._made, reverse=True):
                with suppress(OSError):
                    os.rmdir(folder)  # Only if it is empty.
            self._drafts, self._printed, self._made = [], [], []
