#include "data/doc/pointer.hpp"

#include "base/text.hpp"
#include "data/doc/json_writer.hpp"
#include "data/doc/order.hpp"

namespace flowsim::doc {

std::optional<Pointer> Pointer::parse(std::string_view text) {
  Pointer pointer;
  if (text.empty()) return pointer;
  if (text.front() != '/') return std::nullopt;
  for (const std::string_view step : split(text.substr(1), '/')) {
    pointer.append(replace_all(replace_all(step, "~1", "/"), "~0", "~"));
  }
  // `append` has escaped each step again. A `~` that began no escape came out as `~0`, and differs.
  if (pointer.text_ != text) return std::nullopt;
  return pointer;
}

std::string Pointer::escape(std::string_view name) {
  return replace_all(replace_all(name, "~", "~0"), "/", "~1");
}

Pointer Pointer::child(std::string_view name) const {
  Pointer longer = *this;
  longer.append(std::string{name});
  return longer;
}

void Pointer::append(std::string name) {
  text_.append("/").append(escape(name));
  // RFC 6901 allows no leading zero in an index, so `01` can only name a property.
  const bool padded = name.size() > 1 && name.front() == '0';
  const auto index = padded ? std::nullopt : parse_number<std::size_t>(name);
  steps_.push_back({std::move(name), index});
}

int compare_keys(const Key& key, Value a, Value b) {
  for (const Extractor& part : key) {
    if (const int order = compare(part.extract(a), part.extract(b)); order != 0) return order;
  }
  return 0;
}

std::string key_to_json(const Key& key, Value document) {
  std::vector<std::string> parts;
  for (const Extractor& part : key) parts.push_back(to_json(part.extract(document)));
  return "[" + join(parts, ",") + "]";
}

}  // namespace flowsim::doc
