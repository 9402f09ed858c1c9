"""The manual is true: its examples run and pass mypy, its links lead somewhere, and its pictures match the code."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from collections import Counter
from collections.abc import Iterable, Mapping
from importlib.util import find_spec
from pathlib import Path

import pytest

import pyir
from pyir import ir

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# A `text` block straight after an example is what it prints.
EXAMPLE = re.compile(r"^```python\n(.*?)^```\n(?:\n```text\n(.*?)^```\n)?", re.M | re.S)
MYPY_OPTIONS = """
[mypy]
strict = True
untyped_calls_exclude = distributed
[mypy-construct.*,distributed.*,llvmlite.*,networkx.*]
ignore_missing_imports = True
"""


def text_of(page):
    return page.read_text(encoding="utf-8")


def examples(page):
    """Each program and what it prints. The steps of the tutorial are one program, which marks where each ends."""
    found = EXAMPLE.findall(text_of(page))
    if page.stem == "tutorial":
        return [('print("--")\n'.join(code for code, _ in found), "--\n".join(printed for _, printed in found))]
    return found


def manual(name):
    return text_of(ROOT / "docs" / name)


def run_example(code, folder):
    shutil.copytree(ROOT / "docs" / "examples", folder, dirs_exist_ok=True)
    (folder / "example.py").write_text(code, encoding="utf-8")
    done = subprocess.run([sys.executable, "example.py"], cwd=folder, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.parametrize(
    "code, printed",
    [pytest.param(*example, id=f"{page.stem}-{n}") for page in PAGES for n, example in enumerate(examples(page))],
)
def test_example(code, printed, tmp_path, require):
    if "distributed" in code:
        require(find_spec("distributed"), "Dask")
    if "llvmlite" in code:
        require(find_spec("llvmlite"), "llvmlite")
    if "demangle" in code and sys.version_info < (3, 11):
        pytest.skip("the demangle package needs Python 3.11")
    output = run_example(code, tmp_path)
    assert not printed or output == printed


def test_no_example_escapes_the_tests():
    for page in PAGES:
        fences = re.findall(r"^[ >]*(?:```|~~~) *py", text_of(page), re.M | re.I)
        assert len(fences) == len(EXAMPLE.findall(text_of(page))), page.name


def test_the_examples_pass_strict_mypy(tmp_path, require):
    require(find_spec("mypy"), "mypy")
    for page in PAGES:
        for n, (code, _) in enumerate(examples(page)):
            (tmp_path / f"{page.stem.replace('-', '_')}_{n}.py").write_text(code, encoding="utf-8")
    (tmp_path / "mypy.ini").write_text(MYPY_OPTIONS, encoding="utf-8")
    command = [sys.executable, "-m", "mypy", f"--cache-dir={os.devnull}", "."]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def prose_of(page):
    return re.sub(r"^ *```.*?^ *```", "", text_of(page), flags=re.M | re.S)


def anchors(page):
    """What GitHub makes of the page's headings. It numbers those that repeat."""
    prose = prose_of(page)
    headings = (re.sub(r"\]\([^)]*\)", "", heading) for heading in re.findall(r"^#+ (.*)", prose, re.M))
    counts = Counter(re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings)
    made = {f"{slug}-{n}" if n else slug for slug, count in counts.items() for n in range(count)}
    return made | set(re.findall(r'<a (?:id|name)="([^"]+)"', prose))


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    wanted = {}
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", re.sub(r"`[^`\n]*`", "", prose_of(page))):
        wanted.setdefault(page.parent / name if name else page, set()).update([anchor] if anchor else [])
    assert [target for target in wanted if not target.exists()] == []
    assert [f"{target.name}#{each}" for target, used in wanted.items() if used for each in used - anchors(target)] == []


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


def test_the_tutorials_program_runs_and_its_commands_work(tmp_path, llvm):
    ((code, _),) = examples(ROOT / "docs" / "tutorial.md")
    run_example(code, tmp_path)
    page = manual("tutorial.md")
    assert f"prints this:\n\n```text\n{llvm('lli-22', tmp_path / 'program.bc').decode()}```" in page
    llvm("llvm-as-14", tmp_path / "program-14.ll", "-o", os.devnull)
    commands = re.findall(r"^\$ (pyir .*)\n((?:[^$`].*\n)*)", page, re.M)
    assert commands
    for command, printed in commands:
        done = subprocess.run(
            [sys.executable, "-m", *shlex.split(command)], cwd=tmp_path, capture_output=True, text=True
        )
        assert (done.returncode, done.stdout, done.stderr) == (0, printed, "")


LLVMLITE_SETTINGS = {
    "llvmlite.ir": """
from llvmlite import ir
module, t = ir.Module(context=ir.Context()), ir.IntType(32)
params = [t, ir.DoubleType(), ir.PointerType(), ir.IntType(1)]
function = ir.Function(module, ir.FunctionType(ir.VoidType(), params), "f")
x, y, p, c = function.args
block = function.append_basic_block()
build = ir.IRBuilder(block)
i = build.add(x, x)
""",
    "pyir.ir": """
from pyir import ir
module = ir.Module()
types, t = module.types, module.types.i32
function = module.add_function("f", types.function(types.void, [t, types.double, types.ptr, types.i1]))
x, y, p, c = function.args
block = function.add_block()
build = ir.Builder(block)
i = build.add(x, x)
""",
    "llvmlite.binding": """
import llvmlite.binding as llvm
module, other = llvm.parse_bitcode(data), llvm.parse_assembly("")
function, text = module.get_function("greet"), str(module)
k = [*[*[*function.blocks][0].instructions][1].operands][1]
t = k.type
""",
    "pyir": """
import pyir
module, other = pyir.loads(data), pyir.loads("")
function, text = module.functions["greet"], str(module)
k = function.entry.instructions[1].operands[1]
t = k.type
""",
}


@pytest.mark.parametrize("theirs, ours", [("llvmlite.ir", "pyir.ir"), ("llvmlite.binding", "pyir")])
def test_every_call_in_the_tables_for_llvmlite_runs(theirs, ours, require):
    require(find_spec("llvmlite"), "llvmlite")
    table = manual("llvmlite.md").partition(f"| Job | `{theirs}` | pyir |\n|---|---|---|\n")[2].partition("\n\n")[0]
    assert table
    data = (ROOT / "docs" / "examples" / "hello.bc").read_bytes()
    for row in table.splitlines():
        for library, cell in zip((theirs, ours), row.split("|")[2:4], strict=True):
            for code in re.findall("`(.*?)`", cell):
                exec(LLVMLITE_SETTINGS[library] + code, {"data": data})


def picture(root):
    """Each (parent, child) of the architecture page's tree that starts with `root`."""
    above = {}
    for line in re.search(rf"```text\n({root}\n.*?)```", manual("architecture.md"), re.S)[1].splitlines():
        label = line.lstrip("│├└─ ")
        depth = len(line) - len(label)
        above[depth] = label
        if depth:
            yield from ((above[depth - 4], each) for each in label.split(", "))


def test_the_picture_of_subclasses_is_true_and_whole():
    classes = [each for name in ir.__all__ if isinstance(each := getattr(ir, name), type)]
    roots = (ir.Value, ir.Type, ir.MDNode)
    actual = [
        (next(base for base in each.__mro__[1:] if base in classes).__name__, each.__name__)
        for each in classes
        if issubclass(each, roots) and each not in roots
    ]
    assert sorted(picture("Value")) == sorted(actual)


def test_the_picture_of_ownership_is_true():
    def flatten(held):
        if isinstance(held, Iterable) and not isinstance(held, ir.Value | ir.MDNode):
            return [leaf for each in (held.values() if isinstance(held, Mapping) else held) for leaf in flatten(each)]
        return [] if held is None else [held]

    rare = """
    $c = comdat any
    @a = alias ptr (), ptr @resolve
    @i = ifunc void (), ptr @resolve
    define ptr @resolve() comdat($c) { ret ptr null, !note !{} }
    """
    found = {"Module": [pyir.load(ROOT / "docs" / "examples" / "shapes.bc"), pyir.loads(rare)]}
    for parent, child in picture("Module"):
        attribute, name = child.split(": ")
        found[child] = flatten([getattr(owner, attribute) for owner in found[parent]])
        assert found[child] and all(isinstance(each, getattr(ir, name)) for each in found[child]), child


def test_the_architecture_page_names_real_files_and_functions():
    page, package = manual("architecture.md").partition("## One source")[0], Path(pyir.__file__).parent
    paths = re.findall(r"`([\w/]+(?:\.py|/))`", page)
    assert [path for path in paths if not (package / path).exists() and not (ROOT / path).exists()] == []
    for name, path in re.findall(r"`(\w+)`\s+in\s+`([\w/]+\.py)`", page):
        assert re.search(rf"\b{name}\b", text_of(package / path)), (name, path)


@pytest.fixture(scope="module")
def cooked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cookbook")
    for code, _ in examples(ROOT / "docs" / "cookbook.md"):
        run_example(code, folder)
    return folder


def test_llvm_verifies_and_runs_the_recipes(cooked, llvm):
    for name in ("traced.bc", "replaced.bc", "checked.bc", "sum.ll", "bell-cz.ll"):
        done = llvm("opt-22", "-passes=verify", "-disable-output", cooked / name, check=False)
        assert (done.returncode, done.stderr) == (0, b"")
    assert llvm("lli-22", cooked / "sum.ll") == b"5050\n"
    assert llvm("lli-22", cooked / "replaced.bc") == b"5\n"
    assert llvm("lli-22", cooked / "traced.bc") == b"main calls corners\n" * 2 + b"main calls printf\n10\n"


def recipe(word):
    return next(code for code, _ in examples(ROOT / "docs" / "cookbook.md") if word in code)


def test_the_overflow_recipe_traps(llvm, tmp_path):
    source = "int main(int argc, char **argv) { return (argc + 2147483646) % 100; }"
    llvm("clang-14", "-g", "-c", "-emit-llvm", "-xc", "-", "-o", tmp_path / "own.bc", input=source)
    run_example(recipe("checked.bc").replace("shapes.bc", "own.bc"), tmp_path)
    llvm("clang-14", "checked.bc", "-o", "checked", cwd=tmp_path)
    assert llvm(str(tmp_path / "checked"), check=False).returncode == 47
    assert llvm(str(tmp_path / "checked"), "one more", check=False).returncode < 0


@pytest.mark.parametrize("release", [14, 22])
def test_the_coverage_recipe_counts(release, llvm, tmp_path):
    source = ROOT / "docs" / "examples" / "digits.cpp"
    llvm(f"clang++-{release}", "-g", "-c", "-emit-llvm", source.name, "-o", tmp_path / "own.bc", cwd=source.parent)
    run_example(recipe("covered.bc").replace("digits.bc", "own.bc"), tmp_path)
    built = llvm(f"clang++-{release}", "covered.bc", "-o", "covered", cwd=tmp_path, check=False)
    assert (built.returncode, built.stderr) == (0, b"")

    def run(argument):
        done = llvm(str(tmp_path / "covered"), argument, check=False)
        counts = {}
        for count, line in re.findall(rb"^(\d+) digits.cpp:(\d+)$", done.stderr, re.M):
            counts[int(line)] = max(counts.get(int(line), 0), int(count))
        return done.stdout, [counts[line] for line in (12, 13, 23, 25)]  # The throw, and what leads to each return.

    assert run("12x") == (b"'x' is not a digit\n", [1, 2, 1, 0])
    assert run("1234") == (b"the digits add up to 10\n", [0, 4, 0, 1])


@pytest.mark.parametrize("release", [14, 22])
def test_gdb_prints_the_front_ends_variables(release, cooked, llvm):
    built = llvm(
        f"clang-{release}", "-Wno-override-module", f"collatz-{release}.ll", "-o", "collatz", cwd=cooked, check=False
    )
    assert (built.returncode, built.stderr) == (0, b"")
    assert llvm(str(cooked / "collatz")) == b"111\n"
    commands = ("break collatz", "break 9", "run", "continue", "print steps", "backtrace")
    shown = llvm("gdb", "-batch", "-nx", *(f"-ex={each}" for each in commands), "collatz", cwd=cooked).decode()
    assert "collatz (n=27) at collatz.toy:2" in shown
    assert "collatz (n=1) at collatz.toy:9\n9\t    return steps\n$1 = 111\n" in shown
    assert "in main () at collatz.toy:12" in shown


def test_the_qir_recipe(cooked):
    calls = list(pyir.load(cooked / "bell-cz.ll").functions["main"].instructions)[:-1]
    assert [call.callee.name.split("__")[3] for call in calls] == ["h", "h", "cz", "h", "mz", "mz"]
    assert "%Qubit* null" in str(calls[0])
