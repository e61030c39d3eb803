#pragma once

#include <optional>
#include <vector>

#include "catalog/collection/collection.hpp"

namespace flowsim::collection {

enum class KeyRole { Collection, Partition, Shuffle };

/// A place in a collection's documents, and what its read schema says of it.
struct Place {
  doc::Extractor extractor;
  const schema::Shape* shape;
};

/// Whether a location of these types can be a key: exactly one of three, and perhaps null.
bool is_keyable(schema::Types types);

/// Checks that `pointer` is well formed, and names a location that the read schema knows and
/// allows. Any location of an open collection will do if `may_be_undeclared`.
std::optional<Place> find_place(const Collection& collection,
                                const spec::Located<std::string>& pointer, bool may_be_undeclared,
                                Diagnostics& diagnostics);

/// As `find_place`, for a location that documents are grouped by.
std::optional<Place> find_keyed_place(const Collection& collection,
                                      const spec::Located<std::string>& pointer, KeyRole role,
                                      Diagnostics& diagnostics);

struct CompiledKey {
  doc::Key key;
  /// Of each component, less null. Any, where that is unknown.
  std::vector<schema::Types> types;
};

CompiledKey compile_key(const Collection& collection, const spec::Pointers& pointers, KeyRole role,
                        Diagnostics& diagnostics);

}  // namespace flowsim::collection
