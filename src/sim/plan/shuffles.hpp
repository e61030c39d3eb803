#pragma once

#include <optional>
#include <string>
#include <vector>

#include "catalog/collection/collection.hpp"

namespace flowsim::plan {

/// Compiles the shuffles of one derivation. A shuffle key decides which shard reads a document.
/// Equal keys from different transforms must meet in one shard, so all the keys must have the same
/// types: those of `shuffleKeyTypes` if it is given, and otherwise those of the first key.
class Shuffles {
 public:
  Shuffles(const spec::Derive& derive, Diagnostics& diagnostics);

  /// The key that routes a transform's documents, if there is one.
  std::optional<doc::Key> add(const spec::Transform& transform,
                              const collection::Collection& source);
  /// Call after the last transform. Gives the types that the keys agree on.
  std::vector<schema::Types> finish() &&;

 private:
  void agree(const std::vector<schema::Types>& types, const Location& where);

  Diagnostics& diagnostics_;
  /// The types so far, and where they were first given.
  std::vector<schema::Types> types_;
  Location types_from_;
  Location lambda_shuffle_;
  /// A key that would have given the types has a fault of its own, so their lack is not reported
  /// too.
  bool types_are_lost_ = false;
};

/// `[string, integer]`.
std::string describe_key(const std::vector<schema::Types>& types);

}  // namespace flowsim::plan
