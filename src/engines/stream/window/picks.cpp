#include "engines/stream/window/picks.hpp"

#include <algorithm>
#include <utility>

#include "base/assert.hpp"
#include "data/doc/order.hpp"
#include "engines/stream/window/summaries.hpp"

namespace flowsim::stream {

using PickKind = Aggregate::Kind;

Picks::Picks(const Aggregate& aggregate)
    : kind_{aggregate.kind},
      ranks_instants_{aggregate.compares_instants},
      most_{gives_array() ? aggregate.most_items : 1} {
  ASSERT(aggregate.follows_arrival() && most_ > 0);
}

bool Picks::gives_array() const {
  return kind_ == PickKind::MinK || kind_ == PickKind::MaxK || kind_ == PickKind::GroupArray;
}

bool Picks::precedes(doc::Value rank, std::uint64_t arrival, const Pick& other) const {
  if (const int order = doc::compare(rank, other.rank.root()); order != 0)
    return (order > 0) == (kind_ == PickKind::ArgMax || kind_ == PickKind::MaxK);
  return kind_ == PickKind::Latest ? arrival > other.arrival : arrival < other.arrival;
}

bool Picks::has_room_for(doc::Value rank, std::uint64_t arrival) const {
  return heap_.size() < most_ || precedes(rank, arrival, heap_.front());
}

Status Picks::add(std::span<const doc::Value> arguments, std::uint64_t arrival) {
  static thread_local doc::Builder packed;
  doc::Value rank = doc::Value::null();
  if (kind_ == PickKind::MinK || kind_ == PickKind::MaxK) rank = arguments.front();
  if (kind_ == PickKind::ArgMin || kind_ == PickKind::ArgMax) {
    rank = arguments.back();
    if (rank.is_null()) return {};
  }
  if (ranks_instants_) {
    const Instant time = TRY(aggregated_instant(rank));
    packed.clear();
    packed.integer(unix_micros(time));
    rank = packed.view();
  }
  if (!has_room_for(rank, arrival)) return {};

  Pick pick{doc::Document{rank}, arrival};
  if (gives_array() && arguments.size() > 1) {
    packed.clear();
    packed.begin_array();
    for (const doc::Value part : arguments) packed.value(part);
    packed.end();
    pick.item = packed.finish();
  } else {
    pick.item = doc::Document{arguments.front()};
  }
  keep(std::move(pick));
  return {};
}

void Picks::keep(Pick pick) {
  const auto is_before = [&](const Pick& a, const Pick& b) {
    return precedes(a.rank.root(), a.arrival, b);
  };
  if (heap_.size() == most_) {
    std::pop_heap(heap_.begin(), heap_.end(), is_before);
    bytes_ -= heap_.back().footprint();
    heap_.pop_back();
  }
  bytes_ += pick.footprint();
  heap_.push_back(std::move(pick));
  std::push_heap(heap_.begin(), heap_.end(), is_before);
}

void Picks::merge(const Picks& other) {
  for (const Pick& pick : other.heap_) {
    if (has_room_for(pick.rank.root(), pick.arrival)) keep(pick);
  }
}

std::vector<const Picks::Pick*> Picks::in_order() const {
  std::vector<const Pick*> picks;
  picks.reserve(heap_.size());
  for (const Pick& pick : heap_) picks.push_back(&pick);
  std::sort(picks.begin(), picks.end(),
            [&](const Pick* a, const Pick* b) { return precedes(a->rank.root(), a->arrival, *b); });
  return picks;
}

void Picks::result(doc::Builder& out) const {
  if (!gives_array()) return heap_.empty() ? out.null() : out.value(heap_.front().item.root());
  out.begin_array();
  for (const Pick* pick : in_order()) out.value(pick->item.root());
  out.end();
}

void Picks::save(SavedWriter& out) const {
  out.count(heap_.size());
  for (const Pick* pick : in_order()) {
    out.value(pick->rank.root());
    out.count(pick->arrival);
    out.value(pick->item.root());
  }
}

void Picks::restore(SavedReader& in) {
  const std::size_t count = in.count();
  in.require(count <= most_);
  for (std::size_t i = 0; i < count && !in.damaged(); ++i) {
    keep({doc::Document{in.value()}, in.total(), doc::Document{in.value()}});
  }
}

}  // namespace flowsim::stream
