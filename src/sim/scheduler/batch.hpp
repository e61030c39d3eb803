#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "sim/scheduler/shard_runner.hpp"

namespace flowsim::sim {

/// Numbers reads and commits from 1, in the order that the scheduler would have made them itself.
using Ticket = std::uint64_t;

/// Work for one shard, and what came of it.
struct Batch {
  /// A read, a commit, or a read and then a commit. A ticket of 0 stands for none.
  struct Task {
    Task(Ticket ticket, Reading&& read) : read_ticket{ticket}, reading{std::move(read)} {}

    Ticket read_ticket;
    Ticket commit_ticket = 0;
    /// Without a read, only its `now` is set.
    Reading reading;
  };
  struct Failure {
    Ticket ticket;
    Diagnostic cause;
  };

  /// Running them leaves their documents here, since those are quicker to free on the thread that
  /// made them.
  std::vector<Task> tasks;
  TransactionOutput output;
  /// For each commit, how many of those documents are its own.
  std::vector<std::size_t> commit_sizes;
  /// How many were emitted, before combining.
  std::uint32_t emitted = 0;
  /// The first. Later tasks may have run, but have no output.
  std::optional<Failure> failure;
};

/// Runs one batch. Meanwhile its shard tells observers nothing and touches nothing that the
/// simulation changes, so this may be on any thread.
///
/// SQL that works on large tables drives all else out of the cache, and checking one document after
/// each read takes far longer than checking many in a row. So the engine runs ahead, and
/// what it emits is *held* until there is enough to *catch up* on.
class BatchRunner {
 public:
  /// The shard's engine must answer at once, and have no timers.
  BatchRunner(ShardRunner& shard, Audience& nobody, Batch& batch);
  BatchRunner(const BatchRunner&) = delete;
  BatchRunner& operator=(const BatchRunner&) = delete;
  ~BatchRunner();

  void run();

  /// These two are how the shard answers its engine meanwhile.
  Instant now() const { return batch_.tasks[running_].reading.now; }
  Status take(const engine::Maker& maker, doc::Value document);

 private:
  struct Held {
    std::size_t task;
    std::size_t statement;
  };

  /// These give false once the batch has failed.
  bool run_engine(const Batch::Task& task);
  /// Does all that is left of the tasks before the running one, and takes the running one's output.
  bool catch_up();
  bool accept_held(const Batch::Task& task, std::size_t& next_held, const char*& next_document);
  bool hand_over(const Batch::Task& task);
  bool fail_read(const Batch::Task& task, Diagnostic&& cause);
  bool fail_commit(const Batch::Task& task, Diagnostic&& cause);

  ShardRunner& shard_;
  Batch& batch_;
  MemoryMeter::Binding metered_;
  /// The task that the engine is at, and the id of its latest read.
  std::size_t running_ = 0;
  engine::ReadId engine_read_;
  /// The tasks before this one are over. The shard has turned to its read if `has_turned_`.
  std::size_t caught_up_ = 0;
  bool has_turned_ = false;
  std::vector<Held> held_;
  /// Packed, end to end.
  std::string held_documents_;
};

}  // namespace flowsim::sim
