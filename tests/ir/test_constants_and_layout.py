import math
import struct

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pyir
from pyir import ir
from pyir.ir.floats import from_float, to_float

X86_64 = "e-m:e-p270:32:32-i64:64-i128:128-f80:128-n8:16:32:64-S128"
I386 = "e-m:e-p:32:32-f64:32:64-f80:32-n8:16:32-S128"


@given(st.integers(1, 200), st.integers())
def test_integers_wrap_and_intern(bits, number):
    type = ir.Module().types.int(bits)
    constant = ir.const_int(type, number)
    assert constant.unsigned == number % 2**bits
    assert -(2 ** (bits - 1)) <= constant.signed < 2 ** (bits - 1)
    assert constant is ir.const_int(type, constant.signed) is ir.const_int(type, constant.unsigned)


@pytest.mark.parametrize("kind, code", [("half", "e"), ("float", "f"), ("double", "d")])
@given(number=st.floats(allow_nan=False) | st.floats(-7e4, 7e4) | st.floats(-1e-4, 1e-4))
def test_floats_round_as_the_hardware_does(kind, code, number):
    try:
        packed = struct.pack(f"<{code}", number)
    except OverflowError:
        packed = struct.pack(f"<{code}", math.copysign(math.inf, number))
    bits = from_float(kind, number)
    assert bits == int.from_bytes(packed, "little")
    assert to_float(kind, bits) == struct.unpack(f"<{code}", packed)[0]


@pytest.mark.parametrize("kind", ["x86_fp80", "fp128", "ppc_fp128"])
@given(number=st.floats(allow_nan=False))
def test_wide_floats_hold_any_double(kind, number):
    assert to_float(kind, from_float(kind, number)) == number


def test_python_values_go_both_ways():
    module = pyir.loads("@g = global { [2 x i8], <2 x float>, ptr, [2 x i1], ptr } zeroinitializer")
    variable = module.variables["g"]
    assert variable.initializer.to_python() == (b"\0\0", [0.0, 0.0], None, [0, 0], None)
    value = (b"ok", [1.5, -2.0], None, [1, 0], variable)
    variable.initializer = ir.constant(variable.value_type, value)
    assert variable.initializer.to_python() == value
    assert 'c"ok", <2 x float> <float 1.500000e+00, float -2.000000e+00>, ptr null' in str(module)


def test_a_huge_zeroinitializer_is_not_expanded():
    module = pyir.loads("@g = global [4000000000 x [4000000000 x i32]] zeroinitializer")
    with pytest.raises(pyir.IRError, match="too large"):
        module.variables["g"].initializer.to_python()


TYPES = [
    "i1", "i24", "i64", "i128", "i200", "x86_fp80", "double", "ptr", "<3 x float>", "<5 x i1>", "[3 x i24]", "{}",
    "{ i8, i64, i8 }", "<{ i8, i64 }>", "{ i8, { i16, double }, [0 x i128] }", "{ i8, x86_fp80 }",
]  # fmt: skip


@pytest.mark.parametrize("layout", ["", X86_64, I386, "E-p:16:8-i32:16-a:32", "e-i64:64-v96:32-a:0:32"])
def test_sizes_and_alignments_are_llvms(llvm, layout):
    source = f'target datalayout = "{layout}"\n' + "".join(
        f"@t{n} = external global {type}\n"
        f"@size{n} = global i64 ptrtoint (ptr getelementptr ({type}, ptr null, i32 1) to i64)\n"
        f"@align{n} = global i64 ptrtoint (ptr getelementptr ({{ i8, {type} }}, ptr null, i32 0, i32 1) to i64)\n"
        for n, type in enumerate(TYPES)
    )
    module = pyir.loads(llvm("opt-22", "-S", "-passes=globalopt", input=source))
    for n, variable in enumerate(pyir.loads(source).variables[f"t{n}"] for n in range(len(TYPES))):
        ours = variable.module.data_layout
        theirs = [module.variables[f"{what}{n}"].initializer.value for what in ("size", "align")]
        assert [ours.size_of(variable.value_type), ours.align_of(variable.value_type)] == theirs, TYPES[n]


def test_offsets_lead_back_to_fields():
    module = pyir.loads(f'target datalayout = "{X86_64}"\n%s = type {{ i8, [2 x {{ i16, i32 }}], ptr }}')
    layout, outer, types = module.data_layout, module.types["s"], module.types
    assert layout.struct_layout(outer).offsets == (0, 4, 24)
    assert layout.path_at(outer, 17) == ([1, 1, 1], types.i32, 1)
    assert layout.path_at(outer, 2) == ([], outer, 2)
    assert layout.offset_of(outer, [1, 1, 1]) == 16
    outer.set_body([types.i8])
    assert layout.size_of(outer) == 1


def test_deep_and_circular_structs():
    module = ir.Module()
    inner = module.types.i32
    for _ in range(5000):
        inner = module.types.named_struct("link", [inner])
    assert module.data_layout.size_of(inner) == 4
    assert module.clone().types["link.4999"].fields[0].name == "link.4998"
    circle = module.types.named_struct("circle")
    circle.set_body([circle])
    assert not module.data_layout.is_sized(circle)


@pytest.mark.parametrize("text", ["x", "p:0:8", "i32:12", "i32", "e--m:e", "p:99999999999:8"])
def test_a_malformed_layout_is_refused(text):
    with pytest.raises(pyir.IRError, match="data layout"):
        ir.DataLayout(text)
