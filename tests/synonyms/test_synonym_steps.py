"""Facts, and the conditions under which a use may be replaced."""

from dataclasses import dataclass
from pathlib import Path

import pytest

import pyir
from pyir import ir
from pyir.tools import synonyms
from pyir.tools.synonyms import Construct, CopyValue, DataDescriptor, Extract, FactManager, ReplaceUse, Shuffle

GUARDS = Path(__file__).with_name("guards")
ALLOWED = {"array-index", "musttail-arg", "pointer-arg"}


def body(module):
    return [each for function in module.functions for each in function.instructions]


@pytest.mark.parametrize("name", sorted(path.name.split(".")[0] for path in GUARDS.glob("*.before.ll")))
def test_guard(name):
    """Tries to make the one replacement that the `after` file shows, with the fact granted."""
    module = pyir.load(GUARDS / f"{name}.before.ll")
    before, after = (
        [line.strip() for line in (GUARDS / f"{name}.{side}.ll").read_text().splitlines()]
        for side in ("before", "after")
    )
    old = next(line for line in before if line not in after)
    facts = FactManager(module)
    user, index = {
        "alloca-size": ("alloca", 0), "array-index": ("getelementptr", 2), "struct-index": ("getelementptr", 2),
        "immarg": ("ctlz", 1), "intrinsic-callee": ("trap", 0), "landingpad-clause": ("landingpad", 0),
        "lifetime-old": ("lifetime", 1), "phi-duplicate": ("phi", 1), "phi-extract-before": ("phi", 0),
        "shuffle-mask": ("shufflevector", 2), "switch-case": ("switch", 2),
    }.get(name, ("ret" if old.startswith("ret") else "call", 0))  # fmt: skip
    user = [each for each in body(module) if user in str(each)][-1]
    value, function = user.operands[index], user.function
    value_id, user_id = facts.ids.of_operand(user, index), facts.ids.of(user)
    text = str(module)
    if name == "phi-extract-before":
        synonym, path = function.get("c"), (0,)
    elif function.get("s") is None:
        # The `after` file adds the synonym too. Where that is allowed, the replacement must be refused.
        if not CopyValue(value_id, user_id, "s").apply(module, facts):
            assert str(module) == text and name not in ALLOWED
            return
        synonym, path, text = facts.ids.value("s"), (), str(module)
    else:
        synonym, path = function.get("s"), ()
    facts.add_synonym(DataDescriptor(value), DataDescriptor(synonym, path))
    step = ReplaceUse(value_id, user_id, index, facts.ids.of(synonym), path, temporary="t" if path else None)
    applied = step.apply(module, facts)
    if name == "phi-duplicate":  # Not as in the `after` file: both entries change.
        assert user.operands == (synonym, synonym)
    elif name == "phi-extract-before":  # Not as in the `after` file: the temporary ends the incoming block.
        assert user.operands[0].next is user.blocks[0].terminator
    else:
        assert applied == (name in ALLOWED), step.why_not(module, facts)
        assert (str(module) == text) == (not applied)
    assert not applied or pyir.verify(module) == []


SOURCE = """
define <2 x i32> @f(i32 %x, <2 x i32> %v, i1 %c) memory(none) nosync {
entry:
  %sum = add i32 %x, 1
  br i1 %c, label %side, label %done
side:
  %twice = mul i32 %x, 2
  br label %done
done:
  %w = insertelement <2 x i32> %v, i32 %x, i32 0
  ret <2 x i32> %w
}
define void @caller() memory(none) {
  %r = call <2 x i32> @f(i32 0, <2 x i32> zeroinitializer, i1 true) memory(none)
  ret void
}
"""
X, V, SUM, TWICE, W = "0:a0", "0:a1", "0:0", "0:2", "0:4"


@pytest.fixture
def module():
    return pyir.loads(SOURCE)


def test_facts_are_closed(module):
    facts = FactManager(module)
    steps = [
        Construct((X, V), SUM, "pair"),
        CopyValue("pair", SUM, "copy"),
        Construct(("copy", "copy"), SUM, "both", "array"),
        Extract("both", (1, 1, 0), SUM, "lane"),
    ]
    assert all(step.apply(module, facts) for step in steps)

    def part(id, *path):
        return DataDescriptor(facts.ids.value(id), path)

    assert facts.are_synonyms(part("both", 0, 0), part(X)) and facts.are_synonyms(part(V, 0), part("lane"))
    assert not facts.are_synonyms(part(V, 1), part("lane")) and not facts.are_synonyms(part(X), part("lane"))
    expected = {part(X), part("pair", 0), part("copy", 0), part("both", 0, 0), part("both", 1, 0)}
    assert sorted(facts.synonyms(part(X)), key=repr) == sorted(expected, key=repr)


@pytest.mark.parametrize(
    "step, reason",
    [
        (ReplaceUse(X, W, 1, SUM), "not known"),
        (ReplaceUse(X, W, 1, "late"), "dominate"),
        (ReplaceUse(X, W, 0, "early"), "does not hold"),
        (ReplaceUse(X, W, 9, "early"), "does not hold"),
        (ReplaceUse(X, "early", 1, "early"), "defined by the using"),
        (ReplaceUse(X, W, 1, "early", temporary="t"), "temporary"),
        (ReplaceUse(X, W, 1, "pair", (0,)), "temporary"),
        (ReplaceUse(X, W, 1, "pair", (0,), temporary="early"), "not fresh"),
        (ReplaceUse(X, W, 1, "pair", (5,), temporary="t"), "no member"),
        (ReplaceUse(V, W, 0, "wide", (0,), 2, "t"), "not known"),
        (ReplaceUse(X, W, 1, "gone"), "no value"),
        (CopyValue(TWICE, W, "t"), "dominate"),
        (CopyValue(X, "1:0", "t"), "dominate"),
        (CopyValue(X, W, "0:1"), "not fresh"),
    ],
)
def test_a_step_that_does_not_apply_says_why_and_changes_nothing(module, step, reason):
    facts = FactManager(module)
    setup = [CopyValue(X, SUM, "early"), CopyValue(X, TWICE, "late"), Construct((X,), SUM, "pair")]
    assert all(each.apply(module, facts) for each in (*setup, Shuffle(V, V, (1, 0, 1), SUM, "wide")))
    text = str(module)
    assert reason in step.why_not(module, facts)
    assert not step.is_applicable(module, facts) and not step.apply(module, facts) and str(module) == text


def test_a_run_of_lanes_inside_a_struct(module):
    steps = [
        Shuffle(V, V, (1, 0, 1), SUM, "wide"),
        Construct(("wide",), SUM, "box"),
        ReplaceUse(V, W, 0, "box", (0, 1), 2, "t"),
    ]
    assert synonyms.replay(module, steps) == steps
    run = module.functions["f"].get("w").vector
    assert run.mask.to_python() == [1, 2] and run.left.opcode == "extractvalue"
    assert pyir.verify(module) == []


def test_a_volatile_load_withdraws_the_promises_that_it_breaks(module):
    assert CopyValue(X, SUM, "t", opaque=True).apply(module, FactManager(module))
    assert "load volatile" in str(module) and "memory(" not in str(module) and "nosync" not in str(module)


@dataclass(frozen=True)
class Reverse(synonyms.Transformation):
    kind = "reverse-twice"
    value: str
    before: str
    fresh: str

    def plan(self, facts):
        value, place = facts.ids.value(self.value), facts.ids.instruction(self.before)
        if value.type is not facts.module.types.i32 or not facts.dominators(place).dominates_instruction(value, place):
            raise synonyms.NotApplicable("needs an i32")

        def edit():
            swap = facts.module.declare("llvm.bswap.i32", facts.module.types.function(value.type, [value.type]))
            build = ir.Builder(before=place)
            facts.ids.bind(self.fresh, copy := build.call(swap, [build.call(swap, [value])]))
            facts.add_synonym(DataDescriptor(value), DataDescriptor(copy))

        return edit


def test_users_add_their_own_steps():
    source = "define i32 @f(i32 %x) {\n %y = add i32 %x, 1\n ret i32 %y\n}"
    module, again = pyir.loads(source), pyir.loads(source)
    steps = synonyms.fuzz(module, 1, 100, proposers=[lambda site: Reverse(site.id, site.before, site.fresh)])
    stored = synonyms.Log("digest", tuple(steps)).dumps()
    assert synonyms.replay(again, synonyms.Log.loads(stored, kinds=[Reverse]).transformations) == steps
    assert "bswap" in str(module) and str(again) == str(module)
    with pytest.raises(pyir.Error, match="unknown kind 'reverse-twice'"):
        synonyms.Log.loads(stored)
