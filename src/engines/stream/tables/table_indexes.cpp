#include <fmt/core.h>

#include <algorithm>

#include "engines/stream/bind/sql_writer.hpp"
#include "engines/stream/bind/times.hpp"
#include "engines/stream/tables/tables.hpp"

namespace flowsim::stream {
namespace {

/// `operand`, and what it may be an alias of. SQLite sees through a subquery to those.
std::set<const Node*> meanings_of(const Node& operand, const Node& select) {
  std::set<const Node*> meanings{&operand};
  std::vector<const Node*> unfollowed{&operand};
  while (!unfollowed.empty()) {
    const Node& alias = *unfollowed.back();
    unfollowed.pop_back();
    walk(select, [&](const Node& node) {
      if (node.is(Node::Kind::ResultColumn) && node.name == alias.name &&
          meanings.insert(&node.children.front()).second) {
        unfollowed.push_back(&node.children.front());
      }
      return alias.is(Node::Kind::Column);
    });
  }
  return meanings;
}

bool joins_columns(const Script& script, const Node& node) {
  const auto is_qualified = [](const Node& operand) {
    return operand.is(Node::Kind::Column) && !operand.detail.empty();
  };
  return node.is(Node::Kind::Comparison) && script.tokens[node.children.front().last].is("=") &&
         std::all_of(node.children.begin(), node.children.end(), is_qualified);
}

/// As SQLite must be told them.
std::set<std::string> compared_expressions(const TableSelect& query) {
  std::set<std::string> expressions;
  const auto add_instant = [&](const Node& time) {
    SqlWriter writer{*query.script, write_without_table};
    writer.set_time_zone(query.time_zone);
    if (!is_instant(time) && writer.write_instant(time)) expressions.insert(writer.text());
  };
  walk(*query.select, [&](const Node& node) {
    if (compares_instants(node)) {
      for (const Node& operand : node.children) {
        for (const Node* meaning : meanings_of(operand, *query.select)) add_instant(*meaning);
      }
    } else if (joins_columns(*query.script, node)) {
      for (const Node& column : node.children) expressions.insert(quote_column(column.name));
    }
    return true;
  });
  return expressions;
}

}  // namespace

// SQLite refuses an index on a table that lacks the column, or has a time in it that cannot be
// read. The query then scans, and reports such a time if it meets one.
void Tables::index_compared_columns(const TableSelect& query) {
  const std::set<std::string> tables = query.tables();
  for (const std::string& expression : compared_expressions(query)) {
    for (const std::string& table : tables) {
      static_cast<void>(database_->execute_own(
          fmt::format("CREATE INDEX IF NOT EXISTS {} ON {} ({})",
                      quote_column(fmt::format("{} by {}", table, expression)), quote_column(table),
                      expression)));
    }
  }
}

}  // namespace flowsim::stream
