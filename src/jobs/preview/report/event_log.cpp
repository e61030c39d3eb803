#include "jobs/preview/report/event_log.hpp"

#include <algorithm>
#include <utility>

#include "base/assert.hpp"
#include "base/text.hpp"
#include "data/doc/agreement.hpp"
#include "data/doc/builder.hpp"
#include "data/doc/json_writer.hpp"
#include "engines/module/places.hpp"
#include "engines/sqlite/program.hpp"
#include "jobs/preview/report/clip.hpp"

namespace flowsim::report {
namespace {

constexpr std::size_t kLargestDocument = 4096;
constexpr std::uint64_t kMostBytes = std::uint64_t{32} << 20;
/// The linker's record counts against the limit on memory, and must not be what reaches it.
constexpr std::uint64_t kSharesOfMemory = 16;
constexpr std::size_t kBytesOfAnEvent = 256;

/// A module has no statements, so the transform's method stands for them.
Statement code_of(const plan::Derivation& derivation, std::size_t transform,
                  std::size_t statement) {
  if (derivation.module != nullptr) {
    const std::string& method = derivation.module->transforms[transform].method;
    return {module::place_of_method(*derivation.module, method).file_and_line(), method};
  }
  ASSERT(derivation.sqlite != nullptr);
  const sql::StatementText& text =
      derivation.sqlite->lambdas()[transform].statements[statement].text;
  return {text.locate().file_and_line(), abbreviate(text.text(), kLargestDocument)};
}

}  // namespace

EventLog::EventLog(const plan::Plan& plan, Graph& graph, std::uint64_t memory_limit)
    : plan_{plan},
      graph_{graph},
      linker_{plan, *this},
      most_bytes_{std::min(kMostBytes, memory_limit / kSharesOfMemory)} {}

bool EventLog::has_room() const {
  return events_.times.size() + emissions_waiting_ < kMostEvents && bytes_ < most_bytes_;
}

doc::Document EventLog::keep(const doc::Document& document) {
  doc::Document kept = clipped(document, kLargestDocument);
  bytes_ += kept.footprint();
  return kept;
}

std::size_t EventLog::count_event() {
  bytes_ += kBytesOfAnEvent;
  events_.times.push_back(now_);
  return events_.times.size() - 1;
}

void EventLog::stop() {
  linker_.stop_listening();
  stop_listening();
}

Document& EventLog::add_document(plan::CollectionId id, doc::Value content, const Origin& origin,
                                 Instant at) {
  doc::Builder key;
  key.begin_array();
  for (const doc::Extractor& part : plan_.collections[id].key) key.value(part.extract(content));
  key.end();
  return events_.documents.emplace_back(
      Document{count_event(), graph_.include(id), at, keep(key.finish()),
               keep(doc::without_uuid(content)), origin.describe()});
}

/// Of the last document.
Index EventLog::add_read(plan::DerivationId id, std::size_t transform, Instant at) {
  count_event();
  events_.reads.push_back({graph_.transform(id, transform), events_.documents.size() - 1, at});
  return events_.reads.size() - 1;
}

Index EventLog::add_window(plan::DerivationId id, Instant start, Instant end, doc::Value group) {
  events_.windows.push_back(
      {events_.times.size(), graph_.target(id), keep(doc::Document{group}), start, end});
  return events_.windows.size() - 1;
}

Outcome& EventLog::outcome_of(Index read) {
  std::optional<Outcome>& outcome = events_.reads[read].outcome;
  ASSERT(outcome);
  return *outcome;
}

Status EventLog::on(const sim::Published& published) {
  now_ = published.now;
  if (!first_sequence_) first_sequence_ = published.sequence;
  const bool is_listed = published.output ? list_output(published, published.output->derivation)
                                          : list_input(published);
  queueing_ = is_listed ? published.sequence : std::nullopt;
  if (!is_listed) events_.is_cut = true;
  return {};
}

bool EventLog::list_input(const sim::Published& published) {
  // Input comes between transactions, so no listed read still waits for its results.
  if (has_missed_a_read_) stop();
  if (events_.is_cut || !has_room() || events_.times.size() + reads_due_ >= kMostEvents)
    return false;
  add_document(published.collection, published.document, published.origin, now_);
  return true;
}

bool EventLog::list_output(const sim::Published& published, plan::DerivationId id) {
  // The linker has heard of it first, and kept it if it kept any of its parts.
  const explain::Record& record = linker_.record();
  if (std::exchange(outputs_seen_, record.outputs.size()) == record.outputs.size()) return false;
  const explain::Output& output = record.outputs.back();
  if (output.emissions.empty()) return false;
  emissions_waiting_ -= output.emissions.size();

  // Its windows are listed before it is, so that it refers only to earlier events.
  std::vector<Cause> causes;
  causes.reserve(output.emissions.size());
  for (const explain::Index emission : output.emissions) {
    causes.push_back(cause_of(id, record.emissions[emission]));
  }
  Document& document =
      add_document(published.collection, published.document, published.origin, now_);
  document.causes = std::move(causes);
  document.unlisted_causes = output.unlisted;
  return true;
}

Status EventLog::on(const sim::Queued& queued) {
  if (queued.sequence != queueing_) return {};
  const sim::ReadName name{queued.sequence, static_cast<std::uint32_t>(queued.derivation),
                           static_cast<std::uint32_t>(queued.transform)};
  reads_.emplace(name, add_read(queued.derivation, queued.transform, queued.due));
  if (queued.due == now_) ++reads_due_;
  return {};
}

bool EventLog::wants_read(const sim::Reading& reading) {
  if (has_missed_a_read_) return false;
  now_ = reading.now;
  const plan::Transform& transform =
      plan_.derivations[reading.derivation].transforms[reading.transform];
  const bool was_saved = !first_sequence_ || reading.sequence < *first_sequence_;
  if (was_saved && has_room()) {
    const engine::Message& message = reading.message;
    add_document(transform.source, message.document.root(), message.origin, message.published);
    reads_.emplace(reading.name(), add_read(reading.derivation, reading.transform, now_));
  }
  const auto listed = reads_.find(reading.name());
  if (listed == reads_.end() || bytes_ >= most_bytes_) {
    events_.is_cut = has_missed_a_read_ = true;
    return false;
  }
  if (!was_saved && transform.read_delay == Duration{0}) --reads_due_;
  events_.reads[listed->second].outcome = Outcome{events_.times.size()};
  begun_.push_back(listed->second);
  return true;
}

Status EventLog::on(const sim::Emitted& emitted) {
  // The linker has heard of it first, and kept it if there was room.
  const std::size_t emissions = linker_.record().emissions.size();
  if (std::exchange(emissions_seen_, emissions) < emissions) {
    ++emissions_waiting_;
  } else {
    events_.is_cut = true;
  }
  if (emitted.reading == nullptr || !emitted.reading->is_watched) return {};
  const auto listed = reads_.find(emitted.reading->name());
  if (listed != reads_.end() && events_.reads[listed->second].outcome) {
    ++outcome_of(listed->second).emitted;
  }
  return {};
}

Status EventLog::on(const sim::WindowClosed& closed) {
  now_ = closed.now;
  if (has_missed_a_read_ || !has_room()) {
    events_.is_cut = true;
    return {};
  }
  const Index index = add_window(closed.derivation, closed.start, closed.end, closed.group);
  count_event();
  events_.windows[index].closed_at = now_;
  closed_windows_[{closed.derivation, closed.start, closed.end, doc::to_json(closed.group)}] =
      index;
  return {};
}

Status EventLog::on(const sim::Committed& /*commit*/) {
  for (; committed_ < begun_.size(); ++committed_)
    outcome_of(begun_[committed_]).is_committed = true;
  return {};
}

Status EventLog::on(const sim::ClockMoved& move) {
  now_ = move.to;
  if (events_.is_cut) stop();
  return {};
}

Cause EventLog::cause_of(plan::DerivationId id, const explain::Emission& emission) {
  Cause cause;
  if (emission.read) cause.read = begun_[*emission.read];
  if (emission.read && (emission.statement || plan_.derivations[id].module != nullptr)) {
    const explain::Read& read = linker_.record().reads[*emission.read];
    cause.statement = statement_of(read, emission.statement.value_or(0));
  }
  if (!emission.window) return cause;
  const explain::Window& window = *emission.window;
  const auto closed =
      closed_windows_.find({id, window.start, window.end, doc::to_json(window.group.root())});
  const bool is_listed = window.is_closed && closed != closed_windows_.end();
  const Index index =
      is_listed ? closed->second : add_window(id, window.start, window.end, window.group.root());
  Window& listed = events_.windows[index];
  if (window.is_closed) listed.closed_at = now_;
  listed.rows.clear();
  for (const explain::Index row : window.rows) listed.rows.push_back(begun_[row]);
  cause.window = index;
  return cause;
}

Index EventLog::statement_of(const explain::Read& read, std::size_t statement) {
  const auto [known, is_new] = statements_.try_emplace(
      {graph_.transform(read.derivation, read.transform), statement}, events_.statements.size());
  if (is_new) {
    events_.statements.push_back(
        code_of(plan_.derivations[read.derivation], read.transform, statement));
  }
  return known->second;
}

Events EventLog::finish() && {
  const explain::Record& record = linker_.record();
  for (explain::Index index = 0; index < record.reads.size(); ++index) {
    const explain::Read& read = record.reads[index];
    Outcome& outcome = outcome_of(begun_[index]);
    outcome.shuffle_key = read.shuffle_key;
    if (read.previous) outcome.previous = begun_[*read.previous];
    outcome.changes = read.changes;
    outcome.state = read.state;
    outcome.is_late = read.is_late;
  }
  events_.states.assign(record.states.begin(), record.states.end());
  return std::move(events_);
}

}  // namespace flowsim::report
