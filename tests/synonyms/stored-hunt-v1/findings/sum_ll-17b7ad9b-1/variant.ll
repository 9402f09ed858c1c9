; ModuleID = 'sum.ll'

@pyir.zero = internal global i8 0

define i32 @sum(i32 %a, i32 %b) {
  %1 = alloca i32, align 4
  %2 = insertelement <2 x i32> poison, i32 %b, i32 0
  %3 = insertelement <2 x i32> %2, i32 %b, i32 1
  %4 = extractelement <2 x i32> %3, i32 0
  %5 = xor i32 %a, -1
  %6 = xor i32 %5, -1
  %c = add i32 %a, %4
  %d = mul i32 %c, %6
  store i32 %d, ptr %1, align 4
  %7 = load volatile i8, ptr @pyir.zero, align 1
  %8 = zext i8 %7 to i32
  %9 = getelementptr i32, ptr %1, i32 %8
  %10 = load i32, ptr %9, align 4
  ret i32 %10
}
