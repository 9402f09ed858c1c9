; `llc-22 -mtriple=aarch64` multiplies only the low 32 bits of the 56.
; right: lli-22 -mcpu=x86-64

@status = global i32 0, align 4
@f0.arg0 = global [1 x i64] [i64 72057591890444293], align 16
@f0.result.found = global [1 x i64] zeroinitializer, align 16
@f0.result.message = global [28 x i8] c"input 0: f0.result is wrong\00", align 16
@f0.result = global [1 x i64] [i64 -570352159788208191], align 16

; Function Attrs: nounwind
define i64 @f0(i56 %0) #0 {
  %2 = zext i56 %0 to i64
  %3 = insertelement <16 x i64> poison, i64 %2, i32 0
  %4 = shufflevector <16 x i64> %3, <16 x i64> poison, <16 x i32> zeroinitializer
  %5 = call i64 @llvm.vector.reduce.mul.v16i64(<16 x i64> %4)
  ret i64 %5
}

declare i64 @llvm.vector.reduce.mul.v16i64(<16 x i64>)

; Function Attrs: noinline
define void @check(ptr %0, ptr %1, i32 %2, ptr %3, i32 %4) #1 {
entry:
  br label %compare

compare:                                          ; preds = %same, %entry
  %5 = phi i32 [ 0, %entry ], [ %11, %same ]
  %6 = getelementptr i8, ptr %0, i32 %5
  %7 = load volatile i8, ptr %6, align 1
  %8 = getelementptr i8, ptr %1, i32 %5
  %9 = load volatile i8, ptr %8, align 1
  %10 = icmp eq i8 %7, %9
  br i1 %10, label %same, label %wrong

same:                                             ; preds = %compare
  %11 = add i32 %5, 1
  %12 = icmp ult i32 %11, %2
  br i1 %12, label %compare, label %done

wrong:                                            ; preds = %compare
  %13 = add i32 %4, 48
  %14 = trunc i32 %13 to i8
  %15 = getelementptr i8, ptr %3, i64 6
  store i8 %14, ptr %15, align 1
  %16 = call i32 @puts(ptr %3)
  store i32 42, ptr @status, align 4
  br label %done

done:                                             ; preds = %wrong, %same
  ret void
}

declare i32 @puts(ptr)

define i32 @main() {
entry:
  br label %f0.test

f0.test:                                          ; preds = %f0.test, %entry
  %0 = phi i32 [ 0, %entry ], [ %6, %f0.test ]
  %1 = getelementptr [1 x i64], ptr @f0.arg0, i64 0, i32 %0
  %2 = load volatile i64, ptr %1, align 8
  %3 = trunc i64 %2 to i56
  %4 = call i64 @f0(i56 %3)
  store volatile i64 %4, ptr @f0.result.found, align 8
  %5 = getelementptr [1 x i64], ptr @f0.result, i64 0, i32 %0
  call void @check(ptr @f0.result.found, ptr %5, i32 8, ptr @f0.result.message, i32 %0)
  %6 = add i32 %0, 1
  %7 = icmp ult i32 %6, 1
  br i1 %7, label %f0.test, label %f0.done

f0.done:                                          ; preds = %f0.test
  %8 = load i32, ptr @status, align 4
  ret i32 %8
}

attributes #0 = { nounwind }
attributes #1 = { noinline }
