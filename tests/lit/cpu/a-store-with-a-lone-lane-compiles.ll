; RUN: anywarp-opt -passes=hide-lone-lanes -object %s > %t
; The mask is that of a block of 33 threads.
define void @k(<64 x i32> %other, <64 x float> %reals) "target-cpu"="x86-64-v4" {
  br label %loop
loop:
  %bits = bitcast <64 x float> %reals to <64 x i32>
  %wide = zext <64 x i32> %bits to <64 x i64>
  %high = shl <64 x i64> %wide, splat (i64 48)
  %short = ashr <64 x i64> %high, splat (i64 48)
  %product = mul <64 x i64> %short, splat (i64 7)
  %narrow = trunc <64 x i64> %product to <64 x i32>
  %result = xor <64 x i32> %narrow, %other
  call void @llvm.masked.store.v64i32.p0(<64 x i32> %result, ptr null, <64 x i1> <
    i1 1, i1 1, i1 1, i1 1, i1 1, i1 1, i1 1, i1 1, i1 1, i1 1, i1 1, i1 1, i1 1, i1 1, i1 1, i1 1,
    i1 1, i1 1, i1 1, i1 1, i1 1, i1 1, i1 1, i1 1, i1 1, i1 1, i1 1, i1 1, i1 1, i1 1, i1 1, i1 1,
    i1 1, i1 0, i1 0, i1 0, i1 0, i1 0, i1 0, i1 0, i1 0, i1 0, i1 0, i1 0, i1 0, i1 0, i1 0, i1 0,
    i1 0, i1 0, i1 0, i1 0, i1 0, i1 0, i1 0, i1 0, i1 0, i1 0, i1 0, i1 0, i1 0, i1 0, i1 0, i1 0>)
  br label %loop
}

define void @cast_mask(<8 x i32> %v, ptr %p) "target-cpu"="x86-64-v4" {
  call void @llvm.masked.store.v8i32.p0(<8 x i32> %v, ptr %p, <8 x i1> bitcast (i8 4 to <8 x i1>))
  ret void
}
