; The legaliser never ends.
; timeout: llc-22 -mtriple=aarch64 -global-isel -global-isel-abort=0

define <16 x i4> @f() {
  %1 = bitcast <2 x i32> zeroinitializer to <16 x i4>
  ret <16 x i4> %1
}
