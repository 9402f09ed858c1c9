; ModuleID = 'sum.ll'

@pyir.zero = internal global i8 0

define i32 @sum(i32 %a, i32 %b) {
  %c = add i32 %a, %b
  %d = mul i32 %c, %a
  %1 = sub i32 %d, 0
  %2 = load volatile i8, ptr @pyir.zero, align 1
  %3 = trunc i8 %2 to i1
  %4 = select i1 %3, i32 0, i32 %1
  ret i32 %d
}
