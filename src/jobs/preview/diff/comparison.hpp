#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/function_ref.hpp"
#include "data/doc/agreement.hpp"

namespace flowsim::diff {

enum class Change { Added, Removed, Changed };

std::string_view name_of(Change change);
/// The first of a difference is the baseline's document, and the second is the catalog's.
Change change_of(const doc::Difference& difference);

/// How one collection, fully reduced, differs between the baseline and the catalog.
struct Comparison {
  enum class DerivedBy { Both, OnlyBaseline, OnlyCatalog };

  std::string name;
  doc::Key key;
  DerivedBy derived_by = DerivedBy::Both;
  /// In key order.
  std::vector<doc::Difference> differences;
  /// How many keys have the same document in both.
  std::uint64_t equal = 0;

  /// Fills in the last two, from lists in key order.
  void compare(std::span<const doc::Document> before, std::span<const doc::Document> after);
  std::uint64_t count(Change change) const;
};

/// Something that differs inside a changed document. An array counts as one field.
struct FieldChange {
  std::string_view pointer;
  /// Either may be absent.
  doc::Value before;
  doc::Value after;
};

/// `changed` must have both its documents.
void for_each_changed_field(const doc::Difference& changed,
                            FunctionRef<void(const FieldChange&)> visit);

struct FieldCount {
  std::string pointer;
  std::uint64_t keys = 0;
};

/// For each field, under how many keys it changed. The most come first.
std::vector<FieldCount> count_changed_fields(const Comparison& comparison);

}  // namespace flowsim::diff
