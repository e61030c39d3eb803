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

// Comparing two keys is slow, so each is first boiled down to a number that mostly settles it.
void Outbox::sort_into_batch() {
  places_.clear();
  for (const HeldResult& entry : entries_) {
    const doc::Value key = entry.group.root();
    places_.push_back(
        {entry.bounds.end, key.size() > 0 ? doc::order_prefix(key.item(0)) : 0, &entry});
  }
  std::sort(places_.begin(), places_.end(), [](const Place& a, const Place& b) {
    if (a.end != b.end) return a.end < b.end;
    if (a.key_prefix != b.key_prefix) return a.key_prefix < b.key_prefix;
    const int order = doc::compare(a.entry->group.root(), b.entry->group.root());
    return order != 0 ? order < 0 : a.entry->bounds.start < b.entry->bounds.start;
  });
  batch_.clear();
  for (const Place& place : places_) {
    const HeldResult& entry = *place.entry;
    batch_.push_back({entry.bounds, entry.group.root(), entry.values.root(), entry.is_closed});
  }
}

Status Outbox::send(ResultSink sink) {
  sort_into_batch();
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
