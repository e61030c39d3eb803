#pragma once

#include <map>

#include "base/assert.hpp"
#include "base/time.hpp"

namespace flowsim::stream {

/// The due time of something that is not due at all.
constexpr Instant kNeverDue = Instant::max();

/// A priority queue of items by the time at which each is due, in which an item can be moved or
/// removed. It points at the items, which must stay where they are while they are in it.
template <typename Item>
class Agenda {
  using Entries = std::multimap<Instant, Item*>;

 public:
  /// An item's place, which the item keeps.
  struct Slot {
    Instant due = kNeverDue;
    typename Entries::iterator entry;
  };

  Instant first_due() const { return entries_.empty() ? kNeverDue : entries_.begin()->first; }
  Item& first() const {
    ASSERT(!entries_.empty());
    return *entries_.begin()->second;
  }
  const Entries& entries() const { return entries_; }

  /// Enters or moves `item`, or removes it if `due` is kNeverDue.
  void place(Item& item, Slot& slot, Instant due) {
    if (due == slot.due) return;
    if (slot.due == kNeverDue) {
      slot.entry = entries_.emplace_hint(entries_.end(), due, &item);
    } else if (auto node = entries_.extract(slot.entry); due != kNeverDue) {
      // Reusing the node spares an allocation. Times mostly grow, so the end is a good hint.
      node.key() = due;
      slot.entry = entries_.insert(entries_.end(), std::move(node));
    }
    slot.due = due;
  }

 private:
  Entries entries_;
};

}  // namespace flowsim::stream
