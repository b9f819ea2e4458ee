; RUN: anywarp-opt -ptx -kernel=one_polls %s | FileCheck %s --check-prefix=ONE
; RUN: anywarp-opt -ptx -kernel=one_polls -warp-size=4 %s | FileCheck %s --check-prefix=NARROW
; RUN: anywarp-opt -ptx -kernel=locks %s | FileCheck %s --check-prefix=LOCK
; RUN: anywarp-opt -ptx -kernel=retries -warp-size=4 %s | FileCheck %s --check-prefix=RETRY

; Those that skip the loop wait too.
; ONE: ld.volatile
; ONE: vote.sync.ballot.b32 {{.*}}, -1;
; One narrow warp may be polling for another, so each meets alone.
; NARROW: ld.volatile
; NARROW: shl.b32 [[OWN:%r[0-9]+]],
; NARROW: vote.sync.ballot.b32 {{.*}}, [[OWN]];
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
; LOCK: atom{{.*}}cas
; LOCK: activemask.b32 [[PRESENT:%r[0-9]+]];
; LOCK: vote.sync.ballot.b32 {{.*}}, [[PRESENT]];
; LOCK: st.volatile
; LOCK: vote.sync.ballot.b32 {{.*}}, -1;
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
; RETRY: atom{{.*}}cas
; RETRY: vote.sync.ballot.b32 {{.*}}, -1;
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

; The shuffle names lanes that pass it by, and so waits for them to end. They must not wait for it in turn.
; RUN: anywarp-opt -ptx -kernel=names_absent_lanes %s | FileCheck %s --check-prefix=ABSENT
; ABSENT:     activemask.b32 [[PRESENT:%r[0-9]+]];
; ABSENT-NOT: bra
; ABSENT:     vote.sync.ballot.b32 {{.*}}, [[PRESENT]];
define ptx_kernel void @names_absent_lanes(ptr %p, ptr %out) {
entry:
  %t = call i32 @__anywarp_thread_id(i32 0)
  %is_low = icmp ult i32 %t, 8
  br i1 %is_low, label %poll, label %vote
poll:
  %flag = load volatile i32, ptr %p
  %is_clear = icmp eq i32 %flag, 0
  br i1 %is_clear, label %poll, label %shuffle
shuffle:
  %other = call i32 @__anywarp_shuffle(i64 -1, i32 %flag, i32 1, i32 32, i32 3)
  store i32 %other, ptr %out
  br label %vote
vote:
  %b = call i64 @__anywarp_ballot(i64 0, i32 1)
  store i64 %b, ptr %out
  ret void
}

; Lanes come to the vote again without passing the first branch, so those that took it together are not waited for.
; RUN: anywarp-opt -ptx -kernel=two_entries %s | FileCheck %s --check-prefix=CYCLE
; CYCLE:      activemask.b32 [[PRESENT:%r[0-9]+]];
; CYCLE-NOT:  bra
; CYCLE:      vote.sync.ballot.b32 {{.*}}, [[PRESENT]];
; CYCLE-NOT:  bra
; CYCLE:      st.global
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
declare i32 @__anywarp_shuffle(i64, i32, i32, i32, i32) convergent
declare i32 @__anywarp_thread_id(i32) nounwind willreturn memory(none)
