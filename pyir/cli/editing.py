"""What the commands that edit modules share."""

from __future__ import annotations

import argparse
import os
from collections.abc import Callable, Iterable

from .. import containers, files
from ..editing import Change, Contents, changed, load_member, modules_in
from .common import load_linked, read_input
from .outputs import Outputs


def add_output(parser: argparse.ArgumentParser, default: str = "text on standard output") -> None:
    meaning = "text if .ll, a bare module if .bc, else bitcode or the input's container; or a folder"
    parser.add_argument("-o", "--output", metavar="OUT", help=f"{meaning} (default: {default})")


class Edit:
    """One input on its way to `-o`. `also_reads` are the command's other inputs, which no output may replace.

    In a folder the output has the input's name and kind, unless it is a bare module and is given a `suffix`.
    """

    def __init__(
        self,
        args: argparse.Namespace,
        also_reads: Iterable[str | None] = (),
        *,
        suffix: str | None = None,
        on_stdout: files.Format = "text",
        source: str | None = None,
    ) -> None:
        source, output = args.input if source is None else source, args.output or "-"
        self.outputs = Outputs([source, *also_reads])
        self.data, self.name = read_input(source)
        suffix = None if containers.is_container(self.data) else suffix
        self.target = self.outputs.claim_for(source, output, suffix, edits=True)
        self._contents: Contents | None = None  # None where each module is printed in turn.
        if output == os.devnull or (output == "-" and on_stdout == "text"):
            self.members = modules_in(self.data, self.name)
            return
        format: files.Format | None = None if files.is_bitcode(self.data) else on_stdout
        if output != "-":
            format = None if self.target != output and not suffix else files.format_for(self.target, self.data)
        self.outputs.spare(self.data, source, self.target, format)
        self._contents = Contents(self.data, self.name, format)
        self.members = self._contents.members

    def run(self, change: Change, side_output: tuple[str, Callable[[], bytes]] | None = None) -> None:
        """`side_output` is a path that was claimed, and what makes its contents. Both are written, or neither."""
        if self._contents is None:
            data = b"".join(files.encode(changed(load_member(each), change), "text") for each in self.members)
        else:
            data = self._contents.edited(change)
        with self.outputs:
            self.outputs.write(self.target, data, binary=self._contents is not None and self._contents.format != "text")
            if side_output:
                self.outputs.write(side_output[0], side_output[1]())


class LinkedEdit:
    """As `Edit`, for `args.inputs` taken as one module. The output is a bare module, and may replace no input."""

    def __init__(self, args: argparse.Namespace, also_reads: Iterable[str | None] = (), *, lazy: bool = False) -> None:
        self.target = args.output or "-"
        self.outputs = Outputs([*args.inputs, *also_reads])
        self.outputs.claim(self.target, "the output")
        self._module = load_linked(args.inputs, lazy=lazy)

    def run(self, change: Change) -> None:
        format = "text" if self.target == "-" else files.format_of(self.target)
        data = files.encode(changed(self._module, change), format)
        with self.outputs:
            self.outputs.write(self.target, data, binary=format != "text")


def edit_inputs(args: argparse.Namespace, also_reads: Iterable[str | None] = ()) -> Edit | LinkedEdit:
    """Several inputs are linked. A lone one is edited module by module, so that an archive stays an archive."""
    return LinkedEdit(args, also_reads) if args.inputs[1:] else Edit(args, also_reads, source=args.inputs[0])
