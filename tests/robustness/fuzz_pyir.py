"""Feeds pyir damaged input, and saves whatever brings out anything but `pyir.Error`.

python tests/robustness/fuzz_pyir.py --count 20000 --corpus ../shared --save faults
python tests/robustness/fuzz_pyir.py --replay faults/*
"""

import argparse
import sys
from collections import Counter
from pathlib import Path

from fuzz_sandbox import MEMORY, SECONDS, Sandbox
from fuzz_seeds import KINDS, Seeds
from fuzz_steps import use_input

import pyir


class Campaign:
    def __init__(self, sandbox, folder=None, round_trip=False):
        self.sandbox, self.folder, self.round_trip = sandbox, folder, round_trip
        self.outcomes = Counter()
        self.faults = {}
        self.slowest = 0.0

    def feed(self, name, kind, data):
        """Reports and saves the first input of each kind of fault."""
        result = self.sandbox.call(use_input, kind, data, self.round_trip)
        self.outcomes[kind, "faults" if result.fault else result.value] += 1
        self.slowest = max(self.slowest, result.seconds)
        if result.fault and result.fault not in self.faults:
            self.faults[result.fault] = f"{name}.{kind}"
            print(f"=== {name}.{kind}: {result.fault}\n{result.details}", flush=True)
            if self.folder:
                self.folder.mkdir(parents=True, exist_ok=True)
                (self.folder / f"{name}.{kind}").write_bytes(data)

    def run(self, seeds, seed, count):
        for number in range(count):
            self.feed(f"{seed}-{number}", *seeds.damaged(seed, number))
        return self

    def summary(self):
        columns = ("refused", "invalid", "valid", "faults")
        rows = [("", *columns)] + [(kind, *(self.outcomes[kind, each] for each in columns)) for kind in KINDS]
        table = "\n".join("".join(f"{cell:>10}" for cell in row) for row in rows)
        build = "compiled" if pyir.COMPILED else "uncompiled"
        return f"{table}\n{self.outcomes.total()} inputs, {build}; the slowest took {self.slowest:.2f} s"


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    add = parser.add_argument
    add("--count", type=int, default=1000)
    add("--seed", type=int, default=0)
    add("--corpus", type=Path, nargs="+", default=[], metavar="FOLDER", help="more seed files; small ones are used")
    add("--save", type=Path, default=Path("faults"), metavar="FOLDER", help="where failing inputs go")
    add("--replay", type=Path, nargs="+", metavar="FILE", help="run saved inputs instead")
    add("--round-trip", action="store_true", help="also require that the output of a valid module loads")
    add("--seconds", type=float, default=SECONDS, help="processor time for each input")
    add("--memory", type=int, default=MEMORY >> 20, metavar="MIB", help="0 lifts the cap, for AddressSanitizer")
    args = parser.parse_args()
    if missing := [folder for folder in args.corpus if not folder.is_dir()]:
        parser.error(f"{missing[0]} is not a folder")
    with Sandbox(args.seconds, args.memory << 20) as sandbox:
        campaign = Campaign(sandbox, None if args.replay else args.save, args.round_trip)
        for path in args.replay or ():
            campaign.feed(path.stem, path.suffix[1:], path.read_bytes())
        if not args.replay:
            campaign.run(Seeds(args.corpus), args.seed, args.count)
    print(campaign.summary())
    return bool(campaign.faults)


if __name__ == "__main__":
    sys.exit(main())
