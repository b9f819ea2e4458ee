; RUN: anywarp-opt -ptx -kernel=skips %s | FileCheck %s --implicit-check-not=activemask
; CHECK: vote.sync.ballot.b32 [[STAYING:%r[0-9]+]], {{.*}}, -1;
; CHECK: vote.sync.ballot.b32 {{.*}}, [[STAYING]];
define ptx_kernel void @skips(ptr %p) {
entry:
  %t = call i32 @__anywarp_thread_id(i32 0)
  %own = getelementptr i64, ptr %p, i32 %t
  %is_low = icmp ult i32 %t, 5
  br i1 %is_low, label %look, label %vote
look:
  %flag = load i64, ptr %own
  %is_set = icmp ne i64 %flag, 0
  br i1 %is_set, label %done, label %vote
vote:
  %b = call i64 @__anywarp_ballot(i64 0, i32 %t)
  store i64 %b, ptr %own
  br label %done
done:
  ret void
}

; The jump out of a scope, as Clang writes it.
; RUN: anywarp-opt -ptx -kernel=leaves_scope %s | FileCheck %s --implicit-check-not=activemask
define ptx_kernel void @leaves_scope(ptr %p) {
entry:
  %t = call i32 @__anywarp_thread_id(i32 0)
  %own = getelementptr i64, ptr %p, i32 %t
  %is_low = icmp ult i32 %t, 5
  br i1 %is_low, label %look, label %end_of_scope
look:
  %flag = load i64, ptr %own
  %is_set = icmp ne i64 %flag, 0
  br i1 %is_set, label %leave, label %end_of_scope
leave:
  br label %end_of_scope
end_of_scope:
  %destination = phi i32 [0, %entry], [0, %look], [1, %leave]
  %stays = icmp eq i32 %destination, 0
  br i1 %stays, label %vote, label %done
vote:
  %b = call i64 @__anywarp_ballot(i64 0, i32 %t)
  store i64 %b, ptr %own
  br label %done
done:
  ret void
}

; Lanes that pass the vote by meet the others again only in a loop that ends in a fault.
; RUN: anywarp-opt -ptx -kernel=never_returns %s | FileCheck %s --implicit-check-not=activemask
define ptx_kernel void @never_returns(ptr %p) {
entry:
  %t = call i32 @__anywarp_thread_id(i32 0)
  %own = getelementptr i64, ptr %p, i32 %t
  %is_low = icmp ult i32 %t, 5
  br i1 %is_low, label %look, label %vote
look:
  %flag = load i64, ptr %own
  %is_set = icmp ne i64 %flag, 0
  br i1 %is_set, label %serve, label %vote
vote:
  %b = call i64 @__anywarp_ballot(i64 0, i32 %t)
  store i64 %b, ptr %own
  br label %serve
serve:
  %request = load volatile i64, ptr %own
  %is_last = icmp eq i64 %request, 7
  br i1 %is_last, label %fail, label %serve
fail:
  call void @llvm.trap()
  unreachable
}

; Restructuring must not give one way into a block the value of another.
; RUN: anywarp-opt -ptx -kernel=chooses %s | FileCheck %s --check-prefix=CHOICE
; CHOICE: vote.sync.ballot.b32
; CHOICE: add.s32 [[RESULT:%r[0-9]+]], {{.*}}, 111;
; CHOICE: st.global.b32 {{.*}}, [[RESULT]];
define ptx_kernel void @chooses(ptr %p, i32 %n, i64 %wide) {
entry:
  %t = call i32 @__anywarp_thread_id(i32 0)
  %own = getelementptr i64, ptr %p, i32 %t
  %sum = add i64 %wide, 111
  switch i32 %n, label %other [i32 2, label %two
                               i32 4, label %four
                               i32 1, label %one]
other:
  %low = trunc i64 %sum to i32
  store volatile i32 0, ptr %p
  br label %done
two:
  %is_low = icmp ult i32 %t, 5
  br i1 %is_low, label %look, label %vote
look:
  %flag = load i64, ptr %own
  %is_set = icmp ne i64 %flag, 0
  br i1 %is_set, label %done, label %vote
vote:
  %b = call i64 @__anywarp_ballot(i64 0, i32 %t)
  store i64 %b, ptr %own
  br label %done
four:
  store volatile i32 4, ptr %p
  br label %done
one:
  store volatile i32 1, ptr %p
  br label %done
done:
  %result = phi i32 [%low, %other], [222, %look], [222, %vote], [222, %four], [222, %one]
  store i32 %result, ptr %own
  ret void
}

; A loop keeps count of its lanes for a vote. For the warp barriers of lockstep that is not worth its time.
; RUN: anywarp-opt -ptx -kernel=votes_in_loop %s | FileCheck %s --check-prefix=VOTES --implicit-check-not=activemask
; VOTES-COUNT-2: vote.sync.ballot.b32
define ptx_kernel void @votes_in_loop(ptr %p) {
entry:
  %t = call i32 @__anywarp_thread_id(i32 0)
  br label %loop
loop:
  %i = phi i32 [%t, %entry], [%next, %loop]
  %b = call i64 @__anywarp_ballot(i64 0, i32 %i)
  %own = getelementptr i64, ptr %p, i32 %i
  store i64 %b, ptr %own
  %next = add i32 %i, 256
  %again = icmp ult i32 %next, 100000
  br i1 %again, label %loop, label %done
done:
  ret void
}

; RUN: anywarp-opt -ptx -kernel=shares_in_loop %s | FileCheck %s --check-prefix=SHARES --implicit-check-not=vote.sync
; SHARES: activemask.b32 [[PRESENT:%r[0-9]+]];
; SHARES: bar.warp.sync [[PRESENT]];
; SHARES: st.shared
; SHARES: bar.warp.sync -1;
; SHARES: ld.shared
@cells = internal addrspace(3) global [40000 x i8] undef
define ptx_kernel void @shares_in_loop(ptr %p) {
entry:
  %t = call i32 @__anywarp_thread_id(i32 0)
  br label %loop
loop:
  %i = phi i32 [%t, %entry], [%next, %loop]
  %own = getelementptr i8, ptr addrspace(3) @cells, i32 %i
  store i8 1, ptr addrspace(3) %own
  %next = add i32 %i, 256
  %again = icmp ult i32 %next, 40000
  br i1 %again, label %loop, label %done
done:
  %first = load i8, ptr addrspace(3) @cells
  store i8 %first, ptr %p
  ret void
}

declare i32 @__anywarp_thread_id(i32) nounwind willreturn memory(none)
declare i64 @__anywarp_ballot(i64, i32) convergent nounwind

!llvm.module.flags = !{!0}
!0 = !{i32 7, !"anywarp.lockstep", i32 1}
