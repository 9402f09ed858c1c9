; On x86-64 the members do not come back as they were, in LLVM 23 too.
; wrong: lli-22 -mcpu=x86-64
; right: lli-22 -force-interpreter

@status = global i32 0, align 4
@f0.arg0 = global [1 x i8] c"\08", align 16
@f0.arg1 = global [12 x i16] [i16 0, i16 0, i16 128, i16 0, i16 0, i16 0, i16 128, i16 0, i16 0, i16 0, i16 0, i16 0], align 16
@f0.arg2 = global [16 x i16] [i16 1089, i16 72, i16 1033, i16 310, i16 1027, i16 1281, i16 1025, i16 1089, i16 1027, i16 1025, i16 1022, i16 1024, i16 1086, i16 1027, i16 3169, i16 1842], align 16
@f0.result0.found = global [1 x i8] zeroinitializer, align 16
@f0.result0.message = global [29 x i8] c"input 0: f0.result0 is wrong\00", align 16
@f0.result0 = global [1 x i8] c"\08", align 16
@f0.result1.found = global [12 x i16] zeroinitializer, align 16
@f0.result1.message = global [29 x i8] c"input 0: f0.result1 is wrong\00", align 16
@f0.result1 = global [12 x i16] [i16 0, i16 0, i16 128, i16 0, i16 0, i16 0, i16 128, i16 0, i16 0, i16 0, i16 0, i16 0], align 16
@f0.result2.found = global [16 x i16] zeroinitializer, align 16
@f0.result2.message = global [29 x i8] c"input 0: f0.result2 is wrong\00", align 16
@f0.result2 = global [16 x i16] [i16 1089, i16 72, i16 1033, i16 310, i16 1027, i16 1281, i16 1025, i16 1089, i16 1027, i16 1025, i16 1022, i16 1024, i16 1086, i16 1027, i16 3169, i16 1842], align 16

; Function Attrs: noinline nounwind optsize
define { i8, <12 x i12>, <16 x i12> } @f0(i8 %0, <12 x i12> %1, <16 x i12> %2) #0 {
  %4 = insertvalue { i8, <12 x i12>, <16 x i12> } poison, i8 %0, 0
  %5 = insertvalue { i8, <12 x i12>, <16 x i12> } %4, <12 x i12> %1, 1
  %6 = insertvalue { i8, <12 x i12>, <16 x i12> } %5, <16 x i12> %2, 2
  ret { i8, <12 x i12>, <16 x i12> } %6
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
  %0 = phi i32 [ 0, %entry ], [ %22, %f0.test ]
  %1 = getelementptr [1 x i8], ptr @f0.arg0, i64 0, i32 %0
  %2 = load volatile i8, ptr %1, align 1
  %3 = mul i32 %0, 12
  %4 = getelementptr [12 x i16], ptr @f0.arg1, i64 0, i32 %3
  %5 = load volatile <12 x i16>, ptr %4, align 2
  %6 = trunc <12 x i16> %5 to <12 x i12>
  %7 = mul i32 %0, 16
  %8 = getelementptr [16 x i16], ptr @f0.arg2, i64 0, i32 %7
  %9 = load volatile <16 x i16>, ptr %8, align 2
  %10 = trunc <16 x i16> %9 to <16 x i12>
  %11 = call { i8, <12 x i12>, <16 x i12> } @f0(i8 %2, <12 x i12> %6, <16 x i12> %10)
  %12 = extractvalue { i8, <12 x i12>, <16 x i12> } %11, 0
  store volatile i8 %12, ptr @f0.result0.found, align 1
  %13 = getelementptr [1 x i8], ptr @f0.result0, i64 0, i32 %0
  call void @check(ptr @f0.result0.found, ptr %13, i32 1, ptr @f0.result0.message, i32 %0)
  %14 = extractvalue { i8, <12 x i12>, <16 x i12> } %11, 1
  %15 = zext <12 x i12> %14 to <12 x i16>
  store volatile <12 x i16> %15, ptr @f0.result1.found, align 2
  %16 = mul i32 %0, 12
  %17 = getelementptr [12 x i16], ptr @f0.result1, i64 0, i32 %16
  call void @check(ptr @f0.result1.found, ptr %17, i32 24, ptr @f0.result1.message, i32 %0)
  %18 = extractvalue { i8, <12 x i12>, <16 x i12> } %11, 2
  %19 = zext <16 x i12> %18 to <16 x i16>
  store volatile <16 x i16> %19, ptr @f0.result2.found, align 2
  %20 = mul i32 %0, 16
  %21 = getelementptr [16 x i16], ptr @f0.result2, i64 0, i32 %20
  call void @check(ptr @f0.result2.found, ptr %21, i32 32, ptr @f0.result2.message, i32 %0)
  %22 = add i32 %0, 1
  %23 = icmp ult i32 %22, 1
  br i1 %23, label %f0.test, label %f0.done

f0.done:                                          ; preds = %f0.test
  %24 = load i32, ptr @status, align 4
  ret i32 %24
}

attributes #0 = { noinline nounwind optsize }
attributes #1 = { noinline }
