#pragma once

#include <span>
#include <string>
#include <vector>

#include "data/doc/agreement.hpp"
#include "data/doc/document.hpp"
#include "data/doc/pointer.hpp"

namespace flowsim::testing {

/// Compares as Flow's verify does: properties that are not expected are ignored at any depth,
/// arrays match item by item, and an expected null does not match a missing property.
class Differ {
 public:
  /// Flow's allowance between two floats, relative to the larger or to 1.
  static constexpr double kEpsilon = 0x1p-52;
  /// Sums may be grouped differently under chaos.
  static constexpr double kChaosTolerance = doc::kAgreementTolerance;

  explicit Differ(double tolerance = kEpsilon) : tolerance_{tolerance} {}

  bool matches(doc::Value expected, doc::Value actual) const;

  /// A line for each difference between two lists, which must match by position. `noun` is
  /// "document" or "row". With a `key`, a missing or surplus one does not shift the rest.
  std::vector<std::string> compare(std::span<const doc::Document> expected,
                                   std::span<const doc::Document> actual, const doc::Key& key,
                                   std::string_view noun) const;

 private:
  bool scalars_match(doc::Value expected, doc::Value actual) const;
  void compare(doc::Value expected, doc::Value actual, const std::string& at,
               std::vector<std::string>& lines) const;

  double tolerance_;
};

/// Whether every document has every part of `key`. An expectation is free to leave some out.
bool all_have_key(const doc::Key& key, std::span<const doc::Document> documents);

}  // namespace flowsim::testing
