"""Damaged old bitcode, and the old bitcode that others made."""

import contextlib
import random

import pytest
from old_bitcode import Block, encode
from test_legacy_bodies import switch_of_ranges, with_pads
from test_legacy_intrinsics import CASES, calling
from test_legacy_metadata import SCALAR_TYPES, debug_info_of_3_7, script_with_old_debug_info, with_attachment
from test_legacy_modules import linked_list

import pyir
from pyir import bitstream, containers

pytestmark = pytest.mark.filterwarnings("ignore::pyir.errors.InputWarning")


def editable(block, records):
    """The tree with lists for records, each of which is added to `records` too."""
    entries = []
    for entry in block.entries:
        if not isinstance(entry, bitstream.Block):
            records.append([entry.code, *entry.operands])
            entries.append(records[-1])
        elif entry.id:
            entries.append(editable(entry, records))
    return Block(block.id, *entries)


def damaged(data, generator, count):
    """Copies of the bitcode, each with a sound bitstream and a record or two that make no sense."""
    records = []
    blocks = [editable(block, records) for block in bitstream.scan_blocks(data)]
    for _ in range(count):
        chosen = [(record, record[:]) for record in generator.sample(records, generator.randint(1, 2))]
        for record, _ in chosen:
            at = generator.randrange(len(record))
            number = generator.choice([0, 1, record[at] + 1, generator.randrange(48), generator.randrange(12)])
            edits = [[number]] * 4 + ([[], [number, record[at]], [(1 << 32) - 1], [(1 << 64) - 1]] if at else [])
            record[at : at + 1] = generator.choice(edits)
        yield encode(*blocks)
        for record, original in chosen:
            record[:] = original


def samples():
    yield from (linked_list()[0], with_pads(1), switch_of_ranges("i8", 1, 0, 8, 12), script_with_old_debug_info())
    yield from (debug_info_of_3_7() for _ in range(8))
    yield with_attachment("tbaa", *SCALAR_TYPES, (8, 1, 2, 1, 1))
    yield from (calling(f"llvm.{name}", signature) for name, signature, _ in CASES)


def test_damage_raises_only_pyir_errors():
    generator = random.Random(27)
    outcomes = set()
    for old in samples():
        for data in damaged(old.encode(), generator, 25):
            printed = False
            with contextlib.suppress(pyir.Error):
                printed = bool(pyir.dumps(pyir.loads(data, lazy=generator.random() < 0.3)))
            outcomes.add(printed)
    assert outcomes == {True, False}


@pytest.mark.parametrize("folder", ["renderscript", "dxil", "symbol-rewriter"])
def test_every_module_loads_and_prints(shared, folder):
    bodies = 0
    for path in sorted((shared / "corpus" / folder).rglob("*")):
        data = path.read_bytes() if path.is_file() and path.parent.name != "sm5-no-bitcode" else b""
        if bitstream.is_bitcode(data) or containers.is_container(data) or path.suffix == ".ll":
            for module in pyir.load_all(path):
                defined = sum(not function.is_declaration for function in module.functions)
                assert pyir.dumps(module).count("\ndefine ") == defined, path
                bodies += defined
    assert bodies
