"""A pool of processes that outlives a worker's death, which `ProcessPoolExecutor` does not."""

from __future__ import annotations

import multiprocessing
import signal
import sys
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from multiprocessing.connection import wait
from typing import Any

from .errors import Error

Result = tuple[Any, Exception | None]

_QUEUED = 3  # Paths handed to a worker ahead of time, so that it never waits for the parent.
_AHEAD = 1024  # Bounds the results held back to keep the order.


def _serve(connection: Any, parents_end: Any, job: Callable[[str], Any]) -> None:
    parents_end.close()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent ends its workers.
    with suppress(EOFError, ConnectionError):
        while True:
            path = connection.recv()
            try:
                result: Result = job(path), None
            except Exception as error:
                result = None, error
            for stream in filter(None, (sys.stdout, sys.stderr)):
                stream.flush()  # A worker is ended without notice, which would lose what the job printed.
            try:
                connection.send(result)
            except Exception as error:
                connection.send((None, Error(f"the result cannot be sent from its worker: {error}", path=path)))


class _Worker:
    def __init__(self, job: Callable[[str], Any]) -> None:
        self.connection, theirs = multiprocessing.Pipe()
        self.process = multiprocessing.Process(target=_serve, args=(theirs, self.connection, job), daemon=True)
        self.process.start()
        theirs.close()
        self.assigned: deque[int] = deque()

    def assign(self, index: int, path: str) -> None:
        self.assigned.append(index)
        with suppress(OSError):  # A death is noticed when its answer is read.
            self.connection.send(path)

    def stop(self) -> None:
        self.process.kill()
        self.process.join()
        self.connection.close()


def map_in_processes(job: Callable[[str], Any], paths: list[str], jobs: int) -> Iterator[Result]:
    """The value or the error for each path, in order. A worker that dies fails only the path that it was on."""
    waiting = deque(range(len(paths)))
    results: dict[int, Result] = {}
    workers: list[_Worker] = []
    try:
        for wanted in range(len(paths)):
            while wanted not in results:
                while len(workers) < min(jobs, len(paths)):
                    workers.append(_Worker(job))
                # With few paths left, queueing could leave one worker idle while another has two.
                for depth in range(_QUEUED if len(waiting) > 8 * jobs else 1):
                    for worker in workers:
                        if waiting and waiting[0] < wanted + _AHEAD and len(worker.assigned) == depth:
                            worker.assign(waiting[0], paths[waiting.popleft()])
                ready = wait([worker.connection for worker in workers if worker.assigned])
                for worker in [worker for worker in workers if worker.connection in ready]:
                    index = worker.assigned.popleft()
                    try:
                        results[index] = worker.connection.recv()
                    except (EOFError, OSError):
                        worker.stop()
                        workers.remove(worker)
                        waiting = deque(sorted([*worker.assigned, *waiting]))
                        message = f"the worker died with exit code {worker.process.exitcode}"
                        results[index] = None, Error(message, path=paths[index])
                    except Exception as error:  # The answer could not be unpickled.
                        results[index] = None, error
            yield results.pop(wanted)
    finally:
        for worker in workers:
            worker.stop()
