#include "engines/stream/bind/sql_writer.hpp"

#include <fmt/core.h>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "engines/stream/bind/column_type.hpp"
#include "engines/stream/bind/times.hpp"

namespace flowsim::stream {

std::string quote_column(std::string_view name) { return "`" + replace_all(name, "`", "``") + "`"; }

Result<bool> write_without_table(const Node& node, SqlWriter& out) {
  if (node.is(Node::Kind::Column)) out.put(quote_column(node.name), node);
  return node.is(Node::Kind::Column);
}

void SqlWriter::put(std::string_view text, std::size_t token) {
  if (!text_.empty()) text_ += ' ';
  runs_.push_back({text_.size(), script_.locate(token).offset});
  text_ += text;
}

void SqlWriter::put_tokens(std::size_t first, std::size_t last) {
  for (std::size_t index = first; index < last; ++index) {
    const sql::Token& token = script_.tokens[index];
    put(token.text, index);
  }
}

sql::StatementText SqlWriter::finish() && {
  const std::size_t length = text_.size();
  return {std::make_shared<const MappedText>(std::move(text_), script_.locate(0).file,
                                             std::move(runs_)),
          0, length};
}

Status SqlWriter::write(const Node& node) {
  using Kind = Node::Kind;
  if (text_.size() > kMaxSpecBytes) {
    return script_.fault("nesting-limit", node,
                         "with its aliases written out, this query is too long");
  }
  if (intercept_ && TRY(intercept_(node, *this))) return {};
  switch (node.kind) {
    case Kind::Column:
      put((node.qualifier.empty() ? "" : quote_column(node.qualifier) + ".") +
              quote_column(node.name),
          node);
      return {};
    case Kind::Table:
      put(quote_column(node.name) + (node.alias.empty() ? "" : " AS " + quote_column(node.alias)),
          node);
      return {};
    case Kind::ResultColumn:
      TRY(write(node.children.front()));
      put("AS " + quote_column(node.name), node);
      return {};
    case Kind::Alias:
    case Kind::Parenthesis: return write(node.children.front());
    case Kind::Divide:
      TRY(write_between("(CAST(", node.children[0], "AS REAL)"));
      return write_between("/", node.children[1], ")");
    case Kind::Array: return write_call("json_array", node);
    case Kind::Subscript: return write_call("array_item", node);
    case Kind::Call: return write_call(node.name, node);
    case Kind::Cast: return write_cast(node);
    case Kind::Comparison: return write_comparison(node);
    case Kind::Timestamp: return write_timestamp(node);
    case Kind::Settings: return {};
    case Kind::Interval:
      return script_.fault("bad-query", node, "an interval is only for windows and their functions")
          .with_hint(
              "the windows are tumble, hop and session; to shift a time, write datetime(t, '-1 "
              "day')");
    case Kind::WindowSource:
      return script_.fault("bad-query", node, "a window is the only source of its SELECT")
          .with_hint("aggregate it in a subquery or a WITH clause, and join or combine that");
    case Kind::PartitionBy:
    case Kind::LimitBy:
    case Kind::Emit:
      return script_.fault("bad-query", node, "this clause needs a tumble, hop or session in FROM");
    case Kind::Operation:
    case Kind::Collate:
      if (subtracts_times(script_, node)) {
        return script_.fault("bad-query", node, "times are text here, and cannot be subtracted")
            .with_hint("write date_diff('second', earlier, later)");
      }
      put("(", node);
      TRY(write_as_written(node));
      put(")", node);
      return {};
    default: return write_as_written(node);
  }
}

Status SqlWriter::write_as_written(const Node& node, bool of_instants) {
  std::size_t next = node.first;
  for (const Node& child : node.children) {
    put_tokens(next, child.first);
    TRY(of_instants ? write_instant(child) : write(child));
    next = child.last;
  }
  put_tokens(next, node.last);
  return {};
}

Status SqlWriter::write_between(std::string_view before, const Node& inner,
                                std::string_view after) {
  put(before, inner);
  TRY(write(inner));
  put(after, inner);
  return {};
}

Status SqlWriter::write_call(std::string_view function, const Node& call) {
  put(fmt::format("{}({}", quote_column(function), call.is_distinct ? "DISTINCT" : ""), call);
  // An aggregate's own ORDER BY is the one suffix that goes inside its parentheses.
  auto part = call.children.begin();
  for (; part != call.children.end() && (!part->is(Node::Kind::CallSuffix) || part->is_order);
       ++part) {
    if (part != call.children.begin() && !part->is(Node::Kind::CallSuffix)) put(",", *part);
    if (part->bare().is(Node::Kind::Interval) && is_window_function(call)) {
      put(sql::quote_string(part->bare().name), *part);
    } else {
      TRY(write(*part));
    }
  }
  put(")", call);
  for (; part != call.children.end(); ++part) TRY(write(*part));
  return {};
}

// SQLite would take a type that it does not know, `string` among them, for a number.
Status SqlWriter::write_cast(const Node& cast) {
  const auto type = column_type_named(cast.name);
  if (!type)
    return script_.fault("bad-query", cast, fmt::format("there is no type `{}`", cast.name));
  const Node& value = cast.children.front();
  switch (*type) {
    case ColumnType::Json: return write_between("json(", value, ")");
    case ColumnType::String: return write_between("CAST(", value, "AS TEXT)");
    case ColumnType::Bytes: return write_between("CAST(", value, "AS BLOB)");
    case ColumnType::Integer: return write_between("CAST(", value, "AS INTEGER)");
    case ColumnType::Float: return write_between("CAST(", value, "AS REAL)");
    case ColumnType::Boolean: return write_between("(NOT NOT", value, ")");
    case ColumnType::DateTime: return write_between("to_datetime(", value, ")");
    case ColumnType::Date: break;
  }
  return write_between("substr(to_datetime(", value, "), 1, 10)");
}

Status SqlWriter::write_comparison(const Node& comparison) {
  put("(", comparison);
  TRY(write_as_written(comparison, compares_instants(comparison)));
  put(")", comparison);
  return {};
}

Status SqlWriter::write_instant(const Node& node) {
  return write_between("unix_micros(", node,
                       time_zone_.empty() ? ")" : ", " + sql::quote_string(time_zone_) + ")");
}

Status SqlWriter::write_timestamp(const Node& literal) {
  const auto instant =
      parse_instant_in(TRY(Zone::named(time_zone_.empty() ? "UTC" : time_zone_)), literal.name);
  if (!instant) return bad_instant(script_.locate(literal), literal.name);
  put(sql::quote_string(format_bound(*instant)), literal);
  return {};
}

}  // namespace flowsim::stream
