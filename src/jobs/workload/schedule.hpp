#pragma once

#include <functional>
#include <optional>

#include "base/function_ref.hpp"
#include "base/result.hpp"
#include "base/time.hpp"
#include "data/yaml/fields.hpp"

namespace flowsim::workload {

/// From `start` up to, but not including, `end`.
struct Window {
  Instant start;
  Instant end;

  bool operator==(const Window&) const = default;
};

/// The first boundary later than `after` and no later than `limit`.
using NextBoundary = std::function<std::optional<Instant>(Instant after, Instant limit)>;

/// When a workload is due. Each boundary ends one window and starts the next. Cheap to copy, and
/// manual by default.
class Schedule {
 public:
  /// Absent or `Manual`, `{Cron: {expression, timezone?}}` or `{Interval: {every, anchor?}}`.
  /// Faults are reported through the field, and leave the schedule manual.
  static Schedule read(const yaml::Field& policy);

  bool is_manual() const { return !next_; }
  /// Visits the windows wholly within [from, to], oldest first, until a visit fails. A manual
  /// schedule has none.
  Status for_each_window(Instant from, Instant to, FunctionRef<Status(const Window&)> visit) const;

 private:
  NextBoundary next_;
};

}  // namespace flowsim::workload
