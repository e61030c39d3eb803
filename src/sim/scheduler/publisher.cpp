#include "sim/scheduler/publisher.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "data/doc/stamp.hpp"

namespace flowsim::sim {
namespace {

std::optional<OutputName> output_name(std::optional<plan::DerivationId> writer,
                                      const schema::Combined& written) {
  if (!writer) return std::nullopt;
  return OutputName{static_cast<std::uint32_t>(*writer), written.provenance.number};
}

}  // namespace

Publisher::Publisher(const plan::Plan& plan, const Clock& clock, ReadOrder order,
                     Audience& audience, ReadQueues& queues)
    : plan_{plan},
      clock_{clock},
      order_{order},
      audience_{audience},
      queues_{queues},
      stamps_(plan.collections.size()),
      counts_(plan.collections.size()) {}

void Publisher::restore(std::uint64_t next_sequence, std::vector<std::optional<Instant>> stamps) {
  ASSERT(sequence_ == 0 && stamps.size() == stamps_.size());
  sequence_ = next_sequence;
  audience_.reach(sequence_);
  stamps_ = std::move(stamps);
}

// UUIDs must differ, so documents of one instant are stamped a microsecond apart.
Instant Publisher::next_stamp(plan::CollectionId id, Instant at) {
  ++counts_[id];
  std::optional<Instant>& last = stamps_[id];
  last = last ? std::max(at, *last + Duration{1}) : at;
  return *last;
}

Status Publisher::publish(plan::CollectionId id, doc::Value document, const Origin& origin,
                          const std::optional<Instant>& own_stamp) {
  const Instant now = clock_.now();
  const Instant stamp = next_stamp(id, now);
  doc::Document stamped = own_stamp ? doc::Document{document} : doc::with_stamp(document, stamp);
  return deliver(id, document, {std::move(stamped), now, own_stamp.value_or(stamp), origin}, {});
}

Status Publisher::publish(plan::CollectionId id, std::span<const schema::Combined> documents,
                          Instant at, std::optional<plan::DerivationId> writer) {
  for (const schema::Combined& written : documents) TRY(check_partitions(id, written));
  if (queues_.readers_of(id).empty()) {
    // Stamping would copy each document for nobody, so only the count of stamps moves on.
    for (const schema::Combined& one : documents) {
      next_stamp(id, at);
      if (!audience_.wants<Published>()) continue;
      TRY(audience_.tell(Published{id, one.document.root(), one.provenance.origin, at, std::nullopt,
                                   output_name(writer, one)}));
    }
    return {};
  }
  ASSERT(at == clock_.now());
  stamped_.clear();
  for (const auto& [document, provenance, deleted] : documents) {
    const Instant stamp = next_stamp(id, at);
    stamped_.push_back(
        {doc::with_stamp(document.root(), stamp), at, stamp, provenance.origin, provenance.depth});
    TRY(check_readable(id, stamped_.back()));
  }
  if (order_ == ReadOrder::Test) return deliver_by_partition(id, documents, writer);
  for (std::size_t index = 0; index < documents.size(); ++index) {
    TRY(deliver(id, documents[index].document.root(), std::move(stamped_[index]),
                output_name(writer, documents[index])));
  }
  return {};
}

Status Publisher::check_partitions(plan::CollectionId id, const schema::Combined& written) const {
  Status sound = collection::check_partitions(plan_.collections[id], written.document.root());
  if (sound) return sound;
  const Origin& origin = written.provenance.origin;
  sound.error().where = origin.location();
  return std::move(sound.error()).with_detail("the document comes from " + origin.describe());
}

// What passed the write schema may still fail when it is read, and would stop its readers: the read
// schema may be another, redaction comes after the writer's check, and so does the UUID of a
// document that a test ingests.
Status Publisher::check_readable(plan::CollectionId id, const engine::Message& message) {
  const collection::Collection& collection = plan_.collections[id];
  if (!collection.is_defined()) return {};
  const bool is_derived = message.depth > 0;
  if (is_derived && !collection.has_two_schemas() && !collection.write_schema->has_redact()) {
    return {};
  }
  const auto reads_it = [&](const ReadQueue* queue) {
    return is_selected(*queue->transform, message.document.root());
  };
  if (std::ranges::none_of(queues_.readers_of(id), reads_it)) return {};
  auto& validator = read_validators_.try_emplace(id, *collection.read_schema).first->second;
  Status valid = validator.validate(message.document.root());
  if (valid) return valid;
  valid.error().where = collection.read_schema->where();
  return std::move(valid.error())
      .with_detail(fmt::format("reading {}, at {}", collection.name, format_instant(clock_.now())))
      .with_detail("the document comes from " + message.origin.describe());
}

// Flow writes each partition to a journal of its own, and its test runner reads them by name.
Status Publisher::deliver_by_partition(plan::CollectionId id,
                                       std::span<const schema::Combined> documents,
                                       std::optional<plan::DerivationId> writer) {
  std::map<std::string, std::vector<std::size_t>> partitions;
  for (std::size_t index = 0; index < stamped_.size(); ++index) {
    const doc::Value document = stamped_[index].document.root();
    partitions[partition_name(plan_.collections[id], document)].push_back(index);
  }
  for (const auto& [name, indexes] : partitions) {
    ++batch_;
    for (const std::size_t index : indexes) {
      TRY(deliver(id, documents[index].document.root(), std::move(stamped_[index]),
                  output_name(writer, documents[index])));
    }
  }
  return {};
}

Status Publisher::deliver(plan::CollectionId id, doc::Value unstamped, engine::Message&& message,
                          const std::optional<OutputName>& output) {
  const std::vector<ReadQueue*>& readers = queues_.readers_of(id);
  const std::uint64_t sequence = sequence_++;
  audience_.reach(sequence);
  // Only its document is ever moved from.
  const Origin& origin = message.origin;
  if (audience_.wants<Published>()) {
    TRY(audience_.tell(Published{id, unstamped, origin, clock_.now(), sequence, output}));
  }
  for (ReadQueue* queue : readers) {
    // NOLINTBEGIN(bugprone-use-after-move): only the last reader takes the message.
    if (!is_selected(*queue->transform, message.document.root())) continue;
    PendingRead read{queue == readers.back() ? std::move(message) : message, batch_, sequence};
    // NOLINTEND(bugprone-use-after-move)
    TRY(queues_.push(*queue, std::move(read)).at([&] { return origin.location(); }));
    if (!audience_.wants<Queued>()) continue;
    const Instant due = clock_.now() + queue->transform->read_delay;
    TRY(audience_.tell(Queued{queue->derivation, queue->transform_index, sequence, due}));
  }
  return {};
}

Status Publisher::requeue(ReadQueue& queue, PendingRead read) {
  sequence_ = std::max(sequence_, read.sequence + 1);
  audience_.reach(sequence_);
  return queues_.push(queue, std::move(read));
}

bool Publisher::is_selected(const plan::Transform& transform, doc::Value document) {
  if (transform.not_before || transform.not_after) {
    // A clock that nobody set stands in 1970, where a bound would select everything or nothing.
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
