#pragma once

#include <string>
#include <vector>

#include "catalog/collection/collection.hpp"

namespace flowsim::collection {

/// Chooses partitions. A document must have one of the values of every included field, and none
/// of the values of any excluded one. A field that lists no values sets no condition.
class Selector {
 public:
  static Selector compile(const Collection& collection,
                          const std::vector<spec::SelectorTerm>& terms, Diagnostics& diagnostics);

  bool selects_all() const { return terms_.empty(); }
  bool selects(doc::Value document) const;
  /// Whether they were written alike.
  bool operator==(const Selector& other) const;

 private:
  struct Term {
    doc::Extractor extractor;
    bool include;
    std::vector<doc::Document> values;
  };

  std::vector<Term> terms_;
};

/// Fails, without a location, if a partition of the document is a float. A whole one satisfies
/// `type: integer`, but Flow cannot name a journal after it.
Status check_partitions(const Collection& collection, doc::Value document);

/// The part of a journal's name that a document's partition decides, such as `region=eu/`. Flow's
/// test runner reads journals in the order of these names.
std::string partition_name(const Collection& collection, doc::Value document);

}  // namespace flowsim::collection
