"""Both builds side by side: the installed package, and a copy of its `.py` files alone."""

import compileall
import shutil
from pathlib import Path

import pyir


def copy_uncompiled(folder: Path, name: str = "pyir") -> Path:
    only_python = shutil.ignore_patterns("*.so", "*.pyd", "*.c", "__pycache__")
    shutil.copytree(Path(pyir.__file__).parent, folder / name, ignore=only_python)
    compileall.compile_dir(folder / name, quiet=1)
    return folder


def search_paths(scratch: Path) -> dict[str, Path]:
    """For each build that there is, the folder to import it from."""
    compileall.compile_dir(Path(pyir.__file__).parent, quiet=1)  # As pip does, which a build in place does not.
    uncompiled = {"uncompiled": copy_uncompiled(scratch / "uncompiled")}
    return {"compiled": Path(pyir.__file__).parent.parent, **uncompiled} if pyir.COMPILED else uncompiled
