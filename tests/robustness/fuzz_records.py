"""Damages bitcode record by record, and encodes it again as a sound bitstream."""

from collections import defaultdict
from itertools import pairwise

from pyir._fast.bitwriter import BitWriter
from pyir._fast.cursor import BLOB, FIXED, LITERAL, VBR
from pyir.bitstream import Block, Record
from pyir.spec import codes

EDGES = [(1 << bits) + step for bits in (7, 8, 16, 23, 24, 31, 32, 63) for step in (-1, 0, 1)] + [(1 << 64) - 1]
PRODUCERS = [b"LLVM%d.0.0" % release for release in (3, 4, 7, 11, *range(14, 24))] + [b"APPLE_1", b""]


def encode(blocks):
    out = BitWriter()
    out.raw(b"BC\xc0\xde")
    for block in blocks:
        _write_block(out, block)
    return out.getvalue()


def _write_block(out, block):
    """Only blobs are abbreviated. A metadata index is worked out again, so that lazy loading can follow it."""
    out.enter(block.id, 10)
    starts = None
    for entry in block.entries:
        if isinstance(entry, Block):
            if entry.id != codes.BLOCK_INFO:
                _write_block(out, entry)
        elif entry.blob is not None:
            fields = ((LITERAL, entry.code), *[(VBR, 6)] * len(entry.operands), (BLOB, 0))
            out.blob(entry.code, entry.operands, out.define(fields), entry.blob)
        elif (block.id, entry.code) == (codes.BLOCK_METADATA, codes.METADATA_INDEX_OFFSET):
            out.record(entry.code, [0, 0], out.define(((LITERAL, entry.code), (FIXED, 32), (FIXED, 32))))
            starts = [out.tell()]
        elif starts and entry.code == codes.METADATA_INDEX:
            out.patch(starts[0] - 64, out.tell() - starts[0])
            out.record(entry.code, [after - before for before, after in pairwise(starts)])
            starts = None
        else:
            if starts:
                starts.append(out.tell())
            out.record(entry.code, entry.operands)
    out.leave()


def _copy(block, places):
    """Adds (list, entry) to `places` under each entry's kind, so that rare kinds are chosen as often as common ones."""
    entries = []
    for entry in block.entries:
        if isinstance(entry, Block):
            entry = _copy(entry, places)
            places["blocks"].append((entries, entry))
        elif block.id not in (codes.BLOCK_INFO, codes.BLOCK_SYMTAB):
            places[block.id, entry.code].append((entries, entry))
        entries.append(entry)
    return Block(block.id, entries)


def _number(chance, old, neighbours):
    near = (old + chance.choice((-2, -1, 1, 2)), old ^ 1 << chance.randrange(8), old ^ 1 << chance.randrange(64))
    small = (0, 1, chance.randrange(12), chance.randrange(12), chance.randrange(80), chance.choice(neighbours))
    forward = (1 << 32) - chance.randint(1, 8)  # Operands count backwards, modulo 2**32.
    return chance.choice((*near, near[0], *small, forward, chance.choice(EDGES))) % (1 << 64)


def _damage_record(chance, record):
    operands, roll = list(record.operands), chance.random()
    if record.blob and roll < 0.5:
        at = chance.randrange(len(record.blob))
        rest = record.blob[at + 1 :] if roll < 0.4 else b""
        return record._replace(blob=record.blob[:at] + chance.randbytes(1) + rest)
    if roll > 0.92:
        return record._replace(code=chance.randrange(70))
    at = chance.randrange(min(len(operands), chance.choice((3, 24, 999)))) if operands else 0
    if not operands or roll > 0.86:
        operands += [_number(chance, 0, operands or [0]) for _ in range(chance.randint(1, 3))]
    elif roll > 0.80:
        del operands[at:]
    elif roll > 0.76:
        operands[at : at + 1] = chance.choice(([], [operands[at]] * 2))
    else:
        operands[at] = _number(chance, operands[at], operands)
    return record._replace(operands=operands)


def mutate_records(chance, blocks):
    places = defaultdict(list)
    blocks = [_copy(block, places) for block in blocks]
    kinds = list(places)
    weights = [min(len(places[kind]), 6) for kind in kinds]
    for kind in chance.choices(kinds, weights, k=chance.choice((1, 1, 1, 2, 3))):
        entries, entry = chance.choice(places[kind])
        at = next((at for at, each in enumerate(entries) if each is entry), None)
        roll = chance.random()
        if at is None:
            continue
        if roll < 0.05:
            del entries[at]
        elif roll < 0.10:
            entries.insert(chance.randint(0, len(entries)), entry)
        elif roll < 0.16 or (kind == "blocks" and roll < 0.7):
            other = chance.randrange(len(entries))
            entries[at], entries[other] = entries[other], entry
        elif kind == "blocks":
            entries[at] = entry._replace(id=chance.randrange(8, 27))
        else:
            entries[at] = _damage_record(chance, entry)
    if blocks[0].id == codes.BLOCK_IDENTIFICATION and chance.random() < 0.1:
        blocks[0].entries[:1] = [Record(codes.IDENTIFICATION_STRING, list(chance.choice(PRODUCERS)))]
    return encode(blocks)
