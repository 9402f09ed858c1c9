"""Modules that mutation never finds: long, wide, deep, cyclic, or tiny with a huge meaning."""

import pyir
from pyir import ir


def lines(template, count, separator="\n"):
    return separator.join(template.format(n=n, next=n + 1) for n in range(count)) + "\n"


def listed(template, count):
    return lines(template, count, ", ")


def function(body, tail=""):
    return f"define void @f(i32 %v0, ptr %p0) {tail} {{\n{body}\nret void\n}}\n"


def with_debug_info(body, nodes, count=0):
    """!0 is the function's subprogram. With `count`, its unit retains the type of that number."""
    return (
        function(body, "!dbg !0")
        + f"""{nodes}
!0 = distinct !DISubprogram(name: "f", unit: !9000000, spFlags: DISPFlagDefinition)
!9000000 = distinct !DICompileUnit(language: DW_LANG_C, file: !9000001, retainedTypes: !{{{f"!{count}" * bool(count)}}})
!9000001 = !DIFile(filename: "a", directory: "")
!9000002 = !{{i32 2, !"Debug Info Version", i32 3}}
!llvm.dbg.cu = !{{!9000000}}
!llvm.module.flags = !{{!9000002}}
"""
    )


def struct_chain(count, fields="%t{n}"):
    return "%t0 = type { i8 }\n" + lines("%t{next} = type {{ " + fields + " }}", count)


def uses_of_struct(name):
    return (
        f"@g = global {name} zeroinitializer\ndeclare void @h(ptr byval({name}))\n"
        + function(f"%a = alloca {name}\n%x = load {name}, ptr %a\nstore {name} %x, ptr %a\n"
                   f"%q = getelementptr {name}, ptr %a, i32 1\ncall void @h(ptr byval({name}) %a)")
    )  # fmt: skip


# Valid modules that hold one chain of `n` links.
CHAINS = {
    "metadata nodes": lambda n: "!all = !{!0}\n" + lines("!{n} = !{{!{next}}}", n) + f"!{n} = !{{}}",
    "locations": lambda n: with_debug_info(
        f"fence acquire, !dbg !{n + 1}",
        "!1 = !DILocation(line: 1, scope: !0)\n"
        + "".join(f"!{at + 1} = !DILocation(line: {at}, scope: !0, inlinedAt: !{at})\n" for at in range(1, n + 1)),
    ),
    "blocks": lambda n: function(lines("b{n}: br label %b{next}", n) + f"b{n}:"),
    "instructions": lambda n: function(lines("%v{next} = add i32 %v{n}, 1", n)),
    "uses": lambda n: function(lines("%v{next} = add i32 %v0, %v0", n)),
}

# Modules, valid or not, whose text grows in step with `n`. Their cost must too.
LONG = {
    "aliases": lambda n: "@a0 = global i8 0\n" + lines("@a{next} = alias i8, ptr @a{n}", n),
    "aliases, forwards": lambda n: lines("@a{n} = alias i8, ptr @a{next}", n) + f"@a{n} = global i8 0",
    "aliases in a ring": lambda n: lines("@a{n} = alias i8, ptr @a{next}", n) + f"@a{n} = alias i8, ptr @a0",
    "aliases and their users": lambda n: "define ptr @a0() { ret ptr null }\n"
    + lines("@a{next} = alias i8, ptr getelementptr (i8, ptr @a{n}, i32 0)", n)
    + lines(f"@i{{n}} = ifunc void (), ptr @a{n}", n),
    "globals": lambda n: lines("@g{n} = global ptr @g{next}", n) + f"@g{n} = global ptr @g0",
    "unnamed globals": lambda n: lines("@{n} = global ptr @{next}", n) + f"@{n} = global ptr @0",
    "unnamed structs": lambda n: lines("%{n} = type {{ i8 }}\n@g{n} = external global %{n}", n),
    "nested structs": lambda n: struct_chain(n) + uses_of_struct(f"%t{n}"),
    "nested structs, all used": lambda n: struct_chain(n) + function(lines("%a{n} = load %t{n}, ptr %p0", n)),
    "structs that double": lambda n: struct_chain(n, "%t{n}, %t{n}") + uses_of_struct(f"%t{n}"),
    "structs in a ring": lambda n: lines("%t{n} = type {{ %t{next} }}", n)
    + f"%t{n} = type {{ %t0 }}\n"
    + lines("@g{n} = external global %t{n}", n)
    + function(lines("%a{n} = alloca %t{n}, align 1", n)),
    "typed pointers in a ring": lambda n: lines("%t{n} = type {{ %t{next}* }}", n)
    + f"%t{n} = type {{ %t0* }}\n@g = external global %t0",
    "type names": lambda n: "%t0 = type i8\n" + lines("%t{next} = type %t{n}", n) + f"@g = external global %t{n}",
    "fields": lambda n: f"%t = type {{ {listed('i8', n)} }}\n"
    + function(lines("%a{n} = getelementptr %t, ptr %p0, i32 0, i32 {n}\n%b{n} = load %t, ptr %p0", n)),
    "indices": lambda n: struct_chain(n) + function(f"%q = getelementptr %t{n}, ptr %p0, {listed('i32 0', n)}"),
    "parameters": lambda n: f"define void @f({listed('i8 noundef %a{n}', n)}) {{\n"
    f"call void @f({listed('i8 noundef %a{n}', n)}) ret void }}",
    "calls of a wide function": lambda n: f"declare void @h({listed('i8 noundef', n)})\n"
    + function(lines("call void @h()", n)),
    "attributes": lambda n: "attributes #0 = { " + lines('"k{n}"', n, " ") + "}\n"
    + lines("declare void @f{n}() #0", n),
    "attribute groups": lambda n: lines('attributes #{n} = {{ "k{n}" }}', n) + "declare void @f() " + lines("#{n}", n),
    "bundles": lambda n: function("call void %p0() [" + listed('"b{n}"(i32 %v0)', n) + "]"),
    "attachments": lambda n: function("fence acquire, " + listed("!k{n} !0", n)) + "!0 = !{}",
    "attachments of a global": lambda n: "@g = global i8 0, " + listed("!k{n} !0", n) + "!0 = !{}",
    "sync scopes": lambda n: function(lines('fence syncscope("s{n}") acquire', n)),
    "sections and comdats": lambda n: lines('$g{n} = comdat any\n@g{n} = global i8 0, section "s{n}", comdat', n),
    "lines of assembly": lambda n: lines('module asm ".globl a_rather_long_symbol_name_{n}"', n),
    "constraints": lambda n: function(f'call void asm "", "{lines("r", n, ",").strip()}"({listed("i32 0", n)})'),
    "cases to one block": lambda n: function(
        f"e: switch i32 %v0, label %b [{lines('i32 {n}, label %b', n)}]\nb: %x = phi i32 {listed('[0, %e]', n + 1)}"
    ),
    "phis beside many edges": lambda n: function(
        f"e: switch i32 %v0, label %b [{lines('i32 {n}, label %b', n)}]\nb: " + lines("%x{n} = phi i32 [0, %e]", n)
    ),
    "nested loops": lambda n: function(
        "br label %h0\n" + lines("h{n}: br label %h{next}", n) + f"h{n}: br label %l{n}\n"
        + lines("l{next}: br i1 true, label %h{n}, label %l{n}", n) + "l0:"
    ),
    "a ladder": lambda n: function(
        "br i1 true, label %a0, label %b0\n"
        + lines("a{n}: br i1 true, label %a{next}, label %b{n}\nb{n}: br i1 true, label %b{next}, label %a{n}", n)
        + f"a{n}: br label %b{n}\nb{n}:"
    ),
    "uses before definitions": lambda n: function(
        lines("%x{n} = add i32 %x{next}, %x{next}", n) + f"%x{n} = add i32 0, 0"
    ),
    "uses of one later value": lambda n: function(
        "br label %d\nu:" + lines("%x{n} = add i32 %y, %y", n) + "ret void\nd: %y = add i32 0, 0\nbr label %u\nz:"
    ),
    "blocks with no end": lambda n: function(lines("{next}: br label %e", n).replace("1:", "e:", 1)),
    "a table of later globals": lambda n: f"@t = global [{n} x ptr] [{listed('ptr @g{n}', n)}]\n"
    + lines("@g{n} = global i8 0", n),
    "block addresses": lambda n: f"@t = global [{n} x ptr] [{listed('ptr blockaddress(@f, %b{n})', n)}]\n"
    + function(f"indirectbr ptr %p0, [{listed('label %b{n}', n)}]\n" + lines("b{n}: ret void", n) + "z:"),
    "results of invokes": lambda n: function(
        lines("b{n}: %x{n} = invoke i32 %p0() to label %b{next} unwind label %l", n)
        + f"b{n}: call void %p0({listed('i32 %x{n}', n)}) ret void\nl: landingpad i8 cleanup",
        "personality ptr @f",
    ),
    "nested cleanups": lambda n: function(
        "invoke void %p0() to label %z unwind label %b0\nb0: %c0 = cleanuppad within none []\n"
        + lines(
            'invoke void %p0() ["funclet"(token %c{n})] to label %u unwind label %b{next}\n'
            "b{next}: %c{next} = cleanuppad within %c{n} []",
            n,
        )
        + f"cleanupret from %c{n} unwind to caller\nu: unreachable\nz:",
        "personality ptr @f",
    ),
    "cleanups in a row": lambda n: function(
        "invoke void %p0() to label %z unwind label %b0\n"
        + lines("b{n}: %c{n} = cleanuppad within none []\ncleanupret from %c{n} unwind label %b{next}", n)
        + f"b{n}: cleanuppad within none []\nunreachable\nz:",
        "personality ptr @f",
    ),
    "intrinsics to rename": lambda n: lines("declare i8 @llvm.ctpop.i8.x{n}(i8)", n),
    "metadata in a ring": lambda n: "!all = !{!0}\n" + lines("!{n} = !{{!{next}, !{next}}}", n) + f"!{n} = !{{!0}}",
    "metadata that doubles": lambda n: "!0 = !{}\n" + lines("!{next} = !{{!{n}, !{n}}}", n) + f"!all = !{{!{n}}}",
    "equal chains of metadata": lambda n: f"!all = !{{!10, !20}}\n!1{n} = !{{}}\n!2{n} = !{{}}\n"
    + lines("!1{n} = !{{!1{next}}}\n!2{n} = !{{!2{next}}}", n),
    "a tuple of later nodes": lambda n: f"!all = !{{!{n}}}\n!{n} = !{{{listed('!{n}', n)}}}\n"
    + lines("!{n} = !{{i32 {n}}}", n),
    "module flags": lambda n: f"!llvm.module.flags = !{{{listed('!{n}', n)}}}\n"
    + lines('!{n} = !{{i32 1, !"k{n}", i32 0}}', n),
    "scopes, all used": lambda n: with_debug_info(
        lines("fence acquire, !dbg !DILocation(line: 1, scope: !{next})", n),
        lines("!{next} = distinct !DILexicalBlock(scope: !{n})", n),
    ),
    "scopes in a ring": lambda n: with_debug_info(
        lines("fence acquire, !dbg !DILocation(line: 1, scope: !{next})", n),
        lines("!{next} = distinct !DILexicalBlock(scope: !{n})", n).replace("!0)", f"!{n})"),
    ),
    "locations, all used": lambda n: with_debug_info(
        lines("fence acquire, !dbg !{next}", n),
        lines("!{next} = !DILocation(line: {n}, scope: !0, inlinedAt: !{n})", n).replace("At: !0)", "At: null)"),
    ),
    "locations in a ring": lambda n: with_debug_info(
        lines("fence acquire, !dbg !{next}", n),
        lines("!{next} = !DILocation(line: {n}, scope: !0, inlinedAt: !{n})", n).replace("At: !0)", f"At: !{n})"),
    ),
    "typedefs in a ring": lambda n: with_debug_info(
        lines(
            "#dbg_value(i32 0, !DILocalVariable(scope: !0, type: !{next}), !DIExpression(DW_OP_LLVM_fragment, 0, 8), "
            "!DILocation(scope: !0))",
            n,
        ),
        lines("!{next} = !DIDerivedType(tag: DW_TAG_typedef, baseType: !{n})", n).replace("!0)", f"!{n})"),
        n,
    ),
    "aliasing types": lambda n: function(lines("store i8 0, ptr %p0, !tbaa !{{!{next}, !{next}, i64 0}}", n))
    + '!0 = !{!"root"}\n'
    + lines('!{next} = !{{!"t", !{n}, i64 0}}', n),
    "one list, often attached": lambda n: function(lines("%x{n} = load i32, ptr %p0, !range !0, !noalias !1", n))
    + f"!0 = !{{{listed('i32 {n}1, i32 {n}2', n)}}}\n!1 = !{{{listed('!2', n)}}}\n!2 = !{{!2, !3}}\n!3 = !{{!3}}",
    "digits": lambda n: f"@g = global i{n * 200} {'7' * n * 50}",
    "comments and escapes": lambda n: ";\n" * n * 20 + '@g = global i8 0, section "' + "\\5C" * n * 20 + '"',
    "unclosed comments": lambda n: "/* " * n * 20,
    "unclosed quotes": lambda n: 'c"' + "\\" * n * 50,
    "a data layout": lambda n: f'target datalayout = "{lines("p{next}:64:64-i{next}0:8", n, "-").strip()}"\n'
    + function(lines("%x{n} = load i{next}, ptr %p0", n)),
}  # fmt: skip


def _nest(before, opening, middle, closing, after=""):
    return lambda n: before + opening * n + middle + closing * n + after


# Text that nests `n` deep.
DEEP = {
    "arrays": _nest("@g = external global ", "[1 x ", "i8", "]"),
    "structs": _nest("@g = external global ", "{", "i8", "}"),
    "packed structs": _nest("@g = external global ", "<{", "i8", "}>"),
    "pointers": _nest("@g = external global [1 x ", "", "i8", "*", "]"),
    "function types": _nest("@g = external global ", "void (", "i8", ")*"),
    "target types": _nest("declare void @f(", 'target("t", ', "i8", ")", ")"),
    "casts": _nest("@g = global i64 ", "ptrtoint (ptr inttoptr (i64 ", "ptrtoint (ptr @g to i64)", " to ptr) to i64)"),
    "sums": _nest("@g = global i64 ", "add (i64 1, i64 ", "ptrtoint (ptr @g to i64)", ")"),
    "addresses": _nest("@g = global ptr ", "getelementptr (i8, ptr ", "@g", ", i32 1)"),
    "an aliasee": _nest("@g = global i8 0\n@a = alias i8, ptr ", "getelementptr (i8, ptr ", "@g", ", i32 1)"),
    "signed pointers": _nest("@g = global ptr ", "ptrauth (ptr ", "@g", ", i32 0)"),
    "aggregates": lambda n: struct_chain(n) + f"@g = global %t{n} "
    + "".join(f"{{ %t{at} " for at in reversed(range(n))) + "{ i8 1 }" + "}" * n,
    "tuples": _nest("!all = !{!0}\n!0 = ", "!{", "", "}"),
    "debug nodes": _nest("!all = !{!0}\n!0 = ", "!DIDerivedType(tag: DW_TAG_typedef, baseType: ", "null", ")"),
    "argument lists": _nest("define void @f() { call void @f(metadata ", "!DIArgList(", "i8 0", ")", ") ret void }"),
    "metadata as values": _nest("define void @f() { call void @f(", "metadata ", "i8 0", "", ") ret void }"),
}  # fmt: skip


def _doubled_type(module, levels):
    type = module.types.i8
    for _ in range(levels):
        type = module.types.struct((type, type))
    return type


def _bitcode(text, edit):
    module = pyir.loads(text)
    edit(module)
    return pyir.dumps(module, format="bitcode")


def _share_type(module, count, levels=20):
    type = _doubled_type(module, levels)
    for n in range(count):
        module.add(ir.Variable(module.types.array(type, n), f"g{n}"))


def _share_initializer(module, doublings=0, copies=1):
    value = module.variables["g"].initializer
    for n in range(doublings):
        value = ir.ConstantAggregate(module.types.named_struct(f"t{n}", (value.type, value.type)), (value, value))
    for n in range(copies):
        module.add(ir.Variable(value.type, f"g{n}")).initializer = value


def _share_name(module, name):
    for symbol in (*module.globals, *module.types):
        if symbol.name == "long":
            symbol.name = name


def _share_section(module):
    for variable in module.variables:
        variable.section = _LONG_NAME


def _share_file_name(module):
    for file in module.named_metadata["all"]:
        file["filename"] = _LONG_NAME


_LONG_NAME = "n" * 300_000
_STRING = f'@g = global [300000 x i8] c"{_LONG_NAME}"'
_MANY = 10_000
_HUGE_VECTOR = "<4000000000 x i32>"

# Small inputs that stand for gigabytes.
BOMBS = {
    "a shared type": lambda: _bitcode("", lambda module: _share_type(module, 2000)),
    "a doubling type name": lambda: "%t0 = type i8\n" + lines("%t{next} = type void (%t{n}, %t{n})*", 19)
    + lines("@g{n} = external global [{n} x %t19]", 2000),
    "a doubling type of a long name": lambda: f"%{_LONG_NAME} = type {{}}\n%t0 = type %{_LONG_NAME}*\n"
    + lines("%t{next} = type void (%t{n}, %t{n})*", 19) + "@g = external global %t19",
    "a doubling type in a message": lambda: f"%{_LONG_NAME} = type {{}}\n%t0 = type %{_LONG_NAME}*\n"
    + lines("%t{next} = type void (%t{n}, %t{n})*", 19) + "@g = global %t19 1",
    "a doubling string": lambda: _bitcode(_STRING, lambda module: _share_initializer(module, doublings=18)),
    "a shared string": lambda: _bitcode(_STRING, lambda module: _share_initializer(module, copies=_MANY)),
    "a shared global name": lambda: _bitcode(
        "@long = global i8 0\n" + function(lines("store i8 0, ptr @long", _MANY)),
        lambda module: _share_name(module, _LONG_NAME),
    ),
    "a shared name in one list": lambda: _bitcode(
        f"@long = global i8 0\n!all = !{{!0}}\n!0 = !{{{listed('ptr @long', _MANY)}}}",
        lambda module: _share_name(module, _LONG_NAME),
    ),
    "a shared struct name": lambda: _bitcode(
        f"%long = type {{}}\n%t = type {{ {listed('%long', _MANY)} }}\n@g = external global %t",
        lambda module: _share_name(module, _LONG_NAME),
    ),
    "a shared local name": lambda: _bitcode(
        function(lines("store i8 0, ptr %p0", _MANY)),
        lambda module: setattr(module.functions["f"].args[1], "name", _LONG_NAME),
    ),
    "a shared section": lambda: _bitcode(lines("@g{n} = global i8 0", _MANY), _share_section),
    "a shared comdat": lambda: _bitcode(
        "$c = comdat any\n" + lines("@g{n} = global i8 0, comdat($c)", _MANY),
        lambda module: setattr(module.comdats["c"], "name", _LONG_NAME),
    ),
    "a shared file name": lambda: _bitcode(
        f"!all = !{{{listed('!{n}', _MANY)}}}\n" + lines('!{n} = !DIFile(filename: "", directory: "{n}")', _MANY),
        _share_file_name,
    ),
    "a shared attribute": lambda: f'attributes #0 = {{ "{_LONG_NAME}" }}\n'
    + lines('declare void @f{n}() "k{n}" #0', _MANY),
    "a large type in many faults": lambda: "%t0 = type i8\n" + lines("%t{next} = type void (%t{n}, %t{n})*", 12)
    + function(lines("%x{n} = load atomic [1 x %t12], [1 x %t12]* null acquire, align 1", 40)).replace("ptr", "i8*"),
    "wide integers": lambda: lines("@g{n} = global i8388608 -{next}", 5000),
    "wide integers in attributes": lambda: lines("declare range(i8388608 -{next}, 0) i8388608 @f{n}()", 5000),
    "wide cases": lambda: function(f"switch i8388608 0, label %b [{lines('i8388608 -{next}, label %b', 5000)}]\nb:"),
    "splats": lambda: lines("@g{n} = global <4000000 x i32> splat (i32 {next})", 1000),
    "splats, spelled out": lambda: "declare void @f(ptr nocapture) readnone\n"
    + lines("@g{n} = global <400000 x i32> splat (i32 {next})", 2000),
    "huge masks": lambda: function(
        "".join(
            f"shufflevector <1 x i8> poison, <1 x i8> poison, {_HUGE_VECTOR} {mask}\n"
            for mask in ("zeroinitializer", "poison", "undef", "splat (i32 1)")
        )
    ),
    "many masks": lambda: function(
        lines("shufflevector <2 x i8> poison, <2 x i8> poison, <6{n} x i32> splat (i32 1)", 1000) * 5
    ),
    "huge zeros": lambda: "@llvm.used = appending global [18446744073709551615 x ptr] zeroinitializer\n"
    "@llvm.global_ctors = appending global [4000000000 x { i32, ptr, ptr }] zeroinitializer\n"
    f"@v = global {_HUGE_VECTOR} add ({_HUGE_VECTOR} splat (i32 1), {_HUGE_VECTOR} splat (i32 1))\n"
    + function(f"getelementptr {{ i8 }}, ptr %p0, {_HUGE_VECTOR} zeroinitializer, {_HUGE_VECTOR} zeroinitializer"),
}  # fmt: skip
