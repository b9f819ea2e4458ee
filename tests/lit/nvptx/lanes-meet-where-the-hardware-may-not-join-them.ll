; RUN: anywarp-opt -ptx -kernel=skips %s | FileCheck %s
; CHECK: activemask
; CHECK: shfl.sync
; CHECK: vote.sync.ballot.b32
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
; RUN: anywarp-opt -ptx -kernel=leaves_scope %s | FileCheck %s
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

declare i32 @__anywarp_thread_id(i32) nounwind willreturn memory(none)
declare i64 @__anywarp_ballot(i64, i32) convergent nounwind

!llvm.module.flags = !{!0}
!0 = !{i32 7, !"anywarp.lockstep", i32 1}
