#include "jobs/validate/baseline/schema_changes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "data/doc/json_writer.hpp"
#include "data/doc/order.hpp"
#include "data/schema/validate/place.hpp"

namespace flowsim::baseline {
namespace {

using schema::Shape;
using schema::Types;

const Shape* shape_of_property(const Shape& object, std::string_view name) {
  const Shape::Property* property = object.find_property(name);
  return property ? property->shape : object.undeclared_property(name);
}

bool requires_property(const Shape& object, std::string_view name) {
  const Shape::Property* property = object.find_property(name);
  return property != nullptr && property->required;
}

/// Without `delete` and `associative`, which say when a strategy acts and not what it makes.
std::string spell_strategy(const schema::Reduction* reduce) {
  if (reduce == nullptr) return "`lastWriteWins`";
  std::vector<std::string> key;
  key.reserve(reduce->key.size());
  for (const doc::Pointer& part : reduce->key) key.push_back(part.text());
  return fmt::format("`{}`{}", name_of(reduce->strategy),
                     key.empty() ? "" : " on the key [" + join(key, ", ") + "]");
}

/// What the baseline's two schemas say of one location. Its documents satisfy both.
struct PublishedShapes {
  /// Null where that schema says nothing.
  const Shape* read;
  const Shape* write;

  const Shape& as_read() const { return read ? *read : Shape::anything(); }
  const Shape& as_written() const { return write ? *write : Shape::anything(); }
  template <typename Pick>
  PublishedShapes child(const Pick& pick) const {
    return {pick(as_read()), pick(as_written())};
  }
};

/// Walks the published shapes and the new one together.
class ShapeComparison {
 public:
  ShapeComparison(const spec::Collection& collection, bool checks_values, Diagnostics& found)
      : collection_{collection}, checks_values_{checks_values}, found_{found} {}

  void compare(const PublishedShapes& was, const Shape* is, const doc::Pointer& at) {
    if (is == nullptr || (was.read == nullptr && was.write == nullptr)) return;
    // A shared definition is reported once, wherever it is used.
    if (at.steps().size() > kMaxNesting || !seen_.emplace(was.read, was.write, is).second) return;
    const Types types = was.as_read().types & was.as_written().types;
    if (types.empty()) return;
    if (checks_values_) compare_values(was, types, *is, at);
    compare_strategies(was.as_read(), *is, at);
    if ((types & is->types).overlaps(Types::kObject)) compare_properties(was, *is, at);
    if ((types & is->types).overlaps(Types::kArray)) compare_items(was, *is, at);
  }

 private:
  void report(const Location& where, const doc::Pointer& at, const std::string& change) {
    found_.add(
        warning("schema-narrowed", where ? where : collection_.name.where,
                fmt::format("in {}, {} {}", collection_.name.value, schema::name_place(at), change))
            .with_hint("published documents are read by the new schema: make sure that "
                       "they fit it, or set `reset: true`"));
  }

  void compare_values(const PublishedShapes& was, Types types, const Shape& is,
                      const doc::Pointer& at) {
    if (!(types - is.types).empty()) {
      report(is.where, at,
             fmt::format("was published as {}, and {}", types.describe(),
                         is.types.empty() ? "is now forbidden" : "is now " + is.types.describe()));
      return;
    }
    const auto& listed = was.as_read().values ? was.as_read().values : was.as_written().values;
    if (!listed || !is.values) return;
    const auto is_less = [](doc::Value a, doc::Value b) { return doc::compare_totally(a, b) < 0; };
    for (const doc::Value value : *listed) {
      if (std::ranges::binary_search(*is.values, value, is_less)) continue;
      report(is.where, at, fmt::format("could be {}, and now cannot", doc::to_brief_json(value)));
      return;
    }
  }

  void compare_strategies(const Shape& was, const Shape& is, const doc::Pointer& at) {
    // Where branches differ, a shape knows the strategy of only the first.
    if (was.mixed_reduce || is.mixed_reduce) return;
    const std::string before = spell_strategy(was.reduce);
    const std::string after = spell_strategy(is.reduce);
    if (before == after) return;
    report(is.reduce ? is.reduce->where : is.where, at,
           fmt::format("was published to reduce by {}, and now reduces by {}", before, after));
  }

  void compare_properties(const PublishedShapes& was, const Shape& is, const doc::Pointer& at) {
    std::set<std::string_view> names;
    for (const Shape* object : {&was.as_read(), &was.as_written(), &is}) {
      for (const Shape::Property& property : object->properties) names.insert(property.name);
    }
    for (const std::string_view name : names) {
      const Shape* property = shape_of_property(is, name);
      const bool was_required =
          requires_property(was.as_read(), name) || requires_property(was.as_written(), name);
      if (checks_values_ && requires_property(is, name) && !was_required) {
        report(property->where, at.child(name), "is now required, and was not when published");
      }
      compare(was.child([&](const Shape& object) { return shape_of_property(object, name); }),
              property, at.child(name));
    }
    compare(was.child([](const Shape& object) { return object.additional_properties; }),
            is.additional_properties, at.child("*"));
    for (const Shape::PatternProperty& matched : is.patterns) {
      const auto under_pattern = [&](const Shape& object) -> const Shape* {
        for (const auto [pattern, shape] : object.patterns) {
          if (pattern->text() == matched.pattern->text()) return shape;
        }
        return object.additional_properties;
      };
      compare(was.child(under_pattern), matched.shape, at.child(matched.pattern->text()));
    }
  }

  void compare_items(const PublishedShapes& was, const Shape& is, const doc::Pointer& at) {
    const std::size_t positions =
        std::max({was.as_read().tuple.size(), was.as_written().tuple.size(), is.tuple.size()});
    for (std::size_t i = 0; i < positions; ++i) {
      compare(was.child([&](const Shape& array) { return array.item(i); }), is.item(i),
              at.child(std::to_string(i)));
    }
    compare(was.child([](const Shape& array) { return array.additional_items; }),
            is.additional_items, at.child("*"));
  }

  const spec::Collection& collection_;
  bool checks_values_;
  Diagnostics& found_;
  std::set<std::tuple<const Shape*, const Shape*, const Shape*>> seen_;
};

}  // namespace

void compare_schemas(const collection::Collection& before, const collection::Collection& after,
                     Diagnostics& found) {
  if (before.broken || after.broken) return;
  // A schema that Flow inferred from the published documents fits them, however narrow it looks.
  const bool gains_inferred =
      before.is_open() && !after.is_open() && after.read_schema->references_inferred();
  ShapeComparison{*after.spec, !gains_inferred, found}.compare(
      {&before.read_schema->shape(), &before.write_schema->shape()}, &after.read_schema->shape(),
      {});
}

const schema::Reduction* find_accumulation(const schema::Schema& schema) {
  std::vector<const schema::Subschema*> reached{&schema.root()};
  std::set<const schema::Subschema*> seen{&schema.root()};
  const auto reach = [&](const schema::Subschema* next) {
    if (next != nullptr && seen.insert(next).second) reached.push_back(next);
  };
  while (!reached.empty()) {
    const schema::Subschema& here = *reached.back();
    reached.pop_back();
    if (here.reduce && (here.reduce->strategy == schema::Strategy::Sum ||
                        here.reduce->strategy == schema::Strategy::Append)) {
      return here.reduce.get();
    }
    // A definition counts only if something refers to it.
    for (const auto& [path, child] : here.children) {
      if (!path.starts_with("$defs/") && !path.starts_with("definitions/")) reach(child);
    }
    if (!here.logic) continue;
    if (here.logic->ref) reach(&schema.target_of(*here.logic->ref));
    if (here.logic->dynamic_ref) reach(&schema.target_of(*here.logic->dynamic_ref));
  }
  return nullptr;
}

}  // namespace flowsim::baseline
