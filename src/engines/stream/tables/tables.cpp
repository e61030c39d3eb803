#include "engines/stream/tables/tables.hpp"

#include <fmt/core.h>
#include <sqlite3.h>

#include <algorithm>
#include <string_view>

#include "base/assert.hpp"
#include "base/text.hpp"
#include "data/doc/stamp.hpp"
#include "data/sql/convert.hpp"
#include "engines/stream/bind/aliases.hpp"
#include "engines/stream/bind/functions.hpp"
#include "engines/stream/bind/sql_writer.hpp"
#include "engines/stream/bind/times.hpp"
#include "engines/stream/streaming/definition.hpp"
#include "engines/stream/streaming/row_scope.hpp"
#include "engines/stream/streaming/select.hpp"

namespace flowsim::stream {
namespace {

/// The declared types of loaded columns. SQLite converts no value in a column whose type says
/// BLOB, and reports the type of a result that is just such a column, through any subquery. So a
/// plain column keeps its JSON type, as it does in a windowed query.
constexpr std::string_view kAnyType = "BLOB";
constexpr std::string_view kBooleanType = "BLOB_OF_BOOLEANS";
constexpr std::string_view kStringType = "BLOB_OF_STRINGS";
/// The one column of a table that would otherwise have none. It is left out of results.
constexpr std::string_view kFillerType = "BLOB_OF_NOTHING";

// Loading rows.

/// The columns that queries can reach.
struct Wanted {
  /// In lower case, as SQLite matches them.
  std::set<std::string> names;
  bool all = false;

  explicit Wanted(const std::vector<const TableSelect*>& readers) {
    for (const TableSelect* reader : readers) {
      const Node& select = *reader->select;
      for (std::size_t i = select.first; i < select.last; ++i) {
        const sql::Token& token = reader->script->tokens[i];
        if (token.is_name()) names.insert(to_lower(token.unquoted()));
        all = all || token.is("NATURAL");
      }
      walk(select, [&](const Node& node) {
        if (node.is(Node::Kind::Star)) all = true;
        return true;
      });
    }
  }

  /// `*` leaves out what Flow and Proton add to a row.
  bool has(std::string_view name) const {
    return (all && name != "_meta" && name != kTimeColumn) || names.contains(to_lower(name));
  }
};

Result<std::vector<std::string>> columns_to_load(const std::string& table, const Rows& rows,
                                                 const Wanted& wanted) {
  std::vector<std::string> columns = rows.columns.value_or(std::vector<std::string>{});
  if (!rows.columns) {
    std::set<std::string_view> seen;
    for (const doc::Document& row : rows.rows) {
      for (const auto [name, value] : row.root().members()) seen.insert(name);
    }
    for (const std::string_view name : seen) {
      if (name != kTimeColumn && wanted.has(name)) columns.emplace_back(name);
    }
  }
  const bool lacks_time = std::count(columns.begin(), columns.end(), kTimeColumn) == 0;
  if (lacks_time && rows.published.size() == rows.rows.size() && wanted.has(kTimeColumn))
    columns.emplace_back(kTimeColumn);

  std::map<std::string, std::string> by_folded_name;
  for (const std::string& column : columns) {
    const auto [other, is_new] = by_folded_name.emplace(to_lower(column), column);
    if (is_new) continue;
    return error("bad-column", {},
                 fmt::format("{} has both `{}` and `{}`, which SQLite cannot tell apart", table,
                             other->second, column))
        .with_hint("name the columns that you want with CREATE STREAM");
  }
  return columns;
}

/// Marks a column whose values are all booleans or all strings, so that `run` can restore them.
std::string_view declared_type(const Rows& rows, const std::string& column) {
  bool all_booleans = true;
  bool all_strings = true;
  std::size_t hint = 0;
  for (const doc::Document& row : rows.rows) {
    const doc::Value value = row.root().find(column, hint);
    if (!value || value.is_null()) continue;
    all_booleans = all_booleans && value.is(doc::Kind::Boolean);
    all_strings = all_strings && value.is_string();
    if (!all_booleans && !all_strings) return kAnyType;
  }
  return all_strings ? kStringType : kBooleanType;
}

Status insert_rows(sql::Statement& insert, const Rows& rows,
                   const std::vector<std::string>& columns) {
  std::vector<std::string> scratch(columns.size());
  std::vector<std::size_t> hints(columns.size());
  for (std::size_t r = 0; r < rows.rows.size(); ++r) {
    for (std::size_t c = 0; c < columns.size(); ++c) {
      const doc::Value value = rows.rows[r].root().find(columns[c], hints[c]);
      const int index = static_cast<int>(c + 1);
      std::optional<Instant> time;
      if (columns[c] == kTimeColumn && r < rows.published.size())
        time = value ? doc::to_instant(value) : rows.published[r];
      if (time) {
        scratch[c] = format_bound(*time);
        insert.bind_text(index, scratch[c]);
      } else if (Status bound = sql::bind_value(insert, index, value, scratch[c]); !bound) {
        return std::move(bound.error())
            .with_detail(fmt::format("in the column {} of row {}", columns[c], r + 1));
      }
    }
    TRY(insert.run());
  }
  return {};
}

// Choosing indexes.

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
    return operand.is(Node::Kind::Column) && !operand.qualifier.empty();
  };
  return node.is(Node::Kind::Comparison) && script.tokens[node.children.front().last].is("=") &&
         std::all_of(node.children.begin(), node.children.end(), is_qualified);
}

/// The SQL of each expression that is worth an index. SQLite uses an index on an expression only if
/// the query spells it the same way.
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

// Preparing a query.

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
      if (alias != nullptr && column.qualifier.empty() && node.holds(column) &&
          !alias->holds(column))
        is_alias = reused_.emplace(&column, alias).second || is_alias;
      return true;
    });
    return is_alias;
  }

 private:
  Result<bool> intercept(const Node& node, SqlWriter& out) {
    if (const auto stand_in = query_.stand_ins.find(&node); stand_in != query_.stand_ins.end()) {
      const std::string table = quote_column(stand_in->second);
      const std::string alias = quote_column(node.alias.empty() ? node.name : node.alias);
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
    const std::string written =
        node.qualifier.empty() ? node.name : node.qualifier + "." + node.name;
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
      const bool is_named = column.qualifier == table->name || column.qualifier == table->alias;
      if (column.qualifier.empty() || is_named) tables.insert(tables.begin(), table->name);
    }
    return is_around;
  });
  for (const std::string& table : query.tables()) tables.push_back(table);
  return tables;
}

}  // namespace

const Node* find_common_table(const CommonTables& in_scope, std::string_view name) {
  const auto found = std::find_if(in_scope.rbegin(), in_scope.rend(), [&](const Node* common) {
    return equal_ignoring_case(common->name, name);
  });
  return found == in_scope.rend() ? nullptr : *found;
}

void find_sources(const Node& node, CommonTables& in_scope,
                  FunctionRef<void(const Node&, const CommonTables&)> visit) {
  const std::size_t outer = in_scope.size();
  if (const Node* with = node.find(Node::Kind::With)) {
    for (const Node& common : with->children) in_scope.push_back(&common);
  }
  const bool is_stream =
      node.is(Node::Kind::Table) && find_common_table(in_scope, node.name) == nullptr;
  const bool is_windowed = node.is(Node::Kind::Select) && window_of(node) != nullptr;
  if (is_stream || is_windowed) {
    visit(node, in_scope);
  } else {
    for (const Node& child : node.children) find_sources(child, in_scope, visit);
  }
  in_scope.resize(outer);
}

std::set<std::string> TableSelect::tables() const {
  std::set<std::string> names;
  CommonTables in_scope;
  find_sources(*select, in_scope, [&](const Node& source, const CommonTables&) {
    const auto stand_in = stand_ins.find(&source);
    names.insert(stand_in == stand_ins.end() ? source.name : stand_in->second);
  });
  return names;
}

Location TableSelect::windows_by_clock(const Rows& input) const {
  const Node* clock = find_windowed_clock(*select);
  if (clock == nullptr || input.rows.empty() || input.rows.front().root().find(kTimeColumn))
    return {};
  return script->locate(*clock);
}

Result<Tables> Tables::open(const Limits& limits, std::uint64_t seed) {
  MemoryMeter::of_this_thread().set_limit(limits.memory_bytes);
  return Tables{TRY(open_database({limits.steps * 100, Random::named(seed, "tables")}))};
}

Status Tables::load(const std::string& name, const Rows& rows,
                    const std::vector<const TableSelect*>& readers) {
  const auto columns = TRY(columns_to_load(name, rows, Wanted{readers}));
  std::vector<std::string> definitions;
  definitions.reserve(columns.size());
  for (const std::string& column : columns) {
    definitions.push_back(fmt::format("{} {}", quote_column(column), declared_type(rows, column)));
  }
  // SQLite has no table without a column.
  if (columns.empty()) definitions.push_back(fmt::format("no_column {}", kFillerType));
  const std::string table = quote_column(name);
  TRY(database_->execute_own(fmt::format("DROP TABLE IF EXISTS {0}; CREATE TABLE {0} ({1})", table,
                                         join(definitions, ", "))));
  open_tables_.erase(name);
  if (!rows.columns) open_tables_[name] = !rows.rows.empty();

  const sql::Database::Unlimited unlimited{*database_};
  const std::vector<std::string> slots(definitions.size(), "?");
  sql::Statement insert = TRY(
      database_->prepare_own(fmt::format("INSERT INTO {} VALUES ({})", table, join(slots, ", "))));
  Status inserted = insert_rows(insert, rows, columns);
  if (!inserted && !readers.empty() && inserted.error().code == "integer-too-large")
    inserted.error().where = readers.front()->script->locate(*readers.front()->select);
  return inserted;
}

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

Result<sql::Statement> Tables::prepare(const TableSelect& query, Diagnostics& warnings) {
  TableWriter writer{query};
  // Prepare, mend the name that SQLite says is missing, and try again. Each round writes out one
  // more alias or adds one more column, so this ends.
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
  ASSERT(columns.size() == names.size());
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
      // SQLite has no booleans, and text that looks like JSON has just been parsed. The declared
      // type says what the column held when it was loaded.
      const bool is_zero_or_one =
          value.is(doc::Kind::Integer) && (value.as_integer() == 0 || value.as_integer() == 1);
      if (is_zero_or_one && type == kBooleanType) {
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
