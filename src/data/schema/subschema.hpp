#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/source.hpp"
#include "data/doc/document.hpp"
#include "data/schema/annotations.hpp"
#include "data/schema/types.hpp"
#include "data/schema/validate/formats.hpp"
#include "data/schema/validate/pattern.hpp"

/// The compiled form of a schema: a graph that may have cycles, but only through references.
/// Every pointer in it lives as long as the Schema. A null pointer is a keyword left out.
namespace flowsim::schema {

struct Subschema;

struct CountRange {
  static constexpr std::size_t kUnbounded = std::numeric_limits<std::size_t>::max();

  std::size_t least = 0;
  std::size_t most = kUnbounded;

  bool holds(std::size_t count) const { return count >= least && count <= most; }
};

struct NumberRules {
  doc::Document minimum;
  doc::Document maximum;
  doc::Document exclusive_minimum;
  doc::Document exclusive_maximum;
  doc::Document multiple_of;
};

struct StringRules {
  CountRange length;
  const Pattern* pattern = nullptr;
  const Format* format = nullptr;
  /// `x-str-minimum` and `x-str-maximum`: decimals, or empty.
  std::string minimum;
  std::string maximum;
};

struct ArrayRules {
  CountRange size;
  std::vector<const Subschema*> prefix;
  /// For the items after the prefix.
  const Subschema* items = nullptr;
  const Subschema* contains = nullptr;
  CountRange contained{.least = 1};
  bool unique = false;
};

struct ObjectRules {
  struct Property {
    std::string name;
    /// Null for a name that is only in `required`.
    const Subschema* schema = nullptr;
    bool required = false;
  };

  CountRange size;
  /// `properties` and `required` together, sorted bytewise by name.
  std::vector<Property> properties;
  std::size_t required_count = 0;
  std::vector<std::pair<const Pattern*, const Subschema*>> patterns;
  const Subschema* additional = nullptr;
  const Subschema* names = nullptr;
  std::vector<std::pair<std::string, std::vector<std::string>>> dependent_required;
};

/// A `$ref` or `$dynamicRef`. Follow it with Schema::target_of.
struct Reference {
  std::string written;
  Location where;
  /// Absolute, without the fragment.
  std::string uri;
  /// Decoded: empty, a pointer or an anchor.
  std::string fragment;
  /// Set when the target is in the same file or inline schema. Any other target depends on the
  /// collection, and a file is compiled once for all of them.
  const Subschema* local_target = nullptr;
};

/// The keywords that apply further subschemas to the same value, and those that depend on them.
struct Logic {
  std::optional<Reference> ref;
  std::optional<Reference> dynamic_ref;
  std::vector<const Subschema*> all_of;
  std::vector<const Subschema*> any_of;
  std::vector<const Subschema*> one_of;
  const Subschema* negated = nullptr;
  /// `if`, `then` and `else`.
  const Subschema* condition = nullptr;
  const Subschema* then = nullptr;
  const Subschema* otherwise = nullptr;
  std::vector<std::pair<std::string, const Subschema*>> dependent_schemas;
  const Subschema* unevaluated_properties = nullptr;
  const Subschema* unevaluated_items = nullptr;
};

/// A subschema with a URI of its own: the root of a file or inline schema, or one with an `$id`.
struct Resource {
  using Anchors = std::map<std::string, const Subschema*, std::less<>>;

  std::string uri;
  /// The URI depends on where the file is kept, since no absolute `$id` sets it.
  bool follows_file = true;
  const Subschema* root = nullptr;
  /// Dynamic ones included.
  Anchors anchors;
  Anchors dynamic_anchors;
};

/// Whole numbers and strings that pass every keyword of a subschema, and earn no annotation. They
/// are most values, and validation then has no more to look at. Others may pass too.
struct SurelyValid {
  std::int64_t least_integer = 1;
  std::int64_t most_integer = 0;
  CountRange string_bytes{1, 0};

  bool holds(doc::Value value) const {
    if (value.is_string()) return string_bytes.holds(value.as_string().size());
    return value.is(doc::Kind::Integer) && value.as_integer() >= least_integer &&
           value.as_integer() <= most_integer;
  }
};

struct Subschema {
  SurelyValid surely_valid;
  /// None for the schema `false`.
  Types types = Types::kAny;
  /// The types of value for which validation has more to do than to check `types`.
  Types constrained;

  std::unique_ptr<NumberRules> number;
  std::unique_ptr<StringRules> string;
  std::unique_ptr<ArrayRules> array;
  std::unique_ptr<ObjectRules> object;
  std::unique_ptr<Logic> logic;
  doc::Document constant;
  /// An array, sorted and without repeats.
  doc::Document enumeration;

  std::unique_ptr<Reduction> reduce;
  std::unique_ptr<Redaction> redact;
  doc::Document default_value;
  /// An array, or absent.
  doc::Document examples;
  /// Strings, or absent.
  doc::Document title;
  doc::Document description;
  doc::Document content_encoding;
  doc::Document content_media_type;

  Location where;
  const Resource* resource = nullptr;
  /// Each keyword that is written here, and its offset in the file.
  std::vector<std::pair<std::string_view, std::size_t>> keywords;
  /// Every subschema written directly inside this one, by `not` or `properties/name`, say.
  std::map<std::string, const Subschema*, std::less<>> children;

  bool has(std::string_view keyword) const;
  /// The keyword's place, or the subschema's own if it has no such keyword.
  Location where_is(std::string_view keyword) const;
};

}  // namespace flowsim::schema
