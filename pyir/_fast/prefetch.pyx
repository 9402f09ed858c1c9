"""Brings objects into the processor's cache before they are needed. `prefetch.py` is the uncompiled twin."""

from cpython.object cimport PyObject
from libc.stdint cimport uintptr_t

cdef extern from *:
    """
    #ifdef __GNUC__
    #define pyir_prefetch(address) __builtin_prefetch(address)
    #else
    #define pyir_prefetch(address) ((void)0)
    #endif
    """
    void pyir_prefetch(const void *address)

cdef extern from "Python.h":
    PyObject **PySequence_Fast_ITEMS(object items)

cdef enum:
    MOST_PREFETCHED = 24
    CACHE_LINE = 64

PREFETCHES = True


cpdef void prefetch(item) noexcept:
    cdef PyObject **words = <PyObject **><PyObject *>item
    cdef Py_ssize_t at, first = 2, end = (<PyObject *>item).ob_type.tp_basicsize // sizeof(PyObject *)
    if type(item) is list:
        words, first, end = PySequence_Fast_ITEMS(item), 0, min(len(<list>item), MOST_PREFETCHED)
    for at in range(first, end):  # A word that is no address does no harm.
        pyir_prefetch(words[at] if <uintptr_t>words[at] >> 20 else <PyObject *>item)


cpdef void prefetch_younger(item) noexcept:
    cdef int line
    for line in range(10, 13):
        pyir_prefetch(<void *>(<uintptr_t><PyObject *>item + line * CACHE_LINE))
