#include "engines/module/types/model.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "base/text.hpp"
#include "data/schema/inference/algebra.hpp"
#include "data/schema/inference/inference.hpp"
#include "engines/module/names.hpp"
#include "engines/module/types/anchors.hpp"

namespace flowsim::module {
namespace {

using Kind = Type::Kind;
using schema::Shape;
using schema::Types;

/// Shapes share their children and types do not, so a small schema can describe a vast type. Past
/// this many objects and arrays, or this depth, the rest is left open. Python allows 100 indents.
constexpr std::size_t kMaxContainers = 5'000;
constexpr std::size_t kMaxDepth = 48;
/// Python has a tuple for a fixed length up to this, even where the items are all alike.
constexpr std::size_t kMaxUniformTuple = 10;

/// One location of a document.
struct Place {
  const Shape* shape;
  Written written;
};

Place place_or_anything(const Shape* shape, Written written) {
  return shape ? Place{shape, std::move(written)} : Place{&Shape::anything(), {}};
}

bool is_possible(const Shape* shape) { return shape != nullptr && !shape->types.empty(); }

bool allows_anything(const Shape& shape) {
  return shape.types == Types::kAny && !shape.values && shape.tuple.empty() &&
         shape.additional_items == nullptr && shape.properties.empty() &&
         shape.additional_properties == nullptr;
}

std::string comment_of(const Shape& shape) {
  std::vector<std::string_view> texts;
  for (const doc::Value text : {shape.title, shape.description}) {
    if (text.is_string()) texts.push_back(text.as_string());
  }
  return join(texts, ": ");
}

std::shared_ptr<const Type> boxed(Type type) { return std::make_shared<Type>(std::move(type)); }

/// The declarations of one generated file.
struct Declarations {
  std::vector<Declaration> all;
  std::set<std::string> names;
};

/// Turns the shapes of one schema into types.
class Walker {
 public:
  /// `anchors` are those that get a type, whose name starts with `prefix`.
  Walker(Language language, const schema::Schema& schema, std::vector<Anchor> anchors,
         std::string prefix, Declarations& out)
      : language_{language},
        schema_{schema},
        anchors_{std::move(anchors)},
        prefix_{std::move(prefix)},
        out_{out} {}

  Type of_root() { return of({&schema_.shape(), {&schema_.root()}}); }

  /// Also those that the root does not use, since a module may.
  void declare_anchors() {
    for (const Anchor& anchor : anchors_) declare(anchor);
  }

 private:
  struct Progress {
    std::string name;
    bool is_done = false;
    bool is_recursive = false;
  };

  /// Gives the name of its type.
  std::string declare(const Anchor& anchor) {
    const auto [slot, is_new] = progress_.try_emplace(&anchor);
    Progress& progress = slot->second;
    if (!is_new) {
      if (!progress.is_done) progress.is_recursive = true;
      return progress.name;
    }
    progress.name = claim_name(prefix_ + anchor.name, out_.names);
    const Shape* shape = schema::infer_part(schema_.linked(), store_, *anchor.target);
    Type type = shape ? of({shape, {anchor.target}}) : Type{Kind::Open};
    progress.is_done = true;
    out_.all.push_back({progress.name, fmt::format("The schema with the anchor {}.", anchor.name),
                        std::move(type), progress.is_recursive});
    return progress.name;
  }

  Type of(const Place& place) {
    if (const Anchor* anchor = referenced_anchor(schema_, anchors_, place.written)) {
      return {.kind = Kind::Named, .name = declare(*anchor)};
    }
    ++depth_;
    Type type = unnamed(place);
    --depth_;
    type.comment = comment_of(*place.shape);
    return type;
  }

  Type unnamed(const Place& place) {
    const Shape& shape = *place.shape;
    if (allows_anything(shape)) return {schema_.is_open() ? Kind::Open : Kind::Any};
    if (shape.types.empty()) return {Kind::Never};
    if (shape.values) return {.kind = Kind::Literals, .values = *shape.values};

    std::vector<Type> parts;
    if (shape.types.overlaps(Types::kObject | Types::kArray)) {
      if (++containers_ > kMaxContainers || depth_ > kMaxDepth) return {Kind::Open};
      const Written applied = anchors_.empty() ? Written{} : with_applied(schema_, place.written);
      if (shape.types.overlaps(Types::kObject)) parts.push_back(object(shape, applied));
      if (shape.types.overlaps(Types::kArray)) parts.push_back(array(shape, applied));
    }
    for (const auto& [types, kind] :
         {std::pair{Types::kBoolean, Kind::Boolean}, std::pair{Types::kInteger, Kind::Integer},
          std::pair{Types::kFractional, Kind::Fractional}, std::pair{Types::kString, Kind::String},
          std::pair{Types::kNull, Kind::Null}}) {
      if (shape.types.overlaps(types)) parts.push_back({kind});
    }
    if (parts.size() == 1) return std::move(parts.front());
    return {.kind = Kind::Union, .parts = std::move(parts)};
  }

  /// The one type that serves for all of `places`.
  Type of_union(const std::vector<Place>& places) {
    std::vector<const Shape*> shapes;
    Written written;
    for (const Place& place : places) {
      if (place.shape == &Shape::anything() && place.written.empty()) return of(place);
      shapes.push_back(place.shape);
      written.insert(written.end(), place.written.begin(), place.written.end());
    }
    const Shape* united = algebra_.unite(std::move(shapes));
    return algebra_.exhausted() ? Type{Kind::Open} : of({united, std::move(written)});
  }

  Type object(const Shape& shape, const Written& applied) {
    Type type{Kind::Object};
    std::vector<Place> declared;
    for (const Shape::Property& property : shape.properties) {
      declared.push_back({property.shape, written_for_property(applied, property.name)});
      type.properties.push_back(
          {std::string{property.name}, property.required, of(declared.back())});
    }

    std::vector<Place> extras;
    const Written written = written_for_extras(applied);
    for (const Shape::PatternProperty& pattern : shape.patterns) {
      if (is_possible(pattern.shape)) extras.push_back({pattern.shape, written});
    }
    if (is_possible(shape.additional_properties)) {
      extras.push_back({shape.additional_properties, written});
    }
    // Where the schema is silent, a model keeps any extras, while TypeScript admits none.
    if (!shape.additional_properties && (language_ == Language::Python || schema_.is_open())) {
      extras = {{&Shape::anything(), {}}};
    }
    if (extras.empty()) return type;
    // An index signature speaks for the declared properties too.
    if (language_ == Language::TypeScript) {
      extras.insert(extras.end(), declared.begin(), declared.end());
    }
    type.rest = boxed(of_union(extras));
    return type;
  }

  Type array(const Shape& shape, const Written& applied) {
    const auto item = [&](std::size_t index) {
      return place_or_anything(shape.item(index), written_for_item(applied, index));
    };
    const std::size_t positions = shape.tuple.size();
    const auto [least, most] = shape.item_count;
    const bool is_python = language_ == Language::Python;
    const bool is_tuple = is_python
                              ? least == most && (most == positions || most <= kMaxUniformTuple)
                              : positions > 0;
    if (!is_tuple) {
      std::vector<Place> items;
      items.reserve(positions + 1);
      for (std::size_t index = 0; index <= positions; ++index) items.push_back(item(index));
      return {.kind = Kind::Array, .rest = boxed(of_union(items))};
    }
    Type tuple{.kind = Kind::Tuple, .required_parts = least};
    for (std::size_t index = 0; index < (is_python ? most : positions); ++index) {
      tuple.parts.push_back(of(item(index)));
    }
    if (!is_python && is_possible(shape.additional_items)) tuple.rest = boxed(of(item(positions)));
    return tuple;
  }

  Language language_;
  const schema::Schema& schema_;
  std::vector<Anchor> anchors_;
  std::string prefix_;
  Declarations& out_;
  std::map<const Anchor*, Progress> progress_;
  /// For the shapes of anchors and of unions, which the schema has had no need of.
  schema::SchemaStore store_;
  schema::ShapeAlgebra algebra_{store_.shapes};
  std::size_t containers_ = 0;
  std::size_t depth_ = 0;
};

void declare_document(const Definition& definition, Declarations& out) {
  const collection::Collection& derived = *definition.collection;
  Type type{Kind::Open};
  if (derived.write_schema) {
    // Of two schemas, TypeScript names the anchors of the one that it does not otherwise use.
    const bool names_read_anchors =
        definition.language == Language::TypeScript && derived.has_two_schemas();
    const schema::Schema& named = names_read_anchors ? *derived.read_schema : *derived.write_schema;
    Walker walker{definition.language, named, type_anchors(named), "Document", out};
    walker.declare_anchors();
    type = names_read_anchors
               ? Walker{definition.language, *derived.write_schema, {}, "", out}.of_root()
               : walker.of_root();
  }
  out.all.push_back({"Document", fmt::format("A document published to {}.", derived.name), type});
}

/// The words of the module that are `prefix` and then an anchor's name.
std::set<std::string> anchors_mentioned(const Definition& definition, const std::string& prefix) {
  std::set<std::string> found;
  if (!definition.written->source) return found;
  std::string words = definition.written->source->text();
  std::ranges::replace_if(
      words, [](char c) { return !is_letter(c) && !is_digit(c) && c != '_' && (c & 0x80) == 0; },
      ' ');
  for (const std::string_view word : split(words, ' ')) {
    if (word.starts_with(prefix) && names_a_type(word.substr(prefix.size()))) found.emplace(word);
  }
  return found;
}

void declare_source(const Definition& definition, const Transform& transform, Declarations& out) {
  const collection::Collection& source = *transform.source;
  const std::string name = "Source" + transform.type_name;
  Type type{Kind::Open};
  if (source.read_schema) {
    Walker walker{definition.language, *source.read_schema, type_anchors(*source.read_schema), name,
                  out};
    walker.declare_anchors();
    type = walker.of_root();
  }
  out.all.push_back({name, fmt::format("A document read from {}.", source.name), std::move(type)});
}

/// The anchors of a schema that is not here are known only from the module's use of them.
void declare_unseen_anchors(const Definition& definition, Declarations& out) {
  for (const Transform& transform : definition.transforms) {
    if (transform.source->read_schema) continue;
    for (const std::string& name : anchors_mentioned(definition, "Source" + transform.type_name)) {
      if (!out.names.insert(name).second) continue;
      out.all.push_back(
          {name, fmt::format("Some part of {}.", transform.source->name), {Kind::Open}});
    }
  }
}

}  // namespace

std::vector<Declaration> declare_types(const Definition& definition) {
  Declarations out;
  for (const Transform& transform : definition.transforms) {
    out.names.insert("Source" + transform.type_name);
  }
  declare_document(definition, out);
  for (const Transform& transform : definition.transforms)
    declare_source(definition, transform, out);
  declare_unseen_anchors(definition, out);
  return std::move(out.all);
}

}  // namespace flowsim::module
