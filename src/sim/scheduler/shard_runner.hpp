#pragma once

#include <chrono>
#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "data/doc/builder.hpp"
#include "sim/scheduler/clock.hpp"
#include "sim/scheduler/options.hpp"

namespace flowsim::sim {

/// What every part of one simulation borrows from it.
struct RunContext {
  const plan::Plan& plan;
  const Options& options;
  const Clock& clock;
  Audience& audience;
};

/// What a transaction gave, over all the shards that took part.
struct TransactionOutput {
  std::vector<schema::Combined> documents;
  /// How many were emitted, before combining, that no read prompted.
  std::uint64_t unprompted = 0;

  void clear() {
    documents.clear();
    unprompted = 0;
  }
};

class BatchRunner;

/// One shard: its engine, and the host that the engine answers to. It follows each answer back to
/// its read, checks and combines the output, and adds to a failure which derivation and transform
/// it was, when, and for which input. Its scratch space and its count of memory are its own.
class ShardRunner final : private engine::Host {
 public:
  /// Borrows `context`, the derivation's `group` if it has one, and its count of `emissions`, by
  /// which all its shards number their output.
  ShardRunner(const RunContext& context, plan::DerivationId id, engine::ShardGroup* group,
              std::uint32_t shard, std::uint32_t shard_count, std::uint32_t& emissions);
  ShardRunner(const ShardRunner&) = delete;
  ShardRunner& operator=(const ShardRunner&) = delete;
  ~ShardRunner() override;

  /// Opens the engine afresh, and runs any seed in the options. Everything from `restart` down
  /// needs an open engine.
  Status open();
  /// Opens it from what `save_to` wrote, in place of any earlier one.
  Status resume(const OpenFile& saved);
  /// Saves it and opens it again.
  Status restart();
  bool is_open() const { return engine_ != nullptr; }

  /// Each of these three begins a transaction, if none is open.
  Status read(Reading&& reading);
  Status fire_timer();
  Status drain();
  /// If this shard has read nothing in the transaction, what it emits descends from `last_read`.
  Status commit(const schema::Provenance& last_read);
  /// Appends the output of the oldest commit that has not been collected. Unless the engine answers
  /// late, call it before the next transaction begins.
  Status collect(TransactionOutput& output);

  /// What a batch emitted has no numbers, but later output is numbered as if it had.
  void skip_emissions(std::uint32_t count) { emissions_ += count; }
  std::int64_t memory_used() const { return meter_.used(); }

  std::optional<Instant> next_timer() const { return engine_->next_timer(); }
  bool holds_results() const { return engine_->holds_results(); }
  Random* random() { return engine_->random(); }
  void report_windows(Diagnostics& notes, bool clock_stood_still) const;

  /// These four are for between transactions, with every commit collected.
  Result<std::string> save();
  Status save_to(OpenFile& file);
  Result<sql::Database*> state();
  Status seed(const sql::Script& script, Instant at);

 private:
  friend class BatchRunner;
  /// What a failure calls the document that it leads back to.
  static constexpr std::string_view kOfRead = "the document";
  static constexpr std::string_view kOfCommit = "its last document";

  using WallClock = std::chrono::steady_clock;
  /// Where a late engine's transaction ended.
  struct Commit {
    engine::ReadId last_read;
    Instant at;
    /// Of the last read on any shard.
    schema::Provenance provenance;
    std::vector<ReadName> watched;
  };

  Instant now() const override;
  Status emit_by(const engine::Maker& maker, std::optional<engine::ReadId> cause,
                 doc::Value document) override;
  void blame(engine::ReadId read) override;
  bool watches_statements() const override { return is_answering_; }
  Status statement_ran(engine::ReadId read, const engine::StatementRun& run) override;
  Status rows_captured(engine::ReadId read, const sql::RowChanges& changes) override;
  Status tables_grew(engine::ReadId read, std::span<const sql::TableGrowth> tables) override;
  Status logged(const engine::Log& log) override;
  Status state_updated(doc::Value update) override;
  Status row_windowed(engine::ReadId read, const engine::WindowedRow& row) override;
  Status dropped_late_row(engine::ReadId read, FunctionRef<Origin()> find_mover) override;
  Status window_closed(Instant start, Instant end, doc::Value group) override;
  void windowed_by_clock(const Location& where) override { clock_window_ = &where; }
  void warn(const Diagnostics& warnings) override { warnings_.add(warnings); }

  Status open_engine(std::string_view saved, const OpenFile* saved_file);
  Status read_now(Reading&& reading);
  void read_later(Reading&& reading);
  engine::ReadId last_read_given() const { return current_id_ + unanswered_.size(); }
  void hold_failure(Status status);
  Status collect_answers(const Commit& commit);
  Status collect_watched(const Commit& commit);
  Result<doc::Document> late_state();
  Status turn_to(engine::ReadId read);
  /// To a read of a batch, which nobody observes.
  void turn_to(const Reading& reading);
  void begin_answer(Reading&& reading);
  Status finish_answer();
  Status accept(const engine::Maker& maker, std::optional<engine::ReadId> cause,
                doc::Value document);
  Status combine(doc::Value document, const schema::Provenance& provenance);
  Status hand_over(TransactionOutput& output);
  Status explained(Status status, Instant at, std::string_view document = kOfRead) const {
    if (!status) explain(status.error(), at, document);
    return status;
  }
  [[gnu::cold]] void explain(Diagnostic& fault, Instant at, std::string_view document) const;

  const RunContext& context_;
  plan::DerivationId id_;
  const plan::Derivation& derivation_;
  const collection::Collection& collection_;
  engine::Traits traits_;
  engine::ShardGroup* group_;
  std::uint32_t shard_;
  std::uint32_t shard_count_;
  std::uint32_t& emissions_;
  Audience* audience_;
  /// Set while that runs it.
  BatchRunner* batch_ = nullptr;

  /// Bound whenever the engine or the output may allocate or free.
  MemoryMeter meter_;
  std::unique_ptr<engine::Engine> engine_;

  /// The read that the engine is answering, or last answered, and its id: 0 before the first.
  Reading current_;
  engine::ReadId current_id_ = 0;
  /// What observers are told of it once it is over.
  bool is_answering_ = false;
  std::uint64_t emitted_ = 0;
  std::vector<engine::StatementRun> statements_;
  WallClock::time_point began_;

  /// What a late engine has been given after `current_`.
  std::deque<Reading> unanswered_;
  std::deque<Commit> uncollected_;
  /// Those reads of its open transaction that are watched.
  std::vector<ReadName> watched_;
  /// A late engine's failure, and the last read that it had been given. It waits until that read's
  /// transaction is collected, so the error reported does not depend on how far ahead the run was.
  std::optional<std::pair<Diagnostic, engine::ReadId>> held_failure_;

  /// The output of the transaction being answered.
  std::optional<schema::Combiner> combiner_;
  /// The same, for a collection that has no key to combine by.
  std::vector<schema::Combined> unkeyed_;
  MemoryAccount unkeyed_memory_;
  std::uint64_t unprompted_ = 0;
  doc::Builder builder_;

  std::uint64_t late_rows_ = 0;
  Origin first_late_row_;
  /// The row that moved the watermark past that one.
  Origin first_late_mover_;
  const Location* clock_window_ = nullptr;
  Diagnostics warnings_;
};

}  // namespace flowsim::sim
