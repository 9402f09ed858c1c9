%list = type { %list*, i32 (%list*)*, [2 x i32] }

@head = global %list zeroinitializer
@field = global i32* getelementptr inbounds (%list, %list* @head, i32 0, inrange i32 2, i32 1)
@bytes = global i8* getelementptr (i8, i8* bitcast (%list* @head to i8*), i64 3)
@choice = global i64 select (i1 icmp ult (i64 ptrtoint (%list* @head to i64), i64 99), i64 1, i64 udiv exact (i64 ptrtoint (%list* @head to i64), i64 2))
@negated = global double fneg (double bitcast (i64 ptrtoint (%list* @head to i64) to double))

declare void @llvm.dbg.value(metadata, metadata, metadata)

define i32 @f(%list* nocapture %p, x86_mmx %m) readonly uwtable !dbg !3 {
  call void @llvm.dbg.value(metadata i32* %at, metadata !4, metadata !DIExpression()), !dbg !5
  %at = getelementptr inbounds %list, %list* %p, i64 0, i32 2, i64 0
  call void @llvm.dbg.value(metadata !DIArgList(i32* %at, i32 1), metadata !4, metadata !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus)), !dbg !5
  callbr void asm "", "X"(i8* blockaddress(@f, %end)) to label %next [label %end]
next:
  br label %end
end:
  %value = load i32, i32* %at, align 4
  ret i32 %value
}

!llvm.module.flags = !{!0}
!llvm.dbg.cu = !{!1}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C99, file: !2, emissionKind: FullDebug)
!2 = !DIFile(filename: "a.c", directory: "/", source: "int")
!3 = distinct !DISubprogram(name: "f", file: !2, type: !DISubroutineType(types: !{null}), unit: !1)
!4 = !DILocalVariable(name: "x", scope: !3, type: !DIBasicType(name: "int", size: 32))
!5 = !DILocation(line: 1, scope: !3)
