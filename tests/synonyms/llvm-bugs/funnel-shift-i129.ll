; The amount is reduced with a remainder, for which there is no library call at this width.
; crash: llc-22 -mtriple=x86_64
; crash: llc-22 -mtriple=aarch64
; crash: clang-23 -w -fno-crash-diagnostics --target=x86_64 -O2 -S -o -

define i129 @f2(i129 %0) {
  %2 = call i129 @llvm.fshr.i129(i129 1, i129 0, i129 %0)
  ret i129 %2
}

declare i129 @llvm.fshr.i129(i129, i129, i129)
