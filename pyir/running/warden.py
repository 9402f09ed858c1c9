"""The program of a *warden*: a small process that runs one command at a time, and holds it to its limits.

It is a process of its own so that it can adopt the command's orphans, is never kept waiting by the interpreter's lock,
and outlives a pyir that is killed. It imports nothing of pyir. Requests and replies are marshalled tuples, and the end
of its standard input tells it to kill what is running, and leave.

Memory is watched and not capped, since a cap on address space would stop sanitizers and virtual machines from starting.
"""

from __future__ import annotations

import marshal
import os
import re
import select
import signal
import sys
import time
from collections.abc import Iterable
from contextlib import suppress

KEPT = 1 << 19  # Of each end of a stream.
_PR_SET_CHILD_SUBREAPER = 36
_FASTEST_GROWTH = 8e9  # Bytes a second. The next look comes before that could reach the limit.
_SHORTEST_PAUSE, _LONGEST_PAUSE = 0.002, 0.05
_LATENESS = 0.03  # How late a look may come on a busy machine.
_SECONDS_TO_EXPLAIN, _NANOSECONDS_TO_EXPLAIN = 2.0, 100_000_000  # Of the clock, and of a core.
_WIDEST_MARGIN = 1 / 8  # Of the limit, at which a growing command is stopped early.
_MEMORY_TO_EXPLAIN = 4 << 20
_HAS_PROC = os.path.exists(f"/proc/self/task/{os.getpid()}/children")


def _read(path: str) -> bytes:
    try:
        with open(path, "rb", buffering=0) as file:
            return file.readall()
    except OSError:  # The process has ended.
        return b""


def _kilobytes(text: bytes, names: bytes) -> int:
    return 1024 * sum(map(int, re.findall(rb"\n(?:%s):\s*(\d+)" % names, text)))


def _whole(pid: int) -> int:
    return _kilobytes(_read(f"/proc/{pid}/status"), b"VmRSS|VmSwap")


class Family:
    """The processes that descend from one command, as Linux shows them."""

    def __init__(self, leader: int) -> None:
        self.leader = leader
        self.memory: dict[int, int] = {}  # Of each process that was there at the last look.
        self.busy: dict[int, int] = {}  # Its nanoseconds on a core.
        self._threads: dict[str, tuple[int, ...]] = {}  # Nanoseconds on a core, and in the queue for one.

    def look(self) -> None:
        self.memory, self.busy = {}, {}
        waiting = [(int(pid), b"") for pid in _read(f"/proc/self/task/{os.getpid()}/children").split()]
        while waiting:
            pid, parents_pages = waiting.pop()
            pages, threads = _read(f"/proc/{pid}/statm"), []
            # Between `vfork` and `exec`, a child shows its parent's memory.
            own = pages != parents_pages
            self.memory[pid] = own * _whole(pid)
            self.busy[pid] = 0
            with suppress(OSError):
                threads = os.listdir(f"/proc/{pid}/task")
            for thread in threads:
                waiting += [(int(child), pages) for child in _read(f"/proc/{pid}/task/{thread}/children").split()]
                if times := tuple(map(int, _read(f"/proc/{pid}/task/{thread}/schedstat").split())):
                    self._threads[thread] = times
                    self.busy[pid] += times[0]

    def used(self, limit: float) -> int:
        """Pages that several processes share count once, where it matters: finding that out is slow."""
        total, largest = sum(self.memory.values()), max(self.memory.values(), default=0)
        near = limit * (1 - _WIDEST_MARGIN)
        if total < near or largest >= limit or total - largest < limit / 32:
            return total
        shares = self._shares()
        # A process that starts or ends meanwhile changes the shares of the others.
        return max(largest, shares if shares < near else min(shares, self._shares()))

    def _shares(self) -> int:
        if not _HAS_PROC:
            return sum(self.memory.values())
        return sum(
            _kilobytes(_read(f"/proc/{pid}/smaps_rollup"), b"Pss|SwapPss") or _whole(pid)
            for pid, size in self.memory.items()
            if size
        )

    def own_time(self, elapsed: float) -> float:
        """The time that has passed, less what other programs took from the command."""
        running, queued = (sum(times[index] for times in self._threads.values()) / 1e9 for index in (0, 1))
        return min(elapsed, max(running, elapsed - queued))


class ListedFamily(Family):
    """The same as `ps` shows them, as on macOS. An orphan is known by its group, or by an earlier look."""

    def look(self) -> None:
        from subprocess import run

        listing = run(["/bin/ps", "-A", "-opid=", "-oppid=", "-opgid=", "-orss=", "-ostat="], capture_output=True)
        lines = map(bytes.split, listing.stdout.splitlines())
        rows = [tuple(map(int, line[:4])) for line in lines if not line[4].startswith(b"Z")]
        found = {pid: size for pid, _, group, size in rows if group == self.leader or pid in self.memory}
        while more := {pid: size for pid, parent, _, size in rows if parent in found and pid not in found}:
            found |= more
        self.memory = {pid: 1024 * size for pid, size in found.items()}
        self.busy = dict.fromkeys(found, 0)


def _send(pids: Iterable[int], number: int) -> bool:
    """Whether any process took the signal."""
    taken = False
    for pid in pids:
        with suppress(OSError):
            os.kill(pid, number)
            taken = True
    return taken


class Run:
    """One command, from its start until all that it started have ended."""

    def __init__(self, program: str, arguments: list[str], environment: dict[bytes, bytes], alarm: int) -> None:
        pipes = os.pipe(), os.pipe()
        self.streams = {reader: bytearray() for reader, _ in pipes}
        self._open, self._alarm = list(self.streams), alarm
        self.status: int | None = None
        self.peak = 0
        self.abandoned = False
        self._started = time.monotonic()
        try:
            leader = os.posix_spawn(
                program,
                arguments,
                environment,
                file_actions=[
                    (os.POSIX_SPAWN_OPEN, 0, os.devnull, os.O_RDONLY, 0),
                    *((os.POSIX_SPAWN_DUP2, writer, number) for number, (_, writer) in enumerate(pipes, 1)),
                ],
                setpgroup=0,
                setsigdef=(signal.SIGPIPE, signal.SIGXFSZ),  # Python ignores these.
            )
        except OSError:
            for reader in self.streams:
                os.close(reader)
            raise
        finally:
            for _, writer in pipes:
                os.close(writer)
        self.family = (Family if _HAS_PROC else ListedFamily)(leader)

    def seconds(self) -> float:
        return self.family.own_time(time.monotonic() - self._started)

    def _reap(self) -> bool:
        """Whether any child is left."""
        try:
            while (ended := os.waitpid(-1, os.WNOHANG))[0]:
                if ended[0] == self.family.leader:
                    self.status = os.waitstatus_to_exitcode(ended[1])
        except ChildProcessError:
            return False
        return True

    def _listen(self, seconds: float) -> bool:
        """Waits for output, the end of a child or the end of pyir. The result is whether anything happened."""
        ready = select.select([*self._open, self._alarm, *[0] * (not self.abandoned)], [], [], max(0, seconds))[0]
        for source in ready:
            data = os.read(source, 1 << 16)
            if source not in self.streams:
                self.abandoned |= source == 0 or any(number != signal.SIGCHLD for number in data)
                self._reap()
            elif data:
                self.streams[source] += data
                if len(self.streams[source]) > 8 * KEPT:
                    del self.streams[source][KEPT:-KEPT]
            else:
                self._open.remove(source)
        return bool(ready)

    def _pause(self, seconds: float) -> bool:
        """The result is whether the command is still to be watched."""
        end = time.monotonic() + seconds
        while self.status is None and not self.abandoned:
            if (left := end - time.monotonic()) <= 0:
                return True
            self._listen(left)
        return False

    def watch(self, seconds: float, memory: float, explain: bool) -> str | None:
        """Waits for the command's end, or gives the limit that it has reached."""
        used, growth, looked = 0, 0.0, self._started
        while self._pause(min(_LONGEST_PAUSE, max(_SHORTEST_PAUSE, (memory - used) / _FASTEST_GROWTH))):
            self.family.look()
            before, used, now = used, self.family.used(memory), time.monotonic()
            growth, looked = max(growth / 2, (used - before) / (now - looked)), now
            self.peak = max(self.peak, used)
            margin = min(growth * _LATENESS, memory * _WIDEST_MARGIN)
            if used + margin >= memory or self.seconds() >= seconds:
                is_full = used + margin >= memory
                if explain:
                    ceiling = max(memory - margin / 2, used + _MEMORY_TO_EXPLAIN)
                    self._ask_where(self.family.memory if is_full else self.family.busy, ceiling)
                return "memory" if is_full else "timeout"
        return None

    def _ask_where(self, shares: dict[int, int], memory: float) -> None:
        """Aborts the process with the largest share, since LLVM then prints which pass it is in, and may go on."""
        family, end = self.family, time.monotonic() + _SECONDS_TO_EXPLAIN
        culprit = sorted(shares, key=shares.__getitem__)[-1:]
        if _send(culprit, signal.SIGABRT):
            enough = family.busy[culprit[0]] + _NANOSECONDS_TO_EXPLAIN
            while self._pause(_SHORTEST_PAUSE) and time.monotonic() < end:
                family.look()
                if not family.memory.get(culprit[0]) or family.busy[culprit[0]] > enough:
                    break
                if family.used(memory) >= memory:
                    break

    def end(self) -> None:
        """Kills what is left, and reads the last of the output."""
        while self._reap() or not _HAS_PROC:
            self.family.look()
            if not _send(self.family.memory, signal.SIGKILL):
                break
            self._listen(_SHORTEST_PAUSE)
        end = time.monotonic() + _LONGEST_PAUSE  # Something that is beyond reach may still be writing.
        while self._open and self._listen(0) and time.monotonic() < end:
            pass
        for reader, data in self.streams.items():
            os.close(reader)
            del data[KEPT:-KEPT]


def _prepare() -> int:
    """The result is a descriptor from which the numbers of signals can be read."""
    import resource

    # A reduction crashes the command thousands of times.
    resource.setrlimit(resource.RLIMIT_CORE, (0, resource.getrlimit(resource.RLIMIT_CORE)[1]))
    if sys.platform == "linux":
        import ctypes

        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, *map(ctypes.c_ulong, (1, 0, 0, 0)))
    alarm, writer = os.pipe()
    os.set_blocking(writer, False)
    signal.set_wakeup_fd(writer, warn_on_full_buffer=False)
    for number in (signal.SIGCHLD, signal.SIGTERM, signal.SIGHUP, signal.SIGINT):
        signal.signal(number, lambda *_: None)
    return alarm


def serve() -> None:
    alarm, folder = _prepare(), ""
    with suppress(EOFError, BrokenPipeError):
        while True:
            program, arguments, environment, place, folder, seconds, memory, explain = marshal.load(sys.stdin.buffer)
            reply: object
            try:
                os.chdir(place)
                run = Run(program, arguments, environment, alarm)
            except OSError as error:
                reply = error.errno
            else:
                try:
                    exceeded, taken = run.watch(seconds, memory, explain), run.seconds()
                finally:
                    run.end()
                if run.abandoned:
                    break
                reply = None if exceeded else run.status, *map(bytes, run.streams.values()), exceeded, taken, run.peak
            marshal.dump(reply, sys.stdout.buffer)
            sys.stdout.buffer.flush()
    if os.path.exists(folder):  # pyir may also have been killed just after the run.
        from shutil import rmtree

        rmtree(folder, ignore_errors=True)
    os._exit(0)


if __name__ == "__main__":
    serve()
