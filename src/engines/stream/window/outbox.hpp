#pragma once

#include <vector>

#include "base/limits.hpp"
#include "engines/stream/window/spec.hpp"

namespace flowsim::stream {

/// The results of one emission, gathered in any order.
class Outbox {
 public:
  bool empty() const { return entries_.empty(); }

  Status add(Bounds bounds, const doc::Document& group, const Totals& totals, bool changed);
  void drop_unchanged();
  /// Empties it into `sink`.
  Status send(ResultSink sink);

  void save(SavedWriter& out) const;
  Status restore(SavedReader& in, std::size_t aggregates);

 private:
  struct Entry {
    Bounds bounds;
    doc::Document group;
    doc::Document values;
    bool changed = false;
  };

  Status push(Entry entry);

  std::vector<Entry> entries_;
  std::vector<GroupResult> batch_;
  doc::Builder values_;
  MemoryAccount memory_;
};

}  // namespace flowsim::stream
