#pragma once

#include <optional>
#include <set>
#include <span>
#include <vector>

#include "data/sql/convert.hpp"
#include "data/sql/database.hpp"
#include "engines/stream/bind/bound.hpp"
#include "engines/stream/streaming/native.hpp"

namespace flowsim::stream {

/// Expressions that are to be computed together.
class FormulaList {
 public:
  /// Where some of them are among the results.
  struct Part {
    std::size_t first = 0;
    std::size_t size = 0;

    bool empty() const { return size == 0; }
    std::span<const doc::Value> of(std::span<const doc::Value> results) const {
      return results.subspan(first, size);
    }
    /// Of a part that is a condition, or else is empty.
    bool holds(std::span<const doc::Value> results) const {
      return empty() || results[first].as_integer() != 0;
    }
  };
  struct Formula {
    const Expression* expression;
    /// Gives 1 if SQL holds it true, and otherwise 0.
    bool is_condition = false;
    /// Unless this is null, the value is of no use where it is not true, and must then not fail.
    const Expression* only_if = nullptr;
  };

  /// These borrow the expression, and add it to `part`. Each part is filled before the next.
  void add(Part& part, const Expression& value, const Expression* only_if = nullptr) {
    add(part, Formula{&value, false, only_if});
  }
  void add_condition(Part& part, const Expression& condition) {
    add(part, Formula{&condition, true});
  }
  const std::vector<Formula>& all() const { return formulas_; }

 private:
  void add(Part& part, Formula formula);

  std::vector<Formula> formulas_;
};

/// A FormulaList over numbered inputs. A formula that is just an input is passed through, with its
/// JSON type. SQLite evaluates all the others in one statement, unless they are all so plain that
/// native.hpp can.
struct Formulas {
  /// The input that an expression stands for, if it is one.
  using InputOf = native::InputOf;

  /// `watches_differences` is as for SqlWriter.
  static Result<Formulas> compile(const Script& script, const FormulaList& list,
                                  const InputOf& input_of, bool watches_differences);

  /// For each formula, the input that it is. The rest are the statement's columns, in order.
  std::vector<std::optional<std::size_t>> passed;
  std::optional<sql::StatementText> statement;
  /// Of its columns.
  std::vector<ValueType> types;
  /// The inputs that the statement reads. Input n is its parameter 2n + 1.
  std::set<std::size_t> bound;
  /// Those that `to_string` takes, since a boolean would otherwise reach it as a number. Parameter
  /// 2n + 2 is the word for input n if that is a boolean, and is otherwise NULL.
  std::set<std::size_t> spelt;
  /// The statement's columns again, or else none of them.
  std::vector<native::Term> native;
};

/// Formulas, ready to run on one database.
class Evaluator {
 public:
  /// Borrows both.
  static Result<Evaluator> prepare(const Formulas& formulas, sql::Database& database);

  /// A value for each formula, valid until the next run or until the inputs go. No input is absent.
  Result<std::span<const doc::Value>> run(std::span<const doc::Value> inputs);

 private:
  explicit Evaluator(const Formulas& formulas)
      : formulas_{&formulas}, computed_(formulas.types.size()), results_(formulas.passed.size()) {}
  bool run_natively(std::span<const doc::Value> inputs);
  Status run_statement(std::span<const doc::Value> inputs);

  const Formulas* formulas_;
  std::optional<sql::Statement> statement_;
  std::vector<std::string> scratch_;
  sql::RowPacker packer_;
  native::Machine machine_;
  /// One for each column of the statement.
  std::vector<doc::Builder> computed_;
  std::vector<doc::Value> results_;
};

}  // namespace flowsim::stream
