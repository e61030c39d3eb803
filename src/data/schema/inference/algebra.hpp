#pragma once

#include <cstddef>
#include <deque>
#include <map>
#include <tuple>
#include <vector>

#include "data/schema/shape.hpp"

namespace flowsim::schema {

/// Intersects and unites shapes. Each pair is worked out once, so shared definitions stay shared.
class ShapeAlgebra {
 public:
  /// New shapes go into `arena`, which must outlive them.
  explicit ShapeAlgebra(std::deque<Shape>& arena) : arena_{arena} {}

  /// Moves a shape into the arena, and counts it against the limit on work.
  const Shape* keep(Shape shape);
  /// What satisfies all of `shapes`. The first annotation met wins. There is at least one shape.
  const Shape* intersect(std::vector<const Shape*> shapes);
  /// What satisfies any of `shapes`. There is at least one.
  const Shape* unite(std::vector<const Shape*> shapes);

  /// Whether the limit on work was passed. Results are then arbitrary, and must be thrown away.
  bool exhausted() const { return work_ > kMaxWork; }

 private:
  enum class Operation { Intersect, Unite };
  static constexpr std::size_t kMaxWork = 8'000'000;

  const Shape* fold(Operation operation, std::vector<const Shape*> shapes);
  const Shape* combine(Operation operation, const Shape* a, const Shape* b);
  /// A null child is one that its parent does not describe, and so allows anything. An intersection
  /// with it is the other child, and a union with it is null.
  const Shape* combine_children(Operation operation, const Shape* a, const Shape* b);
  void combine_objects(Operation operation, const Shape& a, const Shape& b, Shape& out);
  void combine_patterns(Operation operation, const Shape& a, const Shape& b, Shape& out);
  void combine_arrays(Operation operation, const Shape& a, const Shape& b, Shape& out);
  Shape intersection_of(const Shape& a, const Shape& b);
  Shape union_of(const Shape& a, const Shape& b);

  std::deque<Shape>& arena_;
  std::map<std::tuple<Operation, const Shape*, const Shape*>, const Shape*> known_;
  std::size_t depth_ = 0;
  std::size_t work_ = 0;
};

/// Drops the values that `types` rules out, and then the types that no value has.
void narrow_to_values(Shape& shape);

}  // namespace flowsim::schema
