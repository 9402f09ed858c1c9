"""Renaming without rebuilding gives what the same text with other names gives."""

import random
import re

import pytest

from pyir import containers
from pyir.bitcode import patch
from pyir.bitstream import read_framing, scan_blocks
from pyir.errors import Error, Refusal

SOURCE = """
target datalayout = "e-m:e-i64:64-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"
$old_group = comdat any
@old_simple = global i32 1
@old_placed = hidden constant i32 2, section "mine", comdat($old_group)
@0 = private global i32 3
@old_alias = alias i32 (), i32 ()* @old_function
declare i32 @kept()
define linkonce_odr i32 @old_function() comdat($old_group) {
  %r = call i32 @kept()
  ret i32 %r
}
define i32 @old_caller() {
  %r = call i32 @old_function()
  ret i32 %r
}
"""
PARTITIONED = SOURCE + '@old_apart = global i32 4, partition "part"\n'
VIRTUAL = """
struct Shape { virtual int area(); };
int Shape::area() { return 1; }
int measure(Shape *shape, int (*other)()) { return shape->area() + other(); }
"""


def renamed(data, change):
    file = patch.scan(data, path="input")
    for module in file.modules:
        for owner in module.symbols + module.comdats:
            owner.name = change(owner.name)
    return file.to_bytes()


@pytest.mark.parametrize("release", [14, 22])
@pytest.mark.parametrize(
    "source",
    [SOURCE, PARTITIONED, SOURCE.replace("unknown-linux-gnu", "apple-macosx").split("$")[0] + "@old_x = global i8 0"],
    ids=["plain", "partition", "wrapped"],
)
@pytest.mark.parametrize("prefix", ["n", "a_much_longer_prefix_" * 9], ids=["shorter", "longer"])
def test_the_result_is_the_module_with_other_names(release, source, prefix, llvm):
    data = llvm(f"llvm-as-{release}", input=source)
    output = renamed(data, lambda name: name.replace("old_", prefix))
    expected = llvm(f"llvm-as-{release}", input=source.replace("old_", prefix))
    assert llvm(f"llvm-dis-{release}", input=output) == llvm(f"llvm-dis-{release}", input=expected)
    assert llvm(f"llvm-nm-{release}", "-", input=output) == llvm(f"llvm-nm-{release}", "-", input=expected)
    assert output[:4] == data[:4]
    assert (b"old_" in output) == (source is PARTITIONED)


def test_symbols_are_described(llvm):
    (module,) = patch.scan(llvm("llvm-as-22", input=SOURCE)).modules
    assert [(each.name, each.kind, each.linkage, each.is_declaration) for each in module.symbols] == [
        ("old_simple", "variable", "external", False),
        ("old_placed", "variable", "external", False),
        ("", "variable", "private", False),
        ("kept", "function", "external", True),
        ("old_function", "function", "linkonce_odr", False),
        ("old_caller", "function", "external", False),
        ("old_alias", "alias", "external", False),
    ]
    placed = module.symbols[1]
    assert (placed.section, placed.visibility, placed.is_constant) == ("mine", "hidden", True)
    assert placed.comdat is module.comdats[0]


def test_no_change_gives_the_same_bytes_and_a_clash_is_refused(llvm):
    data = llvm("llvm-as-22", input=SOURCE)
    assert renamed(data, str) == data
    with pytest.raises(Refusal, match="both @kept and @old_caller would be named @kept"):
        renamed(data, lambda name: name.replace("old_caller", "kept"))
    with pytest.raises(Refusal, match="cannot be empty"):
        renamed(data, lambda name: name.replace("kept", ""))
    with pytest.raises(Refusal, match="cannot be empty"):
        renamed(data, lambda name: None if name == "kept" else name)


def test_names_can_be_swapped_and_hold_any_bytes(llvm):
    swap = {"kept": "old_caller", "old_caller": "kept", "old_simple": "é \udcff"}
    text = llvm("llvm-dis-22", input=renamed(llvm("llvm-as-22", input=SOURCE), lambda name: swap.get(name, name)))
    assert b"declare i32 @old_caller()" in text and b"define i32 @kept()" in text and rb'@"\C3\A9 \FF"' in text


def test_one_function_loads_by_its_offset(llvm):
    output = renamed(llvm("llvm-as-22", input=SOURCE), lambda name: name and name + "x" * 99)
    assert b"call i32 @old_function" in llvm("llvm-extract-22", "-S", "--func=old_caller" + "x" * 99, input=output)


def test_a_thin_module_keeps_its_summary_under_a_new_hash(llvm):
    data = llvm("opt-22", "--module-summary", "--module-hash", input=SOURCE.replace("@0", "@named"))
    outputs = [data] + [renamed(data, lambda name, prefix=prefix: prefix + name) for prefix in ("v1_", "v2_")]
    texts = [llvm("llvm-dis-22", input=output).decode() for output in outputs]
    assert len({re.search(r"hash: \(.*?\)", text)[0] for text in texts}) == 3
    assert 'gv: (name: "v1_old_caller", summaries: (function:' in texts[1]


def compile_split_unit(llvm, *flags):
    options = ["--target=x86_64-linux-gnu", "-O1", "-flto=thin", "-fvisibility=hidden", *flags]
    return llvm("clang++-22", *options, "-c", "-xc++", "-", "-o", "-", input=VIRTUAL)


@pytest.mark.parametrize("flag", ["-fsplit-lto-unit", "-fno-split-lto-unit"])
def test_type_identifiers_survive_and_link(flag, llvm, tmp_path):
    data = compile_split_unit(llvm, "-Xclang", "-fwhole-program-vtables", flag)
    output = renamed(data, lambda name: name if name.startswith("llvm.") else "v1_" + name)
    members = list(containers.find_modules(output, path="input"))
    assert len(members) == (2 if flag == "-fsplit-lto-unit" else 1)
    if len(members) == 1:
        assert b'typeidCompatibleVTable: (name: "_ZTS5Shape"' in llvm("llvm-dis-22", input=output)
    (tmp_path / "a.o").write_bytes(output)
    llvm("ld.lld-22", "-r", "a.o", "-o", "linked.o", cwd=tmp_path)
    assert b"v1__ZTV5Shape" in llvm("llvm-nm-22", "--defined-only", tmp_path / "linked.o")


def test_names_spelled_out_for_cfi_are_refused(llvm):
    data = compile_split_unit(llvm, "-fsanitize=cfi", "-fno-sanitize-ignorelist")
    with pytest.raises(Refusal, match=r"!cfi\.functions"):
        renamed(data, lambda name: name.replace("7measure", "7Measure"))


def old_files(shared):
    corpus = shared / "corpus"
    found = sorted((corpus / "renderscript").rglob("*.bc"))[::9] + sorted((corpus / "dxil").rglob("*.DXIL.bc"))[::9]
    return [path for path in found if path.stat().st_size < 20000]


def test_old_bitcode_keeps_its_format(shared):
    paths = old_files(shared)
    assert len(paths) > 10
    for path in paths:
        data = path.read_bytes()
        output = renamed(data, lambda name: name and "v1 " + name)
        names = [[symbol.name for symbol in patch.scan(each).modules[0].symbols] for each in (data, output)]
        assert any(names[0]) and names[1] == [name and "v1 " + name for name in names[0]]
        before, after = read_framing(data), read_framing(output)
        assert (after.header[:12], after.header[16:]) == (before.header[:12], before.header[16:])
        restored = renamed(output, lambda name: name.removeprefix("v1 "))
        assert contents(scan_blocks(restored)) == contents(scan_blocks(data))


def contents(items):
    return [
        (item.id, contents(item.entries)) if hasattr(item, "entries") else (item.code, item.operands) for item in items
    ]


@pytest.mark.parametrize("release", ["3.6", "3.8", "3.9", "4.0", "5.0"])
def test_old_comdats_and_offsets(release, shared, llvm):
    data = (shared / f"corpus/llvm-tests/Bitcode/compatibility-{release}.ll.bc").read_bytes()
    output = renamed(data, lambda name: name if name.startswith("llvm.") or not name else name + "QQ")
    text, expected = (re.sub(rb" *; preds.*", b"", llvm("llvm-dis-14", input=each)) for each in (output, data))
    assert b"$comdat.anyQQ = comdat any" in text
    assert text.replace(b"QQ", b"") == expected


def test_mutated_bitcode_raises_only_errors(llvm, shared):
    chance = random.Random(1)
    seeds = [llvm("opt-22", "--module-summary", "--module-hash", input=SOURCE.replace("@0", "@named"))]
    seeds.append(min((path.read_bytes() for path in old_files(shared)), key=len))
    outcomes = set()
    for _ in range(500):
        data = bytearray(chance.choice(seeds))
        data[chance.randrange(len(data))] ^= 1 << chance.randrange(8)
        try:
            patch.linker_symbols(renamed(bytes(data), lambda name: name and name + "x"))
            outcomes.add("renamed")
        except Error:
            outcomes.add("refused")
    assert outcomes == {"renamed", "refused"}
