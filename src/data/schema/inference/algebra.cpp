#include "data/schema/inference/algebra.hpp"

#include <algorithm>
#include <iterator>

#include "base/assert.hpp"
#include "base/limits.hpp"
#include "data/doc/order.hpp"

namespace flowsim::schema {
namespace {

bool value_less(doc::Value a, doc::Value b) { return doc::compare_totally(a, b) < 0; }

template <typename T>
T first_set(const T& a, const T& b) {
  return a ? a : b;
}

doc::Value if_equal(doc::Value a, doc::Value b) {
  return doc::totally_equal(a, b) ? a : doc::Value{};
}

CountRange overlap(CountRange a, CountRange b) {
  return {std::max(a.least, b.least), std::min(a.most, b.most)};
}

CountRange span(CountRange a, CountRange b) {
  return {std::min(a.least, b.least), std::max(a.most, b.most)};
}

/// Chooses where messages about `out` point: at `a`, unless only `b` has a place or states a type.
void take_place(const Shape& a, const Shape& b, Shape& out) {
  const Shape& best = !a.where || (b.is_typed_there && !a.is_typed_there) ? b : a;
  out.where = best.where;
  out.is_typed_there = best.is_typed_there;
}

void intersect_annotations(const Shape& a, const Shape& b, Shape& out) {
  out.default_value = first_set(a.default_value, b.default_value);
  out.default_holder = first_set(a.default_holder, b.default_holder);
  out.reduce = first_set(a.reduce, b.reduce);
  out.mixed_reduce = a.reduce ? a.mixed_reduce : b.mixed_reduce;
  out.redact = first_set(a.redact, b.redact);
  out.mixed_redact = a.redact ? a.mixed_redact : b.mixed_redact;
  out.title = first_set(a.title, b.title);
  out.description = first_set(a.description, b.description);
}

/// An annotation survives a union only if both sides have it. Strategies that differ are marked as
/// mixed, since a document may still be reduced by either.
void unite_annotations(const Shape& a, const Shape& b, Shape& out) {
  if (doc::totally_equal(a.default_value.root(), b.default_value.root())) {
    out.default_value = a.default_value;
    out.default_holder = a.default_holder;
  }
  if (a.reduce && b.reduce) {
    out.reduce = a.reduce;
    out.mixed_reduce = a.mixed_reduce || b.mixed_reduce || *a.reduce != *b.reduce;
  }
  if (a.redact && b.redact) {
    out.redact = a.redact;
    out.mixed_redact = a.mixed_redact || b.mixed_redact || *a.redact != *b.redact;
  }
  out.title = if_equal(a.title, b.title);
  out.description = if_equal(a.description, b.description);
}

void intersect_scalars(const Shape& a, const Shape& b, Shape& out) {
  // An absent value orders before every other. That suits a missing minimum, but not a maximum.
  out.minimum = std::max(a.minimum, b.minimum, value_less);
  out.maximum = a.maximum && b.maximum ? std::min(a.maximum, b.maximum, value_less)
                                       : first_set(a.maximum, b.maximum);
  out.format = first_set(a.format, b.format);
  out.length = overlap(a.length, b.length);
  out.content_encoding = first_set(a.content_encoding, b.content_encoding);
  out.content_media_type = first_set(a.content_media_type, b.content_media_type);
}

void unite_numbers(const Shape& a, const Shape& b, Shape& out) {
  out.minimum = std::min(a.minimum, b.minimum, value_less);
  if (a.maximum && b.maximum) out.maximum = std::max(a.maximum, b.maximum, value_less);
}

void unite_strings(const Shape& a, const Shape& b, Shape& out) {
  const auto is_numeric = [](const Format* format) {
    return format != nullptr && (format->name == "integer" || format->name == "number");
  };
  if (a.format == b.format) {
    out.format = a.format;
  } else if (is_numeric(a.format) && is_numeric(b.format)) {
    out.format = Format::named("number");
  }
  out.length = span(a.length, b.length);
  out.content_encoding = if_equal(a.content_encoding, b.content_encoding);
  out.content_media_type = if_equal(a.content_media_type, b.content_media_type);
}

const Shape* shape_of_pattern(const Shape& shape, const Pattern* pattern) {
  const auto found = std::ranges::find(shape.patterns, pattern, &Shape::PatternProperty::pattern);
  return found == shape.patterns.end() ? nullptr : found->shape;
}

}  // namespace

void narrow_to_values(Shape& shape) {
  if (!shape.values) return;
  std::erase_if(*shape.values, [&](doc::Value v) { return !shape.types.overlaps(Types::of(v)); });
  shape.types = Types::kNone;
  for (const doc::Value value : *shape.values) shape.types = shape.types | Types::of(value);
}

const Shape* ShapeAlgebra::keep(Shape shape) {
  // Roughly in units of a child's size.
  work_ += 16 + shape.properties.size() + shape.patterns.size() + shape.tuple.size() +
           (shape.values ? shape.values->size() : 0);
  return &arena_.emplace_back(std::move(shape));
}

const Shape* ShapeAlgebra::intersect(std::vector<const Shape*> shapes) {
  return fold(Operation::Intersect, std::move(shapes));
}

const Shape* ShapeAlgebra::unite(std::vector<const Shape*> shapes) {
  return fold(Operation::Unite, std::move(shapes));
}

// By neighbouring pairs: a left fold would copy what it has gathered once for every shape.
const Shape* ShapeAlgebra::fold(Operation operation, std::vector<const Shape*> shapes) {
  ASSERT(!shapes.empty());
  for (std::size_t gap = 1; gap < shapes.size(); gap *= 2) {
    for (std::size_t i = 0; i + gap < shapes.size(); i += 2 * gap) {
      shapes[i] = combine(operation, shapes[i], shapes[i + gap]);
    }
  }
  return shapes.front();
}

const Shape* ShapeAlgebra::combine(Operation operation, const Shape* a, const Shape* b) {
  // No document reaches below the nesting limit, so what is said there does not matter.
  if (a == b || depth_ > kMaxNesting || exhausted()) return a;
  if (operation == Operation::Unite && (a->types.empty() || b->types.empty())) {
    return a->types.empty() ? b : a;
  }
  // A map's references stay valid while the recursion below adds to it.
  const Shape*& result = known_[{operation, a, b}];
  if (!result) {
    ++depth_;
    result = keep(operation == Operation::Unite ? union_of(*a, *b) : intersection_of(*a, *b));
    --depth_;
  }
  return result;
}

const Shape* ShapeAlgebra::combine_children(Operation operation, const Shape* a, const Shape* b) {
  if (a && b) return combine(operation, a, b);
  return operation == Operation::Intersect ? first_set(a, b) : nullptr;
}

void ShapeAlgebra::combine_objects(Operation operation, const Shape& a, const Shape& b,
                                   Shape& out) {
  std::vector<Shape::Property> named;
  std::ranges::set_union(a.properties, b.properties, std::back_inserter(named), {},
                         &Shape::Property::name, &Shape::Property::name);
  for (const Shape::Property& property : named) {
    // A side that does not name the property may still describe it, by a pattern or as additional.
    const auto as_seen_by = [&](const Shape& side) {
      const Shape::Property* found = side.find_property(property.name);
      return found ? *found : Shape::Property{{}, side.undeclared_property(property.name), false};
    };
    const Shape::Property left = as_seen_by(a);
    const Shape::Property right = as_seen_by(b);
    const bool required = operation == Operation::Intersect ? left.required || right.required
                                                            : left.required && right.required;
    if (const Shape* shape = combine_children(operation, left.shape, right.shape)) {
      out.properties.push_back({property.name, shape, required});
    }
  }
  combine_patterns(operation, a, b, out);
  out.additional_properties =
      combine_children(operation, a.additional_properties, b.additional_properties);
}

void ShapeAlgebra::combine_patterns(Operation operation, const Shape& a, const Shape& b,
                                    Shape& out) {
  const auto add = [&](const Pattern* pattern, const Shape* left, const Shape* right) {
    const Shape* shape =
        combine_children(operation, left, first_set(right, b.additional_properties));
    if (shape) out.patterns.push_back({pattern, shape});
  };
  for (const auto [pattern, shape] : a.patterns) add(pattern, shape, shape_of_pattern(b, pattern));
  for (const auto [pattern, shape] : b.patterns) {
    if (!shape_of_pattern(a, pattern)) add(pattern, a.additional_properties, shape);
  }
}

void ShapeAlgebra::combine_arrays(Operation operation, const Shape& a, const Shape& b, Shape& out) {
  for (std::size_t i = 0; i < std::max(a.tuple.size(), b.tuple.size()); ++i) {
    const Shape* item = combine_children(operation, a.item(i), b.item(i));
    if (!item) break;
    out.tuple.push_back(item);
  }
  out.additional_items = combine_children(operation, a.additional_items, b.additional_items);
  out.item_count = operation == Operation::Intersect ? overlap(a.item_count, b.item_count)
                                                     : span(a.item_count, b.item_count);
}

Shape ShapeAlgebra::intersection_of(const Shape& a, const Shape& b) {
  Shape out{.types = a.types & b.types};
  take_place(a, b, out);
  intersect_annotations(a, b, out);
  if (a.values && b.values) {
    std::ranges::set_intersection(*a.values, *b.values, std::back_inserter(out.values.emplace()),
                                  value_less);
  } else {
    out.values = first_set(a.values, b.values);
  }
  narrow_to_values(out);
  intersect_scalars(a, b, out);
  if (out.types.overlaps(Types::kObject)) combine_objects(Operation::Intersect, a, b, out);
  if (out.types.overlaps(Types::kArray)) combine_arrays(Operation::Intersect, a, b, out);
  return out;
}

Shape ShapeAlgebra::union_of(const Shape& a, const Shape& b) {
  Shape out{.types = a.types | b.types};
  take_place(a, b, out);
  unite_annotations(a, b, out);
  if (a.values && b.values) {
    std::ranges::set_union(*a.values, *b.values, std::back_inserter(out.values.emplace()),
                           value_less);
  }
  // A side that cannot be of a type has no say about it: the other is united with itself.
  const auto left = [&](Types types) -> const Shape& { return a.types.overlaps(types) ? a : b; };
  const auto right = [&](Types types) -> const Shape& { return b.types.overlaps(types) ? b : a; };
  unite_numbers(left(Types::kNumber), right(Types::kNumber), out);
  unite_strings(left(Types::kString), right(Types::kString), out);
  if (out.types.overlaps(Types::kObject)) {
    combine_objects(Operation::Unite, left(Types::kObject), right(Types::kObject), out);
  }
  if (out.types.overlaps(Types::kArray)) {
    combine_arrays(Operation::Unite, left(Types::kArray), right(Types::kArray), out);
  }
  return out;
}

}  // namespace flowsim::schema
