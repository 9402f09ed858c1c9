"""The steps that change control flow, calls and arithmetic: what each makes, and the traps that each must refuse."""

import hashlib
import itertools
import random
from pathlib import Path

import programs
import pytest
import variants
from test_synonym_commands import EXAMPLE, PROGRAM

import pyir
from pyir.tools import synonyms
from pyir.tools.synonyms import (
    AddParameter,
    BranchesToSelect,
    ComputeInLane,
    ComputeWider,
    CopyValue,
    DeadBlock,
    DeadBranch,
    Donate,
    FactManager,
    Inline,
    LoopOnce,
    MoveBlock,
    Outline,
    PermuteParameters,
    ReplaceUse,
    SelectToBranches,
    SplitBlock,
    donated_code,
)

SOURCE = """
define i32 @f(i32 %x, i1 %c) {
entry:
  %slot = alloca i32
  %sum = add nsw i32 %x, 1
  br i1 %c, label %side, label %done
side:
  %twice = mul i32 %sum, 2
  br label %done
done:
  %either = phi i32 [ %twice, %side ], [ %x, %entry ]
  %pick = select i1 %c, i32 %either, i32 %sum
  %called = call i32 @g(i32 %pick, ptr %slot)
  ret i32 %called
}
define internal i32 @g(i32 %y, ptr %p) {
  %own = alloca i32
  call void @llvm.lifetime.start.p0(ptr %own)
  %seen = tail call i32 @use(ptr %p), !noalias !0
  %less = sdiv i32 %y, 7
  ret i32 %less
}
declare i32 @use(ptr)
declare void @llvm.lifetime.start.p0(ptr)
!0 = !{}
"""
SLOT, SUM, FORK, TWICE, JUMP, EITHER, PICK, CALL, RET = (f"0:{number}" for number in range(9))
SEEN, LESS = "1:2", "1:3"
CODE = "define i32 @d(i32 %a, ptr %p) {\n store i32 %a, ptr %p\n ret i32 %a\n}"


def applied(*steps, source=SOURCE):
    module = pyir.loads(source)
    facts = FactManager(module)
    for step in steps:
        assert step.why_not(module, facts) is None
        step.apply(module, facts)
    assert pyir.verify(module) == []
    return module


def opcodes(function):
    return " ".join(each.opcode for each in function.instructions)


@pytest.mark.parametrize(
    "steps, expected",
    [
        ([SplitBlock(SUM, "t")], "alloca br add br mul br phi select call ret"),
        ([MoveBlock(TWICE, RET)], "alloca add br phi select call ret mul br"),
        ([LoopOnce(SUM, PICK, "t")], "alloca br phi add br mul br phi add icmp br select call ret"),
        ([DeadBlock(CALL, "t")], "alloca add br mul br phi select load icmp br br call ret"),
        ([DeadBranch(JUMP, TWICE)], "alloca add br mul load icmp br phi select call ret"),
        ([SelectToBranches(PICK, "t", False)], "alloca add br mul br phi freeze br br phi call ret"),
        ([BranchesToSelect(FORK, "t")], "alloca add mul select br phi select call ret"),
        ([Outline(SUM, PICK, "t")], "alloca call extractvalue extractvalue br select call ret"),
        ([Inline(CALL, "t")], "alloca alloca add br mul br phi select br call sdiv br phi ret"),
        (
            [ComputeInLane(SUM, "t"), ComputeWider(TWICE, "u")],
            "alloca insertelement insertelement add extractelement br sext sext mul trunc br phi select call ret",
        ),
    ],
)
def test_what_a_step_makes(steps, expected):
    assert opcodes(applied(*steps).functions["f"]) == expected


def test_inlined_code_makes_no_promise_about_its_old_function():
    text = str(applied(Inline(CALL, "t")).functions["f"])
    assert "call i32 @use(ptr %slot)\n" in text and "tail" not in text and "lifetime" not in text


def test_ids_outlive_the_instructions_that_they_first_named():
    steps = [
        CopyValue(TWICE, JUMP, "copy"),
        Outline(SUM, PICK, "out"),
        ReplaceUse(TWICE, EITHER, 0, "copy"),  # Not the phi any more, but the call's result.
        ComputeWider(TWICE, "wide"),
        PermuteParameters(TWICE, (1, 0)),
        AddParameter(LESS, f"{LESS}/1", 0, "seven"),
        ReplaceUse(f"{LESS}/1", LESS, 1, "seven"),
        CopyValue("1:a0", LESS, "y"),
        ReplaceUse("1:a0", LESS, 0, "y"),
    ]
    module = pyir.loads(SOURCE)
    assert synonyms.replay(module, steps) == steps[:2] + steps[3:] and pyir.verify(module) == []
    assert "@pyir.outlined(i1 %c, i32 %x)" in str(module) and "@g(i32 7, i32 %pick, ptr %slot)" in str(module)
    assert "mul i64" in str(module.functions["pyir.outlined"])
    less = module.functions["g"].get("less")
    assert less.left.operands[1].name == "y" and less.right is less.function.args[0]


def edited(old, new):
    assert old in SOURCE
    return SOURCE.replace(old, new)


INVOKE = """
define i32 @f(i1 %c) personality ptr @f {
  %r = invoke i32 @f(i1 %c) to label %fine unwind label %pad
fine:
  ret i32 %r
pad:
  %e = landingpad i32 cleanup
  br label %out
out:
  ret i32 0
}
"""
LOOP = "define void @f(i1 %c) {\n br label %a\na:\n %x = xor i1 %c, 1\n br i1 %x, label %a, label %b\nb:\n ret void\n}"
LIFETIME = """
define void @f() {
  %slot = alloca [2 x i8]
  %first = getelementptr [2 x i8], [2 x i8]* %slot, i32 0, i32 0
  %again = bitcast i8* %first to i8*
  call void @llvm.lifetime.start.p0i8(i64 2, i8* %again)
  store i8 1, i8* %first
  ret void
}
declare void @llvm.lifetime.start.p0i8(i64, i8*)
"""
TAIL = "define tailcc i8 @f(i8 %n) {\n %m = add i8 %n, 1\n %r = tail call tailcc i8 @f(i8 %m)\n ret i8 %r\n}"
COMDAT = """
$f = comdat any
@count = private global [2 x i8] zeroinitializer, comdat($f)
@second = internal alias i8, getelementptr (i8, ptr @count, i32 1)
define linkonce_odr void @f() comdat {
  store i8 1, ptr getelementptr (i8, ptr @count, i32 1)
  store i8 1, ptr @second
  ret void
}
define void @caller() {
  call void @f()
  ret void
}
"""
LABEL = """
define ptr @f() {
  ret ptr blockaddress(@f, %apart)
apart:
  unreachable
}
define ptr @caller() {
  %r = call ptr @f()
  ret ptr %r
}
"""
CATCHER = INVOKE.replace("define i32 @f", "define i32 @g").replace("  ret i32 %r", "  call i32 @f(i1 %c)\n  ret i32 %r")
VARIANTS = edited("ptr %slot)", 'ptr %slot) "vector-function-abi-variant"="_ZGV_LLVM_N2vu_g(wide)"')
TWICE_RETURNED = edited("declare i32 @use(ptr)", "declare i32 @use(ptr) returns_twice")


@pytest.mark.parametrize(
    "source, step, reason",
    [
        (SOURCE, SplitBlock(SLOT, "t"), "alloca would leave"),
        (SOURCE, SplitBlock(EITHER, "t"), "only phis"),
        (TWICE_RETURNED, SplitBlock(LESS, "t"), "returns twice"),
        (edited("i1 %c) {", "i1 %c) strictfp {"), DeadBlock(SUM, "t"), "attributes"),
        (SOURCE, MoveBlock(SUM, RET), "entry"),
        (SOURCE, MoveBlock(TWICE, LESS), "two blocks"),
        (SOURCE, LoopOnce(TWICE, PICK, "t"), "second way in"),
        (SOURCE, LoopOnce(SUM, TWICE, "t"), "leaves the function"),
        (SOURCE, LoopOnce(CALL, PICK, "t"), "empty"),
        (LOOP, LoopOnce("0:1", "0:3", "t"), "loop"),
        (SOURCE, DeadBranch(JUMP, SUM), "entry"),
        (SOURCE, DeadBranch(JUMP, LESS), "entry"),
        (INVOKE, DeadBranch("0:3", "0:1"), "round a definition"),
        (INVOKE, DeadBranch("0:3", "0:2"), "only an exception"),
        (SOURCE, Donate(CALL, "t", ("", ""), CODE), "not known to be dead"),
        (edited("mul i32 %sum, 2", "udiv i32 2, %sum"), BranchesToSelect(FORK, "t"), "effect"),
        (edited("mul i32 %sum, 2", "load i32, ptr %slot"), BranchesToSelect(FORK, "t"), "effect"),
        (LOOP, BranchesToSelect("0:2", "t"), "do not meet"),
        (SOURCE, Outline("1:1", LESS, "t"), "intrinsic"),
        (edited("mul i32 %sum, 2", 'call i32 asm "", "=r"()'), Outline(TWICE, JUMP, "t"), "assembly"),
        (edited("internal i32", "weak i32"), Inline(CALL, "t"), "another definition"),
        (edited("ptr %p) {", "ptr byval(i32) %p) {"), Inline(CALL, "t"), "not plain"),
        (edited("ptr %p) {", 'ptr %p) "target-features"="+avx" {'), Inline(CALL, "t"), "compiled differently"),
        (edited("%own = alloca i32", "%own = alloca i32, i32 %y"), Inline(CALL, "t"), "not fixed"),
        (edited("%own = alloca i32", "%own = alloca [9999 x i32]"), Inline(CALL, "t"), "too large"),
        (edited("%own = alloca i32", "%own = alloca <vscale x 1 x i32>"), Inline(CALL, "t"), "not fixed"),
        (LIFETIME, Outline("0:1", "0:2", "t"), "see through"),
        (TWICE_RETURNED, Inline(CALL, "t"), "must stay"),
        (SOURCE, Inline(SEEN, "t"), "known function"),
        (SOURCE, PermuteParameters(SUM, (1, 0)), "other modules"),
        (SOURCE + "@table = global ptr @g", PermuteParameters(LESS, (1, 0)), "not only called"),
        (SOURCE, PermuteParameters(LESS, (1, 1)), "another order"),
        (SOURCE, AddParameter(LESS, f"{SEEN}/1", 0, "t"), "plain constant"),
        (TAIL, DeadBlock("0:2", "t"), "stay a tail call"),
        (edited("@use(ptr)", "@use(ptr) convergent"), LoopOnce(SEEN, LESS, "t"), "convergent"),
        (edited("define i32 @f", "define available_externally i32 @f"), Outline(CALL, RET, "t"), "not linked"),
        (COMDAT, Outline("0:0", "0:1", "t"), "comdat"),
        (COMDAT, Outline("0:1", "0:2", "t"), "comdat"),
        (COMDAT, Inline("1:0", "t"), "comdat"),
        (LABEL, Inline("1:0", "t"), "address of a block"),
        (CATCHER.replace("landingpad i32", "landingpad i64") + INVOKE, Inline("0:1", "t"), "types for an exception"),
        (edited("ptr %p) {", 'ptr %p) "instrument-function-entry"="mcount" {'), Inline(CALL, "t"), "own frame"),
        (edited("@g", "@memset"), PermuteParameters(LESS, (1, 0)), "by its name"),
        (edited("@g", "@__udivti3"), AddParameter(LESS, f"{LESS}/1", 0, "t"), "by its name"),
        (edited("ptr %p) {", 'ptr %p) allockind("free") {'), PermuteParameters(LESS, (1, 0)), "same arguments"),
        (VARIANTS, PermuteParameters(LESS, (1, 0)), "same arguments"),
        (edited("@use(ptr %p)", "@use(ptr null)"), AddParameter(LESS, f"{SEEN}/0", 0, "t"), "holds a pointer"),
        (SOURCE, ComputeWider(LESS, "t", 128), "at most 64"),
        (SOURCE, ComputeWider(PICK, "t"), "integers"),
        (SOURCE, ComputeInLane(SUM, "t", 2, 2), "no such lane"),
    ],
)
def test_a_trap_is_refused_and_nothing_changes(source, step, reason):
    module = pyir.loads(source)
    facts, text = FactManager(module), str(module)
    assert pyir.verify(module) == []
    assert reason in step.why_not(module, facts)
    assert not step.apply(module, facts) and str(module) == text


def test_a_lifetime_marker_still_leads_to_its_slot():
    module = pyir.loads(LIFETIME)
    slot, first, again = map(module.functions["f"].get, ("slot", "first", "again"))
    assert len(synonyms.fuzz(module, 0, 100, families=["synonyms"])) == 100
    assert again.operands == (first,) and first.operands[0] is slot


def test_code_moves_within_a_comdat_and_between_functions_that_catch_alike():
    within = applied(Inline("1:0", "t"), source=COMDAT.replace("@caller()", "@caller() comdat($f)"))
    assert opcodes(within.functions["caller"]) == "br store store br ret"
    assert opcodes(applied(Inline("0:1", "t"), source=CATCHER + INVOKE).functions["g"]).count("landingpad") == 2


def test_a_guaranteed_tail_call_stays_before_its_return():
    module = pyir.loads(TAIL)
    call = module.functions["f"].get("r")
    assert len(synonyms.fuzz(module, 0, 60)) == 60
    assert call.next.opcode == "ret" and call.next.operands == (call,)


@pytest.mark.parametrize("release, is_exact", [(10, False), (11, True)])
def test_a_phi_becomes_a_select_only_where_that_refines_it(release, is_exact):
    body = "e:\n br i1 %c, label %a, label %b\na:\n br label %b\nb:\n %p = phi i8 [1, %e], [%x, %a]\n ret i8 %p"
    module = pyir.loads(f"define i8 @f(i1 %c, i8 %x) {{\n{body}\n}}", dialect=release)
    assert BranchesToSelect("0:0", "t").is_applicable(module, FactManager(module)) is is_exact


def test_an_intrinsic_named_after_a_struct_is_not_donated():
    donor = pyir.loads(
        "%s = type { i8 }\ndeclare void @llvm.memset.p0s_ss.i64(%s*, i8, i64, i1)\ndefine void @d(%s* %p) {\n"
        " call void @llvm.memset.p0s_ss.i64(%s* %p, i8 0, i64 1, i1 false)\n ret void\n}"
    )
    with pytest.raises(synonyms.NotApplicable, match="name is not portable"):
        donated_code(donor.functions["d"], donor)


def test_a_release_with_no_freeze_keeps_its_selects():
    module = pyir.loads("define i8 @f(i1 %c) {\n %s = select i1 %c, i8 1, i8 2\n ret i8 %s\n}", dialect=9)
    assert "freeze" in SelectToBranches("0:0", "t").why_not(module, FactManager(module))


def test_debug_records_stay_before_a_replaced_branch():
    module = pyir.load(EXAMPLE)
    assert "#dbg_" in str(module)
    synonyms.fuzz(module, 0, 300, families=["dead-code", "selects", "blocks"])
    assert pyir.verify(pyir.loads(pyir.dumps(module, format="bitcode"))) == []


@pytest.mark.parametrize(
    "code, arguments, reason",
    [
        ("nonsense", (), "cannot be read"),
        (CODE + CODE.replace("@d", "@e"), ("", ""), "one valid function"),
        ("@v = global i32 0\n" + CODE.replace("ptr %p\n", "ptr @v\n"), ("", ""), "uses a global"),
        ("define <vscale x 1 x i8> @d() {\n unreachable\n}", (), "not portable"),
        ("%o = type opaque\ndefine %o @d() {\n unreachable\n}", (), "not portable"),
        (CODE.replace("store", "%q = getelementptr <vscale x 1 x i8>, ptr %p, i8 1\n store"), ("", ""), "not portable"),
        (CODE, ("",), "number of arguments"),
        (CODE, (SUM, SUM), "wrong type"),
        (CODE, (TWICE, ""), "dominate"),
    ],
)
def test_donated_code_is_checked(code, arguments, reason):
    module = pyir.loads(SOURCE)
    facts = FactManager(module)
    assert DeadBlock(CALL, "dead").apply(module, facts)
    assert reason in Donate("dead", "t", arguments, code).why_not(module, facts)


@pytest.mark.parametrize("release", [7, 14, 22])
def test_a_donation_needs_no_symbol_of_its_donor(release):
    donor = pyir.loads(
        '%"a;b" = type { i8, i32 }\n@count = external global %"a;b"\ndeclare fastcc i32 @helper(i32)\n'
        'define i32 @d() {\n %n = load i32, ptr getelementptr (%"a;b", ptr @count, i64 0, i32 1)\n'
        ' %s = alloca %"a;b"\n %r = call fastcc i32 @helper(i32 %n)\n ret i32 %r\n}'
    )
    module = pyir.loads("define void @f() {\n ret void\n}", dialect=release)
    before = str(donor)
    steps = [DeadBlock("0:0", "dead"), Donate("dead", "t", ("", ""), donated_code(donor.functions["d"], module))]
    assert synonyms.replay(module, steps) == steps and pyir.verify(module) == [] and str(donor) == before
    assert all(each.is_local for each in module.globals if each.name != "f")
    assert opcodes(module.functions["pyir.donated"]).replace("bitcast ", "") == "load alloca call ret"


@pytest.mark.parametrize(
    "line", ["frem float 1.0, %f", "call float @llvm.floor.f32(float %f)", "fptosi float %f to i128"]
)
def test_code_that_may_need_a_library_is_not_donated(line):
    donor = pyir.loads(f"declare float @llvm.floor.f32(float)\ndefine void @d(float %f) {{\n%r = {line}\nret void\n}}")
    with pytest.raises(synonyms.NotApplicable, match=r"portable|library"):
        donated_code(donor.functions["d"], donor)


def test_wider_and_lane_arithmetic_is_exact(llvm):
    """Every operation, on operands that tell a signed extension from an unsigned one."""
    words = "add sub mul udiv sdiv urem srem shl lshr ashr and or xor".split()
    words += [f"icmp {each}" for each in "eq ne ugt uge ult ule sgt sge slt sle".split()]
    lines = ['@form = constant [4 x i8] c"%d \\00"', "declare i32 @printf(ptr, ...)", "define i32 @main() {"]
    for number, (word, left) in enumerate(itertools.product(words, (-100, 100))):
        lines += [
            f"%a{number} = {word} i8 {left}, {3 if 'sh' in word else -7}",
            f"%b{number} = zext {'i1' if 'icmp' in word else 'i8'} %a{number} to i32",
            f"call i32 (ptr, ...) @printf(ptr @form, i32 %b{number})",
        ]
    source = "\n".join([*lines, "ret i32 0", "}"])
    llvm("lli-22", "--version")
    ids = [f"1:{3 * number}" for number in range(2 * len(words))]
    wider = applied(*(ComputeWider(id, f"t{id}", 21) for id in ids), source=source)
    lanes = applied(*(ComputeInLane(id, f"t{id}", 3, 1, True) for id in ids), source=source)
    assert len({programs.run(str(each).encode(), 22) for each in (source, wider, lanes)}) == 1


@pytest.mark.parametrize("level", programs.LEVELS)
def test_a_variant_with_every_step_prints_the_same(llvm, level):
    llvm("lli-14", "--version")
    bitcode = programs.compile_c(PROGRAM, 14, level)
    _, variant = next(variants.full_variants(bitcode, donors=[pyir.load(EXAMPLE)]))
    for release in programs.RELEASES:
        programs.check_bitcode(variant, programs.run(bitcode, 14), release, optimise=True)


def test_a_stored_log_of_every_step_replays_in_whole_and_in_part():
    """stored-reshaping.json is a log that `pyir fuzz docs/examples/shapes.bc --steps 150` wrote."""
    log = synonyms.Log.loads(Path(__file__).with_name("stored-reshaping.json").read_bytes())
    steps = list(log.transformations)
    assert variants.RESHAPING <= {step.kind for step in steps}
    module = pyir.load(EXAMPLE)
    assert synonyms.replay(module, steps) == steps
    code = "".join(map(str, module.functions))
    assert hashlib.sha256(code.encode()).hexdigest()[:16] == "bc6132bc9cf55152"
    for seed in range(4):
        module, dice = pyir.load(EXAMPLE), random.Random(seed)
        assert synonyms.replay(module, [step for step in steps if dice.random() < 0.8]) and pyir.verify(module) == []


def test_families_and_donors_on_the_command_line(cli, tmp_path):
    (tmp_path / "donors").mkdir()
    (tmp_path / "donors" / "d.ll").write_text("define i77 @d(i77 %a) {\n %b = mul i77 %a, %a\n ret i77 %b\n}")
    (tmp_path / "app.ll").write_text(SOURCE)
    done = cli("fuzz", "app.ll", "--families", "dead-code", "--donor", "donors", "--steps", 30, "--log", "log.json")
    assert b"mul i77" in done.stdout
    kinds = {step.kind for step in synonyms.Log.loads((tmp_path / "log.json").read_bytes()).transformations}
    assert kinds == {"dead-block", "dead-branch", "donate", "inline"}
    assert cli("fuzz", "app.ll", "--donor", "donors", "-o", "donors/d.ll").returncode != 0
    (tmp_path / "donors" / "d.ll").unlink()
    assert cli("replay", "app.ll", "log.json").stdout == done.stdout
    assert b"no module to donate in donors" in cli("fuzz", "app.ll", "--donor", "donors").stderr
    assert b"no family of steps named 'loop'" in cli("fuzz", "app.ll", "--families", "loop").stderr


def test_each_module_of_an_archive_is_a_donor(cli, tmp_path):
    archive = b"!<arch>\n"
    for bits in (77, 78):
        donor = pyir.loads(f"define i{bits} @d(i{bits} %a) {{\n ret i{bits} %a\n}}")
        data = pyir.dumps(donor, format="bitcode")
        archive += f"{f'{bits}.bc/':16}{0:<12}{0:<6}{0:<6}{644:<8}{len(data):<10}`\n".encode() + data
    (tmp_path / "donors.a").write_bytes(archive)
    (tmp_path / "app.ll").write_text(SOURCE)
    variant = cli("fuzz", "app.ll", "--families", "dead-code", "--donor", "donors.a", "--steps", 40).stdout
    assert b"i77" in variant and b"i78" in variant
