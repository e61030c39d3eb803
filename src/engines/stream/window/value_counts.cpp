#include "engines/stream/window/value_counts.hpp"

#include <algorithm>
#include <map>
#include <optional>

#include "data/doc/order.hpp"
#include "data/doc/stamp.hpp"

namespace flowsim::stream {

void ValueCounts::add(doc::Value value) {
  const auto known = counts_.find(value);
  if (known == counts_.end()) return add_times(doc::Document{value}, 1);
  ++known->second;
}

void ValueCounts::add_times(const doc::Document& value, std::uint64_t count) {
  constexpr std::size_t kEntryBytes = 48;
  const auto [entry, is_new] = counts_.try_emplace(value, 0);
  entry->second += count;
  if (is_new) bytes_ += value.footprint() + kEntryBytes;
}

void ValueCounts::merge(const ValueCounts& other) {
  for (const auto& [value, count] : other.counts_) add_times(value, count);
}

std::vector<ValueCounts::Entry> ValueCounts::in_value_order() const {
  std::vector<Entry> entries;
  entries.reserve(counts_.size());
  for (const auto& [value, count] : counts_) entries.push_back({value.root(), count});
  std::sort(entries.begin(), entries.end(),
            [](const Entry& a, const Entry& b) { return doc::compare(a.value, b.value) < 0; });
  return entries;
}

std::vector<ValueCounts::Entry> ValueCounts::in_time_order() const {
  std::map<std::optional<Instant>, Entry> by_time;
  for (const auto& [value, count] : in_value_order())
    by_time.try_emplace(doc::to_instant(value), Entry{value, 0}).first->second.count += count;
  std::vector<Entry> entries;
  entries.reserve(by_time.size());
  for (const auto& [time, entry] : by_time) entries.push_back(entry);
  return entries;
}

void ValueCounts::result(const Aggregate& aggregate, doc::Builder& out) const {
  if (aggregate.kind == Aggregate::Kind::CountDistinct)
    return out.unsigned_integer(aggregate.compares_instants ? in_time_order().size()
                                                            : counts_.size());
  std::vector<Entry> entries = aggregate.compares_instants ? in_time_order() : in_value_order();
  if (aggregate.kind == Aggregate::Kind::TopK) {
    std::stable_sort(entries.begin(), entries.end(),
                     [](const Entry& a, const Entry& b) { return a.count > b.count; });
    entries.resize(std::min<std::uint64_t>(entries.size(), aggregate.most_items));
  }
  out.begin_array();
  for (const auto& [value, count] : entries) {
    if (!aggregate.gives_counts) {
      out.value(value);
      continue;
    }
    out.begin_array();
    out.value(value);
    out.unsigned_integer(count);
    out.end();
  }
  out.end();
}

void ValueCounts::save(const Aggregate& aggregate, SavedWriter& out) const {
  out.count(counts_.size());
  for (const auto& [value, count] : in_value_order()) {
    out.value(value);
    if (aggregate.kind == Aggregate::Kind::TopK) out.count(count);
  }
}

void ValueCounts::restore(const Aggregate& aggregate, SavedReader& in) {
  for (std::size_t left = in.count(); left > 0; --left) {
    const doc::Document value{in.value()};
    add_times(value, aggregate.kind == Aggregate::Kind::TopK ? in.total() : 1);
  }
}

}  // namespace flowsim::stream
