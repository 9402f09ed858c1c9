"""The fields of Android's wrapper header."""

from __future__ import annotations

import io
from collections.abc import Callable
from typing import NamedTuple

import construct

from ...bitstream import grammar

_TAGS = {0x4001: "compiler_version", 0x4002: "optimization_level"}


class Header(NamedTuple):
    target_api: int = 0
    compiler_version: int = 0
    optimization_level: int = 3


def read_header(header: bytes, warn: Callable[[str], None]) -> Header:
    """What is missing keeps its default. Apple's header ends before the target API, and Android 4.0's with it."""
    if len(header) < grammar.WRAPPER.sizeof() + construct.Int32ul.sizeof():
        return Header()
    stream = io.BytesIO(header.ljust(grammar.ANDROID_HEADER.sizeof(), b"\0"))
    fields = {"target_api": grammar.ANDROID_HEADER.parse_stream(stream).target_api}
    while stream.tell() < len(header):
        try:
            field = grammar.ANDROID_FIELD.parse_stream(stream)
        except construct.ConstructError:
            warn("skipped the wrapper's last field, which is cut short")
            break
        if field.tag in _TAGS and len(field.data) == 4:
            fields[_TAGS[field.tag]] = int.from_bytes(field.data, "little")
        elif field.tag in _TAGS:
            warn(f"skipped the wrapper's field {field.tag:#x}, which has {len(field.data)} bytes, not 4")
    return Header(**fields)
