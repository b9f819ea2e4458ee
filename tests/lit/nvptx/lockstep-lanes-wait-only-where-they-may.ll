; The lanes that return stay in the mask. To count the others, they would all have to wait while one has the lock.
; RUN: anywarp-opt -ptx -kernel=returns_under_lock %s | FileCheck %s --check-prefix=LOCK --implicit-check-not=.sync
; LOCK: st.volatile
; LOCK: vote.sync.ballot.b32 {{.*}}, -1;
define ptx_kernel void @returns_under_lock(ptr %p, ptr %out) {
entry:
  br label %try
try:
  %pair = cmpxchg ptr %p, i32 0, i32 1 monotonic monotonic
  %is_mine = extractvalue { i32, i1 } %pair, 1
  br i1 %is_mine, label %held, label %try
held:
  %count = load i64, ptr %out
  %is_full = icmp eq i64 %count, 1000
  br i1 %is_full, label %give_up, label %work
give_up:
  fence seq_cst
  store volatile i32 0, ptr %p
  ret void
work:
  store volatile i32 0, ptr %p
  %b = call i64 @__anywarp_ballot(i64 0, i32 1)
  store i64 %b, ptr %out
  ret void
}

; The lanes of each side vote together, and neither side waits for the other.
; RUN: anywarp-opt -ptx -kernel=barrier_on_one_side -warp-size=8 %s | FileCheck %s --check-prefix=SIDES --implicit-check-not=activemask
; SIDES-COUNT-2: vote.sync.ballot.b32
; SIDES:         barrier.sync
; SIDES:         vote.sync.ballot.b32
define ptx_kernel void @barrier_on_one_side(ptr %p, ptr %out) {
entry:
  %t = call i32 @__anywarp_thread_id(i32 0)
  %work = load i32, ptr %out
  %has_work = icmp ne i32 %work, 0
  br i1 %has_work, label %gather, label %vote
gather:
  call void @__anywarp_barrier()
  %is_first = icmp eq i32 %t, 0
  br i1 %is_first, label %poll, label %vote
poll:
  %flag = load volatile i32, ptr %p
  %is_clear = icmp eq i32 %flag, 0
  br i1 %is_clear, label %poll, label %vote
vote:
  %b = call i64 @__anywarp_ballot(i64 0, i32 1)
  store i64 %b, ptr %out
  ret void
}

declare void @__anywarp_barrier() convergent nounwind
declare i64 @__anywarp_ballot(i64, i32) convergent nounwind
declare i32 @__anywarp_thread_id(i32) nounwind willreturn memory(none)

!llvm.module.flags = !{!0}
!0 = !{i32 7, !"anywarp.lockstep", i32 1}
