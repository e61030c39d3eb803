#include "jobs/test/diff.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "data/doc/agreement.hpp"
#include "data/doc/json_writer.hpp"
#include "data/doc/order.hpp"

namespace flowsim::testing {
namespace {

constexpr std::size_t kShownBytes = 400;

std::string shown(doc::Value value) { return abbreviate(doc::to_json(value), kShownBytes); }

}  // namespace

bool Differ::scalars_match(doc::Value expected, doc::Value actual) const {
  if (doc::equal(expected, actual)) return true;
  if (!expected.is_number() || !actual.is_number()) return false;
  // Flow allows a difference only between two floats. Under chaos a float sum may also just miss
  // an expected integer, so that is allowed too.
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
    return;  // In Flow's tests this text stands for any UUID.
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
  const std::size_t expected_count = expected.size();
  const bool by_key = !key.empty() && all_have_key(key, expected);
  std::vector<std::string> lines;
  // Walks both lists at once, as a merge does.
  while (!expected.empty() || !actual.empty()) {
    // Negative if the next expected one is missing, and positive if the next actual one is extra.
    int order = 0;
    bool is_match = false;
    if (actual.empty()) {
      order = -1;
    } else if (expected.empty()) {
      order = 1;
    } else {
      is_match = matches(expected.front().root(), actual.front().root());
      if (!is_match && by_key)
        order = doc::compare_keys(key, expected.front().root(), actual.front().root());
    }

    if (order < 0) {
      lines.push_back(fmt::format("missing {}: {}", noun, shown(expected.front().root())));
    } else if (order > 0) {
      const doc::Document extra = doc::without_meta(actual.front().root());
      lines.push_back(fmt::format("unexpected {}: {}", noun, shown(extra.root())));
    } else if (!is_match) {
      const std::string named =
          key.empty() ? "" : ", key " + key_to_json(key, actual.front().root());
      lines.push_back(fmt::format("{} {}{}:", noun, expected_count - expected.size() + 1, named));
      compare(expected.front().root(), actual.front().root(), "", lines);
    }
    if (order <= 0) expected = expected.subspan(1);
    if (order >= 0) actual = actual.subspan(1);
  }
  return lines;
}

bool all_have_key(const doc::Key& key, std::span<const doc::Document> documents) {
  return std::all_of(documents.begin(), documents.end(), [&](const doc::Document& document) {
    return std::all_of(key.begin(), key.end(), [&](const doc::Extractor& part) {
      return static_cast<bool>(part.pointer.find(document.root()));
    });
  });
}

}  // namespace flowsim::testing
