; RUN: anywarp-opt -through=vectorize %s | FileCheck %s
; CHECK: store
define ptx_kernel void @k(ptr %p, i32 %n) {
entry:
  %t = call i32 @__anywarp_thread_id(i32 0)
  %own = getelementptr i32, ptr %p, i32 %t
  %v = load i32, ptr %own
  %sign = ashr i32 %v, 31
  %is_zero = icmp eq i32 %sign, 0
  br i1 %is_zero, label %join, label %other
other:
  %is_negative = icmp eq i32 %sign, -1
  br i1 %is_negative, label %join, label %never
never:
  %quotient = sdiv i32 1, %sign
  br label %join
join:
  %result = phi i32 [ 1, %entry ], [ 1, %other ], [ %quotient, %never ]
  br label %loop
loop:
  %i = phi i32 [ 0, %join ], [ %next, %body ]
  %more = icmp slt i32 %i, %n
  br i1 %more, label %body, label %done
body:
  store volatile i32 %result, ptr %own
  %next = add nsw i32 %i, 1
  br label %loop
done:
  ret void
}
declare i32 @__anywarp_thread_id(i32) nounwind willreturn memory(none)
