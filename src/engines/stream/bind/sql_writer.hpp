#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "data/sql/script.hpp"
#include "engines/stream/bind/bound.hpp"

namespace flowsim::stream {

/// Writes bound expressions as SQLite's SQL, remembering where each piece came from so that
/// SQLite's errors point at the user's text. Its owner says where values come from.
class SqlWriter {
 public:
  /// Sees each expression first, and gives true if it has written it. It must write columns,
  /// bounds, keys and aggregates.
  using Intercept = std::function<Result<bool>(const Expression&, SqlWriter&)>;

  struct Options {
    /// Of a compared time that has no offset. Empty for UTC.
    std::string time_zone;
    /// The SQL is for a database that has the functions of differences.hpp, and calls them.
    bool watches_differences = false;
    /// Writes a subquery, without its parentheses. Without this, one is an error.
    std::function<Status(const Select&, SqlWriter&)> write_select;
  };

  SqlWriter(const Script& script, Intercept intercept, Options options)
      : script_{script}, intercept_{std::move(intercept)}, options_{std::move(options)} {}

  Status write(const Expression& expression);
  /// As a number that orders instants, whatever their spelling.
  Status write_micros(const Expression& time);
  /// For GROUP BY, PARTITION BY or ORDER BY, so that a time goes by its instant.
  Status write_key(const Expression& key, bool is_ordered);
  /// What follows the key of a term of ORDER BY.
  void put_direction(const OrderTerm& term);
  /// Text of our own, for which `blamed` is to blame.
  void put(std::string_view text, const Node& blamed);

  const std::string& text() const { return text_; }
  sql::StatementText finish() &&;

 private:
  void put(std::string_view text, const Expression& blamed) { put(text, *blamed.written); }
  Status write_between(std::string_view before, const Expression& inner, std::string_view after);
  Status write_list(std::span<const Expression> expressions);
  Status write_subquery(const Expression& owner);
  Status write_watched(std::string_view function, const Expression& blamed,
                       const Expression& value);
  Status write_operation(const Expression& operation);
  Status write_like(const Expression& like);
  Status write_comparison(const Expression& comparison);
  Status write_case(const Expression& choice);
  Status write_cast(const Expression& cast);
  Status write_call(const Expression& call);
  Status write_call_suffixes(const Expression& call);
  Status write_order(const std::vector<OrderTerm>& terms);

  const Script& script_;
  Intercept intercept_;
  Options options_;
  std::string text_;
  std::vector<MappedText::Run> runs_;
};

/// Whether the operands of a comparison are written by `write_micros`, which an index can serve.
bool compares_micros(const Expression& comparison);

/// What SQLite calls the column at `index` of a table of ours or of a subquery. Names go by
/// position so that SQLite resolves none, and are those that it gives to VALUES.
std::string column_at(std::size_t index);

}  // namespace flowsim::stream
