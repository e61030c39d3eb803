#include "data/schema/inference/inference.hpp"

#include <algorithm>

#include "data/doc/order.hpp"
#include "data/schema/inference/algebra.hpp"
#include "data/schema/validate/evaluator.hpp"

namespace flowsim::schema {
namespace {

void describe_scalars(const Subschema& schema, Shape& shape) {
  if (schema.constant) shape.values = {schema.constant.root()};
  if (schema.enumeration) {
    std::vector<doc::Value> listed;
    for (const doc::Value value : schema.enumeration.root().items()) {
      if (!schema.constant || doc::totally_equal(value, schema.constant.root()))
        listed.push_back(value);
    }
    shape.values = std::move(listed);
  }
  narrow_to_values(shape);
  if (schema.number) {
    shape.minimum = schema.number->minimum.root();
    shape.maximum = schema.number->maximum.root();
  }
  if (schema.string) {
    shape.format = schema.string->format;
    shape.length = schema.string->length;
  }
  shape.content_encoding = schema.content_encoding.root();
  shape.content_media_type = schema.content_media_type.root();
}

/// Infers the shapes of one schema, depth first.
///
/// A shape is finite, so a reference back to a subschema that is still being inferred is "cut": it
/// gives the shape that allows anything. A shape with a cut inside is right only for the path that
/// led to it, and may not be cached for other paths. To tell, each step compares `cuts_` before and
/// after. Taking a shape with a cut from a cache counts as a cut too.
class Inference {
 public:
  Inference(const Linked& linked, SchemaStore& store)
      : linked_{linked},
        algebra_{store.shapes},
        known_{linked.files_stand_alone ? store.known_shapes : own_known_} {}

  const Shape* of_root() {
    // A fragment makes the name a `$ref`, which shows in how far a recursion unfolds.
    const Reference* file = linked_.file_reference();
    if (file && !file->fragment.empty()) return follow(*file);
    return remembered(known_.as_root, *linked_.root);
  }
  const Shape* of_part(const Subschema& part) { return infer(part); }
  bool exhausted() const { return algebra_.exhausted(); }

 private:
  /// Unfolding definitions that all refer to each other takes factorial time. After this many
  /// locations, a recursive shape is reused as it was first unfolded.
  static constexpr std::size_t kMaxUnfolded = 40'000;

  const Shape* infer(const Subschema& schema) {
    if (const auto found = known_.anywhere.find(&schema); found != known_.anywhere.end()) {
      return found->second;
    }
    if (const auto found = frozen_.find(&schema); found != frozen_.end()) {
      ++cuts_;
      return found->second;
    }
    // Validation fails before it gets this deep.
    if (depth_ >= SchemaEvaluator::kMaxDepth || exhausted()) return cut_short();

    const std::size_t cuts_before = cuts_;
    ++depth_;
    const Shape* shape = algebra_.keep(local_shape(schema));
    if (schema.logic) shape = with_logic(*schema.logic, shape);
    --depth_;
    if (cuts_ == cuts_before && !exhausted()) {
      known_.anywhere.emplace(&schema, shape);
    } else {
      unfolded_ += 1 + shape->properties.size();
      if (unfolded_ > kMaxUnfolded) frozen_.emplace(&schema, shape);
    }
    return shape;
  }

  /// As `infer`, but also caches a shape with cuts, in `known`: the cache for the present path.
  const Shape* remembered(KnownShapes::Map& known, const Subschema& schema) {
    if (const auto found = known.find(&schema); found != known.end()) {
      ++cuts_;
      return found->second;
    }
    const std::size_t cuts_before = cuts_;
    const Shape* shape = infer(schema);
    if (cuts_ != cuts_before && !exhausted()) known.emplace(&schema, shape);
    return shape;
  }

  const Shape* infer_if(const Subschema* schema) { return schema ? infer(*schema) : nullptr; }

  std::vector<const Shape*> infer_each(const std::vector<const Subschema*>& schemas) {
    std::vector<const Shape*> shapes;
    shapes.reserve(schemas.size());
    for (const Subschema* schema : schemas) shapes.push_back(infer(*schema));
    return shapes;
  }

  const Shape* cut_short() {
    ++cuts_;
    return &Shape::anything();
  }

  const Shape* follow(const Reference& reference) {
    const Subschema* target = &linked_.target_of(reference);
    if (std::ranges::count(followed_, target) > 0) return cut_short();
    followed_.push_back(target);
    const Shape* shape =
        followed_.size() == 1 ? remembered(known_.as_first_target, *target) : infer(*target);
    followed_.pop_back();
    return shape;
  }

  /// From the subschema's own keywords, without those that apply other subschemas to its value.
  Shape local_shape(const Subschema& schema) {
    Shape shape{.types = schema.types,
                .default_value = schema.default_value,
                .where = schema.where,
                .is_typed_there = schema.types != Types::kAny,
                .default_holder = schema.default_value ? &schema : nullptr,
                .reduce = schema.reduce.get(),
                .redact = schema.redact.get(),
                .title = schema.title.root(),
                .description = schema.description.root()};
    describe_scalars(schema, shape);
    if (schema.object) describe_properties(schema, shape);
    if (schema.array) {
      shape.tuple = infer_each(schema.array->prefix);
      shape.additional_items = infer_if(schema.array->items);
      shape.item_count = schema.array->size;
    }
    return shape;
  }

  void describe_properties(const Subschema& schema, Shape& shape) {
    const ObjectRules& rules = *schema.object;
    for (const auto& [pattern, child] : rules.patterns) {
      shape.patterns.push_back({pattern, infer(*child)});
    }
    shape.additional_properties = infer_if(rules.additional);
    for (const ObjectRules::Property& property : rules.properties) {
      // A named property must also satisfy every pattern that matches its name.
      std::vector<const Shape*> parts;
      if (property.schema) parts.push_back(infer(*property.schema));
      for (const auto [pattern, child] : shape.patterns) {
        if (pattern->matches(property.name)) parts.push_back(child);
      }
      // It is named only in `required`.
      if (parts.empty()) {
        parts.push_back(rules.additional ? shape.additional_properties
                                         : algebra_.keep({.where = schema.where_is("required")}));
      }
      shape.properties.push_back({property.name, algebra_.intersect(parts), property.required});
    }
  }

  /// Narrows `local` by the subschemas that apply to the same value. Where annotations compete the
  /// earlier part wins, so the order of the parts matters.
  const Shape* with_logic(const Logic& logic, const Shape* local) {
    std::vector<const Shape*> parts{local};
    if (logic.ref) parts.push_back(follow(*logic.ref));
    for (const Subschema* part : logic.all_of) parts.push_back(infer(*part));
    if (!logic.one_of.empty()) parts.push_back(algebra_.unite(infer_each(logic.one_of)));
    if (!logic.any_of.empty()) parts.push_back(algebra_.unite(infer_each(logic.any_of)));
    // With either branch missing, some values pass unconstrained, and nothing is learnt.
    if (logic.condition && logic.then && logic.otherwise) {
      parts.push_back(algebra_.unite(infer_each({logic.then, logic.otherwise})));
    }
    const Shape* whole = algebra_.intersect(std::move(parts));
    if (!logic.unevaluated_properties && !logic.unevaluated_items) return whole;

    Shape closed = *whole;
    if (!closed.additional_properties) {
      closed.additional_properties = infer_if(logic.unevaluated_properties);
    }
    if (!closed.additional_items) closed.additional_items = infer_if(logic.unevaluated_items);
    return algebra_.keep(std::move(closed));
  }

  const Linked& linked_;
  ShapeAlgebra algebra_;
  KnownShapes own_known_;
  KnownShapes& known_;
  /// Recursive shapes that are reused whatever the path, once kMaxUnfolded has been passed.
  KnownShapes::Map frozen_;
  /// The targets of the references that lead here.
  std::vector<const Subschema*> followed_;
  /// Counts the recursions that were cut short. A shape with one depends on how it was reached.
  std::size_t cuts_ = 0;
  std::size_t depth_ = 0;
  std::size_t unfolded_ = 0;
};

}  // namespace

Result<const Shape*> infer_shape(const Linked& linked, SchemaStore& store, const Location& where) {
  Inference inference{linked, store};
  const Shape* shape = inference.of_root();
  if (!inference.exhausted()) return shape;
  return error("schema-too-complex", where, "this schema describes too many distinct locations")
      .with_hint("combine fewer nested definitions under `allOf`, `anyOf` and `oneOf`");
}

const Shape* infer_part(const Linked& linked, SchemaStore& store, const Subschema& part) {
  Inference inference{linked, store};
  const Shape* shape = inference.of_part(part);
  return inference.exhausted() ? nullptr : shape;
}

}  // namespace flowsim::schema
