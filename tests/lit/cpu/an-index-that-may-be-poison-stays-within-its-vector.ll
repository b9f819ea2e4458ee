; RUN: anywarp-opt -passes=freeze-element-indices -object %s | llvm-objdump -d - | FileCheck %s
; CHECK: andl $0x3f, %e[[INDEX:..]]
; CHECK: movl {{.*}}(%rsp,%r[[INDEX]],4)
target triple = "x86_64-unknown-linux-gnu"
define i32 @of_last_active_lane(<64 x i32> %values, i64 %active) "target-cpu"="x86-64-v4" {
  %above = call i64 @llvm.ctlz.i64(i64 %active, i1 true)
  %last = xor i64 %above, 63
  %value = extractelement <64 x i32> %values, i64 %last
  ret i32 %value
}
