#pragma once

#include <vector>

#include "catalog/collection/collection.hpp"
#include "data/schema/reduce/combiner.hpp"

namespace flowsim::preview {

/// What a destination would hold of a collection: one fully reduced document for each key.
class ReducedCollection {
 public:
  /// Borrows `collection`, which must be defined.
  explicit ReducedCollection(const collection::Collection& collection);

  /// The file name in `provenance` must last until `finish`.
  Status add(const doc::Document& document, const schema::Provenance& provenance);
  /// In key order.
  Result<std::vector<schema::Combined>> finish();

 private:
  const collection::Collection& collection_;
  schema::Combiner combiner_;
};

}  // namespace flowsim::preview
