"""Runs calls in a child process with capped time and memory, so that a crash or a hang is one more result."""

import faulthandler
import multiprocessing
import os
import re
import signal
import tempfile
import time
import traceback
import warnings
from pathlib import Path
from typing import NamedTuple

SECONDS, MEMORY = 5, 2 << 30
# The cap is on processor time, which a busy machine does not inflate. The clock only catches a child that sleeps.
_CLOCK_ALLOWANCE = 30


class Result(NamedTuple):
    """`fault` is empty or names a kind of failure, the same for each input that meets it."""

    value: object = None
    fault: str = ""
    details: str = ""
    seconds: float = 0.0


def _attempt(function, arguments):
    start = time.thread_time()
    try:
        return Result(function(*arguments), seconds=time.thread_time() - start)
    except Exception as error:
        frame = traceback.extract_tb(error.__traceback__)[-1]
        fault = f"{type(error).__name__} at {Path(frame.filename).name}:{frame.lineno}"
        if isinstance(error, AssertionError):
            fault += " " + re.sub(r"\d+|'.*'", "_", str(error).partition("\n")[0])[:50]
        return Result(fault=fault, details=traceback.format_exc(limit=-12))


def _serve(connection, folder, seconds, memory):
    os.chdir(folder)
    os.dup2(os.open("log", os.O_WRONLY | os.O_CREAT | os.O_TRUNC), 2)
    faulthandler.enable(2)
    warnings.simplefilter("ignore")
    if os.name == "posix":
        import resource

        faulthandler.register(signal.SIGPROF, 2, chain=True)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        if memory and os.uname().sysname == "Linux":
            resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
    while True:
        try:
            function, arguments = connection.recv()
        except EOFError:
            return
        if os.name == "posix":
            signal.setitimer(signal.ITIMER_PROF, seconds)
        connection.send(_attempt(function, arguments))


class Sandbox:
    """One child serves many calls, in a scratch folder, and is replaced when it dies."""

    def __init__(self, seconds=SECONDS, memory=MEMORY):
        self.seconds, self.memory = seconds, memory
        self._folder = tempfile.TemporaryDirectory()
        self._child = None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self._child:
            self._stop()
        self._folder.cleanup()

    def _start(self):
        context = multiprocessing.get_context("spawn")
        self._connection, theirs = context.Pipe()
        self._child = context.Process(target=_serve, args=(theirs, self._folder.name, self.seconds, self.memory))
        self._child.start()
        theirs.close()

    def _stop(self):
        child, self._child = self._child, None
        self._connection.close()
        child.kill()
        child.join()
        return child.exitcode

    def call(self, function, *arguments):
        if self._child is None:
            self._start()
        self._connection.send((function, arguments))
        answered = self._connection.poll(self.seconds * _CLOCK_ALLOWANCE)
        if answered:
            try:
                return self._connection.recv()
            except (EOFError, ConnectionError):
                self._child.join(10)
        status = self._stop()
        log = Path(self._folder.name, "log").read_text(errors="replace")
        hung = not answered or -status == getattr(signal, "SIGPROF", None)
        place = re.search(r'(\w+\.py)", line \d+ (in \S+)', log)
        fault = "timeout" if hung else f"crash ({status})"
        return Result(fault=f"{fault} at {place[1]} {place[2]}" if place else fault, details=log[:4000])
