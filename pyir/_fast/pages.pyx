"""Asks Linux for huge pages while a large module is built: page faults are otherwise a quarter of a load.

Python takes its memory in arenas, each smaller than a huge page. So for the length of one load, arenas are taken from
Python's own allocator several at a time, which leaves them side by side, and advised. They are freed as any other is.
"""

cdef extern from *:
    """
    #if defined(__linux__) && !defined(Py_GIL_DISABLED)
    #include <sys/mman.h>
    #endif
    #ifdef MADV_HUGEPAGE
    #define PYIR_HAS_HUGE_PAGES 1
    #define pyir_advise(start, size) madvise(start, size, MADV_HUGEPAGE)
    #else
    #define PYIR_HAS_HUGE_PAGES 0
    #define pyir_advise(start, size) ((void)0)
    #endif
    """
    bint PYIR_HAS_HUGE_PAGES
    void pyir_advise(void *start, size_t size) nogil

cdef extern from "Python.h":
    ctypedef struct PyObjectArenaAllocator:
        void *ctx
        void *(*alloc)(void *ctx, size_t size) noexcept nogil
        void (*free)(void *ctx, void *start, size_t size) noexcept nogil

    void PyObject_GetArenaAllocator(PyObjectArenaAllocator *allocator)
    void PyObject_SetArenaAllocator(PyObjectArenaAllocator *allocator)
    unsigned long PyThread_get_thread_ident() nogil

cdef enum:
    BATCH = 32
    PLAIN_ARENAS = 2  # A small module should not pay for clearing a huge page.

cdef PyObjectArenaAllocator original
cdef void *spares[BATCH]
cdef size_t spare_size
cdef int next_spare = BATCH, plain_left
cdef unsigned long owner
cdef bint is_active = False


cdef void *allocate(void *ctx, size_t size) noexcept nogil:
    global next_spare, plain_left, spare_size
    cdef int index
    if PyThread_get_thread_ident() != owner or not is_active or (next_spare < BATCH and size != spare_size):
        return original.alloc(ctx, size)
    if plain_left:
        plain_left -= 1
        return original.alloc(ctx, size)
    if next_spare == BATCH:
        for index in range(BATCH):
            spares[index] = original.alloc(ctx, size)
            if spares[index] != NULL:
                pyir_advise(spares[index], size)
        next_spare, spare_size = 0, size
    next_spare += 1
    return spares[next_spare - 1]


cpdef bint begin_huge_pages() noexcept:
    """Whether this call began it, and so must call `end_huge_pages`."""
    global is_active, owner, plain_left
    cdef PyObjectArenaAllocator ours
    if is_active or not PYIR_HAS_HUGE_PAGES:
        return False
    PyObject_GetArenaAllocator(&original)
    is_active, owner, plain_left = True, PyThread_get_thread_ident(), PLAIN_ARENAS
    ours = original
    ours.alloc = allocate
    PyObject_SetArenaAllocator(&ours)
    return True


cpdef void end_huge_pages() noexcept:
    global is_active, next_spare
    cdef int index
    PyObject_SetArenaAllocator(&original)
    for index in range(next_spare, BATCH):
        if spares[index] != NULL:
            original.free(original.ctx, spares[index], spare_size)
    is_active, next_spare = False, BATCH
