; RUN: anywarp-opt -isa=avx2 -gang-width=8 -kernel=k -passes=extract-kernel,pass-context,choose-gang-width,widen-masks %s | FileCheck %s
; CHECK: <i32 -1, i32 0, i32 -1, i32 0, i32 0, i32 0, i32 0, i32 0>
define ptx_kernel void @k(<8 x i32> %v, ptr %p) {
  %is_zero = icmp eq <8 x i32> %v, zeroinitializer
  %mask = and <8 x i1> %is_zero, bitcast (i8 5 to <8 x i1>)
  %bits = bitcast <8 x i1> %mask to i8
  store i8 %bits, ptr %p
  ret void
}
