#pragma once

#include <algorithm>
#include <cstddef>
#include <deque>

#include "base/source.hpp"
#include "base/time.hpp"

namespace flowsim::stream {

/// The latest rows that closed windows by moving a watermark, so that a late row can be told which
/// row it lost to. It is not saved.
class WatermarkMoves {
 public:
  /// `partition` only tells one watermark from another.
  void add(const void* partition, Instant watermark, const Origin& row) {
    if (moves_.size() == kMostKept) moves_.pop_front();
    moves_.push_back({partition, watermark, row});
  }

  /// The first that brought the partition's watermark to `time` or beyond. Null if none is known.
  const Origin* first_to_reach(const void* partition, Instant time) const {
    const auto found = std::ranges::find_if(moves_, [&](const Move& move) {
      return move.partition == partition && move.watermark >= time;
    });
    return found == moves_.end() ? nullptr : &found->row;
  }

 private:
  static constexpr std::size_t kMostKept = 1024;
  struct Move {
    const void* partition;
    Instant watermark;
    Origin row;
  };

  std::deque<Move> moves_;
};

}  // namespace flowsim::stream
