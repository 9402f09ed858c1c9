"""What LLVM fills in, renames or refuses as it reads text."""

import pytest

import pyir
from pyir.errors import ParseError
from pyir.spec import dwarf


def subroutine(convention):
    return f"!n = !{{!0}}\n!0 = !DISubroutineType(cc: {convention}, types: null)\n"


def test_an_undeclared_intrinsic_gets_its_type_suffixes():
    module = pyir.loads("""
        declare i8 @llvm.umax.i8(i8, i8)
        define void @f(ptr %p) {
          call i8 @llvm.umax(i8 1, i8 2)
          call <2 x i16> @llvm.umax(<2 x i16> poison, <2 x i16> poison)
          call void @llvm.memset(ptr %p, i8 0, i32 1, i1 false)
          call void @llvm.va_end.p9(ptr %p)
          call target("a", i8, 1) @llvm.ssa.copy(target("a", i8, 1) poison)
          ret void
        }""")
    callees = [call.callee.name for call in list(module.functions["f"].instructions)[:-1]]
    suffixed = ["umax.i8", "umax.v2i16", "memset.p0.i32", "va_end.p0", "ssa.copy.ta_i8_1t"]
    assert callees == [f"llvm.{name}" for name in suffixed]
    assert len(module.functions) == 6


def test_a_former_dwarf_name_is_read_and_sets_the_dialect():
    module = pyir.loads(subroutine("DW_CC_LLVM_OpenCLKernel"))
    assert (module.dialect, module.named_metadata["n"][0].number("cc")) == (20, 0xC7)
    assert "cc: DW_CC_LLVM_OpenCLKernel" in pyir.dumps(module)


def test_a_constant_scalable_address_sets_the_dialect():
    assert pyir.loads("@g = global ptr getelementptr (<vscale x 1 x i8>, ptr null, i64 1)").dialect == 21


@pytest.mark.parametrize(
    ("names", "value", "release", "spelled"),
    [
        (dwarf.CALLING_CONVENTIONS, 0xC7, 20, "DW_CC_LLVM_OpenCLKernel"),
        (dwarf.CALLING_CONVENTIONS, 0xC7, 21, "DW_CC_LLVM_DeviceKernel"),
        (dwarf.CALLING_CONVENTIONS, 0xCF, 14, "207"),
        (dwarf.LANGUAGES, 0x27, 14, "39"),
        (dwarf.LANGUAGES, 0x27, 19, "DW_LANG_Zig"),
        (dwarf.LANGUAGES, 0x3D, 19, "61"),
    ],
)
def test_dwarf_names_go_by_release(names, value, release, spelled):
    assert names.spell_for(value, release) == spelled


def test_a_late_data_layout_is_refused():
    with pytest.raises(ParseError, match="must come before"):
        pyir.loads('@g = global ptr null\ntarget datalayout = "e"')


@pytest.mark.parametrize(("rest", "name"), [("", ""), ("declare void @f()", "a")])
def test_an_index_alone_has_no_source_file(rest, name):
    assert pyir.loads(f'source_filename = "a"\n^0 = flags: 1\n{rest}').source_filename == name
