#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <unordered_map>

#include "base/result.hpp"
#include "base/time.hpp"
#include "data/doc/builder.hpp"
#include "data/doc/order.hpp"
#include "engines/stream/window/saved.hpp"

namespace flowsim::stream {

/// Hashes and compares as `doc::equal` does, and finds a Document by a Value.
struct ByValue {
  using is_transparent = void;

  static doc::Value view(doc::Value value) { return value; }
  static doc::Value view(const doc::Document& document) { return document.root(); }

  template <typename Key>
  std::size_t operator()(const Key& key) const {
    return doc::hash(view(key));
  }
  template <typename Left, typename Right>
  bool operator()(const Left& left, const Right& right) const {
    return doc::same_name(view(left).packed(), view(right).packed()) ||
           doc::equal(view(left), view(right));
  }
};

template <typename Mapped>
using ValueMap = std::unordered_map<doc::Document, Mapped, ByValue, ByValue>;

/// The instant that an aggregate of instants has been given. A failure has no location.
Result<Instant> aggregated_instant(doc::Value value);

/// Integers are summed exactly, and floats beside them with Neumaier's compensation.
class Sum {
 public:
  void add(doc::Value number) {
    if (number.kind() == doc::Kind::Float) return add_real(number.as_float());
    whole_ += number.kind() == doc::Kind::Integer ? Wide{number.as_integer()}
                                                  : Wide{number.as_unsigned()};
  }
  void merge(const Sum& other);
  double to_double() const;
  /// Appends the sum as an integer, if it is one and fits 64 bits.
  bool write_exactly(doc::Builder& out) const;

  void save(SavedWriter& out) const;
  void restore(SavedReader& in);

 private:
  __extension__ using Wide = __int128;

  void add_real(double number) {
    const double total = real_ + number;
    lost_ +=
        std::abs(real_) >= std::abs(number) ? (real_ - total) + number : (number - total) + real_;
    real_ = total;
    has_real_ = true;
  }

  Wide whole_ = 0;
  double real_ = 0;
  /// The rounding errors of `real_`, added back at the end.
  double lost_ = 0;
  bool has_real_ = false;
};

/// Welford's running mean and sum of squared deviations. Values are measured from the first, so
/// that a large common part costs no precision.
struct Spread {
  double count = 0;
  double origin = 0;
  double mean = 0;
  double squares = 0;

  void add(double number) { merge({.count = 1, .origin = number}); }
  void merge(const Spread& other);
};

}  // namespace flowsim::stream
