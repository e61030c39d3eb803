#pragma once

#include "engines/stream/syntax/tree.hpp"

namespace flowsim::stream {

/// Whether an expression stands where there are groups, or where there are only rows.
enum class Scope { Rows, Groups };

/// `expression`, with each name that is an alias of `core` standing for its definition. A name
/// means the column inside its own definition, and wherever its alias's aggregate could not stand.
/// `nodes` counts what has been written out for the whole SELECT, which is limited.
Result<Node> expand_aliases(const Script& script, const Node& core, const Node& expression,
                            Scope scope, std::size_t& nodes);

/// The result column of `core` with this alias, or null.
const Node* find_alias(const Node& core, std::string_view name);

/// Outside any subquery.
bool has_aggregate(const Node& expression);

}  // namespace flowsim::stream
