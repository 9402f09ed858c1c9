"""Dropped modules are freed, and the host's collector behaves as it would without pyir."""

import subprocess
import sys

import pytest

import pyir

PRELUDE = """
import gc, threading, weakref, pyir
body = "".join(f"  %v{i + 1} = add i32 %v{i}, %v0\\n" for i in range(200))
text = "".join(f"define i32 @f{n}(i32 %v0) {{\\n{body}  ret i32 %v200\\n}}\\n" for n in range(200))
original = pyir.loads(text)
data = pyir.dumps(original, format="bitcode")
class Cycle:
    def __init__(self):
        self.me = self
"""
pytestmark = pytest.mark.skipif(sys.implementation.name != "cpython", reason="pyir pauses only CPython's collector")


def run(script):
    done = subprocess.run([sys.executable, "-c", PRELUDE + script], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.split()


@pytest.mark.parametrize("make", ["pyir.loads(data)", "original.clone()"])
def test_a_loop_holds_few_modules_and_frees_the_hosts_garbage(make):
    alive, garbage = run(f"""
cycle = Cycle()
garbage = weakref.ref(cycle)
gc.collect()  # Only a full collection finds it now.
del cycle
modules, most = weakref.WeakSet(), 0
for _ in range(9):
    module = {make}
    modules.add(module)
    most = max(most, len(modules))
print(most, garbage() is None)
""")
    assert int(alive) <= 4 and garbage == "True"


def test_threads_that_keep_the_collector_paused_do_not_starve_it():
    assert run("""
modules = weakref.WeakSet()
def work():
    for _ in range(6):
        modules.add(pyir.loads(data))
threads = [threading.Thread(target=work) for _ in range(3)]
[thread.start() for thread in threads]
[thread.join() for thread in threads]
print(len(modules) < 12, gc.get_threshold()[0] < 10_000)
""") == ["True", "True"]


def test_a_collector_that_is_off_or_frozen_stays_so():
    assert run("""
frozen = weakref.ref(Cycle())
gc.freeze()
for _ in range(3):
    pyir.loads(data)
gc.disable()
garbage = weakref.ref(Cycle())
for _ in range(3):
    pyir.loads(data)
print(frozen() is not None, garbage() is not None, gc.isenabled())
""") == ["True", "True", "False"]


def test_what_the_host_sets_during_a_pause_stays():
    assert run("""
from pyir._fast.collector import collector_paused
with collector_paused():
    gc.disable()
    gc.set_threshold(1234)
print(gc.isenabled(), gc.get_threshold()[0])
""") == ["False", "1234"]


@pytest.mark.parametrize("source", ["data", "text"] if pyir.COMPILED else ["data"])
def test_a_loop_of_loads_does_not_grow(source):
    first, last = run(f"""
import sys
for turn in range(9):
    module = pyir.loads({source})
    if turn in (2, 8):
        print(sys.getallocatedblocks())
""")
    assert int(last) < 1.7 * int(first)


def test_modules_that_refer_to_themselves_do_not_pile_up():
    assert run("""
modules = weakref.WeakSet()
for _ in range(12):
    module = pyir.loads(data)
    module.me = module
    modules.add(module)
print(len(modules) < 8)
""") == ["True"]


@pytest.mark.parametrize(
    "part, use, wanted",
    [
        ("function.get('v7')", "kept.function.name, kept.next.name", ["f3", "v8"]),
        ("function.get('v7').operands", "kept[0].name, kept[0].module.functions['f9'].name", ["v6", "f9"]),
        ("function.value_type", "len(kept.module.functions), kept.result", ["200", "i32"]),
        ("module.named_metadata['n'][0]", "kept[0][0], len(kept)", ["text", "1"]),
    ],
)
def test_a_part_that_outlives_its_module_stays_whole(part, use, wanted):
    script = f"""
module = pyir.loads(data)
module.named_metadata["n"] = [pyir.ir.MDTuple([pyir.ir.MDTuple(["text"])])]
function = module.functions["f3"]
kept = {part}
del module, function
pyir.loads(data)
gc.collect()
print({use})
"""
    assert run(script) == wanted


def test_what_the_host_hangs_on_a_module_is_finalised():
    assert (
        run("""
class Guest:
    def __del__(self):
        print(len(self.module.functions))
for _ in range(2):
    module = pyir.loads(data)
    module.guest = Guest()
    module.guest.module = module
    del module
    gc.collect()
    print("collected")
""")
        == ["200", "collected"] * 2
    )


def test_a_small_load_amid_other_work_is_not_taken_for_the_owner_of_its_objects():
    """If it were, each later load would scan them all in trying to free it."""
    assert run("""
from pyir._fast import collector
collector._uncounted = 0  # No collection is due.
with collector.collector_paused():
    made = [Cycle() for _ in range(30_000)]
    small = pyir.loads("declare void @f()")
    print(any(entry.objects.owner is small for entry in collector._entries))
""") == ["False"]
