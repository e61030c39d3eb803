#include "catalog/spec/catalog.hpp"

#include "base/text.hpp"

namespace flowsim::spec {

std::string spell_key(const Pointers& key) {
  std::vector<std::string_view> parts;
  parts.reserve(key.value.size());
  for (const auto& pointer : key.value) parts.emplace_back(pointer.value);
  return "[" + join(parts, ", ") + "]";
}

}  // namespace flowsim::spec
