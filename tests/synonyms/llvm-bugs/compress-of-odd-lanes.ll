; With no lane chosen, the result is not the last operand. Lanes of i1 and i63 go wrong too, and so does AArch64.
; wrong: lli-22 -mcpu=x86-64

@status = global i32 0, align 4
@f1.arg0 = global [8 x i128] [i128 22254115346186240, i128 31699323942246220718, i128 6, i128 27436746658047397048, i128 2, i128 29866522502743617303, i128 95, i128 4071462464749078708], align 16
@f1.arg1 = global [8 x i128] [i128 31699323942246220717, i128 36893488143124135936, i128 6, i128 95, i128 127, i128 18446744073709551615, i128 18446744073709551615, i128 31699323942246220717], align 16
@f1.arg2 = global [8 x i8] zeroinitializer, align 16
@f1.result.found = global [8 x i128] zeroinitializer, align 16
@f1.result.message = global [28 x i8] c"input 0: f1.result is wrong\00", align 16
@f1.result = global [8 x i128] [i128 22254115346186240, i128 31699323942246220718, i128 6, i128 27436746658047397048, i128 2, i128 29866522502743617303, i128 95, i128 4071462464749078708], align 16

; Function Attrs: noinline nounwind
define <8 x i65> @f1(<8 x i65> %0, <8 x i65> %1, <8 x i1> %2) #0 {
  %4 = call <8 x i65> @llvm.experimental.vector.compress.v8i65(<8 x i65> %1, <8 x i1> %2, <8 x i65> %0)
  ret <8 x i65> %4
}

declare <8 x i65> @llvm.experimental.vector.compress.v8i65(<8 x i65>, <8 x i1>, <8 x i65>)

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
  br label %f1.test

f1.test:                                          ; preds = %f1.test, %entry
  %0 = phi i32 [ 0, %entry ], [ %17, %f1.test ]
  %1 = mul i32 %0, 8
  %2 = getelementptr [8 x i128], ptr @f1.arg0, i64 0, i32 %1
  %3 = load volatile <8 x i128>, ptr %2, align 16
  %4 = trunc <8 x i128> %3 to <8 x i65>
  %5 = mul i32 %0, 8
  %6 = getelementptr [8 x i128], ptr @f1.arg1, i64 0, i32 %5
  %7 = load volatile <8 x i128>, ptr %6, align 16
  %8 = trunc <8 x i128> %7 to <8 x i65>
  %9 = mul i32 %0, 8
  %10 = getelementptr [8 x i8], ptr @f1.arg2, i64 0, i32 %9
  %11 = load volatile <8 x i8>, ptr %10, align 1
  %12 = trunc <8 x i8> %11 to <8 x i1>
  %13 = call <8 x i65> @f1(<8 x i65> %4, <8 x i65> %8, <8 x i1> %12)
  %14 = zext <8 x i65> %13 to <8 x i128>
  store volatile <8 x i128> %14, ptr @f1.result.found, align 16
  %15 = mul i32 %0, 8
  %16 = getelementptr [8 x i128], ptr @f1.result, i64 0, i32 %15
  call void @check(ptr @f1.result.found, ptr %16, i32 128, ptr @f1.result.message, i32 %0)
  %17 = add i32 %0, 1
  %18 = icmp ult i32 %17, 1
  br i1 %18, label %f1.test, label %f1.done

f1.done:                                          ; preds = %f1.test
  %19 = load i32, ptr @status, align 4
  ret i32 %19
}

attributes #0 = { noinline nounwind }
attributes #1 = { noinline }
