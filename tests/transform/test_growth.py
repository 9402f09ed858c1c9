"""Passes and edits over one wide table, phi or block take work in step with its width."""

import gc
import sys
import tracemalloc

import pytest

import pyir
from pyir._fast.build import COMPILED
from pyir.analysis import CallGraph
from pyir.tools.level_raise import raise_module
from pyir.transform import mem2reg, remove_dead_code

NARROW, WIDE = 60, 240
OBJECTS = "%S = type { i32, i32 }\n@g = global [999 x %S] zeroinitializer\ndeclare ptr @h()\n"


def lines(pattern, n, separator="\n"):
    return separator.join(pattern.replace("#", str(i)).replace("$", str(8 * i + 4)) for i in range(n))


def functions(n):
    table = f"@t = global [{n} x ptr] [{lines('ptr @f#', n, ', ')}]"
    return lines("define internal void @f#(ptr %p) { ret void }", n) + f"\n{table}\n"


def assembly(n):
    calls = lines('call void asm "nop #", ""()', n)
    return functions(n) + f"define void @a() {{\n{calls}\nret void }}"


def addresses(n):
    return OBJECTS + f"@t = global [{n} x ptr] [{lines('ptr getelementptr (i8, ptr @g, i64 $)', n, ', ')}]"


def phi(n, value, code="br label %z", type="ptr", end="", reached=None):
    return f"""{OBJECTS}
    define {type} @f(i32 %x) personality ptr @h {{
      %a = alloca [999 x %S]
      switch i32 %x, label %b0 [{lines("i32 #, label %b#", reached or n)}]
      {lines(f"b#: {code}", n)}
    z:
      %r = phi {type} {lines(f"[{value}, %b#]", n, ", ")}
      {"store i64 0, ptr %r" if type == "ptr" else ""}
      ret {type} %r
      {end}
    }}"""


def offsets(n, reached=None):
    return phi(n, "%v#", "%v# = getelementptr i8, ptr %a, i64 $\nbr label %z", reached=reached)


def half_dead(n):
    return offsets(n, n // 2)


def constants(n):
    return phi(n, "getelementptr (i8, ptr @g, i64 $)")


def retired(n):
    return phi(n, "mul (i64 ptrtoint (ptr @g to i64), i64 $)", type="i64")


def invokes(n):
    pad = "l: landingpad i32 cleanup\nunreachable"
    return phi(n, "%v#", "%v# = invoke ptr @h() to label %z unwind label %l", end=pad)


def stores(n):
    return f"define void @f(ptr %p) {{\n{lines('store i32 #, ptr %p', n)}\nret void }}"


def with_variables(n, *parts):
    """`#` is the number of a step, and `^` that of the next."""
    steps = [part.replace("#", str(i)).replace("^", str(i + 1)) for part in parts for i in range(n)]
    code = "\n".join(steps).replace("LAST", str(n))
    slots = lines("%x# = alloca i32\nstore i32 #, ptr %x#", n + 1)
    return f"define void @f(i1 %c) {{\n{slots}\nbr label %a0\n{code}\na{n}: br label %z0\nz{n}: ret void }}"


def nested_loops(n):
    text = with_variables(n, "a#: load i32, ptr %x0\nstore i32 #, ptr %x0\nbr label %a^")
    latches = "".join(f"z{i}: br i1 %c, label %a{n - 1 - i}, label %z{i + 1}\n" for i in range(n))
    return text.replace(f"z{n}:", f"{latches}z{n}:")


def long_lives(n):
    branch = "a#: br i1 %c, label %t#, label %a^\nt#: store i32 0, ptr %x#\nbr label %a^"
    return with_variables(n, branch, "z#: load i32, ptr %x#\nbr label %z^")


def nested_branches(n):
    branch = "a#: br i1 %c, label %t#, label %a^\nt#: store i32 0, ptr %x#\nbr label %u#"
    return with_variables(n, branch + "\nu#: load i32, ptr %x#\nbr label %z0", "z#: br label %z^")


def copies(n):
    return with_variables(n, "a#: %v# = load i32, ptr %x^\nstore i32 %v#, ptr %x#\nbr label %a^", "z#: br label %z^")


def address_taken(module):
    graph = CallGraph(module)
    assert all(graph.is_address_taken(function) for function in module.functions)


def replace(module):
    for function in module.functions:
        function.replace_all_uses_with(module.declare(f"{function.name}.new", function.function_type))


def to_typed(module):
    pyir.convert(module, 14)


def to_newer(module):
    pyir.convert(module, 22)


def split(module):
    for instruction in module.functions["f"].instructions:
        if instruction.opcode in ("store", "br"):
            instruction.block.split(instruction)


def look_up(module):
    blocks = module.functions["f"].blocks
    for block in blocks["z"].predecessors:
        assert blocks["z"].first.value_from(blocks[block.name]) is block.instructions[0]


def work(job, text, width):
    """How many lines the job runs, and how many take memory for about a width of pointers, as a copy does."""
    module, counts, held = pyir.loads(text), [0, 0], [0]

    def trace(frame, event, argument):
        now, peak = tracemalloc.get_traced_memory()
        counts[0] += 1
        counts[1] += peak - held[0] > 7 * width
        held[0] = now
        tracemalloc.reset_peak()
        return trace

    previous, was_collecting = sys.gettrace(), gc.isenabled()
    gc.disable()
    tracemalloc.start()
    sys.settrace(trace)
    try:
        job(module)
    finally:
        sys.settrace(previous)
        tracemalloc.stop()
        if was_collecting:
            gc.enable()
    return counts


@pytest.mark.parametrize(
    "job, shape",
    [
        (address_taken, functions),
        (replace, functions),
        (split, stores),
        (split, offsets),
        (look_up, offsets),
        *((raise_module, shape) for shape in (addresses, offsets)),
        *((remove_dead_code, shape) for shape in (assembly, half_dead)),
        *((to_typed, shape) for shape in (constants, invokes)),
        (to_newer, retired),
        *((mem2reg, shape) for shape in (nested_loops, long_lives, nested_branches, copies)),
    ],
)
def test_work_grows_linearly(job, shape):
    job(pyir.loads(shape(4)))  # Imports and caches are paid for once.
    (few_lines, few_copies), (more_lines, more_copies) = (work(job, shape(n), WIDE) for n in (NARROW, WIDE))
    assert more_lines < 1.1 * WIDE / NARROW * few_lines
    if not COMPILED:  # There, all that compiled code takes would count for the line that called it.
        assert more_copies < few_copies + WIDE / 2


def test_a_wide_phi_finds_its_entries_between_edits():
    function = pyir.loads(offsets(40)).functions["f"]
    node, (first, second, third) = function.blocks["z"].first, function.blocks[1:4]
    assert node.entries_for(second) == [1]
    node.add_incoming(node.operand(1), second)
    assert node.entries_for(second) == [1, 40]
    node.replace_incoming_block(second, third)
    assert (node.entries_for(second), node.entries_for(third)) == ([], [1, 2, 40])
    node.remove_incoming(first)
    assert node.entries_for(third) == [0, 1, 39]
    assert [node.blocks[index] for index in (0, 1, 39)] == [third] * 3
    assert node.value_from(third).name == "v1"
