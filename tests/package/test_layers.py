"""Imports point down only, and nothing ties the package to its name or to the outside."""

import ast
import re
import subprocess
import sys
from pathlib import Path

import pytest

import pyir

PACKAGE = Path(pyir.__file__).parent
SOURCES = sorted(PACKAGE.rglob("*.py"))
LAYERS = [
    {"__main__"},
    {"cli"},
    {"__init__"},
    {"tools"},
    {"batches", "editing", "linking", "reduction"},
    {"files", "transform", "workers", "running"},
    {"text", "bitcode", "containers", "analysis"},
    {"ir", "bitstream", "assembly"},
    {"spec", "_fast", "writing", "demangling"},
    {"errors", "imports", "limits", "tuples"},
]
DEPTH = {part: depth for depth, layer in enumerate(LAYERS) for part in layer}
UPWARD_BY_DESIGN = {("ir", "display"), ("ir", "__init__")}  # str(), pickling, and the name `ir.copy_function`.


def imports(path):
    """Each import as (is_relative, dotted parts), relative ones resolved from the package's root."""
    here = path.relative_to(PACKAGE).parts[:-1]
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from ((False, tuple(alias.name.split("."))) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = here[: len(here) + 1 - node.level] if node.level else ()
            module = tuple(node.module.split(".")) if node.module else ()
            yield from ((bool(node.level), (*base, *module, alias.name)) for alias in node.names)


def test_imports_point_down_and_no_tool_imports_another():
    faults = []
    for path in SOURCES:
        place = path.relative_to(PACKAGE).with_suffix("").parts
        for target in (parts for relative, parts in imports(path) if relative and place not in UPWARD_BY_DESIGN):
            if target[0] != place[0]:
                allowed = DEPTH.get(target[0], DEPTH["__init__"]) > DEPTH[place[0]]
            else:
                allowed = place[0] != "tools" or place[1] in (target[1], "__init__")
            if not allowed:
                faults.append(f"{'.'.join(place)} imports {'.'.join(target)}")
    assert faults == []


def private_attributes(paths):
    """Each `x._name` as (path, node). A named tuple's `_replace` is public."""
    for path in paths:
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Attribute) and re.match("_(?!_|replace$)", node.attr):
                yield path, node


def test_passes_use_only_the_public_names_of_the_ir():
    private = {node.attr for _, node in private_attributes([*PACKAGE.glob("ir/*.py"), PACKAGE / "_fast/uses.py"])}
    passes = [path for path in SOURCES if path.relative_to(PACKAGE).parts[0] in ("analysis", "transform", "tools")]
    faults = [
        f"{path.relative_to(PACKAGE)}:{node.lineno}: {node.attr}"
        for path, node in private_attributes(passes)
        if node.attr in private and ast.unparse(node.value) != "self"
    ]
    assert "_operands" in private
    assert faults == []


def test_only_construct_and_yaml_come_from_outside():
    outside = {parts[0] for path in SOURCES for relative, parts in imports(path) if not relative}
    assert outside - set(sys.stdlib_module_names) == {"construct", "yaml"}
    assert not outside & {"socket", "pkg_resources"}
    # The warden is a program of its own, which pyir never imports. Only `prctl` lets it adopt a command's orphans.
    assert [path.name for path in SOURCES if (False, ("ctypes",)) in imports(path)] == ["warden.py"]
    assert not [path for path in SOURCES for _, parts in imports(path) if "warden" in parts or "ctypes" in parts[:-1]]


@pytest.mark.parametrize(
    "code, absent", [("import pyir", "construct yaml pyir.ir"), ("import pyir; str(pyir.loads(''))", "construct yaml")]
)
def test_heavy_imports_wait_until_needed(code, absent, tmp_path):
    script = f"{code}; import sys; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True, cwd=tmp_path)
    assert not set(loaded.stdout.split()) & set(absent.split())


def test_construct_comes_without_its_debugger_and_still_works_whole(tmp_path):
    script = """
import sys, pyir
pyir.loads(pyir.dumps(pyir.loads(""), format="bitcode"))
print(*sorted({"pdb", "inspect", "pickle"} & set(sys.modules)))
import construct, pdb, pickle
print(construct.Pickled.parse(pickle.dumps([1])), hasattr(pdb, "__file__"), construct.debug.pdb.Pdb is pdb.Pdb)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True, cwd=tmp_path)
    assert done.stdout.split() == ["[1]", "True", "True"]


def test_every_public_name_exists():
    for package in (pyir, pyir.ir, pyir.analysis, pyir.transform, pyir.tools, pyir.bitstream):
        assert set(package.__all__) <= set(dir(package))
        assert all(getattr(package, name) is not None for name in package.__all__)
        assert not hasattr(package, "no_such_name")
