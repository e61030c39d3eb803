#include "sim/scheduler/crew.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

namespace flowsim::sim {
namespace {

/// Enough that a shard always has its next batch waiting.
constexpr std::size_t kMostWavesOut = 7;
/// Of documents, read and published. Those in waves do not count against --max-memory.
constexpr std::size_t kWaveBytes = std::size_t{1} << 20;

}  // namespace

Crew::~Crew() {
  strands_.reset();
  // After a failure, waves may be left. Their shards will give back all the memory that they hold.
  for (const auto& [shard, lane] : lanes_) {
    if (lane.batches_out == 0) continue;
    MemoryMeter::of_this_thread().add(shard->memory_used() - lane.memory_counted);
  }
}

bool Crew::takes_next_read() {
  if (++reads_offered_ <= options_.wave_reads) return false;
  // Had memory grown evenly so far, it would reach this by the time that this read is retired.
  const auto reads = static_cast<double>(reads_offered_);
  const auto lag = static_cast<double>((kMostWavesOut + 1) * options_.wave_reads);
  const auto held = static_cast<double>(MemoryMeter::of_this_thread().used_in_all());
  return 2 * held * (reads + lag) < static_cast<double>(options_.limits.memory_bytes) * reads;
}

void Crew::read(ShardRunner& shard, Reading&& reading) {
  ++filling_.reads;
  filling_.input_bytes += reading.message.document.footprint();
  filling_.last_origin = reading.message.origin;
  tasks_of(shard).emplace_back(++last_ticket_, std::move(reading));
  if (filling_.reads >= wave_reads_ || filling_.input_bytes >= kWaveBytes) send_wave();
}

Ticket Crew::commit(ShardRunner& shard, Instant now, const Origin& last_read) {
  filling_.last_origin = last_read;
  std::vector<Batch::Task>& tasks = tasks_of(shard);
  // The transaction's reads may all have gone with an earlier wave.
  if (tasks.empty() || tasks.back().commit_ticket > 0) tasks.emplace_back(0, Reading{.now = now});
  ASSERT(tasks.back().reading.now == now);
  return tasks.back().commit_ticket = ++last_ticket_;
}

Crew::Lane& Crew::lane_of(ShardRunner& shard) {
  if (latest_lane_ == nullptr || latest_lane_->shard != &shard) {
    latest_lane_ = &lanes_.try_emplace(&shard, Lane{&shard}).first->second;
  }
  return *latest_lane_;
}

std::vector<Batch::Task>& Crew::tasks_of(ShardRunner& shard) {
  Lane& lane = lane_of(shard);
  if (!lane.filling) start_batch(lane);
  return lane.filling->tasks;
}

void Crew::start_batch(Lane& lane) {
  // With no batch out, the scheduler may have been running the shard itself, and counting.
  if (lane.batches_out++ == 0) lane.memory_counted = lane.shard->memory_used();
  if (spare_.empty()) spare_.push_back(std::make_unique<Share>());
  Share& share = *filling_.shares.emplace_back(std::move(spare_.back()));
  spare_.pop_back();
  share.lane = &lane;
  lane.filling = &share.batch;
}

void Crew::send_wave() {
  filling_.last_ticket = last_ticket_;
  const std::int64_t held = MemoryMeter::of_this_thread().used_in_all();
  for (const std::unique_ptr<Share>& share : filling_.shares) {
    share->lane->filling = nullptr;
    share->memory_elsewhere = held - share->lane->memory_counted;
    // Nothing after a failure will be collected.
    if (failure_) share->batch.tasks.clear();
    strands_->add(share->lane, [this, given = share.get()] { run(*given); });
  }
  sent_.push_back(std::exchange(filling_, {}));
  if (sent_.size() > kMostWavesOut) retire_oldest();
}

// This alone runs on other threads.
void Crew::run(Share& share) {
  Lane& lane = *share.lane;
  const MemoryMeter::StandIn whole{options_.limits.memory_bytes,
                                   share.memory_elsewhere + lane.shard->memory_used()};
  if (!lane.has_failed) BatchRunner{*lane.shard, nobody_, share.batch}.run();
  if (share.batch.failure) lane.has_failed = true;
  share.memory_after = lane.shard->memory_used();
}

void Crew::retire_oldest() {
  Wave& wave = sent_.front();
  std::size_t bytes = wave.input_bytes;
  for (std::unique_ptr<Share>& share : wave.shares) {
    strands_->wait_for_oldest();
    const std::vector<schema::Combined>& output = share->batch.output.documents;
    for (const schema::Combined& one : output) one.document.prefetch();
    for (const schema::Combined& one : output) bytes += sizeof one + one.document.footprint();
    retire(*share);
    spare_.push_back(std::move(share));
  }
  // Each shard kept within the limit as it knew it, but they may have passed it between them.
  if (const MemoryMeter& meter = MemoryMeter::of_this_thread(); !meter.has_room_for(0)) {
    note_failure({wave.last_ticket, meter.exhausted(wave.last_origin.location())});
  }
  if (wave.reads > 0) {
    const std::size_t that_fit = kWaveBytes * wave.reads / std::max<std::size_t>(bytes, 1);
    wave_reads_ = std::clamp<std::size_t>(that_fit, 1, options_.wave_reads);
  }
  retired_through_ = wave.last_ticket;
  sent_.pop_front();
}

void Crew::retire(Share& share) {
  Lane& lane = *share.lane;
  Batch& batch = share.batch;
  --lane.batches_out;
  MemoryMeter::of_this_thread().add(share.memory_after - lane.memory_counted);
  lane.memory_counted = share.memory_after;
  // Only an engine with timers emits what no read prompted, and the crew runs none of those.
  ASSERT(batch.output.unprompted == 0);
  lane.shard->skip_emissions(std::exchange(batch.emitted, 0));
  std::ranges::move(batch.output.documents, std::back_inserter(lane.documents));
  std::ranges::copy(batch.commit_sizes, std::back_inserter(lane.commit_sizes));
  if (batch.failure) note_failure(std::move(*batch.failure));
  batch.tasks.clear();
  batch.output.documents.clear();
  batch.commit_sizes.clear();
  batch.failure.reset();
}

void Crew::note_failure(Batch::Failure&& failure) {
  if (!failure_ || failure.ticket < failure_->ticket) failure_ = std::move(failure);
}

Status Crew::retire_through(Ticket ticket) {
  while (!has_retired(ticket)) {
    if (sent_.empty() || sent_.back().last_ticket < ticket) {
      send_wave();
    } else {
      retire_oldest();
    }
  }
  return failure_ && failure_->ticket <= ticket ? Status{failure_->cause} : Status{};
}

Status Crew::collect(const ShardRunner& shard, Ticket ticket, TransactionOutput& output) {
  TRY(retire_through(ticket));
  Lane& lane = lanes_.at(&shard);
  ASSERT(!lane.commit_sizes.empty());
  for (std::size_t left = lane.commit_sizes.front(); left > 0; --left) {
    output.documents.push_back(std::move(lane.documents.front()));
    lane.documents.pop_front();
  }
  lane.commit_sizes.pop_front();
  return {};
}

Status Crew::finish() { return retire_through(last_ticket_); }

}  // namespace flowsim::sim
