"""Running a user's command on a file."""

from __future__ import annotations

import errno
import marshal
import math
import os
import select
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from importlib.util import find_spec
from threading import Event
from typing import Any

from ..errors import Error
from ..spec.magic import is_bitcode
from .budget import Limits
from .signatures import Signature, signature_of

_SECONDS_TO_NOTICE_A_STOP = 0.05


@dataclass(frozen=True)
class Behaviour:
    """What a command did. Of a long `output` or `messages`, only the first and last 512 KiB are kept.

    `status` is the exit code, negative for a signal, or None if it was ended because it `exceeded` a limit: "timeout"
    or "memory". `seconds` leaves out the time that it waited for a core. `peak` is the most memory that it was seen
    to hold.
    """

    status: int | None
    output: bytes
    messages: bytes
    exceeded: str | None = None
    seconds: float = 0
    peak: int = 0

    @cached_property
    def signature(self) -> Signature | None:
        """How it failed, or None if it exited with 0."""
        return signature_of(self.status, self.messages, self.exceeded, self.output)


class Stopped(Exception):
    """The run was called off."""


class _Warden:
    """Our end of a process that runs `warden.py`."""

    def __init__(self) -> None:
        start = "import marshal, sys; exec(marshal.load(sys.stdin.buffer))"
        self._process: Any = subprocess.Popen(
            [sys.executable, "-I", "-S", "-c", start],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,
        )
        spec: Any = find_spec(".warden", __package__)  # It may be in a zip, where it has no path.
        self._send(spec.loader.get_code(spec.name))

    def _send(self, message: Any) -> None:
        marshal.dump(message, self._process.stdin)
        self._process.stdin.flush()

    def ask(self, request: tuple[Any, ...], stop: Event | None) -> Any:
        try:
            self._send(request)
            reply = select.poll()
            reply.register(self._process.stdout, select.POLLIN)
            while not reply.poll(1000 * _SECONDS_TO_NOTICE_A_STOP):
                if stop is not None and stop.is_set():
                    raise Stopped
            return marshal.load(self._process.stdout)
        except (EOFError, BrokenPipeError):
            raise Error("the process that watches the command was ended from outside") from None

    def dismiss(self) -> None:
        """Returns when the command and all its children have ended."""
        with suppress(OSError):
            self._process.stdin.close()
        self._process.stdout.close()
        self._process.wait()


_idle: list[_Warden] = []
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_idle.clear)


def dismiss_wardens() -> None:
    """Ends those that wait for work. Only then do the commands count in this process's use of time and memory."""
    with suppress(IndexError):
        while True:
            _idle.pop().dismiss()


def _run_watched(request: tuple[Any, ...], stop: Event | None) -> Any:
    try:
        warden = _idle.pop()
    except IndexError:
        warden = _Warden()
    try:
        reply = warden.ask(request, stop)
    except BaseException:
        warden.dismiss()
        raise
    _idle.append(warden)
    return reply


def _run_unwatched(arguments: list[str], limits: Limits, stop: Event | None) -> Any:
    """For Windows, where no warden can run."""
    if limits.memory is not None:
        raise Error("pyir cannot limit a command's memory on Windows", note="use WSL, or give --memory none")
    started = time.monotonic()
    with subprocess.Popen(arguments, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as run:
        try:
            while (taken := time.monotonic() - started) < (limits.seconds or math.inf):
                if stop is not None and stop.is_set():
                    raise Stopped
                with suppress(subprocess.TimeoutExpired):
                    streams = run.communicate(timeout=_SECONDS_TO_NOTICE_A_STOP)
                    return run.returncode, *streams, None, taken, 0
            return None, b"", b"", "timeout", taken, 0
        finally:
            if run.poll() is None:
                subprocess.run(["taskkill", "/F", "/T", "/PID", str(run.pid)], capture_output=True)


def find_program(name: str) -> str:
    if found := shutil.which(name):
        return found
    if not os.path.isfile(name):
        raise Error("no such command", path=name, note="it runs with no shell, so give each word as its own argument")
    if os.path.dirname(name):
        raise Error("the command is not executable", path=name, note="'chmod +x' makes it so")
    raise Error("no such command on the PATH", path=name, note=f"the file in this folder is ./{name}")


def suffix_of(data: bytes) -> str:
    return ".bc" if is_bitcode(data) else ".ll"


def run_on(
    command: Sequence[str],
    data: bytes,
    limits: Limits,
    stop: Event | None = None,
    suffix: str | None = None,
    *,
    for_signature: bool = False,
) -> Behaviour:
    """Runs the command, with no shell, with the path of a temporary file that holds `data` as its last argument.

    Any thread may call it, and it raises `Stopped` once `stop` is set. Nothing that the command starts outlives it.
    `for_signature` turns off LLVM's slow symbolizer, and makes a command that reaches a limit say where it was.
    """
    if stop is not None and stop.is_set():
        raise Stopped
    program = find_program(command[0])
    with tempfile.TemporaryDirectory(prefix="pyir-", ignore_cleanup_errors=True) as folder:
        path = os.path.join(folder, f"variant{suffix or suffix_of(data)}")
        with open(path, "wb") as file:
            file.write(data)
        arguments = [*map(os.fspath, command), path]
        if sys.platform == "win32":
            reply = _run_unwatched(arguments, limits, stop)
        else:
            environment = {**os.environb, **({b"LLVM_DISABLE_SYMBOLIZATION": b"1"} if for_signature else {})}
            bounds = (math.inf if each is None else each for each in limits)
            request = os.fspath(program), arguments, environment, os.getcwd(), folder, *bounds, for_signature
            reply = _run_watched(request, stop)
    if isinstance(reply, int):
        note = (
            "a script needs a first line such as #!/bin/sh, which names a program that exists and has no CR at its end"
        )
        hint = note if reply in (errno.ENOEXEC, errno.ENOENT) else None
        raise Error(f"the command cannot be run: {os.strerror(reply)}", path=command[0], note=hint)
    status, output, messages, *rest = reply
    place = os.fsencode(folder)  # It differs in each run.
    return Behaviour(status, output.replace(place, b"."), messages.replace(place, b"."), *rest)
