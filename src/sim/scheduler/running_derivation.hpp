#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "data/doc/builder.hpp"
#include "sim/scheduler/clock.hpp"
#include "sim/scheduler/field_watch.hpp"
#include "sim/scheduler/options.hpp"

namespace flowsim::sim {

/// A running derivation: its shards, each with an engine and the output of the open transaction.
/// A failure says which derivation and transform it was, when, and for which input.
class Task final : private engine::Host {
 public:
  /// Borrows all of its arguments.
  Task(const plan::Plan& plan, plan::DerivationId id, const Options& options, const Clock& clock,
       FieldWatch& fields);

  Status read(std::size_t transform, const engine::Message& message);
  /// Ends the transaction, and appends its output.
  Status commit(std::vector<schema::Combined>& output);

  /// These two begin a transaction, as `read` does.
  Status fire_timers();
  Status drain();
  std::optional<Instant> next_timer() const { return next_timer_; }
  bool holds_results() const;
  void report_windows(Diagnostics& notes, bool clock_stood_still) const;

  std::uint32_t shard_count() const { return static_cast<std::uint32_t>(shards_.size()); }
  /// The shard that owns a shuffle key, given as an array.
  std::uint32_t shard_owning(doc::Value key) const;
  /// Opens it if this is its first use.
  Result<engine::Engine*> engine(std::uint32_t shard);
  /// Saves each open engine and opens it again.
  Status restart();
  /// Puts a saved engine in a shard's place.
  Status resume(std::uint32_t shard, std::string_view saved);

  /// How many documents it has read, and how many of those were dealt out for want of a key.
  std::uint64_t reads() const { return reads_; }
  std::uint64_t& dealt() { return dealt_; }

 private:
  struct Shard {
    std::unique_ptr<engine::Engine> engine;
    std::optional<schema::Combiner> combiner;
    bool in_transaction = false;
  };

  Instant now() const override { return clock_.now(); }
  Status emit(doc::Value document) override;
  bool watches_statements() const override { return !read_observers_.empty(); }
  void statement_ran(const engine::StatementRun& run) override { statements_.push_back(run); }
  Status dropped_late_row() override;
  void windowed_by_clock(const Location& where) override { clock_window_ = &where; }

  std::uint32_t route(const plan::Transform& transform, doc::Value document);
  /// Makes a shard the one that `emit` writes to.
  Result<engine::Engine*> enter(std::uint32_t shard);
  Status hand_random_to(std::uint32_t shard);
  Status read_observed(engine::Engine& engine, const Read& read);
  Status commit_shard(std::uint32_t shard, std::vector<schema::Combined>& output);
  void order_publication();
  void find_next_timer();
  Status explained(Status status, std::string_view document = "the document") const;

  plan::DerivationId id_;
  const plan::Derivation& derivation_;
  const collection::Collection& collection_;
  const Options& options_;
  const Clock& clock_;
  std::vector<Observer*> read_observers_;
  std::vector<FieldWatch::Reader> field_readers_;

  std::vector<Shard> shards_;
  std::vector<std::uint32_t> in_transaction_;
  std::optional<Instant> next_timer_;
  std::uint64_t reads_ = 0;
  std::uint64_t dealt_ = 0;
  std::uint32_t random_holder_ = 0;

  std::uint64_t late_rows_ = 0;
  Origin first_late_row_;
  const Location* clock_window_ = nullptr;
  /// The open transaction's output, for a collection that has no key to combine by.
  std::vector<schema::Combined> unkeyed_;
  MemoryAccount unkeyed_memory_;

  /// What is running, or last ran.
  std::uint32_t shard_ = 0;
  const plan::Transform* transform_ = nullptr;
  schema::Provenance cause_;
  /// The documents of this transaction that observers have not heard of.
  std::uint64_t emitted_ = 0;
  std::vector<engine::StatementRun> statements_;

  doc::Builder builder_;
  std::string packed_key_;
};

}  // namespace flowsim::sim
