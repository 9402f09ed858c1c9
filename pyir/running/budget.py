"""What one run of a command may take."""

from __future__ import annotations

import os
import re
import sys
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

_UNITS = "KMGT"
_USUAL_MEMORY, _LEAST_MEMORY = 2 << 30, 256 << 20


class Limits(NamedTuple):
    """The `seconds` of one run, and the bytes of `memory` of all its processes together. None is no limit."""

    seconds: float | None = None
    memory: int | None = _USUAL_MEMORY


def parse_size(text: str) -> int:
    """The bytes in a size such as 512M, 1.5g or 2 GiB. Every unit is a power of 1024."""
    found = re.fullmatch(rf"(\d+\.?\d*|\.\d+) *(?:([{_UNITS}])I?)?B?", text.strip().upper())
    if not found:
        raise ValueError(text)
    return int(float(found[1]) * 1024 ** (_UNITS.index(found[2]) + 1 if found[2] else 0))


def show_size(size: int) -> str:
    return f"{size / (1 << 30):.3g} GiB" if size >= 1 << 30 else f"{size / (1 << 20):.0f} MiB"


def machine_memory() -> int:
    """What the machine has, or the container if that is less."""
    sizes = [os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")]
    with suppress(OSError):
        for line in Path("/proc/self/cgroup").read_text().splitlines():
            _, controllers, group = line.split(":", 2)
            if controllers in ("", "memory"):
                for level in (Path(group), *Path(group).parents):
                    name = "memory.limit_in_bytes" if controllers else "memory.max"
                    with suppress(OSError, ValueError):
                        sizes.append(int(Path(f"/sys/fs/cgroup/{controllers}{level}", name).read_text()))
    return min(sizes)


def default_memory(jobs: int = 1) -> int:
    """2 GiB, or less if `jobs` commands would then take over half of the machine's memory."""
    if sys.platform == "win32":
        return _USUAL_MEMORY
    return max(_LEAST_MEMORY, min(_USUAL_MEMORY, machine_memory() // (2 * max(1, jobs))))
