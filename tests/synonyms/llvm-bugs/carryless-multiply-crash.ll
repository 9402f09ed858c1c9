; The instruction selector crashes.
; crash: llc-22 -mtriple=powerpc64le -mcpu=pwr9
; crash: llc-22 -mtriple=armv7-linux-gnueabihf -mattr=+neon

define <2 x i64> @f0(<2 x i64> %0) {
  %2 = call <2 x i64> @llvm.clmul.v2i64(<2 x i64> %0, <2 x i64> %0)
  ret <2 x i64> %2
}

declare <2 x i64> @llvm.clmul.v2i64(<2 x i64>, <2 x i64>)
