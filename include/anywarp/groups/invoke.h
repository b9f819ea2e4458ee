// Calls that one thread makes for its group.
#pragma once

#include <anywarp/device/words.h>
#include <anywarp/groups/partitions.h>

namespace cooperative_groups {

template <class _Group, class _Function, class... _Arguments>
__ANYWARP_DEVICE void invoke_one(const _Group& __group, _Function&& __function, _Arguments&&... __arguments) {
  if (__group.thread_rank() == 0) static_cast<_Function&&>(__function)(static_cast<_Arguments&&>(__arguments)...);
}

template <class _Group, class _Function, class... _Arguments>
__ANYWARP_DEVICE auto invoke_one_broadcast(const _Group& __group, _Function&& __function, _Arguments&&... __arguments)
    -> typename std::decay<decltype(__function(static_cast<_Arguments&&>(__arguments)...))>::type {
  using _Result = typename std::decay<decltype(__function(static_cast<_Arguments&&>(__arguments)...))>::type;
  // The result need have no default constructor.
  using _Words = __anywarp::__words<_Result>;
  _Words __result{};
  if (__group.thread_rank() == 0)
    __result = __builtin_bit_cast(_Words, __function(static_cast<_Arguments&&>(__arguments)...));
  return __builtin_bit_cast(_Result, __group.shfl(__result, 0));
}

}  // namespace cooperative_groups
