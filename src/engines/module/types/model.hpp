#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "data/doc/value.hpp"
#include "engines/module/definition.hpp"

namespace flowsim::module {

/// A type as either language would have it, before it is spelt. It points into the schemas.
struct Type {
  enum class Kind {
    /// The schema allows anything.
    Any,
    /// Flow may know a type here, and the catalog does not, so any use of it must be allowed.
    Open,
    Never,
    Null,
    Boolean,
    Integer,
    Fractional,
    String,
    /// One of `values`.
    Literals,
    /// Any number of `rest`.
    Array,
    /// `parts` by position, and then any number of `rest`, if it has that.
    Tuple,
    /// `properties`, and others of the type `rest`, if it has that.
    Object,
    /// One of `parts`.
    Union,
    /// The declaration called `name`.
    Named,
  };
  struct Property;

  Kind kind = Kind::Any;
  /// The schema's title and description.
  std::string comment;
  std::string name;
  std::vector<doc::Value> values;
  std::vector<Type> parts;
  /// How many of a tuple's parts must be there.
  std::size_t required_parts = 0;
  std::vector<Property> properties;
  std::shared_ptr<const Type> rest;
};

struct Type::Property {
  std::string name;
  bool required = false;
  Type type;
};

struct Declaration {
  std::string name;
  /// One line on what it is the type of.
  std::string purpose;
  Type type;
  /// It is used before its declaration ends.
  bool is_recursive = false;
};

/// `Document`, each transform's `Source…`, and their anchors. Each comes after those that it uses,
/// except for recursive ones.
std::vector<Declaration> declare_types(const Definition& definition);

}  // namespace flowsim::module
