// Finding a call's row in the table of functions, and checking its arguments against that.

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "base/assert.hpp"
#include "base/suggest.hpp"
#include "base/text.hpp"
#include "base/zone.hpp"
#include "engines/stream/functions/calendar.hpp"
#include "engines/stream/functions/table.hpp"
#include "engines/stream/syntax/tree.hpp"

namespace flowsim::stream {
namespace {

/// Functions of Proton's that we lack, and what to write for each. The nearest name would mislead.
constexpr std::array<std::pair<std::string_view, std::string_view>, 8> kOtherWays{{
    {"median p90 p95 p99 percentile percentile_cont percentile_disc", "quantile(x, p)"},
    {"count_distinct unique unique_exact uniq", "count(DISTINCT x)"},
    {"sum_if avg_if min_if max_if unique_exact_if", "sum(x) FILTER (WHERE c), or the like"},
    {"date_add date_sub", "t + 5m, or t - INTERVAL 2 DAY"},
    {"year month day hour minute second to_year to_month to_hour to_minute",
     "format_datetime(t, '%H'), or the like"},
    {"to_start_of_interval to_start_of_five_minute to_start_of_fifteen_minutes",
     "tumble_start(t, 5m), or the like"},
    {"to_time to_datetime64", "to_datetime(t)"},
    {"now64", "now()"},
}};

Diagnostic unknown_function(std::string_view name) {
  Diagnostic fault = error("sql-error", {}, fmt::format("no such function: {}", name));
  for (const auto& [lacking, instead] : kOtherWays) {
    const auto names = split(lacking, ' ');
    if (std::find(names.begin(), names.end(), name) != names.end())
      return std::move(fault).with_hint(fmt::format("write {}", instead));
  }
  std::vector<std::string_view> known;
  for (const Function& function : all_functions()) {
    const bool is_behind_operator = function.by != Function::By::Sqlite && function.meaning.empty();
    if (!is_behind_operator) known.push_back(function.name);
  }
  return std::move(fault).with_hint(
      did_you_mean(name, known, "the manual's stream-functions.md lists them all"));
}

std::size_t count_parameters(const Function& function, Parameter::Count count) {
  return static_cast<std::size_t>(
      std::count_if(function.parameters.begin(), function.parameters.end(),
                    [&](const Parameter& parameter) { return parameter.count == count; }));
}

std::optional<bool> parse_flag(std::string_view literal) {
  if (equal_ignoring_case(literal, "true") || literal == "1") return true;
  if (equal_ignoring_case(literal, "false") || literal == "0") return false;
  return std::nullopt;
}

Status check_spelling(const Parameter& parameter, const std::string& literal) {
  const auto require = [&](bool holds, std::string message) {
    return holds ? Status{} : error("bad-query", {}, std::move(message));
  };
  switch (parameter.spells) {
    case Parameter::Spells::Anything: break;
    case Parameter::Spells::Zone: TRY(zone_or_utc(literal)); break;
    case Parameter::Spells::Unit: TRY(read_unit(literal)); break;
    case Parameter::Spells::CalendarUnit: TRY(read_calendar_unit(literal)); break;
    case Parameter::Spells::Format: TRY(format_wall_time(Instant{}, literal)); break;
    case Parameter::Spells::Size:
      return require(parse_number<std::int64_t>(literal).value_or(0) > 0,
                     fmt::format("`{}` is a whole number above 0", parameter.name));
    case Parameter::Spells::Share: {
      const double share = parse_number<double>(literal).value_or(-1);
      return require(share >= 0 && share <= 1, "a quantile is a number from 0 to 1");
    }
    case Parameter::Spells::Flag:
      return require(parse_flag(literal).has_value(),
                     fmt::format("`{}` is true or false", parameter.name));
  }
  return {};
}

/// `literal` has passed `check_spelling`.
void apply_constant(const Parameter& parameter, const std::string& literal, Aggregate& aggregate) {
  if (parameter.spells == Parameter::Spells::Share) {
    aggregate.quantile = *parse_number<double>(literal);
  } else if (parameter.spells == Parameter::Spells::Size) {
    aggregate.most_items = *parse_number<std::uint64_t>(literal);
  } else {
    ASSERT(parameter.spells == Parameter::Spells::Flag);
    aggregate.gives_counts = *parse_flag(literal);
  }
}

Diagnostic needs_literal(const Function& function, const Parameter& parameter, Location where) {
  return error("bad-query", std::move(where),
               fmt::format("here the `{}` of {} must be {}", parameter.name, function.signature(),
                           parameter.takes == Takes::Interval ? "an interval, such as 30s"
                                                              : "written out, not computed"));
}

}  // namespace

bool Function::accepts(std::size_t count) const {
  const std::size_t required = count_parameters(*this, Parameter::Count::One);
  const std::size_t repeated = count_parameters(*this, Parameter::Count::Many);
  const std::size_t single = parameters.size() - repeated;
  if (count <= single) return count >= required;
  return repeated > 0 && (count - single) % repeated == 0;
}

const Parameter& Function::parameter(std::size_t index, std::size_t count) const {
  ASSERT(index < count && accepts(count));
  std::size_t leading = 0;
  while (leading < parameters.size() && parameters[leading].count != Parameter::Count::Many)
    ++leading;
  if (index < leading) return parameters[index];
  const std::size_t repeated = count_parameters(*this, Parameter::Count::Many);
  const std::size_t trailing = parameters.size() - leading - repeated;
  if (count - index <= trailing) return parameters[parameters.size() - (count - index)];
  ASSERT(repeated > 0);
  return parameters[leading + (index - leading) % repeated];
}

std::string Function::signature() const {
  std::string text;
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    const auto repeats = [&](std::size_t at) {
      return at < parameters.size() && parameters[at].count == Parameter::Count::Many;
    };
    const bool is_optional = parameters[i].count == Parameter::Count::Optional;
    const bool opens = is_optional || (repeats(i) && (i == 0 || !repeats(i - 1)));
    if (opens) text += i == 0 ? "[" : " [";
    if (i > 0) text += ", ";
    text += parameters[i].name;
    if (is_optional) text += "]";
    if (repeats(i) && !repeats(i + 1)) text += "]…";
  }
  return fmt::format("{}({})", name, text);
}

Result<const Function*> find_function(std::string_view name, std::size_t arguments) {
  const Function* named = nullptr;
  for (const Function& function : all_functions()) {
    if (function.name != name) continue;
    if (function.accepts(arguments)) return &function;
    named = &function;
  }
  if (named == nullptr) return unknown_function(name);
  return error("sql-error", {}, fmt::format("wrong number of arguments to function {}()", name))
      .with_hint(named->meaning.empty() ? "" : "write " + named->signature());
}

Status check_constants(const Function& function, std::span<const Argument> arguments) {
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const Parameter& parameter = function.parameter(i, arguments.size());
    const auto& [type, literal, where] = arguments[i];
    if (parameter.takes == Takes::Interval && !(literal && parse_interval(*literal)))
      return needs_literal(function, parameter, where);
    // Over tables, an aggregate can take what its first row computes.
    if (parameter.takes == Takes::Constant && !literal && function.kind == Function::Kind::Scalar)
      return needs_literal(function, parameter, where);
    if (literal) TRY(check_spelling(parameter, *literal).at(where));
  }
  return {};
}

ValueType result_type(const Function& function, std::span<const Argument> arguments) {
  if (function.parameters.empty() ||
      function.parameters.front().spells != Parameter::Spells::CalendarUnit) {
    return function.gives;
  }
  const auto unit = read_calendar_unit(arguments.front().literal.value_or(""));
  return unit && *unit > Interval::Unit::Day ? ValueType::Date : function.gives;
}

Result<Aggregate> window_aggregate(const Function& function, std::span<const Argument> arguments,
                                   bool is_distinct, bool is_filtered) {
  if (!function.in_window) {
    return error("bad-query", {}, fmt::format("a window cannot compute {}", function.name))
        .with_hint("the manual's stream-functions.md lists the aggregates that it can");
  }
  Aggregate aggregate{.kind = *function.in_window, .is_filtered = is_filtered};
  if (is_distinct && (aggregate.kind != Aggregate::Kind::Count || arguments.empty())) {
    return error("bad-query", {},
                 fmt::format("a window cannot compute a DISTINCT {}", function.name))
        .with_hint("it has count(DISTINCT x) and group_uniq_array(x)");
  }
  if (is_distinct) aggregate.kind = Aggregate::Kind::CountDistinct;
  if (arguments.empty()) aggregate.kind = Aggregate::Kind::CountRows;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const Parameter& parameter = function.parameter(i, arguments.size());
    const auto& [type, literal, where] = arguments[i];
    if (parameter.takes == Takes::Constant) {
      if (!literal) return needs_literal(function, parameter, where);
      TRY(check_spelling(parameter, *literal).at(where));
      apply_constant(parameter, *literal, aggregate);
      continue;
    }
    if (i > 0) ++aggregate.companions;
    if (parameter.takes == Takes::Order || parameter.takes == Takes::Extreme)
      aggregate.compares_instants = is_time(type);
  }
  return aggregate;
}

}  // namespace flowsim::stream
