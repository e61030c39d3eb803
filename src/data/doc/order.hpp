#pragma once

#include <cstddef>
#include <cstdint>

#include "data/doc/value.hpp"

namespace flowsim::doc {

/// Orders by value: absent < null < false < true < numbers < strings < arrays < objects.
/// Numbers compare exactly, whatever their kind. Negative, zero or positive.
int compare(Value a, Value b);

inline bool equal(Value a, Value b) { return compare(a, b) == 0; }

/// Flow's total order, which schemas and reductions use: as `compare`, but -0.0 is below zero.
int compare_totally(Value a, Value b);
inline bool totally_equal(Value a, Value b) { return compare_totally(a, b) == 0; }

/// For sorting many values quickly: a number that never orders two of them against `compare`,
/// though it may tie them. Its top two bits are 0 for null and booleans, 1 for numbers, and
/// otherwise 3.
std::uint64_t order_prefix(Value value);

/// Equal values hash alike, so 1 and 1.0 do.
std::size_t hash(Value value);

}  // namespace flowsim::doc
