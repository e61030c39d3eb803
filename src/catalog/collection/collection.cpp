#include "catalog/collection/collection.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "catalog/collection/keys.hpp"
#include "catalog/collection/projections.hpp"
#include "data/schema/checks.hpp"

namespace flowsim::collection {
namespace {

bool admits_objects(const schema::Schema& schema) {
  return schema.shape().types.overlaps(schema::Types::kObject);
}

bool compile_schemas(Collection& collection, schema::Compiler& schemas, Diagnostics& diagnostics) {
  const spec::Collection& spec = *collection.spec;
  if (spec.schema && !spec.write_schema && !spec.read_schema) {
    collection.write_schema = schemas.compile(*spec.schema, nullptr, diagnostics);
    collection.read_schema = collection.write_schema;
  } else if (!spec.schema && spec.write_schema && spec.read_schema) {
    collection.write_schema = schemas.compile(*spec.write_schema, nullptr, diagnostics);
    if (!collection.write_schema) return false;
    collection.read_schema =
        schemas.compile(*spec.read_schema, &*collection.write_schema, diagnostics);
  } else {
    diagnostics.add(
        error("schema-choice", spec.name.where,
              "a collection has either `schema`, or both `writeSchema` and `readSchema`")
            .with_hint("use `schema` alone, unless readers need another schema than writers"));
  }
  return collection.read_schema.has_value();
}

}  // namespace

const Projection* Collection::find_projection(std::string_view field) const {
  const auto found = std::partition_point(projections.begin(), projections.end(),
                                          [&](const Projection& p) { return p.field < field; });
  return found != projections.end() && found->field == field ? &*found : nullptr;
}

Collection compile(const spec::Collection& spec, schema::Compiler& schemas,
                   Diagnostics& diagnostics) {
  Collection collection{spec.name.value, &spec};
  // A definition that could not be read at all has had its error, and needs none about its schema.
  const bool is_unread =
      spec.broken && !spec.key.where && spec.schema == nullptr && spec.write_schema == nullptr;
  collection.broken = is_unread || !compile_schemas(collection, schemas, diagnostics);
  if (collection.broken) return collection;

  schema::check_schema(*collection.write_schema, diagnostics);
  if (collection.has_two_schemas()) {
    schema::check_schema(*collection.read_schema, diagnostics);
    schema::check_schema_pair(*collection.write_schema, *collection.read_schema, diagnostics);
  }
  collection.broken =
      !admits_objects(*collection.write_schema) || !admits_objects(*collection.read_schema);
  if (collection.broken) return collection;

  if (spec.key.where) {
    collection.key = compile_key(collection, spec.key, KeyRole::Collection, diagnostics).key;
  }
  collection.projections = compile_projections(collection, diagnostics);
  collection.broken = spec.projections_broken;
  return collection;
}

Collection only_named(std::string name) {
  return {.name = std::move(name), .projections = synthetic_projections()};
}

Projection undeclared_projection(std::string_view field) {
  doc::Pointer pointer;
  for (const std::string_view step : split(field, '/')) pointer = pointer.child(step);
  return {std::string{field}, {pointer}};
}

}  // namespace flowsim::collection
