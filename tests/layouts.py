"""Differential testing of `pyir structs` on the programs that `mixer.py` generates.

    python tests/layouts.py check --count 2000 --cache FOLDER
    python tests/layouts.py check --count 20 --including qsort --alone
    python tests/layouts.py show 17
    python tests/layouts.py file mine.c

Each program is built at -O0 and -O2, and must print the same after each policy. `check` ends with the number of
structs that changed, since a run that changes none proves nothing. `show` prints a program, and `file` checks your own.
"""

import argparse
import hashlib
import subprocess
import sys
import tempfile
from collections import Counter
from contextlib import contextmanager
from pathlib import Path

from mixer import PARTS, Program, generate
from programs import LEVELS, _tool

import pyir
from pyir.tools.mutate_structs import apply_policy, drop_dead, pack, shuffle

JIT_RELEASE = 22


@contextmanager
def jit():
    """Gives a function that runs bitcode, and returns its wait status and what it printed."""
    with tempfile.TemporaryDirectory() as scratch:
        flags = _tool(f"llvm-config-{JIT_RELEASE}", "--cflags", "--ldflags", "--libs").decode().split()
        host = Path(scratch, "jit")
        _tool(f"clang-{JIT_RELEASE}", "-O1", "-rdynamic", Path(__file__).with_name("jit.c"), *flags, "-o", host)
        with subprocess.Popen([host], stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0, cwd=scratch) as server:

            def run(bitcode, optimise=False):
                Path(scratch, "module.bc").write_bytes(bitcode)
                server.stdin.write(b"O" if optimise else b"-")
                return int(server.stdout.readline()), Path(scratch, "output").read_bytes()

            yield run


class Checker:
    """Checks programs, and counts in `tally` what it has done. A `cache` folder keeps their builds and outputs."""

    def __init__(self, run, release=22, cache=None, optimise=False):
        self.run, self.release, self.cache, self.optimise = run, release, cache, optimise
        self.tally = Counter()

    def faults(self, program, seed=1):
        """Yields a sentence for each thing that is wrong."""
        builds = {level: self._build(program, level) for level in LEVELS}
        if len({output for _, output in builds.values()}) > 1:
            yield "the program is at fault, since optimising it changes what it prints"
            return
        for level, (bitcode, expected) in builds.items():
            for name, module in self._variants(program, level, bitcode, seed):
                self.tally[level, "runs"] += 1
                status, output = self.run(pyir.dumps(module, format="bitcode"), self.optimise)
                if (status, output) != (0, expected):
                    yield f"-{level} {name}: status {status}, printed {output[-300:]!r} for {expected[-300:]!r}"

    def _build(self, program, level):
        command = [f"clang-{self.release}", f"-{level}", "-w", *program.options, "-c", "-emit-llvm", "-", "-o", "-"]
        kept = self.cache and self.cache / hashlib.sha256(repr((command, program.text)).encode()).hexdigest()
        if kept and kept.with_suffix(".expected").exists():
            return kept.with_suffix(".bc").read_bytes(), kept.with_suffix(".expected").read_bytes()
        bitcode = _tool(*command, input=program.text.encode())
        status, output = self.run(bitcode)
        assert status == 0, f"unchanged, at -{level}, it has status {status} and prints {output[-300:]!r}"
        if kept:
            kept.with_suffix(".bc").write_bytes(bitcode)
            kept.with_suffix(".expected").write_bytes(output)
        return bitcode, output

    def _variants(self, program, level, bitcode, seed):
        """Yields the module under each policy, unless that changes nothing or does what an earlier one did."""
        structs, plans = None, [{}]
        for name, policy in {f"--shuffle {seed}": shuffle(seed), "--pack": pack, "--drop-dead": drop_dead}.items():
            if structs is not None and _plan(structs, policy) in plans:
                continue
            module = pyir.loads(bitcode)
            outcome = apply_policy(module, policy, allocators=program.allocators, deallocators=program.deallocators)
            structs = outcome.structs
            plans.append(_plan(structs, policy))
            self.tally[level, name.split()[0]] += len(plans[-1])
            if outcome.changed:
                yield name, module
        own = [each for each in structs if len(each.fields) > 1 and "std::" not in each.name]
        self.tally[level, "structs"] += len(own)
        self.tally[level, "programs"] += 1
        self.tally[level, "changed programs"] += any(plans)


def _plan(structs, policy):
    slots = {each.name: list(policy(each)) for each in structs if each.safe}
    return {name: order for name, order in slots.items() if order != list(range(len(order)))}


def _report(args, programs):
    failed = 0
    if args.cache:
        args.cache.mkdir(parents=True, exist_ok=True)
    with jit() as run:
        checker = Checker(run, args.release, args.cache, args.optimise)
        for label, seed, program in programs:
            try:
                faults = list(checker.faults(program, seed))
            except Exception as error:
                faults = [f"{type(error).__name__}: {error}"]
            failed += bool(faults)
            for fault in faults:
                print(f"{label}: {fault}", flush=True)
    for level in LEVELS:
        tally = Counter({key: count for (at, key), count in checker.tally.items() if at == level})
        changed = ", ".join(f"{policy} changed {tally[policy]}" for policy in ("--shuffle", "--pack", "--drop-dead"))
        print(f"-{level}: {tally['changed programs']} of {tally['programs']} programs changed, in {tally['runs']} runs")
        print(f"     of {tally['structs']} structs, {changed}")
    print(f"{failed} programs failed")
    return int(failed > 0)


def _check(args):
    seeds = range(args.first, args.first + args.count)
    programs = ((seed, generate(seed, args.including, args.alone)) for seed in seeds)
    return _report(args, ((f"{seed} ({' '.join(each.parts)})", seed, each) for seed, each in programs))


def _file(args):
    def read(path):
        return Program(path.read_text(), ("-xc" if path.suffix == ".c" else "-xc++",), (), (), ())

    return _report(args, ((path, seed, read(path)) for path in args.paths for seed in range(1, args.shuffles + 1)))


def _show(args):
    program = generate(args.seed, args.including, args.alone)
    print(f"// clang {' '.join(program.options)}")
    names = [f"--allocator {name}" for name in program.allocators]
    print(f"// pyir structs {' '.join(names + [f'--deallocator {name}' for name in program.deallocators])}")
    print(program.text)
    return 0


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    mixing, running = argparse.ArgumentParser(add_help=False), argparse.ArgumentParser(add_help=False)
    mixing.add_argument("--including", choices=PARTS, metavar="PART", help="a part that each program must have")
    mixing.add_argument("--alone", action="store_true", help="give it only the plainest company")
    running.add_argument("--release", type=int, default=22, help="of clang")
    running.add_argument("--cache", type=Path, metavar="FOLDER", help="keeps the builds for the next run")
    running.add_argument("--optimise", action="store_true", help="run opt's -O2 on each changed module")
    commands = parser.add_subparsers(required=True)
    check = commands.add_parser("check", parents=[mixing, running], help="generate programs and check them")
    check.add_argument("--first", type=int, default=1, metavar="SEED")
    check.add_argument("--count", type=int, default=100)
    check.set_defaults(command=_check)
    file = commands.add_parser("file", parents=[running], help="check programs of your own")
    file.add_argument("paths", type=Path, nargs="+")
    file.add_argument("--shuffles", type=int, default=2)
    file.set_defaults(command=_file)
    show = commands.add_parser("show", parents=[mixing], help="print a program")
    show.add_argument("seed", type=int)
    show.set_defaults(command=_show)
    args = parser.parse_args()
    return args.command(args)


if __name__ == "__main__":
    sys.exit(main())
