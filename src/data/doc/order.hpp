#pragma once

#include <cstddef>

#include "data/doc/value.hpp"

namespace flowsim::doc {

/// Orders by value: absent < null < false < true < numbers < strings < arrays < objects.
/// Numbers compare exactly, whatever their kind. Negative, zero or positive.
int compare(Value a, Value b);

inline bool equal(Value a, Value b) { return compare(a, b) == 0; }

/// Flow's total order, which schemas and reductions use: as `compare`, but -0.0 is below zero.
int compare_totally(Value a, Value b);
inline bool totally_equal(Value a, Value b) { return compare_totally(a, b) == 0; }

/// Equal values hash alike, so 1 and 1.0 do.
std::size_t hash(Value value);

}  // namespace flowsim::doc
