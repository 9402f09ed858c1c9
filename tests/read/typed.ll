source_filename = "typed.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

%list = type { %list*, i32 (%list*)* }
%struct.node = type { %struct.node*, [3 x i32], i8 }

@total = dso_local local_unnamed_addr global i32 0, align 4, !dbg !0
@head = global %list { %list* @head, i32 (%list*)* @visit }
@ratio = global i64 udiv (i64 ptrtoint (%list* @head to i64), i64 3)
@same = global i1 icmp ugt (%list* inttoptr (i64 64 to %list*), %list* @head)

@bytes = alias i8, bitcast (%list* @head to i8*)

; Function Attrs: nofree norecurse nosync nounwind uwtable
define dso_local i32 @sum(%struct.node* noundef readonly %0) local_unnamed_addr #0 !dbg !17 {
  call void @llvm.dbg.value(metadata %struct.node* %0, metadata !30, metadata !DIExpression()), !dbg !37
  call void @llvm.dbg.value(metadata i32 0, metadata !31, metadata !DIExpression()), !dbg !37
  %2 = load i32, i32* @total, align 4, !tbaa !38
  br label %3, !dbg !42

3:                                                ; preds = %18, %1
  %4 = phi i32 [ %2, %1 ], [ %20, %18 ]
  %5 = phi i32 [ 0, %1 ], [ %19, %18 ], !dbg !43
  %6 = phi %struct.node* [ %0, %1 ], [ null, %18 ]
  call void @llvm.dbg.value(metadata %struct.node* %6, metadata !30, metadata !DIExpression()), !dbg !37
  call void @llvm.dbg.value(metadata i32 %5, metadata !31, metadata !DIExpression()), !dbg !37
  call void @llvm.dbg.label(metadata !36), !dbg !44
  call void @llvm.dbg.value(metadata %struct.node* %6, metadata !30, metadata !DIExpression()), !dbg !37
  call void @llvm.dbg.value(metadata i32 %5, metadata !31, metadata !DIExpression()), !dbg !37
  %7 = icmp eq %struct.node* %6, null, !dbg !45
  br i1 %7, label %18, label %8, !dbg !45

8:                                                ; preds = %8, %3
  %9 = phi %struct.node* [ %16, %8 ], [ %6, %3 ]
  %10 = phi i32 [ %14, %8 ], [ %5, %3 ]
  call void @llvm.dbg.value(metadata %struct.node* %9, metadata !30, metadata !DIExpression()), !dbg !37
  call void @llvm.dbg.value(metadata i32 %10, metadata !31, metadata !DIExpression()), !dbg !37
  call void @llvm.dbg.value(metadata %struct.node* %9, metadata !46, metadata !DIExpression()), !dbg !49
  %11 = getelementptr inbounds %struct.node, %struct.node* %9, i64 0, i32 1, i64 0, !dbg !51
  %12 = load i32, i32* %11, align 8, !dbg !51, !tbaa !38
  call void @llvm.dbg.value(metadata !DIArgList(i32 %12, i32 %10), metadata !32, metadata !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value)), !dbg !52
  %13 = shl i32 %10, 1, !dbg !53
  %14 = add i32 %12, %13, !dbg !53
  call void @llvm.dbg.value(metadata i32 %14, metadata !31, metadata !DIExpression()), !dbg !37
  %15 = getelementptr inbounds %struct.node, %struct.node* %9, i64 0, i32 0, !dbg !54
  %16 = load %struct.node*, %struct.node** %15, align 8, !dbg !54, !tbaa !55
  call void @llvm.dbg.value(metadata %struct.node* %16, metadata !30, metadata !DIExpression()), !dbg !37
  %17 = icmp eq %struct.node* %16, null, !dbg !45
  br i1 %17, label %18, label %8, !dbg !45, !llvm.loop !58

18:                                               ; preds = %8, %3
  %19 = phi i32 [ %5, %3 ], [ %14, %8 ], !dbg !37
  %20 = add nsw i32 %4, -1, !dbg !62
  %21 = icmp sgt i32 %4, 1, !dbg !64
  br i1 %21, label %3, label %22, !dbg !65

22:                                               ; preds = %18
  %23 = call i32 @llvm.smin.i32(i32 %2, i32 1), !dbg !42
  %24 = add i32 %23, -1, !dbg !42
  store i32 %24, i32* @total, align 4, !dbg !62, !tbaa !38
  ret i32 %19, !dbg !66
}

; Function Attrs: nofree nosync nounwind readnone speculatable willreturn
declare void @llvm.dbg.value(metadata, metadata, metadata) #1

; Function Attrs: nofree nosync nounwind readnone speculatable willreturn
declare void @llvm.dbg.label(metadata) #1

; Function Attrs: nofree nosync nounwind readnone speculatable willreturn
declare i32 @llvm.smin.i32(i32, i32) #1

; Function Attrs: nounwind uwtable
define dso_local i32 @local(i32 noundef %0) local_unnamed_addr #2 !dbg !67 {
  %2 = alloca i32, align 4
  call void @llvm.dbg.value(metadata i32 %0, metadata !71, metadata !DIExpression()), !dbg !73
  %3 = bitcast i32* %2 to i8*, !dbg !74
  call void @llvm.lifetime.start.p0i8(i64 4, i8* nonnull %3) #6, !dbg !74
  call void @llvm.dbg.value(metadata i32 %0, metadata !72, metadata !DIExpression()), !dbg !73
  store i32 %0, i32* %2, align 4, !dbg !75, !tbaa !38
  call void @llvm.dbg.value(metadata i32* %2, metadata !72, metadata !DIExpression(DW_OP_deref)), !dbg !73
  call void @use(i32* noundef nonnull %2) #6, !dbg !76
  %4 = load i32, i32* %2, align 4, !dbg !77, !tbaa !38
  call void @llvm.dbg.value(metadata i32 %4, metadata !72, metadata !DIExpression()), !dbg !73
  call void @llvm.lifetime.end.p0i8(i64 4, i8* nonnull %3) #6, !dbg !78
  ret i32 %4, !dbg !79
}

; Function Attrs: argmemonly nofree nosync nounwind willreturn
declare void @llvm.lifetime.start.p0i8(i64 immarg, i8* nocapture) #3

declare !dbg !80 void @use(i32* noundef) local_unnamed_addr #4

; Function Attrs: argmemonly nofree nosync nounwind willreturn
declare void @llvm.lifetime.end.p0i8(i64 immarg, i8* nocapture) #3

; Function Attrs: argmemonly uwtable
define i32 @visit(%list* nocapture %l) #5 {
  %slot = alloca %list*, align 8
  store %list* %l, %list** %slot, align 8
  %at = getelementptr %list, %list* %l, i64 0, i32 1
  %f = load i32 (%list*)*, i32 (%list*)** %at, align 8
  %r = call i32 %f(%list* %l)
  ret i32 %r
}

attributes #0 = { nofree norecurse nosync nounwind uwtable "frame-pointer"="none" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { nofree nosync nounwind readnone speculatable willreturn }
attributes #2 = { nounwind uwtable "frame-pointer"="none" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #3 = { argmemonly nofree nosync nounwind willreturn }
attributes #4 = { "frame-pointer"="none" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #5 = { argmemonly uwtable }
attributes #6 = { nounwind }

!llvm.dbg.cu = !{!2}
!llvm.module.flags = !{!11, !12, !13, !14, !15, !16}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
!1 = distinct !DIGlobalVariable(name: "total", scope: !2, file: !3, line: 3, type: !6, isLocal: false, isDefinition: true)
!2 = distinct !DICompileUnit(language: DW_LANG_C99, file: !3, isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, enums: !4, globals: !10, splitDebugInlining: false, nameTableKind: None)
!3 = !DIFile(filename: "dbg.c", directory: ".", checksumkind: CSK_MD5, checksum: "953a76ba7068c26745e1539987320464")
!4 = !{!5}
!5 = !DICompositeType(tag: DW_TAG_enumeration_type, name: "colour", file: !3, line: 1, baseType: !6, size: 32, elements: !7)
!6 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!7 = !{!8, !9}
!8 = !DIEnumerator(name: "RED", value: -1)
!9 = !DIEnumerator(name: "GREEN", value: 0)
!10 = !{!0}
!11 = !{i32 7, !"Dwarf Version", i32 5}
!12 = !{i32 2, !"Debug Info Version", i32 3}
!13 = !{i32 1, !"wchar_size", i32 4}
!14 = !{i32 7, !"PIC Level", i32 2}
!15 = !{i32 7, !"PIE Level", i32 2}
!16 = !{i32 7, !"uwtable", i32 1}
!17 = distinct !DISubprogram(name: "sum", scope: !3, file: !3, line: 5, type: !18, scopeLine: 5, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !29)
!18 = !DISubroutineType(types: !19)
!19 = !{!6, !20}
!20 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !21, size: 64)
!21 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "node", file: !3, line: 2, size: 192, elements: !22)
!22 = !{!23, !24, !28}
!23 = !DIDerivedType(tag: DW_TAG_member, name: "next", scope: !21, file: !3, line: 2, baseType: !20, size: 64)
!24 = !DIDerivedType(tag: DW_TAG_member, name: "values", scope: !21, file: !3, line: 2, baseType: !25, size: 96, offset: 64)
!25 = !DICompositeType(tag: DW_TAG_array_type, baseType: !6, size: 96, elements: !26)
!26 = !{!27}
!27 = !DISubrange(count: 3)
!28 = !DIDerivedType(tag: DW_TAG_member, name: "colour", scope: !21, file: !3, line: 2, baseType: !5, size: 2, offset: 160, flags: DIFlagBitField, extraData: i64 160)
!29 = !{!30, !31, !32, !36}
!30 = !DILocalVariable(name: "n", arg: 1, scope: !17, file: !3, line: 5, type: !20)
!31 = !DILocalVariable(name: "s", scope: !17, file: !3, line: 6, type: !6)
!32 = !DILocalVariable(name: "twice", scope: !33, file: !3, line: 8, type: !6)
!33 = distinct !DILexicalBlock(scope: !34, file: !3, line: 8, column: 26)
!34 = distinct !DILexicalBlock(scope: !35, file: !3, line: 8, column: 3)
!35 = distinct !DILexicalBlock(scope: !17, file: !3, line: 8, column: 3)
!36 = !DILabel(scope: !17, name: "again", file: !3, line: 7)
!37 = !DILocation(line: 0, scope: !17)
!38 = !{!39, !39, i64 0}
!39 = !{!"int", !40, i64 0}
!40 = !{!"omnipotent char", !41, i64 0}
!41 = !{!"Simple C/C++ TBAA"}
!42 = !DILocation(line: 6, column: 3, scope: !17)
!43 = !DILocation(line: 6, column: 7, scope: !17)
!44 = !DILocation(line: 7, column: 1, scope: !17)
!45 = !DILocation(line: 8, column: 3, scope: !35)
!46 = !DILocalVariable(name: "n", arg: 1, scope: !47, file: !3, line: 4, type: !20)
!47 = distinct !DISubprogram(name: "first", scope: !3, file: !3, line: 4, type: !18, scopeLine: 4, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !48)
!48 = !{!46}
!49 = !DILocation(line: 0, scope: !47, inlinedAt: !50)
!50 = distinct !DILocation(line: 8, column: 40, scope: !33)
!51 = !DILocation(line: 4, column: 50, scope: !47, inlinedAt: !50)
!52 = !DILocation(line: 0, scope: !33)
!53 = !DILocation(line: 8, column: 56, scope: !33)
!54 = !DILocation(line: 8, column: 20, scope: !34)
!55 = !{!56, !57, i64 0}
!56 = !{!"node", !57, i64 0, !40, i64 8, !40, i64 20}
!57 = !{!"any pointer", !40, i64 0}
!58 = distinct !{!58, !45, !59, !60, !61}
!59 = !DILocation(line: 8, column: 66, scope: !35)
!60 = !{!"llvm.loop.mustprogress"}
!61 = !{!"llvm.loop.unroll.disable"}
!62 = !DILocation(line: 9, column: 7, scope: !63)
!63 = distinct !DILexicalBlock(scope: !17, file: !3, line: 9, column: 7)
!64 = !DILocation(line: 9, column: 15, scope: !63)
!65 = !DILocation(line: 9, column: 7, scope: !17)
!66 = !DILocation(line: 10, column: 3, scope: !17)
!67 = distinct !DISubprogram(name: "local", scope: !3, file: !3, line: 13, type: !68, scopeLine: 13, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !70)
!68 = !DISubroutineType(types: !69)
!69 = !{!6, !6}
!70 = !{!71, !72}
!71 = !DILocalVariable(name: "a", arg: 1, scope: !67, file: !3, line: 13, type: !6)
!72 = !DILocalVariable(name: "b", scope: !67, file: !3, line: 13, type: !6)
!73 = !DILocation(line: 0, scope: !67)
!74 = !DILocation(line: 13, column: 20, scope: !67)
!75 = !DILocation(line: 13, column: 24, scope: !67)
!76 = !DILocation(line: 13, column: 31, scope: !67)
!77 = !DILocation(line: 13, column: 47, scope: !67)
!78 = !DILocation(line: 13, column: 50, scope: !67)
!79 = !DILocation(line: 13, column: 40, scope: !67)
!80 = !DISubprogram(name: "use", scope: !3, file: !3, line: 12, type: !81, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized, retainedNodes: !84)
!81 = !DISubroutineType(types: !82)
!82 = !{null, !83}
!83 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !6, size: 64)
!84 = !{}
