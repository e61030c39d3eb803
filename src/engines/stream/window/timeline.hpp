#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "engines/stream/window/agenda.hpp"
#include "engines/stream/window/spec.hpp"

namespace flowsim::stream {

/// How many of its windows took a row. The others had closed.
enum class Admitted { All, Some, None };

/// Receives one window of a group. It has `changed` if it took a row since it was last reported.
using WindowVisitor = FunctionRef<Status(Bounds bounds, const Totals& totals, bool changed)>;

/// What the timelines of one query share.
struct TimelineContext {
  explicit TimelineContext(const WindowSpec& query)
      : spec{query}, tracks_changes{query.on_update || query.period}, scratch{query.aggregates} {}

  const WindowSpec& spec;
  bool tracks_changes;
  /// How many rows have been given to a timeline, counting the one that is being added.
  std::uint64_t arrivals = 0;
  Totals scratch;
  /// The pane of the last row, which the next mostly shares, and the first window over it.
  Bounds pane;
  Window window;
};

/// The open windows of one group.
class Timeline {
 public:
  virtual ~Timeline() = default;

  /// The caller must first have closed every window that is due at `watermark`.
  virtual Result<Admitted> add(const WindowRow& row, Instant watermark) = 0;
  /// Visits the earliest open window, which must exist, and forgets it.
  virtual Status close_first(WindowVisitor visit) = 0;
  /// Visits open windows, which from then on count as unchanged.
  virtual Status report(bool changed_only, WindowVisitor visit) = 0;
  /// Whether it holds nothing that matters any more, so that a new timeline would behave the same.
  virtual bool is_spent(Instant watermark) const = 0;

  virtual void save(SavedWriter& out) const = 0;
  virtual void restore(SavedReader& in, Instant watermark) = 0;

  /// The watermark that closes its first window, or kNeverDue.
  Instant due() const { return due_; }
  std::size_t footprint() const { return footprint_; }

 protected:
  /// To be called after every change. It lets `due` and `footprint`, which are read for each row,
  /// do without a virtual call.
  void settle(Instant due, std::size_t footprint) {
    due_ = due;
    footprint_ = footprint;
  }

 private:
  Instant due_ = kNeverDue;
  std::size_t footprint_ = 0;
};

/// `context` must outlive these.
std::unique_ptr<Timeline> make_grid_timeline(TimelineContext& context);
std::unique_ptr<Timeline> make_session_timeline(TimelineContext& context);
std::unique_ptr<Timeline> make_endless_timeline(TimelineContext& context);

}  // namespace flowsim::stream
