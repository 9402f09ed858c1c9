"""The abbreviations that BLOCKINFO gives to every constants block, function block and table of local names."""

from __future__ import annotations

from ..._fast.cursor import ARRAY, CHAR6, FIXED, LITERAL, VBR, Abbreviation
from ...spec import codes

CONSTANTS_WIDTH = 4
FUNCTION_WIDTH = 5
NAMES_WIDTH = 3

SHARED: dict[int, list[Abbreviation]] = {
    codes.BLOCK_CONSTANTS: [],
    codes.BLOCK_FUNCTION: [],
    codes.BLOCK_VALUE_SYMTAB: [],
}


def numbers(code: int, *widths: int) -> Abbreviation:
    """Variable-width fields only, so that any record of this length fits."""
    return ((LITERAL, code), *((VBR, width) for width in widths))


def array(code: int, element: tuple[int, int]) -> Abbreviation:
    return ((LITERAL, code), (ARRAY, 0), element)


def _add(block: int, abbreviation: Abbreviation) -> int:
    SHARED[block].append(abbreviation)
    return codes.FIRST_ABBREV + len(SHARED[block]) - 1


SETTYPE, INTEGER, NULL, AGGREGATE, STRING, CSTRING_8, CSTRING_7, CSTRING_6 = (
    _add(codes.BLOCK_CONSTANTS, abbreviation)
    for abbreviation in (
        numbers(codes.CST_SETTYPE, 6),
        numbers(codes.CST_INTEGER, 8),
        numbers(codes.CST_NULL),
        array(codes.CST_AGGREGATE, (VBR, 8)),
        array(codes.CST_STRING, (FIXED, 8)),
        array(codes.CST_CSTRING, (FIXED, 8)),
        array(codes.CST_CSTRING, (FIXED, 7)),
        array(codes.CST_CSTRING, (CHAR6, 0)),
    )
)

NAME_8, NAME_6 = (
    _add(codes.BLOCK_VALUE_SYMTAB, ((FIXED, 2), (VBR, 8), (ARRAY, 0), element)) for element in ((FIXED, 8), (CHAR6, 0))
)

_LOCATION = (*numbers(codes.FUNC_DEBUG_LOC, 7, 6, 10, 6), (FIXED, 1))
LOCATION, LOCATION_WITH_ATOM, SAME_LOCATION, GEP, CALL, PHI = (
    _add(codes.BLOCK_FUNCTION, abbreviation)
    for abbreviation in (
        _LOCATION,
        (*_LOCATION, (VBR, 6), (VBR, 3)),
        numbers(codes.FUNC_DEBUG_LOC_AGAIN),
        ((LITERAL, codes.FUNC_GEP), (FIXED, 3), (VBR, 6), (ARRAY, 0), (VBR, 6)),
        ((LITERAL, codes.FUNC_CALL), (VBR, 6), (FIXED, 18), (ARRAY, 0), (VBR, 6)),
        array(codes.FUNC_PHI, (VBR, 6)),
    )
)

# The other common function records, by `code + LENGTH_STEP * number of operands`.
LENGTH_STEP = 128
BY_SHAPE = {
    code + LENGTH_STEP * len(widths): _add(codes.BLOCK_FUNCTION, numbers(code, *widths))
    for code, *widths in (
        (codes.FUNC_LOAD, 6, 6, 4, 2),
        (codes.FUNC_STORE, 6, 6, 4, 2),
        (codes.FUNC_ALLOCA, 6, 4, 8, 8),
        (codes.FUNC_BINOP, 6, 6, 5),
        (codes.FUNC_BINOP, 6, 6, 5, 3),
        (codes.FUNC_CAST, 6, 6, 5),
        (codes.FUNC_CAST, 6, 6, 5, 3),
        (codes.FUNC_CMP2, 6, 6, 7),
        (codes.FUNC_VSELECT, 6, 6, 6),
        (codes.FUNC_EXTRACTVAL, 4, 3),
        (codes.FUNC_BR, 6),
        (codes.FUNC_BR, 6, 6, 3),
        (codes.FUNC_RET,),
        (codes.FUNC_RET, 6),
        (codes.FUNC_UNREACHABLE,),
        (codes.FUNC_DEBUG_RECORD_VALUE_SIMPLE, 10, 10, 10, 6),
        (codes.FUNC_DEBUG_RECORD_VALUE, 10, 10, 10, 10),
        (codes.FUNC_DEBUG_RECORD_DECLARE, 10, 10, 10, 10),
    )
}
