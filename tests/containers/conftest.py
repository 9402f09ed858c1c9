import struct

import pytest

from pyir._fast.bitwriter import BitWriter
from pyir.spec import codes


def _bitcode(*names):
    """A module that defines these variables, with its names in a value symbol table."""
    out = BitWriter()
    out.raw(b"BC\xc0\xde")
    out.enter(codes.BLOCK_MODULE, 3)
    out.enter(codes.BLOCK_TYPE, 4)
    for code, operands in ((codes.TYPE_NUMENTRY, [2]), (codes.TYPE_INTEGER, [32]), (codes.TYPE_POINTER, [0, 0])):
        out.record(code, operands)
    out.leave()
    for _ in names:
        out.record(codes.MODULE_GLOBALVAR, [1, 0, len(names) + 1, 0, 0, 0])
    out.enter(codes.BLOCK_CONSTANTS, 4)
    out.record(codes.CST_SETTYPE, [0])
    out.record(codes.CST_NULL, [])
    out.leave()
    out.enter(codes.BLOCK_VALUE_SYMTAB, 4)
    for number, name in enumerate(names):
        out.record(codes.VST_ENTRY, [number, *name.encode()])
    out.leave()
    out.leave()
    return out.getvalue()


def _archive(*members):
    """A GNU archive with no index. Every name goes in the table of long names."""

    def record(label, data):
        return f"{label:16}{0:<12}{0:<6}{0:<6}{644:<8}{len(data):<10}`\n".encode() + data + b"\n" * (len(data) % 2)

    names, records = b"", b""
    for name, data in members:
        records += record(f"/{len(names)}", data)
        names += name.encode() + b"/\n"
    return b"!<arch>\n" + record("//", names) + records


def _shader(**parts):
    offsets, body = [], b""
    for name, data in parts.items():
        if data.startswith(b"BC"):
            data = struct.pack("<II4sIII", 0x60, len(data) // 4 + 6, b"DXIL", 0x100, 16, len(data)) + data
        offsets.append(32 + 4 * len(parts) + len(body))
        body += name.encode() + struct.pack("<I", len(data)) + data
    size = 32 + 4 * len(parts) + len(body)
    return b"DXBC" + bytes(16) + struct.pack(f"<III{len(parts)}I", 1, size, len(parts), *offsets) + body


@pytest.fixture(scope="session")
def bitcode():
    return _bitcode


@pytest.fixture(scope="session")
def archive():
    return _archive


@pytest.fixture(scope="session")
def shader():
    return _shader


@pytest.fixture
def compile_c(llvm, tmp_path):
    """Compiles C to a file of this name, and returns its path."""

    def run(name, source, *flags, target="x86_64-linux-gnu"):
        llvm("clang-22", f"--target={target}", "-c", *flags, "-xc", "-", "-o", tmp_path / name, input=source)
        return tmp_path / name

    return run
