"""The signatures of the target-independent intrinsics of LLVM 5 to 23, with the older ones that those still read.

Each entry is a signature, a colon, and the names that have it, less `llvm.`; a name with several entries
may have any of them. A signature is `results(parameters)`, where two or more results make a struct.

    i32, ptr, token     that type                   $0          the first overloaded type, results included
    Int, Float          overloaded, or a vector     $0.element  its element type
    Ptr, Vector, Any    overloaded                  $0.i1       that type, in as many lanes as it has
    ...                 variadic                    $0.Ptr      overloaded: pointers in as many lanes
    i32!                a constant                  $0/2        half as many lanes
    i32!19              ... from that release on    @22         the signature is from that release on
                                                    @0-22       ... or up to that one
"""

SIGNATURES = """
Int($0 i1!): abs ctlz cttz
Float($0): acos arithmetic.fence asin atan canonicalize ceil cos cosh exp exp10 exp2 fabs floor log log10 log2 nearbyint
    rint round roundeven sin sinh sqrt tan tanh trunc
Ptr(): addressofreturnaddress sponentry stackaddress stacksave structured.alloca thread.pointer
ptr(ptr): adjust.trampoline coro.prepare.async coro.prepare.retcon objc.autorelease objc.autoreleaseReturnValue
    objc.claimAutoreleasedReturnValue objc.loadWeak objc.loadWeakRetained objc.retain objc.retain.autorelease
    objc.retainAutorelease objc.retainAutoreleaseReturnValue objc.retainAutoreleasedReturnValue objc.retainBlock
    objc.retainedObject objc.unretainedObject objc.unretainedPointer objc.unsafeClaimAutoreleasedReturnValue
    preserve.static.offset
Int(metadata): alloc.token.id read_register read_volatile_register
i1(metadata): allow.runtime.check
i1(): allow.sanitize.address allow.sanitize.hwaddress allow.sanitize.memory allow.sanitize.thread coro.is_in_ramp
    experimental.widenable.condition
i1(i8!): allow.ubsan.check
Int($0 ptr ptr i32): annotation
Int($0 Ptr $1 i32): annotation
void(ptr i32!): asan.check.memaccess
void(i1): assume cond.loop
Float($0 $0): atan2 copysign maximum maximumnum maxnum minimum minimumnum minnum pow
Int($0): bitreverse bswap ctlz ctpop cttz start.loop.iterations
ptr(token i32!22): call.preallocated.arg
token(i32!22): call.preallocated.setup
void(token): call.preallocated.teardown coro.alloca.free
Any($0): callbr.landingpad ssa.copy
void(ptr ptr): clear_cache coro.async.size.replace gcroot objc.arc.annotation.bottomup.bbend
    objc.arc.annotation.bottomup.bbstart objc.arc.annotation.topdown.bbend objc.arc.annotation.topdown.bbstart
    objc.copyWeak objc.moveWeak objc.storeStrong stackprotector va_copy
Int($0 $0): clmul expect loop.decrement.reg pdep pext
    sadd.sat smax smin sshl.sat ssub.sat uadd.sat umax umin ushl.sat usub.sat
void(metadata): codeview.annotation dbg.label experimental.noalias.scope.decl reloc.none
Float(Int metadata): convert.from.arbitrary.fp
Int(Float metadata metadata i1): convert.to.arbitrary.fp
Float(i16): convert.from.fp16
i16(Float): convert.to.fp16
Int(): coro.align coro.size get.dynamic.area.offset get.fpenv get.fpmode vscale
i1(token): coro.alloc
token(Int i32): coro.alloca.alloc
ptr(token): coro.alloca.get
ptr(ptr ptr): coro.async.context.alloc eh.recoverfp gcread objc.initWeak objc.storeWeak
void(ptr): coro.async.context.dealloc coro.dead coro.destroy coro.resume eh.sjlj.functioncontext eh.sjlj.longjmp
    objc.autoreleasePoolPop objc.destroyWeak objc.release stackrestore va_end va_start
ptr(): coro.async.resume coro.frame coro.noop eh.sjlj.lsda localaddress objc.autoreleasePoolPush stackguard stacksave
    swift.async.context.addr thread.pointer
i1(ptr ptr ptr): coro.await.suspend.bool
void(ptr ptr ptr): coro.await.suspend.handle coro.await.suspend.void gcwrite init.trampoline
ptr(token ptr): coro.begin coro.free
ptr(token ptr i32): coro.begin.custom.abi
i1(ptr): coro.done
i1(ptr i1): coro.end
i1(ptr i1 token): coro.end
void(ptr i1 token): coro.end
i1(ptr i1 ...): coro.end.async
void(ptr i1 ...): coro.end.async
token(...): coro.end.results
token(i32 ptr ptr ptr): coro.id
token(i32 i32 i32 ptr): coro.id.async
token(i32 i32 ptr ptr ptr ptr): coro.id.retcon coro.id.retcon.once
ptr(ptr i32 i1): coro.promise
token(ptr): coro.save
ptr(ptr i8): coro.subfn.addr
i8(token i1): coro.suspend
Any(i32 ptr ptr ...): coro.suspend.async
ptr ptr ptr(ptr ptr ...)@0-12: coro.suspend.async
Any(...): coro.suspend.retcon experimental.deoptimize
void(metadata metadata metadata): dbg.addr dbg.declare dbg.value
void(metadata metadata metadata metadata metadata metadata): dbg.assign
void(metadata i64 metadata metadata): dbg.value
void(): debugtrap donothing eh.sjlj.setup.dispatch eh.unwind.init reset.fpenv reset.fpmode seh.scope.begin seh.scope.end
    looptrap seh.try.begin seh.try.end sideeffect trap
ptr(i32): eh.dwarf.cfa
i32(token): eh.exceptioncode
Ptr(token): eh.exceptionpointer
void(i32 ptr): eh.return.i32
void(i64 ptr): eh.return.i64
void(i32!19): eh.sjlj.callsite
void(i32): pcmarker set.rounding
i32(ptr): eh.sjlj.setjmp eh.typeid.for objc.sync.enter objc.sync.exit
i32(Ptr): eh.typeid.for
Int($0 $0 double!19): expect.with.probability
Float($0 metadata metadata): experimental.constrained.acos experimental.constrained.asin experimental.constrained.atan
    experimental.constrained.cos experimental.constrained.cosh experimental.constrained.exp
    experimental.constrained.exp2 experimental.constrained.log experimental.constrained.log10
    experimental.constrained.log2 experimental.constrained.nearbyint experimental.constrained.rint
    experimental.constrained.sin experimental.constrained.sinh experimental.constrained.sqrt
    experimental.constrained.tan experimental.constrained.tanh
Float($0 $0 metadata metadata): experimental.constrained.atan2 experimental.constrained.fadd
    experimental.constrained.fdiv experimental.constrained.fmul experimental.constrained.frem
    experimental.constrained.fsub experimental.constrained.pow
Float($0 metadata metadata)@0-9: experimental.constrained.ceil experimental.constrained.floor
    experimental.constrained.round experimental.constrained.trunc
Float($0 $0 metadata metadata)@0-9: experimental.constrained.maxnum experimental.constrained.minnum
Float($0 metadata)@10: experimental.constrained.ceil experimental.constrained.floor experimental.constrained.round
    experimental.constrained.roundeven experimental.constrained.trunc
$0.i1(Float $0 metadata metadata): experimental.constrained.fcmp experimental.constrained.fcmps
Float($0 $0 $0 metadata metadata): experimental.constrained.fma experimental.constrained.fmuladd
Float(Float metadata): experimental.constrained.fpext fptrunc.round
Int(Float metadata): experimental.constrained.fptosi experimental.constrained.fptoui experimental.constrained.llround
    experimental.constrained.lround
Float(Float metadata metadata): experimental.constrained.fptrunc
Float($0 Int metadata metadata): experimental.constrained.ldexp
Int(Float metadata metadata): experimental.constrained.llrint experimental.constrained.lrint
Float($0 $0 metadata)@10: experimental.constrained.maximum experimental.constrained.maxnum
    experimental.constrained.minimum experimental.constrained.minnum
Float($0 i32 metadata metadata): experimental.constrained.powi
Float(Int metadata metadata): experimental.constrained.sitofp experimental.constrained.uitofp
token(): experimental.convergence.anchor experimental.convergence.entry experimental.convergence.loop
Int(Vector i1!): experimental.cttz.elts
Ptr(Ptr)@0-22: experimental.gc.get.pointer.base
Ptr($0)@23: experimental.gc.get.pointer.base
i64(Ptr): experimental.gc.get.pointer.offset
Any(token i32! i32!): experimental.gc.relocate
Any(token): experimental.gc.result
token(i64! i32! Ptr i32! i32! ...): experimental.gc.statepoint
i32(Int i32! i1!): experimental.get.vector.length
void(i1 ...): experimental.guard
void(Ptr Any Int i1!): experimental.memset.pattern
Any(i64!22 i32!22 ptr i32!22 ...): experimental.patchpoint
void(i64!22 i32!22 ptr i32!22 ...): experimental.patchpoint.void
void(i64!22 i32!22 ...): experimental.stackmap
Vector(): experimental.stepvector stepvector
Vector($0 $0.i1 $0): experimental.vector.compress
Vector(Vector i64!): experimental.vector.extract vector.extract
$0.element(Vector $0.i1 $0.element): experimental.vector.extract.last.active
void(Vector Int $0.i1): experimental.vector.histogram.add experimental.vector.histogram.uadd.sat
    experimental.vector.histogram.umax experimental.vector.histogram.umin
Vector($0 Vector i64!): experimental.vector.insert vector.insert
$0.i1(Vector Vector $0.i1): experimental.vector.match
Vector($0 Vector): experimental.vector.partial.reduce.add vector.partial.reduce.add vector.partial.reduce.fadd
Vector($0): experimental.vector.reverse vector.reverse
Vector($0 $0 i32!): experimental.vector.splice vector.splice
Vector($0 $0 i32!)@0-22: vector.splice.left vector.splice.right
Vector($0 $0 i32)@23: vector.splice.left vector.splice.right
Vector($0 $0.i1 i32): experimental.vp.reverse vp.bitreverse vp.bswap vp.ceil vp.ctpop vp.fabs vp.floor vp.fneg
    vp.nearbyint vp.rint vp.round vp.roundeven vp.roundtozero vp.sqrt
Vector($0.element $0.i1 i32): experimental.vp.splat
Vector($0 $0 i32! $0.i1 i32 i32): experimental.vp.splice
Vector(Ptr Int $0.i1 i32): experimental.vp.strided.load
void(Vector Ptr Int $0.i1 i32): experimental.vp.strided.store
void(...): fake.use icall.branch.funnel localescape objc.clang.arc.noop.use objc.clang.arc.use
i32(): flt.rounds get.rounding
Float($0 $0 $0): fma fmuladd
Int(Float): fptosi.sat fptoui.sat llrint llround lrint lround
Ptr(i32!): frameaddress
Float Int($0): frexp
Int($0 $0 $0): fshl fshr
Vector(Int $1): get.active.lane.mask
void(ptr ptr i32!): hwasan.check.memaccess hwasan.check.memaccess.shortgranules
void(ptr i32! i64!): hwasan.check.memaccess.fixedshadow hwasan.check.memaccess.shortgranules.fixedshadow
void(ptr i64 i32 i32 ptr): instrprof.callsite
void(ptr i64 i32 i32): instrprof.cover instrprof.increment instrprof.timestamp
void(ptr i64 i32 i32 i64): instrprof.increment.step
void(ptr i64 i32): instrprof.mcdc.parameters
void(ptr i64 i32 ptr): instrprof.mcdc.tvbitmap.update
void(ptr i64 i32 i32 ptr)@18-18: instrprof.mcdc.tvbitmap.update
void(ptr i64 i64 i32 i32): instrprof.value.profile
void(ptr i64! Ptr): invariant.end
ptr(i64! Ptr): invariant.start
i1(Any): is.constant
$0.i1(Float i32!): is.fpclass
Ptr($0): launder.invariant.group strip.invariant.group threadlocal.address
Float($0 Int)@13: ldexp powi
Float($0 i32)@0-12: powi
void(i64! Ptr): lifetime.end lifetime.start
void(Ptr)@22: lifetime.end lifetime.start
ptr(ptr Int): load.relative
ptr(ptr ptr i32!): localrecover
i1(Int): loop.decrement test.set.loop.iterations
Vector(Int $1 $1!)@23: loop.dependence.raw.mask loop.dependence.war.mask
Vector(ptr ptr i64!)@0-22: loop.dependence.raw.mask loop.dependence.war.mask
void(Vector ptr $0.i1): masked.compressstore
void(Vector Ptr $0.i1)@23: masked.compressstore
Vector(Ptr $0.i1 $0)@23: masked.expandload
Vector($0 $0 $0.i1): masked.sdiv masked.srem masked.udiv masked.urem
Vector(ptr $0.i1 $0): masked.expandload
Vector($0.Ptr i32! $0.i1 $0): masked.gather
Vector($0.Ptr $0.i1 $0)@22: masked.gather
Vector(Ptr i32! $0.i1 $0): masked.load
Vector(Ptr $0.i1 $0)@22: masked.load
void(Vector $0.Ptr i32! $0.i1): masked.scatter
void(Vector $0.Ptr $0.i1)@22: masked.scatter
void(Vector Ptr i32! $0.i1): masked.store
void(Vector Ptr $0.i1)@22: masked.store
Vector(ptr Int i1! i32! i32!)@14: matrix.column.major.load
Vector(ptr i64 i1! i32! i32!)@0-13: matrix.column.major.load
void(Vector ptr Int i1! i32! i32!)@14: matrix.column.major.store
void(Vector ptr i64 i1! i32! i32!)@0-13: matrix.column.major.store
Vector(Vector Vector i32! i32! i32!): matrix.multiply
Vector($0 i32! i32!): matrix.transpose
void(Ptr Ptr Int i1!)@7: memcpy memmove
void(Ptr Ptr Int i32 i1): memcpy memmove
void(Ptr Ptr Int i32!): memcpy.element.unordered.atomic memmove.element.unordered.atomic
void(Ptr Ptr Int i1!)@19: memcpy.inline
void(Ptr Ptr Int! i1!): memcpy.inline
void(Ptr i8 Int i32 i1): memset
void(Ptr i8 Int i1!)@7: memset memset.inline
void(Ptr i8 Int i32!): memset.element.unordered.atomic
$0 $0(Float): modf sincos sincospi
Int(Ptr i1! i1! i1!)@9: objectsize
Int(Ptr i1): objectsize
Int(Ptr i1 i1): objectsize
void(Ptr i32! i32! i32!19): prefetch
Ptr(Ptr i32! i32!): preserve.array.access.index preserve.struct.access.index
Ptr(Ptr i32!): preserve.union.access.index
Ptr($0 i64 i1!): protected.field.ptr
void(i64 i64 i32 i64): pseudoprobe
Ptr($0 ptr ptr i32 ptr)@12: ptr.annotation
Ptr($0 Ptr $1 i32 $1)@12: ptr.annotation
Ptr($0 ptr ptr i32): ptr.annotation
i64(i64 i32! i64): ptrauth.auth ptrauth.sign
i64(i64 i64): ptrauth.blend ptrauth.sign.generic
i64(i64 i32! i64 i32! i64): ptrauth.resign
i64(i64 i32! i64 i64 i32! i64): ptrauth.auth.with.pc.and.resign
i64(i64 i32! i64 i32! i64 i64!): ptrauth.resign.load.relative
i64(i64 i32!): ptrauth.strip
Ptr($0 Int): ptrmask
Any($0 Int): ptrmask
i1(ptr metadata): public.type.test type.test
i64(): readcyclecounter readsteadycounter
ptr(i32!): returnaddress
Ptr(i32!)@23: returnaddress
Int $0.i1($0 $0): sadd.with.overflow smul.with.overflow ssub.with.overflow uadd.with.overflow umul.with.overflow
    usub.with.overflow
Int(Int $1): scmp ucmp
Int($0 $0 i32!): sdiv.fix sdiv.fix.sat smul.fix smul.fix.sat udiv.fix udiv.fix.sat umul.fix umul.fix.sat
void(Int): set.fpenv set.fpmode set.loop.iterations
void(Ptr): stackrestore va_end va_start
Int i1($0): test.start.loop.iterations
ptr i1(ptr i32 metadata): type.checked.load type.checked.load.relative
void(i8!): ubsantrap
Ptr($0 ...): structured.gep
void(Ptr $0)@23: clear_cache
void(Ptr $0): va_copy
void(ptr ptr ptr i32 ptr)@12: var.annotation
void(Ptr Ptr $1 i32 $1)@12: var.annotation
void(ptr ptr ptr i32): var.annotation
$0/2 $0/2(Vector): vector.deinterleave2
$0/3 $0/3 $0/3(Vector): vector.deinterleave3
$0/4 $0/4 $0/4 $0/4(Vector): vector.deinterleave4
$0/5 $0/5 $0/5 $0/5 $0/5(Vector): vector.deinterleave5
$0/6 $0/6 $0/6 $0/6 $0/6 $0/6(Vector): vector.deinterleave6
$0/7 $0/7 $0/7 $0/7 $0/7 $0/7 $0/7(Vector): vector.deinterleave7
$0/8 $0/8 $0/8 $0/8 $0/8 $0/8 $0/8 $0/8(Vector): vector.deinterleave8
Vector($0/2 $0/2): vector.interleave2
Vector($0/3 $0/3 $0/3): vector.interleave3
Vector($0/4 $0/4 $0/4 $0/4): vector.interleave4
Vector($0/5 $0/5 $0/5 $0/5 $0/5): vector.interleave5
Vector($0/6 $0/6 $0/6 $0/6 $0/6 $0/6): vector.interleave6
Vector($0/7 $0/7 $0/7 $0/7 $0/7 $0/7 $0/7): vector.interleave7
Vector($0/8 $0/8 $0/8 $0/8 $0/8 $0/8 $0/8 $0/8): vector.interleave8
$0.element(Vector): vector.reduce.add vector.reduce.and vector.reduce.fmax vector.reduce.fmaximum vector.reduce.fmin
    vector.reduce.fminimum vector.reduce.mul vector.reduce.or vector.reduce.smax vector.reduce.smin vector.reduce.umax
    vector.reduce.umin vector.reduce.xor
$0.element($0.element Vector): vector.reduce.fadd vector.reduce.fmul
Vector($0 i1 $0.i1 i32): vp.abs
Vector($0 $0.i1 i32 i1)@16-16: vp.abs vp.ctlz vp.cttz
Vector($0 $0 $0.i1 i32): vp.add vp.and vp.ashr vp.copysign vp.fadd vp.fdiv vp.fmul vp.frem vp.fsub vp.lshr vp.maximum
    vp.maxnum vp.minimum vp.minnum vp.mul vp.or vp.sadd.sat vp.sdiv vp.shl vp.smax vp.smin vp.srem vp.ssub.sat vp.sub
    vp.uadd.sat vp.udiv vp.umax vp.umin vp.urem vp.usub.sat vp.xor
Vector($0 i1! $0.i1 i32): vp.ctlz vp.cttz
Int(Vector i1! $1.i1 i32): vp.cttz.elts
$0.i1(Vector $0 metadata $0.i1 i32): vp.fcmp vp.icmp
Vector($0 $0 $0 $0.i1 i32): vp.fma vp.fmuladd vp.fshl vp.fshr
Vector(Vector $0.i1 i32): vp.fpext vp.fptosi vp.fptoui vp.fptrunc vp.inttoptr vp.llrint vp.lrint vp.ptrtoint vp.sext
    vp.sitofp vp.trunc vp.uitofp vp.zext
Vector($0.Ptr $0.i1 i32): vp.gather
$0.i1(Vector i32! $0.i1 i32): vp.is.fpclass
Vector(Ptr $0.i1 i32): vp.load
Vector i32(Ptr $0.i1 i32): vp.load.ff
Vector($0.i1 $0 $0 i32): vp.merge vp.select
$0.element($0.element Vector $0.i1 i32): vp.reduce.add vp.reduce.and vp.reduce.fadd vp.reduce.fmax vp.reduce.fmaximum
    vp.reduce.fmin vp.reduce.fminimum vp.reduce.fmul vp.reduce.mul vp.reduce.or vp.reduce.smax vp.reduce.smin
    vp.reduce.umax vp.reduce.umin vp.reduce.xor
void(Vector $0.Ptr $0.i1 i32): vp.scatter
void(Vector Ptr $0.i1 i32): vp.store
void(metadata Int): write_register write_volatile_register
void(ptr i32): xray.customevent
void(ptr i64): xray.customevent
void(i16 ptr i32): xray.typedevent
void(i64 ptr i64): xray.typedevent
"""
