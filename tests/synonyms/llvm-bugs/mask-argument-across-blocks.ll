; "Cannot emit physreg copy instruction"
; crash: llc-22 -mtriple=x86_64 -mcpu=icelake-server

declare void @f0(<1 x i1>)

define void @main(<1 x i1> %0) {
  br label %2

2:                                                ; preds = %1
  call void @f0(<1 x i1> %0)
  ret void
}
