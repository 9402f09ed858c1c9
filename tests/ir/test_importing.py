"""`copy_function` brings each `static` over once."""

import gc
import weakref

import pytest

import pyir
from pyir import ir

RUNTIME = """
@count = internal global i32 0
define void @set(i32 %v) {
  call void @store(i32 %v)
  ret void
}
define internal void @store(i32 %v) {
  store i32 %v, ptr @count
  ret void
}
define i32 @get() {
  %v = load i32, ptr @count
  ret i32 %v
}
"""
CONSTRUCTOR = """
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 65535, ptr @start, ptr null }]
define internal void @start() {
  call void @store(i32 7)
  ret void
}
"""


def users_of_each_variable(module):
    return [sorted(user.function.name for user in variable.users) for variable in module.variables]


@pytest.mark.parametrize("order", [1, -1])
def test_functions_that_share_a_static_still_do(order):
    source, target = pyir.loads(RUNTIME), pyir.loads("@count = internal global i8 0")
    for function in list(source.functions)[::order]:
        ir.copy_function(function, target)
    assert users_of_each_variable(target) == [[], ["get", "store"]]
    assert len(target.functions) == 3 and pyir.verify(target) == []


def test_each_source_and_each_target_has_statics_of_its_own():
    first, second, targets = pyir.loads(RUNTIME), pyir.loads(RUNTIME), [ir.Module(), ir.Module()]
    for target in targets:
        for source, name in ((first, "a"), (second, "b"), (first, "c")):
            ir.copy_function(source.functions["get"], target, name)
        assert users_of_each_variable(target) == [["a", "c"], ["b"]]


def test_a_copy_that_was_erased_is_made_again():
    source, target = pyir.loads(RUNTIME), ir.Module()
    ir.copy_function(source.functions["get"], target).erase()
    target.variables["count"].erase()
    ir.copy_function(source.functions["get"], target)
    assert users_of_each_variable(target) == [["get"]]


@pytest.mark.parametrize(
    "constructor",
    [
        CONSTRUCTOR,
        CONSTRUCTOR.replace("call void @store", "%f = load ptr, ptr @table\n call void %f")
        + "@table = global ptr @store",
        '@entry = global ptr @start, section ".init_array"' + CONSTRUCTOR.partition("null }]")[2],
    ],
    ids=["call", "table", "section"],
)
@pytest.mark.parametrize("copied", ["get", "set"])
def test_a_static_does_not_come_without_its_constructor(constructor, copied):
    source, target = pyir.loads(RUNTIME + constructor), ir.Module()
    with pytest.raises(pyir.IRError, match="@count, which the constructor @start may set up"):
        ir.copy_function(source.functions[copied], target)
    assert not list(target.globals)
    for name in ("start", "get"):
        ir.copy_function(source.functions[name], target)
    assert "count" in target.variables


def test_neither_module_keeps_the_other_alive():
    for dropped in range(2):
        modules = [pyir.loads(RUNTIME), ir.Module()]
        ir.copy_function(modules[0].functions["set"], modules[1])
        reference = weakref.ref(modules.pop(dropped))
        gc.collect()
        assert reference() is None


def test_a_local_alias_of_an_external_variable_gives_way_to_it():
    source = pyir.loads("@v = global i8 1\n@a = internal alias i8, ptr @v\ndefine ptr @f() { ret ptr @a }")
    target = ir.Module()
    assert ir.copy_function(source.functions["f"], target).entry.terminator.operand(0) is target.variables["v"]
    assert pyir.verify(target) == []
