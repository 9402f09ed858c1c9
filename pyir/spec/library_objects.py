"""The objects of the C and C++ libraries that a program holds, and the functions that work on them."""

from __future__ import annotations

import re

_MUTEX, _CONDITION, _LOCK = "pthread_mutex_t", "pthread_cond_t", "pthread_rwlock_t"

# For each function, the type that each parameter points to one of. "-" is any other parameter.
_ROWS = {
    "pthread_mutex_lock pthread_mutex_trylock pthread_mutex_unlock pthread_mutex_destroy": _MUTEX,
    "pthread_mutex_init": f"{_MUTEX} pthread_mutexattr_t",
    "pthread_mutex_timedlock": f"{_MUTEX} timespec",
    "pthread_cond_signal pthread_cond_broadcast pthread_cond_destroy": _CONDITION,
    "pthread_cond_init": f"{_CONDITION} pthread_condattr_t",
    "pthread_cond_wait": f"{_CONDITION} {_MUTEX}",
    "pthread_cond_timedwait": f"{_CONDITION} {_MUTEX} timespec",
    "pthread_rwlock_rdlock pthread_rwlock_wrlock pthread_rwlock_unlock pthread_rwlock_destroy": _LOCK,
    "pthread_rwlock_tryrdlock pthread_rwlock_trywrlock": _LOCK,
    "pthread_rwlock_init": f"{_LOCK} pthread_rwlockattr_t",
    "pthread_barrier_wait pthread_barrier_destroy": "pthread_barrier_t",
    "pthread_barrier_init": "pthread_barrier_t pthread_barrierattr_t -",
    "mtx_lock mtx_trylock mtx_unlock mtx_destroy": "mtx_t",
    "mtx_init": "mtx_t -",
    "cnd_init cnd_signal cnd_broadcast cnd_destroy": "cnd_t",
    "cnd_wait": "cnd_t mtx_t",
    "sem_wait sem_trywait sem_post sem_destroy": "sem_t",
    "sem_init": "sem_t - -",
    "setjmp _setjmp": "__jmp_buf_tag",
    "longjmp _longjmp siglongjmp __longjmp_chk sigsetjmp __sigsetjmp": "__jmp_buf_tag -",
    "clock_gettime": "- timespec",
    "nanosleep": "timespec timespec",
    "gettimeofday": "timeval -",
    "stat lstat fstat": "- stat",
    "mktime": "tm",
}
OBJECT_PARAMETERS = {name: types.split() for names, types in _ROWS.items() for name in names.split()}

# The classes whose members only the library can name. `pair`, `tuple` and `array` show theirs to the program.
_CLOSED_CLASSES = """
    basic_string vector _Vector_base deque _Deque_base stack queue priority_queue list _List_base map multimap set
    multiset _Rb_tree _Rb_tree_header unordered_map unordered_multimap unordered_set unordered_multiset _Hashtable
    unique_ptr __uniq_ptr_impl __shared_ptr __shared_count function _Function_base mutex recursive_mutex
    condition_variable thread
"""
_METHOD = re.compile(
    f"_ZN[KRO]*St(?:7__cxx11|3__1)?(?:{'|'.join(f'{len(name)}{name}' for name in _CLOSED_CLASSES.split())})"
)


def is_method_of_closed_class(mangled: str) -> bool:
    return _METHOD.match(mangled) is not None
