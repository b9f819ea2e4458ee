; RUN: anywarp-opt -object %s | llvm-objdump -d - | FileCheck %s
; The probe overwrites r11, whatever that holds.
; CHECK:     <k>:
; CHECK-NOT: (%rdi)
; CHECK:     movq %rsp, %r11
; CHECK:     (%rdi)
target triple = "x86_64-unknown-linux-gnu"

define void @k(ptr %p, i64 %i) nounwind "probe-stack"="inline-asm" {
entry:
  %cells = alloca [40000 x i8]
  %flag = load i32, ptr %p
  %is_set = icmp ne i32 %flag, 0
  br i1 %is_set, label %fill, label %done
fill:
  %cell = getelementptr i8, ptr %cells, i64 %i
  store volatile i8 1, ptr %cell
  br label %done
done:
  ret void
}
