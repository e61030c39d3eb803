#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "jobs/preview/explain/recorder.hpp"
#include "jobs/preview/report/graph.hpp"
#include "jobs/preview/report/recording.hpp"
#include "sim/scheduler/events.hpp"

namespace flowsim::report {

/// Lists the first events of a run, and then stops listening, so that the rest costs nothing.
///
/// The links from an output back to its causes come from the recorder that `--explain` uses, which
/// this class steers as its focus. To those it adds what only a timeline needs: input that nothing
/// read, reads that are still waiting, and windows that gave no result.
///
/// A transaction may hold a million documents, all published before the first is read. So a read
/// is counted when it is queued, room is held for its output, and once the list is full the log
/// goes on listening until the transaction ends. The listed input then has its results too.
class EventLog final : public sim::Listener<sim::Published, sim::Queued, sim::Emitted,
                                            sim::WindowClosed, sim::Committed, sim::ClockMoved>,
                       private explain::Focus {
 public:
  /// Borrows both. It takes no more than a small share of `memory_limit`.
  EventLog(const plan::Plan& plan, Graph& graph, std::uint64_t memory_limit);

  /// Must hear each event before this does.
  sim::Observer& linker() { return linker_; }
  Events finish() &&;

 private:
  /// A derivation, the bounds of a window, and its group as JSON.
  using WindowName = std::tuple<plan::DerivationId, Instant, Instant, std::string>;

  bool wants_read(const sim::Reading& reading) override;
  bool wants_output(const sim::OutputName& /*output*/) override { return !has_missed_a_read_; }
  bool has_room() const override;
  doc::Document keep(const doc::Document& document) override;

  Status on(const sim::Published& published) override;
  Status on(const sim::Queued& queued) override;
  Status on(const sim::Emitted& emitted) override;
  Status on(const sim::WindowClosed& closed) override;
  Status on(const sim::Committed& commit) override;
  Status on(const sim::ClockMoved& move) override;

  /// These two give whether they listed it.
  bool list_input(const sim::Published& published);
  bool list_output(const sim::Published& published, plan::DerivationId id);
  std::size_t count_event();
  Document& add_document(plan::CollectionId id, doc::Value content, const Origin& origin,
                         Instant at);
  Index add_read(plan::DerivationId id, std::size_t transform, Instant at);
  Index add_window(plan::DerivationId id, Instant start, Instant end, doc::Value group);
  Cause cause_of(plan::DerivationId id, const explain::Emission& emission);
  Index statement_of(const explain::Read& read, std::size_t statement);
  Outcome& outcome_of(Index read);
  void stop();

  const plan::Plan& plan_;
  Graph& graph_;
  explain::Recorder linker_;
  Events events_;
  Instant now_;

  std::size_t bytes_ = 0;
  std::size_t most_bytes_;
  /// Listed reads that are due, and listed emissions that await their commit. Each may yet be an
  /// output.
  std::size_t reads_due_ = 0;
  std::size_t emissions_waiting_ = 0;
  /// No later read is then listed as run, since it would seem to follow the wrong one.
  bool has_missed_a_read_ = false;
  /// The number of the last listed document, while the reads of it are being queued.
  std::optional<std::uint64_t> queueing_;
  /// The number of the first document published. A lower one comes from a saved run.
  std::optional<std::uint64_t> first_sequence_;

  std::map<sim::ReadName, Index> reads_;
  /// For each read in the linker's record, its place in `events_`.
  std::vector<Index> begun_;
  /// How many of those are committed, and how many of its emissions and outputs have been heard of.
  std::size_t committed_ = 0;
  std::size_t emissions_seen_ = 0;
  std::size_t outputs_seen_ = 0;
  std::map<WindowName, Index> closed_windows_;
  /// By transform and position in its lambda.
  std::map<std::pair<Index, std::size_t>, Index> statements_;
};

}  // namespace flowsim::report
