"""Every public name has a docstring that `help()` shows, and the reference page is made from the current ones."""

import ast
import inspect
import pydoc
import runpy
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

import pytest

import pyir

reference = SimpleNamespace(**runpy.run_path(str(Path(__file__).resolve().parents[2] / "docs" / "make_reference.py")))


def public(package):
    """The name, the definition and the running object of each export, and of each method and property."""
    for name, definition in reference.exports(package).items():
        running = getattr(import_module(package), name)
        yield name, definition, running
        if isinstance(definition.node, ast.ClassDef):
            for method in reference.methods(definition):
                yield f"{name}.{method.name}", method, getattr(running, method.name, None)


def test_the_page_is_current():
    assert reference.PAGE.read_text(encoding="utf-8") == reference.page(), "run: python docs/make_reference.py"


@pytest.mark.parametrize("package", reference.PACKAGES)
def test_the_page_misses_no_export(package):
    module = import_module(package)
    left_out = [getattr(module, name) for name in module.__all__ if name not in reference.exports(package)]
    assert [each for each in [module, *left_out] if not (inspect.ismodule(each) and each.__doc__)] == []


@pytest.mark.parametrize("package", reference.PACKAGES)
def test_every_public_name_has_its_own_docstring(package):
    assert [name for name, definition, _ in public(package) if not definition.doc] == []


@pytest.mark.parametrize("package", reference.PACKAGES)
def test_help_shows_the_docstrings(package):
    assert [
        name
        for name, definition, running in public(package)
        if isinstance(definition.node, ast.ClassDef | ast.FunctionDef)
        and " ".join(definition.doc.split()) not in " ".join((running.__doc__ or "").split())
    ] == []


def test_help_shows_the_parameters_of_methods_that_may_be_compiled():
    assert "add_incoming(self, value" in pydoc.plain(pydoc.render_doc(pyir.ir.Phi.add_incoming))
    assert "seek(self, position" in pydoc.plain(pydoc.render_doc(pyir.bitstream.Cursor.seek))


def test_each_opcodes_builder_method_says_what_it_inserts():
    build = pyir.Builder(pyir.loads("define void @f() { ret void }").functions["f"].entry)
    for owner in (pyir.Builder, build):
        assert "`and`" in owner.and_.__doc__ and "`zext`" in owner.zext.__doc__
