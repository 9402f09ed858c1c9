"""What llvm-link has no counterpart of: dialects, structs by name, the API's promises and the command."""

import sys

import pytest

import pyir
from pyir import ir

SHARED = """
extern "C" int printf(const char *, ...);
struct Point { int x; long y; virtual int sum() { return x + y; } };
inline int &count() { static int n; return n; }
static int secret() { return NUMBER; }
static int start = count() += secret();
int old_part(Point &), middle_part(Point &);
"""
PARTS = {
    14: "int old_part(Point &p) { p.x = secret(); return p.sum(); }",
    19: "int middle_part(Point &p) { p.y = secret(); return old_part(p); }",
    22: 'int main() { Point p; printf("%d %d\\n", middle_part(p), count()); }',
}


@pytest.fixture(scope="module")
def parts(llvm, tmp_path_factory):
    folder = tmp_path_factory.mktemp("parts")
    for release, code in PARTS.items():
        options = ["-g", "-fno-rtti", f"-DNUMBER={release}", "-c", "-emit-llvm", "-o", folder / f"{release}.bc"]
        llvm(f"clang-{release}", "-xc++", "-", *options, input=SHARED + code)
    return [folder / f"{release}.bc" for release in PARTS]


@pytest.mark.parametrize("dialect", [None, 14, 19])
def test_clang_14_19_and_22_link_into_one_program(dialect, parts, llvm, tmp_path):
    module = pyir.link(parts, dialect=dialect)
    assert module.dialect == (dialect or 22) and pyir.verify(module) == []
    assert module.typed_pointers or [each.name for each in module.types if "Point" in each.name] == ["struct.Point"]
    assert str(module).count('identifier: "_ZTS5Point"') == 1 and len(module.named_metadata["llvm.dbg.cu"]) == 3
    pyir.save(module, tmp_path / "app.bc")
    done = llvm(f"lli-{module.dialect}", tmp_path / "app.bc", check=False)
    assert (done.stdout, done.stderr) == (b"33 55\n", b"")


@pytest.mark.parametrize("source, target", [(0, 1), (1, 0), (2, 1), (1, 2)])
def test_copy_function_converts(source, target, parts, llvm):
    module = pyir.load(parts[target])
    copy = ir.copy_function(pyir.load(parts[source]).functions["_Z5countv"], module, "other")
    assert copy.name == "other" and copy.subprogram["name"] == "count"
    done = llvm(f"llvm-as-{module.dialect}", "-o", "-", input=str(module), check=False)
    assert (done.returncode, done.stderr) == (0, b"")


def test_modules_are_left_as_they_were_and_give_what_their_files_give(parts):
    modules = [pyir.load(path) for path in parts]
    before = list(map(str, modules))
    assert str(pyir.link(modules)) == str(pyir.link(parts))
    assert list(map(str, modules)) == before


def test_the_result_can_be_edited(parts):
    module = pyir.link(parts[1:])
    for value in (each for f in module.functions for each in (f, *f.args, *f.blocks, *f.instructions)):
        assert value.module is module
        assert all(any(use.user is value for use in each.uses) for each in value.operands if each.keeps_uses)
    module.functions["main"].erase()
    assert not module.functions["printf"].is_used and pyir.verify(module) == []


def linked(*texts, **options):
    return pyir.link([pyir.loads(text) for text in texts], **options)


def struct_of(module, name):
    return module.variables[name].value_type


def test_structs_of_different_names_stay_different():
    module = linked(
        "%a = type { i8 }\n%a.0 = type { i8 }\n@a = global %a undef\n@a0 = global %a.0 undef",
        "%b = type { i8 }\n%a = type { i16 }\n%a.0 = type { i8 }\n@b = global %b undef\n@wide = global %a undef\n"
        "@again = global %a.0 undef",
    )
    assert len({struct_of(module, name) for name in ("a", "a0", "b", "wide")}) == 4
    assert struct_of(module, "again") is struct_of(module, "a0")


def test_numbered_structs_go_by_what_holds_them():
    text = (
        "%anon.{0} = type {{ i8 }}\n%anon.{1} = type {{ i8 }}\n%p = type {{ %anon.{0} }}\n%q = type {{ %anon.{1} }}\n"
    )
    text += "@p{0} = global %p undef\n@q{0} = global %q undef"
    assert len(list(linked(text.format(0, 1), text.format(1, 0), text.format(7, 3)).types)) == 4


def test_an_opaque_struct_takes_a_body_unless_it_would_hold_itself():
    text = "%{0} = type opaque\n%{1} = type {{ %{0} }}\n@{0} = external global %{1}\n@p{0} = global ptr @{0}"
    assert pyir.verify(linked(text.format("a", "b"), text.format("b", "a"))) == []
    module = linked(text.format("a", "b"), "%a = type { i8 }\n@x = global %a undef")
    assert module.types["b"].fields == (struct_of(module, "x"),)


def test_an_intrinsic_follows_its_struct_to_a_new_name(llvm):
    text = "%s = type {{ {0} }}\ndeclare %s @llvm.ssa.copy.s_ss(%s)\n"
    text += "define %s @{0}(%s %a) {{\n%b = call %s @llvm.ssa.copy.s_ss(%s %a)\nret %s %b\n}}"
    module = linked(text.format("i8"), text.format("i16"), dialect=19)
    assert [each.name for each in module.functions if each.is_intrinsic] == [
        "llvm.ssa.copy.s_ss",
        "llvm.ssa.copy.s_s.1s",
    ]
    llvm("llvm-as-19", "-o", "-", input=str(module))


def test_typed_and_opaque_pointers_of_one_release():
    typed, opaque = (
        pyir.convert(pyir.loads(f"define void @{name}({type} %p) {{ ret void }}"), 15)
        for name, type in (("f", "i8*"), ("g", "ptr"))
    )
    assert pyir.link([typed]).typed_pointers and not pyir.link([typed, opaque]).typed_pointers
    assert str(ir.copy_function(opaque.functions["g"], typed).function_type) == "void (i8*)"
    assert str(ir.copy_function(typed.functions["f"], opaque).function_type) == "void (ptr)"


def test_constructors_with_and_without_a_key():
    text = "define internal void @f() {{ ret void }}\n"
    text += "@llvm.global_ctors = appending global [1 x {0}] [{0} {{ i32 1, void ()* @f{1} }}]"
    modules = [
        pyir.loads(text.format(*each)) for each in (("{ i32, void ()* }", ""), ("{ i32, void ()*, i8* }", ", i8* null"))
    ]
    module = pyir.link(modules, dialect=7)
    assert str(struct_of(module, "llvm.global_ctors")) == "[2 x { i32, void ()*, i8* }]" and pyir.verify(module) == []


@pytest.mark.parametrize("order", [1, -1])
def test_a_local_that_assembly_names_is_not_renamed(order):
    text = "@x = internal global i8 1\n@llvm.compiler.used = appending global [1 x ptr] [ptr @x]\n"
    text += 'define void @f() {\ncall void asm "incb x(%rip)", ""()\nret void\n}'
    with pytest.raises(pyir.LinkError, match=r"@x is a name in both <input \d> and <input \d>"):
        linked(*[text, "@x = global i8 2"][::order])


def test_bad_arguments():
    for inputs in ("a.bc", pyir.Module(), [3]):
        with pytest.raises(TypeError):
            pyir.link(inputs)
    with pytest.raises(pyir.LinkError, match="nothing to link"):
        pyir.link([])
    with pytest.raises(pyir.IRError, match="from 5 to"):
        pyir.link([pyir.Module()], dialect=4)


@pytest.mark.parametrize(
    "row", ["", 'i32 9, !"f", i32 1', 'i32 7, !"f", !"text"', 'i32 5, !"f", i32 1', 'i32 3, !"f", !{}']
)
def test_a_malformed_flag_is_an_error(row):
    with pytest.raises(pyir.LinkError, match="module flag"):
        linked(*[f"!llvm.module.flags = !{{!0}}\n!0 = !{{{row}}}"] * 2)


def test_long_chains_do_not_overflow_the_stack():
    count = 2 * sys.getrecursionlimit()
    rows = "@g{0} = internal global ptr @g{1}\n!{0} = !{{!{1}}}\n%t{0} = type {{ %t{1} }}\n"
    text = "".join(rows.format(n, n + 1) for n in range(count))
    text += f"@g{count} = weak global ptr @g0\n!{count} = !{{}}\n%t{count} = type {{ i8 }}\n!all = !{{!0}}\n"
    module = linked(*[text + "@t = weak global %t0 undef"] * 2)
    assert (len(module.variables), len(list(module.types)), len(module.named_metadata["all"])) == (
        count + 2,
        count + 1,
        1,
    )


def test_archives_that_are_empty_or_clash_or_hold_machine_code(llvm, tmp_path):
    for name in ("a.bc", "b.bc"):
        pyir.save(pyir.loads("@x = global i8 1\n@" + name[0] + " = global i8 1"), tmp_path / name)
    llvm("clang-22", "-xc", "-", "-c", "-o", tmp_path / "c.o", input="int c;")
    for name, members in (("empty.a", []), ("a.a", ["a.bc"]), ("ab.a", ["a.bc", "b.bc"]), ("ac.a", ["a.bc", "c.o"])):
        llvm("llvm-ar-22", "rc", name, *members, cwd=tmp_path)
    assert "a" in pyir.link([tmp_path / "empty.a", tmp_path / "a.a"]).variables
    with pytest.raises(pyir.LinkError, match=r"ab.a\(a.bc\) and .*ab.a\(b.bc\)"):
        pyir.link([tmp_path / "ab.a"])
    with pytest.raises(pyir.LinkError, match=r"ac.a\(c.o\).* machine code"):
        pyir.link([tmp_path / "ac.a"])


@pytest.mark.parametrize("contents", [b"@b = global i8 1", b"", b"BD\xc0\xde damaged"])
def test_a_member_that_is_not_bitcode_is_not_passed_over(llvm, tmp_path, contents):
    pyir.save(pyir.loads("@a = global i8 1"), tmp_path / "a.bc")
    for name in ("b.bc", "lib.rmeta"):
        (tmp_path / name).write_bytes(contents)
        llvm("llvm-ar-22", "rcS", f"{name}.a", name, "a.bc", cwd=tmp_path)
    with pytest.raises(pyir.LinkError, match=r"\(b.bc\).* not bitcode"):
        pyir.link([tmp_path / "b.bc.a"])
    assert "a" in pyir.link([tmp_path / "lib.rmeta.a"]).variables


def test_the_command(cli, tmp_path):
    (tmp_path / "a.ll").write_text("@x = global i8 1")
    (tmp_path / "b.ll").write_text("@x = global i8 2")
    assert b"@x = global i8 2" in cli("link", "-", "--override", "b.ll", input=b"@x = global i8 1").stdout
    assert cli("link", "a.ll", "--llvm", 12, "-o", "out.bc").returncode == 0
    done = cli("link", "a.ll", "b.ll", "-o", "out.bc")
    assert done.returncode == 1 and done.stderr.startswith(b"error: @x is defined in both a.ll and b.ll")
    assert pyir.load(tmp_path / "out.bc").dialect == 12
    assert cli("link", "a.ll", "-o", "a.ll").returncode == 2
    done = cli("link", "-", input=b"define void @f() {\n%a = add i8 %a, 1\nret void\n}")
    assert (done.returncode, done.stdout) == (1, b"")
