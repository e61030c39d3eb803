#pragma once

#include <optional>
#include <span>
#include <vector>

#include "base/function_ref.hpp"
#include "base/source.hpp"
#include "engines/stream/window/aggregate.hpp"
#include "engines/stream/window/grid.hpp"

namespace flowsim::stream {

/// No duration here is negative or over 10,000 years. A `cap` or a `period` is not zero.
struct WindowSpec {
  /// For a tumble or a hop.
  std::optional<Grid> grid;
  /// For sessions.
  Duration gap{0};
  std::optional<Duration> cap;
  /// How far the watermark trails the largest time.
  Duration delay{0};
  /// How long after its publication a row is read. The clock, as a watermark, trails by this too.
  Duration read_delay{0};

  bool on_close = true;
  /// Emits the groups that received rows: at each commit, or at each tick if there is a `period`.
  bool on_update = false;
  std::optional<Duration> period;
  /// Ticks emit even without new rows.
  bool repeat = false;
  /// Closes every window after this long without a row.
  std::optional<Duration> timeout;

  std::vector<Aggregate> aggregates;
  /// The places in a group's key that hold times, which are the same however they are spelt. None
  /// is part of the partition's key.
  std::vector<std::size_t> time_keys;

  /// With neither a grid nor a gap, each group has one window, which never closes.
  bool is_endless() const { return !grid && gap == Duration{0}; }
};

struct WindowRow {
  Instant time;
  /// Ingestion time: from such a row on, the watermark follows the clock.
  bool time_is_clock = false;
  /// The key that has a watermark of its own, or absent.
  doc::Value partition;
  /// The group's key, which includes the partition's. Absent if the row only moves the watermark.
  doc::Value group;
  /// Those of each aggregate in turn.
  std::span<const doc::Value> arguments;
  /// Its line of input, for saying which row moved a watermark.
  Origin origin;
};

struct GroupResult {
  Bounds bounds;
  doc::Value group;
  /// An array, with an item for each aggregate.
  doc::Value values;
  /// The window has closed, so this is its last result.
  bool is_closed = false;
};

/// Called for each window end of an emission, by ascending end, with results sorted by group key
/// and then by start. They are valid during the call.
using ResultSink = FunctionRef<Status(std::span<const GroupResult>)>;

}  // namespace flowsim::stream
