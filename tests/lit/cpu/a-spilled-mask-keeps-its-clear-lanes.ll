; RUN: anywarp-opt -object %s | llvm-objdump -d - | FileCheck %s
; The store is of 16 bytes, so the mask's high lanes must be clear when it is set aside.
; CHECK: kandb {{.*}}, [[LOW:%k[0-7]]]
; CHECK: kmovw [[LOW]], {{.*}}(%rsp)
target triple = "x86_64-unknown-linux-gnu"
define void @k(i32 %bits, <8 x i8> %values, ptr %p, i1 %again) "target-cpu"="x86-64-v4" {
entry:
  %lanes = bitcast i32 %bits to <32 x i1>
  %low = shufflevector <32 x i1> %lanes, <32 x i1> poison, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7>
  br label %loop
loop:
  call void asm sideeffect "", "~{k0},~{k1},~{k2},~{k3},~{k4},~{k5},~{k6},~{k7}"()
  call void @llvm.masked.store.v8i8.p0(<8 x i8> %values, ptr %p, <8 x i1> %low)
  br i1 %again, label %loop, label %done
done:
  ret void
}
