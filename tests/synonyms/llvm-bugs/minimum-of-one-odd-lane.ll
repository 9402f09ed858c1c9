; On x86-64 the result is wrong. On AArch64 it is right.
; wrong: lli-22 -mcpu=x86-64

@status = global i32 0, align 4
@f3.arg0 = global [1 x i32] [i32 103551], align 16
@f3.result.found = global [1 x i32] zeroinitializer, align 16
@f3.result.message = global [28 x i8] c"input 0: f3.result is wrong\00", align 16
@f3.result = global [1 x i32] [i32 103551], align 16

; Function Attrs: noinline nounwind optsize
define <1 x i17> @f3(<1 x i17> %0) #0 {
  %2 = call <1 x i17> @llvm.smin.v1i17(<1 x i17> %0, <1 x i17> zeroinitializer)
  ret <1 x i17> %2
}

declare <1 x i17> @llvm.smin.v1i17(<1 x i17>, <1 x i17>)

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
  br label %f3.test

f3.test:                                          ; preds = %f3.test, %entry
  %0 = phi i32 [ 0, %entry ], [ %7, %f3.test ]
  %1 = getelementptr [1 x i32], ptr @f3.arg0, i64 0, i32 %0
  %2 = load volatile <1 x i32>, ptr %1, align 4
  %3 = trunc <1 x i32> %2 to <1 x i17>
  %4 = call <1 x i17> @f3(<1 x i17> %3)
  %5 = zext <1 x i17> %4 to <1 x i32>
  store volatile <1 x i32> %5, ptr @f3.result.found, align 4
  %6 = getelementptr [1 x i32], ptr @f3.result, i64 0, i32 %0
  call void @check(ptr @f3.result.found, ptr %6, i32 4, ptr @f3.result.message, i32 %0)
  %7 = add i32 %0, 1
  %8 = icmp ult i32 %7, 1
  br i1 %8, label %f3.test, label %f3.done

f3.done:                                          ; preds = %f3.test
  %9 = load i32, ptr @status, align 4
  ret i32 %9
}

attributes #0 = { noinline nounwind optsize }
attributes #1 = { noinline }
