#include "jobs/test/diff.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "data/doc/builder.hpp"
#include "data/doc/json_writer.hpp"
#include "data/doc/order.hpp"

namespace flowsim::testing {
namespace {

constexpr std::size_t kShownBytes = 400;

std::string shown(doc::Value value) { return abbreviate(doc::to_json(value), kShownBytes); }

bool spells_out(const doc::Key& key, std::span<const doc::Document> documents) {
  return std::all_of(documents.begin(), documents.end(), [&](const doc::Document& document) {
    return std::all_of(key.begin(), key.end(), [&](const doc::Extractor& part) {
      return static_cast<bool>(part.pointer.find(document.root()));
    });
  });
}

}  // namespace

bool Differ::scalars_match(doc::Value expected, doc::Value actual) const {
  if (doc::equal(expected, actual)) return true;
  if (!expected.is_number() || !actual.is_number()) return false;
  // Flow holds an integer to exactly its value. A sum under chaos can miss even that.
  const bool is_inexact =
      actual.is(doc::Kind::Float) && (expected.is(doc::Kind::Float) || tolerance_ > kEpsilon);
  const double a = expected.to_double();
  const double b = actual.to_double();
  return is_inexact && std::abs(a - b) <= tolerance_ * std::max({std::abs(a), std::abs(b), 1.0});
}

void Differ::compare(doc::Value expected, doc::Value actual, const std::string& at,
                     std::vector<std::string>& lines) const {
  if (!actual) {
    lines.push_back(fmt::format("  {}: expected {}, but it is missing", at, shown(expected)));
  } else if (!expected) {
    lines.push_back(fmt::format("  {}: got {}, which was not expected", at, shown(actual)));
  } else if (expected.is_object() && actual.is_object()) {
    for (const auto [name, value] : expected.members()) {
      compare(value, actual.find(name), at + "/" + doc::Pointer::escape(name), lines);
    }
  } else if (expected.is_array() && actual.is_array()) {
    const auto item = [](doc::Value array, std::size_t i) {
      return i < array.size() ? array.item(i) : doc::Value{};
    };
    for (std::size_t i = 0; i < std::max(expected.size(), actual.size()); ++i) {
      compare(item(expected, i), item(actual, i), fmt::format("{}/{}", at, i), lines);
    }
  } else if (at == "/_meta/uuid" && expected.is_string() && expected.as_string() == "flow-uuid") {
    return;  // Flow's tests spell any UUID so.
  } else if (!scalars_match(expected, actual)) {
    lines.push_back(fmt::format("  {}: expected {}, got {}", at, shown(expected), shown(actual)));
  }
}

bool Differ::matches(doc::Value expected, doc::Value actual) const {
  std::vector<std::string> lines;
  compare(expected, actual, "", lines);
  return lines.empty();
}

std::vector<std::string> Differ::compare(std::span<const doc::Document> expected,
                                         std::span<const doc::Document> actual, const doc::Key& key,
                                         std::string_view noun) const {
  const bool by_key = !key.empty() && spells_out(key, expected);
  std::vector<std::string> lines;
  for (std::size_t e = 0, a = 0; e < expected.size() || a < actual.size();) {
    int order = static_cast<int>(e == expected.size()) - static_cast<int>(a == actual.size());
    if (order == 0 && matches(expected[e].root(), actual[a].root())) {
      ++e;
      ++a;
      continue;
    }
    if (order == 0 && by_key) order = doc::compare_keys(key, expected[e].root(), actual[a].root());
    if (order < 0) {
      lines.push_back(fmt::format("missing {}: {}", noun, shown(expected[e++].root())));
    } else if (order > 0) {
      lines.push_back(
          fmt::format("unexpected {}: {}", noun, shown(without_meta(actual[a++].root()).root())));
    } else {
      const std::string named = key.empty() ? "" : ", key " + key_to_json(key, actual[a].root());
      lines.push_back(fmt::format("{} {}{}:", noun, e + 1, named));
      compare(expected[e++].root(), actual[a++].root(), "", lines);
    }
  }
  return lines;
}

doc::Document without_meta(doc::Value document) {
  doc::Builder kept;
  kept.begin_object();
  for (const auto [name, value] : document.members()) {
    if (name != "_meta") kept.key(name).value(value);
  }
  kept.end();
  return kept.finish();
}

}  // namespace flowsim::testing
