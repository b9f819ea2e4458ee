; RUN: anywarp-opt -ptx -kernel=narrow %s | FileCheck %s --implicit-check-not=max.u16 --implicit-check-not=mul.hi.u16
; CHECK: max.u32
define ptx_kernel void @narrow(ptr %p) {
  %x = load i16, ptr %p
  %rest = urem i16 %x, 6
  %rounds = call i16 @llvm.umax.i16(i16 %rest, i16 1)
  store i16 %rounds, ptr %p
  ret void
}

; RUN: anywarp-opt -ptx -kernel=top_byte %s | FileCheck %s --check-prefix=BYTE
; BYTE: cvt.rn.f32.s32
define ptx_kernel void @top_byte(ptr %p) {
  %short = load i16, ptr %p
  %word = sext i16 %short to i32
  %swapped = call i32 @llvm.bswap.i32(i32 %word)
  %byte = trunc i32 %swapped to i8
  %real = sitofp i8 %byte to float
  store float %real, ptr %p
  ret void
}

; RUN: anywarp-opt -ptx -kernel=unset %s | FileCheck %s --check-prefix=UNSET
; UNSET: mov.b32 [[VALUE:%r[0-9]+]], 0;
; UNSET: ld.volatile.global.b32 [[VALUE]],
define ptx_kernel void @unset(ptr %p, i32 %n) {
entry:
  %is_set = icmp sgt i32 %n, 3
  br i1 %is_set, label %set, label %use
set:
  %loaded = load volatile i32, ptr %p
  br label %use
use:
  %value = phi i32 [poison, %entry], [%loaded, %set]
  store volatile i32 %value, ptr %p
  ret void
}

; The cycle gets one head, which picks an entry by a flag. No copy of it may branch on a flag that was just set.
; RUN: anywarp-opt -ptx -kernel=two_entries %s | FileCheck %s --check-prefix=HEAD
; HEAD:      st.volatile.global.b32 [{{.*}}], 1;
; HEAD-NEXT: mov.pred [[FLAG:%p[0-9]+]],
; HEAD-NEXT: {{^}}$L__BB{{.*}}:
; HEAD-NEXT: @[[FLAG]] bra
define ptx_kernel void @two_entries(ptr %p, i32 %n) {
entry:
  %skips = icmp ult i32 %n, 3
  br i1 %skips, label %before, label %middle
before:
  store volatile i32 0, ptr %p
  br label %top
top:
  store volatile i32 1, ptr %p
  br label %middle
middle:
  %again = load volatile i1, ptr %p
  br i1 %again, label %top, label %done
done:
  ret void
}
