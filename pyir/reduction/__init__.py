"""Cutting a module down to what a test needs, as `llvm-reduce` does, for any release."""

from __future__ import annotations

from collections.abc import Callable

from .. import files
from ..ir import Module
from .search import Progress, Search
from .versions import Version

__all__ = ["Progress", "reduce_file", "reduce_module"]


def reduce_file(
    data: bytes,
    is_interesting: Callable[[bytes], bool],
    *,
    name: str = "<input>",
    jobs: int = 1,
    on_progress: Callable[[Progress], object] | None = None,
    dialect: int | None = None,
    thorough: bool = False,
    cancel: Callable[[], object] | None = None,
) -> bytes:
    """The contents of a much smaller file that `is_interesting` still accepts.

    The test gets `data` first, and then valid modules in its dialect and format, none of them twice. Of a container
    it gets the one module. With several `jobs` it is called from that many threads, and the result is the same.
    An exception from the test ends the reduction. `cancel` is called at the end, before the wait for tests that still
    run. `on_progress` gets the input, and then each smaller module that is interesting.

    `name` is shown in errors, and `dialect` is as for `load`. While a module is large, only a sample of its small parts
    is tried, unless `thorough` is set. It raises `Refusal` if the input is invalid or is not interesting.
    """
    search = Search(Version.of_input(data, name, dialect), is_interesting, jobs, on_progress, thorough)
    return search.run(cancel).data


def reduce_module(module: Module, is_interesting: Callable[[Module], bool], *, thorough: bool = False) -> Module:
    """A much smaller module that `is_interesting` still accepts. `module` stays as it is.

    The test gets a module of its own each time, which it may change. The rest is as for `reduce_file`.
    """

    def load(data: bytes) -> Module:
        return files.loads(data, name=module.name)

    data = files.encode(module, "bitcode")
    return load(reduce_file(data, lambda data: is_interesting(load(data)), name=module.name, thorough=thorough))
