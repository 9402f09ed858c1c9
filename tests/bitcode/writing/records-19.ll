define void @f(i32 %a) !dbg !3 {
    #dbg_label(!6, !5)
    #dbg_value(i32 %late, !4, !DIExpression(), !5)
  %slot = alloca i32, align 4, !DIAssignID !7
    #dbg_declare(ptr %slot, !4, !DIExpression(), !5)
    #dbg_assign(i32 1, !4, !DIExpression(), !7, ptr %slot, !DIExpression(DW_OP_deref), !5)
    #dbg_value(i32 %next, !4, !DIExpression(), !5)
  %next = add i32 %a, 1, !dbg !5
    #dbg_value(i32 9, !4, !DIExpression(), !5)
    #dbg_value(!{}, !4, !DIExpression(), !5)
    #dbg_value(!DIArgList(i32 %late, i32 5), !4, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus), !5)
  %late = add i32 %next, 1, !dbg !5
  ret void, !dbg !DILocation(line: 70000, column: 300, scope: !3, inlinedAt: !5, isImplicitCode: true)
}

!llvm.module.flags = !{!0}
!llvm.dbg.cu = !{!1}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C99, file: !2, emissionKind: FullDebug)
!2 = !DIFile(filename: "a.c", directory: "/")
!3 = distinct !DISubprogram(name: "f", file: !2, type: !DISubroutineType(types: !{null}), unit: !1)
!4 = !DILocalVariable(name: "x", scope: !3, type: !DIBasicType(name: "int", size: 32))
!5 = !DILocation(line: 1, scope: !3)
!6 = !DILabel(scope: !3, name: "top", file: !2, line: 1)
!7 = distinct !DIAssignID()
