#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "data/doc/builder.hpp"
#include "data/sql/database.hpp"
#include "engines/stream/bind/bound.hpp"

/// A short cut past SQLite for everyday expressions: comparisons, arithmetic, CASE, and a few
/// functions of text. Handing one row to SQLite costs many times what computing such a thing does.
///
/// SQLite still says what every expression means. Only the cases that have one obvious answer are
/// computed here, such as the sum of two integers that does not overflow, or a piece of ASCII text.
/// At anything else it gives up, and the caller asks SQLite for that row. So nothing here converts
/// between text and numbers, fails, or warns.
namespace flowsim::stream::native {

/// The input that an expression stands for, if it is one.
using InputOf = std::function<std::optional<std::size_t>(const Expression&)>;

/// An expression with its names looked up.
struct Term {
  enum class Does : std::uint8_t {
    Input,
    Constant,
    // These take truth values.
    Not,
    And,
    Or,
    IsTrue,
    /// Conditions and values in turn, then the ELSE.
    Case,
    // These take any values.
    IsNull,
    Coalesce,
    // The rest give NULL if an operand is NULL.
    Equal,
    Less,
    Greater,
    Negate,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Concatenate,
    Substring,
    Lower,
    Upper,
    Length,
  };

  Does does;
  std::vector<Term> operands;
  std::size_t input = 0;
  doc::Document constant;
};

/// Gives nothing for an expression that has any part that is left to SQLite.
class Compiler {
 public:
  /// Borrows `input_of`.
  explicit Compiler(const InputOf& input_of) : input_of_{input_of} {}

  /// With `only_if`, the value is NULL where that is not true.
  std::optional<Term> value(const Expression& expression, const Expression* only_if);
  /// 1 where it is true, and otherwise 0.
  std::optional<Term> condition(const Expression& expression);

 private:
  std::optional<Term> compile(const Expression& expression);
  std::optional<Term> compile_literal(const Expression& literal);

  const InputOf& input_of_;
  /// Reads numbers, since SQLite may round one otherwise than we would.
  std::unique_ptr<sql::Database> database_;
};

struct Scalar;

/// Computes terms, and keeps the room that it needs for that.
class Machine {
 public:
  /// Appends the term's value as `pack_result` would, or else returns false.
  bool run(const Term& term, std::span<const doc::Value> inputs, ValueType type, doc::Builder& out);

 private:
  Scalar compute(const Term& term);
  Scalar compute_logic(const Term& term);
  Scalar choose(const Term& choice);
  Scalar first_not_null(const Term& list);
  Scalar compute_from_values(const Term& term);
  Scalar compute_text(Term::Does does, std::span<const Scalar> operands);
  /// Empty, and valid until the next run.
  std::string& new_text();

  std::span<const doc::Value> inputs_;
  std::deque<std::string> texts_;
  std::size_t texts_used_ = 0;
};

}  // namespace flowsim::stream::native
