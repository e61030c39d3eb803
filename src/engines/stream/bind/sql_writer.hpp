#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "data/sql/script.hpp"
#include "engines/stream/syntax/tree.hpp"

namespace flowsim::stream {

/// Writes stream SQL as SQLite's, remembering where each token came from so that SQLite's errors
/// point at the user's text. Equal expressions come out as equal text.
class SqlWriter {
 public:
  /// Sees each node first. True if it has written the node itself.
  using Intercept = std::function<Result<bool>(const Node&, SqlWriter&)>;

  explicit SqlWriter(const Script& script, Intercept intercept = {})
      : script_{script}, intercept_{std::move(intercept)} {}

  /// Of times that have no offset, where they are compared or are TIMESTAMP literals.
  void set_time_zone(std::string zone) { time_zone_ = std::move(zone); }

  Status write(const Node& node);
  /// As a number that orders instants, whatever their spelling.
  Status write_instant(const Node& node);
  /// Text of our own, for which `blamed` is to blame.
  void put(std::string_view text, const Node& blamed) { put(text, blamed.first); }

  const std::string& text() const { return text_; }
  sql::StatementText finish() &&;

 private:
  void put(std::string_view text, std::size_t token);
  void put_tokens(std::size_t first, std::size_t last);
  Status write_as_written(const Node& node, bool of_instants = false);
  Status write_between(std::string_view before, const Node& inner, std::string_view after);
  Status write_call(std::string_view function, const Node& call);
  Status write_cast(const Node& cast);
  Status write_comparison(const Node& comparison);
  Status write_timestamp(const Node& literal);

  const Script& script_;
  Intercept intercept_;
  std::string time_zone_;
  std::string text_;
  std::vector<MappedText::Run> runs_;
};

/// In backticks, which unlike double quotes never fall back to being a string.
std::string quote_column(std::string_view name);
/// An Intercept that leaves the table out of a column's name.
Result<bool> write_without_table(const Node& node, SqlWriter& out);

}  // namespace flowsim::stream
