#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "data/schema/schema.hpp"

/// An `$anchor` in Pascal case names a type. A shape no longer knows which references it came by,
/// so these functions follow a location through the subschemas as they were written.
namespace flowsim::module {

struct Anchor {
  std::string name;
  const schema::Subschema* target = nullptr;
};

bool names_a_type(std::string_view anchor);

/// Those that name types, in every file of the schema, by name.
std::vector<Anchor> type_anchors(const schema::Schema& schema);

/// The subschemas that are written for one location.
using Written = std::vector<const schema::Subschema*>;

/// The anchor that all of them are only references to, if there is one.
const Anchor* referenced_anchor(const schema::Schema& schema, const std::vector<Anchor>& anchors,
                                const Written& written);

/// With all that they apply to the same value, through `$ref`, `allOf` and the like.
Written with_applied(const schema::Schema& schema, Written written);

/// These take what `with_applied` gave for the parent.
Written written_for_property(const Written& parent, std::string_view name);
Written written_for_extras(const Written& parent);
/// Any index past the positional items stands for the rest.
Written written_for_item(const Written& parent, std::size_t index);

}  // namespace flowsim::module
