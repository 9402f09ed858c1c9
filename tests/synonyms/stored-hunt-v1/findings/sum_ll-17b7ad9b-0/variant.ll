; ModuleID = 'sum.ll'

@pyir.zero = internal global i8 0

define i32 @sum(i32 %a, i32 %b) {
  %c = add i32 %a, %b
  %1 = insertvalue { i32, i32, i32, i32 } poison, i32 %c, 0
  %2 = insertvalue { i32, i32, i32, i32 } %1, i32 %a, 1
  %3 = insertvalue { i32, i32, i32, i32 } %2, i32 %c, 2
  %4 = insertelement <3 x i32> poison, i32 %c, i32 0
  %5 = insertelement <3 x i32> %4, i32 %c, i32 1
  %6 = insertelement <3 x i32> %5, i32 %c, i32 2
  %7 = insertvalue { i32, i32, i32, i32 } %3, i32 %c, 3
  %8 = extractvalue { i32, i32, i32, i32 } %7, 2
  %d = mul i32 %8, %a
  %9 = sub i32 %d, 0
  %10 = load volatile i8, ptr @pyir.zero, align 1
  %11 = trunc i8 %10 to i1
  %12 = select i1 %11, i32 0, i32 %9
  ret i32 %12
}
