#include "engines/stream/bind/times.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "engines/stream/streaming/definition.hpp"

namespace flowsim::stream {
namespace {

bool is_clock_column(const Node& node) {
  return node.bare().is(Node::Kind::Column) && node.bare().name == kTimeColumn;
}

/// `'2025'` is more likely a year, to compare as text, than a moment in 1970.
bool spells_instant(const Node& string) {
  return !parse_number<double>(string.name) && parse_instant(string.name);
}

}  // namespace

bool is_window_parameter(const Node& node) {
  const std::string_view name =
      node.is(Node::Kind::Parameter) ? std::string_view{node.name}.substr(1) : "";
  return name == "__window_start" || name == "__window_end" || name == "__scheduled_at";
}

bool is_instant(const Node& node) {
  return node.bare().is(Node::Kind::Timestamp) || is_window_parameter(node.bare());
}

bool is_window_function(const Node& node) {
  return node.is(Node::Kind::Call) &&
         (node.name.starts_with("tumble_") || node.name.starts_with("hop_"));
}

bool is_time(const Node& node) {
  const Node& bare = node.bare();
  if (bare.is(Node::Kind::Column)) return bare.holds_times || bare.name == kTimeColumn;
  if (bare.is(Node::Kind::Cast)) return column_type_named(bare.name) == ColumnType::DateTime;
  if (!bare.is(Node::Kind::Call) || bare.children.empty()) return false;
  const bool gives_an_argument = bare.name == "min" || bare.name == "max" || bare.name == "lag" ||
                                 bare.name == "lead" || bare.name == "coalesce";
  return gives_an_argument ? is_time(bare.children.front())
                           : is_window_function(bare) || bare.name == "to_datetime";
}

bool compares_instants(const Node& node) {
  if (!node.is(Node::Kind::Comparison)) return false;
  const auto any = [&](auto holds) {
    return std::any_of(node.children.begin(), node.children.end(),
                       [&](const Node& operand) { return holds(operand.bare()); });
  };
  if (any(is_instant)) return true;
  if (!any(is_time)) return false;
  const auto is_string = [](const Node& operand) { return operand.is(Node::Kind::String); };
  if (any(is_string))
    return any([&](const Node& operand) { return is_string(operand) && spells_instant(operand); });
  // Times are all written alike, so among themselves their text will do, which SQLite can index.
  return any(
      [](const Node& operand) { return !is_time(operand) && !operand.is(Node::Kind::Keyword); });
}

bool subtracts_times(const Script& script, const Node& node) {
  const auto is_either = [](const Node& operand) {
    return is_time(operand) || is_instant(operand);
  };
  const auto& operands = node.children;
  return operands.size() == 2 && script.tokens[operands.front().last].is("-") &&
         std::all_of(operands.begin(), operands.end(), is_either);
}

const Node* find_windowed_clock(const Node& node) {
  const Node* found = nullptr;
  walk(node, [&](const Node& outer) {
    const auto& parts = outer.children;
    const bool is_windowing =
        is_window_function(outer) || (outer.is(Node::Kind::Comparison) &&
                                      std::any_of(parts.begin(), parts.end(), is_window_parameter));
    const auto clock = std::find_if(parts.begin(), parts.end(), is_clock_column);
    if (is_windowing && clock != parts.end()) found = &*clock;
    return found == nullptr;
  });
  return found;
}

}  // namespace flowsim::stream
