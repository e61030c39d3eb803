#pragma once

#include <cstddef>

#include "data/doc/value.hpp"

namespace flowsim::doc {

/// Flow's total order: absent < null < false < true < numbers < strings < arrays < objects.
/// Numbers compare exactly, whatever their kind. Negative, zero or positive.
int compare(Value a, Value b);

inline bool equal(Value a, Value b) { return compare(a, b) == 0; }

/// Equal values hash alike, so 1 and 1.0 do.
std::size_t hash(Value value);

}  // namespace flowsim::doc
