#pragma once

#include <memory>
#include <optional>

#include "engines/stream/window/spec.hpp"

/// Aggregation over windows of time. Nothing here knows SQL: a query arrives as a WindowSpec, and
/// each row as a time, a group key and the arguments of its aggregates (spec.hpp).
///
/// A *watermark* trails the largest time seen by the query's delay. A window closes when the
/// watermark reaches its end, or for a session passes it, and a row for a closed window is *late*.
/// From the outside in:
///
/// - Windower follows the clock: periodic reports, timeouts and ingestion time.
/// - OpenWindows keeps the watermarks and the groups, and closes windows in order of their ends.
///   Results wait in an Outbox, which sorts them.
/// - A Timeline holds one group's windows: sessions, those of a Grid (a tumble or a hop), whose
///   rows are kept in a PaneTree, or the one endless window of a query that names none.
/// - Totals (aggregate.hpp) are the running aggregates of one pane or session.
///
/// Each of these saves and restores its state through saved.hpp.
namespace flowsim::stream {

class OpenWindows;

/// Aggregates rows into windows, and decides when their results go out. `now` never decreases.
/// Failures have no location, and after one it is only fit to be destroyed.
class Windower {
 public:
  /// `spec` must outlive it. Periodic ticks count from `clock_start`.
  Windower(const WindowSpec& spec, Instant clock_start);
  Windower(Windower&& other) noexcept;
  Windower& operator=(Windower&& other) noexcept;
  ~Windower();

  /// True if the row was late for at least one of its windows. Windows close as soon as a row
  /// moves the watermark past them, so memory does not follow the size of a transaction.
  Result<bool> add(const WindowRow& row, Instant now, ResultSink sink);
  /// For a row that has just been late: it missed those of its windows that end by this time.
  Instant too_late_until(const WindowRow& row) const;
  /// And the row that moved the watermark past it. Empty if the clock, a timeout or an earlier run
  /// did.
  Origin mover_past(const WindowRow& row) const;
  /// Ends a transaction, including one that fired a timer or drained.
  Status commit(Instant now, ResultSink sink);

  /// When `fire_timer` is next needed, or nothing if time alone would emit nothing. It takes
  /// constant time.
  std::optional<Instant> next_timer() const;
  Status fire_timer(Instant now, ResultSink sink);

  /// Whether any window is open, or closed and waiting for a report.
  bool holds_results() const;
  /// Closes every window. Later rows for them are late.
  Status drain(Instant now, ResultSink sink);

  /// Survives a round trip through JSON text. Keys and kept values lie one level deep in it.
  doc::Document save() const;
  /// Replaces the state with one that was saved under the same spec.
  Status restore(doc::Value saved);

 private:
  Status follow_clock(Instant now, ResultSink sink);
  Status tick(Instant now, ResultSink sink);
  Status flush(ResultSink sink);
  void schedule_tick(Instant now);
  Instant timeout_at() const;

  const WindowSpec* spec_;
  std::unique_ptr<OpenWindows> windows_;
  Instant clock_start_;
  Instant last_row_at_;
  Instant last_tick_;
  std::optional<Instant> next_tick_;
  /// Set by the first row whose time is the clock's. Windows then close as the clock moves, even if
  /// no more rows come.
  bool follows_clock_ = false;
};

}  // namespace flowsim::stream
