#include "sim/input/player.hpp"

#include <fmt/core.h>

#include "base/text.hpp"

namespace flowsim::sim {
namespace {

constexpr std::uint64_t kBareDocumentsPerCommit = 1000;

/// Blames the line of input for a failure that has no place of its own.
Status blamed_on(const InputEvent& event, Status status) {
  if (status || status.error().where) return status;
  const Origin& origin = event.origin;
  status.error().where =
      SourceFile::make(std::string{origin.file}, std::string{event.text}, origin.line)->at(0);
  return status;
}

}  // namespace

Result<bool> Player::on_event(const InputEvent& event) {
  if (callbacks_.on_progress) {
    callbacks_.on_progress(
        {documents_, event.bytes_read, options_.total_bytes, simulation_.clock().now()});
  }
  if (!TRY(has_budget())) return false;
  TRY(apply(event));
  return has_budget();
}

Status Player::on_idle() { return callbacks_.on_idle ? callbacks_.on_idle() : Status{}; }

Status Player::apply(const InputEvent& event) {
  (event.kind == InputEvent::Kind::EndOfFile ? has_read_file_ : has_read_entry_) = true;
  switch (event.kind) {
    case InputEvent::Kind::Document: return publish(event);
    case InputEvent::Kind::Commit: return commit();
    case InputEvent::Kind::Advance:
    case InputEvent::Kind::At: return move_clock(event);
    case InputEvent::Kind::EndOfFile: return commit_if_open();
    case InputEvent::Kind::Dropped: dropped_[event.collection].add(event.origin); break;
    case InputEvent::Kind::TimedOut: timed_out_ = true; break;
  }
  return {};
}

Status Player::publish(const InputEvent& event) {
  if (event.time) TRY(follow_time_field(event));
  if (!TRY(has_budget())) return {};
  TRY(simulation_.publish(event.collection, event.document, event.origin,
                          event.keeps_uuid ? event.time : std::nullopt));
  ++documents_;
  ++uncommitted_;
  const bool is_full = uncommitted_ == options_.commit_every ||
                       (event.is_bare && uncommitted_ == kBareDocumentsPerCommit);
  return is_full ? commit() : Status{};
}

Status Player::follow_time_field(const InputEvent& event) {
  const Clock& clock = simulation_.clock();
  if (clock.state().start_was_set && *event.time <= clock.now()) {
    if (*event.time < clock.now()) past_.add(event.origin);
    return {};
  }
  return move_clock(event);
}

Status Player::move_clock(const InputEvent& event) {
  TRY(commit_if_open());
  if (!TRY(has_budget())) return {};
  return blamed_on(event, event.kind == InputEvent::Kind::Advance
                              ? simulation_.advance(event.advance)
                              : simulation_.move_to(*event.time));
}

Status Player::commit() {
  uncommitted_ = 0;
  TRY(simulation_.settle());
  if (!options_.sessions.empty() && options_.sessions.front() > 0) --options_.sessions.front();
  return callbacks_.on_transaction ? callbacks_.on_transaction() : Status{};
}

Result<bool> Player::enter_session() {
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
  if (has_read_file_ && !has_read_entry_) notes.add(note("empty-input", {}, "the input was empty"));
  if (timed_out_) notes.add(note("input-timeout", {}, "no input came within --timeout"));
  return notes;
}

}  // namespace flowsim::sim
