; On x86-64 the sum does not saturate at 15 bits, in LLVM 23 too. On AArch64 it does.
; wrong: lli-22 -mcpu=x86-64

@status = global i32 0, align 4
@f3.arg0 = global [1 x i16] [i16 7132], align 16
@f3.result.found = global [1 x i16] zeroinitializer, align 16
@f3.result.message = global [28 x i8] c"input 0: f3.result is wrong\00", align 16
@f3.result = global [1 x i16] [i16 32767], align 16

; Function Attrs: noinline nounwind
define <1 x i15> @f3(<1 x i15> %0) #0 {
  %2 = call <1 x i15> @llvm.uadd.sat.v1i15(<1 x i15> %0, <1 x i15> splat (i15 -7))
  ret <1 x i15> %2
}

declare <1 x i15> @llvm.uadd.sat.v1i15(<1 x i15>, <1 x i15>)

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
  %1 = getelementptr [1 x i16], ptr @f3.arg0, i64 0, i32 %0
  %2 = load volatile <1 x i16>, ptr %1, align 2
  %3 = trunc <1 x i16> %2 to <1 x i15>
  %4 = call <1 x i15> @f3(<1 x i15> %3)
  %5 = zext <1 x i15> %4 to <1 x i16>
  store volatile <1 x i16> %5, ptr @f3.result.found, align 2
  %6 = getelementptr [1 x i16], ptr @f3.result, i64 0, i32 %0
  call void @check(ptr @f3.result.found, ptr %6, i32 2, ptr @f3.result.message, i32 %0)
  %7 = add i32 %0, 1
  %8 = icmp ult i32 %7, 1
  br i1 %8, label %f3.test, label %f3.done

f3.done:                                          ; preds = %f3.test
  %9 = load i32, ptr @status, align 4
  ret i32 %9
}

attributes #0 = { noinline nounwind }
attributes #1 = { noinline }
