#include "data/doc/agreement.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "data/doc/builder.hpp"
#include "data/doc/order.hpp"

namespace flowsim::doc {
namespace {

bool agree_but_for_meta(Value a, Value b) {
  const auto count = [](Value document) {
    return document.size() - (document.find("_meta") ? 1 : 0);
  };
  for (const auto [name, value] : a.members()) {
    if (name != "_meta" && !agree(value, b.find(name))) return false;
  }
  return count(a) == count(b);
}

}  // namespace

bool agree(Value a, Value b) {
  if (equal(a, b)) return true;
  if (a.is_number() && b.is_number()) {
    // Two integers have no rounding to excuse, however large they are.
    if (!a.is(Kind::Float) && !b.is(Kind::Float)) return false;
    const double scale = std::max({std::abs(a.to_double()), std::abs(b.to_double()), 1.0});
    return std::abs(a.to_double() - b.to_double()) <= kAgreementTolerance * scale;
  }
  const bool are_alike = (a.is_array() && b.is_array()) || (a.is_object() && b.is_object());
  if (!are_alike || a.size() != b.size()) return false;
  for (std::size_t index = 0; index < a.size(); ++index) {
    const bool is_same = a.is_array() ? agree(a.item(index), b.item(index))
                                      : agree(a.member(index).value, b.find(a.member(index).name));
    if (!is_same) return false;
  }
  return true;
}

Document without_meta(Value document) {
  Builder kept;
  kept.begin_object();
  for (const auto [name, value] : document.members()) {
    if (name != "_meta") kept.key(name).value(value);
  }
  kept.end();
  return kept.finish();
}

Document without_uuid(Value document) {
  if (!document.find("_meta").find("uuid")) return Document{document};
  Builder out;
  out.begin_object();
  for (const auto [name, value] : document.members()) {
    if (name != "_meta") {
      out.key(name).value(value);
    } else if (value.size() > 1) {
      out.key(name).begin_object();
      for (const Member meta : value.members()) {
        if (meta.name != "uuid") out.key(meta.name).value(meta.value);
      }
      out.end();
    }
  }
  out.end();
  return out.finish();
}

std::string Difference::key(const Key& key) const {
  return key_to_json(key, first ? first.root() : second.root());
}

void for_each_difference(std::span<const Document> first, std::span<const Document> second,
                         const Key& key, FunctionRef<bool(Difference)> visit) {
  // Walks both lists at once, as a merge does.
  while (!first.empty() || !second.empty()) {
    // Negative if only the first list has the next key, and positive if only the second has.
    int order = first.empty() ? 1 : -1;
    bool differs = true;
    if (!first.empty() && !second.empty()) {
      const Value a = first.front().root();
      const Value b = second.front().root();
      // Most documents are the same byte for byte, which is quick to see.
      const bool is_copy = a.packed() == b.packed();
      order = is_copy ? 0 : compare_keys(key, a, b);
      differs = !is_copy && (order != 0 || !agree_but_for_meta(a, b));
    }
    if (differs && !visit({order <= 0 ? first.front() : Document{},
                           order >= 0 ? second.front() : Document{}})) {
      return;
    }
    if (order <= 0) first = first.subspan(1);
    if (order >= 0) second = second.subspan(1);
  }
}

std::optional<Difference> first_difference(std::span<const Document> first,
                                           std::span<const Document> second, const Key& key) {
  std::optional<Difference> found;
  for_each_difference(first, second, key, [&](Difference difference) {
    found = std::move(difference);
    return false;
  });
  return found;
}

}  // namespace flowsim::doc
