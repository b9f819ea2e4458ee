; RUN: anywarp-opt -kernel=butterfly -through=optimize-gang %s | FileCheck %s --implicit-check-not=masked.gather --implicit-check-not=masked.scatter
; RUN: anywarp-opt -kernel=may_wrap -through=optimize-gang %s | FileCheck %s --check-prefix=WRAP
; CHECK: load <16 x i32>
; CHECK: shufflevector
; CHECK: @llvm.masked.store
define ptx_kernel void @butterfly(ptr %in, ptr %out) {
  %t = call i32 @__anywarp_thread_id(i32 0)
  %partner = xor i32 %t, 5
  %from = getelementptr i32, ptr %in, i32 %partner
  %v = load i32, ptr %from
  %wide = zext i32 %t to i64
  %gap = lshr i64 %wide, 1
  %place = add i64 %wide, %gap
  %to = getelementptr i32, ptr %out, i64 %place
  store i32 %v, ptr %to
  ret void
}
; With an unknown start, the lanes may lie on both sides of a carry.
; WRAP: @llvm.masked.gather
define ptx_kernel void @may_wrap(ptr %in, ptr %out, i32 %start) {
  %t = call i32 @__anywarp_thread_id(i32 0)
  %i = add i32 %t, %start
  %partner = xor i32 %i, 5
  %from = getelementptr i32, ptr %in, i32 %partner
  %v = load i32, ptr %from
  %to = getelementptr i32, ptr %out, i32 %t
  store i32 %v, ptr %to
  ret void
}
declare i32 @__anywarp_thread_id(i32) nounwind willreturn memory(none)
