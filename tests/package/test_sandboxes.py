"""pyir works as a renamed copy, from a zip, under an audit hook, and in WebAssembly."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import construct
import pytest
import yaml

import pyir

EXAMPLES = Path(__file__).resolve().parents[2] / "docs" / "examples"
ONLY_PYTHON = shutil.ignore_patterns("*.so", "*.pyd", "*.pyx", "*.pxd", "*.c", "*.typed", "__pycache__")


def vendor(package, target):
    shutil.copytree(Path(package.__file__).parent, target, ignore=ONLY_PYTHON)


def python(script, folder):
    shutil.copytree(EXAMPLES, folder, dirs_exist_ok=True)
    done = subprocess.run([sys.executable, "-B", "-c", script], cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def renamed_example(folder):
    pyir.tools.rewrite_symbols.rewrite_file(EXAMPLES / "hello.bc", folder / "expected.bc", [EXAMPLES / "renames.yaml"])
    return (folder / "expected.bc").read_bytes()


@pytest.mark.parametrize("zipped", [False, True])
def test_two_vendored_copies_share_a_process(tmp_path, zipped):
    for name in ("first", "second"):
        vendor(pyir, tmp_path / "tree" / "anything" / "_vendor" / name)
    for package in ("anything", "anything/_vendor"):
        (tmp_path / "tree" / package / "__init__.py").touch()
    search_path = shutil.make_archive(tmp_path / "bundle", "zip", tmp_path / "tree") if zipped else tmp_path / "tree"
    script = f"""
import pickle, sys
sys.modules["pyir"] = None
sys.path.insert(0, {str(search_path)!r})
from anything._vendor import first, second
from anything._vendor.second.cli.main import main

module = pickle.loads(pickle.dumps(first.load("shapes.bc")))
twin = second.loads(first.dumps(module, format="bitcode"))
assert not first.COMPILED and type(twin) is second.Module is not first.Module
assert second.verify(second.loads(str(twin))) == []
assert main(["opt", "shapes.bc", "-p", "raise,structs=pack,fuzz=1:5,convert=14,dce", "-o", "all.bc"]) == 0
assert main(["rewrite", "hello.bc", "-m", "renames.yaml", "-o", "out.bc"]) == 0
"""
    python(script, tmp_path)
    assert (tmp_path / "out.bc").read_bytes() == renamed_example(tmp_path)


def test_nothing_is_run_contacted_or_written_but_the_output(tmp_path):
    script = """
import json, os, sys
import pyir

if sys.implementation.name == "pypy":
    import construct, yaml  # There, the standard library runs `uname` as they are imported.

def work():
    module = pyir.loads(str(pyir.load("shapes.bc")))
    main = module.functions["main"]
    pyir.Builder(before=main.entry.terminator).call(pyir.ir.clone_function(main))
    assert pyir.verify(module) == []
    pyir.save(module, "out.ll")
    pyir.save(module, "out.bc")
    pyir.tools.rewrite_symbols.rewrite_file("hello.bc", "renamed.bc", ["renames.yaml"])

events = []
def hook(event, args):
    if event == "open" and (set(args[1]) & set("wxa+") if args[1] else args[2] & (os.O_WRONLY | os.O_RDWR)):
        events.append("write")
    elif event in ("exec", "compile"):
        # Importing runs code, and so does `namedtuple`; pyir's own frames must not.
        if sys._getframe(1).f_globals["__name__"].startswith("pyir"):
            events.append(event)
    elif event.startswith(
        ("subprocess.", "socket.", "ctypes.", "tempfile.", "os.system", "os.exec", "os.fork")
    ):
        events.append(event)

sys.addaudithook(hook)
work()
print(json.dumps(events))
"""
    assert json.loads(python(script, tmp_path)) == ["write"] * 3
    assert {path.name for path in tmp_path.iterdir()} - set(os.listdir(EXAMPLES)) == {"out.ll", "out.bc", "renamed.bc"}


def test_pyodide_loads_rewrites_and_saves(tmp_path, require, llvm):
    pyodide = require(os.environ.get("PYIR_PYODIDE"), "Pyodide (PYIR_PYODIDE names its npm folder)")
    for package in (pyir, construct, yaml):
        vendor(package, tmp_path / package.__name__)
    shutil.copytree(EXAMPLES, tmp_path, dirs_exist_ok=True)
    (tmp_path / "job.py").write_text("""
import sys
import pyir

assert sys.platform == "emscripten" and sys.maxsize < 2**32
pyir.tools.rewrite_symbols.rewrite_file("hello.bc", "renamed.bc", ["renames.yaml"])
pyir.save(pyir.loads(str(pyir.load("shapes.bc"))), "saved.bc")
""")
    (tmp_path / "run.cjs").write_text("""
require(process.argv[2]).loadPyodide().then((pyodide) => {
  pyodide.mountNodeFS("/project", process.cwd());
  pyodide.runPython("import os, sys; os.chdir('/project'); sys.path.insert(0, '/project'); import job");
});
""")
    llvm("node", "run.cjs", Path(pyodide).resolve(), cwd=tmp_path)
    assert (tmp_path / "renamed.bc").read_bytes() == renamed_example(tmp_path)
    native = pyir.loads(str(pyir.load(EXAMPLES / "shapes.bc")))
    assert (tmp_path / "saved.bc").read_bytes() == pyir.dumps(native, format="bitcode")
