"""Each container as the real tool writes it, with LLVM's tools as the judge."""

import zipfile

import pytest

from pyir import containers
from pyir.bitcode import patch
from pyir.errors import ContainerError, Refusal

FIRST = "int second(void); int first(void) { return second() + 1; }"
SECOND = "int second(void) { return 41; }"
MACHINE = """
extern int used, maybe __attribute__((weak));
int data = 1, zeroed = 0, shared;
const int constant = 2;
static int hidden(void) { return used + maybe; }
__attribute__((weak)) int overridable(void) { return 1; }
int a_function_with_a_long_name(void) { return hidden(); }
"""
LINUX, MACOS, WINDOWS = "x86_64-linux-gnu", "arm64-apple-macos11", "x86_64-pc-windows-msvc"
LONG_NAME = "a_member_with_a_long_name.o"


def modules(path):
    return list(containers.find_modules(path.read_bytes(), path=str(path)))


def names_in(member):
    return [symbol.name for symbol in patch.scan(member.data).modules[0].symbols]


def prefixed(path):
    data, replacements = path.read_bytes(), {}
    for entry in containers.find_entries(data, path=str(path)):
        if entry.kind == "bitcode":
            file = patch.scan(entry.data)
            for symbol in (symbol for module in file.modules for symbol in module.symbols):
                symbol.name = "v1_" + symbol.name
            replacements[entry.index] = file.to_bytes()
    output = path.with_name("new-" + path.name)
    output.write_bytes(containers.rebuild(data, replacements, path=str(path), index_symbols=patch.index_symbols))
    return output


ARCHIVERS = {
    "gnu": (LINUX, "llvm-ar-22", "rcs", "--format=gnu", "lib.a"),
    "binutils": (LINUX, "ar", "rcS", "lib.a"),
    "thin": (LINUX, "llvm-ar-22", "rcsT", "lib.a"),
    "binutils thin": (LINUX, "ar", "rcST", "lib.a"),
    "bsd": (LINUX, "llvm-ar-22", "rcs", "--format=bsd", "lib.a"),
    "darwin": (MACOS, "llvm-libtool-darwin-22", "-static", "-o", "lib.a"),
    "coff": (WINDOWS, "llvm-lib-22", "/out:lib.a"),
}


@pytest.mark.parametrize("flavour", ARCHIVERS)
def test_an_archive_is_rebuilt_with_the_index_that_ranlib_gives(flavour, llvm, compile_c, tmp_path):
    target, *command = ARCHIVERS[flavour]
    first = compile_c("a.o", FIRST, "-flto", target=target)
    compile_c(LONG_NAME, SECOND, "-flto=thin", target=target)
    compile_c("native.o", MACHINE, "-fcommon", target=target)
    llvm(*command, "a.o", LONG_NAME, "native.o", cwd=tmp_path)
    found = {member.name: member for member in modules(tmp_path / "lib.a")}
    assert sorted(found) == ["a.o", LONG_NAME]
    before = first.read_bytes()
    assert found["a.o"].data.startswith(before)

    output = prefixed(tmp_path / "lib.a")
    assert first.read_bytes() == before
    assert llvm("llvm-ar-22", "t", output).split() == llvm("llvm-ar-22", "t", "lib.a", cwd=tmp_path).split()
    ours = llvm("llvm-nm-22", "--print-armap", output)
    assert b"v1_first in a.o" in ours and b"a_function_with_a_long_name in native.o" in ours
    assert (b"__.SYMDEF" in output.read_bytes()) == (flavour in ("bsd", "darwin"))
    assert output.read_bytes().count(b"/".ljust(16)) >= 2 or flavour != "coff"
    members = llvm("llvm-ar-22", "t", output).decode().split()
    llvm("llvm-ar-22", "x", output, cwd=tmp_path)
    llvm("llvm-ar-22", "rcs", "again.a", *members, cwd=tmp_path)
    assert ours == llvm("llvm-nm-22", "--print-armap", tmp_path / "again.a")


def test_a_rebuilt_archive_links(llvm, compile_c, tmp_path):
    members = compile_c("a.o", FIRST, "-flto=thin"), compile_c("b.o", SECOND, "-flto=thin")
    llvm("llvm-ar-22", "rcs", tmp_path / "lib.a", *members)
    main = compile_c("main.o", "int v1_first(void); int entry(void) { return v1_first(); }", "-flto=thin")
    llvm("ld.lld-22", "-e", "entry", main, prefixed(tmp_path / "lib.a"), "-o", tmp_path / "program")
    assert b" v1_second" in llvm("llvm-nm-22", "--defined-only", tmp_path / "program")


@pytest.mark.parametrize(
    ("target", "flags", "section"),
    [
        (LINUX, ["-fembed-bitcode"], ".llvmbc"),
        (LINUX, ["-flto", "-ffat-lto-objects"], ".llvm.lto"),
        ("powerpc-linux-gnu", ["-fembed-bitcode"], ".llvmbc"),
        (WINDOWS, ["-fembed-bitcode"], ".llvmbc"),
        (MACOS, ["-fembed-bitcode"], "__LLVM,__bitcode"),
        ("armv7-apple-ios9", ["-fembed-bitcode"], "__LLVM,__bitcode"),
        ("wasm32", ["-Xclang", "-fembed-bitcode=all"], ".llvmbc"),
    ],
)
def test_bitcode_in_a_section(target, flags, section, llvm, compile_c):
    path = compile_c("a.o", SECOND, *flags, target=target)
    (member,) = modules(path)
    assert member.name == section
    assert b"@second()" in llvm("llvm-dis-22", input=member.data)
    with pytest.raises(Refusal, match="machine code beside it"):
        prefixed(path)


def test_a_linked_program_holds_each_object_s_module(llvm, compile_c, tmp_path):
    objects = compile_c("a.o", FIRST, "-fembed-bitcode"), compile_c("b.o", SECOND, "-fembed-bitcode")
    llvm("ld.lld-22", "-e", "first", *objects, "-o", tmp_path / "program")
    found = modules(tmp_path / "program")
    assert [(member.name, names_in(member)[0]) for member in found] == [(".llvmbc/0", "first"), (".llvmbc/1", "second")]


def test_a_windows_program(llvm, compile_c, tmp_path):
    member = compile_c("a.o", SECOND, "-fembed-bitcode", target=WINDOWS)
    llvm("lld-link-22", "/entry:second", "/subsystem:console", "/out:a.exe", member.name, cwd=tmp_path)
    assert modules(tmp_path / "a.exe")[0].data == modules(member)[0].data


@pytest.mark.parametrize("flags", [[], ["-fembed-bitcode=marker"]])
def test_a_native_object_says_that_it_has_no_bitcode(flags, compile_c):
    with pytest.raises(ContainerError, match="ELF file holds no bitcode, only machine code"):
        modules(compile_c("a.o", SECOND, *flags))


@pytest.mark.parametrize(
    "target",
    [LINUX, "armv7-linux-gnueabi", "powerpc64-linux-gnu", MACOS, "i386-apple-macos10.9", WINDOWS, "i686-win32"],
)
def test_nm_lists_machine_code_as_llvm_does(target, llvm, cli, compile_c):
    path = compile_c("a.o", MACHINE, "-fcommon", target=target)
    expected = llvm("llvm-nm-22", path)
    assert b"overridable" in expected
    assert cli("nm", path).stdout == expected


def test_the_symbols_of_import_stubs_and_big_objects(llvm, tmp_path):
    (tmp_path / "x.def").write_text("LIBRARY x.dll\nEXPORTS\ncode\nnumber DATA\n")
    llvm("llvm-lib-22", "/def:x.def", "/machine:x64", "/out:x.lib", cwd=tmp_path)
    entries = list(containers.find_entries((tmp_path / "x.lib").read_bytes(), path="x.lib"))
    names = [symbol.name for entry in entries[-2:] for symbol in containers.machine_symbols(entry)]
    assert names == ["__imp_code", "code", "__imp_number"]

    source = "".join(f".section .t{number}\n" for number in range(65300)) + ".globl last\nlast: ret\n"
    data = llvm("llvm-mc-22", f"--triple={WINDOWS}", "--filetype=obj", input=source)
    assert data.startswith(b"\0\0\xff\xff")
    (entry,) = containers.find_entries(data, path="big.obj")
    assert [(symbol.name, symbol.defined) for symbol in containers.machine_symbols(entry)] == [("last", True)]


def test_a_fat_library(llvm, compile_c, tmp_path):
    for architecture in ("x86_64", "arm64"):
        member = compile_c("a.o", FIRST, "-flto", target=f"{architecture}-apple-macos11")
        llvm("llvm-ar-22", "rcs", tmp_path / architecture, member)
    llvm("llvm-lipo-22", "-create", "x86_64", "arm64", "-output", "fat.a", cwd=tmp_path)
    assert [member.name for member in modules(tmp_path / "fat.a")] == ["x86_64/a.o", "arm64/a.o"]
    assert llvm("llvm-nm-22", "--arch=all", prefixed(tmp_path / "fat.a")).count(b"T _v1_first") == 2


@pytest.mark.parametrize("flags", [[], ["-b"]])
def test_joined_modules(flags, llvm, compile_c, tmp_path):
    members = compile_c("a.o", FIRST, "-flto"), compile_c("b.o", SECOND, "-flto")
    llvm("llvm-cat-22", *flags, *members, "-o", tmp_path / "both.bc")
    first, second = modules(prefixed(tmp_path / "both.bc"))
    assert b"i32 @v1_first() #0 {" in llvm("llvm-dis-22", input=first.data)
    assert b"i32 @v1_second() #0 {" in llvm("llvm-dis-22", input=second.data)
    with pytest.raises(ContainerError, match="holds 2 modules: '0', '1'"):
        containers.main_module((tmp_path / "both.bc").read_bytes(), path="both.bc")


@pytest.mark.parametrize("flags", [[], ["-0"], ["-fd"], ["-fz"]])
def test_a_zip(flags, llvm, bitcode, tmp_path):
    (tmp_path / "raw").mkdir()
    (tmp_path / "raw/script.bc").write_bytes(bitcode("x"))
    (tmp_path / "notes.txt").write_text("notes " * 99)
    llvm("zip", "-r", *flags, "app.apk", "notes.txt", "raw", cwd=tmp_path)
    assert [(member.name, member.data) for member in modules(tmp_path / "app.apk")] == [("raw/script.bc", bitcode("x"))]
    if flags == ["-fz"]:
        with pytest.raises(Refusal, match="zip64"):
            prefixed(tmp_path / "app.apk")
        return
    with zipfile.ZipFile(prefixed(tmp_path / "app.apk")) as package:
        assert package.read("raw/script.bc") == bitcode("v1_x")
        assert package.read("notes.txt") == b"notes " * 99


@pytest.mark.parametrize("flag", ["embed-bitcode=yes", "linker-plugin-lto"])
def test_a_rust_library(flag, llvm, tmp_path):
    source = '#[no_mangle] pub extern "C" fn answer() -> i32 { 42 }'
    llvm("rustc", "--crate-type=rlib", "-C", flag, "-", "-o", tmp_path / "liba.rlib", input=source)
    (member,) = modules(tmp_path / "liba.rlib")
    assert "answer" in names_in(member)


@pytest.mark.parametrize(("pattern", "suffix"), [("*.DXIL.bc", ".DXIL.bc"), ("*.metallib.0.air", ".0.air")])
def test_shaders_hold_the_modules_that_lie_beside_them(pattern, suffix, shared):
    expected = sorted((shared / "corpus").rglob(pattern))
    assert len(expected) > 10
    for path in expected:
        found = modules(path.with_name(path.name.removesuffix(suffix)))
        main = next((member for member in found if member.is_main), found[0])
        assert main.data.rstrip(b"\0") == path.read_bytes().rstrip(b"\0")


def test_shader_model_5_has_no_bitcode(shared):
    with pytest.raises(ContainerError, match="Shader Model 5"):
        modules(shared / "corpus/dxil/sm5-no-bitcode/hs3.dxbc")
