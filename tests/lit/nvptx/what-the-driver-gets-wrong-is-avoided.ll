; RUN: anywarp-opt -ptx -kernel=narrow %s | FileCheck %s --implicit-check-not=max.u16 --implicit-check-not=mul.hi.u16
; CHECK: max.u32
define ptx_kernel void @narrow(ptr %p) {
  %x = load i16, ptr %p
  %rest = urem i16 %x, 6
  %rounds = call i16 @llvm.umax.i16(i16 %rest, i16 1)
  store i16 %rounds, ptr %p
  ret void
}
