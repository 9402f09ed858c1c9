"""What the C and C++ libraries do with the pointers that they are given. Any other function may do anything."""

from __future__ import annotations

from typing import Any, NamedTuple

from ...ir import CallBase, ConstantInt
from ...spec.allocators import ALLOCATORS


class Behaviour(NamedTuple):
    """`params` has a letter for each parameter, and then perhaps "*" and a letter for all the rest.

    s  a string                        b  bytes, as many as the product of the `n` parameters
    n  a factor of the length          c  a string, of which no more than that length is read
    o  a place for one number          w  a place for the second parameter's string
    e  a place for a pointer into the first parameter
    f  an allocation, which is freed   v  a `va_list` of things to print, after their format
    p  what a format prints            r  what a format reads into
    l  a factor of the length that `f` had, where `n` gives a new one
    -  a number, or a pointer that escapes

    `result` is "new" for an allocation of that length, "copy" for a new string, "first" for the first parameter,
    "within" for a pointer into it, and "" for a number or the library's own memory. With `copies_text`, all of the
    second parameter's string goes into the first.
    """

    params: str
    result: str = ""
    copies_text: bool = False

    def role(self, index: int) -> str:
        fixed, _, rest = self.params.partition("*")
        return fixed[index] if index < len(fixed) else rest or "-"

    def fits(self, count: int) -> bool:
        fixed, _, rest = self.params.partition("*")
        return count >= len(fixed) if rest else count == len(fixed)


_ROWS = {
    "free _ZdlPv _ZdaPv": Behaviour("f"),
    "_ZdlPvm _ZdaPvm _ZdlPvj _ZdaPvj": Behaviour("fn"),
    "strlen puts atoi atol atoll atof perror getenv remove unlink system": Behaviour("s"),
    "strcmp strcasecmp strcoll strspn strcspn fopen rename": Behaviour("ss"),
    "strncmp strncasecmp": Behaviour("ccn"),
    "strnlen": Behaviour("cn"),
    "fputs": Behaviour("s-"),
    "strcpy": Behaviour("ws", "first", copies_text=True),
    "stpcpy": Behaviour("ws", "within", copies_text=True),
    "strcat": Behaviour("ss", "first", copies_text=True),
    "strstr strcasestr strpbrk": Behaviour("ss", "within"),
    "strncat": Behaviour("scn", "first"),
    "strchr strrchr": Behaviour("s-", "within"),
    "strncpy": Behaviour("bcn", "first"),
    "stpncpy": Behaviour("bcn", "within"),
    "strlcpy strlcat": Behaviour("bsn"),
    "strdup": Behaviour("s", "copy"),
    "strndup": Behaviour("cn", "copy"),
    "strtod strtof strtold": Behaviour("se"),
    "strtol strtoul strtoll strtoull": Behaviour("se-"),
    "printf": Behaviour("s*p"),
    "sprintf": Behaviour("ss*p"),
    "fprintf dprintf": Behaviour("-s*p"),
    "snprintf": Behaviour("bns*p"),
    "vprintf": Behaviour("sv"),
    "vfprintf": Behaviour("-sv"),
    "vsprintf": Behaviour("ssv"),
    "vsnprintf": Behaviour("bnsv"),
    "scanf": Behaviour("s*r"),
    "sscanf": Behaviour("ss*r"),
    "fscanf": Behaviour("-s*r"),
    "memcmp bcmp": Behaviour("bbn"),
    "memchr": Behaviour("b-n", "within"),
    "fgets": Behaviour("bn-", "first"),
    "fread fwrite": Behaviour("bnn-"),
    "read write": Behaviour("-bn"),
    "time": Behaviour("o"),
    "frexp modf": Behaviour("-o"),
    "__assert_fail": Behaviour("ss-s"),
}
_BEHAVIOURS = {name: behaviour for names, behaviour in _ROWS.items() for name in names.split()}
# An aligned allocation stays unknown: its size must be a multiple of the alignment, which a scaled size may not be.
_BEHAVIOURS |= {name: Behaviour(row.params, "new") for name, row in ALLOCATORS.items() if not row.is_aligned}


def behaviour_of(name: str) -> Behaviour | None:
    return _BEHAVIOURS.get(name.removeprefix("__isoc99_").removeprefix("__isoc23_"))


def block_operation(name: str) -> str:
    """ "copy" or "fill" for a function whose parameters are a target, a source or value, and a length."""
    if name in ("memcpy", "memmove") or name.startswith(("llvm.memcpy.p", "llvm.memmove.p")):
        return "copy"
    return "fill" if name == "memset" or name.startswith("llvm.memset.p") else ""


def alignment_operand(call: Any) -> int | None:
    """Where a copy or fill has the alignment of its pointers as an argument, as intrinsics did before LLVM 7."""
    is_old = isinstance(call, CallBase) and call.arg_count == 5 and call.callee.name.startswith("llvm.")
    return 3 if is_old and block_operation(call.callee.name) and isinstance(call.args[3], ConstantInt) else None


def is_volatile(call: CallBase) -> bool:
    """For a copy or fill."""
    return call.arg_count > 3 and bool(getattr(call.args[-1], "value", 1))


def is_length(name: str, index: int) -> bool:
    """Whether this argument says only how much to allocate, free, copy or fill."""
    if block_operation(name):
        return index == 2
    behaviour = behaviour_of(name)
    return (
        behaviour is not None
        and behaviour.role(index) == "n"
        and (behaviour.result == "new" or behaviour.role(0) == "f")
    )
