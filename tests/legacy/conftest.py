import shutil
import subprocess
import warnings

import pytest

import pyir


@pytest.fixture
def load():
    """Loads a built module, and checks that it is valid, the same when lazy, and (if it is here) fit for LLVM 14."""

    def run(old):
        module = old.load()
        assert (module.dialect, module.typed_pointers) == (14, True)
        assert pyir.verify(module) == []
        text = pyir.dumps(module)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            lazy = old.load(lazy=True)
            for function in reversed(list(lazy.functions)):
                function.materialize()
            assert sorted(pyir.dumps(lazy).splitlines()) == sorted(text.splitlines())
        if shutil.which("llvm-as-14"):
            done = subprocess.run(["llvm-as-14", "-o", "-"], input=text.encode(), capture_output=True)
            assert done.stderr == b""
        return module

    return run
