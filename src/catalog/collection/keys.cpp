#include "catalog/collection/keys.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/suggest.hpp"

namespace flowsim::collection {
namespace {

using schema::Exists;
using schema::Types;
using Written = spec::Located<std::string>;

Result<doc::Pointer> parse_pointer(const Written& written) {
  const auto pointer = doc::Pointer::parse(written.value);
  const auto is_empty = [](const doc::Pointer::Step& step) { return step.name.empty(); };
  if (pointer && std::none_of(pointer->steps().begin(), pointer->steps().end(), is_empty)) {
    return *pointer;
  }
  return error("bad-pointer", written.where,
               fmt::format("`{}` is not a JSON pointer", written.value))
      .with_hint(written.value.starts_with('/')
                     ? "a pointer has no empty step, and spells `~` as ~0 and `/` as ~1"
                     : fmt::format("did you mean `/{}`?", written.value));
}

/// The shape at a location that the schema describes and allows. `which` names it in messages.
Result<const schema::Shape*> locate_in(const schema::Schema& schema, std::string_view which,
                                       const doc::Pointer& pointer, const Written& written) {
  const auto [shape, exists] = schema::locate(schema.shape(), pointer);
  if (exists == Exists::Must || exists == Exists::May) return shape;
  const std::string place = "schema: " + schema.where().file_and_line();
  if (exists == Exists::Cannot) {
    return error("impossible-location", written.where,
                 fmt::format("the {} allows nothing at {}", which, written.value))
        .with_detail(place);
  }
  std::vector<std::string> known;
  for (const auto& location : schema::known_locations(schema.shape())) {
    known.push_back(location.pointer.text());
  }
  return error("unknown-location", written.where,
               fmt::format("the {} does not describe {}", which, written.value))
      .with_detail(place)
      .with_hint(did_you_mean(written.value, known, "declare it under `properties`"));
}

Diagnostic bad_key(const Written& written, std::string_view fault, std::string hint) {
  return error("bad-key", written.where,
               fmt::format("{} {}", written.value.empty() ? "the whole document" : written.value,
                           fault))
      .with_hint(std::move(hint));
}

Status check_keyable(const schema::Shape& shape, const Written& written) {
  const Types types = shape.types - Types::kNull;
  if (!is_keyable(types)) {
    return bad_key(written,
                   fmt::format("may be {}, so Flow cannot key on it",
                               types.empty() ? "null alone" : types.describe()),
                   "give it exactly one of the types integer, string and boolean");
  }
  if (shape.reduces_other_than_last_write_wins()) {
    return bad_key(written, "is a key, which a reduction would change", "remove its `reduce`");
  }
  if (shape.is_redacted()) {
    return bad_key(written, "is a key, which redaction would change", "remove its `redact`");
  }
  return {};
}

/// Writers find a key by the write schema and readers by the read schema, so the two must agree.
Status check_written_alike(const Collection& collection, const Place& place,
                           const Written& written) {
  const schema::Shape* shape =
      TRY(locate_in(*collection.write_schema, "write schema", place.extractor.pointer, written));
  if (shape->types - Types::kNull == place.shape->types - Types::kNull) return {};
  return bad_key(written,
                 fmt::format("is {} when written and {} when read", shape->types.describe(),
                             place.shape->types.describe()),
                 "give it the same type in both schemas");
}

}  // namespace

bool is_keyable(Types types) {
  const Types present = types - Types::kNull;
  return present == Types::kInteger || present == Types::kString || present == Types::kBoolean;
}

std::optional<Place> find_place(const Collection& collection, const Written& pointer,
                                bool may_be_undeclared, Diagnostics& diagnostics) {
  const auto parsed = collect(parse_pointer(pointer), diagnostics);
  if (!parsed) return std::nullopt;
  Place undeclared{{*parsed}, &schema::Shape::anything()};
  if (!collection.read_schema) return undeclared;

  auto shape = locate_in(*collection.read_schema, "schema of " + collection.name, *parsed, pointer);
  if (shape) return Place{{*parsed, (*shape)->default_value}, *shape};
  if (may_be_undeclared && collection.is_open() && shape.error().code == "unknown-location") {
    return undeclared;
  }
  diagnostics.add(std::move(shape.error()));
  return std::nullopt;
}

std::optional<Place> find_keyed_place(const Collection& collection, const Written& pointer,
                                      KeyRole role, Diagnostics& diagnostics) {
  const bool is_shuffle = role == KeyRole::Shuffle;
  auto place = find_place(collection, pointer, is_shuffle, diagnostics);
  if (!place) return std::nullopt;
  // Flow may know this location's type from a schema that is not here, so it cannot be refused.
  if (is_shuffle && collection.is_open() && place->shape->types == Types::kAny) return place;
  if (!collect(check_keyable(*place->shape, pointer), diagnostics)) return std::nullopt;
  if (!is_shuffle && collection.has_two_schemas()) {
    collect(check_written_alike(collection, *place, pointer), diagnostics);
  }
  return place;
}

CompiledKey compile_key(const Collection& collection, const spec::Pointers& pointers, KeyRole role,
                        Diagnostics& diagnostics) {
  if (pointers.value.empty()) {
    diagnostics.add(error("bad-key", pointers.where, "a key needs at least one pointer")
                        .with_hint("list the fields that identify a document, such as [/id]"));
  }
  CompiledKey compiled;
  for (const Written& pointer : pointers.value) {
    const auto place = find_keyed_place(collection, pointer, role, diagnostics);
    if (place) compiled.key.push_back(place->extractor);
    const bool is_known = place && place->shape->types != Types::kAny;
    compiled.types.push_back(is_known ? place->shape->types - Types::kNull : Types::kAny);
  }
  return compiled;
}

}  // namespace flowsim::collection
