"""The verifier's quick pass must never pass a module in which looking at everything finds a fault."""

import random
from pathlib import Path

import pytest

import pyir
from pyir import ir
from pyir.analysis.verify import all_faults, is_plainly_valid

FIELDS = {
    "align": [0, 3, 8.0, 1 << 40],
    "ordering": ["acquire", "release", "never"],
    "sync_scope": ["agent"],
    "predicate": ["oeq", "eq"],
    "tail": ["musttail", "tail"],
    "convention": [76],
    "flags": [1, 1 << 9, 1 << 18],
    "indices": [(9,)],
}


def nodes_of(module, instructions):
    pending = [node for nodes in module.named_metadata.values() for node in nodes]
    pending += [each.location for each in instructions if each.location]
    pending += [record.variable for each in instructions for record in each.debug_records]
    pending += [node for each in instructions for _, node in each.attachments]
    found = {}
    while pending:
        if (node := pending.pop()) not in found:
            found[node] = None
            pending += node.children
    return list(found)


def edit_field(pick, instructions, nodes):
    """Constructors check nothing, so this passes the setters by."""
    name = pick(list(FIELDS))
    slot = name if name == "indices" else f"_{name}"
    setattr(pick([each for each in instructions if hasattr(each, slot)]), slot, pick(FIELDS[name]))


def swap_field(pick, instructions, nodes):
    name = pick(["attributes", "location", "source_type", "allocated_type", "function_type"])
    holders = [each for each in instructions if hasattr(each, name)]
    setattr(pick(holders), name, getattr(pick(holders), name))


def swap_operand(pick, instructions, nodes):
    user = pick(instructions)
    position = pick(range(len(user.operands)))
    donors = pick([instructions, list(user.function.instructions)])
    user._replace_operand(position, pick([operand for each in donors for operand in each.operands]))


def move(pick, instructions, nodes):
    moved = pick(instructions)
    moved.move_before(pick([each for each in moved.function.instructions if each is not moved]))


def attach(pick, instructions, nodes):
    kind, node = pick([pair for each in instructions for pair in each.attachments])
    pick(instructions).metadata[kind] = pick([node, pick(nodes)])


def edit_node(pick, instructions, nodes):
    slots = pick([each for each in nodes if isinstance(each, (ir.DINode, ir.MDTuple))]).slots
    slots[pick(range(len(slots)))] = pick([None, 0, -1, 1 << pick(range(30)), "", "x", pick(nodes), pick(nodes)])


def edit_location(pick, instructions, nodes):
    location = pick([each for each in nodes if isinstance(each, ir.DILocation)])
    setattr(location, pick(["scope", "inlined_at"]), pick(nodes))


def edit_record(pick, instructions, nodes):
    records = [record for each in instructions for record in each.debug_records]
    record, position = pick(records), pick(range(3))
    record.operands[position] = pick(records).operands[pick([position, pick(range(3))])]


EDITS = [edit_field, swap_field, swap_operand, move, attach, edit_node, edit_location, edit_record]


@pytest.mark.parametrize("edit", EDITS)
def test_a_fault_in_a_repeated_shape_is_found(edit):
    data = (Path(__file__).parent / "repetitive.bc").read_bytes()
    assert is_plainly_valid(pyir.loads(data))
    faulty = 0
    for seed in range(60):
        module = pyir.loads(data)
        instructions = [each for function in module.functions for each in function.instructions]
        try:
            edit(random.Random(seed).choice, instructions, nodes_of(module, instructions))
        except (pyir.IRError, IndexError, AttributeError):
            continue
        if faults := all_faults(module):
            faulty += 1
            assert not is_plainly_valid(module), f"seed {seed}: {faults[0].message}"
    assert faulty >= 5
