target datalayout = "e-m:e-p:64:64-i64:64"
module asm "nop"

%node = type { ptr, %packed, [0 x i8] }
%packed = type <{ i8, i32 }>
%0 = type { i1 }
%hidden = type opaque
$group = comdat largest

@0 = private unnamed_addr constant [4 x i8] c"a b\00", align 1
@"caf\C3\A9\FF" = constant [3 x i8] c"\FF\01\00"
@plain = weak_odr protected thread_local(initialexec) global [3 x i8] c"a\00b", comdat($group), !tag !0
@outside = external dllimport addrspace(3) externally_initialized global %hidden
@numbers = global { i64, i1, i33, half, double, [2 x i16], <2 x float>, %0 } { i64 -9223372036854775808, i1 true, i33 -4294967296, half 0xH7E01, double -0.0, [2 x i16] [i16 -1, i16 2], <2 x float> <float 1.0, float 2.0>, %0 undef }
@self = global %node { ptr @self, %packed <{ i8 1, i32 2 }>, [0 x i8] zeroinitializer }
@sum = global i64 sub nuw (i64 ptrtoint (ptr @self to i64), i64 ptrtoint (ptr @sum to i64))

declare !tag !0 i32 @personality(...)
declare x86_stdcallcc signext i8 @vararg(ptr byval(%node) align 8, ...) "key"="value" "bare"

define i32 @forward(i32 %n, ptr %list) prefix i32 1 prologue i8 2 personality ptr @personality !tag !0 {
entry:
  br label %define
use:
  %twice = add nsw i32 %later, %later
  %pick = select i1 %test, i32 %later, i32 %twice
  store atomic i32 %later, ptr %slot release, align 4
  %got = load volatile i32, ptr %slot, align 4, !tag !1
  %0 = notail call x86_stdcallcc signext i8 (ptr, ...) @vararg(ptr byval(%node) align 8 %slot, i32 %later, float 1.0) [ "deopt"(i32 %later) ]
  fence syncscope("singlethread") seq_cst
  switch i32 %later, label %define [ i32 1, label %jump
                                     i32 -2, label %throw ]
define:
  %merged = phi i32 [ %n, %entry ], [ %later, %use ], [ 7, %jump ]
  %slot = alloca i32, i32 %merged, align 4
  %later = va_arg ptr %list, i32
  %test = icmp slt i32 %later, 0
  br i1 %test, label %use, label %throw
jump:
  indirectbr ptr blockaddress(@forward, %define), [label %define]
throw:
  %1 = invoke i32 @forward(i32 0, ptr null) to label %done unwind label %pad
pad:
  %caught = landingpad { ptr, i32 } cleanup catch ptr @self filter [1 x ptr] [ptr @sum]
  %part = extractvalue { ptr, i32 } %caught, 1
  %again = insertvalue { ptr, i32 } %caught, i32 %part, 1
  resume { ptr, i32 } %again
done:
  ret i32 %1
}

define <4 x float> @vectors(<2 x float> %v) {
  %a = extractelement <2 x float> %v, i8 1
  %b = fneg nnan float %a
  %c = freeze float %b
  %d = insertelement <2 x float> %v, float %c, i64 0
  %e = shufflevector <2 x float> %d, <2 x float> poison, <4 x i32> <i32 0, i32 poison, i32 1, i32 0>
  %f = tail call fast <4 x float> @vectors(<2 x float> %d)
  ret <4 x float> %e
}

define void @funclets() personality ptr @personality {
  invoke void @funclets() to label %out unwind label %dispatch
dispatch:
  %switch = catchswitch within none [label %handler] unwind label %clean
handler:
  %catch = catchpad within %switch [ptr null, i32 64]
  catchret from %catch to label %out
clean:
  %cleanup = cleanuppad within none []
  cleanupret from %cleanup unwind to caller
out:
  unreachable
}

!names = !{!0, !1}
!empty = !{}
!0 = distinct !{!0, !"", null, ptr @forward}
!1 = !{!2, i8 3}
!2 = !{!1}
