"""Where each struct is defined, and whether that is in a library of the system."""

from __future__ import annotations

import re
from collections.abc import Iterable

from ...analysis.aggregates import innermost_element
from ...ir import DINode, StructType, Type
from .declarations import scopes_of
from .source_layout import name_of

# Any other folder of `/usr/include` is of a library that may well be compiled into the program.
_SYSTEM_HEADER = re.compile(
    r"/(usr|sysroot|usr/[\w-]+-linux-\w+)/include/([^/]+$|(\w+-[\w-]+/)?(_types|arpa|asm[\w-]*|bits|linux|net\w*|sys)/)"
    r"|/include/([\w-]+/)?c\+\+/|/lib(64)?/(clang|gcc)/|^/rustc/|/Windows Kits/|/VC/Tools/"
)
# C and C++ reserve the names that start with two underscores.
_LIBRARY_NAME = re.compile(r"std::|__|_IO_|_G_")
_RUST_NAME = re.compile(r"(std|core|alloc)::")
_RESERVED_NAME = re.compile(r"std::|__gnu_cxx::|__cxxabiv1::")
_C_TYPES = frozenset(
    """
    addrinfo dirent div_t fd_set fenv_t flock glob_t hostent in6_addr in_addr iovec itimerspec itimerval lconv
    ldiv_t lldiv_t max_align_t mcontext_t msghdr passwd pollfd pthread_attr_t pthread_cond_t pthread_condattr_t
    pthread_mutex_t pthread_mutexattr_t pthread_rwlock_t re_pattern_buffer regmatch_t rlimit rusage sem_t sigaction
    siginfo_t sigset_t sigval sockaddr sockaddr_in sockaddr_in6 sockaddr_storage sockaddr_un stack_t stat stat64 statvfs
    termios timespec timeval timezone tm tms ucontext_t utimbuf utsname winsize
    """.split()
)
_ANONYMOUS = re.compile(r"\w+\.anon(\.\d+)*")


def file_of(record: DINode) -> str:
    file = record.get("file")
    return (file.get("filename") if isinstance(file, DINode) else "") or ""


def is_standard_record(record: DINode) -> bool:
    if not record.get("line"):  # The compiler made it, as it does `va_list`.
        name = "::".join(name_of(each) for each in (*scopes_of(record), record))
        return bool(_LIBRARY_NAME.match(name) or _RUST_NAME.match(name))
    path, directory = file_of(record), record["file"].get("directory") if isinstance(record["file"], DINode) else ""
    path = path if path.startswith("/") else f"{directory or ''}/{path}"
    return bool(_SYSTEM_HEADER.search(path.replace("\\", "/")))


def standard_structs(types: Iterable[StructType], records: dict[StructType, list[DINode]]) -> set[StructType]:
    """Debug info decides, or else the name. A struct with neither goes with those that hold it, which come first."""
    found: set[StructType] = set()
    held: dict[Type, bool] = {}
    for struct in types:
        name = re.sub(r"^(struct|class|union)\.|(\.base|\.\d+)+$", "", struct.name)
        known = records.get(struct, [])
        if _RESERVED_NAME.match(name):
            is_standard = True
        elif known:
            is_standard = all(map(is_standard_record, known))
        elif _ANONYMOUS.fullmatch(struct.name):
            is_standard = held.get(struct, False)
        else:
            is_standard = name in _C_TYPES or bool(_LIBRARY_NAME.match(name) or _RUST_NAME.match(struct.name))
        if is_standard:
            found.add(struct)
        for member in map(innermost_element, struct.fields):
            held[member] = held.get(member, True) and is_standard
    return found
