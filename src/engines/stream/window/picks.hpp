#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "base/result.hpp"
#include "data/doc/builder.hpp"
#include "engines/stream/window/aggregate_spec.hpp"
#include "engines/stream/window/saved.hpp"

namespace flowsim::stream {

/// The rows that come first in some order, for the aggregates that pick values and compute none.
///
/// `earliest`, `latest` and `group_array` order rows by arrival. `arg_max`, `max_k` and their twins
/// order them by a rank, and then by arrival. Each pick remembers the number of its arrival, so the
/// panes of a hop, or two sessions that a late row joins, can be merged in any order and still give
/// what one pass over their rows would have.
class Picks {
 public:
  explicit Picks(const Aggregate& aggregate);

  /// `arguments` are the value, which is not null, and its companions. Fails, without a location,
  /// if it ranks by an instant and this row has something else.
  Status add(std::span<const doc::Value> arguments, std::uint64_t arrival);
  void merge(const Picks& other);
  /// An array, or for an aggregate that picks one value, that value or null.
  void result(doc::Builder& out) const;

  bool gives_array() const;
  std::size_t footprint() const { return bytes_; }

  void save(SavedWriter& out) const;
  void restore(SavedReader& in);

 private:
  struct Pick {
    /// Null where only arrival counts.
    doc::Document rank;
    std::uint64_t arrival = 0;
    doc::Document item;

    std::size_t footprint() const { return sizeof(Pick) + rank.footprint() + item.footprint(); }
  };

  bool precedes(doc::Value rank, std::uint64_t arrival, const Pick& other) const;
  bool has_room_for(doc::Value rank, std::uint64_t arrival) const;
  void keep(Pick pick);
  std::vector<const Pick*> in_order() const;

  Aggregate::Kind kind_;
  bool ranks_instants_;
  std::uint64_t most_;
  std::size_t bytes_ = 0;
  /// A heap with the last pick on top, since that is the one to give way.
  std::vector<Pick> heap_;
};

}  // namespace flowsim::stream
