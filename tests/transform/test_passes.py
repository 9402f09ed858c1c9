import pytest

import pyir
from pyir import ir, transform

SOURCE = """
@used = internal global i32 1
@unused = internal global ptr @orphan
@in_asm = internal global i32 1
module asm ".long in_asm"

declare i32 @pure(i32) memory(read) nounwind willreturn
declare i32 @spins(i32) memory(none) nounwind

define internal void @orphan() {
  store ptr null, ptr @unused
  ret void
}

define i32 @main(i32 %x) {
entry:
  %pure = call i32 @pure(i32 %x)
  %spins = call i32 @spins(i32 %x)
  %volatile = load volatile i32, ptr @used
  %plain = load i32, ptr @used
  br label %loop
never:
  br label %loop
loop:
  %cycle = phi i32 [ 0, %entry ], [ 1, %never ], [ %next, %loop ]
  %next = add i32 %cycle, 1
  %again = icmp eq i32 %x, 0
  br i1 %again, label %loop, label %done
done:
  ret i32 0
}
"""


def test_dead_code_goes_and_effects_stay():
    module = pyir.loads(SOURCE)
    transform.remove_dead_code(module)
    main = module.functions["main"]
    assert [each.name for each in main.instructions if each.name] == ["spins", "volatile", "again"]
    assert [block.name for block in main.blocks] == ["entry", "loop", "done"]
    assert [symbol.name for symbol in module.globals] == ["used", "in_asm", "pure", "spins", "main"]
    assert pyir.verify(module) == []


@pytest.mark.parametrize("release", [14, 22])
def test_strip_debug_leaves_what_llvm_leaves(llvm, release):
    source = "int g; int f(int n) { for (int i = 0; i < n; i++) g += i; return g; }"
    bitcode = llvm(f"clang-{release}", "-g", "-xc", "-", "-c", "-emit-llvm", "-o", "-", input=source)
    module = pyir.loads(bitcode)
    transform.strip_debug(module)
    ours = llvm(f"opt-{release}", "-S", input=str(module))
    assert ours == llvm(f"opt-{release}", "-S", "-strip-debug", "-passes=strip-dead-prototypes", input=bitcode)


def test_verify_each_names_the_pass():
    def vandal(module):
        module.functions["main"].entry.terminator.erase()

    with pytest.raises(pyir.Error, match="pass 'vandal' left the module invalid"):
        transform.run_passes(pyir.loads(SOURCE), [transform.remove_dead_code, vandal], verify_each=True)


def test_a_pass_may_return_another_module():
    other = ir.Module("other")
    assert transform.run_passes(pyir.loads(SOURCE), [lambda module: other, transform.strip_debug]) is other


def test_opt_runs_built_in_and_own_passes(cli, tmp_path):
    (tmp_path / "mine.py").write_text("def shout(module):\n    module.functions['main'].name = 'MAIN'\n")
    done = cli("opt", "-", "--passes", "dce,mine:shout", "--verify-each", "--time-passes", input=SOURCE.encode())
    assert done.returncode == 0, done.stderr
    assert b"@MAIN" in done.stdout and b"@orphan" not in done.stdout
    assert b"mine:shout" in done.stderr


@pytest.mark.parametrize("name", ["nope", "nope:f", "os:nope", "dce=1", "rewrite", "convert=x"])
def test_opt_refuses_unknown_passes(cli, name):
    done = cli("opt", "-", "--passes", name, input=SOURCE.encode())
    assert done.returncode == 2 and b"Traceback" not in done.stderr
