"""What is left of a module, and what the test sees on the way."""

import re
import threading
import time
from pathlib import Path

import pytest

import pyir
from pyir import ir
from pyir.reduction import reduce_file, reduce_module
from pyir.reduction.passes import PASSES
from pyir.reduction.versions import Version

EXAMPLES = Path(__file__).resolve().parents[2] / "docs" / "examples"
PROGRAM = b"""
source_filename = "a.c"
target triple = "x86_64-unknown-linux-gnu"
module asm "nop"
%struct.Outer = type { i32, %struct.Inner }
%struct.Inner = type { i64 }
$helper = comdat any
@table = internal constant [2 x ptr] [ptr @helper, ptr blockaddress(@main, %done)], section "x"
@llvm.used = appending global [2 x ptr] [ptr @table, ptr @other], section "llvm.metadata"
@other = alias i32 (i32), ptr @helper

define linkonce_odr fastcc i32 @helper(i32 noundef %x) noinline optnone comdat {
  %y = add nsw i32 %x, 7
  ret i32 %y
}

define i32 @main(i32 %n, ptr %p) personality ptr @personality {
entry:
  %slot = alloca %struct.Outer
  call void @llvm.lifetime.start.p0(ptr %slot)
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ], [ %next, %latch ]
  %v = load volatile i32, ptr %p, !range !0
  %h = invoke fastcc i32 @helper(i32 %v) [ "tag"(i32 %i) ] to label %latch unwind label %pad
latch:
  %q = udiv exact i32 %h, %n
  store i32 %q, ptr %slot
  %next = add nuw i32 %i, 1
  switch i32 %next, label %done [ i32 1, label %loop
                                  i32 2, label %loop ]
pad:
  %e = landingpad { ptr, i32 } catch ptr @table
  resume { ptr, i32 } %e
done:
  %f = load ptr, ptr @table
  ret i32 %q
}

declare i32 @personality(...)
declare void @llvm.lifetime.start.p0(ptr)
!named = !{!0}
!0 = !{i32 0, i32 9}
"""
# Each of these has rules of its own about what may stand where.
PARTICULAR = b"""
define void @funclets() personality ptr @personality {
  invoke void @g() to label %out unwind label %dispatch
dispatch:
  %s = catchswitch within none [label %one, label %two] unwind label %cleanup
one:
  %a = catchpad within %s [ptr null]
  call void @g() [ "funclet"(token %a) ]
  catchret from %a to label %out
two:
  %b = catchpad within %s []
  catchret from %b to label %out
cleanup:
  %c = cleanuppad within none []
  cleanupret from %c unwind to caller
out:
  ret void
}
define i32 @tail(i32 %x, i32 %unused) {
  %y = add i32 %x, 2
  %r = musttail call i32 @tail(i32 %y, i32 3)
  ret i32 %r
}
define ptr @swift(i32 %x) {
  %error = alloca swifterror ptr
  store ptr null, ptr %error
  %z = call i32 @llvm.ctlz.i32(i32 %x, i1 true)
  callbr void asm "", "i,!i"(i32 5) to label %next [label %last]
next:
  indirectbr ptr blockaddress(@swift, %last), [label %last, label %next]
last:
  %l = load ptr, ptr %error
  ret ptr %l
never:
  %self = add i32 %self, %z
  br label %never
}
define ptr @address() {
  ret ptr blockaddress(@swift, %last)
}
declare void @g()
declare i32 @personality(...)
declare i32 @llvm.ctlz.i32(i32, i1 immarg)
"""


def matching(*patterns):
    return lambda data: all(re.search(pattern, data) for pattern in patterns)


def test_nothing_but_the_needed_instruction_is_left():
    assert reduce_file(PROGRAM, matching(rb"udiv exact i32 %\w+, %")) == (
        b"define void @main(i32 %0) {\n  %2 = udiv exact i32 %0, %0\n  ret void\n}\n"
    )


def test_a_pointer_becomes_an_argument_and_never_null():
    assert reduce_file(PROGRAM, matching(b"store i32")) == (
        b"define void @main(ptr %0) {\n  store i32 0, ptr %0, align 4\n  ret void\n}\n"
    )


@pytest.mark.parametrize(
    "source, pattern, expected",
    [
        (  # Through memory.
            "%s = alloca i8\n store i8 %x, ptr %s\n %l = load i8, ptr %s\n %r = mul i8 %l, %x\n ret i8 %r",
            rb"(?s)alloca.*store i8 %x.*load.*mul i8 %\w+, %x|mul i8 %x, %x",
            "%1 = mul i8 %x, %x; ret void",
        ),
        (  # By sharing a value.
            "%a = load i8, ptr null\n %b = load i8, ptr null\n %r = mul i8 %a, %b\n ret i8 %r",
            rb"(?s)load.*load.*mul i8 %\w+, %|mul i8 (%\w+), \1\n",
            "%2 = mul i8 %0, %0; ret void",
        ),
        (  # By returning early.
            "%r = mul i8 %x, %x\n %w = zext i8 %r to i16\n store i16 %w, ptr null\n ret i8 0",
            rb"(?s)(%\w+) = mul.*\1\b",
            "%1 = mul i8 0, 0; ret i8 %1",
        ),
        (  # Past a pair of casts.
            "%r = mul i8 %x, %x\n %w = zext i8 %r to i16\n %t = trunc i16 %w to i8\n %u = xor i8 %t, 5\n ret i8 %u",
            rb"(?s)(%\w+) = mul.*(zext i8 \1.*trunc.*xor|xor i8 \1)",
            "%1 = mul i8 0, 0; %2 = xor i8 %1, 0; ret void",
        ),
        (  # By working a number out.
            "%n = add i8 3, 4\n %r = mul i8 %x, %n\n ret i8 %r",
            rb"(?s)(%\w+) = add i8 3, 4.*mul i8 %x, \1|mul i8 %x, 7",
            "%1 = mul i8 %x, 7; ret void",
        ),
        (  # By running both sides of a branch.
            "%c = trunc i8 %x to i1\n br i1 %c, label %a, label %b\n"
            "a:\n br label %b\nb:\n %r = phi i8 [ 5, %a ], [ 9, %0 ]\n ret i8 %r",
            rb"phi i8 \[ 5, .*\[ 9, |select i1 %\w+, i8 5, i8 9",
            "%2 = select i1 %0, i8 5, i8 9; ret void",
        ),
        (  # By naming what an expression spells out.
            "%a = shl i8 %x, 3\n %b = lshr i8 %x, 5\n %r = or i8 %a, %b\n ret i8 %r",
            rb"(?s)(%\w+) = shl.*(%\w+) = lshr.*or i8 \1, \2|call i8 @llvm.fshl",
            "%1 = call i8 @llvm.fshl.i8(i8 0, i8 0, i8 0); ret void",
        ),
    ],
)
def test_what_no_single_removal_reaches(source, pattern, expected):
    small = reduce_file(f"define i8 @f(i8 %x) {{\n{source}\n}}".encode(), matching(pattern))
    assert "; ".join(map(str, pyir.loads(small).functions["f"].instructions)).replace("  ", "") == expected


def test_a_function_with_a_loop_moves_into_its_only_call():
    source = b"""
    define i8 @main() {
      %r = call i8 @count(i8 77)
      ret i8 %r
    }
    define i8 @count(i8 %n) {
      br label %loop
    loop:
      %i = phi i8 [ %n, %0 ], [ %next, %loop ]
      %next = mul i8 %i, %i
      %again = trunc i8 %next to i1
      br i1 %again, label %loop, label %end
    end:
      ret i8 %next
    }"""
    wanted = matching(rb"(?s)\[ 77|i8 77.*count\(i8 (%\w+).*\[ \1", b"br i1", rb"(?s)@main[^}]*(@count|phi)")
    small = pyir.loads(reduce_file(source, lambda data: b"declare" not in data and wanted(data)))
    assert [function.name for function in small.functions] == ["main"]
    assert "phi i8 [ 77, " in str(small)


def test_a_block_goes_with_the_last_use_of_its_address():
    source = b"""
    define i8 @f(i8 %x) {
      callbr void asm "", "i"(i8* blockaddress(@f, %far)) to label %near [label %far]
    near:
      %r = sdiv i8 %x, 9
      ret i8 %r
    far:
      ret i8 0
    }"""
    assert (
        reduce_file(source, matching(b"sdiv"), dialect=14)
        == b"define void @f() {\n  %1 = sdiv i8 0, 1\n  ret void\n}\n"
    )


def test_no_candidate_repeats_and_jobs_do_not_change_the_result():
    def run(jobs):
        seen, steps = [], []

        def test(data):
            seen.append(data)
            time.sleep(len(data) % 3 / 2000 * (jobs > 1))
            return b"landingpad" in data and b"phi" in data

        reduce_file(PROGRAM, test, jobs=jobs, on_progress=lambda progress: steps.append(progress.data))
        assert seen[0] == PROGRAM and len(set(seen)) == len(seen)
        return steps

    assert run(1) == run(4)


def candidates(data, singles=3):
    """What each pass makes of all its parts, and of some single ones."""
    version = Version.of_input(data, "input", None)
    for step in dict.fromkeys(PASSES):
        count = version.count(step)
        runs = {(0, count), *((start, start + 1) for start in range(0, count, count // 3 + 1)[:singles])}
        yield from ((step, version.edited(step, *run)) for run in sorted(runs) if count)


def assert_llvm_accepts(llvm, release, made):
    for data in dict.fromkeys(made):
        done = llvm(f"opt-{release}", "-disable-output", input=data, check=False)
        assert (done.returncode, done.stderr) == (0, b""), str(pyir.loads(data))


@pytest.mark.parametrize("source", [PROGRAM, PARTICULAR], ids=["ordinary", "particular"])
def test_nearly_every_edit_is_valid(source, llvm):
    made = list(candidates(source))
    assert {step.name for step, version in made if version is None and not step.is_lazy} <= {
        "calls",
        "flags",
        "linkage",
        "attributes",
    }
    assert_llvm_accepts(llvm, 22, [version.data for _, version in made if version][::3])


@pytest.mark.parametrize("release", [5, 15])
def test_candidates_keep_the_dialect_and_the_format(release, llvm):
    module = pyir.convert(pyir.load(EXAMPLES / "hello.bc"), release)
    made = [version.data for _, version in candidates(pyir.dumps(module, format="bitcode"), 0) if version][::2]
    assert {pyir.loads(data).dialect for data in made} == {release}
    assert_llvm_accepts(llvm, release, made)


def test_debug_info_is_cut_to_what_the_test_needs():
    source = b"""
    define void @f(i32 %x, i1 %c) !dbg !1 {
      br i1 %c, label %a, label %b
    a:
        #dbg_value(i32 %x, !3, !DIExpression(), !DILocation(line: 1, scope: !6))
      br i1 %c, label %a, label %b
    b:
        #dbg_value(i32 %x, !5, !DIExpression(), !DILocation(line: 2, scope: !1))
      ret void, !dbg !DILocation(line: 3, scope: !1)
    }
    !llvm.dbg.cu = !{!0}
    !llvm.module.flags = !{!4}
    !0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !2, emissionKind: FullDebug, retainedTypes: !{!7})
    !1 = distinct !DISubprogram(name: "f", unit: !0, spFlags: DISPFlagDefinition, type: !DISubroutineType(types: !{!7}))
    !2 = !DIFile(filename: "a.c", directory: "/")
    !3 = !DILocalVariable(name: "wanted", scope: !6, type: !7)
    !4 = !{i32 2, !"Debug Info Version", i32 3}
    !5 = !DILocalVariable(name: "other", scope: !1, type: !7)
    !6 = distinct !DILexicalBlock(scope: !1)
    !7 = !DIBasicType(name: "int", size: 32)"""
    small = reduce_file(source, matching(b"#dbg_value", b"wanted"))
    assert [each.opcode for each in pyir.loads(small).functions[0].instructions] == ["ret"]
    assert not re.search(b"other|DIBasicType|DILexicalBlock|line: 3", small)


def test_one_block_among_many_is_found_by_halving():
    blocks = "".join(
        f"b{n}:\n %v{n} = {'sdiv' if n == 177 else 'add'} i8 %x, 3\n br i1 %c, label %b{n + 1}, label %b{n // 2 + 1}\n"
        for n in range(256)
    )
    steps = []
    source = f"define void @f(i8 %x, i1 %c) {{\n{blocks}b256:\n ret void\n}}".encode()
    reduce_file(source, matching(b"sdiv"), on_progress=steps.append)
    assert steps[-1].instructions == 2 and steps[-1].tests < 60


def test_a_large_module_that_must_stay_gets_a_bounded_number_of_tests():
    from pyir.reduction.schedule import attempts

    def count(functions, thorough=False):
        source = "".join(f"define i8 @f{n}(i8 %x) {{\n %y = mul i8 %x, 3\n ret i8 %y\n}}\n" for n in range(functions))
        return sum(1 for _ in attempts(Version.of_input(source.encode(), "input", None), None, thorough))

    assert count(600) < 1.2 * count(200) < count(200, thorough=True) / 2


def test_a_module_is_reduced_without_being_changed():
    module = pyir.loads(PROGRAM)
    before = str(module)
    small = reduce_module(module, lambda each: any(any(f.instructions_of(ir.Switch)) for f in each.functions))
    assert [each.opcode for each in small.functions[0].instructions] == ["br", "switch"]
    assert str(module) == before


@pytest.mark.parametrize("jobs", [1, 3])
def test_an_exception_from_the_test_ends_the_reduction(jobs):
    def test(data):
        if data != PROGRAM:
            raise LookupError("enough")
        return True

    threads = threading.active_count()
    with pytest.raises(LookupError, match="enough"):
        reduce_file(PROGRAM, test, jobs=jobs)
    assert threading.active_count() == threads


@pytest.mark.parametrize(
    "source, test, message",
    [
        (PROGRAM, lambda _: False, "does not find the input interesting"),
        (b"; why\n" + PROGRAM, matching(b"; why"), "not once pyir has written the same module again"),
        (b"define i8 @f() {\n %x = add i8 %x, 1\n ret i8 %x\n}", lambda _: True, "the module is invalid"),
    ],
    ids=["uninteresting", "original bytes", "invalid"],
)
def test_refusals(source, test, message):
    with pytest.raises(pyir.Refusal, match=message):
        reduce_file(source, test)


def test_a_program_that_must_link_and_return_through_a_phi():
    source = b"""
    define i8 @main(i1 %c) {
      %x = call i8 @used(i8 1)
      br i1 %c, label %a, label %b
    a:
      br label %end
    b:
      br label %end
    end:
      %r = phi i8 [ 7, %a ], [ %x, %b ]
      ret i8 %r
    }
    define i8 @used(i8 %n) {
      %m = call i8 @other(i8 %n)
      ret i8 %m
    }
    define i8 @other(i8 %n) {
      %m = call i8 @used(i8 %n)
      ret i8 %m
    }"""
    wanted = matching(rb"br i1", rb"(?s)(%\w+) = call i8 @used.*(\[ \1|ret i8 \1)", rb"\[ 7|ret i8 7")
    small = pyir.loads(reduce_file(source, lambda data: b"declare" not in data and wanted(data)))
    code = {function.name: [each.opcode for each in function.instructions] for function in small.functions}
    assert code == {"main": ["call", "br", "ret", "ret"], "used": ["ret"]}
