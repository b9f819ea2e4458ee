; RUN: anywarp-opt -check -through=promote-more-locals %s | FileCheck %s --implicit-check-not=alloca
; CHECK-LABEL: define {{.*}} @k
; CHECK: store i32 1, ptr %p
define ptx_kernel void @k(ptr %p) {
entry:
  %words = alloca [2 x i32]
  %view = insertvalue { ptr, i32 } poison, ptr %words, 0
  %first = extractvalue { ptr, i32 } %view, 0
  br label %test
test:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %more = icmp slt i32 %i, 2
  br i1 %more, label %body, label %done
body:
  %word = getelementptr i32, ptr %first, i32 %i
  store i32 %i, ptr %word
  %next = add i32 %i, 1
  br label %test
done:
  %second = getelementptr i32, ptr %words, i32 1
  %value = load i32, ptr %second
  store i32 %value, ptr %p
  ret void
}
