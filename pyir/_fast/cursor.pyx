# cython: embedsignature=True, embedsignature.format=python
# cython: nonecheck=False
"""The bit cursor: the compiled twin of `cursor.py`, which documents it."""

cimport cython
from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from cpython.list cimport PyList_New, PyList_SET_ITEM
from cpython.mem cimport PyMem_Free, PyMem_Malloc, PyMem_Realloc
from cpython.ref cimport Py_INCREF
from cpython.unicode cimport PyUnicode_DecodeUTF8
from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.string cimport memset

from ..errors import BitcodeError
from ..limits import MAX_ABBREVIATION_OPERANDS, MAX_BLOCK_DEPTH

cdef enum:
    _END = -1
    _BLOCK = -2
    _DEFINITION = -3
    _LITERAL = 0
    _FIXED = 1
    _VBR = 2
    _ARRAY = 3
    _CHAR6 = 4
    _BLOB = 5
    _SLACK = 64  # Spare operands past the end, as a second guard behind the readers' length checks.
    _LARGEST_CODE = 0x7FFFFFFF

END, BLOCK, DEFINITION = _END, _BLOCK, _DEFINITION
LITERAL, FIXED, VBR, ARRAY, CHAR6, BLOB = _LITERAL, _FIXED, _VBR, _ARRAY, _CHAR6, _BLOB
Abbreviation = tuple[tuple[int, int], ...]

cdef const char* _CHARACTERS = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._"
cdef Py_ssize_t _MAX_DEPTH = MAX_BLOCK_DEPTH
cdef str _TRUNCATED = "the bitcode ends too soon"


cdef inline uint64_t _peek(Cursor cursor, int64_t position) noexcept:
    """At least 57 bits from `position`. Bits past the end read as zero, and callers check the position afterwards."""
    cdef int64_t first = position >> 3
    cdef const uint8_t* p
    cdef uint64_t word = 0
    cdef int64_t index
    if first + 8 <= cursor._size:
        p = cursor._bytes + first
        word = (
            <uint64_t>p[0] | <uint64_t>p[1] << 8 | <uint64_t>p[2] << 16 | <uint64_t>p[3] << 24
            | <uint64_t>p[4] << 32 | <uint64_t>p[5] << 40 | <uint64_t>p[6] << 48 | <uint64_t>p[7] << 56
        )
    else:
        for index in range(first, cursor._size):
            word |= <uint64_t>cursor._bytes[index] << (8 * (index - first))
    return word >> (position & 7)


cdef inline uint64_t _fixed(Cursor cursor, int width) noexcept:
    cdef uint64_t value = _peek(cursor, cursor.position) & ((<uint64_t>1 << width) - 1)
    cursor.position += width
    return value


cdef inline uint64_t _vbr(Cursor cursor, int width) except? 0xBAD:
    cdef uint64_t more = <uint64_t>1 << (width - 1)
    cdef uint64_t chunk = _fixed(cursor, width)
    cdef uint64_t value = chunk & (more - 1)
    cdef int shift = 0
    while chunk & more:
        shift += width - 1
        if shift >= 64:
            _check_room(cursor, cursor.position)
            cursor._fail("a number is longer than 64 bits")
        chunk = _fixed(cursor, width)
        value |= (chunk & (more - 1)) << shift
    return value


cdef inline uint64_t _scalar(Cursor cursor, int encoding, uint64_t argument) except? 0xBAD:
    if encoding == _VBR:
        return _vbr(cursor, <int>argument)
    if encoding == _FIXED:
        return _fixed(cursor, <int>argument)
    if encoding == _CHAR6:
        return _CHARACTERS[_fixed(cursor, 6)]
    return argument


cdef inline int _check_room(Cursor cursor, int64_t end) except -1:
    if end > cursor._size * 8:
        cursor._fail(_TRUNCATED)
    return 0


@cython.final
cdef class _Plan:
    def __dealloc__(self):
        PyMem_Free(self.fields)


cdef _Plan _new_plan(int size):
    cdef _Plan plan = _Plan.__new__(_Plan)
    plan.fields = <Field*>PyMem_Malloc(<size_t>size * sizeof(Field))
    if plan.fields == NULL:
        raise MemoryError
    plan.size = plan.scalars = size
    return plan


cdef bint _set_field(_Plan plan, int index, int encoding, uint64_t argument) noexcept:
    """Whether the field is valid. An array or a blob out of place is an error only once the plan is used."""
    if encoding == _ARRAY or encoding == _BLOB:
        plan.scalars = min(plan.scalars, index if index == plan.size - (2 if encoding == _ARRAY else 1) else 0)
    if index and plan.fields[index - 1].encoding == _ARRAY and encoding in (_LITERAL, _BLOB):
        plan.scalars = 0
    plan.fields[index] = Field(encoding, argument)
    if encoding == _FIXED or encoding == _VBR:
        return (2 if encoding == _VBR else 1) <= argument <= 32
    return encoding == _LITERAL or (_ARRAY <= encoding <= _BLOB and not argument)


cdef _Plan _plan_of(tuple abbreviation):
    cdef _Plan plan = _new_plan(len(abbreviation))
    for index, (encoding, argument) in enumerate(abbreviation):
        if not _set_field(plan, index, encoding, argument):
            raise BitcodeError("an abbreviation is invalid")
    return plan


@cython.final
@cython.no_gc
@cython.freelist(4)
cdef class _Frame:
    """A block that the cursor will come back to."""


cdef _Frame _frame(int block, int width, int64_t end, list plans):
    cdef _Frame frame = _Frame.__new__(_Frame)
    frame.block, frame.width, frame.end, frame.plans = block, width, end, plans
    return frame


@cython.final
cdef class Cursor:
    """A place in a bitstream. `data` starts at the magic number, and positions count bits from there.

    After a record, `count` is its number of operands and `operands()` copies them. Modules compiled against the cursor
    may index `ops` instead, below `count` and until the next record; it is not visible to other code.
    """

    def __cinit__(self, bytes data not None, position=32, read_info=None):
        self._read_info = read_info
        self.data = data
        self._bytes = <const uint8_t*>PyBytes_AS_STRING(data)
        self._size = len(data)
        self.code = _END
        self.width = 2
        self.block = self.next_block = self._shared_target = -1
        self.block_end = self._size * 8
        self._blob_record = -1
        self._plans = []
        self._outer = []
        self._shared = {}
        self._reserve(0)
        self.seek(position)

    def __dealloc__(self):
        PyMem_Free(self.ops)

    @property
    def depth(self):
        """The number of blocks that the cursor is inside."""
        return len(self._outer)

    cpdef Cursor fork(self):
        """A second cursor at the same place, which moves independently."""
        cdef _Frame outer
        cdef Cursor twin = Cursor(self.data, self.position, self._read_info)
        twin.block, twin.width, twin.block_end = self.block, self.width, self.block_end
        twin._plans = list(self._plans)
        twin._outer = [_frame(outer.block, outer.width, outer.end, list(outer.plans)) for outer in self._outer]
        twin._shared = self._shared
        twin.next_block, twin._next_width, twin._next_end = self.next_block, self._next_width, self._next_end
        return twin

    cpdef seek(self, position):
        """Moves to another entry of the current block."""
        if not 0 <= position <= self._size * 8:
            self._fail("an offset points outside the bitcode")
        self.position = position

    cpdef int advance(self) except -9:
        """Reads the next record and returns its code, or `END` or `BLOCK`. Abbreviations are defined on the way.

        After `END` the cursor is in the outer block. After `BLOCK`, `next_block` is the id: call `enter` or `skip`.
        """
        cdef int code = self.step()
        while code == _DEFINITION:
            code = self.step()
        return code

    cpdef int step(self) except -9:
        """Like `advance`, but also stops at each `DEFINITION` of an abbreviation."""
        cdef uint64_t kind, code
        cdef _Plan plan
        cdef Field* fields
        cdef int index
        self.code = _END
        self.start = self.position
        self.abbreviation_id = kind = _fixed(self, self.width)
        _check_room(self, self.position)
        if kind == 3:
            code = _vbr(self, 6)
            self.count = 0
            self._tail(_VBR, 6)
        elif kind > 3:
            if kind - 4 >= <uint64_t>len(self._plans):
                self._fail(f"abbreviation {kind} is not defined")
            plan = <_Plan>self._plans[<Py_ssize_t>kind - 4]
            fields = plan.fields
            if not plan.scalars:
                self._fail("an abbreviation is invalid")
            if plan.scalars > self._capacity:
                self._reserve(plan.scalars)
            code = _scalar(self, fields[0].encoding, fields[0].argument)
            for index in range(1, plan.scalars):
                self.ops[index - 1] = _scalar(self, fields[index].encoding, fields[index].argument)
            self.count = plan.scalars - 1
            if plan.scalars < plan.size:
                self._tail(fields[plan.size - 1].encoding, <int>fields[plan.size - 1].argument)
        elif kind == 0:
            return self._end_block()
        elif kind == 1:
            return self._block_header()
        else:
            return self._define()
        _check_room(self, self.position)
        if code > <uint64_t>_LARGEST_CODE:
            self._fail("a record's code is too large")
        if self.block == 0 and code == 1:
            self._shared_target = <int>self.ops[0] if self.count and self.ops[0] <= <uint64_t>_LARGEST_CODE else -1
        self.code = <int>code
        return self.code

    def expect(self, int block, int width, int64_t end):
        """Takes the header of the block whose body starts here from a caller that has read it."""
        if not (block >= 0 and 1 <= width <= 32 and self.position <= end <= self._size * 8):
            self._fail("a block's header is invalid")
        self.next_block, self._next_width, self._next_end = block, width, end

    cpdef enter(self):
        """Goes into the block whose header was just read."""
        if len(self._outer) >= _MAX_DEPTH:
            self._fail("blocks are nested too deeply")
        if not self._next_width:
            self._fail("no block starts here")
        self._outer.append(_frame(self.block, self.width, self.block_end, self._plans))
        if self.next_block == 0:
            self._shared = {}
            self._shared_target = -1
        self.block, self.width, self.block_end = self.next_block, self._next_width, self._next_end
        shared = self._shared.get(self.block)
        self._plans = [] if shared is None else (<list>shared)[:]
        self._next_width = 0

    cpdef skip(self):
        """Passes over the block whose header was just read. A BLOCKINFO block takes effect, by `read_info`."""
        if not self._next_width:
            self._fail("no block starts here")
        if not self.next_block:
            if self._read_info is None:
                self._fail("this cursor must enter a BLOCKINFO block")
            shared = self._read_info(self._next_width, self.data[self.position >> 3 : self._next_end >> 3])
            self._shared = {block: [_plan_of(each) for each in shared[block]] for block in shared}
        self._next_width = 0
        self.position = self._next_end

    cpdef list operands(self, Py_ssize_t first=0):
        """A copy of the current record's operands, from index `first` on."""
        cdef Py_ssize_t index
        first = min(max(first, 0), self.count)
        cdef list numbers = PyList_New(self.count - first)
        for index in range(first, self.count):
            number = <object>self.ops[index]
            Py_INCREF(number)
            PyList_SET_ITEM(numbers, index - first, number)
        return numbers

    def set_operands(self, operands):
        """Replaces the record's operands, so that an old layout can be read as a current one."""
        cdef list numbers = list(operands)
        cdef Py_ssize_t index
        self._reserve(len(numbers))
        self.count = len(numbers)
        for index in range(self.count):
            self.ops[index] = numbers[index]

    cpdef bytes chars(self, Py_ssize_t first, Py_ssize_t last):
        """The low bytes of the operands from `first` up to `last`."""
        cdef Py_ssize_t index
        last = min(last, self.count)
        if not 0 <= first < last:
            return b""
        cdef bytes text = PyBytes_FromStringAndSize(NULL, last - first)
        cdef char* target = PyBytes_AS_STRING(text)
        for index in range(first, last):
            target[index - first] = <char>self.ops[index]
        return text

    cpdef bytes blob(self):
        """The current record's blob, or None if it has none."""
        if self._blob_record != self.start:
            return None
        return self.data[self._blob_first : self._blob_first + self._blob_size]

    cpdef read_strings(self, list strings):
        """Appends those of a table of strings: a count, an offset, and a blob of lengths and then characters."""
        cdef uint64_t count = self.ops[0], at = self.ops[1], length, index
        cdef uint64_t size = self._blob_size if self._blob_record == self.start else 0
        cdef const char* blob = <const char*>self._bytes + self._blob_first
        if self.count < 2 or at > size or count > at * 2:
            raise BitcodeError("the table of strings is too short")
        cdef Cursor lengths = Cursor.__new__(Cursor, blob[:at], 0)
        for index in range(count):
            length = lengths.read_vbr6()
            if length > size - at:
                raise BitcodeError("a string runs past the end of its table")
            strings.append(PyUnicode_DecodeUTF8(blob + at, <Py_ssize_t>length, "surrogateescape"))
            at += length

    def abbreviations(self):
        """Those in force in this block; the first has id 4."""
        return [self.abbreviation(index + 4) for index in range(len(self._plans))]

    def abbreviation(self, abbreviation_id):
        """The definition of an abbreviation of the current block. Those that a file defines have ids from 4 up."""
        cdef _Plan plan = self._plans[abbreviation_id - 4]
        cdef int index
        return tuple([(plan.fields[index].encoding, plan.fields[index].argument) for index in range(plan.size)])

    cpdef uint64_t read_vbr6(self) except? 0xBAD:
        """Reads one bare number, as in the blob of a table of strings."""
        self.start = self.position
        cdef uint64_t value = _vbr(self, 6)
        _check_room(self, self.position)
        return value

    cdef int _fail(self, str message) except -1:
        self.code = _END
        raise BitcodeError(message, bit_offset=self.start)

    cdef int _reserve(self, int64_t count) except -1:
        cdef uint64_t* grown
        if count <= self._capacity and self.ops != NULL:
            return 0
        count += count // 4 + _SLACK
        if count > <int64_t>((<size_t>-1) >> 5):
            raise MemoryError
        grown = <uint64_t*>PyMem_Realloc(self.ops, <size_t>(count + _SLACK) * sizeof(uint64_t))
        if grown == NULL:
            raise MemoryError
        memset(grown + self._capacity, 0, <size_t>(count + _SLACK - self._capacity) * sizeof(uint64_t))
        self.ops = grown
        self._capacity = <Py_ssize_t>count
        return 0

    cdef int _tail(self, int encoding, int width) except -1:
        cdef uint64_t count = _vbr(self, 6)
        cdef uint64_t* target
        cdef uint64_t index
        if count > <uint64_t>self._size * 8:
            self._fail(_TRUNCATED)
        if encoding == _BLOB:
            self._blob_first = ((self.position + 31) >> 5) * 4
            self.position = ((self._blob_first + <int64_t>count + 3) >> 2) * 32
            _check_room(self, self.position)
            self._blob_size = count
            self._blob_record = self.start
            return 0
        _check_room(self, self.position + <int64_t>count * (width if width else 6))
        if self.count + <int64_t>count > self._capacity:
            self._reserve(self.count + <int64_t>count)
        target = self.ops + self.count
        if encoding == _VBR and width == 6:
            for index in range(count):
                target[index] = _vbr(self, 6)
        else:
            for index in range(count):
                target[index] = _scalar(self, encoding, width)
        self.count += <Py_ssize_t>count
        return 0

    cdef int _end_block(self) except -9:
        if not self._outer:
            self._fail("a block ends that was never begun")
        if ((self.position + 31) >> 5) * 32 != self.block_end:
            self._fail("the block does not end where its header says")
        self.position = self.block_end
        cdef _Frame outer = self._outer.pop()
        self.block, self.width, self.block_end, self._plans = outer.block, outer.width, outer.end, outer.plans
        return _END

    cdef int _block_header(self) except -9:
        cdef uint64_t block = _vbr(self, 8)
        cdef uint64_t width = _vbr(self, 4)
        self.position = ((self.position + 31) >> 5) * 32
        cdef int64_t words = <int64_t>_fixed(self, 32)
        _check_room(self, self.position)
        if block > <uint64_t>_LARGEST_CODE or not 1 <= width <= 32:
            self._fail("a block's header is invalid")
        _check_room(self, self.position + words * 32)
        self.next_block, self._next_width, self._next_end = <int>block, <int>width, self.position + words * 32
        return _BLOCK

    cdef int _define(self) except -9:
        cdef uint64_t count = _vbr(self, 5)
        cdef uint64_t argument
        cdef int index, encoding
        cdef bint valid
        _check_room(self, self.position)
        if not 1 <= count <= <uint64_t>MAX_ABBREVIATION_OPERANDS:
            self._fail("an abbreviation is invalid")
        cdef _Plan plan = _new_plan(<int>count)
        for index in range(plan.size):
            encoding, argument, valid = _LITERAL, 0, True
            if _fixed(self, 1):
                argument = _vbr(self, 8)
            else:
                encoding = <int>_fixed(self, 3)
                if encoding == _FIXED or encoding == _VBR:
                    argument = _vbr(self, 5)
                    encoding = encoding if argument else _LITERAL
                else:
                    valid = encoding != _LITERAL
            _check_room(self, self.position)
            if not valid or not _set_field(plan, index, encoding, argument):
                self._fail("an abbreviation is invalid")
        if self.block:
            self._plans.append(plan)
        elif self._shared_target < 0:
            self._fail("a shared abbreviation names no block")
        else:
            self._shared.setdefault(self._shared_target, []).append(plan)
        return _DEFINITION
