#include "schema/inference/inference.hpp"

#include <algorithm>

#include "doc/order.hpp"
#include "schema/evaluator.hpp"
#include "schema/inference/algebra.hpp"

namespace flowsim::schema {
namespace {

void describe_scalars(const Subschema& schema, Shape& shape) {
  if (schema.constant) shape.values = {schema.constant.root()};
  if (schema.enumeration) {
    std::vector<doc::Value> listed;
    for (const doc::Value value : schema.enumeration.root().items()) {
      if (!schema.constant || doc::equal(value, schema.constant.root())) listed.push_back(value);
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

class Inference {
 public:
  Inference(const Linked& linked, Store& store)
      : linked_{linked}, store_{store}, algebra_{store.shapes} {}

  const Shape* of_root() {
    // A fragment makes the name a `$ref`, which shows in how far a recursion unfolds.
    const Reference* file = linked_.file_reference();
    return file && !file->fragment.empty() ? follow(*file) : infer(*linked_.root);
  }
  bool exhausted() const { return algebra_.exhausted(); }

 private:
  /// What a shape depends on besides its subschema, and so who may reuse it.
  enum class Dependence { Nothing, Collection, Path };
  /// Unfolding definitions that all refer to each other takes factorial time. After this many
  /// subschemas, a recursive shape is reused as it was first unfolded.
  static constexpr std::size_t kMaxUnfolded = 20'000;

  void depend_on(Dependence dependence) { dependence_ = std::max(dependence_, dependence); }

  const Shape* infer(const Subschema& schema) {
    if (const auto found = store_.shared_shapes.find(&schema);
        found != store_.shared_shapes.end()) {
      return found->second;
    }
    if (const auto found = own_shapes_.find(&schema); found != own_shapes_.end()) {
      depend_on(Dependence::Collection);
      return found->second;
    }
    // Validation fails before it gets this deep.
    if (depth_ >= Evaluator::kMaxDepth || exhausted()) return cut_short();

    const Dependence outer = std::exchange(dependence_, Dependence::Nothing);
    ++depth_;
    const Shape* shape = algebra_.keep(local_shape(schema));
    if (schema.logic) shape = with_logic(*schema.logic, shape);
    --depth_;
    if (dependence_ == Dependence::Nothing && !exhausted()) {
      store_.shared_shapes.emplace(&schema, shape);
    } else if (dependence_ == Dependence::Collection || ++unfolded_ > kMaxUnfolded) {
      own_shapes_.emplace(&schema, shape);
    }
    depend_on(outer);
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
    depend_on(Dependence::Path);
    return &Shape::anything();
  }

  const Shape* follow(const Reference& reference) {
    if (!reference.local_target) depend_on(Dependence::Collection);
    const Subschema* target = &linked_.target_of(reference);
    if (std::ranges::count(followed_, target) > 0) return cut_short();
    followed_.push_back(target);
    const Shape* shape = infer(*target);
    followed_.pop_back();
    return shape;
  }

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
      std::vector<const Shape*> parts;
      if (property.schema) parts.push_back(infer(*property.schema));
      for (const auto [pattern, child] : shape.patterns) {
        if (pattern->matches(property.name)) parts.push_back(child);
      }
      if (parts.empty()) {
        parts.push_back(rules.additional ? shape.additional_properties
                                         : algebra_.keep({.where = schema.where_is("required")}));
      }
      shape.properties.push_back({property.name, algebra_.intersect(parts), property.required});
    }
  }

  const Shape* with_logic(const Logic& logic, const Shape* local) {
    std::vector<const Shape*> parts{local};
    if (logic.ref) parts.push_back(follow(*logic.ref));
    for (const Subschema* part : logic.all_of) parts.push_back(infer(*part));
    if (!logic.one_of.empty()) parts.push_back(algebra_.unite(infer_each(logic.one_of)));
    if (!logic.any_of.empty()) parts.push_back(algebra_.unite(infer_each(logic.any_of)));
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
  Store& store_;
  ShapeAlgebra algebra_;
  std::unordered_map<const Subschema*, const Shape*> own_shapes_;
  /// The targets of the references that lead here.
  std::vector<const Subschema*> followed_;
  Dependence dependence_ = Dependence::Nothing;
  std::size_t depth_ = 0;
  std::size_t unfolded_ = 0;
};

}  // namespace

Result<const Shape*> infer_shape(const Linked& linked, Store& store, const Location& where) {
  Inference inference{linked, store};
  const Shape* shape = inference.of_root();
  if (!inference.exhausted()) return shape;
  return error("schema-too-complex", where, "this schema describes too many distinct locations")
      .with_hint("combine fewer nested definitions under `allOf`, `anyOf` and `oneOf`");
}

}  // namespace flowsim::schema
