"""The verifier, on pairs of a valid and a faulty module, and on what only the API can build."""

import re
from pathlib import Path

import pytest

import pyir
from pyir import ir
from pyir.spec.releases import DEFAULT, NEWEST
from pyir.transform import strip_debug

CHOICE = re.compile(r"<<(.*?)~(.*?)>>")


def cases_in(name, release):
    named = f'\n!llvm.ident = !{{!99}}\n!99 = !{{!"clang version {release}.1.0"}}' * (release != DEFAULT)
    return [
        pytest.param(release, message, CHOICE.sub(r"\1", body) + named, CHOICE.sub(r"\2", body) + named, id=message)
        for case in Path(__file__).with_name(name).read_text().split("\n== ")[1:]
        for message, body in [case.split("\n", 1)]
    ]


CASES = cases_in("rules.txt", DEFAULT) + cases_in("newest_rules.txt", NEWEST)
SOURCE = """
@v = global i32 0
define i32 @f(i32 %a) {
entry:
  %x = add i32 %a, 1
  %y = mul i32 %x, %x
  ret i32 %y
}
define i32 @g(i32 %b) {
  %r = call i32 @f(i32 %b)
  ret i32 %r
}
"""


@pytest.mark.parametrize(("release", "message", "good", "bad"), CASES)
def test_only_the_faulty_module_is_faulted(release, message, good, bad):
    assert pyir.verify(pyir.loads(good)) == []
    assert message in pyir.verify(pyir.loads(bad))[0].message


@pytest.mark.parametrize(("release", "message", "good", "bad"), CASES)
def test_llvm_agrees(llvm, release, message, good, bad):
    assert llvm(f"llvm-as-{release}", input=good, check=False).stderr == b""
    assert llvm(f"llvm-as-{release}", input=bad, check=False).stderr != b""


def foreign_constant():
    return ir.const_int(ir.Module().types.i32, 1)


def junk_tuple():
    node = ir.MDTuple()
    node.operands.append(1.5)
    return node


MISUSES = {
    "malformed value": lambda m, f: setattr(m.functions["g"].get("r"), "bundle_sizes", (5,)),
    "cannot be empty": lambda m, f: f.add_block("empty"),
    "must end in a terminator": lambda m, f: f.entry.terminator.erase(),
    "not in any block": lambda m, f: f.get("x").detach(),
    "does not dominate": lambda m, f: f.get("x").move_after(f.get("y")),
    "is not in the module": lambda m, f: setattr(f, "comdat", ir.Comdat("c")),
    "no built-in attribute": lambda m, f: setattr(
        f.args[0], "attributes", ir.AttributeSet.from_stored([("nonul", None)])
    ),
    "kind of tail call": lambda m, f: setattr(m.functions["g"].get("r"), "_tail", "yes"),
    "must be a DILocation": lambda m, f: setattr(f.get("x"), "_location", 12),
    "must be a node, a ValueAsMetadata": lambda m, f: m.named_metadata.update(n=[junk_tuple()]),
    "another module": lambda m, f: m.named_metadata.update(n=[ir.MDTuple([ir.ValueAsMetadata(foreign_constant())])]),
}


@pytest.mark.parametrize("message", MISUSES)
def test_a_misuse_of_the_api_is_reported_and_printable(message):
    module = pyir.loads(SOURCE)
    MISUSES[message](module, module.functions["f"])
    assert message in str(pyir.verify(module)[0])


def test_a_diagnostic_names_the_function_and_shows_the_instruction():
    module = pyir.loads(SOURCE, name="a.ll")
    function = module.functions["f"]
    function.get("x").move_after(function.get("y"))
    (fault,) = pyir.verify(module)
    assert (fault.function, fault.instruction) == (function, function.get("y"))
    assert str(fault) == "a.ll: in @f: error: %x does not dominate this use\n  %y = mul i32 %x, %x"


def test_rules_follow_the_dialect():
    module = pyir.loads("define i8 @f(i8 %x) {\n  %y = or disjoint i8 %x, 1\n  ret i8 %y\n}")
    assert pyir.verify(module) == []
    module.dialect = 17
    assert "LLVM 17" in pyir.verify(module)[0].message


def test_long_chains_need_no_recursion():
    count = 3000
    lines = [
        f"%t{n} = type {{ %t{n + 1} }}\n@a{n} = alias i8, ptr @a{n + 1}\n!{n} = !{{!{n + 1}}}" for n in range(count)
    ]
    lines += [f"%t{count} = type {{ i8 }}\n@a{count} = global %t0 zeroinitializer\n!{count} = !{{}}\n!n = !{{!0}}"]
    lines += [
        "define void @f() {",
        *[f"b{n}:\n  br label %b{n + 1}" for n in range(count)],
        f"b{count}:\n  ret void\n}}",
    ]
    assert pyir.verify(pyir.loads("\n".join(lines))) == []


def test_an_intrinsic_has_no_rules_before_its_release():
    module = pyir.loads(
        "declare i1 @llvm.scmp.i1.i8(i8, i8)\ndefine void @f() {\ncall i1 @llvm.scmp.i1.i8(i8 0, i8 0)\nret void\n}"
    )
    assert "at least two bits" in pyir.verify(module)[0].message
    module.dialect = 18
    assert pyir.verify(module) == []


def test_a_dbg_that_is_no_location_is_faulty_debug_info_in_both_formats():
    flag = '!llvm.module.flags = !{!0}\n!0 = !{i32 2, !"Debug Info Version", i32 3}'
    parsed = pyir.loads(f"define void @f() {{\n ret void, !dbg !{{}}\n}}\n{flag}")
    for module in (pyir.loads(pyir.dumps(parsed, format="bitcode")), parsed):
        [fault] = pyir.verify(module)
        assert fault.is_debug_info and fault.message == "an instruction's !dbg must be a location"
        strip_debug(module)
        assert not pyir.verify(module)
