#include "data/schema/shape.hpp"

#include <algorithm>
#include <unordered_set>

#include "base/limits.hpp"

namespace flowsim::schema {
namespace {

constexpr std::size_t kMaxRepeatedLocations = 50'000;

/// A null `shape` allows anything. One with no types allows nothing, whatever `exists` says.
ShapeAt described_as(const Shape* shape, Exists exists) {
  if (!shape) return {&Shape::anything(), exists};
  return {shape, shape->types.empty() ? Exists::Cannot : exists};
}

ShapeAt locate_item(const Shape& array, std::size_t index) {
  const Shape* item = array.item(index);
  if (index >= array.item_count.most) return described_as(item, Exists::Cannot);
  if (array.types == Types::kArray && index < array.item_count.least) {
    return described_as(item, Exists::Must);
  }
  const bool is_described = item != nullptr || array.item_count.most != CountRange::kUnbounded;
  return described_as(item, is_described ? Exists::May : Exists::Unknown);
}

ShapeAt locate_property(const Shape& object, std::string_view name) {
  if (const Shape::Property* property = object.find_property(name)) {
    // `required` binds only objects, so it proves nothing if the parent may be something else.
    const bool must = property->required && object.types == Types::kObject;
    return described_as(property->shape, must ? Exists::Must : Exists::May);
  }
  const Shape* shape = object.undeclared_property(name);
  return described_as(shape, shape ? Exists::May : Exists::Unknown);
}

/// A step such as `0` could be an index or a property's name. It is an index if the parent may be
/// an array, unless the parent may also be an object that declares such a property.
ShapeAt locate_step(const Shape& parent, const doc::Pointer::Step& step) {
  const bool as_item = step.index && parent.types.overlaps(Types::kArray);
  if (!parent.types.overlaps(Types::kObject)) {
    return as_item ? locate_item(parent, *step.index) : described_as(nullptr, Exists::Cannot);
  }
  if (as_item && !parent.find_property(step.name)) return locate_item(parent, *step.index);
  return locate_property(parent, step.name);
}

}  // namespace

const Shape& Shape::anything() {
  static const Shape shape;
  return shape;
}

Shape::Binding Shape::string_binding() const {
  if (!types.overlaps(Types::kString)) return Binding::Text;
  if (format && format->name == "integer") return Binding::Integer;
  if (format && format->name == "number") return Binding::Number;
  return content_encoding && content_encoding.as_string() == "base64" ? Binding::Base64
                                                                      : Binding::Text;
}

bool Shape::reduces_other_than_last_write_wins() const {
  return reduce != nullptr && (mixed_reduce || reduce->strategy != Strategy::LastWriteWins);
}

const Shape::Property* Shape::find_property(std::string_view name) const {
  const auto found = std::ranges::lower_bound(properties, name, {}, &Property::name);
  return found != properties.end() && found->name == name ? &*found : nullptr;
}

const Shape* Shape::undeclared_property(std::string_view name) const {
  for (const auto [pattern, shape] : patterns) {
    if (pattern->matches(name)) return shape;
  }
  return additional_properties;
}

const Shape* Shape::item(std::size_t index) const {
  return index < tuple.size() ? tuple[index] : additional_items;
}

ShapeAt locate(const Shape& root, const doc::Pointer& pointer) {
  ShapeAt at = described_as(&root, Exists::Must);
  for (const doc::Pointer::Step& step : pointer.steps()) {
    const ShapeAt child = locate_step(*at.shape, step);
    // Exists is ordered so that the later of two decides.
    at = {child.shape, std::max(at.exists, child.exists)};
  }
  return at;
}

std::vector<KnownLocation> known_locations(const Shape& root) {
  std::vector<KnownLocation> known{{{}, &root, locate(root, {}).exists}};
  std::unordered_set<const Shape*> expanded;
  std::size_t repeated = 0;
  // Breadth first, with `known` as its own queue.
  for (std::size_t next = 0; next < known.size(); ++next) {
    const Shape& shape = *known[next].shape;
    if (!expanded.insert(&shape).second) {
      repeated += shape.properties.size() + shape.tuple.size();
      if (repeated > kMaxRepeatedLocations) continue;
    }
    if (known[next].pointer.steps().size() >= kMaxNesting) break;

    const auto add = [&](std::string_view name, ShapeAt child) {
      known.push_back({known[next].pointer.child(name), child.shape,
                       std::max(known[next].exists, child.exists)});
    };
    const bool is_object = shape.types.overlaps(Types::kObject);
    for (const Shape::Property& property : shape.properties) {
      if (is_object) add(property.name, locate_property(shape, property.name));
    }
    for (std::size_t i = 0; i < shape.tuple.size() && shape.types.overlaps(Types::kArray); ++i) {
      const std::string name = std::to_string(i);
      if (!is_object || !shape.find_property(name)) add(name, locate_item(shape, i));
    }
  }
  return known;
}

}  // namespace flowsim::schema
