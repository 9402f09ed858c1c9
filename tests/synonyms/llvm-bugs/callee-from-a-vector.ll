; The instruction selector takes memory without end. Like modules crash it.
; memory: llc-14 -mtriple=x86_64

define void @f(void (i8)* %0, <2 x void (i8)*> %1, i32 %2) {
  %4 = insertelement <2 x void (i8)*> %1, void (i8)* %0, i32 %2
  %5 = extractelement <2 x void (i8)*> %4, i32 0
  call void %5(i8 0)
  br label %6

6:                                                ; preds = %3
  ret void
}
