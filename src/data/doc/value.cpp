#include "data/doc/value.hpp"

namespace flowsim::doc {

std::size_t Value::lower_bound(std::string_view name) const {
  ASSERT(is_object());
  std::size_t low = 0;
  std::size_t high = child_count();
  while (low < high) {
    const std::size_t middle = (low + high) / 2;
    if (compare_names(unchecked_member(middle).name, name) < 0) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

Value Value::search(std::string_view name, std::size_t& hint) const {
  const std::size_t index = lower_bound(name);
  if (index == child_count() || !same_name(unchecked_member(index).name, name)) return {};
  hint = index;
  return unchecked_member(index).value;
}

std::string_view describe(Kind kind) {
  switch (kind) {
    case Kind::Null: return "null";
    case Kind::Boolean: return "a boolean";
    case Kind::Integer:
    case Kind::Unsigned:
    case Kind::Float: return "a number";
    case Kind::String: return "a string";
    case Kind::Array: return "an array";
    case Kind::Object: break;
  }
  return "an object";
}

}  // namespace flowsim::doc
