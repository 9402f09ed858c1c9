import random
import re

import programs
import pytest

import pyir
from pyir import ir
from pyir.spec.releases import DIALECTS
from pyir.transform import mem2reg

PROGRAM = """int printf(const char *, ...);
__attribute__((noinline)) int sum(int n) {
  int total = 0, kept[2] = {1, 2};
  for (int i = 0; i < n; i++)
    total += i * kept[i & 1];
  printf("%d\\n", total);
  return total + n;
}
int main(void) { return sum(5) != 19; }
"""
UNOPTIMISED = ("-Xclang", "-disable-llvm-passes")


def promoted(text):
    module = pyir.loads(text)
    mem2reg(module)
    assert pyir.verify(module) == []
    return module


def body(text):
    return [" ".join(str(each).split()) for each in promoted(text).functions["f"].instructions]


def test_a_phi_has_an_entry_for_each_edge_and_dead_variables_get_none():
    assert body("""
    define i32 @f(i32 %n) noinline optnone {
    entry:
      %x = alloca i32
      %dead = alloca i32
      store i32 1, ptr %x
      switch i32 %n, label %other [i32 0, label %end  i32 1, label %end]
    other:
      store i32 2, ptr %x
      store i32 2, ptr %dead
      br label %end
    never:
      %lost = load i32, ptr %x
      store i32 %lost, ptr %x
      br label %end
    end:
      %r = load atomic i32, ptr %x acquire, align 4, !noundef !{}
      ret i32 %r
    }""")[-2:] == ["%x.0 = phi i32 [ 1, %entry ], [ 1, %entry ], [ 2, %other ], [ poison, %never ]", "ret i32 %x.0"]


def test_an_alloca_in_a_loop_starts_afresh_each_time():
    assert (
        body("""
    declare i1 @g(i32)
    define void @f() {
      br label %loop
    loop:
      %x = alloca i32
      %old = load i32, ptr %x
      store i32 1, ptr %x
      %again = call i1 @g(i32 %old)
      br i1 %again, label %loop, label %end
    end:
      ret void
    }""")[1]
        == "%again = call i1 @g(i32 undef)"
    )


def test_an_address_that_was_only_in_a_variable_is_promoted_next():
    assert body("""
    define i32 @f() {
      %x = alloca i32
      %p = alloca ptr
      store ptr %x, ptr %p
      %q = load ptr, ptr %p, !nonnull !{}
      store i32 7, ptr %q
      %r = load i32, ptr %x
      ret i32 %r
    }""") == ["ret i32 7"]


def test_markers_and_assumptions_do_not_hold_a_slot():
    assert body("""
    declare void @llvm.lifetime.start.p0i8(i64, i8*)
    declare void @llvm.assume(i1)
    define i32 @f(i8* %p) {
      %x = alloca i32
      %bytes = bitcast i32* %x to i8*
      %same = getelementptr i8, i8* %bytes, i32 0
      call void @llvm.lifetime.start.p0i8(i64 4, i8* %same)
      call void @llvm.assume(i1 true) ["nonnull"(i8* %p), "align"(i32* %x, i64 4)]
      store i32 7, i32* %x
      %r = load i32, i32* %x
      ret i32 %r
    }""") == ['call void @llvm.assume(i1 true) [ "nonnull"(i8* %p), "ignore"(i32* undef, i64 4) ]', "ret i32 7"]


@pytest.mark.parametrize(
    "use",
    [
        "load volatile ptr, ptr %x",
        "store volatile ptr null, ptr %x",
        "load i8, ptr %x",
        "store i64 0, ptr %x",
        "store ptr %x, ptr %x",
        "call void @f(ptr %x)",
        "%y = getelementptr i8, ptr %x, i32 0\nstore ptr %y, ptr %p",
        "%y = getelementptr i8, ptr %x, i32 1\nload ptr, ptr %y",
        "atomicrmw xchg ptr %x, ptr null monotonic",
    ],
)
def test_any_other_use_keeps_the_slot(use):
    module = pyir.loads(f"define void @f(ptr %p) {{\n%x = alloca ptr\nstore ptr %p, ptr %x\n{use}\nret void }}")
    before = str(module)
    assert (mem2reg(module.functions["f"]), str(module)) == (0, before)


def test_a_use_before_its_definition_does_not_hang():
    module = pyir.loads("define i8 @f() {\n%x = alloca i8\nstore i8 %v, ptr %x\n%v = load i8, ptr %x\nret i8 %v }")
    assert mem2reg(module) == 1


def tangle(name, draw):
    """A function with arbitrary edges, which gives a checksum of all that it loads."""
    blocks, variables = range(draw.randrange(2, 12)), "abcd"
    code = [f"define i32 @{name}() {{"]
    for each in (*variables, "sum", "fuel"):
        code += [f"%{each} = alloca i32", f"store i32 {draw.randrange(30, 90)}, ptr %{each}"]
    code.append("br label %b0")
    for b in blocks:
        code.append(f"b{b}:")
        for step in range(draw.randrange(3)):
            v, (source, target) = f"%v{b}.{step}", draw.choices(variables, k=2)
            code += [f"{v} = load i32, ptr %{source}", f"{v}s = load i32, ptr %sum", f"{v}m = mul i32 {v}s, 31"]
            code += [f"{v}a = add i32 {v}m, {v}", f"store i32 {v}a, ptr %sum"]
            code.append(f"store i32 {draw.choice([v, v + 'a', 5])}, ptr %{target}")
        cases = " ".join(f"i32 {case}, label %b{draw.choice(blocks)}" for case in (0, 1))
        code += [f"%f{b} = load i32, ptr %fuel", f"%g{b} = sub i32 %f{b}, 1", f"store i32 %g{b}, ptr %fuel"]
        code += [f"%r{b} = srem i32 %g{b}, 2", f"switch i32 %r{b}, label %end [{cases}]"]
    return "\n".join([*code, "end:", "%r = load i32, ptr %sum", "ret i32 %r }"])


def test_tangled_control_flow_computes_the_same_with_no_more_phis_than_llvm(llvm):
    draw, names = random.Random(1), [f"f{number}" for number in range(60)]
    calls = "".join(f"%{f} = call i32 @{f}()\ncall i32 (ptr, ...) @printf(ptr @format, i32 %{f})\n" for f in names)
    text = "\n".join(tangle(name, draw) for name in names)
    text += '@format = constant [4 x i8] c"%d \\00"\ndeclare i32 @printf(ptr, ...)\n'
    text += f"define i32 @main() {{\n{calls}ret i32 0 }}"
    ours, theirs = str(promoted(text)), llvm("opt-22", "-S", "-passes=mem2reg", input=text).decode()
    assert llvm("lli-22", "-O0", input=ours) == llvm("lli-22", "-O0", input=text)
    assert "alloca" not in ours
    assert 0 < ours.count(" = phi ") <= theirs.count(" = phi ")


@pytest.fixture(scope="module")
def with_markers(llvm):
    return llvm("clang-14", "-O1", "-g", *UNOPTIMISED, "-c", "-emit-llvm", "-xc", "-", "-o-", input=PROGRAM)


@pytest.mark.parametrize("release", DIALECTS)
def test_each_release_accepts_the_result_and_its_debug_info(llvm, with_markers, release):
    module = pyir.convert(pyir.loads(with_markers), release)
    assert mem2reg(module) == 4
    assert pyir.verify(module) == []
    done = llvm(f"llvm-as-{release}", input=str(module), check=False)
    assert (done.returncode, done.stderr) == (0, b"")
    kinds = re.findall(r"(?:call void @llvm\.dbg\.|#dbg_)(\w+)", str(pyir.loads(done.stdout)))
    assert (kinds.count("value"), kinds.count("declare")) == (7, 1)


def descriptions(module):
    records = [record for each in module.functions["sum"].instructions for record in each.debug_records]
    return sorted((each.kind, each.variable["name"], each.value.name or str(each.value)) for each in records)


@pytest.mark.parametrize("release", [16, 22])
def test_tracked_assignments_become_values_as_in_llvm(llvm, release):
    options = ("-O1", "-g", *UNOPTIMISED, "-fno-discard-value-names", "-c", "-emit-llvm")
    plain = llvm("clang-22", *options, "-xc", "-", "-o-", input=PROGRAM)
    tracked = llvm("opt-22", "-passes=declare-to-assign", input=plain)
    module = pyir.convert(pyir.loads(tracked), release)
    assert re.search("dbg.assign", str(module))
    mem2reg(module)
    assert pyir.verify(module) == []
    theirs = pyir.loads(llvm("opt-22", "-passes=mem2reg", input=tracked))
    assert descriptions(pyir.convert(module, 22)) == descriptions(theirs)


@pytest.mark.parametrize(
    "slot, before, value, after",
    [
        ("ptr", "DW_OP_LLVM_fragment, 64, 64", "%p", "DW_OP_LLVM_fragment, 64, 64"),
        ("ptr", "DW_OP_deref, DW_OP_plus_uconst, 8", "%p", "DW_OP_plus_uconst, 8, DW_OP_deref"),
        ("ptr", "DW_OP_plus_uconst, 4", "poison", ""),
        ("ptr, i32 2", "", "poison", ""),
    ],
)
def test_an_expression_is_carried_over_or_the_value_is_unknown(slot, before, value, after):
    module = promoted(f"""
    define void @f(ptr %p) !dbg !1 {{
      %x = alloca {slot}
      #dbg_declare(ptr %x, !3, !DIExpression({before}), !DILocation(line: 1, scope: !1))
      store ptr %p, ptr %x
      ret void
    }}
    !llvm.dbg.cu = !{{!0}}
    !llvm.module.flags = !{{!4}}
    !0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !2, emissionKind: FullDebug)
    !1 = distinct !DISubprogram(name: "f", unit: !0, spFlags: DISPFlagDefinition, type: !DISubroutineType(types: !{{}}))
    !2 = !DIFile(filename: "a.c", directory: "/")
    !3 = !DILocalVariable(name: "x", scope: !1, type: !DIBasicType(name: "wide", size: 128))
    !4 = !{{i32 2, !"Debug Info Version", i32 3}}""")
    assert re.findall(r"#dbg_(\w+)\(ptr (\S+), !\d+, !DIExpression\((.*?)\)", str(module)) == [("value", value, after)]


def test_a_variable_that_dbg_addr_describes_follows_its_values():
    module = promoted("""
    define void @f(i32 %n) !dbg !1 {
      %x = alloca i32
      call void @llvm.dbg.addr(metadata i32* %x, metadata !3, metadata !DIExpression()), !dbg !DILocation(scope: !1)
      store i32 %n, i32* %x
      ret void
    }
    declare void @llvm.dbg.addr(metadata, metadata, metadata)
    !llvm.dbg.cu = !{!0}
    !llvm.module.flags = !{!4}
    !0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !2, emissionKind: FullDebug)
    !1 = distinct !DISubprogram(name: "f", unit: !0, spFlags: DISPFlagDefinition, type: !DISubroutineType(types: !{}))
    !2 = !DIFile(filename: "a.c", directory: "/")
    !3 = !DILocalVariable(name: "x", scope: !1, type: !DIBasicType(name: "int", size: 32))
    !4 = !{i32 2, !"Debug Info Version", i32 3}""")
    assert re.findall(r"call void @llvm.dbg.(\w+)\(metadata i32 (\S+),", str(module)) == [("value", "%n")]


@pytest.mark.parametrize("release", programs.RELEASES)
def test_gdb_prints_the_promoted_variables(llvm, cli, tmp_path, release):
    (tmp_path / "a.c").write_text(PROGRAM)
    llvm(f"clang-{release}", "-g", "-c", "-emit-llvm", "a.c", cwd=tmp_path)
    assert cli("opt", "a.bc", "-p", "mem2reg", "--verify-each", "-o", "b.bc").returncode == 0
    assert len(list(pyir.load(tmp_path / "b.bc").functions["sum"].instructions_of(ir.Alloca))) == 1
    llvm(f"clang-{release}", "b.bc", "-o", "app", cwd=tmp_path)
    commands = ("break a.c:5", "ignore 1 3", "run", "print n", "print i", "print total", "print kept")
    shown = llvm("gdb", "-batch", "-nx", *(f"-ex={each}" for each in commands), "./app", cwd=tmp_path).decode()
    assert re.findall(r"(?m)^\$\d = (.*)", shown) == ["5", "3", "4", "{1, 2}"]
