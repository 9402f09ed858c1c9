"""Demangling, and `-C` on the commands."""

import json
import re
import subprocess
import sys
from importlib.util import find_spec

import pytest

from pyir.cli.main import main
from pyir.demangling import demangle

SOURCE = r"""
define void @_ZN1AC1Ev() {
  call void @_ZN1AC2Ev()
  ret void
}
define void @_ZN1AC2Ev() {
  call void @"\01_ZN1A1fEi"(i32 1)
  ret void
}
define void @"\01_ZN1A1fEi"(i32 %0) { ret void }
define void @_ZN1A1fEv() { ret void }
define void @_ZNK1A1fEv() { ret void }
define void @_ZThn8_N1A1fEv() { ret void }
declare void @_ZN1A1fEd()
define void @_ZN1BIiE3getB5cxx11IPKcEEvT_() { ret void }
define void @_ZN1BIiElsEi() { ret void }
define void @_ZN4demo3run17h0123456789abcdefE() { ret void }
define void @_RINvC4demo4sortlE() { ret void }
define void @_RNvMC4demoNtB2_4File4open() { ret void }
define void @"?g@C@@QEAAXH@Z"() { ret void }
define void @_Z3foov() { ret void }
define void @foo() { ret void }
"""
AS_LLVM_READS_THEM = """
    _Z1fv __Z1fv ___Z1fv ____Z1fv ___Z1fv_block_invoke ____Z1fv_block_invoke_2 \\01_Z1gv \\01__Z1hv \\01plain
    _Z1fv.123 _Z1fv.llvm.123 _Z1fv.cold.1 _Z1x.1 _ZGVZ1fvE1x _ZTS1A _ZNSt6vectorIiSaIiEE9push_backERKi
    _RNvC4demo3run _RNvC4demo3run.llvm.123 _RNvC4demo3run.12 _D8demangle4testi _Dmain
    _ZN4core3fmt5write17h05af221e174051e9E _ZN4core3fmt5write17h05af221e174051e9E.llvm.12
    i _Z _Z1 _Z1fv$x _Reset _RCC_Init _GLOBAL__sub_I_a.cpp __const._Z1fv.x __imp__Z1fv _ZGVnN2v_sin ada__text_io__put
    Java_a_B_c get__3Foo _TIFFmalloc
""".split()


@pytest.fixture
def run(tmp_path, monkeypatch, capfd, require):
    """Runs a command in this process, and gives all that it printed."""
    if sys.version_info < (3, 11):
        pytest.skip("the demangle package needs Python 3.11")
    require(find_spec("demangle"), "demangle")
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.ll").write_text(SOURCE)

    def run(*arguments, status=0):
        assert main(list(arguments)) == status
        return "".join(capfd.readouterr())

    return run


@pytest.mark.parametrize(
    "mangling, triple, more",
    [
        ("e", "x86_64-linux-gnu", ["._Z1fv", ".._Z1fv", "?f@@YAXH@Z", "?f@", ".?AVfoo@@"]),
        ("o", "arm64-apple-macosx", []),
        ("x", "i686-pc-windows-msvc", ["?f@@YAXH@Z", "\\01?g@@YAXH@Z"]),
    ],
)
def test_nm_prints_what_llvm_nm_does(mangling, triple, more, run, llvm, tmp_path):
    text = f'target datalayout = "m:{mangling}"\ntarget triple = "{triple}"\ndeclare void @_Z6neededv()\n'
    text += "".join(f'@"{name}" = global i8 0\n' for name in AS_LLVM_READS_THEM + more)
    llvm("llvm-as-22", "-o", tmp_path / "a.bc", input=text)
    for options in ("-C", "-Cu"):
        assert run("nm", options, "a.bc") == llvm("llvm-nm-22", options, tmp_path / "a.bc").decode()


@pytest.mark.parametrize(
    "name, plain",
    [
        ("_ZN3ptr13drop$LT$T$GT$17h05af221e174051e9E.7", "ptr::drop<T>::h05af221e174051e9 (.7)"),
        ("$s10Foundation4DataV5countSivg", "Foundation.Data.count.getter : Swift.Int"),
        ("_D8demangle4testFiZv", "demangle.test(int)"),
    ],
)
def test_names_that_llvm_leaves_unread(name, plain, run):
    assert demangle(name) == plain


def test_what_cannot_be_read_stays(run):
    doubling = "_Z1f1AIiE" + "".join(f"S_IS{digit}_S{digit}_E" for digit in "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ")
    deep = ["_Z1f" + "P" * 50_000 + "i", "_R" + "I" * 50_000, "?" + "?$a@V" * 10_000, "_D1a" + "A" * 50_000]
    for name in ["", "\x01", "\x01_Zbad.1", "_Z3f\udcff", "_RNvB_1a", "_ZN" + "9" * 6000 + "aE", doubling, *deep]:
        assert demangle(name) == name


def test_json_keeps_the_symbol_and_adds_the_demangled_name(run):
    [symbol] = json.loads(run("nm", "-Cu", "--json", "a.ll"))["members"][0]["symbols"]
    assert (symbol["name"], symbol["demangled"]) == ("_ZN1A1fEd", "A::f(double)")
    [largest] = json.loads(run("info", "-C", "--json", "--top", "1", "a.ll"))["largest_functions"]
    assert largest == {"name": "_ZN1AC1Ev", "demangled": "A::A()", "blocks": 1, "instructions": 2}
    assert "demangled" not in run("nm", "--json", "a.ll") + run("info", "--json", "a.ll")
    assert "  1  A::A()\n" in run("info", "-C", "a.ll")


def test_functions_with_one_demangled_name_stay_apart(run):
    text = run("callgraph", "-C", "a.ll", "-f", "A::A()")
    assert re.findall(r'(f\d) \[label="(.*?)"', text) == [("f0", "A::A()"), ("f1", "A::A()"), ("f2", "A::f(int)")]
    assert re.findall(r"\w+ -> \w+", text) == ["f0 -> f1", "f1 -> f2"]


@pytest.mark.parametrize(
    "name, drawn",
    [
        ("_ZN1A1fEv", ["A::f()"]),
        ("A::f()", ["A::f()"]),
        ("A::f( )const", ["A::f() const"]),
        ("A::f", ["A::f(int)", "A::f()", "A::f() const"]),
        ("B::get", ["void B<int>::get[abi:cxx11]<char const*>(char const*)"]),
        ("B::operator<<", ["B<int>::operator<<(int)"]),
        ("demo::run", ["demo::run::h0123456789abcdef"]),
        ("demo::sort", ["demo::sort::<i32>"]),
        ("demo::File::open", ["<demo::File>::open"]),
        ("C::g(int)", ["public: void __cdecl C::g(int)"]),
        ("foo", ["@foo"]),
    ],
)
def test_choosing_functions_by_demangled_name(name, drawn, run):
    assert re.findall(r'^ +label="(.*)"$', run("cfg", "-C", "a.ll", "-f", name), re.M) == drawn


def test_cfg_demangles_callees(run):
    assert r"call void @\"A::f(int)\"(i32 1)" in run("cfg", "-C", "a.ll", "-f", "_ZN1AC2Ev")


def test_a_long_name_loses_its_template_arguments_first(run, tmp_path):
    argument = "T" * 100
    (tmp_path / "b.ll").write_text(f"declare void @_ZN1VI1WI100{argument}EElsEi()")
    assert f'label="V<W<...>>::operator<<(int)" tooltip="V<W<{argument}>>::' in run("callgraph", "-C", "b.ll")


def test_a_name_that_finds_nothing(run):
    assert "did you mean demo::sort?" in run("cfg", "-C", "a.ll", "-f", "demo::sotr", status=1)
    assert "give -C" in run("callgraph", "a.ll", "-f", "A::f", status=1)
    assert "only declared" in run("cfg", "-C", "a.ll", "-f", "A::f(double)", status=1)


def test_without_the_extra_each_command_says_what_to_install(tmp_path):
    (tmp_path / "c.ll").write_text("declare void @f()")
    script = """
import sys
sys.modules["demangle"] = None
from pyir.cli.main import main
from pyir.demangling import can_demangle, demangle
print(can_demangle(), demangle("f"), *(main([each, "-C", "c.ll"]) for each in ("nm", "info", "cfg", "callgraph")))
"""
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True)
    assert done.stdout == "False f 1 1 1 1\n"
    assert done.stderr.count("pip install demangle") == 4
