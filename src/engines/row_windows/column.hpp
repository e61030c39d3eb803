#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <vector>

#include "base/assert.hpp"
#include "data/doc/value.hpp"

namespace flowsim::row_windows {

using RowIndex = std::uint32_t;

/// One value for each row, null until it is set. A column of values borrows them from documents
/// that must outlive it. A column of numbers holds what an operator computed, each packed as it
/// would be in a document, so that both kinds are read alike.
class Column {
 public:
  static Column of_values(std::size_t size) {
    Column column;
    column.values_.assign(size, doc::Value::null());
    return column;
  }
  static Column of_numbers(std::size_t size) {
    Column column;
    column.numbers_.resize(size);
    return column;
  }

  std::size_t size() const { return values_.size() + numbers_.size(); }
  doc::Value operator[](std::size_t row) const {
    return numbers_.empty() ? values_[row] : doc::Value{numbers_[row].data()};
  }

  /// For a column of values. An absent value is null.
  void set_value(std::size_t row, doc::Value value) {
    ASSERT(row < values_.size());
    if (value) values_[row] = value;
  }
  /// For a column of numbers.
  void set_integer(std::size_t row, std::int64_t number) { pack(row, doc::Kind::Integer, number); }
  void set_real(std::size_t row, double number) { pack(row, doc::Kind::Float, number); }

  /// A number as doc::Value reads it: a byte for its kind, then its eight bytes. All zeros is null.
  using Packed = std::array<char, 1 + sizeof(double)>;

 private:
  template <typename Number>
  void pack(std::size_t row, doc::Kind kind, Number number) {
    ASSERT(row < numbers_.size());
    numbers_[row][0] = static_cast<char>(kind);
    std::memcpy(&numbers_[row][1], &number, sizeof number);
  }

  std::vector<doc::Value> values_;
  std::vector<Packed> numbers_;
};

}  // namespace flowsim::row_windows
