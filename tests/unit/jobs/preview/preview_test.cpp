#include "jobs/preview/preview.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <string>
#include <vector>

#include "data/doc/json_writer.hpp"
#include "support/check.hpp"
#include "support/scratch_folder.hpp"

namespace flowsim::test {
namespace {

using Kind = preview::Outcome::Kind;
using Lines = std::vector<std::string>;

// `visits` counts the knocks at each door. `reminders` repeats each count an hour later.
constexpr const char* kCatalog = R"(
collections:
  inn/knocks:
    key: [/door]
    schema: &door {type: object, required: [door], properties: {door: {type: string}, n: {type: integer}}}
  inn/visits:
    key: [/door]
    schema: *door
    derive:
      using: {sqlite: {migrations: ["CREATE TABLE seen (door TEXT PRIMARY KEY, n INTEGER);"]}}
      transforms:
        - name: count
          source: inn/knocks
          shuffle: {key: [/door]}
          lambda: |
            INSERT INTO seen VALUES ($door, 1) ON CONFLICT DO UPDATE SET n = n + 1;
            SELECT door, n FROM seen WHERE door = $door;
  inn/reminders:
    key: [/door]
    schema: *door
    derive:
      using: {sqlite: {}}
      transforms:
        - {name: later, source: inn/visits, shuffle: any, readDelay: 1h, lambda: "SELECT $door, $n;"}
)";

constexpr const char* kKnocks = R"(["inn/knocks", {"door": "front"}]
{"commit": true}
["inn/knocks", {"door": "front"}]
["inn/knocks", {"door": "back"}]
)";

/// Writes down all that it is given, in order.
class Recorder final : public preview::Sink {
 public:
  Lines lines;
  bool cannot_deliver = false;

 private:
  void on_diagnostics(const Diagnostics& diagnostics) override {
    for (const Diagnostic& diagnostic : diagnostics.all()) {
      // That note is about the library, and the tests run on both.
      if (diagnostic.code != "sqlite-differs") lines.push_back(diagnostic.code);
    }
  }
  Status on_documents(plan::DerivationId /*id*/,
                      std::span<const schema::Combined> documents) override {
    for (const schema::Combined& published : documents) {
      const doc::Value root = published.document.root();
      lines.push_back(
          fmt::format("{} {}", root.find("door").as_string(), doc::to_json(root.find("n"))));
    }
    return {};
  }
  void begin_table(const preview::StateTable& table) override { lines.emplace_back(table.name); }
  Status on_row(doc::Value row) override {
    lines.push_back(doc::to_json(row));
    return {};
  }
  Status end_results() override { return cannot_deliver ? cannot_write("the sink") : Status{}; }
  void on_stats(const preview::Stats& stats) override {
    for (const preview::TransformStats& one : stats.transforms) {
      lines.push_back(fmt::format("{} read {}", one.transform, one.reads));
    }
    for (const preview::TableStats& one : stats.tables) {
      lines.push_back(fmt::format("{} has {}", one.table, one.at_end.rows));
    }
  }
};

/// The catalog, its input, and options that preview `inn/visits`.
struct Inn {
  Inn() {
    std::filesystem::create_directory(scratch.path());
    const std::string fixture = scratch.path() + "/knocks.jsonl";
    must(replace_file(fixture, kKnocks));
    options.input.files = {{fixture}};
  }

  preview::Outcome run() {
    sink.lines.clear();
    return preview::run(files, options, sink);
  }

  /// Of a run that has to succeed.
  Lines results() {
    preview::Outcome outcome = run();
    must(std::move(outcome.failure));
    REQUIRE(outcome.kind == Kind::Finished);
    return sink.lines;
  }

  ScratchFolder scratch;
  MemoryFiles files{{"flow.yaml", kCatalog}, {"seed.sql", "INSERT INTO seen VALUES ('back', 9);"}};
  preview::Options options{.source = "flow.yaml", .name = "inn/visits"};
  Recorder sink;
};

TEST_CASE_FIXTURE(Inn, "a preview gives each transaction's documents, on one thread or two") {
  const Lines expected{"front 1", "back 1", "front 2"};
  CHECK(results() == expected);
  options.replay.jobs = 2;
  CHECK(results() == expected);
}

TEST_CASE_FIXTURE(Inn, "reduced documents come first, then state, then stats") {
  options.reduced = true;
  options.dump_state = true;
  options.stats = true;
  options.seed_state = "seed.sql";
  CHECK(results() == Lines{"back 10", "front 2", "seen", R"({"door":"back","n":10})",
                           R"({"door":"front","n":2})", "count read 3", "seen has 2"});
}

TEST_CASE_FIXTURE(Inn, "what is upstream runs unseen, and delayed reads wait for a drain") {
  options.name = "inn/reminders";
  CHECK(results() == Lines{"pending-reads"});
  options.drain = true;
  options.reduced = true;
  CHECK(results() == Lines{"back 1", "front 2"});
}

TEST_CASE_FIXTURE(Inn, "options that do not fit the catalog are told apart from failures") {
  options.name = "inn/vists";
  const preview::Outcome misspelt = run();
  CHECK(misspelt.kind == Kind::Failed);
  CHECK(fault_of(misspelt.failure) == "no-derivation");

  options.name.clear();
  const preview::Outcome unnamed = run();
  CHECK(unnamed.kind == Kind::NameNeeded);
  CHECK(unnamed.derivations == Lines{"inn/reminders", "inn/visits"});

  options.all = true;
  options.seed_state = "seed.sql";
  CHECK(run().kind == Kind::SeedIsAmbiguous);

  options.source = "absent.yaml";
  CHECK(run().kind == Kind::BadCatalog);
  CHECK(sink.lines == Lines{"missing-file"});
}

TEST_CASE_FIXTURE(Inn, "a time field for a near miss of a collection is called a misspelling") {
  const auto fault_for = [this](const std::string& collection) {
    options.input.time_fields = {{collection, doc::Pointer{}}};
    return fault_of(run().failure);
  };
  CHECK(fault_for("inn/knoks") == "unknown-collection");
  CHECK(fault_for("harbour/arrivals") == "bad-time-field");
}

TEST_CASE_FIXTURE(Inn, "state is saved only once the results have been delivered") {
  options.state_dir = scratch.path() + "/state";
  sink.cannot_deliver = true;
  CHECK(run().kind == Kind::Failed);
  CHECK_FALSE(disk().exists(options.state_dir));

  sink.cannot_deliver = false;
  CHECK(results() == Lines{"front 1", "back 1", "front 2"});
  CHECK(results() == Lines{"front 3", "back 2", "front 4"});
}

}  // namespace
}  // namespace flowsim::test
