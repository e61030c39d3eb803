#include "jobs/test/revise.hpp"

#include "data/doc/agreement.hpp"
#include "jobs/test/diff.hpp"

namespace flowsim::testing {
namespace {

/// Writes `actual`, less the properties that `expected` leaves out. A value that already matches
/// stays as expected, and so does `any_uuid`, the placeholder inside `expected` if it has one.
void pack_asserted(doc::Value expected, doc::Value actual, doc::Value any_uuid, doc::Builder& out) {
  if (expected.is_object() && actual.is_object()) {
    out.begin_object();
    for (const auto [name, value] : expected.members()) {
      const doc::Value found = actual.find(name);
      if (found) pack_asserted(value, found, any_uuid, out.key(name));
    }
    out.end();
  } else if (expected.is_array() && actual.is_array()) {
    out.begin_array();
    for (std::size_t i = 0; i < actual.size(); ++i) {
      pack_asserted(i < expected.size() ? expected.item(i) : doc::Value{}, actual.item(i), any_uuid,
                    out);
    }
    out.end();
  } else if (!expected) {
    out.value(actual);
  } else {
    const bool is_any_uuid = any_uuid && expected.packed().data() == any_uuid.packed().data();
    out.value(is_any_uuid || Differ{}.matches(expected, actual) ? expected : actual);
  }
}

doc::Document with_actual_values(doc::Value expected, doc::Value actual) {
  const doc::Value uuid = expected.find("_meta").find("uuid");
  const bool is_any = uuid.is_string() && uuid.as_string() == "flow-uuid";
  doc::Builder revised;
  pack_asserted(expected, actual, is_any ? uuid : doc::Value{}, revised);
  return revised.finish();
}

}  // namespace

std::vector<edit::Revised> revise_expectation(std::span<const doc::Document> expected,
                                              std::span<const doc::Document> actual,
                                              const doc::Key& key) {
  const bool by_key = all_have_key(key, expected);
  std::vector<edit::Revised> revised;
  std::size_t next = 0;
  for (const doc::Document& found : actual) {
    const auto order = [&] {
      if (next == expected.size()) return 1;
      return by_key ? doc::compare_keys(key, expected[next].root(), found.root()) : 0;
    };
    // An expected document with a smaller key was not found, and is dropped.
    while (order() < 0) ++next;
    if (order() > 0) {
      revised.push_back({std::nullopt, doc::without_meta(found.root())});
    } else {
      revised.push_back({next, with_actual_values(expected[next].root(), found.root())});
      ++next;
    }
  }
  return revised;
}

}  // namespace flowsim::testing
