# cython: nonecheck=False
"""The bit writer, compiled. `bitwriter.py` is its twin, and documents each method."""

cimport cython
from cpython.mem cimport PyMem_Free, PyMem_Malloc, PyMem_Realloc
from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.string cimport memcpy, memset

UNABBREVIATED = 3

cdef enum:
    LITERAL, FIXED, VBR, ARRAY, CHAR6, BLOB


cdef int _misfit() except -1:
    raise OverflowError("an operand does not fit its field")


cdef int _misshapen() except -1:
    raise OverflowError("a record does not have the shape of its abbreviation")


cdef int _char6(uint64_t value) except -1:
    if c"a" <= value <= c"z":
        return value - c"a"
    if c"A" <= value <= c"Z":
        return value - c"A" + 26
    if c"0" <= value <= c"9":
        return value - c"0" + 52
    if value == c".":
        return 62
    return 63 if value == c"_" else _misfit()


@cython.final
cdef class _Layout:
    def __cinit__(self, abbreviation):
        cdef int size = len(abbreviation), index
        if not size:
            raise IndexError("an abbreviation is empty")
        self.slots = <Slot*>PyMem_Malloc(size * sizeof(Slot))
        if not self.slots:
            raise MemoryError
        for index in range(size):
            self.slots[index].encoding, self.slots[index].argument = abbreviation[index]
        self.has_array = size > 2 and self.slots[size - 2].encoding == ARRAY
        self.has_blob = not self.has_array and size > 1 and self.slots[size - 1].encoding == BLOB
        self.scalars = size - 2 * self.has_array - self.has_blob

    def __dealloc__(self):
        PyMem_Free(self.slots)


cdef inline bint _suits(_Layout layout, Py_ssize_t count) except -1:
    return count >= layout.scalars - 1 if layout.has_array else count == layout.scalars - 1 and not layout.has_blob


cdef inline int _put(BitWriter out, uint64_t value, int width) except -1:
    """Appends at most 32 bits. Fewer than 32 wait in `_word`."""
    cdef uint64_t word = out._word | value << out._used
    cdef int used = out._used + width
    cdef uint8_t* end
    if used >= 32:
        if out._size + 4 > out._capacity:
            out._reserve(4)
        end = out._bytes + out._size
        out._size += 4
        end[0], end[1], end[2], end[3] = word & 255, word >> 8 & 255, word >> 16 & 255, word >> 24 & 255
        word >>= 32
        used -= 32
    out._word, out._used = word, used
    return 0


cdef inline int _put_vbr(BitWriter out, uint64_t value, int width) except -1:
    """Gathers the chunks, and appends as many at once as fit."""
    cdef uint64_t more = <uint64_t>1 << (width - 1), chunks = 0
    cdef int used = 0
    while value >= more:
        chunks |= (value & (more - 1) | more) << used
        used += width
        value >>= width - 1
        if used + width > 32:
            _put(out, chunks, used)
            chunks = used = 0
    return _put(out, chunks | value << used, used + width)


cdef inline int _put_slot(BitWriter out, Slot slot, uint64_t value) except -1:
    if slot.encoding == VBR and 2 <= slot.argument <= 32:
        return _put_vbr(out, value, slot.argument)
    if slot.encoding == FIXED and slot.argument <= 32 and not value >> slot.argument:
        return _put(out, value, slot.argument)
    return 0 if slot.encoding == LITERAL and value == slot.argument else _put_rare(out, slot, value)


cdef int _put_rare(BitWriter out, Slot slot, uint64_t value) except -1:
    if slot.encoding == CHAR6:
        return _put(out, _char6(value), 6)
    if slot.encoding not in (FIXED, VBR) or slot.argument > 64 or slot.argument < 64 and value >> slot.argument:
        return _misfit()
    if slot.argument <= 32:
        return _put(out, value, slot.argument)
    _put(out, value & 0xFFFFFFFFU, 32)
    return _put(out, value >> 32, slot.argument - 32)


@cython.final
cdef class BitWriter:
    def __cinit__(self, int width=2):
        self.width = width
        self._plans = []
        self._outer = []
        self._shared = {}
        self._shared_target = -1

    def __dealloc__(self):
        PyMem_Free(self._bytes)
        PyMem_Free(self._operands)

    cpdef int64_t tell(self) noexcept:
        return self._size * 8 + self._used

    cdef int _reserve(self, int64_t count) except -1:
        cdef int64_t capacity = 2 * self._size + count + 256
        cdef uint8_t* grown
        if self._size + count > self._capacity:
            grown = <uint8_t*>PyMem_Realloc(self._bytes, capacity)
            if not grown:
                raise MemoryError
            self._bytes, self._capacity = grown, capacity
        return 0

    cpdef fixed(self, uint64_t value, int width):
        _put_slot(self, Slot(FIXED, width), value)

    cpdef vbr(self, uint64_t value, int width):
        _put_slot(self, Slot(VBR, width), value)

    cpdef align(self):
        if self._used:
            _put(self, 0, 32 - self._used)

    cpdef raw(self, data):
        cdef bytes content = bytes(data)
        cdef int64_t size = len(content), padding = -size & 3
        self.align()
        if size:
            self._reserve(size + padding)
            memcpy(self._bytes + self._size, <const char*>content, size)
            memset(self._bytes + self._size + size, 0, padding)
            self._size += size + padding

    def patch(self, int64_t position, uint64_t value):
        cdef int64_t at, waiting
        cdef uint64_t bit
        if not 0 <= position <= self._size * 8 + self._used - 32 or value >> 32:
            raise OverflowError("a patch lies outside what was written")
        for at in range(position, position + 32):
            bit = value >> (at - position) & 1
            waiting = at - self._size * 8
            if waiting < 0:
                self._bytes[at >> 3] = self._bytes[at >> 3] & ~(1 << (at & 7)) | bit << (at & 7)
            else:
                self._word = self._word & ~(<uint64_t>1 << waiting) | bit << waiting

    def getvalue(self):
        self.align()
        return (<char*>self._bytes)[:self._size] if self._size else b""

    cpdef enter(self, int block, int width):
        self.fixed(1, self.width)
        self.vbr(block, 8)
        self.vbr(width, 4)
        self.align()
        _put(self, 0, 32)
        self._outer.append((self.width, self._size, self._plans))
        self._plans = list(self._shared.get(block, ()))
        self._shared_target = -1
        self.width = width

    cpdef leave(self):
        cdef int64_t start, words
        cdef int index
        self.fixed(0, self.width)
        self.align()
        self.width, start, self._plans = self._outer.pop()
        words = (self._size - start) >> 2
        for index in range(4):
            self._bytes[start - 4 + index] = words >> 8 * index & 255

    def copy_block(self, int block, int width, body):
        self.fixed(1, self.width)
        self.vbr(block, 8)
        self.vbr(width, 4)
        self.align()
        self.fixed(len(body) // 4, 32)
        self.raw(body)

    def define(self, abbreviation):
        self._write_definition(abbreviation)
        self._plans.append(_Layout(abbreviation))
        return len(self._plans) + 3

    def share(self, int block, abbreviation):
        if block != self._shared_target:
            self.record(1, (block,))
            self._shared_target = block
        self._write_definition(abbreviation)
        return self.assume(block, abbreviation)

    def assume(self, int block, abbreviation):
        plans = self._shared.setdefault(block, [])
        plans.append(_Layout(abbreviation))
        return len(plans) + 3

    cpdef int push(self, uint64_t operand) except -1:
        cdef uint64_t* grown
        if self._count == self._room:
            grown = <uint64_t*>PyMem_Realloc(self._operands, (2 * self._room + 64) * sizeof(uint64_t))
            if not grown:
                raise MemoryError
            self._operands, self._room = grown, 2 * self._room + 64
        self._operands[self._count] = operand
        self._count += 1
        return 0

    cpdef int emit(self, uint64_t code, int abbreviation=3) except -1:
        if abbreviation != 3 and not _suits(<_Layout>self._plans[abbreviation - 4], self._count):
            abbreviation = 3
        return self._write(code, 0, abbreviation)

    cpdef record(self, uint64_t code, operands, int abbreviation=3):
        cdef Py_ssize_t first = self._count
        if abbreviation != 3 and not _suits(<_Layout>self._plans[abbreviation - 4], len(operands)):
            _misshapen()
        for operand in operands:
            self.push(operand)
        self._write(code, first, abbreviation)

    cdef int _write(self, uint64_t code, Py_ssize_t first, int abbreviation) except -1:
        """Takes the pushed operands from `first` on. The abbreviation must suit their number."""
        cdef uint64_t* operands = self._operands + first
        cdef Py_ssize_t count = self._count - first, index
        cdef _Layout layout
        self._count = first
        _put_slot(self, Slot(FIXED, self.width), abbreviation)
        if abbreviation == 3:
            _put_vbr(self, code, 6)
            _put_vbr(self, count, 6)
            for index in range(count):
                _put_vbr(self, operands[index], 6)
            return 0
        layout = <_Layout>self._plans[abbreviation - 4]
        _put_slot(self, layout.slots[0], code)
        for index in range(1, layout.scalars):
            _put_slot(self, layout.slots[index], operands[index - 1])
        if layout.has_array:
            _put_vbr(self, count - layout.scalars + 1, 6)
            for index in range(layout.scalars - 1, count):
                _put_slot(self, layout.slots[layout.scalars + 1], operands[index])
        return 0

    def blob(self, uint64_t code, operands, int abbreviation, data):
        cdef _Layout layout = self._plans[abbreviation - 4]
        cdef int index
        if not layout.has_blob or len(operands) != layout.scalars - 1:
            _misshapen()
        self.fixed(abbreviation, self.width)
        _put_slot(self, layout.slots[0], code)
        for index in range(1, layout.scalars):
            _put_slot(self, layout.slots[index], operands[index - 1])
        _put_vbr(self, len(data), 6)
        self.raw(data)

    def _write_definition(self, abbreviation):
        self.fixed(2, self.width)
        self.vbr(len(abbreviation), 5)
        for encoding, argument in abbreviation:
            if encoding == LITERAL:
                self.fixed(1, 1)
                self.vbr(argument, 8)
            else:
                self.fixed(encoding << 1, 4)
                if encoding == FIXED or encoding == VBR:
                    self.vbr(argument, 5)
