"""The printer's kernel: collects, remembers and escapes text. `textbuffer.py` is its uncompiled twin."""

cimport cython
from cpython.mem cimport PyMem_Calloc, PyMem_Free
from cpython.object cimport PyObject
from cpython.ref cimport Py_INCREF, Py_XDECREF
from libc.stdint cimport uint64_t, uintptr_t
from libc.string cimport memcpy, memmove

from ..limits import MAX_UNCOUNTED_LENGTH

cdef Py_ssize_t _LONGEST_UNCOUNTED = MAX_UNCOUNTED_LENGTH


cdef extern from "Python.h":
    bint PyUnicode_IS_ASCII(object text)
    void *PyUnicode_DATA(object text)
    Py_ssize_t PyUnicode_GET_LENGTH(object text)
    str PyUnicode_New(Py_ssize_t size, unsigned int largest)
    PyObject *PyBytes_FromStringAndSize(const char *data, Py_ssize_t size) except NULL
    char *PyBytes_AS_STRING(PyObject *data)
    int _PyBytes_Resize(PyObject **data, Py_ssize_t size) except -1


@cython.final
cdef class TextBuffer:
    """The storage is a `bytes` that nobody else has seen, so that handing it over copies nothing."""

    def __dealloc__(self):
        Py_XDECREF(self._storage)

    cpdef int write(self, str text) except -1:
        return _write(self, text)

    cpdef int put(self, a, b, c=None, d=None, e=None, f=None, g=None, h=None, i=None, j=None) except -1:
        """Writes from two to ten parts."""
        _write(self, a)
        _write(self, b)
        return (
            c is None or _write(self, c) or d is None or _write(self, d) or e is None or _write(self, e)
            or f is None or _write(self, f) or g is None or _write(self, g) or h is None or _write(self, h)
            or i is None or _write(self, i) or j is None or _write(self, j)
        )

    cpdef prepend(self, str text):
        cdef bytes encoded = text.encode("utf-8", "surrogateescape")
        cdef Py_ssize_t size = len(encoded)
        if size:
            _append(self, encoded, size)
            memmove(self._data + size, self._data, self._size - size)
            memcpy(self._data, <const char *>encoded, size)

    cpdef str take_text(self):
        """Leaves the buffer empty, as `take_bytes` does."""
        return self.take_bytes().decode("utf-8", "surrogateescape")

    cpdef bytes take_bytes(self):
        if not self._size:
            return b""
        self._resize(self._size)
        cdef bytes taken = <bytes>self._storage
        Py_XDECREF(self._storage)
        self._storage, self._size, self._capacity = NULL, 0, 0
        return taken

    cdef int _resize(self, Py_ssize_t capacity) except -1:
        cdef Py_ssize_t size = self._size
        self._size = self._capacity = 0  # A failure frees the storage.
        if self._storage == NULL:
            self._storage = PyBytes_FromStringAndSize(NULL, capacity)
        else:
            _PyBytes_Resize(&self._storage, capacity)
        self._data, self._size, self._capacity = PyBytes_AS_STRING(self._storage), size, capacity
        return 0


@cython.nonecheck(False)
cdef inline int _append(TextBuffer out, const char *data, Py_ssize_t size) except -1:
    cdef size_t needed
    if size > out._capacity - out._size:
        needed = <size_t>out._size + <size_t>size
        if needed > <size_t>-1 >> 2:
            raise MemoryError
        out._resize(needed * 2)
    if size:
        memcpy(out._data + out._size, data, size)
        out._size += size
    return 0


cdef inline int _write(TextBuffer out, object text) except -1:
    cdef bytes encoded
    if isinstance(text, str) and PyUnicode_IS_ASCII(text):
        return _append(out, <const char *>PyUnicode_DATA(text), PyUnicode_GET_LENGTH(text))
    encoded = text.encode("utf-8", "surrogateescape")
    return _append(out, encoded, len(encoded))


cdef inline Entry *_find(Entry *entries, size_t mask, PyObject *key) noexcept:
    """The key's entry, or the empty one where it belongs. Neighbours in memory stay near each other."""
    cdef uint64_t address = <uintptr_t>key
    cdef size_t at = <size_t>((address >> 6) + ((address >> 12) * 0x9E3779B97F4A7C15ULL >> 32)) & mask
    cdef size_t step = 0
    while entries[at].key != key and entries[at].key != NULL:
        step += 1
        at = (at + step) & mask
    return entries + at


@cython.final
cdef class Memo:
    """`memo[key]` is `make(key)`, worked out once. Keys are compared by identity."""

    def __init__(self, make, spend=None):
        self._make = make
        self._spend = spend

    def __dealloc__(self):
        _free(self._entries, self._mask)

    def __contains__(self, key):
        return self._count != 0 and _find(self._entries, self._mask, <PyObject *>key).key != NULL

    def __getitem__(self, key):
        cdef Entry *entry = _find(self._entries, self._mask, <PyObject *>key) if self._count else NULL
        cdef str text
        if entry != NULL and entry.key != NULL:
            text = <object>entry.text
        else:
            text = self[key] = self._make(key)
        if len(text) > _LONGEST_UNCOUNTED and self._spend is not None:
            self._spend(len(text))
        return text

    def store(self, key, text):
        self[key] = text

    def holds(self, key):
        return key in self

    def __setitem__(self, key, text):
        if self._count >= self._mask >> 1:
            self._grow()
        cdef Entry *entry = _find(self._entries, self._mask, <PyObject *>key)
        cdef PyObject *old = entry.text
        if entry.key == NULL:
            Py_INCREF(key)
            entry.key = <PyObject *>key
            self._count += 1
        Py_INCREF(text)
        entry.text = <PyObject *>text
        Py_XDECREF(old)

    cpdef clear(self):
        cdef Entry *entries = self._entries
        cdef size_t mask = self._mask
        self._entries, self._mask, self._count = NULL, 0, 0
        _free(entries, mask)

    cdef int _grow(self) except -1:
        cdef size_t at, mask = 127 if self._entries == NULL else self._mask * (4 if self._mask < 1 << 16 else 2) | 3
        cdef Entry *entries = <Entry *>PyMem_Calloc(mask + 1, sizeof(Entry))
        if entries == NULL:
            raise MemoryError
        if self._entries != NULL:
            for at in range(self._mask + 1):
                if self._entries[at].key != NULL:
                    _find(entries, mask, self._entries[at].key)[0] = self._entries[at]
        PyMem_Free(self._entries)
        self._entries, self._mask = entries, mask
        return 0


cdef void _free(Entry *entries, size_t mask) noexcept:
    cdef size_t at
    if entries != NULL:
        for at in range(mask + 1):
            Py_XDECREF(entries[at].key)
            Py_XDECREF(entries[at].text)
        PyMem_Free(entries)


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
