#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "catalog/spec/catalog.hpp"
#include "data/doc/pointer.hpp"
#include "data/schema/compiler.hpp"

/// What Flow makes of one collection's definition. `compile` takes the definition as ../spec read
/// it, compiles its schemas, and checks its key (keys.hpp) and projections (projections.hpp)
/// against their shapes. The rest serves those who read a collection: selector.hpp chooses
/// partitions, and shard_hash.hpp routes a key to a shard. names.hpp has Flow's rules for names.
namespace flowsim::collection {

/// A named field of a collection, as SQL parameters and partition selectors see it.
struct Projection {
  /// Flow makes up two fields that are nowhere in the document.
  enum class Source { Document, PublishedAt, Truncated };

  std::string field;
  doc::Extractor extractor;
  Source source = Source::Document;
  schema::Types types = schema::Types::kAny;
  schema::Shape::Binding binding = schema::Shape::Binding::Text;
  bool partition = false;
};

/// A checked collection, or one that the catalog only names: that has no schema and no key.
struct Collection {
  std::string name;
  /// Null if it is only named.
  const spec::Collection* spec = nullptr;
  /// Both are set if it is defined and not broken. With a single `schema` they are the same.
  std::optional<schema::Schema> write_schema;
  std::optional<schema::Schema> read_schema;
  doc::Key key;
  /// Sorted by field.
  std::vector<Projection> projections;
  /// It is defined, but so wrongly that nothing can be checked against it.
  bool broken = false;
  /// It is only named, because its definition has `delete: true`.
  bool deleted = false;

  bool is_defined() const { return spec != nullptr; }
  bool has_two_schemas() const { return is_defined() && spec->schema == nullptr; }
  /// Whether documents may have fields that no schema here declares, yet Flow would know.
  bool is_open() const { return !read_schema || read_schema->is_open(); }
  const Projection* find_projection(std::string_view field) const;
};

/// Always gives a collection, which is `broken` if the faults reported leave nothing to check by.
Collection compile(const spec::Collection& spec, schema::Compiler& schemas,
                   Diagnostics& diagnostics);

/// A collection that the catalog refers to but does not define.
Collection only_named(std::string name);

/// The projection that `field` would be if a schema declared it: `a/b` reads `/a/b`.
Projection undeclared_projection(std::string_view field);

}  // namespace flowsim::collection
