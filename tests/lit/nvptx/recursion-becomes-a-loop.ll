; RUN: anywarp-opt -ptx -kernel=k %s | FileCheck %s --implicit-check-not=alloca --implicit-check-not=stackrestore
; The stack is an array, and its end is checked.
; CHECK-LABEL: {{^}}.func recursion({{$}}
; CHECK:       {{^[{]}}
; CHECK-NEXT:  .local {{.*}}[1024];
; CHECK-NOT:   call
; CHECK:       setp.{{.*}}, 102{{[45]}};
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
