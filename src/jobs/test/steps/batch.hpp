#pragma once

#include <optional>
#include <span>
#include <vector>

#include "catalog/collection/collection.hpp"
#include "data/schema/reduce/combiner.hpp"

namespace flowsim::testing {

/// Checks, redacts and combines the documents that a test ingests in one transaction, as a writer
/// does. An undefined collection has no key, and its documents stay as they are.
class Batch {
 public:
  /// Borrows `collection`.
  explicit Batch(const collection::Collection& collection);

  Status add(const doc::Document& document, const schema::Provenance& provenance);
  Result<std::vector<schema::Combined>> finish() &&;

 private:
  std::optional<schema::Combiner> combiner_;
  std::vector<schema::Combined> documents_;
};

/// Gives a finished batch its `_meta`. Flow's runner checks documents as they were written, and
/// only a transform that reads them sees it.
Status add_uuids(std::span<schema::Combined> documents);

}  // namespace flowsim::testing
