#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/random.hpp"
#include "data/schema/schema.hpp"

namespace flowsim::testing {

/// A subschema, and which of a generator's schemas it is part of.
struct Rule {
  std::size_t schema;
  const schema::Subschema* subschema;
};
using Rules = std::vector<Rule>;

/// The subschemas that may apply to the same value as `subschema` does, one step away.
std::vector<const schema::Subschema*> branches_of(const schema::Schema& schema,
                                                  const schema::Subschema& subschema);

/// What some rules ask of one value, once one way through their choices has been picked: a branch
/// of each `anyOf`, `oneOf` and `if`. It is a guide and no proof. It ignores `not`, and that a
/// `oneOf` forbids the other branches, so whatever is made from it must still be validated.
class Demands {
 public:
  Demands(const std::vector<schema::Schema>& schemas, const Rules& rules, Random& random);

  /// The types to choose from. Where `type` is not given, those that the other keywords are about.
  schema::Types types() const;
  /// The values of an `enum` or a `const`, if there is one.
  std::optional<std::vector<doc::Value>> listed_values() const;
  /// Those of `default` and `examples`.
  std::vector<doc::Value> examples() const;
  std::vector<const schema::NumberRules*> numbers() const;
  /// The lengths allowed, with the last pattern and format given.
  schema::StringRules string() const;
  bool is_base64() const;
  /// Where the pattern is written, or else the first rule.
  Location where() const;

  schema::CountRange item_count() const;
  /// How many items are described one by one.
  std::size_t described_items() const;
  Rules rules_of_item(std::size_t index, std::size_t count) const;

  schema::CountRange property_count() const;
  /// Each declared property, and whether it is required.
  std::map<std::string_view, bool> properties() const;
  /// The properties that must be there if this one is.
  std::vector<std::string_view> dependents_of(std::string_view name) const;
  /// Whether it is used as a map, whose names are data.
  bool describes_other_properties() const;
  Rules rules_of_property(std::string_view name) const;
  Rules rules_of_names() const;

 private:
  void add(const std::vector<schema::Schema>& schemas, Rule rule, Random& random);

  Rules parts_;
};

}  // namespace flowsim::testing
