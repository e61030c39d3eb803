#include "engines/stream/tables/tables.hpp"

#include <fmt/core.h>
#include <sqlite3.h>

#include "base/text.hpp"
#include "data/sql/convert.hpp"
#include "engines/stream/bind/aliases.hpp"
#include "engines/stream/bind/functions.hpp"
#include "engines/stream/bind/sql_writer.hpp"
#include "engines/stream/streaming/row_scope.hpp"
#include "engines/stream/tables/table_types.hpp"

namespace flowsim::stream {
namespace {

/// Writes a query for SQLite, with windowed parts read from their tables.
class TableWriter {
 public:
  explicit TableWriter(const TableSelect& query) : query_{query} {}

  Result<sql::StatementText> write() {
    SqlWriter writer{*query_.script,
                     [this](const Node& node, SqlWriter& out) { return intercept(node, out); }};
    writer.set_time_zone(query_.time_zone);
    expansions_ = 0;
    TRY(writer.write(*query_.select));
    return std::move(writer).finish();
  }

  /// SQLite does not see an alias from the list that defines it, so once it has said that there
  /// is no such column, we write the definition in its place. False if there is no such alias.
  bool reuse_alias(const Node& column) {
    bool is_alias = false;
    walk(*query_.select, [&](const Node& node) {
      const Node* alias = node.is(Node::Kind::Core) ? find_alias(node, column.name) : nullptr;
      if (alias != nullptr && column.detail.empty() && node.holds(column) && !alias->holds(column))
        is_alias = reused_.emplace(&column, alias).second || is_alias;
      return true;
    });
    return is_alias;
  }

 private:
  Result<bool> intercept(const Node& node, SqlWriter& out) {
    if (const auto stand_in = query_.stand_ins.find(&node); stand_in != query_.stand_ins.end()) {
      const std::string table = quote_column(stand_in->second);
      const std::string alias = quote_column(node.detail.empty() ? node.name : node.detail);
      const bool is_operand = query_.script->tokens[node.first - 1].is("IN");
      out.put(node.is(Node::Kind::Select) ? "SELECT * FROM " + table
                                          : table + (is_operand ? "" : " AS " + alias),
              node);
      return true;
    }
    const auto reuse = reused_.find(&node);
    if (reuse == reused_.end()) return false;
    if (!expanding_.insert(reuse->second).second || expanding_.size() > kMaxNesting) {
      return query_.script->fault("bad-query", node,
                                  fmt::format("`{}` is defined in terms of itself", node.name));
    }
    if (++expansions_ > kMostExpansions) {
      return query_.script->fault("nesting-limit", node,
                                  "with its aliases written out, this is too long");
    }
    TRY(out.write(reuse->second->children.front()));
    expanding_.erase(reuse->second);
    return true;
  }

  const TableSelect& query_;
  /// From a column to the result column that it names.
  std::map<const Node*, const Node*> reused_;
  std::set<const Node*> expanding_;
  /// Each alias can double the size of the one before.
  static constexpr std::size_t kMostExpansions = 2000;
  std::size_t expansions_ = 0;
};

/// The column of which SQLite has just said that there is no such. It gives no position inside an
/// ON, so there the name has to do.
const Node* missing_column(const TableSelect& query, const Diagnostic& fault) {
  const Node* found = nullptr;
  if (!fault.message.starts_with("no such column")) return nullptr;
  walk(*query.select, [&](const Node& node) {
    if (!node.is(Node::Kind::Column)) return true;
    const std::string written = node.detail.empty() ? node.name : node.detail + "." + node.name;
    if (fault.message == "no such column: " + written &&
        (found == nullptr || query.script->locate(node).offset == fault.where.offset))
      found = &node;
    return true;
  });
  return found;
}

/// The name in a USING that SQLite has just said one side lacks.
std::optional<Node> missing_join_column(const TableSelect& query, const Diagnostic& fault) {
  bool is_in_using = false;
  for (std::size_t i = query.select->first; i < query.select->last; ++i) {
    const sql::Token& token = query.script->tokens[i];
    is_in_using = token.is("USING") || (is_in_using && !token.is(")"));
    if (!is_in_using || !token.is_name()) continue;
    const std::string name{token.unquoted()};
    if (fault.message.starts_with(fmt::format("cannot join using column {} - ", name)))
      return Node{Node::Kind::Column, i, i + 1, name};
  }
  return std::nullopt;
}

/// The tables of the innermost SELECT around `column` that it could belong to, then all others,
/// since it may also reach one through a `*`.
std::vector<std::string> likely_tables(const TableSelect& query, const Node& column) {
  std::vector<std::string> tables;
  walk(*query.select, [&](const Node& node) {
    const bool is_around = node.holds(column);
    const Node* core = node.is(Node::Kind::Select) ? node.find(Node::Kind::Core) : &node;
    const Node* from = is_around ? core->find(Node::Kind::From) : nullptr;
    for (const Node* table :
         from ? from->find_all(Node::Kind::Table) : std::vector<const Node*>{}) {
      const bool is_named = column.detail == table->name || column.detail == table->detail;
      if (column.detail.empty() || is_named) tables.insert(tables.begin(), table->name);
    }
    return is_around;
  });
  for (const std::string& table : query.tables()) tables.push_back(table);
  return tables;
}

}  // namespace

Result<Tables> Tables::open(const Limits& limits, std::uint64_t seed) {
  MemoryMeter::of_this_thread().set_limit(limits.memory_bytes);
  return Tables{TRY(open_database({limits.steps * 100, Random::named(seed, "tables")}))};
}

Result<sql::Statement> Tables::prepare(const TableSelect& query, Diagnostics& warnings) {
  TableWriter writer{query};
  while (true) {
    auto statement = database_->prepare(TRY(writer.write()));
    const Node* column = statement ? nullptr : missing_column(query, statement.error());
    if (column && (writer.reuse_alias(*column) || TRY(add_null_column(query, *column, warnings))))
      continue;
    const auto joined = statement ? std::nullopt : missing_join_column(query, statement.error());
    if (joined && TRY(add_null_column(query, *joined, warnings))) continue;
    if (!statement && statement.error().code == "sql-error") statement.error().hint.clear();
    return statement;
  }
}

Result<bool> Tables::add_null_column(const TableSelect& query, const Node& column,
                                     Diagnostics& warnings) {
  for (const std::string& table : likely_tables(query, column)) {
    const auto open = open_tables_.find(table);
    if (open == open_tables_.end()) continue;
    // This fails if the table has the column, which then cannot be the one that is missing.
    if (!database_->execute_own(
            fmt::format("ALTER TABLE {} ADD {}", quote_column(table), quote_column(column.name))))
      continue;
    if (open->second)
      warnings.add(column_never_seen(query.script->locate(column), column.name, table));
    return true;
  }
  return false;
}

std::vector<std::string> Tables::column_names(const sql::Statement& statement) {
  std::vector<std::string> names;
  std::set<std::string> taken;
  int column = 0;
  for (const std::string& name : statement.column_names()) {
    const char* type = sqlite3_column_decltype(statement.handle(), column++);
    if (type && type == kFillerType) continue;
    std::string unique = name;
    for (int repeat = 1; !taken.insert(unique).second; ++repeat)
      unique = fmt::format("{}:{}", name, repeat);
    names.push_back(unique);
  }
  return names;
}

Status Tables::run(sql::Statement& statement, Instant now, FunctionRef<Status(doc::Value)> give) {
  const auto names = column_names(statement);
  std::vector<std::pair<int, std::string_view>> columns;
  for (int column = 0; column < sqlite3_column_count(statement.handle()); ++column) {
    const char* type = sqlite3_column_decltype(statement.handle(), column);
    if (!type || type != kFillerType) columns.emplace_back(column, type ? type : "");
  }
  sql::RowPacker packer;
  doc::Builder row;
  database_->start_work(now);
  while (TRY(statement.step())) {
    row.clear();
    row.begin_object();
    for (std::size_t i = 0; i < names.size(); ++i) {
      const auto [column, type] = columns[i];
      const doc::Value value = TRY(packer.pack_column(statement, column));
      row.key(names[i]);
      if (value.is(doc::Kind::Integer) && (value.as_integer() | 1) == 1 && type == kBooleanType) {
        row.boolean(value.as_integer() == 1);
      } else if ((value.is_array() || value.is_object()) && type == kStringType) {
        row.string(statement.text_at(column));
      } else {
        row.value(value);
      }
    }
    row.end();
    TRY(give(row.view()));
  }
  return {};
}

}  // namespace flowsim::stream
