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

/// Shapes that have been inferred. A recursive one depends on how its subschema was reached.
struct KnownShapes {
  using Map = std::unordered_map<const Subschema*, const Shape*>;

  Map anywhere;
  Map as_root;
  /// Reached by one reference.
  Map as_first_target;
};

/// Everything that one Compiler has made. It only grows, and nothing in it moves, so the schemas
/// that share it need no more than pointers.
struct Store {
  PatternCache patterns;
  std::map<std::pair<const yaml::Node*, Role>, Unit> units;
  std::deque<Shape> shapes;
  /// For the schemas whose files stand alone.
  KnownShapes known_shapes;
  /// What `flow://inferred-schema` means while nothing has been inferred.
  Subschema accept_all;
};

/// The units of one schema, with the references between them resolved.
struct Linked {
  std::shared_ptr<const Store> store;
  /// The first is what the collection gives; the others are files.
  std::vector<const Unit*> units;
  std::map<std::string, const Resource*, std::less<>> by_uri;
  /// The write schema's references are here too.
  std::unordered_map<const Reference*, const Subschema*> targets;

  const Subschema* root = nullptr;
  const Shape* shape = nullptr;
  /// Its files refer only to other files, by path, and so mean the same in every such schema.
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
