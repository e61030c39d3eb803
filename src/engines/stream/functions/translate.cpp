// Writing a call as SQLite's SQL.

#include <fmt/core.h>

#include "base/assert.hpp"
#include "base/text.hpp"
#include "engines/stream/functions/install.hpp"
#include "engines/stream/functions/table.hpp"

namespace flowsim::stream {
namespace {

/// Cuts SQL at each `$n`.
Translation cut_at_arguments(std::string_view sql, bool is_plain_sqlite) {
  Translation cut{.is_plain_sqlite = is_plain_sqlite};
  for (auto at = sql.find('$'); at != std::string_view::npos; at = sql.find('$')) {
    const std::string_view digits =
        sql.substr(at + 1, sql.find_first_not_of("0123456789", at + 1) - (at + 1));
    const auto position = parse_number<std::size_t>(digits);
    ASSERT(position && *position > 0);
    cut.text.emplace_back(sql.substr(0, at));
    cut.arguments.push_back(*position - 1);
    sql.remove_prefix(at + 1 + digits.size());
  }
  cut.text.emplace_back(sql);
  return cut;
}

std::string case_of_conditions(std::size_t count) {
  std::string sql = "CASE";
  for (std::size_t i = 1; i < count; i += 2) sql += fmt::format(" WHEN ${} THEN ${}", i, i + 1);
  return sql + fmt::format(" ELSE ${} END", count);
}

/// SQLite has no booleans and no instants, so it would not write those as we do.
Translation translate_to_string(const Function& function, ValueType type) {
  if (is_time(type)) return cut_at_arguments("to_datetime($1)", false);
  if (type != ValueType::Boolean) return cut_at_arguments(function.sql, true);
  return cut_at_arguments("CASE NOT ($1) WHEN 0 THEN 'true' WHEN 1 THEN 'false' END", true);
}

/// The argument at `position`, with whatever its function must be told of its type.
std::string typed_argument(const Function& function, Takes takes, ValueType type,
                           std::size_t position) {
  const std::string plain = fmt::format("${}", position);
  const bool is_compared = takes == Takes::Order || takes == Takes::Extreme;
  if (function.by == Function::By::Sqlite) {
    return is_compared && is_time(type) ? fmt::format("({}) COLLATE {}", plain, kInstantCollation)
                                        : plain;
  }
  const bool is_kept = function.kind == Function::Kind::Aggregate &&
                       (is_compared || takes == Takes::Any || takes == Takes::Result);
  const bool needs_telling =
      type == ValueType::Boolean || type == ValueType::String || (is_time(type) && is_compared);
  return is_kept && needs_telling
             ? fmt::format("{}({}, {})", kTypeMarker, plain, static_cast<int>(type))
             : plain;
}

}  // namespace

Translation Function::translate(std::span<const ValueType> types) const {
  ASSERT(accepts(types.size()));
  if (name == "multi_if") return cut_at_arguments(case_of_conditions(types.size()), true);
  if (name == "to_string") return translate_to_string(*this, types.front());
  if (by == By::Rewriting) return cut_at_arguments(sql, true);

  std::vector<std::string> written;
  written.reserve(types.size());
  for (std::size_t i = 0; i < types.size(); ++i)
    written.push_back(typed_argument(*this, takes(i, types.size()), types[i], i + 1));
  const std::string call = fmt::format("{}({})", name, join(written, ", "));
  return cut_at_arguments(call, by == By::Sqlite && !contains(call, kInstantCollation));
}

}  // namespace flowsim::stream
