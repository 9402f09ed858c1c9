"""The symbols of the C and C++ libraries and of the compiler's runtime, none of which names a program's own symbols.

It holds ISO C, POSIX and the common extensions of glibc and the BSDs. The functions that load code or look up symbols
(`dlopen`, `dlsym`) are left out on purpose, as are the extensions whose names programs often use for functions of their
own (`err`, `error`, `warn`, `index`). A name that is missing counts as unknown code, which is always safe.
"""

import re

_ISO_C = """
    _Exit abort abs aligned_alloc asctime at_quick_exit atexit atof atoi atol atoll bsearch btowc c16rtomb c32rtomb
    call_once calloc clearerr clock ctime difftime div exit fclose feclearexcept fegetenv fegetexceptflag fegetround
    feholdexcept feof feraiseexcept ferror fesetenv fesetexceptflag fesetround fetestexcept feupdateenv fflush fgetc
    fgetpos fgets fgetwc fgetws fopen fprintf fputc fputs fputwc fputws fread free freopen fscanf fseek fsetpos ftell
    fwide fwprintf fwrite fwscanf getc getchar getenv gets getwc getwchar gmtime imaxabs imaxdiv labs ldiv llabs lldiv
    localeconv localtime longjmp malloc mblen mbrlen mbrtoc16 mbrtoc32 mbrtowc mbsinit mbsrtowcs mbstowcs mbtowc
    memccpy memchr memcmp memcpy memmove memset mktime perror printf putc putchar puts putwc putwchar qsort quick_exit
    raise rand realloc remove rename rewind scanf setbuf setjmp setlocale setvbuf signal snprintf sprintf srand sscanf
    strcat strchr strcmp strcoll strcpy strcspn strdup strerror strftime strlen strncat strncmp strncpy strndup strpbrk
    strrchr strspn strstr strtod strtof strtoimax strtok strtol strtold strtoll strtoul strtoull strtoumax strxfrm
    swprintf swscanf system time timegm timespec_get tmpfile tmpnam tolower toupper towctrans towlower towupper ungetc
    ungetwc vfprintf vfscanf vfwprintf vfwscanf vprintf vscanf vsnprintf vsprintf vsscanf vswprintf vswscanf vwprintf
    vwscanf wcrtomb wcscat wcschr wcscmp wcscoll wcscpy wcscspn wcsftime wcslen wcsncat wcsncmp wcsncpy wcspbrk wcsrchr
    wcsrtombs wcsspn wcsstr wcstod wcstof wcstoimax wcstok wcstol wcstold wcstoll wcstombs wcstoul wcstoull wcstoumax
    wcsxfrm wctob wctomb wctrans wctype iswctype wmemchr wmemcmp wmemcpy wmemmove wmemset wprintf wscanf
"""
_POSIX = """
    _exit _longjmp _setjmp accept access alarm alphasort asctime_r basename bind cfgetispeed cfgetospeed cfsetispeed
    cfsetospeed chdir chmod chown clock_getres clock_gettime clock_nanosleep close closedir closelog confstr connect
    creat ctime_r dirfd dirname dprintf drand48 dup dup2 duplocale erand48 execl execle execlp execv execve execvp
    faccessat fchdir fchmod fchmodat fchown fchownat fcntl fdatasync fdopen fdopendir ffs fileno flockfile fmemopen
    fnmatch fork fpathconf freeaddrinfo freelocale fseeko fstat fstatat fstatvfs fsync ftello ftruncate ftrylockfile ftw
    funlockfile futimens gai_strerror getaddrinfo getcwd getdelim getegid geteuid getgid getgrgid getgrgid_r getgrnam
    getgrnam_r getgroups gethostbyname gethostname getitimer getline getlogin getnameinfo getopt getpeername getpgid
    getpgrp getpid getppid getpriority getpwnam getpwnam_r getpwuid getpwuid_r getrlimit getrusage getsid getsockname
    getsockopt getsubopt gettimeofday getuid glob globfree gmtime_r hcreate hdestroy hsearch htonl htons iconv
    iconv_close iconv_open inet_addr inet_ntoa inet_ntop inet_pton initstate ioctl isascii isatty jrand48 kill killpg
    lchown lfind link linkat listen localtime_r lockf lrand48 lsearch lseek lstat mbsnrtowcs mkdir mkdirat mkdtemp
    mkfifo mknod mkstemp mktemp mlock mmap mprotect mrand48 msync munlock munmap nanosleep newlocale nftw nice
    nl_langinfo nrand48 ntohl ntohs open open_memstream openat opendir openlog pathconf pause pclose pipe poll popen
    posix_fadvise posix_fallocate posix_madvise posix_memalign posix_spawn posix_spawnp pread pselect putenv pwrite
    rand_r random read readdir readlink readlinkat readv realpath recv recvfrom recvmsg regcomp regerror regexec regfree
    renameat rewinddir rmdir scandir sched_yield seekdir select sem_close sem_destroy sem_getvalue sem_init sem_open
    sem_post sem_timedwait sem_trywait sem_unlink sem_wait send sendmsg sendto setegid setenv seteuid setgid setitimer
    setpgid setpriority setrlimit setsid setsockopt setstate setuid shm_open shm_unlink shutdown sigaction sigaddset
    sigaltstack sigdelset sigemptyset sigfillset sigismember siglongjmp sigpending sigprocmask sigsetjmp sigsuspend
    sigwait sleep socket socketpair srand48 srandom stat statvfs stpcpy stpncpy strcasecmp strerror_r strncasecmp
    strnlen strptime strsignal strtok_r swab symlink symlinkat sync sysconf syslog tcdrain tcflush tcgetattr tcsetattr
    tdelete telldir tfind timer_create timer_delete timer_settime times toascii truncate tsearch ttyname twalk tzset
    umask uname unlink unlinkat unsetenv uselocale usleep utime utimensat utimes vdprintf vfork wait waitid waitpid
    wcscasecmp wcsdup wcsncasecmp wcsnlen wcsnrtombs wcswidth wcwidth write writev
"""
_EXTENSIONS = """
    accept4 arc4random arc4random_buf arc4random_uniform asprintf bcmp bcopy bindtextdomain bzero cfmakeraw dcgettext
    dgettext dup3 epoll_create epoll_create1 epoll_ctl epoll_wait errx eventfd explicit_bzero fallocate flock
    get_nprocs getauxval getentropy getopt_long getopt_long_only getpagesize getrandom gettext gettid madvise
    malloc_usable_size memalign memmem mempcpy memrchr mkostemp mremap ngettext pipe2 prctl qsort_r rawmemchr
    pvalloc reallocarray rindex sbrk sched_getaffinity sched_setaffinity secure_getenv sendfile setlinebuf strcasestr
    strchrnul strlcat strlcpy strsep strverscmp syscall textdomain valloc vasprintf verr verrx vsyslog vwarn vwarnx
    wait3 wait4 warnx
"""
# What headers and the compiler turn standard code into.
_INTERNALS = """
    __assert __assert_fail __assert_rtn __ctype_b_loc __ctype_get_mb_cur_max __ctype_tolower_loc __ctype_toupper_loc
    __dso_handle __dynamic_cast __errno __errno_location __error __fdelt_chk __fxstat __gcc_personality_v0
    __gxx_personality_v0 __h_errno_location __libc_current_sigrtmax __libc_current_sigrtmin __libc_single_threaded
    __lxstat __maskrune __once_proxy __overflow __sigsetjmp __stack_chk_fail __stack_chk_guard __stderrp __stdinp
    __stdoutp __sysv_signal __uflow __xpg_basename __xpg_strerror_r __xstat _DefaultRuneLocale _Unwind_Resume
"""
VARIABLES = frozenset(
    """
    daylight environ error_print_progname in6addr_any in6addr_loopback optarg opterr optind optopt
    program_invocation_name program_invocation_short_name signgam stderr stdin stdout timezone tzname
    """.split()
)
_NAMES = VARIABLES.union(_ISO_C.split(), _POSIX.split(), _EXTENSIONS.split(), _INTERNALS.split())

# ISO C leaves these names to programs, so only the parameters show whose function is meant: p for a pointer, i for an
# integer, and * for any more.
_PLAIN_WORDS = {
    "": "fork pause random sync",
    "i": "alarm close dup nice sleep",
    "p": "basename dirname pipe times unlink wait",
    "ii": "kill listen shutdown",
    "pi": "access truncate",
    "pp": "link stat",
    "iii": "socket",
    "ipi": "bind connect read write",
    "ipp": "accept",
    "pi*": "open",
    "pii": "poll",
    "ipii": "recv send",
    "pipp": "glob",
    "ipppp": "select",
}
PLAIN_WORDS = {name: params for params, names in _PLAIN_WORDS.items() for name in names.split()}

# Each has a `float` and a `long double` form as well.
_MATHEMATICS = """
    acos acosh asin asinh atan atan2 atanh cbrt ceil copysign cos cosh erf erfc exp exp10 exp2 expm1 fabs fdim floor fma
    fmax fmin fmod frexp hypot ilogb j0 j1 jn ldexp lgamma llrint llround log log10 log1p log2 logb lrint lround modf
    nan nearbyint nextafter nexttoward pow remainder remquo rint round roundeven scalbln scalbn sin sincos sinh sqrt tan
    tanh tgamma trunc y0 y1 yn cabs cacos cacosh carg casin casinh catan catanh ccos ccosh cexp cimag clog conj cpow
    cproj creal csin csinh csqrt ctan ctanh __fpclassify __finite __isinf __isnan __signbit
"""
_FAMILIES = re.compile(
    "|".join(
        (
            f"({'|'.join(_MATHEMATICS.split())})[fl]?",
            "isw?(alnum|alpha|blank|cntrl|digit|graph|lower|print|punct|space|upper|xdigit)",
            r"pthread_(attr|barrier|cond|condattr|key|mutex|mutexattr|rwlock|rwlockattr|spin)_\w+",
            "pthread_(atfork|cancel|create|detach|equal|exit|[gs]etspecific|join|kill|once|self|setname_np|sigmask)",
            "thrd_(create|current|detach|equal|exit|join|sleep|yield)|tss_(create|delete|get|set)",
            "(mtx|cnd)_(broadcast|destroy|init|lock|signal|timedlock|timedwait|trylock|unlock|wait)",
            r"atomic_flag_\w+|atomic_(signal|thread)_fence|__(atomic|sync|cxa)_\w+",
            "__(add|sub|mul|div|mod|udiv|umod|powi)[sdtxh][icf][23]",
        )
    )
)
# Other spellings of a function: for a later standard, with checks, for large files, without locks, and on macOS.
_SPELLING = re.compile(r"(?:__isoc\d\d_|\x01_)?(\w+?)(?:64|_unlocked)?(?:\$\w+)*")
_CHECKED = re.compile(r"__(\w+)_chk")

_ALLOCATION = re.compile("_Z(n[wa][jmy]|d[la]Pv[jmy]?)(St11align_val_t)?(RKSt9nothrow_t)?")
_IN_STD = re.compile(r"_Z(T[CHISTVW]|T[hv][n\d_]+|GVZ?|Z)?(N[KRO]*)?(S[tabsiod]|9__gnu_cxx|10__cxxabiv1)")
_FUNDAMENTAL_TYPE_INFO = re.compile("_ZT[IS](PK?)?D?[a-z]")
# In a mangled name: parts whose digits are no length; what a qualified name follows; the length of a name.
_PART = re.compile(r"(?P<number>L[a-z]n?\d+|A\d+_|T[hv][n\d_]+|T\d*_|[CD]\d)|(?P<scope>S[\dA-Z]*_|S[a-z]|[BE])|(\d+)|.")


def is_allocation_operator(name: str) -> bool:
    """Whether this is one of the forms of `new` and `delete` that a program may replace."""
    return _ALLOCATION.fullmatch(name) is not None


def is_standard(name: str) -> bool:
    if name.startswith("_Z"):
        if is_allocation_operator(name) or _FUNDAMENTAL_TYPE_INFO.fullmatch(name):
            return True
        return _IN_STD.match(name) is not None and not _names_own_type(name)
    plain = _CHECKED.fullmatch(name) or _SPELLING.fullmatch(name)
    names = (name, plain[1]) if plain else (name,)
    return name.startswith("llvm.") or any(each in _NAMES or _FAMILIES.fullmatch(each) for each in names)


def is_in_library_namespace(name: str) -> bool:
    """Whether it is in a namespace of the C++ library, even as a template for one of the program's own types."""
    return _IN_STD.match(name) is not None


def _names_own_type(mangled: str) -> bool:
    """A template that is specialised for a program's own type, such as `std::hash<Key>`, is the program's code."""
    at, qualified = 0, False
    while part := _PART.match(mangled, at):
        at = part.end()
        if part[3]:
            name = mangled[at : at + int(part[3][:9])]
            at += len(name)
            if not qualified and not name.startswith("_") and name != "tm":
                return True
        qualified = bool(part[3] or part["scope"])
    return False
