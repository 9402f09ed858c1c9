; `llc-22 -mtriple=aarch64` compiles @f0 to a zero.
; right: lli-22 -mcpu=x86-64

@status = global i32 0, align 4
@f0.arg0 = global [2 x i64] [i64 1501480171110715584, i64 -9008133081479433187], align 16
@f0.arg1 = global [2 x i64] [i64 1, i64 0], align 16
@f0.result.found = global [2 x i64] zeroinitializer, align 16
@f0.result.message = global [28 x i8] c"input 0: f0.result is wrong\00", align 16
@f0.result = global [2 x i64] [i64 1501480171110715584, i64 0], align 16

; Function Attrs: noinline nounwind
define <2 x i64> @f0(<2 x i64> %0, <2 x i64> %1) #0 {
  %3 = call <2 x i64> @llvm.clmul.v2i64(<2 x i64> %0, <2 x i64> %1)
  ret <2 x i64> %3
}

declare <2 x i64> @llvm.clmul.v2i64(<2 x i64>, <2 x i64>)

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
  %0 = phi i32 [ 0, %entry ], [ %10, %f0.test ]
  %1 = mul i32 %0, 2
  %2 = getelementptr [2 x i64], ptr @f0.arg0, i64 0, i32 %1
  %3 = load volatile <2 x i64>, ptr %2, align 8
  %4 = mul i32 %0, 2
  %5 = getelementptr [2 x i64], ptr @f0.arg1, i64 0, i32 %4
  %6 = load volatile <2 x i64>, ptr %5, align 8
  %7 = call <2 x i64> @f0(<2 x i64> %3, <2 x i64> %6)
  store volatile <2 x i64> %7, ptr @f0.result.found, align 8
  %8 = mul i32 %0, 2
  %9 = getelementptr [2 x i64], ptr @f0.result, i64 0, i32 %8
  call void @check(ptr @f0.result.found, ptr %9, i32 16, ptr @f0.result.message, i32 %0)
  %10 = add i32 %0, 1
  %11 = icmp ult i32 %10, 1
  br i1 %11, label %f0.test, label %f0.done

f0.done:                                          ; preds = %f0.test
  %12 = load i32, ptr @status, align 4
  ret i32 %12
}

attributes #0 = { noinline nounwind }
attributes #1 = { noinline }
