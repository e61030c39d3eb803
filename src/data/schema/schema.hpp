#pragma once

#include <memory>

#include "base/source.hpp"
#include "data/schema/shape.hpp"
#include "data/schema/subschema.hpp"

namespace flowsim::schema {

struct Linked;

/// A compiled schema. It never changes, is cheap to copy, and is safe to share across threads.
class Schema {
 public:
  /// Use a Compiler.
  Schema(std::shared_ptr<const Linked> linked, Location where);

  const Shape& shape() const;
  /// Where the collection gives it: the inline schema, or the file name.
  Location where() const { return where_; }
  bool references_inferred() const;
  /// It references `flow://inferred-schema`, and has no real inlined definition of that.
  bool is_open() const;

  const Subschema& root() const;
  /// For a `$dynamicRef`, the target before the dynamic scope is consulted.
  const Subschema& target_of(const Reference& reference) const {
    return reference.local_target ? *reference.local_target : linked_target_of(reference);
  }

  /// For this folder's own use.
  const Linked& linked() const { return *linked_; }

 private:
  const Subschema& linked_target_of(const Reference& reference) const;

  std::shared_ptr<const Linked> linked_;
  Location where_;
};

}  // namespace flowsim::schema
