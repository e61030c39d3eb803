#include "sim/scheduler/running_derivation.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "catalog/collection/shard_hash.hpp"

namespace flowsim::sim {

RunningDerivation::RunningDerivation(const RunContext& context, plan::DerivationId id,
                                     FieldWatch& fields)
    : context_{context},
      id_{id},
      derivation_{context.plan.derivations[id]},
      traits_{derivation_.program->traits()},
      shards_(traits_.runs_on_one_shard ? 1 : context.options.shards_of(id)) {
  ASSERT(!shards_.empty() && (traits_.runs_on_one_shard || !traits_.has_timers));
  const auto given = context.options.groups.find(id);
  group_ = given != context.options.groups.end()
               ? given->second
               : derivation_.program->make_group(engine::Reuse::Never);
  for (std::size_t transform = 0; transform < derivation_.transforms.size(); ++transform) {
    field_readers_.emplace_back(fields, context.plan, derivation_, transform);
  }
}

Status RunningDerivation::read(std::size_t transform, PendingRead&& pending) {
  ++reads_;
  last_read_ = {pending.message.origin, pending.message.depth};
  const doc::Value document = pending.message.document.root();
  field_readers_[transform].see(pending.message);
  const std::uint32_t index =
      shards_.size() == 1 ? 0 : route(derivation_.transforms[transform], document);
  const Shard& owner = shards_[index];
  const bool has_entered = owner.in_transaction && !context_.options.shards_share_random;
  ShardRunner& runner = has_entered ? *owner.runner : *TRY(enter(index));
  Reading reading{id_,
                  transform,
                  index,
                  /*is_watched=*/false,
                  std::move(pending.message),
                  pending.sequence,
                  context_.clock.now()};
  if (!crew_) return runner.read(std::move(reading));
  crew_->read(runner, std::move(reading));
  return {};
}

Status RunningDerivation::fire_timer() { return TRY(enter(0))->fire_timer(); }

Status RunningDerivation::drain() { return TRY(enter(0))->drain(); }

std::uint32_t RunningDerivation::route(const plan::Transform& transform, doc::Value document) {
  if (!transform.shuffle_key) {
    return static_cast<std::uint32_t>(round_robin_count_++ % shards_.size());
  }
  packed_key_.clear();
  for (const doc::Extractor& part : *transform.shuffle_key) {
    collection::pack_key_part(part.extract(document), packed_key_);
  }
  return collection::shard_owning(collection::hash_packed_key(packed_key_), shard_count());
}

std::uint32_t RunningDerivation::shard_owning(doc::Value key) const {
  std::string packed;
  for (const doc::Value part : key.items()) collection::pack_key_part(part, packed);
  return collection::shard_owning(collection::hash_packed_key(packed), shard_count());
}

Result<ShardRunner*> RunningDerivation::enter(std::uint32_t index) {
  if (context_.options.shards_share_random) TRY(hand_random_to(index));
  if (!std::exchange(shards_[index].in_transaction, true)) in_transaction_.push_back(index);
  return shard(index);
}

Status RunningDerivation::hand_random_to(std::uint32_t index) {
  const Random* from = TRY(shard(std::exchange(random_holder_, index)))->random();
  Random* to = TRY(shard(index))->random();
  if (from && to) *to = *from;
  return {};
}

Status RunningDerivation::commit() {
  ASSERT(!in_transaction_.empty());
  if (traits_.commits_every_shard) {
    for (std::uint32_t index = 0; index < shard_count(); ++index) TRY(enter(index));
  }
  if (in_transaction_.size() > 1) order_publication();
  for (const std::uint32_t index : in_transaction_) {
    shards_[index].in_transaction = false;
    ShardRunner& runner = *shards_[index].runner;
    Part part{index, index == in_transaction_.back()};
    if (crew_) {
      part.ticket = crew_->commit(runner, context_.clock.now(), last_read_.origin);
    } else {
      TRY(runner.commit(last_read_));
    }
    uncollected_.push_back(part);
  }
  in_transaction_.clear();
  return {};
}

Status RunningDerivation::collect(TransactionOutput& output) {
  while (true) {
    ASSERT(!uncollected_.empty());
    const Part part = uncollected_.front();
    uncollected_.pop_front();
    ShardRunner& runner = *shards_[part.shard].runner;
    TRY(part.ticket > 0 ? crew_->collect(runner, part.ticket, output) : runner.collect(output));
    if (part.is_last) return {};
  }
}

bool RunningDerivation::has_commit_from_crew() const {
  const auto last = std::ranges::find(uncollected_, true, &Part::is_last);
  return last != uncollected_.end() && last->ticket > 0 && crew_->has_retired(last->ticket);
}

// In production each shard commits and publishes when it likes. A plain run takes them by number,
// and chaos picks each next one from those still waiting.
void RunningDerivation::order_publication() {
  std::sort(in_transaction_.begin(), in_transaction_.end());
  Choices* choices = context_.options.choices;
  if (!choices) return;
  for (auto next = in_transaction_.begin(); next + 1 != in_transaction_.end(); ++next) {
    const auto waiting = static_cast<std::size_t>(in_transaction_.end() - next);
    const Choice choice{Choice::Kind::PublishOrder, id_, reads_ * shards_.size() + *next, waiting};
    const auto at = [&](std::size_t option) { return next + static_cast<std::ptrdiff_t>(option); };
    const auto chosen = at(choices->choose(choice, [&](std::size_t option) {
      return fmt::format("shard {} of {} publishes before shard {}", *at(option), derivation_.name,
                         *next);
    }));
    std::rotate(next, chosen, chosen + 1);
  }
}

const ShardRunner* RunningDerivation::timed_shard() const {
  const ShardRunner* runner = shards_.front().runner.get();
  return traits_.has_timers && runner && runner->is_open() ? runner : nullptr;
}

std::optional<Instant> RunningDerivation::next_timer() const {
  const ShardRunner* runner = timed_shard();
  return runner ? runner->next_timer() : std::nullopt;
}

bool RunningDerivation::holds_results() const {
  const ShardRunner* runner = timed_shard();
  return runner != nullptr && runner->holds_results();
}

void RunningDerivation::report_windows(Diagnostics& notes, bool clock_stood_still) const {
  if (const ShardRunner* runner = timed_shard()) runner->report_windows(notes, clock_stood_still);
}

Result<ShardRunner*> RunningDerivation::shard(std::uint32_t index) {
  ASSERT(index < shards_.size());
  if (!shards_[index].runner) TRY(runner_of(index).open());
  return shards_[index].runner.get();
}

Result<std::vector<sql::Database*>> RunningDerivation::state_of_open_shards() {
  std::vector<sql::Database*> databases;
  for (const Shard& one : shards_) {
    if (!one.runner || !one.runner->is_open()) continue;
    if (sql::Database* state = TRY(one.runner->state())) databases.push_back(state);
  }
  return databases;
}

Status RunningDerivation::resume(std::uint32_t index, const OpenFile& saved) {
  return runner_of(index).resume(saved);
}

ShardRunner& RunningDerivation::runner_of(std::uint32_t index) {
  ASSERT(index < shards_.size());
  std::unique_ptr<ShardRunner>& runner = shards_[index].runner;
  if (!runner) {
    runner = std::make_unique<ShardRunner>(context_, id_, group_.get(), index, shard_count(),
                                           emissions_);
  }
  return *runner;
}

Status RunningDerivation::restart() {
  ASSERT(in_transaction_.empty());
  for (const Shard& one : shards_) {
    if (one.runner) TRY(one.runner->restart());
  }
  return context_.audience.tell(Restarted{id_, context_.clock.now()});
}

}  // namespace flowsim::sim
