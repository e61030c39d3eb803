#pragma once

#include <deque>
#include <map>
#include <memory>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "data/schema/compile/unit.hpp"
#include "data/schema/shape.hpp"

namespace flowsim::schema {

/// A cache of inferred shapes. Inference cuts a recursion where a reference leads back to a
/// subschema that it is already inside, so a recursive subschema's shape depends on the way to it.
struct KnownShapes {
  using Map = std::unordered_map<const Subschema*, const Shape*>;

  /// Shapes with no such cut, which hold wherever the subschema is used.
  Map anywhere;
  /// Recursive shapes, as they unfold from the root of a schema.
  Map as_root;
  /// Recursive shapes, as they unfold when exactly one reference has been followed.
  Map as_first_target;
};

/// Everything that one Compiler has made. It only grows, and nothing in it moves, so the schemas
/// that share it need no more than pointers.
struct SchemaStore {
  PatternCache patterns;
  std::map<std::pair<const yaml::Node*, Role>, Unit> units;
  std::deque<Shape> shapes;
  /// Shared by the schemas with `files_stand_alone`. Any other schema keeps a cache of its own.
  KnownShapes known_shapes;
  /// What `flow://inferred-schema` means while nothing has been inferred.
  Subschema accept_all;
};

/// The units of one schema, with the references between them resolved.
struct Linked {
  std::shared_ptr<const SchemaStore> store;
  /// The first is what the collection gives; the others are files.
  std::vector<const Unit*> units;
  std::map<std::string, const Resource*, std::less<>> by_uri;
  /// The write schema's references are here too.
  std::unordered_map<const Reference*, const Subschema*> targets;

  const Subschema* root = nullptr;
  const Shape* shape = nullptr;
  /// Whether its files refer only to other files, by path. They then mean the same in every
  /// collection, so their shapes can be shared.
  bool files_stand_alone = true;
  bool references_inferred = false;
  bool is_open = false;
  bool has_reduce = false;
  bool has_redact = false;

  const Subschema& target_of(const Reference& reference) const {
    return reference.local_target ? *reference.local_target : *targets.at(&reference);
  }
  /// How the collection names its schema's file. Null for an inline schema.
  const Reference* file_reference() const {
    const Unit& given = *units.front();
    return given.names_file ? &*given.root().logic->ref : nullptr;
  }
};

}  // namespace flowsim::schema
