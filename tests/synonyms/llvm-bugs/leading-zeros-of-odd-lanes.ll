; The legaliser takes memory without end.
; memory: llc-22 -mtriple=aarch64 -global-isel -global-isel-abort=0

define <4 x i5> @f1(<4 x i5> %0) {
  %2 = call <4 x i5> @llvm.ctlz.v4i5(<4 x i5> %0, i1 false)
  ret <4 x i5> %2
}

declare <4 x i5> @llvm.ctlz.v4i5(<4 x i5>, i1)
