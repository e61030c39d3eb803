#include "jobs/test/fuzz/values.hpp"

#include <cmath>
#include <span>
#include <string>

#include "data/doc/builder.hpp"

namespace flowsim::testing {
namespace {

void copy_with(doc::Value parent, std::span<const doc::Pointer::Step> steps, doc::Value value,
               doc::Builder& out) {
  if (steps.empty()) return out.value(value);
  const doc::Pointer::Step& step = steps.front();
  const bool removes = steps.size() == 1 && !value;
  if (parent.is_array()) {
    out.begin_array();
    for (std::size_t index = 0; index < parent.size(); ++index) {
      if (index != step.index) {
        out.value(parent.item(index));
      } else if (!removes) {
        copy_with(parent.item(index), steps.subspan(1), value, out);
      }
    }
    return out.end();
  }
  out.begin_object();
  for (const auto [name, member] : parent.members()) {
    if (name != step.name) out.key(name).value(member);
  }
  if (!removes) copy_with(parent.find(step.name), steps.subspan(1), value, out.key(step.name));
  out.end();
}

void list_places(doc::Value value, const doc::Pointer& place, std::vector<doc::Pointer>& places) {
  const auto enter = [&](std::string_view name, doc::Value child) {
    const doc::Pointer inside = place.child(name);
    places.push_back(inside);
    list_places(child, inside, places);
  };
  if (value.is_object()) {
    for (const auto [name, member] : value.members()) enter(name, member);
  } else if (value.is_array()) {
    for (std::size_t index = 0; index < value.size(); ++index) {
      enter(std::to_string(index), value.item(index));
    }
  }
}

}  // namespace

doc::Document string_value(std::string_view text) {
  doc::Builder value;
  value.string(text);
  return value.finish();
}

doc::Document number_value(double number) {
  doc::Builder value;
  if (number == std::trunc(number) && std::abs(number) < 0x1p63) {
    value.integer(static_cast<std::int64_t>(number));
  } else {
    value.real(number);
  }
  return value.finish();
}

doc::Document with_value(doc::Value root, const doc::Pointer& place, doc::Value value) {
  doc::Builder copy;
  copy_with(root, place.steps(), value, copy);
  return copy.finish();
}

std::vector<doc::Pointer> places_in(doc::Value root) {
  std::vector<doc::Pointer> places;
  list_places(root, {}, places);
  return places;
}

doc::Document stripped(doc::Document document, FunctionRef<bool(const doc::Document&)> may_go) {
  std::vector<doc::Pointer> places = places_in(document.root());
  // A removal renumbers only what comes after it, so the search goes on from the same index.
  for (std::size_t index = 0; index < places.size();) {
    doc::Document without = with_value(document.root(), places[index], {});
    if (may_go(without)) {
      document = std::move(without);
      places = places_in(document.root());
    } else {
      ++index;
    }
  }
  return document;
}

}  // namespace flowsim::testing
