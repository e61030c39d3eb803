#pragma once

#include <deque>
#include <vector>

#include "engines/stream/bind/expressions.hpp"

/// The terms of GROUP BY, ORDER BY and their like. Unlike other expressions, they can name a result
/// column by its position.
namespace flowsim::stream {

/// A term of GROUP BY, PARTITION BY or LIMIT BY. The columns of `core` are already bound.
Result<Expression> bind_key(const Script& script, const Node& key, const Core& core,
                            ExpressionBinder& names, Stands stands);

/// `names` has a binder for each core of `select`.
Result<std::vector<OrderTerm>> bind_order(const Script& script, const Node& order,
                                          const Select& select,
                                          std::deque<ExpressionBinder>& names);

}  // namespace flowsim::stream
