#pragma once

#include <optional>
#include <set>
#include <string>

#include "engines/stream/syntax/tree.hpp"

namespace flowsim::stream {

/// What the SETTINGS of a stream or of a query mean here.
struct Settings {
  /// The column that supplies `_tp_time`. Its `name` is the column's. Null if there is none.
  const Node* event_time_column = nullptr;
  std::optional<Duration> watermark_interval;
  /// A random stream's rows a second.
  double rows_per_second = 1000;

  static Result<Settings> of(const Script& script, const Node& statement);
};

/// A note for each setting in the script that does nothing here. `streaming` has the SELECTs that
/// run as their input flows.
void report_idle_settings(const Script& script, const std::set<const Node*>& streaming,
                          Diagnostics& notes);

/// An interval, or a string that holds one, as a fixed length of time.
Result<Duration> read_duration(const Script& script, const Node& value);

}  // namespace flowsim::stream
