"""The test that keeps a failure's signature while its input is made smaller."""

from __future__ import annotations

from collections.abc import Sequence
from threading import Event

from ..errors import Refusal
from .budget import Limits
from .commands import Behaviour, run_on
from .signatures import Signature

EXHAUSTION = ("timeout", "memory")
_TRIES = 4  # A compiler that spoils its memory does not fail in the same way each time.
_LEAST_SECONDS, _LEAST_MEMORY = 2.0, 256 << 20


def observe(
    command: Sequence[str], data: bytes, limits: Limits, stop: Event | None = None, suffix: str | None = None
) -> Behaviour:
    """Runs the command for its signature. A timeout counts only if it happens again with twice the time."""
    behaviour = run_on(command, data, limits, stop, suffix, for_signature=True)
    if behaviour.exceeded != "timeout" or limits.seconds is None:
        return behaviour
    again = run_on(command, data, limits._replace(seconds=2 * limits.seconds), stop, suffix, for_signature=True)
    if again.exceeded == "timeout" and again.signature != behaviour.signature:  # It is not stuck in one pass.
        return Behaviour(None, again.output, b"", "timeout", again.seconds, again.peak)
    return again


def matches(wanted: Signature, found: Signature | None) -> bool:
    """A timeout or a want of memory in no known pass stands for any of its kind."""
    return found is not None and (found == wanted or (wanted.kind in EXHAUSTION and wanted == Signature(found.kind)))


def limits_after(limits: Limits, behaviour: Behaviour) -> Limits:
    """The limits for smaller inputs than one that gave `behaviour`, so that one which hangs costs little."""
    ample = max(_LEAST_SECONDS, 10 * behaviour.seconds)
    return limits._replace(seconds=min(ample, limits.seconds or ample))


class SameFailure:
    """A test of whether the command fails on a file as it does on `data`. It raises `Refusal` if that does not fail.

    Calling it is quick, because it looks for a timeout or a want of memory at a fraction of the `limits`. So `confirm`
    what you end with. `signature` is that of the failure, and may be given if it is known. `healthy` is a run on a
    like input that did not fail, and the lower limits stay well above what that took.
    """

    def __init__(
        self,
        command: Sequence[str],
        data: bytes,
        limits: Limits,
        stop: Event | None = None,
        suffix: str | None = None,
        *,
        signature: Signature | None = None,
        healthy: Behaviour | None = None,
    ) -> None:
        self._command, self._limits, self._stop, self._suffix = command, limits, stop, suffix
        if signature is None or signature.kind not in EXHAUSTION:
            runs = (observe(command, data, limits, stop, suffix) for _ in range(_TRIES if signature else 1))
            first = next((run for run in runs if signature in (None, run.signature)), None)
            if first is None or first.signature is None:
                raise Refusal(f"the command does not fail{' in the same way' if signature else ''} on this input")
            signature, self._quick = first.signature, limits_after(limits, first)
        self.signature = signature
        if signature.kind in EXHAUSTION:
            self._quick = self._least_limits(data, healthy)

    def _run(self, data: bytes, limits: Limits) -> Behaviour:
        return run_on(self._command, data, limits, self._stop, self._suffix, for_signature=True)

    def _least_limits(self, data: bytes, healthy: Behaviour | None) -> Limits:
        """The lowest of a few limits at which the command is already stuck in the same place."""
        seconds, memory = self._limits
        least_seconds = max(_LEAST_SECONDS / 2, 5 * healthy.seconds if healthy else 0)
        least_memory = max(_LEAST_MEMORY, 2 * healthy.peak if healthy else 0)
        for share in (32, 4, 1):
            if self.signature.kind == "timeout":
                tried = Limits(seconds and min(seconds, max(least_seconds, seconds / share)), memory)
            else:
                tried = Limits(seconds, memory and min(memory, max(least_memory, memory // share)))
            if matches(self.signature, (behaviour := self._run(data, tried)).signature):
                return tried if behaviour.exceeded == "timeout" else limits_after(tried, behaviour)
        raise Refusal("the command does not fail in the same way on this input")

    def run(self, data: bytes) -> Behaviour:
        """What the command does under the lower limits."""
        return self._run(data, self._quick)

    def __call__(self, data: bytes) -> bool:
        return matches(self.signature, self.run(data).signature)

    def confirm(self, data: bytes) -> bool:
        """Whether the failure is the same under the full limits."""
        found = self._run(data, self._limits).signature
        if found and found.kind in EXHAUSTION and self.signature.kind in EXHAUSTION:
            found = found._replace(kind=self.signature.kind)  # An endless loop that leaks may meet either limit first.
        return matches(self.signature, found)

    def tighten(self) -> bool:
        """Makes calls use the full limits from now on. The result is whether they did not before."""
        before, self._quick = self._quick, self._limits
        return before != self._limits
