#include "engines/module/session.hpp"

#include "base/random.hpp"
#include "engines/module/protocol.hpp"
#include "engines/module/shard.hpp"

namespace flowsim::module {
namespace {

/// A hang, a crash or a stray rejection names no read. So at first the harness announces each read,
/// and looks for rejections after it. That costs many times what a read does, so it stops after
/// this many: enough for any test, and too few to slow a large replay.
constexpr std::uint64_t kCarefulReads = 1000;
/// After that, replies are asked for this often, and whenever one is waited for. Both depend only
/// on the input, so a run reports the same fault each time.
constexpr std::size_t kReadsBetweenReplies = 256;

}  // namespace

Session::~Session() {
  if (harness_ && parts_answered_ == parts_sent_) pool_.give_back(std::move(*harness_));
}

Result<std::unique_ptr<engine::Engine>> Session::open(const engine::OpenRequest& request) {
  if (!harness_) {
    harness_ = TRY(pool_.borrow());
    harness_->worker->requests() += "N\n";
    has_instance_.assign(request.shard_count, false);
    parts_sent_ = parts_asked_for_ = parts_answered_ = 0;
  }
  ASSERT(request.shard < has_instance_.size());
  const bool is_reset = reuse_ == engine::Reuse::AfterReset && request.starts_afresh() &&
                        has_instance_[request.shard];
  if (is_reset) merged_state_ = nullptr;

  ShardStart start = TRY(start_of_shard(request));
  if (definition_.is_v2) {
    // Every shard saved the same whole, so the first to open can speak for all.
    if (!merged_state_) merged_state_ = start.state;
    start.state = merged_state_;
  }
  // What the module draws while it loads must not move the shard's sequence, or each restart would.
  const std::uint64_t seed = Random::named(start.random.state(), "open").next();
  start.opening = opening_line(request, start.state->to_json(), seed, is_reset);
  return open_shard(shared_from_this(), request, std::move(start));
}

bool Session::send_part(std::string_view opening, std::uint32_t shard, Instant now,
                        std::size_t count, std::string_view reads) {
  ASSERT(harness_);
  std::string& requests = harness_->worker->requests();
  if (!opening.empty()) {
    requests += opening;
    has_instance_[shard] = true;
    ++harness_->instances_made;
  }
  reads_sent_ += count;
  const bool is_careful = reads_sent_ <= kCarefulReads;
  append_part_header(shard, now, count, is_careful, requests);
  requests += reads;
  ++parts_sent_;
  reads_not_asked_for_ += count;
  if (is_careful || reads_not_asked_for_ >= kReadsBetweenReplies) ask_for_replies();
  return is_careful;
}

void Session::ask_for_replies() {
  harness_->worker->requests() += "Y\n";
  harness_->worker->exchange();
  parts_asked_for_ = parts_sent_;
  reads_not_asked_for_ = 0;
}

Worker& Session::await_part() {
  ASSERT(harness_ && parts_answered_ < parts_sent_);
  // Under V2 the first part's answer needs the later parts too, and a `Y` after them.
  const std::uint64_t needed =
      definition_.is_v2 ? has_instance_.size() - parts_answered_ % has_instance_.size() : 1;
  if (parts_asked_for_ < parts_answered_ + needed) ask_for_replies();
  return *harness_->worker;
}

void Session::abandon(bool has_said_it_failed) {
  if (harness_ && has_said_it_failed && !harness_->worker->has_unsent_requests()) {
    pool_.give_back(std::move(*harness_));
  }
  harness_.reset();
}

}  // namespace flowsim::module
