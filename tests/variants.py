"""Differential testing of `fuzz`: a variant that uses every kind of step must print what its original prints.

    python tests/programs.py generate FOLDER --count 100
    python tests/variants.py FOLDER --each 5

Each variant is checked by the release that built its program and by every later one in `programs.RELEASES`: it must
pass the verifier, and print the same before and after `opt -O2`. The folder's other builds are its donors.
"""

import argparse
import itertools
import sys
from pathlib import Path

import programs

import pyir
from pyir.tools import synonyms

STEPS = [each for each in synonyms.Transformation.__subclasses__() if each.__module__.startswith("pyir.")]
SYNONYMS = {"copy", "phi-copy", "integer-identity", "construct", "extract", "shuffle", "replace-use"}
RESHAPING = {each.kind for each in STEPS} - SYNONYMS
SEEDS_TRIED = 60


def full_variants(bitcode, steps=300, donors=(), first_seed=0):
    """Yields the seed and the bitcode of each variant that has every kind in `RESHAPING`."""
    for seed in range(first_seed, first_seed + SEEDS_TRIED):
        module = pyir.loads(bitcode)
        if RESHAPING <= {step.kind for step in synonyms.fuzz(module, seed, steps, donors=donors)}:
            yield seed, pyir.dumps(module, format="bitcode")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--count", type=int, help="only so many programs")
    parser.add_argument("--each", type=int, default=1, help="variants of each build")
    parser.add_argument("--steps", type=int, default=300)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--releases", type=int, nargs="+", default=programs.RELEASES, help="that build the programs")
    parser.add_argument("--levels", nargs="+", default=programs.LEVELS)
    args = parser.parse_args()
    builds = list(programs.builds(args.folder, args.releases, args.levels, args.count))
    donors = [pyir.loads(bitcode, lazy=True) for _, bitcode, _, _ in builds]
    total = failures = 0
    for name, bitcode, expected, built_by in builds:
        for seed, variant in itertools.islice(full_variants(bitcode, args.steps, donors, args.seed), args.each):
            total += 1
            try:
                for release in (each for each in programs.RELEASES if each >= built_by):
                    programs.check_bitcode(variant, expected, release, optimise=True)
            except Exception as error:
                failures += 1
                Path(f"{name}-{seed}.bc").write_bytes(variant)
                print(f"{name}, seed {seed}, LLVM {release}: {type(error).__name__}: {error}", flush=True)
    print(f"{total - failures} of {total} variants pass")
    return int(failures > 0 or total == 0)


if __name__ == "__main__":
    sys.exit(main())
