#include "jobs/preview/diff/comparison.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <utility>

namespace flowsim::diff {
namespace {

/// `pointer` is where the two objects are. It is only borrowed, to build longer ones in.
void visit_changed_members(doc::Value before, doc::Value after, std::string& pointer,
                           FunctionRef<void(const FieldChange&)> visit) {
  const std::size_t length = pointer.size();
  const auto compare = [&](std::string_view name, doc::Value was, doc::Value is) {
    if ((length == 0 && name == "_meta") || doc::agree(was, is)) return;
    pointer.append("/").append(doc::Pointer::escape(name));
    if (was.is_object() && is.is_object()) {
      visit_changed_members(was, is, pointer, visit);
    } else {
      visit({pointer, was, is});
    }
    pointer.resize(length);
  };
  for (const auto [name, was] : before.members()) compare(name, was, after.find(name));
  for (const auto [name, is] : after.members()) {
    if (!before.find(name)) compare(name, {}, is);
  }
}

}  // namespace

std::string_view name_of(Change change) {
  if (change == Change::Added) return "added";
  return change == Change::Removed ? "removed" : "changed";
}

Change change_of(const doc::Difference& difference) {
  if (!difference.first) return Change::Added;
  return difference.second ? Change::Changed : Change::Removed;
}

void Comparison::compare(std::span<const doc::Document> before,
                         std::span<const doc::Document> after) {
  equal = before.size();
  doc::for_each_difference(before, after, key, [&](doc::Difference difference) {
    if (difference.first) --equal;
    differences.push_back(std::move(difference));
    return true;
  });
}

std::uint64_t Comparison::count(Change change) const {
  return std::ranges::count(differences, change, change_of);
}

void for_each_changed_field(const doc::Difference& changed,
                            FunctionRef<void(const FieldChange&)> visit) {
  std::string pointer;
  visit_changed_members(changed.first.root(), changed.second.root(), pointer, visit);
}

std::vector<FieldCount> count_changed_fields(const Comparison& comparison) {
  std::map<std::string, std::uint64_t> keys_by_field;
  for (const doc::Difference& difference : comparison.differences) {
    if (change_of(difference) != Change::Changed) continue;
    for_each_changed_field(
        difference, [&](const FieldChange& field) { ++keys_by_field[std::string{field.pointer}]; });
  }
  std::vector<FieldCount> counts;
  counts.reserve(keys_by_field.size());
  for (const auto& [pointer, keys] : keys_by_field) counts.push_back({pointer, keys});
  std::ranges::stable_sort(counts, std::greater{}, &FieldCount::keys);
  return counts;
}

}  // namespace flowsim::diff
