"""Differential testing: a C program must print the same after pyir has transformed it.

In a test:

    bitcode = programs.compile_c(source, release=22, level="O2")
    programs.check(bitcode, programs.run(bitcode, 22), transform, 22, optimise=True)

A transform takes a module and edits it or returns another. At length, from the command line:

    python tests/programs.py generate FOLDER --count 200
    python tests/programs.py check FOLDER pyir.tools.level_raise:raise_module --optimise --idempotent
    python tests/programs.py convert FOLDER --to 5 7 10 13

`convert` builds each program with Clang 22, converts it, and runs what the target release's own `llc` makes of it. With
`--table`, the folder holds whole programs instead, as `program-score` builds them from that table.

A folder holds N.c, N.expected and N-RELEASE-LEVEL.bc. `check` makes what is missing, so any folder of C files will do.
"""

import argparse
import importlib
import subprocess
import sys
import tempfile
from pathlib import Path

import yaml
from oracles import find_tool

import pyir

RELEASES = (14, 22)
LEVELS = ("O0", "O2")
CSMITH_INCLUDE = "/usr/include/csmith"
CSMITH_OPTIONS = (
    "--max-funcs 4 --max-block-depth 3 --max-array-len-per-dim 5 --max-array-dim 2 --max-expr-complexity 6"
).split()


def _tool(*command, input=b"", timeout=120, cwd=None):
    done = subprocess.run(list(map(str, command)), input=input, capture_output=True, timeout=timeout, cwd=cwd)
    assert done.returncode == 0, f"{command[0]} exited {done.returncode}: {done.stderr.decode(errors='replace')[:600]}"
    return done.stdout


def compile_c(source, release, level, *options):
    """Bitcode with debug info, from a path or from the program's text."""
    text = source.read_bytes() if isinstance(source, Path) else source.encode()
    flags = [f"-{level}", "-g", "-w", f"-I{CSMITH_INCLUDE}", *options, "-c", "-emit-llvm"]
    return _tool(f"clang-{release}", *flags, "-x", "c", "-", "-o", "-", input=text)


def run(bitcode, release, timeout=60):
    """What the program prints. It must exit with 0."""
    return _tool(f"lli-{release}", "-O0", input=bitcode, timeout=timeout)


def apply(bitcode, transform):
    module = pyir.loads(bitcode)
    result = transform(module)
    return result if isinstance(result, pyir.ir.Module) else module


def check(bitcode, expected, transform, release, optimise=False, idempotent=False):
    """Asserts that the transformed module verifies and prints `expected` under LLVM `release`, and returns it.

    With `optimise` it must do so after `opt -O2` too, and with `idempotent` a second transform must change nothing.
    """
    module = apply(bitcode, transform)
    changed = pyir.dumps(module, format="bitcode")
    check_bitcode(changed, expected, release, optimise)
    if idempotent:
        again = pyir.dumps(apply(changed, transform))
        assert again == pyir.dumps(pyir.loads(changed)), "a second transform changed the module again"
    return module


def check_bitcode(bitcode, expected, release, optimise=False):
    verified = subprocess.run(
        [f"opt-{release}", "-passes=verify", "-disable-output"], input=bitcode, capture_output=True
    )
    assert (verified.returncode, verified.stderr) == (0, b""), verified.stderr[:600]  # Bad debug info only warns.
    assert run(bitcode, release) == expected, "the output changed"
    if optimise:
        optimised = _tool(f"opt-{release}", "-O2", input=_without_optnone(bitcode))
        assert run(optimised, release) == expected, "the output changed after opt -O2"


def check_converted(bitcode, expected, release, optimise=False, script="$APP", cwd=None):
    """Asserts that the module, converted, passes that release's verifier and prints `expected` once it has compiled it.

    With `optimise` it must do so after that release's `opt -O2` too. The shell `script` runs the program.
    """
    opt, llc = (find_tool(f"{tool}-{release}") or f"{tool}-{release}" for tool in ("opt", "llc"))
    converted = pyir.dumps(pyir.convert(pyir.loads(bitcode), release), format="bitcode")
    verified = subprocess.run([opt, "-S"], input=converted, capture_output=True)
    assert (verified.returncode, verified.stderr) == (0, b""), verified.stderr[:600]  # Bad debug info only warns.
    assert b"!DISubprogram(" in verified.stdout, "the debug info is gone"
    with tempfile.TemporaryDirectory() as scratch:
        code, program = Path(scratch, "app.o"), Path(scratch, "app")
        for step in ("conversion", "opt -O2")[: 1 + optimise]:
            if step != "conversion":
                converted = _tool(opt, "-O2", input=_without_optnone(converted), timeout=600)
            _tool(llc, "-relocation-model=pic", "-filetype=obj", "-o", code, input=converted, timeout=600)
            _tool(f"clang-{RELEASES[-1]}", code, "-lm", "-o", program)
            assert _tool("env", f"APP={program}", "sh", "-ec", script, cwd=cwd) == expected, (
                f"the output changed after {step}"
            )


def _without_optnone(bitcode):
    """clang -O0 marks each function so that `opt` would skip it."""
    module = pyir.loads(bitcode)
    for function in module.functions:
        function.attributes = function.attributes.with_function(function.attributes.function.removing("optnone"))
    return pyir.dumps(module, format="bitcode")


def csmith_programs(first_seed=1):
    """Yields the text and output of small random programs that have a struct and end within a second."""
    with tempfile.TemporaryDirectory() as scratch:  # csmith leaves a file where it runs.
        for seed in range(first_seed, sys.maxsize):
            text = _tool("csmith", "--seed", seed, *CSMITH_OPTIONS, cwd=scratch).decode()
            if "\nstruct S" in text and 8_000 < len(text) < 40_000:
                try:
                    yield text, run(compile_c(text, RELEASES[0], "O0"), RELEASES[0], timeout=1)
                except subprocess.TimeoutExpired:
                    continue


def builds(folder, releases=RELEASES, levels=LEVELS, count=None):
    """Yields the name, bitcode, expected output and release of each build of the programs in a folder."""
    for source in sorted(Path(folder).glob("*.c"), key=lambda path: (len(path.name), path.name))[:count]:
        recorded = source.with_suffix(".expected")
        for release in releases:
            for level in levels:
                built = source.with_name(f"{source.stem}-{release}-{level}.bc")
                bitcode = built.read_bytes() if built.exists() else compile_c(source, release, level)
                yield (
                    built.stem,
                    bitcode,
                    recorded.read_bytes() if recorded.exists() else run(bitcode, release),
                    release,
                )


def _generate(args):
    args.folder.mkdir(parents=True, exist_ok=True)
    for number, (text, output) in zip(range(args.count), csmith_programs()):
        (args.folder / f"{number}.c").write_text(text)
        (args.folder / f"{number}.expected").write_bytes(output)
        for release in RELEASES:
            for level in LEVELS:
                (args.folder / f"{number}-{release}-{level}.bc").write_bytes(compile_c(text, release, level))
    return 0


def _check(args):
    module, _, name = args.transform.partition(":")
    transform = getattr(importlib.import_module(module), name)
    total = failures = 0
    for name, bitcode, expected, release in builds(args.folder, args.releases, args.levels, args.count):
        total += 1
        try:
            check(bitcode, expected, transform, args.run_with or release, args.optimise, args.idempotent)
        except Exception as error:
            failures += 1
            print(f"{name}: {type(error).__name__}: {error}", flush=True)
    print(f"{total - failures} of {total} builds pass")
    return int(failures > 0 or total == 0)


def _whole_programs(folder, table):
    """Yields the name, bitcode, expected output, script and directory of each build of a C program in the table."""
    for name, program in yaml.safe_load(table.read_text()).items():
        home = folder / name
        if all(pattern.endswith(".c") for pattern in program["files"]):
            for level, file in zip(LEVELS, ("whole.bc", "O2.bc")):
                expected = (home / "expected").read_bytes()
                yield f"{name}-{level}", (home / file).read_bytes(), expected, program["run"], home / "source"


def _convert(args):
    single = ((*build[:3], "$APP", None) for build in builds(args.folder, RELEASES[-1:], LEVELS, args.count))
    total = failures = 0
    for name, bitcode, expected, script, cwd in _whole_programs(args.folder, args.table) if args.table else single:
        for release in args.to:
            total += 1
            try:
                check_converted(bitcode, expected, release, args.optimise, script, cwd)
            except Exception as error:
                failures += 1
                print(f"{name} for {release}: {type(error).__name__}: {error}", flush=True)
    print(f"{total - failures} of {total} conversions pass")
    return int(failures > 0 or total == 0)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    commands = parser.add_subparsers(required=True)
    generate = commands.add_parser("generate", help="write csmith programs and their builds")
    generate.add_argument("folder", type=Path)
    generate.add_argument("--count", type=int, default=200)
    generate.set_defaults(command=_generate)
    checker = commands.add_parser("check", help="transform and run each build")
    checker.add_argument("folder", type=Path)
    checker.add_argument("transform", metavar="MODULE:FUNCTION")
    checker.add_argument("--count", type=int, help="only so many programs")
    checker.add_argument("--releases", type=int, nargs="+", default=RELEASES)
    checker.add_argument("--levels", nargs="+", default=LEVELS)
    checker.add_argument("--run-with", type=int, metavar="RELEASE", help="for a transform that changes the dialect")
    checker.add_argument("--optimise", action="store_true")
    checker.add_argument("--idempotent", action="store_true")
    checker.set_defaults(command=_check)
    converter = commands.add_parser("convert", help="convert each build, and compile it with the target release")
    converter.add_argument("folder", type=Path)
    converter.add_argument("--to", type=int, nargs="+", required=True, metavar="RELEASE")
    converter.add_argument("--count", type=int, help="only so many programs")
    converter.add_argument("--table", type=Path, help="the programs.yaml of a folder of whole programs")
    converter.add_argument("--optimise", action="store_true")
    converter.set_defaults(command=_convert)
    args = parser.parse_args()
    return args.command(args)


if __name__ == "__main__":
    sys.exit(main())
