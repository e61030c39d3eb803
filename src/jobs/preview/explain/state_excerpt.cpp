#include "jobs/preview/explain/state_excerpt.hpp"

#include <algorithm>
#include <string_view>

#include "data/doc/json_writer.hpp"
#include "data/doc/order.hpp"

namespace flowsim::explain {

void StateExcerpt::mind(doc::Value shuffle_key) {
  for (const doc::Value part : shuffle_key.items()) {
    names_.insert(part.is_string() ? std::string{part.as_string()} : doc::to_json(part));
  }
}

doc::Document StateExcerpt::of(doc::Value state, doc::Value other) const {
  doc::Builder out;
  write(state, other, out);
  return out.finish();
}

void StateExcerpt::write(doc::Value value, doc::Value other, doc::Builder& out) const {
  if (!value.is_object()) return out.value(value);
  const auto differs = [&](std::string_view name) {
    return !doc::equal(value.find(name), other.find(name));
  };
  const bool is_by_key = std::ranges::any_of(names_, differs);
  out.begin_object();
  for (const auto [name, member] : value.members()) {
    if ((is_by_key && !names_.contains(name)) || !differs(name)) continue;
    write(member, other.find(name), out.key(name));
  }
  out.end();
}

}  // namespace flowsim::explain
