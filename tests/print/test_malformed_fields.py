"""Junk in any public field is refused, by the printer and the writer alike, or means what they both take it for."""

import pytest

import pyir
from pyir import ir
from pyir.spec.attributes import BY_NAME
from pyir.spec.debug_nodes import ALL_NODES, DI_LOCATION

CODE = """
$c = comdat any
@v = global i32 1, comdat($c)
@e = global ptr getelementptr inrange(0, 4) (i8, ptr @v, i64 1)
@n = global i64 ptrtoint (ptr @v to i64)
@a = alias i32, ptr @v
declare i32 @g(i32)
define void @f(ptr %p, { i32, i8 } %s) personality ptr @g {
  %alloca = alloca i32
  %load = load i32, ptr %p
  %atomic = load atomic i32, ptr %p acquire, align 4
  %compare = icmp eq i32 %load, 0
  %gep = getelementptr i32, ptr %p, i64 1
  %extract = extractvalue { i32, i8 } %s, 0
  %insert = insertvalue { i32, i8 } %s, i32 1, 0
  %exchange = cmpxchg ptr %p, i32 0, i32 1 acquire monotonic
  %rmw = atomicrmw add ptr %p, i32 1 acquire
  %asm = call i32 asm "", "=r"()
  %bundled = call i32 @g(i32 1) [ "tag"(i32 2) ]
  %meta = call i32 @g(metadata !0)
    #dbg_value(!DIArgList(i32 %load), !0, !DIExpression(DW_OP_deref), !1)
  %call = call i32 @g(i32 %load), !dbg !1, !note !0
  %invoke = invoke i32 @g(i32 1) to label %done unwind label %done
done:
  ret void
}
!named = !{!0, !2}
!0 = !{!"x"}
!1 = !DILocation(line: 1, column: 2, scope: !0)
!2 = !DILocation(line: 3, column: 4, scope: !0)
"""
JUNK = (None, True, 1.5, -1, 1 << 70, "junk", b"junk", (1.5,))
SYMBOL = "value_type linkage visibility dll_storage thread_local unnamed_addr dso_local partition"
LOCATION = "line column scope inlined_at implicit atom_group atom_rank"
CALL = "function_type arg_count attributes calling_convention tail bundle_sizes location"


def local(name):
    return lambda module: module.functions["f"].get(name)


def record(module):
    return local("call")(module).debug_records[0]


SUBJECTS = {
    "module": (lambda m: m, "dialect source_filename triple asm wrapper"),
    "variable": (
        lambda m: m.variables["v"],
        f"{SYMBOL} section align comdat is_constant externally_initialized attributes code_model sanitizers",
    ),
    "function": (lambda m: m.functions["f"], f"{SYMBOL} section align comdat args attributes calling_convention gc"),
    "alias": (lambda m: m.aliases["a"], SYMBOL),
    "comdat": (lambda m: m.comdats["c"], "name kind"),
    "address": (lambda m: m.variables["e"].initializer, "source_type inrange predicate indices"),
    "cast": (lambda m: m.variables["n"].initializer, "source_type inrange predicate indices"),
    "alloca": (local("alloca"), "allocated_type align"),
    "load": (local("load"), "align ordering sync_scope location"),
    "atomic": (local("atomic"), "align ordering sync_scope"),
    "compare": (local("compare"), "predicate"),
    "gep": (local("gep"), "source_type"),
    "extract": (local("extract"), "indices"),
    "insert": (local("insert"), "indices"),
    "exchange": (local("exchange"), "align ordering sync_scope failure_ordering"),
    "rmw": (local("rmw"), "align ordering sync_scope operation"),
    "call": (local("call"), CALL),
    "bundled": (local("bundled"), CALL),
    "invoke": (local("invoke"), CALL),
    "asm": (lambda m: local("asm")(m).callee, "text side_effects align_stack intel unwinds"),
    "argument": (lambda m: local("meta")(m).args[0], "metadata"),
    "record": (record, "kind operands location"),
    "list": (lambda m: record(m).operands[0], "args"),
    "expression": (lambda m: record(m).operands[2], "elements"),
    "tuple": (lambda m: m.named_metadata["named"][0], "operands distinct"),
    "location": (lambda m: m.named_metadata["named"][1], f"{LOCATION} distinct"),
    "place": (lambda m: local("call")(m).location, LOCATION),
}


def sample():
    return pyir.loads(SAMPLE, name="")


SAMPLE = pyir.dumps(
    pyir.loads(CODE.replace("@g(metadata", "@h(metadata") + "declare i32 @h(metadata)"), format="bitcode"
)


def outcome(module, format):
    """None if the module is refused."""
    try:
        return pyir.dumps(module, format=format)
    except pyir.Error:
        return None


def faults(module):
    """What is wrong with the two outputs. Each must be refused or load, and both must say the same."""
    text, bitcode = outcome(module, "text"), outcome(module, "bitcode")
    read = []
    for output in filter(None, (text, bitcode)):
        try:
            copy = pyir.loads(output, name="")
            copy.dialect = module.dialect
            read.append(sorted(pyir.dumps(copy).splitlines()))
        except pyir.Error as error:
            return f"{type(output).__name__} does not load: {error.message}"
    return "text and bitcode differ" if len(read) == 2 and read[0] != read[1] else None


def try_all(edits):
    found = {}
    for label, edit in edits:
        for junk in JUNK:
            module = sample()
            try:
                edit(module, junk)
            except (pyir.Error, TypeError, OverflowError):
                continue
            if fault := faults(module):
                found[label, repr(junk)] = fault
    return found


@pytest.mark.parametrize("name", SUBJECTS)
def test_junk_in_a_field(name):
    find, fields = SUBJECTS[name]
    edits = [(field, lambda m, junk, field=field: setattr(find(m), field, junk)) for field in fields.split()]
    assert try_all(edits) == {}


def test_junk_in_a_collection():
    edits = {
        "attachment": lambda m, junk: local("call")(m).metadata.update(note=junk),
        "kind": lambda m, junk: local("call")(m).metadata.update({junk or 0: ir.MDTuple()}),
        "symbol's attachment": lambda m, junk: m.variables["v"].metadata.add("note", junk),
        "named": lambda m, junk: m.named_metadata["named"].append(junk),
        "tuple": lambda m, junk: m.named_metadata["named"][0].operands.append(junk),
        "record": lambda m, junk: record(m).operands.__setitem__(0, junk),
        "records": lambda m, junk: local("call")(m).debug_records.append(junk),
    }
    assert try_all(edits.items()) == {}


def test_junk_in_an_attribute():
    def edit(name):
        def put(module, junk):
            function, attributes = module.functions["g"], ir.AttributeSet([(name, junk)])
            on_function = name not in BY_NAME or BY_NAME[name].on & 1
            old = function.attributes
            function.attributes = old.with_function(attributes) if on_function else old.with_param(0, attributes)

        return name, put

    names = "unknown nounwind align alignstack dereferenceable uwtable memory captures nofpclass range initializes"
    assert try_all(map(edit, names.split())) == {}


@pytest.mark.parametrize("row", [row for row in ALL_NODES if row is not DI_LOCATION], ids=lambda row: row.name)
def test_what_a_debug_field_cannot_hold_is_refused_in_both_formats(row):
    for field in row.fields:
        for junk in (1.5, object(), b"junk", 1 << 70, (1.5,)):
            if field.limit is None and isinstance(junk, int):
                continue
            module = ir.Module(dialect=min(field.until, 22))
            with pytest.raises(pyir.IRError):
                ir.debug_node(row.name, **{field.name: junk})
            module.named_metadata["n"] = [node := ir.debug_node(row.name)]
            node.fields[row.index[field.name]] = junk
            assert outcome(module, "bitcode") is None, (field, junk)
            assert field.when or outcome(module, "text") is None, (field, junk)


def test_only_repr_and_messages_show_a_stand_in():
    module = sample()
    call = local("call")(module)
    call._tail = True
    for show in (pyir.dumps, str, lambda m: str(call), lambda m: str(m.functions["f"])):
        with pytest.raises(pyir.IRError, match="tail cannot be True"):
            show(module)
    assert repr(call) == "<Call %call = call i32 %load, ptr @g>"
    assert repr(module.functions["f"]) == "<Function @f>"
    assert "%call = call i32 %load, ptr @g" in [fault.excerpt for fault in pyir.verify(module)]


def test_a_failed_save_names_the_function_and_writes_nothing(tmp_path):
    module = sample()
    local("load")(module)._align = 3
    for name in ("out.ll", "out.bc"):
        with pytest.raises(pyir.IRError, match=r"in @f: .*alignment"):
            pyir.save(module, tmp_path / name)
    assert not list(tmp_path.iterdir())


def test_a_global_that_is_in_no_module_is_refused():
    module = sample()
    local("call")(module).callee = ir.Function(module.functions["g"].value_type, "stray")
    assert outcome(module, "text") is None and outcome(module, "bitcode") is None
