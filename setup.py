"""Compiles every module that has a `.pxd` beside it.

PYIR_BUILD chooses the build: `compiled` fails if it cannot compile, `pure` never tries, and `auto`
(the default) falls back to the uncompiled package and says so.
"""

import os
import platform
import subprocess
import sys
import sysconfig
import tempfile
from importlib.metadata import version
from pathlib import Path

from setuptools import Distribution, Extension, setup
from setuptools.command.build_ext import build_ext

MODE = os.environ.get("PYIR_BUILD", "auto")
DIRECTIVES = {
    "language_level": 3,
    "annotation_typing": False,  # Annotations are for mypy; C types live in the .pxd files.
    "auto_pickle": False,
    "binding": False,
    "nonecheck": True,
    "optimize.unpack_method_calls": False,  # Halves the C, and hot calls are C calls anyway.
    "trashcan": True,  # Freeing a long chain of objects must not overflow the C stack.
}
COMPILER_VARIABLES = ("CC", "CFLAGS", "CPPFLAGS", "LDFLAGS", "LDSHARED", "ARCHFLAGS")
HOT_MODULES = (
    *(
        f"ir.{name}"
        for name in ("values", "instruction", "instructions", "control", "block", "factory", "sieve", "dominance")
    ),
    *(f"read.{name}" for name in ("operands", "instructions", "body", "nodes")),
    *(f"parse.{name}" for name in ("cursor", "types", "values", "calls", "body")),
    *(f"print.{name}" for name in ("body", "operands", "nodes")),
    *(f"write.{name}" for name in ("function", "instructions", "metadata")),
)
# Cython takes `trashcan` only as a decorator, which uncompiled code could not import, or as a default.
TRANSLATE = f"""
import sys
from Cython.Compiler import Main, Options
Options.get_directive_defaults().update({DIRECTIVES!r})
for source, target in zip(sys.argv[1::2], sys.argv[2::2]):
    options = Main.CompilationOptions(language_level=3, include_path=["."], output_file=target)
    if Main.compile(source, options).num_errors:
        sys.exit(1)
"""
# The IR's classes are eight deep, and Cython's `isinstance` walks them all. A base can stand at only one place.
SUBTYPE_WALK = "#define __Pyx_TypeCheck(obj, type) __Pyx_IsSubtype("
SUBTYPE_STEP = """
static CYTHON_INLINE int pyir_is_subtype(PyTypeObject *kind, PyTypeObject *base) {
    if (kind->tp_flags & Py_TPFLAGS_HEAPTYPE || !kind->tp_mro || !base->tp_mro) return PyType_IsSubtype(kind, base);
    Py_ssize_t at = Py_SIZE(kind->tp_mro) - Py_SIZE(base->tp_mro);
    return at >= 0 && ((PyTupleObject *)kind->tp_mro)->ob_item[at] == (PyObject *)base;
}
#define __Pyx_TypeCheck(obj, type) pyir_is_subtype("""


def compiler_flags(module):
    """Optimising harder gains a few percent and takes half as long again, so it is kept for what every job runs."""
    level = "-O3" if "._fast." in module else "-O2" if module.endswith(HOT_MODULES) else "-O1"
    return [level, "-g0", *os.environ.get("PYIR_CFLAGS", "").split()]


def settings(extension):
    return repr([compiler_flags(extension.name), *map(os.environ.get, COMPILER_VARIABLES), version("Cython")])


def give_up_compiling(reason):
    if MODE == "compiled":
        sys.exit(f"pyir cannot be compiled: {reason}")
    print(f"warning: pyir will run uncompiled, and slower: {reason}", file=sys.stderr)


class BuildExtensions(build_ext):
    def finalize_options(self):
        super().finalize_options()
        self.parallel = self.parallel or os.cpu_count()

    def run(self):
        try:
            super().run()
        except Exception as error:
            give_up_compiling(str(error))
            # Compiled modules share C layouts, so none may stay without the others.
            for extension in self.extensions:
                Path(self.get_ext_fullpath(extension.name)).unlink(missing_ok=True)
            self.extensions = []

    def build_extensions(self):
        self.stale = [extension for extension in self.extensions if self.force or not self.is_current(extension)]
        Path(self.build_temp).mkdir(parents=True, exist_ok=True)
        for extension in self.stale:
            self.scratch(extension, "settings").unlink(missing_ok=True)
            Path(self.get_ext_fullpath(extension.name)).unlink(missing_ok=True)
        # One process for each core, since Cython takes as long to start as to translate a module.
        jobs = min(len(self.stale), os.cpu_count() if self.parallel is True else self.parallel or 1)
        shares = [
            [path for each in self.stale[job::jobs] for path in (each.depends[0], self.scratch(each, "c"))]
            for job in range(jobs)
        ]
        translators = [subprocess.Popen([sys.executable, "-c", TRANSLATE, *share]) for share in shares]
        if {translator.wait() for translator in translators} - {0}:
            raise RuntimeError("Cython failed")
        super().build_extensions()

    def scratch(self, extension, suffix):
        return Path(self.build_temp, f"{extension.name}.{suffix}")

    def is_current(self, extension):
        """pip builds in the source tree, so what is there may come from other flags or another compiler."""
        built, stamp = Path(self.get_ext_fullpath(extension.name)), self.scratch(extension, "settings")
        if not (built.exists() and stamp.exists() and stamp.read_text() == settings(extension)):
            return False
        return all(Path(each).stat().st_mtime < built.stat().st_mtime for each in ("setup.py", *extension.depends))

    def build_extension(self, extension):
        if extension not in self.stale:
            return
        translated = self.scratch(extension, "c")
        translated.write_bytes(translated.read_bytes().replace(SUBTYPE_WALK.encode(), SUBTYPE_STEP.encode()))
        extension.sources = [str(translated)]
        if self.compiler.compiler_type != "msvc":
            extension.extra_compile_args = compiler_flags(extension.name)
        super().build_extension(extension)
        self.scratch(extension, "settings").write_text(settings(extension))


def sources():
    """The largest first, so that parallel jobs end together."""
    headers = Path("pyir").rglob("*.pxd")
    found = [pxd.with_suffix(".pyx" if pxd.with_suffix(".pyx").exists() else ".py") for pxd in headers]
    return sorted((path for path in found if path.exists()), key=lambda path: (-path.stat().st_size, path))


def obstacle():
    """Why extensions cannot be built here, if they cannot."""
    if platform.python_implementation() != "CPython":
        return f"{platform.python_implementation()} runs pyir best uncompiled"
    if sysconfig.get_config_var("Py_GIL_DISABLED"):
        return "its compiled code relies on the GIL, and would switch that on in this free-threaded Python"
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
    if MODE not in ("auto", "compiled", "pure"):
        sys.exit(f"PYIR_BUILD is {MODE!r}; it must be auto, compiled or pure")
    if MODE == "pure" or "sdist" in sys.argv:
        return []
    if reason := obstacle():
        give_up_compiling(reason)
        return []
    from Cython.Build.Dependencies import create_dependency_tree

    tree = create_dependency_tree()
    headers = {os.path.abspath(pxd): pxd.as_posix() for pxd in Path("pyir").rglob("*.pxd")}

    def extension(path):
        used = headers.keys() & map(os.path.abspath, tree.all_dependencies(str(path)))
        return Extension(".".join(path.with_suffix("").parts), [], depends=[path.as_posix(), *map(headers.get, used)])

    return [extension(path) for path in sources()]


if __name__ == "__main__":
    setup(ext_modules=extensions(), cmdclass={"build_ext": BuildExtensions})
