#include "data/sql/analysis/aggregates.hpp"

#include <algorithm>
#include <array>

namespace flowsim::sql {

bool is_aggregate_function(std::string_view name, std::size_t arguments) {
  static constexpr auto kAlwaysAggregates = std::to_array<std::string_view>(
      {"avg", "count", "group_concat", "json_group_array", "json_group_object", "jsonb_group_array",
       "jsonb_group_object", "string_agg", "sum", "total"});
  if (name == "min" || name == "max") return arguments == 1;
  return std::find(kAlwaysAggregates.begin(), kAlwaysAggregates.end(), name) !=
         kAlwaysAggregates.end();
}

}  // namespace flowsim::sql
