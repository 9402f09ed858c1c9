"""The bitcode writer. Each file in `writing/` is named after the release that it is written for."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

import pyir
from pyir import ir
from pyir.bitstream import read_framing
from pyir.errors import IRError, Refusal

SAMPLES = sorted((Path(__file__).parent / "writing").glob("*.ll"))
samples = pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.stem)

PROGRAM = """
#include <stdio.h>
template <class T> struct Box { T value; virtual T twice() const { return value + value; } };
enum class Sign : long { minus = -1, plus = 1 };
static int checked(int n) { if (n < 0) throw Sign::minus; return n; }
int main(int count, char **) {
  Box<double> box;
  box.value = 1.25 * count;
  try { checked(-count); } catch (Sign sign) { printf("%g %ld\\n", box.twice(), (long)sign); }
}
"""


def bitcode(module):
    return pyir.dumps(module, format="bitcode")


def in_dialect(text, dialect):
    module = pyir.loads(text)
    module.dialect = dialect
    return module


def sample(path):
    return in_dialect('source_filename = "sample"\n' + path.read_text(), int(path.stem[-2:]))


def tidy(text):
    """Without the comments that depend on the file's name or on the order of use-lists."""
    text = text.decode(errors="surrogateescape") if isinstance(text, bytes) else text
    return re.sub(r"^; ModuleID.*| *; preds = .*", "", text, flags=re.M)


@samples
def test_llvm_reads_what_its_own_assembler_would_write(path, llvm):
    module = sample(path)
    text = 'source_filename = "sample"\n' + path.read_text()
    wanted = llvm(f"llvm-as-{module.dialect}", "-disable-verify", input=text)
    dis = f"llvm-dis-{module.dialect}"
    assert tidy(llvm(dis, input=bitcode(module))) == tidy(llvm(dis, input=wanted))


@samples
def test_round_trip_keeps_module_and_dialect(path):
    module = sample(path)
    again = pyir.loads(bitcode(module))
    assert again.dialect == module.dialect
    assert tidy(pyir.dumps(again)) == tidy(pyir.dumps(module))


@samples
def test_bytes_depend_only_on_the_module(path, tmp_path, monkeypatch):
    module = pyir.load(path)
    before = pyir.dumps(module)
    first = bitcode(module)
    assert bitcode(module) == first
    assert pyir.dumps(module) == before
    monkeypatch.setenv("PYTHONHASHSEED", "7")
    script = "import pyir, sys; pyir.save(pyir.load(sys.argv[1]), sys.argv[2])"
    subprocess.run([sys.executable, "-c", script, path, tmp_path / "out.bc"], check=True)
    assert (tmp_path / "out.bc").read_bytes() == first


@pytest.mark.parametrize("dialect", range(14, 23))
def test_an_empty_module_keeps_its_dialect(dialect):
    assert pyir.loads(bitcode(ir.Module(dialect=dialect))).dialect == dialect


def test_a_lazy_module_is_written_whole():
    data = bitcode(sample(SAMPLES[0]))
    assert bitcode(pyir.loads(data, lazy=True)) == bitcode(pyir.loads(data))


@pytest.mark.parametrize("release", [14, 19, 22])
@pytest.mark.parametrize("level", ["-O0", "-O2"])
def test_each_release_reads_back_its_compiler_s_output(release, level, llvm):
    options = ["-xc++", "-", level, "-g", "-fdebug-macro", "-fno-discard-value-names", "-c", "-emit-llvm", "-o", "-"]
    original = llvm(f"clang-{release}", *options, input=PROGRAM)
    written = bitcode(pyir.loads(original))
    dis = f"llvm-dis-{release}"
    assert tidy(llvm(dis, input=written)) == tidy(llvm(dis, input=original))
    assert len(written) <= 1.1 * len(original)


def test_lld_links_it(llvm, tmp_path):
    original = llvm("clang-22", "-xc++", "-", "-O1", "-g", "-c", "-emit-llvm", "-o", "-", input=PROGRAM)
    (tmp_path / "main.o").write_bytes(bitcode(pyir.loads(original)))
    llvm("clang++-22", "-fuse-ld=lld", "main.o", "-o", "main", cwd=tmp_path)
    assert llvm(str(tmp_path / "main")) == b"2.5 -1\n"


def test_llvm_loads_metadata_through_the_index(llvm):
    written = bitcode(sample(SAMPLES[0].with_name("nodes-22.ll")))
    assert b"(offset match)" in llvm("llvm-bcanalyzer-22", "-dump", input=written)
    lazily = llvm("llvm-dis-22", "--set-importing", "--materialize-metadata", input=written)
    assert tidy(lazily) == tidy(llvm("llvm-dis-22", input=written))


def test_the_wrapper_is_kept(llvm):
    original = llvm("llvm-as-22", input='target triple = "arm64-apple-macosx"\n@g = global i8 1')
    written = bitcode(pyir.loads(original))
    assert (written[:12], written[16:20]) == (original[:12], original[16:20])
    assert read_framing(written).header
    assert b"@g = global i8 1" in llvm("llvm-dis-22", input=written)


@pytest.mark.parametrize("distinct", [False, True])
def test_a_long_chain_of_nodes(distinct):
    module = ir.Module()
    node = ir.MDTuple()
    for _ in range(5000):
        node = ir.MDTuple([node], distinct)
    module.named_metadata["chain"] = [node]
    (node,) = pyir.loads(bitcode(module)).named_metadata["chain"]
    depth = 0
    while node.operands:
        node, depth = node[0], depth + 1
    assert depth == 5000


def test_a_long_chain_of_structs():
    module = pyir.loads("".join(f"%s{n} = type {{ %s{n + 1}* }}\n" for n in range(3000)) + "%s3000 = type { %s0* }")
    module.add_variable("g", module.types["s0"])
    assert len(list(pyir.loads(bitcode(module)).types)) == 3001


def test_equal_constants_are_written_once():
    def size(elements):
        return len(
            bitcode(pyir.loads("".join(f"@g{n} = global [2 x i8] [{each}]\n" for n, each in enumerate(elements))))
        )

    assert size(["i8 1, i8 2"] * 100) < size([f"i8 1, i8 {n}" for n in range(100)]) - 200


def body(instruction):
    return f"define void @f(i8 %n, ptr %p) {{\n  {instruction}\n  ret void\n}}"


@pytest.mark.parametrize(
    ("text", "since", "named"),
    [
        (body("%x = or disjoint i8 %n, 1"), 18, "in @f: .*'or disjoint'"),
        (body("%x = trunc nuw i8 %n to i1"), 19, "'trunc nuw'"),
        (body("%x = getelementptr nuw i8, ptr %p, i8 1"), 19, "'getelementptr nuw'"),
        (body("%x = ptrtoaddr ptr %p to i64"), 22, "'ptrtoaddr'"),
        (body("%x = atomicrmw usub_sat ptr %p, i8 1 seq_cst"), 20, "'atomicrmw usub_sat'"),
        ("declare void @f(ptr captures(address))", 20, "'captures'"),
        ("declare void @f() memory(errnomem: read)", 21, "'memory'"),
        ("declare void @f() uwtable(sync)", 15, r"'uwtable\(sync\)'"),
        ('declare void @f(target("x"))', 16, "target extension type"),
        ('@g = global i8 0, code_model "large"', 18, "in @g: .*code_model"),
        ("@g = global ptr ptrauth (ptr @g, i32 0)", 19, "'ptrauth'"),
        ("!n = !{!0}\n!0 = !DIBasicType(dataSize: 8)", 22, "'dataSize' of !DIBasicType"),
        ("!n = !{!0}\n!0 = !DIBasicType(size: !{})", 21, "metadata as a debug type's size"),
        ("!n = !{!0}\n!0 = !DISubrangeType()", 21, "!DISubrangeType"),
        ("!n = !{!0}\n!0 = !DILocation(scope: !{}, atomGroup: 1)", 21, "atomGroup"),
        (SAMPLES[0].with_name("records-19.ll").read_text(), 19, "a debug record"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 40 else "",
)
def test_what_is_too_new_is_refused_by_name(text, since, named):
    assert pyir.loads(bitcode(in_dialect(text, since))).dialect == since
    with pytest.raises(Refusal, match=named):
        bitcode(in_dialect(text, since - 1))


def test_typed_pointers_are_refused_after_llvm_16():
    with pytest.raises(Refusal, match="typed pointer"):
        bitcode(in_dialect("@g = external global i8*", 17))


def detach_operand(function):
    function.entry.instructions[0].detach()


def erase_terminator(function):
    function.entry.terminator.erase()


def add_early_terminator(function):
    function.entry.terminator.clone().move_before(function.entry.terminator)


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (detach_operand, "not in this function"),
        (erase_terminator, "does not end in a terminator"),
        (add_early_terminator, "not the last instruction"),
        (lambda function: setattr(function.instructions[1], "_align", 3), "3 is not a keyword, alignment"),
    ],
)
def test_a_broken_module_is_an_error(damage, message):
    module = pyir.loads(body("%x = add i8 %n, 1\n  store i8 %x, ptr %p"))
    damage(module.functions["f"])
    with pytest.raises(IRError, match=f"in @f: .*{message}"):
        bitcode(module)
