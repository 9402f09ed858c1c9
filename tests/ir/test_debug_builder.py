"""`DebugBuilder`: what each release makes of its output, and what gdb then shows."""

import pytest

import pyir
from pyir import IRError, Refusal, ir
from pyir.spec.releases import DIALECTS


def described(release):
    module = ir.Module("p", dialect=release)
    module.data_layout = "e-m:e-i64:64-f80:128-n8:16:32:64-S128"
    types = module.types
    debug = ir.DebugBuilder(module, "p.c", "/src")
    integer, real = debug.basic_type("int", 32), debug.basic_type("double", 64, "DW_ATE_float")
    unsigned = debug.basic_type("unsigned", 32, "DW_ATE_unsigned")
    colour = debug.enum_type("colour", unsigned, {"RED": 0, "ALL": 0xFFFFFFFF}, 1)

    node = types.named_struct("node")
    grid = types.array(types.array(types.i32, 3), 2)
    node.set_body([types.i32, types.pointer(node), grid, types.double, types.i32])
    node_type = debug.struct_type("node", node, {"colour": colour}, 2)
    debug.add_member(node_type, "next", debug.pointer_type(debug.typedef("link", node_type, file=debug.file("p.h"))))
    debug.add_member(node_type, "grid", debug.array_type(debug.const_type(integer), 2, 3))
    debug.add_member(node_type, "either", debug.union_type("", types.double, [("real", real), ("low", integer)]))
    debug.add_member(node_type, "three", unsigned, offset=384, bits=3)
    debug.add_member(node_type, "five", integer, offset=387, bits=5)
    head = module.add_variable("head", node)
    head.initializer = ir.constant(node, [-1, head, [[1, 2, 3], [4, 5, 6]], 1.5, 0b11110_101])
    debug.global_variable(head, node_type, 3)
    hidden = module.add_variable("hidden", types.ptr, ir.zero(types.ptr))
    debug.global_variable(hidden, debug.volatile_type(debug.pointer_type(debug.struct_type("unknown", None))))

    f = module.add_function("f", types.function(types.i32, [types.i32], vararg=True), linkage="internal")
    main = module.add_function("main", types.function(types.i32))
    build = ir.Builder(main.add_block())
    build.call(f, [7])
    build.ret(0)
    debug.function(main, debug.function_type(integer), 30)

    scope = debug.function(f, debug.function_type(integer, [integer], vararg=True), 10)
    build.move_to(f.add_block())
    calls = module.add_variable("f.calls", types.i32, ir.constant(types.i32, 9), linkage="internal")
    debug.global_variable(calls, integer, 11, name="calls", scope=scope)
    block = debug.lexical_block(scope, 12, 3)
    outer, inner = build.alloca(types.i32), build.alloca(types.double)
    build.store(f.args[0], outer)
    debug.declare(build, outer, debug.parameter(scope, "x", integer))
    build.location = debug.location(scope, 11)
    build.store(build.load(types.i32, outer), calls)
    build.location = debug.location(block, 13, 1 << 20)
    debug.declare(build, inner, debug.local_variable(block, "x", real, 13))
    debug.value(build, ir.constant(types.i32, 42), debug.local_variable(block, "answer", integer, 13))
    build.store(ir.constant(types.double, 2.5), inner)
    build.location = debug.location(block, 14)
    build.store(ir.constant(types.double, 3.5), inner)
    build.location = debug.location(scope, 16)
    build.ret(0)
    return module


@pytest.mark.parametrize("release", DIALECTS)
def test_every_release_keeps_it(release, llvm):
    module = described(release)
    assert pyir.verify(module) == []
    for tool, data in (("llvm-as", str(module)), ("llvm-link", pyir.dumps(module, format="bitcode"))):
        done = llvm(f"{tool}-{release}", "-", "-o", "-", input=data, check=False)
        assert (done.returncode, done.stderr) == (0, b"")
        retained = pyir.loads(done.stdout).functions["f"].subprogram["retainedNodes"]
        assert [each["name"] for each in retained if "name" in each] == ["x", "x", "answer"]


SHOWN = {
    "x": "2.5",
    "answer": "42",
    "calls": "7",
    "head.next->next->colour": "ALL",
    "head.grid": "{{1, 2, 3}, {4, 5, 6}}",
    "head.either": "{real = 1.5, low = 0}",
    "head.three": "5",
    "head.five": "-2",
    "sizeof(link)": "56",
    "hidden": "(struct unknown * volatile) 0x0",
}


@pytest.mark.parametrize("release", [5, 8, 14, 19, 22])
def test_gdb_shows_it(release, llvm, tmp_path):
    code = pyir.dumps(described(release), format="bitcode")
    llvm(f"llc-{release}", "-O0", "-relocation-model=pic", "-filetype=obj", "-o", tmp_path / "p.o", input=code)
    llvm("clang-22", "p.o", "-o", "p", cwd=tmp_path)
    commands = [
        "break f",
        "break 14",
        "break 16",
        "run",
        "continue",
        *(f"print {each}" for each in SHOWN),
        "whatis f",
        "continue",
    ]
    shown = llvm("gdb", "-batch", "-nx", *(f"-ex={each}" for each in commands), "p", cwd=tmp_path).decode()
    assert [line.split(" = ", 1)[1] for line in shown.splitlines() if line.startswith("$")] == list(SHOWN.values())
    assert "f (x=7) at p.c:11" in shown
    assert "type = int (int, ...)" in shown and "f (x=7) at p.c:16" in shown


def small(release):
    module = pyir.loads("define void @f(i32 %a) {\n%first = add i32 %a, 1\nret void\n}\ndeclare void @g()")
    module = pyir.convert(module, release)
    f, debug = module.functions["f"], ir.DebugBuilder(module, "p.c")
    scope = debug.function(f, debug.function_type(None))
    return f, debug, scope, debug.basic_type("int", 32)


@pytest.mark.parametrize("release", [14, 22])
def test_descriptions_stand_where_they_were_built(release):
    f, debug, scope, integer = small(release)
    first, end = f.instructions

    def describe(build, name):
        debug.value(build, f.args[0], debug.local_variable(scope, name, integer))

    build = ir.Builder(before=end)
    describe(build, "e")
    build.add(first, 1, "f")
    describe(build, "g")
    with build.if_then(ir.constant(f.module.types.i1, 1)):
        describe(build, "h")
    build.move_to(after=first)
    describe(build, "b")
    describe(build, "c")
    build.add(first, 1, "d")
    order = []
    for each in pyir.convert(f.module, 22).functions["f"].instructions:
        order += [*(record.variable["name"] for record in each.debug_records), each.name or each.opcode]
    assert order == "first b c d e f g br h br ret".split()


@pytest.mark.parametrize("release", [14, 22])
def test_misuse_is_refused_and_changes_nothing(release):
    f, debug, scope, integer = small(release)
    module, types, build = f.module, f.module.types, ir.Builder(before=f.entry.first)
    other = module.add_function("other", f.function_type)
    variable = debug.parameter(scope, "a", integer)
    pair = debug.struct_type("one", types.struct([types.i32]), {"a": integer})
    elsewhere = ir.Builder(other.add_block())
    before = str(module)
    for misuse in (
        lambda: ir.DebugBuilder(module, "p.c", language="C"),
        lambda: ir.DebugBuilder(module, "p.c", dwarf_version=9),
        lambda: ir.DebugBuilder(module, ""),
        lambda: debug.basic_type("int", 32, "signed"),
        lambda: debug.pointer_type(types.i32),
        lambda: debug.array_type(integer, -1),
        lambda: debug.enum_type("e", integer, {"A": 1 << 31}),
        lambda: debug.struct_type("padded", types.struct([types.i8, types.i64])),
        lambda: debug.struct_type("small", types.struct([types.i8]), {"a": integer}),
        lambda: debug.add_member(pair, "b", integer),
        lambda: debug.add_member(integer, "b", integer),
        lambda: debug.function(f, debug.function_type(None)),
        lambda: debug.function(other, integer),
        lambda: debug.location(debug.unit, 1),
        lambda: debug.location(scope, -1),
        lambda: debug.parameter(scope, "b", integer, number=1),
        lambda: debug.local_variable(scope, "b", integer, "one"),
        lambda: debug.global_variable(f, integer),
        lambda: debug.declare(build, f.args[0], variable),
        lambda: debug.value(build, other.args[0], variable),
        lambda: debug.value(elsewhere, other.args[0], variable),
        lambda: debug.value(ir.Builder(f.entry), f.args[0], variable),
    ):
        with pytest.raises(IRError):
            misuse()
        assert str(module) == before
    with pytest.raises(Refusal, match="DWARF 5"):
        ir.DebugBuilder(ir.Module(dialect=7), "p.c", dwarf_version=5)


def test_it_adds_to_what_clang_wrote(llvm):
    module = pyir.loads(llvm("clang-19", "-g", "-c", "-emit-llvm", "-xc", "-", "-o", "-", input="void f(void) {}"))
    flags, debug = module.flags.copy(), ir.DebugBuilder(module, "more.c")
    g = module.add_function("g", module.functions["f"].function_type)
    debug.function(g, debug.function_type(None), 1)
    build = ir.Builder(g.add_block())
    build.call(module.functions["f"])
    build.ret()
    assert module.flags == flags
    assert llvm("opt-19", "-S", "-passes=verify", input=str(module)).count(b"DICompileUnit") == 2
