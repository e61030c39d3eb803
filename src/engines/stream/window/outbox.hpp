#pragma once

#include <cstdint>
#include <vector>

#include "base/limits.hpp"
#include "engines/stream/window/spec.hpp"

namespace flowsim::stream {

/// Gathers the results of one emission in any order, and sends them in the order that ResultSink
/// promises, so that output never depends on a hash table or on which group came first.
class Outbox {
 public:
  bool empty() const { return entries_.empty(); }

  Status add(Bounds bounds, const doc::Document& group, const Totals& totals, bool changed,
             bool is_closed);
  void drop_unchanged();
  /// Empties it into `sink`.
  Status send(ResultSink sink);

  void save(SavedWriter& out) const;
  Status restore(SavedReader& in, std::size_t aggregates);

 private:
  struct HeldResult {
    Bounds bounds;
    doc::Document group;
    doc::Document values;
    bool changed = false;
    /// Not saved: only closed windows wait here from one transaction to the next.
    bool is_closed = true;
  };

  /// What an entry is sorted by.
  struct Place {
    Instant end;
    std::uint64_t key_prefix;
    const HeldResult* entry;
  };

  Status push(HeldResult entry);
  void sort_into_batch();

  std::vector<HeldResult> entries_;
  std::vector<Place> places_;
  std::vector<GroupResult> batch_;
  doc::Builder values_;
  MemoryAccount memory_;
};

}  // namespace flowsim::stream
