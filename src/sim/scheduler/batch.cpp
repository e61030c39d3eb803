#include "sim/scheduler/batch.hpp"

#include "base/prefetch.hpp"

namespace flowsim::sim {
namespace {

/// Held documents do not count against --max-memory.
constexpr std::size_t kMostHeldBytes = std::size_t{16} << 10;
/// Tasks come from another core, so their documents are fetched this far ahead.
constexpr std::size_t kTasksAhead = 4;

}  // namespace

BatchRunner::BatchRunner(ShardRunner& shard, Audience& nobody, Batch& batch)
    : shard_{shard}, batch_{batch}, metered_{shard.meter_}, engine_read_{shard.current_id_} {
  ASSERT(!shard.traits_.answers_late && !shard.traits_.has_timers);
  shard.audience_ = &nobody;
  shard.batch_ = this;
}

BatchRunner::~BatchRunner() {
  shard_.audience_ = &shard_.context_.audience;
  shard_.batch_ = nullptr;
}

void BatchRunner::run() {
  const std::vector<Batch::Task>& tasks = batch_.tasks;
  for (; running_ < tasks.size(); ++running_) {
    prefetch<sizeof(Batch::Task)>(&tasks[running_] + 2 * kTasksAhead);
    if (running_ + kTasksAhead < tasks.size())
      tasks[running_ + kTasksAhead].reading.message.document.prefetch();
    if (!run_engine(tasks[running_])) return;
  }
  catch_up();
}

// Held output came first, and so its failure is reported before the engine's.
bool BatchRunner::run_engine(const Batch::Task& task) {
  engine::Engine& engine = *shard_.engine_;
  if (task.read_ticket > 0) {
    Status read =
        engine.read({++engine_read_, task.reading.transform, task.reading.message}, shard_);
    if (!read) return catch_up() && fail_read(task, std::move(read.error()));
  }
  if (task.commit_ticket == 0) return true;
  Status committed = engine.commit(shard_);
  return committed || (catch_up() && fail_commit(task, std::move(committed.error())));
}

Status BatchRunner::take(const engine::Maker& maker, doc::Value document) {
  ++batch_.emitted;
  const std::string_view packed = document.packed();
  if (maker.statement && held_documents_.size() + packed.size() <= kMostHeldBytes) {
    held_.push_back({running_, *maker.statement});
    held_documents_.append(packed);
    return {};
  }
  // Any failure stops the engine. The batch keeps its own, to which the engine adds nothing.
  if (!catch_up()) return Diagnostic{};
  return shard_.accept(maker, shard_.current_id_, document);
}

bool BatchRunner::catch_up() {
  if (batch_.failure) return false;
  std::size_t next_held = 0;
  const char* next_document = held_documents_.data();
  for (; caught_up_ < batch_.tasks.size(); ++caught_up_, has_turned_ = false) {
    const Batch::Task& task = batch_.tasks[caught_up_];
    if (task.read_ticket > 0 && !std::exchange(has_turned_, true)) shard_.turn_to(task.reading);
    if (!accept_held(task, next_held, next_document)) return false;
    if (caught_up_ == running_) break;
    if (task.commit_ticket > 0 && !hand_over(task)) return false;
  }
  ASSERT(next_held == held_.size());
  held_.clear();
  held_documents_.clear();
  return true;
}

bool BatchRunner::accept_held(const Batch::Task& task, std::size_t& next_held,
                              const char*& next_document) {
  for (; next_held < held_.size() && held_[next_held].task == caught_up_; ++next_held) {
    const doc::Value document{next_document};
    next_document += document.packed().size();
    const std::size_t statement = held_[next_held].statement;
    Status accepted = shard_.accept({.statement = statement}, shard_.current_id_, document);
    if (accepted) continue;
    const Reading& reading = task.reading;
    shard_.engine_->blame_statement(reading.transform, statement, reading.message,
                                    accepted.error());
    return fail_read(task, std::move(accepted.error()));
  }
  return true;
}

bool BatchRunner::hand_over(const Batch::Task& task) {
  const std::size_t before = batch_.output.documents.size();
  Status handed = shard_.hand_over(batch_.output);
  if (!handed) return fail_commit(task, std::move(handed.error()));
  batch_.commit_sizes.push_back(batch_.output.documents.size() - before);
  return true;
}

bool BatchRunner::fail_read(const Batch::Task& task, Diagnostic&& cause) {
  shard_.explain(cause, task.reading.now, ShardRunner::kOfRead);
  batch_.failure = {task.read_ticket, std::move(cause)};
  return false;
}

bool BatchRunner::fail_commit(const Batch::Task& task, Diagnostic&& cause) {
  shard_.explain(cause, task.reading.now, ShardRunner::kOfCommit);
  batch_.failure = {task.commit_ticket, std::move(cause)};
  return false;
}

}  // namespace flowsim::sim
