"""`pyir dis` holds only a few bodies at a time, and must print what the whole module prints."""

import pytest

import pyir
from pyir.bitstream import read_framing
from pyir.text.print import print_pieces

FILLER = "".join(
    f"define i32 @filler{n}(i32 %0) {{\n"
    + "".join(f"  %{k + 2} = add i32 %0, {k}\n" for k in range(400))
    + "  ret i32 %2\n}\n"
    for n in range(60)
)
JUMPS = "define void @{}(ptr %to) {{\n  indirectbr ptr %to, [label %b]\nb:\n  ret void\n}}\n"
TAKES = "define ptr @takes_{0}() {{\n  ret ptr blockaddress(@{0}, %b)\n}}\n"
MODULES = {
    "plain": FILLER,
    "address of a block that is gone": JUMPS.format("early") + FILLER + TAKES.format("early"),
    "address of a block to come": TAKES.format("late") + FILLER + JUMPS.format("late"),
    "address in a variable": "@table = global ptr blockaddress(@late, %b)\n" + FILLER + JUMPS.format("late"),
    "unnamed structs": "%0 = type { i8 }\n%1 = type { %0 }\n"
    + FILLER
    + "define void @f() !k !{} {\n  alloca %1\n  ret void\n}\n",
    "struct in metadata": "%t = type { i8 }\ndefine void @f() !k !0 {\n  ret void\n}\n" + FILLER + "!0 = !{%t undef}\n",
}


@pytest.mark.parametrize("text", MODULES.values(), ids=MODULES)
def test_the_text_is_that_of_the_whole_module(text):
    bitcode = pyir.dumps(pyir.loads(text), format="bitcode")
    whole, lazy = pyir.dumps(pyir.loads(bitcode)), pyir.loads(bitcode, lazy=True)
    pieces = list(print_pieces(lazy, in_passing=True))
    assert len(pieces) > 2
    assert b"".join(pieces).decode() == whole
    assert pyir.dumps(lazy) == whole


def test_no_body_is_kept():
    lazy = pyir.loads(pyir.dumps(pyir.loads(FILLER), format="bitcode"), lazy=True)
    assert b"@filler59" in b"".join(print_pieces(lazy, in_passing=True))
    assert not any(function.is_loaded for function in lazy.functions)


def test_a_fault_in_a_late_piece_leaves_the_old_file(tmp_path):
    module = pyir.loads(FILLER + '!all = !{!0}\n!0 = !DIFile(filename: "a", directory: "b")\n')
    module.named_metadata["all"][0].fields[0] = 1.5
    (tmp_path / "out.ll").write_text("old")
    with pytest.raises(pyir.IRError, match="filename"):
        pyir.save(module, tmp_path / "out.ll")
    assert [(each.name, each.read_text()) for each in tmp_path.iterdir()] == [("out.ll", "old")]


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_the_command_reports_a_fault_in_a_late_piece(cli, tmp_path, jobs):
    node = "!all = !{!0}\n!0 = !DIDerivedType(tag: DW_TAG_member, baseType: null, size: !DIExpression())"
    bitcode = pyir.dumps(pyir.loads(node), format="bitcode")
    (tmp_path / "a.bc").write_bytes(bitcode)
    older = pyir.dumps(pyir.convert(pyir.loads(""), 20), format="bitcode")
    start = read_framing(bitcode).modules[0].module.start
    (tmp_path / "b.bc").write_bytes(older[:start] + bitcode[start:])
    done = cli("dis", "a.bc", "b.bc", "-j", jobs, "-o", "out/")
    assert done.stderr.decode().startswith("b.bc: error: LLVM 20 cannot express metadata as a debug type's size")
    assert [each.name for each in (tmp_path / "out").iterdir()] == ["a.ll"]
