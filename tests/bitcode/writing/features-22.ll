$c = comdat any
@g = global [4 x i32] zeroinitializer, section "s", partition "p", code_model "large", comdat($c), align 8, no_sanitize_address #0
@h = global i8 1
@p = global ptr ptrauth (ptr @g, i32 1, i64 2, ptr @h, ptr @p)
@p2 = global ptr ptrauth (ptr @g, i32 1, i64 2, ptr @h)
@q = global ptr getelementptr inbounds inrange(-4, 8) (i8, ptr @g, i64 4)
@r = global ptr getelementptr nuw (i8, ptr @g, i64 4)
@s = global <2 x i64> splat (i64 7)
@t = global {x86_fp80, fp128, ppc_fp128, i128, i1, ptr, ptr, ptr, target("a", i8, 3)} {x86_fp80 0xK00010000000000000002, fp128 0xL00000000000000010000000000000002, ppc_fp128 0xM00000000000000010000000000000002, i128 -2, i1 true, ptr blockaddress(@f,%b), ptr dso_local_equivalent @f, ptr no_cfi @f, target("a", i8, 3) poison}
@a = alias i8, ptr @h, partition "x"
@i = ifunc void (), ptr @f, partition "y"
define void @f(ptr initializes((0,4),(8,12)) %p, i128 range(i128 -1, 5) %w, i8 range(i8 -1, 5) %x, <vscale x 2 x i32> %v, float %f) addrspace(0) uwtable memory(read) gc "x" {
 %a = alloca i32, align 16, addrspace(5)
 %a2 = alloca inalloca i32, align 4294967296
 %t = trunc nuw i8 %x to i1
 %z = zext nneg i8 %x to i32
 %u = uitofp nneg i8 %x to float
 %e = fpext nnan float %f to double
 %o = or disjoint i8 %x, 1
 %c = icmp samesign ult i8 %x, 1
 %c2 = fcmp nnan ult float %f, %f
 %d = fadd reassoc float %f, %f
 %d2 = fadd fast float %f, %f
 %g = getelementptr inbounds nuw i8, ptr %p, i8 %x
 %g2 = getelementptr nusw i8, ptr %p, i8 %x
 %s = add <vscale x 2 x i32> %v, splat (i32 3)
 %s2 = shufflevector <vscale x 2 x i32> %v, <vscale x 2 x i32> %v, <vscale x 2 x i32> zeroinitializer
 %cx = cmpxchg weak volatile ptr %p, i8 %x, i8 %x syncscope("a") acquire monotonic, align 2
 %rm = atomicrmw volatile add ptr %p, i8 %x acquire, align 2
 call void @k() ["x"(i8 %x, metadata !"a")]
 call void asm sideeffect unwind "a", ""()
 callbr void asm "", "!i"() to label %b [label %b]
b:
 ret void
}
declare void @k()
define ptr @m() { ret ptr blockaddress(@f,%b) }
attributes #0 = { "a"="b" }
