; RUN: anywarp-opt -object %s | llvm-objdump -d - | FileCheck %s
; Both sides pack the mask, but one has no use for its high half. The other must still get that.
; CHECK: packssdw %xmm0, %xmm1
target triple = "x86_64-unknown-linux-gnu"
define void @k(<4 x i32> %high_lanes, <4 x i32> %low_lanes, i1 %wants_all, ptr %p) "target-cpu"="x86-64" {
entry:
  %lanes = shufflevector <4 x i32> %low_lanes, <4 x i32> %high_lanes, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7>
  br i1 %wants_all, label %all, label %low
all:
  %mask = icmp slt <8 x i32> %lanes, zeroinitializer
  %bits = bitcast <8 x i1> %mask to i8
  store volatile i8 %bits, ptr %p
  br label %done
low:
  %low_mask = icmp slt <8 x i32> %lanes, zeroinitializer
  %halves = bitcast <8 x i1> %low_mask to <2 x i4>
  %low_bits = extractelement <2 x i4> %halves, i64 0
  %is_none = icmp eq i4 %low_bits, 0
  store volatile i1 %is_none, ptr %p
  br label %done
done:
  store volatile <4 x i32> %high_lanes, ptr %p
  ret void
}
