"""Each rule of llvm-link, beside the real tool."""

import re
import warnings

import pytest
from linked_text import canonical

import pyir

STRUCTOR = "{ i32, ptr, ptr }"
ANY = "$c = comdat any\n"


def define(name, linkage="", body="", after=""):
    return f"define {linkage} void @{name}() {after} {{\n{body}\nret void\n}}\n"


def call(name):
    return f"call void @{name}()\n"


def constructors(*entries, name="ctors"):
    items = ", ".join(f"{STRUCTOR} {{ i32 1, ptr @{function}, ptr {key} }}" for function, key in entries)
    return f"@llvm.global_{name} = appending global [{len(entries)} x {STRUCTOR}] [{items}]\n"


def flags(*rows):
    nodes = "".join(f"!{n} = !{{{row}}}\n" for n, row in enumerate(rows))
    return f"!llvm.module.flags = !{{{', '.join(f'!{n}' for n in range(len(rows)))}}}\n{nodes}"


def flag(behavior, value):
    return flags(f'i32 {behavior}, !"f", {value}')


def comdat(kind, contents, linkage="weak"):
    return f"$c = comdat {kind}\n@c = {linkage} global {contents}, comdat\n"


def with_type(function, fields):
    """A module whose one function has a parameter of the C++ type `S`."""
    return f"""{define(function, after="!dbg !3")}
!llvm.dbg.cu = !{{!1}}
{flags('i32 2, !"Debug Info Version", i32 3')}
!1 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !2, emissionKind: FullDebug)
!2 = !DIFile(filename: "{function}.cpp", directory: "")
!3 = distinct !DISubprogram(name: "{function}", type: !4, spFlags: DISPFlagDefinition, unit: !1)
!4 = !DISubroutineType(types: !{{null, !5}})
!5 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "S", identifier: "_ZTS1S", {fields})
"""


def labels(linkage, result):
    body = f"entry:\nindirectbr ptr blockaddress(@f, %to), [label %to]\nto:\nret i32 {result}"
    return f"define {linkage} i32 @f() {{\n{body}\n}}\n"


LIBRARY = define("f", body=call("g")) + define("g") + define("unused") + "@v = global i32 1\n"
CALLER = "declare void @f()\n" + define("main", body=call("f"))
USER = "@user = global ptr @x\n"
REQUIRE = 'i32 3, !"r", !{!"f", i32 1}'

LINKED = {
    "a definition meets its declaration": (CALLER, LIBRARY),
    "a declaration meets its definition": (LIBRARY, CALLER),
    "the kinds differ": ("@x = external global i8\n" + USER, define("x")),
    "the signatures differ": (CALLER, "define i32 @f(i64 %a) { ret i32 1 }"),
    "the address spaces differ": ("@x = external global i8\n" + USER, "@x = addrspace(1) global i8 1"),
    "locals give way": (
        "@x = internal global i8 1\n" + USER,
        "@x = global i8 2",
        "@x = private global i8 3\n@y = global ptr @x",
    ),
    "unnamed globals": ("@0 = private global i8 1\n@a = global ptr @0", "@0 = private global i8 2\n@b = global ptr @0"),
    "what is unused and discardable": (
        define("a", "internal")
        + define("b", "linkonce_odr")
        + define("c", "available_externally")
        + "declare void @d()",
    ),
    "what is used and discardable": (
        define("a", "internal", call("b"))
        + define("b", "linkonce_odr", call("c"))
        + define("c", "available_externally")
        + define("f", body=call("a")),
    ),
    "an unused linkonce is gone before its user comes": (define("f", "linkonce"), CALLER),
    "a weak reference and a plain one": (
        "@x = extern_weak global i8\n" + USER,
        "@x = external global i8\n@y = global ptr @x",
    ),
    "common symbols": (
        "@x = common global i32 0, align 16",
        "@x = common global i64 0, align 4",
        "@x = common global i8 0",
    ),
    "visibility": (
        "@x = external hidden global i8\n@p = protected global ptr @x",
        "@x = global i8 1\n@p = external global ptr",
    ),
    "unnamed_addr": (
        "@x = weak unnamed_addr global i8 1\n@y = weak unnamed_addr global i8 1",
        "@x = local_unnamed_addr global i8 2\n@y = external global i8",
    ),
    "constant declarations": ("@x = external constant i8\n" + USER, "@x = external global i8"),
    "dllimport": ("@x = external global i8\n" + USER, "@x = available_externally dllimport global i8 1"),
    "nocallback": (
        "declare void @f() nocallback\ndeclare void @llvm.donothing() nocallback nofree nosync nounwind willreturn "
        + "memory(none)\n"
        + define("g", body="call void @f() nocallback\n" + call("llvm.donothing")),
    ),
    "comdat any": (ANY + define("c", "weak", after="comdat"), ANY + define("c", "weak", "fence acquire", "comdat")),
    "a comdat comes whole": (
        ANY + "@x = linkonce global i8 1, comdat($c)\n@c = linkonce global i8 2, comdat\n" + USER,
    ),
    "a private member of the comdat that lost": (
        comdat("any", "i8 1"),
        comdat("any", "i8 2") + "@x = private global i8 3, comdat($c)\n" + USER,
    ),
    "comdat largest": (
        comdat("any", "i8 1") + "@x = weak global i8 1, comdat($c)\n@y = weak alias i8, ptr @c\n@z = global ptr @y",
        comdat("largest", "i64 2"),
        comdat("largest", "i16 3"),
    ),
    "comdat samesize": (comdat("samesize", "i32 1"), comdat("samesize", "float 2.0")),
    "comdat exactmatch": (comdat("exactmatch", '[2 x i8] c"ab"'),) * 2,
    "comdat nodeduplicate": (
        comdat("nodeduplicate", "i8 1"),
        comdat("nodeduplicate", "i8 2", ""),
        comdat("nodeduplicate", "i8 3"),
    ),
    "appending": (
        "@x = appending global [1 x i8] [i8 1]\n" + USER,
        "@x = appending global [2 x i8] zeroinitializer",
        "@x = appending global [1 x i8] [i8 3]",
    ),
    "appending to a declaration": ("@x = external global [0 x i8]\n" + USER, "@x = appending global [1 x i8] [i8 1]"),
    "constructors": tuple(define(name, "internal") + constructors((name, "null")) for name in "ab"),
    "constructors with a key": tuple(
        comdat("any", "i8 0", "linkonce_odr") + define(name, "internal") + constructors((name, "@c"), name="dtors")
        for name in "ab"
    ),
    "llvm.used follows a replacement": (
        '@x = weak global i8 1\n@llvm.used = appending global [1 x ptr] [ptr @x], section "llvm.metadata"',
        '@x = global i8 2\n@llvm.used = appending global [1 x ptr] [ptr @x], section "llvm.metadata"',
    ),
    "an alias defines": (CALLER, define("g", "internal") + "@f = alias void (), ptr @g"),
    "an alias is replaced": ("@v = global i8 1\n@x = weak alias i8, ptr @v\n" + USER, "@x = global i8 2"),
    "an aliasee that lost": (
        "@v = global i8 1",
        "@v = weak global i8 2\n@x = alias i8, getelementptr (i8, ptr @v, i64 1)\n@p = global ptr @v",
    ),
    "an ifunc": (CALLER, "@f = ifunc void (), ptr @r\ndefine internal ptr @r() { ret ptr null }"),
    "block addresses": (labels("", 1) + "@t = global ptr blockaddress(@f, %to)", labels("weak", 2)),
    "block addresses of a replaced function": (
        labels("weak", 1) + "@t = global ptr blockaddress(@f, %to)",
        labels("", 2),
    ),
    "personality, prefix and prologue": (
        "declare void @f()\n" + define("g", after="prefix ptr @f prologue i8 1 personality ptr @f"),
        LIBRARY.replace("@g", "@h"),
    ),
    "equal structs": (
        "%s = type { i8 }\n@a = global %s { i8 1 }",
        "%s = type { i8 }\ndefine void @f(ptr byval(%s) %p) { ret void }",
    ),
    "flag error": (flag(1, "i32 1"), flag(1, "i32 1")),
    "flag warning": (flag(2, "i32 1"), flag(2, "i32 2")),
    "flag of an array": (flag(1, "[2 x i32] [i32 1, i32 2]"),) * 2,
    "flag require": (flags('i32 1, !"f", i32 1', REQUIRE),) * 2,
    "flag override": (flag(1, "i32 1"), flag(4, "i32 2"), flag(7, "i32 3")),
    "flag append": (flag(5, '!{!"a"}'), flag(5, '!{!"a", !"b"}'), flag(5, "!{}")),
    "flag append unique": (flag(6, '!{!"a", !{i8 1}}'), flag(6, '!{!{i8 1}, !"b"}')),
    "flag max": (flag(7, "i32 1"), flag(7, "i32 3"), flag(2, "i32 2")),
    "flag min": (flag(2, "i32 3"), flag(8, "i32 1"), flag(8, "i32 2")),
    "flag min that a module lacks": (flag(8, "i32 3"), flags('i32 8, !"g", i32 1')),
    "flag min and no flags": (flag(8, "i32 3"), ""),
    "flags of older front ends": (flags('i32 7, !"PIC Level", i32 2'), flags('i32 8, !"PIC Level", i32 1')),
    "named metadata": (
        '!n = !{!0, !1}\n!0 = !{!"a"}\n!1 = distinct !{}',
        '!n = !{!0, !1, !2}\n!0 = !{!"a"}\n!1 = distinct !{}\n!2 = distinct !{!2}',
    ),
    "metadata brings no global": ("@x = internal global i8 1\n@y = global i8 1\n!n = !{!0}\n!0 = !{ptr @x, ptr @y}",),
    "an attachment brings a global": ("@x = internal global i8 1\n@y = global i8 1, !associated !{ptr @x}",),
    "an ODR type": (with_type("f", "size: 8"), with_type("g", "size: 16")),
    "an ODR type that was declared": (with_type("f", "flags: DIFlagFwdDecl"), with_type("g", "size: 16")),
    "module asm": ('module asm "a"', 'module asm "b"'),
    "ARM and Thumb": (
        'target triple = "armv7-linux-gnueabi"\nmodule asm "a"',
        'target triple = "thumbv7-linux-gnueabi"\nmodule asm "b"',
    ),
    "Apple's versions": tuple(
        f'target triple = "arm64-apple-macosx{version}"' for version in ("11.0.0", "12.1.0", "9.0.0")
    ),
    "different triples": ("", 'target triple = "riscv64"', 'target triple = "wasm32"'),
    "different data layouts": ("", 'target datalayout = "E"', 'target datalayout = "e"'),
}
WITH_OPTIONS = {
    "only needed": ("--only-needed", CALLER, LIBRARY),
    "only needed keeps what is defined": ("--only-needed", define("f", "weak") + define("g"), LIBRARY),
    "only needed takes constructors": ("--only-needed", "", LIBRARY + constructors(("g", "null"))),
    "internalize": ("--internalize", CALLER, LIBRARY + define("e", "dllexport") + define("__stack_chk_fail")),
    "internalize spares llvm.used": (
        "--internalize",
        "",
        LIBRARY + '@llvm.used = appending global [1 x ptr] [ptr @v], section "llvm.metadata"',
    ),
    "internalize comdats": (
        "--internalize",
        "",
        comdat("any", "i8 1") + "$d = comdat any\n@d = global i8 1, comdat\n@e = global i8 1, comdat($d)",
    ),
    "both": ("--only-needed --internalize", CALLER, LIBRARY),
    "override": ("--override", LIBRARY, define("f", "weak", "fence acquire") + define("h", "internal")),
}
REFUSED = {
    "defined twice": (define("f"), "@f = global i8 0"),
    "comdat kinds": (comdat("any", "i8 1"), comdat("samesize", "i8 1")),
    "comdat sizes": (comdat("samesize", "i8 1"), comdat("samesize", "i16 1")),
    "comdat contents": (comdat("exactmatch", "i8 1"), comdat("exactmatch", "i8 2")),
    "nodeduplicate": (comdat("nodeduplicate", "i8 1", ""),) * 2,
    **{
        f"appending {other}": ("@x = appending global [1 x i8] [i8 1]", f"@x = {other}")
        for other in (
            "global [1 x i8] [i8 1]", "appending constant [1 x i8] [i8 1]", "appending global [1 x i16] [i16 1]",
            "appending global [1 x i8] [i8 1], align 8", 'appending global [1 x i8] [i8 1], section "s"',
            "appending hidden global [1 x i8] [i8 1]", "appending unnamed_addr global [1 x i8] [i8 1]",
            "appending addrspace(1) global [1 x i8] [i8 1]",
        )
    },
    "flag values": (flag(1, "i32 1"), flag(1, "i32 2")),
    "flag behaviours": (flag(1, "i32 1"), flag(7, "i32 1")),
    "flag overrides": (flag(4, "i32 1"), flag(4, "i32 2")),
    "flag requirement": (flags('i32 1, !"f", i32 1', REQUIRE), flag(4, "i32 2")),
}  # fmt: skip


def written(folder, texts):
    paths = [folder / f"m{n}.ll" for n in range(len(texts))]
    for path, text in zip(paths, texts):
        path.write_text(text)
    return paths


def compare(llvm, paths, options):
    theirs = llvm("llvm-link-22", *paths[:-1], *options, paths[-1], check=False)
    assert theirs.returncode == 0, theirs.stderr
    last = len(paths) - ("--override" in options)
    with warnings.catch_warnings(record=True) as warned:
        warnings.simplefilter("always")
        flags = {"only_needed": "--only-needed" in options, "internalize": "--internalize" in options}
        ours = pyir.link(paths[:last], override=paths[last:], dialect=22, **flags)
    assert pyir.verify(ours) == []
    assert canonical(pyir.dumps(ours, format="bitcode")) == canonical(theirs.stdout)
    return len(warned), theirs.stderr.count(b"warning")


@pytest.mark.parametrize("rule", LINKED)
def test_the_result_is_that_of_llvm_link(rule, llvm, tmp_path):
    ours, theirs = compare(llvm, written(tmp_path, LINKED[rule]), [])
    assert ours == theirs


@pytest.mark.parametrize("rule", WITH_OPTIONS)
def test_the_options_are_those_of_llvm_link(rule, llvm, tmp_path):
    options, *texts = WITH_OPTIONS[rule]
    compare(llvm, written(tmp_path, texts), options.split())


def test_every_pair_of_linkages(llvm, tmp_path):
    linkages = "internal available_externally linkonce linkonce_odr weak weak_odr common external extern_weak".split()
    pairs = [(one, other) for one in ["", *linkages] for other in ["", *linkages] if one or other]

    def module(side):
        lines = []
        for n, pair in enumerate(pairs):
            value = "" if pair[side].startswith("extern") else "0"
            lines.append(f'@x{n} = {pair[side]} global i32 {value}, section "s{side}"\n@u{side}_{n} = global ptr @x{n}')
        return "\n".join(lines)

    compare(llvm, written(tmp_path, [module(0), module(1)]), [])


@pytest.mark.parametrize("rule", REFUSED)
def test_a_clash_is_refused_as_by_llvm_link_and_names_both_files(rule, llvm, tmp_path):
    paths = written(tmp_path, REFUSED[rule])
    assert llvm("llvm-link-22", *paths, check=False).returncode == 1
    modules = [pyir.load(path) for path in paths]
    before = list(map(str, modules))
    with pytest.raises(pyir.LinkError) as raised:
        pyir.link(modules)
    assert set(re.findall(r"m\d\.ll", raised.value.message)) == {"m0.ll", "m1.ll"}
    assert list(map(str, modules)) == before


@pytest.mark.parametrize("options", [[], ["--only-needed"]])
def test_an_archive(options, llvm, tmp_path):
    """Its members are linked with each other first, so their order does not matter."""
    texts = [CALLER, define("g") + define("h"), "declare void @g()\n" + define("f", body=call("g")), define("unused")]
    main, *members = written(tmp_path, texts)
    for path in members:
        pyir.save(pyir.load(path), path.with_suffix(".bc"))
    llvm("llvm-ar-22", "rc", tmp_path / "lib.a", *(path.with_suffix(".bc") for path in members))
    compare(llvm, [main, tmp_path / "lib.a"], options)


def test_typed_pointers_are_cast_as_by_llvm_link_14(llvm, tmp_path):
    first = (
        "%s = type opaque\n%n = type { %n*, %s* }\n@x = external global %n\n@p = global i8* bitcast (%n* @x to i8*)\n"
    )
    first += "declare void @f()\n" + define("g", body=call("f"))
    second = "%s = type { i8 }\n%n = type { %n*, %s* }\n@x = global %n zeroinitializer\n"
    paths = written(tmp_path, [first, second + "define void @f(%n* %a) { ret void }"])
    ours = pyir.link(paths)
    assert canonical(pyir.dumps(ours, format="bitcode")) == canonical(llvm("llvm-link-14", *paths))
