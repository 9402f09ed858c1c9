"""What callers need in order to follow a rename: a C header, and a list for `--redefine-syms`."""

from __future__ import annotations

import re
from collections.abc import Mapping

from ...errors import Refusal, printable, warn
from ...spec.library_calls import COMPLEX_HELPERS, UNFIT_FOR_MACROS_PATTERN
from .descriptors import some_of

_IDENTIFIER = re.compile(r"[A-Za-z_]\w*", re.ASCII)
_MANGLED = re.compile(r"_Z[A-Z0-9a-z]|_R[NICMXY]")  # No C++ or Rust source spells these out.
_WINDOWS_DECORATED = re.compile(r"\x01[_@]?(\w+)@@?\d+", re.ASCII)
_ENDS_A_WORD = re.compile(r"[\s#]")

# On Windows the pragma would lose a calling convention's decoration.
_HAS_PRAGMA = "defined __PRAGMA_REDEFINE_EXTNAME && !defined _WIN32 && !defined __ASSEMBLER__"
_HEADER = """\
/* The new names of a library that pyir has renamed. Include this first. */

/* The pragmas still hold if the library's own header removes a macro. */
#if {has_pragma}
{pragmas}#endif

/* Define PYIR_NO_MACROS if the library's own header needs one of these names for a macro. */
#if !({has_pragma} && defined PYIR_NO_MACROS)
{macros}#endif
"""
_LAST_RESORT = """
/* As macros, these break standard headers. */
#if !({has_pragma})
{macros}#endif
"""


def _c_name(name: str, underscore: str) -> str:
    found = _WINDOWS_DECORATED.fullmatch(name)
    return found[1] if found else name.removeprefix(f"\x01{underscore}")


def header(names: Mapping[str, str], underscore: str = "") -> bytes:
    """The text of a C header that gives callers the new names, from a mapping of old names to new.

    `names` are as the IR spells them. `underscore` is what the linker sees before a C name.
    """
    macros, unspellable = {}, []
    for old, new in ((_c_name(old, underscore), _c_name(new, underscore)) for old, new in names.items()):
        if _IDENTIFIER.fullmatch(old) and not _MANGLED.match(old):
            if _IDENTIFIER.fullmatch(new):
                macros[old] = new
            else:
                unspellable.append(new)
    for old, new in macros.items():
        if new in macros:
            reason = f"'{old}' becomes '{new}', which the preprocessor would go on to replace with '{macros[new]}'"
            raise Refusal(
                f"cannot write a header: {reason}", note="use the list of --emit-syms on the callers' objects"
            )
    if unspellable:
        warn(f"the header leaves out these new names, which C cannot spell: {some_of(unspellable)}")
    return _header_text(sorted(macros.items()), underscore).encode()


def _header_text(names: list[tuple[str, str]], underscore: str) -> str:
    # A pragma expands macros, so it would rename the symbol of another version whose header came first.
    pragma = "#ifndef {0}\n#pragma redefine_extname {0} {1}\n#endif\n".format
    pragmas = "".join(pragma(old, underscore + new) for old, new in names if old not in COMPLEX_HELPERS)
    # Behind an underscore a macro is the safer of the two: LTO takes the pragma's spelling for another symbol.
    is_unfit = re.compile(UNFIT_FOR_MACROS_PATTERN).fullmatch
    fit = "".join(f"#define {old} {new}\n" for old, new in names if underscore or not is_unfit(old))
    unfit = "".join(f"#define {old} {new}\n" for old, new in names if not underscore and is_unfit(old))
    text = _HEADER.format(has_pragma=_HAS_PRAGMA, pragmas=pragmas, macros=fit)
    return text + _LAST_RESORT.format(has_pragma=_HAS_PRAGMA, macros=unfit) if unfit else text


def symbol_list(names: Mapping[str, str]) -> bytes:
    """The text of a list of old and new names, for objcopy's `--redefine-syms`.

    `names` are as the linker spells them.
    """
    # ARM64EC's names start with the sign of a comment, and pyir makes them follow their plain twins.
    lines = sorted((old, new) for old, new in names.items() if not (old[0] == "#" and old[1:] in names))
    for name in (name for line in lines for name in line if _ENDS_A_WORD.search(name)):
        raise Refusal(f"cannot write a list of names: it has no way to spell '{printable(name)}'")
    return "".join(f"{old} {new}\n" for old, new in lines).encode("utf-8", "surrogateescape")
