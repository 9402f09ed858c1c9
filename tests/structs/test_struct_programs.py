"""C and C++ programs print the same after each policy, and get the verdicts that their structs' names ask for."""

import re
from pathlib import Path

import pytest

import pyir
from pyir.tools.mutate_structs import apply_plan, apply_policy, drop_dead_then, pack, shuffle

PROGRAMS = sorted((Path(__file__).parent / "programs").glob("*.c*"))
UNSAFE_IN_TRAPS = {
    "trap-abi": "small mixed div_t",
    "trap-bytes": "hashed saved part",
    "trap-container-of": "item opts",
    "trap-libc": "tm",
    "trap-prefix": "a hdr",
    "trap-union": "parts flex",
}


def check_verdicts(source, structs):
    verdicts = {struct.name.partition(".")[2]: struct.safe for struct in structs}
    expected = {name: name.startswith("ok_") for name in verdicts if name.startswith(("ok_", "no_"))}
    expected.update(dict.fromkeys(UNSAFE_IN_TRAPS.get(source.stem, "").split(), False))
    if source.stem.startswith("safe-"):
        expected = dict.fromkeys(re.findall(r"^struct (\w+) \{", source.read_text(), re.M), True)
        assert all(struct.packed_size < struct.size for struct in structs)
    assert expected and {name: verdicts[name] for name in expected} == expected


def check_places(structs):
    reasons = [reason for struct in structs if ".no_" in struct.name for reason in struct.reasons]
    reasons += [struct.reasons[0] for struct in structs if struct.name in ("union.anon", "struct.flex")]
    in_source = [reason for reason in reasons if not reason.function.startswith("_ZT")]  # A thunk has no lines.
    assert [reason for reason in in_source if not (reason.instruction and reason.line)] == []


def builds_of(source):
    if source.stem == "members":  # The library's headers are slow to compile.
        return [(22, "O0")]
    if source.stem.startswith("overrun-"):  # These have no meaning once they are optimised.
        return [(22, "O0")]
    if source.stem.startswith(("safe-", "trap-")):
        return [(14, "O0"), (22, "O0"), (14, "O2"), (22, "O2")]
    if source.stem in ("merged", "optimised"):
        return [(22, "O0"), (14, "O2"), (22, "O2")]
    if source.stem in (
        "collections",
        "habits",
        "records",
        "hiding",
        "overlays",
        "overlaid-arrays",
        "virtuals",
        "virtual-traps",
        "class-pools",
        "class-rooms",
    ):
        return [(14, "O0"), (22, "O0")]
    return [(14, "O0"), (22, "O0"), (14, "O2")]  # Optimised by 22, they have few structs left.


@pytest.mark.parametrize(
    ("source", "release", "level"),
    [(source, *build) for source in PROGRAMS for build in builds_of(source)],
    ids=lambda each: getattr(each, "stem", each),
)
def test_program_prints_the_same(llvm, source, release, level):
    # Each release and each level meets both policies, and is built with and without debug info.
    debug = (release == 22) == (level == "O0")
    options = (f"-{level}", "-g" if debug else "-g0", "-w", "-c", "-emit-llvm")
    bitcode = llvm(f"clang-{release}", *options, source, "-o", "-")
    module = pyir.loads(bitcode)
    outcome = apply_policy(module, shuffle(1) if debug else drop_dead_then(pack))
    if level == "O0":
        check_verdicts(source, outcome.structs)
        if debug:
            check_places(outcome.structs)
    if not outcome.changed:
        assert not (level == "O0" and source.stem.startswith("safe-"))
        assert pyir.dumps(module) == pyir.dumps(pyir.loads(bitcode))
        return
    assert pyir.verify(module) == []
    run = (f"lli-{release}", "-O0")
    assert llvm(*run, input=pyir.dumps(module, format="bitcode")) == llvm(*run, input=bitcode)


def linked(llvm, folder, release, sources):
    units = [folder / f"{number}.bc" for number in range(len(sources))]
    for unit, source in zip(units, sources):
        llvm(f"clang-{release}", "-gdwarf-4", "-c", "-emit-llvm", "-xc", "-", "-o", unit, input=source)
    return pyir.loads(llvm(f"llvm-link-{release}", *units, "-o", "-"))


LINKED = (
    """
    struct first { char a; long b; short c; };
    long second(void);
    int main(void) { struct first f; f.a = f.b = f.c = 1; return f.a + f.b + f.c + second(); }
    """,
    """
    struct second { char x; long y; short z; };
    typedef struct { char m; double n; short o; struct second *other; } *handle;
    long second(void) {
      handle h = __builtin_malloc(sizeof *h);
      h->other = __builtin_calloc(1, sizeof *h->other);
      return h->other->y;
    }
    """,
)


@pytest.mark.parametrize("release", [14, 22])
def test_debug_info_follows_structs_that_are_merged_or_nameless(llvm, tmp_path, release):
    module = linked(llvm, tmp_path, release, LINKED)
    assert len(apply_policy(module, pack).changed) == 2
    members = re.findall(r'DW_TAG_member, name: "(\w+)".*?(?:offset: (\d+))?\)', pyir.dumps(module))
    offsets = {name: int(bits or 0) // 8 for name, bits in members}
    assert offsets == {"b": 0, "c": 8, "a": 10, "y": 0, "z": 8, "x": 10, "n": 0, "other": 8, "o": 16, "m": 18}


MERGED = (
    """
    struct apple { char a; long b; char c; };
    long other(void);
    void stop(void) {}
    int main(void) { struct apple apple = {1, 2, 3}; return apple.a + apple.b + apple.c + other(); }
    """,
    """
    #define BODY { char a; long b; char c; }
    #define SET(s) ((s).a = 4, (s).b = 5, (s).c = 6)
    struct pear BODY pear = {4, 5, 6}, pears[2] = {{1}, {4, 5, 6}}, unused = {4, 5, 6};
    struct crate { long id; struct pear pear; } crate = {1, {4, 5, 6}};
    struct wrap { struct pear pear; } wrap = {{4, 5, 6}};
    struct lime BODY lime = {4, 5, 6};
    struct plum BODY **plums;
    struct fig BODY;
    void *fig, stop(void);
    long other(void) {
      struct plum *plum = __builtin_malloc(sizeof *plum), *one[] = {plum};
      struct pear *inner = &wrap.pear;
      plums = one; fig = __builtin_malloc(sizeof(struct fig)); SET(*plum); SET(*(struct fig *)fig);
      stop();
      return pear.b + pears[1].b + lime.a + inner->b;
    }
    """,
)


@pytest.mark.parametrize("release", [14, 22])
def test_debugger_shows_the_right_values_of_merged_structs(llvm, tmp_path, release):
    module = linked(llvm, tmp_path, release, MERGED)
    assert apply_policy(module, pack).changed
    pyir.save(module, tmp_path / "packed.bc")
    llvm(f"clang-{release}", "packed.bc", "-o", "app", cwd=tmp_path)
    shown = ["pear", "pears[1]", "unused", "crate.pear", "lime", "(**plums)", "(*(struct fig *)fig)", "(*inner)"]
    # Where clang left no trace of `struct wrap`, the variable may be "optimised out", but not wrong.
    prints = [f'printf "<%d %ld %d>", {each}.a, {each}.b, {each}.c' for each in (*shown, "wrap.pear")]
    commands = ["break stop", "run", "up", *prints, "echo done"]
    output = llvm("gdb", "-batch", *[f"-ex={each}" for each in commands], "app", cwd=tmp_path).decode()
    values = re.findall(r"<(-?\d+ -?\d+ -?\d+)>", output)
    assert set(values) == {"4 5 6"} and len(values) >= len(shown) + (release == 14)


def test_tracked_assignment_follows_a_first_field(llvm):
    source = """
    struct r { long id; int a[4]; char z; };
    __attribute__((noinline)) long use(struct r *p) { return p->z + p->id++ + p->a[1]; }
    int main(int argc) { struct r r; r.id = 1; r.a[1] = argc; r.z = 3; return use(&r); }"""
    module = pyir.loads(llvm("clang-22", "-O2", "-g", "-w", "-c", "-emit-llvm", "-xc", "-", "-o", "-", input=source))
    apply_plan(module, {"struct.r": [1, 2, 0]})
    (assignment,) = re.findall(r"#dbg_assign\(i64 1, .*", pyir.dumps(module))
    assert "fragment, 64, 64" in assignment and "DW_OP_plus_uconst, 8" in assignment
