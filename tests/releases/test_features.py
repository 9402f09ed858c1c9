"""Each row about a release, tried with the real LLVM on both sides of its boundary, and in every part of pyir."""

import pytest

import pyir
from pyir.spec import attributes, debug_nodes, features, keywords, opcodes
from pyir.spec.features import in_function
from pyir.spec.releases import DIALECTS, Feature

# Spellings that pyir reads and then prints in the way of the dialect, so that no dialect refuses them.
OLD_SPELLINGS = [
    features.DSO_LOCAL,
    features.SEPARATE_FAST_MATH,
    features.NUMBERED_LABELS,
    features.NUMBERED_ARGUMENTS,
    features.POISON,
    *features.TYPED_ATTRIBUTES.values(),
    features.ELEMENT_TYPES,
    features.ASM_ELEMENT_TYPES,
    features.ATOMIC_ALIGNMENTS,
    features.NODEDUPLICATE,
]
RESPELLED = {
    *OLD_SPELLINGS,
    features.OPAQUE_POINTERS,
    features.SPLATS,
    features.PRINTED_SPLATS,
    features.POISON_LANES,
    features.OWN_BIT_ALIGNMENT,
    features.NULL_SPLATS,
    features.FLOAT_LITERALS,
    features.ASM_LISTS,
    features.JOINT_TARGET_MEMORY,
    features.UNKNOWN_INTRINSIC_COMMENTS,
}
# Rules that take a look at more than one object, which only the verifier does.
ONLY_VERIFIED = {features.IMMEDIATE_RANGES, features.INDIRECT_OUTPUTS, features.TYPED_RESULTS}
ARGUMENTS = {
    "allockind": '("free")',
    "byref": "(i8)",
    "preallocated": "(i8)",
    "vscale_range": "(1, 1)",
    "captures": "(address)",
    "denormal_fpenv": "(dynamic)",
    "memory": "(read)",
    "nofpclass": "(nan)",
    "range": "(i8 0, 1)",
    "initializes": "((0, 1))",
}


def rows_of(module):
    found = [
        each for value in vars(module).values() for each in (value.values() if isinstance(value, dict) else [value])
    ]
    return [row for row in dict.fromkeys(each for each in found if isinstance(each, Feature)) if row.example]


def with_example(row, example, shows=""):
    what, since, until = row.what, row.since, row.until
    return Feature(what, since=since, until=until, is_upgraded=row.is_upgraded, example=example, shows=shows)


def attribute_rows():
    for row in attributes.ATTRIBUTES:
        if row.name in ("hybrid_patchable", "noprofile"):  # LLVM 19 and 12 cannot read their own bitcode of these.
            continue
        word = row.name + ARGUMENTS.get(row.name, "")
        type = {"nofpclass": "float", "range": "i8", "allocalign": "i8", "noext": "i8"}.get(row.name, "i8*")
        word += " noinline" * (row.name == "optdebug")
        name = "llvm.a" if row.name == "immarg" else "f"
        is_on_function = row.on & attributes.FUNCTION and row.kind != attributes.TYPE
        text = f"declare void @f() {word}" if is_on_function else f"declare void @{name}({type} {word})"
        yield with_example(row, text.replace("f() allockind", "f(i8*) allockind"), row.name)


def operation_rows():
    casts = {
        "trunc": "i64 i32",
        "zext": "i32 i64",
        "sext": "i32 i64",
        "fptrunc": "double float",
        "fpext": "float double",
    }
    casts |= dict.fromkeys(("fptoui", "fptosi"), "float i32") | dict.fromkeys(("uitofp", "sitofp"), "i32 float")
    casts |= dict.fromkeys(("ptrtoint", "ptrtoaddr"), "i8* i64")
    number, wide = "i32 ptrtoint (i8* @g to i32)", "i64 ptrtoint (i8* @g to i64)"
    values = {"i32": number, "i64": wide, "i8*": "i8* @g", "float": f"float bitcast ({number} to float)"}
    values["double"] = f"double bitcast ({wide} to double)"
    for name, row in opcodes.OPERATIONS.items():
        if name in casts:
            source, result = casts[name].split()
            operands = [f"{values[source]} to {result}"]
        elif row.group in ("integer", "float", "unary", "compare"):
            result = "i32" if row.group == "integer" or name == "icmp" else "float"
            operands = [values[result]] * (1 if row.group == "unary" else 2)
            result = "i1" if row.group == "compare" else result
        elif name == "select":
            result, operands = "i32", ["i1 ptrtoint (i8* @g to i1)", number, "i32 1"]
        elif name == "getelementptr":
            result, operands = "i8*", ["i8", "i8* @g", "i64 1"]
        else:
            continue
        predicate = {"icmp": "ult", "fcmp": "olt"}.get(name, "")
        variable = "@g = external global i8\n"
        yield with_example(
            row.as_constant, f"{variable}@v = global {result} {name} {predicate} ({', '.join(operands)})"
        )
        if name == "select":
            operands[1:] = ["float 0.0", "float 1.0"]
        if row.group in ("integer", "float", "compare"):
            operands[1] = operands[1].split(" ", 1)[1]
        for bits, feature in row.flags.items():
            flag = opcodes.Flag(bits & -bits).name.lower()
            yield with_example(feature, variable + in_function(f"{name} {flag} {predicate} {', '.join(operands)}"))


def convention_rows():
    for row in keywords.CALLING_CONVENTIONS:
        yield with_example(row, f"declare {row.keyword} void @f(i1)")


def debug_rows():
    """LLVM parses a node that nothing uses, and does not verify it."""
    values = {debug_nodes.BOOL: "true", debug_nodes.STRING: '"a"', debug_nodes.REF: "!{}"}
    for node in debug_nodes.ALL_NODES:
        needed = [field for field in node.fields if field.required or field.name == "language"]
        needed += [field for field in node.fields if (node.name, field.name) == ("DIGlobalVariable", "name")]
        for row in (node, *node.fields):
            if getattr(row, "name", "") == "nameTableKind":  # Its first releases spell it 'gnuPubnames'.
                continue
            given = {*needed, row} - {node}
            if row.what.startswith("the field 'sourceLanguage"):
                given = given - {node.fields[0]} | {node.fields[1]}
            fields = ", ".join(f"{field.name}: {values.get(field.kind, 1)}" for field in given)
            yield with_example(row, f"!0 = distinct !{node.name}({fields})")


def sides(row):
    """The releases just inside and just outside each of its ends."""
    ends = (row.since - 1, row.since, row.until, row.until + 1)
    return [release for release in ends if release in DIALECTS]


def cases(rows):
    found = [(row, release) for row in rows if len(sides(row)) > 1 for release in sides(row)]
    return [pytest.param(row, release, id=f"{row.what}-{release}") for row, release in found]


GATED = [*rows_of(features), *attribute_rows(), *operation_rows()]


def judge(llvm, release, data):
    """The text that the release prints of the module, or None if it rejects it or drops its debug info."""
    typed = ["-opaque-pointers=0"] * (
        release == features.TYPED_POINTERS.until and b"*" in data[:200] * (data[:2] != b"BC")
    )
    if data[:2] == b"BC":
        data = llvm(f"llvm-dis-{release}", input=data, check=False).stdout or b"unread"
    done = llvm(f"llvm-as-{release}", *typed, input=data, check=False)
    if done.returncode or done.stderr:
        return None
    return llvm(f"llvm-dis-{release}", *typed, input=done.stdout).decode()


@pytest.mark.parametrize("row, release", cases([*GATED, *convention_rows(), *debug_rows()]))
def test_llvm_has_a_feature_exactly_where_its_row_says(llvm, row, release):
    text = judge(llvm, release, row.example.encode())
    assert (text is not None and row.shows in text) == row.exists_in(release)
    if row.is_upgraded and release > row.until:
        assert text is not None


def written(module, format):
    try:
        data = pyir.dumps(module, format=format)
    except pyir.Refusal:
        return None
    return data if format == "bitcode" else data.encode()


@pytest.mark.parametrize("row, release", cases(row for row in GATED if row not in RESPELLED))
def test_every_part_of_pyir_agrees_with_the_row(llvm, row, release):
    home = min(max(release, row.since), row.until)
    module = pyir.loads(f'{row.example}\n!llvm.ident = !{{!99}}\n!99 = !{{!"clang version {home}.1.0"}}')
    if module.typed_pointers and row is not features.TYPED_POINTERS and release > features.TYPED_POINTERS.until:
        module = pyir.convert(module, features.TYPED_POINTERS.until)
    module.dialect = release
    assert (pyir.verify(module) == []) == row.is_read_by(release)
    for format in ("text", "bitcode") if row not in ONLY_VERIFIED else ():
        data = written(module, format)
        assert (data is not None) == row.is_read_by(release), format
        assert data is None or judge(llvm, release, data) is not None, format


@pytest.mark.parametrize("row, release", cases(OLD_SPELLINGS))
def test_a_later_spelling_is_put_in_the_way_of_an_earlier_release(llvm, row, release):
    module = pyir.loads(f"{row.example}\n@typed = external global i8*")
    module.dialect = release
    assert pyir.verify(module) == []
    from_text, from_bitcode = (judge(llvm, release, written(module, format)) for format in ("text", "bitcode"))
    assert from_text is not None
    assert from_text.partition("@typed")[2] == from_bitcode.partition("@typed")[2]


@pytest.mark.parametrize("row", [row for row in GATED if row.since in DIALECTS[1:]], ids=lambda row: row.what)
def test_text_is_never_taken_for_a_release_that_cannot_read_it(row):
    named = f'{row.example}\n!llvm.ident = !{{!99}}\n!99 = !{{!"clang version {row.since - 1}.1.0"}}'
    module = pyir.loads(named)
    assert module.dialect >= row.since or row in ONLY_VERIFIED or row in RESPELLED


@pytest.mark.parametrize("row, release", cases(row for row in GATED if row not in RESPELLED))
def test_converting_lowers_or_refuses_a_feature(llvm, row, release):
    home = min(max(release, row.since), row.until)
    module = pyir.loads(f'{row.example}\n!llvm.ident = !{{!99}}\n!99 = !{{!"clang version {home}.1.0"}}')
    try:
        converted = pyir.convert(module, release)
    except pyir.Refusal:
        assert not row.exists_in(release)
    else:
        assert judge(llvm, release, written(converted, "text")) is not None
