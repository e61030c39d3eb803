#include "stream/times.hpp"

#include <algorithm>
#include <map>

#include "stream/row_scope.hpp"

namespace flowsim::stream {
namespace {

/// For each name, whether everything that defines it makes it a time.
using TimeNames = std::map<std::string, bool>;

void define_name(TimeNames& names, const std::string& name, bool as_time) {
  names.try_emplace(name, true).first->second &= as_time;
}

void mark_columns(Node& node, const TimeNames& names) {
  if (const auto found = names.find(node.name); node.is(Node::Kind::Column) && found != names.end())
    node.is_marked = found->second;
  for (Node& child : node.children) mark_columns(child, names);
}

bool is_clock_column(const Node& node) {
  return node.bare().is(Node::Kind::Column) && node.bare().name == kTimeColumn;
}

}  // namespace

void mark_time_columns(std::vector<Node>& statements) {
  TimeNames declared;
  for (const Node& statement : statements) {
    for (const Node* column : statement.find_all(Node::Kind::ColumnDefinition))
      define_name(declared, column->name,
                  column_type_named(column->detail) == ColumnType::DateTime);
  }
  for (Node& statement : statements) {
    mark_columns(statement, declared);
    TimeNames aliases;
    walk(statement, [&](const Node& node) {
      if (!node.is(Node::Kind::ResultColumn)) return true;
      const Node& value = node.children.front();
      if (!value.is(Node::Kind::Column) || value.name != node.name)
        define_name(aliases, node.name, is_time(value));
      return true;
    });
    mark_columns(statement, aliases);
  }
}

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
  return is_window_function(bare) || window_bound_of(bare) || is_clock_column(bare) ||
         (bare.is(Node::Kind::Column) && bare.is_marked);
}

bool compares_instants(const Script& script, const Node& node) {
  if (!node.is(Node::Kind::Comparison)) return false;
  const auto& operands = node.children;
  if (std::any_of(operands.begin(), operands.end(), is_instant)) return true;
  if (std::none_of(operands.begin(), operands.end(), is_time)) return false;
  // Times are all written alike, and SQLite can index an equality of columns only as it stands.
  const bool is_equality = script.tokens[operands.front().last].is("=");
  bool needs_reading = false;
  for (const Node& written : operands) {
    const Node& operand = written.bare();
    if (operand.is(Node::Kind::String) && !parse_instant(operand.name)) return false;
    needs_reading = needs_reading || operand.is(Node::Kind::String) ||
                    (!is_equality && !is_time(operand) && !operand.is(Node::Kind::Keyword));
  }
  return needs_reading;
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
