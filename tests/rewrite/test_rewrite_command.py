"""`pyir rewrite` and `rewrite_file`."""

import shutil
from pathlib import Path

import pytest

import pyir
from pyir.tools.rewrite_symbols import Prefix, Redefine, rewrite_bytes, rewrite_file

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"


@pytest.fixture(autouse=True)
def example(tmp_path):
    for name in ("hello.bc", "renames.yaml"):
        shutil.copy(EXAMPLES / name, tmp_path)


def functions(data):
    return [function.name for function in pyir.loads(data).functions]


@pytest.mark.parametrize(
    ("options", "output"),
    [
        (["-m", "renames.yaml"], "out.ll"),
        (["-rewrite-map-file=renames.yaml"], "out.bc"),
        (["--rewrite-map-file", "renames.yaml"], "hello.bc"),
    ],
)
def test_the_output_has_the_format_of_its_suffix(cli, tmp_path, options, output):
    done = cli("rewrite", "hello.bc", *options, "-o", output)
    assert (done.returncode, done.stderr) == (0, b"")
    data = (tmp_path / output).read_bytes()
    assert data.startswith(b"BC") == output.endswith(".bc")
    assert functions(data) == ["say_hello", "puts", "v2_twice", "main"]


def test_maps_then_redefinitions_then_the_prefix(cli, tmp_path):
    (tmp_path / "more.yaml").write_text("function: {source: say_hello, target: hi}")
    (tmp_path / "names.txt").write_text("hi main\n")
    options = "--prefix-symbols p_ --defined-only --redefine-sym main=hi --redefine-syms names.txt"
    data = (tmp_path / "hello.bc").read_bytes()
    done = cli("rewrite", "-", "-m", "renames.yaml", "more.yaml", *options.split(), "-o", "-", input=data)
    assert done.stdout.startswith(b"BC")
    assert functions(done.stdout) == ["p_main", "puts", "p_v2_twice", "p_hi"]


def test_text_on_standard_output_stays_text_and_warnings_go_beside_it(cli):
    done = cli("rewrite", "-", "--redefine-sym", "f=g", "--redefine-sym", "x=y", "-o", "-", input=b"declare void @f()")
    assert b"declare void @g()" in done.stdout
    assert b"warning" in done.stderr and b"'x'" in done.stderr


def test_a_dry_run_lists_the_renames_and_writes_nothing(cli, tmp_path):
    done = cli("rewrite", "hello.bc", "-m", "renames.yaml", "--dry-run", "-o", "out.bc")
    assert done.stdout.decode().splitlines() == [
        "function greet -> say_hello",
        "function util_twice -> v2_twice",
        "variable counter -> greetings",
    ]
    assert not (tmp_path / "out.bc").exists()


@pytest.mark.parametrize(
    ("options", "status", "message"),
    [
        ("--redefine-sym greet=main -o hello.bc", 1, "both are defined"),
        ("-m renames.yaml hello.bc -o hello.bc", 1, "hello.bc:1: error: this is not UTF-8"),
        ("-m absent.yaml -o hello.bc", 1, "absent.yaml"),
        ("--redefine-sym greet -o hello.bc", 2, "OLD=NEW"),
        ("-o hello.bc", 2, "nothing to rename"),
        ("-m renames.yaml", 2, "--dry-run"),
    ],
)
def test_a_failure_leaves_the_file_whole(cli, tmp_path, options, status, message):
    done = cli("rewrite", "hello.bc", *options.split())
    assert done.returncode == status and message in done.stderr.decode()
    assert (tmp_path / "hello.bc").read_bytes() == (EXAMPLES / "hello.bc").read_bytes()
    assert sorted(path.name for path in tmp_path.iterdir()) == ["hello.bc", "renames.yaml"]


def test_rewrite_file_takes_one_map_or_several(tmp_path):
    for maps in (tmp_path / "renames.yaml", [str(tmp_path / "renames.yaml")]):
        result = rewrite_file(tmp_path / "hello.bc", tmp_path / "out.bc", maps)
        assert len(result.renamed) == 3
        assert "say_hello" in functions((tmp_path / "out.bc").read_bytes())


def test_bitcode_is_renamed_without_building_the_ir(monkeypatch):
    monkeypatch.setattr("pyir.files.loads", lambda *_, **__: pytest.fail("the module was loaded"))
    data, _ = rewrite_bytes((EXAMPLES / "hello.bc").read_bytes(), [Prefix("p_")])
    monkeypatch.undo()
    assert functions(data) == ["p_greet", "p_puts", "p_util_twice", "p_main"]


@pytest.mark.filterwarnings("ignore::pyir.InputWarning")
@pytest.mark.parametrize("is_old", [False, True])
def test_a_merge_says_so_if_it_changes_the_format(monkeypatch, is_old):
    module = pyir.convert(pyir.loads("declare void @f()\ndeclare void @g()"), 14)
    with monkeypatch.context() as patched:
        if is_old:
            patched.setattr("pyir.bitcode.write.module.encode", lambda text: text.replace("LLVM14", "LLVM4").encode())
        data = pyir.dumps(module, format="bitcode")
    output, result = rewrite_bytes(data, [Redefine({"f": "g"})])
    assert functions(output) == ["g"]
    assert ["LLVM 14's bitcode" in warning for warning in result.warnings] == [True] * is_old


def test_warnings_about_one_descriptor_are_capped():
    with pytest.warns(pyir.InputWarning):
        _, result = rewrite_bytes(b"declare void @f()", [Redefine({f"a{n}": "b" for n in range(50)})])
    assert len(result.warnings) == 6 and "45 more" in result.warnings[-1]


def test_a_header_and_a_list_for_callers(cli, tmp_path):
    source = b'@"a.b" = global i8 0\n@s = internal global i8 0\n@_Z1v = global i8 0\ndefine void @f() { ret void }'
    options = "--prefix-symbols v1_ --defined-only --emit-header v1.h --emit-syms v1.txt -o out.bc"
    assert cli("rewrite", "-", *options.split(), input=b'target datalayout = "m:o"\n' + source).returncode == 0
    lines = (tmp_path / "v1.h").read_text().splitlines()
    assert [line for line in lines if "v1_" in line] == ["#pragma redefine_extname f _v1_f", "#define f v1_f"]
    assert (tmp_path / "v1.txt").read_text() == "__Z1v _v1__Z1v\n_a.b _v1_a.b\n_f _v1_f\n"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--redefine-sym main=greet --redefine-sym greet=main --emit-header a.h", "preprocessor"),
        ("--redefine-sym main=a#b --emit-syms a.txt", "no way to spell"),
        ("--prefix-symbols p --emit-syms hello.bc", "would replace the input"),
        ("--prefix-symbols p --emit-syms a.txt --emit-header a.txt", "both"),
    ],
)
def test_nothing_is_written_if_a_listing_cannot_be(cli, tmp_path, options, message):
    assert message in cli("rewrite", "hello.bc", *options.split(), "-o", "out.bc").stderr.decode()
    assert sorted(path.name for path in tmp_path.iterdir()) == ["hello.bc", "renames.yaml"]


def test_a_list_may_hold_more_than_a_caller_uses_but_not_nothing_of_it(cli, tmp_path):
    for names, warning in (("greet hi\nabsent x\n", b""), ("absent x\n", b"matches nothing")):
        (tmp_path / "names.txt").write_text(names)
        said = cli("rewrite", "hello.bc", "--redefine-syms", "names.txt", "-o", "out.bc").stderr
        assert warning in said and said.count(b"warning") == bool(warning)
