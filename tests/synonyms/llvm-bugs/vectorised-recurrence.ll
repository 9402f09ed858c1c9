; `clang-23 -O2 -march=haswell` vectorises the loop, and uses the first element of @a2 that it loads for every lane.
; right: lli-22 -mcpu=x86-64

@a1 = global [36 x i8] c"\02\A5\00E\03\1F\01\C0\01\00N\08\03\02\7F\80\00\80\00A\F1\FF\10d\01\A0\09\FE\06\E1n\FB\00\92\0El", align 16
@a2 = global [36 x i8] c"\0B\81\00\00\11\05E\7FA\00\00\04^\00\A5w\00\00\81\07\FDP\02\01\CE\00\00\E0/\00$\F56\04)\C9", align 16
@status = global i32 0, align 4
@f0.arg0 = global [1 x i8] c"]", align 16
@f0.arg1 = global [1 x i8] c"\8C", align 16
@f0.arg2 = global [1 x i16] [i16 140], align 16
@f0.result.found = global [1 x i8] zeroinitializer, align 16
@f0.result.message = global [28 x i8] c"input 0: f0.result is wrong\00", align 16
@f0.result = global [1 x i8] c"\D6", align 16
@f0.a1.message = global [24 x i8] c"input 0: f0.a1 is wrong\00", align 16
@f0.a1 = global [36 x i8] c"\02\A5\00E\03\1F\01\C0\01\00N\08\03\02\7F\80\00\80\00A\F1\FF\10d\01\A0\09\FE\06\E1n\FB\00\92\0El", align 16
@f0.a2.message = global [24 x i8] c"input 0: f0.a2 is wrong\00", align 16
@f0.a2 = global [36 x i8] c"\0B\81\00\00\11\05E\7FA\00\00\04^\00\A5w\00\00\81\07\FDP\02\01\CE\00\00\E0/\00$\F56\04)\C9", align 16

; Function Attrs: noinline nounwind
define i8 @f0(i8 %0, i8 %1, i16 %2) #0 {
  %4 = and i16 %2, 3
  %5 = sub i16 17, %4
  br label %6

6:                                                ; preds = %6, %3
  %7 = phi i16 [ 0, %3 ], [ %27, %6 ]
  %8 = phi i8 [ %1, %3 ], [ %26, %6 ]
  %9 = phi i8 [ %0, %3 ], [ %13, %6 ]
  %10 = add i16 %7, 1
  %11 = sext i16 %10 to i64
  %12 = getelementptr [36 x i8], ptr @a2, i64 0, i64 %11
  %13 = load i8, ptr %12, align 1
  %14 = sext i8 %9 to i32
  %15 = and i32 %14, 31
  %16 = getelementptr [36 x i8], ptr @a2, i64 0, i32 %15
  %17 = load i8, ptr %16, align 1
  %18 = add i16 %7, 1
  %19 = zext i16 %18 to i64
  %20 = getelementptr [36 x i8], ptr @a1, i64 0, i64 %19
  %21 = load i8, ptr %20, align 1
  %22 = call i8 @llvm.fshl.i8(i8 %17, i8 %17, i8 4)
  %23 = and i8 %22, %21
  %24 = add i8 %21, %22
  %25 = sub i8 %23, %24
  %26 = add i8 %8, %25
  %27 = add i16 %7, 1
  %28 = icmp slt i16 %27, %5
  br i1 %28, label %6, label %29

29:                                               ; preds = %6
  %30 = phi i8 [ %26, %6 ]
  ret i8 %30
}

declare i8 @llvm.fshl.i8(i8, i8, i8)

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
  %0 = phi i32 [ 0, %entry ], [ %13, %f0.test ]
  %1 = getelementptr [1 x i8], ptr @f0.arg0, i64 0, i32 %0
  %2 = load volatile i8, ptr %1, align 1
  %3 = getelementptr [1 x i8], ptr @f0.arg1, i64 0, i32 %0
  %4 = load volatile i8, ptr %3, align 1
  %5 = getelementptr [1 x i16], ptr @f0.arg2, i64 0, i32 %0
  %6 = load volatile i16, ptr %5, align 2
  %7 = call i8 @f0(i8 %2, i8 %4, i16 %6)
  store volatile i8 %7, ptr @f0.result.found, align 1
  %8 = getelementptr [1 x i8], ptr @f0.result, i64 0, i32 %0
  call void @check(ptr @f0.result.found, ptr %8, i32 1, ptr @f0.result.message, i32 %0)
  %9 = mul i32 %0, 36
  %10 = getelementptr [36 x i8], ptr @f0.a1, i64 0, i32 %9
  call void @check(ptr @a1, ptr %10, i32 36, ptr @f0.a1.message, i32 %0)
  %11 = mul i32 %0, 36
  %12 = getelementptr [36 x i8], ptr @f0.a2, i64 0, i32 %11
  call void @check(ptr @a2, ptr %12, i32 36, ptr @f0.a2.message, i32 %0)
  %13 = add i32 %0, 1
  %14 = icmp ult i32 %13, 1
  br i1 %14, label %f0.test, label %f0.done

f0.done:                                          ; preds = %f0.test
  %15 = load i32, ptr @status, align 4
  ret i32 %15
}

attributes #0 = { noinline nounwind }
attributes #1 = { noinline }
