"""Splits LLVM's text into tokens, in bulk. `lexer.py` is the uncompiled twin, and defines a token."""

from cpython.unicode cimport PyUnicode_DATA, PyUnicode_DecodeLatin1, PyUnicode_GET_LENGTH
from libc.stdint cimport uint8_t, uint32_t
from libc.string cimport memchr, memcmp

cdef enum:
    UNKNOWN, SPACE, WORD, MARK, SIGIL, COLON, QUOTE, COMMENT

# Most tokens repeat a recent one, and sharing its string saves allocating and hashing it again.
# A slot is simply overwritten, so no input can make a look-up slow.
cdef enum:
    RECENT_SLOTS = 1 << 13

cdef uint8_t[256] CLASS_OF


cdef void classify(bytes members, uint8_t kind):
    cdef uint8_t member
    for member in members:
        CLASS_OF[member] = kind


classify(b" \t\r\n", SPACE)
classify(b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-$._+\\", WORD)
classify(b",=*[]{}<>()|", MARK)
classify(b"%@!#^", SIGIL)
classify(b":", COLON)
classify(b'"', QUOTE)
classify(b";", COMMENT)


cdef inline Py_ssize_t string_end(const uint8_t* text, Py_ssize_t quote, Py_ssize_t size) noexcept:
    """Where the string that opens at `quote` ends, or -1."""
    cdef const uint8_t* close = <const uint8_t*>memchr(text + quote + 1, c'"', size - quote - 1)
    if close == NULL:
        return -1
    return close - text + (2 if close[1] == c':' else 1)


cpdef list tokenize(bytes data):
    """The tokens of `data`, or None if it has a byte that starts no token or a string that never ends."""
    cdef Py_ssize_t size = len(data), at = 0, start, slot
    cdef const uint8_t* text = data  # A bytes object ends in a NUL, which stops every scan below.
    cdef uint8_t first, kind
    cdef uint32_t digest
    cdef list tokens = []
    cdef list recent = [""] * RECENT_SLOTS
    cdef list marks = [chr(code) for code in range(128)]
    cdef object token
    while at < size:
        first = text[at]
        kind = CLASS_OF[first]
        start = at
        at += 1
        if kind == SPACE:
            continue
        if kind == MARK or kind == COLON:
            tokens.append(marks[first])
        elif kind == QUOTE or (text[at] == c'"' and (first == c'@' or first == c'%' or first == c'$')):
            at = string_end(text, start if kind == QUOTE else at, size)
            if at < 0:
                return None
            tokens.append(PyUnicode_DecodeLatin1(<const char*>text + start, at - start, NULL))
        elif kind == WORD or kind == SIGIL:
            digest = first
            while CLASS_OF[text[at]] == WORD:
                digest = digest * 33 + text[at]
                at += 1
            if text[at] == c':':
                digest += 1
                at += 1
            slot = ((digest * <uint32_t>0x1E3779B1) >> 16) & (RECENT_SLOTS - 1)
            token = recent[slot]
            if PyUnicode_GET_LENGTH(token) != at - start or memcmp(PyUnicode_DATA(token), text + start, at - start):
                token = PyUnicode_DecodeLatin1(<const char*>text + start, at - start, NULL)
                recent[slot] = token
            tokens.append(token)
        elif kind == COMMENT:
            while at < size and text[at] != c'\n' and text[at] != c'\r':
                at += 1
        else:
            return None
    return tokens


cpdef list find_definitions(list tokens, str sigils):
    """The position of each token that starts with one of `sigils` and is followed by `=`."""
    cdef Py_ssize_t at
    cdef list found = []
    cdef str token
    for at in range(1, len(tokens)):
        token = tokens[at]
        if token == "=":
            token = tokens[at - 1]
            if token[0] in sigils:
                found.append(at - 1)
    return found
