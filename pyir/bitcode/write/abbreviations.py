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


def _function(code: int, *widths: int) -> int:
    return _add(codes.BLOCK_FUNCTION, numbers(code, *widths))


LOCATION = _function(codes.FUNC_DEBUG_LOC, 7, 6, 10, 6, 2)
LOCATION_WITH_ATOM = _function(codes.FUNC_DEBUG_LOC, 7, 6, 10, 6, 2, 6, 3)
SAME_LOCATION = _function(codes.FUNC_DEBUG_LOC_AGAIN)
LOAD = _function(codes.FUNC_LOAD, 6, 6, 4, 2)
STORE = _function(codes.FUNC_STORE, 6, 6, 4, 2)
ALLOCA = _function(codes.FUNC_ALLOCA, 6, 4, 8, 8)
BINARY = _function(codes.FUNC_BINOP, 6, 6, 5)
BINARY_WITH_FLAGS = _function(codes.FUNC_BINOP, 6, 6, 5, 3)
CAST = _function(codes.FUNC_CAST, 6, 6, 5)
CAST_WITH_FLAGS = _function(codes.FUNC_CAST, 6, 6, 5, 3)
COMPARE = _function(codes.FUNC_CMP2, 6, 6, 7)
SELECT = _function(codes.FUNC_VSELECT, 6, 6, 6)
EXTRACT_VALUE = _function(codes.FUNC_EXTRACTVAL, 4, 3)
JUMP = _function(codes.FUNC_BR, 6)
BRANCH = _function(codes.FUNC_BR, 6, 6, 3)
RETURN = _function(codes.FUNC_RET, 6)
SIMPLE_DEBUG_VALUE = _function(codes.FUNC_DEBUG_RECORD_VALUE_SIMPLE, 10, 10, 10, 6)
DEBUG_VALUE = _function(codes.FUNC_DEBUG_RECORD_VALUE, 10, 10, 10, 10)
DEBUG_DECLARE = _function(codes.FUNC_DEBUG_RECORD_DECLARE, 10, 10, 10, 10)
GEP = _add(codes.BLOCK_FUNCTION, ((LITERAL, codes.FUNC_GEP), (FIXED, 3), (VBR, 6), (ARRAY, 0), (VBR, 6)))
CALL = _add(codes.BLOCK_FUNCTION, ((LITERAL, codes.FUNC_CALL), (VBR, 6), (FIXED, 18), (ARRAY, 0), (VBR, 6)))
PHI = _add(codes.BLOCK_FUNCTION, array(codes.FUNC_PHI, (VBR, 6)))
