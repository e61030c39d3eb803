#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "data/schema/reduce/combiner.hpp"
#include "data/schema/validate/validator.hpp"
#include "sim/scheduler/clock.hpp"
#include "sim/scheduler/options.hpp"
#include "sim/scheduler/read_queues.hpp"

namespace flowsim::sim {

/// Stamps documents, and queues a read of each for every transform that selects it.
class Publisher {
 public:
  /// Borrows all of its arguments.
  Publisher(const plan::Plan& plan, const Clock& clock, ReadOrder order, Audience& audience,
            ReadQueues& queues);

  /// One document from outside, already checked. It has the UUID placeholder, or else a UUID of
  /// its own, whose time is `own_stamp`.
  Status publish(plan::CollectionId id, doc::Value document, const Origin& origin,
                 const std::optional<Instant>& own_stamp);
  /// The output of a transaction that was committed `at`. That is now, unless nothing reads it.
  /// Without a `writer`, the transaction comes from outside.
  Status publish(plan::CollectionId id, std::span<const schema::Combined> documents, Instant at,
                 std::optional<plan::DerivationId> writer);
  /// Queues a read that a saved run had pending. They must come in the order of publication.
  Status requeue(ReadQueue& queue, PendingRead read);

  /// The number that the next document will have.
  std::uint64_t next_sequence() const { return sequence_; }
  /// For each collection, its latest stamp.
  const std::vector<std::optional<Instant>>& stamps() const { return stamps_; }
  /// How many documents it has stamped. Those of a saved run do not count.
  std::uint64_t count(plan::CollectionId id) const { return counts_[id]; }
  /// Numbers and stamps documents from where a saved run stopped.
  void restore(std::uint64_t next_sequence, std::vector<std::optional<Instant>> stamps);
  /// A transform whose `notBefore` or `notAfter` was ignored, as the clock's start was not set.
  const plan::Transform* ignored_time_bounds() const { return ignored_time_bounds_; }

 private:
  Instant next_stamp(plan::CollectionId id, Instant at);
  Status check_readable(plan::CollectionId id, const engine::Message& message);
  Status check_partitions(plan::CollectionId id, const schema::Combined& written) const;
  Status deliver_by_partition(plan::CollectionId id, std::span<const schema::Combined> documents,
                              std::optional<plan::DerivationId> writer);
  Status deliver(plan::CollectionId id, doc::Value unstamped, engine::Message&& message,
                 const std::optional<OutputName>& output);
  bool is_selected(const plan::Transform& transform, doc::Value document);

  const plan::Plan& plan_;
  const Clock& clock_;
  ReadOrder order_;
  Audience& audience_;
  ReadQueues& queues_;
  std::vector<std::optional<Instant>> stamps_;
  std::vector<std::uint64_t> counts_;
  std::map<plan::CollectionId, schema::Validator> read_validators_;
  std::vector<engine::Message> stamped_;
  std::uint64_t batch_ = 0;
  std::uint64_t sequence_ = 0;
  const plan::Transform* ignored_time_bounds_ = nullptr;
};

}  // namespace flowsim::sim
