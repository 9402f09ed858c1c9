; On x86-64 a zero gets the wrong sign.
; wrong: lli-22 -mcpu=x86-64
; right: lli-22 -force-interpreter

@status = global i32 0, align 4
@f0.arg0 = global [15 x float] [float 0.000000e+00, float 0xC3F0000000000000, float 2.000000e+00, float 0.000000e+00, float 0x43F0000000000000, float -2.000000e+00, float 0.000000e+00, float 0xC3F0000000000000, float 2.000000e+00, float -0.000000e+00, float 0x43F0000000000000, float 2.000000e+00, float 0.000000e+00, float 0x43F0000000000000, float 2.000000e+00], align 16
@f0.result.found = global [15 x float] zeroinitializer, align 16
@f0.result.message = global [28 x i8] c"input 0: f0.result is wrong\00", align 16
@f0.result = global [15 x float] [float -0.000000e+00, float 0x43F0000000000000, float 2.000000e+00, float -0.000000e+00, float 0x43F0000000000000, float 2.000000e+00, float -0.000000e+00, float 0x43F0000000000000, float 2.000000e+00, float 0.000000e+00, float 0x43F0000000000000, float 2.000000e+00, float -0.000000e+00, float 0x43F0000000000000, float 2.000000e+00], align 16

; Function Attrs: noinline nounwind
define <15 x float> @f0(<15 x float> %0) #0 {
  %2 = fcmp nnan ule <15 x float> %0, zeroinitializer
  %3 = fneg <15 x float> %0
  %4 = select <15 x i1> %2, <15 x float> %3, <15 x float> %0
  ret <15 x float> %4
}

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
  %0 = phi i32 [ 0, %entry ], [ %9, %f0.test ]
  %1 = mul i32 %0, 15
  %2 = getelementptr [15 x float], ptr @f0.arg0, i64 0, i32 %1
  %3 = load volatile <15 x float>, ptr %2, align 4
  %4 = call <15 x float> @f0(<15 x float> %3)
  %5 = fcmp uno <15 x float> %4, %4
  %6 = select <15 x i1> %5, <15 x float> splat (float 1.234000e+03), <15 x float> %4
  store volatile <15 x float> %6, ptr @f0.result.found, align 4
  %7 = mul i32 %0, 15
  %8 = getelementptr [15 x float], ptr @f0.result, i64 0, i32 %7
  call void @check(ptr @f0.result.found, ptr %8, i32 60, ptr @f0.result.message, i32 %0)
  %9 = add i32 %0, 1
  %10 = icmp ult i32 %9, 1
  br i1 %10, label %f0.test, label %f0.done

f0.done:                                          ; preds = %f0.test
  %11 = load i32, ptr @status, align 4
  ret i32 %11
}

attributes #0 = { noinline nounwind }
attributes #1 = { noinline }
