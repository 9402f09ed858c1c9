; `llc-22 -mtriple=powerpc64le -mcpu=pwr9` crashes in type legalisation, on about half of its runs.

define <3 x i65> @f2(<3 x i16> %0, <3 x i65> %1) {
  %3 = sext <3 x i16> %0 to <3 x i65>
  %4 = shufflevector <3 x i65> %1, <3 x i65> %3, <3 x i32> <i32 0, i32 3, i32 1>
  %5 = shufflevector <3 x i65> %4, <3 x i65> zeroinitializer, <3 x i32> <i32 3, i32 1, i32 3>
  ret <3 x i65> %5
}
