"""What only some releases' verifiers reject, tried with the real LLVM and with pyir on both sides of each boundary."""

import re

import pytest

import pyir
from pyir.spec import debug_rules, verifier_rules
from pyir.spec.features import OPAQUE_POINTERS, TARGET_TYPES, TYPED_POINTERS, in_function
from pyir.spec.releases import BASELINE, DIALECTS
from pyir.spec.target_types import TARGET_KINDS


def rules_of(module):
    for name, value in vars(module).items():
        for key, entry in value.items() if isinstance(value, dict) else [("", value)]:
            rule = entry[-1] if isinstance(entry, tuple) else entry
            if isinstance(rule, verifier_rules.Rule):
                yield f"{name} {min(key) if isinstance(key, frozenset) else key}".strip(), rule


def sides(row):
    """The releases just inside and just outside each of its ends, or the newest if it has none."""
    ends = {row.since - 1, row.since, row.until, row.until + 1}
    return sorted(ends.intersection(DIALECTS)) or [DIALECTS[-1]]


CASES = [
    pytest.param(rule, release, id=f"{name}-{release}")
    for name, rule in [*rules_of(verifier_rules), *rules_of(debug_rules)]
    for release in sides(rule)
]


def assembled(llvm, release, text):
    """The release's bitcode, or None if it rejects the text or drops its debug info."""
    opaque = ["-opaque-pointers"] * (TYPED_POINTERS.exists_in(release) and "ptr" in re.findall(r"\w+", text))
    done = llvm(f"llvm-as-{release}", *opaque, input=text, check=False)
    return None if done.returncode or done.stderr else done.stdout


def loaded(text, release):
    module = pyir.loads(f'{text}\n!llvm.ident = !{{!99}}\n!99 = !{{!"clang version {release}.1.0"}}')
    if module.typed_pointers and OPAQUE_POINTERS.exists_in(release):
        module = pyir.loads(
            f'{text}\n@p = external global ptr\n!llvm.ident = !{{!99}}\n!99 = !{{!"clang version {release}.1.0"}}'
        )
    module.dialect = release
    return module


def faults(text, release):
    try:
        return [fault.message for fault in pyir.verify(loaded(text, release))]
    except pyir.Error as error:
        return [error.message]


@pytest.mark.parametrize("rule, release", CASES)
def test_llvm_has_a_rule_exactly_where_its_row_says(llvm, rule, release):
    assert (assembled(llvm, release, rule.example) is None) == rule.exists_in(release)


@pytest.mark.parametrize("rule, release", CASES)
def test_pyir_has_a_rule_exactly_where_its_row_says(rule, release):
    found = faults(rule.example, release)
    assert any(rule.what in message for message in found) if rule.exists_in(release) else not found, found


LAYOUT = 'target datalayout = "p:16:16-a:8:32"\n'


@pytest.mark.parametrize(
    "kind, release",
    [
        pytest.param(kind, release, id=f"{kind.name}-{release}")
        for kind in TARGET_KINDS
        for release in sides(kind)
        if TARGET_TYPES.exists_in(release)
    ],
)
def test_a_target_type_has_the_uses_and_alignment_that_llvm_gives_it(llvm, kind, release):
    type = f'target("{kind.name}"{kind.parameters})'
    for text in (
        f"@v = external global {type}",
        f"declare void @f(<2 x {type}>)",
        f"define {type} @f() {{\nret {type} zeroinitializer\n}}",
        in_function(f"select i1 true, {type} %x, {type} %x", f"{type} %x"),
        in_function(f"alloca {type}"),
        in_function(f"load {type}, ptr %p", "ptr %p"),
    ):
        bitcode = assembled(llvm, release, LAYOUT + text)
        assert (bitcode is None) == bool(faults(LAYOUT + text, release)), text
        if bitcode is not None:
            assert alignments(str(loaded(LAYOUT + text, release))) == alignments(str(pyir.loads(bitcode))), text


def alignments(text):
    return re.findall(r"align (\d+)", text)


@pytest.mark.parametrize("release", DIALECTS[-3:])
@pytest.mark.parametrize("layout", ["", "i8:8:32", "i1:8:16-i8:8:32-a:16", "ve-v128:64-i32:16"])
def test_an_access_without_an_alignment_gets_llvms(llvm, layout, release):
    types = """i1; [2 x i1]; {i1}; <2 x i32>; <4 x i32>; <16 x i64>; <vscale x 4 x i64>; <{target("spirv.A"), i8}>;
    {i8, {[2 x target("spirv.A")]}}"""
    body = "\n".join(f"alloca {type}\nload {type}, ptr %p" for type in types.split(";"))
    text = f'target datalayout = "{layout}"\n{in_function(body, "ptr %p")}'
    bitcode = assembled(llvm, release, text)
    assert (bitcode is None) == bool(faults(text, release))
    assert bitcode is None or alignments(str(loaded(text, release))) == alignments(str(pyir.loads(bitcode)))


@pytest.mark.parametrize("release", [BASELINE, DIALECTS[-1]])
def test_a_data_layout_is_valid_where_llvm_takes_it(llvm, release):
    layouts = """
    i32:0 f32:0 v64:0 p:32:0 p:32:32:0 a64:64 a0:64 a:0 a:0:0 a:64:0 i32:8:0 i32:64:32 i0:8 S4 S24 S65536 Fi0 Fn8 ni
    ni:0 ni:1 n8:0 m:q me:e s0:64 p:32:32:32:0 p:32:64:32 p:32:65536 pu:64:64 pe0:64:64 pn1:64:64 pzo1:64:64 po:64:64
    p(A):64:64 p():64:64 p(ab):64:64 p(a):64:64-p1(a):64:64 ve:8 e-
    """
    for layout in layouts.split():
        text = f'target datalayout = "{layout}"'
        assert (assembled(llvm, release, text) is None) == bool(faults(text, release)), layout
