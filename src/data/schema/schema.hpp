#pragma once

#include <memory>

#include "base/source.hpp"
#include "data/schema/shape.hpp"
#include "data/schema/subschema.hpp"

/// JSON Schema as Flow uses it: to validate documents, to say what is known of each location in
/// them, and to direct their reduction. Start here.
///
/// A Compiler (compiler.hpp, with its parts in compile/) turns YAML into a Schema, which holds two
/// views of the same thing:
///
/// - A graph of Subschemas (subschema.hpp) keeps the keywords as they were written. validate/
///   applies it to a document, and learns which `reduce` and `redact` annotations hold for each
///   value. reduce/ combines documents by those.
/// - A tree of Shapes (shape.hpp), worked out by inference/, says what holds at a location in every
///   valid document. Keys, projections and checks.hpp need that before any document exists.
///
/// bundle.hpp writes a Schema back out as one document.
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
  /// Whether any part of it refers to `flow://inferred-schema`.
  bool references_inferred() const;
  /// Whether it refers to `flow://inferred-schema` without inlining a real definition of that. Flow
  /// may then know of locations that nothing here declares.
  bool is_open() const;
  /// Whether a `reduce`, or a `redact`, is written anywhere in its files.
  bool has_reduce() const;
  bool has_redact() const;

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
