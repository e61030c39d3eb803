#include "data/schema/validate/place.hpp"

#include <functional>

#include "base/text.hpp"

namespace flowsim::schema {
namespace {

bool encloses(doc::Value outer, doc::Value inner) {
  const std::string_view bytes = outer.packed();
  const char* at = inner.packed().data();
  return !std::less{}(at, bytes.data()) && std::less{}(at, bytes.data() + bytes.size());
}

doc::Pointer search_below(doc::Value part, doc::Value parent, const doc::Pointer& at) {
  for (std::size_t i = 0; parent.is_array() && i < parent.size(); ++i) {
    const doc::Value item = parent.item(i);
    if (encloses(item, part)) return search_below(part, item, at.child(std::to_string(i)));
  }
  for (std::size_t i = 0; parent.is_object() && i < parent.size(); ++i) {
    const auto [name, value] = parent.member(i);
    if (encloses(value, part)) return search_below(part, value, at.child(name));
  }
  return at;
}

}  // namespace

std::string name_place(const doc::Pointer& pointer, std::string_view whole) {
  return pointer.is_root() ? std::string{whole} : abbreviate(pointer.text());
}

doc::Pointer pointer_to(doc::Value part, doc::Value document) {
  return search_below(part, document, {});
}

}  // namespace flowsim::schema
