source_filename = "every\\thing.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

module asm "nop"
module asm "\09ret"

%0 = type { i32, %inner }
%"a b" = type <{ i8, %0 }>
%inner = type { [2 x <4 x float>] }
%hidden = type opaque
%passed = type { i64 }
%in.metadata = type { i16 }
%late = type { i8 }

$calls = comdat any

$group = comdat largest

@0 = private unnamed_addr constant [5 x i8] c"a\22\\\FF\00", align 1
@"9 lives" = weak_odr hidden thread_local(initialexec) addrspace(1) externally_initialized global %"a b" zeroinitializer, section "s", partition "p", code_model "large", no_sanitize_address, comdat($group), align 8, !type !0, !custom !1 #0
@outside = external dllimport global %hidden
@floats = global { half, bfloat, float, float, double, double, x86_fp80, fp128, ppc_fp128 } { half 0xH3C00, bfloat 0xR4000, float 5.000000e-01, float 0x7FF4000000000000, double 0x3FE6666666666666, double 3.000000e-01, x86_fp80 0xK3FFF8000000000000000, fp128 0xL00000000000000013FFF000000000000, ppc_fp128 0xM3FF00000000000000000000000000001 }
@vectors = dso_local global { <2 x i8>, <2 x i1>, <2 x i1>, [2 x i16], <2 x ptr>, <{}> } { <2 x i8> splat (i8 -1), <2 x i1> splat (i1 true), <2 x i1> <i1 true, i1 poison>, [2 x i16] [i16 -2, i16 3], <2 x ptr> <ptr @0, ptr @0>, <{}> undef }
@addresses = global [5 x ptr] [ptr getelementptr inbounds nuw inrange(-1, 2) (i8, ptr @0, i64 1), ptr blockaddress(@flow, %2), ptr dso_local_equivalent @flow, ptr no_cfi @flow, ptr ptrauth (ptr @0, i32 1, i64 7)]
@distance = global i64 sub (i64 ptrtoint (ptr @0 to i64), i64 ptrtoaddr (ptr @outside to i64))

@other = internal alias i8, getelementptr (i8, ptr @0, i64 2)

@picked = ifunc void (), ptr @resolve

declare ptr @resolve0()

define ptr @resolve() prefix i32 1 prologue i8 2 {
  ret ptr null
}

; Function Attrs: nounwind allocsize(3) memory(read, argmem: readwrite) alignstack(16) uwtable(sync) vscale_range(1,0)
declare !custom !1 noundef range(i8 -1, 5) i8 @attributes(ptr byval(%passed) align 8 captures(address, ret: provenance), ptr initializes((0, 4), (8, 12)) "k"="v", float nofpclass(nan pinf), i32, ...) #1

; Unknown intrinsic
declare void @llvm.no.such.thing()

declare fastcc void @quick()

declare cc99 void @odd(target("spirv.Image", i8, 1))

define void @flow(i32 %0, ptr %p) gc "shadow-stack" {
entry:
  switch i32 %0, label %1 [
    i32 1, label %2
    i32 2, label %2
  ]

1:                                                ; preds = %2, %entry
  indirectbr ptr %p, [label %2, label %"a label so long that it runs past the comment column"]

2:                                                ; preds = %1, %entry, %entry
  %x = phi nnan float [ 1.000000e+00, %entry ], [ 1.000000e+00, %entry ], [ 2.000000e+00, %1 ]
  callbr void asm sideeffect inteldialect "", "!i"()
          to label %1 [label %"a label so long that it runs past the comment column"]

"a label so long that it runs past the comment column": ; preds = %2, %1
  ret void

dead:                                             ; No predecessors!
  unreachable
}

define void @values(i32 %a, float %f, ptr %p, <2 x i32> %v, <vscale x 2 x i32> %s) {
  %1 = add nuw nsw i32 %a, 1, !annotation !10, !custom !11
  %2 = or disjoint i32 %1, %a
  %3 = fmul fast float %f, %f
  %4 = fneg nsz afn float %3
  %5 = icmp samesign ult i32 %1, %2
  %6 = select i1 %5, i32 %1, i32 undef
  %7 = zext nneg i32 %6 to i128
  %8 = alloca %late, i64 2, align 4, addrspace(5)
  %9 = getelementptr nusw %inner, ptr %p, i32 0, i32 0
  %10 = load atomic volatile i32, ptr %p syncscope("agent") acquire, align 4
  store volatile i32 %10, ptr %9, align 2
  fence syncscope("singlethread") seq_cst
  %11 = cmpxchg weak volatile ptr %p, i32 0, i32 1 acq_rel monotonic, align 4
  %12 = atomicrmw usub_sat ptr %p, i32 1 release, align 4
  %13 = extractvalue { i32, i1 } %11, 1
  %14 = insertvalue { i32, i1 } %11, i32 0, 0
  %15 = shufflevector <2 x i32> %v, <2 x i32> poison, <2 x i32> <i32 1, i32 1>
  %16 = shufflevector <2 x i32> %v, <2 x i32> %v, <2 x i32> <i32 poison, i32 3>
  %17 = extractelement <2 x i32> %v, i32 0
  %18 = insertelement <2 x i32> %v, i32 %17, i64 1
  %19 = mul <vscale x 2 x i32> %s, splat (i32 3)
  %20 = va_arg ptr %p, i32
  %21 = freeze i32 %20
  ret void
}

define void @calls(ptr %p, ...) comdat personality ptr @resolve0 {
  %1 = notail call i8 (ptr, ptr, float, i32, ...) @attributes(ptr byval(%passed) %p, ptr null, float 0.000000e+00, i32 1, i8 2) #3 [ "deopt"(i32 1), "mine"() ]
  invoke void %p()
          to label %2 unwind label %3

2:                                                ; preds = %0
  musttail call void (ptr, ...) @calls(ptr %p, ...)
  ret void

3:                                                ; preds = %0
  %4 = landingpad { ptr, i32 }
          cleanup
          catch ptr null
          filter [0 x ptr] zeroinitializer
  resume { ptr, i32 } %4
}

define void @funclets() personality ptr @resolve0 {
  call fastcc void @quick()
  invoke void @funclets()
          to label %done unwind label %clean

clean:                                            ; preds = %0
  %c = cleanuppad within none []
  cleanupret from %c unwind label %dispatch

dispatch:                                         ; preds = %clean
  %s = catchswitch within none [label %handler] unwind to caller

handler:                                          ; preds = %dispatch
  %h = catchpad within %s [ptr null, i32 64]
  catchret from %h to label %done

done:                                             ; preds = %handler, %0
  ret void
}

define void @debugged(i32 %n) !dbg !12 {
    #dbg_value(!DIArgList(i32 %n, i32 1), !15, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !16)
  ret void, !dbg !17
}

declare token @llvm.experimental.gc.statepoint.p0(i64 immarg, i32 immarg, ptr, i32 immarg, i32 immarg, ...)

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(none)
declare ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token, i32 immarg, i32 immarg) #2

define void @collected(ptr addrspace(1) %a, ptr addrspace(1) %b) gc "statepoint-example" {
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @funclets, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %a, ptr addrspace(1) %b) ]
  %r = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %t, i32 1, i32 0) ; (%b, %a)
  ret void
}

attributes #0 = { "bss-section"="b" }
attributes #1 = { nounwind allocsize(3) memory(read, argmem: readwrite) alignstack=16 uwtable(sync) vscale_range(1,0) "a"="\22" "b" }
attributes #2 = { nocallback nofree nosync nounwind willreturn memory(none) }
attributes #3 = { cold }

!llvm.dbg.cu = !{!2}
!llvm.module.flags = !{!9}
!\31st\20list = !{}

!0 = !{i64 0, !"type"}
!1 = distinct !{!1, null, !"\0A", ptr @0}
!2 = distinct !DICompileUnit(language: DW_LANG_C11, file: !3, isOptimized: false, runtimeVersion: 0, emissionKind: FullDebug, retainedTypes: !4)
!3 = !DIFile(filename: "a.c", directory: "")
!4 = !{!5}
!5 = !DICompositeType(tag: DW_TAG_array_type, baseType: !6, elements: !7)
!6 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!7 = !{!8}
!8 = !DISubrange(count: 4, lowerBound: 0)
!9 = !{i32 2, !"Debug Info Version", i32 3}
!10 = !{!"note"}
!11 = !{%in.metadata undef}
!12 = distinct !DISubprogram(name: "debugged", scope: !3, file: !3, line: 1, type: !13, flags: DIFlagPublic | DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !2, keyInstructions: true)
!13 = !DISubroutineType(types: !14)
!14 = !{null}
!15 = !DILocalVariable(name: "n", arg: 1, scope: !12, type: !6)
!16 = !DILocation(line: 2, column: 3, scope: !12)
!17 = !DILocation(line: 0, scope: !12, isImplicitCode: true, atomGroup: 2, atomRank: 1)
