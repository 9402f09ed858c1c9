; A vector of three floats is passed when the registers have run out.
; crash: llc-22 -mtriple=aarch64
; crash: llc-22 -mtriple=aarch64 -global-isel -global-isel-abort=0

define <3 x float> @f1(<9 x float> %0, <3 x float> %1) {
  %3 = fsub <3 x float> splat (float -0.000000e+00), %1
  ret <3 x float> %3
}
