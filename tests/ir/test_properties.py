"""Random edits keep use-lists exact, and random modules survive both formats."""

from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

import pyir
from pyir import ir

EDITS = ("add", "add", "burst", "phi", "set", "replace", "erase", "move", "split", "rename", "clone", "constant")
edits = st.lists(st.tuples(st.sampled_from(EDITS), st.integers(0, 999), st.integers(0, 999)), max_size=40)


def edited(steps):
    """A module whose `f` is one path of blocks, so that a value dominates all that follows it."""
    module = ir.Module()
    i32 = module.types.i32
    function = module.add_function("f", module.types.function(i32, [i32]))
    ir.Builder(function.add_block()).ret(function.args[0])
    for edit, first, second in steps:
        instructions = list(function.instructions)
        at = instructions[first % len(instructions)]
        earlier = [function.args[0], *(each for each in instructions[: instructions.index(at)] if each.type is i32)]
        value = earlier[second % len(earlier)]
        if isinstance(at, ir.Phi):
            continue
        if edit in ("add", "burst"):
            for _ in range(20 if edit == "burst" else 1):
                ir.Builder(before=at).add(value, earlier[-1], "n" * (second % 2))
        elif edit == "phi":
            head = at.block
            ir.Builder(before=head.split(at).instructions[0]).phi(i32, [(value, head)])
        elif edit in ("set", "constant") and at.operands[0].type is i32:
            at.set_operand(0, value if edit == "set" else ir.constant(i32, first - second))
        elif edit == "replace" and at.type is i32:
            at.replace_all_uses_with(value)
        elif edit == "erase" and at.type is i32:
            at.replace_with(value)
        elif edit == "move" and at.type is i32 and not at.is_used:
            at.move_before(instructions[-1])
        elif edit == "split":
            at.block.split(at, "n")
        elif edit == "rename":
            value.name = function.unique_name(f'odd "name" {second}\u00e9')
        elif edit == "clone":
            ir.clone_function(function)
    return module


@given(edits)
def test_use_lists_match_a_recount(steps):
    module = edited(steps)
    for function in module.functions:
        values = [*function.args, *function.blocks, *function.instructions]
        recount = Counter((operand, user) for user in values for operand in user.operands if operand.function)
        assert Counter((value, user) for value in values for user in value._user_list()) == recount
        assert all(function.get(value.name) is value for value in values if value.name)
    assert pyir.verify(module) == []


@given(edits)
def test_round_trips(steps):
    def body(module):
        return [line.partition(";")[0].rstrip() for line in str(module).splitlines() if "source_filename" not in line]

    module = edited(steps)
    assert "".join(body(pyir.loads(pyir.dumps(module)))) == "".join(body(module))
    assert "".join(body(pyir.loads(pyir.dumps(module, format="bitcode")))) == "".join(body(module))
