"""Running a hunt's command on an original and on a variant, and judging what it does."""

from __future__ import annotations

import os
from collections.abc import Sequence
from functools import lru_cache
from random import Random
from threading import Event
from typing import NamedTuple

from ... import files
from ...analysis.verify import verify
from ...errors import Error, Refusal, warn
from ...ir import Module
from ...running import Behaviour, Limits, Signature
from ...running.budget import show_size
from ...running.commands import suffix_of
from ...running.failures import matches, observe
from . import probes
from .fuzzer import FAMILIES, PROPOSERS, fuzz
from .log import Log, digest
from .probes import encode_like
from .seeds import make_program
from .site import Proposer

_PROGRAMS_TRIED_FIRST = 5
_DONOR_SEEDS = 1 << 32  # Far from those of the programs that receive the code.
_TAKES_DONORS = "dead-code"
_NOT_RUN = (126, 127)  # What a shell gives for a command that it cannot find or start.
_TRAPS = ("SIGILL", "SIGTRAP")
_PRINTS_CODE = "the command prints code and not the program's results, so only its failures count"


class Subject(NamedTuple):
    """An original, and what the command does with it."""

    name: str
    data: bytes
    expected: Behaviour
    compares_output: bool = True

    def load(self) -> Module:
        return files.loads(self.data, name=self.name)

    def failure(self, actual: Behaviour) -> Signature | None:
        """How a run differs from that of the original."""
        if actual.status != self.expected.status:
            return actual.signature or Signature("status", "0")
        if actual.signature and actual.signature.stage and actual.signature != self.expected.signature:
            return actual.signature
        return Signature("output") if self.compares_output and actual.output != self.expected.output else None


class Sighting(NamedTuple):
    """A failure that is yet to be saved. `seed` is None for a given original, and `files` are its folder's."""

    input: str
    digest: str
    seed: int | None
    signature: Signature
    in_compiler: bool
    steps: int
    files: dict[str, bytes]


@lru_cache(maxsize=8)
def _load_donor(data: bytes) -> Module:
    return files.loads(data)


def _mix_for(seed: int) -> tuple[list[str], list[Proposer]]:
    """Synonyms with none, some or all of the other families, and unless it is all, one favourite kind of synonym.

    Many bugs need several like steps on one value, which is rare while all kinds have an equal share.
    """
    dice, share = Random(seed).random, (0, 0.4, 1)[seed % 3]
    favourites = [PROPOSERS[int(dice() * len(PROPOSERS))]] * (0 if share == 1 else len(PROPOSERS))
    return [FAMILIES[0], *(name for name in FAMILIES[1:] if dice() < share)], favourites


class Bench(NamedTuple):
    """The settings of a hunt. Each method that takes `stop` is a job for a worker."""

    command: Sequence[str]
    limits: Limits
    steps: int
    families: Sequence[str] | None
    features: Sequence[str]

    def run(self, data: bytes, stop: Event) -> Behaviour:
        return observe(self.command, data, self.limits, stop)

    def is_in_compiler(self, signature: Signature, data: bytes, stop: Event) -> bool:
        """Whether the failure comes from compiling, and says enough to be told from others.

        If it comes from running the program, it is a wrong result, and undefined behaviour could bring it about too.
        """
        if signature.stage:
            return True
        if signature.kind in ("output", "status") and not signature.detail:
            return False
        module = files.loads(data)
        if probes.has_main(module):
            return matches(signature, self.run(encode_like(probes.disarmed(module), data), stop).signature)
        trap = self.run(encode_like(probes.trapped(module), data), stop).signature
        return trap is None or trap.signal not in _TRAPS

    def _describe(self, run: Behaviour) -> str:
        if run.exceeded == "timeout":
            return f"took more than {self.limits.seconds:g} seconds"
        if run.exceeded:
            return f"needed more than {show_size(self.limits.memory or 0)} of memory"
        said = "\n".join(run.messages.decode(errors="replace").strip().splitlines()[:4])[:500]
        return f"exits with {run.status}{': ' if said else ''}{said}"

    def _fails_on_nothing(self, module: Module, like: bytes, run: Behaviour, stop: Event) -> bool:
        """Whether the command fails in the same way on an empty program."""
        empty = self.run(encode_like(probes.emptied(module), like), stop)
        if run.signature and run.signature.kind == "status" and not run.signature.detail:
            # A silent script that ends in `grep -q` may still tell variants apart.
            has_complained = run.messages or run.status in _NOT_RUN
            return bool(has_complained) and (empty.status, empty.messages) == (run.status, run.messages)
        return empty.signature == run.signature or (empty.exceeded is not None and empty.exceeded == run.exceeded)

    def _prints_code(self, module: Module, like: bytes, run: Behaviour, stop: Event) -> bool:
        return bool(run.output) and self.run(encode_like(probes.padded(module), like), stop).output != run.output

    def examine(self, data: bytes, name: str, stop: Event) -> Subject | Sighting | None:
        """Runs a given original. The result is None if it must be skipped."""
        module = files.loads(data, name=name)
        if faults := verify(module):
            raise Refusal(f"the module is invalid, so it has no synonyms\n{faults[0]}", path=name)
        original = encode_like(module, data)
        run = self.run(original, stop)
        subject = Subject(name, data, run)
        if run.signature:
            if self._fails_on_nothing(module, data, run, stop):
                warn(f"{name}: skipped, since even on an empty program the command {self._describe(run)}")
                return None
            in_compiler = self.is_in_compiler(run.signature, original, stop)
            if in_compiler and run.signature.kind != "status":
                return self._sighting(subject, None, run.signature, run, in_compiler)
            if in_compiler or run.exceeded:
                warn(f"{name}: skipped, since on the original the command {self._describe(run)}")
                return None
            warn(f"{name}: on the original, the command {self._describe(run)}")
        if subject.failure(self.run(original, stop)):
            warn(f"{name}: skipped, since the command behaves differently on two runs of the original")
            return None
        if self._prints_code(module, data, run, stop):
            warn(_PRINTS_CODE)
            return subject._replace(compares_output=False)
        return subject

    def examine_own(self, release: int, stop: Event) -> bool:
        """Checks that the command takes the hunt's own programs. The result is whether to compare its output."""
        runs = []
        for seed in range(_PROGRAMS_TRIED_FIRST):
            module = make_program(seed, release, features=self.features)
            data = files.encode(module, "bitcode")
            runs.append(run := self.run(data, stop))
            if run.signature is None:
                if differs := self.run(data, stop).output != run.output:
                    warn("the command prints something else on each run, so only its failures count")
                elif differs := self._prints_code(module, data, run, stop):
                    warn(_PRINTS_CODE)
                return not differs
            if len(runs) == 1 and self.run(files.encode(probes.emptied(module), "bitcode"), stop).signature:
                break
        else:
            if not all(each.signature and each.signature.kind == "status" and each.signature.detail for each in runs):
                return False  # It compiles an empty program, so these failures are findings.
        note = f"the programs are for LLVM {release}; --llvm names another release"
        raise Error(f"the command fails on every program: it {self._describe(runs[0])}", note=note)

    def try_own(
        self, release: int, compares_output: bool, donor: bytes | None, seed: int, stop: Event
    ) -> Sighting | None:
        """Runs the hunt's own program for this seed, and a variant of it. Only bitcode keeps the release."""
        data = files.encode(make_program(seed, release, features=self.features), "bitcode")
        run = self.run(data, stop)
        subject = Subject("program.bc", data, run, compares_output)
        if run.signature:
            return self._sighting(subject, seed, run.signature, run, self.is_in_compiler(run.signature, data, stop))
        return self.try_variant(subject, donor, seed, stop)

    def _donor(self, given: bytes | None, seed: int, release: int) -> Module:
        return _load_donor(given) if given else make_program(_DONOR_SEEDS + seed, release, features=self.features)

    def try_variant(self, subject: Subject, donor: bytes | None, seed: int, stop: Event) -> Sighting | None:
        module = subject.load()
        families, favourites = (self.families, []) if self.families else _mix_for(seed)
        donors = [self._donor(donor, seed, module.dialect)] if _TAKES_DONORS in families else []
        steps = tuple(fuzz(module, seed, self.steps, families=families, donors=donors, proposers=favourites))
        variant = encode_like(module, subject.data)
        run = self.run(variant, stop)
        signature = subject.failure(run)
        if signature is None:
            return None
        if faults := verify(module):
            warn(f"{subject.name}: seed {seed} is skipped, since a fault in pyir made its variant invalid\n{faults[0]}")
            return None
        found = self._sighting(subject, seed, signature, run, self.is_in_compiler(signature, variant, stop))
        found.files[f"variant{suffix_of(variant)}"] = variant
        found.files["log.json"] = Log(found.digest, steps, seed).dumps()
        found.files["expected.txt"] = subject.expected.output
        return found._replace(steps=len(steps))

    @staticmethod
    def _sighting(
        subject: Subject, seed: int | None, signature: Signature, run: Behaviour, in_compiler: bool
    ) -> Sighting:
        saved = {
            "original" + (os.path.splitext(subject.name)[1] or suffix_of(subject.data)): subject.data,
            "actual.txt": run.output,
            "messages.txt": run.messages,
        }
        return Sighting(subject.name, digest(subject.data), seed, signature, in_compiler, 0, saved)
