#include "sim/scheduler/publisher.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "data/doc/stamp.hpp"

namespace flowsim::sim {

Publisher::Publisher(const plan::Plan& plan, const Clock& clock, ReadOrder order,
                     ReadQueues& queues)
    : plan_{plan},
      clock_{clock},
      order_{order},
      queues_{queues},
      stamps_(plan.collections.size()) {}

Instant Publisher::next_stamp(plan::CollectionId id) {
  std::optional<Instant>& last = stamps_[id];
  last = last ? std::max(clock_.now(), *last + Duration{1}) : clock_.now();
  return *last;
}

Status Publisher::publish(plan::CollectionId id, doc::Value document, const Origin& origin,
                          std::optional<Instant> own_stamp) {
  const Instant stamp = next_stamp(id);
  if (own_stamp) return deliver(id, {doc::Document{document}, clock_.now(), *own_stamp, origin});
  return deliver(id, {doc::with_stamp(document, stamp), clock_.now(), stamp, origin});
}

Status Publisher::publish(plan::CollectionId id, std::span<const schema::Combined> documents) {
  const bool is_read = !queues_.readers_of(id).empty();
  stamped_.clear();
  for (const auto& [document, provenance, deleted] : documents) {
    const Instant stamp = next_stamp(id);
    if (!is_read) continue;
    stamped_.push_back({doc::with_stamp(document.root(), stamp), clock_.now(), stamp,
                        provenance.origin, provenance.depth});
    TRY(check_readable(id, stamped_.back()));
  }
  if (order_ == ReadOrder::Test) return deliver_by_partition(id);
  for (engine::Message& message : stamped_) TRY(deliver(id, std::move(message)));
  return {};
}

// What passed the write schema may still fail the read schema, and would stop its readers.
Status Publisher::check_readable(plan::CollectionId id, const engine::Message& message) {
  const collection::Collection& collection = plan_.collections[id];
  if (!collection.has_two_schemas()) return {};
  auto& validator = read_validators_.try_emplace(id, *collection.read_schema).first->second;
  Status valid = validator.validate(message.document.root());
  if (valid) return valid;
  valid.error().where = collection.read_schema->where();
  return std::move(valid.error())
      .with_detail(fmt::format("reading {}, at {}", collection.name, format_instant(clock_.now())))
      .with_detail("the document comes from " + message.origin.describe());
}

Status Publisher::deliver_by_partition(plan::CollectionId id) {
  std::map<std::string, std::vector<engine::Message*>> partitions;
  for (engine::Message& message : stamped_) {
    partitions[partition_name(plan_.collections[id], message.document.root())].push_back(&message);
  }
  for (const auto& [name, messages] : partitions) {
    ++batch_;
    for (engine::Message* message : messages) TRY(deliver(id, std::move(*message)));
  }
  return {};
}

Status Publisher::deliver(plan::CollectionId id, engine::Message message) {
  const std::vector<ReadQueue*>& readers = queues_.readers_of(id);
  const std::uint64_t sequence = sequence_++;
  const Origin origin = message.origin;
  for (ReadQueue* queue : readers) {
    // NOLINTBEGIN(bugprone-use-after-move): only the last reader takes the message.
    if (!is_selected(*queue->transform, message.document.root())) continue;
    PendingRead read{queue == readers.back() ? std::move(message) : message, batch_, sequence};
    // NOLINTEND(bugprone-use-after-move)
    if (Status queued = queues_.push(*queue, std::move(read)); !queued) {
      queued.error().where = origin.location();
      return queued;
    }
  }
  return {};
}

Status Publisher::requeue(ReadQueue& queue, PendingRead read) {
  sequence_ = std::max(sequence_, read.sequence + 1);
  return queues_.push(queue, std::move(read));
}

bool Publisher::is_selected(const plan::Transform& transform, doc::Value document) {
  if (transform.not_before || transform.not_after) {
    if (!clock_.state().start_was_set) {
      ignored_time_bounds_ = &transform;
    } else if (clock_.now() < transform.not_before.value_or(Instant::min()) ||
               clock_.now() >= transform.not_after.value_or(Instant::max())) {
      return false;
    }
  }
  return transform.selector.selects_all() || transform.selector.selects(document);
}

}  // namespace flowsim::sim
