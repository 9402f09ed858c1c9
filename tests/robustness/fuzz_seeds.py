"""The sound inputs that the fuzzer starts from, and the damaged ones that it makes of them."""

import io
import random
import re
import struct
import warnings
import zipfile
from functools import cache
from pathlib import Path

from fuzz_mutations import mutate_bytes, mutate_map, mutate_text
from fuzz_records import mutate_records

import pyir
from pyir import bitstream, containers

ROOT = Path(__file__).resolve().parents[2]
KINDS = {"records": 38, "text": 38, "bits": 10, "container": 9, "map": 5}  # With each one's share of the inputs.
_LARGEST_SEED = 16_000


def archive(*members):
    rows = [f"{f'{n}.o/':16}{0:<12}{0:<6}{0:<6}{644:<8}{len(data):<10}`\n".encode() for n, data in enumerate(members)]
    return b"!<arch>\n" + b"".join(row + data + b"\n" * (len(data) % 2) for row, data in zip(rows, members))


def zipped(data, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as package:
        package.writestr(zipfile.ZipInfo("a.bc"), data, method)
    return buffer.getvalue()


def fat(data):
    return struct.pack(">7I", 0xCAFEBABE, 1, 7, 3, 28, len(data), 2) + data


def wrapped(data):
    return struct.pack("<5I", 0x0B17C0DE, 0, 20, len(data), 7) + data


def shader(data):
    part = struct.pack("<II4sIII", 0x60, len(data) // 4 + 6, b"DXIL", 0x100, 16, len(data)) + data
    return b"DXBC" + bytes(16) + struct.pack("<4I4sI", 1, 44 + len(part), 1, 36, b"DXIL", len(part)) + part


WRAPPINGS = (
    archive, zipped, fat, wrapped, shader,
    lambda data: zipped(fat(archive(data, wrapped(data))), zipfile.ZIP_STORED),
)  # fmt: skip


@cache
def _blocks(data):
    """The tree of a seed's bitcode, or of the bitcode that pyir writes for its text. None if there is none."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            if containers.is_container(data):
                data = next(containers.find_modules(data, path="seed")).data
            elif not bitstream.is_bitcode(data):
                data = pyir.dumps(pyir.loads(data), format="bitcode")
        return bitstream.scan_blocks(data)
    except pyir.Error:
        return None


class Seeds:
    """The project's own fixtures, and the small files under `folders`."""

    def __init__(self, folders=()):
        self.texts, self.bitcode, self.containers, self.maps = [], [], [], []
        for folder in (ROOT / "tests", ROOT / "docs/examples", *folders):
            for path in sorted(Path(folder).rglob("*")):
                if path.is_file() and path.suffix != ".pyc" and 0 < path.stat().st_size <= _LARGEST_SEED:
                    self._add(path)
        for case in (ROOT / "tests/analysis/rules.txt").read_bytes().split(b"\n== ")[1:]:
            self.texts.append(re.sub(rb"<<(.*?)~.*?>>", rb"\1", case.partition(b"\n")[2], flags=re.DOTALL))
        # A tiny text has little to damage, and a long one is slow.
        self._text_weights = [min(len(text), 1500) for text in self.texts]

    def _add(self, path):
        data = path.read_bytes()
        if bitstream.is_bitcode(data):
            self.bitcode.append(data)
        elif containers.is_container(data):
            self.containers.append(data)
        elif path.suffix == ".ll":
            self.texts.append(re.sub(rb"(?m)^\s*;.*\n", b"", data))
        elif path.suffix == ".yaml":
            self.maps.append(data)

    def _text(self, chance):
        return chance.choices(self.texts, self._text_weights)[0]

    def _damaged_records(self, chance):
        while True:
            pool = chance.choice((self.bitcode, self.bitcode, self.containers or self.bitcode, None, None, None))
            if blocks := _blocks(chance.choice(pool) if pool else self._text(chance)):
                return mutate_records(chance, blocks)

    def damaged(self, seed, number):
        """(kind, data). It depends on nothing but the seed files and the two numbers."""
        chance = random.Random(f"{seed}/{number}")
        (kind,) = chance.choices(list(KINDS), KINDS.values())
        if kind == "records":
            return kind, self._damaged_records(chance)
        if kind == "text":
            return kind, mutate_text(chance, self._text(chance), self._text(chance))
        if kind == "bits":
            return kind, mutate_bytes(chance, chance.choice(self.bitcode))
        if kind == "map":
            return kind, mutate_map(chance, chance.choice(self.maps), chance.choice(self.maps))
        wrap, roll = chance.choice(WRAPPINGS), chance.random()
        if roll < 0.2:
            return kind, wrap(self._damaged_records(chance))
        found = roll < 0.7 and self.containers
        return kind, mutate_bytes(chance, chance.choice(found) if found else wrap(chance.choice(self.bitcode)))
