"""Compiles every module that has a `.pxd` beside it.

PYIR_BUILD chooses the build: `compiled` fails if it cannot compile, `pure` never tries, and `auto`
(the default) falls back to the uncompiled package and says so.
"""

import os
import platform
import sys
import tempfile
from pathlib import Path

from setuptools import Distribution, Extension, setup
from setuptools.command.build_ext import build_ext

DIRECTIVES = {
    "language_level": 3,
    "annotation_typing": False,  # Annotations are for mypy; C types live in the .pxd files.
    "auto_pickle": False,
    "binding": False,
    "nonecheck": True,
    "optimize.unpack_method_calls": False,  # Halves the C, and hot calls are C calls anyway.
    "trashcan": True,  # Freeing a long chain of objects must not overflow the C stack.
}
JOBS = os.cpu_count() or 1


class BuildExtensions(build_ext):
    def build_extensions(self):
        if self.compiler.compiler_type != "msvc":
            for extension in self.extensions:
                # Generated code gains little from -O2, which takes twice as long to compile.
                is_kernel = "._fast." in extension.name
                extension.extra_compile_args = ["-O2" if is_kernel else "-O1", "-g0"]
                extension.extra_compile_args += os.environ.get("PYIR_CFLAGS", "").split()
        self.parallel = JOBS
        super().build_extensions()


def sources():
    """The largest first, so that parallel jobs end together."""
    headers = Path("pyir").rglob("*.pxd")
    found = [pxd.with_suffix(".pyx" if pxd.with_suffix(".pyx").exists() else ".py") for pxd in headers]
    return sorted((path for path in found if path.exists()), key=lambda path: (-path.stat().st_size, path))


def obstacle():
    """Why extensions cannot be built here, if they cannot."""
    if platform.python_implementation() != "CPython":
        return f"{platform.python_implementation()} runs pyir best uncompiled"
    with tempfile.TemporaryDirectory() as folder:
        probe = Path(folder, "probe.c")
        probe.write_text("#include <Python.h>\nPyMODINIT_FUNC PyInit_probe(void) { return NULL; }\n")
        command = build_ext(Distribution({"ext_modules": [Extension("probe", [str(probe)])]}))
        command.build_lib = command.build_temp = folder
        try:
            import Cython  # noqa: F401

            command.ensure_finalized()
            command.run()
        except Exception as error:
            return str(error)
    return None


def extensions():
    mode = os.environ.get("PYIR_BUILD", "auto")
    if mode not in ("auto", "compiled", "pure"):
        sys.exit(f"PYIR_BUILD is {mode!r}; it must be auto, compiled or pure")
    if mode == "pure" or "sdist" in sys.argv:
        return []
    if reason := obstacle():
        if mode == "compiled":
            sys.exit(f"pyir cannot be compiled: {reason}")
        print(f"warning: pyir will run uncompiled, and slower: {reason}", file=sys.stderr)
        return []
    modules = [Extension(".".join(path.with_suffix("").parts), [path.as_posix()]) for path in sources()]
    if "bdist_wheel" not in sys.argv and "build_ext" not in sys.argv and "editable_wheel" not in sys.argv:
        return modules  # Only metadata is wanted, so Cython's minute is not spent twice.
    from Cython.Build import cythonize

    return cythonize(modules, build_dir="build/c", compiler_directives=DIRECTIVES, nthreads=JOBS)


if __name__ == "__main__":
    setup(ext_modules=extensions(), cmdclass={"build_ext": BuildExtensions})
