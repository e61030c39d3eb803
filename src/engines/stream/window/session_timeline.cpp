#include <algorithm>
#include <map>
#include <vector>

#include "base/assert.hpp"
#include "engines/stream/window/timeline.hpp"

namespace flowsim::stream {
namespace {

/// For how many gaps of watermark an idle key remembers its last session. After the first, a row
/// inside that session is late anyway, unless late-comers have stretched a newer one back to it.
constexpr int kGapsRemembered = 8;

/// One group's sessions: runs of rows that are at most `gap_` apart, and span less than `cap_` if
/// there is one. Open sessions never share a row's time, so they close in order of their starts.
/// Rows may come out of order, so one can extend a session at either end, or bridge two into one.
class SessionTimeline final : public Timeline {
 public:
  explicit SessionTimeline(const TimelineContext& context)
      : context_{context}, gap_{context.spec.gap}, cap_{context.spec.cap} {}

  Result<Admitted> add(const WindowRow& row, Instant watermark) override {
    // Forget what a sweep could have forgotten, so that results do not depend on when sweeps run.
    if (is_spent(watermark)) closed_through_.reset();
    if (closed_through_ && row.time <= *closed_through_) return Admitted::None;
    const auto place = session_for(row.time, watermark);
    if (place == sessions_.end()) return Admitted::None;
    Session& session = place->second;
    bytes_ -= session.footprint();
    TRY(session.totals.add(row.arguments, context_.arrivals));
    bytes_ += session.footprint();
    if (context_.tracks_changes && !session.changed) {
      session.changed = true;
      changed_.push_back(row.time);
    }
    update();
    return Admitted::All;
  }

  Status close_first(WindowVisitor visit) override {
    ASSERT(!sessions_.empty());
    const auto& [first, session] = *sessions_.begin();
    TRY(visit({first, end_of(first, session.last)}, session.totals, session.changed));
    closed_through_ = reach_of(first, session.last);
    bytes_ -= session.footprint();
    sessions_.erase(sessions_.begin());
    update();
    return {};
  }

  Status report(bool changed_only, WindowVisitor visit) override {
    const auto show = [&](Instant first, Session& session) {
      return visit({first, end_of(first, session.last)}, session.totals,
                   std::exchange(session.changed, false));
    };
    if (!changed_only) {
      for (auto& [first, session] : sessions_) TRY(show(first, session));
    }
    // Sessions may have moved, merged or closed since a time was noted, so each is looked up
    // afresh.
    for (const Instant time : changed_) {
      auto place = sessions_.upper_bound(time);
      if (place == sessions_.begin()) continue;
      --place;
      if (place->second.changed) TRY(show(place->first, place->second));
    }
    changed_.clear();
    return {};
  }

  bool is_spent(Instant watermark) const override {
    return sessions_.empty() &&
           (!closed_through_ || watermark > *closed_through_ + kGapsRemembered * gap_);
  }

  void save(SavedWriter& out) const override {
    out.maybe_instant(closed_through_);
    out.count(sessions_.size());
    for (const auto& [first, session] : sessions_) {
      out.instant(first);
      out.instant(session.last);
      out.flag(session.changed);
      session.totals.save(out);
    }
  }

  void restore(SavedReader& in, Instant watermark) override {
    closed_through_ = in.maybe_instant();
    Instant previous = Instant::min();
    for (std::size_t left = in.count(); left > 0 && !in.damaged(); --left) {
      const Instant first = in.instant();
      Session session{in.instant(), Totals{context_.spec.aggregates}, in.flag()};
      session.totals.restore(in);
      in.require(previous < first && first <= session.last &&
                 end_of(first, session.last) >= watermark);
      previous = session.last;
      if (session.changed) changed_.push_back(first);
      bytes_ += session.footprint();
      sessions_.emplace(first, std::move(session));
    }
    update();
  }

 private:
  struct Session {
    Instant last;
    Totals totals;
    bool changed = false;

    std::size_t footprint() const { return sizeof(Session) + 64 + totals.footprint(); }
  };
  /// By the time of the first row.
  using Sessions = std::map<Instant, Session>;

  Instant end_of(Instant first, Instant last) const {
    return cap_ ? std::min(first + *cap_, last + gap_) : last + gap_;
  }

  /// The latest time that joins such a session.
  Instant reach_of(Instant first, Instant last) const {
    return cap_ ? std::min(first + *cap_ - Duration{1}, last + gap_) : last + gap_;
  }

  /// Whether the session from `first` to `last` can take in the one at `next`.
  bool joins(Instant first, Instant last, Sessions::iterator next) const {
    return next != sessions_.end() && next->first <= last + gap_ &&
           (!cap_ || next->second.last < first + *cap_);
  }

  /// Extends, bridges or starts sessions to hold `time`. Gives `end()` if the row is late, which is
  /// when the session that would hold it has already ended.
  Sessions::iterator session_for(Instant time, Instant watermark) {
    const auto next = sessions_.upper_bound(time);
    if (next != sessions_.begin()) {
      const auto previous = std::prev(next);
      auto& [first, session] = *previous;
      if (time <= reach_of(first, session.last)) {
        session.last = std::max(session.last, time);
        if (joins(first, session.last, next)) absorb(first, session, next);
        return previous;
      }
    }
    const bool extends = joins(time, time, next);
    if (end_of(time, extends ? next->second.last : time) < watermark) return sessions_.end();
    if (extends) {
      // The next session now starts at this row, and its start is its key.
      auto node = sessions_.extract(next);
      node.key() = time;
      return sessions_.insert(std::move(node)).position;
    }
    const auto added =
        sessions_.emplace_hint(next, time, Session{time, Totals{context_.spec.aggregates}});
    bytes_ += added->second.footprint();
    return added;
  }

  void absorb(Instant first, Session& session, Sessions::iterator next) {
    Session& other = next->second;
    bytes_ -= session.footprint() + other.footprint();
    // Merging copies kept values, so the shorter session goes into the longer.
    if (other.last - next->first > session.last - first) std::swap(session.totals, other.totals);
    session.last = other.last;
    session.totals.merge(other.totals);
    bytes_ += session.footprint();
    sessions_.erase(next);
  }

  void update() {
    if (sessions_.empty()) return settle(kNeverDue, 0);
    const auto& [first, session] = *sessions_.begin();
    // A row exactly at the end still joins.
    settle(end_of(first, session.last) + Duration{1}, bytes_);
  }

  const TimelineContext& context_;
  Duration gap_;
  std::optional<Duration> cap_;
  Sessions sessions_;
  /// The latest time that would have joined the last session to close. Rows up to it are late.
  std::optional<Instant> closed_through_;
  /// A time inside each changed session.
  std::vector<Instant> changed_;
  std::size_t bytes_ = 0;
};

}  // namespace

std::unique_ptr<Timeline> make_session_timeline(TimelineContext& context) {
  return std::make_unique<SessionTimeline>(context);
}

}  // namespace flowsim::stream
