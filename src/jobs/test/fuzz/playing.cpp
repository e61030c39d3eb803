#include "jobs/test/fuzz/playing.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <set>
#include <utility>

#include "data/sql/tables.hpp"
#include "engines/sqlite/program.hpp"
#include "jobs/test/steps/batch.hpp"
#include "sim/scheduler/simulation.hpp"

namespace flowsim::testing {
namespace {

constexpr std::int64_t kDelaysOfOneDrain = 100;
/// A quick heartbeat beside a long delay would make millions of stops in that time.
constexpr std::size_t kMostStopsOfOneDrain = 5000;

/// What the details of a failure call a document's origin. The steps are numbered as in the test
/// that is printed, whose first sets the clock. Origins borrow their names, so these are kept.
Origin origin_of_step(std::size_t number) {
  static std::mutex mutex;
  static std::map<std::size_t, std::string> names;
  const std::lock_guard lock{mutex};
  const auto [entry, is_new] = names.try_emplace(number);
  if (is_new) entry->second = fmt::format("step {} of the test", number);
  return {.file = entry->second};
}

Status find_expiring(const plan::Derivation& derivation, plan::DerivationId id, Stage& stage) {
  std::set<std::string> known;
  std::unique_ptr<sql::Database> migrated;
  for (std::size_t index = 0; index < derivation.transforms.size(); ++index) {
    if (derivation.transforms[index].read_delay == Duration{0}) continue;
    for (const sqlite::Statement& statement : derivation.sqlite->lambdas()[index].statements) {
      for (const sql::Access& access : statement.accesses) {
        if (access.kind != sql::Access::Kind::Delete || !known.insert(access.name).second) continue;
        if (!migrated)
          migrated = TRY(derivation.sqlite->open_state({kHistoryStart, kHistoryStart}));
        const auto tables = TRY(sql::user_tables(*migrated));
        if (std::find(tables.begin(), tables.end(), access.name) == tables.end()) continue;
        const std::int64_t rows = TRY(sql::count_rows(*migrated, access.name));
        stage.expiring.push_back({id, access.name, statement.text.locate(), rows});
      }
    }
  }
  return {};
}

class HistoryPlayer {
 public:
  HistoryPlayer(const Stage& stage, const Way& way)
      : stage_{stage},
        plan_{stage.plan},
        way_{way},
        journal_{plan_},
        simulation_{plan_, options()} {
    for (plan::DerivationId id = 0; id < way.running.size(); ++id) {
      if (!way.running[id]) continue;
      followed_.insert(plan_.derivations[id].collection);
      for (const plan::Transform& transform : plan_.derivations[id].transforms)
        followed_.insert(transform.source);
    }
    for (const plan::CollectionId id : followed_) journal_.follow(id);
  }

  Played play(const History& history) && {
    Status ran = run(history);
    if (ran) ran = gather();
    if (!ran)
      played_.failure = {blamed_.value_or(simulation_.last_active()), std::move(ran.error())};
    return std::move(played_);
  }

 private:
  sim::Options options() {
    sim::Options simulated{.running = way_.running,
                           .shards = way_.shards,
                           .seed = stage_.seed,
                           .shards_share_random = true,
                           .limits = stage_.limits,
                           .order = sim::ReadOrder::Test,
                           .uses_redact_salt = false,
                           .observers = {&journal_}};
    simulated.only_sharded = way_.only;
    simulated.commits_each_read = way_.commits_each_read;
    if (way_.observer) simulated.observers.push_back(way_.observer);
    return simulated;
  }

  Status run(const History& history) {
    TRY(simulation_.move_to(kHistoryStart));
    for (std::size_t index = 0; index < history.size(); ++index) {
      const Move& move = history[index];
      if (move.document && !followed_.contains(move.collection)) continue;
      TRY(move.document ? ingest(move, index + 2) : simulation_.advance(move.advance));
      if (way_.restarts) TRY(simulation_.restart(way_.only));
    }
    return drain();
  }

  /// As a test's `ingest` writes it.
  Status ingest(const Move& move, std::size_t number) {
    blamed_ = first_reader_of(move.collection);
    Batch batch{plan_.collections[move.collection]};
    TRY(batch.add(move.document, {origin_of_step(number)}));
    auto written = TRY(std::move(batch).finish());
    TRY(add_uuids(written));
    TRY(simulation_.publish(move.collection, written));
    blamed_.reset();
    return simulation_.settle();
  }

  plan::DerivationId first_reader_of(plan::CollectionId id) const {
    for (const sim::ReadQueue& queue : simulation_.queues()) {
      if (queue.transform->source == id) return queue.derivation;
    }
    ASSERT(false);
  }

  Status drain() {
    const Instant began = simulation_.clock().now();
    for (std::size_t stops = 0; stops < kMostStopsOfOneDrain; ++stops) {
      const std::optional<Instant> due = simulation_.summary().next_due;
      played_.is_drained = !due;
      if (!due || *due - began > stage_.longest_drain || *due > kLastInstant) break;
      played_.drain = *due - began;
      TRY(simulation_.run_until(*due));
    }
    return {};
  }

  Status gather() {
    for (const plan::CollectionId id : followed_) {
      blamed_ = plan_.derivation_of(id);
      auto contents = journal_.contents(id);
      // That a source's own documents do not reduce is no fault of any derivation.
      if (!contents && (!blamed_ || !way_.running[*blamed_])) continue;
      played_.contents[id] = TRY(std::move(contents));
    }
    for (const ExpiringTable& table : stage_.expiring) {
      if (!played_.is_drained || !way_.running[table.derivation]) continue;
      blamed_ = table.derivation;
      std::int64_t most_rows = 0;
      for (sql::Database* shard : TRY(simulation_.state_of(table.derivation))) {
        most_rows = std::max(most_rows, TRY(sql::count_rows(*shard, table.name)));
      }
      if (most_rows > table.rows_from_migrations)
        played_.leftovers.push_back({&table, most_rows - table.rows_from_migrations});
    }
    return {};
  }

  const Stage& stage_;
  const plan::Plan& plan_;
  const Way& way_;
  Journal journal_;
  sim::Simulation simulation_;
  std::set<plan::CollectionId> followed_;
  /// Whose failure it would be, at times when the simulation is not at work and so cannot say.
  std::optional<plan::DerivationId> blamed_;
  Played played_;
};

}  // namespace

Result<Stage> Stage::of(const plan::Plan& plan, const plan::DerivationSet& running,
                        std::uint64_t seed, const Limits& limits) {
  Stage stage{plan, seed, limits};
  for (plan::DerivationId id = 0; id < running.size(); ++id) {
    if (!running[id]) continue;
    const plan::Derivation& derivation = plan.derivations[id];
    if (derivation.sqlite) TRY(find_expiring(derivation, id, stage));
    for (const plan::Transform& transform : derivation.transforms) {
      // A delay can be thousands of years, and a hundred of those would overflow.
      const Duration most = (kLastInstant - kHistoryStart) / kDelaysOfOneDrain;
      stage.longest_drain =
          std::max(stage.longest_drain, std::min(transform.read_delay, most) * kDelaysOfOneDrain);
    }
  }
  return stage;
}

Played play(const Stage& stage, const History& history, const Way& way) {
  return HistoryPlayer{stage, way}.play(history);
}

}  // namespace flowsim::testing
