#pragma once

#include <functional>
#include <optional>
#include <set>
#include <span>
#include <vector>

#include "data/sql/convert.hpp"
#include "data/sql/database.hpp"
#include "engines/stream/bind/sql_writer.hpp"

namespace flowsim::stream {

/// A list of expressions over numbered inputs. One that is just an input is passed through, with
/// its JSON type; SQLite evaluates all the others in one statement.
struct Formulas {
  /// The input that a node stands for, if it is one. Asked of parents before their children.
  using Resolve = std::function<Result<std::optional<std::size_t>>(const Node&)>;

  struct Expression {
    const Node* node;
    /// Gives 1 if SQL holds it true, and otherwise 0.
    bool is_condition = false;
  };

  static Result<Formulas> compile(const Script& script, const std::vector<Expression>& expressions,
                                  const Resolve& resolve);

  /// For each expression, the input that it is. The rest are the statement's columns, in order.
  std::vector<std::optional<std::size_t>> passed;
  std::optional<sql::StatementText> statement;
  /// Which of its columns are casts to `bool`.
  std::vector<bool> is_boolean;
  /// The inputs that the statement reads. Input n is its parameter n + 1.
  std::set<std::size_t> bound;
};

/// Formulas, ready to run on one database.
class Evaluator {
 public:
  /// Borrows both.
  static Result<Evaluator> prepare(const Formulas& formulas, sql::Database& database);

  /// A value for each expression, valid until the next run or until the inputs go. No input is
  /// absent.
  Result<std::span<const doc::Value>> run(std::span<const doc::Value> inputs);

 private:
  explicit Evaluator(const Formulas& formulas)
      : formulas_{&formulas}, results_(formulas.passed.size()) {}
  Status run_statement(std::span<const doc::Value> inputs);

  const Formulas* formulas_;
  std::optional<sql::Statement> statement_;
  std::vector<std::string> scratch_;
  sql::RowPacker packer_;
  doc::Builder computed_;
  std::vector<doc::Value> results_;
};

}  // namespace flowsim::stream
