; RUN: anywarp-opt -ptx -kernel=k %s | FileCheck %s
; Each call takes its own piece of the stack, and gives it back.
; CHECK-LABEL: {{^}}.func recursion({{$}}
; CHECK:       {{^[{]}}
; CHECK-NOT:   call
; CHECK-DAG:   alloca.u64
; CHECK-DAG:   stackrestore
; CHECK-NOT:   call
; CHECK:       {{^[}]}}
define ptx_kernel void @k(ptr %p) {
  %n = load i32, ptr %p
  %r = call i32 @walk(i32 %n, ptr %p)
  store i32 %r, ptr %p
  ret void
}

define internal i32 @walk(i32 %n, ptr %above) {
entry:
  %here = alloca i32
  %seen = load i32, ptr %above
  store i32 %n, ptr %here
  %is_last = icmp eq i32 %n, 0
  br i1 %is_last, label %last, label %deeper
deeper:
  %fewer = sub i32 %n, 1
  %first = call i32 @walk(i32 %fewer, ptr %here)
  %second = call i32 @walk(i32 %fewer, ptr %above)
  %both = sub i32 %first, %second
  ret i32 %both
last:
  ret i32 %seen
}
