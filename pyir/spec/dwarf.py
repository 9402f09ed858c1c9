"""The names that debug information gives to numbers: DWARF's, and LLVM's own.

The IR stores the numbers. Each table maps both ways: `TAGS.values["DW_TAG_member"]` and `TAGS.names[13]`.
A number with no name is written as a number.
"""

from __future__ import annotations

from collections.abc import Sequence

from .releases import STILL, Feature


class Names:
    """An enumeration, listed as in C: a name without `=value` is one more than the name before it.

    `since` has, for a range of values, the first release that is known to name them. `former` has the names that
    were later changed, each with its value and the last release that used it.
    """

    def __init__(
        self,
        prefix: str,
        listing: str,
        *,
        since: dict[int, str] | None = None,
        former: dict[str, tuple[int, int]] | None = None,
    ) -> None:
        self.prefix = prefix
        self.former = former or {}
        self.values: dict[str, int] = {}
        value = -1
        for entry in listing.split():
            name, _, number = entry.partition("=")
            value = int(number, 0) if number else value + 1
            self.values[prefix + name] = value
        self.names: dict[int, str] = {value: name for name, value in self.values.items()}
        self.since = {
            self.values[prefix + name]: release for release, names in (since or {}).items() for name in names.split()
        }

    def spell(self, value: int) -> str:
        return self.names.get(value) or str(value)

    def number_of(self, word: str) -> int | None:
        return self.former[word][0] if word in self.former else self.values.get(word)

    def shown(self, value: int) -> str | int:
        """What a user reads: the name, "" for a zero that has none, or else the number."""
        return self.names.get(value) or value or ""

    def spell_for(self, value: int, release: int) -> str:
        """What that release can read: every one takes a number for a name that it lacks."""
        if release < self.since.get(value, 0):
            return str(value)
        for name, (known, until) in self.former.items():
            if value == known and release <= until:
                return name
        return self.spell(value)


class FlagWords(str):
    """Flags as LLVM spells them: "DIFlagPublic | DIFlagVirtual", or "" for none.

    `in` tests for one whole flag, `|` adds flags, and `-` takes them away.
    """

    __slots__ = ()

    def _words(self) -> list[str]:
        return [word.strip() for word in self.split("|") if word.strip()]

    def __contains__(self, word: object) -> bool:
        return word in self._words()

    def __or__(self, other: str) -> FlagWords:
        if not isinstance(other, str):
            return NotImplemented
        return FlagWords(" | ".join(dict.fromkeys(self._words() + FlagWords(other)._words())))

    def __sub__(self, other: str) -> FlagWords:
        if not isinstance(other, str):
            return NotImplemented
        return FlagWords(" | ".join(word for word in self._words() if word not in FlagWords(other)))


class Flags(Names):
    """A set of bits. `groups` are masks whose bits are named together, and are spelled first.

    `retired` has the flags whose bits now have another name or none, each with its bit and its first and last release.
    """

    def __init__(
        self,
        prefix: str,
        listing: str,
        groups: tuple[int, ...] = (),
        since: dict[int, str] | None = None,
        retired: tuple[tuple[str, int, int, int], ...] = (),
    ) -> None:
        super().__init__(prefix, listing, since=since)
        self.retired = {
            prefix + name: (bit, Feature(f"'{prefix}{name}'", since=first, until=last))
            for name, bit, first, last in retired
        }
        self._masks = groups + tuple(value for value in self.names if value.bit_count() == 1)

    def split(self, value: int) -> tuple[list[str], int]:
        """The names of the flags in `value`, in LLVM's order, and the bits that have no name."""
        found = []
        for mask in self._masks:
            part = value & mask
            if part and part in self.names and (mask != _INDIRECT_VIRTUAL_BASE or part == mask):
                found.append(self.names[part])
                value ^= part
        return found, value

    def spell(self, value: int) -> str:
        return self.spell_for(value, STILL)

    def number_of(self, word: str) -> int | None:
        return self.retired[word][0] if word in self.retired else self.values.get(word)

    def shown(self, value: int) -> FlagWords:
        return FlagWords(self.spell(value) if value else "")

    def spell_for(self, value: int, release: int) -> str:
        unnamed = value & sum(bit for bit, first in self.since.items() if release < first)
        found, rest = self.split(value ^ unnamed)
        rest |= unnamed
        for name, (bit, row) in self.retired.items():
            if rest & bit and row.exists_in(release):
                found.append(name)
                rest ^= bit
        if rest or not found:
            found.append(str(rest))
        return " | ".join(found)


TAGS = Names(
    "DW_TAG_",
    """
    null=0x0 array_type class_type entry_point enumeration_type formal_parameter imported_declaration=0x8
    label=0xa lexical_block member=0xd pointer_type=0xf reference_type compile_unit string_type structure_type
    subroutine_type=0x15 typedef union_type unspecified_parameters variant common_block common_inclusion
    inheritance inlined_subroutine module ptr_to_member_type set_type subrange_type with_stmt access_declaration
    base_type catch_block const_type constant enumerator file_type friend namelist namelist_item packed_type
    subprogram template_type_parameter template_value_parameter thrown_type try_block variant_part variable
    volatile_type dwarf_procedure restrict_type interface_type namespace imported_module unspecified_type
    partial_unit imported_unit condition=0x3f shared_type type_unit rvalue_reference_type template_alias
    coarray_type generic_subrange dynamic_type atomic_type call_site call_site_parameter skeleton_unit
    immutable_type MIPS_loop=0x4081 format_label=0x4101 function_template class_template GNU_BINCL GNU_EINCL
    GNU_template_template_param GNU_template_parameter_pack GNU_formal_parameter_pack GNU_call_site
    GNU_call_site_parameter APPLE_property=0x4200 SUN_function_template SUN_class_template SUN_struct_template
    SUN_union_template SUN_indirect_inheritance SUN_codeflags SUN_memop_info SUN_omp_child_func
    SUN_rtti_descriptor SUN_dtor_info SUN_dtor SUN_f90_interface SUN_fortran_vax_structure SUN_hi=0x42ff
    LLVM_ptrauth_type ALTIUM_circ_type=0x5101 ALTIUM_mwa_circ_type ALTIUM_rev_carry_type ALTIUM_rom=0x5111
    LLVM_annotation=0x6000 GHS_namespace=0x8004 GHS_using_namespace GHS_using_declaration
    GHS_template_templ_param UPC_shared_type=0x8765 UPC_strict_type UPC_relaxed PGI_kanji_type=0xa000
    PGI_interface_block=0xa020 BORLAND_property=0xb000 BORLAND_Delphi_string BORLAND_Delphi_dynamic_array
    BORLAND_Delphi_set BORLAND_Delphi_variant
    """,
    since={
        6: "GNU_call_site GNU_call_site_parameter",
        13: """
            GNU_BINCL GNU_EINCL SUN_function_template SUN_class_template SUN_struct_template SUN_union_template
            SUN_indirect_inheritance SUN_codeflags SUN_memop_info SUN_omp_child_func SUN_rtti_descriptor SUN_dtor_info
            SUN_dtor SUN_f90_interface SUN_fortran_vax_structure SUN_hi ALTIUM_circ_type ALTIUM_mwa_circ_type
            ALTIUM_rev_carry_type ALTIUM_rom GHS_namespace GHS_using_namespace GHS_using_declaration
            GHS_template_templ_param UPC_shared_type UPC_strict_type UPC_relaxed PGI_kanji_type PGI_interface_block
            """,
        14: "LLVM_annotation",
        16: "LLVM_ptrauth_type",
    },
)
ENCODINGS = Names(
    "DW_ATE_",
    """
    address=0x1 boolean complex_float float signed signed_char unsigned unsigned_char imaginary_float
    packed_decimal numeric_string edited signed_fixed unsigned_fixed decimal_float UTF UCS ASCII
    HP_complex_float=0x81 HP_float128 HP_complex_float128 HP_floathpintel HP_imaginary_float90
    HP_imaginary_float128
    """,
    since={
        13: """
            HP_complex_float HP_float128 HP_complex_float128 HP_floathpintel HP_imaginary_float90 HP_imaginary_float128
            """,
    },
)
LANGUAGES = Names(
    "DW_LANG_",
    """
    C89=0x1 C Ada83 C_plus_plus Cobol74 Cobol85 Fortran77 Fortran90 Pascal83 Modula2 Java C99 Ada95 Fortran95
    PLI ObjC ObjC_plus_plus UPC D Python OpenCL Go Modula3 Haskell C_plus_plus_03 C_plus_plus_11 OCaml Rust C11
    Swift Julia Dylan C_plus_plus_14 Fortran03 Fortran08 RenderScript BLISS Kotlin Zig Crystal
    C_plus_plus_17=0x2a C_plus_plus_20 C17 Fortran18 Ada2005 Ada2012 HIP Assembly C_sharp Mojo GLSL GLSL_ES HLSL
    OpenCL_CPP CPP_for_OpenCL SYCL Metal=0x3d Ruby=0x40 Move Hylo Mips_Assembler=0x8001
    GOOGLE_RenderScript=0x8e57 BORLAND_Delphi=0xb000
    """,
    since={
        16: "Kotlin Zig Crystal C_plus_plus_17 C_plus_plus_20 C17 Fortran18 Ada2005 Ada2012",
        17: "Mojo",
        19: "HIP Assembly C_sharp GLSL GLSL_ES HLSL OpenCL_CPP CPP_for_OpenCL SYCL Ruby Move Hylo",
        20: "Metal",
    },
)
LANGUAGE_NAMES = Names(
    "DW_LNAME_",
    """
    Ada=0x1 BLISS C C_plus_plus Cobol Crystal D Dylan Fortran Go Haskell Java Julia Kotlin Modula2 Modula3 ObjC
    ObjC_plus_plus OCaml OpenCL_C Pascal PLI Python RenderScript Rust Swift UPC Zig Assembly C_sharp Mojo GLSL
    GLSL_ES HLSL OpenCL_CPP CPP_for_OpenCL SYCL Ruby Move Hylo HIP Metal=0x2c
    """,
    since={23: "HIP"},
)
CALLING_CONVENTIONS = Names(
    "DW_CC_",
    """
    normal=0x1 program nocall pass_by_reference pass_by_value GNU_renesas_sh=0x40 GNU_borland_fastcall_i386
    BORLAND_safecall=0xb0 BORLAND_stdcall BORLAND_pascal BORLAND_msfastcall BORLAND_msreturn BORLAND_thiscall
    BORLAND_fastcall LLVM_vectorcall=0xc0 LLVM_Win64 LLVM_X86_64SysV LLVM_AAPCS LLVM_AAPCS_VFP LLVM_IntelOclBicc
    LLVM_SpirFunction LLVM_DeviceKernel LLVM_Swift LLVM_PreserveMost LLVM_PreserveAll LLVM_X86RegCall
    LLVM_M68kRTD LLVM_PreserveNone LLVM_RISCVVectorCall LLVM_SwiftTail LLVM_RISCVVLSCall GDB_IBM_OpenCL=0xff
    """,
    since={
        7: """
            GNU_renesas_sh LLVM_Win64 LLVM_X86_64SysV LLVM_AAPCS LLVM_AAPCS_VFP LLVM_IntelOclBicc LLVM_SpirFunction
            LLVM_DeviceKernel LLVM_Swift LLVM_PreserveMost LLVM_PreserveAll LLVM_X86RegCall GDB_IBM_OpenCL
            """,
        18: "LLVM_M68kRTD",
        19: "LLVM_PreserveNone LLVM_RISCVVectorCall LLVM_SwiftTail",
        21: "LLVM_RISCVVLSCall",
    },
    former={"DW_CC_LLVM_OpenCLKernel": (0xC7, 20)},
)
OPS = Names(
    "DW_OP_",
    """
    addr=0x3 deref=0x6 const1u=0x8 const1s const2u const2s const4u const4s const8u const8s constu consts dup
    drop over pick swap rot xderef abs and div minus mod mul neg not or plus plus_uconst shl shr shra xor bra eq
    ge gt le lt ne skip lit0 lit1 lit2 lit3 lit4 lit5 lit6 lit7 lit8 lit9 lit10 lit11 lit12 lit13 lit14 lit15
    lit16 lit17 lit18 lit19 lit20 lit21 lit22 lit23 lit24 lit25 lit26 lit27 lit28 lit29 lit30 lit31 reg0 reg1
    reg2 reg3 reg4 reg5 reg6 reg7 reg8 reg9 reg10 reg11 reg12 reg13 reg14 reg15 reg16 reg17 reg18 reg19 reg20
    reg21 reg22 reg23 reg24 reg25 reg26 reg27 reg28 reg29 reg30 reg31 breg0 breg1 breg2 breg3 breg4 breg5 breg6
    breg7 breg8 breg9 breg10 breg11 breg12 breg13 breg14 breg15 breg16 breg17 breg18 breg19 breg20 breg21 breg22
    breg23 breg24 breg25 breg26 breg27 breg28 breg29 breg30 breg31 regx fbreg bregx piece deref_size xderef_size
    nop push_object_address call2 call4 call_ref form_tls_address call_frame_cfa bit_piece implicit_value
    stack_value implicit_pointer addrx constx entry_value const_type regval_type deref_type xderef_type convert
    reinterpret GNU_push_tls_address=0xe0 HP_is_value HP_fltconst4 HP_fltconst8 HP_mod_range HP_unmod_range
    HP_tls INTEL_bit_piece=0xe8 LLVM_user WASM_location=0xed WASM_location_int APPLE_uninit=0xf0
    GNU_implicit_pointer=0xf2 GNU_entry_value PGI_omp_thread_num=0xf8 GNU_addr_index=0xfb GNU_const_index
    LLVM_fragment=0x1000 LLVM_convert LLVM_tag_offset LLVM_entry_value LLVM_implicit_pointer LLVM_arg
    LLVM_extract_bits_sext LLVM_extract_bits_zext
    """,
    since={17: "LLVM_user", 19: "LLVM_extract_bits_sext LLVM_extract_bits_zext", 21: "GNU_implicit_pointer"},
)
LANGUAGE_DIALECTS = Names("DW_LLVM_LANG_DIALECT_", "simt=1 tile")
VIRTUALITIES = Names("DW_VIRTUALITY_", "none virtual pure_virtual")
MACRO_TYPES = Names("DW_MACINFO_", "define=1 undef start_file end_file vendor_ext=0xff")
ENUM_KINDS = Names("DW_APPLE_ENUM_KIND_", "Closed Open")
EMISSION_KINDS = Names("", "NoDebug FullDebug LineTablesOnly DebugDirectivesOnly", since={8: "DebugDirectivesOnly"})
NAME_TABLE_KINDS = Names("", "Default GNU None Apple")
CHECKSUM_KINDS = Names("CSK_", "MD5=1 SHA1 SHA256", since={11: "SHA256"})
FIXED_POINT_KINDS = Names("", "Binary Decimal Rational")

_ACCESS = 0x3
_INHERITANCE = 0x30000
_INDIRECT_VIRTUAL_BASE = 0x24
DI_FLAGS = Flags(
    "DIFlag",
    """
    Zero Private Protected Public FwdDecl=0x4 AppleBlock=0x8 ReservedBit4=0x10 Virtual=0x20 Artificial=0x40
    Explicit=0x80 Prototyped=0x100 ObjcClassComplete=0x200 ObjectPointer=0x400 Vector=0x800 StaticMember=0x1000
    LValueReference=0x2000 RValueReference=0x4000 ExportSymbols=0x8000 SingleInheritance=0x10000
    MultipleInheritance=0x20000 VirtualInheritance=0x30000 IntroducedVirtual=0x40000 BitField=0x80000
    NoReturn=0x100000 TypePassByValue=0x400000 TypePassByReference=0x800000 EnumClass=0x1000000 Thunk=0x2000000
    NonTrivial=0x4000000 BigEndian=0x8000000 LittleEndian=0x10000000 AllCallsDescribed=0x20000000
    NameIsSimplified=0x40000000 IndirectVirtualBase=0x24
    """,
    groups=(_ACCESS, _INHERITANCE, _INDIRECT_VIRTUAL_BASE),
    since={
        7: "TypePassByValue TypePassByReference Thunk",
        8: "EnumClass BigEndian LittleEndian AllCallsDescribed",
        9: "NonTrivial",
        10: "ReservedBit4 ExportSymbols",
        22: "NameIsSimplified",
    },
    retired=(
        ("BlockByrefStruct", 0x10, 0, 9),
        ("Reserved", 0x8000, 0, 9),
        ("MainSubprogram", 0x200000, 0, 8),
        ("ArgumentNotModified", 0x200000, 9, 9),
        ("FixedEnum", 0x1000000, 7, 7),
        ("Trivial", 0x4000000, 7, 8),
    ),
)
SP_FLAGS = Flags(
    "DISPFlag",
    """
    Zero Virtual PureVirtual LocalToUnit=0x4 Definition=0x8 Optimized=0x10 Pure=0x20 Elemental=0x40 Recursive=0x80
    MainSubprogram=0x100 Deleted=0x200 ObjCDirect=0x800
    """,
    since={9: "Pure Elemental Recursive MainSubprogram", 10: "Deleted ObjCDirect"},
)
SP_VIRTUALITY = 0x3
SP_LOCAL_TO_UNIT = SP_FLAGS.values["DISPFlagLocalToUnit"]
SP_DEFINITION = SP_FLAGS.values["DISPFlagDefinition"]
SP_OPTIMIZED = SP_FLAGS.values["DISPFlagOptimized"]
SP_MAIN = SP_FLAGS.values["DISPFlagMainSubprogram"]


def _ops(names: str) -> list[int]:
    return [OPS.values["DW_OP_" + name] for name in names.split()]


OP_CONSTS, OP_SWAP, OP_STACK_VALUE = _ops("consts swap stack_value")
OP_FRAGMENT, OP_CONVERT, OP_ENTRY_VALUE, OP_ARG = _ops("LLVM_fragment LLVM_convert LLVM_entry_value LLVM_arg")
_REG0, _BREG0, _BREG31 = _ops("reg0 breg0 breg31")

# How many elements of a DIExpression follow each operation; none for those not listed.
OP_ARGUMENTS: dict[int, int] = {
    **dict.fromkeys(range(_BREG0, _BREG31 + 1), 1),
    **dict.fromkeys(_ops("constu consts deref_size plus_uconst regx LLVM_tag_offset LLVM_entry_value LLVM_arg"), 1),
    **dict.fromkeys(_ops("bregx LLVM_fragment LLVM_convert LLVM_extract_bits_sext LLVM_extract_bits_zext"), 2),
}

_ALLOWED_ANYWHERE = frozenset(
    _ops(
        """
        constu consts plus_uconst plus minus mul div mod or and xor shl shr shra not neg abs eq ne gt ge lt le lit0
        dup over rot deref deref_size xderef regx bregx push_object_address LLVM_convert LLVM_tag_offset
        LLVM_implicit_pointer LLVM_arg LLVM_extract_bits_sext LLVM_extract_bits_zext
        """
    )
)


def split_operations(elements: tuple[int, ...]) -> list[tuple[int, ...]]:
    """Each operation of a DIExpression, with its arguments."""
    operations = []
    start = 0
    while start < len(elements):
        end = start + 1 + OP_ARGUMENTS.get(elements[start], 0)
        operations.append(elements[start:end])
        start = end
    return operations


def is_valid_expression(elements: Sequence[int]) -> bool:
    """Whether LLVM accepts a DIExpression. It prints one that it does not accept as bare numbers."""
    count = len(elements)
    at = 0
    while at < count:
        op = elements[at]
        end = at + 1 + OP_ARGUMENTS.get(op, 0)
        if end > count:
            return False
        if _REG0 <= op <= _BREG31:
            return True
        if op == OP_FRAGMENT:
            return end == count
        if op == OP_ENTRY_VALUE:
            return at == (2 if elements[0] == OP_ARG and elements[1] == 0 else 0) and elements[at + 1] == 1
        if op == OP_STACK_VALUE:
            allowed = end == count or elements[end] == OP_FRAGMENT
        else:
            allowed = count > 1 if op == OP_SWAP else op in _ALLOWED_ANYWHERE
        if not allowed:
            return False
        at = end
    return True


def spell_expression(elements: Sequence[int]) -> str:
    """What stands between the parentheses of `!DIExpression(...)`."""
    return ", ".join(map(str, name_elements(elements) if is_valid_expression(elements) else elements))


def name_elements(elements: Sequence[int]) -> list[str | int]:
    """The elements of a DIExpression, with a name in the place of each number that has one."""
    parts: list[str | int] = []
    while len(parts) < len(elements):
        at = len(parts)
        op = elements[at]
        parts.append(OPS.names.get(op, op))
        parts.extend(elements[at + 1 : at + 1 + OP_ARGUMENTS.get(op, 0)])
        if op == OP_CONVERT and at + 2 < len(elements):
            parts[-1] = ENCODINGS.names.get(elements[at + 2], elements[at + 2])
    return parts
