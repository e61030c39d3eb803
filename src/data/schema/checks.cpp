#include "data/schema/checks.hpp"

#include <fmt/core.h>

#include <set>

#include "base/function_ref.hpp"
#include "base/limits.hpp"
#include "data/doc/json_writer.hpp"
#include "data/schema/compile/linked.hpp"
#include "data/schema/validate/place.hpp"
#include "data/schema/validate/validator.hpp"

namespace flowsim::schema {
namespace {

/// A location inside a shape. One that stands for many is named `*`, or by its pattern.
struct ChildShape {
  enum class Via { Property, Pattern, OtherProperties, Position, OtherItems };

  Via via;
  std::string name;
  const Shape& shape;
  /// Whether every document that has the parent has this child too.
  bool required = false;
  std::size_t index = 0;
};

void for_each_child(const Shape& parent, FunctionRef<void(const ChildShape&)> visit) {
  using Via = ChildShape::Via;
  for (const auto& [name, shape, required] : parent.properties) {
    visit({Via::Property, std::string{name}, *shape, required && parent.types == Types::kObject});
  }
  for (const auto [pattern, shape] : parent.patterns)
    visit({Via::Pattern, pattern->text(), *shape});
  if (const Shape* rest = parent.additional_properties) visit({Via::OtherProperties, "*", *rest});
  for (std::size_t i = 0; i < parent.tuple.size(); ++i) {
    const bool required = parent.types == Types::kArray && i < parent.item_count.least;
    visit({Via::Position, std::to_string(i), *parent.tuple[i], required, i});
  }
  if (const Shape* rest = parent.additional_items) visit({Via::OtherItems, "*", *rest});
}

/// What another schema's shape says of the same location. Null if nothing.
const Shape* counterpart(const Shape& parent, const ChildShape& child) {
  using Via = ChildShape::Via;
  if (child.via == Via::Position) return parent.item(child.index);
  if (child.via == Via::OtherItems) return parent.additional_items;
  if (child.via == Via::Property) {
    const Shape::Property* property = parent.find_property(child.name);
    return property ? property->shape : parent.undeclared_property(child.name);
  }
  for (const auto [pattern, shape] : parent.patterns) {
    if (child.via == Via::Pattern && pattern->text() == child.name) return shape;
  }
  return parent.additional_properties;
}

/// Walks every location of a shape, and reports annotations that could never work there.
class ShapeChecker {
 public:
  ShapeChecker(const Schema& schema, Diagnostics& diagnostics)
      : schema_{schema}, validator_{schema}, diagnostics_{diagnostics} {}

  /// `must_exist` says that every valid document has a value at `at`.
  void check(const Shape& shape, const doc::Pointer& at, bool must_exist) {
    // A shared definition is at fault once, wherever it is used.
    if (at.steps().size() > kMaxNesting || !seen_.emplace(&shape, must_exist).second) return;
    // Until a schema has been inferred, Flow cannot tell what will be required.
    const bool is_required = must_exist && !schema_.references_inferred();
    if (is_required && shape.types.empty() && !at.is_root()) report_impossible(shape, at);
    if (shape.default_holder) check_default(*shape.default_holder, at);
    if (shape.reduce && !shape.mixed_reduce) check_reduce(shape, at);
    if (shape.redact) check_redact(shape, at, is_required);

    for_each_child(shape, [&](const ChildShape& child) {
      const doc::Pointer inner = at.child(child.name);
      if (child.shape.reduce && !shape.reduce) report_orphan(*child.shape.reduce, inner, at);
      if (uses_set(shape)) check_set_term(child, at);
      check(child.shape, inner, must_exist && child.required);
    });
  }

 private:
  static bool uses_set(const Shape& shape) {
    return shape.reduce != nullptr && !shape.mixed_reduce &&
           shape.reduce->strategy == Strategy::Set;
  }

  void report(std::string code, const Location& where, std::string message, std::string hint) {
    diagnostics_.add(error(std::move(code), where ? where : schema_.where(), std::move(message))
                         .with_hint(std::move(hint)));
  }

  void report_impossible(const Shape& shape, const doc::Pointer& at) {
    report("impossible-location", shape.where,
           fmt::format("{} is required, but no value can satisfy its schema", name_place(at)),
           "make the subschemas that describe it agree on a type, or do not require it");
  }

  /// A parent with no strategy is replaced whole, so the child's strategy would never run.
  void report_orphan(const Reduction& reduce, const doc::Pointer& at, const doc::Pointer& parent) {
    report(
        "reduce-without-parent", reduce.where,
        fmt::format("{} has a `reduce` strategy, but its parent has none", name_place(at)),
        fmt::format("add `reduce: {{strategy: merge}}` to the schema of {}", name_place(parent)));
  }

  void check_default(const Subschema& holder, const doc::Pointer& at) {
    if (validator_.gave_up() || !checked_defaults_.insert(&holder).second) return;
    const doc::Value value = holder.default_value.root();
    if (const Status status = validator_.validate(holder, value, "the default"); !status) {
      diagnostics_.add(error("bad-default", holder.where_is("default"),
                             fmt::format("the default of {}, {}, does not satisfy its schema",
                                         name_place(at), doc::to_brief_json(value)))
                           .with_detail(status.error().message)
                           .with_hint("change the default, or the schema beside it"));
    }
  }

  void check_reduce(const Shape& shape, const doc::Pointer& at) {
    const auto require = [&](Types allowed, std::string_view takes, std::string hint) {
      if ((shape.types - allowed).empty()) return;
      report("reduce-type", shape.reduce->where,
             fmt::format("`{}` takes {}, but {} may be {}", name_of(shape.reduce->strategy), takes,
                         name_place(at), shape.types.describe()),
             std::move(hint));
    };
    const Shape::Binding binding = shape.string_binding();
    const bool is_decimal = binding == Shape::Binding::Integer || binding == Shape::Binding::Number;
    switch (shape.reduce->strategy) {
      case Strategy::Sum:
        return require(is_decimal ? Types::kNumber | Types::kString : Types::kNumber, "numbers",
                       "give it `type: integer` or `number`, or `string` with `format: number`");
      case Strategy::Merge:
        return require(Types::kObject | Types::kArray, "objects and arrays",
                       "give it `type: object` or `type: array`, without null");
      case Strategy::Set: return require(Types::kObject, "an object", "give it `type: object`");
      default: return;
    }
  }

  void check_set_term(const ChildShape& child, const doc::Pointer& set) {
    if (child.via != ChildShape::Via::Property && child.via != ChildShape::Via::Pattern) return;
    if (child.name == "add" || child.name == "remove" || child.name == "intersect") return;
    report("reduce-type", child.shape.where,
           fmt::format("{} is a `set`, so it cannot have the property `{}`", name_place(set),
                       child.name),
           "a set has only `add`, `remove` and `intersect`; describe its members under those");
  }

  void check_redact(const Shape& shape, const doc::Pointer& at, bool is_required) {
    if (shape.mixed_redact) return;
    const bool blocks = shape.redact->method == Redaction::Method::Block;
    if (blocks && is_required) {
      report("bad-redact", shape.redact->where,
             fmt::format("{} is required, so `block` cannot remove it", name_place(at)),
             "take it out of `required`, or use `sha256`");
    } else if (!blocks && !shape.types.empty() && !shape.types.overlaps(Types::kString)) {
      report("bad-redact", shape.redact->where,
             fmt::format("`sha256` writes a string, but {} must be {}", name_place(at),
                         shape.types.describe()),
             "add `string` to its types, or use `block`");
    }
  }

  const Schema& schema_;
  Validator validator_;
  Diagnostics& diagnostics_;
  std::set<std::pair<const Shape*, bool>> seen_;
  std::set<const Subschema*> checked_defaults_;
};

void check_root_type(const Schema& schema, Diagnostics& diagnostics) {
  const Shape& root = schema.shape();
  if (root.types == Types::kObject) return;
  diagnostics.add(
      error("schema-not-object", root.is_typed_there ? root.where : schema.root().where,
            fmt::format("a collection's documents are objects, but this schema allows {}",
                        root.types.describe()))
          .with_hint("give the schema's root `type: object`"));
}

void check_reserved_redactions(const Schema& schema, Diagnostics& diagnostics) {
  const doc::Pointer meta = doc::Pointer{}.child("_meta");
  for (const doc::Pointer& reserved : {meta, meta.child("uuid")}) {
    if (const Redaction* redact = locate(schema.shape(), reserved).shape->redact) {
      diagnostics.add(error("bad-redact", redact->where,
                            fmt::format("Flow needs {}, so it cannot be redacted", reserved.text()))
                          .with_hint("redact the properties that you mean by name"));
    }
  }
  for (const Unit* unit : schema.linked().units) {
    for (const Location& where : unit->managed_redactions) {
      diagnostics.add(error("bad-redact", where,
                            "this `redact` is inside a `flow://` definition, which Flow overwrites")
                          .with_hint("put it in the write schema, outside of `$defs`"));
    }
  }
}

using ShapePairs = std::set<std::pair<const Shape*, const Shape*>>;

/// Walks the two shapes together. `write` is null where the write schema says nothing.
void check_redacted_on_write(const Shape* write, const Shape& read, const doc::Pointer& at,
                             ShapePairs& seen, Diagnostics& diagnostics) {
  if (write && write->redact) return;
  if (at.steps().size() > kMaxNesting || !seen.emplace(write, &read).second) return;
  if (read.redact) {
    diagnostics.add(
        error("bad-redact", read.redact->where,
              fmt::format("{} is redacted only in the read schema, where that has no effect",
                          name_place(at)))
            .with_hint("move `redact` to the write schema"));
  }
  for_each_child(read, [&](const ChildShape& child) {
    check_redacted_on_write(write ? counterpart(*write, child) : nullptr, child.shape,
                            at.child(child.name), seen, diagnostics);
  });
}

}  // namespace

void check_schema(const Schema& schema, Diagnostics& diagnostics) {
  check_root_type(schema, diagnostics);
  ShapeChecker{schema, diagnostics}.check(schema.shape(), {}, true);
  check_reserved_redactions(schema, diagnostics);
}

void check_schema_pair(const Schema& write, const Schema& read, Diagnostics& diagnostics) {
  if (!read.linked().has_redact) return;
  ShapePairs seen;
  check_redacted_on_write(&write.shape(), read.shape(), {}, seen, diagnostics);
}

}  // namespace flowsim::schema
