import importlib
import os
import sys
from pathlib import Path

import pytest

import pyir

from .builds import copy_uncompiled


@pytest.fixture(scope="session")
def inputs():
    if "PYIR_INPUTS" not in os.environ:
        pytest.skip("PYIR_INPUTS does not name the folder of large modules")
    return Path(os.environ["PYIR_INPUTS"]).resolve()


@pytest.fixture(scope="session", params=["compiled", "uncompiled"])
def part(request, tmp_path_factory):
    """`part(".ir")` imports that part of one build. The uncompiled one lives beside the other under a second name."""
    name = "pyir"
    if request.param == "uncompiled":
        name = "pyir_uncompiled"
        sys.path.append(str(copy_uncompiled(tmp_path_factory.mktemp("build"), name)))
    elif not pyir.COMPILED:
        pytest.skip("the installed pyir is not compiled")
    return lambda path="": importlib.import_module(name + path)


def pytest_terminal_summary(terminalreporter):
    for result in terminalreporter.stats.get("passed", []):
        for name, value in result.user_properties:
            terminalreporter.write_line(f"{result.head_line:50} {name}: {value:.3f}")
