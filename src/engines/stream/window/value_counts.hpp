#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "data/doc/builder.hpp"
#include "engines/stream/window/aggregate_spec.hpp"
#include "engines/stream/window/saved.hpp"
#include "engines/stream/window/summaries.hpp"

namespace flowsim::stream {

/// How often each distinct value has come, for distinct counts, `group_uniq_array` and `top_k`.
class ValueCounts {
 public:
  void add(doc::Value value);
  void merge(const ValueCounts& other);
  void result(const Aggregate& aggregate, doc::Builder& out) const;

  std::size_t footprint() const { return bytes_; }

  /// The counts are saved only for `top_k`, since nothing else shows them.
  void save(const Aggregate& aggregate, SavedWriter& out) const;
  void restore(const Aggregate& aggregate, SavedReader& in);

 private:
  struct Entry {
    doc::Value value;
    std::uint64_t count;
  };

  void add_times(const doc::Document& value, std::uint64_t count);
  /// A hash table's own order must reach neither results nor saved state.
  std::vector<Entry> in_value_order() const;
  /// With the spellings of one instant counted as the first of them.
  std::vector<Entry> in_time_order() const;

  ValueMap<std::uint64_t> counts_;
  std::size_t bytes_ = 0;
};

}  // namespace flowsim::stream
