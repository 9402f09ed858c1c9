"""The arguments of intrinsics before which LLVM prints a comment, such as `/* kind=f16 */ i32 0`."""

from __future__ import annotations

import re

from ..tuples import NamedTuple


class Comment(NamedTuple):
    """`position` counts from the last argument. `words` is by the argument's value, or None for classes of floats."""

    position: int
    label: str
    words: dict[int, str] | None


def _named(label: str, words: str = "", position: int = -1) -> Comment:
    return Comment(position, f"{label}=", dict(enumerate(words.split(", "))))


_ELEMENTS = "u8, u16, u32, s32, u64, s64, f16, f32, f32.ftz, f64, bf16, tf32, tf32.ftz, b4x16, b4x16_p64, b6x16_p32"
_SWIZZLES = "No swizzling, 32B swizzling, 64B swizzling, 128B swizzling, 96B swizzling"
_INTERLEAVES = "No interleave, 16B interleave, 32B interleave"
# The first release, a pattern for the name after `llvm.`, and the comment.
_ROWS = (
    (22, "nvvm.tcgen05.mma.tensor$", _named("kind", "f16, tf32, f8f6f4, i8", -3)),
    (22, "nvvm.tcgen05.mma.tensor$", _named("cta_group", "", -2)),
    (22, "nvvm.tcgen05.mma.tensor$", _named("collector", "discard, lastuse, fill, use")),
    (22, "nvvm.tensormap.replace.elemtype", _named("elemtype", _ELEMENTS)),
    (22, "nvvm.tensormap.replace.fill.mode", _named("fill_mode", "Zero fill, OOB-NaN fill")),
    (22, "nvvm.tensormap.replace.interleave.layout", _named("interleave_layout", _INTERLEAVES)),
    (22, "nvvm.tensormap.replace.swizzle.atomicity", _named("swizzle_atomicity", "16B, 32B, 32B + 8B flip, 64B")),
    (22, "nvvm.tensormap.replace.swizzle.mode", _named("swizzle_mode", _SWIZZLES)),
    (23, "nvvm.st.async.gpu", _named("isMultimem")),
    (23, "nvvm.st.async.sys", _named("isMultimem")),
    (23, "is.fpclass", Comment(-1, "", None)),
)
COMMENTED_INTRINSICS = tuple({f"llvm.{name.rstrip('$')}" for _, name, _ in _ROWS})


def comments_of(name: str, release: int) -> list[Comment]:
    return [comment for since, pattern, comment in _ROWS if since <= release and re.match(f"llvm.{pattern}", name)]
