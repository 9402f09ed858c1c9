"""Retired instruction records, and exception handling from before landing pads."""

import pytest
from old_bitcode import Old, lines

import pyir


def defined(release, result, *params):
    """A module whose value 0 is @f. The types are given by name, with `*` for a pointer."""
    old = Old(release)
    types = [
        old.pointer(getattr(old, name[:-1])) if name[-1] == "*" else getattr(old, name) for name in (result, *params)
    ]
    old.function("f", *types, defined=True)
    return old


def body(load, old):
    return lines(load(old).functions["f"])


def test_absolute_numbers_reach_backwards_and_forwards(load):
    old = defined(32, "i32", "i32")
    old.body((11, 1), (16, old.i32, 1, 0, 4, 1), (9, 2, 1, 32), (2, 2, 1, 0), (11, 1, 2, 3), (10, 4), blocks=3)
    assert body(load, old)[2:6] == [
        "%3 = phi i32 [ %0, %1 ], [ %5, %2 ]",
        "%4 = icmp eq i32 %3, %0",
        "%5 = add i32 %3, %0",
        "br i1 %4, label %2, label %6",
    ]


@pytest.mark.parametrize("release", [27, 36])
def test_memory_records_without_types(load, release):
    old = defined(release, "void", "i32*", "i1")

    def at(number, size):
        return number if release < 33 else size - number

    old.body(
        (20, at(1, 3), 3, 0),
        (30, at(1, 4), at(3, 4)),
        (4, at(4, 5), at(3, 5)),
        (5, at(4, 6), at(5, 6), at(2, 6)),
        (24, at(6, 7), at(3, 7), 3, 1),
        (21, at(3, 7), at(1, 7), 2, 0),
        (10,),
    )
    assert body(load, old)[:-1] == [
        "%3 = load i32, i32* %0, align 4",
        "%4 = getelementptr inbounds i32, i32* %0, i32 %3",
        "%5 = getelementptr i32, i32* %4, i32 %3",
        "%6 = select i1 %1, i32* %4, i32* %5",
        "store volatile i32 %3, i32* %6, align 4",
        "store i32 %3, i32* %0, align 2",
    ]


def test_alloca_malloc_and_free(load):
    old = defined(27, "void", "i32")
    pointer = old.pointer(old.double)
    old.body((19, pointer, 1, 4), (17, pointer, 1, 0), (18, 3), (10,))
    assert body(load, old)[:-1] == [
        "%2 = alloca double, i32 %0, align 8",
        "%3 = zext i32 %0 to i64",
        "%4 = mul i64 %3, ptrtoint (double* getelementptr (double, double* null, i32 1) to i64)",
        "%5 = call i8* @malloc(i64 %4)",
        "%6 = bitcast i8* %5 to double*",
        "%7 = bitcast double* %6 to i8*",
        "call void @free(i8* %7)",
    ]


def test_several_results(load):
    old = Old(27)
    old.function("f", old.struct(old.i32, old.i8), old.i8, defined=True)
    old.body((22, 0, 0, 0, 1), (25, 2, 0), (10, 3, 1))
    assert body(load, old)[1:] == [
        "%3 = extractvalue { i32, i8 } %2, 0",
        "%4 = insertvalue { i32, i8 } undef, i32 %3, 0",
        "%5 = insertvalue { i32, i8 } %4, i8 %0, 1",
        "ret { i32, i8 } %5",
    ]


def test_a_lane_defined_later_has_no_type(load):
    old = Old(32)
    old.function("f", old.i32, old.vector(2, old.i32), old.i32, defined=True)
    old.body((11, 2), (6, 1, 5), (7, 1, 3, 5), (10, 3), (2, 2, 2, 0), (11, 1), blocks=3)
    assert body(load, old)[2:4] == [
        "%4 = extractelement <2 x i32> %0, i32 %7",
        "%5 = insertelement <2 x i32> %0, i32 %4, i32 %7",
    ]


@pytest.mark.parametrize(
    ("tail", "orderings", "has_pair"),
    [
        ((5, 1), "acq_rel acquire", False),
        ((6, 1, 2), "seq_cst monotonic", False),
        ((4, 1, 2, 0), "release monotonic", True),
    ],
)
def test_cmpxchg_and_atomic_store(load, tail, orderings, has_pair):
    old = defined(32, "void", "i32*", "i32")
    old.body((37, 1, 2, 2, 0, *tail), (42, 1, 2 if has_pair else 3, 3, 0, 4, 0), (10,))
    exchange, *rest, store, _ = body(load, old)
    assert exchange.startswith(f"%3 = cmpxchg i32* %0, i32 %1, i32 %1 {orderings}")
    assert rest == ([] if has_pair else ["%4 = extractvalue { i32, i1 } %3, 0"])
    assert store == f'store atomic i32 %{1 if has_pair else 4}, i32* %0 syncscope("singlethread") release, align 4'


def test_a_bitcast_between_address_spaces(load):
    old = defined(33, "void", "i8*")
    old.body((3, 1, old.pointer(old.i8, 3), 11), (10,))
    assert body(load, old)[:2] == ["%2 = ptrtoint i8* %0 to i64", "%3 = inttoptr i64 %2 to i8 addrspace(3)*"]


def switch_of_ranges(type, *items):
    old = defined(33, "void", type)
    old.body((12, 0x4B5 << 16 | 0x1234, getattr(old, type), 1, 1, 1, *items, 2), (10,), (10,), blocks=3)
    return old


def test_case_ranges(load):
    switch = next(load(switch_of_ranges("i8", 2, 1, 3, 0, 8, 12)).functions["f"].instructions)
    assert [case.value for case, _ in switch.cases] == [-1, 4, 5, 6]


def test_a_huge_case_range_is_refused():
    with pytest.raises(pyir.Error, match="expands to more than"):
        switch_of_ranges("i64", 1, 0, 0, 1 << 60).load()


def with_pads(second_personality):
    old = defined(32, "void")
    old.function("personality", old.i32, vararg=1)
    old.function("other", old.i32, vararg=1)
    pair = old.struct(old.bytes, old.i32)
    old.body(
        (13, 0, 0, 1, 2, 0),
        (13, 0, 0, 1, 3, 0),
        (40, pair, 1, 1, 0),
        (39, 3),
        (40, pair, second_personality, 1, 0),
        (39, 4),
        blocks=4,
    )
    return old


def test_the_personality_moves_from_the_pads_to_the_function(load):
    assert load(with_pads(1)).functions["f"].personality.name == "personality"
    with pytest.raises(pyir.Error, match="different personalities"):
        with_pads(2).load()


def test_selectors_become_landing_pads(load):
    old = defined(29, "i32")
    exception = old.function("llvm.eh.exception", old.bytes)
    selector = old.function("llvm.eh.selector", old.i32, old.bytes, old.bytes, vararg=1)
    personality = old.function("personality", old.i32)
    caught, allowed = old.variable("caught", old.i8), old.variable("allowed", old.i8)
    cast = old.constant(old.bytes, 11, 11, old.pointer(old.signature(old.i32)), personality)
    two, zero = old.int(old.i32, 2), old.int(old.i32, 0)
    first = old.count
    old.body(
        (13, 0, 0, 1, 1, 0),
        (16, old.i32, two, 0, two, 0),
        (34, 0, 0, exception),
        (11, 2),
        (34, 0, 0, selector, first + 2, cast, caught, two, allowed, zero),
        (10, first + 3),
        blocks=3,
    )
    module = load(old)
    function = module.functions["f"]
    assert [each.name for each in module.functions] == ["f", "personality"]
    assert function.personality.operands[0].name == "personality"
    text = " ".join(lines(function))
    assert "%4 = landingpad { i8*, i32 } cleanup catch i8* @caught filter [1 x i8*] [i8* @allowed] store" in text
    assert "%6 = phi i32 [ 2, %3 ], [ 2, %0 ]" in text
    assert text.endswith(
        "%10 = load { i8*, i32 }, { i8*, i32 }* %1, align 8 %11 = extractvalue { i8*, i32 } %10, 1 ret i32 %11"
    )


def test_unwind_resumes_what_was_caught(load):
    old = defined(27, "void")
    old.body((13, 0, 0, 1, 2, 0), (10,), (14,), blocks=3)
    function = load(old).functions["f"]
    slot, *_, resume = function.instructions
    assert (resume.opcode, resume.value.pointer) == ("resume", slot)
    assert function.personality.name == "__gcc_personality_v0"


def test_the_resume_intrinsic(load):
    old = defined(29, "void", "i8*", "i32")
    old.body((34, 0, 0, old.function("llvm.eh.resume", old.void, old.bytes, old.i32), 2, 3), (15,))
    assert body(load, old)[-2:] == ["%5 = insertvalue { i8*, i32 } %4, i32 %1, 1", "resume { i8*, i32 } %5"]
