#pragma once

#include <span>

#include "engines/stream/bind/bound.hpp"

namespace flowsim::stream {

/// Gives a SELECT that aggregates as it streams its Grouping, and makes whatever it computes for a
/// group read only that. Fails on a column that is neither grouped nor aggregated.
Status separate_groups(const Script& script, Select& select);

/// In a SELECT that leaves grouping to SQLite, the first column that is neither grouped nor
/// aggregated, and so takes some row's value. Null if there is none, or nothing is grouped.
/// `order_by` is that of a SELECT that is not compound.
const Expression* find_ungrouped(const Core& core, std::span<const OrderTerm> order_by);

}  // namespace flowsim::stream
