#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "base/suggest.hpp"
#include "base/text.hpp"
#include "data/doc/json_writer.hpp"
#include "data/doc/order.hpp"
#include "data/sql/analysis/comparisons.hpp"
#include "jobs/validate/lint/rules.hpp"

namespace flowsim::lint {
namespace {

/// Every value that a parameter can have. Nothing if its schema does not list them.
std::optional<std::vector<doc::Value>> listed_values(const collection::Collection& source,
                                                     const collection::Projection& field) {
  if (!source.read_schema || field.source != collection::Projection::Source::Document) return {};
  auto values = schema::locate(source.read_schema->shape(), field.extractor.pointer).shape->values;
  const doc::Value fallback = field.extractor.default_value.root();
  const auto is_fallback = [&](doc::Value value) { return doc::equal(value, fallback); };
  if (values && fallback && std::ranges::none_of(*values, is_fallback)) values->push_back(fallback);
  return values;
}

/// Whether SQL may find `value`, once bound, equal to `literal`. Neither side has an affinity, so
/// the text '3' never equals the number 3.
bool may_equal(doc::Value value, schema::Shape::Binding binding, doc::Value literal) {
  using Binding = schema::Shape::Binding;
  if (value.is(doc::Kind::Boolean)) {
    return literal.is_number() && literal.to_double() == (value.as_boolean() ? 1 : 0);
  }
  if (value.is_array() || value.is_object()) {
    return literal.is_string() && literal.as_string() == doc::to_json(value);
  }
  if (value.is_string() && (binding == Binding::Integer || binding == Binding::Number)) {
    if (const auto number = parse_number<double>(value.as_string())) {
      return literal.is_number() && literal.to_double() == *number;
    }
  }
  return doc::equal(value, literal);
}

std::string nearest_member_hint(const std::vector<doc::Value>& values, doc::Value literal) {
  std::string otherwise = "test for one of those, or add this one to the schema";
  if (!literal.is_string()) return otherwise;
  std::vector<std::string_view> names;
  for (const doc::Value value : values) {
    if (value.is(doc::Kind::Boolean)) return "a boolean is bound as 1 or 0";
    if (!value.is_string()) continue;
    if (equal_ignoring_case(value.as_string(), literal.as_string())) {
      return proposal(value.as_string());
    }
    names.push_back(value.as_string());
  }
  // Any short word is within a few edits of any other.
  const auto meant = nearest(literal.as_string(), names, literal.as_string().size() / 3);
  return meant ? proposal(*meant) : otherwise;
}

void check_comparison(const sql::Comparison& test, const StatementFacts& statement,
                      const collection::Collection& source, Diagnostics& found) {
  using Kind = sql::Comparison::Kind;
  const sqlite::Parameter* parameter = statement.find_parameter(test.parameter);
  if (!parameter || (test.kind != Kind::Equal && test.kind != Kind::Unequal)) return;
  const auto values = listed_values(source, parameter->projection);
  const auto matches = [&](doc::Value value) {
    return may_equal(value, parameter->projection.binding, test.literal.root());
  };
  if (!values || values->empty() || std::ranges::any_of(*values, matches)) return;
  std::vector<std::string> listed;
  listed.reserve(values->size());
  for (const doc::Value value : *values) listed.push_back(doc::to_brief_json(value));
  found.add(
      warning("not-in-enum", statement.where(),
              fmt::format("{} is never {}", test.parameter, abbreviate(test.literal_as_written)))
          .with_detail(fmt::format("the schema of {} allows only {}", source.name,
                                   abbreviate(join(listed, ", "), 240)))
          .with_hint(nearest_member_hint(*values, test.literal.root())));
}

}  // namespace

// Such a test has the same answer for every document, so a branch never runs, or always does.
Status check_not_in_enum(const DerivationFacts& facts, Diagnostics& found) {
  for (const TransformFacts& transform : facts.transforms) {
    for (const StatementFacts& statement : transform.statements) {
      for (const sql::Comparison& test : sql::find_comparisons(statement.tokens)) {
        check_comparison(test, statement, *transform.source, found);
      }
    }
  }
  return {};
}

}  // namespace flowsim::lint
