#include "sim/scheduler/simulation.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace flowsim::sim {

Simulation::Simulation(const plan::Plan& plan, Options options)
    : plan_{plan},
      options_{std::move(options)},
      queues_{plan, options_.running},
      publisher_{plan, clock_, options_.order, queues_},
      tasks_(plan.derivations.size()) {
  MemoryMeter::of_this_thread().set_limit(options_.limits.memory_bytes);
  for (Observer* observer : options_.observers) {
    if (observer->watches_publications()) publication_observers_.push_back(observer);
  }
  for (const plan::DerivationId id : plan.upstream_first()) {
    if (runs(id) && plan.derivations[id].program->has_timers()) timed_.push_back(id);
  }
}

Task& Simulation::task(plan::DerivationId id) {
  if (!tasks_[id]) tasks_[id] = std::make_unique<Task>(plan_, id, options_, clock_, fields_);
  return *tasks_[id];
}

Status Simulation::publish(plan::CollectionId id, doc::Value document, const Origin& origin,
                           std::optional<Instant> own_stamp) {
  clock_.mark_in_use();
  TRY(announce(id, document));
  return publisher_.publish(id, document, origin, own_stamp);
}

Status Simulation::publish(plan::CollectionId id, std::span<const schema::Combined> documents) {
  if (!documents.empty()) clock_.mark_in_use();
  for (const schema::Combined& one : documents) TRY(announce(id, one.document.root()));
  return publisher_.publish(id, documents);
}

Status Simulation::announce(plan::CollectionId id, doc::Value document) {
  for (Observer* observer : publication_observers_)
    TRY(observer->on_publish(id, document, clock_.now()));
  return {};
}

Status Simulation::settle() {
  while (true) {
    if (queues_.next_due().value_or(Instant::max()) <= clock_.now()) {
      TRY(run_round());
    } else if (const auto id = due_timer()) {
      TRY(task(*id).fire_timers());
      TRY(commit(*id, 0));
    } else {
      return {};
    }
  }
}

Status Simulation::run_round() {
  const Round round{plan_, options_, clock_.now(), publisher_.next_sequence()};
  queues_.take_due(clock_.now(), due_);
  for (auto first = due_.begin(); first != due_.end();) {
    const auto last = std::find_if(first, due_.end(), [&](const ReadQueue* queue) {
      return queue->derivation != (*first)->derivation;
    });
    TRY(run_transaction(round, {first, last}));
    first = last;
  }
  queues_.put_back(due_);
  return {};
}

Status Simulation::run_transaction(const Round& round, std::span<ReadQueue* const> queues) {
  const plan::DerivationId id = queues.front()->derivation;
  Task& running = task(id);
  std::size_t outside_reads = 0;
  ReadQueue* queue = round.next(queues);
  do {
    engine::Message message = queues_.pop(*queue);
    if (in_explicit_move_ && queue->transform->read_delay > Duration{0}) message.depth = 0;
    if (queue->transform->source != plan_.derivations[id].collection) ++outside_reads;
    TRY(running.read(queue->transform_index, message));
    queue = round.next(queues);
  } while (queue != nullptr && !round.commits_before(*queue));
  return commit(id, outside_reads);
}

Status Simulation::commit(plan::DerivationId id, std::size_t outside_reads) {
  Task& running = task(id);
  output_.clear();
  TRY(running.commit(output_));
  for (Observer* observer : options_.observers)
    TRY(observer->on_commit({id, output_, outside_reads}));
  if (!output_.empty()) TRY(publish(plan_.derivations[id].collection, output_));

  if (!options_.choices) return {};
  const auto describe = [&](std::size_t) {
    return fmt::format("{} restarts after a commit at {}", plan_.derivations[id].name,
                       format_instant(clock_.now()));
  };
  const Choice restart{Choice::Kind::Restart, id, running.reads(), 2};
  return options_.choices->choose(restart, describe) != 0 ? running.restart() : Status{};
}

std::optional<plan::DerivationId> Simulation::due_timer() {
  for (const plan::DerivationId id : timed_) {
    if (task(id).next_timer().value_or(Instant::max()) <= clock_.now()) return id;
  }
  return std::nullopt;
}

Instant Simulation::next_event() {
  Instant next = queues_.next_due().value_or(Instant::max());
  for (const plan::DerivationId id : timed_)
    next = std::min(next, task(id).next_timer().value_or(next));
  return next;
}

Status Simulation::move_to(Instant target) {
  if (clock_.can_start()) {
    clock_.start_at(target);
    return {};
  }
  TRY(settle());
  TRY(clock_.check_target(target));
  return run_until(target);
}

Status Simulation::advance(Duration by) {
  TRY(settle());
  return run_until(TRY(clock_.target_after(by)));
}

Status Simulation::run_until(Instant target) {
  // A timer may need no input, so its engine cannot wait for a read to open it.
  for (const plan::DerivationId id : timed_) TRY(task(id).engine(0));
  in_explicit_move_ = true;
  for (Instant next = next_event(); next <= target; next = next_event()) {
    clock_.move_to(next);
    TRY(settle());
  }
  in_explicit_move_ = false;
  clock_.move_to(target);
  return {};
}

Status Simulation::drain(const plan::DerivationSet& scope) {
  // Results that one derivation gives up may open windows in another, and delayed reads too.
  while (true) {
    TRY(drain_reads(scope));
    const auto holder = std::find_if(timed_.begin(), timed_.end(), [&](plan::DerivationId id) {
      return scope[id] && task(id).holds_results();
    });
    if (holder == timed_.end()) return {};
    TRY(task(*holder).drain());
    TRY(commit(*holder, 0));
  }
}

Status Simulation::drain_reads(const plan::DerivationSet& scope) {
  const auto is_awaited = [&](const ReadQueue& queue) {
    return scope[queue.derivation] && !queue.reads.empty();
  };
  TRY(settle());
  while (std::any_of(queues_.all().begin(), queues_.all().end(), is_awaited)) {
    clock_.move_to(TRY(clock_.target_after(next_event() - clock_.now())));
    TRY(settle());
  }
  return {};
}

void Simulation::report_windows(Diagnostics& notes, bool clock_stood_still) {
  for (const plan::DerivationId id : timed_) task(id).report_windows(notes, clock_stood_still);
}

bool Simulation::holds_results() {
  return std::any_of(timed_.begin(), timed_.end(),
                     [&](plan::DerivationId id) { return task(id).holds_results(); });
}

Status Simulation::restart() {
  for (const auto& running : tasks_) {
    if (running) TRY(running->restart());
  }
  return {};
}

Result<std::vector<sql::Database*>> Simulation::state_of(plan::DerivationId id) {
  std::vector<sql::Database*> databases;
  Task& running = task(id);
  for (std::uint32_t shard = 0; shard < running.shard_count(); ++shard) {
    if (sql::Database* state = TRY(running.engine(shard))->state()) databases.push_back(state);
  }
  return databases;
}

}  // namespace flowsim::sim
