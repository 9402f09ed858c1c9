"""Every Python example in the manual runs, and the cookbook's results are right."""

import os
import re
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

import pyir

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# A `text` block straight after an example is what it prints.
EXAMPLE = re.compile(r"^```python\n(.*?)^```\n(?:\n```text\n(.*?)^```\n)?", re.M | re.S)


def examples(page):
    return EXAMPLE.findall(page.read_text(encoding="utf-8"))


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
    if "demangle" in code and sys.version_info < (3, 11):
        pytest.skip("the demangle package needs Python 3.11")
    output = run_example(code, tmp_path)
    assert not printed or output == printed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"), flags=re.S)
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


@pytest.fixture(scope="module")
def cooked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cookbook")
    for n, (code, _) in enumerate(examples(ROOT / "docs" / "cookbook.md")):
        run_example(code, folder)
        (folder / "example.py").rename(folder / f"recipe{n}.py")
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


def test_the_recipes_pass_strict_mypy(cooked, require):
    require(find_spec("mypy"), "mypy")
    recipes = sorted(path.name for path in cooked.glob("recipe*.py"))
    command = [sys.executable, "-m", "mypy", "--strict", f"--cache-dir={os.devnull}", *recipes]
    done = subprocess.run(command, cwd=cooked, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
