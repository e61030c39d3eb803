#pragma once

#include <array>
#include <initializer_list>
#include <string_view>

#include "engines/stream/syntax/tree.hpp"

namespace flowsim::stream {

struct UnitSpelling {
  std::string_view suffix;
  std::string_view name;
  Interval::Unit unit;
};

/// In the order of Interval::Unit.
constexpr std::array<UnitSpelling, 11> kUnitSpellings{{
    {"ns", "nanosecond", Interval::Unit::Nanosecond},
    {"us", "microsecond", Interval::Unit::Microsecond},
    {"ms", "millisecond", Interval::Unit::Millisecond},
    {"s", "second", Interval::Unit::Second},
    {"m", "minute", Interval::Unit::Minute},
    {"h", "hour", Interval::Unit::Hour},
    {"d", "day", Interval::Unit::Day},
    {"w", "week", Interval::Unit::Week},
    {"M", "month", Interval::Unit::Month},
    {"q", "quarter", Interval::Unit::Quarter},
    {"y", "year", Interval::Unit::Year},
}};

/// Recursive descent, a method for each rule of the grammar. It stops at the first fault.
class Parser {
 public:
  explicit Parser(const Script& script) : script_{script} {}

  Result<std::vector<Node>> statements();

 private:
  using Kind = Node::Kind;
  using Words = std::initializer_list<std::string_view>;
  using Rule = Result<Node> (Parser::*)();

  // parse_tokens.cpp
  const sql::Token& peek(std::size_t ahead = 0) const;
  bool at_end() const { return at_ == script_.tokens.size(); }
  bool at_any(Words words) const;
  /// Takes these tokens if they all come next.
  bool accept(Words sequence);
  bool accept(std::string_view word) { return accept({word}); }
  bool accept_any(Words words);
  /// Takes whichever of them comes next, and gives it as it is listed. Empty if none does.
  std::string first_of(Words words);
  Status expect(std::string_view word);
  Diagnostic expected(std::string_view what) const;
  Result<std::string> name(std::string_view what);
  /// Takes `AS name`, or a name that cannot start the next clause. Empty if there is none.
  Result<std::string> alias();
  /// Takes everything up to the `)` that closes the last `(`, and that too.
  Status skip_to_close();
  Node open(Kind kind) const { return {kind, at_}; }
  Node close(Node node) const;
  /// Runs a rule one level deeper, within the limit on nesting.
  Result<Node> nested(Rule rule);
  Status add(Node& parent, Rule rule);
  /// One or more, with commas between.
  Status add_list(Node& parent, Rule rule);
  /// A Column for each name of a list in parentheses.
  Status add_names(Node& parent);

  // parse_expression.cpp
  Result<Node> expression() { return nested(&Parser::disjunction); }
  Result<Node> disjunction() { return binary(0); }
  Result<Node> binary(int level);
  int operator_level() const;
  Status finish_test(Node& test);
  Result<Node> negation();
  Result<Node> unary();
  Result<Node> primary();
  Result<Node> literal();
  Result<Node> parenthesised();
  Result<Node> case_expression();
  Result<Node> cast();
  Result<Node> interval();
  Result<Node> call();
  Status call_suffixes(Node& called);
  Result<Node> window_definition();

  // parse_shorthands.cpp
  bool at_json_path() const;
  /// `json:a.b`, from the colon.
  Result<Node> json_path(Node json);
  /// `value::type`, from the colons.
  Result<Node> cast_after(Node value);
  /// Makes a call of a sum or a difference, if it is of a time and an interval.
  static void read_as_shift_of_time(Node& sum);

  // parse_select.cpp
  bool at_select() const { return at_any({"SELECT", "WITH", "VALUES"}); }
  Result<Node> select() { return nested(&Parser::select_body); }
  Result<Node> select_body();
  Result<Node> common_table();
  Result<Node> core();
  /// Adds a clause to `parent` if its keywords come next.
  Status clause(Node& parent, Kind kind, Words keywords, Rule item, bool is_list);
  Result<Node> values_row();
  Result<Node> result_column();
  Result<Node> named_window();
  Result<Node> order_term();
  Status limits(Node& query);
  Result<Node> emit();
  Result<Node> emit_option();
  Result<Node> setting();

  // parse_from.cpp
  Result<Node> joins();
  Status join_words(Node& join);
  /// Fails at `ASOF JOIN` or another that SQLite lacks.
  Status refuse_other_join() const;
  Result<Node> aliased_source();
  Result<Node> source();
  /// The name after IN, as a SELECT of all of it.
  Result<Node> whole_table();

  // parse_statement.cpp
  Result<Node> statement();
  Result<Node> create_stream(Node created);
  Result<Node> column_definition();
  Result<std::string> column_type();
  Result<Node> create_view(Node created);
  Result<Node> insert();

  const Script& script_;
  std::size_t at_ = 0;
  std::size_t depth_ = 0;
};

}  // namespace flowsim::stream
