// Turns a region's divergent branches into masks.
//
// The gang visits blocks in the order of `LinearSchedule`. Each block has a variable for the lanes that are waiting
// at it, and variables for its phis. To take an edge is to add lanes to the one and values to the others:
//
//   before:  A:  br %c, B, C               after:   A:  lanes[B] = mask & %c;  lanes[C] = mask;  v = 0
//            B:  %x = ...; br C                         if (any(lanes[B])) {
//            C:  %v = phi [0, A], [%x, B]           B:    mask = lanes[B];  %x = ...;  v = mask ? %x : v
//                                                       }
//                                                   C:  mask = lanes[C]
//
// A block runs only if some lane is in it, so its uniform loads, stores and branches need no mask. The exception is a
// block so small and harmless that running it costs less than the test.
#pragma once

#include "compiler/cpu/vectorize/gang.h"

namespace anywarp::cpu {

/// Emits all of `region`, for the lanes of the builder's mask, and completes the gang's function.
void linearize(Gang& gang, const Region& region);

}  // namespace anywarp::cpu
