// The sub-group and work-group functions agree with a loop over the work-items. The last sub-group is always short.
#include "check.cl"

#define ID ((int)get_local_linear_id())
#define LANE ((int)get_sub_group_local_id())
#define SIZE ((int)get_sub_group_size())
#define FIRST (ID - LANE)

int value_of(int id) { return id * 37 % 23 - 11; }
bool is_active(int id) { return value_of(id) % 3 != 0; }

// Combines the values of the work-items `i` from `first` up to `end` for which `condition` holds.
#define FOLD(T, identity, operation, first, end, condition)      \
  ({                                                             \
    T result = identity;                                         \
    for (int i = first; i < (end); ++i)                          \
      if (condition) result = operation(result, (T)value_of(i)); \
    result;                                                      \
  })
#define ADD(a, b) ((a) + (b))
#define MULTIPLY(a, b) ((a) * (b))
#define AND(a, b) ((a) & (b))
#define EITHER(a, b) ((a) != ((b) != 0))

// Checks the reduction and both scans.
#define SCANS(prefix, name, T, identity, operation, first, end, condition)                                          \
  CHECK(prefix##_reduce_##name((T)value_of(ID)) == FOLD(T, identity, operation, first, end, condition));            \
  CHECK(prefix##_scan_inclusive_##name((T)value_of(ID)) == FOLD(T, identity, operation, first, ID + 1, condition)); \
  CHECK(prefix##_scan_exclusive_##name((T)value_of(ID)) == FOLD(T, identity, operation, first, ID, condition))

TEST(work_groups_combine_all_work_items) {
  SCANS(work_group, add, int, 0, ADD, 0, 70, true);
  SCANS(work_group, min, ulong, ULONG_MAX, min, 0, 70, true);
  SCANS(work_group, max, double, -INFINITY, fmax, 0, 70, true);
  CHECK(work_group_broadcast(ID, 3, 2, 1) == 52);
  CHECK(work_group_any(ID == 69) && !work_group_any(zero) && work_group_all(ID + 2) && !work_group_all(ID));
}

TEST(sub_groups_divide_the_work_group) {
  const int full = get_max_sub_group_size();
  CHECK(get_sub_group_id() * full + LANE == ID && SIZE == min(full, 70 - FIRST));
  CHECK(get_num_sub_groups() == (69 + full) / full && get_enqueued_num_sub_groups() == get_num_sub_groups());
}

TEST(sub_groups_combine_all_their_work_items) {
  SCANS(sub_group, add, float, 0, ADD, FIRST, FIRST + SIZE, true);
  SCANS(sub_group, min, char, CHAR_MAX, min, FIRST, FIRST + SIZE, true);
  SCANS(sub_group, max, long, LONG_MIN, max, FIRST, FIRST + SIZE, true);
  CHECK(sub_group_any(LANE == 1) && !sub_group_any(zero) && sub_group_all(ID + 2) && !sub_group_all(LANE));
  CHECK(all(sub_group_broadcast((double2)(ID, -ID), 1) == (double2)(FIRST + 1, -FIRST - 1)));
}

TEST(shuffles_read_the_named_lane) {
  CHECK(sub_group_shuffle((long)ID << 40, SIZE - 1 - LANE) == (long)(FIRST + SIZE - 1 - LANE) << 40);
  CHECK(sub_group_shuffle_xor((short)-ID, 1) == -(ID ^ 1));
  CHECK(sub_group_shuffle_up(ID, 2) == ID - 2 || LANE < 2);
  CHECK(sub_group_shuffle_down(ID, 2) == ID + 2 || LANE + 2 >= SIZE);
  CHECK(sub_group_rotate(LANE, -1) == (LANE + SIZE - 1) % SIZE || SIZE < get_max_sub_group_size());
  CHECK(sub_group_clustered_rotate(ID, 3, 2) == (ID ^ 1));
}

void add_by_swapping(volatile global int* sum, int value) {
  int seen;
  do seen = *sum;
  while (atomic_cmpxchg(sum, seen, seen + value) != seen);
}

TEST(shuffles_between_contended_swaps_have_every_lane) {
  add_by_swapping((global int*)scratch, 1);
  const int other = sub_group_shuffle_xor(ID + zero, 1);
  add_by_swapping((global int*)scratch + 1, other);
  CHECK(other == (ID ^ 1));
}

TEST(non_uniform_functions_combine_the_active_work_items) {
  if (!is_active(ID)) return;
  SCANS(sub_group_non_uniform, add, double, 0, ADD, FIRST, FIRST + SIZE, is_active(i));
  SCANS(sub_group_non_uniform, mul, uint, 1, MULTIPLY, FIRST, FIRST + SIZE, is_active(i));
  SCANS(sub_group_non_uniform, and, ushort, USHRT_MAX, AND, FIRST, FIRST + SIZE, is_active(i));
  SCANS(sub_group_non_uniform, logical_xor, int, 0, EITHER, FIRST, FIRST + SIZE, is_active(i));
  CHECK(sub_group_clustered_reduce_add(value_of(ID), 4) ==
        FOLD(int, 0, ADD, ID & -4, min(70, (ID | 3) + 1), is_active(i)));
}

TEST(ballots_name_the_active_work_items) {
  ulong active = 0;
  for (int lane = 0; lane < SIZE; ++lane) active |= (ulong)is_active(FIRST + lane) << lane;
  if (!is_active(ID)) return;
  const uint4 ballot = sub_group_ballot(1);
  CHECK(all(as_ulong2(ballot) == (ulong2)(active, 0)) && sub_group_inverse_ballot(ballot));
  CHECK(sub_group_ballot_bit_count(ballot) == popcount(active));
  CHECK(sub_group_ballot_bit_count((uint4)-1) == get_max_sub_group_size());  // in a short sub-group too
  CHECK(sub_group_ballot_find_lsb(ballot) == ctz(active) && sub_group_ballot_find_msb(ballot) == 63 - clz(active));
  CHECK(sub_group_ballot_exclusive_scan(ballot) == popcount(active & ((1UL << LANE) - 1)));
  CHECK(sub_group_ballot_inclusive_scan(ballot) == sub_group_ballot_bit_count(ballot & get_sub_group_le_mask()));
  CHECK(sub_group_ballot_bit_count(get_sub_group_gt_mask()) == SIZE - 1 - LANE);
  CHECK(sub_group_elect() == (LANE == ctz(active)));
  CHECK(sub_group_broadcast_first(LANE) == ctz(active));
  CHECK(sub_group_non_uniform_all_equal(FIRST));
  CHECK(sub_group_non_uniform_any(LANE != ctz(active)) == (popcount(active) > 1));
}
