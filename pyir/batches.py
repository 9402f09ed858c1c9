"""Running a function over many files, in order, so that one failure never stops the rest."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from functools import partial
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from .errors import Error
from .files import Path, load_all

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

    from .ir import Module

_T = TypeVar("_T")

# What a search of a folder takes. A file that is named outright is taken whatever its suffix.
SUFFIXES = (
    ".ll", ".bc", ".o", ".obj", ".a", ".lib", ".rlib", ".air", ".metallib", ".dxil", ".dxbc", ".cso", ".apk", ".aar",
)  # fmt: skip
_IN_FLIGHT = 256  # Bounds the results held back to keep the order.


class Outcome(Generic[_T]):
    """What became of one module or file: its `value`, or the `error` that stopped it.

    `path` names the file, and `member` the module within it if the file is a container.
    """

    __match_args__ = ("path", "value", "error")

    def __init__(self, path: str, value: _T | None = None, error: Exception | None = None, member: str = "") -> None:
        self.path = path
        self.member = member
        self.value = value
        self.error = error

    @property
    def ok(self) -> bool:
        """Whether the job ended without an error."""
        return self.error is None

    def __repr__(self) -> str:
        place = f"{self.path}({self.member})" if self.member else self.path
        return f"<Outcome {place}: {self.value if self.ok else self.error!r}>"


def find_files(paths: Iterable[Path], *, skipping: Path | None = None) -> list[str]:
    """The paths, with each folder replaced by the files below it that may hold IR, sorted.

    A search does not descend into the folder `skipping`.
    """
    skipped = skipping and os.path.realpath(skipping)
    found = []
    for path in [os.fspath(each) for each in paths]:
        if not os.path.isdir(path):
            found.append(path)
            continue
        unreadable: list[OSError] = []
        below = []
        for folder, folders, names in os.walk(path, onerror=unreadable.append):
            candidates = [os.path.join(folder, name) for name in names if name.lower().endswith(SUFFIXES)]
            below += [each for each in candidates if os.path.isfile(each) or not os.path.exists(each)]  # Not a pipe.
            folders[:] = [name for name in folders if os.path.realpath(os.path.join(folder, name)) != skipped]
        found += sorted(below + [error.filename for error in unreadable])
    return found


def _without_repeats(paths: list[str]) -> list[str]:
    """Each file once, under its own name if that is there. A function that saves in place would edit it twice."""
    chosen: dict[str, int] = {}
    for position in sorted(range(len(paths)), key=lambda position: os.path.islink(paths[position])):
        chosen.setdefault(os.path.realpath(paths[position]), position)
    return [paths[position] for position in sorted(chosen.values())]


def core_count() -> int:
    """The cores that this process may use, which in a container are often few of the machine's."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def batch(
    function: Callable[[Module], _T],
    paths: Path | Iterable[Path],
    *,
    executor: Executor | None = None,
    jobs: int = 1,
    lazy: bool = False,
) -> Iterator[Outcome[_T]]:
    """Calls `function` on every module in these files and folders, and yields the outcomes in input order.

    It runs on `executor` if one is given, else in `jobs` processes (0 is one for each core). Workers open the files
    themselves, and the function and its results must be picklable.
    """
    files = _without_repeats(find_files([paths] if isinstance(paths, (str, os.PathLike)) else paths))
    with closing(map_files(partial(_each_module, function, lazy), files, executor=executor, jobs=jobs)) as outcomes:
        for outcome in outcomes:
            if outcome.value is None:
                yield Outcome(outcome.path, error=outcome.error)
            else:
                for each in outcome.value:
                    each.path = outcome.path
                    yield each


def _each_module(function: Callable[[Module], _T], lazy: bool, path: str) -> list[Outcome[_T]]:
    outcomes: list[Outcome[_T]] = []
    try:
        for module in load_all(path, lazy=lazy):
            try:
                outcomes.append(Outcome(path, function(module), member=module.member))
            except Exception as error:
                outcomes.append(Outcome(path, error=error, member=module.member))
    except (Error, OSError) as error:
        outcomes.append(Outcome(path, error=error))
    return outcomes


def map_files(
    job: Callable[[str], _T],
    paths: list[str],
    *,
    executor: Executor | None = None,
    jobs: int = 1,
    hurried: bool = False,
) -> Generator[Outcome[_T], None, None]:
    """One outcome for each path, in order. `hurried` says that the job writes nothing, and so may be killed."""
    jobs = jobs or core_count()
    if executor is not None:
        yield from _map_on(executor, job, paths)
    elif jobs > 1 and len(paths) > 1:
        from .workers import map_in_processes

        with closing(map_in_processes(job, paths, jobs, hurried)) as results:
            yield from (Outcome(path, *result) for path, result in zip(paths, results))
    else:
        yield from (_attempt(path, partial(job, path)) for path in paths)


def _run_afresh(job: Callable[[str], _T], path: str, folder: str, _token: str) -> _T:
    """An executor's workers may have started in another folder than the caller's.

    Dask answers a call that it has seen before from its cache, but the file may have changed since.
    """
    return job(path if os.getcwd() == folder else os.path.join(folder, path))


def _attempt(path: str, call: Callable[[], _T]) -> Outcome[_T]:
    try:
        return Outcome(path, call())
    except Exception as error:
        return Outcome(path, error=error)


def _map_on(executor: Executor, job: Callable[[str], _T], paths: list[str]) -> Iterator[Outcome[_T]]:
    pending: deque[tuple[str, Future[_T] | Outcome[_T]]] = deque()

    folder = os.getcwd()

    def oldest() -> Outcome[_T]:
        path, future = pending.popleft()
        return future if isinstance(future, Outcome) else _attempt(path, future.result)

    try:
        for path in paths:
            token = os.urandom(16).hex()
            submitted: Outcome[Any] = _attempt(path, partial(executor.submit, _run_afresh, job, path, folder, token))
            pending.append((path, submitted.value or submitted))
            if len(pending) > _IN_FLIGHT:
                yield oldest()
        while pending:
            yield oldest()
    finally:
        for _, future in pending:
            if not isinstance(future, Outcome):
                future.cancel()
