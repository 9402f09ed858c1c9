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
    for name in ("traced.bc", "replaced.bc", "sum.ll", "bell-cz.ll"):
        done = llvm("opt-22", "-passes=verify", "-disable-output", cooked / name, check=False)
        assert (done.returncode, done.stderr) == (0, b"")
    assert llvm("lli-22", cooked / "sum.ll") == b"5050\n"
    assert llvm("lli-22", cooked / "replaced.bc") == b"5\n"
    assert llvm("lli-22", cooked / "traced.bc") == b"main calls corners\n" * 2 + b"main calls printf\n10\n"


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
