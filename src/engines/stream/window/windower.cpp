#include "engines/stream/window/windower.hpp"

#include <algorithm>

#include "base/assert.hpp"
#include "engines/stream/window/open_windows.hpp"

namespace flowsim::stream {
namespace {

constexpr std::int64_t kSavedWindowsVersion = 1;

}  // namespace

Windower::Windower(const WindowSpec& spec, Instant clock_start)
    : spec_{&spec},
      windows_{std::make_unique<OpenWindows>(spec)},
      clock_start_{clock_start},
      last_row_at_{clock_start},
      last_tick_{clock_start} {}

Windower::Windower(Windower&& other) noexcept = default;
Windower& Windower::operator=(Windower&& other) noexcept = default;
Windower::~Windower() = default;

Result<bool> Windower::add(const WindowRow& row, Instant now, ResultSink sink) {
  follows_clock_ = follows_clock_ || row.time_is_clock;
  last_row_at_ = now;
  TRY(follow_clock(now, sink));
  const Admitted admitted = TRY(windows_->add(row, sink));
  // A tick is scheduled only when there is something to report, so an idle query sets no timers
  // however far the clock moves.
  if (spec_->period && !next_tick_ && row.group && admitted != Admitted::None) schedule_tick(now);
  return admitted != Admitted::All;
}

Instant Windower::too_late_until(const WindowRow& row) const {
  // A row has only one session.
  return spec_->grid ? windows_->watermark_for(row) : Instant::max();
}

Origin Windower::mover_past(const WindowRow& row) const { return windows_->mover_past(row); }

Status Windower::commit(Instant now, ResultSink sink) {
  TRY(follow_clock(now, sink));
  return spec_->on_update && !spec_->period ? windows_->report(true, sink) : Status{};
}

std::optional<Instant> Windower::next_timer() const {
  Instant next = std::min(next_tick_.value_or(kNeverDue), timeout_at());
  // A closing that emits nothing can wait until something else happens.
  if (follows_clock_ && spec_->on_close && windows_->first_due() != kNeverDue) {
    next = std::min(next, windows_->first_due() + spec_->delay + spec_->read_delay);
  }
  return next == kNeverDue ? std::nullopt : std::optional{next};
}

Status Windower::fire_timer(Instant now, ResultSink sink) {
  TRY(follow_clock(now, sink));
  if (next_tick_ && *next_tick_ <= now) TRY(tick(now, sink));
  return timeout_at() <= now ? flush(sink) : Status{};
}

bool Windower::holds_results() const { return windows_->holds_results(); }

Status Windower::drain(Instant now, ResultSink sink) {
  TRY(follow_clock(now, sink));
  return flush(sink);
}

Status Windower::follow_clock(Instant now, ResultSink sink) {
  return follows_clock_ ? windows_->advance_all(now - spec_->read_delay - spec_->delay, sink)
                        : Status{};
}

Status Windower::tick(Instant now, ResultSink sink) {
  TRY(windows_->report(spec_->on_update, sink));
  last_tick_ = now;
  next_tick_.reset();
  if (spec_->repeat && !spec_->on_update && windows_->holds_windows()) schedule_tick(now);
  return {};
}

Status Windower::flush(ResultSink sink) {
  next_tick_.reset();
  return windows_->close_all(sink);
}

/// Ticks fall on multiples of the period from the clock's start. This picks the first still to
/// come.
void Windower::schedule_tick(Instant now) {
  ASSERT(spec_->period && *spec_->period > Duration{0});
  // Rows come before timers within an instant, so a tick at `now` may still be ahead.
  const Instant passed = std::max({last_tick_, now - Duration{1}, clock_start_});
  const Duration into_period = (passed - clock_start_) % *spec_->period;
  next_tick_ = passed - into_period + *spec_->period;
}

Instant Windower::timeout_at() const {
  if (!spec_->timeout || !holds_results()) return kNeverDue;
  return last_row_at_ + *spec_->timeout;
}

doc::Document Windower::save() const {
  SavedWriter out;
  out.integer(kSavedWindowsVersion);
  out.flag(spec_->grid.has_value());
  out.count(spec_->aggregates.size());
  for (const Instant time : {clock_start_, last_row_at_, last_tick_}) out.instant(time);
  out.maybe_instant(next_tick_);
  out.flag(follows_clock_);
  windows_->save(out);
  out.seal();
  return out.finish();
}

Status Windower::restore(doc::Value saved) {
  SavedReader in{saved};
  in.require(in.integer() == kSavedWindowsVersion);
  in.require(in.flag() == spec_->grid.has_value());
  in.require(in.integer() == static_cast<std::int64_t>(spec_->aggregates.size()));
  for (Instant* time : {&clock_start_, &last_row_at_, &last_tick_}) *time = in.instant();
  next_tick_ = in.maybe_instant();
  in.require(!next_tick_ || spec_->period);
  follows_clock_ = in.flag();
  windows_ = std::make_unique<OpenWindows>(*spec_);
  TRY(windows_->restore(in));
  in.require_seal();
  if (!in.damaged()) return {};
  return error("bad-state", {}, "the saved windows are damaged, or are not this query's")
      .with_hint("start again without the saved state");
}

}  // namespace flowsim::stream
