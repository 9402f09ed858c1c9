"""Editing keeps the module valid, and a misuse raises and changes nothing."""

import copy
import pickle

import pytest

import pyir
from pyir import ir

SOURCE = """
@count = global i32 0
@text = private constant [3 x i8] c"hi\\00"
@table = global [2 x ptr] [ptr @helper, ptr getelementptr (i8, ptr @count, i64 1)]

declare i32 @puts(ptr)

define internal i32 @helper(i32 %a, i32 %unused) {
  %r = call i32 @puts(ptr @text)
  ret i32 %a
}

define i32 @main(i32 %x) {
entry:
  %a = add nsw i32 %x, 1
  %b = mul i32 %a, %a
  %c = icmp slt i32 %b, 10
  br i1 %c, label %small, label %done
small:
  %d = load i32, ptr @count, align 4
  br label %done
done:
  %r = phi i32 [ %b, %entry ], [ %d, %small ]
  ret i32 %r
}
"""


@pytest.fixture
def module():
    return pyir.loads(SOURCE)


def other_int():
    return ir.constant(ir.Module().types.i32, 1)


MISUSES = {
    "erase a used instruction": lambda m, f: f.get("a").erase(),
    "erase a used block": lambda m, f: f.get("small").erase(),
    "erase a used global": lambda m, f: m.variables["count"].erase(),
    "erase a global that a constant holds": lambda m, f: m.functions["helper"].erase(),
    "operand of another type": lambda m, f: f.get("a").set_operand(1, ir.constant(m.types.i64, 1)),
    "operand of another module": lambda m, f: f.get("a").set_operand(1, other_int()),
    "operand of another function": lambda m, f: f.get("a").set_operand(1, m.functions["helper"].args[0]),
    "operand that is no value": lambda m, f: f.get("a").set_operand(1, None),
    "operand out of range": lambda m, f: f.get("a").set_operand(2, f.args[0]),
    "replace across functions": lambda m, f: f.get("a").replace_all_uses_with(m.functions["helper"].args[0]),
    "replace a plain constant": lambda m, f: f.get("a").right.replace_all_uses_with(f.args[0]),
    "constant that contains itself": lambda m, f: m.variables["count"].replace_all_uses_with(
        m.variables["table"].initializer.operands[1]
    ),
    "take a local name": lambda m, f: setattr(f.get("a"), "name", "b"),
    "take a global name": lambda m, f: setattr(f, "name", "count"),
    "name a void instruction": lambda m, f: setattr(f.entry.terminator, "name", "n"),
    "wrong flag": lambda m, f: setattr(f.get("a"), "flags", ir.Flag.EXACT),
    "wrong initialiser": lambda m, f: setattr(m.variables["count"], "initializer", ir.zero(m.types.i8)),
    "move to another function": lambda m, f: f.get("a").move_before(m.functions["helper"].entry.terminator),
    "split at a phi": lambda m, f: f.get("done").split(f.get("r")),
    "build with mixed types": lambda m, f: ir.Builder(before=f.get("c")).add(f.get("a"), ir.zero(m.types.i64)),
    "build with a foreign value": lambda m, f: ir.Builder(before=f.get("c")).add(f.get("a"), other_int()),
    "build a number too big": lambda m, f: ir.Builder(before=f.get("c")).add(f.get("a"), 1 << 32),
    "build after the terminator": lambda m, f: ir.Builder(f.entry).add(f.get("a"), 1),
    "build before a phi": lambda m, f: ir.Builder(before=f.get("r")).add(f.get("a"), 1),
    "build a bad cast": lambda m, f: ir.Builder(before=f.get("c")).zext(f.get("a"), m.types.i8),
    "build a short call": lambda m, f: ir.Builder(before=f.get("c")).call(m.functions["helper"], [f.get("a")]),
    "build a bad return": lambda m, f: ir.Builder(before=f.entry.terminator).ret(),
    "build a bad predicate": lambda m, f: ir.Builder(before=f.get("c")).icmp("oeq", f.get("a"), 1),
    "signature of an escaped function": lambda m, f: ir.change_signature(m.functions["helper"], []),
    "drop a used argument": lambda m, f: ir.change_signature(f, []),
    "clashing renames": lambda m, f: m.rename({f: "same", m.variables["count"]: "same"}),
}


@pytest.mark.parametrize("misuse", MISUSES.values(), ids=MISUSES)
def test_misuse_raises_and_changes_nothing(module, misuse):
    main = module.functions["main"]
    text, uses = str(module), [value.uses for value in main.instructions]
    with pytest.raises(pyir.IRError):
        misuse(module, main)
    assert str(module) == text
    assert [value.uses for value in main.instructions] == uses


def test_an_erased_value_cannot_come_back(module):
    main = module.functions["main"]
    spare = ir.Builder(before=main.get("c")).add(main.args[0], 2, "spare")
    spare.erase()
    assert spare.is_erased and main.get("spare") is None
    for misuse in (spare.erase, lambda: main.get("b").set_operand(0, spare), lambda: main.entry.append(spare)):
        with pytest.raises(pyir.IRError):
            misuse()


def test_uses_name_each_operand_slot(module):
    main = module.functions["main"]
    assert [(use.user.name, use.index) for use in main.get("a").uses] == [("b", 0), ("b", 1)]
    assert [use.is_callee for use in module.functions["puts"].uses] == [True]


def test_an_unused_constant_does_not_keep_a_global(module):
    module.variables["table"].erase()
    module.functions["helper"].erase()
    assert [function.name for function in module.functions] == ["puts", "main"]


def test_replace_with_takes_place_and_name(module):
    main = module.functions["main"]
    old = main.get("b")
    old.replace_with(ir.BinaryOp(ir.Opcode.SUB, old.type, old.operands))
    assert str(main.get("b")).strip() == "%b = sub i32 %a, %a"
    assert pyir.verify(module) == []


def test_split_mends_phis(module):
    main = module.functions["main"]
    tail = main.entry.split(main.get("c"), "tail")
    assert [block.name for block in main.get("r").blocks] == ["tail", "small"]
    assert main.entry.successors == [tail] and main.get("c").block is tail
    assert pyir.verify(module) == []


def test_erasing_a_block_mends_phis(module):
    main = module.functions["main"]
    branch = main.entry.terminator
    ir.Builder(before=branch).br(main.get("done"))
    branch.erase()
    main.get("small").erase()
    assert main.get("r").incoming == [(main.get("b"), main.entry)]
    assert pyir.verify(module) == []


def test_a_loop_sees_neither_new_nor_erased_instructions(module):
    main = module.functions["main"]
    seen = []
    for instruction in main.entry.instructions:
        seen.append(instruction.name)
        if instruction.name == "a":
            ir.Builder(after=instruction).add(instruction, 1, "new")
            main.get("b").replace_with(instruction)
    assert seen == ["a", "c", ""]


def test_comes_before_survives_many_insertions_at_one_spot(module):
    main = module.functions["main"]
    last = main.get("c")
    for _ in range(100):
        new = ir.Builder(before=last).add(main.args[0], 1)
        assert new.comes_before(last) and main.get("b").comes_before(new) and not last.comes_before(new)
        last = new


def test_rename_swaps(module):
    count, text = module.variables["count"], module.variables["text"]
    module.rename({count: "text", text: "count"})
    assert module.get("text") is count and module.get("count") is text


def test_match(module):
    match module.functions["main"].get("a"):
        case ir.BinaryOp("add", ir.Argument(index), ir.ConstantInt(number)):
            assert (index, number) == (0, 1)
        case other:
            pytest.fail(repr(other))


def test_reprs_show_the_text(module):
    assert repr(module.functions["main"].get("a")) == "<BinaryOp %a = add nsw i32 %x, 1>"
    assert repr(module.types.array(module.types.i8, 2)) == "<ArrayType [2 x i8]>"


@pytest.mark.parametrize("duplicate", [ir.Module.clone, copy.deepcopy, lambda m: pickle.loads(pickle.dumps(m))])
def test_a_copy_prints_the_same_and_shares_nothing(module, duplicate):
    text = str(module)
    twin = duplicate(module)
    assert str(twin) == text
    twin.functions["main"].get("a").flags = 0
    assert str(module) == text != str(twin)


def test_copy_function_brings_what_it_needs(module):
    target = pyir.loads("@text = global i8 0\ndeclare i32 @helper(i32, i32)\n@p = global ptr @helper")
    copied = ir.copy_function(module.functions["helper"], target)
    assert target.variables["p"].initializer is copied
    assert target.variables["text.1"].initializer.to_python() == b"hi\0"
    assert target.functions["puts"].is_declaration
    assert pyir.verify(target) == []


def test_a_refused_copy_leaves_the_target_alone(module):
    target = pyir.loads("@puts = internal global i8 0")
    text = str(target)
    with pytest.raises(pyir.IRError, match="local"):
        ir.copy_function(module.functions["helper"], target)
    assert str(target) == text


def test_change_signature_mends_calls(module):
    module.variables["table"].erase()
    main, helper = module.functions["main"], module.functions["helper"]
    call = ir.Builder(before=main.get("c")).call(helper, [main.get("a"), 7], "result")
    ir.change_signature(helper, [ir.NewParameter(module.types.i8, 3, "tag"), helper.args[0]], drop_result=True)
    assert str(call).strip() == "call void @helper(i8 3, i32 %a)"
    assert "define internal void @helper(i8 %tag, i32 %a)" in str(helper)
    assert pyir.verify(module) == []


@pytest.mark.parametrize("release", [14, 22])
@pytest.mark.parametrize("level", ["-O0", "-O2"])
def test_copies_keep_debug_info_valid(llvm, release, level):
    source = """
        struct node { struct node *next; int n; };
        static int inner(struct node *p) { static int calls; return p->n + calls++; }
        int walk(struct node *p, int i) {
            int sum = 0;
            for (; p; p = p->next) sum += inner(p);
            return sum + i;
        }
    """
    bitcode = llvm(f"clang-{release}", level, "-g", "-w", "-xc", "-", "-c", "-emit-llvm", "-o", "-", input=source)
    module = pyir.loads(bitcode)
    assert str(module.clone()) == str(module)
    clone = ir.clone_function(module.functions["walk"], "walk2")
    assert clone.subprogram is not module.functions["walk"].subprogram
    target = ir.Module(dialect=module.dialect)
    ir.copy_function(clone, target)
    for each in (module, target):
        done = llvm(f"llvm-as-{release}", "-o", "-", input=str(each), check=False)
        assert (done.returncode, done.stderr) == (0, b"")


def test_a_copy_of_a_view_is_a_view():
    block = pyir.loads(SOURCE).functions["helper"].entry
    view = copy.copy(block.instructions)
    view[0].erase()
    assert list(view) == [block.terminator]
