"""`module.flags`, and the lists of constructors and destructors."""

import pytest

import pyir
from pyir import IRError, ir

FLAGGED = """
!llvm.module.flags = !{!0, !1, !2, !3, !4, !5}
!0 = !{i32 3, !"level", !{!"abi", !"lp64"}}
!1 = !{i32 7, !"level", i8 2}
!2 = !{i32 1, !"abi", !"lp64"}
!3 = !{i32 5, !"libraries", !{!"m"}}
!4 = !{i32 2, !"SDK Version", [2 x i32] [i32 10, i32 15]}
!5 = !{i32 4, !"offset", i32 -8}
"""


def test_flags_read_as_python_values():
    flags = pyir.loads(pyir.dumps(pyir.loads(FLAGGED), format="bitcode"), lazy=True).flags
    assert list(flags) == ["level", "abi", "libraries", "SDK Version", "offset"]
    assert [flags["level"], flags["abi"], list(flags["libraries"]), flags["offset"]] == [2, "lp64", ["m"], -8]
    assert flags["SDK Version"].to_python() == [10, 15]
    assert [flags.behavior(name) for name in flags] == ["max", "error", "append", "warning", "override"]
    assert flags.get("missing") is None


def test_assigning_keeps_the_place_the_behaviour_and_the_width(llvm):
    module = pyir.loads(FLAGGED)
    before = str(module)
    module.flags.update(module.flags.copy())
    assert str(module) == before
    module.flags["level"] = 3
    assert str(module) == before.replace("i8 2", "i8 3")
    module.flags.set("names", ["a", 1], "append_unique")
    module.flags["wide"] = 1 << 40
    module.flags.set("abi", ("wide", 1 << 40), "require")
    assert module.flags["abi"] == "lp64"
    assert '!{i32 1, !"wide", i64 1099511627776}' in str(module)
    llvm("llvm-as-22", "-o", "-", input=str(module))
    module.flags.clear()
    assert module.named_metadata == {}


@pytest.mark.parametrize("release", [14, 19, 22])
def test_new_flags_merge_as_those_of_clang(release, llvm):
    options = ("-g", "-fPIE", "-fno-omit-frame-pointer", "-S", "-emit-llvm", "-xc", "-", "-o", "-")
    theirs = pyir.loads(llvm(f"clang-{release}", *options, input="int a;")).flags
    ours = ir.Module(dialect=release).flags
    ours.update(theirs)
    assert len(ours) >= 6
    assert {name: ours.behavior(name) for name in ours} == {name: theirs.behavior(name) for name in theirs}


@pytest.mark.parametrize(
    "arguments",
    [
        (1, 1), ("a", None), ("a", 1.5), ("a", 1 << 70), ("a", [[1]]), ("a", 1, "most"), ("a", 1, 7), ("a", 1, "min"),
        ("a", "b", "max"), ("a", 1, "append"), ("a", ["b"], "require"), ("a", ir.zero(ir.Module().types.i8)),
    ],
    ids=repr,
)  # fmt: skip
def test_a_bad_flag_changes_nothing(arguments):
    module = ir.Module(dialect=14)
    with pytest.raises(IRError):
        module.flags.set(*arguments)
    assert module.named_metadata == {}


def speaker(module, word):
    types = module.types
    function = module.add_function(word, types.function(types.void), linkage="internal")
    build = ir.Builder(function.add_block())
    build.call(module.declare("puts", types.function(types.i32, [types.ptr])), [build.string(word)])
    build.ret()
    return function


@pytest.mark.parametrize("release", [14, 22])
def test_constructors_and_destructors_run_in_order(release, llvm, tmp_path):
    source = """int puts(const char *); int kept;
        __attribute__((constructor(200))) void own(void) { puts("own"); }
        int main(void) { puts("main"); }"""
    module = pyir.loads(llvm(f"clang-{release}", "-c", "-emit-llvm", "-xc", "-", "-o", "-", input=source))
    module.add_constructor(speaker(module, "late"), associated=module.variables["kept"])
    module.add_constructor(speaker(module, "early"), 101)
    module.add_destructor(speaker(module, "last"), 101)
    module.add_destructor(speaker(module, "after"))
    assert pyir.verify(module) == []
    assert [len(entry.users) for entry in module.functions["own"].users] == [1]
    llvm(f"clang-{release}", "-xir", "-", "-o", tmp_path / "a", input=pyir.dumps(module, format="bitcode"))
    assert llvm(str(tmp_path / "a")).split() == b"early own late main after last".split()


def test_a_list_of_pairs_stays_one(llvm):
    module = ir.Module(dialect=5)
    types = module.types
    pair = types.struct([types.i32, types.pointer(types.function(types.void))])
    empty = types.array(pair, 0)
    module.add_variable("llvm.global_ctors", empty, ir.zero(empty), linkage="appending")
    module.add_constructor(speaker(module, "a"))
    assert module.variables["llvm.global_ctors"].value_type is types.array(pair, 1)
    llvm("llvm-as-5", "-o", "-", input=str(module))


def test_a_bad_constructor_changes_nothing():
    module = pyir.loads("declare void @f()\ndeclare void @g(i8)\n@llvm.global_dtors = external global i8")
    f, g = module.functions
    before = str(module)
    for arguments in ((g,), ("f",), (f, -1), (f, 65536), (f, 1, "g"), (module.clone().functions["f"],)):
        with pytest.raises(IRError):
            module.add_constructor(*arguments)
    with pytest.raises(IRError, match="not a list"):
        module.add_destructor(f)
    assert str(module) == before
