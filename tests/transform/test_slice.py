import re

import pytest

import pyir
from pyir.cli.main import main
from pyir.transform import slice_module

SOURCE = """
$inline = comdat any
module asm "in_asm: jmp for_asm"
@text = private constant [3 x i8] c"hi\\00"
@table = internal constant [1 x ptr] [ptr @by_pointer]
@count = global i32 1
@unused = common global i32 0
@other = alias i32 (), ptr @leaf
declare i32 @puts(ptr)
declare i32 @in_asm()
declare void @never()
define internal i32 @leaf() {
  %r = load i32, ptr @count
  ret i32 %r
}
define internal i32 @by_pointer() { ret i32 2 }
define linkonce_odr i32 @inline() comdat {
  %r = call i32 @leaf()
  ret i32 %r
}
define i32 @top() {
  call i32 @puts(ptr @text)
  %p = load ptr, ptr @table
  call i32 %p()
  %r = call i32 @inline()
  ret i32 %r
}
define i32 @via_alias() {
  %r = call i32 @other()
  ret i32 %r
}
define i32 @for_asm() { ret i32 3 }
define i32 @via_asm() {
  %r = call i32 @in_asm()
  ret i32 %r
}
"""

PROGRAM = """extern "C" int printf(const char *, ...);
struct Unrelated { int secret; } unrelated;
enum Colour { RED, GREEN } colour;
struct Shape { virtual int area() { return 1; } virtual ~Shape() {} };
struct Square : Shape { int area() override { return 4; } };
int *seed() { static int value = 38; return &value; }
int noisy = printf("start\\n"), base = *seed();
template <int *P> int through() { return 0; }
static int jump(int n) { static void *to[] = {&&a, &&b}; goto *to[n]; a: return 0; b: return 1; }
extern "C" int answer() { Square square; Shape &s = square; return s.area() + base + jump(0) + through<&noisy>(); }
extern "C" int spare() { return unrelated.secret + colour; }
int main() { printf("%d\\n", answer()); }
"""


def symbols(module):
    return {each.name: (each.is_declaration, each.linkage, each.visibility) for each in module.globals}


def defined(module):
    assert pyir.verify(module) == []
    return " ".join(each.name for each in module.globals if not each.is_declaration)


@pytest.mark.parametrize(
    "options",
    [
        "--func top",
        "--func inline --func leaf --glob count",
        "--func via_alias",
        "--func top --callees",
        "--rfunc ^(by|for)_ --rglob t$",
        "--alias other --func leaf",
        "--delete --func top --glob table",
        "--delete --func inline --ralias oth",
    ],
)
def test_symbols_are_those_of_llvm_extract(llvm, tmp_path, options):
    source, out = tmp_path / "in.bc", tmp_path / "out.bc"
    source.write_bytes(llvm("llvm-as-22", input=SOURCE))
    assert main(["slice", str(source), *options.split(), "-o", str(out)]) == 0
    theirs = pyir.loads(llvm("llvm-extract-22", source, *options.replace("callees", "recursive").split(), "-o", "-"))
    ours = pyir.loads(llvm("opt-22", out, "-o", "-"))
    assert (symbols(ours), ours.asm, list(ours.comdats)) == (symbols(theirs), theirs.asm, list(theirs.comdats))


@pytest.mark.parametrize(
    "names, options, expected",
    [
        ("top", {"recursive": True}, "text table count leaf by_pointer inline top"),
        ("top", {"keep_constants": True}, "text table top"),
        ("via_alias", {"recursive": True}, "count leaf via_alias other"),
        ("via_asm", {"recursive": True}, "for_asm via_asm"),
        ("other", {}, "leaf other"),
        ("leaf", {"delete": True}, "text table count unused by_pointer inline top via_alias for_asm via_asm"),
        ("top", {"delete": True, "recursive": True}, "count unused leaf via_alias for_asm via_asm other"),
        ([re.compile("^via"), "@count"], {}, "count via_alias via_asm"),
    ],
)
def test_what_is_kept(names, options, expected):
    module = pyir.loads(SOURCE)
    before = str(module)
    assert defined(slice_module(module, names, **options)) == expected
    assert str(module) == before


def test_only_the_bodies_that_are_kept_are_read():
    module = pyir.loads(pyir.dumps(pyir.loads(SOURCE), format="bitcode"), lazy=True)
    slice_module(module, ["inline"], recursive=True)
    assert [each.name for each in module.functions if each.is_loaded and not each.is_declaration] == ["leaf", "inline"]


def test_lists_comdats_and_metadata_follow_their_symbols():
    module = pyir.loads("""
    $pair = comdat any
    @0 = private constant i8 0
    @llvm.used = appending global [2 x ptr] [ptr @a, ptr @b], section "llvm.metadata"
    define linkonce void @a() comdat($pair) {
      load i8, ptr @0
      ret void
    }
    define linkonce void @b() comdat($pair) { ret void }
    !nvvm.annotations = !{!0, !1}
    !llvm.module.flags = !{!2}
    !0 = !{ptr @a, !"maxnreg", i32 1}
    !1 = !{ptr @b, !"maxnreg", i32 1}
    !2 = !{i32 5, !"CG Profile", !{!{ptr @a, ptr @b, i64 9}}}""")
    part, rest = (slice_module(module, "a", delete=delete) for delete in (False, True))
    assert (defined(part), defined(rest)) == ("llvm.used a", "__unnamed_0 llvm.used b")
    for expected in ("[1 x ptr] [ptr @a]", "@__unnamed_0 = external hidden", "!{ptr @a, null, i64 9}"):
        assert expected in str(part)
    assert "comdat" not in str(part) + str(rest)
    assert [node[0].value.name for node in part.named_metadata["nvvm.annotations"]] == ["a"]
    whole = slice_module(module, "a", recursive=True)
    assert [each.comdat.name for each in whole.functions] == ["pair", "pair"]


def test_a_handler_stays_with_the_frame_that_it_reads():
    module = pyir.loads("""
    define void @parent() {
      %x = alloca i8
      call void (...) @llvm.localescape(ptr %x)
      ret void
    }
    define ptr @handler(ptr %frame) {
      %x = call ptr @llvm.localrecover(ptr @parent, ptr %frame, i32 0)
      ret ptr %x
    }""")
    assert defined(slice_module(module, "handler")) == "parent handler"
    assert defined(slice_module(module, "parent", delete=True)) == ""


@pytest.fixture(scope="module", params=[14, 22])
def program(llvm, request):
    return llvm(f"clang-{request.param}", "-g", "-c", "-emit-llvm", "-xc++", "-", "-o-", input=PROGRAM)


def output_of(llvm, folder, *modules):
    for number, module in enumerate(modules):
        assert pyir.verify(module) == []
        pyir.save(module, folder / f"{number}.bc")
    done = llvm("clang++-22", "-Wno-override-module", *folder.glob("*.bc"), "-o", folder / "app", check=False)
    assert (done.returncode, done.stderr) == (0, b"")
    return llvm("env", folder / "app")


def test_a_recursive_slice_runs_and_has_only_its_own_debug_info(llvm, tmp_path, program):
    module = pyir.loads(program, lazy=True)
    part = slice_module(module, "answer", recursive=True)
    described = set(re.findall(r'name: "(\w+)"', str(part)))
    assert {"Square", "base", "value"} <= described and not {"Unrelated", "Colour", "spare", "main"} & described
    assert output_of(llvm, tmp_path, part, slice_module(module, "main", keep_constants=True)) == b"start\n42\n"


def test_a_slice_and_the_rest_link_into_the_same_program(llvm, tmp_path, program):
    module, names = pyir.loads(program), [re.compile("jumpi$|Square|_GLOBAL_"), "answer", "base"]
    halves = [slice_module(module, names, delete=delete) for delete in (False, True)]
    assert 'DIGlobalVariable(name: "base"' not in str(halves[1])
    assert output_of(llvm, tmp_path, *halves) == b"start\n42\n"


@pytest.mark.parametrize(
    "options, status, message",
    [
        ("-f leaf via_alais", 1, "there is no function @via_alais\n  note: did you mean @via_alias"),
        ("-f count", 1, "there is a variable of that name"),
        ("-f puts", 1, "@puts is only declared here"),
        ("--rglob ^z", 1, "no variable that is defined here matches '^z'"),
        ("--rfunc (", 2, "is not a regular expression"),
        ("--recursive", 2, "name something to keep"),
        ("-f top -o in.ll", 2, "would replace the input"),
    ],
)
def test_mistakes_are_explained(tmp_path, monkeypatch, capsys, options, status, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in.ll").write_text(SOURCE)
    assert main(["slice", "in.ll", "-o", "out.bc", *options.split()]) == status
    assert message in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["in.ll"]


def test_main_brings_what_replaces_the_library():
    needed = ["_Znwm", "_ZdlPv", "malloc", "memcpy", "__udivti3", "__stack_chk_fail", "guard", "main"]
    text = "".join(f"define void @{name}() {{ ret void }}\n" for name in [*needed, "spare", "_ZSt4moveIiEvv"])
    module = pyir.loads(text + "define internal void @free() { ret void }")
    module.flags["stack-protector-guard-symbol"] = "guard"
    assert defined(slice_module(module, ["main"], recursive=True)).split() == needed
    assert defined(slice_module(module, ["spare"], recursive=True)) == "spare"


def test_a_function_brings_what_its_attributes_name():
    module = pyir.loads("""
        module asm "probe: ret"
        define void @__cyg_profile_func_enter() { ret void }
        define void @on_trap() { ret void }
        define void @probed() "probe-stack"="probe" { ret void }
        declare void @llvm.trap()
        define void @f() "instrument-function-entry-inlined"="__cyg_profile_func_enter" {
          call void @llvm.trap() "trap-func-name"="on_trap"
          ret void
        }""")
    part = slice_module(module, ["f"], recursive=True)
    assert (defined(part), part.asm) == ("__cyg_profile_func_enter on_trap f", "")
    assert slice_module(module, ["probed"], recursive=True).asm == module.asm


def test_a_unit_that_named_metadata_lists_is_kept():
    module = pyir.loads("define void @f() { ret void }")
    module.named_metadata["mine"] = [pyir.ir.DebugBuilder(module, "a.c").unit]
    assert defined(slice_module(module, ["f"])) == "f"
