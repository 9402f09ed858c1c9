"""Runs jobs that run commands, side by side, and ends them all at once.

`multiprocessing` would import the user's script again on some systems, and its workers outlive a parent that is killed.
"""

from __future__ import annotations

import os
import pickle
import subprocess
import sys
import warnings
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from queue import SimpleQueue
from threading import Event, Thread, local
from typing import Any, TypeVar

from ..errors import Error
from .commands import Stopped, dismiss_wardens

_T = TypeVar("_T")
_SECONDS_TO_STOP = 2
_START = "import sys; sys.path[:] = sys.argv[2:]; import importlib; importlib.import_module(sys.argv[1]).serve()"


def serve() -> None:
    """The program of a worker. The end of its standard input stops it."""
    stop, jobs = Event(), SimpleQueue[Any]()

    def listen() -> None:
        try:
            with suppress(EOFError, pickle.UnpicklingError):
                while True:
                    jobs.put(pickle.load(sys.stdin.buffer))
        finally:
            stop.set()
            jobs.put(None)

    Thread(target=listen, daemon=True).start()
    with suppress(BrokenPipeError):
        while job := jobs.get():
            result: tuple[Any, Exception | None]
            with warnings.catch_warnings(record=True) as caught:
                try:
                    result = job(stop), None
                except Exception as error:
                    result = None, error
            pickle.dump((*result, [each.message for each in caught]), sys.stdout.buffer)
            sys.stdout.buffer.flush()
    dismiss_wardens()
    os._exit(0)


class Pool:
    """Each job is a picklable function of an event that tells it to stop. A lone worker is only a thread."""

    def __init__(self, jobs: int) -> None:
        self._threads, self._is_alone = ThreadPoolExecutor(jobs), jobs == 1
        self._stop, self._own = Event(), local()
        self._workers: list[Any] = []

    def submit(self, job: Callable[[Event], _T]) -> Future[_T]:
        return self._threads.submit(job, self._stop) if self._is_alone else self._threads.submit(self._send, job)

    def _send(self, job: Callable[[Event], Any]) -> Any:
        if not hasattr(self._own, "worker"):
            self._own.worker = subprocess.Popen(
                [sys.executable, "-c", _START, __name__, *sys.path],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                start_new_session=True,
            )
            self._workers.append(self._own.worker)
        worker = self._own.worker
        if self._stop.is_set():
            raise Stopped
        try:
            pickle.dump(job, worker.stdin)
            worker.stdin.flush()
            value, error, caught = pickle.load(worker.stdout)
        except (EOFError, BrokenPipeError):
            raise Error(f"a worker died with exit code {worker.wait()}") from None
        for warning in caught:
            warnings.warn(warning, stacklevel=1)
        if error is not None:
            raise error
        return value

    def __enter__(self) -> Pool:
        return self

    def __exit__(self, *_: object) -> None:
        self._stop.set()
        self._dismiss()
        self._threads.shutdown(cancel_futures=True)
        self._dismiss()  # A thread may just have started one.
        for worker in self._workers:
            worker.stdout.close()
        dismiss_wardens()

    def _dismiss(self) -> None:
        for worker in self._workers:
            with suppress(OSError):
                worker.stdin.close()
        for worker in self._workers:
            with suppress(subprocess.TimeoutExpired):
                worker.wait(_SECONDS_TO_STOP)
            worker.kill()
            worker.wait()
