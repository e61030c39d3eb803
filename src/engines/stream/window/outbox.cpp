#include "engines/stream/window/outbox.hpp"

#include <algorithm>

namespace flowsim::stream {

Status Outbox::add(Bounds bounds, const doc::Document& group, const Totals& totals, bool changed,
                   bool is_closed) {
  totals.result(values_);
  return push({bounds, group, values_.finish(), changed, is_closed});
}

Status Outbox::push(HeldResult entry) {
  const std::size_t bytes = sizeof(HeldResult) + sizeof(GroupResult) + entry.values.footprint();
  entries_.push_back(std::move(entry));
  return memory_.charge(bytes);
}

void Outbox::drop_unchanged() {
  std::erase_if(entries_, [](const HeldResult& entry) { return !entry.changed; });
}

Status Outbox::send(ResultSink sink) {
  batch_.clear();
  for (const HeldResult& entry : entries_) {
    batch_.push_back({entry.bounds, entry.group.root(), entry.values.root(), entry.is_closed});
  }
  std::sort(batch_.begin(), batch_.end(), [](const GroupResult& a, const GroupResult& b) {
    if (a.bounds.end != b.bounds.end) return a.bounds.end < b.bounds.end;
    const int order = doc::compare(a.group, b.group);
    return order != 0 ? order < 0 : a.bounds.start < b.bounds.start;
  });
  for (auto from = batch_.begin(); from != batch_.end();) {
    const auto to = std::find_if(from, batch_.end(), [&](const GroupResult& result) {
      return result.bounds.end != from->bounds.end;
    });
    TRY(sink({from, to}));
    from = to;
  }
  entries_.clear();
  memory_.release_all();
  return {};
}

void Outbox::save(SavedWriter& out) const {
  std::vector<const HeldResult*> sorted;
  sorted.reserve(entries_.size());
  for (const HeldResult& entry : entries_) sorted.push_back(&entry);
  std::sort(sorted.begin(), sorted.end(), [](const HeldResult* a, const HeldResult* b) {
    const int order = doc::compare(a->group.root(), b->group.root());
    return order != 0 ? order < 0 : a->bounds.start < b->bounds.start;
  });
  out.count(sorted.size());
  for (const HeldResult* entry : sorted) {
    out.instant(entry->bounds.start);
    out.instant(entry->bounds.end);
    out.value(entry->group.root());
    out.value(entry->values.root());
    out.flag(entry->changed);
  }
}

Status Outbox::restore(SavedReader& in, std::size_t aggregates) {
  for (std::size_t left = in.count(); left > 0 && !in.damaged(); --left) {
    HeldResult entry{{in.instant(), in.instant()},
                     doc::Document{in.value()},
                     doc::Document{in.value()},
                     in.flag()};
    const doc::Value values = entry.values.root();
    in.require(entry.group.root().is_array() && values.is_array() && values.size() == aggregates);
    TRY(push(std::move(entry)));
  }
  return {};
}

}  // namespace flowsim::stream
