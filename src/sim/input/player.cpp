#include "sim/input/player.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/assert.hpp"
#include "base/text.hpp"
#include "sim/input/text_input.hpp"

namespace flowsim::sim {
namespace {

/// Bare documents have no commit lines, and one transaction for a whole file might not fit in
/// memory.
constexpr std::uint64_t kBareDocumentsPerCommit = 1000;

/// The line that `event` came from. Its text is quoted only for a move of the clock.
Location line_of(const InputEvent& event) {
  const Origin& origin = event.origin;
  return SourceFile::make(std::string{origin.file}, std::string{event.text}, origin.line)->at(0);
}

}  // namespace

Result<bool> Player::on_event(const InputEvent& event) {
  if (callbacks_.on_progress) {
    callbacks_.on_progress(
        {documents_, event.bytes_read, options_.total_bytes, simulation_.clock().now()});
  }
  if (!TRY(may_go_on())) return false;
  TRY(apply(event));
  if (!has_stopped_) ++events_;
  return may_go_on();
}

Status Player::on_idle() {
  TRY(simulation_.collect_commits());
  return callbacks_.on_idle ? callbacks_.on_idle() : Status{};
}

Status Player::start(std::optional<Instant> first_time) {
  if (!callbacks_.on_start) return {};
  if (first_time && simulation_.clock().can_start()) TRY(move_to(*first_time));
  return std::exchange(callbacks_.on_start, nullptr)();
}

Status Player::apply(const InputEvent& event) {
  if (event.kind == InputEvent::Kind::EndOfFile) {
    saw_end_of_file_ = true;
  } else {
    saw_other_event_ = true;
  }
  switch (event.kind) {
    case InputEvent::Kind::Document: return publish(event);
    case InputEvent::Kind::Commit: return commit();
    case InputEvent::Kind::Advance:
    case InputEvent::Kind::At: return move_clock(event);
    case InputEvent::Kind::EndOfFile: return commit_if_open();
    case InputEvent::Kind::Stop: has_stopped_ = true; return commit_if_open();
    case InputEvent::Kind::Dropped: dropped_[event.collection].add(event.origin); break;
    case InputEvent::Kind::TimedOut: timed_out_ = true; break;
  }
  return {};
}

Status Player::publish(const InputEvent& event) {
  if (callbacks_.on_start) TRY(start(event.time));
  if (event.time) TRY(follow_time_field(event));
  // Moving the clock may have met the stop, or committed the last transaction of the sessions.
  if (!TRY(may_go_on())) return {};
  TRY(event.keeps_uuid
          ? simulation_.publish(event.collection, event.document, event.origin, event.time)
          : simulation_.publish(event.collection, event.document, event.origin));
  ++documents_;
  ++uncommitted_;
  const bool is_full = uncommitted_ == options_.commit_every ||
                       (event.is_bare && uncommitted_ == kBareDocumentsPerCommit);
  return is_full ? commit() : Status{};
}

Status Player::follow_time_field(const InputEvent& event) {
  // The clock never goes back, so a document from the past is published now. But until the start
  // has been set, the first time seen may set it, however early that is.
  const Clock& clock = simulation_.clock();
  if (clock.state().start_was_set && *event.time <= clock.now()) {
    if (*event.time < clock.now()) past_.add(event.origin);
    return {};
  }
  return move_clock(event);
}

Status Player::move_clock(const InputEvent& event) {
  TRY(start(event.time));
  // A transaction happens at one instant, so moving the clock ends it.
  TRY(commit_if_open());
  if (!TRY(may_go_on())) return {};
  const auto where = [&] { return line_of(event); };
  if (options_.stop.instant && TRY(stop_if_passing(event))) return {};
  if (event.kind == InputEvent::Kind::Advance) return advance(event.advance).at(where);
  ASSERT(event.time);
  options_.head_start = {};
  return move_to(*event.time).at(where);
}

Result<bool> Player::stop_if_passing(const InputEvent& event) {
  const Clock& clock = simulation_.clock();
  const Duration left = *options_.stop.instant - clock.now();
  if (event.kind == InputEvent::Kind::Advance) {
    has_stopped_ = event.advance - options_.head_start > left;
    if (!has_stopped_ || left <= Duration{0}) return has_stopped_;
    // Part of an advance is no leap, so even a clock whose start was never set may make it.
    moved_to_reach_ = left;
    TRY(moved(simulation_.advance(left)));
    return true;
  }
  has_stopped_ = event.time > options_.stop.instant;
  if (has_stopped_ && options_.stop.is_pause && clock.can_start()) TRY(move_to(*event.time));
  return has_stopped_;
}

Status Player::advance(Duration by) {
  const Duration done = std::min(by, options_.head_start);
  options_.head_start -= done;
  return moved(simulation_.advance(by - done));
}

Status Player::run_until(Instant target) {
  const Instant now = simulation_.clock().now();
  if (target < now && target >= now - options_.head_start) return {};
  return moved(simulation_.run_until(target));
}

Status Player::reach(Instant target) {
  const Clock& clock = simulation_.clock();
  if (clock.can_start()) return move_to(target);
  if (clock.now() >= target) return {};
  moved_to_reach_ = target - clock.now();
  return move_to(target);
}

Status Player::moved(Status status) const {
  if (status && callbacks_.on_clock_moved) callbacks_.on_clock_moved();
  return status;
}

Status Player::commit() {
  uncommitted_ = 0;
  TRY(simulation_.settle());
  if (!options_.sessions.empty() && options_.sessions.front() > 0) --options_.sessions.front();
  if (!callbacks_.on_transaction) return {};
  TRY(simulation_.collect_commits());
  return callbacks_.on_transaction();
}

Result<bool> Player::start_next_session_if_spent() {
  // The first number is what the current session has left.
  std::deque<std::int64_t>& sessions = options_.sessions;
  while (sessions.front() == 0) {
    if (sessions.size() == 1) return false;
    sessions.pop_front();
    TRY(simulation_.restart());
  }
  return true;
}

Diagnostics Player::notes() const {
  Diagnostics notes;
  for (const auto& [id, tally] : dropped_) {
    notes.add(note(
        "unread-collection", tally.first.location(),
        fmt::format("dropped {} of {}, which nothing in this run reads",
                    count_of(tally.count, "document"), simulation_.plan().collections[id].name)));
  }
  if (past_.count > 0) {
    notes.add(note("time-in-the-past", past_.first.location(),
                   fmt::format("published {} at the clock, which had passed the time field",
                               count_of(past_.count, "document")))
                  .with_hint("sort the input by time to replay it exactly"));
  }
  if (saw_end_of_file_ && !saw_other_event_)
    notes.add(note("empty-input", {}, "the input was empty"));
  if (timed_out_) notes.add(input_timed_out());
  return notes;
}

}  // namespace flowsim::sim
