"""Which intrinsics each release has, by target.

Written by `tests/convert/make_tables.py`, and read through `availability`.
"""

RELEASES = {
    "": """
10-10: matrix.columnwise.load* matrix.columnwise.store* ptrmask*
10-23: addressofreturnaddress* coro.{ alloca.{ alloc* free get } id.retcon id.retcon.once prepare.retcon suspend.retcon*
 } experimental.constrained.{ ceil* fcmp* fcmps* floor* fptosi* fptoui* llrint* llround* lrint* lround* maximum* maxnum*
 minimum* minnum* round* sitofp* trunc* uitofp* } frameaddress* hwasan.check.memaccess.shortgranules matrix.multiply*
 matrix.transpose* prefetch* sdiv.fix* sponentry* udiv.fix* umul.fix.sat*
11-13: matrix.column.major.load* matrix.column.major.store*
11-17: ptrmask*
11-23: call.preallocated.{ arg setup teardown } expect.with.probability* experimental.constrained.fmuladd*
 experimental.constrained.roundeven* get.active.lane.mask* loop.decrement.reg* memcpy.inline* read_volatile_register*
 roundeven* sdiv.fix.sat* udiv.fix.sat* vp.{ add* and* ashr* lshr* mul* or* sdiv* shl* srem* sub* udiv* urem* xor* }
 vscale*
12-12: coro.suspend.async
12-14+: experimental.vector.extract* experimental.vector.insert*
12-15+: ptr.annotation* var.annotation
12-21: coro.end.async
12-23: abs* coro.{ async.{ context.alloc context.dealloc resume } id.async prepare.async }
 experimental.noalias.scope.decl fptosi.sat* fptoui.sat* pseudoprobe smax* smin* sshl.sat* start.loop.iterations*
 ubsantrap umax* umin* ushl.sat* vector.reduce.{ add* and* fadd* fmax* fmin* fmul* mul* or* smax* smin* umax* umin* xor*
 }
13-18+: experimental.vector.reverse* experimental.vector.splice*
13-19+: experimental.stepvector*
13-22+: experimental.gc.get.pointer.base*
13-23: arithmetic.fence* coro.async.size.replace coro.suspend.async* experimental.gc.get.pointer.offset*
 objc.clang.arc.noop.use powi* seh.{ scope.begin scope.end try.begin try.end } set.rounding swift.async.context.addr
 test.start.loop.iterations* vp.{ fadd* fdiv* fmul* frem* fsub* gather* load* scatter* store* }
14-23: asan.check.memaccess coro.align* experimental.vp.splice* instrprof.cover matrix.column.major.load*
 matrix.column.major.store* ptrauth.{ auth blend resign sign sign.generic strip } vp.{ merge* reduce.{ add* and* fadd*
 fmax* fmin* fmul* mul* or* smax* smin* umax* umin* xor* } select* }
15-16: experimental.vp.strided.load* experimental.vp.strided.store*
15-23: fptrunc.round* is.fpclass* memset.inline* public.type.test vector.extract* vector.insert* vp.{ fcmp* fma* fneg*
 fpext* fptosi* fptoui* fptrunc* icmp* inttoptr* ptrtoint* sext* sitofp* trunc* uitofp* zext* }
16-16: vp.{ abs* ctlz* cttz* }
16-23: annotation* dbg.assign get.rounding ptr.annotation* threadlocal.address* var.annotation* vp.{ bitreverse* bswap*
 ceil* copysign* ctpop* fabs* floor* fmuladd* fshl* fshr* maxnum* minnum* nearbyint* rint* round* roundeven*
 roundtozero* smax* smin* sqrt* umax* umin* }
17-18+: experimental.vector.deinterleave2* experimental.vector.interleave2*
17-23: callbr.landingpad* experimental.{ constrained.ldexp* convergence.{ anchor entry loop } get.vector.length*
 vp.strided.load* vp.strided.store* } frexp* get.fpenv* instrprof.timestamp ldexp* reset.fpenv set.fpenv*
 type.checked.load.relative vector.reduce.fmaximum* vector.reduce.fminimum* vp.{ abs* ctlz* cttz* } xray.customevent
 xray.typedevent
18-18: instrprof.mcdc.condbitmap.update instrprof.mcdc.tvbitmap.update
18-21: coro.end
18-23: coro.end.results exp10* experimental.cttz.elts* experimental.vp.reverse* get.fpmode* instrprof.mcdc.parameters
 preserve.static.offset ptrmask* reset.fpmode set.fpmode* stackrestore* stacksave* vp.{ is.fpclass* maximum* minimum* }
19-21: experimental.vp.splat*
19-21+: experimental.vector.partial.reduce.add* vector.splice*
19-23: acos* allow.runtime.check allow.ubsan.check asin* atan* coro.await.suspend.{ bool handle void } cosh*
 eh.typeid.for* experimental.{ constrained.{ acos* asin* atan* cosh* sinh* tan* tanh* } patchpoint* vector.compress*
 vector.histogram.add* } hwasan.check.memaccess.fixedshadow hwasan.check.memaccess.shortgranules.fixedshadow
 instrprof.callsite instrprof.mcdc.tvbitmap.update readsteadycounter scmp* sinh* tan* tanh* ucmp* va_copy* va_end*
 va_start* vector.{ deinterleave2* interleave2* reverse* } vp.{ cttz.elts* llrint* lrint* reduce.fmaximum*
 reduce.fminimum* sadd.sat* ssub.sat* uadd.sat* usub.sat* }
20-23: atan2* coro.begin.custom.abi experimental.{ constrained.atan2* memset.pattern* vector.extract.last.active*
 vector.match* } fake.use maximumnum* minimumnum* sincos* stepvector*
21-23: experimental.vector.histogram.{ uadd.sat* umax* umin* } modf* objc.claimAutoreleasedReturnValue sincospi*
 thread.pointer* vector.{ deinterleave3* deinterleave4* deinterleave5* deinterleave6* deinterleave7* deinterleave8*
 interleave3* interleave4* interleave5* interleave6* interleave7* interleave8* }
22-22: loop.dependence.raw.mask* loop.dependence.war.mask*
22-23: alloc.token.id* allow.sanitize.{ address hwaddress memory thread } clmul* coro.{ end end.async is_in_ramp }
 lifetime.end* lifetime.start* masked.{ gather* load* scatter* store* } protected.field.ptr* reloc.none stackaddress*
 vector.{ partial.reduce.add* partial.reduce.fadd* splice.left* splice.right* } vp.load.ff*
23-23: clear_cache* cond.loop convert.from.arbitrary.fp* convert.to.arbitrary.fp* coro.dead
 experimental.gc.get.pointer.base* loop.dependence.raw.mask* loop.dependence.war.mask* looptrap masked.{ compressstore*
 expandload* sdiv* srem* udiv* urem* } pdep* pext* ptrauth.auth.with.pc.and.resign ptrauth.resign.load.relative
 returnaddress* structured.alloca* structured.gep* write_volatile_register*
5-11+: ptr.annotation* var.annotation
5-12+: powi*
5-13: coro.param
5-15+: annotation* flt.rounds
5-16: xray.customevent
5-17+: coro.end stackrestore stacksave
5-18: va_start
5-18+: eh.typeid.for experimental.patchpoint.i64 va_copy va_end
5-20+: thread.pointer
5-21: masked.load* masked.store*
5-21+: lifetime.end* lifetime.start* masked.gather* masked.scatter*
5-22+: clear_cache convert.from.fp16* convert.to.fp16* masked.compressstore* masked.expandload* returnaddress
5-23: adjust.trampoline assume bitreverse* bswap* canonicalize* ceil* copysign* coro.{ alloc begin destroy done frame
 free id promise resume save size* subfn.addr suspend } cos* ctlz* ctpop* cttz* dbg.declare debugtrap donothing eh.{
 dwarf.cfa exceptioncode exceptionpointer* return.i32 return.i64 sjlj.{ callsite functioncontext longjmp lsda setjmp
 setup.dispatch } unwind.init } exp* exp2* expect* experimental.{ constrained.{ cos* exp* exp2* fadd* fdiv* fmul* frem*
 fsub* log* log10* log2* nearbyint* pow* powi* rint* sin* sqrt* } deoptimize* gc.{ relocate* result* statepoint* } guard
 patchpoint.void stackmap } fabs* floor* fma* fmuladd* gcread gcroot gcwrite get.dynamic.area.offset* init.trampoline
 instrprof.{ increment increment.step value.profile } invariant.end* invariant.start* load.relative* localaddress
 localescape localrecover log* log10* log2* maxnum* memcpy.element.unordered.atomic* memmove.element.unordered.atomic*
 memset.element.unordered.atomic* minnum* nearbyint* pcmarker pow* read_register* readcyclecounter rint* round* sin*
 sqrt* ssa.copy* stackguard stackprotector trap trunc* type.checked.load type.test write_register*
5-5+: dbg.value invariant.group.barrier
5-6+: memcpy* memmove* memset*
5-8: experimental.vector.reduce.{ fadd* fmax* fmin* fmul* }
5-8+: experimental.vector.reduce.{ add* and* mul* or* smax* smin* umax* umin* xor* } objectsize* sadd.with.overflow*
 smul.with.overflow* ssub.with.overflow* uadd.with.overflow* umul.with.overflow* usub.with.overflow*
5-9: longjmp setjmp siglongjmp sigsetjmp
5-9+: addressofreturnaddress frameaddress prefetch
6-16: dbg.addr
6-23: codeview.annotation dbg.value experimental.constrained.fma* sideeffect
6-6+: invariant.group.barrier*
7-16: xray.typedevent
7-23: coro.noop dbg.label fshl* fshr* icall.branch.funnel launder.invariant.group* memcpy* memmove* memset*
 strip.invariant.group*
8-23: eh.recoverfp experimental.widenable.condition is.constant* maximum* minimum* objc.{ arc.annotation.{
 bottomup.bbend bottomup.bbstart topdown.bbend topdown.bbstart } autorelease autoreleasePoolPop autoreleasePoolPush
 autoreleaseReturnValue clang.arc.use copyWeak destroyWeak initWeak loadWeak loadWeakRetained moveWeak release retain
 retain.autorelease retainAutorelease retainAutoreleaseReturnValue retainAutoreleasedReturnValue retainBlock
 retainedObject storeStrong storeWeak sync.enter sync.exit unretainedObject unretainedPointer
 unsafeClaimAutoreleasedReturnValue } sadd.sat* smul.fix* ssub.sat* uadd.sat* usub.sat*
8-9: experimental.constrained.{ ceil* floor* maxnum* minnum* round* trunc* }
8-9+: sponentry
9-10+: loop.decrement.reg*
9-11: experimental.vector.reduce.{ fmax* fmin* v2.fadd* v2.fmul* }
9-11+: experimental.vector.reduce.{ add* and* mul* or* smax* smin* umax* umin* xor* }
9-23: experimental.constrained.fpext* experimental.constrained.fptrunc* hwasan.check.memaccess llrint* llround*
 loop.decrement* lrint* lround* objectsize* preserve.{ array.access.index* struct.access.index* union.access.index* }
 sadd.with.overflow* set.loop.iterations* smul.fix.sat* smul.with.overflow* ssub.with.overflow*
 test.set.loop.iterations* uadd.with.overflow* umul.fix* umul.with.overflow* usub.with.overflow*
""",
    "aarch64": """
10-10: sve.{ fadda* faddv* fcvt.{ f16f32 f16f64 f32f16 f32f64 f64f16 f64f32 } fcvtlt.f32f16 fcvtlt.f64f32 fcvtnt.f16f32
 fcvtnt.f32f64 fcvtx.f32f64 fcvtxnt.f32f64 fcvtzs.{ i32f16 i32f64 i64f16 i64f32 } fcvtzu.{ i32f16 i32f64 i64f16 i64f32 }
 fmaxnmv* fmaxv* fminnmv* fminv* ld1.gather.imm* scvtf.{ f16i32 f16i64 f32i64 f64i32 } st1.scatter.imm* ucvtf.{ f16i32
 f16i64 f32i64 f64i32 } }
10-21: tcancel tcommit tstart ttest
10-21+: sve.rev*
10-22+: sve.{ ld1.{ gather* gather.{ index* sxtw* sxtw.index* uxtw* uxtw.index* } } ldnt1* st1.{ scatter* scatter.{
 index* sxtw* sxtw.index* uxtw* uxtw.index* } } stnt1* }
10-23: cls cls64 neon.vcadd.rot270* neon.vcadd.rot90* sve.{ abs* add* addhnb* addhnt* and* and.z* andv* asr* asr.wide*
 asrd* bic* bic.z* clasta* clasta.n* clastb* clastb.n* cls* clz* cmpeq* cmpeq.wide* cmpge* cmpge.wide* cmpgt*
 cmpgt.wide* cmphi* cmphi.wide* cmphs* cmphs.wide* cmple.wide* cmplo.wide* cmpls.wide* cmplt.wide* cmpne* cmpne.wide*
 cnot* cnt* cntb cntd cnth cntp* cntw compact* eor* eor.z* eorv* ext* fabd* fabs* facge* facgt* fadd* faddp* fcadd*
 fcmla* fcmla.lane* fcmpeq* fcmpge* fcmpgt* fcmpne* fcmpuo* fcvt* fcvtzs* fcvtzu* fdiv* fdivr* fexpa.x* flogb* fmad*
 fmax* fmaxnm* fmaxnmp* fmaxp* fmin* fminnm* fminnmp* fminp* fmla* fmla.lane* fmlalb* fmlalb.lane* fmlalt* fmlalt.lane*
 fmls* fmls.lane* fmlslb* fmlslb.lane* fmlslt* fmlslt.lane* fmsb* fmul* fmul.lane* fmulx* fneg* fnmad* fnmla* fnmls*
 fnmsb* frecpe.x* frecps.x* frecpx* frinta* frinti* frintm* frintn* frintp* frintx* frintz* frsqrte.x* frsqrts.x*
 fscale* fsqrt* fsub* fsubr* ftmad.x* ftsmul.x* ftssel.x* insr* lasta* lastb* lsl* lsl.wide* lsr* lsr.wide* mad* mla*
 mls* msb* mul* nand.z* neg* nor.z* not* orn.z* orr* orr.z* orv* pfirst* pnext* ptest.{ any* first* last* } ptrue*
 punpkhi* punpklo* raddhnb* raddhnt* rbit* revb* revh* revw* rshrnb* rshrnt* rsubhnb* rsubhnt* sabd* saddv* scvtf* sdiv*
 sdivr* sdot* sdot.lane* shrnb* shrnt* smax* smaxv* smin* sminv* smulh* splice* sqdecb.n32 sqdecb.n64 sqdecd* sqdecd.n32
 sqdecd.n64 sqdech* sqdech.n32 sqdech.n64 sqdecp* sqdecp.n32* sqdecp.n64* sqdecw* sqdecw.n32 sqdecw.n64 sqincb.n32
 sqincb.n64 sqincd* sqincd.n32 sqincd.n64 sqinch* sqinch.n32 sqinch.n64 sqincp* sqincp.n32* sqincp.n64* sqincw*
 sqincw.n32 sqincw.n64 sqrshrnb* sqrshrnt* sqrshrunb* sqrshrunt* sqshrnb* sqshrnt* sqshrunb* sqshrunt* sqxtnb* sqxtnt*
 sqxtunb* sqxtunt* sub* subhnb* subhnt* subr* sunpkhi* sunpklo* sxtb* sxth* sxtw* tbl* trn1* trn2* uabd* uaddv* ucvtf*
 udiv* udivr* udot* udot.lane* umax* umaxv* umin* uminv* umulh* uqdecb.n32 uqdecb.n64 uqdecd* uqdecd.n32 uqdecd.n64
 uqdech* uqdech.n32 uqdech.n64 uqdecp* uqdecp.n32* uqdecp.n64* uqdecw* uqdecw.n32 uqdecw.n64 uqincb.n32 uqincb.n64
 uqincd* uqincd.n32 uqincd.n64 uqinch* uqinch.n32 uqinch.n64 uqincp* uqincp.n32* uqincp.n64* uqincw* uqincw.n32
 uqincw.n64 uqrshrnb* uqrshrnt* uqshrnb* uqshrnt* uqxtnb* uqxtnt* uunpkhi* uunpklo* uxtb* uxth* uxtw* uzp1* uzp2*
 whilege* whilegt* whilehi* whilehs* whilele* whilelo* whilels* whilelt* zip1* zip2* }
11-11: neon.{ bfmlalb* bfmlalt* bfmmla* }
11-15: sve.{ ld2* ld3* ld4* tuple.{ create2* create3* create4* } }
11-15+: sve.{ bfdot.lane bfmlalb.lane bfmlalt.lane tuple.get* tuple.set* }
11-19+: neon.{ bfcvt bfcvtn bfcvtn2 } sve.fcvt.bf16f32 sve.fcvtnt.bf16f32
11-21+: sve.fmmla*
11-22+: sve.{ bfmmla ld1* ld1ro* ld1rq* ldff1* ldff1.{ gather* gather.{ index* sxtw* sxtw.index* uxtw* uxtw.index* } }
 ldnf1* ldnt1.{ gather* gather.index* gather.uxtw* } prf* prfb.gather.{ index* sxtw.index* uxtw.index* } prfd.gather.{
 index* sxtw.index* uxtw.index* } prfh.gather.{ index* sxtw.index* uxtw.index* } prfw.gather.{ index* sxtw.index*
 uxtw.index* } st1* st2* st3* st4* stnt1.{ scatter* scatter.index* scatter.uxtw* } }
11-23: neon.{ bfdot* smmla* sqdmulh.lane* sqdmulh.laneq* sqrdmulh.lane* sqrdmulh.laneq* ummla* usdot* usmmla* } sve.{
 adclb* adclt* addp* adrb* adrd* adrh* adrw* aesd aese aesimc aesmc bcax* bdep.x* bext.x* bfdot bfmlalb bfmlalt bgrp.x*
 brka* brka.z* brkb* brkb.z* brkn.z* brkpa.z* brkpb.z* bsl* bsl1n* bsl2n* cadd.x* cdot* cdot.lane* cmla.lane.x* cmla.x*
 convert.from.svbool* convert.to.svbool* dup* dup.x* dupq.lane* eor3* eorbt* eortb* fadda* faddv* fcvt.{ f16f32 f16f64
 f32f16 f32f64 f64f16 f64f32 } fcvtlt.f32f16 fcvtlt.f64f32 fcvtnt.f16f32 fcvtnt.f32f64 fcvtx.f32f64 fcvtxnt.f32f64
 fcvtzs.{ i32f16 i32f64 i64f16 i64f32 } fcvtzu.{ i32f16 i32f64 i64f16 i64f32 } fmaxnmv* fmaxv* fminnmv* fminv* histcnt*
 histseg* index* ld1.gather.scalar.offset* ldff1.gather.scalar.offset* ldnt1.gather.scalar.offset* match* mla.lane*
 mls.lane* mul.lane* nbsl* nmatch* pmul* pmullb.pair* pmullt.pair* prfb.gather.scalar.offset* prfd.gather.scalar.offset*
 prfh.gather.scalar.offset* prfw.gather.scalar.offset* rax1 rdffr rdffr.z saba* sabalb* sabalt* sabdlb* sabdlt* sadalp*
 saddlb* saddlbt* saddlt* saddwb* saddwt* sbclb* sbclt* scvtf.{ f16i32 f16i64 f32i64 f64i32 } sel* setffr shadd* shsub*
 shsubr* sli* sm4e sm4ekey smaxp* sminp* smlalb* smlalb.lane* smlalt* smlalt.lane* smlslb* smlslb.lane* smlslt*
 smlslt.lane* smmla* smullb* smullb.lane* smullt* smullt.lane* sqabs* sqadd* sqadd.x* sqcadd.x* sqdmlalb* sqdmlalb.lane*
 sqdmlalbt* sqdmlalt* sqdmlalt.lane* sqdmlslb* sqdmlslb.lane* sqdmlslbt* sqdmlslt* sqdmlslt.lane* sqdmulh* sqdmulh.lane*
 sqdmullb* sqdmullb.lane* sqdmullt* sqdmullt.lane* sqneg* sqrdcmlah.lane.x* sqrdcmlah.x* sqrdmlah* sqrdmlah.lane*
 sqrdmlsh* sqrdmlsh.lane* sqrdmulh* sqrdmulh.lane* sqrshl* sqshl* sqshlu* sqsub* sqsub.x* sqsubr* srhadd* sri* srshl*
 srshr* srsra* sshllb* sshllt* ssra* ssublb* ssublbt* ssublt* ssubltb* ssubwb* ssubwt* st1.scatter.scalar.offset*
 stnt1.scatter.scalar.offset* sudot.lane* suqadd* tbl2* tbx* trn1q* trn2q* uaba* uabalb* uabalt* uabdlb* uabdlt* uadalp*
 uaddlb* uaddlt* uaddwb* uaddwt* ucvtf.{ f16i32 f16i64 f32i64 f64i32 } uhadd* uhsub* uhsubr* umaxp* uminp* umlalb*
 umlalb.lane* umlalt* umlalt.lane* umlslb* umlslb.lane* umlslt* umlslt.lane* ummla* umullb* umullb.lane* umullt*
 umullt.lane* uqadd* uqadd.x* uqrshl* uqshl* uqsub* uqsub.x* uqsubr* urecpe* urhadd* urshl* urshr* ursqrte* ursra*
 usdot* usdot.lane* ushllb* ushllt* usmmla* usqadd* usra* usublb* usublt* usubwb* usubwt* uzp1q* uzp2q* whilerw.{ b* d*
 h* s* } whilewr.{ b* d* h* s* } wrffr xar* zip1q* zip2q* }
12-23: ld64b neon.{ bfmlalb bfmlalt bfmmla vcmla.{ rot0* rot180* rot270* rot90* } } st64b st64bv st64bv0
13-23: crypto.{ bcaxs* bcaxu* eor3s* eor3u* rax1 sha512h sha512h2 sha512su0 sha512su1 sm3partw1 sm3partw2 sm3ss1 sm3tt1a
 sm3tt1b sm3tt2a sm3tt2b sm4e sm4ekey xar } frint32x* frint32z* frint64x* frint64z* neon.{ frint32x* frint32z* frint64x*
 frint64z* } rndr rndrrs set.fpcr
14-22+: sve.{ ld2.sret* ld3.sret* ld4.sret* }
14-23: mops.memset.tag neon.sqrdmlah* neon.sqrdmlsh*
15-15: sme.{ addha* addva* get.pstatesm ld1b.horiz ld1b.vert ld1d.horiz ld1d.vert ld1h.horiz ld1h.vert ld1q.horiz
 ld1q.vert ld1w.horiz ld1w.vert mopa* mopa.wide* mops* mops.wide* read.horiz* read.vert* readq.horiz* readq.vert*
 smopa.wide* smops.wide* st1b.horiz st1b.vert st1d.horiz st1d.vert st1h.horiz st1h.vert st1q.horiz st1q.vert st1w.horiz
 st1w.vert sumopa.wide* sumops.wide* umopa.wide* umops.wide* usmopa.wide* usmops.wide* write.horiz* write.vert*
 writeq.horiz* writeq.vert* zero }
15-16: sve.psel*
15-17: sme.ldr sme.str
15-21: sme.{ cntsb cntsh cntsw }
15-23: break sme.{ cntsd get.tpidr2 set.tpidr2 } sve.{ revd* sclamp* uclamp* }
16-17: sve.{ fcvts.x2* fcvts.x4* fcvtu.x2* fcvtu.x4* }
16-17+: sve.{ scvtf.x2* scvtf.x4* ucvtf.x2* ucvtf.x4* }
16-22+: sme.{ ld1b.horiz ld1b.vert ld1d.horiz ld1d.vert ld1h.horiz ld1h.vert ld1q.horiz ld1q.vert ld1w.horiz ld1w.vert
 st1b.horiz st1b.vert st1d.horiz st1d.vert st1h.horiz st1h.vert st1q.horiz st1q.vert st1w.horiz st1w.vert }
16-23: prefetch sme.{ add.write.{ single.za.vg1x2* single.za.vg1x4* za.vg1x2* za.vg1x4* } addha* addva* fmla.{
 lane.vg1x2* lane.vg1x4* single.vg1x2* single.vg1x4* vg1x2* vg1x4* } fmlal.{ lane.{ vg2x1* vg2x2* vg2x4* } single.{
 vg2x1* vg2x2* vg2x4* } vg2x2* vg2x4* } fmls.{ lane.vg1x2* lane.vg1x4* single.vg1x2* single.vg1x4* vg1x2* vg1x4* }
 fmlsl.{ lane.{ vg2x1* vg2x2* vg2x4* } single.{ vg2x1* vg2x2* vg2x4* } vg2x2* vg2x4* } fvdot.lane.za32.vg1x2* mopa*
 mopa.wide* mops* mops.wide* read.horiz* read.vert* readq.horiz* readq.vert* smlal.{ lane.{ vg2x1* vg2x2* vg2x4* }
 single.{ vg2x1* vg2x2* vg2x4* } vg2x2* vg2x4* } smlsl.{ lane.{ vg2x1* vg2x2* vg2x4* } single.{ vg2x1* vg2x2* vg2x4* }
 vg2x2* vg2x4* } smopa.wide* smops.wide* sub.write.{ single.za.vg1x2* single.za.vg1x4* za.vg1x2* za.vg1x4* }
 sumopa.wide* sumops.wide* suvdot.lane.za32.vg1x4* svdot.lane.{ za32.vg1x2* za32.vg1x4* za64.vg1x4* } umlal.{ lane.{
 vg2x1* vg2x2* vg2x4* } single.{ vg2x1* vg2x2* vg2x4* } vg2x2* vg2x4* } umlsl.{ lane.{ vg2x1* vg2x2* vg2x4* } single.{
 vg2x1* vg2x2* vg2x4* } vg2x2* vg2x4* } umopa.wide* umops.wide* usmopa.wide* usmops.wide* usvdot.lane.za32.vg1x4*
 uvdot.lane.{ za32.vg1x2* za32.vg1x4* za64.vg1x4* } write.horiz* write.vert* writeq.horiz* writeq.vert* za.disable
 za.enable zero } sve.{ add.u* asr.u* bfcvt.x2 bfcvtn.x2 bfdot.lane.v2 bfmlalb.lane.v2 bfmlalt.lane.v2 fclamp* fcvt.x2*
 fcvtn.x2* lsl.u* lsr.u* mul.u* rev.{ b16 b32 b64 } sabd.u* sdiv.u* smax.u* smin.u* smulh.u* sqcvt.x2* sqcvt.x4*
 sqcvtn.x2* sqcvtn.x4* sqcvtu.x2* sqcvtu.x4* sqcvtun.x2* sqcvtun.x4* sub.u* trn1.{ b16 b32 b64 } trn2.{ b16 b32 b64 }
 uabd.u* udiv.u* umax.u* umin.u* umulh.u* uqcvt.x2* uqcvt.x4* uqcvtn.x2* uqcvtn.x4* uzp1.{ b16 b32 b64 } uzp2.{ b16 b32
 b64 } whilege.x2* whilegt.x2* whilehi.x2* whilehs.x2* whilele.x2* whilelo.x2* whilels.x2* whilelt.x2* zip1.{ b16 b32
 b64 } zip2.{ b16 b32 b64 } }
17-22+: sve.{ ld1.pn.x2* ld1.pn.x4* ldnt1.pn.x2* ldnt1.pn.x4* st1.pn.x2* st1.pn.x4* stnt1.pn.x2* stnt1.pn.x4* }
17-23: sme.{ add.{ za32.vg1x2* za32.vg1x4* za64.vg1x2* za64.vg1x4* } bmopa.za32* bmops.za32* fdot.{ lane.za32.vg1x2*
 lane.za32.vg1x4* single.za32.vg1x2* single.za32.vg1x4* za32.vg1x2* za32.vg1x4* } read.{ hor.vg2* hor.vg4* ver.vg2*
 ver.vg4* vg1x2* vg1x4* } sdot.{ lane.{ za32.vg1x2* za32.vg1x4* za64.vg1x2* za64.vg1x4* } single.{ za32.vg1x2*
 za32.vg1x4* za64.vg1x2* za64.vg1x4* } za32.vg1x2* za32.vg1x4* za64.vg1x2* za64.vg1x4* } smla.{ za32.{ lane.{ vg4x1*
 vg4x2* vg4x4* } single.{ vg4x1* vg4x2* vg4x4* } vg4x2* vg4x4* } za64.{ lane.{ vg4x1* vg4x2* vg4x4* } single.{ vg4x1*
 vg4x2* vg4x4* } vg4x2* vg4x4* } } smls.{ za32.{ lane.{ vg4x1* vg4x2* vg4x4* } single.{ vg4x1* vg4x2* vg4x4* } vg4x2*
 vg4x4* } za64.{ lane.{ vg4x1* vg4x2* vg4x4* } single.{ vg4x1* vg4x2* vg4x4* } vg4x2* vg4x4* } } smopa.za32* smops.za32*
 sub.{ za32.vg1x2* za32.vg1x4* za64.vg1x2* za64.vg1x4* } sudot.{ lane.za32.vg1x2* lane.za32.vg1x4* single.za32.vg1x2*
 single.za32.vg1x4* } sumla.za32.{ lane.{ vg4x1* vg4x2* vg4x4* } single.vg4x2* single.vg4x4* } udot.{ lane.{ za32.vg1x2*
 za32.vg1x4* za64.vg1x2* za64.vg1x4* } single.{ za32.vg1x2* za32.vg1x4* za64.vg1x2* za64.vg1x4* } za32.vg1x2*
 za32.vg1x4* za64.vg1x2* za64.vg1x4* } umla.{ za32.{ lane.{ vg4x1* vg4x2* vg4x4* } single.{ vg4x1* vg4x2* vg4x4* }
 vg4x2* vg4x4* } za64.{ lane.{ vg4x1* vg4x2* vg4x4* } single.{ vg4x1* vg4x2* vg4x4* } vg4x2* vg4x4* } } umls.{ za32.{
 lane.{ vg4x1* vg4x2* vg4x4* } single.{ vg4x1* vg4x2* vg4x4* } vg4x2* vg4x4* } za64.{ lane.{ vg4x1* vg4x2* vg4x4* }
 single.{ vg4x1* vg4x2* vg4x4* } vg4x2* vg4x4* } } umopa.za32* umops.za32* usdot.{ lane.za32.vg1x2* lane.za32.vg1x4*
 single.za32.vg1x2* single.za32.vg1x4* za32.vg1x2* za32.vg1x4* } usmla.za32.{ lane.{ vg4x1* vg4x2* vg4x4* } single.{
 vg4x1* vg4x2* vg4x4* } vg4x2* vg4x4* } write.{ hor.vg2* hor.vg4* ver.vg2* ver.vg4* vg1x2* vg1x4* } } sve.{
 add.single.x2* add.single.x4* and.u* bic.u* cntp.{ c16 c32 c64 c8 } eor.u* fabd.u* fadd.u* fclamp.single.x2*
 fclamp.single.x4* fdiv.u* fdot.lane.x2* fdot.x2* fmax.{ single.x2* single.x4* u* x2* x4* } fmaxnm.{ single.x2*
 single.x4* u* x2* x4* } fmin.{ single.x2* single.x4* u* x2* x4* } fminnm.{ single.x2* single.x4* u* x2* x4* } fmla.u*
 fmls.u* fmul.u* fmulx.u* fnmla.u* fnmls.u* frinta.x2* frinta.x4* frintm.x2* frintm.x4* frintn.x2* frintn.x4* frintp.x2*
 frintp.x4* fsub.u* mla.u* mls.u* orr.u* pext* pext.x2* psel* ptrue.{ c16 c32 c64 c8 } sclamp.single.x2*
 sclamp.single.x4* sdot.lane.x2* sdot.x2* sel.x2* sel.x4* smax.{ single.x2* single.x4* x2* x4* } smin.{ single.x2*
 single.x4* x2* x4* } sqdmulh.{ single.vgx2* single.vgx4* vgx2* vgx4* } sqrshr.x2* sqrshr.x4* sqrshrn.x2* sqrshrn.x4*
 sqrshru.x2* sqrshru.x4* sqrshrun.x2* sqrshrun.x4* sqsub.u* srshl.{ single.x2* single.x4* x2* x4* } sunpk.x2* sunpk.x4*
 uclamp.single.x2* uclamp.single.x4* udot.lane.x2* udot.x2* umax.{ single.x2* single.x4* x2* x4* } umin.{ single.x2*
 single.x4* x2* x4* } uqrshr.x2* uqrshr.x4* uqrshrn.x2* uqrshrn.x4* uqsub.u* urshl.{ single.x2* single.x4* x2* x4* }
 uunpk.x2* uunpk.x4* uzp.x2* uzp.x4* uzpq.x2* uzpq.x4* whilege.{ c16 c32 c64 c8 } whilegt.{ c16 c32 c64 c8 } whilehi.{
 c16 c32 c64 c8 } whilehs.{ c16 c32 c64 c8 } whilele.{ c16 c32 c64 c8 } whilelo.{ c16 c32 c64 c8 } whilels.{ c16 c32 c64
 c8 } whilelt.{ c16 c32 c64 c8 } zip.x2* zip.x4* zipq.x2* zipq.x4* }
18-22+: sme.{ ldr ldr.zt str str.zt } sve.{ ld1q.gather.index* ld1q.gather.vector.offset* ld1udq* ld1uwq* ld2q.sret*
 ld3q.sret* ld4q.sret* st1dq* st1q.scatter.index* st1q.scatter.vector.offset* st1wq* st2q* st3q* st4q* }
18-23: sme.{ luti2.lane.{ zt* zt.x2* zt.x4* } luti4.lane.{ zt* zt.x2* zt.x4* } zero.zt } sve.{ addqv* andqv* bfmlslb
 bfmlslb.lane bfmlslt bfmlslt.lane eorqv* extq* fcvtzs.x2* fcvtzs.x4* fcvtzu.x2* fcvtzu.x4* fmaxnmqv* fmaxqv* fminnmqv*
 fminqv* ld1q.gather.scalar.offset* orqv* pmov.to.{ pred.lane* pred.lane.zero* vector.lane.merging* vector.lane.zeroing*
 } scvtf.x2* scvtf.x4* smaxqv* sminqv* st1q.scatter.scalar.offset* tblq* tbxq* ucvtf.x2* ucvtf.x4* umaxqv* uminqv*
 uzpq1* uzpq2* zipq1* zipq2* }
19-23: chkfeat gcspopm gcsss get.fpsr hlt set.fpsr sme.{ add.za16.vg1x2* add.za16.vg1x4* mopa.nonwide* mops.nonwide*
 readz.{ horiz* horiz.x2* horiz.x4* q.horiz* q.vert* vert* vert.x2* vert.x4* x2* x4* } sub.za16.vg1x2* sub.za16.vg1x4*
 zero.za64.{ vg1x2 vg1x4 vg2x1 vg2x2 vg2x4 vg4x1 vg4x2 vg4x4 } } sve.{ bfclamp.single.x2* bfclamp.single.x4* dup.laneq*
 faddqv* fcvt.widen.x2* fcvtl.widen.x2* }
20-21: sme.fp8.fmlal.single.za16.vg2x1 sme.fp8.fmlall.single.za32.vg4x1
20-23: neon.{ famax* famin* fp8.{ cvtl1* cvtl2* fcvtn* fcvtn2* fdot2* fdot2.lane* fdot4* fdot4.lane* fmlalb*
 fmlalb.lane* fmlallbb* fmlallbb.lane* fmlallbt* fmlallbt.lane* fmlalltb* fmlalltb.lane* fmlalltt* fmlalltt.lane*
 fmlalt* fmlalt.lane* fscale* } vluti2.lane* vluti2.laneq* vluti4q.{ lane* lane.x2* laneq* laneq.x2* } } set.fpmr sme.{
 famax.x2* famax.x4* famin.x2* famin.x4* fp8.{ fdot.{ lane.{ za16.vg1x2 za16.vg1x4 za32.vg1x2 za32.vg1x4 } multi.{
 za16.vg1x2 za16.vg1x4 za32.vg1x2 za32.vg1x4 } single.{ za16.vg1x2 za16.vg1x4 za32.vg1x2 za32.vg1x4 } } fmlal.{
 lane.za16.{ vg2x1 vg2x2 vg2x4 } multi.za16.vg2x2 multi.za16.vg2x4 single.za16.vg2x2 single.za16.vg2x4 } fmlall.{
 lane.za32.{ vg4x1 vg4x2 vg4x4 } multi.za32.vg4x2 multi.za32.vg4x4 single.za32.vg4x2 single.za32.vg4x4 } fmopa.za16
 fmopa.za32 fvdot.lane.za16.vg1x2 fvdotb.lane.za32.vg1x4 fvdott.lane.za32.vg1x4 scale.{ single.x2* single.x4* x2* x4* }
 } in.streaming.mode luti4.zt.x4* write.lane.zt* write.zt* } sve.{ famax* famax.u* famin* famin.u* fcvt.bf16f32.v2
 fcvtnt.bf16f32.v2 fp8.{ cvt.x2* cvt.x4 cvt1* cvt1.x2* cvt2* cvt2.x2* cvtl1.x2* cvtl2.x2* cvtlt1* cvtlt2* cvtn* cvtn.x4
 cvtnb* cvtnt* fdot* fdot.lane* fmlalb* fmlalb.lane* fmlallbb* fmlallbb.lane* fmlallbt* fmlallbt.lane* fmlalltb*
 fmlalltb.lane* fmlalltt* fmlalltt.lane* fmlalt* fmlalt.lane* } luti2.lane* luti4.lane* luti4.lane.x2* }
21-23: sme.{ fp8.fmop4a.{ za16.{ 1x1* 1x2* 2x1* 2x2* } za32.{ 1x1* 1x2* 2x1* 2x2* } } ftmopa.za16* ftmopa.za32* mop4a.{
 1x1* 1x2* 2x1* 2x2* wide.{ 1x1* 1x2* 2x1* 2x2* } } mop4s.{ 1x1* 1x2* 2x1* 2x2* wide.{ 1x1* 1x2* 2x1* 2x2* } } smop4a.{
 wide.{ 1x1* 1x2* 2x1* 2x2* } za64.wide.{ 1x1* 1x2* 2x1* 2x2* } } smop4s.{ wide.{ 1x1* 1x2* 2x1* 2x2* } za64.wide.{ 1x1*
 1x2* 2x1* 2x2* } } stmopa.za32* sumop4a.{ wide.{ 1x1* 1x2* 2x1* 2x2* } za64.wide.{ 1x1* 1x2* 2x1* 2x2* } } sumop4s.{
 wide.{ 1x1* 1x2* 2x1* 2x2* } za64.wide.{ 1x1* 1x2* 2x1* 2x2* } } sutmopa.za32* umop4a.{ wide.{ 1x1* 1x2* 2x1* 2x2* }
 za64.wide.{ 1x1* 1x2* 2x1* 2x2* } } umop4s.{ wide.{ 1x1* 1x2* 2x1* 2x2* } za64.wide.{ 1x1* 1x2* 2x1* 2x2* } } usmop4a.{
 wide.{ 1x1* 1x2* 2x1* 2x2* } za64.wide.{ 1x1* 1x2* 2x1* 2x2* } } usmop4s.{ wide.{ 1x1* 1x2* 2x1* 2x2* } za64.wide.{
 1x1* 1x2* 2x1* 2x2* } } ustmopa.za32* utmopa.za32* }
22-23: neon.fmmla* range.prefetch sme.fp8.fmlal.za16.vg2x1 sme.fp8.fmlall.za32.vg4x1 sve.{ aesd.lane.x2 aesd.lane.x4
 aesdimc.lane.x2 aesdimc.lane.x4 aese.lane.x2 aese.lane.x4 aesemc.lane.x2 aesemc.lane.x4 expand* fcvtnt.z.{ bf16f32
 f16f32 f32f64 } fcvtxnt.z.f32f64 firstp* fmmla* fmul.{ single.x2* single.x4* x2* x4* } fp8.fmmla* frint32x* frint32z*
 frint64x* frint64z* fscale.{ single.x2* single.x4* x2* x4* } lastp* pmlal.pair.x2 pmull.pair.x2 shsub.u* sqrshl.u*
 sqshl.u* srshl.u* uhsub.u* uqrshl.u* uqshl.u* urshl.u* }
23-23: neon.fdot* prefetch.ir sme.{ fp8.ftmopa.za16 fp8.ftmopa.za32 ld1b.horiz* ld1b.vert* ld1d.horiz* ld1d.vert*
 ld1h.horiz* ld1h.vert* ld1q.horiz* ld1q.vert* ld1w.horiz* ld1w.vert* ldr* ldr.zt* luti6.{ lane.x4.x2* lane.x4.x3* zt
 zt.x4 } st1b.horiz* st1b.vert* st1d.horiz* st1d.vert* st1h.horiz* st1h.vert* st1q.horiz* st1q.vert* st1w.horiz*
 st1w.vert* str* str.zt* } sve.{ addqp* addsubp* fcvtzsn.x2* fcvtzun.x2* ld1* ld1.{ gather* gather.{ index* sxtw*
 sxtw.index* uxtw* uxtw.index* } pn.x2* pn.x4* } ld1q.gather.index* ld1q.gather.vector.offset* ld1ro* ld1rq* ld1udq*
 ld1uwq* ld2.sret* ld2q.sret* ld3.sret* ld3q.sret* ld4.sret* ld4q.sret* ldff1* ldff1.{ gather* gather.{ index* sxtw*
 sxtw.index* uxtw* uxtw.index* } } ldnf1* ldnt1* ldnt1.{ gather* gather.index* gather.uxtw* pn.x2* pn.x4* } luti6
 luti6.lane.x2* prf* prfb.gather.{ index* sxtw.index* uxtw.index* } prfd.gather.{ index* sxtw.index* uxtw.index* }
 prfh.gather.{ index* sxtw.index* uxtw.index* } prfw.gather.{ index* sxtw.index* uxtw.index* } sabal* scvtfb* scvtft*
 sqshrn.x2* sqshrun.x2* st1* st1.{ pn.x2* pn.x4* scatter* scatter.{ index* sxtw* sxtw.index* uxtw* uxtw.index* } }
 st1dq* st1q.scatter.index* st1q.scatter.vector.offset* st1wq* st2* st2q* st3* st3q* st4* st4q* stnt1* stnt1.{ pn.x2*
 pn.x4* scatter* scatter.index* scatter.uxtw* } subp* uabal* ucvtfb* ucvtft* uqshrn.x2* } sys
5-12+: neon.frintn* neon.rbit*
5-22+: neon.vcvtfp2hf neon.vcvthf2fp
5-23: clrex crc32b crc32cb crc32ch crc32cw crc32cx crc32h crc32w crc32x crypto.{ aesd aese aesimc aesmc sha1c sha1h
 sha1m sha1p sha1su0 sha1su1 sha256h sha256h2 sha256su0 sha256su1 } dmb dsb hint isb ldaxp ldaxr* ldxp ldxr* neon.{ abs*
 addhn* addp* cls* fabd* facge* facgt* faddv* fcvtas* fcvtau* fcvtms* fcvtmu* fcvtns* fcvtnu* fcvtps* fcvtpu* fcvtxn*
 fcvtzs* fcvtzu* fmaxnm* fmaxnmp* fmaxnmv* fmaxp* fmaxv* fminnm* fminnmp* fminnmv* fminp* fminv* fmulx* frecpe* frecps*
 frecpx* frsqrte* frsqrts* ld1x2* ld1x3* ld1x4* ld2* ld2lane* ld2r* ld3* ld3lane* ld3r* ld4* ld4lane* ld4r* pmul* pmull*
 pmull64 raddhn* rshrn* rsubhn* sabd* saddlp* saddlv* saddv* scalar.{ sqxtn* sqxtun* uqxtn* } shadd* shll* shsub* smax*
 smaxp* smaxv* smin* sminp* sminv* smull* sqabs* sqadd* sqdmulh* sqdmull* sqdmulls.scalar sqneg* sqrdmulh* sqrshl*
 sqrshrn* sqrshrun* sqshl* sqshlu* sqshrn* sqshrun* sqsub* sqxtn* sqxtun* srhadd* srshl* sshl* sshll* st1x2* st1x3*
 st1x4* st2* st2lane* st3* st3lane* st4* st4lane* subhn* suqadd* tbl1* tbl2* tbl3* tbl4* tbx1* tbx2* tbx3* tbx4* uabd*
 uaddlp* uaddlv* uaddv* uhadd* uhsub* umax* umaxp* umaxv* umin* uminp* uminv* umull* uqadd* uqrshl* uqrshrn* uqshl*
 uqshrn* uqsub* uqxtn* urecpe* urhadd* urshl* ursqrte* ushl* ushll* usqadd* vcopy.lane* vcvtfp2fxs* vcvtfp2fxu*
 vcvtfxs2fp* vcvtfxu2fp* vsli* vsri* } sdiv* sisd.fabd* sisd.fcvtxn stlxp stlxr* stxp stxr* udiv*
5-6: neon.fmax* neon.fmin*
7-23: get.fpcr neon.{ fmax* fmin* sdot* udot* }
8-23: neon.{ fmlal* fmlal2* fmlsl* fmlsl2* } space
9-23: addg fjcvtzs gmi irg irg.sp ldg neon.faddp* settag settag.zero stg stgp subp tagp*
""",
    "amdgcn": """
10-10+: struct.buffer.load.format* struct.buffer.store.format*
10-18: buffer.load.format* buffer.store.format*
10-19+: raw.buffer.load.format*
10-23: is.private is.shared raw.buffer.{ atomic.dec* atomic.inc* store.format* } softwqm* struct.buffer.atomic.dec*
 struct.buffer.atomic.inc*
11-12: image.msaa.load.{ 1d* 1darray* 2d* 2darray* 2darraymsaa* 2dmsaa* 3d* cube* }
11-18: buffer.atomic.csub*
11-21: global.atomic.csub*
11-23: ballot* if.break* reloc.constant s.setreg sqrt* struct.buffer.load.format* struct.buffer.store.format*
12-13: image.bvh.intersect.ray*
12-18: buffer.atomic.fadd* ds.{ fadd* fmax* fmin* }
12-19+: global.atomic.fadd*
12-23: endpgm fma.legacy raw.buffer.atomic.fadd* struct.buffer.atomic.fadd*
13-19+: flat.atomic.{ fadd* fmax* fmin* } global.atomic.fmax* global.atomic.fmin* image.msaa.load.x.2darraymsaa*
 image.msaa.load.x.2dmsaa*
13-23: live.mask mfma.{ f32.{ 16x16x16bf16.1k 16x16x4bf16.1k 32x32x4bf16.1k 32x32x8bf16.1k 4x4x4bf16.1k } f64.16x16x4f64
 f64.4x4x4f64 } perm raw.buffer.atomic.fmax* raw.buffer.atomic.fmin* s.sethalt strict.wqm* strict.wwm*
 struct.buffer.atomic.fmax* struct.buffer.atomic.fmin* wqm.demote
14-19+: image.atomic.{ fmax.{ 1d* 1darray* 2d* 2darray* 2darraymsaa* 2dmsaa* 3d* cube* } fmin.{ 1d* 1darray* 2d*
 2darray* 2darraymsaa* 2dmsaa* 3d* cube* } }
14-23: image.bvh.intersect.ray* mulhi.i24 mulhi.u24
15-17+: wmma.{ bf16.16x16x16.bf16* f16.16x16x16.f16* f32.16x16x16.bf16* f32.16x16x16.f16* i32.16x16x16.iu4*
 i32.16x16x16.iu8* }
15-18: fdot2.bf16.bf16 fdot2.f32.bf16
15-18+: ds.fadd.v2bf16 permlane64
15-19+: flat.atomic.fadd.v2bf16* global.atomic.fadd.v2bf16* image.msaa.load.2darraymsaa* image.msaa.load.2dmsaa*
15-23: cvt.{ f32.bf8 f32.fp8 pk.{ bf8.f32 f32.bf8 f32.fp8 fp8.f32 } sr.bf8.f32 sr.fp8.f32 } ds.add.gs.reg.rtn*
 ds.sub.gs.reg.rtn* exp.row* fdot2.f16.f16 global.load.lds interp.inreg.{ p10 p10.f16 p2 p2.f16 } lds.{ direct.load*
 kernel.id param.load } mfma.{ f32.{ 16x16x32.{ bf8.bf8 bf8.fp8 fp8.bf8 fp8.fp8 } 16x16x8.xf32 32x32x16.{ bf8.bf8
 bf8.fp8 fp8.bf8 fp8.fp8 } 32x32x4.xf32 } i32.16x16x32.i8 i32.32x32x16.i8 } raw.buffer.load.lds s.sendmsg.rtn* s.setprio
 sched.barrier smfmac.{ f32.{ 16x16x32.bf16 16x16x32.f16 16x16x64.{ bf8.bf8 bf8.fp8 fp8.bf8 fp8.fp8 } 32x32x16.bf16
 32x32x16.f16 32x32x32.{ bf8.bf8 bf8.fp8 fp8.bf8 fp8.fp8 } } i32.16x16x64.i8 i32.32x32x32.i8 } struct.buffer.load.lds
 sudot4 sudot8
16-23: ds.bvh.stack.rtn iglp.opt s.wait.event.export.ready sched.group.barrier
17-20: make.buffer.rsrc*
17-23: cs.chain* exp2* inverse.ballot* log* raw.ptr.{ buffer.{ atomic.{ add* and* cmpswap* dec* fadd* fmax* fmin* inc*
 or* smax* smin* sub* swap* umax* umin* xor* } load* load.format* load.lds store* store.format* } tbuffer.load*
 tbuffer.store* } struct.ptr.{ buffer.{ atomic.{ add* and* cmpswap* dec* fadd* fmax* fmin* inc* or* smax* smin* sub*
 swap* umax* umin* xor* } load* load.format* load.lds store* store.format* } tbuffer.load* tbuffer.store* }
 wave.reduce.umax* wave.reduce.umin*
18-18: global.load.tr*
18-18+: raw.buffer.atomic.fadd.v2bf16 raw.ptr.buffer.atomic.fadd.v2bf16 struct.buffer.atomic.fadd.v2bf16
 struct.ptr.buffer.atomic.fadd.v2bf16
18-19: s.{ barrier.{ init join leave signal.isfirst.var signal.var } wakeup.barrier }
18-19+: image.atomic.{ add.flt.{ 1d* 1darray* 2d* 2darray* 2darraymsaa* 2dmsaa* 3d* cube* } max.flt.{ 1d* 1darray* 2d*
 2darray* 2darraymsaa* 2dmsaa* 3d* cube* } min.flt.{ 1d* 1darray* 2d* 2darray* 2darraymsaa* 2dmsaa* 3d* cube* } pk.add.{
 bf16.{ 1d* 1darray* 2d* 2darray* 2darraymsaa* 2dmsaa* 3d* cube* } f16.{ 1d* 1darray* 2d* 2darray* 2darraymsaa* 2dmsaa*
 3d* cube* } } }
18-21+: atomic.cond.sub.u32*
18-23: dot4.f32.{ bf8.bf8 bf8.fp8 fp8.bf8 fp8.fp8 } flat.atomic.fmax.num* flat.atomic.fmin.num* global.atomic.{
 fmax.num* fmin.num* ordered.add.b64 } mul.i24* mul.u24* permlane16.var permlanex16.var raw.buffer.atomic.cond.sub.u32*
 raw.ptr.buffer.atomic.cond.sub.u32* s.{ barrier.{ signal signal.isfirst wait } bitreplicate get.barrier.state nop
 quadmask* sleep.var ttracedata ttracedata.imm wait.{ bvhcnt dscnt expcnt kmcnt loadcnt samplecnt storecnt } wqm* }
 set.inactive.chain.arg* struct.buffer.atomic.cond.sub.u32* struct.ptr.buffer.atomic.cond.sub.u32* swmmac.{
 bf16.16x16x32.bf16* f16.16x16x32.f16* f32.16x16x32.{ bf16* bf8.bf8* bf8.fp8* f16* fp8.bf8* fp8.fp8* } i32.{
 16x16x32.iu4* 16x16x32.iu8* 16x16x64.iu4* } } wave.id wmma.{ bf16.16x16x16.bf16* bf16.16x16x16.bf16.tied*
 f16.16x16x16.f16* f16.16x16x16.f16.tied* f32.16x16x16.{ bf16* bf8.bf8* bf8.fp8* f16* fp8.bf8* fp8.fp8* } i32.{
 16x16x16.iu4* 16x16x16.iu8* 16x16x32.iu4* } }
19-19+: image.sample.{ 1d.nortn* 1darray.nortn* 2d.nortn* 2darray.nortn* 3d.nortn* b.{ 1d.nortn* 1darray.nortn*
 2d.nortn* 2darray.nortn* 3d.nortn* cl.{ 1d.nortn* 1darray.nortn* 2d.nortn* 2darray.nortn* 3d.nortn* cube.nortn* o.{
 1d.nortn* 1darray.nortn* 2d.nortn* 2darray.nortn* 3d.nortn* cube.nortn* } } cube.nortn* o.{ 1d.nortn* 1darray.nortn*
 2d.nortn* 2darray.nortn* 3d.nortn* cube.nortn* } } c.{ 1d.nortn* 1darray.nortn* 2d.nortn* 2darray.nortn* 3d.nortn* b.{
 1d.nortn* 1darray.nortn* 2d.nortn* 2darray.nortn* 3d.nortn* cl.{ 1d.nortn* 1darray.nortn* 2d.nortn* 2darray.nortn*
 3d.nortn* cube.nortn* o.{ 1d.nortn* 1darray.nortn* 2d.nortn* 2darray.nortn* 3d.nortn* cube.nortn* } } cube.nortn* o.{
 1d.nortn* 1darray.nortn* 2d.nortn* 2darray.nortn* 3d.nortn* cube.nortn* } } cd.{ 1d.nortn* 1darray.nortn* 2d.nortn*
 2darray.nortn* 3d.nortn* cl.{ 1d.nortn* 1darray.nortn* 2d.nortn* 2darray.nortn* 3d.nortn* cube.nortn* o.{ 1d.nortn*
 1darray.nortn* 2d.nortn* 2darray.nortn* 3d.nortn* cube.nortn* } } cube.nortn* o.{ 1d.nortn* 1darray.nortn* 2d.nortn*
 2darray.nortn* 3d.nortn* cube.nortn* } } cl.{ 1d.nortn* 1darray.nortn* 2d.nortn* 2darray.nortn* 3d.nortn* cube.nortn*
 o.{ 1d.nortn* 1darray.nortn* 2d.nortn* 2darray.nortn* 3d.nortn* cube.nortn* } } cube.nortn* d.{ 1d.nortn*
 1darray.nortn* 2d.nortn* 2darray.nortn* 3d.nortn* cl.{ 1d.nortn* 1darray.nortn* 2d.nortn* 2darray.nortn* 3d.nortn*
 cube.nortn* o.{ 1d.nortn* 1darray.nortn* 2d.nortn* 2darray.nortn* 3d.nortn* cube.nortn* } } cube.nortn* o.{ 1d.nortn*
 1darray.nortn* 2d.nortn* 2darray.nortn* 3d.nortn* cube.nortn* } } l.{ 1d.nortn* 1darray.nortn* 2d.nortn* 2darray.nortn*
 3d.nortn* cube.nortn* o.{ 1d.nortn* 1darray.nortn* 2d.nortn* 2darray.nortn* 3d.nortn* cube.nortn* } } lz.{ 1d.nortn*
 1darray.nortn* 2d.nortn* 2darray.nortn* 3d.nortn* cube.nortn* o.{ 1d.nortn* 1darray.nortn* 2d.nortn* 2darray.nortn*
 3d.nortn* cube.nortn* } } o.{ 1d.nortn* 1darray.nortn* 2d.nortn* 2darray.nortn* 3d.nortn* cube.nortn* } } cd.{
 1d.nortn* 1darray.nortn* 2d.nortn* 2darray.nortn* 3d.nortn* cl.{ 1d.nortn* 1darray.nortn* 2d.nortn* 2darray.nortn*
 3d.nortn* cube.nortn* o.{ 1d.nortn* 1darray.nortn* 2d.nortn* 2darray.nortn* 3d.nortn* cube.nortn* } } cube.nortn* o.{
 1d.nortn* 1darray.nortn* 2d.nortn* 2darray.nortn* 3d.nortn* cube.nortn* } } cl.{ 1d.nortn* 1darray.nortn* 2d.nortn*
 2darray.nortn* 3d.nortn* cube.nortn* o.{ 1d.nortn* 1darray.nortn* 2d.nortn* 2darray.nortn* 3d.nortn* cube.nortn* } }
 cube.nortn* d.{ 1d.nortn* 1darray.nortn* 2d.nortn* 2darray.nortn* 3d.nortn* cl.{ 1d.nortn* 1darray.nortn* 2d.nortn*
 2darray.nortn* 3d.nortn* cube.nortn* o.{ 1d.nortn* 1darray.nortn* 2d.nortn* 2darray.nortn* 3d.nortn* cube.nortn* } }
 cube.nortn* o.{ 1d.nortn* 1darray.nortn* 2d.nortn* 2darray.nortn* 3d.nortn* cube.nortn* } } l.{ 1d.nortn*
 1darray.nortn* 2d.nortn* 2darray.nortn* 3d.nortn* cube.nortn* o.{ 1d.nortn* 1darray.nortn* 2d.nortn* 2darray.nortn*
 3d.nortn* cube.nortn* } } lz.{ 1d.nortn* 1darray.nortn* 2d.nortn* 2darray.nortn* 3d.nortn* cube.nortn* o.{ 1d.nortn*
 1darray.nortn* 2d.nortn* 2darray.nortn* 3d.nortn* cube.nortn* } } o.{ 1d.nortn* 1darray.nortn* 2d.nortn* 2darray.nortn*
 3d.nortn* cube.nortn* } }
19-23: addrspacecast.nonnull* fdot2.bf16.bf16 fdot2.f32.bf16 global.load.tr.b128* global.load.tr.b64* interp.p10.rtz.f16
 interp.p2.rtz.f16 permlane16* permlane64* permlanex16* pops.exiting.wave.id raw.atomic.buffer.load*
 raw.ptr.atomic.buffer.load* readfirstlane* readlane* writelane*
20-20: s.barrier.{ init join leave }
20-23: ashr.pk.i8.i32 ashr.pk.u8.i32 bitop3* cvt.{ scalef32.{ 2xpk16.bf6.f32 2xpk16.fp6.f32 f16.bf8 f16.fp8 f32.bf8
 f32.fp8 pk.{ bf16.{ bf8 fp4 fp8 } bf8.{ bf16 f16 f32 } f16.{ bf8 fp4 fp8 } f32.{ bf8 fp4 fp8 } fp4.{ bf16 f16 f32 }
 fp8.{ bf16 f16 f32 } } pk32.{ bf16.bf6 bf16.fp6 bf6.bf16 bf6.f16 f16.bf6 f16.fp6 f32.bf6 f32.fp6 fp6.bf16 fp6.f16 }
 sr.{ bf8.{ bf16 f16 f32 } fp8.{ bf16 f16 f32 } pk.fp4.{ bf16 f16 f32 } pk32.{ bf6.{ bf16 f16 f32 } fp6.{ bf16 f16 f32 }
 } } } sr.bf16.f32 sr.f16.f32 } ds.read.{ tr16.b64* tr4.b64* tr6.b96* tr8.b64* } fdot2c.f32.bf16 image.{ atomic.{ add.{
 1d* 1darray* 2d* 2darray* 2darraymsaa* 2dmsaa* 3d* cube* flt.{ 1d* 1darray* 2d* 2darray* 2darraymsaa* 2dmsaa* 3d* cube*
 } } and.{ 1d* 1darray* 2d* 2darray* 2darraymsaa* 2dmsaa* 3d* cube* } cmpswap.{ 1d* 1darray* 2d* 2darray* 2darraymsaa*
 2dmsaa* 3d* cube* } dec.{ 1d* 1darray* 2d* 2darray* 2darraymsaa* 2dmsaa* 3d* cube* } fmax.{ 1d* 1darray* 2d* 2darray*
 2darraymsaa* 2dmsaa* 3d* cube* } fmin.{ 1d* 1darray* 2d* 2darray* 2darraymsaa* 2dmsaa* 3d* cube* } inc.{ 1d* 1darray*
 2d* 2darray* 2darraymsaa* 2dmsaa* 3d* cube* } max.flt.{ 1d* 1darray* 2d* 2darray* 2darraymsaa* 2dmsaa* 3d* cube* }
 min.flt.{ 1d* 1darray* 2d* 2darray* 2darraymsaa* 2dmsaa* 3d* cube* } or.{ 1d* 1darray* 2d* 2darray* 2darraymsaa*
 2dmsaa* 3d* cube* } pk.add.{ bf16.{ 1d* 1darray* 2d* 2darray* 2darraymsaa* 2dmsaa* 3d* cube* } f16.{ 1d* 1darray* 2d*
 2darray* 2darraymsaa* 2dmsaa* 3d* cube* } } smax.{ 1d* 1darray* 2d* 2darray* 2darraymsaa* 2dmsaa* 3d* cube* } smin.{
 1d* 1darray* 2d* 2darray* 2darraymsaa* 2dmsaa* 3d* cube* } sub.{ 1d* 1darray* 2d* 2darray* 2darraymsaa* 2dmsaa* 3d*
 cube* } swap.{ 1d* 1darray* 2d* 2darray* 2darraymsaa* 2dmsaa* 3d* cube* } umax.{ 1d* 1darray* 2d* 2darray* 2darraymsaa*
 2dmsaa* 3d* cube* } umin.{ 1d* 1darray* 2d* 2darray* 2darraymsaa* 2dmsaa* 3d* cube* } xor.{ 1d* 1darray* 2d* 2darray*
 2darraymsaa* 2dmsaa* 3d* cube* } } gather4.{ 2d* 2darray* b.{ 2d* 2darray* cl.{ 2d* 2darray* cube* o.{ 2d* 2darray*
 cube* } } cube* o.{ 2d* 2darray* cube* } } c.{ 2d* 2darray* b.{ 2d* 2darray* cl.{ 2d* 2darray* cube* o.{ 2d* 2darray*
 cube* } } cube* o.{ 2d* 2darray* cube* } } cl.{ 2d* 2darray* cube* o.{ 2d* 2darray* cube* } } cube* l.{ 2d* 2darray*
 cube* o.{ 2d* 2darray* cube* } } lz.{ 2d* 2darray* cube* o.{ 2d* 2darray* cube* } } o.{ 2d* 2darray* cube* } } cl.{ 2d*
 2darray* cube* o.{ 2d* 2darray* cube* } } cube* l.{ 2d* 2darray* cube* o.{ 2d* 2darray* cube* } } lz.{ 2d* 2darray*
 cube* o.{ 2d* 2darray* cube* } } o.{ 2d* 2darray* cube* } } getlod.{ 1d* 1darray* 2d* 2darray* 3d* cube* } getresinfo.{
 1d* 1darray* 2d* 2darray* 2darraymsaa* 2dmsaa* 3d* cube* } load.{ 1d* 1darray* 2d* 2darray* 2darraymsaa* 2dmsaa* 3d*
 cube* mip.{ 1d* 1darray* 2d* 2darray* 3d* cube* } } msaa.load.{ 2darraymsaa* 2dmsaa* x.2darraymsaa* x.2dmsaa* }
 sample.{ 1d* 1d.nortn* 1darray* 1darray.nortn* 2d* 2d.nortn* 2darray* 2darray.nortn* 3d* 3d.nortn* b.{ 1d* 1d.nortn*
 1darray* 1darray.nortn* 2d* 2d.nortn* 2darray* 2darray.nortn* 3d* 3d.nortn* cl.{ 1d* 1d.nortn* 1darray* 1darray.nortn*
 2d* 2d.nortn* 2darray* 2darray.nortn* 3d* 3d.nortn* cube* cube.nortn* o.{ 1d* 1d.nortn* 1darray* 1darray.nortn* 2d*
 2d.nortn* 2darray* 2darray.nortn* 3d* 3d.nortn* cube* cube.nortn* } } cube* cube.nortn* o.{ 1d* 1d.nortn* 1darray*
 1darray.nortn* 2d* 2d.nortn* 2darray* 2darray.nortn* 3d* 3d.nortn* cube* cube.nortn* } } c.{ 1d* 1d.nortn* 1darray*
 1darray.nortn* 2d* 2d.nortn* 2darray* 2darray.nortn* 3d* 3d.nortn* b.{ 1d* 1d.nortn* 1darray* 1darray.nortn* 2d*
 2d.nortn* 2darray* 2darray.nortn* 3d* 3d.nortn* cl.{ 1d* 1d.nortn* 1darray* 1darray.nortn* 2d* 2d.nortn* 2darray*
 2darray.nortn* 3d* 3d.nortn* cube* cube.nortn* o.{ 1d* 1d.nortn* 1darray* 1darray.nortn* 2d* 2d.nortn* 2darray*
 2darray.nortn* 3d* 3d.nortn* cube* cube.nortn* } } cube* cube.nortn* o.{ 1d* 1d.nortn* 1darray* 1darray.nortn* 2d*
 2d.nortn* 2darray* 2darray.nortn* 3d* 3d.nortn* cube* cube.nortn* } } cd.{ 1d* 1d.nortn* 1darray* 1darray.nortn* 2d*
 2d.nortn* 2darray* 2darray.nortn* 3d* 3d.nortn* cl.{ 1d* 1d.nortn* 1darray* 1darray.nortn* 2d* 2d.nortn* 2darray*
 2darray.nortn* 3d* 3d.nortn* cube* cube.nortn* o.{ 1d* 1d.nortn* 1darray* 1darray.nortn* 2d* 2d.nortn* 2darray*
 2darray.nortn* 3d* 3d.nortn* cube* cube.nortn* } } cube* cube.nortn* o.{ 1d* 1d.nortn* 1darray* 1darray.nortn* 2d*
 2d.nortn* 2darray* 2darray.nortn* 3d* 3d.nortn* cube* cube.nortn* } } cl.{ 1d* 1d.nortn* 1darray* 1darray.nortn* 2d*
 2d.nortn* 2darray* 2darray.nortn* 3d* 3d.nortn* cube* cube.nortn* o.{ 1d* 1d.nortn* 1darray* 1darray.nortn* 2d*
 2d.nortn* 2darray* 2darray.nortn* 3d* 3d.nortn* cube* cube.nortn* } } cube* cube.nortn* d.{ 1d* 1d.nortn* 1darray*
 1darray.nortn* 2d* 2d.nortn* 2darray* 2darray.nortn* 3d* 3d.nortn* cl.{ 1d* 1d.nortn* 1darray* 1darray.nortn* 2d*
 2d.nortn* 2darray* 2darray.nortn* 3d* 3d.nortn* cube* cube.nortn* o.{ 1d* 1d.nortn* 1darray* 1darray.nortn* 2d*
 2d.nortn* 2darray* 2darray.nortn* 3d* 3d.nortn* cube* cube.nortn* } } cube* cube.nortn* o.{ 1d* 1d.nortn* 1darray*
 1darray.nortn* 2d* 2d.nortn* 2darray* 2darray.nortn* 3d* 3d.nortn* cube* cube.nortn* } } l.{ 1d* 1d.nortn* 1darray*
 1darray.nortn* 2d* 2d.nortn* 2darray* 2darray.nortn* 3d* 3d.nortn* cube* cube.nortn* o.{ 1d* 1d.nortn* 1darray*
 1darray.nortn* 2d* 2d.nortn* 2darray* 2darray.nortn* 3d* 3d.nortn* cube* cube.nortn* } } lz.{ 1d* 1d.nortn* 1darray*
 1darray.nortn* 2d* 2d.nortn* 2darray* 2darray.nortn* 3d* 3d.nortn* cube* cube.nortn* o.{ 1d* 1d.nortn* 1darray*
 1darray.nortn* 2d* 2d.nortn* 2darray* 2darray.nortn* 3d* 3d.nortn* cube* cube.nortn* } } o.{ 1d* 1d.nortn* 1darray*
 1darray.nortn* 2d* 2d.nortn* 2darray* 2darray.nortn* 3d* 3d.nortn* cube* cube.nortn* } } cd.{ 1d* 1d.nortn* 1darray*
 1darray.nortn* 2d* 2d.nortn* 2darray* 2darray.nortn* 3d* 3d.nortn* cl.{ 1d* 1d.nortn* 1darray* 1darray.nortn* 2d*
 2d.nortn* 2darray* 2darray.nortn* 3d* 3d.nortn* cube* cube.nortn* o.{ 1d* 1d.nortn* 1darray* 1darray.nortn* 2d*
 2d.nortn* 2darray* 2darray.nortn* 3d* 3d.nortn* cube* cube.nortn* } } cube* cube.nortn* o.{ 1d* 1d.nortn* 1darray*
 1darray.nortn* 2d* 2d.nortn* 2darray* 2darray.nortn* 3d* 3d.nortn* cube* cube.nortn* } } cl.{ 1d* 1d.nortn* 1darray*
 1darray.nortn* 2d* 2d.nortn* 2darray* 2darray.nortn* 3d* 3d.nortn* cube* cube.nortn* o.{ 1d* 1d.nortn* 1darray*
 1darray.nortn* 2d* 2d.nortn* 2darray* 2darray.nortn* 3d* 3d.nortn* cube* cube.nortn* } } cube* cube.nortn* d.{ 1d*
 1d.nortn* 1darray* 1darray.nortn* 2d* 2d.nortn* 2darray* 2darray.nortn* 3d* 3d.nortn* cl.{ 1d* 1d.nortn* 1darray*
 1darray.nortn* 2d* 2d.nortn* 2darray* 2darray.nortn* 3d* 3d.nortn* cube* cube.nortn* o.{ 1d* 1d.nortn* 1darray*
 1darray.nortn* 2d* 2d.nortn* 2darray* 2darray.nortn* 3d* 3d.nortn* cube* cube.nortn* } } cube* cube.nortn* o.{ 1d*
 1d.nortn* 1darray* 1darray.nortn* 2d* 2d.nortn* 2darray* 2darray.nortn* 3d* 3d.nortn* cube* cube.nortn* } } l.{ 1d*
 1d.nortn* 1darray* 1darray.nortn* 2d* 2d.nortn* 2darray* 2darray.nortn* 3d* 3d.nortn* cube* cube.nortn* o.{ 1d*
 1d.nortn* 1darray* 1darray.nortn* 2d* 2d.nortn* 2darray* 2darray.nortn* 3d* 3d.nortn* cube* cube.nortn* } } lz.{ 1d*
 1d.nortn* 1darray* 1darray.nortn* 2d* 2d.nortn* 2darray* 2darray.nortn* 3d* 3d.nortn* cube* cube.nortn* o.{ 1d*
 1d.nortn* 1darray* 1darray.nortn* 2d* 2d.nortn* 2darray* 2darray.nortn* 3d* 3d.nortn* cube* cube.nortn* } } o.{ 1d*
 1d.nortn* 1darray* 1darray.nortn* 2d* 2d.nortn* 2darray* 2darray.nortn* 3d* 3d.nortn* cube* cube.nortn* } } store.{ 1d*
 1darray* 2d* 2darray* 2darraymsaa* 2dmsaa* 3d* cube* mip.{ 1d* 1darray* 2d* 2darray* 3d* cube* } } } init.whole.wave
 mfma.{ f32.{ 16x16x32.bf16 16x16x32.f16 32x32x16.bf16 32x32x16.f16 } i32.16x16x64.i8 i32.32x32x32.i8
 scale.f32.16x16x128.f8f6f4* scale.f32.32x32x64.f8f6f4* } permlane16.swap permlane32.swap prng.b32
 raw.buffer.load.format* s.{ barrier.signal.var buffer.prefetch.data get.named.barrier.state prefetch.data* } smfmac.{
 f32.{ 16x16x128.{ bf8.bf8 bf8.fp8 fp8.bf8 fp8.fp8 } 16x16x64.bf16 16x16x64.f16 32x32x32.bf16 32x32x32.f16 32x32x64.{
 bf8.bf8 bf8.fp8 fp8.bf8 fp8.fp8 } } i32.16x16x128.i8 i32.32x32x64.i8 } struct.atomic.buffer.load*
 struct.ptr.atomic.buffer.load*
21-21: make.buffer.rsrc*
21-22: tensor.{ load.to.lds load.to.lds.d2 store.from.lds store.from.lds.d2 }
21-23: cvt.{ f16.bf8 f16.fp8 f32.fp8.e5m3 off.f32.i4 pk.f16.bf8 pk.f16.fp8 } dead* ds.{ atomic.async.barrier.arrive.b64
 atomic.barrier.arrive.rtn.b64 bpermute.fi.b32 bvh.stack.{ push4.pop1.rtn push8.pop1.rtn push8.pop2.rtn } load.{
 tr16.b128* tr4.b64* tr6.b96* tr8.b64* } } global.load.tr4.b64* global.load.tr6.b96* image.bvh.dual.intersect.ray
 image.bvh8.intersect.ray load.to.lds* s.{ monitor.sleep setprio.inc.wg wait.asynccnt wait.tensorcnt } tanh*
 wave.reduce.{ add* and* max* min* or* sub* xor* }
22-22: flat.load.monitor.{ b128* b32* b64* } global.load.monitor.{ b128* b32* b64* }
22-22+: permlane.{ bcast down up xor } wmma.{ bf16.16x16x32.bf16* bf16f32.16x16x32.bf16* f16.16x16x32.f16* f32.{
 16x16x32.bf16* 16x16x32.f16* 16x16x4.f32* } }
22-23: add.{ max.i32 max.u32 min.i32 min.u32 } call.whole.wave* cluster.{ id.{ x y z } load.{ async.to.lds.{ b128 b32
 b64 b8 } b128* b32* b64* } workgroup.{ flat.id id.{ x y z } max.{ flat.id id.{ x y z } } } } cooperative.atomic.{
 load.{ 16x8B* 32x4B* 8x16B* } store.{ 16x8B* 32x4B* 8x16B* } } cvt.{ pk.{ bf8.f16 fp8.f16 fp8.f32.e5m3 } scale.{ pk16.{
 bf16.bf6 bf16.fp6 f16.bf6 f16.fp6 f32.bf6 f32.fp6 } pk8.{ bf16.{ bf8 fp4 fp8 } f16.{ bf8 fp4 fp8 } f32.{ bf8 fp4 fp8 }
 } } scalef32.{ pk16.{ bf6.{ bf16 f16 f32 } fp6.{ bf16 f16 f32 } } pk8.{ bf8.{ bf16 f16 f32 } fp4.{ bf16 f16 f32 } fp8.{
 bf16 f16 f32 } } sr.{ pk16.{ bf6.{ bf16 f16 f32 } fp6.{ bf16 f16 f32 } } pk8.{ bf8.{ bf16 f16 f32 } fp4.{ bf16 f16 f32
 } fp8.{ bf16 f16 f32 } } } } sr.{ bf8.f16 fp8.f16 fp8.f32.e5m3 pk.bf16.f32 pk.f16.f32 } } flat.prefetch global.{
 load.async.to.lds.{ b128 b32 b64 b8 } prefetch store.async.from.lds.{ b128 b32 b64 b8 } } make.buffer.rsrc* perm.pk16.{
 b4.u4 b6.u4 b8.u4 } permlane.idx.gen pk.add.{ max.i16 max.u16 min.i16 min.u16 } raw.buffer.atomic.sub.clamp.u32*
 raw.ptr.buffer.atomic.sub.clamp.u32* s.{ barrier.{ init join leave } cluster.barrier wakeup.barrier } sat.pk4.i4.i8
 sat.pk4.u4.u8 struct.buffer.atomic.sub.clamp.u32* struct.ptr.buffer.atomic.sub.clamp.u32* swmmac.{ bf16.16x16x64.bf16*
 bf16f32.16x16x64.bf16* f16.{ 16x16x128.{ bf8.bf8* bf8.fp8* fp8.bf8* fp8.fp8* } 16x16x64.f16* } f32.{ 16x16x128.{
 bf8.bf8* bf8.fp8* fp8.bf8* fp8.fp8* } 16x16x64.bf16* 16x16x64.f16* } i32.16x16x128.iu8* } wave.{ reduce.{ fadd* fmax*
 fmin* fsub* } shuffle* } wmma.{ f16.{ 16x16x128.{ bf8.bf8* bf8.fp8* fp8.bf8* fp8.fp8* } 16x16x64.{ bf8.bf8* bf8.fp8*
 fp8.bf8* fp8.fp8* } } f32.{ 16x16x128.{ bf8.bf8* bf8.fp8* f8f6f4* fp8.bf8* fp8.fp8* } 16x16x64.{ bf8.bf8* bf8.fp8*
 fp8.bf8* fp8.fp8* } 32x16x128.f4* } i32.16x16x64.iu8* scale.f32.16x16x128.f8f6f4* scale.f32.32x16x128.f4*
 scale16.f32.16x16x128.f8f6f4* scale16.f32.32x16x128.f4* }
23-23: asyncmark av.load.b128* av.store.b128* flat.load.monitor.{ b128* b32* b64* } global.load.{ async.lds monitor.{
 b128* b32* b64* } } load.async.to.lds* permlane.{ bcast* down* up* xor* } raw.buffer.load.async.lds
 raw.ptr.buffer.load.async.lds s.{ alloc.vgpr prefetch.inst* wait.event } struct.buffer.load.async.lds
 struct.ptr.buffer.load.async.lds tensor.load.to.lds tensor.store.from.lds wait.asyncmark wmma.{ bf16.16x16x32.bf16*
 bf16f32.16x16x32.bf16* f16.16x16x32.f16* f32.{ 16x16x32.bf16* 16x16x32.f16* 16x16x4.f32* } f64.16x16x4.f64* }
5-13+: alignbit
5-16+: atomic.dec* atomic.inc*
5-17+: ldexp*
5-18: buffer.atomic.cmpswap tbuffer.load* tbuffer.store*
5-18+: readfirstlane readlane
5-23: alignbyte buffer.{ wbinvl1 wbinvl1.sc wbinvl1.vol } class* cos* cubeid cubema cubesc cubetc cvt.pk.u8.f32
 cvt.pkrtz dispatch.id div.{ fixup* fmas* scale* } ds.{ bpermute permute swizzle } exp* exp.compr* fdiv.fast fmed3*
 fmul.legacy fract* frexp.exp* frexp.mant* groupstaticsize init.exec init.exec.from.input interp.{ mov p1 p2 } lerp
 log.clamp* mbcnt.hi mbcnt.lo mov.dpp* mqsad.pk.u16.u8 mqsad.u32.u8 msad.u8 ps.live qsad.pk.u16.u8 rcp* rcp.legacy rsq*
 rsq.clamp* rsq.legacy s.{ barrier dcache.{ inv inv.vol wb wb.vol } decperflevel getpc getreg incperflevel memrealtime
 memtime sendmsg sendmsghalt sleep waitcnt } sad.{ hi.u8 u16 u8 } sbfe* sffbh* sin* trig.preop* ubfe* unreachable
 wave.barrier workgroup.id.{ x y z } workitem.id.{ x y z }
5-6: dispatch.ptr image.{ atomic.{ add* and* cmpswap* dec* inc* or* smax* smin* sub* swap* umax* umin* xor* } gather4*
 gather4.{ b* b.{ cl* cl.o* o* } c* c.{ b* b.{ cl* cl.o* o* } cl* cl.o* l* l.o* lz* lz.o* o* } cl* cl.o* l* l.o* lz*
 lz.o* o* } getlod* getresinfo* load* load.mip* sample* sample.{ b* b.{ cl* cl.o* o* } c* c.{ b* b.{ cl* cl.o* o* } cd*
 cd.{ cl* cl.o* o* } cl* cl.o* d* d.{ cl* cl.o* o* } l* l.o* lz* lz.o* o* } cd* cd.{ cl* cl.o* o* } cl* cl.o* d* d.{ cl*
 cl.o* o* } l* l.o* lz* lz.o* o* } store* store.mip* } implicit.buffer.ptr implicitarg.ptr kernarg.segment.ptr queue.ptr
5-7: break else.break
5-8: buffer.{ atomic.{ add and or smax smin sub swap umax umin xor } load* load.format* store* store.format* }
5-8+: else end.cf fcmp* icmp* if if.break loop
6-23: cvt.{ pk.i16 pk.u16 pknorm.i16 pknorm.u16 } kill set.inactive* update.dpp* wqm* wqm.vote wwm*
7-11+: ds.{ fadd fmax fmin }
7-18+: writelane
7-19+: image.{ atomic.{ add.{ 1d* 1darray* 2d* 2darray* 2darraymsaa* 2dmsaa* 3d* cube* } and.{ 1d* 1darray* 2d* 2darray*
 2darraymsaa* 2dmsaa* 3d* cube* } cmpswap.{ 1d* 1darray* 2d* 2darray* 2darraymsaa* 2dmsaa* 3d* cube* } dec.{ 1d*
 1darray* 2d* 2darray* 2darraymsaa* 2dmsaa* 3d* cube* } inc.{ 1d* 1darray* 2d* 2darray* 2darraymsaa* 2dmsaa* 3d* cube* }
 or.{ 1d* 1darray* 2d* 2darray* 2darraymsaa* 2dmsaa* 3d* cube* } smax.{ 1d* 1darray* 2d* 2darray* 2darraymsaa* 2dmsaa*
 3d* cube* } smin.{ 1d* 1darray* 2d* 2darray* 2darraymsaa* 2dmsaa* 3d* cube* } sub.{ 1d* 1darray* 2d* 2darray*
 2darraymsaa* 2dmsaa* 3d* cube* } swap.{ 1d* 1darray* 2d* 2darray* 2darraymsaa* 2dmsaa* 3d* cube* } umax.{ 1d* 1darray*
 2d* 2darray* 2darraymsaa* 2dmsaa* 3d* cube* } umin.{ 1d* 1darray* 2d* 2darray* 2darraymsaa* 2dmsaa* 3d* cube* } xor.{
 1d* 1darray* 2d* 2darray* 2darraymsaa* 2dmsaa* 3d* cube* } } getresinfo.{ 1d* 1darray* 2d* 2darray* 2darraymsaa*
 2dmsaa* 3d* cube* } store.{ 1d* 1darray* 2d* 2darray* 2darraymsaa* 2dmsaa* 3d* cube* mip.{ 1d* 1darray* 2d* 2darray*
 3d* cube* } } }
7-23: dispatch.ptr fdot2 fmad.ftz* implicit.buffer.ptr implicitarg.ptr kernarg.segment.ptr queue.ptr sdot2 sdot4 sdot8
 udot2 udot4 udot8
7-7+: image.{ gather4.{ 2d* 2darray* b.{ 2d* 2darray* cl.{ 2d* 2darray* cube* o.{ 2d* 2darray* cube* } } cube* o.{ 2d*
 2darray* cube* } } c.{ 2d* 2darray* b.{ 2d* 2darray* cl.{ 2d* 2darray* cube* o.{ 2d* 2darray* cube* } } cube* o.{ 2d*
 2darray* cube* } } cl.{ 2d* 2darray* cube* o.{ 2d* 2darray* cube* } } cube* l.{ 2d* 2darray* cube* o.{ 2d* 2darray*
 cube* } } lz.{ 2d* 2darray* cube* o.{ 2d* 2darray* cube* } } o.{ 2d* 2darray* cube* } } cl.{ 2d* 2darray* cube* o.{ 2d*
 2darray* cube* } } cube* l.{ 2d* 2darray* cube* o.{ 2d* 2darray* cube* } } lz.{ 2d* 2darray* cube* o.{ 2d* 2darray*
 cube* } } o.{ 2d* 2darray* cube* } } getlod.{ 1d* 1darray* 2d* 2darray* 3d* cube* } load.{ 1d* 1darray* 2d* 2darray*
 2darraymsaa* 2dmsaa* 3d* cube* mip.{ 1d* 1darray* 2d* 2darray* 3d* cube* } } sample.{ 1d* 1darray* 2d* 2darray* 3d* b.{
 1d* 1darray* 2d* 2darray* 3d* cl.{ 1d* 1darray* 2d* 2darray* 3d* cube* o.{ 1d* 1darray* 2d* 2darray* 3d* cube* } }
 cube* o.{ 1d* 1darray* 2d* 2darray* 3d* cube* } } c.{ 1d* 1darray* 2d* 2darray* 3d* b.{ 1d* 1darray* 2d* 2darray* 3d*
 cl.{ 1d* 1darray* 2d* 2darray* 3d* cube* o.{ 1d* 1darray* 2d* 2darray* 3d* cube* } } cube* o.{ 1d* 1darray* 2d*
 2darray* 3d* cube* } } cd.{ 1d* 1darray* 2d* 2darray* 3d* cl.{ 1d* 1darray* 2d* 2darray* 3d* cube* o.{ 1d* 1darray* 2d*
 2darray* 3d* cube* } } cube* o.{ 1d* 1darray* 2d* 2darray* 3d* cube* } } cl.{ 1d* 1darray* 2d* 2darray* 3d* cube* o.{
 1d* 1darray* 2d* 2darray* 3d* cube* } } cube* d.{ 1d* 1darray* 2d* 2darray* 3d* cl.{ 1d* 1darray* 2d* 2darray* 3d*
 cube* o.{ 1d* 1darray* 2d* 2darray* 3d* cube* } } cube* o.{ 1d* 1darray* 2d* 2darray* 3d* cube* } } l.{ 1d* 1darray*
 2d* 2darray* 3d* cube* o.{ 1d* 1darray* 2d* 2darray* 3d* cube* } } lz.{ 1d* 1darray* 2d* 2darray* 3d* cube* o.{ 1d*
 1darray* 2d* 2darray* 3d* cube* } } o.{ 1d* 1darray* 2d* 2darray* 3d* cube* } } cd.{ 1d* 1darray* 2d* 2darray* 3d* cl.{
 1d* 1darray* 2d* 2darray* 3d* cube* o.{ 1d* 1darray* 2d* 2darray* 3d* cube* } } cube* o.{ 1d* 1darray* 2d* 2darray* 3d*
 cube* } } cl.{ 1d* 1darray* 2d* 2darray* 3d* cube* o.{ 1d* 1darray* 2d* 2darray* 3d* cube* } } cube* d.{ 1d* 1darray*
 2d* 2darray* 3d* cl.{ 1d* 1darray* 2d* 2darray* 3d* cube* o.{ 1d* 1darray* 2d* 2darray* 3d* cube* } } cube* o.{ 1d*
 1darray* 2d* 2darray* 3d* cube* } } l.{ 1d* 1darray* 2d* 2darray* 3d* cube* o.{ 1d* 1darray* 2d* 2darray* 3d* cube* } }
 lz.{ 1d* 1darray* 2d* 2darray* 3d* cube* o.{ 1d* 1darray* 2d* 2darray* 3d* cube* } } o.{ 1d* 1darray* 2d* 2darray* 3d*
 cube* } } }
8-19+: image.{ gather4.{ 2d* 2darray* b.{ 2d* 2darray* cl.{ 2d* 2darray* cube* o.{ 2d* 2darray* cube* } } cube* o.{ 2d*
 2darray* cube* } } c.{ 2d* 2darray* b.{ 2d* 2darray* cl.{ 2d* 2darray* cube* o.{ 2d* 2darray* cube* } } cube* o.{ 2d*
 2darray* cube* } } cl.{ 2d* 2darray* cube* o.{ 2d* 2darray* cube* } } cube* l.{ 2d* 2darray* cube* o.{ 2d* 2darray*
 cube* } } lz.{ 2d* 2darray* cube* o.{ 2d* 2darray* cube* } } o.{ 2d* 2darray* cube* } } cl.{ 2d* 2darray* cube* o.{ 2d*
 2darray* cube* } } cube* l.{ 2d* 2darray* cube* o.{ 2d* 2darray* cube* } } lz.{ 2d* 2darray* cube* o.{ 2d* 2darray*
 cube* } } o.{ 2d* 2darray* cube* } } getlod.{ 1d* 1darray* 2d* 2darray* 3d* cube* } load.{ 1d* 1darray* 2d* 2darray*
 2darraymsaa* 2dmsaa* 3d* cube* mip.{ 1d* 1darray* 2d* 2darray* 3d* cube* } } sample.{ 1d* 1darray* 2d* 2darray* 3d* b.{
 1d* 1darray* 2d* 2darray* 3d* cl.{ 1d* 1darray* 2d* 2darray* 3d* cube* o.{ 1d* 1darray* 2d* 2darray* 3d* cube* } }
 cube* o.{ 1d* 1darray* 2d* 2darray* 3d* cube* } } c.{ 1d* 1darray* 2d* 2darray* 3d* b.{ 1d* 1darray* 2d* 2darray* 3d*
 cl.{ 1d* 1darray* 2d* 2darray* 3d* cube* o.{ 1d* 1darray* 2d* 2darray* 3d* cube* } } cube* o.{ 1d* 1darray* 2d*
 2darray* 3d* cube* } } cd.{ 1d* 1darray* 2d* 2darray* 3d* cl.{ 1d* 1darray* 2d* 2darray* 3d* cube* o.{ 1d* 1darray* 2d*
 2darray* 3d* cube* } } cube* o.{ 1d* 1darray* 2d* 2darray* 3d* cube* } } cl.{ 1d* 1darray* 2d* 2darray* 3d* cube* o.{
 1d* 1darray* 2d* 2darray* 3d* cube* } } cube* d.{ 1d* 1darray* 2d* 2darray* 3d* cl.{ 1d* 1darray* 2d* 2darray* 3d*
 cube* o.{ 1d* 1darray* 2d* 2darray* 3d* cube* } } cube* o.{ 1d* 1darray* 2d* 2darray* 3d* cube* } } l.{ 1d* 1darray*
 2d* 2darray* 3d* cube* o.{ 1d* 1darray* 2d* 2darray* 3d* cube* } } lz.{ 1d* 1darray* 2d* 2darray* 3d* cube* o.{ 1d*
 1darray* 2d* 2darray* 3d* cube* } } o.{ 1d* 1darray* 2d* 2darray* 3d* cube* } } cd.{ 1d* 1darray* 2d* 2darray* 3d* cl.{
 1d* 1darray* 2d* 2darray* 3d* cube* o.{ 1d* 1darray* 2d* 2darray* 3d* cube* } } cube* o.{ 1d* 1darray* 2d* 2darray* 3d*
 cube* } } cl.{ 1d* 1darray* 2d* 2darray* 3d* cube* o.{ 1d* 1darray* 2d* 2darray* 3d* cube* } } cube* d.{ 1d* 1darray*
 2d* 2darray* 3d* cl.{ 1d* 1darray* 2d* 2darray* 3d* cube* o.{ 1d* 1darray* 2d* 2darray* 3d* cube* } } cube* o.{ 1d*
 1darray* 2d* 2darray* 3d* cube* } } l.{ 1d* 1darray* 2d* 2darray* 3d* cube* o.{ 1d* 1darray* 2d* 2darray* 3d* cube* } }
 lz.{ 1d* 1darray* 2d* 2darray* 3d* cube* o.{ 1d* 1darray* 2d* 2darray* 3d* cube* } } o.{ 1d* 1darray* 2d* 2darray* 3d*
 cube* } } }
8-23: ds.ordered.add ds.ordered.swap raw.{ buffer.{ atomic.{ add* and* cmpswap* or* smax* smin* sub* swap* umax* umin*
 xor* } load* store* } tbuffer.load* tbuffer.store* } s.buffer.load* struct.{ buffer.{ atomic.{ add* and* cmpswap* or*
 smax* smin* sub* swap* umax* umin* xor* } load* store* } tbuffer.load* tbuffer.store* }
8-9: raw.buffer.load.format* raw.buffer.store.format*
8-9+: struct.buffer.load.format* struct.buffer.store.format*
9-10+: if.break*
9-11: buffer.atomic.fadd* global.atomic.fadd*
9-17+: mul.i24 mul.u24
9-18: buffer.{ atomic.{ add* and* or* smax* smin* sub* swap* umax* umin* xor* } load* store* }
9-18+: permlane16 permlanex16
9-23: ds.{ append* consume* gws.{ barrier init sema.{ br p release.all v } } } else* end.cf* fcmp* icmp* if*
 interp.p1.f16 interp.p2.f16 loop* mfma.{ f32.{ 16x16x16f16 16x16x1f32 16x16x2bf16 16x16x4f16 16x16x4f32 16x16x8bf16
 32x32x1f32 32x32x2bf16 32x32x2f32 32x32x4bf16 32x32x4f16 32x32x8f16 4x4x1f32 4x4x2bf16 4x4x4f16 } i32.{ 16x16x16i8
 16x16x4i8 32x32x4i8 32x32x8i8 4x4x4i8 } } mov.dpp8* s.get.waveid.in.workgroup wavefrontsize
9-9: buffer.load.format* buffer.store.format*
""",
    "arm": """
10-10: mve.{ maxv.s* maxv.u* minv.s* minv.u* }
10-13+: mve.vctp64
10-23: cls cls64 gnu.eabi.mcount mve.{ abd.predicated* add.predicated* and.predicated* asrl bic.predicated*
 eor.predicated* hadd.predicated* hsub.predicated* lsll max.predicated* min.predicated* mul.predicated* mulh.predicated*
 mull.int.predicated* mull.poly.predicated* orn.predicated* orr.predicated* pred.i2v* pred.v2i* qadd.predicated*
 qdmulh.predicated* qrdmulh.predicated* qsub.predicated* rhadd.predicated* rmulh.predicated* shl.imm.predicated*
 shr.imm.predicated* sqrshr sqrshrl sqshl sqshll srshr srshrl sub.predicated* uqrshl uqrshll uqshl uqshll urshr urshrl
 vabav* vabav.predicated* vabd* vadc* vadc.predicated* vcaddq* vcaddq.predicated* vcmlaq* vcmlaq.predicated* vcmulq*
 vcmulq.predicated* vctp16 vctp32 vctp8 vcvt.narrow vcvt.narrow.predicated vhadd* vhsub* vld2q* vld4q* vldr.gather.{
 base* base.{ predicated* wb* wb.predicated* } offset* offset.predicated* } vmldava* vmldava.predicated* vmlldava*
 vmlldava.predicated* vmulh* vmull* vmull.poly* vqdmulh* vqrdmulh* vqshl.imm* vqshl.imm.predicated* vqshlu.imm*
 vqshlu.imm.predicated* vrhadd* vrmlldavha* vrmlldavha.predicated* vrmulh* vrshr.imm* vrshr.imm.predicated* vshl.{
 scalar* scalar.predicated* vector* vector.predicated* } vshll.imm* vshll.imm.predicated* vshrn* vshrn.predicated* vsli*
 vsli.predicated* vsri* vsri.predicated* vst2q* vst4q* vstr.scatter.{ base* base.{ predicated* wb* wb.predicated* }
 offset* offset.predicated* } } neon.vcadd.rot270* neon.vcadd.rot90*
11-11: neon.{ bfmlalb* bfmlalt* bfmmla* }
11-20: mve.vrintn*
11-23: cde.{ cx1 cx1a cx1d cx1da cx2 cx2a cx2d cx2da cx3 cx3a cx3d cx3da vcx1* vcx1a* vcx1q vcx1q.predicated* vcx1qa
 vcx1qa.predicated* vcx2* vcx2a* vcx2q vcx2q.predicated* vcx2qa vcx2qa.predicated* vcx3* vcx3a* vcx3q vcx3q.predicated*
 vcx3qa vcx3qa.predicated* } mve.{ abs.predicated* addlv* addlv.predicated* addv* addv.predicated* cls.predicated*
 clz.predicated* fma.predicated* maxav* maxav.predicated* maxnmav* maxnmav.predicated* maxnmv* maxnmv.predicated* maxv*
 maxv.predicated* minav* minav.predicated* minnmav* minnmav.predicated* minnmv* minnmv.predicated* minv*
 minv.predicated* mvn.predicated* neg.predicated* qabs.predicated* qneg.predicated* vbrsr* vbrsr.predicated* vcls*
 vcvt.{ fix* fix.predicated* fp.int.predicated* widen widen.predicated } vcvta* vcvta.predicated* vcvtm*
 vcvtm.predicated* vcvtn* vcvtn.predicated* vcvtp* vcvtp.predicated* vddup* vddup.predicated* vdwdup* vdwdup.predicated*
 vidup* vidup.predicated* viwdup* viwdup.predicated* vmaxa.predicated* vmaxnma.predicated* vmina.predicated*
 vminnma.predicated* vmla.n.predicated* vmlas.n.predicated* vmovl.predicated* vmovn.predicated* vqdmlad*
 vqdmlad.predicated* vqdmlah* vqdmlah.predicated* vqdmlash* vqdmlash.predicated* vqdmull* vqdmull.predicated* vqmovn*
 vqmovn.predicated* vqrdmlah* vqrdmlah.predicated* vqrdmlash* vqrdmlash.predicated* vreinterpretq* vrev.predicated*
 vrinta.predicated* vrintm.predicated* vrintn.predicated* vrintp.predicated* vrintx.predicated* vrintz.predicated* vsbc*
 vsbc.predicated* vshlc* vshlc.predicated* } neon.{ bfdot* smmla* ummla* usdot* usmmla* vcvtbfp2bf vcvtfp2bf* }
12-23: neon.{ bfmlalb bfmlalt bfmmla }
14-23: mve.vctp64 neon.vqrdmlah* neon.vqrdmlsh*
22-23: mve.{ cmp.{ eq* ge* gt* le* lt* ne* } fma* vadd* vcvt.fp.int* vcvt.int.fp* vmaxnm* vminnm* vmul* vrinta* vrintm*
 vrintn* vrintp* vrintx* vrintz* vsub* }
5-20: neon.{ vrinta* vrintm* vrintp* vrintx* vrintz* }
5-23: cdp cdp2 clrex crc32b crc32cb crc32ch crc32cw crc32h crc32w dbg dmb dsb get.fpscr hint isb ldaex* ldaexd ldc ldc2
 ldc2l ldcl ldrex* ldrexd mcr mcr2 mcrr mcrr2 mrc mrc2 mrrc mrrc2 neon.{ aesd aese aesimc aesmc sha1c sha1h sha1m sha1p
 sha1su0 sha1su1 sha256h sha256h2 sha256su0 sha256su1 vabds* vabdu* vabs* vacge* vacgt* vbsl* vcls* vcvtas* vcvtau*
 vcvtfp2fxs* vcvtfp2fxu* vcvtfp2hf vcvtfxs2fp* vcvtfxu2fp* vcvthf2fp vcvtms* vcvtmu* vcvtns* vcvtnu* vcvtps* vcvtpu*
 vhadds* vhaddu* vhsubs* vhsubu* vld1* vld2* vld2lane* vld3* vld3lane* vld4* vld4lane* vmaxnm* vmaxs* vmaxu* vminnm*
 vmins* vminu* vmullp* vmulls* vmullu* vmulp* vpadals* vpadalu* vpadd* vpaddls* vpaddlu* vpmaxs* vpmaxu* vpmins* vpminu*
 vqabs* vqdmulh* vqdmull* vqmovns* vqmovnsu* vqmovnu* vqneg* vqrdmulh* vqrshiftns* vqrshiftnsu* vqrshiftnu* vqrshifts*
 vqrshiftu* vqshiftns* vqshiftnsu* vqshiftnu* vqshifts* vqshiftsu* vqshiftu* vraddhn* vrecpe* vrecps* vrhadds* vrhaddu*
 vrshiftn* vrshifts* vrshiftu* vrsqrte* vrsqrts* vrsubhn* vshiftins* vshifts* vshiftu* vst1* vst2* vst2lane* vst3*
 vst3lane* vst4* vst4lane* vtbl1 vtbl2 vtbl3 vtbl4 vtbx1 vtbx2 vtbx3 vtbx4 } qadd qadd16 qadd8 qasx qsax qsub qsub16
 qsub8 sadd16 sadd8 sasx sel set.fpscr shadd16 shadd8 shasx shsax shsub16 shsub8 smlabb smlabt smlad smladx smlald
 smlaldx smlatb smlatt smlawb smlawt smlsd smlsdx smlsld smlsldx smuad smuadx smulbb smulbt smultb smultt smulwb smulwt
 smusd smusdx space ssat ssat16 ssax ssub16 ssub8 stc stc2 stc2l stcl stlex* stlexd strex* strexd sxtab16 sxtb16 uadd16
 uadd8 uasx uhadd16 uhadd8 uhasx uhsax uhsub16 uhsub8 undefined uqadd16 uqadd8 uqasx uqsax uqsub16 uqsub8 usad8 usada8
 usat usat16 usax usub16 usub8 uxtab16 uxtb16 vcvtr* vcvtru*
5-6: neon.vrintn*
5-9+: neon.{ vqadds* vqaddu* vqsubs* vqsubu* }
7-20+: neon.vrintn*
7-23: neon.{ sdot* udot* vld1x2* vld1x3* vld1x4* vld2dup* vld3dup* vld4dup* vst1x2* vst1x3* vst1x4* }
9-23: cmse.{ tt tta ttat ttt }
""",
    "avr": """
23-23: cli nop sei sleep swap wdr
""",
    "bpf": """
10-23: preserve.field.info*
11-11: btf.type.id*
12-23: btf.type.id passthrough* preserve.enum.value preserve.type.info
14-23: compare*
18-23: getelementptr.and.load* getelementptr.and.store*
5-23: load.{ byte half word } pseudo
""",
    "dx": """
15-23: flattened.thread.id.in.group group.id thread.id thread.id.in.group
16-19: create.handle
19-19: clamp* rcp*
19-20: dot2* dot3* dot4*
19-23: all* any* frac* imad* isinf* lerp* rsqrt* sdot* uclamp* udot* umad*
20-20: resource.handlefrombinding*
20-22+: resource.getpointer*
20-23: asdouble* cross* degrees* discard dot4add.i8packed dot4add.u8packed fdot* firstbitlow* firstbitshigh*
 firstbituhigh* group.memory.barrier.with.group.sync nclamp* normalize* radians* resource.{ casthandle* load.rawbuffer*
 load.typedbuffer* store.rawbuffer* store.typedbuffer* updatecounter* } saturate* sclamp* sign* splitdouble* step*
 wave.{ active.countbits all any getlaneindex is.first.lane readlane* reduce.{ max* sum* umax* usum* } }
21-21: resource.handlefrombinding* resource.handlefromimplicitbinding*
21-23: dot2* dot2add dot3* dot4* resource.load.cbufferrow.{ 2* 4* 8* } wave.get.lane.count
22-22: wave.ballot
22-23: ddx.coarse* ddx.fine* ddy.coarse* ddy.fine* isnan* legacyf16tof32* load.input* resource.{ getdimensions.x*
 handlefrombinding* handlefromimplicitbinding* nonuniformindex } store.output* wave.reduce.min* wave.reduce.umin*
23-23: all.memory.barrier all.memory.barrier.with.group.sync device.memory.barrier device.memory.barrier.with.group.sync
 group.memory.barrier imul* interlocked.add* interlocked.or* legacyf32tof16* quad.read.across.{ diagonal* x* y* }
 resource.{ calculate.lod* calculate.lod.unclamped* gather* gather.cmp* getbasepointer* getdimensions.levels.xy*
 getdimensions.xy* getpointer* load.level* sample* sample.clamp* samplebias* samplebias.clamp* samplecmp*
 samplecmp.clamp* samplecmplevelzero* samplegrad* samplegrad.clamp* samplelevel* } umul* wave.{ all.equal* ballot*
 prefix.{ bit.count product* sum* uproduct* usum* } product* reduce.{ and* or* xor* } uproduct* }
""",
    "hexagon": """
11-23: A7.{ clip croundd.ri croundd.rr vclip } F2.{ dfmax dfmin dfmpyfix dfmpyhh dfmpylh dfmpyll } M7.{ dcmpyiw
 dcmpyiw.acc dcmpyiwc dcmpyiwc.acc dcmpyrw dcmpyrw.acc dcmpyrwc dcmpyrwc.acc vdmpy vdmpy.acc wcmpyiw wcmpyiw.rnd
 wcmpyiwc wcmpyiwc.rnd wcmpyrw wcmpyrw.rnd wcmpyrwc wcmpyrwc.rnd } V6.{ pred.{ and and.{ 128B n n.128B } not not.128B or
 or.{ 128B n n.128B } scalar2 scalar2.128B scalar2v2 scalar2v2.128B typecast* typecast.128B* xor xor.128B } shuffeqh
 shuffeqh.128B shuffeqw shuffeqw.128B vS32b.{ nqpred.ai nqpred.ai.128B nt.{ nqpred.ai nqpred.ai.128B qpred.ai
 qpred.ai.128B } qpred.ai qpred.ai.128B } vaddbnq vaddbnq.128B vaddbq vaddbq.128B vaddcarry vaddcarry.128B vaddcarrysat
 vaddcarrysat.128B vaddhnq vaddhnq.128B vaddhq vaddhq.128B vaddwnq vaddwnq.128B vaddwq vaddwq.128B vandnqrt vandnqrt.{
 128B acc acc.128B } vandqrt vandqrt.{ 128B acc acc.128B } vandvnqv vandvnqv.128B vandvqv vandvqv.128B vandvrt vandvrt.{
 128B acc acc.128B } veqb veqb.{ 128B and and.128B or or.128B xor xor.128B } veqh veqh.{ 128B and and.128B or or.128B
 xor xor.128B } veqw veqw.{ 128B and and.128B or or.128B xor xor.128B } vgathermhq vgathermhq.128B vgathermhwq
 vgathermhwq.128B vgathermwq vgathermwq.128B vgtb vgtb.{ 128B and and.128B or or.128B xor xor.128B } vgth vgth.{ 128B
 and and.128B or or.128B xor xor.128B } vgtub vgtub.{ 128B and and.128B or or.128B xor xor.128B } vgtuh vgtuh.{ 128B and
 and.128B or or.128B xor xor.128B } vgtuw vgtuw.{ 128B and and.128B or or.128B xor xor.128B } vgtw vgtw.{ 128B and
 and.128B or or.128B xor xor.128B } vmaskedstorenq vmaskedstorenq.128B vmaskedstorentnq vmaskedstorentnq.128B
 vmaskedstorentq vmaskedstorentq.128B vmaskedstoreq vmaskedstoreq.128B vmux vmux.128B vprefixqb vprefixqb.128B vprefixqh
 vprefixqh.128B vprefixqw vprefixqw.128B vscattermhq vscattermhq.128B vscattermhwq vscattermhwq.128B vscattermwq
 vscattermwq.128B vsubbnq vsubbnq.128B vsubbq vsubbq.128B vsubcarry vsubcarry.128B vsubhnq vsubhnq.128B vsubhq
 vsubhq.128B vsubwnq vsubwnq.128B vsubwq vsubwq.128B vswap vswap.128B } Y2.dcfetch
13-23: V6.{ v6mpyhubs10 v6mpyhubs10.{ 128B vxx vxx.128B } v6mpyvubs10 v6mpyvubs10.{ 128B vxx vxx.128B } vL32b.{ npred.{
 ai ai.128B pi pi.128B ppu ppu.128B } nt.{ npred.{ ai ai.128B pi pi.128B ppu ppu.128B } pred.{ ai ai.128B pi pi.128B ppu
 ppu.128B } } pred.{ ai ai.128B pi pi.128B ppu ppu.128B } } vS32Ub.{ npred.{ ai ai.128B pi pi.128B ppu ppu.128B } pred.{
 ai ai.128B pi pi.128B ppu ppu.128B } } vS32b.{ npred.{ ai ai.128B pi pi.128B ppu ppu.128B } nt.{ npred.{ ai ai.128B pi
 pi.128B ppu ppu.128B } pred.{ ai ai.128B pi pi.128B ppu ppu.128B } } pred.{ ai ai.128B pi pi.128B ppu ppu.128B } } }
 Y6.{ dmlink dmpause dmpoll dmresume dmstart dmwait }
14-23: V6.{ vabs.{ hf hf.128B sf sf.128B } vadd.{ hf hf.{ 128B hf hf.128B } qf16 qf16.{ 128B mix mix.128B } qf32 qf32.{
 128B mix mix.128B } sf sf.{ 128B hf hf.128B sf sf.128B } } vasrvuhubrndsat vasrvuhubrndsat.128B vasrvuhubsat
 vasrvuhubsat.128B vasrvwuhrndsat vasrvwuhrndsat.128B vasrvwuhsat vasrvwuhsat.128B vassign.fp vassign.fp.128B vconv.{
 hf.{ qf16 qf16.128B qf32 qf32.128B } sf.qf32 sf.qf32.128B } vcvt.{ b.hf b.hf.128B h.hf h.hf.128B hf.{ b b.128B h h.128B
 sf sf.128B ub ub.128B uh uh.128B } sf.hf sf.hf.128B ub.hf ub.hf.128B uh.hf uh.hf.128B } vdmpy.sf.{ hf hf.{ 128B acc
 acc.128B } } vfmax.{ hf hf.128B sf sf.128B } vfmin.{ hf hf.128B sf sf.128B } vfneg.{ hf hf.128B sf sf.128B } vgthf
 vgthf.{ 128B and and.128B or or.128B xor xor.128B } vgtsf vgtsf.{ 128B and and.128B or or.128B xor xor.128B } vmax.{ hf
 hf.128B sf sf.128B } vmin.{ hf hf.128B sf sf.128B } vmpy.{ hf.{ hf hf.{ 128B acc acc.128B } } qf16 qf16.{ 128B hf
 hf.128B mix.hf mix.hf.128B } qf32 qf32.{ 128B hf hf.128B mix.hf mix.hf.128B qf16 qf16.128B sf sf.128B } sf.{ hf hf.{
 128B acc acc.128B } sf sf.128B } } vmpyuhvs vmpyuhvs.128B vsub.{ hf hf.{ 128B hf hf.128B } qf16 qf16.{ 128B mix
 mix.128B } qf32 qf32.{ 128B mix mix.128B } sf sf.{ 128B hf hf.128B sf sf.128B } } }
15-23: instrprof.custom
16-23: V6.{ vadd.sf.bf vadd.sf.bf.128B vaddcarryo vaddcarryo.128B vconv.{ h.hf h.hf.128B hf.h hf.h.128B sf.w sf.w.128B
 w.sf w.sf.128B } vcvt.bf.sf vcvt.bf.sf.128B vgtbf vgtbf.{ 128B and and.128B or or.128B xor xor.128B } vmax.bf
 vmax.bf.128B vmin.bf vmin.bf.128B vmpy.sf.{ bf bf.{ 128B acc acc.128B } } vmpyss.parts* vmpyss.parts.128B*
 vmpyus.parts* vmpyus.parts.128B* vmpyuu.parts* vmpyuu.parts.128B* vsub.sf.bf vsub.sf.bf.128B vsubcarryo vsubcarryo.128B
 }
20-23: V6.{ get.{ qfext qfext.{ 128B oracc oracc.128B } } set.qfext set.qfext.128B vabs.f8 vabs.f8.128B vadd.hf.f8
 vadd.hf.f8.128B vcvt.{ f8.hf f8.hf.128B hf.f8 hf.f8.128B } vcvt2.{ b.hf b.hf.128B hf.{ b b.128B ub ub.128B } ub.hf
 ub.hf.128B } vfmax.f8 vfmax.f8.128B vfmin.f8 vfmin.f8.128B vfneg.f8 vfneg.f8.128B vmerge.qf vmerge.qf.128B vmpy.{ hf.{
 f8 f8.{ 128B acc acc.128B } } rt.{ hf hf.128B qf16 qf16.128B sf sf.128B } } vsub.hf.f8 vsub.hf.f8.128B }
22-23: V6.{ vabs.{ qf16.{ hf hf.128B qf16 qf16.128B } qf32.{ qf32 qf32.128B sf sf.128B } } valign4 valign4.128B vconv.{
 bf.qf32 bf.qf32.128B f8.qf16 f8.qf16.128B h.hf.rnd h.hf.rnd.128B qf16.{ f8 f8.128B hf hf.128B qf16 qf16.128B } qf32.{
 qf32 qf32.128B sf sf.128B } } veqhf veqhf.{ 128B and and.128B or or.128B xor xor.128B } veqsf veqsf.{ 128B and and.128B
 or or.128B xor xor.128B } vgather.vscattermh vgather.vscattermh.128B vilog2.{ hf hf.128B qf16 qf16.128B qf32 qf32.128B
 sf sf.128B } vneg.{ qf16.{ hf hf.128B qf16 qf16.128B } qf32.{ qf32 qf32.128B sf sf.128B } } vsub.{ hf.mix hf.mix.128B
 sf.mix sf.mix.128B } }
5-10: V6.{ pred.{ and and.{ 128B n n.128B } not not.128B or or.{ 128B n n.128B } scalar2 scalar2.128B scalar2v2
 scalar2v2.128B xor xor.128B } shuffeqh shuffeqh.128B shuffeqw shuffeqw.128B vaddbnq vaddbnq.128B vaddbq vaddbq.128B
 vaddhnq vaddhnq.128B vaddhq vaddhq.128B vaddwnq vaddwnq.128B vaddwq vaddwq.128B vandnqrt vandnqrt.{ 128B acc acc.128B }
 vandqrt vandqrt.{ 128B acc acc.128B } vandvnqv vandvnqv.128B vandvqv vandvqv.128B vandvrt vandvrt.{ 128B acc acc.128B }
 veqb veqb.{ 128B and and.128B or or.128B xor xor.128B } veqh veqh.{ 128B and and.128B or or.128B xor xor.128B } veqw
 veqw.{ 128B and and.128B or or.128B xor xor.128B } vgtb vgtb.{ 128B and and.128B or or.128B xor xor.128B } vgth vgth.{
 128B and and.128B or or.128B xor xor.128B } vgtub vgtub.{ 128B and and.128B or or.128B xor xor.128B } vgtuh vgtuh.{
 128B and and.128B or or.128B xor xor.128B } vgtuw vgtuw.{ 128B and and.128B or or.128B xor xor.128B } vgtw vgtw.{ 128B
 and and.128B or or.128B xor xor.128B } vmaskedstorenq vmaskedstorenq.128B vmaskedstorentnq vmaskedstorentnq.128B
 vmaskedstorentq vmaskedstorentq.128B vmaskedstoreq vmaskedstoreq.128B vmux vmux.128B vsubbnq vsubbnq.128B vsubbq
 vsubbq.128B vsubhnq vsubhnq.128B vsubhq vsubhq.128B vsubwnq vsubwnq.128B vsubwq vsubwq.128B vswap vswap.128B }
5-23: A2.{ abs absp abssat add addh.{ h16.{ hh hl lh ll sat.{ hh hl lh ll } } l16.{ hl ll sat.hl sat.ll } } addi addp
 addpsat addsat addsp and andir andp aslh asrh combine.{ hh hl lh ll } combineii combinew max maxp maxu maxup min minp
 minu minup neg negp negsat not notp or orir orp roundsat sat satb sath satub satuh sub subh.{ h16.{ hh hl lh ll sat.{
 hh hl lh ll } } l16.{ hl ll sat.hl sat.ll } } subp subri subsat svaddh svaddhs svadduhs svavgh svavghs svnavgh svsubh
 svsubhs svsubuhs swiz sxtb sxth sxtw tfr tfrih tfril tfrp tfrpi tfrsi vabsh vabshsat vabsw vabswsat vaddb.map vaddh
 vaddhs vaddub vaddubs vadduhs vaddw vaddws vavgh vavghcr vavghr vavgub vavgubr vavguh vavguhr vavguw vavguwr vavgw
 vavgwcr vavgwr vcmpbeq vcmpbgtu vcmpheq vcmphgt vcmphgtu vcmpweq vcmpwgt vcmpwgtu vconj vmaxb vmaxh vmaxub vmaxuh
 vmaxuw vmaxw vminb vminh vminub vminuh vminuw vminw vnavgh vnavghcr vnavghr vnavgw vnavgwcr vnavgwr vraddub vraddub.acc
 vrsadub vrsadub.acc vsubb.map vsubh vsubhs vsubub vsububs vsubuhs vsubw vsubws xor xorp zxtb zxth } A4.{ andn andnp
 bitsplit bitspliti boundscheck cmpbeq cmpbeqi cmpbgt cmpbgti cmpbgtu cmpbgtui cmpheq cmpheqi cmphgt cmphgti cmphgtu
 cmphgtui combineir combineri cround.ri cround.rr modwrapu orn ornp rcmpeq rcmpeqi rcmpneq rcmpneqi round.{ ri ri.sat rr
 rr.sat } tlbmatch vcmpbeq.any vcmpbeqi vcmpbgt vcmpbgti vcmpbgtui vcmpheqi vcmphgti vcmphgtui vcmpweqi vcmpwgti
 vcmpwgtui vrmaxh vrmaxuh vrmaxuw vrmaxw vrminh vrminuh vrminuw vrminw } A5.vaddhubs C2.{ all8 and andn any8 bitsclr
 bitsclri bitsset cmpeq cmpeqi cmpeqp cmpgei cmpgeui cmpgt cmpgti cmpgtp cmpgtu cmpgtui cmpgtup cmplt cmpltu mask mux
 muxii muxir muxri not or orn pxfer.map tfrpr tfrrp vitpack vmux xor } C4.{ and.{ and andn or orn } cmplte cmpltei
 cmplteu cmplteui cmpneq cmpneqi fastcorner9 fastcorner9.not nbitsclr nbitsclri nbitsset or.{ and andn or orn } } F2.{
 conv.{ d2df d2sf df2d df2d.chop df2sf df2ud df2ud.chop df2uw df2uw.chop df2w df2w.chop sf2d sf2d.chop sf2df sf2ud
 sf2ud.chop sf2uw sf2uw.chop sf2w sf2w.chop ud2df ud2sf uw2df uw2sf w2df w2sf } dfclass dfcmpeq dfcmpge dfcmpgt dfcmpuo
 dfimm.n dfimm.p sfadd sfclass sfcmpeq sfcmpge sfcmpgt sfcmpuo sffixupd sffixupn sffixupr sffma sffma.lib sffma.sc sffms
 sffms.lib sfimm.n sfimm.p sfmax sfmin sfmpy sfsub } L2.loadw.locked L4.loadd.locked M2.{ acci accii cmaci.s0 cmacr.s0
 cmacs.s0 cmacs.s1 cmacsc.s0 cmacsc.s1 cmpyi.s0 cmpyr.s0 cmpyrs.s0 cmpyrs.s1 cmpyrsc.s0 cmpyrsc.s1 cmpys.s0 cmpys.s1
 cmpysc.s0 cmpysc.s1 cnacs.s0 cnacs.s1 cnacsc.s0 cnacsc.s1 dpmpyss.{ acc.s0 nac.s0 rnd.s0 s0 } dpmpyuu.{ acc.s0 nac.s0
 s0 } hmmpyh.rs1 hmmpyh.s1 hmmpyl.rs1 hmmpyl.s1 maci macsin macsip mmachs.{ rs0 rs1 s0 s1 } mmacls.{ rs0 rs1 s0 s1 }
 mmacuhs.{ rs0 rs1 s0 s1 } mmaculs.{ rs0 rs1 s0 s1 } mmpyh.{ rs0 rs1 s0 s1 } mmpyl.{ rs0 rs1 s0 s1 } mmpyuh.{ rs0 rs1 s0
 s1 } mmpyul.{ rs0 rs1 s0 s1 } mpy.{ acc.{ hh.s0 hh.s1 hl.s0 hl.s1 lh.s0 lh.s1 ll.s0 ll.s1 sat.{ hh.s0 hh.s1 hl.s0 hl.s1
 lh.s0 lh.s1 ll.s0 ll.s1 } } hh.s0 hh.s1 hl.s0 hl.s1 lh.s0 lh.s1 ll.s0 ll.s1 nac.{ hh.s0 hh.s1 hl.s0 hl.s1 lh.s0 lh.s1
 ll.s0 ll.s1 sat.{ hh.s0 hh.s1 hl.s0 hl.s1 lh.s0 lh.s1 ll.s0 ll.s1 } } rnd.{ hh.s0 hh.s1 hl.s0 hl.s1 lh.s0 lh.s1 ll.s0
 ll.s1 } sat.{ hh.s0 hh.s1 hl.s0 hl.s1 lh.s0 lh.s1 ll.s0 ll.s1 rnd.{ hh.s0 hh.s1 hl.s0 hl.s1 lh.s0 lh.s1 ll.s0 ll.s1 } }
 up up.s1 up.s1.sat } mpyd.{ acc.{ hh.s0 hh.s1 hl.s0 hl.s1 lh.s0 lh.s1 ll.s0 ll.s1 } hh.s0 hh.s1 hl.s0 hl.s1 lh.s0 lh.s1
 ll.s0 ll.s1 nac.{ hh.s0 hh.s1 hl.s0 hl.s1 lh.s0 lh.s1 ll.s0 ll.s1 } rnd.{ hh.s0 hh.s1 hl.s0 hl.s1 lh.s0 lh.s1 ll.s0
 ll.s1 } } mpyi mpysmi mpysu.up mpyu.{ acc.{ hh.s0 hh.s1 hl.s0 hl.s1 lh.s0 lh.s1 ll.s0 ll.s1 } hh.s0 hh.s1 hl.s0 hl.s1
 lh.s0 lh.s1 ll.s0 ll.s1 nac.{ hh.s0 hh.s1 hl.s0 hl.s1 lh.s0 lh.s1 ll.s0 ll.s1 } up } mpyud.{ acc.{ hh.s0 hh.s1 hl.s0
 hl.s1 lh.s0 lh.s1 ll.s0 ll.s1 } hh.s0 hh.s1 hl.s0 hl.s1 lh.s0 lh.s1 ll.s0 ll.s1 nac.{ hh.s0 hh.s1 hl.s0 hl.s1 lh.s0
 lh.s1 ll.s0 ll.s1 } } mpyui nacci naccii subacc vabsdiffh vabsdiffw vcmac.s0.sat.i vcmac.s0.sat.r vcmpy.{ s0.sat.i
 s0.sat.r s1.sat.i s1.sat.r } vdmacs.s0 vdmacs.s1 vdmpyrs.s0 vdmpyrs.s1 vdmpys.s0 vdmpys.s1 vmac2 vmac2es vmac2es.s0
 vmac2es.s1 vmac2s.s0 vmac2s.s1 vmac2su.s0 vmac2su.s1 vmpy2es.s0 vmpy2es.s1 vmpy2s.{ s0 s0pack s1 s1pack } vmpy2su.s0
 vmpy2su.s1 vraddh vradduh vrcmaci.s0 vrcmaci.s0c vrcmacr.s0 vrcmacr.s0c vrcmpyi.s0 vrcmpyi.s0c vrcmpyr.s0 vrcmpyr.s0c
 vrcmpys.{ acc.s1 s1 s1rp } vrmac.s0 vrmpy.s0 xor.xacc } M4.{ and.{ and andn or xor } cmpyi.wh cmpyi.whc cmpyr.wh
 cmpyr.whc mac.up.s1.sat mpyri.{ addi addr addr.u2 } mpyrr.addi mpyrr.addr nac.up.s1.sat or.{ and andn or xor } pmpyw
 pmpyw.acc vpmpyh vpmpyh.acc vrmpyeh.{ acc.s0 acc.s1 s0 s1 } vrmpyoh.{ acc.s0 acc.s1 s0 s1 } xor.{ and andn or xacc } }
 M5.{ vdmacbsu vdmpybsu vmacbsu vmacbuu vmpybsu vmpybuu vrmacbsu vrmacbuu vrmpybsu vrmpybuu } M6.vabsdiffb M6.vabsdiffub
 S2.{ addasl.rrri asl.{ i.{ p p.{ acc and nac or xacc } r r.{ acc and nac or sat xacc } vh vw } r.{ p p.{ acc and nac or
 xor } r r.{ acc and nac or sat } vh vw } } asr.{ i.{ p p.{ acc and nac or rnd rnd.goodsyntax } r r.{ acc and nac or rnd
 rnd.goodsyntax } svw.trun vh vw } r.{ p p.{ acc and nac or xor } r r.{ acc and nac or sat } svw.trun vh vw } } brev
 brevp cl0 cl0p cl1 cl1p clb clbnorm clbp clrbit.i clrbit.r ct0 ct0p ct1 ct1p deinterleave extractu extractu.rp
 extractup extractup.rp insert insert.rp insertp insertp.rp interleave lfsp lsl.r.{ p p.{ acc and nac or xor } r r.{ acc
 and nac or } vh vw } lsr.{ i.{ p p.{ acc and nac or xacc } r r.{ acc and nac or xacc } vh vw } r.{ p p.{ acc and nac or
 xor } r r.{ acc and nac or } vh vw } } packhl parityp setbit.i setbit.r shuffeb shuffeh shuffob shuffoh storew.locked
 svsathb svsathub tableidxb.goodsyntax tableidxd.goodsyntax tableidxh.goodsyntax tableidxw.goodsyntax togglebit.i
 togglebit.r tstbit.i tstbit.r valignib valignrb vcnegh vcrotate vrcnegh vrndpackwh vrndpackwhs vsathb vsathb.nopack
 vsathub vsathub.nopack vsatwh vsatwh.nopack vsatwuh vsatwuh.nopack vsplatrb vsplatrh vspliceib vsplicerb vsxtbh vsxthw
 vtrunehb vtrunewh vtrunohb vtrunowh vzxtbh vzxthw } S4.{ addaddi addi.asl.ri addi.lsr.ri andi.asl.ri andi.lsr.ri
 clbaddi clbpaddi clbpnorm extract extract.rp extractp extractp.rp lsli ntstbit.i ntstbit.r or.{ andi andix ori }
 ori.asl.ri ori.lsr.ri parity stored.locked subaddi subi.asl.ri subi.lsr.ri vrcrotate vrcrotate.acc vxaddsubh vxaddsubhr
 vxaddsubw vxsubaddh vxsubaddhr vxsubaddw } S5.{ asrhub.rnd.sat.goodsyntax asrhub.sat popcountp vasrhrnd.goodsyntax }
 S6.{ rol.i.{ p p.{ acc and nac or xacc } r r.{ acc and nac or xacc } } vsplatrbp vtrunehb.ppp vtrunohb.ppp } V6.{
 extractw extractw.128B hi hi.128B lo lo.128B lvsplatb lvsplatb.128B lvsplath lvsplath.128B lvsplatw lvsplatw.128B
 vabsdiffh vabsdiffh.128B vabsdiffub vabsdiffub.128B vabsdiffuh vabsdiffuh.128B vabsdiffw vabsdiffw.128B vabsh vabsh.{
 128B sat sat.128B } vabsw vabsw.{ 128B sat sat.128B } vaddb vaddb.{ 128B dv dv.128B } vaddbsat vaddbsat.{ 128B dv
 dv.128B } vaddclbh vaddclbh.128B vaddclbw vaddclbw.128B vaddh vaddh.{ 128B dv dv.128B } vaddhsat vaddhsat.{ 128B dv
 dv.128B } vaddhw vaddhw.{ 128B acc acc.128B } vaddubh vaddubh.{ 128B acc acc.128B } vaddubsat vaddubsat.{ 128B dv
 dv.128B } vaddububb.sat vaddububb.sat.128B vadduhsat vadduhsat.{ 128B dv dv.128B } vadduhw vadduhw.{ 128B acc acc.128B
 } vadduwsat vadduwsat.{ 128B dv dv.128B } vaddw vaddw.{ 128B dv dv.128B } vaddwsat vaddwsat.{ 128B dv dv.128B } valignb
 valignb.128B valignbi valignbi.128B vand vand.128B vaslh vaslh.128B vaslhv vaslhv.128B vaslw vaslw.{ 128B acc acc.128B
 } vaslwv vaslwv.128B vasrh vasrh.128B vasrhbrndsat vasrhbrndsat.128B vasrhbsat vasrhbsat.128B vasrhubrndsat
 vasrhubrndsat.128B vasrhubsat vasrhubsat.128B vasrhv vasrhv.128B vasruwuhrndsat vasruwuhrndsat.128B vasrw vasrw.{ 128B
 acc acc.128B } vasrwh vasrwh.128B vasrwhrndsat vasrwhrndsat.128B vasrwhsat vasrwhsat.128B vasrwuhrndsat
 vasrwuhrndsat.128B vasrwuhsat vasrwuhsat.128B vasrwv vasrwv.128B vassign vassign.128B vassignp vassignp.128B vavgh
 vavgh.128B vavghrnd vavghrnd.128B vavgub vavgub.128B vavgubrnd vavgubrnd.128B vavguh vavguh.128B vavguhrnd
 vavguhrnd.128B vavgw vavgw.128B vavgwrnd vavgwrnd.128B vcl0h vcl0h.128B vcl0w vcl0w.128B vcombine vcombine.128B vd0
 vd0.128B vdealb vdealb.128B vdealb4w vdealb4w.128B vdealh vdealh.128B vdealvdd vdealvdd.128B vdelta vdelta.128B
 vdmpybus vdmpybus.{ 128B acc acc.128B dv dv.{ 128B acc acc.128B } } vdmpyhb vdmpyhb.{ 128B acc acc.128B dv dv.{ 128B
 acc acc.128B } } vdmpyhisat vdmpyhisat.{ 128B acc acc.128B } vdmpyhsat vdmpyhsat.{ 128B acc acc.128B } vdmpyhsuisat
 vdmpyhsuisat.{ 128B acc acc.128B } vdmpyhsusat vdmpyhsusat.{ 128B acc acc.128B } vdmpyhvsat vdmpyhvsat.{ 128B acc
 acc.128B } vdsaduh vdsaduh.{ 128B acc acc.128B } vinsertwr vinsertwr.128B vlalignb vlalignb.128B vlalignbi
 vlalignbi.128B vlsrb vlsrb.128B vlsrh vlsrh.128B vlsrhv vlsrhv.128B vlsrw vlsrw.128B vlsrwv vlsrwv.128B vlutvvb
 vlutvvb.{ 128B nm nm.128B oracc oracc.128B oracci oracci.128B } vlutvvbi vlutvvbi.128B vlutvwh vlutvwh.{ 128B nm
 nm.128B oracc oracc.128B oracci oracci.128B } vlutvwhi vlutvwhi.128B vmaxb vmaxb.128B vmaxh vmaxh.128B vmaxub
 vmaxub.128B vmaxuh vmaxuh.128B vmaxw vmaxw.128B vminb vminb.128B vminh vminh.128B vminub vminub.128B vminuh vminuh.128B
 vminw vminw.128B vmpabus vmpabus.{ 128B acc acc.128B } vmpabusv vmpabusv.128B vmpabuuv vmpabuuv.128B vmpahb vmpahb.{
 128B acc acc.128B } vmpauhb vmpauhb.{ 128B acc acc.128B } vmpybus vmpybus.{ 128B acc acc.128B } vmpybusv vmpybusv.{
 128B acc acc.128B } vmpybv vmpybv.{ 128B acc acc.128B } vmpyewuh vmpyewuh.{ 128B 64 64.128B } vmpyh vmpyh.128B
 vmpyhsat.acc vmpyhsat.acc.128B vmpyhsrs vmpyhsrs.128B vmpyhss vmpyhss.128B vmpyhus vmpyhus.{ 128B acc acc.128B } vmpyhv
 vmpyhv.{ 128B acc acc.128B } vmpyhvsrs vmpyhvsrs.128B vmpyieoh vmpyieoh.128B vmpyiewh.acc vmpyiewh.acc.128B vmpyiewuh
 vmpyiewuh.{ 128B acc acc.128B } vmpyih vmpyih.{ 128B acc acc.128B } vmpyihb vmpyihb.{ 128B acc acc.128B } vmpyiowh
 vmpyiowh.128B vmpyiwb vmpyiwb.{ 128B acc acc.128B } vmpyiwh vmpyiwh.{ 128B acc acc.128B } vmpyiwub vmpyiwub.{ 128B acc
 acc.128B } vmpyowh vmpyowh.{ 128B 64.acc 64.acc.128B rnd rnd.{ 128B sacc sacc.128B } sacc sacc.128B } vmpyub vmpyub.{
 128B acc acc.128B } vmpyubv vmpyubv.{ 128B acc acc.128B } vmpyuh vmpyuh.{ 128B acc acc.128B } vmpyuhv vmpyuhv.{ 128B
 acc acc.128B } vnavgh vnavgh.128B vnavgub vnavgub.128B vnavgw vnavgw.128B vnormamth vnormamth.128B vnormamtw
 vnormamtw.128B vnot vnot.128B vor vor.128B vpackeb vpackeb.128B vpackeh vpackeh.128B vpackhb.sat vpackhb.sat.128B
 vpackhub.sat vpackhub.sat.128B vpackob vpackob.128B vpackoh vpackoh.128B vpackwh.sat vpackwh.sat.128B vpackwuh.sat
 vpackwuh.sat.128B vpopcounth vpopcounth.128B vrdelta vrdelta.128B vrmpybus vrmpybus.{ 128B acc acc.128B } vrmpybusi
 vrmpybusi.{ 128B acc acc.128B } vrmpybusv vrmpybusv.{ 128B acc acc.128B } vrmpybv vrmpybv.{ 128B acc acc.128B } vrmpyub
 vrmpyub.{ 128B acc acc.128B } vrmpyubi vrmpyubi.{ 128B acc acc.128B } vrmpyubv vrmpyubv.{ 128B acc acc.128B } vror
 vror.128B vroundhb vroundhb.128B vroundhub vroundhub.128B vrounduhub vrounduhub.128B vrounduwuh vrounduwuh.128B
 vroundwh vroundwh.128B vroundwuh vroundwuh.128B vrsadubi vrsadubi.{ 128B acc acc.128B } vsathub vsathub.128B vsatuwuh
 vsatuwuh.128B vsatwh vsatwh.128B vsb vsb.128B vsh vsh.128B vshufeh vshufeh.128B vshuffb vshuffb.128B vshuffeb
 vshuffeb.128B vshuffh vshuffh.128B vshuffob vshuffob.128B vshuffvdd vshuffvdd.128B vshufoeb vshufoeb.128B vshufoeh
 vshufoeh.128B vshufoh vshufoh.128B vsubb vsubb.{ 128B dv dv.128B } vsubbsat vsubbsat.{ 128B dv dv.128B } vsubh vsubh.{
 128B dv dv.128B } vsubhsat vsubhsat.{ 128B dv dv.128B } vsubhw vsubhw.128B vsububh vsububh.128B vsububsat vsububsat.{
 128B dv dv.128B } vsubububb.sat vsubububb.sat.128B vsubuhsat vsubuhsat.{ 128B dv dv.128B } vsubuhw vsubuhw.128B
 vsubuwsat vsubuwsat.{ 128B dv dv.128B } vsubw vsubw.{ 128B dv dv.128B } vsubwsat vsubwsat.{ 128B dv dv.128B } vtmpyb
 vtmpyb.{ 128B acc acc.128B } vtmpybus vtmpybus.{ 128B acc acc.128B } vtmpyhb vtmpyhb.{ 128B acc acc.128B } vunpackb
 vunpackb.128B vunpackh vunpackh.128B vunpackob vunpackob.128B vunpackoh vunpackoh.128B vunpackub vunpackub.128B
 vunpackuh vunpackuh.128B vxor vxor.128B vzb vzb.128B vzh vzh.128B } Y2.{ dccleana dccleaninva dcinva dczeroa }
 Y4.l2fetch Y5.l2fetch circ.{ ldb ldd ldh ldub lduh ldw stb std sth sthhi stw } prefetch
5-5: V6.{ vlutb vlutb.{ 128B acc acc.128B dv dv.{ 128B acc acc.128B } } }
5-6: SI.to.SXTHI.asrh brev.{ ldb ldd ldh ldub lduh ldw stb std sth sthhi stw }
5-7: S2.cabacencbin mm256i.vaddw
6-10: V6.{ vS32b.{ nqpred.ai nqpred.ai.128B nt.{ nqpred.ai nqpred.ai.128B qpred.ai qpred.ai.128B } qpred.ai
 qpred.ai.128B } vaddcarry vaddcarry.128B vgathermhq vgathermhq.128B vgathermhwq vgathermhwq.128B vgathermwq
 vgathermwq.128B vprefixqb vprefixqb.128B vprefixqh vprefixqh.128B vprefixqw vprefixqw.128B vscattermhq vscattermhq.128B
 vscattermhwq vscattermhwq.128B vscattermwq vscattermwq.128B vsubcarry vsubcarry.128B }
6-23: A6.vcmpbeq.notany V6.{ vabsb vabsb.{ 128B sat sat.128B } vaslh.acc vaslh.acc.128B vasrh.acc vasrh.acc.128B
 vasruhubrndsat vasruhubrndsat.128B vasruhubsat vasruhubsat.128B vasruwuhsat vasruwuhsat.128B vavgb vavgb.128B vavgbrnd
 vavgbrnd.128B vavguw vavguw.128B vavguwrnd vavguwrnd.128B vdd0 vdd0.128B vgathermh vgathermh.128B vgathermhw
 vgathermhw.128B vgathermw vgathermw.128B vlut4 vlut4.128B vmpabuu vmpabuu.{ 128B acc acc.128B } vmpahhsat
 vmpahhsat.128B vmpauhuhsat vmpauhuhsat.128B vmpsuhuhsat vmpsuhuhsat.128B vmpyh.acc vmpyh.acc.128B vmpyuhe vmpyuhe.{
 128B acc acc.128B } vnavgb vnavgb.128B vrmpybub.{ rtt rtt.{ 128B acc acc.128B } } vrmpyub.{ rtt rtt.{ 128B acc acc.128B
 } } vscattermh vscattermh.{ 128B add add.128B } vscattermhw vscattermhw.{ 128B add add.128B } vscattermw vscattermw.{
 128B add add.128B } }
6-7: A6.vcmpbeq.notany.128B
7-23: L2.{ loadrb.{ pbr pci pcr } loadrd.{ pbr pci pcr } loadrh.{ pbr pci pcr } loadri.{ pbr pci pcr } loadrub.{ pbr pci
 pcr } loadruh.{ pbr pci pcr } } S2.{ storerb.{ pbr pci pcr } storerd.{ pbr pci pcr } storerf.{ pbr pci pcr } storerh.{
 pbr pci pcr } storeri.{ pbr pci pcr } }
8-10: A2.{ pxorf tfrcrr tfrrcr } A4.{ addp.c combineii subp.c tfrcpp tfrpcp } A5.ACS A6.vminub.RdP F2.sfinvsqrta
 F2.sfrecipa M2.mpysin M2.mpysip V6.{ ld0 ld0.128B ldcnp0 ldcnp0.128B ldcnpnt0 ldcnpnt0.128B ldcp0 ldcp0.128B ldcpnt0
 ldcpnt0.128B ldnp0 ldnp0.128B ldnpnt0 ldnpnt0.128B ldnt0 ldnt0.128B ldntnt0 ldp0 ldp0.128B ldpnt0 ldpnt0.128B ldtnp0
 ldtnp0.128B ldtnpnt0 ldtnpnt0.128B ldtp0 ldtp0.128B ldtpnt0 ldtpnt0.128B ldu0 ldu0.128B vaddcarrysat vaddcarrysat.128B
 vtran2x2.map vtran2x2.map.128B }
8-23: F2.dfadd F2.dfsub M2.mnaci S2.mask V6.{ vasr.into vasr.into.128B vrotr vrotr.128B vsatdw vsatdw.128B } vmemcpy
 vmemset
""",
    "loongarch": """
16-23: asrtgt.d asrtle.d break cacop.d cacop.w cpucfg crc.w.{ b.w d.w h.w w.w } crcc.w.{ b.w d.w h.w w.w } csrrd.d
 csrrd.w csrwr.d csrwr.w csrxchg.d csrxchg.w dbar ibar iocsrrd.{ b d h w } iocsrwr.{ b d h w } lddir.d ldpte.d masked.{
 atomicrmw.{ add.i32* add.i64* max.i64* min.i64* nand.i32* nand.i64* sub.i32* sub.i64* umax.i32* umax.i64* umin.i32*
 umin.i64* xchg.i32* xchg.i64* } cmpxchg.i64* } movfcsr2gr movgr2fcsr syscall
18-23: frecipe.d frecipe.s frsqrte.d frsqrte.s lasx.{ vext2xv.{ d.{ b h w } du.{ bu hu wu } h.b hu.bu w.b w.h wu.bu
 wu.hu } xbnz.{ b d h v w } xbz.{ b d h v w } xvabsd.{ b bu d du h hu w wu } xvadd.{ b d h q w } xvadda.{ b d h w }
 xvaddi.{ bu du hu wu } xvaddwev.{ d.{ w wu wu.w } h.{ b bu bu.b } q.{ d du du.d } w.{ h hu hu.h } } xvaddwod.{ d.{ w wu
 wu.w } h.{ b bu bu.b } q.{ d du du.d } w.{ h hu hu.h } } xvand.v xvandi.b xvandn.v xvavg.{ b bu d du h hu w wu }
 xvavgr.{ b bu d du h hu w wu } xvbitclr.{ b d h w } xvbitclri.{ b d h w } xvbitrev.{ b d h w } xvbitrevi.{ b d h w }
 xvbitsel.v xvbitseli.b xvbitset.{ b d h w } xvbitseti.{ b d h w } xvbsll.v xvbsrl.v xvclo.{ b d h w } xvclz.{ b d h w }
 xvdiv.{ b bu d du h hu w wu } xvexth.{ d.w du.wu h.b hu.bu q.d qu.du w.h wu.hu } xvextl.q.d xvextl.qu.du xvextrins.{ b
 d h w } xvfadd.d xvfadd.s xvfclass.d xvfclass.s xvfcmp.{ caf.d caf.s ceq.d ceq.s cle.d cle.s clt.d clt.s cne.d cne.s
 cor.d cor.s cueq.d cueq.s cule.d cule.s cult.d cult.s cun.d cun.s cune.d cune.s saf.d saf.s seq.d seq.s sle.d sle.s
 slt.d slt.s sne.d sne.s sor.d sor.s sueq.d sueq.s sule.d sule.s sult.d sult.s sun.d sun.s sune.d sune.s } xvfcvt.h.s
 xvfcvt.s.d xvfcvth.d.s xvfcvth.s.h xvfcvtl.d.s xvfcvtl.s.h xvfdiv.d xvfdiv.s xvffint.{ d.l d.lu s.{ l w wu } }
 xvffinth.d.w xvffintl.d.w xvflogb.d xvflogb.s xvfmadd.d xvfmadd.s xvfmax.d xvfmax.s xvfmaxa.d xvfmaxa.s xvfmin.d
 xvfmin.s xvfmina.d xvfmina.s xvfmsub.d xvfmsub.s xvfmul.d xvfmul.s xvfnmadd.d xvfnmadd.s xvfnmsub.d xvfnmsub.s
 xvfrecip.d xvfrecip.s xvfrecipe.d xvfrecipe.s xvfrint.d xvfrint.s xvfrintrm.d xvfrintrm.s xvfrintrne.d xvfrintrne.s
 xvfrintrp.d xvfrintrp.s xvfrintrz.d xvfrintrz.s xvfrsqrt.d xvfrsqrt.s xvfrsqrte.d xvfrsqrte.s xvfrstp.b xvfrstp.h
 xvfrstpi.b xvfrstpi.h xvfsqrt.d xvfsqrt.s xvfsub.d xvfsub.s xvftint.{ l.d lu.d w.d w.s wu.s } xvftinth.l.s xvftintl.l.s
 xvftintrm.{ l.d w.d w.s } xvftintrmh.l.s xvftintrml.l.s xvftintrne.{ l.d w.d w.s } xvftintrneh.l.s xvftintrnel.l.s
 xvftintrp.{ l.d w.d w.s } xvftintrph.l.s xvftintrpl.l.s xvftintrz.{ l.d lu.d w.d w.s wu.s } xvftintrzh.l.s
 xvftintrzl.l.s xvhaddw.{ d.w du.wu h.b hu.bu q.d qu.du w.h wu.hu } xvhsubw.{ d.w du.wu h.b hu.bu q.d qu.du w.h wu.hu }
 xvilvh.{ b d h w } xvilvl.{ b d h w } xvinsgr2vr.d xvinsgr2vr.w xvinsve0.d xvinsve0.w xvld xvldi xvldrepl.{ b d h w }
 xvldx xvmadd.{ b d h w } xvmaddwev.{ d.{ w wu wu.w } h.{ b bu bu.b } q.{ d du du.d } w.{ h hu hu.h } } xvmaddwod.{ d.{
 w wu wu.w } h.{ b bu bu.b } q.{ d du du.d } w.{ h hu hu.h } } xvmax.{ b bu d du h hu w wu } xvmaxi.{ b bu d du h hu w
 wu } xvmin.{ b bu d du h hu w wu } xvmini.{ b bu d du h hu w wu } xvmod.{ b bu d du h hu w wu } xvmskgez.b xvmskltz.{ b
 d h w } xvmsknz.b xvmsub.{ b d h w } xvmuh.{ b bu d du h hu w wu } xvmul.{ b d h w } xvmulwev.{ d.{ w wu wu.w } h.{ b
 bu bu.b } q.{ d du du.d } w.{ h hu hu.h } } xvmulwod.{ d.{ w wu wu.w } h.{ b bu bu.b } q.{ d du du.d } w.{ h hu hu.h }
 } xvneg.{ b d h w } xvnor.v xvnori.b xvor.v xvori.b xvorn.v xvpackev.{ b d h w } xvpackod.{ b d h w } xvpcnt.{ b d h w
 } xvperm.w xvpermi.{ d q w } xvpickev.{ b d h w } xvpickod.{ b d h w } xvpickve.{ d d.f w w.f } xvpickve2gr.{ d du w wu
 } xvrepl128vei.{ b d h w } xvreplgr2vr.{ b d h w } xvrepli.{ b d h w } xvreplve.{ b d h w } xvreplve0.{ b d h q w }
 xvrotr.{ b d h w } xvrotri.{ b d h w } xvsadd.{ b bu d du h hu w wu } xvsat.{ b bu d du h hu w wu } xvseq.{ b d h w }
 xvseqi.{ b d h w } xvshuf.{ b d h w } xvshuf4i.{ b d h w } xvsigncov.{ b d h w } xvsle.{ b bu d du h hu w wu } xvslei.{
 b bu d du h hu w wu } xvsll.{ b d h w } xvslli.{ b d h w } xvsllwil.{ d.w du.wu h.b hu.bu w.h wu.hu } xvslt.{ b bu d du
 h hu w wu } xvslti.{ b bu d du h hu w wu } xvsra.{ b d h w } xvsrai.{ b d h w } xvsran.{ b.h h.w w.d } xvsrani.{ b.h
 d.q h.w w.d } xvsrar.{ b d h w } xvsrari.{ b d h w } xvsrarn.{ b.h h.w w.d } xvsrarni.{ b.h d.q h.w w.d } xvsrl.{ b d h
 w } xvsrli.{ b d h w } xvsrln.{ b.h h.w w.d } xvsrlni.{ b.h d.q h.w w.d } xvsrlr.{ b d h w } xvsrlri.{ b d h w }
 xvsrlrn.{ b.h h.w w.d } xvsrlrni.{ b.h d.q h.w w.d } xvssran.{ b.h bu.h h.w hu.w w.d wu.d } xvssrani.{ b.h bu.h d.q
 du.q h.w hu.w w.d wu.d } xvssrarn.{ b.h bu.h h.w hu.w w.d wu.d } xvssrarni.{ b.h bu.h d.q du.q h.w hu.w w.d wu.d }
 xvssrln.{ b.h bu.h h.w hu.w w.d wu.d } xvssrlni.{ b.h bu.h d.q du.q h.w hu.w w.d wu.d } xvssrlrn.{ b.h bu.h h.w hu.w
 w.d wu.d } xvssrlrni.{ b.h bu.h d.q du.q h.w hu.w w.d wu.d } xvssub.{ b bu d du h hu w wu } xvst xvstelm.{ b d h w }
 xvstx xvsub.{ b d h q w } xvsubi.{ bu du hu wu } xvsubwev.{ d.w d.wu h.b h.bu q.d q.du w.h w.hu } xvsubwod.{ d.w d.wu
 h.b h.bu q.d q.du w.h w.hu } xvxor.v xvxori.b } lsx.{ bnz.{ b d h v w } bz.{ b d h v w } vabsd.{ b bu d du h hu w wu }
 vadd.{ b d h q w } vadda.{ b d h w } vaddi.{ bu du hu wu } vaddwev.{ d.{ w wu wu.w } h.{ b bu bu.b } q.{ d du du.d }
 w.{ h hu hu.h } } vaddwod.{ d.{ w wu wu.w } h.{ b bu bu.b } q.{ d du du.d } w.{ h hu hu.h } } vand.v vandi.b vandn.v
 vavg.{ b bu d du h hu w wu } vavgr.{ b bu d du h hu w wu } vbitclr.{ b d h w } vbitclri.{ b d h w } vbitrev.{ b d h w }
 vbitrevi.{ b d h w } vbitsel.v vbitseli.b vbitset.{ b d h w } vbitseti.{ b d h w } vbsll.v vbsrl.v vclo.{ b d h w }
 vclz.{ b d h w } vdiv.{ b bu d du h hu w wu } vexth.{ d.w du.wu h.b hu.bu q.d qu.du w.h wu.hu } vextl.q.d vextl.qu.du
 vextrins.{ b d h w } vfadd.d vfadd.s vfclass.d vfclass.s vfcmp.{ caf.d caf.s ceq.d ceq.s cle.d cle.s clt.d clt.s cne.d
 cne.s cor.d cor.s cueq.d cueq.s cule.d cule.s cult.d cult.s cun.d cun.s cune.d cune.s saf.d saf.s seq.d seq.s sle.d
 sle.s slt.d slt.s sne.d sne.s sor.d sor.s sueq.d sueq.s sule.d sule.s sult.d sult.s sun.d sun.s sune.d sune.s }
 vfcvt.h.s vfcvt.s.d vfcvth.d.s vfcvth.s.h vfcvtl.d.s vfcvtl.s.h vfdiv.d vfdiv.s vffint.{ d.l d.lu s.{ l w wu } }
 vffinth.d.w vffintl.d.w vflogb.d vflogb.s vfmadd.d vfmadd.s vfmax.d vfmax.s vfmaxa.d vfmaxa.s vfmin.d vfmin.s vfmina.d
 vfmina.s vfmsub.d vfmsub.s vfmul.d vfmul.s vfnmadd.d vfnmadd.s vfnmsub.d vfnmsub.s vfrecip.d vfrecip.s vfrecipe.d
 vfrecipe.s vfrint.d vfrint.s vfrintrm.d vfrintrm.s vfrintrne.d vfrintrne.s vfrintrp.d vfrintrp.s vfrintrz.d vfrintrz.s
 vfrsqrt.d vfrsqrt.s vfrsqrte.d vfrsqrte.s vfrstp.b vfrstp.h vfrstpi.b vfrstpi.h vfsqrt.d vfsqrt.s vfsub.d vfsub.s
 vftint.{ l.d lu.d w.d w.s wu.s } vftinth.l.s vftintl.l.s vftintrm.{ l.d w.d w.s } vftintrmh.l.s vftintrml.l.s
 vftintrne.{ l.d w.d w.s } vftintrneh.l.s vftintrnel.l.s vftintrp.{ l.d w.d w.s } vftintrph.l.s vftintrpl.l.s vftintrz.{
 l.d lu.d w.d w.s wu.s } vftintrzh.l.s vftintrzl.l.s vhaddw.{ d.w du.wu h.b hu.bu q.d qu.du w.h wu.hu } vhsubw.{ d.w
 du.wu h.b hu.bu q.d qu.du w.h wu.hu } vilvh.{ b d h w } vilvl.{ b d h w } vinsgr2vr.{ b d h w } vld vldi vldrepl.{ b d
 h w } vldx vmadd.{ b d h w } vmaddwev.{ d.{ w wu wu.w } h.{ b bu bu.b } q.{ d du du.d } w.{ h hu hu.h } } vmaddwod.{
 d.{ w wu wu.w } h.{ b bu bu.b } q.{ d du du.d } w.{ h hu hu.h } } vmax.{ b bu d du h hu w wu } vmaxi.{ b bu d du h hu w
 wu } vmin.{ b bu d du h hu w wu } vmini.{ b bu d du h hu w wu } vmod.{ b bu d du h hu w wu } vmskgez.b vmskltz.{ b d h
 w } vmsknz.b vmsub.{ b d h w } vmuh.{ b bu d du h hu w wu } vmul.{ b d h w } vmulwev.{ d.{ w wu wu.w } h.{ b bu bu.b }
 q.{ d du du.d } w.{ h hu hu.h } } vmulwod.{ d.{ w wu wu.w } h.{ b bu bu.b } q.{ d du du.d } w.{ h hu hu.h } } vneg.{ b
 d h w } vnor.v vnori.b vor.v vori.b vorn.v vpackev.{ b d h w } vpackod.{ b d h w } vpcnt.{ b d h w } vpermi.w vpickev.{
 b d h w } vpickod.{ b d h w } vpickve2gr.{ b bu d du h hu w wu } vreplgr2vr.{ b d h w } vrepli.{ b d h w } vreplve.{ b
 d h w } vreplvei.{ b d h w } vrotr.{ b d h w } vrotri.{ b d h w } vsadd.{ b bu d du h hu w wu } vsat.{ b bu d du h hu w
 wu } vseq.{ b d h w } vseqi.{ b d h w } vshuf.{ b d h w } vshuf4i.{ b d h w } vsigncov.{ b d h w } vsle.{ b bu d du h
 hu w wu } vslei.{ b bu d du h hu w wu } vsll.{ b d h w } vslli.{ b d h w } vsllwil.{ d.w du.wu h.b hu.bu w.h wu.hu }
 vslt.{ b bu d du h hu w wu } vslti.{ b bu d du h hu w wu } vsra.{ b d h w } vsrai.{ b d h w } vsran.{ b.h h.w w.d }
 vsrani.{ b.h d.q h.w w.d } vsrar.{ b d h w } vsrari.{ b d h w } vsrarn.{ b.h h.w w.d } vsrarni.{ b.h d.q h.w w.d }
 vsrl.{ b d h w } vsrli.{ b d h w } vsrln.{ b.h h.w w.d } vsrlni.{ b.h d.q h.w w.d } vsrlr.{ b d h w } vsrlri.{ b d h w
 } vsrlrn.{ b.h h.w w.d } vsrlrni.{ b.h d.q h.w w.d } vssran.{ b.h bu.h h.w hu.w w.d wu.d } vssrani.{ b.h bu.h d.q du.q
 h.w hu.w w.d wu.d } vssrarn.{ b.h bu.h h.w hu.w w.d wu.d } vssrarni.{ b.h bu.h d.q du.q h.w hu.w w.d wu.d } vssrln.{
 b.h bu.h h.w hu.w w.d wu.d } vssrlni.{ b.h bu.h d.q du.q h.w hu.w w.d wu.d } vssrlrn.{ b.h bu.h h.w hu.w w.d wu.d }
 vssrlrni.{ b.h bu.h d.q du.q h.w hu.w w.d wu.d } vssub.{ b bu d du h hu w wu } vst vstelm.{ b d h w } vstx vsub.{ b d h
 q w } vsubi.{ bu du hu wu } vsubwev.{ d.w d.wu h.b h.bu q.d q.du w.h w.hu } vsubwod.{ d.w d.wu h.b h.bu q.d q.du w.h
 w.hu } vxor.v vxori.b }
21-23: masked.{ atomicrmw.max.i32* atomicrmw.min.i32* cmpxchg.i32* }
22-23: lasx.{ cast.{ 128 128.d 128.s } concat.{ 128 128.d 128.s } extract.128.{ hi hi.d hi.s lo lo.d lo.s } insert.128.{
 hi hi.d hi.s lo lo.d lo.s } }
""",
    "mips": """
11-23: ldr.d ldr.w str.d str.w
5-23: absq.s.{ ph qb w } add.a.{ b d h w } addq.{ ph s.ph s.w } addqh.{ ph r.ph r.w w } adds.{ a.{ b d h w } s.{ b d h w
 } u.{ b d h w } } addsc addu.{ ph qb s.ph s.qb } adduh.qb adduh.r.qb addv.{ b d h w } addvi.{ b d h w } addwc and.v
 andi.b append asub.{ s.{ b d h w } u.{ b d h w } } ave.{ s.{ b d h w } u.{ b d h w } } aver.{ s.{ b d h w } u.{ b d h w
 } } balign bclr.{ b d h w } bclri.{ b d h w } binsl.{ b d h w } binsli.{ b d h w } binsr.{ b d h w } binsri.{ b d h w }
 bitrev bmnz.v bmnzi.b bmz.v bmzi.b bneg.{ b d h w } bnegi.{ b d h w } bnz.{ b d h v w } bposge32 bsel.v bseli.b bset.{
 b d h w } bseti.{ b d h w } bz.{ b d h v w } ceq.{ b d h w } ceqi.{ b d h w } cfcmsa cle.{ s.{ b d h w } u.{ b d h w }
 } clei.{ s.{ b d h w } u.{ b d h w } } clt.{ s.{ b d h w } u.{ b d h w } } clti.{ s.{ b d h w } u.{ b d h w } } cmp.{
 eq.ph le.ph lt.ph } cmpgdu.{ eq.qb le.qb lt.qb } cmpgu.{ eq.qb le.qb lt.qb } cmpu.{ eq.qb le.qb lt.qb } copy.{ s.{ b d
 h w } u.{ b d h w } } ctcmsa div.{ s.{ b d h w } u.{ b d h w } } dlsa dotp.{ s.{ d h w } u.{ d h w } } dpa.w.ph dpadd.{
 s.{ d h w } u.{ d h w } } dpaq.s.w.ph dpaq.sa.l.w dpaqx.s.w.ph dpaqx.sa.w.ph dpau.h.qbl dpau.h.qbr dpax.w.ph dps.w.ph
 dpsq.s.w.ph dpsq.sa.l.w dpsqx.s.w.ph dpsqx.sa.w.ph dpsu.h.qbl dpsu.h.qbr dpsub.{ s.{ d h w } u.{ d h w } } dpsx.w.ph
 extp extpdp extr.{ r.w rs.w s.h w } fadd.d fadd.w fcaf.d fcaf.w fceq.d fceq.w fclass.d fclass.w fcle.d fcle.w fclt.d
 fclt.w fcne.d fcne.w fcor.d fcor.w fcueq.d fcueq.w fcule.d fcule.w fcult.d fcult.w fcun.d fcun.w fcune.d fcune.w fdiv.d
 fdiv.w fexdo.h fexdo.w fexp2.d fexp2.w fexupl.d fexupl.w fexupr.d fexupr.w ffint.{ s.d s.w u.d u.w } ffql.d ffql.w
 ffqr.d ffqr.w fill.{ b d h w } flog2.d flog2.w fmadd.d fmadd.w fmax.{ a.d a.w d w } fmin.{ a.d a.w d w } fmsub.d
 fmsub.w fmul.d fmul.w frcp.d frcp.w frint.d frint.w frsqrt.d frsqrt.w fsaf.d fsaf.w fseq.d fseq.w fsle.d fsle.w fslt.d
 fslt.w fsne.d fsne.w fsor.d fsor.w fsqrt.d fsqrt.w fsub.d fsub.w fsueq.d fsueq.w fsule.d fsule.w fsult.d fsult.w fsun.d
 fsun.w fsune.d fsune.w ftint.{ s.d s.w u.d u.w } ftq.h ftq.w ftrunc.{ s.d s.w u.d u.w } hadd.{ s.{ d h w } u.{ d h w }
 } hsub.{ s.{ d h w } u.{ d h w } } ilvev.{ b d h w } ilvl.{ b d h w } ilvod.{ b d h w } ilvr.{ b d h w } insert.{ b d h
 w } insv insve.{ b d h w } lbux ld.{ b d h w } ldi.{ b d h w } lhx lsa lwx madd madd.q.h madd.q.w maddr.q.h maddr.q.w
 maddu maddv.{ b d h w } maq.{ s.w.phl s.w.phr sa.w.phl sa.w.phr } max.{ a.{ b d h w } s.{ b d h w } u.{ b d h w } }
 maxi.{ s.{ b d h w } u.{ b d h w } } min.{ a.{ b d h w } s.{ b d h w } u.{ b d h w } } mini.{ s.{ b d h w } u.{ b d h w
 } } mod.{ s.{ b d h w } u.{ b d h w } } modsub move.v msub msub.q.h msub.q.w msubr.q.h msubr.q.w msubu msubv.{ b d h w
 } mthlip mul.{ ph q.h q.w s.ph } muleq.s.w.phl muleq.s.w.phr muleu.s.ph.qbl muleu.s.ph.qbr mulq.{ rs.ph rs.w s.ph s.w }
 mulr.q.h mulr.q.w mulsa.w.ph mulsaq.s.w.ph mult multu mulv.{ b d h w } nloc.{ b d h w } nlzc.{ b d h w } nor.v nori.b
 or.v ori.b packrl.ph pckev.{ b d h w } pckod.{ b d h w } pcnt.{ b d h w } pick.ph pick.qb preceq.w.phl preceq.w.phr
 precequ.ph.{ qbl qbla qbr qbra } preceu.ph.{ qbl qbla qbr qbra } precr.{ qb.ph sra.ph.w sra.r.ph.w } precrq.{ ph.w
 qb.ph rs.ph.w } precrqu.s.qb.ph prepend raddu.w.qb rddsp repl.ph repl.qb sat.{ s.{ b d h w } u.{ b d h w } } shf.{ b h
 w } shilo shll.{ ph qb s.ph s.w } shra.{ ph qb r.{ ph qb w } } shrl.ph shrl.qb sld.{ b d h w } sldi.{ b d h w } sll.{ b
 d h w } slli.{ b d h w } splat.{ b d h w } splati.{ b d h w } sra.{ b d h w } srai.{ b d h w } srar.{ b d h w } srari.{
 b d h w } srl.{ b d h w } srli.{ b d h w } srlr.{ b d h w } srlri.{ b d h w } st.{ b d h w } subq.{ ph s.ph s.w }
 subqh.{ ph r.ph r.w w } subs.{ s.{ b d h w } u.{ b d h w } } subsus.u.{ b d h w } subsuu.s.{ b d h w } subu.{ ph qb
 s.ph s.qb } subuh.qb subuh.r.qb subv.{ b d h w } subvi.{ b d h w } vshf.{ b d h w } wrdsp xor.v xori.b
""",
    "nvvm": """
10-23: mma.m8n8k4.{ col.{ col.{ f16.f16 f32.f16 f32.f32 } row.{ f16.f16 f32.f16 f32.f32 } } row.{ col.{ f16.f16 f32.f16
 f32.f32 } row.{ f16.f16 f32.f16 f32.f32 } } } shfl.{ bfly.f32p bfly.i32p down.f32p down.i32p idx.f32p idx.i32p sync.{
 bfly.f32p bfly.i32p down.f32p down.i32p idx.f32p idx.i32p up.f32p up.i32p } up.f32p up.i32p }
13-21: mma.m16n8k16.row.col.f16.f32 mma.m16n8k16.row.col.f32.f16
13-23: cp.async.{ ca.shared.global.{ 16 4 8 } cg.shared.global.16 commit.group mbarrier.{ arrive arrive.{ noinc
 noinc.shared shared } } wait.all wait.group } mbarrier.{ arrive arrive.{ drop drop.{ noComplete noComplete.shared
 shared } noComplete noComplete.shared shared } init init.shared inval inval.shared pending.count test.wait
 test.wait.shared } mma.{ and.popc.{ m16n8k128.row.col.b1 m16n8k256.row.col.b1 m8n8k128.row.col.b1 } m16n8k16.row.col.{
 bf16 f16.f16 f32.f32 s8 s8.u8 satfinite.{ s8 s8.u8 u8 u8.s8 } u8 u8.s8 } m16n8k32.row.col.{ s4 s4.u4 s8 s8.u8
 satfinite.{ s4 s4.u4 s8 s8.u8 u4 u4.s4 u8 u8.s8 } u4 u4.s4 u8 u8.s8 } m16n8k4.row.col.tf32 m16n8k64.row.col.{ s4 s4.u4
 satfinite.{ s4 s4.u4 u4 u4.s4 } u4 u4.s4 } m16n8k8.row.col.{ bf16 f16.f16 f32.f32 tf32 } m8n8k16.row.col.{ s8 s8.u8
 satfinite.{ s8 s8.u8 u8 u8.s8 } u8 u8.s8 } m8n8k32.row.col.{ s4 s4.u4 satfinite.{ s4 s4.u4 u4 u4.s4 } u4 u4.s4 }
 m8n8k4.row.col.f64 xor.popc.{ m16n8k128.row.col.b1 m16n8k256.row.col.b1 m8n8k128.row.col.b1 } } redux.sync.{ add and
 max min or umax umin xor } wmma.{ m16n16k16.{ load.{ a.{ col.bf16* col.stride.bf16* row.bf16* row.stride.bf16* } b.{
 col.bf16* col.stride.bf16* row.bf16* row.stride.bf16* } } mma.{ col.col.bf16 col.row.bf16 row.col.bf16 row.row.bf16 } }
 m16n16k8.{ load.{ a.{ col.stride.tf32* col.tf32* row.stride.tf32* row.tf32* } b.{ col.stride.tf32* col.tf32*
 row.stride.tf32* row.tf32* } c.{ col.f32* col.stride.f32* row.f32* row.stride.f32* } } mma.{ col.col.tf32 col.row.tf32
 row.col.tf32 row.row.tf32 } store.d.{ col.f32* col.stride.f32* row.f32* row.stride.f32* } } m32n8k16.{ load.{ a.{
 col.bf16* col.stride.bf16* row.bf16* row.stride.bf16* } b.{ col.bf16* col.stride.bf16* row.bf16* row.stride.bf16* } }
 mma.{ col.col.bf16 col.row.bf16 row.col.bf16 row.row.bf16 } } m8n32k16.{ load.{ a.{ col.bf16* col.stride.bf16*
 row.bf16* row.stride.bf16* } b.{ col.bf16* col.stride.bf16* row.bf16* row.stride.bf16* } } mma.{ col.col.bf16
 col.row.bf16 row.col.bf16 row.row.bf16 } } m8n8k128.mma.and.popc.row.col.b1 m8n8k128.mma.xor.popc.row.col.b1 m8n8k4.{
 load.{ a.{ col.f64* col.stride.f64* row.f64* row.stride.f64* } b.{ col.f64* col.stride.f64* row.f64* row.stride.f64* }
 c.{ col.f64* col.stride.f64* row.f64* row.stride.f64* } } mma.{ col.{ col.{ f64 rm.f64 rn.f64 rp.f64 rz.f64 } row.{ f64
 rm.f64 rn.f64 rp.f64 rz.f64 } } row.{ col.{ f64 rm.f64 rn.f64 rp.f64 rz.f64 } row.{ f64 rm.f64 rn.f64 rp.f64 rz.f64 } }
 } store.d.{ col.f64* col.stride.f64* row.f64* row.stride.f64* } } }
14-16: f2bf16.{ rn rn.relu rz rz.relu } ff2bf16x2.{ rn rn.relu rz rz.relu }
14-23: f2tf32.rna ff2f16x2.{ rn rn.relu rz rz.relu } ldmatrix.sync.aligned.m8n8.{ x1.b16* x1.trans.b16* x2.b16*
 x2.trans.b16* x4.b16* x4.trans.b16* }
15-16+: abs.bf16 abs.bf16x2 fma.rn.{ bf16 bf16x2 relu.bf16 relu.bf16x2 } fmax.{ bf16 bf16x2 nan.{ bf16 bf16x2
 xorsign.abs.bf16 xorsign.abs.bf16x2 } xorsign.abs.bf16 xorsign.abs.bf16x2 } fmin.{ bf16 bf16x2 nan.{ bf16 bf16x2
 xorsign.abs.bf16 xorsign.abs.bf16x2 } xorsign.abs.bf16 xorsign.abs.bf16x2 } neg.bf16 neg.bf16x2
15-21+: ex2.approx.f16 ex2.approx.f16x2
15-23: fma.rn.{ f16 f16x2 ftz.{ f16 f16x2 relu.f16 relu.f16x2 sat.f16 sat.f16x2 } relu.f16 relu.f16x2 sat.f16 sat.f16x2
 } fmax.{ f16 f16x2 ftz.{ f16 f16x2 nan.{ f f16 f16x2 xorsign.abs.{ f f16 f16x2 } } xorsign.abs.{ f f16 f16x2 } } nan.{
 f f16 f16x2 xorsign.abs.{ f f16 f16x2 } } xorsign.abs.{ f f16 f16x2 } } fmin.{ f16 f16x2 ftz.{ f16 f16x2 nan.{ f f16
 f16x2 xorsign.abs.{ f f16 f16x2 } } xorsign.abs.{ f f16 f16x2 } } nan.{ f f16 f16x2 xorsign.abs.{ f f16 f16x2 } }
 xorsign.abs.{ f f16 f16x2 } } match.all.sync.i64p match.any.sync.i64 rcp.approx.ftz.f
17-20+: abs.bf16 abs.bf16x2 mapa.shared.cluster
17-22: fma.rn.{ ftz.{ bf16 bf16x2 relu.bf16 relu.bf16x2 sat.bf16 sat.bf16x2 } sat.bf16 sat.bf16x2 }
17-23: barrier.cluster.{ arrive arrive.relaxed wait } bf2h.rn bf2h.rn.ftz cp.async.{ ca.shared.global.{ 16.s 4.s 8.s }
 cg.shared.global.16.s } f2bf16.{ rn rn.relu rz rz.relu } fence.sc.cluster ff2bf16x2.{ rn rn.relu rz rz.relu } fma.rn.{
 bf16 bf16x2 relu.bf16 relu.bf16x2 } fmax.{ bf16 bf16x2 ftz.{ bf16 bf16x2 nan.{ bf16 bf16x2 xorsign.abs.bf16
 xorsign.abs.bf16x2 } xorsign.abs.bf16 xorsign.abs.bf16x2 } nan.{ bf16 bf16x2 xorsign.abs.bf16 xorsign.abs.bf16x2 }
 xorsign.abs.bf16 xorsign.abs.bf16x2 } fmin.{ bf16 bf16x2 ftz.{ bf16 bf16x2 nan.{ bf16 bf16x2 xorsign.abs.bf16
 xorsign.abs.bf16x2 } xorsign.abs.bf16 xorsign.abs.bf16x2 } nan.{ bf16 bf16x2 xorsign.abs.bf16 xorsign.abs.bf16x2 }
 xorsign.abs.bf16 xorsign.abs.bf16x2 } getctarank getctarank.shared.cluster is_explicit_cluster isspacep.shared.cluster
 mapa neg.bf16 neg.bf16x2 read.ptx.sreg.{ cluster.{ ctaid.{ w x y z } ctarank nctaid.{ w x y z } nctarank } clusterid.{
 w x y z } nclusterid.{ w x y z } }
18-23: barrier.cluster.{ arrive.aligned arrive.relaxed.aligned wait.aligned } cp.async.bulk.{ commit.group wait.group
 wait.group.read } mulhi.s mulhi.us sad.{ ll s ull us } setmaxnreg.dec.sync.aligned.u32 setmaxnreg.inc.sync.aligned.u32
 tex.unified.cube.{ array.grad.{ v4f32.f32 v4s32.f32 v4u32.f32 } grad.{ v4f32.f32 v4s32.f32 v4u32.f32 } }
19-20+: ptr.param.to.gen*
19-23: activemask exit nanosleep read.ptx.sreg.globaltimer reflect rsqrt.approx.ftz.d
20-20+: cp.async.bulk.{ global.to.shared.cluster shared.cta.to.cluster tensor.g2s.{ im2col.{ 3d 4d 5d } tile.{ 1d 2d 3d
 4d 5d } } }
20-23: cp.async.bulk.{ prefetch.L2 shared.cta.to.global tensor.{ prefetch.{ im2col.{ 3d 4d 5d } tile.{ 1d 2d 3d 4d 5d }
 } reduce.{ add.{ im2col.{ 3d 4d 5d } tile.{ 1d 2d 3d 4d 5d } } and.{ im2col.{ 3d 4d 5d } tile.{ 1d 2d 3d 4d 5d } }
 dec.{ im2col.{ 3d 4d 5d } tile.{ 1d 2d 3d 4d 5d } } inc.{ im2col.{ 3d 4d 5d } tile.{ 1d 2d 3d 4d 5d } } max.{ im2col.{
 3d 4d 5d } tile.{ 1d 2d 3d 4d 5d } } min.{ im2col.{ 3d 4d 5d } tile.{ 1d 2d 3d 4d 5d } } or.{ im2col.{ 3d 4d 5d }
 tile.{ 1d 2d 3d 4d 5d } } xor.{ im2col.{ 3d 4d 5d } tile.{ 1d 2d 3d 4d 5d } } } s2g.{ im2col.{ 3d 4d 5d } tile.{ 1d 2d
 3d 4d 5d } } } } div.full div.full.ftz e4m3x2.to.f16x2.rn e4m3x2.to.f16x2.rn.relu e5m2x2.to.f16x2.rn
 e5m2x2.to.f16x2.rn.relu elect.sync f16x2.to.{ e4m3x2.rn e4m3x2.rn.relu e5m2x2.rn e5m2x2.rn.relu } f2tf32.{ rn rn.{ relu
 relu.satfinite satfinite } rna.satfinite rz rz.{ relu relu.satfinite satfinite } } fence.proxy.tensormap_generic.{
 acquire.{ cluster cta gpu sys } release.{ cluster cta gpu sys } } ff.to.{ e4m3x2.rn e4m3x2.rn.relu e5m2x2.rn
 e5m2x2.rn.relu } flo.s* flo.u* fshl.clamp* fshr.clamp* griddepcontrol.launch.dependents griddepcontrol.wait idp2a.{ s.s
 s.u u.s u.u } idp4a.{ s.s s.u u.s u.u } wgmma.{ commit_group.sync.aligned fence.sync.aligned wait_group.sync.aligned }
21-22: internal.addrspace.wrap* tcgen05.{ ld.{ 16x32bx2.x1 16x64b.x1 32x32b.x1 } st.{ 16x32bx2.x1 16x64b.x1 32x32b.x1 }
 }
21-23: applypriority.L2.evict.normal applypriority.global.L2.evict.normal barrier.cta.{ arrive.aligned.count
 arrive.count sync.{ aligned.all aligned.count all count } } bf16x2.to.ue8m0x2.{ rp rp.satfinite rz rz.satfinite }
 bmsk.clamp bmsk.wrap clusterlaunchcontrol.{ query_cancel.{ get_first_ctaid.{ x y z } is_canceled }
 try_cancel.async.multicast.shared try_cancel.async.shared } cp.async.bulk.{ global.to.shared.cluster
 shared.cta.to.cluster shared.cta.to.global.bytemask tensor.g2s.{ im2col.{ 3d 4d 5d } tile.{ 1d 2d 3d 4d 5d } } }
 discard.L2 discard.global.L2 e2m1x2.to.f16x2.rn e2m1x2.to.f16x2.rn.relu e2m3x2.to.f16x2.rn e2m3x2.to.f16x2.rn.relu
 e3m2x2.to.f16x2.rn e3m2x2.to.f16x2.rn.relu fabs* fabs.ftz* ff.to.{ e2m1x2.rn.relu.satfinite e2m1x2.rn.satfinite
 e2m3x2.rn.relu.satfinite e2m3x2.rn.satfinite e3m2x2.rn.relu.satfinite e3m2x2.rn.satfinite ue8m0x2.{ rp rp.satfinite rz
 rz.satfinite } } ldmatrix.sync.aligned.{ m16n16.{ x1.trans.{ b8* b8x16.b4x16_p64* b8x16.b6x16_p32* } x2.trans.{ b8*
 b8x16.b4x16_p64* b8x16.b6x16_p32* } } m8n16.{ x1.b8x16.b4x16_p64* x1.b8x16.b6x16_p32* x2.b8x16.b4x16_p64*
 x2.b8x16.b6x16_p32* x4.b8x16.b4x16_p64* x4.b8x16.b6x16_p32* } } mapa.shared.cluster pm.event.mask prefetch.{ L1 L2
 global.{ L1 L2 L2.evict.last L2.evict.normal } local.L1 local.L2 } prefetchu.L1 prmt.{ b4e ecl ecr f4e rc16 rc8 }
 redux.sync.{ fmax fmax.{ NaN abs abs.NaN } fmin fmin.{ NaN abs abs.NaN } } sext.clamp sext.wrap st.bulk
 st.bulk.shared.cta tcgen05.{ alloc.{ cg1 cg2 shared.cg1 shared.cg2 } commit.{ cg1 cg2 mc.{ cg1 cg2 shared.cg1
 shared.cg2 } shared.cg1 shared.cg2 } cp.{ 128x128b.{ b4x16_p64.cg1 b4x16_p64.cg2 b6x16_p32.cg1 b6x16_p32.cg2 cg1 cg2 }
 128x256b.{ b4x16_p64.cg1 b4x16_p64.cg2 b6x16_p32.cg1 b6x16_p32.cg2 cg1 cg2 } 32x128b_warpx4.{ b4x16_p64.cg1
 b4x16_p64.cg2 b6x16_p32.cg1 b6x16_p32.cg2 cg1 cg2 } 4x256b.{ b4x16_p64.cg1 b4x16_p64.cg2 b6x16_p32.cg1 b6x16_p32.cg2
 cg1 cg2 } 64x128b_warpx2_01_23.{ b4x16_p64.cg1 b4x16_p64.cg2 b6x16_p32.cg1 b6x16_p32.cg2 cg1 cg2 }
 64x128b_warpx2_02_13.{ b4x16_p64.cg1 b4x16_p64.cg2 b6x16_p32.cg1 b6x16_p32.cg2 cg1 cg2 } } dealloc.cg1 dealloc.cg2
 fence.after.thread.sync fence.before.thread.sync ld.{ 16x128b.{ x1 x16 x2 x32 x4 x64 x8 } 16x256b.{ x1 x16 x2 x32 x4 x8
 } 16x32bx2.{ x128 x16 x2 x32 x4 x64 x8 } 16x64b.{ x128 x16 x2 x32 x4 x64 x8 } 32x32b.{ x128 x16 x2 x32 x4 x64 x8 } }
 relinq.alloc.permit.cg1 relinq.alloc.permit.cg2 shift.down.cg1 shift.down.cg2 st.{ 16x128b.{ x1 x16 x2 x32 x4 x64 x8 }
 16x256b.{ x1 x16 x2 x32 x4 x8 } 16x32bx2.{ x128 x16 x2 x32 x4 x64 x8 } 16x64b.{ x128 x16 x2 x32 x4 x64 x8 } 32x32b.{
 x128 x16 x2 x32 x4 x64 x8 } } wait.ld wait.st } ue8m0x2.to.bf16x2 zext.clamp zext.wrap
22-23: add.{ rm.ftz.sat.f rm.sat.f rn.ftz.sat.f rn.sat.f rp.ftz.sat.f rp.sat.f rz.ftz.sat.f rz.sat.f } barrier.cta.red.{
 and.{ aligned.all aligned.count all count } or.{ aligned.all aligned.count all count } popc.{ aligned.all aligned.count
 all count } } cp.async.bulk.{ global.to.shared.cta tensor.{ g2s.{ cta.{ im2col.{ 3d 4d 5d w.{ 128.{ 3d 4d 5d } 3d 4d 5d
 } } tile.{ 1d 2d 3d 4d 5d gather4.2d } } im2col.w.{ 128.{ 3d 4d 5d } 3d 4d 5d } tile.gather4.2d } prefetch.{ im2col.w.{
 128.{ 3d 4d 5d } 3d 4d 5d } tile.gather4.2d } s2g.tile.scatter4.2d } } ex2.approx* ex2.approx.ftz* f2bf16.{
 rn.relu.satfinite rn.satfinite rz.relu.satfinite rz.satfinite } f2f16.{ rn rn.{ relu relu.satfinite satfinite } rz rz.{
 relu relu.satfinite satfinite } } f32x4.to.{ e2m1x4.rs.relu.satfinite e2m1x4.rs.satfinite e2m3x4.rs.relu.satfinite
 e2m3x4.rs.satfinite e3m2x4.rs.relu.satfinite e3m2x4.rs.satfinite e4m3x4.rs.relu.satfinite e4m3x4.rs.satfinite
 e5m2x4.rs.relu.satfinite e5m2x4.rs.satfinite } fence.{ acquire.sync_restrict.space.cluster.scope.cluster
 mbarrier_init.release.cluster proxy.{ alias async async.{ global shared_cluster shared_cta }
 async_generic.acquire.sync_restrict.space.cluster.scope.cluster
 async_generic.release.sync_restrict.space.cta.scope.cluster } release.sync_restrict.space.cta.scope.cluster }
 ff2bf16x2.{ rn.relu.satfinite rn.satfinite rs rs.{ relu relu.satfinite satfinite } rz.relu.satfinite rz.satfinite }
 ff2f16x2.{ rn.relu.satfinite rn.satfinite rs rs.{ relu relu.satfinite satfinite } rz.relu.satfinite rz.satfinite }
 fma.{ rm.ftz.sat.f rm.sat.f rn.ftz.sat.f rn.sat.f rp.ftz.sat.f rp.sat.f rz.ftz.sat.f rz.sat.f } mbarrier.{ arrive.{
 drop.{ expect.tx.{ relaxed.scope.{ cluster.space.cluster cluster.space.cta cta.space.cluster cta.space.cta } scope.{
 cluster.space.cluster cluster.space.cta cta.space.cluster cta.space.cta } } relaxed.scope.{ cluster.space.cluster
 cluster.space.cta cta.space.cluster cta.space.cta } scope.{ cluster.space.cluster cluster.space.cta cta.space.cluster
 cta.space.cta } } expect.tx.{ relaxed.scope.{ cluster.space.cluster cluster.space.cta cta.space.cluster cta.space.cta }
 scope.{ cluster.space.cluster cluster.space.cta cta.space.cluster cta.space.cta } } relaxed.scope.{
 cluster.space.cluster cluster.space.cta cta.space.cluster cta.space.cta } scope.{ cluster.space.cluster
 cluster.space.cta cta.space.cluster cta.space.cta } } complete.tx.scope.{ cluster.space.cluster cluster.space.cta
 cta.space.cluster cta.space.cta } expect.tx.scope.{ cluster.space.cluster cluster.space.cta cta.space.cluster
 cta.space.cta } test.wait.{ parity.{ relaxed.scope.cluster.space.cta relaxed.scope.cta.space.cta
 scope.cluster.space.cta scope.cta.space.cta } relaxed.scope.cluster.space.cta relaxed.scope.cta.space.cta
 scope.cluster.space.cta scope.cta.space.cta } try.wait.{ parity.{ relaxed.scope.cluster.space.cta
 relaxed.scope.cta.space.cta scope.cluster.space.cta scope.cta.space.cta tl.{ relaxed.scope.cluster.space.cta
 relaxed.scope.cta.space.cta scope.cluster.space.cta scope.cta.space.cta } } relaxed.scope.cluster.space.cta
 relaxed.scope.cta.space.cta scope.cluster.space.cta scope.cta.space.cta tl.{ relaxed.scope.cluster.space.cta
 relaxed.scope.cta.space.cta scope.cluster.space.cta scope.cta.space.cta } } } mma.{ block.scale.{
 m16n8k32.row.col.mxf8f6f4.{ f32.{ e2m1.{ e2m1.f32.ue8m0 e2m3.f32.ue8m0 e3m2.f32.ue8m0 e4m3.f32.ue8m0 e5m2.f32.ue8m0 }
 e2m3.{ e2m1.f32.ue8m0 e2m3.f32.ue8m0 e3m2.f32.ue8m0 e4m3.f32.ue8m0 e5m2.f32.ue8m0 } e3m2.{ e2m1.f32.ue8m0
 e2m3.f32.ue8m0 e3m2.f32.ue8m0 e4m3.f32.ue8m0 e5m2.f32.ue8m0 } e4m3.{ e2m1.f32.ue8m0 e2m3.f32.ue8m0 e3m2.f32.ue8m0
 e4m3.f32.ue8m0 e5m2.f32.ue8m0 } e5m2.{ e2m1.f32.ue8m0 e2m3.f32.ue8m0 e3m2.f32.ue8m0 e4m3.f32.ue8m0 e5m2.f32.ue8m0 } }
 scale.1x.f32.{ e2m1.{ e2m1.f32.ue8m0 e2m3.f32.ue8m0 e3m2.f32.ue8m0 e4m3.f32.ue8m0 e5m2.f32.ue8m0 } e2m3.{
 e2m1.f32.ue8m0 e2m3.f32.ue8m0 e3m2.f32.ue8m0 e4m3.f32.ue8m0 e5m2.f32.ue8m0 } e3m2.{ e2m1.f32.ue8m0 e2m3.f32.ue8m0
 e3m2.f32.ue8m0 e4m3.f32.ue8m0 e5m2.f32.ue8m0 } e4m3.{ e2m1.f32.ue8m0 e2m3.f32.ue8m0 e3m2.f32.ue8m0 e4m3.f32.ue8m0
 e5m2.f32.ue8m0 } e5m2.{ e2m1.f32.ue8m0 e2m3.f32.ue8m0 e3m2.f32.ue8m0 e4m3.f32.ue8m0 e5m2.f32.ue8m0 } } }
 m16n8k64.row.col.{ mxf4.f32.e2m1.e2m1.f32.ue8m0 mxf4.scale.2x.f32.e2m1.e2m1.f32.ue8m0
 mxf4nvf4.scale.2x.f32.e2m1.e2m1.f32.ue8m0 mxf4nvf4.scale.4x.f32.e2m1.e2m1.f32.ue4m3 } } m16n8k16.row.col.{ f16.{
 e4m3.e4m3.f16 e4m3.e5m2.f16 e5m2.e4m3.f16 e5m2.e5m2.f16 } f32.{ e4m3.e4m3.f32 e4m3.e5m2.f32 e5m2.e4m3.f32 e5m2.e5m2.f32
 } f64 } m16n8k32.row.col.{ f16.{ e4m3.e4m3.f16 e4m3.e5m2.f16 e5m2.e4m3.f16 e5m2.e5m2.f16 } f32.{ e4m3.e4m3.f32
 e4m3.e5m2.f32 e5m2.e4m3.f32 e5m2.e5m2.f32 } kind.f8f6f4.{ f16.{ e2m1.{ e2m1.f16 e2m3.f16 e3m2.f16 e4m3.f16 e5m2.f16 }
 e2m3.{ e2m1.f16 e2m3.f16 e3m2.f16 e4m3.f16 e5m2.f16 } e3m2.{ e2m1.f16 e2m3.f16 e3m2.f16 e4m3.f16 e5m2.f16 } e4m3.{
 e2m1.f16 e2m3.f16 e3m2.f16 e4m3.f16 e5m2.f16 } e5m2.{ e2m1.f16 e2m3.f16 e3m2.f16 e4m3.f16 e5m2.f16 } } f32.{ e2m1.{
 e2m1.f32 e2m3.f32 e3m2.f32 e4m3.f32 e5m2.f32 } e2m3.{ e2m1.f32 e2m3.f32 e3m2.f32 e4m3.f32 e5m2.f32 } e3m2.{ e2m1.f32
 e2m3.f32 e3m2.f32 e4m3.f32 e5m2.f32 } e4m3.{ e2m1.f32 e2m3.f32 e3m2.f32 e4m3.f32 e5m2.f32 } e5m2.{ e2m1.f32 e2m3.f32
 e3m2.f32 e4m3.f32 e5m2.f32 } } } } m16n8k4.row.col.f64 m16n8k8.row.col.f64 sp.{ m16n8k128.row.col.{ s4 s4.u4
 satfinite.{ s4 s4.u4 u4 u4.s4 } u4 u4.s4 } m16n8k16.row.col.{ bf16 f16.f16 f32.f32 tf32 } m16n8k32.row.col.{ bf16
 f16.f16 f32.f32 s8 s8.u8 satfinite.{ s8 s8.u8 u8 u8.s8 } u8 u8.s8 } m16n8k64.row.col.{ f32.{ e4m3.e4m3.f32
 e4m3.e5m2.f32 e5m2.e4m3.f32 e5m2.e5m2.f32 } s4 s4.u4 s8 s8.u8 satfinite.{ s4 s4.u4 s8 s8.u8 u4 u4.s4 u8 u8.s8 } u4
 u4.s4 u8 u8.s8 } m16n8k8.row.col.tf32 ordered.metadata.{ block.scale.{ m16n8k128.row.col.{ mxf4.f32.e2m1.e2m1.f32.ue8m0
 mxf4.scale.2x.f32.e2m1.e2m1.f32.ue8m0 mxf4nvf4.scale.2x.f32.e2m1.e2m1.f32.ue8m0
 mxf4nvf4.scale.4x.f32.e2m1.e2m1.f32.ue4m3 } m16n8k64.row.col.mxf8f6f4.{ f32.{ e2m1.{ e2m1.f32.ue8m0 e2m3.f32.ue8m0
 e3m2.f32.ue8m0 e4m3.f32.ue8m0 e5m2.f32.ue8m0 } e2m3.{ e2m1.f32.ue8m0 e2m3.f32.ue8m0 e3m2.f32.ue8m0 e4m3.f32.ue8m0
 e5m2.f32.ue8m0 } e3m2.{ e2m1.f32.ue8m0 e2m3.f32.ue8m0 e3m2.f32.ue8m0 e4m3.f32.ue8m0 e5m2.f32.ue8m0 } e4m3.{
 e2m1.f32.ue8m0 e2m3.f32.ue8m0 e3m2.f32.ue8m0 e4m3.f32.ue8m0 e5m2.f32.ue8m0 } e5m2.{ e2m1.f32.ue8m0 e2m3.f32.ue8m0
 e3m2.f32.ue8m0 e4m3.f32.ue8m0 e5m2.f32.ue8m0 } } scale.1x.f32.{ e2m1.{ e2m1.f32.ue8m0 e2m3.f32.ue8m0 e3m2.f32.ue8m0
 e4m3.f32.ue8m0 e5m2.f32.ue8m0 } e2m3.{ e2m1.f32.ue8m0 e2m3.f32.ue8m0 e3m2.f32.ue8m0 e4m3.f32.ue8m0 e5m2.f32.ue8m0 }
 e3m2.{ e2m1.f32.ue8m0 e2m3.f32.ue8m0 e3m2.f32.ue8m0 e4m3.f32.ue8m0 e5m2.f32.ue8m0 } e4m3.{ e2m1.f32.ue8m0
 e2m3.f32.ue8m0 e3m2.f32.ue8m0 e4m3.f32.ue8m0 e5m2.f32.ue8m0 } e5m2.{ e2m1.f32.ue8m0 e2m3.f32.ue8m0 e3m2.f32.ue8m0
 e4m3.f32.ue8m0 e5m2.f32.ue8m0 } } } } m16n8k128.row.col.{ s4 s4.u4 satfinite.{ s4 s4.u4 u4 u4.s4 } u4 u4.s4 }
 m16n8k16.row.col.{ bf16 f16.f16 f32.f32 tf32 } m16n8k32.row.col.{ bf16 f16.f16 f32.f32 s8 s8.u8 satfinite.{ s8 s8.u8 u8
 u8.s8 } u8 u8.s8 } m16n8k64.row.col.{ f32.{ e4m3.e4m3.f32 e4m3.e5m2.f32 e5m2.e4m3.f32 e5m2.e5m2.f32 } kind.f8f6f4.{
 f16.{ e2m1.{ e2m1.f16 e2m3.f16 e3m2.f16 e4m3.f16 e5m2.f16 } e2m3.{ e2m1.f16 e2m3.f16 e3m2.f16 e4m3.f16 e5m2.f16 }
 e3m2.{ e2m1.f16 e2m3.f16 e3m2.f16 e4m3.f16 e5m2.f16 } e4m3.{ e2m1.f16 e2m3.f16 e3m2.f16 e4m3.f16 e5m2.f16 } e5m2.{
 e2m1.f16 e2m3.f16 e3m2.f16 e4m3.f16 e5m2.f16 } } f32.{ e2m1.{ e2m1.f32 e2m3.f32 e3m2.f32 e4m3.f32 e5m2.f32 } e2m3.{
 e2m1.f32 e2m3.f32 e3m2.f32 e4m3.f32 e5m2.f32 } e3m2.{ e2m1.f32 e2m3.f32 e3m2.f32 e4m3.f32 e5m2.f32 } e4m3.{ e2m1.f32
 e2m3.f32 e3m2.f32 e4m3.f32 e5m2.f32 } e5m2.{ e2m1.f32 e2m3.f32 e3m2.f32 e4m3.f32 e5m2.f32 } } } s4 s4.u4 s8 s8.u8
 satfinite.{ s4 s4.u4 s8 s8.u8 u4 u4.s4 u8 u8.s8 } u4 u4.s4 u8 u8.s8 } m16n8k8.row.col.tf32 } } } prefetch.tensormap*
 read.ptx.sreg.{ aggr_smem_size dynamic_smem_size globaltimer.lo total_smem_size } stmatrix.sync.aligned.{ m16n8.{
 x1.trans.b8* x2.trans.b8* x4.trans.b8* } m8n8.{ x1.b16* x1.trans.b16* x2.b16* x2.trans.b16* x4.b16* x4.trans.b16* } }
 tcgen05.mma.{ shared shared.{ disable_output_lane.cg1 disable_output_lane.cg2 mxf4.block_scale mxf4.block_scale.block32
 mxf4nvf4.block_scale.block16 mxf4nvf4.block_scale.block32 mxf8f6f4.block_scale mxf8f6f4.block_scale.block32 scale_d
 scale_d.disable_output_lane.cg1 scale_d.disable_output_lane.cg2 } sp.{ shared shared.{ disable_output_lane.cg1
 disable_output_lane.cg2 mxf4.block_scale mxf4.block_scale.block32 mxf4nvf4.block_scale.block16
 mxf4nvf4.block_scale.block32 mxf8f6f4.block_scale mxf8f6f4.block_scale.block32 scale_d scale_d.disable_output_lane.cg1
 scale_d.disable_output_lane.cg2 } tensor tensor.{ ashift disable_output_lane.{ cg1 cg1.ashift cg2 cg2.ashift }
 mxf4.block_scale mxf4.block_scale.block32 mxf4nvf4.block_scale.block16 mxf4nvf4.block_scale.block32
 mxf8f6f4.block_scale mxf8f6f4.block_scale.block32 scale_d scale_d.{ ashift disable_output_lane.{ cg1 cg1.ashift cg2
 cg2.ashift } } } } tensor tensor.{ ashift disable_output_lane.{ cg1 cg1.ashift cg2 cg2.ashift } mxf4.block_scale
 mxf4.block_scale.block32 mxf4nvf4.block_scale.block16 mxf4nvf4.block_scale.block32 mxf8f6f4.block_scale
 mxf8f6f4.block_scale.block32 scale_d scale_d.{ ashift disable_output_lane.{ cg1 cg1.ashift cg2 cg2.ashift } } } ws.{
 shared shared.zero_col_mask sp.{ shared shared.zero_col_mask tensor tensor.zero_col_mask } tensor tensor.zero_col_mask
 } } tensormap.replace.{ box.dim* element.stride* elemtype* fill.mode* global.{ address* dim* stride* }
 interleave.layout* rank* swizzle.atomicity* swizzle.mode* }
23-23: add.rn.{ ftz.sat.f16 ftz.sat.v2f16 sat.f16 sat.v2f16 } bf16x2.to.{ e2m1x2.rn.relu.satfinite e2m1x2.rn.satfinite
 e2m3x2.rn.relu.satfinite e2m3x2.rn.satfinite e3m2x2.rn.relu.satfinite e3m2x2.rn.satfinite e4m3x2.rn.relu.satfinite
 e4m3x2.rn.satfinite e5m2x2.rn.relu.satfinite e5m2x2.rn.satfinite s2f6x2.rn.relu.satfinite.scale.n2.ue8m0
 s2f6x2.rn.satfinite.scale.n2.ue8m0 } e2m1x2.to.bf16x2.rn.{ relu.satfinite.scale.n2.ue8m0 relu.scale.n2.ue8m0
 satfinite.scale.n2.ue8m0 scale.n2.ue8m0 } e2m3x2.to.bf16x2.rn.{ relu.satfinite.scale.n2.ue8m0 relu.scale.n2.ue8m0
 satfinite.scale.n2.ue8m0 scale.n2.ue8m0 } e3m2x2.to.bf16x2.rn.{ relu.satfinite.scale.n2.ue8m0 relu.scale.n2.ue8m0
 satfinite.scale.n2.ue8m0 scale.n2.ue8m0 } e4m3x2.to.bf16x2.rn.{ relu.satfinite.scale.n2.ue8m0 relu.scale.n2.ue8m0
 satfinite.scale.n2.ue8m0 scale.n2.ue8m0 } e5m2x2.to.bf16x2.rn.{ relu.satfinite.scale.n2.ue8m0 relu.scale.n2.ue8m0
 satfinite.scale.n2.ue8m0 scale.n2.ue8m0 } f16x2.to.{ e2m1x2.rn.relu.satfinite e2m1x2.rn.satfinite
 e2m3x2.rn.relu.satfinite e2m3x2.rn.satfinite e3m2x2.rn.relu.satfinite e3m2x2.rn.satfinite }
 ff.to.s2f6x2.rn.relu.satfinite.scale.n2.ue8m0 ff.to.s2f6x2.rn.satfinite.scale.n2.ue8m0 fma.rn.oob* fma.rn.oob.relu*
 mma.block.scale.m16n8k64.row.col.mxf4nvf4.scale.4x.f32.e2m1.e2m1.f32.ue8m0
 mma.sp.ordered.metadata.block.scale.m16n8k128.row.col.mxf4nvf4.scale.4x.f32.e2m1.e2m1.f32.ue8m0
 movmatrix.sync.aligned.m8n8.trans.b16 mul.rn.{ ftz.sat.f16 ftz.sat.v2f16 sat.f16 sat.v2f16 } read.ptx.sreg.{ pm4
 reserved_smem_offset_0 reserved_smem_offset_1 reserved_smem_offset_begin reserved_smem_offset_cap
 reserved_smem_offset_end } s2f6x2.to.bf16x2.rn.{ relu.satfinite.scale.n2.ue8m0 relu.scale.n2.ue8m0
 satfinite.scale.n2.ue8m0 scale.n2.ue8m0 } st.{ async* async.{ gpu* mmio.sys* sys* } } tcgen05.{ ld.{ 16x32bx2.x1
 16x64b.x1 32x32b.x1 red.{ 16x32bx2.{ x128.f32 x128.i32 x16.f32 x16.i32 x2.f32 x2.i32 x32.f32 x32.i32 x4.f32 x4.i32
 x64.f32 x64.i32 x8.f32 x8.i32 } 32x32b.{ x128.f32 x128.i32 x16.f32 x16.i32 x2.f32 x2.i32 x32.f32 x32.i32 x4.f32 x4.i32
 x64.f32 x64.i32 x8.f32 x8.i32 } } } st.{ 16x32bx2.x1 16x64b.x1 32x32b.x1 } }
5-18: reflect*
5-19+: bitcast.{ d2ll f2i i2f ll2d } ldg.global.{ f* i* p* } ptr.{ constant.to.gen* gen.to.{ constant* global* local*
 shared* } global.to.gen* local.to.gen* shared.to.gen* } rotate.{ b32 b64 right.b64 }
5-20+: atomic.load.dec.32* atomic.load.inc.32* bar.sync barrier barrier.n barrier0 fabs.{ d f ftz.f } ptr.gen.to.param*
 swap.lo.hi.b64
5-21+: barrier0.{ and or popc } ex2.approx.{ d f ftz.f }
5-22+: atomic.{ add.gen.{ f.cta* f.sys* i.cta* i.sys* } and.gen.i.cta* and.gen.i.sys* cas.gen.i.cta* cas.gen.i.sys*
 dec.gen.i.cta* dec.gen.i.sys* exch.gen.i.cta* exch.gen.i.sys* inc.gen.i.cta* inc.gen.i.sys* max.gen.i.cta*
 max.gen.i.sys* min.gen.i.cta* min.gen.i.sys* or.gen.i.cta* or.gen.i.sys* xor.gen.i.cta* xor.gen.i.sys* }
5-23: add.{ rm.{ d f ftz.f } rn.{ d f ftz.f } rp.{ d f ftz.f } rz.{ d f ftz.f } } ceil.{ d f ftz.f } compiler.error*
 compiler.warn* cos.approx.f cos.approx.ftz.f d2f.{ rm rm.ftz rn rn.ftz rp rp.ftz rz rz.ftz } d2i.{ hi lo rm rn rp rz }
 d2ll.{ rm rn rp rz } d2ui.{ rm rn rp rz } d2ull.{ rm rn rp rz } div.{ approx.f approx.ftz.f rm.{ d f ftz.f } rn.{ d f
 ftz.f } rp.{ d f ftz.f } rz.{ d f ftz.f } } f2h.rn f2h.rn.ftz f2i.{ rm rm.ftz rn rn.ftz rp rp.ftz rz rz.ftz } f2ll.{ rm
 rm.ftz rn rn.ftz rp rp.ftz rz rz.ftz } f2ui.{ rm rm.ftz rn rn.ftz rp rp.ftz rz rz.ftz } f2ull.{ rm rm.ftz rn rn.ftz rp
 rp.ftz rz rz.ftz } floor.{ d f ftz.f } fma.{ rm.{ d f ftz.f } rn.{ d f ftz.f } rp.{ d f ftz.f } rz.{ d f ftz.f } }
 fmax.{ d f ftz.f } fmin.{ d f ftz.f } i2d.{ rm rn rp rz } i2f.{ rm rn rp rz } isspacep.{ const global local shared }
 istypep.{ sampler surface texture } ldu.global.{ f* i* p* } lg2.approx.{ d f ftz.f } ll2d.{ rm rn rp rz } ll2f.{ rm rn
 rp rz } lohi.i2d membar.{ cta gl sys } move.{ double float i16 i32 i64 ptr* } mul.{ rm.{ d f ftz.f } rn.{ d f ftz.f }
 rp.{ d f ftz.f } rz.{ d f ftz.f } } mul24.i mul24.ui mulhi.{ i ll ui ull } prmt rcp.{ approx.ftz.d rm.{ d f ftz.f }
 rn.{ d f ftz.f } rp.{ d f ftz.f } rz.{ d f ftz.f } } read.ptx.sreg.{ clock clock64 ctaid.{ w x y z } envreg0 envreg1
 envreg10 envreg11 envreg12 envreg13 envreg14 envreg15 envreg16 envreg17 envreg18 envreg19 envreg2 envreg20 envreg21
 envreg22 envreg23 envreg24 envreg25 envreg26 envreg27 envreg28 envreg29 envreg3 envreg30 envreg31 envreg4 envreg5
 envreg6 envreg7 envreg8 envreg9 gridid laneid lanemask.{ eq ge gt le lt } nctaid.{ w x y z } nsmid ntid.{ w x y z }
 nwarpid pm0 pm1 pm2 pm3 smid tid.{ w x y z } warpid warpsize } round.{ d f ftz.f } rsqrt.approx.{ d f ftz.f } sad.i
 sad.ui saturate.{ d f ftz.f } shfl.{ bfly.f32 bfly.i32 down.f32 down.i32 idx.f32 idx.i32 up.f32 up.i32 } sin.approx.f
 sin.approx.ftz.f sqrt.{ approx.f approx.ftz.f f rm.{ d f ftz.f } rn.{ d f ftz.f } rp.{ d f ftz.f } rz.{ d f ftz.f } }
 suld.{ 1d.{ array.{ i16.{ clamp trap zero } i32.{ clamp trap zero } i64.{ clamp trap zero } i8.{ clamp trap zero }
 v2i16.{ clamp trap zero } v2i32.{ clamp trap zero } v2i64.{ clamp trap zero } v2i8.{ clamp trap zero } v4i16.{ clamp
 trap zero } v4i32.{ clamp trap zero } v4i8.{ clamp trap zero } } i16.{ clamp trap zero } i32.{ clamp trap zero } i64.{
 clamp trap zero } i8.{ clamp trap zero } v2i16.{ clamp trap zero } v2i32.{ clamp trap zero } v2i64.{ clamp trap zero }
 v2i8.{ clamp trap zero } v4i16.{ clamp trap zero } v4i32.{ clamp trap zero } v4i8.{ clamp trap zero } } 2d.{ array.{
 i16.{ clamp trap zero } i32.{ clamp trap zero } i64.{ clamp trap zero } i8.{ clamp trap zero } v2i16.{ clamp trap zero
 } v2i32.{ clamp trap zero } v2i64.{ clamp trap zero } v2i8.{ clamp trap zero } v4i16.{ clamp trap zero } v4i32.{ clamp
 trap zero } v4i8.{ clamp trap zero } } i16.{ clamp trap zero } i32.{ clamp trap zero } i64.{ clamp trap zero } i8.{
 clamp trap zero } v2i16.{ clamp trap zero } v2i32.{ clamp trap zero } v2i64.{ clamp trap zero } v2i8.{ clamp trap zero
 } v4i16.{ clamp trap zero } v4i32.{ clamp trap zero } v4i8.{ clamp trap zero } } 3d.{ i16.{ clamp trap zero } i32.{
 clamp trap zero } i64.{ clamp trap zero } i8.{ clamp trap zero } v2i16.{ clamp trap zero } v2i32.{ clamp trap zero }
 v2i64.{ clamp trap zero } v2i8.{ clamp trap zero } v4i16.{ clamp trap zero } v4i32.{ clamp trap zero } v4i8.{ clamp
 trap zero } } } suq.{ array.size channel.data.type channel.order depth height width } sust.{ b.{ 1d.{ array.{ i16.{
 clamp trap zero } i32.{ clamp trap zero } i64.{ clamp trap zero } i8.{ clamp trap zero } v2i16.{ clamp trap zero }
 v2i32.{ clamp trap zero } v2i64.{ clamp trap zero } v2i8.{ clamp trap zero } v4i16.{ clamp trap zero } v4i32.{ clamp
 trap zero } v4i8.{ clamp trap zero } } i16.{ clamp trap zero } i32.{ clamp trap zero } i64.{ clamp trap zero } i8.{
 clamp trap zero } v2i16.{ clamp trap zero } v2i32.{ clamp trap zero } v2i64.{ clamp trap zero } v2i8.{ clamp trap zero
 } v4i16.{ clamp trap zero } v4i32.{ clamp trap zero } v4i8.{ clamp trap zero } } 2d.{ array.{ i16.{ clamp trap zero }
 i32.{ clamp trap zero } i64.{ clamp trap zero } i8.{ clamp trap zero } v2i16.{ clamp trap zero } v2i32.{ clamp trap
 zero } v2i64.{ clamp trap zero } v2i8.{ clamp trap zero } v4i16.{ clamp trap zero } v4i32.{ clamp trap zero } v4i8.{
 clamp trap zero } } i16.{ clamp trap zero } i32.{ clamp trap zero } i64.{ clamp trap zero } i8.{ clamp trap zero }
 v2i16.{ clamp trap zero } v2i32.{ clamp trap zero } v2i64.{ clamp trap zero } v2i8.{ clamp trap zero } v4i16.{ clamp
 trap zero } v4i32.{ clamp trap zero } v4i8.{ clamp trap zero } } 3d.{ i16.{ clamp trap zero } i32.{ clamp trap zero }
 i64.{ clamp trap zero } i8.{ clamp trap zero } v2i16.{ clamp trap zero } v2i32.{ clamp trap zero } v2i64.{ clamp trap
 zero } v2i8.{ clamp trap zero } v4i16.{ clamp trap zero } v4i32.{ clamp trap zero } v4i8.{ clamp trap zero } } } p.{
 1d.{ array.{ i16.trap i32.trap i8.trap v2i16.trap v2i32.trap v2i8.trap v4i16.trap v4i32.trap v4i8.trap } i16.trap
 i32.trap i8.trap v2i16.trap v2i32.trap v2i8.trap v4i16.trap v4i32.trap v4i8.trap } 2d.{ array.{ i16.trap i32.trap
 i8.trap v2i16.trap v2i32.trap v2i8.trap v4i16.trap v4i32.trap v4i8.trap } i16.trap i32.trap i8.trap v2i16.trap
 v2i32.trap v2i8.trap v4i16.trap v4i32.trap v4i8.trap } 3d.{ i16.trap i32.trap i8.trap v2i16.trap v2i32.trap v2i8.trap
 v4i16.trap v4i32.trap v4i8.trap } } } tex.{ 1d.{ array.{ grad.{ v4f32.f32 v4s32.f32 v4u32.f32 } level.{ v4f32.f32
 v4s32.f32 v4u32.f32 } v4f32.f32 v4f32.s32 v4s32.f32 v4s32.s32 v4u32.f32 v4u32.s32 } grad.{ v4f32.f32 v4s32.f32
 v4u32.f32 } level.{ v4f32.f32 v4s32.f32 v4u32.f32 } v4f32.f32 v4f32.s32 v4s32.f32 v4s32.s32 v4u32.f32 v4u32.s32 } 2d.{
 array.{ grad.{ v4f32.f32 v4s32.f32 v4u32.f32 } level.{ v4f32.f32 v4s32.f32 v4u32.f32 } v4f32.f32 v4f32.s32 v4s32.f32
 v4s32.s32 v4u32.f32 v4u32.s32 } grad.{ v4f32.f32 v4s32.f32 v4u32.f32 } level.{ v4f32.f32 v4s32.f32 v4u32.f32 }
 v4f32.f32 v4f32.s32 v4s32.f32 v4s32.s32 v4u32.f32 v4u32.s32 } 3d.{ grad.{ v4f32.f32 v4s32.f32 v4u32.f32 } level.{
 v4f32.f32 v4s32.f32 v4u32.f32 } v4f32.f32 v4f32.s32 v4s32.f32 v4s32.s32 v4u32.f32 v4u32.s32 } cube.{ array.{ level.{
 v4f32.f32 v4s32.f32 v4u32.f32 } v4f32.f32 v4s32.f32 v4u32.f32 } level.{ v4f32.f32 v4s32.f32 v4u32.f32 } v4f32.f32
 v4s32.f32 v4u32.f32 } unified.{ 1d.{ array.{ grad.{ v4f32.f32 v4s32.f32 v4u32.f32 } level.{ v4f32.f32 v4s32.f32
 v4u32.f32 } v4f32.f32 v4f32.s32 v4s32.f32 v4s32.s32 v4u32.f32 v4u32.s32 } grad.{ v4f32.f32 v4s32.f32 v4u32.f32 }
 level.{ v4f32.f32 v4s32.f32 v4u32.f32 } v4f32.f32 v4f32.s32 v4s32.f32 v4s32.s32 v4u32.f32 v4u32.s32 } 2d.{ array.{
 grad.{ v4f32.f32 v4s32.f32 v4u32.f32 } level.{ v4f32.f32 v4s32.f32 v4u32.f32 } v4f32.f32 v4f32.s32 v4s32.f32 v4s32.s32
 v4u32.f32 v4u32.s32 } grad.{ v4f32.f32 v4s32.f32 v4u32.f32 } level.{ v4f32.f32 v4s32.f32 v4u32.f32 } v4f32.f32
 v4f32.s32 v4s32.f32 v4s32.s32 v4u32.f32 v4u32.s32 } 3d.{ grad.{ v4f32.f32 v4s32.f32 v4u32.f32 } level.{ v4f32.f32
 v4s32.f32 v4u32.f32 } v4f32.f32 v4f32.s32 v4s32.f32 v4s32.s32 v4u32.f32 v4u32.s32 } cube.{ array.{ level.{ v4f32.f32
 v4s32.f32 v4u32.f32 } v4f32.f32 v4s32.f32 v4u32.f32 } level.{ v4f32.f32 v4s32.f32 v4u32.f32 } v4f32.f32 v4s32.f32
 v4u32.f32 } } } texsurf.handle* texsurf.handle.internal* tld4.{ a.2d.{ v4f32.f32 v4s32.f32 v4u32.f32 } b.2d.{ v4f32.f32
 v4s32.f32 v4u32.f32 } g.2d.{ v4f32.f32 v4s32.f32 v4u32.f32 } r.2d.{ v4f32.f32 v4s32.f32 v4u32.f32 } unified.{ a.2d.{
 v4f32.f32 v4s32.f32 v4u32.f32 } b.2d.{ v4f32.f32 v4s32.f32 v4u32.f32 } g.2d.{ v4f32.f32 v4s32.f32 v4u32.f32 } r.2d.{
 v4f32.f32 v4s32.f32 v4u32.f32 } } } trunc.{ d f ftz.f } txq.{ array.size channel.data.type channel.order depth height
 num.mipmap.levels num.samples width } ui2d.{ rm rn rp rz } ui2f.{ rm rn rp rz } ull2d.{ rm rn rp rz } ull2f.{ rm rn rp
 rz }
5-8+: atomic.load.add.f32*
6-14: match.all.sync.i64p match.any.sync.i64
6-20+: barrier.sync barrier.sync.cnt
6-23: bar.warp.sync fns match.all.sync.i32p match.any.sync.i32 shfl.sync.{ bfly.f32 bfly.i32 down.f32 down.i32 idx.f32
 idx.i32 up.f32 up.i32 } vote.{ all all.sync any any.sync ballot ballot.sync uni uni.sync }
6-6: wmma.{ load.{ a.sync.{ col.m16n16k16.{ f16 global.f16 global.stride.f16 shared.f16 shared.stride.f16 stride.f16 }
 row.m16n16k16.{ f16 global.f16 global.stride.f16 shared.f16 shared.stride.f16 stride.f16 } } b.sync.{ col.m16n16k16.{
 f16 global.f16 global.stride.f16 shared.f16 shared.stride.f16 stride.f16 } row.m16n16k16.{ f16 global.f16
 global.stride.f16 shared.f16 shared.stride.f16 stride.f16 } } c.sync.{ col.m16n16k16.{ f16 f32 global.{ f16 f32
 stride.f16 stride.f32 } shared.{ f16 f32 stride.f16 stride.f32 } stride.f16 stride.f32 } row.m16n16k16.{ f16 f32
 global.{ f16 f32 stride.f16 stride.f32 } shared.{ f16 f32 stride.f16 stride.f32 } stride.f16 stride.f32 } } }
 mma.sync.{ col.{ col.m16n16k16.{ f16.{ f16 f16.satfinite f32 f32.satfinite } f32.{ f16 f16.satfinite f32 f32.satfinite
 } } row.m16n16k16.{ f16.{ f16 f16.satfinite f32 f32.satfinite } f32.{ f16 f16.satfinite f32 f32.satfinite } } } row.{
 col.m16n16k16.{ f16.{ f16 f16.satfinite f32 f32.satfinite } f32.{ f16 f16.satfinite f32 f32.satfinite } }
 row.m16n16k16.{ f16.{ f16 f16.satfinite f32 f32.satfinite } f32.{ f16 f16.satfinite f32 f32.satfinite } } } }
 store.d.sync.{ col.m16n16k16.{ f16 f32 global.{ f16 f32 stride.f16 stride.f32 } shared.{ f16 f32 stride.f16 stride.f32
 } stride.f16 stride.f32 } row.m16n16k16.{ f16 f32 global.{ f16 f32 stride.f16 stride.f32 } shared.{ f16 f32 stride.f16
 stride.f32 } stride.f16 stride.f32 } } }
6-8+: atomic.load.add.f64*
7-23: wmma.{ m16n16k16.{ load.{ a.{ col.f16* col.stride.f16* row.f16* row.stride.f16* } b.{ col.f16* col.stride.f16*
 row.f16* row.stride.f16* } c.{ col.{ f16* f32* stride.f16* stride.f32* } row.{ f16* f32* stride.f16* stride.f32* } } }
 mma.{ col.{ col.{ f16.{ f16 f16.satfinite f32 f32.satfinite } f32.{ f16 f16.satfinite f32 f32.satfinite } } row.{ f16.{
 f16 f16.satfinite f32 f32.satfinite } f32.{ f16 f16.satfinite f32 f32.satfinite } } } row.{ col.{ f16.{ f16
 f16.satfinite f32 f32.satfinite } f32.{ f16 f16.satfinite f32 f32.satfinite } } row.{ f16.{ f16 f16.satfinite f32
 f32.satfinite } f32.{ f16 f16.satfinite f32 f32.satfinite } } } } store.d.{ col.{ f16* f32* stride.f16* stride.f32* }
 row.{ f16* f32* stride.f16* stride.f32* } } } m32n8k16.{ load.{ a.{ col.f16* col.stride.f16* row.f16* row.stride.f16* }
 b.{ col.f16* col.stride.f16* row.f16* row.stride.f16* } c.{ col.{ f16* f32* stride.f16* stride.f32* } row.{ f16* f32*
 stride.f16* stride.f32* } } } mma.{ col.{ col.{ f16.{ f16 f16.satfinite f32 f32.satfinite } f32.{ f16 f16.satfinite f32
 f32.satfinite } } row.{ f16.{ f16 f16.satfinite f32 f32.satfinite } f32.{ f16 f16.satfinite f32 f32.satfinite } } }
 row.{ col.{ f16.{ f16 f16.satfinite f32 f32.satfinite } f32.{ f16 f16.satfinite f32 f32.satfinite } } row.{ f16.{ f16
 f16.satfinite f32 f32.satfinite } f32.{ f16 f16.satfinite f32 f32.satfinite } } } } store.d.{ col.{ f16* f32*
 stride.f16* stride.f32* } row.{ f16* f32* stride.f16* stride.f32* } } } m8n32k16.{ load.{ a.{ col.f16* col.stride.f16*
 row.f16* row.stride.f16* } b.{ col.f16* col.stride.f16* row.f16* row.stride.f16* } c.{ col.{ f16* f32* stride.f16*
 stride.f32* } row.{ f16* f32* stride.f16* stride.f32* } } } mma.{ col.{ col.{ f16.{ f16 f16.satfinite f32 f32.satfinite
 } f32.{ f16 f16.satfinite f32 f32.satfinite } } row.{ f16.{ f16 f16.satfinite f32 f32.satfinite } f32.{ f16
 f16.satfinite f32 f32.satfinite } } } row.{ col.{ f16.{ f16 f16.satfinite f32 f32.satfinite } f32.{ f16 f16.satfinite
 f32 f32.satfinite } } row.{ f16.{ f16 f16.satfinite f32 f32.satfinite } f32.{ f16 f16.satfinite f32 f32.satfinite } } }
 } store.d.{ col.{ f16* f32* stride.f16* stride.f32* } row.{ f16* f32* stride.f16* stride.f32* } } } }
9-12: wmma.m8n8k128.mma.row.col.b1
9-23: wmma.{ m16n16k16.{ load.{ a.{ col.{ s8* stride.s8* stride.u8* u8* } row.{ s8* stride.s8* stride.u8* u8* } } b.{
 col.{ s8* stride.s8* stride.u8* u8* } row.{ s8* stride.s8* stride.u8* u8* } } c.{ col.s32* col.stride.s32* row.s32*
 row.stride.s32* } } mma.{ col.{ col.{ s8 s8.satfinite u8 u8.satfinite } row.{ s8 s8.satfinite u8 u8.satfinite } } row.{
 col.{ s8 s8.satfinite u8 u8.satfinite } row.{ s8 s8.satfinite u8 u8.satfinite } } } store.d.{ col.s32* col.stride.s32*
 row.s32* row.stride.s32* } } m32n8k16.{ load.{ a.{ col.{ s8* stride.s8* stride.u8* u8* } row.{ s8* stride.s8*
 stride.u8* u8* } } b.{ col.{ s8* stride.s8* stride.u8* u8* } row.{ s8* stride.s8* stride.u8* u8* } } c.{ col.s32*
 col.stride.s32* row.s32* row.stride.s32* } } mma.{ col.{ col.{ s8 s8.satfinite u8 u8.satfinite } row.{ s8 s8.satfinite
 u8 u8.satfinite } } row.{ col.{ s8 s8.satfinite u8 u8.satfinite } row.{ s8 s8.satfinite u8 u8.satfinite } } } store.d.{
 col.s32* col.stride.s32* row.s32* row.stride.s32* } } m8n32k16.{ load.{ a.{ col.{ s8* stride.s8* stride.u8* u8* } row.{
 s8* stride.s8* stride.u8* u8* } } b.{ col.{ s8* stride.s8* stride.u8* u8* } row.{ s8* stride.s8* stride.u8* u8* } } c.{
 col.s32* col.stride.s32* row.s32* row.stride.s32* } } mma.{ col.{ col.{ s8 s8.satfinite u8 u8.satfinite } row.{ s8
 s8.satfinite u8 u8.satfinite } } row.{ col.{ s8 s8.satfinite u8 u8.satfinite } row.{ s8 s8.satfinite u8 u8.satfinite }
 } } store.d.{ col.s32* col.stride.s32* row.s32* row.stride.s32* } } m8n8k128.{ load.{ a.row.b1* a.row.stride.b1*
 b.col.b1* b.col.stride.b1* c.{ col.s32* col.stride.s32* row.s32* row.stride.s32* } } store.d.{ col.s32* col.stride.s32*
 row.s32* row.stride.s32* } } m8n8k32.{ load.{ a.row.{ s4* stride.s4* stride.u4* u4* } b.col.{ s4* stride.s4* stride.u4*
 u4* } c.{ col.s32* col.stride.s32* row.s32* row.stride.s32* } } mma.row.col.{ s4 s4.satfinite u4 u4.satfinite }
 store.d.{ col.s32* col.stride.s32* row.s32* row.stride.s32* } } }
""",
    "ppc": """
11-11: altivec.{ vinsblx vinsbrx vinsbvlx vinsbvrx vinshlx vinshrx vinshvlx vinshvrx vinsw vinswlx vinswrx vinswvlx
 vinswvrx } vsx.xvtlsbb
11-12+: popcntb
11-23: altivec.{ vcfuged vclrlb vclrrb vclzdm vctzdm vgnb vinsd vinsdlx vinsdrx vmsumudm vpdepd vpextd vsldbi vsrdbi }
 cfuged cntlzdm cnttzdm dcbfl dcbflp dcbt.with.hint dcbtst.with.hint eieio isync pdepd pextd vsx.{ xxblendvb xxblendvd
 xxblendvh xxblendvw xxeval xxgenpcvbm xxgenpcvdm xxgenpcvhm xxgenpcvwm xxpermx }
12-23: altivec.{ mtvsrbm mtvsrdm mtvsrhm mtvsrqm mtvsrwm vcmpequq vcmpequq.p vcmpgtsq vcmpgtsq.p vcmpgtuq vcmpgtuq.p
 vcntmbb vcntmbd vcntmbh vcntmbw vdivesd vdivesq vdivesw vdiveud vdiveuq vdiveuw vexpandbm vexpanddm vexpandhm vexpandqm
 vexpandwm vextddvlx vextddvrx vextdubvlx vextdubvrx vextduhvlx vextduhvrx vextduwvlx vextduwvrx vextractbm vextractdm
 vextracthm vextractqm vextractwm vextsb2d vextsb2w vextsd2q vextsh2d vextsh2w vextsw2d vinsblx vinsbrx vinsbvlx
 vinsbvrx vinshlx vinshrx vinshvlx vinshvrx vinsw vinswlx vinswrx vinswvlx vinswvrx vmsumcud vmulesd vmuleud vmulhsd
 vmulhsw vmulhud vmulhuw vmulosd vmuloud vrlqmi vrlqnm vstribl vstribl.p vstribr vstribr.p vstrihl vstrihl.p vstrihr
 vstrihr.p } darn darn32 darnraw dcbfps dcbstps mma.{ assemble.acc disassemble.acc pmxvbf16ger2 pmxvbf16ger2nn
 pmxvbf16ger2np pmxvbf16ger2pn pmxvbf16ger2pp pmxvf16ger2 pmxvf16ger2nn pmxvf16ger2np pmxvf16ger2pn pmxvf16ger2pp
 pmxvf32ger pmxvf32gernn pmxvf32gernp pmxvf32gerpn pmxvf32gerpp pmxvf64ger pmxvf64gernn pmxvf64gernp pmxvf64gerpn
 pmxvf64gerpp pmxvi16ger2 pmxvi16ger2pp pmxvi16ger2s pmxvi16ger2spp pmxvi4ger8 pmxvi4ger8pp pmxvi8ger4 pmxvi8ger4pp
 pmxvi8ger4spp xvbf16ger2 xvbf16ger2nn xvbf16ger2np xvbf16ger2pn xvbf16ger2pp xvf16ger2 xvf16ger2nn xvf16ger2np
 xvf16ger2pn xvf16ger2pp xvf32ger xvf32gernn xvf32gernp xvf32gerpn xvf32gerpp xvf64ger xvf64gernn xvf64gernp xvf64gerpn
 xvf64gerpp xvi16ger2 xvi16ger2pp xvi16ger2s xvi16ger2spp xvi4ger8 xvi4ger8pp xvi8ger4 xvi8ger4pp xvi8ger4spp xxmfacc
 xxmtacc xxsetaccz } readflm setflm vsx.{ assemble.pair disassemble.pair lxvp stxvp xvcvbf16spn xvcvspbf16 xvtdivdp
 xvtdivsp xvtlsbb xvtsqrtdp xvtsqrtsp }
13-14: fnmsubs
13-14+: fnmsub
13-23: atomicrmw.{ add.i128 and.i128 nand.i128 or.i128 sub.i128 xchg.i128 xor.i128 } cmpb* cmpeqb cmprb cmpxchg.i128
 dcbtstt dcbtt extract.exp extract.sig fcfid fcfud fctid fctidz fctiw fctiwz fctudz fctuwz fmsub fmsubs fnmadd fnmadds
 fre fres frsqrte frsqrtes fsel fsels icbt insert.exp iospace.{ eieio lwsync sync } load2r load4r load8r maddhd maddhdu
 maddld mfmsr mfspr* mftbu mtfsb0 mtfsb1 mtfsf mtfsfi mtmsr mtspr* mulhd mulhdu mulhw mulhwu popcntb* setb stbcx stdcx
 stfiw sthcx store2r store4r store8r stwcx tdw trap trapd tw vsx.xvcvspsxds vsx.xvcvspuxds
14-15+: test.data.class.d test.data.class.f
14-23: addex altivec.crypto.vpermxor.be altivec.vbpermd atomic.load.i128 atomic.store.i128 bcdadd bcdadd.p bcdsub
 bcdsub.p compare.exp.{ eq gt lt uo } convert.f128.to.ppcf128 convert.ppcf128.to.f128 pack.longdouble unpack.longdouble
15-23: fnabs fnabss fnmsub* maxfe maxfl maxfs minfe minfl minfs
16-23: test.data.class*
18-23: fence mffsl
19-23: fixed.addr.ld rldimi rlwimi rlwnm
20-23: addg6s addg6sd cbcdtd cbcdtdd cdtbcd cdtbcdd
21-22: mma.{ dmmr dmsetdmrz dmsha2hash dmsha3hash dmxor dmxxshapad }
21-23: lbarx ldarx lharx lwarx mma.{ dmxvbf16gerx2 dmxvbf16gerx2nn dmxvbf16gerx2np dmxvbf16gerx2pn dmxvbf16gerx2pp
 dmxvf16gerx2 dmxvf16gerx2nn dmxvf16gerx2np dmxvf16gerx2pn dmxvf16gerx2pp dmxvi8gerx4 dmxvi8gerx4pp dmxvi8gerx4spp
 dmxxextfdmr256 dmxxextfdmr512 dmxxinstdmr256 dmxxinstdmr512 pmdmxvbf16gerx2 pmdmxvbf16gerx2nn pmdmxvbf16gerx2np
 pmdmxvbf16gerx2pn pmdmxvbf16gerx2pp pmdmxvf16gerx2 pmdmxvf16gerx2nn pmdmxvf16gerx2np pmdmxvf16gerx2pn pmdmxvf16gerx2pp
 pmdmxvi8gerx4 pmdmxvi8gerx4pp pmdmxvi8gerx4spp } national2packed packed2national packed2zoned zoned2packed
22-22: mma.build.dmr mma.disassemble.dmr
22-23: amo.ldat amo.lwat bcdcopysign bcdsetsign vsx.{ lxvprl lxvprll lxvrl lxvrll stxvprl stxvprll stxvrl stxvrll xvrlw
 }
23-23: aes.{ decrypt.paired encrypt.paired genlastkey.paired } altivec.{ vmulhsh vmulhuh vucmprhb vucmprhh vucmprhn
 vucmprlb vucmprlh vucmprln vupkhsntob vupkint4tobf16 vupkint4tofp32 vupkint8tobf16 vupkint8tofp32 vupklsntob } amo.{
 ldat.cond ldat.csne lwat.cond lwat.csne stdat stwat } bcdshift bcdshiftround bcdtruncate bcdunsignedshift
 bcdunsignedtruncate build.dmr disassemble.dmr dmmr dmsetdmrz dmsha2hash dmsha3hash dmxor dmxxshapad galois.field.mult
 xsaddaddsuqm xsaddadduqm xsaddsubsuqm xsaddsubuqm xsmerge2t1uqm xsmerge2t2uqm xsmerge2t3uqm xsmerge3t1uqm
 xsrebase2t1uqm xsrebase2t2uqm xsrebase2t3uqm xsrebase2t4uqm xsrebase3t1uqm xsrebase3t2uqm xsrebase3t3uqm xxmulmul
 xxmulmulhiadd xxmulmulloadd xxssumudm xxssumudmc xxssumudmcext
5-10: is.decremented.ctr.nonzero mtctr*
5-11: qpx.{ qvfabs qvfadd qvfadds qvfcfid qvfcfids qvfcfidu qvfcfidus qvfcmpeq qvfcmpgt qvfcmplt qvfcpsgn qvfctid
 qvfctidu qvfctiduz qvfctidz qvfctiw qvfctiwu qvfctiwuz qvfctiwz qvflogical qvfmadd qvfmadds qvfmsub qvfmsubs qvfmul
 qvfmuls qvfnabs qvfneg qvfnmadd qvfnmadds qvfnmsub qvfnmsubs qvfperm qvfre qvfres qvfrim qvfrin qvfrip qvfriz qvfrsp
 qvfrsqrte qvfrsqrtes qvfsel qvfsub qvfsubs qvftstnan qvfxmadd qvfxmadds qvfxmul qvfxmuls qvfxxcpnmadd qvfxxcpnmadds
 qvfxxmadd qvfxxmadds qvfxxnpmadd qvfxxnpmadds qvgpci qvlfcd qvlfcda qvlfcs qvlfcsa qvlfd qvlfda qvlfiwa qvlfiwaa
 qvlfiwz qvlfiwza qvlfs qvlfsa qvlpcld qvlpcls qvlpcrd qvlpcrs qvstfcd qvstfcda qvstfcs qvstfcsa qvstfd qvstfda qvstfiw
 qvstfiwa qvstfs qvstfsa }
5-23: altivec.{ crypto.{ vcipher vcipherlast vncipher vncipherlast vpermxor vpmsumb vpmsumd vpmsumh vpmsumw vsbox
 vshasigmad vshasigmaw } dss dssall dst dstst dststt dstt lvebx lvehx lvewx lvsl lvsr lvx lvxl mfvscr mtvscr stvebx
 stvehx stvewx stvx stvxl vabsdub vabsduh vabsduw vaddcuq vaddcuw vaddecuq vaddeuqm vaddsbs vaddshs vaddsws vaddubs
 vadduhs vadduws vavgsb vavgsh vavgsw vavgub vavguh vavguw vbpermq vcfsx vcfux vclzlsbb vcmpbfp vcmpbfp.p vcmpeqfp
 vcmpeqfp.p vcmpequb vcmpequb.p vcmpequd vcmpequd.p vcmpequh vcmpequh.p vcmpequw vcmpequw.p vcmpgefp vcmpgefp.p vcmpgtfp
 vcmpgtfp.p vcmpgtsb vcmpgtsb.p vcmpgtsd vcmpgtsd.p vcmpgtsh vcmpgtsh.p vcmpgtsw vcmpgtsw.p vcmpgtub vcmpgtub.p vcmpgtud
 vcmpgtud.p vcmpgtuh vcmpgtuh.p vcmpgtuw vcmpgtuw.p vcmpneb vcmpneb.p vcmpneh vcmpneh.p vcmpnew vcmpnew.p vcmpnezb
 vcmpnezb.p vcmpnezh vcmpnezh.p vcmpnezw vcmpnezw.p vctsxs vctuxs vctzlsbb vexptefp vgbbd vlogefp vmaddfp vmaxfp vmaxsb
 vmaxsd vmaxsh vmaxsw vmaxub vmaxud vmaxuh vmaxuw vmhaddshs vmhraddshs vminfp vminsb vminsd vminsh vminsw vminub vminud
 vminuh vminuw vmladduhm vmsummbm vmsumshm vmsumshs vmsumubm vmsumuhm vmsumuhs vmulesb vmulesh vmulesw vmuleub vmuleuh
 vmuleuw vmulosb vmulosh vmulosw vmuloub vmulouh vmulouw vnmsubfp vperm vpkpx vpksdss vpksdus vpkshss vpkshus vpkswss
 vpkswus vpkudus vpkuhus vpkuwus vprtybd vprtybq vprtybw vrefp vrfim vrfin vrfip vrfiz vrlb vrld vrldmi vrldnm vrlh vrlw
 vrlwmi vrlwnm vrsqrtefp vsel vsl vslb vslh vslo vslv vslw vsr vsrab vsrah vsraw vsrb vsrh vsro vsrv vsrw vsubcuq
 vsubcuw vsubecuq vsubeuqm vsubsbs vsubshs vsubsws vsububs vsubuhs vsubuws vsum2sws vsum4sbs vsum4shs vsum4ubs vsumsws
 vupkhpx vupkhsb vupkhsh vupkhsw vupklpx vupklsb vupklsh vupklsw } bpermd cfence* dcba dcbf dcbi dcbst dcbt dcbtst dcbz
 dcbzl divde divdeu divwe divweu get.{ texasr texasru tfhar tfiar } lwsync set.{ texasr texasru tfhar tfiar } sync
 tabort tabortdc tabortdci tabortwc tabortwci tbegin tcheck tend tendall trechkpt treclaim tresume tsr tsuspend ttest
 vsx.{ lxvd2x lxvd2x.be lxvl lxvll lxvw4x lxvw4x.be stxvd2x stxvd2x.be stxvl stxvll stxvw4x stxvw4x.be xsmaxdp xsmindp
 xvcmpeqdp xvcmpeqdp.p xvcmpeqsp xvcmpeqsp.p xvcmpgedp xvcmpgedp.p xvcmpgesp xvcmpgesp.p xvcmpgtdp xvcmpgtdp.p xvcmpgtsp
 xvcmpgtsp.p xvcvdpsp xvcvdpsxws xvcvdpuxws xvcvhpsp xvcvspdp xvcvsphp xvcvsxdsp xvcvsxwdp xvcvuxdsp xvcvuxwdp xvdivdp
 xvdivsp xviexpdp xviexpsp xvmaxdp xvmaxsp xvmindp xvminsp xvrdpip xvredp xvresp xvrspip xvrsqrtedp xvrsqrtesp xvtstdcdp
 xvtstdcsp xvxexpdp xvxexpsp xvxsigdp xvxsigsp xxextractuw xxinsertw xxleqv }
7-23: addf128.round.to.odd divf128.round.to.odd fmaf128.round.to.odd mulf128.round.to.odd sqrtf128.round.to.odd
 subf128.round.to.odd truncf128.round.to.odd
8-23: scalar.extract.expq scalar.insert.exp.qp
9-23: setrnd
""",
    "r600": """
5-23: cube group.barrier implicitarg.ptr rat.store.typed read.{ global.size.{ x y z } local.size.{ x y z } ngroups.{ x y
 z } tgid.{ x y z } tidig.{ x y z } } recipsqrt.clamped* recipsqrt.ieee*
7-23: ddx ddy dot4 kill store.stream.output store.swizzle tex texc txb txbc txf txl txlc txq
""",
    "riscv": """
12-12: vrgather* vrgather.mask* vrgatherei16* vrgatherei16.mask*
12-13: vaadd.mask* vaaddu.mask* vadd.mask* vamoadd* vamoadd.mask* vamoand* vamoand.mask* vamomax* vamomax.mask*
 vamomaxu* vamomaxu.mask* vamomin* vamomin.mask* vamominu* vamominu.mask* vamoor* vamoor.mask* vamoswap* vamoswap.mask*
 vamoxor* vamoxor.mask* vand.mask* vasub.mask* vasubu.mask* vdiv.mask* vdivu.mask* vfadd.mask* vfcvt.{ f.x.v.mask*
 f.xu.v.mask* rtz.x.f.v.mask* rtz.xu.f.v.mask* x.f.v.mask* xu.f.v.mask* } vfdiv.mask* vfmax.mask* vfmin.mask*
 vfmul.mask* vfncvt.{ f.{ f.w.mask* x.w.mask* xu.w.mask* } rod.f.f.w.mask* rtz.x.f.w.mask* rtz.xu.f.w.mask* x.f.w.mask*
 xu.f.w.mask* } vfrdiv.mask* vfrec7.mask* vfredsum* vfredsum.mask* vfrsqrt7.mask* vfrsub.mask* vfsgnj.mask*
 vfsgnjn.mask* vfsgnjx.mask* vfslide1down.mask* vfslide1up.mask* vfsqrt.mask* vfsub.mask* vfwadd.mask* vfwadd.w.mask*
 vfwcvt.{ f.{ f.v.mask* x.v.mask* xu.v.mask* } rtz.x.f.v.mask* rtz.xu.f.v.mask* x.f.v.mask* xu.f.v.mask* } vfwmul.mask*
 vfwredsum* vfwredsum.mask* vfwsub.mask* vfwsub.w.mask* vle* vle.mask* vle1* vleff* vleff.mask* vloxei* vloxei.mask*
 vloxseg2.mask* vloxseg3.mask* vloxseg4.mask* vloxseg5.mask* vloxseg6.mask* vloxseg7.mask* vloxseg8.mask* vlse*
 vlse.mask* vlseg2.mask* vlseg2ff.mask* vlseg3.mask* vlseg3ff.mask* vlseg4.mask* vlseg4ff.mask* vlseg5.mask*
 vlseg5ff.mask* vlseg6.mask* vlseg6ff.mask* vlseg7.mask* vlseg7ff.mask* vlseg8.mask* vlseg8ff.mask* vlsseg2.mask*
 vlsseg3.mask* vlsseg4.mask* vlsseg5.mask* vlsseg6.mask* vlsseg7.mask* vlsseg8.mask* vluxei* vluxei.mask* vluxseg2.mask*
 vluxseg3.mask* vluxseg4.mask* vluxseg5.mask* vluxseg6.mask* vluxseg7.mask* vluxseg8.mask* vmandnot* vmax.mask*
 vmaxu.mask* vmin.mask* vminu.mask* vmornot* vmul.mask* vmulh.mask* vmulhsu.mask* vmulhu.mask* vnclip.mask*
 vnclipu.mask* vnsra.mask* vnsrl.mask* vor.mask* vpopc* vpopc.mask* vrem.mask* vremu.mask* vrsub.mask* vsadd.mask*
 vsaddu.mask* vse1* vsext.mask* vslide1down.mask* vslide1up.mask* vsll.mask* vsmul.mask* vsra.mask* vsrl.mask*
 vssra.mask* vssrl.mask* vssub.mask* vssubu.mask* vsub.mask* vwadd.mask* vwadd.w.mask* vwaddu.mask* vwaddu.w.mask*
 vwmul.mask* vwmulsu.mask* vwmulu.mask* vwsub.mask* vwsub.w.mask* vwsubu.mask* vwsubu.w.mask* vxor.mask* vzext.mask*
12-14: vaadd* vaaddu* vadc* vadd* vand* vasub* vasubu* vdiv* vdivu* vfadd* vfclass* vfclass.mask* vfcvt.{ f.x.v* f.xu.v*
 rtz.x.f.v* rtz.xu.f.v* x.f.v* xu.f.v* } vfdiv* vfmacc* vfmacc.mask* vfmadd* vfmadd.mask* vfmax* vfmerge* vfmin* vfmsac*
 vfmsac.mask* vfmsub* vfmsub.mask* vfmul* vfmv.v.f* vfncvt.{ f.{ f.w* x.w* xu.w* } rod.f.f.w* rtz.x.f.w* rtz.xu.f.w*
 x.f.w* xu.f.w* } vfnmacc* vfnmacc.mask* vfnmadd* vfnmadd.mask* vfnmsac* vfnmsac.mask* vfnmsub* vfnmsub.mask* vfrdiv*
 vfrec7* vfrsqrt7* vfrsub* vfsgnj* vfsgnjn* vfsgnjx* vfslide1down* vfslide1up* vfsqrt* vfsub* vfwadd* vfwadd.w* vfwcvt.{
 f.{ f.v* x.v* xu.v* } rtz.x.f.v* rtz.xu.f.v* x.f.v* xu.f.v* } vfwmacc* vfwmacc.mask* vfwmsac* vfwmsac.mask* vfwmul*
 vfwnmacc* vfwnmacc.mask* vfwnmsac* vfwnmsac.mask* vfwsub* vfwsub.w* vid* vid.mask* viota* viota.mask* vloxseg2*
 vloxseg3* vloxseg4* vloxseg5* vloxseg6* vloxseg7* vloxseg8* vlseg2* vlseg2ff* vlseg3* vlseg3ff* vlseg4* vlseg4ff*
 vlseg5* vlseg5ff* vlseg6* vlseg6ff* vlseg7* vlseg7ff* vlseg8* vlseg8ff* vlsseg2* vlsseg3* vlsseg4* vlsseg5* vlsseg6*
 vlsseg7* vlsseg8* vluxseg2* vluxseg3* vluxseg4* vluxseg5* vluxseg6* vluxseg7* vluxseg8* vmacc* vmacc.mask* vmadd*
 vmadd.mask* vmax* vmaxu* vmerge* vmin* vminu* vmul* vmulh* vmulhsu* vmulhu* vmv.v.v* vmv.v.x* vnclip* vnclipu* vnmsac*
 vnmsac.mask* vnmsub* vnmsub.mask* vnsra* vnsrl* vor* vrem* vremu* vrsub* vsadd* vsaddu* vsbc* vsext* vslide1down*
 vslide1up* vslidedown* vslidedown.mask* vslideup* vslideup.mask* vsll* vsmul* vsra* vsrl* vssra* vssrl* vssub* vssubu*
 vsub* vwadd* vwadd.w* vwaddu* vwaddu.w* vwmacc* vwmacc.mask* vwmaccsu* vwmaccsu.mask* vwmaccu* vwmaccu.mask* vwmaccus*
 vwmaccus.mask* vwmul* vwmulsu* vwmulu* vwsub* vwsub.w* vwsubu* vwsubu.w* vxor* vzext*
12-16: vfredosum* vfredosum.mask* vfwredosum* vfwredosum.mask*
12-19: vsoxseg2* vsoxseg2.mask* vsoxseg3* vsoxseg3.mask* vsoxseg4* vsoxseg4.mask* vsoxseg5* vsoxseg5.mask* vsoxseg6*
 vsoxseg6.mask* vsoxseg7* vsoxseg7.mask* vsoxseg8* vsoxseg8.mask* vsseg2* vsseg2.mask* vsseg3* vsseg3.mask* vsseg4*
 vsseg4.mask* vsseg5* vsseg5.mask* vsseg6* vsseg6.mask* vsseg7* vsseg7.mask* vsseg8* vsseg8.mask* vssseg2* vssseg2.mask*
 vssseg3* vssseg3.mask* vssseg4* vssseg4.mask* vssseg5* vssseg5.mask* vssseg6* vssseg6.mask* vssseg7* vssseg7.mask*
 vssseg8* vssseg8.mask* vsuxseg2* vsuxseg2.mask* vsuxseg3* vsuxseg3.mask* vsuxseg4* vsuxseg4.mask* vsuxseg5*
 vsuxseg5.mask* vsuxseg6* vsuxseg6.mask* vsuxseg7* vsuxseg7.mask* vsuxseg8* vsuxseg8.mask*
12-20+: vse* vse.mask* vsoxei* vsoxei.mask* vsse* vsse.mask* vsuxei* vsuxei.mask*
12-23: vcompress* vfirst* vfirst.mask* vfmv.f.s* vfmv.s.f* vfredmax* vfredmax.mask* vfredmin* vfredmin.mask* vmadc*
 vmadc.carry.in* vmand* vmclr* vmfeq* vmfeq.mask* vmfge* vmfge.mask* vmfgt* vmfgt.mask* vmfle* vmfle.mask* vmflt*
 vmflt.mask* vmfne* vmfne.mask* vmnand* vmnor* vmor* vmsbc* vmsbc.borrow.in* vmsbf* vmsbf.mask* vmseq* vmseq.mask*
 vmset* vmsgt* vmsgt.mask* vmsgtu* vmsgtu.mask* vmsif* vmsif.mask* vmsle* vmsle.mask* vmsleu* vmsleu.mask* vmslt*
 vmslt.mask* vmsltu* vmsltu.mask* vmsne* vmsne.mask* vmsof* vmsof.mask* vmv.s.x* vmv.x.s* vmxnor* vmxor* vredand*
 vredand.mask* vredmax* vredmax.mask* vredmaxu* vredmaxu.mask* vredmin* vredmin.mask* vredminu* vredminu.mask* vredor*
 vredor.mask* vredsum* vredsum.mask* vredxor* vredxor.mask* vsetvli* vsetvlimax* vwredsum* vwredsum.mask* vwredsumu*
 vwredsumu.mask*
13-13: vrgather.vv.mask* vrgather.vx.mask* vrgatherei16.vv.mask*
13-14: vrgather.vv* vrgather.vx* vrgatherei16.vv*
13-15: bcompress* bdecompress* crc32.{ b* d* h* w* } crc32c.{ b* d* h* w* } gorc* grev* shfl* unshfl* xperm.{ b* h* n*
 w* }
13-22+: clmul*
13-23: clmulh* clmulr* orc.b* vmsge* vmsge.mask* vmsgeu* vmsgeu.mask*
14-15: bfp* fsl* fsr*
14-16: sha256sig0* sha256sig1* sha256sum0* sha256sum1* sm3p0* sm3p1* vaadd.mask* vaaddu.mask* vasub.mask* vasubu.mask*
 vfadd.mask* vfcvt.{ f.x.v.mask* f.xu.v.mask* x.f.v.mask* xu.f.v.mask* } vfdiv.mask* vfmul.mask* vfncvt.{ f.{ f.w.mask*
 x.w.mask* xu.w.mask* } x.f.w.mask* xu.f.w.mask* } vfrdiv.mask* vfrec7.mask* vfredusum* vfredusum.mask* vfrsub.mask*
 vfsqrt.mask* vfsub.mask* vfwadd.mask* vfwadd.w.mask* vfwcvt.x.f.v.mask* vfwcvt.xu.f.v.mask* vfwmul.mask* vfwredusum*
 vfwredusum.mask* vfwsub.mask* vfwsub.w.mask* vnclip.mask* vnclipu.mask* vsmul.mask* vssra.mask* vssrl.mask*
14-16+: aes32dsi aes32dsmi aes32esi aes32esmi sm4ed* sm4ks* vsetvli.opt* vsetvlimax.opt*
14-19: masked.strided.load* masked.strided.store* vloxseg2.mask* vloxseg3.mask* vloxseg4.mask* vloxseg5.mask*
 vloxseg6.mask* vloxseg7.mask* vloxseg8.mask* vlseg2.mask* vlseg2ff.mask* vlseg3.mask* vlseg3ff.mask* vlseg4.mask*
 vlseg4ff.mask* vlseg5.mask* vlseg5ff.mask* vlseg6.mask* vlseg6ff.mask* vlseg7.mask* vlseg7ff.mask* vlseg8.mask*
 vlseg8ff.mask* vlsseg2.mask* vlsseg3.mask* vlsseg4.mask* vlsseg5.mask* vlsseg6.mask* vlsseg7.mask* vlsseg8.mask*
 vluxseg2.mask* vluxseg3.mask* vluxseg4.mask* vluxseg5.mask* vluxseg6.mask* vluxseg7.mask* vluxseg8.mask*
14-20: vle.mask* vleff.mask* vloxei.mask* vlse.mask* vluxei.mask*
14-20+: vle* vleff* vlm* vloxei* vlse* vluxei* vsm*
14-23: aes64ds aes64dsm aes64es aes64esm aes64im aes64ks1i aes64ks2 brev8* sha512sig0 sha512sig0h sha512sig0l sha512sig1
 sha512sig1h sha512sig1l sha512sum0 sha512sum0r sha512sum1 sha512sum1r unzip* vadd.mask* vand.mask* vcpop* vcpop.mask*
 vdiv.mask* vdivu.mask* vfcvt.rtz.x.f.v.mask* vfcvt.rtz.xu.f.v.mask* vfmax.mask* vfmin.mask* vfncvt.{ rod.f.f.w.mask*
 rtz.x.f.w.mask* rtz.xu.f.w.mask* } vfrsqrt7.mask* vfsgnj.mask* vfsgnjn.mask* vfsgnjx.mask* vfslide1down.mask*
 vfslide1up.mask* vfwcvt.{ f.{ f.v.mask* x.v.mask* xu.v.mask* } rtz.x.f.v.mask* rtz.xu.f.v.mask* } vmandn* vmax.mask*
 vmaxu.mask* vmin.mask* vminu.mask* vmorn* vmul.mask* vmulh.mask* vmulhsu.mask* vmulhu.mask* vnsra.mask* vnsrl.mask*
 vor.mask* vrem.mask* vremu.mask* vrgather.vv.mask* vrgather.vx.mask* vrgatherei16.vv.mask* vrsub.mask* vsadd.mask*
 vsaddu.mask* vsext.mask* vslide1down.mask* vslide1up.mask* vsll.mask* vsra.mask* vsrl.mask* vssub.mask* vssubu.mask*
 vsub.mask* vwadd.mask* vwadd.w.mask* vwaddu.mask* vwaddu.w.mask* vwmul.mask* vwmulsu.mask* vwmulu.mask* vwsub.mask*
 vwsub.w.mask* vwsubu.mask* vwsubu.w.mask* vxor.mask* vzext.mask* xperm4* xperm8* zip*
15-16: vaadd* vaaddu* vasub* vasubu* vfadd* vfcvt.{ f.x.v* f.xu.v* x.f.v* xu.f.v* } vfdiv* vfmacc* vfmacc.mask* vfmadd*
 vfmadd.mask* vfmsac* vfmsac.mask* vfmsub* vfmsub.mask* vfmul* vfncvt.{ f.{ f.w* x.w* xu.w* } x.f.w* xu.f.w* } vfnmacc*
 vfnmacc.mask* vfnmadd* vfnmadd.mask* vfnmsac* vfnmsac.mask* vfnmsub* vfnmsub.mask* vfrdiv* vfrec7* vfrsub* vfsqrt*
 vfsub* vfwadd* vfwadd.w* vfwcvt.x.f.v* vfwcvt.xu.f.v* vfwmacc* vfwmacc.mask* vfwmsac* vfwmsac.mask* vfwmul* vfwnmacc*
 vfwnmacc.mask* vfwnmsac* vfwnmsac.mask* vfwsub* vfwsub.w* vnclip* vnclipu* vsmul* vssra* vssrl*
15-19: vloxseg2* vloxseg3* vloxseg4* vloxseg5* vloxseg6* vloxseg7* vloxseg8* vlseg2* vlseg2ff* vlseg3* vlseg3ff* vlseg4*
 vlseg4ff* vlseg5* vlseg5ff* vlseg6* vlseg6ff* vlseg7* vlseg7ff* vlseg8* vlseg8ff* vlsseg2* vlsseg3* vlsseg4* vlsseg5*
 vlsseg6* vlsseg7* vlsseg8* vluxseg2* vluxseg3* vluxseg4* vluxseg5* vluxseg6* vluxseg7* vluxseg8*
15-20: seg2.load* seg3.load* seg4.load* seg5.load* seg6.load* seg7.load* seg8.load*
15-23: vadc* vadd* vand* vdiv* vdivu* vfclass* vfclass.mask* vfcvt.rtz.x.f.v* vfcvt.rtz.xu.f.v* vfmax* vfmerge* vfmin*
 vfmv.v.f* vfncvt.{ rod.f.f.w* rtz.x.f.w* rtz.xu.f.w* } vfrsqrt7* vfsgnj* vfsgnjn* vfsgnjx* vfslide1down* vfslide1up*
 vfwcvt.{ f.{ f.v* x.v* xu.v* } rtz.x.f.v* rtz.xu.f.v* } vid* vid.mask* viota* viota.mask* vmacc* vmacc.mask* vmadd*
 vmadd.mask* vmax* vmaxu* vmerge* vmin* vminu* vmul* vmulh* vmulhsu* vmulhu* vmv.v.v* vmv.v.x* vnmsac* vnmsac.mask*
 vnmsub* vnmsub.mask* vnsra* vnsrl* vor* vrem* vremu* vrgather.vv* vrgather.vx* vrgatherei16.vv* vrsub* vsadd* vsaddu*
 vsbc* vsext* vslide1down* vslide1up* vslidedown* vslidedown.mask* vslideup* vslideup.mask* vsll* vsra* vsrl* vssub*
 vssubu* vsub* vwadd* vwadd.w* vwaddu* vwaddu.w* vwmacc* vwmacc.mask* vwmaccsu* vwmaccsu.mask* vwmaccu* vwmaccu.mask*
 vwmaccus* vwmaccus.mask* vwmul* vwmulsu* vwmulu* vwsub* vwsub.w* vwsubu* vwsubu.w* vxor* vzext*
16-23: th.{ vmaqa* vmaqa.mask* vmaqasu* vmaqasu.mask* vmaqau* vmaqau.mask* vmaqaus* vmaqaus.mask* }
17-17+: sf.vc.{ fvv.se* ivv.se* v.{ fv* fv.se* fvv* fvv.se* fvw* fvw.se* iv* iv.se* ivv* ivv.se* ivw* ivw.se* vv* vv.se*
 vvv* vvv.se* vvw* vvw.se* xv* xv.se* xvv* xvv.se* xvw* xvw.se* } vvv.se* xvv.se* }
17-18: sf.vc.{ i.se.{ e16m1* e16m2* e16m4* e16m8* e16mf2* e16mf4* e32m1* e32m2* e32m4* e32m8* e32mf2* e64m1* e64m2*
 e64m4* e64m8* e8m1* e8m2* e8m4* e8m8* e8mf2* e8mf4* e8mf8* } x.se.{ e16m1* e16m2* e16m4* e16m8* e16mf2* e16mf4* e32m1*
 e32m2* e32m4* e32m8* e32mf2* e64m1* e64m2* e64m4* e64m8* e8m1* e8m2* e8m4* e8m8* e8mf2* e8mf4* e8mf8* } }
17-20: seg2.store* seg3.store* seg4.store* seg5.store* seg6.store* seg7.store* seg8.store*
17-23: aes32dsi aes32dsmi aes32esi aes32esmi sf.vc.{ fv.se* fvw.se* iv.se* ivw.se* v.{ i* i.se* x* x.se* } vv.se*
 vvw.se* xv.se* xvw.se* } sha256sig0 sha256sig1 sha256sum0 sha256sum1 sm3p0 sm3p1 sm4ed sm4ks vaadd* vaadd.mask* vaaddu*
 vaaddu.mask* vasub* vasub.mask* vasubu* vasubu.mask* vfadd* vfadd.mask* vfcvt.{ f.{ x.v* x.v.mask* xu.v* xu.v.mask* }
 x.f.v* x.f.v.mask* xu.f.v* xu.f.v.mask* } vfdiv* vfdiv.mask* vfmacc* vfmacc.mask* vfmadd* vfmadd.mask* vfmsac*
 vfmsac.mask* vfmsub* vfmsub.mask* vfmul* vfmul.mask* vfncvt.{ f.{ f.w* f.w.mask* x.w* x.w.mask* xu.w* xu.w.mask* }
 x.f.w* x.f.w.mask* xu.f.w* xu.f.w.mask* } vfnmacc* vfnmacc.mask* vfnmadd* vfnmadd.mask* vfnmsac* vfnmsac.mask* vfnmsub*
 vfnmsub.mask* vfrdiv* vfrdiv.mask* vfrec7* vfrec7.mask* vfredosum* vfredosum.mask* vfredusum* vfredusum.mask* vfrsub*
 vfrsub.mask* vfsqrt* vfsqrt.mask* vfsub* vfsub.mask* vfwadd* vfwadd.{ mask* w* w.mask* } vfwcvt.{ x.f.v* x.f.v.mask*
 xu.f.v* xu.f.v.mask* } vfwmacc* vfwmacc.mask* vfwmsac* vfwmsac.mask* vfwmul* vfwmul.mask* vfwnmacc* vfwnmacc.mask*
 vfwnmsac* vfwnmsac.mask* vfwredosum* vfwredosum.mask* vfwredusum* vfwredusum.mask* vfwsub* vfwsub.{ mask* w* w.mask* }
 vnclip* vnclip.mask* vnclipu* vnclipu.mask* vsmul* vsmul.mask* vssra* vssra.mask* vssrl* vssrl.mask*
18-23: cv.bitmanip.{ bclr bitrev bset clb extract extractu insert } sf.{ vc.{ fvv.se* ivv.se* v.{ fv* fv.se* fvv*
 fvv.se* fvw* fvw.se* iv* iv.se* ivv* ivv.se* ivw* ivw.se* vv* vv.se* vvv* vvv.se* vvw* vvw.se* xv* xv.se* xvv* xvv.se*
 xvw* xvw.se* } vvv.se* xvv.se* } vfnrclip.{ x.f.qf* x.f.qf.mask* xu.f.qf* xu.f.qf.mask* } vfwmacc.4x4x4* vqmacc.2x8x2*
 vqmacc.4x8x4* vqmaccsu.2x8x2* vqmaccsu.4x8x4* vqmaccu.2x8x2* vqmaccu.4x8x4* vqmaccus.2x8x2* vqmaccus.4x8x4* }
 vaesdf.vs* vaesdf.vv* vaesdm.vs* vaesdm.vv* vaesef.vs* vaesef.vv* vaesem.vs* vaesem.vv* vaeskf1* vaeskf2* vaesz.vs*
 vandn* vandn.mask* vbrev* vbrev.mask* vbrev8* vbrev8.mask* vclmul* vclmul.mask* vclmulh* vclmulh.mask* vclz* vclz.mask*
 vcpopv* vcpopv.mask* vctz* vctz.mask* vfncvtbf16.f.f.w* vfncvtbf16.f.f.w.mask* vfwcvtbf16.f.f.v* vfwcvtbf16.f.f.v.mask*
 vfwmaccbf16* vfwmaccbf16.mask* vghsh* vgmul.vv* vrev8* vrev8.mask* vrol* vrol.mask* vror* vror.mask* vsha2ch* vsha2cl*
 vsha2ms* vsm3c* vsm3me* vsm4k* vsm4r.vs* vsm4r.vv* vwsll* vwsll.mask*
19-19: cv.alu.{ addn addrn addun addurn subn subrn subun suburn }
19-23: cv.{ alu.clip alu.clipu mac.{ mac machhsN machhsRN machhuN machhuRN macsN macsRN macuN macuRN msu mulhhsN
 mulhhsRN mulhhuN mulhhuRN mulsN mulsRN muluN muluRN } } mopr* moprr* sf.vc.i.se* sf.vc.x.se*
20-20+: vloxseg2* vloxseg2.mask* vloxseg3* vloxseg3.mask* vloxseg4* vloxseg4.mask* vloxseg5* vloxseg5.mask* vloxseg6*
 vloxseg6.mask* vloxseg7* vloxseg7.mask* vloxseg8* vloxseg8.mask* vlseg2* vlseg2.mask* vlseg2ff* vlseg2ff.mask* vlseg3*
 vlseg3.mask* vlseg3ff* vlseg3ff.mask* vlseg4* vlseg4.mask* vlseg4ff* vlseg4ff.mask* vlseg5* vlseg5.mask* vlseg5ff*
 vlseg5ff.mask* vlseg6* vlseg6.mask* vlseg6ff* vlseg6ff.mask* vlseg7* vlseg7.mask* vlseg7ff* vlseg7ff.mask* vlseg8*
 vlseg8.mask* vlseg8ff* vlseg8ff.mask* vlsseg2* vlsseg2.mask* vlsseg3* vlsseg3.mask* vlsseg4* vlsseg4.mask* vlsseg5*
 vlsseg5.mask* vlsseg6* vlsseg6.mask* vlsseg7* vlsseg7.mask* vlsseg8* vlsseg8.mask* vluxseg2* vluxseg2.mask* vluxseg3*
 vluxseg3.mask* vluxseg4* vluxseg4.mask* vluxseg5* vluxseg5.mask* vluxseg6* vluxseg6.mask* vluxseg7* vluxseg7.mask*
 vluxseg8* vluxseg8.mask* vsoxseg2* vsoxseg2.mask* vsoxseg3* vsoxseg3.mask* vsoxseg4* vsoxseg4.mask* vsoxseg5*
 vsoxseg5.mask* vsoxseg6* vsoxseg6.mask* vsoxseg7* vsoxseg7.mask* vsoxseg8* vsoxseg8.mask* vsseg2* vsseg2.mask* vsseg3*
 vsseg3.mask* vsseg4* vsseg4.mask* vsseg5* vsseg5.mask* vsseg6* vsseg6.mask* vsseg7* vsseg7.mask* vsseg8* vsseg8.mask*
 vssseg2* vssseg2.mask* vssseg3* vssseg3.mask* vssseg4* vssseg4.mask* vssseg5* vssseg5.mask* vssseg6* vssseg6.mask*
 vssseg7* vssseg7.mask* vssseg8* vssseg8.mask* vsuxseg2* vsuxseg2.mask* vsuxseg3* vsuxseg3.mask* vsuxseg4*
 vsuxseg4.mask* vsuxseg5* vsuxseg5.mask* vsuxseg6* vsuxseg6.mask* vsuxseg7* vsuxseg7.mask* vsuxseg8* vsuxseg8.mask*
20-23: cv.alu.{ addN addRN adduN adduRN subN subRN subuN subuRN } tuple.extract* tuple.insert*
21-23: nds.{ vd4dots* vd4dots.mask* vd4dotsu* vd4dotsu.mask* vd4dotu* vd4dotu.mask* vfncvt.bf16.s* vfpmadb*
 vfpmadb.mask* vfpmadt* vfpmadt.mask* vfwcvt.s.bf16* vln* vln.mask* vlnu* vlnu.mask* } pause seg2.load.mask*
 seg2.store.mask* seg3.load.mask* seg3.store.mask* seg4.load.mask* seg4.store.mask* seg5.load.mask* seg5.store.mask*
 seg6.load.mask* seg6.store.mask* seg7.load.mask* seg7.store.mask* seg8.load.mask* seg8.store.mask* vle* vle.mask*
 vleff* vleff.mask* vlm* vloxei* vloxei.mask* vloxseg2* vloxseg2.mask* vloxseg3* vloxseg3.mask* vloxseg4* vloxseg4.mask*
 vloxseg5* vloxseg5.mask* vloxseg6* vloxseg6.mask* vloxseg7* vloxseg7.mask* vloxseg8* vloxseg8.mask* vlse* vlse.mask*
 vlseg2* vlseg2.mask* vlseg2ff* vlseg2ff.mask* vlseg3* vlseg3.mask* vlseg3ff* vlseg3ff.mask* vlseg4* vlseg4.mask*
 vlseg4ff* vlseg4ff.mask* vlseg5* vlseg5.mask* vlseg5ff* vlseg5ff.mask* vlseg6* vlseg6.mask* vlseg6ff* vlseg6ff.mask*
 vlseg7* vlseg7.mask* vlseg7ff* vlseg7ff.mask* vlseg8* vlseg8.mask* vlseg8ff* vlseg8ff.mask* vlsseg2* vlsseg2.mask*
 vlsseg3* vlsseg3.mask* vlsseg4* vlsseg4.mask* vlsseg5* vlsseg5.mask* vlsseg6* vlsseg6.mask* vlsseg7* vlsseg7.mask*
 vlsseg8* vlsseg8.mask* vluxei* vluxei.mask* vluxseg2* vluxseg2.mask* vluxseg3* vluxseg3.mask* vluxseg4* vluxseg4.mask*
 vluxseg5* vluxseg5.mask* vluxseg6* vluxseg6.mask* vluxseg7* vluxseg7.mask* vluxseg8* vluxseg8.mask* vse* vse.mask* vsm*
 vsoxei* vsoxei.mask* vsoxseg2* vsoxseg2.mask* vsoxseg3* vsoxseg3.mask* vsoxseg4* vsoxseg4.mask* vsoxseg5*
 vsoxseg5.mask* vsoxseg6* vsoxseg6.mask* vsoxseg7* vsoxseg7.mask* vsoxseg8* vsoxseg8.mask* vsse* vsse.mask* vsseg2*
 vsseg2.mask* vsseg3* vsseg3.mask* vsseg4* vsseg4.mask* vsseg5* vsseg5.mask* vsseg6* vsseg6.mask* vsseg7* vsseg7.mask*
 vsseg8* vsseg8.mask* vssseg2* vssseg2.mask* vssseg3* vssseg3.mask* vssseg4* vssseg4.mask* vssseg5* vssseg5.mask*
 vssseg6* vssseg6.mask* vssseg7* vssseg7.mask* vssseg8* vssseg8.mask* vsuxei* vsuxei.mask* vsuxseg2* vsuxseg2.mask*
 vsuxseg3* vsuxseg3.mask* vsuxseg4* vsuxseg4.mask* vsuxseg5* vsuxseg5.mask* vsuxseg6* vsuxseg6.mask* vsuxseg7*
 vsuxseg7.mask* vsuxseg8* vsuxseg8.mask*
22-22: vqdot* vqdot.mask* vqdotsu* vqdotsu.mask* vqdotu* vqdotu.mask* vqdotus* vqdotus.mask*
22-23: cv.elw.elw masked.{ atomicrmw.{ add* max* min* nand* sub* umax* umin* xchg* } cmpxchg* } mips.{ ehb ihb pause }
 nds.{ ffb* ffmism* ffzmism* flmism* } sf.{ mm.{ e4m3.e4m3* e4m3.e5m2* e5m2.e4m3* e5m2.e5m2* f.f* s.s* s.u* u.s* u.u* }
 vfexp* vfexp.mask* vfexpa* vfexpa.mask* vlte16* vlte32* vlte64* vlte8* vsettk* vsettm* vsettnt* vste16* vste32* vste64*
 vste8* vtdiscard vtmv.t.v* vtmv.v.t* vtzero.t* } sseg2.load.mask* sseg2.store.mask* sseg3.load.mask* sseg3.store.mask*
 sseg4.load.mask* sseg4.store.mask* sseg5.load.mask* sseg5.store.mask* sseg6.load.mask* sseg6.store.mask*
 sseg7.load.mask* sseg7.store.mask* sseg8.load.mask* sseg8.store.mask* vfncvt.{ f.f.{ q* q.{ alt* alt.mask* mask* }
 w.alt* w.alt.mask* } sat.f.f.{ q* q.{ alt* alt.mask* mask* } w* w.{ alt* alt.mask* mask* } } } vfwcvt.f.f.v.alt*
 vfwcvt.f.f.v.alt.mask*
23-23: paadd* paaddu* paas* pabd* pabdsumau* pabdsumu* pabdu* pas* pasa* pasub* pasubu* pmerge* predsum* predsumu* psa*
 psabs* psas* pssa* vabd* vabd.mask* vabdu* vabdu.mask* vabs* vabs.mask* vdot4a* vdot4a.mask* vdot4asu* vdot4asu.mask*
 vdot4au* vdot4au.mask* vdot4aus* vdot4aus.mask* vpaire* vpaire.mask* vpairo* vpairo.mask* vunzipe* vunzipe.mask*
 vunzipo* vunzipo.mask* vwabda* vwabda.mask* vwabdau* vwabdau.mask* vzip* vzip.mask*
8-21+: masked.{ atomicrmw.{ add.i32* max.i32* min.i32* nand.i32* sub.i32* umax.i32* umin.i32* xchg.i32* } cmpxchg.i32* }
9-21+: masked.{ atomicrmw.{ add.i64* max.i64* min.i64* nand.i64* sub.i64* umax.i64* umin.i64* xchg.i64* } cmpxchg.i64* }
""",
    "s390": """
13-23: vcfn vclfnhs vclfnls vcnf vcrnfs
18-23: vacccq vaccq vacq vaq vgfmag vgfmg vmslg vsbcbiq vsbiq vscbiq vsq vsumqf vsumqg
20-23: bdepg bextg vavglq vavgq vceqqs vchlqs vchqs veval vgemb vgemf vgemg vgemh vgemq vmaeg vmahg vmahq vmaleg vmalhg
 vmalhq vmalog vmaog vmeg vmhg vmhq vmleg vmlhg vmlhq vmlog vmog vuphg vuplg vuplhg vupllg
5-17: vacccq vaccq vacq vaq verllb verllf verllg verllh verllvb verllvf verllvg verllvh vgfmag vgfmg vmslg vsbcbiq vsbiq
 vscbiq vsq vsumqf vsumqg
5-23: efpc etnd lcbb ntstg ppa.txassist sfpc tabort tbegin tbegin.nofloat tbeginc tdc* tend vaccb vaccf vaccg vacch
 vavgb vavgf vavgg vavgh vavglb vavglf vavglg vavglh vbperm vceqbs vceqfs vceqgs vceqhs vchbs vchfs vchgs vchhs vchlbs
 vchlfs vchlgs vchlhs vcksm verimb verimf verimg verimh vfaeb vfaebs vfaef vfaefs vfaeh vfaehs vfaezb vfaezbs vfaezf
 vfaezfs vfaezh vfaezhs vfcedbs vfcesbs vfchdbs vfchedbs vfchesbs vfchsbs vfeeb vfeebs vfeef vfeefs vfeeh vfeehs vfeezb
 vfeezbs vfeezf vfeezfs vfeezh vfeezhs vfeneb vfenebs vfenef vfenefs vfeneh vfenehs vfenezb vfenezbs vfenezf vfenezfs
 vfenezh vfenezhs vfidb vfisb vfmaxdb vfmaxsb vfmindb vfminsb vftcidb vftcisb vgfmab vgfmaf vgfmah vgfmb vgfmf vgfmh
 vistrb vistrbs vistrf vistrfs vistrh vistrhs vlbb vll vlrl vmaeb vmaef vmaeh vmahb vmahf vmahh vmaleb vmalef vmaleh
 vmalhb vmalhf vmalhh vmalob vmalof vmaloh vmaob vmaof vmaoh vmeb vmef vmeh vmhb vmhf vmhh vmleb vmlef vmleh vmlhb vmlhf
 vmlhh vmlob vmlof vmloh vmob vmof vmoh vpdi vperm vpklsf vpklsfs vpklsg vpklsgs vpklsh vpklshs vpksf vpksfs vpksg
 vpksgs vpksh vpkshs vscbib vscbif vscbig vscbih vsl vslb vsldb vsra vsrab vsrl vsrlb vstl vstrcb vstrcbs vstrcf vstrcfs
 vstrch vstrchs vstrczb vstrczbs vstrczf vstrczfs vstrczh vstrczhs vstrl vsumb vsumgf vsumgh vsumh vtm vuphb vuphf vuphh
 vuplb vuplf vuplhb vuplhf vuplhh vuplhw vupllb vupllf vupllh
9-23: vsld vsrd vstrsb vstrsf vstrsh vstrszb vstrszf vstrszh
""",
    "spv": """
15-18+: const.composite
15-20: assign.name*
15-22: load* store*
15-22+: gep*
15-23: assign.type* bitcast* cmpxchg* extractelt* extractv* init.global* insertelt* insertv* switch* track.constant*
 unref.global*
16-19: alloca*
16-23: unreachable
17-23: undef
18-23: assign.ptr.type* assume expect* ptrcast*
19-19: alloca.array* create.handle
19-20+: thread.id
19-23: all* any* assign.decoration* const.composite* inline.asm lerp* lifetime.end* lifetime.start* rsqrt*
20-20: resource.handlefrombinding*
20-20+: group.id thread.id.in.group
20-22: alloca* alloca.array*
20-22+: resource.getpointer*
20-23: cross* degrees* discard distance* dot4add.i8packed dot4add.u8packed fdot* firstbitlow* firstbitshigh*
 firstbituhigh* frac* group.memory.barrier.with.group.sync length* loop.merge nclamp* normalize* radians* resource.{
 load.typedbuffer* store.typedbuffer* updatecounter* } saturate* sclamp* sdot* selection.merge* sign* step* uclamp*
 udot* value.md wave.{ active.countbits all any is.first.lane readlane* reduce.{ max* sum* umax* } }
21-21: resource.handlefrombinding* resource.handlefromimplicitbinding*
21-23: assign.{ aliasing.decoration* fpmaxerror.decoration* name* } faceforward* flattened.thread.id.in.group
 generic.cast.to.ptr.explicit* global.offset* global.size* group.id* num.subgroups num.workgroups* reflect* smoothstep*
 subgroup.{ id local.invocation.id max.size size } thread.id* thread.id.in.group* wave.get.lane.count workgroup.size*
22-22: wave.ballot
22-23: ddx* ddx.coarse* ddx.fine* ddy* ddy.coarse* ddy.fine* fwidth* isinf* isnan* pushconstant.getpointer* refract*
 resource.{ counterhandlefrombinding* counterhandlefromimplicitbinding* getdimensions.x* handlefrombinding*
 handlefromimplicitbinding* nonuniformindex } unpackhalf2x16* wave.reduce.min* wave.reduce.umin*
23-23: abort* all.memory.barrier all.memory.barrier.with.group.sync alloca* alloca.array* atomic.load* atomic.store*
 device.memory.barrier device.memory.barrier.with.group.sync freeze* gep* group.memory.barrier interlocked.add*
 interlocked.or* isfinite* isnormal* load* loop.control.intel masked.gather* masked.scatter* named.boolean.spec.constant
 packhalf2x16* poison* quad.read.across.{ diagonal* x* y* } resource.{ calculate.lod* calculate.lod.unclamped* gather*
 gather.cmp* getbasepointer* getdimensions.{ levels.{ x* xy* xyz* } ms.xy* ms.xyz* xy* xyz* } getpointer* load.level*
 sample* sample.clamp* samplebias* samplebias.clamp* samplecmp* samplecmp.clamp* samplecmplevelzero* samplegrad*
 samplegrad.clamp* samplelevel* } store* subgroup.ballot subgroup.prefix.bit.count wave.{ all.equal* prefix.product*
 prefix.sum* product* reduce.{ and* or* xor* } }
""",
    "ve": """
12-23: vl.{ andm.MMM andm.mmm eqvm.MMM eqvm.mmm extract.vm512l extract.vm512u insert.vm512l insert.vm512u lsv.vvss
 lvm.MMss lvm.mmss lvsd.svs lvsl.svs lvss.svs lzvm.sml negm.MM negm.mm nndm.MMM nndm.mmm orm.MMM orm.mmm pack.f32a
 pack.f32p pcvm.sml pfchv.ssl pfchvnc.ssl pvadds.{ vsvMvl vsvl vsvvl vvvMvl vvvl vvvvl } pvaddu.{ vsvMvl vsvl vsvvl
 vvvMvl vvvl vvvvl } pvand.{ vsvMvl vsvl vsvvl vvvMvl vvvl vvvvl } pvbrd.{ vsMvl vsl vsvl } pvcmps.{ vsvMvl vsvl vsvvl
 vvvMvl vvvl vvvvl } pvcmpu.{ vsvMvl vsvl vsvvl vvvMvl vvvl vvvvl } pvcvtsw.vvl pvcvtsw.vvvl pvcvtws.{ vvMvl vvl vvvl }
 pvcvtwsrz.{ vvMvl vvl vvvl } pveqv.{ vsvMvl vsvl vsvvl vvvMvl vvvl vvvvl } pvfadd.{ vsvMvl vsvl vsvvl vvvMvl vvvl vvvvl
 } pvfcmp.{ vsvMvl vsvl vsvvl vvvMvl vvvl vvvvl } pvfmad.{ vsvvMvl vsvvl vsvvvl vvsvMvl vvsvl vvsvvl vvvvMvl vvvvl
 vvvvvl } pvfmax.{ vsvMvl vsvl vsvvl vvvMvl vvvl vvvvl } pvfmin.{ vsvMvl vsvl vsvvl vvvMvl vvvl vvvvl } pvfmkaf.Ml
 pvfmkat.Ml pvfmkseq.MvMl pvfmkseq.Mvl pvfmkseqnan.MvMl pvfmkseqnan.Mvl pvfmksge.MvMl pvfmksge.Mvl pvfmksgenan.MvMl
 pvfmksgenan.Mvl pvfmksgt.MvMl pvfmksgt.Mvl pvfmksgtnan.MvMl pvfmksgtnan.Mvl pvfmksle.MvMl pvfmksle.Mvl pvfmkslenan.MvMl
 pvfmkslenan.Mvl pvfmksloeq.mvl pvfmksloeq.mvml pvfmksloeqnan.mvl pvfmksloeqnan.mvml pvfmksloge.mvl pvfmksloge.mvml
 pvfmkslogenan.mvl pvfmkslogenan.mvml pvfmkslogt.mvl pvfmkslogt.mvml pvfmkslogtnan.mvl pvfmkslogtnan.mvml pvfmkslole.mvl
 pvfmkslole.mvml pvfmkslolenan.mvl pvfmkslolenan.mvml pvfmkslolt.mvl pvfmkslolt.mvml pvfmksloltnan.mvl
 pvfmksloltnan.mvml pvfmkslonan.mvl pvfmkslonan.mvml pvfmkslone.mvl pvfmkslone.mvml pvfmkslonenan.mvl pvfmkslonenan.mvml
 pvfmkslonum.mvl pvfmkslonum.mvml pvfmkslt.MvMl pvfmkslt.Mvl pvfmksltnan.MvMl pvfmksltnan.Mvl pvfmksnan.MvMl
 pvfmksnan.Mvl pvfmksne.MvMl pvfmksne.Mvl pvfmksnenan.MvMl pvfmksnenan.Mvl pvfmksnum.MvMl pvfmksnum.Mvl pvfmksupeq.mvl
 pvfmksupeq.mvml pvfmksupeqnan.mvl pvfmksupeqnan.mvml pvfmksupge.mvl pvfmksupge.mvml pvfmksupgenan.mvl
 pvfmksupgenan.mvml pvfmksupgt.mvl pvfmksupgt.mvml pvfmksupgtnan.mvl pvfmksupgtnan.mvml pvfmksuple.mvl pvfmksuple.mvml
 pvfmksuplenan.mvl pvfmksuplenan.mvml pvfmksuplt.mvl pvfmksuplt.mvml pvfmksupltnan.mvl pvfmksupltnan.mvml
 pvfmksupnan.mvl pvfmksupnan.mvml pvfmksupne.mvl pvfmksupne.mvml pvfmksupnenan.mvl pvfmksupnenan.mvml pvfmksupnum.mvl
 pvfmksupnum.mvml pvfmkweq.MvMl pvfmkweq.Mvl pvfmkweqnan.MvMl pvfmkweqnan.Mvl pvfmkwge.MvMl pvfmkwge.Mvl
 pvfmkwgenan.MvMl pvfmkwgenan.Mvl pvfmkwgt.MvMl pvfmkwgt.Mvl pvfmkwgtnan.MvMl pvfmkwgtnan.Mvl pvfmkwle.MvMl pvfmkwle.Mvl
 pvfmkwlenan.MvMl pvfmkwlenan.Mvl pvfmkwloeq.mvl pvfmkwloeq.mvml pvfmkwloeqnan.mvl pvfmkwloeqnan.mvml pvfmkwloge.mvl
 pvfmkwloge.mvml pvfmkwlogenan.mvl pvfmkwlogenan.mvml pvfmkwlogt.mvl pvfmkwlogt.mvml pvfmkwlogtnan.mvl
 pvfmkwlogtnan.mvml pvfmkwlole.mvl pvfmkwlole.mvml pvfmkwlolenan.mvl pvfmkwlolenan.mvml pvfmkwlolt.mvl pvfmkwlolt.mvml
 pvfmkwloltnan.mvl pvfmkwloltnan.mvml pvfmkwlonan.mvl pvfmkwlonan.mvml pvfmkwlone.mvl pvfmkwlone.mvml pvfmkwlonenan.mvl
 pvfmkwlonenan.mvml pvfmkwlonum.mvl pvfmkwlonum.mvml pvfmkwlt.MvMl pvfmkwlt.Mvl pvfmkwltnan.MvMl pvfmkwltnan.Mvl
 pvfmkwnan.MvMl pvfmkwnan.Mvl pvfmkwne.MvMl pvfmkwne.Mvl pvfmkwnenan.MvMl pvfmkwnenan.Mvl pvfmkwnum.MvMl pvfmkwnum.Mvl
 pvfmkwupeq.mvl pvfmkwupeq.mvml pvfmkwupeqnan.mvl pvfmkwupeqnan.mvml pvfmkwupge.mvl pvfmkwupge.mvml pvfmkwupgenan.mvl
 pvfmkwupgenan.mvml pvfmkwupgt.mvl pvfmkwupgt.mvml pvfmkwupgtnan.mvl pvfmkwupgtnan.mvml pvfmkwuple.mvl pvfmkwuple.mvml
 pvfmkwuplenan.mvl pvfmkwuplenan.mvml pvfmkwuplt.mvl pvfmkwuplt.mvml pvfmkwupltnan.mvl pvfmkwupltnan.mvml
 pvfmkwupnan.mvl pvfmkwupnan.mvml pvfmkwupne.mvl pvfmkwupne.mvml pvfmkwupnenan.mvl pvfmkwupnenan.mvml pvfmkwupnum.mvl
 pvfmkwupnum.mvml pvfmsb.{ vsvvMvl vsvvl vsvvvl vvsvMvl vvsvl vvsvvl vvvvMvl vvvvl vvvvvl } pvfmul.{ vsvMvl vsvl vsvvl
 vvvMvl vvvl vvvvl } pvfnmad.{ vsvvMvl vsvvl vsvvvl vvsvMvl vvsvl vvsvvl vvvvMvl vvvvl vvvvvl } pvfnmsb.{ vsvvMvl vsvvl
 vsvvvl vvsvMvl vvsvl vvsvvl vvvvMvl vvvvl vvvvvl } pvfsub.{ vsvMvl vsvl vsvvl vvvMvl vvvl vvvvl } pvmaxs.{ vsvMvl vsvl
 vsvvl vvvMvl vvvl vvvvl } pvmins.{ vsvMvl vsvl vsvvl vvvMvl vvvl vvvvl } pvor.{ vsvMvl vsvl vsvvl vvvMvl vvvl vvvvl }
 pvrcp.vvl pvrcp.vvvl pvrsqrt.vvl pvrsqrt.vvvl pvrsqrtnex.vvl pvrsqrtnex.vvvl pvseq.vl pvseq.vvl pvseqlo.vl pvseqlo.vvl
 pvsequp.vl pvsequp.vvl pvsla.{ vvsMvl vvsl vvsvl vvvMvl vvvl vvvvl } pvsll.{ vvsMvl vvsl vvsvl vvvMvl vvvl vvvvl }
 pvsra.{ vvsMvl vvsl vvsvl vvvMvl vvvl vvvvl } pvsrl.{ vvsMvl vvsl vvsvl vvvMvl vvvl vvvvl } pvsubs.{ vsvMvl vsvl vsvvl
 vvvMvl vvvl vvvvl } pvsubu.{ vsvMvl vsvl vsvvl vvvMvl vvvl vvvvl } pvxor.{ vsvMvl vsvl vsvvl vvvMvl vvvl vvvvl }
 svm.sMs svm.sms svob tovm.sml vaddsl.{ vsvl vsvmvl vsvvl vvvl vvvmvl vvvvl } vaddswsx.{ vsvl vsvmvl vsvvl vvvl vvvmvl
 vvvvl } vaddswzx.{ vsvl vsvmvl vsvvl vvvl vvvmvl vvvvl } vaddul.{ vsvl vsvmvl vsvvl vvvl vvvmvl vvvvl } vadduw.{ vsvl
 vsvmvl vsvvl vvvl vvvmvl vvvvl } vand.{ vsvl vsvmvl vsvvl vvvl vvvmvl vvvvl } vbrdd.{ vsl vsmvl vsvl } vbrdl.{ vsl
 vsmvl vsvl } vbrds.{ vsl vsmvl vsvl } vbrdw.{ vsl vsmvl vsvl } vcmpsl.{ vsvl vsvmvl vsvvl vvvl vvvmvl vvvvl }
 vcmpswsx.{ vsvl vsvmvl vsvvl vvvl vvvmvl vvvvl } vcmpswzx.{ vsvl vsvmvl vsvvl vvvl vvvmvl vvvvl } vcmpul.{ vsvl vsvmvl
 vsvvl vvvl vvvmvl vvvvl } vcmpuw.{ vsvl vsvmvl vsvvl vvvl vvvmvl vvvvl } vcp.vvmvl vcvtdl.vvl vcvtdl.vvvl vcvtds.vvl
 vcvtds.vvvl vcvtdw.vvl vcvtdw.vvvl vcvtld.{ vvl vvmvl vvvl } vcvtldrz.{ vvl vvmvl vvvl } vcvtsd.vvl vcvtsd.vvvl
 vcvtsw.vvl vcvtsw.vvvl vcvtwdsx.{ vvl vvmvl vvvl } vcvtwdsxrz.{ vvl vvmvl vvvl } vcvtwdzx.{ vvl vvmvl vvvl }
 vcvtwdzxrz.{ vvl vvmvl vvvl } vcvtwssx.{ vvl vvmvl vvvl } vcvtwssxrz.{ vvl vvmvl vvvl } vcvtwszx.{ vvl vvmvl vvvl }
 vcvtwszxrz.{ vvl vvmvl vvvl } vdivsl.{ vsvl vsvmvl vsvvl vvsl vvsmvl vvsvl vvvl vvvmvl vvvvl } vdivswsx.{ vsvl vsvmvl
 vsvvl vvsl vvsmvl vvsvl vvvl vvvmvl vvvvl } vdivswzx.{ vsvl vsvmvl vsvvl vvsl vvsmvl vvsvl vvvl vvvmvl vvvvl } vdivul.{
 vsvl vsvmvl vsvvl vvsl vvsmvl vvsvl vvvl vvvmvl vvvvl } vdivuw.{ vsvl vsvmvl vsvvl vvsl vvsmvl vvsvl vvvl vvvmvl vvvvl
 } veqv.{ vsvl vsvmvl vsvvl vvvl vvvmvl vvvvl } vex.vvmvl vfaddd.{ vsvl vsvmvl vsvvl vvvl vvvmvl vvvvl } vfadds.{ vsvl
 vsvmvl vsvvl vvvl vvvmvl vvvvl } vfcmpd.{ vsvl vsvmvl vsvvl vvvl vvvmvl vvvvl } vfcmps.{ vsvl vsvmvl vsvvl vvvl vvvmvl
 vvvvl } vfdivd.{ vsvl vsvmvl vsvvl vvvl vvvmvl vvvvl } vfdivs.{ vsvl vsvmvl vsvvl vvvl vvvmvl vvvvl } vfmadd.{ vsvvl
 vsvvmvl vsvvvl vvsvl vvsvmvl vvsvvl vvvvl vvvvmvl vvvvvl } vfmads.{ vsvvl vsvvmvl vsvvvl vvsvl vvsvmvl vvsvvl vvvvl
 vvvvmvl vvvvvl } vfmaxd.{ vsvl vsvmvl vsvvl vvvl vvvmvl vvvvl } vfmaxs.{ vsvl vsvmvl vsvvl vvvl vvvmvl vvvvl } vfmind.{
 vsvl vsvmvl vsvvl vvvl vvvmvl vvvvl } vfmins.{ vsvl vsvmvl vsvvl vvvl vvvmvl vvvvl } vfmkdeq.mvl vfmkdeq.mvml
 vfmkdeqnan.mvl vfmkdeqnan.mvml vfmkdge.mvl vfmkdge.mvml vfmkdgenan.mvl vfmkdgenan.mvml vfmkdgt.mvl vfmkdgt.mvml
 vfmkdgtnan.mvl vfmkdgtnan.mvml vfmkdle.mvl vfmkdle.mvml vfmkdlenan.mvl vfmkdlenan.mvml vfmkdlt.mvl vfmkdlt.mvml
 vfmkdltnan.mvl vfmkdltnan.mvml vfmkdnan.mvl vfmkdnan.mvml vfmkdne.mvl vfmkdne.mvml vfmkdnenan.mvl vfmkdnenan.mvml
 vfmkdnum.mvl vfmkdnum.mvml vfmklaf.ml vfmklat.ml vfmkleq.mvl vfmkleq.mvml vfmkleqnan.mvl vfmkleqnan.mvml vfmklge.mvl
 vfmklge.mvml vfmklgenan.mvl vfmklgenan.mvml vfmklgt.mvl vfmklgt.mvml vfmklgtnan.mvl vfmklgtnan.mvml vfmklle.mvl
 vfmklle.mvml vfmkllenan.mvl vfmkllenan.mvml vfmkllt.mvl vfmkllt.mvml vfmklltnan.mvl vfmklltnan.mvml vfmklnan.mvl
 vfmklnan.mvml vfmklne.mvl vfmklne.mvml vfmklnenan.mvl vfmklnenan.mvml vfmklnum.mvl vfmklnum.mvml vfmkseq.mvl
 vfmkseq.mvml vfmkseqnan.mvl vfmkseqnan.mvml vfmksge.mvl vfmksge.mvml vfmksgenan.mvl vfmksgenan.mvml vfmksgt.mvl
 vfmksgt.mvml vfmksgtnan.mvl vfmksgtnan.mvml vfmksle.mvl vfmksle.mvml vfmkslenan.mvl vfmkslenan.mvml vfmkslt.mvl
 vfmkslt.mvml vfmksltnan.mvl vfmksltnan.mvml vfmksnan.mvl vfmksnan.mvml vfmksne.mvl vfmksne.mvml vfmksnenan.mvl
 vfmksnenan.mvml vfmksnum.mvl vfmksnum.mvml vfmkweq.mvl vfmkweq.mvml vfmkweqnan.mvl vfmkweqnan.mvml vfmkwge.mvl
 vfmkwge.mvml vfmkwgenan.mvl vfmkwgenan.mvml vfmkwgt.mvl vfmkwgt.mvml vfmkwgtnan.mvl vfmkwgtnan.mvml vfmkwle.mvl
 vfmkwle.mvml vfmkwlenan.mvl vfmkwlenan.mvml vfmkwlt.mvl vfmkwlt.mvml vfmkwltnan.mvl vfmkwltnan.mvml vfmkwnan.mvl
 vfmkwnan.mvml vfmkwne.mvl vfmkwne.mvml vfmkwnenan.mvl vfmkwnenan.mvml vfmkwnum.mvl vfmkwnum.mvml vfmsbd.{ vsvvl vsvvmvl
 vsvvvl vvsvl vvsvmvl vvsvvl vvvvl vvvvmvl vvvvvl } vfmsbs.{ vsvvl vsvvmvl vsvvvl vvsvl vvsvmvl vvsvvl vvvvl vvvvmvl
 vvvvvl } vfmuld.{ vsvl vsvmvl vsvvl vvvl vvvmvl vvvvl } vfmuls.{ vsvl vsvmvl vsvvl vvvl vvvmvl vvvvl } vfnmadd.{ vsvvl
 vsvvmvl vsvvvl vvsvl vvsvmvl vvsvvl vvvvl vvvvmvl vvvvvl } vfnmads.{ vsvvl vsvvmvl vsvvvl vvsvl vvsvmvl vvsvvl vvvvl
 vvvvmvl vvvvvl } vfnmsbd.{ vsvvl vsvvmvl vsvvvl vvsvl vvsvmvl vvsvvl vvvvl vvvvmvl vvvvvl } vfnmsbs.{ vsvvl vsvvmvl
 vsvvvl vvsvl vvsvmvl vvsvvl vvvvl vvvvmvl vvvvvl } vfrmaxdfst.vvl vfrmaxdfst.vvvl vfrmaxdlst.vvl vfrmaxdlst.vvvl
 vfrmaxsfst.vvl vfrmaxsfst.vvvl vfrmaxslst.vvl vfrmaxslst.vvvl vfrmindfst.vvl vfrmindfst.vvvl vfrmindlst.vvl
 vfrmindlst.vvvl vfrminsfst.vvl vfrminsfst.vvvl vfrminslst.vvl vfrminslst.vvvl vfsqrtd.vvl vfsqrtd.vvvl vfsqrts.vvl
 vfsqrts.vvvl vfsubd.{ vsvl vsvmvl vsvvl vvvl vvvmvl vvvvl } vfsubs.{ vsvl vsvmvl vsvvl vvvl vvvmvl vvvvl } vfsumd.vvl
 vfsumd.vvml vfsums.vvl vfsums.vvml vgt.{ vvssl vvssml vvssmvl vvssvl } vgtlsx.{ vvssl vvssml vvssmvl vvssvl }
 vgtlsxnc.{ vvssl vvssml vvssmvl vvssvl } vgtlzx.{ vvssl vvssml vvssmvl vvssvl } vgtlzxnc.{ vvssl vvssml vvssmvl vvssvl
 } vgtnc.{ vvssl vvssml vvssmvl vvssvl } vgtu.{ vvssl vvssml vvssmvl vvssvl } vgtunc.{ vvssl vvssml vvssmvl vvssvl }
 vld.vssl vld.vssvl vld2d.vssl vld2d.vssvl vld2dnc.vssl vld2dnc.vssvl vldl2dsx.vssl vldl2dsx.vssvl vldl2dsxnc.vssl
 vldl2dsxnc.vssvl vldl2dzx.vssl vldl2dzx.vssvl vldl2dzxnc.vssl vldl2dzxnc.vssvl vldlsx.vssl vldlsx.vssvl vldlsxnc.vssl
 vldlsxnc.vssvl vldlzx.vssl vldlzx.vssvl vldlzxnc.vssl vldlzxnc.vssvl vldnc.vssl vldnc.vssvl vldu.vssl vldu.vssvl
 vldu2d.vssl vldu2d.vssvl vldu2dnc.vssl vldu2dnc.vssvl vldunc.vssl vldunc.vssvl vmaxsl.{ vsvl vsvmvl vsvvl vvvl vvvmvl
 vvvvl } vmaxswsx.{ vsvl vsvmvl vsvvl vvvl vvvmvl vvvvl } vmaxswzx.{ vsvl vsvmvl vsvvl vvvl vvvmvl vvvvl } vminsl.{ vsvl
 vsvmvl vsvvl vvvl vvvmvl vvvvl } vminswsx.{ vsvl vsvmvl vsvvl vvvl vvvmvl vvvvl } vminswzx.{ vsvl vsvmvl vsvvl vvvl
 vvvmvl vvvvl } vmrg.{ vsvml vsvmvl vvvml vvvmvl } vmrgw.{ vsvMl vsvMvl vvvMl vvvMvl } vmulsl.{ vsvl vsvmvl vsvvl vvvl
 vvvmvl vvvvl } vmulslw.{ vsvl vsvvl vvvl vvvvl } vmulswsx.{ vsvl vsvmvl vsvvl vvvl vvvmvl vvvvl } vmulswzx.{ vsvl
 vsvmvl vsvvl vvvl vvvmvl vvvvl } vmulul.{ vsvl vsvmvl vsvvl vvvl vvvmvl vvvvl } vmuluw.{ vsvl vsvmvl vsvvl vvvl vvvmvl
 vvvvl } vmv.{ vsvl vsvmvl vsvvl } vor.{ vsvl vsvmvl vsvvl vvvl vvvmvl vvvvl } vrand.vvl vrand.vvml vrcpd.vvl vrcpd.vvvl
 vrcps.vvl vrcps.vvvl vrmaxslfst.vvl vrmaxslfst.vvvl vrmaxsllst.vvl vrmaxsllst.vvvl vrmaxswfstsx.vvl vrmaxswfstsx.vvvl
 vrmaxswfstzx.vvl vrmaxswfstzx.vvvl vrmaxswlstsx.vvl vrmaxswlstsx.vvvl vrmaxswlstzx.vvl vrmaxswlstzx.vvvl vrminslfst.vvl
 vrminslfst.vvvl vrminsllst.vvl vrminsllst.vvvl vrminswfstsx.vvl vrminswfstsx.vvvl vrminswfstzx.vvl vrminswfstzx.vvvl
 vrminswlstsx.vvl vrminswlstsx.vvvl vrminswlstzx.vvl vrminswlstzx.vvvl vror.vvl vror.vvml vrsqrtd.vvl vrsqrtd.vvvl
 vrsqrtdnex.vvl vrsqrtdnex.vvvl vrsqrts.vvl vrsqrts.vvvl vrsqrtsnex.vvl vrsqrtsnex.vvvl vrxor.vvl vrxor.vvml vsc.vvssl
 vsc.vvssml vscl.vvssl vscl.vvssml vsclnc.vvssl vsclnc.vvssml vsclncot.vvssl vsclncot.vvssml vsclot.vvssl vsclot.vvssml
 vscnc.vvssl vscnc.vvssml vscncot.vvssl vscncot.vvssml vscot.vvssl vscot.vvssml vscu.vvssl vscu.vvssml vscunc.vvssl
 vscunc.vvssml vscuncot.vvssl vscuncot.vvssml vscuot.vvssl vscuot.vvssml vseq.vl vseq.vvl vsfa.{ vvssl vvssmvl vvssvl }
 vshf.vvvsl vshf.vvvsvl vslal.{ vvsl vvsmvl vvsvl vvvl vvvmvl vvvvl } vslawsx.{ vvsl vvsmvl vvsvl vvvl vvvmvl vvvvl }
 vslawzx.{ vvsl vvsmvl vvsvl vvvl vvvmvl vvvvl } vsll.{ vvsl vvsmvl vvsvl vvvl vvvmvl vvvvl } vsral.{ vvsl vvsmvl vvsvl
 vvvl vvvmvl vvvvl } vsrawsx.{ vvsl vvsmvl vvsvl vvvl vvvmvl vvvvl } vsrawzx.{ vvsl vvsmvl vvsvl vvvl vvvmvl vvvvl }
 vsrl.{ vvsl vvsmvl vvsvl vvvl vvvmvl vvvvl } vst.vssl vst.vssml vst2d.vssl vst2d.vssml vst2dnc.vssl vst2dnc.vssml
 vst2dncot.vssl vst2dncot.vssml vst2dot.vssl vst2dot.vssml vstl.vssl vstl.vssml vstl2d.vssl vstl2d.vssml vstl2dnc.vssl
 vstl2dnc.vssml vstl2dncot.vssl vstl2dncot.vssml vstl2dot.vssl vstl2dot.vssml vstlnc.vssl vstlnc.vssml vstlncot.vssl
 vstlncot.vssml vstlot.vssl vstlot.vssml vstnc.vssl vstnc.vssml vstncot.vssl vstncot.vssml vstot.vssl vstot.vssml
 vstu.vssl vstu.vssml vstu2d.vssl vstu2d.vssml vstu2dnc.vssl vstu2dnc.vssml vstu2dncot.vssl vstu2dncot.vssml
 vstu2dot.vssl vstu2dot.vssml vstunc.vssl vstunc.vssml vstuncot.vssl vstuncot.vssml vstuot.vssl vstuot.vssml vsubsl.{
 vsvl vsvmvl vsvvl vvvl vvvmvl vvvvl } vsubswsx.{ vsvl vsvmvl vsvvl vvvl vvvmvl vvvvl } vsubswzx.{ vsvl vsvmvl vsvvl
 vvvl vvvmvl vvvvl } vsubul.{ vsvl vsvmvl vsvvl vvvl vvvmvl vvvvl } vsubuw.{ vsvl vsvmvl vsvvl vvvl vvvmvl vvvvl }
 vsuml.vvl vsuml.vvml vsumwsx.vvl vsumwsx.vvml vsumwzx.vvl vsumwzx.vvml vxor.{ vsvl vsvmvl vsvvl vvvl vvvmvl vvvvl }
 xorm.MMM xorm.mmm }
15-23: vl.{ fencec.s fencei fencem.s fidcr.sss lcr.sss pvbrv.{ vvMvl vvl vvvl } pvbrvlo.{ vvl vvmvl vvvl } pvbrvup.{ vvl
 vvmvl vvvl } pvldz.{ vvMvl vvl vvvl } pvldzlo.{ vvl vvmvl vvvl } pvldzup.{ vvl vvmvl vvvl } pvpcnt.{ vvMvl vvl vvvl }
 pvpcntlo.{ vvl vvmvl vvvl } pvpcntup.{ vvl vvmvl vvvl } scr.sss tscr.ssss vbrv.{ vvl vvmvl vvvl } vldz.{ vvl vvmvl vvvl
 } vpcnt.{ vvl vvmvl vvvl } }
""",
    "wasm": """
10-11: widen.{ high.signed* high.unsigned* low.signed* low.unsigned* }
10-12: qfma* qfms*
10-23: avgr.unsigned* dot narrow.signed* narrow.unsigned* swizzle tls.align* tls.base trunc.signed* trunc.unsigned*
11-12: ceil* floor* nearest* trunc*
11-12+: pmax* pmin*
11-23: bitmask* shuffle
12-12: convert.low.signed convert.low.unsigned demote.zero eq extmul.{ high.signed* high.unsigned* low.signed*
 low.unsigned* } load16.lane load32.lane load32.zero load64.lane load64.zero load8.lane popcnt prefetch.nt prefetch.t
 promote.low q15mulr.saturate.signed signselect* store16.lane store32.lane store64.lane store8.lane
 trunc.saturate.zero.signed trunc.saturate.zero.unsigned widen.{ high.signed high.unsigned low.signed low.unsigned }
12-23: catch extadd.pairwise.signed* extadd.pairwise.unsigned* memory.atomic.{ notify wait32 wait64 } rethrow
13-19: sub.sat.signed* sub.sat.unsigned*
13-23: q15mulr.sat.signed
14-14: relaxed.trunc.zero.signed relaxed.trunc.zero.unsigned
14-15+: fma* fms* laneselect*
14-22: ref.null.extern ref.null.func table.{ fill.externref fill.funcref grow.externref grow.funcref }
14-23: pmax* pmin* relaxed.{ max* min* swizzle trunc.signed trunc.unsigned } table.copy table.size
15-15+: dot.i8x16.i7x16.add.signed dot.i8x16.i7x16.signed
15-22: ref.is_null.extern ref.is_null.func
15-23: relaxed.{ q15mulr.signed trunc.signed.zero trunc.unsigned.zero }
16-22: table.{ get.externref get.funcref set.externref set.funcref }
16-23: relaxed.{ dot.{ bf16x8.add.f32 i8x16.i7x16.add.signed i8x16.i7x16.signed } laneselect* madd* nmadd* }
19-23: extract.lane.f16x8 loadf16.f32 ref.is_null.exn ref.null.exn splat.f16x8 storef16.f32 table.{ fill.exnref
 get.exnref grow.exnref set.exnref }
20-23: replace.lane.f16x8
22-23: ref.test.func
23-23: funcref.to_ptr ptr.to_funcref ref.{ is_null.extern is_null.func null.extern null.func } table.{ fill.externref
 fill.funcref get.externref get.funcref grow.externref grow.funcref set.externref set.funcref }
5-23: throw
5-7: current.memory* grow.memory*
5-8+: rethrow
7-23: get.ehselector get.exception lsda memory.grow* memory.size*
7-7: landingpad.index mem.grow* mem.size*
7-8+: catch
8-11: atomic.{ notify wait.i32 wait.i64 }
8-12: sub.saturate.signed* sub.saturate.unsigned*
8-23: alltrue* anytrue* bitselect* landingpad.index trunc.saturate.signed* trunc.saturate.unsigned*
9-10: data.drop memory.init
9-11: extract.exception rethrow.in.catch
9-23: tls.size*
""",
    "x86": """
11-23: fma.vfmaddsub.{ pd pd.256 ps ps.256 } ldtilecfg serialize sttilecfg tdpbf16ps tdpbssd tdpbsud tdpbusd tdpbuud
 tileloadd64 tileloaddt164 tilerelease tilestored64 tilezero xresldtrk xsusldtrk
12-23: aesdec128kl aesdec256kl aesdecwide128kl aesdecwide256kl aesenc128kl aesenc256kl aesencwide128kl aesencwide256kl
 avx512.mask.cmp.{ pd.{ 128 256 512 } ps.{ 128 256 512 } } clui encodekey128 encodekey256 loadiwkey senduipi stui
 tdpbssd.internal testui tileloadd64.internal tilestored64.internal tilezero.internal
13-23: ldtilecfg.internal tdpbf16ps.internal tdpbsud.internal tdpbusd.internal tdpbuud.internal tileloaddt164.internal
14-23: avx512fp16.{ add.ph.512 div.ph.512 fpclass.ph.{ 128 256 512 } mask.{ add.sh.round cmp.{ ph.{ 128 256 512 } sh }
 div.sh.round fpclass.sh getexp.{ ph.{ 128 256 512 } sh } getmant.{ ph.{ 128 256 512 } sh } max.sh.round min.sh.round
 mul.sh.round rcp.{ ph.{ 128 256 512 } sh } reduce.{ ph.{ 128 256 512 } sh } rndscale.{ ph.{ 128 256 512 } sh } rsqrt.{
 ph.{ 128 256 512 } sh } scalef.{ ph.{ 128 256 512 } sh } sqrt.sh sub.sh.round vcvtdq2ph.128 vcvtpd2ph.{ 128 256 512 }
 vcvtph2dq.{ 128 256 512 } vcvtph2pd.{ 128 256 512 } vcvtph2psx.{ 128 256 512 } vcvtph2qq.{ 128 256 512 } vcvtph2udq.{
 128 256 512 } vcvtph2uqq.{ 128 256 512 } vcvtph2uw.{ 128 256 512 } vcvtph2w.{ 128 256 512 } vcvtps2phx.{ 128 256 512 }
 vcvtqq2ph.128 vcvtqq2ph.256 vcvtsd2sh.round vcvtsh2sd.round vcvtsh2ss.round vcvtss2sh.round vcvttph2dq.{ 128 256 512 }
 vcvttph2qq.{ 128 256 512 } vcvttph2udq.{ 128 256 512 } vcvttph2uqq.{ 128 256 512 } vcvttph2uw.{ 128 256 512 }
 vcvttph2w.{ 128 256 512 } vcvtudq2ph.128 vcvtuqq2ph.128 vcvtuqq2ph.256 vfcmadd.{ cph.{ 128 256 512 } csh } vfcmul.{
 cph.{ 128 256 512 } csh } vfmadd.{ cph.{ 128 256 512 } csh } vfmul.{ cph.{ 128 256 512 } csh } } maskz.{ vfcmadd.{
 cph.{ 128 256 512 } csh } vfmadd.{ cph.{ 128 256 512 } csh } } max.ph.{ 128 256 512 } min.ph.{ 128 256 512 } mul.ph.512
 sqrt.ph.512 sub.ph.512 vcomi.sh vcvtsh2si32 vcvtsh2si64 vcvtsh2usi32 vcvtsh2usi64 vcvtsi2sh vcvtsi642sh vcvttsh2si32
 vcvttsh2si64 vcvttsh2usi32 vcvttsh2usi64 vcvtusi2sh vcvtusi642sh vfmadd.f16 vfmadd.ph.512 vfmaddsub.ph.{ 128 256 512 }
 } cast.tile.to.vector* cast.vector.to.tile*
15-23: atomic.{ btc* btr* bts* } rdpru
16-21+: avx2.{ vpdpbssd.128 vpdpbssd.256 vpdpbssds.128 vpdpbssds.256 vpdpbsud.128 vpdpbsud.256 vpdpbsuds.128
 vpdpbsuds.256 vpdpbuud.128 vpdpbuud.256 vpdpbuuds.128 vpdpbuuds.256 }
16-23: aadd32 aadd64 aand32 aand64 aor32 aor64 atomic.{ add.cc* and.cc* btc.rm* btr.rm* bts.rm* or.cc* sub.cc* xor.cc* }
 avx512bf16.{ cvtne2ps2bf16.{ 128 256 512 } cvtneps2bf16.256 cvtneps2bf16.512 dpbf16ps.{ 128 256 512 }
 mask.cvtneps2bf16.128 } axor32 axor64 cmpccxadd32 cmpccxadd64 tdpfp16ps tdpfp16ps.internal vbcstnebf162ps128
 vbcstnebf162ps256 vbcstnesh2ps128 vbcstnesh2ps256 vcvtneebf162ps128 vcvtneebf162ps256 vcvtneeph2ps128 vcvtneeph2ps256
 vcvtneobf162ps128 vcvtneobf162ps256 vcvtneoph2ps128 vcvtneoph2ps256 vcvtneps2bf16128 vcvtneps2bf16256
17-21+: avx2.{ vpdpwsud.128 vpdpwsud.256 vpdpwsuds.128 vpdpwsuds.256 vpdpwusd.128 vpdpwusd.256 vpdpwusds.128
 vpdpwusds.256 vpdpwuud.128 vpdpwuud.256 vpdpwuuds.128 vpdpwuuds.256 }
17-23: tcmmimfp16ps tcmmimfp16ps.internal tcmmrlfp16ps tcmmrlfp16ps.internal vsha512msg1 vsha512msg2 vsha512rnds2
 vsm3msg1 vsm3msg2 vsm3rnds2 vsm4key4128 vsm4key4256 vsm4rnds4128 vsm4rnds4256
18-23: urdmsr uwrmsr
20-20: avx10.{ mask.{ vcmppd256 vcmpph256 vcmpps256 vcvt2ps2phx.256 vcvtpd2dq256 vcvtpd2ph256 vcvtpd2ps256 vcvtpd2qq256
 vcvtpd2udq256 vcvtpd2uqq256 vcvtph2dq256 vcvtph2ibs256 vcvtph2iubs256 vcvtph2pd256 vcvtph2psx256 vcvtph2qq256
 vcvtph2udq256 vcvtph2uqq256 vcvtph2uw256 vcvtph2w256 vcvtps2dq256 vcvtps2ibs256 vcvtps2iubs256 vcvtps2pd256
 vcvtps2ph256 vcvtps2phx256 vcvtps2qq256 vcvtps2udq256 vcvtps2uqq256 vcvttpd2dq256 vcvttpd2dqs.round.256 vcvttpd2qq256
 vcvttpd2qqs.round.256 vcvttpd2udq256 vcvttpd2udqs.round.256 vcvttpd2uqq256 vcvttpd2uqqs.round.256 vcvttph2dq256
 vcvttph2ibs256 vcvttph2iubs256 vcvttph2qq256 vcvttph2udq256 vcvttph2uqq256 vcvttph2uw256 vcvttph2w256 vcvttps2dq256
 vcvttps2dqs.round.256 vcvttps2ibs256 vcvttps2iubs256 vcvttps2qq256 vcvttps2qqs.round.256 vcvttps2udq256
 vcvttps2udqs.round.256 vcvttps2uqq256 vcvttps2uqqs.round.256 vfcmaddcph256 vfcmulcph256 vfixupimmpd256 vfixupimmps256
 vfmaddcph256 vfmulcph256 vgetexppd256 vgetexpph256 vgetexpps256 vgetmantpd256 vgetmantph256 vgetmantps256
 vminmaxpd256.round vminmaxph256.round vminmaxps256.round vrangepd256 vrangeps256 vreducepd256 vreduceph256 vreduceps256
 vrndscalepd256 vrndscaleph256 vrndscaleps256 vscalefpd256 vscalefph256 vscalefps256 } maskz.{ vfcmaddcph256
 vfixupimmpd256 vfixupimmps256 vfmaddcph256 } vdivpd256 vdivph256 vdivps256 vfmaddpd256 vfmaddph256 vfmaddps256
 vfmaddsubpd256 vfmaddsubph256 vfmaddsubps256 vmaxpd256 vmaxph256 vmaxps256 vminpd256 vminph256 vminps256 vmulpd256
 vmulph256 vmulps256 vsqrtpd256 vsqrtph256 vsqrtps256 vsubpd256 vsubph256 vsubps256 }
20-21: t2rpntlvwz0 t2rpntlvwz0.internal t2rpntlvwz0rs t2rpntlvwz0rs.internal t2rpntlvwz0rst1 t2rpntlvwz0rst1.internal
 t2rpntlvwz0t1 t2rpntlvwz0t1.internal t2rpntlvwz1 t2rpntlvwz1.internal t2rpntlvwz1rs t2rpntlvwz1rs.internal
 t2rpntlvwz1rst1 t2rpntlvwz1rst1.internal t2rpntlvwz1t1 t2rpntlvwz1t1.internal tconjtcmmimfp16ps
 tconjtcmmimfp16ps.internal tconjtfp16 tconjtfp16.internal ttcmmimfp16ps ttcmmimfp16ps.internal ttcmmrlfp16ps
 ttcmmrlfp16ps.internal ttdpbf16ps ttdpbf16ps.internal ttdpfp16ps ttdpfp16ps.internal ttmmultf32ps ttmmultf32ps.internal
 ttransposed ttransposed.internal
20-21+: avx10.{ vpdpbssd.512 vpdpbssds.512 vpdpbsud.512 vpdpbsuds.512 vpdpbuud.512 vpdpbuuds.512 vpdpwsud.512
 vpdpwsuds.512 vpdpwusd.512 vpdpwusds.512 vpdpwuud.512 vpdpwuuds.512 }
20-22: tmmultf32ps tmmultf32ps.internal
20-23: avx10.{ fpclass.bf16.{ 128 256 512 } mask.{ getexp.bf16.{ 128 256 512 } getmant.bf16.{ 128 256 512 } rcp.bf16.{
 128 256 512 } reduce.bf16.{ 128 256 512 } rndscale.bf16.{ 128 256 512 } rsqrt.bf16.{ 128 256 512 } scalef.bf16.{ 128
 256 512 } vcvt2ps2phx.128 vcvt2ps2phx.512 vcvtbiasph2bf8128 vcvtbiasph2bf8256 vcvtbiasph2bf8512 vcvtbiasph2bf8s128
 vcvtbiasph2bf8s256 vcvtbiasph2bf8s512 vcvtbiasph2hf8128 vcvtbiasph2hf8256 vcvtbiasph2hf8512 vcvtbiasph2hf8s128
 vcvtbiasph2hf8s256 vcvtbiasph2hf8s512 vcvthf82ph128 vcvthf82ph256 vcvthf82ph512 vcvtph2bf8128 vcvtph2bf8256
 vcvtph2bf8512 vcvtph2bf8s128 vcvtph2bf8s256 vcvtph2bf8s512 vcvtph2hf8128 vcvtph2hf8256 vcvtph2hf8512 vcvtph2hf8s128
 vcvtph2hf8s256 vcvtph2hf8s512 vcvtph2ibs128 vcvtph2ibs512 vcvtph2iubs128 vcvtph2iubs512 vcvtps2ibs128 vcvtps2ibs512
 vcvtps2iubs128 vcvtps2iubs512 vcvttpd2dqs.128 vcvttpd2dqs.round.512 vcvttpd2qqs.128 vcvttpd2qqs.round.512
 vcvttpd2udqs.128 vcvttpd2udqs.round.512 vcvttpd2uqqs.128 vcvttpd2uqqs.round.512 vcvttph2ibs128 vcvttph2ibs512
 vcvttph2iubs128 vcvttph2iubs512 vcvttps2dqs.128 vcvttps2dqs.round.512 vcvttps2ibs128 vcvttps2ibs512 vcvttps2iubs128
 vcvttps2iubs512 vcvttps2qqs.128 vcvttps2qqs.round.512 vcvttps2udqs.128 vcvttps2udqs.round.512 vcvttps2uqqs.128
 vcvttps2uqqs.round.512 vminmaxpd.round vminmaxpd128 vminmaxph.round vminmaxph128 vminmaxps.round vminmaxps128
 vminmaxsd.round vminmaxsh.round vminmaxss.round } vaddbf16128 vaddbf16256 vaddbf16512 vaddpd256 vaddph256 vaddps256
 vcomisbf16eq vcomisbf16ge vcomisbf16gt vcomisbf16le vcomisbf16lt vcomisbf16neq vcvt2ph2bf8128 vcvt2ph2bf8256
 vcvt2ph2bf8512 vcvt2ph2bf8s128 vcvt2ph2bf8s256 vcvt2ph2bf8s512 vcvt2ph2hf8128 vcvt2ph2hf8256 vcvt2ph2hf8512
 vcvt2ph2hf8s128 vcvt2ph2hf8s256 vcvt2ph2hf8s512 vcvtbf162ibs128 vcvtbf162ibs256 vcvtbf162ibs512 vcvtbf162iubs128
 vcvtbf162iubs256 vcvtbf162iubs512 vcvttbf162ibs128 vcvttbf162ibs256 vcvttbf162ibs512 vcvttbf162iubs128
 vcvttbf162iubs256 vcvttbf162iubs512 vcvttsd2sis vcvttsd2sis64 vcvttsd2usis vcvttsd2usis64 vcvttss2sis vcvttss2sis64
 vcvttss2usis vcvttss2usis64 vdivbf16128 vdivbf16256 vdivbf16512 vdpphps.{ 128 256 512 } vfmadd132bf16128
 vfmadd132bf16256 vfmadd132bf16512 vfmadd213bf16128 vfmadd213bf16256 vfmadd231bf16128 vfmadd231bf16256 vfmadd231bf16512
 vfmsub132bf16128 vfmsub132bf16256 vfmsub132bf16512 vfmsub213bf16128 vfmsub213bf16256 vfmsub213bf16512 vfmsub231bf16128
 vfmsub231bf16256 vfmsub231bf16512 vfnmadd132bf16128 vfnmadd132bf16256 vfnmadd132bf16512 vfnmadd213bf16128
 vfnmadd213bf16256 vfnmadd213bf16512 vfnmadd231bf16128 vfnmadd231bf16256 vfnmadd231bf16512 vfnmsub132bf16128
 vfnmsub132bf16256 vfnmsub132bf16512 vfnmsub213bf16128 vfnmsub213bf16256 vfnmsub213bf16512 vfnmsub231bf16128
 vfnmsub231bf16256 vfnmsub231bf16512 vmaxbf16128 vmaxbf16256 vmaxbf16512 vminbf16128 vminbf16256 vminbf16512
 vminmaxbf16128 vminmaxbf16256 vminmaxbf16512 vminmaxpd128 vminmaxpd256 vminmaxph128 vminmaxph256 vminmaxps128
 vminmaxps256 vmovrsb128 vmovrsb256 vmovrsb512 vmovrsd128 vmovrsd256 vmovrsd512 vmovrsq128 vmovrsq256 vmovrsq512
 vmovrsw128 vmovrsw256 vmovrsw512 vmpsadbw.512 vmulbf16128 vmulbf16256 vmulbf16512 vsubbf16128 vsubbf16256 vsubbf16512 }
 mmx.{ maskmovq movnt.dq packssdw packsswb packuswb padd.{ b d q w } padds.b padds.w paddus.b paddus.w palignr.b pand
 pandn pavg.b pavg.w pcmpeq.{ b d w } pcmpgt.{ b d w } pextr.w pinsr.w pmadd.wd pmaxs.w pmaxu.b pmins.w pminu.b pmovmskb
 pmulh.w pmulhu.w pmull.w pmulu.dq por psad.bw psll.{ d q w } pslli.{ d q w } psra.d psra.w psrai.d psrai.w psrl.{ d q w
 } psrli.{ d q w } psub.{ b d q w } psubs.b psubs.w psubus.b psubus.w punpckhbw punpckhdq punpckhwd punpcklbw punpckldq
 punpcklwd pxor } movrsdi movrshi movrsqi movrssi prefetchrs sse.{ cvtpd2pi cvtpi2pd cvtpi2ps cvtps2pi cvttpd2pi
 cvttps2pi pshuf.w } ssse3.{ pabs.{ b d w } phadd.{ d sw w } phsub.{ d sw w } pmadd.ub.sw pmul.hr.sw pshuf.b psign.{ b d
 w } } tcvtrowd2ps tcvtrowd2ps.internal tcvtrowps2bf16h tcvtrowps2bf16h.internal tcvtrowps2bf16l
 tcvtrowps2bf16l.internal tcvtrowps2phh tcvtrowps2phh.internal tcvtrowps2phl tcvtrowps2phl.internal tdpbf8ps
 tdpbf8ps.internal tdpbhf8ps tdpbhf8ps.internal tdphbf8ps tdphbf8ps.internal tdphf8ps tdphf8ps.internal tileloaddrs64
 tileloaddrs64.internal tileloaddrst164 tileloaddrst164.internal tilemovrow tilemovrow.internal vsm4key4512 vsm4rnds4512
21-23: avx10.mask.{ vcvt2ps2phx.256 vcvtph2ibs256 vcvtph2iubs256 vcvtps2ibs256 vcvtps2iubs256 vcvttpd2dqs.256
 vcvttpd2qqs.256 vcvttpd2udqs.256 vcvttpd2uqqs.256 vcvttph2ibs256 vcvttph2iubs256 vcvttps2dqs.256 vcvttps2ibs256
 vcvttps2iubs256 vcvttps2qqs.256 vcvttps2udqs.256 vcvttps2uqqs.256 vminmaxpd256 vminmaxph256 vminmaxps256 }
22-23: avx10.{ vpdpbssd.512 vpdpbssds.512 vpdpbsud.512 vpdpbsuds.512 vpdpbuud.512 vpdpbuuds.512 vpdpwsud.512
 vpdpwsuds.512 vpdpwusd.512 vpdpwusds.512 vpdpwuud.512 vpdpwuuds.512 } avx2.{ vpdpbssd.128 vpdpbssd.256 vpdpbssds.128
 vpdpbssds.256 vpdpbsud.128 vpdpbsud.256 vpdpbsuds.128 vpdpbsuds.256 vpdpbuud.128 vpdpbuud.256 vpdpbuuds.128
 vpdpbuuds.256 vpdpwsud.128 vpdpwsud.256 vpdpwsuds.128 vpdpwsuds.256 vpdpwusd.128 vpdpwusd.256 vpdpwusds.128
 vpdpwusds.256 vpdpwuud.128 vpdpwuud.256 vpdpwuuds.128 vpdpwuuds.256 } avx512.{ vpdpbusd.{ 128 256 512 } vpdpbusds.{ 128
 256 512 } vpdpwssd.{ 128 256 512 } vpdpwssds.{ 128 256 512 } } tcvtrowd2psi tcvtrowps2bf16hi tcvtrowps2bf16li
 tcvtrowps2phhi tcvtrowps2phli tilemovrowi
23-23: avx512.{ vbmacor.v16hi vbmacor.v32hi vbmacxor.v16hi vbmacxor.v32hi }
5-10+: avx512.mask.vcvtph2ps.128 avx512.mask.vcvtph2ps.256 vcvtph2ps.128 vcvtph2ps.256
5-18: 3dnow.{ pavgusb pf2id pfacc pfadd pfcmpeq pfcmpge pfcmpgt pfmax pfmin pfmul pfrcp pfrcpit1 pfrcpit2 pfrsqit1
 pfrsqrt pfsub pfsubr pi2fd pmulhrw } 3dnowa.{ pf2iw pfnacc pfpnacc pi2fw pswapd } avx512.{ exp2.pd exp2.ps gatherpf.{
 dpd.512 dps.512 qpd.512 qps.512 } rcp28.{ pd ps sd ss } rsqrt28.{ pd ps sd ss } scatterpf.{ dpd.512 dps.512 qpd.512
 qps.512 } } mmx.femms
5-19+: mmx.{ maskmovq movnt.dq packssdw packsswb packuswb padd.{ b d q w } padds.b padds.w paddus.b paddus.w palignr.b
 pand pandn pavg.b pavg.w pcmpeq.{ b d w } pcmpgt.{ b d w } pextr.w pinsr.w pmadd.wd pmaxs.w pmaxu.b pmins.w pminu.b
 pmovmskb pmulh.w pmulhu.w pmull.w pmulu.dq por psad.bw psll.{ d q w } pslli.{ d q w } psra.d psra.w psrai.d psrai.w
 psrl.{ d q w } psrli.{ d q w } psub.{ b d q w } psubs.b psubs.w psubus.b psubus.w punpckhbw punpckhdq punpckhwd
 punpcklbw punpckldq punpcklwd pxor } sse.{ cvtpd2pi cvtpi2pd cvtpi2ps cvtps2pi cvttpd2pi cvttps2pi pshuf.w } ssse3.{
 pabs.{ b d w } phadd.{ d sw w } phsub.{ d sw w } pmadd.ub.sw pmul.hr.sw pshuf.b psign.{ b d w } }
5-22+: bmi.{ pdep.32 pdep.64 pext.32 pext.64 }
5-23: aesni.{ aesdec aesdeclast aesenc aesenclast aesimc aeskeygenassist } avx.{ addsub.pd.256 addsub.ps.256
 blendv.pd.256 blendv.ps.256 cmp.pd.256 cmp.ps.256 cvt.{ pd2.ps.256 pd2dq.256 ps2dq.256 } cvtt.pd2dq.256 cvtt.ps2dq.256
 dp.ps.256 hadd.pd.256 hadd.ps.256 hsub.pd.256 hsub.ps.256 ldu.dq.256 maskload.{ pd pd.256 ps ps.256 } maskstore.{ pd
 pd.256 ps ps.256 } max.pd.256 max.ps.256 min.pd.256 min.ps.256 movmsk.pd.256 movmsk.ps.256 ptestc.256 ptestnzc.256
 ptestz.256 rcp.ps.256 round.pd.256 round.ps.256 rsqrt.ps.256 vpermilvar.{ pd pd.256 ps ps.256 } vtestc.{ pd pd.256 ps
 ps.256 } vtestnzc.{ pd pd.256 ps ps.256 } vtestz.{ pd pd.256 ps ps.256 } vzeroall vzeroupper } avx2.{ gather.{ d.{ d
 d.256 pd pd.256 ps ps.256 q q.256 } q.{ d d.256 pd pd.256 ps ps.256 q q.256 } } maskload.{ d d.256 q q.256 }
 maskstore.{ d d.256 q q.256 } mpsadbw packssdw packsswb packusdw packuswb pblendvb permd permps phadd.{ d sw w }
 phsub.{ d sw w } pmadd.ub.sw pmadd.wd pmovmskb pmul.hr.sw pmulh.w pmulhu.w psad.bw pshuf.b psign.{ b d w } psll.{ d q w
 } pslli.{ d q w } psllv.{ d d.256 q q.256 } psra.d psra.w psrai.d psrai.w psrav.d psrav.d.256 psrl.{ d q w } psrli.{ d
 q w } psrlv.{ d d.256 q q.256 } } avx512.{ broadcastmb.{ 128 256 512 } broadcastmw.{ 128 256 512 } cvtsi2sd64
 cvtsi2ss32 cvtsi2ss64 cvttsd2si cvttsd2si64 cvttsd2usi cvttsd2usi64 cvttss2si cvttss2si64 cvttss2usi cvttss2usi64
 cvtusi2ss cvtusi642sd cvtusi642ss gather.{ dpd.512 dpi.512 dpq.512 dps.512 qpd.512 qpi.512 qpq.512 qps.512 }
 gather3div2.df gather3div2.di gather3div4.{ df di sf si } gather3div8.sf gather3div8.si gather3siv2.df gather3siv2.di
 gather3siv4.{ df di sf si } gather3siv8.sf gather3siv8.si mask.{ add.sd.round add.ss.round cmp.sd cmp.ss cvtpd2dq.128
 cvtpd2dq.512 cvtpd2ps cvtpd2ps.512 cvtpd2qq.{ 128 256 512 } cvtpd2udq.{ 128 256 512 } cvtpd2uqq.{ 128 256 512 }
 cvtps2dq.{ 128 256 512 } cvtps2pd.512 cvtps2qq.{ 128 256 512 } cvtps2udq.{ 128 256 512 } cvtps2uqq.{ 128 256 512 }
 cvtqq2ps.128 cvtsd2ss.round cvtss2sd.round cvttpd2dq.128 cvttpd2dq.512 cvttpd2qq.{ 128 256 512 } cvttpd2udq.{ 128 256
 512 } cvttpd2uqq.{ 128 256 512 } cvttps2dq.512 cvttps2qq.{ 128 256 512 } cvttps2udq.{ 128 256 512 } cvttps2uqq.{ 128
 256 512 } cvtuqq2ps.128 div.sd.round div.ss.round fixupimm.{ pd.{ 128 256 512 } ps.{ 128 256 512 } sd ss } fpclass.sd
 fpclass.ss getexp.{ pd.{ 128 256 512 } ps.{ 128 256 512 } sd ss } getmant.{ pd.{ 128 256 512 } ps.{ 128 256 512 } sd ss
 } max.sd.round max.ss.round min.sd.round min.ss.round mul.sd.round mul.ss.round pmov.{ db.{ 128 256 512 mem.{ 128 256
 512 } } dw.{ 128 256 512 mem.{ 128 256 512 } } qb.{ 128 256 512 mem.{ 128 256 512 } } qd.{ 128 mem.{ 128 256 512 } }
 qw.{ 128 256 512 mem.{ 128 256 512 } } wb.{ 128 mem.{ 128 256 512 } } } pmovs.{ db.{ 128 256 512 mem.{ 128 256 512 } }
 dw.{ 128 256 512 mem.{ 128 256 512 } } qb.{ 128 256 512 mem.{ 128 256 512 } } qd.{ 128 256 512 mem.{ 128 256 512 } }
 qw.{ 128 256 512 mem.{ 128 256 512 } } wb.{ 128 256 512 mem.{ 128 256 512 } } } pmovus.{ db.{ 128 256 512 mem.{ 128 256
 512 } } dw.{ 128 256 512 mem.{ 128 256 512 } } qb.{ 128 256 512 mem.{ 128 256 512 } } qd.{ 128 256 512 mem.{ 128 256
 512 } } qw.{ 128 256 512 mem.{ 128 256 512 } } wb.{ 128 256 512 mem.{ 128 256 512 } } } range.{ pd.{ 128 256 512 } ps.{
 128 256 512 } sd ss } reduce.{ pd.{ 128 256 512 } ps.{ 128 256 512 } sd ss } rndscale.{ pd.{ 128 256 512 } ps.{ 128 256
 512 } sd ss } scalef.{ pd.{ 128 256 512 } ps.{ 128 256 512 } sd ss } sqrt.sd sqrt.ss sub.sd.round sub.ss.round
 vcvtph2ps.512 vcvtps2ph.{ 128 256 512 } } maskz.fixupimm.{ pd.{ 128 256 512 } ps.{ 128 256 512 } sd ss } packssdw.512
 packsswb.512 packusdw.512 packuswb.512 psad.bw.512 pshuf.b.512 psll.{ d.512 q.512 w.512 } pslli.{ d.512 q.512 w.512 }
 psllv.{ d.512 q.512 w.{ 128 256 512 } } psra.{ d.512 q.{ 128 256 512 } w.512 } psrai.{ d.512 q.{ 128 256 512 } w.512 }
 psrav.{ d.512 q.{ 128 256 512 } w.{ 128 256 512 } } psrl.{ d.512 q.512 w.512 } psrli.{ d.512 q.512 w.512 } psrlv.{
 d.512 q.512 w.{ 128 256 512 } } rcp14.{ pd.{ 128 256 512 } ps.{ 128 256 512 } sd ss } rsqrt14.{ pd.{ 128 256 512 } ps.{
 128 256 512 } sd ss } scatter.{ dpd.512 dpi.512 dpq.512 dps.512 qpd.512 qpi.512 qpq.512 qps.512 } scatterdiv2.df
 scatterdiv2.di scatterdiv4.{ df di sf si } scatterdiv8.sf scatterdiv8.si scattersiv2.df scattersiv2.di scattersiv4.{ df
 di sf si } scattersiv8.sf scattersiv8.si vcomi.sd vcomi.ss vcvtsd2si32 vcvtsd2si64 vcvtsd2usi32 vcvtsd2usi64
 vcvtss2si32 vcvtss2si64 vcvtss2usi32 vcvtss2usi64 vpermilvar.pd.512 vpermilvar.ps.512 } bmi.{ bextr.32 bextr.64 bzhi.32
 bzhi.64 } clflushopt clzero flags.{ read.u32 read.u64 write.u32 write.u64 } fxrstor fxrstor64 fxsave fxsave64 int
 llwpcb lwpins32 lwpins64 lwpval32 lwpval64 mmx.emms monitorx mwaitx pclmulqdq rdfsbase.32 rdfsbase.64 rdgsbase.32
 rdgsbase.64 rdpkru rdpmc rdrand.{ 16 32 64 } rdseed.{ 16 32 64 } rdtsc seh.{ ehguard ehregnode lsda } sha1msg1 sha1msg2
 sha1nexte sha1rnds4 sha256msg1 sha256msg2 sha256rnds2 slwpcb sse.{ cmp.ps cmp.ss comieq.ss comige.ss comigt.ss
 comile.ss comilt.ss comineq.ss cvtss2si cvtss2si64 cvttss2si cvttss2si64 ldmxcsr max.ps max.ss min.ps min.ss movmsk.ps
 rcp.ps rcp.ss rsqrt.ps rsqrt.ss sfence stmxcsr ucomieq.ss ucomige.ss ucomigt.ss ucomile.ss ucomilt.ss ucomineq.ss }
 sse2.{ clflush cmp.pd cmp.sd comieq.sd comige.sd comigt.sd comile.sd comilt.sd comineq.sd cvtpd2dq cvtpd2ps cvtps2dq
 cvtsd2si cvtsd2si64 cvtsd2ss cvttpd2dq cvttps2dq cvttsd2si cvttsd2si64 lfence maskmov.dqu max.pd max.sd mfence min.pd
 min.sd movmsk.pd packssdw.128 packsswb.128 packuswb.128 pause pmadd.wd pmovmskb.128 pmulh.w pmulhu.w psad.bw psll.{ d q
 w } pslli.{ d q w } psra.d psra.w psrai.d psrai.w psrl.{ d q w } psrli.{ d q w } ucomieq.sd ucomige.sd ucomigt.sd
 ucomile.sd ucomilt.sd ucomineq.sd } sse3.{ addsub.pd addsub.ps hadd.pd hadd.ps hsub.pd hsub.ps ldu.dq monitor mwait }
 sse41.{ blendvpd blendvps dppd dpps insertps mpsadbw packusdw pblendvb phminposuw ptestc ptestnzc ptestz round.{ pd ps
 sd ss } } sse42.{ crc32.{ 32.{ 16 32 8 } 64.64 } pcmpestri128 pcmpestria128 pcmpestric128 pcmpestrio128 pcmpestris128
 pcmpestriz128 pcmpestrm128 pcmpistri128 pcmpistria128 pcmpistric128 pcmpistrio128 pcmpistris128 pcmpistriz128
 pcmpistrm128 } sse4a.{ extrq extrqi insertq insertqi } ssse3.{ phadd.{ d.128 sw.128 w.128 } phsub.{ d.128 sw.128 w.128
 } pmadd.ub.sw.128 pmul.hr.sw.128 pshuf.b.128 psign.{ b.128 d.128 w.128 } } tbm.bextri.u32 tbm.bextri.u64 vcvtps2ph.128
 vcvtps2ph.256 wrfsbase.32 wrfsbase.64 wrgsbase.32 wrgsbase.64 wrpkru xabort xbegin xend xgetbv xop.{ vfrcz.{ pd pd.256
 ps ps.256 sd ss } vpermil2pd vpermil2pd.256 vpermil2ps vpermil2ps.256 vphaddbd vphaddbq vphaddbw vphadddq vphaddubd
 vphaddubq vphaddubw vphaddudq vphadduwd vphadduwq vphaddwd vphaddwq vphsubbw vphsubdq vphsubwd vpmacsdd vpmacsdqh
 vpmacsdql vpmacssdd vpmacssdqh vpmacssdql vpmacsswd vpmacssww vpmacswd vpmacsww vpmadcsswd vpmadcswd vpperm vpshab
 vpshad vpshaq vpshaw vpshlb vpshld vpshlq vpshlw } xrstor xrstor64 xrstors xrstors64 xsave xsave64 xsavec xsavec64
 xsaveopt xsaveopt64 xsaves xsaves64 xsetbv xtest
5-5: avx512.mask.{ broadcastf32x2.256 broadcastf32x2.512 broadcasti32x2.{ 128 256 512 } }
5-5+: avx.vperm2f128.{ pd.256 ps.256 si.256 } avx2.{ pabs.{ b d w } pavg.b pavg.w vperm2i128 } avx512.{ mask.{
 broadcastf32x4.256 broadcastf32x4.512 broadcastf32x8.512 broadcastf64x2.256 broadcastf64x2.512 broadcastf64x4.512
 broadcasti32x4.256 broadcasti32x4.512 broadcasti32x8.512 broadcasti64x2.256 broadcasti64x2.512 broadcasti64x4.512
 pabs.{ b.{ 128 256 512 } d.{ 128 256 512 } q.{ 128 256 512 } w.{ 128 256 512 } } pavg.{ b.{ 128 256 512 } w.{ 128 256
 512 } } pbroadcast.{ b.gpr.{ 128 256 512 } d.gpr.{ 128 256 512 } q.{ gpr.{ 128 256 512 } mem.512 } w.gpr.{ 128 256 512
 } } shuf.{ f32x4 f32x4.256 f64x2 f64x2.256 i32x4 i32x4.256 i64x2 i64x2.256 } } ptestm.{ b.{ 128 256 512 } d.{ 128 256
 512 } q.{ 128 256 512 } w.{ 128 256 512 } } ptestnm.{ b.{ 128 256 512 } d.{ 128 256 512 } q.{ 128 256 512 } w.{ 128 256
 512 } } } sse2.pavg.b sse2.pavg.w ssse3.pabs.{ b.128 d.128 w.128 }
5-6+: avx.{ cvtdq2.ps.256 sqrt.pd.256 sqrt.ps.256 } avx2.pmul.dq avx2.pmulu.dq avx512.{ cvtb2mask.{ 128 256 512 }
 cvtd2mask.{ 128 256 512 } cvtq2mask.{ 128 256 512 } cvtusi2sd cvtw2mask.{ 128 256 512 } kand.w kandn.w knot.w kor.w
 kortestc.w kortestz.w kunpck.{ bw dq wd } kxnor.w kxor.w mask.{ add.pd.512 add.ps.512 cmp.{ pd.{ 128 256 512 } ps.{ 128
 256 512 } } compress.store.{ d.{ 128 256 512 } pd.{ 128 256 512 } ps.{ 128 256 512 } q.{ 128 256 512 } } cvtdq2ps.128
 cvtdq2ps.256 cvtpd2dq.256 cvtpd2ps.256 cvtps2pd.128 cvtps2pd.256 cvtqq2pd.128 cvtqq2pd.256 cvttpd2dq.256 cvttps2dq.128
 cvttps2dq.256 cvtudq2ps.128 cvtudq2ps.256 cvtuqq2pd.128 cvtuqq2pd.256 dbpsadbw.{ 128 256 512 } div.pd.512 div.ps.512
 expand.load.{ d.{ 128 256 512 } pd.{ 128 256 512 } ps.{ 128 256 512 } q.{ 128 256 512 } } fpclass.{ pd.{ 128 256 512 }
 ps.{ 128 256 512 } } max.pd.512 max.ps.512 min.pd.512 min.ps.512 mul.pd.512 mul.ps.512 permvar.{ df.256 df.512 di.256
 di.512 hi.{ 128 256 512 } qi.{ 128 256 512 } sf.256 sf.512 si.256 si.512 } pmaddubs.w.{ 128 256 512 } pmaddw.d.{ 128
 256 512 } pmul.hr.sw.{ 128 256 512 } pmulh.w.{ 128 256 512 } pmulhu.w.{ 128 256 512 } prol.{ d.{ 128 256 512 } q.{ 128
 256 512 } } prolv.{ d.{ 128 256 512 } q.{ 128 256 512 } } pror.{ d.{ 128 256 512 } q.{ 128 256 512 } } prorv.{ d.{ 128
 256 512 } q.{ 128 256 512 } } pternlog.{ d.{ 128 256 512 } q.{ 128 256 512 } } sqrt.{ pd.{ 128 256 512 } ps.{ 128 256
 512 } } store.ss sub.pd.512 sub.ps.512 vfmadd.{ pd.{ 128 256 512 } ps.{ 128 256 512 } sd ss } vfmaddsub.{ pd.{ 128 256
 512 } ps.{ 128 256 512 } } vfnmadd.{ pd.{ 128 256 512 } ps.{ 128 256 512 } } vfnmsub.{ pd.{ 128 256 512 } ps.{ 128 256
 512 } } vpermi2var.{ d.{ 128 256 512 } hi.{ 128 256 512 } pd.{ 128 256 512 } ps.{ 128 256 512 } q.{ 128 256 512 } qi.{
 128 256 512 } } vpermt2var.{ d.{ 128 256 512 } hi.{ 128 256 512 } pd.{ 128 256 512 } ps.{ 128 256 512 } q.{ 128 256 512
 } qi.{ 128 256 512 } } vpmadd52h.uq.{ 128 256 512 } vpmadd52l.uq.{ 128 256 512 } } mask3.{ vfmadd.{ pd.{ 128 256 512 }
 ps.{ 128 256 512 } sd ss } vfmaddsub.{ pd.{ 128 256 512 } ps.{ 128 256 512 } } vfmsub.{ pd.{ 128 256 512 } ps.{ 128 256
 512 } sd ss } vfmsubadd.{ pd.{ 128 256 512 } ps.{ 128 256 512 } } vfnmsub.{ pd.{ 128 256 512 } ps.{ 128 256 512 } sd ss
 } } maskz.{ pternlog.{ d.{ 128 256 512 } q.{ 128 256 512 } } vfmadd.{ pd.{ 128 256 512 } ps.{ 128 256 512 } sd ss }
 vfmaddsub.{ pd.{ 128 256 512 } ps.{ 128 256 512 } } vpermt2var.{ d.{ 128 256 512 } hi.{ 128 256 512 } pd.{ 128 256 512
 } ps.{ 128 256 512 } q.{ 128 256 512 } qi.{ 128 256 512 } } vpmadd52h.uq.{ 128 256 512 } vpmadd52l.uq.{ 128 256 512 } }
 pmul.dq.512 pmulu.dq.512 vbroadcast.sd.512 vbroadcast.ss.512 } fma.{ vfmadd.{ pd pd.256 ps ps.256 sd ss } vfmaddsub.{
 pd pd.256 ps ps.256 } vfmsub.{ pd pd.256 ps ps.256 sd ss } vfmsubadd.{ pd pd.256 ps ps.256 } vfnmadd.{ pd pd.256 ps
 ps.256 sd ss } vfnmsub.{ pd pd.256 ps ps.256 sd ss } } sse.{ cvtsi2ss cvtsi642ss sqrt.ps sqrt.ss } sse2.{ cvtdq2ps
 cvtsi2sd cvtsi642sd cvtss2sd pmulu.dq sqrt.pd sqrt.sd } sse41.pmuldq
5-7+: addcarry.u32 addcarry.u64 addcarryx.u32 addcarryx.u64 avx2.{ padds.b padds.w paddus.b paddus.w psubs.b psubs.w
 psubus.b psubus.w } avx512.mask.{ padds.{ b.{ 128 256 512 } w.{ 128 256 512 } } paddus.{ b.{ 128 256 512 } w.{ 128 256
 512 } } pmultishift.qb.{ 128 256 512 } psubs.{ b.{ 128 256 512 } w.{ 128 256 512 } } psubus.{ b.{ 128 256 512 } w.{ 128
 256 512 } } } rdtscp seh.recoverfp sse2.{ padds.b padds.w paddus.b paddus.w psubs.b psubs.w psubus.b psubus.w }
 subborrow.u32 subborrow.u64 xop.{ vprotb vprotbi vprotd vprotdi vprotq vprotqi vprotw vprotwi }
5-8+: avx512.mask.{ compress.{ d.{ 128 256 512 } pd.{ 128 256 512 } ps.{ 128 256 512 } q.{ 128 256 512 } } conflict.{
 d.{ 128 256 512 } q.{ 128 256 512 } } cvtdq2ps.512 cvtqq2pd.512 cvtqq2ps.256 cvtqq2ps.512 cvtudq2ps.512 cvtuqq2pd.512
 cvtuqq2ps.256 cvtuqq2ps.512 expand.{ d.{ 128 256 512 } pd.{ 128 256 512 } ps.{ 128 256 512 } q.{ 128 256 512 } } pmov.{
 qd.256 qd.512 wb.256 wb.512 } } xop.{ vpcomb vpcomd vpcomq vpcomub vpcomud vpcomuq vpcomuw vpcomw }
6-23: aesni.{ aesdec.256 aesdec.512 aesdeclast.256 aesdeclast.512 aesenc.256 aesenc.512 aesenclast.256 aesenclast.512 }
 clrssbsy clwb incsspd incsspq pclmulqdq.256 pclmulqdq.512 rdsspd rdsspq rstorssp saveprevssp setssbsy
 vgf2p8affineinvqb.{ 128 256 512 } vgf2p8affineqb.{ 128 256 512 } vgf2p8mulb.{ 128 256 512 } wrssd wrssq wrussd wrussq
6-6+: avx512.{ mask.{ compress.store.{ b.{ 128 256 512 } w.{ 128 256 512 } } expand.load.{ b.{ 128 256 512 } w.{ 128 256
 512 } } vpdpbusd.{ 128 256 512 } vpdpbusds.{ 128 256 512 } vpdpwssd.{ 128 256 512 } vpdpwssds.{ 128 256 512 } vpshld.{
 d.{ 128 256 512 } q.{ 128 256 512 } w.{ 128 256 512 } } vpshrd.{ d.{ 128 256 512 } q.{ 128 256 512 } w.{ 128 256 512 }
 } } maskz.{ vpdpbusd.{ 128 256 512 } vpdpbusds.{ 128 256 512 } vpdpwssd.{ 128 256 512 } vpdpwssds.{ 128 256 512 } } }
 fma4.vfmadd.sd fma4.vfmadd.ss
6-7+: avx512.{ mask.{ vpshldv.{ d.{ 128 256 512 } q.{ 128 256 512 } w.{ 128 256 512 } } vpshrdv.{ d.{ 128 256 512 } q.{
 128 256 512 } w.{ 128 256 512 } } vpshufbitqmb.{ 128 256 512 } } maskz.{ vpshldv.{ d.{ 128 256 512 } q.{ 128 256 512 }
 w.{ 128 256 512 } } vpshrdv.{ d.{ 128 256 512 } q.{ 128 256 512 } w.{ 128 256 512 } } } }
6-8+: avx512.mask.{ compress.{ b.{ 128 256 512 } w.{ 128 256 512 } } expand.{ b.{ 128 256 512 } w.{ 128 256 512 } } }
7-11+: avx512.cmp.{ pd.{ 128 256 512 } ps.{ 128 256 512 } }
7-21+: avx512.{ vpdpbusd.{ 128 256 512 } vpdpbusds.{ 128 256 512 } vpdpwssd.{ 128 256 512 } vpdpwssds.{ 128 256 512 } }
7-23: avx512.{ add.pd.512 add.ps.512 dbpsadbw.{ 128 256 512 } div.pd.512 div.ps.512 fpclass.{ pd.{ 128 256 512 } ps.{
 128 256 512 } } max.pd.512 max.ps.512 min.pd.512 min.ps.512 mul.pd.512 mul.ps.512 permvar.{ df.256 df.512 di.256 di.512
 hi.{ 128 256 512 } qi.{ 128 256 512 } sf.512 si.512 } pmaddubs.w.512 pmaddw.d.512 pmul.hr.sw.512 pmulh.w.512
 pmulhu.w.512 pternlog.{ d.{ 128 256 512 } q.{ 128 256 512 } } sqrt.pd.512 sqrt.ps.512 sub.pd.512 sub.ps.512 vfmadd.{
 f32 f64 pd.512 ps.512 } vfmaddsub.pd.512 vfmaddsub.ps.512 vpermi2var.{ d.{ 128 256 512 } hi.{ 128 256 512 } pd.{ 128
 256 512 } ps.{ 128 256 512 } q.{ 128 256 512 } qi.{ 128 256 512 } } vpmadd52h.uq.{ 128 256 512 } vpmadd52l.uq.{ 128 256
 512 } } cldemote directstore32 directstore64 invpcid movdir64b ptwrite32 ptwrite64 rdpid tpause umonitor umwait wbinvd
 wbnoinvd
7-7+: avx512.{ prol.{ d.{ 128 256 512 } q.{ 128 256 512 } } prolv.{ d.{ 128 256 512 } q.{ 128 256 512 } } pror.{ d.{ 128
 256 512 } q.{ 128 256 512 } } prorv.{ d.{ 128 256 512 } q.{ 128 256 512 } } vpshld.{ d.{ 128 256 512 } q.{ 128 256 512
 } w.{ 128 256 512 } } vpshrd.{ d.{ 128 256 512 } q.{ 128 256 512 } w.{ 128 256 512 } } }
8-23: addcarry.32 addcarry.64 avx512.{ kadd.{ b d q w } ktestc.{ b d q w } ktestz.{ b d q w } mask.{ gather.{ dpd.512
 dpi.512 dpq.512 dps.512 qpd.512 qpi.512 qpq.512 qps.512 } gather3div2.df gather3div2.di gather3div4.{ df di sf si }
 gather3div8.sf gather3div8.si gather3siv2.df gather3siv2.di gather3siv4.{ df di sf si } gather3siv8.sf gather3siv8.si
 scatter.{ dpd.512 dpi.512 dpq.512 dps.512 qpd.512 qpi.512 qpq.512 qps.512 } scatterdiv2.df scatterdiv2.di scatterdiv4.{
 df di sf si } scatterdiv8.sf scatterdiv8.si scattersiv2.df scattersiv2.di scattersiv4.{ df di sf si } scattersiv8.sf
 scattersiv8.si } pmultishift.qb.{ 128 256 512 } vpshufbitqmb.{ 128 256 512 } } rdtscp subborrow.32 subborrow.64
9-15+: avx512bf16.{ cvtne2ps2bf16.{ 128 256 512 } cvtneps2bf16.256 cvtneps2bf16.512 dpbf16ps.{ 128 256 512 }
 mask.cvtneps2bf16.128 }
9-23: avx2.pavg.b avx2.pavg.w avx512.{ conflict.{ d.{ 128 256 512 } q.{ 128 256 512 } } mask.compress* mask.expand*
 pavg.b.512 pavg.w.512 sitofp.round* uitofp.round* vp2intersect.{ d.{ 128 256 512 } q.{ 128 256 512 } } } enqcmd enqcmds
 sse2.pavg.b sse2.pavg.w
""",
    "xcore": """
5-23: bitrev checkevent chkct* clre clrpt* clrsr crc32 crc8 edu* eeu* endin* freer* geted getet getid getps getr* getst*
 getts* in* inct* initcp* initdp* initlr* initpc* initsp* inshr* int* mjoin* msync* out* outct* outshr* outt* peek*
 setc* setclk* setd* setev* setps setpsc* setpt* setrdy* setsr settw* setv* sext ssync syncr* testct* testwct* waitevent
 zext
""",
}

POINTEES = {
    "aarch64": """
2 element: sve.{ ld1 ld1.{ gather gather.{ index sxtw sxtw.index uxtw uxtw.index } } ld1ro ld1rq ld2 ld2.sret ld3
 ld3.sret ld4 ld4.sret ldff1 ldff1.{ gather gather.{ index sxtw sxtw.index uxtw uxtw.index } } ldnf1 ldnt1 ldnt1.{
 gather gather.index gather.uxtw } }
3 element: sve.{ st1 st1.{ scatter scatter.{ index sxtw sxtw.index uxtw uxtw.index } } stnt1 stnt1.{ scatter
 scatter.index scatter.uxtw } }
4 element: sve.st2
5 element: sve.st3
6 element: sve.st4
""",
    "amdgcn": """
1 data: ds.{ fadd fmax fmin }
1 i32: ds.ordered.add ds.ordered.swap
""",
    "hexagon": """
0 <16 x i32>: V6.{ vS32Ub.{ npred.pi npred.ppu pred.pi pred.ppu } vS32b.{ npred.pi npred.ppu nt.{ npred.pi npred.ppu
 pred.pi pred.ppu } pred.pi pred.ppu } }
0 <32 x i32>: V6.{ vS32Ub.{ npred.pi.128B npred.ppu.128B pred.pi.128B pred.ppu.128B } vS32b.{ npred.pi.128B
 npred.ppu.128B nt.{ npred.pi.128B npred.ppu.128B pred.pi.128B pred.ppu.128B } pred.pi.128B pred.ppu.128B } }
1 i32: L2.loadw.locked S2.storew.locked
1 i64: L4.loadd.locked S4.stored.locked
2 <16 x i32>: V6.{ vL32b.{ npred.{ ai pi ppu } nt.{ npred.{ ai pi ppu } pred.{ ai pi ppu } } pred.{ ai pi ppu } }
 vS32Ub.{ npred.{ ai pi ppu } pred.{ ai pi ppu } } vS32b.{ npred.{ ai pi ppu } nt.{ npred.{ ai pi ppu } pred.{ ai pi ppu
 } } pred.{ ai pi ppu } } }
2 <32 x i32>: V6.{ vL32b.{ npred.{ ai.128B pi.128B ppu.128B } nt.{ npred.{ ai.128B pi.128B ppu.128B } pred.{ ai.128B
 pi.128B ppu.128B } } pred.{ ai.128B pi.128B ppu.128B } } vS32Ub.{ npred.{ ai.128B pi.128B ppu.128B } pred.{ ai.128B
 pi.128B ppu.128B } } vS32b.{ npred.{ ai.128B pi.128B ppu.128B } nt.{ npred.{ ai.128B pi.128B ppu.128B } pred.{ ai.128B
 pi.128B ppu.128B } } pred.{ ai.128B pi.128B ppu.128B } } }
""",
    "nvvm": """
1 i64: cp.async.mbarrier.{ arrive arrive.{ noinc noinc.shared shared } } mbarrier.{ arrive arrive.{ drop drop.{
 noComplete noComplete.shared shared } noComplete noComplete.shared shared } init init.shared inval inval.shared
 test.wait test.wait.shared }
""",
    "riscv": """
1 data: vamoadd vamoadd.mask vamoand vamoand.mask vamomax vamomax.mask vamomaxu vamomaxu.mask vamomin vamomin.mask
 vamominu vamominu.mask vamoor vamoor.mask vamoswap vamoswap.mask vamoxor vamoxor.mask vle1 vlm
1 element: vloxseg2 vloxseg3 vloxseg4 vloxseg5 vloxseg6 vloxseg7 vloxseg8 vlseg2 vlseg2ff vlseg3 vlseg3ff vlseg4
 vlseg4ff vlseg5 vlseg5ff vlseg6 vlseg6ff vlseg7 vlseg7ff vlseg8 vlseg8ff vlsseg2 vlsseg3 vlsseg4 vlsseg5 vlsseg6
 vlsseg7 vlsseg8 vluxseg2 vluxseg3 vluxseg4 vluxseg5 vluxseg6 vluxseg7 vluxseg8
2 data: vle vle.mask vleff vleff.mask vloxei vloxei.mask vlse vlse.mask vluxei vluxei.mask vse vse.mask vse1 vsm vsoxei
 vsoxei.mask vsse vsse.mask vsuxei vsuxei.mask
3 element: vloxseg2.mask vlseg2.mask vlseg2ff.mask vlsseg2.mask vluxseg2.mask vsoxseg2 vsoxseg2.mask vsseg2 vsseg2.mask
 vssseg2 vssseg2.mask vsuxseg2 vsuxseg2.mask
4 element: vloxseg3.mask vlseg3.mask vlseg3ff.mask vlsseg3.mask vluxseg3.mask vsoxseg3 vsoxseg3.mask vsseg3 vsseg3.mask
 vssseg3 vssseg3.mask vsuxseg3 vsuxseg3.mask
5 element: vloxseg4.mask vlseg4.mask vlseg4ff.mask vlsseg4.mask vluxseg4.mask vsoxseg4 vsoxseg4.mask vsseg4 vsseg4.mask
 vssseg4 vssseg4.mask vsuxseg4 vsuxseg4.mask
6 element: vloxseg5.mask vlseg5.mask vlseg5ff.mask vlsseg5.mask vluxseg5.mask vsoxseg5 vsoxseg5.mask vsseg5 vsseg5.mask
 vssseg5 vssseg5.mask vsuxseg5 vsuxseg5.mask
7 element: vloxseg6.mask vlseg6.mask vlseg6ff.mask vlsseg6.mask vluxseg6.mask vsoxseg6 vsoxseg6.mask vsseg6 vsseg6.mask
 vssseg6 vssseg6.mask vsuxseg6 vsuxseg6.mask
8 element: vloxseg7.mask vlseg7.mask vlseg7ff.mask vlsseg7.mask vluxseg7.mask vsoxseg7 vsoxseg7.mask vsseg7 vsseg7.mask
 vssseg7 vssseg7.mask vsuxseg7 vsuxseg7.mask
9 element: vloxseg8.mask vlseg8.mask vlseg8ff.mask vlsseg8.mask vluxseg8.mask vsoxseg8 vsoxseg8.mask vsseg8 vsseg8.mask
 vssseg8 vssseg8.mask vsuxseg8 vsuxseg8.mask
""",
    "s390": """
2 i64: ntstg
""",
    "wasm": """
0 {}: ref.null.extern
1 i16: load16.lane store16.lane
1 i32: atomic.notify atomic.wait.i32 load32.lane load32.zero memory.atomic.notify memory.atomic.wait32 store32.lane
1 i64: atomic.wait.i64 load64.lane load64.zero memory.atomic.wait64 store64.lane
2 {}: table.grow.externref
3 {}: table.fill.externref
""",
    "x86": """
1 x86_mmx: mmx.movnt.dq
""",
}

SUFFIXES = {
    "aarch64": """
23 _ p0: sve.{ ld1 ld1.{ gather gather.{ index sxtw sxtw.index uxtw uxtw.index } pn.x2 pn.x4 } ld1q.gather.index
 ld1q.gather.vector.offset ld1ro ld1rq ld1udq ld1uwq ld2.sret ld2q.sret ld3.sret ld3q.sret ld4.sret ld4q.sret ldff1
 ldff1.{ gather gather.{ index sxtw sxtw.index uxtw uxtw.index } } ldnf1 ldnt1 ldnt1.{ gather gather.index gather.uxtw
 pn.x2 pn.x4 } prf st1 st1.{ pn.x2 pn.x4 scatter scatter.{ index sxtw sxtw.index uxtw uxtw.index } } st1dq
 st1q.scatter.index st1q.scatter.vector.offset st1wq st2 st2q st3 st3q st4 st4q stnt1 stnt1.{ pn.x2 pn.x4 scatter
 scatter.index scatter.uxtw } }
23 p0: sme.{ ld1b.horiz ld1b.vert ld1d.horiz ld1d.vert ld1h.horiz ld1h.vert ld1q.horiz ld1q.vert ld1w.horiz ld1w.vert
 ldr ldr.zt st1b.horiz st1b.vert st1d.horiz st1d.vert st1h.horiz st1h.vert st1q.horiz st1q.vert st1w.horiz st1w.vert str
 str.zt }
23 p0 _: sve.{ prfb.gather.{ index sxtw.index uxtw.index } prfd.gather.{ index sxtw.index uxtw.index } prfh.gather.{
 index sxtw.index uxtw.index } prfw.gather.{ index sxtw.index uxtw.index } }
""",
    "amdgcn": """
12 f32: ds.{ fadd fmax fmin }
18 _ v16f16: wmma.f16.16x16x16.f16 wmma.f32.16x16x16.f16
18 _ v16i16: wmma.bf16.16x16x16.bf16 wmma.f32.16x16x16.bf16
18 _ v2i32: wmma.i32.16x16x16.iu4
18 _ v4i32: wmma.i32.16x16x16.iu8
18 i32: mul.i24 mul.u24
19 i32: permlane16 permlane64 permlanex16 readfirstlane readlane writelane
20 _ _ _ v8i32 v4i32: image.{ gather4.{ b.{ 2d 2darray cl.{ 2d 2darray cube o.{ 2d 2darray cube } } cube o.{ 2d 2darray
 cube } } c.b.{ 2d 2darray cl.{ 2d 2darray cube o.{ 2d 2darray cube } } cube o.{ 2d 2darray cube } } } sample.{ b.{ 1d
 1darray 2d 2darray 3d cl.{ 1d 1darray 2d 2darray 3d cube o.{ 1d 1darray 2d 2darray 3d cube } } cube o.{ 1d 1darray 2d
 2darray 3d cube } } c.{ b.{ 1d 1darray 2d 2darray 3d cl.{ 1d 1darray 2d 2darray 3d cube o.{ 1d 1darray 2d 2darray 3d
 cube } } cube o.{ 1d 1darray 2d 2darray 3d cube } } cd.{ 1d 1darray 2d 2darray 3d cl.{ 1d 1darray 2d 2darray 3d cube
 o.{ 1d 1darray 2d 2darray 3d cube } } cube o.{ 1d 1darray 2d 2darray 3d cube } } d.{ 1d 1darray 2d 2darray 3d cl.{ 1d
 1darray 2d 2darray 3d cube o.{ 1d 1darray 2d 2darray 3d cube } } cube o.{ 1d 1darray 2d 2darray 3d cube } } } cd.{ 1d
 1darray 2d 2darray 3d cl.{ 1d 1darray 2d 2darray 3d cube o.{ 1d 1darray 2d 2darray 3d cube } } cube o.{ 1d 1darray 2d
 2darray 3d cube } } d.{ 1d 1darray 2d 2darray 3d cl.{ 1d 1darray 2d 2darray 3d cube o.{ 1d 1darray 2d 2darray 3d cube }
 } cube o.{ 1d 1darray 2d 2darray 3d cube } } } }
20 _ _ v8i32: image.{ atomic.{ add.{ 1d 1darray 2d 2darray 2darraymsaa 2dmsaa 3d cube flt.{ 1d 1darray 2d 2darray
 2darraymsaa 2dmsaa 3d cube } } and.{ 1d 1darray 2d 2darray 2darraymsaa 2dmsaa 3d cube } cmpswap.{ 1d 1darray 2d 2darray
 2darraymsaa 2dmsaa 3d cube } dec.{ 1d 1darray 2d 2darray 2darraymsaa 2dmsaa 3d cube } fmax.{ 1d 1darray 2d 2darray
 2darraymsaa 2dmsaa 3d cube } fmin.{ 1d 1darray 2d 2darray 2darraymsaa 2dmsaa 3d cube } inc.{ 1d 1darray 2d 2darray
 2darraymsaa 2dmsaa 3d cube } max.flt.{ 1d 1darray 2d 2darray 2darraymsaa 2dmsaa 3d cube } min.flt.{ 1d 1darray 2d
 2darray 2darraymsaa 2dmsaa 3d cube } or.{ 1d 1darray 2d 2darray 2darraymsaa 2dmsaa 3d cube } pk.add.{ bf16.{ 1d 1darray
 2d 2darray 2darraymsaa 2dmsaa 3d cube } f16.{ 1d 1darray 2d 2darray 2darraymsaa 2dmsaa 3d cube } } smax.{ 1d 1darray 2d
 2darray 2darraymsaa 2dmsaa 3d cube } smin.{ 1d 1darray 2d 2darray 2darraymsaa 2dmsaa 3d cube } sub.{ 1d 1darray 2d
 2darray 2darraymsaa 2dmsaa 3d cube } swap.{ 1d 1darray 2d 2darray 2darraymsaa 2dmsaa 3d cube } umax.{ 1d 1darray 2d
 2darray 2darraymsaa 2dmsaa 3d cube } umin.{ 1d 1darray 2d 2darray 2darraymsaa 2dmsaa 3d cube } xor.{ 1d 1darray 2d
 2darray 2darraymsaa 2dmsaa 3d cube } } getresinfo.{ 1d 1darray 2d 2darray 2darraymsaa 2dmsaa 3d cube } load.{ 1d
 1darray 2d 2darray 2darraymsaa 2dmsaa 3d cube mip.{ 1d 1darray 2d 2darray 3d cube } } msaa.load.{ 2darraymsaa 2dmsaa
 x.2darraymsaa x.2dmsaa } store.{ 1d 1darray 2d 2darray 2darraymsaa 2dmsaa 3d cube mip.{ 1d 1darray 2d 2darray 3d cube }
 } }
20 _ _ v8i32 v4i32: image.{ gather4.{ 2d 2darray c.{ 2d 2darray cl.{ 2d 2darray cube o.{ 2d 2darray cube } } cube l.{ 2d
 2darray cube o.{ 2d 2darray cube } } lz.{ 2d 2darray cube o.{ 2d 2darray cube } } o.{ 2d 2darray cube } } cl.{ 2d
 2darray cube o.{ 2d 2darray cube } } cube l.{ 2d 2darray cube o.{ 2d 2darray cube } } lz.{ 2d 2darray cube o.{ 2d
 2darray cube } } o.{ 2d 2darray cube } } getlod.{ 1d 1darray 2d 2darray 3d cube } sample.{ 1d 1darray 2d 2darray 3d b.{
 1d.nortn 1darray.nortn 2d.nortn 2darray.nortn 3d.nortn cl.{ 1d.nortn 1darray.nortn 2d.nortn 2darray.nortn 3d.nortn
 cube.nortn o.{ 1d.nortn 1darray.nortn 2d.nortn 2darray.nortn 3d.nortn cube.nortn } } cube.nortn o.{ 1d.nortn
 1darray.nortn 2d.nortn 2darray.nortn 3d.nortn cube.nortn } } c.{ 1d 1darray 2d 2darray 3d b.{ 1d.nortn 1darray.nortn
 2d.nortn 2darray.nortn 3d.nortn cl.{ 1d.nortn 1darray.nortn 2d.nortn 2darray.nortn 3d.nortn cube.nortn o.{ 1d.nortn
 1darray.nortn 2d.nortn 2darray.nortn 3d.nortn cube.nortn } } cube.nortn o.{ 1d.nortn 1darray.nortn 2d.nortn
 2darray.nortn 3d.nortn cube.nortn } } cd.{ 1d.nortn 1darray.nortn 2d.nortn 2darray.nortn 3d.nortn cl.{ 1d.nortn
 1darray.nortn 2d.nortn 2darray.nortn 3d.nortn cube.nortn o.{ 1d.nortn 1darray.nortn 2d.nortn 2darray.nortn 3d.nortn
 cube.nortn } } cube.nortn o.{ 1d.nortn 1darray.nortn 2d.nortn 2darray.nortn 3d.nortn cube.nortn } } cl.{ 1d 1darray 2d
 2darray 3d cube o.{ 1d 1darray 2d 2darray 3d cube } } cube d.{ 1d.nortn 1darray.nortn 2d.nortn 2darray.nortn 3d.nortn
 cl.{ 1d.nortn 1darray.nortn 2d.nortn 2darray.nortn 3d.nortn cube.nortn o.{ 1d.nortn 1darray.nortn 2d.nortn
 2darray.nortn 3d.nortn cube.nortn } } cube.nortn o.{ 1d.nortn 1darray.nortn 2d.nortn 2darray.nortn 3d.nortn cube.nortn
 } } l.{ 1d 1darray 2d 2darray 3d cube o.{ 1d 1darray 2d 2darray 3d cube } } lz.{ 1d 1darray 2d 2darray 3d cube o.{ 1d
 1darray 2d 2darray 3d cube } } o.{ 1d 1darray 2d 2darray 3d cube } } cd.{ 1d.nortn 1darray.nortn 2d.nortn 2darray.nortn
 3d.nortn cl.{ 1d.nortn 1darray.nortn 2d.nortn 2darray.nortn 3d.nortn cube.nortn o.{ 1d.nortn 1darray.nortn 2d.nortn
 2darray.nortn 3d.nortn cube.nortn } } cube.nortn o.{ 1d.nortn 1darray.nortn 2d.nortn 2darray.nortn 3d.nortn cube.nortn
 } } cl.{ 1d 1darray 2d 2darray 3d cube o.{ 1d 1darray 2d 2darray 3d cube } } cube d.{ 1d.nortn 1darray.nortn 2d.nortn
 2darray.nortn 3d.nortn cl.{ 1d.nortn 1darray.nortn 2d.nortn 2darray.nortn 3d.nortn cube.nortn o.{ 1d.nortn
 1darray.nortn 2d.nortn 2darray.nortn 3d.nortn cube.nortn } } cube.nortn o.{ 1d.nortn 1darray.nortn 2d.nortn
 2darray.nortn 3d.nortn cube.nortn } } l.{ 1d 1darray 2d 2darray 3d cube o.{ 1d 1darray 2d 2darray 3d cube } } lz.{ 1d
 1darray 2d 2darray 3d cube o.{ 1d 1darray 2d 2darray 3d cube } } o.{ 1d 1darray 2d 2darray 3d cube } } }
20 _ v8i32 v4i32: image.sample.{ 1d.nortn 1darray.nortn 2d.nortn 2darray.nortn 3d.nortn c.{ 1d.nortn 1darray.nortn
 2d.nortn 2darray.nortn 3d.nortn cl.{ 1d.nortn 1darray.nortn 2d.nortn 2darray.nortn 3d.nortn cube.nortn o.{ 1d.nortn
 1darray.nortn 2d.nortn 2darray.nortn 3d.nortn cube.nortn } } cube.nortn l.{ 1d.nortn 1darray.nortn 2d.nortn
 2darray.nortn 3d.nortn cube.nortn o.{ 1d.nortn 1darray.nortn 2d.nortn 2darray.nortn 3d.nortn cube.nortn } } lz.{
 1d.nortn 1darray.nortn 2d.nortn 2darray.nortn 3d.nortn cube.nortn o.{ 1d.nortn 1darray.nortn 2d.nortn 2darray.nortn
 3d.nortn cube.nortn } } o.{ 1d.nortn 1darray.nortn 2d.nortn 2darray.nortn 3d.nortn cube.nortn } } cl.{ 1d.nortn
 1darray.nortn 2d.nortn 2darray.nortn 3d.nortn cube.nortn o.{ 1d.nortn 1darray.nortn 2d.nortn 2darray.nortn 3d.nortn
 cube.nortn } } cube.nortn l.{ 1d.nortn 1darray.nortn 2d.nortn 2darray.nortn 3d.nortn cube.nortn o.{ 1d.nortn
 1darray.nortn 2d.nortn 2darray.nortn 3d.nortn cube.nortn } } lz.{ 1d.nortn 1darray.nortn 2d.nortn 2darray.nortn
 3d.nortn cube.nortn o.{ 1d.nortn 1darray.nortn 2d.nortn 2darray.nortn 3d.nortn cube.nortn } } o.{ 1d.nortn
 1darray.nortn 2d.nortn 2darray.nortn 3d.nortn cube.nortn } }
21 p8 _: make.buffer.rsrc
23 i32: permlane.{ bcast down up xor }
9 i32: buffer.atomic.{ add and or smax smin sub swap umax umin xor }
9 i64: end.cf if loop
9 i64 _: fcmp icmp
9 i64 i64: else if.break
""",
    "dx": """
23 _ _ i32: resource.getpointer
""",
    "ppc": """
13 i64 i64: popcntb
15 f64: fnmsub
""",
    "riscv": """
18 _ _ _ v4i32 _ _: sf.vc.v.{ fvw fvw.se ivw ivw.se vvw vvw.se xvw xvw.se }
18 _ _ v4i32 _ _: sf.vc.{ fvv.se ivv.se v.{ fv fv.se iv iv.se vv vv.se xv xv.se } vvv.se xvv.se }
18 _ _ v4i32 v4i32 _ _: sf.vc.v.{ fvv fvv.se ivv ivv.se vvv vvv.se xvv xvv.se }
21 _ _ p0: vleff vlseg2ff vlseg3ff vlseg4ff vlseg5ff vlseg6ff vlseg7ff vlseg8ff
21 _ _ p0 _: vlseg2ff.mask vlseg3ff.mask vlseg4ff.mask vlseg5ff.mask vlseg6ff.mask vlseg7ff.mask vlseg8ff.mask
21 _ p0 _: vle vlm vlse vlseg2 vlseg3 vlseg4 vlseg5 vlseg6 vlseg7 vlseg8 vlsseg2 vlsseg3 vlsseg4 vlsseg5 vlsseg6 vlsseg7
 vlsseg8 vse vse.mask vsm vsse vsse.mask vsseg2 vsseg3 vsseg4 vsseg5 vsseg6 vsseg7 vsseg8 vssseg2 vssseg3 vssseg4
 vssseg5 vssseg6 vssseg7 vssseg8
21 _ p0 _ _: vloxei vloxseg2 vloxseg3 vloxseg4 vloxseg5 vloxseg6 vloxseg7 vloxseg8 vlseg2.mask vlseg3.mask vlseg4.mask
 vlseg5.mask vlseg6.mask vlseg7.mask vlseg8.mask vlsseg2.mask vlsseg3.mask vlsseg4.mask vlsseg5.mask vlsseg6.mask
 vlsseg7.mask vlsseg8.mask vluxei vluxseg2 vluxseg3 vluxseg4 vluxseg5 vluxseg6 vluxseg7 vluxseg8 vsoxei vsoxei.mask
 vsoxseg2 vsoxseg3 vsoxseg4 vsoxseg5 vsoxseg6 vsoxseg7 vsoxseg8 vsseg2.mask vsseg3.mask vsseg4.mask vsseg5.mask
 vsseg6.mask vsseg7.mask vsseg8.mask vssseg2.mask vssseg3.mask vssseg4.mask vssseg5.mask vssseg6.mask vssseg7.mask
 vssseg8.mask vsuxei vsuxei.mask vsuxseg2 vsuxseg3 vsuxseg4 vsuxseg5 vsuxseg6 vsuxseg7 vsuxseg8
21 _ p0 _ _ _: vloxseg2.mask vloxseg3.mask vloxseg4.mask vloxseg5.mask vloxseg6.mask vloxseg7.mask vloxseg8.mask
 vluxseg2.mask vluxseg3.mask vluxseg4.mask vluxseg5.mask vluxseg6.mask vluxseg7.mask vluxseg8.mask vsoxseg2.mask
 vsoxseg3.mask vsoxseg4.mask vsoxseg5.mask vsoxseg6.mask vsoxseg7.mask vsoxseg8.mask vsuxseg2.mask vsuxseg3.mask
 vsuxseg4.mask vsuxseg5.mask vsuxseg6.mask vsuxseg7.mask vsuxseg8.mask
""",
    "spv": """
21 i32: group.id thread.id thread.id.in.group
23 _ _ i32: resource.getpointer
""",
}
