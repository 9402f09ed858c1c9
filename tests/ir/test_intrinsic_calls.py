"""`Builder.intrinsic`, against each release's own reader."""

import pytest

import pyir
from pyir import IRError, ir
from pyir.spec.releases import DIALECTS


def start(release):
    module = ir.Module(dialect=release)
    types = module.types
    params = [types.i32, types.double, types.pointer(types.i32), types.vector(types.i32, 4), types.vector(types.i1, 4)]
    function = module.add_function("f", types.function(types.void, params))
    return ir.Builder(function.add_block()), types, function.args


@pytest.mark.parametrize("release", DIALECTS)
def test_each_release_takes_the_declarations_as_its_own(release, llvm):
    build, types, (n, x, p, v, mask) = start(release)
    slot = build.alloca(types.i32)
    assert build.intrinsic("sadd.with.overflow", [1, n]).type is types.struct([types.i32, types.i1])
    build.intrinsic("llvm.ctlz.i32", [n, False])
    build.intrinsic("sqrt", [x], flags=ir.Flag.NNAN)
    build.intrinsic("powi", [x, n])
    build.intrinsic("memset", [p, 0, 4, False] if release >= 7 else [p, 0, 4, 1, False])
    build.intrinsic("objectsize", [p, False, False, False][: 4 if release >= 9 else 3], result=types.i64)
    build.intrinsic("lifetime.start", [slot] if release >= 22 else [4, slot])
    build.intrinsic("stackrestore", [build.intrinsic("stacksave")])
    build.intrinsic("va_end", [p])
    build.intrinsic("prefetch", [build.intrinsic("frameaddress", [0]), 0, 3, 1])
    build.intrinsic("masked.store", [v, p, mask] if release >= 22 else [v, p, 4, mask])
    build.intrinsic("invariant.end", [build.intrinsic("invariant.start", [4, p]), 4, p])
    build.intrinsic("experimental.constrained.fadd", [x, 1.0, "round.dynamic", "fpexcept.strict"])
    build.intrinsic("x86.sse2.pause", result=types.void)
    if release >= 10:
        build.intrinsic("ptrmask", [p, -16])
    if release >= 12:
        assert build.intrinsic("vector.reduce.add", [v]).type is types.i32
    if release >= 16:
        build.intrinsic("vp.abs", [v, mask, n, False] if release == 16 else [v, False, mask, n])
    if release >= 19:
        assert build.intrinsic("vector.interleave2", [v, v]).type is types.vector(types.i32, 8)
    build.ret()
    assert pyir.verify(build.module) == []
    read = pyir.loads(llvm(f"llvm-as-{release}", "-o", "-", input=str(build.module)))
    ours, theirs = ({each.name: str(each.value_type) for each in module.functions} for module in (build.module, read))
    assert ours == theirs


def test_a_bad_call_changes_nothing():
    build, types, (n, x, p, v, _) = start(8)
    before = str(build.module)
    for name, args, options, message in (
        ("smax", [n, n], {}, "LLVM 8 has no llvm.smax, which is in LLVM 12 to 23"),
        ("sqrtt", [x], {}, "no intrinsic named llvm.sqrtt"),
        ("", [], {}, "no intrinsic named"),
        ("sqrt", [n], {}, r"cannot have the type i32 \(i32\)"),
        ("sqrt", [x], {"result": types.float}, "must be float, not double"),
        ("sqrt.f32", [x], {}, "for llvm.sqrt.f64"),
        ("sqrt", [2.0], {}, "give its `result`"),
        ("memcpy", [p, p, 4, 1, False], {}, "takes 4 arguments, not 5"),
        ("prefetch", [p, n, 0, 0], {}, "argument 2 of llvm.prefetch must be a constant"),
        ("expect", [n, None], {}, "must be a value"),
        ("sadd.with.overflow", [v, v], {}, "of a vector"),
        ("x86.sse2.pause", [], {}, "does not know the signature"),
        ("va_end", [p], {"name": "no result to name"}, None),
    ):
        with pytest.raises(IRError, match=message):
            build.intrinsic(name, args, **options)
        assert str(build.module) == before
