#include <fmt/core.h>

#include <algorithm>
#include <string>
#include <vector>

#include "data/doc/json_parser.hpp"
#include "data/doc/json_writer.hpp"
#include "sim/scheduler/simulation.hpp"
#include "support/catalog.hpp"
#include "support/property.hpp"

namespace flowsim::test {
namespace {

int pick_under(int limit) { return *rc::gen::resize(100, rc::gen::inRange(0, limit)); }

constexpr std::string_view kScoreCollection = R"(  game/{}:
    key: [/player]
    schema:
      type: object
      required: [player, n, hop]
      reduce: {{strategy: merge}}
      properties:
        player: {{type: integer}}
        n: {{type: integer, maximum: {}}}
        hop: {{type: integer}}
)";

constexpr std::string_view kScoreDerive = R"(    derive:
      using:
        sqlite:
          migrations: ["CREATE TABLE seen (player INTEGER, n INTEGER CHECK (n <> {}), pad BLOB);"]
      transforms:
)";

constexpr std::string_view kScoreTransform = R"(        - name: t{}
          source: game/{}
          shuffle: {{key: [/player]}}
          readDelay: {}s
          lambda: |
            INSERT INTO seen VALUES ($player, $n, zeroblob(iif($n > 130, {}, 0)));
            SELECT ($player + 1) % 7 AS player, count(*) + abs(random() % 3) AS n, $hop + 1 AS hop
            FROM seen WHERE player = $player HAVING $hop < 2;
            WITH RECURSIVE many(i) AS (SELECT 1 WHERE $n = {} UNION ALL SELECT i + 1 FROM many LIMIT 500)
            SELECT i % 5 AS player, i / 30 AS n, 2 AS hop FROM many;
)";

/// Derivations that count, and read the input, each other or themselves. Some fail: in a statement
/// on one value of `n`, or by publishing one that is too large. Rows gain `padding` bytes only from
/// the 31st input on, which no run could see coming. One read emits more than a batch holds back.
std::string scores_catalog(int padding) {
  constexpr int kNever = 1'000'000;
  std::string yaml = "collections:\n" + fmt::format(kScoreCollection, "in", kNever);
  const int derivations = 1 + pick_under(3);
  for (int index = 0; index < derivations; ++index) {
    yaml += fmt::format(kScoreCollection, index, pick_under(8) == 0 ? 10 + pick_under(9) : kNever);
    yaml += fmt::format(kScoreDerive, pick_under(6) == 0 ? 100 + pick_under(99) : kNever);
    for (int left = 1 + pick_under(2); left > 0; --left) {
      const std::string source = pick_under(4) > 0 ? "in" : std::to_string(pick_under(derivations));
      yaml += fmt::format(kScoreTransform, left, source, pick_under(2) * pick_under(4), padding,
                          107 + pick_under(30));
    }
  }
  return yaml;
}

struct ScoresRun {
  std::uint32_t shards = 1;
  int documents = 0;
  int commit_every = 1;
  std::uint64_t memory_bytes = Limits{}.memory_bytes;
  sim::Observer* also_watching = nullptr;
};

class CommitLog final : public sim::Listener<sim::Committed> {
 public:
  Status on(const sim::Committed& commit) override {
    lines.push_back(fmt::format("{} at {}:", commit.derivation, unix_micros(commit.now)));
    for (const schema::Combined& one : commit.documents) {
      lines.back() += doc::to_json(one.document.root()) + one.provenance.origin.describe();
    }
    return {};
  }

  std::vector<std::string> lines;
};

/// Notes what is emitted from one document's publication on, and under which numbers.
class LateLog final : public sim::Listener<sim::Emitted> {
 public:
  explicit LateLog(std::uint64_t first) : first_{first} {}

  std::uint64_t first_sequence() const override { return first_; }
  Status on(const sim::Emitted& emitted) override {
    lines.push_back(fmt::format("{} emits number {}", emitted.derivation, emitted.output.number));
    return {};
  }

  std::vector<std::string> lines;

 private:
  std::uint64_t first_;
};

/// All that a user could see of a run: its commits, and then its failure or its saved shards. With
/// no `jobs` it is run in order, without a crew.
std::vector<std::string> visible_of(const plan::Plan& plan, const ScoresRun& run,
                                    std::optional<std::size_t> jobs) {
  CommitLog log;
  sim::Options options{.running = plan::DerivationSet(plan.derivations.size(), true),
                       .shards = run.shards,
                       .observers = {&log}};
  if (run.also_watching != nullptr) options.observers.push_back(run.also_watching);
  options.limits.memory_bytes = run.memory_bytes;
  options.jobs = jobs.value_or(1);
  options.wave_reads = 6;
  sim::Simulation simulation{plan, options};
  const auto play = [&]() -> Status {
    for (int line = 1; line <= run.documents; ++line) {
      const doc::Document score = must(
          doc::parse_json(fmt::format(R"({{"player":{},"n":{},"hop":0}})", line % 11, 100 + line)));
      TRY(simulation.publish(*plan.find_collection("game/in"), score.root(),
                             {"input", static_cast<std::uint64_t>(line)}));
      if (line % run.commit_every == 0) TRY(simulation.advance(std::chrono::seconds{1}));
    }
    return simulation.drain(options.running);
  };
  if (const Status ran = jobs ? simulation.with_commits_in_flight(play) : play(); !ran) {
    log.lines.insert(log.lines.end(), ran.error().details.begin(), ran.error().details.end());
    log.lines.push_back(place_and_code(ran.error()) + " " + ran.error().message);
    return log.lines;
  }
  for (plan::DerivationId id = 0; id < plan.derivations.size(); ++id) {
    for (std::uint32_t shard = 0; shard < run.shards; ++shard) {
      log.lines.push_back(must(simulation.save_shard(id, shard)));
    }
  }
  return log.lines;
}

ScoresRun random_scores_run() {
  return {static_cast<std::uint32_t>(1 + pick_under(4)), 40 + pick_under(60),
          pick_under(2) == 0 ? 1 : 1 + pick_under(50)};
}

TEST_CASE("shards side by side give the output, failure and state that they give in order") {
  check_property(
      [] {
        const MemoryCatalog catalog{scores_catalog(0)};
        const ScoresRun run = random_scores_run();
        const auto in_order = visible_of(catalog.plan(), run, std::nullopt);
        RC_ASSERT(visible_of(catalog.plan(), run, 1) == in_order);
        RC_ASSERT(visible_of(catalog.plan(), run, 4) == in_order);
      },
      20);
}

TEST_CASE("an observer that joins late hears the end of what it would have heard") {
  int partial = 0;
  check_property(
      [&] {
        const MemoryCatalog catalog{scores_catalog(0)};
        ScoresRun run = random_scores_run();
        const auto heard_from = [&](std::uint64_t first, std::optional<std::size_t> jobs) {
          LateLog log{first};
          run.also_watching = &log;
          // A run that has gone ahead of a failure may tell of more.
          RC_PRE(visible_of(catalog.plan(), run, jobs).back().starts_with("SQLite format"));
          return log.lines;
        };
        const auto all = heard_from(0, std::nullopt);
        const auto first = 20 + static_cast<std::uint64_t>(pick_under(20));
        const auto late = heard_from(first, 4);
        RC_ASSERT(late == heard_from(first, std::nullopt));
        RC_ASSERT(late.size() <= all.size() &&
                  std::equal(late.rbegin(), late.rend(), all.rbegin()));
        if (!late.empty() && late.size() < all.size()) ++partial;
      },
      8);
  CHECK(partial > 0);
}

TEST_CASE("the memory limit is reached at the same read on any number of threads") {
  int limited = 0;
  check_property(
      [&] {
        const MemoryCatalog catalog{scores_catalog(400'000)};
        ScoresRun run = random_scores_run();
        run.memory_bytes = std::uint64_t{4 + 1ULL * pick_under(4)} << 20;
        const std::int64_t used_before = MemoryMeter::of_this_thread().used();
        const auto alone = visible_of(catalog.plan(), run, 1);
        RC_ASSERT(visible_of(catalog.plan(), run, 4) == alone);
        RC_ASSERT(MemoryMeter::of_this_thread().used() == used_before);
        if (contains(alone.back(), "memory-limit")) ++limited;
      },
      8);
  CHECK(limited > 0);
  MemoryMeter::of_this_thread().set_limit(Limits{}.memory_bytes);
}

}  // namespace
}  // namespace flowsim::test
