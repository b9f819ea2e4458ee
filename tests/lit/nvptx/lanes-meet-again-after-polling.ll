; RUN: anywarp-opt -ptx -kernel=one_polls %s | FileCheck %s --check-prefix=ONE
; RUN: anywarp-opt -ptx -kernel=one_polls -warp-size=4 %s | FileCheck %s --check-prefix=NARROW
; RUN: anywarp-opt -ptx -kernel=locks %s | FileCheck %s --check-prefix=LOCK
; RUN: anywarp-opt -ptx -kernel=retries -warp-size=4 %s | FileCheck %s --check-prefix=RETRY

; The lanes are counted before the branch, so that those which skip the loop wait too.
; ONE:      activemask
; ONE:      ld.volatile
; ONE:      shfl.sync
; ONE:      activemask
; ONE:      vote.sync.ballot.b32
; One narrow warp may be polling for another, so each meets alone.
; NARROW: vote.sync.ballot.b32
; NARROW: ld.volatile
; NARROW: bar.warp.sync
define ptx_kernel void @one_polls(ptr %p) {
entry:
  %t = call i32 @__anywarp_thread_id(i32 0)
  %is_first = icmp eq i32 %t, 0
  br i1 %is_first, label %poll, label %vote
poll:
  %flag = load volatile i32, ptr %p
  %is_clear = icmp eq i32 %flag, 0
  br i1 %is_clear, label %poll, label %vote
vote:
  %b = call i64 @__anywarp_ballot(i64 0, i32 %t)
  store i64 %b, ptr %p
  ret void
}

; Only the vote after the release waits.
; LOCK:     atom{{.*}}cas
; LOCK-NOT: shfl.sync
; LOCK:     st.volatile
; LOCK:     shfl.sync
define ptx_kernel void @locks(ptr %p, ptr %out) {
entry:
  br label %try
try:
  %pair = cmpxchg ptr %p, i32 0, i32 1 monotonic monotonic
  %is_mine = extractvalue { i32, i1 } %pair, 1
  br i1 %is_mine, label %held, label %try
held:
  %inside = call i64 @__anywarp_ballot(i64 0, i32 1)
  store volatile i32 0, ptr %p
  %after = call i64 @__anywarp_ballot(i64 0, i32 1)
  %both = add i64 %inside, %after
  store i64 %both, ptr %out
  ret void
}

; Nobody is waited for here, so the narrow warps meet as one.
; RETRY: activemask.b32 [[ALL:%r[0-9]+]];
; RETRY: atom{{.*}}cas
; RETRY: shfl.sync{{.*}} [[ALL]];
define ptx_kernel void @retries(ptr %p, ptr %out) {
entry:
  br label %try
try:
  %expected = phi i32 [0, %entry], [%found, %try]
  %next = add i32 %expected, 3
  %pair = cmpxchg ptr %p, i32 %expected, i32 %next monotonic monotonic
  %found = extractvalue { i32, i1 } %pair, 0
  %failed = icmp ne i32 %found, %expected
  br i1 %failed, label %try, label %vote
vote:
  %b = call i64 @__anywarp_ballot(i64 0, i32 1)
  store i64 %b, ptr %out
  ret void
}

; Lanes come to the vote again without passing the first branch, so those that took it together are not waited for.
; RUN: anywarp-opt -ptx -kernel=two_entries %s | FileCheck %s --check-prefix=CYCLE --implicit-check-not=shfl.sync
; CYCLE: vote.sync.ballot.b32
define ptx_kernel void @two_entries(ptr %p, ptr %out) {
entry:
  %t = call i32 @__anywarp_thread_id(i32 0)
  %is_first = icmp eq i32 %t, 0
  br i1 %is_first, label %vote, label %poll
poll:
  %flag = load volatile i32, ptr %p
  %is_clear = icmp eq i32 %flag, 0
  br i1 %is_clear, label %poll, label %vote
vote:
  %b = call i64 @__anywarp_ballot(i64 0, i32 %t)
  %limit = load i32, ptr %out
  %again = icmp ult i32 %t, %limit
  store i64 %b, ptr %out
  br i1 %again, label %poll, label %done
done:
  ret void
}

declare i64 @__anywarp_ballot(i64, i32) convergent
declare i32 @__anywarp_thread_id(i32) nounwind willreturn memory(none)
