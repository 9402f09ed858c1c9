"""What must stay first in a class does, whatever a policy asks, and what a library works on stays aligned."""

import pytest

import pyir
from pyir.errors import Refusal
from pyir.tools.mutate_structs import apply_plan, apply_policy, describe_structs, pack, shuffle

CLASSES = """
struct Base { char a = 1; long b = 2; virtual long get() { return b; } };
struct Left : Base { char c = 3; long d = 4; char e = 5; long f = 6;
  long get() override { return a + c + d + e * f; } };
struct Right : Base { long g = 7; long get() override { return a + g; } };
int main(int argc, char **) { Base *base = argc ? (Base *)new Left : new Right; return base->get() != 38; }
"""
LOCKED = """
#include <pthread.h>
class Counter { public: Counter() {} char tag = 1; pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER; char last = 2; };
struct Pair { char side = 0; Counter counters[2]; short n = 0; };
int main() { Pair pair; return pthread_mutex_lock(&pair.counters[1].lock) + pair.counters[1].tag - 1; }
"""


def compiled(llvm, source):
    return pyir.loads(llvm("clang-22", "-xc++", "-c", "-emit-llvm", "-", "-o", "-", input=source))


def test_base_stays_first_and_the_rest_follow_the_policy(llvm):
    module = compiled(llvm, CLASSES)
    with pytest.raises(Refusal, match="must stay first"):
        apply_plan(module, {"struct.Left": [1, 0, 2, 3, 4]})
    outcome = apply_policy(module, lambda struct: list(reversed(range(len(struct.fields)))))
    slots = {change.struct.name: change.slots for change in outcome.changed}
    assert slots == {"struct.Base": (0, 2, 1), "struct.Left": (0, 4, 3, 2, 1), "struct.Right": (0, 1)}
    assert [field.fixed for field in outcome.changed[0].struct.fields][:2] == [True, False]
    llvm("lli-22", input=pyir.dumps(module, format="bitcode"))


def test_packing_a_class_allocates_less(llvm):
    module = compiled(llvm, CLASSES)
    assert "@_Znwm(i64 noundef 56)" in pyir.dumps(module)
    apply_policy(module, pack)
    assert "@_Znwm(i64 noundef 48)" in pyir.dumps(module) and "@_Znwm(i64 noundef 56)" not in pyir.dumps(module)
    llvm("lli-22", input=pyir.dumps(module, format="bitcode"))


def test_mutex_in_a_class_that_clang_packed_stays_aligned(llvm):
    original = pyir.dumps(compiled(llvm, LOCKED))
    assert "%class.Counter = type <{" in original
    for seed in range(6):
        module = pyir.loads(original)
        assert len(apply_policy(module, shuffle(seed)).changed) == 2
        structs = {struct.name: struct for struct in describe_structs(module)}
        for name in ("class.Counter", "struct.Pair"):
            assert max(structs[name].fields, key=lambda field: field.size).offset % 8 == structs[name].size % 8 == 0
