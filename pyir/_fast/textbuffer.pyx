"""The printer's kernel: collects text, and escapes strings and names. `textbuffer.py` is its uncompiled twin."""

cimport cython
from cpython.mem cimport PyMem_Free, PyMem_Realloc
from libc.string cimport memcpy, memmove


cdef extern from "Python.h":
    bint PyUnicode_IS_ASCII(object text)
    void *PyUnicode_DATA(object text)
    str PyUnicode_New(Py_ssize_t size, unsigned int largest)


@cython.final
cdef class TextBuffer:
    def __dealloc__(self):
        PyMem_Free(self._data)

    cpdef write(self, str text):
        cdef Py_ssize_t size = len(text)
        cdef bytes encoded
        if PyUnicode_IS_ASCII(text):
            self._append(<const char *>PyUnicode_DATA(text), size)
        else:
            encoded = text.encode("utf-8", "surrogateescape")
            self._append(encoded, len(encoded))

    cpdef prepend(self, str text):
        cdef bytes encoded = text.encode("utf-8", "surrogateescape")
        cdef Py_ssize_t size = len(encoded)
        if size:
            self._append(encoded, size)
            memmove(self._data + size, self._data, self._size - size)
            memcpy(self._data, <const char *>encoded, size)

    cpdef str to_text(self):
        return self._data[:self._size].decode("utf-8", "surrogateescape") if self._size else ""

    cpdef bytes to_bytes(self):
        return self._data[:self._size] if self._size else b""

    cdef int _append(self, const char *data, Py_ssize_t size) except -1:
        cdef size_t capacity
        cdef void *grown
        if size > self._capacity - self._size:
            capacity = <size_t>self._size + <size_t>size
            # PyMem_Realloc refuses what a Py_ssize_t cannot hold.
            capacity = max(capacity, <size_t>self._capacity * 2)
            grown = PyMem_Realloc(self._data, capacity)
            if grown == NULL:
                raise MemoryError
            self._data, self._capacity = <char *>grown, capacity
        if size:
            memcpy(self._data + self._size, data, size)
            self._size += size
        return 0


cdef inline bint _is_literal(unsigned char byte) noexcept:
    return 32 <= byte < 127 and byte != c'"' and byte != c'\\'


cpdef str escape_bytes(bytes data):
    """What stands between the quotes of a string literal."""
    cdef const char *digits = "0123456789ABCDEF"
    cdef Py_ssize_t size = 0
    cdef unsigned char byte
    for byte in data:
        size += 1 if _is_literal(byte) else 2 if byte == c'\\' else 3
        if size < 0:
            raise MemoryError
    cdef str text = PyUnicode_New(size, 127)
    cdef char *out = <char *>PyUnicode_DATA(text)
    for byte in data:
        if _is_literal(byte):
            out[0] = byte
            out += 1
        elif byte == c'\\':
            out[0] = out[1] = byte
            out += 2
        else:
            out[0], out[1], out[2] = c'\\', digits[byte >> 4], digits[byte & 15]
            out += 3
    return text


cpdef str escape(str text):
    cdef Py_ssize_t at, size = len(text)
    cdef const unsigned char *data
    if PyUnicode_IS_ASCII(text):
        data = <const unsigned char *>PyUnicode_DATA(text)
        for at in range(size):
            if not _is_literal(data[at]):
                break
        else:
            return text
    return escape_bytes(text.encode("utf-8", "surrogateescape"))


cpdef str quote_name(str name):
    """What follows the `%`, `@` or `$`."""
    cdef Py_ssize_t at, size = len(name)
    cdef const unsigned char *data
    cdef unsigned char byte
    if size and PyUnicode_IS_ASCII(name):
        data = <const unsigned char *>PyUnicode_DATA(name)
        for at in range(size):
            byte = data[at]
            if not (c'a' <= byte | 32 <= c'z' or byte in b"-._" or (at and c'0' <= byte <= c'9')):
                break
        else:
            return name
    return f'"{escape(name)}"'
