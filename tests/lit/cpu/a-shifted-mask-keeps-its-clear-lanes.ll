; RUN: anywarp-opt -passes=split-mask-shuffles -object %s | llvm-objdump -d - | FileCheck %s
; CHECK: kshiftr
; CHECK: kand
; CHECK: vmovdqu32
define void @k(ptr %p, i64 %bits, <16 x i32> %values) "target-cpu"="x86-64-v4" {
  %lanes = bitcast i64 %bits to <64 x i1>
  %mask = shufflevector <64 x i1> %lanes, <64 x i1> zeroinitializer, <16 x i32> <
    i32 8, i32 9, i32 10, i32 11, i32 12, i32 13, i32 14, i32 15,
    i32 64, i32 64, i32 64, i32 64, i32 64, i32 64, i32 64, i32 64>
  call void @llvm.masked.store.v16i32.p0(<16 x i32> %values, ptr %p, <16 x i1> %mask)
  ret void
}
