"""The built-in attributes. `packed_attributes` has the codecs of those that pack fields in an int."""

from __future__ import annotations

from .features import DEAD_BYTE_COUNTS, PARAMETER_ATTRIBUTES, SEPARATE_MEMORY_ATTRIBUTES, UNWIND_TABLE_KINDS
from .releases import STILL, Feature, lacks

# What an attribute's value is.
PLAIN = "plain"  # None.
TYPE = "type"
INT = "int"  # Or None, for those in `VALUE_OPTIONAL`.
RANGE = "range"  # (integer type, low, high), signed.
RANGE_LIST = "range list"  # A tuple of (low, high).

# Where it may stand.
FUNCTION = 1
PARAM = 2
RESULT = 4


class Attribute(Feature):
    """One that has been retired is still read, as what replaced it. `once_on_function` is true of such a place."""

    __slots__ = ("name", "code", "on", "kind", "once_on_function")

    def __init__(
        self,
        name: str,
        *,
        code: int,
        on: int,
        kind: str = PLAIN,
        since: int = 0,
        until: int = STILL,
        once_on_function: bool = False,
    ) -> None:
        super().__init__(f"the attribute '{name}'", since=since, until=until, is_upgraded=True)
        self.name = name
        self.code = code
        self.on = on
        self.kind = kind
        self.once_on_function = once_on_function

    def places(self, release: int) -> int:
        """FUNCTION, PARAM and RESULT bits."""
        if lacks(release, PARAMETER_ATTRIBUTES.get(self.name)):
            return FUNCTION
        is_on_function = self.once_on_function and SEPARATE_MEMORY_ATTRIBUTES.exists_in(release)
        return self.on | FUNCTION if is_on_function else self.on


# In printing order. String attributes follow, sorted by name.
ATTRIBUTES = (
    Attribute("allocalign", code=80, on=PARAM, since=15),
    Attribute("allocptr", code=81, on=PARAM, since=15),
    Attribute("alwaysinline", code=2, on=FUNCTION),
    Attribute("argmemonly", code=45, on=FUNCTION, until=15),
    Attribute("builtin", code=35, on=FUNCTION),
    Attribute("cold", code=36, on=FUNCTION),
    Attribute("convergent", code=43, on=FUNCTION),
    Attribute("coro_only_destroy_when_complete", code=90, on=FUNCTION, since=18),
    Attribute("coro_elide_safe", code=98, on=FUNCTION, since=20),
    Attribute("dead_on_unwind", code=91, on=PARAM, since=18),
    Attribute("disable_sanitizer_instrumentation", code=78, on=FUNCTION, since=14),
    Attribute("flatten", code=108, on=FUNCTION, since=23),
    Attribute("fn_ret_thunk_extern", code=84, on=FUNCTION, since=15),
    Attribute("hot", code=72, on=FUNCTION, since=12),
    Attribute("hybrid_patchable", code=95, on=FUNCTION, since=19),
    Attribute("immarg", code=60, on=PARAM, since=9),
    Attribute("inreg", code=5, on=PARAM | RESULT),
    Attribute("inaccessiblememonly", code=49, on=FUNCTION, until=15),
    Attribute("inaccessiblemem_or_argmemonly", code=50, on=FUNCTION, until=15),
    Attribute("inlinehint", code=4, on=FUNCTION),
    Attribute("jumptable", code=40, on=FUNCTION),
    Attribute("minsize", code=6, on=FUNCTION),
    Attribute("mustprogress", code=70, on=FUNCTION, since=12),
    Attribute("naked", code=7, on=FUNCTION),
    Attribute("nest", code=8, on=PARAM),
    Attribute("noalias", code=9, on=PARAM | RESULT),
    Attribute("nobuiltin", code=10, on=FUNCTION),
    Attribute("nocallback", code=71, on=FUNCTION, since=12),
    Attribute("nocapture", code=11, on=PARAM, until=20),
    Attribute("nocf_check", code=56, on=FUNCTION, since=7),
    Attribute("nocreateundeforpoison", code=105, on=FUNCTION, since=22),
    Attribute("nodivergencesource", code=100, on=FUNCTION, since=20),
    Attribute("noduplicate", code=12, on=FUNCTION),
    Attribute("noext", code=99, on=PARAM | RESULT, since=20),
    Attribute("nofree", code=62, on=FUNCTION | PARAM, since=9),
    Attribute("noipa", code=109, on=FUNCTION, since=23),
    Attribute("noimplicitfloat", code=13, on=FUNCTION),
    Attribute("noinline", code=14, on=FUNCTION),
    Attribute("nomerge", code=66, on=FUNCTION, since=11),
    Attribute("nooutline", code=107, on=FUNCTION, since=23),
    Attribute("noprofile", code=73, on=FUNCTION, since=13),  # LLVM 12 writes it, but cannot read it.
    Attribute("norecurse", code=48, on=FUNCTION),
    Attribute("noredzone", code=16, on=FUNCTION),
    Attribute("noreturn", code=17, on=FUNCTION),
    Attribute("nosanitize_bounds", code=79, on=FUNCTION, since=15),
    Attribute("nosanitize_coverage", code=76, on=FUNCTION, since=13),
    Attribute("nosync", code=63, on=FUNCTION, since=9),
    Attribute("noundef", code=68, on=PARAM | RESULT, since=11),
    Attribute("nounwind", code=18, on=FUNCTION),
    Attribute("nonlazybind", code=15, on=FUNCTION),
    Attribute("nonnull", code=39, on=PARAM | RESULT),
    Attribute("null_pointer_is_valid", code=67, on=FUNCTION, since=11),
    Attribute("optforfuzzing", code=57, on=FUNCTION, since=7),
    Attribute("optdebug", code=88, on=FUNCTION, since=18),
    Attribute("optsize", code=19, on=FUNCTION),
    Attribute("optnone", code=37, on=FUNCTION),
    Attribute("presplitcoroutine", code=83, on=FUNCTION, since=15),
    Attribute("readnone", code=20, on=PARAM, once_on_function=True),
    Attribute("readonly", code=21, on=PARAM, once_on_function=True),
    Attribute("returned", code=22, on=PARAM),
    Attribute("returns_twice", code=23, on=FUNCTION),
    Attribute("signext", code=24, on=PARAM | RESULT),
    Attribute("safestack", code=44, on=FUNCTION),
    Attribute("sanitize_address", code=30, on=FUNCTION),
    Attribute("sanitize_alloc_token", code=104, on=FUNCTION, since=22),
    Attribute("sanitize_hwaddress", code=55, on=FUNCTION, since=6),
    Attribute("sanitize_memtag", code=64, on=FUNCTION, since=9),
    Attribute("sanitize_memory", code=32, on=FUNCTION),
    Attribute("sanitize_numerical_stability", code=93, on=FUNCTION, since=19),
    Attribute("sanitize_realtime", code=96, on=FUNCTION, since=20),
    Attribute("sanitize_realtime_blocking", code=97, on=FUNCTION, since=20),
    Attribute("sanitize_thread", code=31, on=FUNCTION),
    Attribute("sanitize_type", code=101, on=FUNCTION, since=20),
    Attribute("shadowcallstack", code=58, on=FUNCTION, since=7),
    Attribute("skipprofile", code=85, on=FUNCTION, since=16),
    Attribute("speculatable", code=53, on=FUNCTION),
    Attribute("speculative_load_hardening", code=59, on=FUNCTION, since=8),
    Attribute("ssp", code=26, on=FUNCTION),
    Attribute("sspreq", code=27, on=FUNCTION),
    Attribute("sspstrong", code=28, on=FUNCTION),
    Attribute("strictfp", code=54, on=FUNCTION, since=6),
    Attribute("swiftasync", code=75, on=PARAM, since=13),
    Attribute("swifterror", code=47, on=PARAM),
    Attribute("swiftself", code=46, on=PARAM),
    Attribute("willreturn", code=61, on=FUNCTION, since=9),
    Attribute("writable", code=89, on=PARAM, since=18),
    Attribute("writeonly", code=52, on=PARAM, once_on_function=True),
    Attribute("zeroext", code=34, on=PARAM | RESULT),
    Attribute("byref", code=69, on=PARAM, kind=TYPE, since=12),
    Attribute("byval", code=3, on=PARAM, kind=TYPE),
    Attribute("elementtype", code=77, on=PARAM | RESULT, kind=TYPE),
    Attribute("inalloca", code=38, on=PARAM, kind=TYPE),
    Attribute("preallocated", code=65, on=FUNCTION | PARAM, kind=TYPE, since=11),
    Attribute("sret", code=29, on=PARAM, kind=TYPE),
    Attribute("align", code=1, on=PARAM | RESULT, kind=INT),
    Attribute("allockind", code=82, on=FUNCTION, kind=INT, since=15),
    Attribute("allocsize", code=51, on=FUNCTION, kind=INT),
    Attribute("captures", code=102, on=PARAM, kind=INT, since=20),
    Attribute("dead_on_return", code=103, on=PARAM, kind=INT, since=21),
    Attribute("denormal_fpenv", code=106, on=FUNCTION, kind=INT, since=23),
    Attribute("dereferenceable", code=41, on=PARAM | RESULT, kind=INT),
    Attribute("dereferenceable_or_null", code=42, on=PARAM | RESULT, kind=INT),
    Attribute("memory", code=86, on=FUNCTION, kind=INT, since=16),
    Attribute("nofpclass", code=87, on=PARAM | RESULT, kind=INT, since=17),
    Attribute("alignstack", code=25, on=FUNCTION | PARAM | RESULT, kind=INT),
    Attribute("uwtable", code=33, on=FUNCTION, kind=INT),
    Attribute("vscale_range", code=74, on=FUNCTION, kind=INT, since=13),
    Attribute("range", code=92, on=PARAM | RESULT, kind=RANGE, since=19),
    Attribute("initializes", code=94, on=PARAM, kind=RANGE_LIST, since=19),
)
BY_NAME = {row.name: row for row in ATTRIBUTES}
BY_CODE = {row.code: row for row in ATTRIBUTES}
PRINT_ORDER = {row.name: position for position, row in enumerate(ATTRIBUTES)}
# Before the feature gave it a value, each of these was a plain attribute, and was printed after the one named here.
VALUE_OPTIONAL = {"uwtable": (UNWIND_TABLE_KINDS, "swiftself"), "dead_on_return": (DEAD_BYTE_COUNTS, "coro_elide_safe")}
# LLVM's reader takes a zero for one of these as no attribute, and Zig's writer relies on it.
ABSENT_AT_ZERO = frozenset({"align", "alignstack", "dereferenceable", "dereferenceable_or_null", "uwtable"})


def print_order(release: int) -> dict[str, float]:
    order: dict[str, float] = {**PRINT_ORDER}
    for name, (feature, follows) in VALUE_OPTIONAL.items():
        if not feature.exists_in(release):
            order[name] = order[follows] + 0.5
    return order
