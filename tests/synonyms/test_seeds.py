"""Generated programs are valid, agree with LLVM, and notice a wrong result."""

import hashlib
import math
import re

import pytest

import pyir
from pyir.spec.compiled_operations import is_compiled
from pyir.spec.releases import DIALECTS
from pyir.tools.synonyms import make_program
from pyir.tools.synonyms.seeds import DEFAULT_FEATURES, FEATURES, WRONG_RESULT, cut_program, operations_in
from pyir.tools.synonyms.seeds.harness import Harness, Row
from pyir.tools.synonyms.seeds.lanes import Undefined
from pyir.tools.synonyms.seeds.machine import Machine


@pytest.mark.parametrize("release", DIALECTS)
def test_each_release_accepts_its_programs(release, llvm):
    module = make_program(100 + release, release, features=FEATURES)
    assert module.dialect == release and not module.triple and not str(module.data_layout)
    assert pyir.verify(module) == []
    llvm(f"llvm-as-{release}", input=str(module))


@pytest.mark.parametrize("release", [14, 22])
def test_llvm_gets_the_results_that_pyir_worked_out(release, llvm):
    for seed in range(5):
        text = str(make_program(seed, release, features=FEATURES))
        assert llvm(f"lli-{release}", "-O0", input=text) == b""
        assert llvm(f"lli-{release}", input=llvm(f"opt-{release}", "-O2", input=text)) == b""


def test_a_wrong_result_is_named(llvm):
    module = make_program(3, features=())
    end = module.functions["f1"].entry.terminator
    end.set_operand(0, pyir.Builder(before=end).xor(end.value, 1))
    done = llvm("lli-22", input=str(module), check=False)
    lines = done.stdout.decode().splitlines()
    assert done.returncode == WRONG_RESULT
    assert len(lines) > 1 and lines == [f"input {row}: f1.result is wrong" for row in range(len(lines))]


def test_a_wrong_store_is_named(llvm):
    programs = (make_program(seed, features=["arrays"]) for seed in range(100))
    module = next(each for each in programs if "f0.a0" in each.variables)
    for store in list(module.functions["f0"].instructions_of(pyir.ir.Store)):
        store.erase()
    done = llvm("lli-22", input=str(module), check=False)
    assert done.returncode == WRONG_RESULT and re.search(rb"input \d: f0\.a\d is wrong", done.stdout)


def test_a_seed_gives_the_same_bytes_everywhere():
    texts = "".join(str(make_program(seed, 5 + seed, features=FEATURES)) for seed in range(19))
    assert hashlib.sha256(texts.encode()).hexdigest()[:16] == "f1e1fa3febbf021a"


def test_by_default_only_puts_is_needed_and_features_can_be_left_out():
    wanted = [name for name in DEFAULT_FEATURES if name not in ("vectors", "stack")]
    for seed in range(15):
        module = make_program(seed, features=wanted)
        assert [each.name for each in module.functions if each.is_declaration and not each.is_intrinsic] == ["puts"]
        assert not re.search(r"<\d+ x |alloca|half|frem|llvm\.(floor|fma|sqrt|minnum)", str(module))
    with pytest.raises(pyir.Error, match="no feature named 'vector'"):
        make_program(0, features=["vector"])


def run(type, expression, *args):
    """The lanes of `expression`, in which %a and %b have the type."""
    result = "i8" if "to i8" in expression else type
    text = f"define {result} @f({type} %a, {type} %b) {{\n%r = {expression.replace('T', type)}\nret {result} %r\n}}"
    text += "".join(f"\ndeclare {type} {name}({type}, {type})" for name in re.findall(r"@[\w.]+", expression))
    return Machine().call(pyir.loads(text).functions["f"], [(each,) for each in args])[0]


@pytest.mark.parametrize(
    "type, expression, a, b, result",
    [
        ("i8", "sdiv T %a, %b", 0xF9, 2, 0xFD),
        ("i8", "srem T %a, %b", 0xF9, 2, 0xFF),
        ("i1", "call T @llvm.sadd.sat.i1(T %a, T %b)", 1, 1, 1),
        ("i4", "call T @llvm.sshl.sat.i4(T %a, T %b)", 11, 1, 8),
        ("i8", "call T @llvm.pext.i8(T %a, T %b)", 0b10110100, 0b11100110, 0b10110),
        ("i8", "call T @llvm.pdep.i8(T %a, T %b)", 0b10110, 0b11100110, 0b10100100),
        ("float", "fadd T %a, %b", 2.0**24, 1.0, 2.0**24),
        ("float", "fdiv T %a, %b", 1.0, -0.0, -math.inf),
        ("half", "fmul T %a, %b", 256.0, 256.0, math.inf),
        ("double", "fptoui T %a to i8", -0.5, 0.0, 0),
    ],
)
def test_results_at_the_edges(type, expression, a, b, result):
    assert run(type, expression, a, b) == result


@pytest.mark.parametrize(
    "type, expression, a, b",
    [
        ("i8", "udiv T %a, %b", 1, 0),
        ("i8", "srem T %a, %b", 0x80, 0xFF),
        ("i8", "ashr T %a, %b", 1, 8),
        ("i8", "ashr T %a, %b", 1, 0xFF),
        ("double", "fptosi T %a to i8", 128.0, 0.0),
        ("double", "call T @llvm.copysign.f64(T %a, T %b)", 1.0, math.nan),
        ("double", "call T @llvm.minnum.f64(T %a, T %b)", 0.0, -0.0),
    ],
)
def test_an_outcome_that_is_not_determined_is_never_expected(type, expression, a, b):
    with pytest.raises(Undefined):
        run(type, expression, a, b)


@pytest.mark.parametrize(
    "operation, type, first",
    [
        ("freeze", "i8", 10),
        ("udiv", "i256", 16),
        ("llvm.scmp", "i8", 19),
        ("llvm.masked.expandload", "v4i32", 9),
        ("llvm.get.active.lane.mask", "v4i1", 12),
        ("llvm.uadd.with.overflow", "v2i8", 9),
        ("llvm.smul.with.overflow", "i65", 20),
    ],
)
def test_an_operation_is_used_from_the_release_that_compiles_it(operation, type, first):
    assert [each for each in DIALECTS if is_compiled(operation, type, type, each)] == [*range(first, DIALECTS.stop)]


def test_the_command_writes_the_same_program(cli, tmp_path):
    options = ("seed", 5, "--llvm", 9, "--with", "libm", "--without", "loops,flags")
    wanted = make_program(5, 9, features={*DEFAULT_FEATURES, "libm"} - {"loops", "flags"})
    assert cli(*options).stdout.decode() == str(wanted)
    assert cli(*options, "-o", "a.bc").returncode == 0
    assert (tmp_path / "a.bc").read_bytes() == pyir.dumps(wanted, format="bitcode")
    refused = cli("seed", 5, "--without", "loop")
    assert refused.returncode == 2 and b"'loop' is not one of" in refused.stderr


def _body(module):
    return [each for f in module.functions if f.name not in ("main", "check") for each in f.instructions]


@pytest.mark.parametrize(
    "seed, features", [(2, ["loops", "flags"]), (5, ["arrays", "branches", "calls", "attributes"])]
)
def test_cutting_ends_at_the_operation_that_is_needed(seed, features, llvm):
    whole = make_program(seed, features=features)
    cut = cut_program(pyir.dumps(whole, format="bitcode"), lambda module: "xor" in operations_in(module))
    assert operations_in(cut) == ["xor"] and len(_body(cut)) == 2 and len(_body(whole)) > 50
    assert llvm("lli-22", input=str(cut)) == b""


def test_a_cut_program_is_right_in_either_byte_order():
    """Only the lanes that come back from the wider type are the same on every target."""
    module = pyir.loads("""
      define <2 x i8> @f0(<2 x i8> %a) {
        %wide = bitcast <2 x i8> %a to i16
        %flipped = xor i16 %wide, -1
        %back = bitcast i16 %flipped to <2 x i8>
        %sum = add <2 x i8> %back, %a
        ret <2 x i8> %sum
      }""")
    harness = Harness(module, [])
    harness.test(module.functions["f0"], [], [Row([(1, 2)], (255, 255), [])], [])
    harness.finish()
    cut = cut_program(pyir.dumps(module, format="bitcode"), lambda each: "xor" in operations_in(each))
    assert [each.opcode for each in _body(cut)] == ["bitcast", "xor", "bitcast", "ret"]


def test_cutting_keeps_the_store_on_which_a_flag_depends():
    module = pyir.loads("""
      @a0 = global [1 x i8] [i8 255]
      define i8 @f0(i8 %a) {
        %p = getelementptr [1 x i8], ptr @a0, i32 0, i32 0
        store i8 %a, ptr %p
        %b = load i8, ptr %p
        %sum = add nuw i8 %b, 1
        ret i8 %sum
      }""")
    harness = Harness(module, [])
    harness.test(module.functions["f0"], [], [Row([(7,)], (8,), [])], [])
    harness.finish()
    cut = cut_program(pyir.dumps(module, format="bitcode"), lambda each: {"load", "add"} <= {*operations_in(each)})
    assert "store" in operations_in(cut)
