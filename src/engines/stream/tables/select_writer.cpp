#include "engines/stream/tables/select_writer.hpp"

#include <fmt/core.h>

#include <map>

#include "base/text.hpp"
#include "engines/stream/bind/sql_writer.hpp"
#include "engines/stream/functions/install.hpp"

namespace flowsim::stream {
namespace {

std::string_view spelling_of(Source::Join join) {
  switch (join) {
    case Source::Join::Cross: return "CROSS JOIN";
    case Source::Join::Left: return "LEFT JOIN";
    case Source::Join::Right: return "RIGHT JOIN";
    case Source::Join::Full: return "FULL JOIN";
    case Source::Join::Inner: break;
  }
  return "JOIN";
}

std::string column_in(const Source& source, const Expression& column) {
  if (is_row_number(source, column)) return fmt::format("s{}.rowid", source.id);
  // It is NULL, but still of that source: SQLite goes by that to tell whose aggregate it is in.
  if (source.relation.columns[column.index].is_assumed)
    return fmt::format("CASE WHEN 0 THEN s{}.{} END", source.id, column_at(0));
  return fmt::format("s{}.{}", source.id,
                     source.kind == Source::Kind::Function ? column.name : column_at(column.index));
}

bool depends_on_arrival(const Select& select) {
  bool depends = false;
  const auto look_at = [&](const Expression& call) {
    if (call.is(Expression::Kind::Call) && call.function->in_window)
      depends = depends || Aggregate{*call.function->in_window}.follows_arrival();
  };
  for_each_select(select, [&](const Select& inner) {
    for_each_expression(inner, look_at);
    return !depends;
  });
  return depends;
}

class SelectWriter {
 public:
  SelectWriter(SqlWriter& out, bool keeps_order) : out_{out}, keeps_order_{keeps_order} {}

  Status write(const Select& select) {
    const Node& written = *select.written;
    for (const CommonTable& common : select.with) {
      const Node* hint = common.written->find(Node::Kind::Keyword);
      out_.put(&common == &select.with.front() ? "WITH" : ",", written);
      out_.put(fmt::format("{} AS {} (", sql::quote_name(common.name),
                           hint != nullptr ? hint->name : ""),
               *common.written);
      TRY(write(*common.select));
      out_.put(")", *common.written);
    }
    for (const Core& core : select.cores) {
      out_.put(core.compounded_by, *core.written);
      TRY(core.more_rows.empty() ? write_core(select, core) : write_values(core));
    }
    for (const OrderTerm& term : select.order_by) {
      out_.put(&term == &select.order_by.front() ? "ORDER BY" : ",", *term.key.written);
      TRY(write_order_key(select, term));
      out_.put_direction(term);
    }
    TRY(write_clause("LIMIT", select.limit));
    return write_clause("OFFSET", select.offset);
  }

 private:
  Status write_core(const Select& select, const Core& core) {
    const Node& written = *core.written;
    out_.put(core.is_distinct ? "SELECT DISTINCT" : "SELECT", written);
    // A `*` may stand for nothing.
    if (core.columns.empty()) out_.put("NULL AS " + column_at(0), written);
    const bool drops_repeats = core.is_distinct || select.cores.size() > 1;
    for (std::size_t i = 0; i < core.columns.size(); ++i) {
      if (i > 0) out_.put(",", written);
      TRY(out_.write(core.columns[i].value));
      if (drops_repeats && i < select.results.columns.size() &&
          select.results.columns[i].type == ValueType::WrittenTime)
        out_.put(fmt::format("COLLATE {}", kInstantCollation), written);
      out_.put("AS " + column_at(i), written);
    }
    if (!core.from.empty()) out_.put("FROM", written);
    TRY(write_sources(core.from));
    TRY(write_clause("WHERE", core.where));
    for (const Expression& key : core.group_by) {
      out_.put(&key == &core.group_by.front() ? "GROUP BY" : ",", *key.written);
      TRY(out_.write_key(key, false));
    }
    return write_clause("HAVING", core.having);
  }

  Status write_values(const Core& core) {
    for (const ResultColumn& column : core.columns) {
      out_.put(&column == &core.columns.front() ? "VALUES (" : ",", *core.written);
      TRY(out_.write(column.value));
    }
    for (const std::vector<Expression>& row : core.more_rows) {
      out_.put("), (", *core.written);
      TRY(write_list(row));
    }
    out_.put(")", *core.written);
    return {};
  }

  Status write_sources(const std::vector<Source>& sources) {
    for (const Source& source : sources) {
      if (&source != &sources.front()) out_.put(spelling_of(source.join), *source.written);
      TRY(write_source(source));
      if (keeps_order_ && &source == &sources.front() && source.kind == Source::Kind::Stream)
        out_.put("NOT INDEXED", *source.written);
      TRY(write_clause("ON", source.on));
    }
    return {};
  }

  Status write_source(const Source& source) {
    const Node& written = *source.written;
    if (source.kind == Source::Kind::Stream || source.kind == Source::Kind::Common) {
      out_.put(sql::quote_name(source.name), written);
    } else {
      out_.put(source.name + "(", written);
      TRY(write_list(source.arguments));
      TRY(write_sources(source.members));
      if (source.select) TRY(write(*source.select));
      out_.put(")", written);
    }
    if (source.kind != Source::Kind::Joined) out_.put(fmt::format("AS s{}", source.id), written);
    return {};
  }

  Status write_order_key(const Select& select, const OrderTerm& term) {
    const Expression& key = term.key;
    // A written time may be a number, which no collation sees. A compound has no other way.
    if (!term.result || (key.type == ValueType::WrittenTime && select.cores.size() == 1))
      return out_.write_key(key, true);
    out_.put(std::to_string(*term.result + 1), *key.written);
    if (key.is(Expression::Kind::Collate)) {
      out_.put("COLLATE " + sql::quote_name(key.name), *key.written);
    } else if (is_time(key.type)) {
      out_.put(fmt::format("COLLATE {}", kInstantCollation), *key.written);
    }
    return {};
  }

  Status write_clause(std::string_view keyword, const std::optional<Expression>& expression) {
    if (!expression) return {};
    out_.put(keyword, *expression->written);
    return out_.write(*expression);
  }

  Status write_list(const std::vector<Expression>& expressions) {
    for (const Expression& expression : expressions) {
      if (&expression != &expressions.front()) out_.put(",", *expression.written);
      TRY(out_.write(expression));
    }
    return {};
  }

  SqlWriter& out_;
  /// Rows must be read in the order of their arrival, which an index would change.
  bool keeps_order_;
};

}  // namespace

Result<sql::StatementText> write_for_tables(const Script& script, const Select& select,
                                            const std::string& time_zone) {
  const std::map<std::size_t, const Source*> sources = sources_by_id(select);
  const auto write_column = [&](const Expression& expression, SqlWriter& out) -> Result<bool> {
    if (!expression.is(Expression::Kind::Column)) return false;
    out.put(column_in(*sources.at(expression.source), expression), *expression.written);
    return true;
  };
  const bool keeps_order = depends_on_arrival(select);
  const auto write_select = [keeps_order](const Select& inner, SqlWriter& out) {
    return SelectWriter{out, keeps_order}.write(inner);
  };
  SqlWriter writer{script, write_column, {time_zone, true, write_select}};
  TRY(write_select(select, writer));
  return std::move(writer).finish();
}

bool is_row_number(const Source& source, const Expression& column) {
  return source.kind == Source::Kind::Stream && source.relation.columns[column.index].is_assumed &&
         equal_ignoring_case(column.name, "rowid");
}

}  // namespace flowsim::stream
