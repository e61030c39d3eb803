#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "base/source.hpp"
#include "data/doc/document.hpp"
#include "data/doc/pointer.hpp"
#include "data/schema/subschema.hpp"
#include "data/schema/types.hpp"

namespace flowsim::schema {

/// Whether a valid document has a value at a location. Unknown means that no keyword describes it.
/// The order matters: a nested location gets the greatest value of the steps that lead to it.
enum class Exists { Must, May, Unknown, Cannot };

/// What a schema says about one location, whatever the document. Shapes share their children, and
/// live as long as their Schema.
struct Shape {
  struct Property {
    std::string_view name;
    const Shape* shape;
    bool required;
  };
  struct PatternProperty {
    const Pattern* pattern;
    const Shape* shape;
  };
  /// How Flow hands a string at this location to SQL.
  enum class Binding { Text, Integer, Number, Base64 };

  Types types = Types::kAny;
  doc::Document default_value;
  /// The subschema that best describes it. Empty if none does.
  Location where;
  /// Whether that subschema says what type it is.
  bool is_typed_there = false;
  /// The subschema that `default_value` is written in.
  const Subschema* default_holder = nullptr;

  /// Where the branches of a union have different annotations, these are the first branch's, and
  /// `mixed_reduce` or `mixed_redact` is set.
  const Reduction* reduce = nullptr;
  const Redaction* redact = nullptr;
  bool mixed_reduce = false;
  bool mixed_redact = false;

  /// The only values allowed, sorted.
  std::optional<std::vector<doc::Value>> values;
  /// These are absent where the schema is silent.
  doc::Value title;
  doc::Value description;
  doc::Value minimum;
  doc::Value maximum;

  const Format* format = nullptr;
  CountRange length;
  doc::Value content_encoding;
  doc::Value content_media_type;

  /// Sorted bytewise by name.
  std::vector<Property> properties;
  std::vector<PatternProperty> patterns;
  const Shape* additional_properties = nullptr;

  std::vector<const Shape*> tuple;
  const Shape* additional_items = nullptr;
  CountRange item_count;

  /// The shape of a location that nothing constrains.
  static const Shape& anything();

  Binding string_binding() const;
  bool reduces_other_than_last_write_wins() const;
  bool is_redacted() const { return redact != nullptr; }

  /// Null if `properties` does not have it.
  const Property* find_property(std::string_view name) const;
  /// What the patterns, or else `additionalProperties`, say of a name. Null if nothing.
  const Shape* undeclared_property(std::string_view name) const;
  /// Null if nothing describes that position.
  const Shape* item(std::size_t index) const;
};

/// What a schema says of one location, and whether documents have a value there.
struct ShapeAt {
  /// Never null.
  const Shape* shape;
  Exists exists;
};

/// Follows `pointer` down from `root`. A location that nothing describes has `Shape::anything()`.
ShapeAt locate(const Shape& root, const doc::Pointer& pointer);

struct KnownLocation {
  doc::Pointer pointer;
  const Shape* shape;
  Exists exists;
};

/// The root, and declared properties and tuple positions at any depth, shallowest first. Nothing
/// under patterns, `additionalProperties` or non-tuple `items`. References can multiply locations
/// without bound, so at most 50,000 are listed that repeat a definition; `locate` finds them all.
std::vector<KnownLocation> known_locations(const Shape& root);

}  // namespace flowsim::schema
