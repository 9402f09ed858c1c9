"""Each editing call, with each argument wrong in turn: it works, or raises a clear error and changes nothing."""

import copy
import io
import pickle
from types import SimpleNamespace

import pytest

import pyir
from pyir import ir

SOURCE = """
@g = global i32 0
define i32 @f(i32 %x, ptr %p, <2 x i32> %v, {i32, i8} %s) {
entry:
  %a = add i32 %x, 1
  %spare = add i32 %x, 2
  %gone = add i32 %x, 3
  %c = call i32 @f(i32 %a, ptr @g, <2 x i32> %v, {i32, i8} %s)
  switch i32 %a, label %done [ i32 1, label %done ]
dead:
  br label %done
done:
  %r = phi i32 [ %a, %entry ], [ %a, %entry ], [ 0, %dead ]
  ret i32 %r
}
"""
NAMES = ("x", "p", "v", "s", "a", "spare", "gone", "c", "r", "entry", "dead", "done")


def scene():
    module = pyir.loads(SOURCE)
    f = module.functions["f"]
    s = SimpleNamespace(m=module, f=f, g=module.variables["g"], t=module.types, i32=module.types.i32)
    vars(s).update({name: f.get(name) for name in NAMES})
    s.gone.erase()
    s.b, s.one, s.end = ir.Builder(before=s.c), ir.constant(s.i32, 1), ir.Builder(before=s.entry.terminator)
    return s


def setter(subject, field):
    return lambda value: setattr(subject, field, value)


# The callable, then arguments that are right.
CALLS = {
    "name": lambda s: (setter(s.a, "name"), "n"),
    "global name": lambda s: (setter(s.g, "name"), "n"),
    "flags": lambda s: (setter(s.a, "flags"), ir.Flag.NSW),
    "initializer": lambda s: (setter(s.g, "initializer"), s.one),
    "personality": lambda s: (setter(s.f, "personality"), s.f),
    "attributes": lambda s: (setter(s.x, "attributes"), ir.AttributeSet([("noundef", None)])),
    "bundles": lambda s: (lambda tag, value: setattr(s.c, "bundles", [(tag, [value])]), "deopt", s.a),
    "set_operand": lambda s: (s.a.set_operand, 0, s.one),
    "replace uses": lambda s: (s.a.replace_all_uses_with, s.x),
    "replace_with": lambda s: (s.a.replace_with, s.x),
    "move_before": lambda s: (s.spare.move_before, s.a),
    "move_after": lambda s: (s.spare.move_after, s.c),
    "comes_before": lambda s: (s.spare.comes_before, s.c),
    "insert": lambda s: (s.entry.insert, s.spare, s.a),
    "split": lambda s: (s.entry.split, s.c, "n"),
    "block move_after": lambda s: (s.dead.move_after, s.done),
    "block move_before": lambda s: (s.done.move_before, s.dead),
    "add_block": lambda s: (lambda name, after: s.f.add_block(name, after=after), "n", s.entry),
    "erase_blocks": lambda s: (lambda block: s.f.erase_blocks([block]), s.dead),
    "add_incoming": lambda s: (s.r.add_incoming, s.a, s.entry),
    "replace_incoming_block": lambda s: (s.r.replace_incoming_block, s.dead, s.entry),
    "add_case": lambda s: (s.entry.terminator.add_case, ir.constant(s.i32, 2), s.dead),
    "set_metadata": lambda s: (s.g.set_metadata, "kind", ir.MDTuple()),
    "add": lambda s: (s.m.add, ir.Variable(s.i32, "n")),
    "add_function": lambda s: (lambda n, t, k: s.m.add_function(n, t, linkage=k), "n", s.f.value_type, "external"),
    "declare": lambda s: (s.m.declare, "n", s.f.value_type),
    "add_variable": lambda s: (s.m.add_variable, "n", s.i32, s.one),
    "add_alias": lambda s: (s.m.add_alias, "n", s.i32, s.g),
    "add_ifunc": lambda s: (s.m.add_ifunc, "n", s.f.value_type, s.f),
    "rename": lambda s: (lambda symbol, name: s.m.rename({s.f: "g", symbol: name}), s.g, "f"),
    "array": lambda s: (lambda *args: s.m.add_variable("n", s.t.array(*args)), s.i32, 2),
    "int": lambda s: (lambda bits: s.m.add_variable("n", s.t.int(bits)), 7),
    "constant": lambda s: (ir.constant, s.t.double, 1),
    "zero": lambda s: (ir.zero, s.t.ptr),
    "clone_function": lambda s: (ir.clone_function, s.f, "n"),
    "copy_function": lambda s: (ir.copy_function, scene().f, s.m, "n"),
    "change_signature": lambda s: (
        lambda f, new: ir.change_signature(f, [*s.f.args, new]),
        s.f,
        ir.NewParameter(s.i32),
    ),
    "new parameter": lambda s: (
        lambda *new: ir.change_signature(s.f, [*s.f.args, ir.NewParameter(*new)]),
        s.i32,
        1,
        "n",
    ),
    "Builder": lambda s: (lambda before: ir.Builder(before=before), s.a),
    "build add": lambda s: (lambda a, b, name, flags: s.b.add(a, b, name, flags=flags), s.a, 1, "n", ir.Flag.NSW),
    "build cast": lambda s: (s.b.cast, "zext", s.a, s.t.i64),
    "build icmp": lambda s: (s.b.icmp, "eq", s.a, s.x),
    "build select": lambda s: (s.b.select, True, s.a, s.x),
    "build alloca": lambda s: (s.b.alloca, s.i32, 1),
    "build load": lambda s: (lambda t, p, a, v: s.b.load(t, p, align=a, volatile=v), s.i32, s.p, 4, True),
    "build store": lambda s: (s.b.store, s.a, s.p),
    "build cmpxchg": lambda s: (s.b.cmpxchg, s.p, s.a, s.x),
    "build atomicrmw": lambda s: (s.b.atomicrmw, "add", s.p, s.a),
    "build gep": lambda s: (lambda t, p, index: s.b.gep(t, p, [0, index]), s.s.type, s.p, 1),
    "build extractvalue": lambda s: (s.b.extractvalue, s.s, 0),
    "build insertvalue": lambda s: (s.b.insertvalue, s.s, s.a, 0),
    "build insertelement": lambda s: (s.b.insertelement, s.v, s.a, 0),
    "build shufflevector": lambda s: (s.b.shufflevector, s.v, s.v, [0, 1]),
    "build call": lambda s: (lambda callee, x: s.b.call(callee, [x, s.p, s.v, s.s]), s.f, s.a),
    "build switch": lambda s: (lambda x, block, case: s.end.switch(x, block, [(case, block)]), s.a, s.done, 1),
    "build ret": lambda s: (s.end.ret, s.a),
    "build string": lambda s: (s.b.string, "text", "n"),
    "build insert": lambda s: (s.b.insert, s.a.clone()),
}
WRONG = {
    "None": lambda s, other: None,
    "negative": lambda s, other: -1,
    "huge": lambda s, other: 1 << 2000,
    "float": lambda s, other: 2.5,
    "text": lambda s, other: "no\0such",
    "surrogate": lambda s, other: "\ud800",
    "erased": lambda s, other: s.gone,
    "argument": lambda s, other: s.p,
    "block": lambda s, other: s.done,
    "variable": lambda s, other: s.g,
    "void": lambda s, other: s.t.void,
    "foreign value": lambda s, other: other.a,
    "foreign type": lambda s, other: other.i32,
}


def state(s):
    values = [s.f, s.g, *(getattr(s, name) for name in NAMES)]
    return str(s.m), [(len(value.uses), value.is_erased) for value in values]


@pytest.mark.parametrize("name", CALLS)
def test_a_wrong_argument_raises_and_changes_nothing(name):
    call, *right = CALLS[name](scene())
    call(*right)
    faults, other, s = [], scene(), None
    for position in range(len(right)):
        for label, wrong in WRONG.items():
            if s is None:
                s = scene()
                call, *right = CALLS[name](s)
                before = state(s)
            try:
                call(*right[:position], wrong(s, other), *right[position + 1 :])
            except (pyir.IRError, TypeError):
                if state(s) == before:
                    continue
                faults.append((position, label, "changed the module"))
            except Exception as error:
                faults.append((position, label, repr(error)[:80]))
            else:
                try:
                    pyir.dumps(s.m).encode(errors="surrogateescape")
                except Exception as error:
                    faults.append((position, label, f"accepted, and then {error!r}"[:80]))
            s = None
    assert not faults


def test_an_erased_value_stays_erased():
    s = scene()
    s.dead.terminator.erase()
    phi = ir.Builder(before=s.r).phi(s.i32)
    phi.erase()
    for misuse in (
        lambda: s.gone.replace_all_uses_with(s.x),
        lambda: s.gone.replace_with(s.x),
        lambda: setattr(s.gone, "name", "back"),
        lambda: phi.add_incoming(s.x, s.entry),
    ):
        with pytest.raises(pyir.IRError, match="erased"):
            misuse()
    assert s.gone.is_erased and phi not in s.x.users


def test_a_use_that_is_gone_says_so():
    s = scene()
    use = next(use for use in s.x.uses if use.user is s.spare)
    s.spare.erase()
    with pytest.raises(pyir.IRError, match="no longer exists"):
        _ = use.value


def test_none_is_a_null_pointer_and_never_a_number():
    s = scene()
    assert "null" in str(s.b.icmp("eq", s.p, None))
    with pytest.raises(pyir.IRError, match="not None"):
        s.b.add(s.a, s.f.get("misspelt"))


def test_keywords_and_widths_are_checked_at_the_call():
    s = scene()
    for misuse in (
        lambda: s.m.add_function("n", s.f.value_type, linkage="static"),
        lambda: s.m.add_comdat("n", "all"),
        lambda: s.t.int(7.5),
        lambda: s.t.vector(s.i32, 2.5),
        lambda: ir.const_int(s.t.double, 3),
        lambda: s.f.add_block(after=s.entry, before=s.done),
    ):
        with pytest.raises((pyir.IRError, TypeError)):
            misuse()


def test_a_copy_cannot_take_the_name_of_a_global_that_it_brings():
    target = pyir.Module()
    with pytest.raises(pyir.IRError, match="another global of that name"):
        ir.copy_function(scene().f, target, "g")
    assert not list(target.globals)


@pytest.mark.parametrize("duplicate", [pickle.dumps, copy.deepcopy])
def test_a_type_cannot_leave_its_module(duplicate):
    with pytest.raises(TypeError, match="whole module"):
        duplicate(scene().i32)


@pytest.mark.parametrize("wrong", [None, "app.bc"])
def test_what_needs_a_module_says_so(wrong, tmp_path):
    for misuse in (pyir.dumps, lambda it: pyir.save(it, tmp_path / "a.bc"), lambda it: pyir.convert(it, 14)):
        with pytest.raises(TypeError, match="expected a module"):
            misuse(wrong)


def test_bitcode_opened_as_text_is_an_error_with_advice():
    file = io.TextIOWrapper(io.BytesIO(pyir.dumps(scene().m, format="bitcode")), encoding="utf-8")
    with pytest.raises(pyir.Error, match="'rb'"):
        pyir.load(file)
