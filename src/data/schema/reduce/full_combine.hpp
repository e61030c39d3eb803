#pragma once

#include <cstddef>
#include <vector>

#include "base/limits.hpp"
#include "base/result.hpp"
#include "data/doc/builder.hpp"
#include "data/schema/reduce/combiner.hpp"
#include "data/schema/reduce/key_table.hpp"
#include "data/schema/reduce/tree.hpp"
#include "data/schema/validate/validator.hpp"

namespace flowsim::schema {

/// Reduces each key to one document as Flow's `verify` does, which is not from left to right. The
/// second and later documents reduce partially among themselves, and only then into the first. So
/// under a `sum` that 0 resets, 5, 0 and 3 give 8. A deletion at the root only marks the result.
///
/// The result can be read between additions, and only the keys that changed are worked out again.
/// After a failure it must not be used.
class FullCombine {
 public:
  /// The first `lead` documents of a key reduce from left to right, and the rest as one group.
  /// Flow's is 1, and others show what another grouping would give.
  FullCombine(Schema schema, doc::Key key, std::size_t lead = 1);

  /// As in Flow, a document is validated when it is reduced into another, or is a key's result.
  Status add(const doc::Document& document, const Provenance& provenance);
  /// In key order.
  Result<std::vector<Combined>> result();

 private:
  struct Entry {
    /// The first, which supplies the key.
    doc::Document first;
    std::size_t count = 1;
    /// The full reduction of all that came before `group`.
    Tree settled;
    /// The latest documents, partially reduced. Missing until one follows the lead.
    Tree group;
    /// Its document is absent when it is out of date.
    Combined result;
  };

  Status add_to(Entry& entry, doc::Value document);
  /// True if the root is deleted.
  Result<bool> reduce_fully(Tree& left, doc::Value right);
  Status update_result(Entry& entry);
  auto document_of() const {
    return [this](std::uint32_t number) { return entries_[number].first.root(); };
  }

  std::size_t lead_;
  Validator validator_;
  KeyTable keys_;
  std::vector<Entry> entries_;
  doc::Builder scratch_;
  MemoryAccount memory_;
};

}  // namespace flowsim::schema
