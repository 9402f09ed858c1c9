define i32 @sum(i32 %a, i32 %b) {
  %c = add i32 %a, %b
  %d = mul i32 %c, %a
  ret i32 %d
}
