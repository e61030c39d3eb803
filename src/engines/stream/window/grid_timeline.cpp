#include <algorithm>
#include <vector>

#include "base/assert.hpp"
#include "engines/stream/window/pane_tree.hpp"
#include "engines/stream/window/timeline.hpp"

namespace flowsim::stream {
namespace {

/// One group's tumbling or hopping windows.
///
/// A row of a hop may be in thousands of windows, so the windows themselves are not stored. Time is
/// cut into panes at every start and end of a window, a row is added to its one pane, and a window
/// is summed from its panes when it is shown. Only the first open window is remembered, and the
/// others are found from the grid and the panes that have rows.
class GridTimeline final : public Timeline {
 public:
  explicit GridTimeline(TimelineContext& context)
      : context_{context}, grid_{*context.spec.grid}, panes_{context.spec.aggregates} {}

  Result<Admitted> add(const WindowRow& row, Instant watermark) override {
    if (row.time < context_.pane.start || row.time >= context_.pane.end) {
      context_.pane = grid_.pane_of(row.time);
      context_.window = grid_.earliest_window(row.time);
    }
    // A row that is late for its first window still counts in those of its windows that are open.
    const bool late = context_.window.end <= watermark;
    if (!late) {
      open(context_.window);
    } else if (const auto window = grid_.earliest_open(row.time, watermark)) {
      open(*window);
    } else {
      return Admitted::None;
    }
    TRY(panes_.add(context_.pane.start, row.arguments, context_.arrivals));
    if (context_.tracks_changes) note_change(context_.pane.start);
    update();
    return late ? Admitted::Some : Admitted::All;
  }

  Status close_first(WindowVisitor visit) override {
    ASSERT(first_);
    const Window closing = *first_;
    TRY(show(closing, visit));
    // Panes before the start of the next window belong to no window that is still open.
    panes_.drop_before(closing.next);
    changed_.erase(changed_.begin(),
                   std::lower_bound(changed_.begin(), changed_.end(), closing.next));
    first_ = window_over(panes_.first_from(closing.next), closing.next);
    update();
    return {};
  }

  Status report(bool changed_only, WindowVisitor visit) override {
    if (!first_) return {};
    const auto first_from = [&](Instant from) {
      return window_over(changed_only ? first_change(from) : panes_.first_from(from), from);
    };
    for (auto window = first_from(first_->start); window; window = first_from(window->next)) {
      TRY(show(*window, visit));
    }
    changed_.clear();
    return {};
  }

  bool is_spent(Instant /*watermark*/) const override { return !first_; }

  void save(SavedWriter& out) const override {
    panes_.save(out);
    out.count(changed_.size());
    for (const Instant pane : changed_) out.instant(pane);
  }

  void restore(SavedReader& in, Instant watermark) override {
    panes_.restore(in);
    for (std::size_t left = in.count(); left > 0; --left) {
      const Instant pane = in.instant();
      in.require(panes_.first_from(pane) == pane);
      note_change(pane);
    }
    if (const auto pane = panes_.first_from(Instant::min())) {
      // The first open window is not saved, since the first pane and the watermark decide it.
      first_ = grid_.earliest_open(*pane, watermark);
      in.require(first_.has_value());
    }
    update();
  }

 private:
  void open(const Window& window) {
    if (!first_ || window.start < first_->start) first_ = window;
  }

  void update() { settle(first_ ? first_->end : kNeverDue, panes_.footprint()); }

  void note_change(Instant pane) {
    const auto place = std::lower_bound(changed_.begin(), changed_.end(), pane);
    if (place == changed_.end() || *place != pane) changed_.insert(place, pane);
  }

  std::optional<Instant> first_change(Instant from) const {
    const auto place = std::lower_bound(changed_.begin(), changed_.end(), from);
    return place == changed_.end() ? std::nullopt : std::optional{*place};
  }

  /// The first window over `pane`, from the one that starts at `from`. Skips a gap in one step.
  std::optional<Window> window_over(std::optional<Instant> pane, Instant from) const {
    if (!pane) return std::nullopt;
    const Window window = grid_.latest_window(from);
    return *pane < window.limit ? window : grid_.earliest_window(*pane);
  }

  Status show(const Window& window, WindowVisitor visit) {
    const Totals& totals = panes_.sum(window.start, window.limit, context_.scratch);
    const bool changed = first_change(window.start).value_or(Instant::max()) < window.limit;
    return visit({window.start, window.end}, totals, changed);
  }

  TimelineContext& context_;
  const Grid& grid_;
  PaneTree panes_;
  /// The earliest open window that has a row.
  std::optional<Window> first_;
  /// The panes that took rows since the last report, in order.
  std::vector<Instant> changed_;
};

}  // namespace

std::unique_ptr<Timeline> make_grid_timeline(TimelineContext& context) {
  return std::make_unique<GridTimeline>(context);
}

}  // namespace flowsim::stream
