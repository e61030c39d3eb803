#include "catalog/collection/projections.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/assert.hpp"
#include "catalog/collection/keys.hpp"
#include "catalog/collection/names.hpp"

namespace flowsim::collection {
namespace {

using Source = Projection::Source;

constexpr std::string_view kPublishedAtPointer = "/_meta/uuid/date-time";

Projection project(std::string field, const Place& place) {
  return {std::move(field), place.extractor, Source::Document, place.shape->types,
          place.shape->string_binding()};
}

Projection published_at(std::string field) {
  return {std::move(field),
          {*doc::Pointer::parse(kPublishedAtPointer)},
          Source::PublishedAt,
          schema::Types::kString};
}

/// Gathers a collection's fields: those that the user wrote, then those that Flow makes up, then
/// one for each location in the schema. The first to take a name keeps it, and another that wants
/// the name for a different location is an error.
class ProjectionSet {
 public:
  ProjectionSet(const Collection& collection, Diagnostics& diagnostics)
      : collection_{collection}, diagnostics_{diagnostics} {}

  void add_explicit(const spec::Projection& written) {
    names_.add(written.field, diagnostics_);
    if (written.pointer.value == kPublishedAtPointer && !written.partition) {
      add(published_at(written.field.value), written.field.where);
      return;
    }
    if (written.partition) check_name(written.field, NameForm::Token, "partition", diagnostics_);
    const auto place =
        written.partition
            ? find_keyed_place(collection_, written.pointer, KeyRole::Partition, diagnostics_)
            : find_place(collection_, written.pointer, true, diagnostics_);
    // A faulty one still counts as a field, so that its users draw no second error.
    Projection projection =
        place ? project(written.field.value, *place) : undeclared_projection(written.field.value);
    projection.partition = written.partition;
    add(std::move(projection), written.field.where);
  }

  /// An explicit projection of the root, or of the time, replaces Flow's own.
  void add_synthetic() {
    for (Projection& synthetic : synthetic_projections()) {
      const auto replaces = [&](const auto& entry) {
        return synthetic.source != Source::Truncated &&
               entry.second.projection.extractor.pointer == synthetic.extractor.pointer;
      };
      if (std::none_of(fields_.begin(), fields_.end(), replaces)) add(std::move(synthetic), {});
    }
  }

  void add_automatic(const doc::Pointer& pointer, const schema::Shape& shape) {
    const auto is_unnamed = [](const doc::Pointer::Step& step) { return step.name.empty(); };
    if (pointer.is_root() || pointer.text() == "/flow_document" ||
        std::any_of(pointer.steps().begin(), pointer.steps().end(), is_unnamed)) {
      return;
    }
    add(project(pointer.text().substr(1), {{pointer, shape.default_value}, &shape}), shape.where);
  }

  std::vector<Projection> sorted() && {
    std::vector<Projection> projections;
    projections.reserve(fields_.size());
    for (auto& [field, entry] : fields_) projections.push_back(std::move(entry.projection));
    return projections;
  }

 private:
  struct PlacedProjection {
    Projection projection;
    Location where;
  };

  void add(Projection projection, const Location& where) {
    const auto [slot, is_new] =
        fields_.try_emplace(projection.field, PlacedProjection{projection, where});
    const PlacedProjection& first = slot->second;
    if (is_new || first.projection.extractor.pointer == projection.extractor.pointer) return;
    diagnostics_.add(
        error("projection-remapped", first.where ? first.where : where,
              fmt::format("the field `{}` would mean both `{}` and `{}`", projection.field,
                          first.projection.extractor.pointer.text(),
                          projection.extractor.pointer.text()))
            .with_hint("Flow names fields after their locations; choose another name"));
  }

  const Collection& collection_;
  Diagnostics& diagnostics_;
  Namespace names_;
  std::map<std::string, PlacedProjection> fields_;
};

}  // namespace

std::vector<Projection> synthetic_projections() {
  Projection truncated = undeclared_projection("_meta/flow_truncated");
  truncated.source = Source::Truncated;
  truncated.types = schema::Types::kBoolean;
  return {truncated, Projection{"flow_document"}, published_at("flow_published_at")};
}

std::vector<Projection> compile_projections(const Collection& collection,
                                            Diagnostics& diagnostics) {
  ASSERT(collection.is_defined() && collection.read_schema);
  ProjectionSet set{collection, diagnostics};
  for (const spec::Projection& written : collection.spec->projections) set.add_explicit(written);
  set.add_synthetic();
  const schema::Shape& root = collection.read_schema->shape();
  for (const doc::Extractor& part : collection.key) {
    set.add_automatic(part.pointer, *schema::locate(root, part.pointer).shape);
  }
  for (const auto& location : schema::known_locations(root)) {
    set.add_automatic(location.pointer, *location.shape);
  }
  return std::move(set).sorted();
}

}  // namespace flowsim::collection
