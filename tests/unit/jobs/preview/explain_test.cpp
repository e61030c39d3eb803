#include "jobs/preview/explain/explain.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <string>
#include <vector>

#include "data/doc/json_writer.hpp"
#include "jobs/preview/explain/recorder.hpp"
#include "jobs/preview/explain/story.hpp"
#include "jobs/preview/explain/tape.hpp"
#include "jobs/preview/replay_once.hpp"
#include "support/catalog.hpp"
#include "support/property.hpp"
#include "support/scratch_folder.hpp"

namespace flowsim::test {
namespace {

// Hens lay eggs. `laid` counts each coop's and forgets them later, `boxed` sums what `laid` gives
// and passes large sums round to itself, and `rate` counts those in hopping windows.
constexpr const char* kFarmCatalog = R"(
collections:
  farm/eggs:
    key: [/egg]
    schema: &egg
      type: object
      required: [egg, coop, at]
      properties: {egg: {type: integer}, coop: {type: integer}, at: {type: integer}, n: {type: integer}}
  farm/laid:
    key: [/egg]
    schema: *egg
    derive:
      using: {sqlite: {migrations: ["CREATE TABLE fresh (coop, egg);"]}}
      transforms:
        - name: lay
          source: farm/eggs
          shuffle: {key: [/coop]}
          lambda: |
            INSERT INTO fresh VALUES ($coop, $egg);
            SELECT $egg, $coop, $at, count(*) AS n FROM fresh WHERE coop = $coop;
        - name: spoil
          source: farm/eggs
          shuffle: {key: [/coop]}
          readDelay: 50s
          lambda: DELETE FROM fresh WHERE coop = $coop AND egg = $egg;
  farm/boxed:
    key: [/coop]
    schema:
      type: object
      required: [coop, at]
      reduce: {strategy: merge}
      properties: {coop: {type: integer}, at: {type: integer}, n: {type: integer, reduce: {strategy: sum}}}
    derive:
      using: {sqlite: {}}
      transforms:
        - {name: box, source: farm/laid, shuffle: {key: [/coop]}, lambda: "SELECT $coop, $at, $n;"}
        - name: spill
          source: farm/boxed
          shuffle: any
          lambda: SELECT ($coop + 1) % 3 AS coop, $at, $n / 8 AS n WHERE $n > 8;
  farm/rate:
    key: [/coop]
    schema: {type: object, required: [coop], properties: {coop: {type: integer}}}
    derive:
      using:
        stream:
          query: SELECT coop, count() AS n FROM hop(boxed, at, 1m, 3m) GROUP BY window_start, coop
      transforms: [{name: boxed, source: farm/boxed}]
)";

/// Spells out a story, with no position in its record.
class StoryText final : public preview::Sink {
 public:
  Status on_documents(plan::DerivationId, std::span<const schema::Combined>) override { return {}; }
  Status on_story(const explain::Story& story) override {
    for (const std::vector<explain::Step>& steps : story.chapters.front().documents) {
      for (const explain::Step& step : steps) add_step(story.record, step);
    }
    add_reads("fruitless", story.record, story.fruitless_reads);
    return {};
  }

  std::string text;

 private:
  void add_step(const explain::Record& record, const explain::Step& step) {
    text += fmt::format("{} after {}\n", doc::to_json(record.outputs[step.output].document.root()),
                        step.unlisted);
    for (const explain::Hop& hop : step.hops) {
      const explain::Emission& emission = record.emissions[hop.emission];
      if (emission.read) add_reads("read", record, {*emission.read});
      if (emission.window) add_reads("row", record, emission.window->rows);
      add_reads("earlier", record, hop.earlier);
    }
  }

  void add_reads(const char* role, const explain::Record& record,
                 const std::vector<explain::Index>& reads) {
    for (const explain::Index index : reads) {
      const explain::Read& read = record.reads[index];
      text += fmt::format("  {} {} by {} changed {}\n", role, read.sequence, read.transform,
                          read.changes.rows.size());
    }
  }
};

struct Everything final : explain::Focus {
  bool wants_read(const sim::Reading&) override { return true; }
  bool wants_output(const sim::OutputName&) override { return true; }
};

std::string random_eggs() {
  std::string fixture;
  const int commit_odds = any_below(2) == 0 ? 3 : 80;
  int at = 1000;
  for (int egg = 0, count = 1 + any_below(70); egg < count; ++egg) {
    at += any_below(8);
    fixture += fmt::format(R"(["farm/eggs", {{"egg": {}, "coop": {}, "at": {}}}])", egg,
                           any_below(4) / 3, at - any_below(2) * any_below(200));
    fixture += any_below(commit_odds) == 0 ? "\n{\"advance\": \"10s\"}\n" : "\n";
  }
  return fixture;
}

TEST_CASE("two replays tell the story that a record of the whole run would") {
  const MemoryCatalog catalog{kFarmCatalog};
  const plan::Plan& plan = catalog.plan();
  const ScratchFolder scratch;
  std::filesystem::create_directory(scratch.path());
  const std::string path = scratch.path() + "/eggs.jsonl";
  const std::vector<std::string> names{"farm/laid", "farm/boxed", "farm/rate"};
  std::size_t told = 0;
  check_property(
      [&] {
        must(replace_file(path, random_eggs()));
        const auto scope = must(preview::Scope::of_one(plan, names[any_below(3)]));
        preview::Options options;
        options.input.files = {{path}};
        options.drain = true;
        options.shards = 1 + any_below(3);
        const std::string key = std::to_string(any_below(2) == 0 ? any_below(2) : any_below(50));

        Everything everything;
        explain::Recorder recorder{plan, everything};
        StoryText expected;
        must(preview::replay_once(disk(), plan, scope, options, expected, {.observer = &recorder}));
        must(expected.on_story(compose_story(recorder.record(), {key, plan, scope}, scope)));

        options.explain = key;
        StoryText actual;
        const Status explained = explain::replay_and_explain(disk(), plan, scope, options, actual);
        RC_ASSERT(actual.text == expected.text);
        RC_ASSERT(fault_of(explained) == (expected.text.empty() ? "key-not-seen" : "no fault"));
        told += actual.text.size();
      },
      30);
  CHECK_MESSAGE(told > 10'000, "the random input does too little to prove anything");
}

TEST_CASE("a tape gives back entries of each size in reverse, across many blocks") {
  struct Wide {
    std::int64_t number;
    std::int64_t negated;
  };
  struct Countdown {
    void take(std::int32_t number) {
      --next;
      is_in_order = is_in_order && number == next;
    }
    void take(const Wide& wide) {
      --next;
      is_in_order = is_in_order && wide.number == next && wide.negated == -next;
    }
    std::int64_t next;
    bool is_in_order = true;
  };
  constexpr std::int32_t kCount = 50'000;
  explain::Tape<std::int32_t, Wide> tape;
  for (std::int32_t number = 0; number < kCount; ++number) {
    must(number % 3 == 0 ? tape.append(number) : tape.append(Wide{number, -number}));
  }
  Countdown countdown{kCount};
  must(tape.unwind(countdown));
  CHECK(countdown.is_in_order);
  CHECK(countdown.next == 0);
}

}  // namespace
}  // namespace flowsim::test
