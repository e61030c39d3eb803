#include <utility>

#include "base/assert.hpp"
#include "engines/stream/window/timeline.hpp"

namespace flowsim::stream {
namespace {

/// One group's totals since the start: a single window, as wide as the calendar, that never closes.
class EndlessTimeline final : public Timeline {
 public:
  explicit EndlessTimeline(const TimelineContext& context)
      : context_{context}, totals_{context.spec.aggregates} {}

  Result<Admitted> add(const WindowRow& row, Instant /*watermark*/) override {
    TRY(totals_.add(row.arguments, context_.arrivals));
    changed_ = true;
    update();
    return Admitted::All;
  }

  Status close_first(WindowVisitor /*visit*/) override {
    assertion_failed("an endless window never closes", __FILE__, __LINE__);
  }

  Status report(bool changed_only, WindowVisitor visit) override {
    if (changed_only && !changed_) return {};
    return visit({kFirstInstant, kLastInstant}, totals_, std::exchange(changed_, false));
  }

  bool is_spent(Instant /*watermark*/) const override { return false; }

  void save(SavedWriter& out) const override {
    out.flag(changed_);
    totals_.save(out);
  }

  void restore(SavedReader& in, Instant /*watermark*/) override {
    changed_ = in.flag();
    totals_.restore(in);
    update();
  }

 private:
  /// A report finds its groups in the agenda. So this is due, but later than any watermark can be.
  void update() { settle(kNeverDue - Duration{1}, totals_.footprint()); }

  const TimelineContext& context_;
  Totals totals_;
  bool changed_ = false;
};

}  // namespace

std::unique_ptr<Timeline> make_endless_timeline(TimelineContext& context) {
  return std::make_unique<EndlessTimeline>(context);
}

}  // namespace flowsim::stream
