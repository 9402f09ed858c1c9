"""A signature stays as the input shrinks, and differs between faults."""

import json
import shutil
from pathlib import Path

import pytest
from oracles import find_tool

from pyir.cli.main import main
from pyir.running import Limits, run_on
from pyir.running.signatures import signature_of
from pyir.spec.releases import DIALECTS

HANDLER = "llvm::sys::PrintStackTrace(llvm::raw_ostream&, int)"
CASES = [
    (-11, "", "crash SIGSEGV"),
    (139, "", "crash SIGSEGV"),
    (1, "run.sh: line 2: {n} Segmentation fault      (core dumped) opt $1", "crash SIGSEGV"),
    (1, "clang: error: unable to execute command: Aborted", "crash SIGABRT: error: unable to execute command: Aborted"),
    (1, "clang: error: clang frontend command failed with exit code 139 (use -v)", "crash SIGSEGV"),
    (134, "the table of @{name} is full\nAborted", "crash SIGABRT: the table of _ is full"),
    (3, "checksum = {n}", "status 3"),
    (
        1,
        "llc: ./variant.ll:{n}:3: error: use of undefined value '%{name}'",
        "status 1: error: use of undefined value _",
    ),
    *(
        (1, f"error: {place}: in function {{name}} {type}: no '{{name}}' here", "status 1: error: no _ here")
        for place in ("<unknown>:0:0", "my src/a.c:{n}:16")
        for type in ("void ()", 'i{n}* (%"a::b: c"*, void (i8)*, ...)')
    ),
    (1, "LLVM ERROR: a.c:{n}:1: in function {name} {{ i8, ptr }} (ptr): unsupported call", "crash: unsupported call"),
    (1, "a.c:(.text+0x{n}): undefined reference to `__muloti4'", "status 1: undefined reference to `__muloti4'"),
    (
        -6,
        "opt: /a/Casting.h:578: auto llvm::cast(From*) [with To = A; From = B]: Assertion `isa<To>(Val)' failed.",
        "crash SIGABRT: assertion isa<To>(Val) in llvm::cast",
    ),
    (-6, "Assertion failed: (N > 0), function f, file a.cpp, line 3.", "crash SIGABRT: assertion (N > 0), function f"),
    (-6, "Bad type i{n}\nUNREACHABLE executed at /a/Legal.cpp:42!", "crash SIGABRT: UNREACHABLE at Legal.cpp:42"),
    (1, "LLVM ERROR: Cannot select: t{n}: v{n}i8 = X86ISD::ADD t1, t{n}", "crash: Cannot select: X86ISD::ADD"),
    (
        70,
        "error in backend: unable to legalize instruction: %{n}:_(s{n}) = G_MUL %1:_ (in function: {name})",
        "crash: unable to legalize instruction: G_MUL",
    ),
    (1, "LLVM ERROR: no <{n} x i{n}> of {n} bytes in function {name}", "crash: no T of N bytes"),
    (1, "LLVM ERROR: Cannot select: intrinsic %llvm.abs.v{n}i8", "crash: Cannot select: intrinsic %llvm.abs"),
    (
        1,
        "*** Bad machine code: Using an undefined register ***\nLLVM ERROR: Found {n} machine code errors.",
        "crash: Bad machine code: Using an undefined register",
    ),
    (
        1,
        "=={n}==ERROR: AddressSanitizer: heap-use-after-free on address 0x{n}\n    #0 0x{n} in a::f(int) /s/a.cpp:1:2"
        "\n    #1 0x{n} in main /s/m.cpp:9\n\nfreed by thread T0 here:\n    #0 0x{n} in free",
        "crash: AddressSanitizer: heap-use-after-free a::f < main",
    ),
    (1, "/s/a.cpp:7:3: runtime error: shift exponent {n} is too large", "crash: undefined behaviour at a.cpp:7"),
    (101, "thread 'main' panicked at src/a.rs:5:9:\nindex {n}", "crash: panic at src/a.rs:5"),
    (101, "thread 'main' panicked at 'index {n}', src/a.rs:5:9", "crash: panic at src/a.rs:5"),
    (-6, "LLVM ERROR: out of memory\nAllocation failed", "memory"),
    (134, "terminate called after throwing an instance of 'std::bad_alloc'", "memory"),
    (-6, "memory allocation of {n} bytes failed", "memory"),
    (
        -11,
        'Stack dump:\n1.\tRunning pass "function(gvn)" on module "a"\n2.\tRunning pass "gvn<pre>" on function "{name}"',
        "crash SIGSEGV in 'gvn'",
    ),
]
STACKS = [
    [f" #0 0x{{n}}111 {HANDLER} (/l/libLLVM.so+0x111)", " #1 0x{n}222 (/l/libLLVM.so+0x222)",
     " #2 0x{n}050 (/l/libc.so.6+0x3c050)", " #3 0x{n}333 bool llvm::fold<int>(int) const /s/a.cpp:3:1",
     " #4 0x{n}abc (/l/libLLVM.so+0x7abc)", " #5 0x{n}444 llvm::GVNPass::run(llvm::Function&) (/l/libLLVM.so+0x444)"],
    [f"0  libLLVM.so 0x{{n}}111 {HANDLER} + 5", "1  libLLVM.so 0x{n}222", "2  libc.so.6  0x{n}050",
     "3  libLLVM.so 0x{n}333 bool llvm::fold<int>(int) const + 3", "4  libLLVM.so 0x{n}abc",
     "5  libLLVM.so 0x{n}444 llvm::GVNPass::run(llvm::Function&) + 9"],
    ["/l/libLLVM.so(_ZN4llvm3sys15PrintStackTraceEv+0x5)[0x{n}111]", "/l/libLLVM.so(+0x222)[0x{n}222]",
     "/l/libc.so.6(+0x3c050)[0x{n}050]", "/l/libLLVM.so(_ZNK4llvm4foldIiEEbi+0x3)[0x{n}333]",
     "/l/libLLVM.so(+0x7abc)[0x{n}abc]", "/l/libLLVM.so(_ZN4llvm7GVNPass3runERNS_8FunctionE+0x9)[0x{n}444]"],
]  # fmt: skip
TOP = "crash SIGSEGV in 'GVNPass': llvm::fold < llvm::GVNPass::run"
UNSELECTABLE = """
declare i32 @llvm.x86.sse42.crc32.32.32(i32, i32)
define i32 @{name}(i32 %a) {{
  %r = call i32 @llvm.x86.sse42.crc32.32.32(i32 %a, i32 {n})
  ret i32 %r
}}"""


@pytest.mark.parametrize("status, messages, expected", [*CASES, *((-11, "\n".join(each), TOP) for each in STACKS)])
def test_what_varies_is_left_out(status, messages, expected):
    for n, name in ((16, "first"), (128, "f.2")):
        assert str(signature_of(status, messages.format(n=n, name=name).encode())) == expected


def test_a_fault_in_a_nameless_function_is_known_by_its_address():
    for stack in STACKS:
        messages = "\n".join(stack[:3] + stack[4:] + stack[3:4] * 2).format(n=7).encode()
        assert signature_of(-11, messages).detail == "libLLVM.so+0x..abc < llvm::GVNPass::run < llvm::fold"


def test_endless_recursion_is_the_same_wherever_the_stack_ends():
    cycle = [f"0 opt 0x1 {name}() + 1" for name in "bca"] * 85
    for stack in (cycle, ["0 opt 0x1 leaf() + 1", *cycle[1:]]):
        assert signature_of(-11, "\n".join(stack).encode()).detail == "endless recursion of a"


@pytest.mark.parametrize("tool", [*(f"llc-{release}" for release in DIALECTS[:-1]), "clang-14", "clang-22"])
def test_the_errors_of_every_release(require, tool):
    options = ["-mtriple=x86_64"] if "llc" in tool else ["--target=x86_64", "-c", "-o", "/dev/null"]
    command = [require(find_tool(tool), tool), *options]
    found = run_on(command, UNSELECTABLE.format(name="f", n=1).encode(), Limits(60), for_signature=True).signature
    assert (found.kind, found.detail) == ("crash", "Cannot select: intrinsic %llvm.x86.sse42.crc32.N.N")


def test_shrink_keeps_a_failure_with_no_script(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    shutil.copy(Path(__file__).parents[2] / "docs" / "examples" / "hello.bc", "app.bc")
    assert main(["dis", "app.bc", "-o", "app.ll"]) == 0
    assert main(["fuzz", "app.ll", "--steps", "30", "--families", "synonyms", "--log", "log.json", "-o", "v.ll"]) == 0
    shrink = ["shrink", "app.ll", "log.json", "-o", "small.json"]
    command = ["--", "sh", "-c", 'grep -q volatile "$1" && kill -SEGV $$; kill -ABRT $$', "sh"]
    assert main([*shrink, *command]) == 1 and "--same-failure" in capsys.readouterr().err
    assert main([*shrink, "--same-failure", *command]) == 0
    assert 0 < len(json.loads(Path("small.json").read_text())["transformations"]) <= 3


@pytest.mark.parametrize("rest, detail", [("4  libLLVM.so 0x7f08d0\n", "libLLVM.so+0x..8d0"), ("", "")])
def test_a_stack_that_ends_at_the_fault_is_not_known_by_its_handler(rest, detail):
    """After a wild jump the stack cannot be unwound."""
    dump = f"Stack dump:\n0  libLLVM.so 0x7f0786 {HANDLER} + 54\n2  libLLVM.so 0x7f04f4\n3  libc.so.6  0x7f0050\n{rest}"
    assert signature_of(-11, dump.encode()).detail == detail
