"""The API takes and gives LLVM's words, and refuses junk where it is assigned."""

import typing

import pytest

import pyir
from pyir import ir
from pyir.spec.debug_nodes import ALL_NODES, DI_LOCATION
from pyir.spec.keywords import CALLING_CONVENTIONS

SOURCE = """
$c = comdat any
@v = global i32 1, comdat($c), !type !0, !note !0, !type !1
@0 = global i8 0
declare fastcc void @g(ptr)
define i32 @f(ptr %0, i32 %"a b") {
  %2 = load i32, ptr %0, !tbaa !0
  %3 = load i32, ptr %0, !tbaa !0
  %slot = alloca i32
  %less = icmp slt i32 %2, %3
  %swap = cmpxchg ptr %0, i32 0, i32 1 acquire monotonic
  %sum = atomicrmw add ptr %0, i32 1 acquire
  call fastcc void @g(ptr null)
  br label %4
4:
  ret i32 %3
}
!0 = !{!"x"}
!1 = !{!"y"}
"""


@pytest.fixture
def module():
    return pyir.loads(SOURCE)


def reloaded(module):
    return pyir.loads(pyir.dumps(module, format="bitcode"))


def test_calling_conventions(module):
    g, call = module.functions["g"], module.functions["g"].users[0]
    assert (module.functions["f"].calling_convention, g.calling_convention) == ("ccc", "fastcc")
    for word in (*(row.keyword for row in CALLING_CONVENTIONS), "cc 200"):
        g.calling_convention = call.calling_convention = word
        assert g.calling_convention == call.calling_convention == word
    assert str(reloaded(module)).count("cc200 void @g") == 2
    g.calling_convention = "cc9"
    assert g.calling_convention == "coldcc"


def test_instruction_flags(module):
    load = module.functions["f"].instructions[0]
    added = ir.Builder(after=load).add(load, 1, flags="nsw nuw")
    assert (added.flags, str(added.flags), f"{added.flags}") == (ir.Flag.NUW | ir.Flag.NSW, "nuw nsw", "nuw nsw")
    assert "nsw" in added.flags and ir.Flag.NUW in added.flags and "exact" not in added.flags
    added.flags = ""
    assert str(added) == "%3 = add i32 %2, 1"


def test_metadata_is_one_mapping(module):
    variable, f = module.variables["v"], module.functions["f"]
    x, y = variable.metadata.get_all("type")
    assert dict(variable.metadata) == {"type": x, "note": x} and len(variable.metadata) == 2
    f.metadata.update(variable.metadata)
    assert f.metadata.get_all("type") == [x, y]
    variable.metadata["type"] = y
    variable.metadata.add("type", x)
    assert variable.metadata.pairs() == [("type", y), ("note", x), ("type", x)]
    del variable.metadata["type"]
    assert variable.metadata == {"note": x}

    first, second = f.instructions[:2]
    first.metadata["tbaa"] = y
    assert (first.metadata.pairs(), second.metadata.pairs()) == ([("tbaa", y)], [("tbaa", x)])
    assert second.metadata.pop("tbaa") is x and not second.metadata and not second.has_metadata


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("memory", "argmem: read"),
        ("memory", "read, argmem: readwrite"),
        ("captures", "none"),
        ("captures", "address, ret: address, provenance"),
        ("nofpclass", "nan ninf"),
        ("uwtable", "sync"),
        ("allockind", "alloc,zeroed"),
        ("allocsize", "0,1"),
        ("vscale_range", "1,16"),
        ("denormal_fpenv", "preservesign, float: dynamic"),
    ],
)
def test_attributes_read_as_they_are_printed(name, value):
    printed = f'{name}("{value}")' if name == "allockind" else f"{name}({value})"
    on_parameter = name in ("captures", "nofpclass")
    source = f"declare void @f(ptr {printed})" if on_parameter else f"declare void @f() {printed}"
    attributes = reloaded(pyir.loads(source)).functions["f"].attributes
    read = attributes.param(0) if on_parameter else attributes.function
    assert (read[name], list(read), str(read)) == (value, [(name, value)], printed)
    assert ir.AttributeSet(read) == ir.AttributeSet().adding(name, value) == read


def test_attributes_take_numbers_where_llvm_has_them():
    made = ir.AttributeSet([("allocsize", 0), ("vscale_range", (2, 4)), ("uwtable", None), ("alignstack", 8)])
    assert str(made) == "allocsize(0) alignstack(8) uwtable vscale_range(2,4)"
    assert made["uwtable"] == "async"


def test_a_string_attribute_may_be_named_like_a_built_in_one():
    read = pyir.loads('declare void @f() "uwtable"="true" "memory"="read"').functions["f"].attributes.function
    assert str(ir.AttributeSet(read)) == '"memory"="read" "uwtable"="true"'


def test_every_word_of_every_debug_field():
    for row in ALL_NODES:
        for field in row.fields if row is not DI_LOCATION else ():
            for word, number in field.names.values.items() if field.names else ():
                node = ir.debug_node(row.name, **{field.name: word})
                assert node.number(field.name) == number
                node[field.name] = node[field.name]
                assert node.number(field.name) == number
                assert not number or field.names.values[node[field.name]] == number


def test_debug_fields():
    node = ir.debug_node("DIBasicType", encoding="DW_ATE_signed", flags="DIFlagVirtualInheritance | DIFlagPublic")
    assert str(node) == "!DIBasicType(encoding: DW_ATE_signed, flags: DIFlagPublic | DIFlagVirtualInheritance)"
    assert (node["tag"], dict(node.items())["encoding"]) == ("DW_TAG_base_type", "DW_ATE_signed")
    assert "DIFlagPublic" in node["flags"] and "DIFlagVirtual" not in node["flags"]
    node["flags"] |= "DIFlagArtificial"
    node["flags"] -= "DIFlagPublic | DIFlagVirtualInheritance"
    assert node["flags"] == "DIFlagArtificial"
    node["encoding"], node["tag"] = 0, 0x7777
    assert (node["encoding"], node["tag"]) == ("", 0x7777)


def test_expressions():
    words = ("DW_OP_plus_uconst", 6, "DW_OP_LLVM_convert", 8, "DW_ATE_signed", "DW_OP_stack_value")
    expression = ir.DIExpression(words)
    assert str(expression) == f"!DIExpression({', '.join(map(str, words))})"
    assert expression.numbers[:2] == (0x23, 6)
    assert ir.DIExpression(expression.numbers).elements == words


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ("f.linkage = 'static'", "not a linkage: expected one of 'external'"),
        ("f.linkage = []", "not a linkage"),
        ("v.visibility = 'secret'", "'hidden'"),
        ("v.dll_storage = True", "'dllimport'"),
        ("v.thread_local = True", "'generaldynamic'"),
        ("v.unnamed_addr = True", "'local_unnamed_addr'"),
        ("v.section = None", "a string"),
        ("v.code_model = 'huge'", "'large'"),
        ("v.sanitizers = 'sanitize_memtag'", "a tuple"),
        ("v.comdat = 'c'", "a Comdat"),
        ("v.comdat.kind = 'all'", "'samesize'"),
        ("v.attributes = f.attributes", "an AttributeSet"),
        ("f.attributes = v.attributes", "an AttributeList"),
        ("f.align = 3", "power of two"),
        ("f.calling_convention = 'fast'", "'fastcc'"),
        ("call.calling_convention = 'cc 1024'", "up to 1023"),
        ("call.tail = True", "'musttail'"),
        ("call.location = 12", "a DILocation"),
        ("load.flags = 'volatil'", "not a flag"),
        ("load.flags = 'nsw'", "cannot have the flags"),
        ("load.align = 8.0", "power of two"),
        ("load.ordering = 'relaxed'", "'monotonic'"),
        ("f.get('slot').allocated_type = 'i32'", "a type"),
        ("f.get('less').predicate = 'oeq'", "not a predicate of icmp"),
        ("f.get('swap').failure_ordering = None", "an ordering"),
        ("f.get('sum').operation = 'mul'", "'xchg'"),
        ("load.metadata['note'] = 'text'", "a metadata node"),
        ("load.metadata['dbg'] = ir.MDTuple()", "`location`"),
        ("load.metadata.add('tbaa', ir.MDTuple())", "only one"),
        ("v.metadata.update({'a': ir.MDTuple(), 5: ir.MDTuple()})", "kind of attachment"),
        ("load.metadata['tbaa'][0] = 1", "a metadata operand must be"),
        ("ir.MDTuple([v])", "ValueAsMetadata"),
        ("ir.MDTuple('text')", "a list"),
        ("ir.ValueAsMetadata(1)", "a value"),
        ("ir.MetadataAsValue(m.types.metadata, 1)", "a metadata operand"),
        ("ir.DIArgList([v])", "ValueAsMetadata"),
        ("ir.DebugRecord('value', [], None)", "3 operands"),
        ("ir.DILocation(-1, 0, None)", "a line must be"),
        ("ir.DILocation(1, 0, None).scope = 'main'", "a debug node"),
        ("ir.DIExpression(['DW_OP_dref'])", "did you mean 'DW_OP_deref'"),
        ("ir.DIExpression([-1])", "unsigned"),
        ("ir.debug_node('DIBasicType', encoding='DW_ATE_sined')", "did you mean 'DW_ATE_signed'"),
        ("ir.debug_node('DIBasicType', size='32')", "an integer"),
        ("ir.debug_node('DIBasicType', name=0)", "a string"),
        ("ir.debug_node('DIBasicType')['nmae'] = 'x'", "did you mean 'name'"),
        ("ir.debug_node('DISubprogram')['spFlags'] = 'DIFlagPublic'", "DISPFlag"),
        ("v.attributes.adding('nonul')", "did you mean 'nonnull'"),
        ("v.attributes.adding('memory', 'reed')", "a kind of access"),
        ("v.attributes.adding('memory', 3)", "a kind of access"),
        ("v.attributes.adding('memory', 'read) cold')", "expected the end"),
        ("v.attributes.adding('captures')", "what is captured"),
        ("v.attributes.adding('align', 3)", "power of two"),
        ("v.attributes.adding('dereferenceable', 0)", "positive"),
        ("v.attributes.adding('byval', 'i32')", "a type"),
        ("v.attributes.adding('cold', True)", "no value"),
        ("ir.AttributeSet(['cold'])", "a pair"),
        ("ir.AttributeList(['cold'])", "an AttributeSet"),
    ],
)
def test_junk_is_refused_and_changes_nothing(module, statement, message):
    f, before = module.functions["f"], str(module)
    names = {"ir": ir, "m": module, "f": f, "v": module.variables["v"]}
    with pytest.raises(pyir.IRError, match=message):
        exec(statement, {**names, "load": f.instructions[0], "call": f.instructions[6]})
    assert str(module) == before


def test_refs_follow_edits(module):
    f = module.functions["f"]
    first, second, call, last = *f.instructions[:2], f.instructions[6], f.blocks[1]
    values = (f, module.variables[1], *f.args, f.entry, first, call, *call.args, last)
    assert [value.ref for value in values] == ["@f", "@0", "%0", '%"a b"', "%1", "%2", "", "null", "%4"]
    added = ir.Builder(before=second).add(first, 1)
    assert (added.ref, second.ref) == ("%3", "%4")
    first.name = "first"
    assert (first.ref, second.ref) == ("%first", "%3")
    added.detach()
    assert (added.ref, second.ref) == ("<badref>", "%2")
    ir.change_signature(f, [ir.NewParameter(module.types.i8, 0), *f.args])
    assert (f.args[1].ref, second.ref) == ("%1", "%3")
    unnamed = module.variables[1]
    module.variables["v"].name = ""
    assert unnamed.ref == "@1"


def test_refs_of_a_lazy_module(module):
    lazy = pyir.loads(pyir.dumps(module, format="bitcode"), lazy=True)
    assert lazy.functions["f"].args[1].ref == '%"a b"'


def test_edits_that_move_no_number_keep_the_numbering(module):
    """Or a tracer that names each instruction as it instruments it would be quadratic."""
    f, load = module.functions["f"], module.functions["f"].instructions[0]
    assert (load.ref, module.variables[1].ref) == ("%2", "@0")
    local, whole = f._numbers, module._numbers
    builder = ir.Builder(after=load)
    builder.call(module.functions["g"], [module.add_variable("label", module.types.i8)])
    assert f._numbers is local and module._numbers is whole


def test_the_instructions_of_a_function(module):
    f = module.functions["f"]
    code = f.instructions
    assert (len(code), code[-1], code["less"]) == (9, f.blocks[1].terminator, f.get("less"))
    assert list(reversed(code)) == list(code)[::-1] and next(f.instructions) is f.entry.first
    code["slot"].erase()
    assert len(code) == 8 and code[2] in code and f.entry not in code
    assert len(module.functions["g"].instructions) == 0


def test_reprs(module):
    f = module.functions["f"]
    assert [repr(each) for each in (*f.blocks, f.args[0])] == [
        "<Block %1 in @f>",
        "<Block %4 in @f>",
        "<Argument ptr %0 of @f>",
    ]


def test_demangled():
    pytest.importorskip("demangle")
    module = pyir.loads("declare void @_ZN1a1bEi(i32)\ndeclare void @plain()")
    assert [each.demangled for each in module.functions] == ["a::b(int)", "plain"]


@pytest.mark.parametrize("dialect", range(5, 24))
def test_text_in_a_named_dialect(dialect):
    module = pyir.loads("declare void @f(i8* nocapture) readonly", dialect=dialect)
    assert (module.dialect, module.is_dialect_guessed, module.typed_pointers) == (dialect, False, dialect < 17)
    assert ("memory" in module.functions["f"].attributes.function) == (dialect >= 16)
    assert pyir.verify(module) == []
    assert pyir.loads(pyir.dumps(module, format="bitcode"), dialect=dialect).dialect == dialect


@pytest.mark.parametrize(
    ("text", "dialect", "message"),
    [
        ("declare void @f(ptr)", 14, "1:17: .*'ptr' here needs LLVM 15, but the dialect is 14"),
        ("declare void @f(ptr captures(none))", 19, "1:21: .*'captures' here needs LLVM 20"),
        ("declare webkit_jscc void @f()", 22, "removed after LLVM 17"),
        ("declare dso_local void @f()", 5, "1:9: .*needs LLVM 6"),
        ("declare void @f() willreturn", 8, "willreturn"),
        ("", 99, "from 5 to 23"),
        ("", "19", "from 5 to 23"),
    ],
)
def test_text_that_does_not_fit_its_dialect(text, dialect, message):
    with pytest.raises(pyir.Error, match=message):
        pyir.loads(text, dialect=dialect)


def test_bitcode_has_its_own_dialect(module, tmp_path):
    pyir.save(module, tmp_path / "a.bc")
    with pytest.raises(pyir.Refusal, match="LLVM 22's, not LLVM 19's"):
        pyir.load(tmp_path / "a.bc", dialect=19)


def test_the_type_hints_of_verify_resolve():
    assert typing.get_type_hints(pyir.verify)["return"] == list[pyir.Diagnostic]


@pytest.mark.parametrize("junk", [4, 14.0, "14", None])
def test_a_dialect_is_checked_where_it_is_assigned(junk):
    module = ir.Module(dialect=19)
    with pytest.raises(pyir.IRError, match="must be an LLVM release"):
        module.dialect = junk
    assert module.dialect == 19
