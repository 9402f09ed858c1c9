"""Fixtures for what only some machines have: LLVM's tools and the shared corpus."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from oracles import find_tool

ROOT = Path(__file__).resolve().parent.parent

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def unavailable(reason):
    """Skips the test, or fails it where everything is meant to be installed."""
    if os.environ.get("PYIR_NO_SKIPS"):
        pytest.fail(reason)
    pytest.skip(reason)


@pytest.fixture(scope="session")
def require():
    """`require(found, "what")` skips unless `found`."""
    return lambda found, what: found or unavailable(f"{what} is not installed")


@pytest.fixture(scope="session")
def llvm(require):
    """Runs an outside tool and returns its output: `llvm("llvm-dis-22", "-o", "-", input=data)`.

    With `check=False` it returns the finished process instead.
    """

    def run(tool, *arguments, input=None, check=True, cwd=None):
        command = [require(find_tool(tool), tool), *map(str, arguments)]
        data = input.encode(errors="surrogateescape") if isinstance(input, str) else input
        done = subprocess.run(command, input=data or b"", capture_output=True, cwd=cwd, timeout=300)
        if not check:
            return done
        assert done.returncode == 0, f"{tool} failed: {done.stderr.decode(errors='replace')[:2000]}"
        return done.stdout

    return run


@pytest.fixture(scope="session")
def shared():
    """The folder of outside files: `shared` beside the checkout, or PYIR_SHARED."""
    folder = Path(os.environ.get("PYIR_SHARED", ROOT.parent / "shared"))
    if not (folder / "corpus").is_dir():
        unavailable("the shared corpus is not beside the checkout")
    return folder


@pytest.fixture
def cli(tmp_path):
    """Runs the `pyir` command in `tmp_path` and returns the finished process, with bytes for output."""

    def run(*arguments, input=b""):
        command = [sys.executable, "-m", "pyir", *map(str, arguments)]
        return subprocess.run(command, input=input, capture_output=True, cwd=tmp_path, timeout=300)

    return run
