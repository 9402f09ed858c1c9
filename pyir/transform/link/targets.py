"""Merging triples and data layouts."""

from __future__ import annotations

import os
import re

from ...errors import printable, warn
from ...ir import Module
from ...spec.linking import LIBDEVICE, SAME_ARCHITECTURES
from .origins import Origins


def merge_targets(target: Module, origins: Origins, source: Module, file: str) -> None:
    """The first triple and the first data layout are kept. One that differs gets a warning, as in LLVM."""
    if not target.data_layout.text:
        target.data_layout, origins["data layouts", ""] = source.data_layout, file
    if not target.triple:
        target.triple, origins["triples", ""] = source.triple, file
    if target.triple.startswith("nvptx") and re.fullmatch(LIBDEVICE, os.path.basename(file)):
        return
    for what, old, new, differ in (
        ("data layouts", target.data_layout.text, source.data_layout.text, target.data_layout != source.data_layout),
        ("triples", target.triple, source.triple, _family(target.triple) != _family(source.triple)),
    ):
        if new and differ:
            first = origins[what, ""]
            warn(f"linking modules of different {what}: {first} has '{printable(old)}' and {file} '{printable(new)}'")
    is_alike = _family(target.triple) == _family(source.triple)
    if is_alike and "-apple-" in source.triple and _os_version(source.triple) > _os_version(target.triple):
        target.triple = source.triple


def _family(triple: str) -> list[str]:
    """Equal for triples that can be mixed."""
    architecture, *rest = triple.split("-")
    for pattern, name in SAME_ARCHITECTURES.items():
        architecture = re.sub(f"^{pattern}", name, architecture)
    parts = [re.sub(r"(?<=[a-z])[0-9]+(\.[0-9]+)+$|(?<=[a-z]{5})[0-9]+$", "", part) for part in rest]
    return [architecture, *(parts[:2] if parts[:1] == ["apple"] else parts)]


def _os_version(triple: str) -> list[int]:
    return [int(number) for number in re.findall("[0-9]{1,9}", "".join(triple.split("-")[2:3]))]
