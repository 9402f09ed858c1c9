"""`if_then`, `if_else` and `split_edge`, and the locations that a builder gives."""

import pytest

import pyir
from pyir import IRError, Refusal, ir
from pyir.spec.features import with_debug_info


def run(llvm, module):
    assert pyir.verify(module) == []
    return llvm("lli-22", "-", input=str(module), check=False).returncode


def test_nested_conditions_at_the_end_of_a_block(llvm):
    module = ir.Module()
    i32 = module.types.i32
    f = module.add_function("f", module.types.function(i32, [i32]))
    (x,), build = f.args, ir.Builder(f.add_block("entry"))
    with build.if_then(build.icmp("eq", x, 0), "zero", likely=False):
        build.ret(100)
    with build.if_else(build.icmp("slt", x, 0), "sign") as (then, otherwise):
        with otherwise:
            with build.if_else(build.icmp("sgt", x, 9)) as (large, _), large:
                build.ret(9)
            doubled = build.add(x, x)
        with then:
            negated = build.sub(0, x)
    build.ret(build.phi(i32, [(negated, then.end), (doubled, otherwise.end)]))
    build.move_to(module.add_function("main", module.types.function(i32)).add_block())
    a, b, c, d = (build.call(f, [each]) for each in (0, -20, 3, 50))
    build.ret(build.add(build.add(a, b), build.add(c, d)))
    assert run(llvm, module) == 100 + 20 + 6 + 9
    assert [block.name for block in f.blocks if block.name] == (
        "entry zero.then zero.end sign.then sign.else sign.end".split()
    )
    assert [each.value.value for each in f.entry.terminator.metadata["prof"][1:]] == [1, 2000]


LOOP = """
@odd = global i32 0
define i32 @main() {
entry:
  %early = add i32 0, 0
  %slot = alloca i32
  br label %loop
loop:
  %n = phi i32 [ %early, %entry ], [ %next, %loop ]
  %low = trunc i32 %n to i1
  %next = add i32 %n, 1
  %more = icmp slt i32 %next, 10
  br i1 %more, label %loop, label %done, !llvm.loop !0
done:
  %result = load i32, ptr @odd
  ret i32 %result
}
!0 = distinct !{!0}
"""


def count(build, amount=1):
    return build.atomicrmw("add", build.module.variables["odd"], ir.constant(build.module.types.i32, amount))


def test_a_condition_in_the_middle_of_a_block(llvm):
    module = pyir.loads(LOOP)
    main = module.functions["main"]
    build = ir.Builder(after=main.get("low"))
    with build.if_then(main.get("low")):
        count(build)
    assert count(build, 10).next is main.get("next")
    build.move_to(before=main.get("early"))
    with build.if_then(ir.constant(module.types.i1, 1)):
        count(build, 30)
    assert main.get("slot").block is main.entry
    assert run(llvm, module) == 5 + 100 + 30


def test_a_condition_that_cannot_stand_changes_nothing():
    module = pyir.loads(LOOP + "define void @g(i1 %c) {\nmusttail call void @g(i1 %c)\nret void\n}")
    main, g = module.functions
    before, low = str(module), main.get("low")
    for build, condition in (
        (ir.Builder(before=main.get("n")), low),
        (ir.Builder(main.entry), low),
        (ir.Builder(after=low), main.get("n")),
        (ir.Builder(after=low), g.args[0]),
        (ir.Builder(after=low), True),
        (ir.Builder(before=g.entry.terminator), g.args[0]),
    ):
        with pytest.raises(IRError), build.if_then(condition):
            pass
    assert str(module) == before


def test_splitting_a_back_edge(llvm):
    module = pyir.loads(LOOP)
    loop = module.functions["main"].get("loop")
    back = ir.split_edge(loop, loop, "back")
    count(ir.Builder(before=back.terminator))
    assert back.terminator.metadata["llvm.loop"] is loop.terminator.metadata["llvm.loop"]
    assert run(llvm, module) == 9


SWITCH = """
define i32 @f(i32 %x) {
entry:
  switch i32 %x, label %done [ i32 1, label %other  i32 2, label %done  i32 3, label %done ]
other:
  br label %done
done:
  %r = phi i32 [ %x, %entry ], [ 7, %other ], [ %x, %entry ], [ %x, %entry ]
  ret i32 %r
}
"""


@pytest.mark.parametrize(
    "which, successors, incoming",
    [("done", "new other new new", "other new"), (2, "done other new done", "new other entry entry")],
)
def test_splitting_repeated_edges(which, successors, incoming):
    f = pyir.loads(SWITCH).functions["f"]
    ir.split_edge(f.entry, f.get(which) if isinstance(which, str) else which, "new")
    assert [block.name for block in f.entry.successors] == successors.split()
    assert [block.name for block in f.get("r").blocks] == incoming.split()
    assert pyir.verify(f.module) == []


THROWING = """
extern "C" int printf(const char *, ...);
[[gnu::noinline]] int risky(int n) { if (n % 3 == 0) throw n; return n; }
int main(int argc, char **) {
  int sum = 0;
  for (int n = argc; n < 9; n++) {
    int step = 1;
    try { sum += risky(n); step = 20; sum += risky(n + 1); step = 300; } catch (int e) { sum += e * step; }
    asm goto("testl $1, %0; jne %l1" :: "r"(n) :: odd);
    sum *= 2;
    odd:;
  }
  printf("%d", sum);
}
"""


def test_splitting_every_edge_of_a_program_that_throws(llvm, tmp_path):
    original = llvm("clang++-22", "-O2", "-g", "-c", "-emit-llvm", "-xc++", "-", "-o", "-", input=THROWING)
    module = pyir.loads(original)
    main = module.functions["main"]
    assert any(len(pad.block.predecessors) > 1 and pad.block.phis for pad in main.instructions_of(ir.LandingPad))
    for block in main.blocks:
        for index in range(len(block.successors)):
            assert ir.split_edge(block, index).predecessors == [block]
            assert pyir.verify(module) == []
    printed = set()
    for code in (original, pyir.dumps(module, format="bitcode")):
        llvm("clang++-22", "-xir", "-", "-o", tmp_path / "a", input=code)
        printed.add(llvm(str(tmp_path / "a")))
    assert len(printed) == 1


@pytest.mark.parametrize(
    "body, index, reason",
    [
        ("indirectbr i8* blockaddress(@f, %a), [label %a]\na:\nret void", 0, "indirectbr"),
        ("invoke void @f() to label %a unwind label %b\na:\nret void\nb:\n%p = cleanuppad within none []\nunreachable",
         1, "cleanuppad"),
        ('callbr void asm "", "X"(i8* blockaddress(@f, %b)) to label %a [label %b]\na:\nret void\nb:\nret void',
         1, "callbr"),
    ],
)  # fmt: skip
def test_edges_that_cannot_be_split(body, index, reason):
    module = pyir.loads(f"define void @f() personality i8* null {{\n{body}\n}}")
    before, entry = str(module), module.functions["f"].entry
    with pytest.raises(Refusal, match=reason):
        ir.split_edge(entry, index)
    for target in (entry, 2, -1, None):
        with pytest.raises(IRError, match="no successor"):
            ir.split_edge(entry, target)
    assert str(module) == before


def test_a_builder_keeps_debug_info_valid(llvm):
    module = pyir.loads(with_debug_info("%slot = alloca i8"))
    f = module.functions["f"]
    plain = module.add_function("plain", f.function_type)
    end = f.entry.terminator.location
    build = ir.Builder(f.add_block())
    assert (build.location.line, build.location.scope) == (0, f.subprogram)
    build.call(f, f.args)
    build.ret()
    build.move_to(plain.add_block())
    assert build.ret().location is None
    build.location = end
    build.move_to(f.add_block())
    assert build.ret().location is end
    assert ir.Builder(f.add_block(), location=end).ret().location is end
    assert ir.Builder(before=f.get("slot")).call(f, f.args).location.line == 0
    assert pyir.verify(module) == []
    assert llvm("llvm-as-22", "-o", "-", input=str(module), check=False).stderr == b""


def test_a_condition_leaves_in_its_block_what_must_stay_there(llvm):
    module = pyir.loads("""
        declare void @llvm.localescape(...)
        declare token @llvm.experimental.convergence.entry()
        declare token @llvm.experimental.convergence.loop()
        define void @f(i1 %c) convergent {
          %token = call token @llvm.experimental.convergence.entry()
          %slot = alloca i32
          store i32 0, ptr %slot
          call void (...) @llvm.localescape(ptr %slot)
          br label %loop
        loop:
          %heart = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %token) ]
          br label %loop
        }""")
    f = module.functions["f"]
    for block in list(f.blocks):
        build = ir.Builder(before=block.first_insertion_point)
        with build.if_then(f.args[0]):
            build.intrinsic("trap")
    assert pyir.verify(module) == []
    llvm("llvm-as-22", "-o", "-", input=str(module))
