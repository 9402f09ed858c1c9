source_filename = "current.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

%pair = type { i32, [2 x i16] }

$group = comdat largest

@total = dso_local local_unnamed_addr global i32 0, align 4, !dbg !0
@text = private unnamed_addr constant [3 x i8] c"hi\00", section "strings", align 1
@table = global { ptr, i128, double } { ptr getelementptr inbounds (i8, ptr @text, i64 1), i128 -18446744073709551617, double 1.500000e+00 }, comdat($group)
@numbers = hidden thread_local(initialexec) global [2 x i32] [i32 -1, i32 7], partition "part"
@long = global x86_fp80 0xK4000C000000000000000
@distance = global i64 sub (i64 ptrtoint (ptr @text to i64), i64 ptrtoint (ptr @table to i64))
@place = global ptr blockaddress(@flow, %far)

@other = weak alias i32, ptr @long

@chosen = ifunc void (), ptr @resolver

; Function Attrs: nofree norecurse nosync nounwind memory(readwrite, argmem: read, inaccessiblemem: none, target_mem0: none, target_mem1: none) uwtable
define dso_local i32 @sum(ptr noundef readonly captures(address) %0) local_unnamed_addr #0 !dbg !22 {
    #dbg_value(ptr %0, !35, !DIExpression(), !42)
    #dbg_value(i32 0, !36, !DIExpression(), !42)
  %2 = load i32, ptr @total, align 4, !tbaa !11
  br label %3, !dbg !43

3:                                                ; preds = %17, %1
  %4 = phi i32 [ %2, %1 ], [ %19, %17 ]
  %5 = phi i32 [ 0, %1 ], [ %18, %17 ], !dbg !44
  %6 = phi ptr [ %0, %1 ], [ null, %17 ]
    #dbg_value(ptr %6, !35, !DIExpression(), !42)
    #dbg_value(i32 %5, !36, !DIExpression(), !42)
    #dbg_label(!37, !45)
  %7 = icmp eq ptr %6, null, !dbg !46
  br i1 %7, label %17, label %8, !dbg !47

8:                                                ; preds = %8, %3
  %9 = phi ptr [ %15, %8 ], [ %6, %3 ]
  %10 = phi i32 [ %14, %8 ], [ %5, %3 ]
    #dbg_value(ptr %9, !35, !DIExpression(), !42)
    #dbg_value(i32 %10, !36, !DIExpression(), !42)
    #dbg_value(ptr %9, !48, !DIExpression(), !51)
  %11 = getelementptr inbounds nuw i8, ptr %9, i64 8, !dbg !53
  %12 = load i32, ptr %11, align 8, !dbg !54, !tbaa !11
    #dbg_value(!DIArgList(i32 %12, i32 %10), !38, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !55)
  %13 = shl i32 %10, 1, !dbg !56
  %14 = add i32 %12, %13, !dbg !56
    #dbg_value(i32 %14, !36, !DIExpression(), !42)
  %15 = load ptr, ptr %9, align 8, !dbg !57, !tbaa !58
    #dbg_value(ptr %15, !35, !DIExpression(), !42)
  %16 = icmp eq ptr %15, null, !dbg !62
  br i1 %16, label %17, label %8, !dbg !63, !llvm.loop !64

17:                                               ; preds = %8, %3
  %18 = phi i32 [ %5, %3 ], [ %14, %8 ], !dbg !42
  %19 = add nsw i32 %4, -1, !dbg !69
  %20 = icmp sgt i32 %4, 1, !dbg !71
  br i1 %20, label %3, label %21, !dbg !72

21:                                               ; preds = %17
  %22 = tail call i32 @llvm.smin.i32(i32 %2, i32 1), !dbg !43
  %23 = add i32 %22, -1, !dbg !43
  store i32 %23, ptr @total, align 4, !dbg !73, !tbaa !11
  ret i32 %18, !dbg !74
}

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.smin.i32(i32, i32) #1

; Function Attrs: nounwind uwtable
define dso_local i32 @local(i32 noundef %0) local_unnamed_addr #2 !dbg !75 {
  %2 = alloca i32, align 4, !DIAssignID !81
    #dbg_assign(i1 poison, !80, !DIExpression(), !81, ptr %2, !DIExpression(), !82)
    #dbg_value(i32 %0, !79, !DIExpression(), !82)
  call void @llvm.lifetime.start.p0(ptr nonnull %2) #6, !dbg !83
  store i32 %0, ptr %2, align 4, !dbg !84, !tbaa !11, !DIAssignID !85
    #dbg_assign(i32 %0, !80, !DIExpression(), !85, ptr %2, !DIExpression(), !82)
  call void @use(ptr noundef nonnull %2) #6, !dbg !86
  %3 = load i32, ptr %2, align 4, !dbg !87, !tbaa !11
  call void @llvm.lifetime.end.p0(ptr nonnull %2) #6, !dbg !88
  ret i32 %3, !dbg !89
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) #3

declare !dbg !90 void @use(ptr noundef) local_unnamed_addr #4

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) #3

define i8 @flow(i32 %n) personality ptr @personality {
entry:
  switch i32 %n, label %loop [
    i32 1, label %far
    i32 -2, label %jump
  ]

loop:                                             ; preds = %more, %entry
  %i = phi i32 [ 0, %entry ], [ %next, %more ]
  invoke void @chosen()
          to label %more unwind label %pad

more:                                             ; preds = %loop
  %next = add nuw nsw i32 %i, 1
  %done = icmp sge i32 %next, %n
  br i1 %done, label %far, label %loop

jump:                                             ; preds = %entry
  indirectbr ptr blockaddress(@flow, %far), [label %far]

pad:                                              ; preds = %loop
  %caught = landingpad { ptr, i32 }
          cleanup
          catch ptr @text
          filter [1 x ptr] [ptr @table]
  resume { ptr, i32 } %caught

far:                                              ; preds = %jump, %more, %entry
  %frozen = freeze i32 %n
  %small = trunc i32 %frozen to i8
  ret i8 %small
}

declare i32 @personality(...)

define ptr @resolver() {
  ret ptr null
}

define i32 @memory(ptr %p, i64 %i) {
  %slot = alloca %pair, align 8
  %field = getelementptr inbounds %pair, ptr %slot, i64 0, i32 1, i64 %i
  store volatile i16 3, ptr %field, align 2
  %a = load atomic i32, ptr %p syncscope("agent") acquire, align 4
  store atomic i32 %a, ptr %p release, align 4
  %b = atomicrmw umax ptr %p, i32 1 monotonic, align 4
  %c = cmpxchg weak ptr %p, i32 %a, i32 %b acq_rel monotonic, align 4
  fence seq_cst
  %d = extractvalue { i32, i1 } %c, 0
  %e = insertvalue %pair poison, i32 %d, 0
  %f = va_arg ptr %p, i32
  call void (ptr, i32, ...) @sink(ptr byval(%pair) %slot, i32 %f, double 2.000000e+00) [ "deopt"(i32 %d) ]
  %g = tail call i32 asm sideeffect "nop", "=r,r"(i32 %f)
  ret i32 %g
}

; Function Attrs: nounwind
declare void @sink(ptr byval(%pair) align 4, i32 signext, ...) #5

define <2 x float> @vectors(<4 x float> %v, i32 %i) {
  %x = extractelement <4 x float> %v, i32 %i
  %y = fneg nnan float %x
  %z = fmul fast float %x, %y
  %less = fcmp olt float %y, %z
  %pick = select i1 %less, float %y, float %z
  %w = insertelement <4 x float> %v, float %pick, i32 0
  %s = shufflevector <4 x float> %w, <4 x float> zeroinitializer, <2 x i32> <i32 0, i32 5>
  ret <2 x float> %s
}

define void @funclets() personality ptr @personality {
  invoke void @chosen()
          to label %out unwind label %dispatch

dispatch:                                         ; preds = %0
  %switch = catchswitch within none [label %handler] unwind label %clean

handler:                                          ; preds = %dispatch
  %catch = catchpad within %switch [ptr null]
  catchret from %catch to label %out

clean:                                            ; preds = %dispatch
  %cleanup = cleanuppad within none []
  cleanupret from %cleanup unwind to caller

out:                                              ; preds = %handler, %0
  unreachable
}

attributes #0 = { nofree norecurse nosync nounwind memory(readwrite, argmem: read, inaccessiblemem: none, target_mem0: none, target_mem1: none) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #3 = { nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #4 = { "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #5 = { nounwind "key"="value" }
attributes #6 = { nounwind }

!llvm.dbg.cu = !{!2}
!llvm.errno.tbaa = !{!11}
!llvm.module.flags = !{!15, !16, !17, !18, !19, !20, !21}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
!1 = distinct !DIGlobalVariable(name: "total", scope: !2, file: !3, line: 3, type: !6, isLocal: false, isDefinition: true)
!2 = distinct !DICompileUnit(language: DW_LANG_C11, file: !3, isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, enums: !4, globals: !10, splitDebugInlining: false, nameTableKind: None)
!3 = !DIFile(filename: "dbg.c", directory: ".", checksumkind: CSK_MD5, checksum: "953a76ba7068c26745e1539987320464")
!4 = !{!5}
!5 = !DICompositeType(tag: DW_TAG_enumeration_type, name: "colour", file: !3, line: 1, baseType: !6, size: 32, elements: !7)
!6 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!7 = !{!8, !9}
!8 = !DIEnumerator(name: "RED", value: -1)
!9 = !DIEnumerator(name: "GREEN", value: 0)
!10 = !{!0}
!11 = !{!12, !12, i64 0}
!12 = !{!"int", !13, i64 0}
!13 = !{!"omnipotent char", !14, i64 0}
!14 = !{!"Simple C/C++ TBAA"}
!15 = !{i32 7, !"Dwarf Version", i32 5}
!16 = !{i32 2, !"Debug Info Version", i32 3}
!17 = !{i32 1, !"wchar_size", i32 4}
!18 = !{i32 8, !"PIC Level", i32 2}
!19 = !{i32 7, !"PIE Level", i32 2}
!20 = !{i32 7, !"uwtable", i32 2}
!21 = !{i32 7, !"debug-info-assignment-tracking", i1 true}
!22 = distinct !DISubprogram(name: "sum", scope: !3, file: !3, line: 5, type: !23, scopeLine: 5, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !34, keyInstructions: true)
!23 = !DISubroutineType(types: !24)
!24 = !{!6, !25}
!25 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !26, size: 64)
!26 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "node", file: !3, line: 2, size: 192, elements: !27)
!27 = !{!28, !29, !33}
!28 = !DIDerivedType(tag: DW_TAG_member, name: "next", scope: !26, file: !3, line: 2, baseType: !25, size: 64)
!29 = !DIDerivedType(tag: DW_TAG_member, name: "values", scope: !26, file: !3, line: 2, baseType: !30, size: 96, offset: 64)
!30 = !DICompositeType(tag: DW_TAG_array_type, baseType: !6, size: 96, elements: !31)
!31 = !{!32}
!32 = !DISubrange(count: 3)
!33 = !DIDerivedType(tag: DW_TAG_member, name: "colour", scope: !26, file: !3, line: 2, baseType: !5, size: 2, offset: 160, flags: DIFlagBitField, extraData: i64 160)
!34 = !{!35, !36, !37, !38}
!35 = !DILocalVariable(name: "n", arg: 1, scope: !22, file: !3, line: 5, type: !25)
!36 = !DILocalVariable(name: "s", scope: !22, file: !3, line: 6, type: !6)
!37 = !DILabel(scope: !22, name: "again", file: !3, line: 7, column: 1)
!38 = !DILocalVariable(name: "twice", scope: !39, file: !3, line: 8, type: !6)
!39 = distinct !DILexicalBlock(scope: !40, file: !3, line: 8, column: 26)
!40 = distinct !DILexicalBlock(scope: !41, file: !3, line: 8, column: 3)
!41 = distinct !DILexicalBlock(scope: !22, file: !3, line: 8, column: 3)
!42 = !DILocation(line: 0, scope: !22)
!43 = !DILocation(line: 6, column: 3, scope: !22)
!44 = !DILocation(line: 6, column: 7, scope: !22, atomGroup: 1, atomRank: 1)
!45 = !DILocation(line: 7, column: 1, scope: !22)
!46 = !DILocation(line: 8, column: 3, scope: !41, atomGroup: 13, atomRank: 1)
!47 = !DILocation(line: 8, column: 3, scope: !41, atomGroup: 14, atomRank: 1)
!48 = !DILocalVariable(name: "n", arg: 1, scope: !49, file: !3, line: 4, type: !25)
!49 = distinct !DISubprogram(name: "first", scope: !3, file: !3, line: 4, type: !23, scopeLine: 4, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !50, keyInstructions: true)
!50 = !{!48}
!51 = !DILocation(line: 0, scope: !49, inlinedAt: !52)
!52 = distinct !DILocation(line: 8, column: 40, scope: !39)
!53 = !DILocation(line: 4, column: 53, scope: !49, inlinedAt: !52)
!54 = !DILocation(line: 4, column: 50, scope: !49, inlinedAt: !52, atomGroup: 1, atomRank: 2)
!55 = !DILocation(line: 0, scope: !39)
!56 = !DILocation(line: 8, column: 56, scope: !39, atomGroup: 5, atomRank: 2)
!57 = !DILocation(line: 8, column: 20, scope: !40, atomGroup: 6, atomRank: 2)
!58 = !{!59, !60, i64 0}
!59 = !{!"node", !60, i64 0, !13, i64 8, !12, i64 20}
!60 = !{!"p1 _ZTS4node", !61, i64 0}
!61 = !{!"any pointer", !13, i64 0}
!62 = !DILocation(line: 8, column: 3, scope: !41, atomGroup: 2, atomRank: 1)
!63 = !DILocation(line: 8, column: 3, scope: !41, atomGroup: 3, atomRank: 1)
!64 = distinct !{!64, !65, !66, !67, !68}
!65 = !DILocation(line: 8, column: 3, scope: !41)
!66 = !DILocation(line: 8, column: 66, scope: !41)
!67 = !{!"llvm.loop.mustprogress"}
!68 = !{!"llvm.loop.unroll.disable"}
!69 = !DILocation(line: 9, column: 7, scope: !70, atomGroup: 8, atomRank: 2)
!70 = distinct !DILexicalBlock(scope: !22, file: !3, line: 9, column: 7)
!71 = !DILocation(line: 9, column: 15, scope: !70, atomGroup: 9, atomRank: 2)
!72 = !DILocation(line: 9, column: 15, scope: !70, atomGroup: 9, atomRank: 1)
!73 = !DILocation(line: 9, column: 7, scope: !70, atomGroup: 8, atomRank: 1)
!74 = !DILocation(line: 10, column: 3, scope: !22, atomGroup: 12, atomRank: 1)
!75 = distinct !DISubprogram(name: "local", scope: !3, file: !3, line: 13, type: !76, scopeLine: 13, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !78, keyInstructions: true)
!76 = !DISubroutineType(types: !77)
!77 = !{!6, !6}
!78 = !{!79, !80}
!79 = !DILocalVariable(name: "a", arg: 1, scope: !75, file: !3, line: 13, type: !6)
!80 = !DILocalVariable(name: "b", scope: !75, file: !3, line: 13, type: !6)
!81 = distinct !DIAssignID()
!82 = !DILocation(line: 0, scope: !75)
!83 = !DILocation(line: 13, column: 20, scope: !75)
!84 = !DILocation(line: 13, column: 24, scope: !75, atomGroup: 1, atomRank: 1)
!85 = distinct !DIAssignID()
!86 = !DILocation(line: 13, column: 31, scope: !75)
!87 = !DILocation(line: 13, column: 47, scope: !75, atomGroup: 3, atomRank: 2)
!88 = !DILocation(line: 13, column: 50, scope: !75)
!89 = !DILocation(line: 13, column: 40, scope: !75, atomGroup: 3, atomRank: 1)
!90 = !DISubprogram(name: "use", scope: !3, file: !3, line: 12, type: !91, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!91 = !DISubroutineType(types: !92)
!92 = !{null, !93}
!93 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !6, size: 64)
