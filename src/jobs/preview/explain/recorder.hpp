#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <utility>

#include "base/limits.hpp"
#include "data/doc/builder.hpp"
#include "jobs/preview/explain/record.hpp"
#include "sim/scheduler/events.hpp"

namespace flowsim::explain {

/// Chooses what goes into a `Record`.
class Focus {
 public:
  virtual ~Focus() = default;

  /// Asked once for each read, as it begins. Whatever a recorded read emits is recorded too.
  virtual bool wants_read(const sim::Reading& reading) = 0;
  /// Asked for each document that no recorded read emitted. One that no read prompted is then
  /// recorded, and any other is counted among its output's `unlisted`.
  virtual bool wants_output(const sim::OutputName& output) = 0;

  /// It wants nothing that happens before the document with this number is published.
  virtual std::uint64_t first_sequence() const { return 0; }
  /// Once this is false, what a recorded read emits is left out too.
  virtual bool has_room() const { return true; }
  /// What to record of a document, a row or a state, which may be a smaller stand-in for it.
  virtual doc::Document keep(const doc::Document& document) { return document; }
};

/// Links the events of a simulation into a `Record`. What is out of focus costs it next to nothing,
/// and it lets commits stay in flight. The record counts against the limit on memory.
class Recorder final : public sim::Listener<sim::ReadBegan, sim::RowsCaptured, sim::RowWindowed,
                                            sim::Emitted, sim::StateCaptured, sim::Published> {
 public:
  /// Borrows both.
  Recorder(const plan::Plan& plan, Focus& focus) : plan_{plan}, focus_{focus} {}

  bool allows_commits_in_flight() const override { return true; }
  std::uint64_t first_sequence() const override { return focus_.first_sequence(); }
  const Record& record() const { return record_; }

 private:
  /// A shuffle key or a window's group, in one derivation.
  using Group = std::pair<plan::DerivationId, doc::Document>;
  struct GroupOrder {
    bool operator()(const Group& a, const Group& b) const;
  };
  struct Row {
    Index read;
    Instant too_late_until;
  };

  Status on(const sim::ReadBegan& began) override;
  Status on(const sim::RowsCaptured& captured) override;
  Status on(const sim::RowWindowed& windowed) override;
  Status on(const sim::Emitted& emitted) override;
  Status on(const sim::StateCaptured& captured) override;
  Status on(const sim::Published& published) override;

  std::optional<Index> find(const sim::Reading& reading) const;
  doc::Document extract(const doc::Key& key, doc::Value document);
  Window with_rows(plan::DerivationId derivation, const engine::Window& window) const;

  const plan::Plan& plan_;
  Focus& focus_;
  Record record_;
  MemoryAccount memory_;

  std::map<sim::ReadName, Index> reads_;
  std::map<Group, Index, GroupOrder> latest_reads_;
  /// Each group's rows, by their own time.
  std::map<Group, std::multimap<Instant, Row>, GroupOrder> rows_;
  /// What has been emitted, and awaits its commit.
  std::map<sim::OutputName, Output> unpublished_;
  /// By the number that each was published under.
  std::unordered_map<std::uint64_t, Index> outputs_;
  doc::Builder builder_;
};

}  // namespace flowsim::explain
