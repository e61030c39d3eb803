// The interpreter is the oracle for `compile`: random queries run both ways on random input.

#include <doctest/doctest.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <initializer_list>

#include "base/random.hpp"
#include "base/text.hpp"
#include "data/doc/agreement.hpp"
#include "data/doc/json_parser.hpp"
#include "data/doc/json_writer.hpp"
#include "jobs/query/compile/draft.hpp"
#include "jobs/query/plan.hpp"
#include "jobs/test/journal.hpp"
#include "support/check.hpp"
#include "support/property.hpp"

namespace flowsim::query::compile {
namespace {

using namespace std::chrono_literals;
using stream::lower::Form;

constexpr std::string_view kFerries = R"(
collections:
  sea/crossings:
    key: [/id]
    schema:
      type: object
      required: [id, at, route, deck, due]
      properties:
        id: {type: integer}
        at: {type: string, format: date-time}
        due: {type: string, format: date-time}
        route: {type: string}
        deck: {type: integer}
        crew: {type: [string, "null"]}
        full: {type: boolean}
        fare: {type: [number, "null"]}
        cars: {type: integer}
        boat: {type: object, properties: {class: {type: string}, knots: {type: number}}}
)";

struct WindowChoice {
  std::string_view call;
  /// How far apart rows come, and the unit of the delay.
  Duration pace;
  std::string_view first_time;
};

constexpr auto kWindows = std::to_array<WindowChoice>({
    {"tumble(crossings, at, 1m)", 10s, "2025-05-05T10:00:00Z"},
    {"tumble(crossings, at, 7s)", 2s, "1969-12-31T23:59:20Z"},
    {"tumble(crossings, at, 1500us)", 500us, "1969-12-31T23:59:59.99Z"},
    {"tumble(crossings, at, 6h)", 1h, "2025-05-05T10:00:00Z"},
    {"tumble(crossings, at, 2w)", 72h, "2025-05-05T10:00:00Z"},
    {"tumble(crossings, at, 1w, 'America/Santiago')", 24h, "2025-03-20T10:00:00Z"},
    {"tumble(crossings, at, 1q)", 480h, "2023-11-05T10:00:00Z"},
    {"hop(crossings, at, 20s, 1m)", 10s, "2025-05-05T10:00:00Z"},
    {"hop(crossings, at, 40s, 1m)", 10s, "1969-12-31T23:57:00Z"},
    {"hop(crossings, at, 300ms, 1s)", 100ms, "2025-05-05T10:00:00Z"},
    {"hop(crossings, at, 1w, 3w)", 96h, "2025-05-05T10:00:00Z"},
    {"session(crossings, at, 30s)", 10s, "2025-05-05T10:00:00Z"},
    {"session(crossings, at, 20s)", 10s, "1969-12-31T23:57:00Z"},
    {"session(crossings, at, 750us)", 250us, "2025-05-05T10:00:00Z"},
});

constexpr auto kKeys = std::to_array<std::string_view>(
    {"route", "route", "deck", "crew", "full", "deck % 2", "lower(crew)", "boat ->> 'class'",
     "CAST(cars > 2 AS bool)", "CASE WHEN fare > 4 THEN 'dear' ELSE 'cheap' END",
     "strftime('%S', at) > '29'"});

constexpr auto kAddingAggregates = std::to_array<std::string_view>(
    {"count()", "count(fare)", "count_if(full)", "count_if(fare > 3)", "sum(fare)", "sum(deck)",
     "sum(cars * 2 - deck)", "sum(full)", "sum(boat ->> 'knots')", "min(fare)", "max(deck)",
     "max(crew)", "min(route)", "max(full)", "group_uniq_array(fare)", "group_uniq_array(route)",
     "group_uniq_array(full)", "max(coalesce(cars, 0) / 4)"});

constexpr auto kOtherAggregates =
    std::to_array<std::string_view>({"avg(fare)",
                                     "avg(deck)",
                                     "count(DISTINCT fare)",
                                     "count(DISTINCT crew)",
                                     "count(DISTINCT at)",
                                     "quantile(fare)",
                                     "quantile(cars, 0.9)",
                                     "quantile(fare, 0)",
                                     "quantile(deck, 1)",
                                     "stddev(fare)",
                                     "stddev_pop(cars)",
                                     "stddev(1e12 + deck)",
                                     "min(at)",
                                     "group_uniq_array(at)",
                                     "max(at)",
                                     "max(due)",
                                     "sum(fare) / count()",
                                     "if(max(fare) > 4, 'yes', NULL)",
                                     "max(at) >= window_start",
                                     "json_array_length(group_uniq_array(cars))",
                                     "[min(deck), max(deck)]",
                                     "window_end"});

constexpr auto kFilters = std::to_array<std::string_view>(
    {"deck <> 2", "fare IS NOT NULL AND NOT full", "route IN ('north', '[1]') OR cars > 1",
     "crew LIKE 'a%'", "at >= due",
     "at NOT BETWEEN '1970-01-01 00:00:00' AND '1970-01-01 00:00:09'"});

/// How the input keeps to the condition for equal results.
enum class Arrival {
  /// Each row is published no more than the delay after its time.
  Live,
  /// The same rows, all at one instant.
  Bulk,
  /// At one instant, and too far out of order. Each group then needs a watermark of its own.
  Late,
};

class Inventor {
 public:
  explicit Inventor(std::uint64_t seed) : random_{seed} {}

  bool one_in(std::uint64_t odds) { return random_.below(odds) == 0; }
  int up_to(int most) {
    return static_cast<int>(random_.below(static_cast<std::uint64_t>(most) + 1));
  }
  template <typename Choices>
  auto pick(const Choices& choices) {
    return std::data(choices)[random_.below(std::size(choices))];
  }
  std::string_view pick_text(std::initializer_list<std::string_view> choices) {
    return pick(choices);
  }

  std::string spelling_of(Instant time) {
    if (one_in(2)) return format_instant(time);
    if (one_in(2)) return to_lower(format_instant(time, 9));
    return replace_all(format_instant(time - 210min, 6), "Z", "-03:30");
  }

  std::string crossing(int id, Instant time, Duration pace) {
    std::string row = fmt::format(R"({{"id": {}, "at": "{}")", id, spelling_of(time));
    row += fmt::format(R"(, "due": "{}")", format_instant(time + (up_to(2) - 1) * pace));
    row += fmt::format(R"(, "route": "{}")", pick_text({"north", "north", "[1]", "it's"}));
    row += fmt::format(R"(, "deck": {})", up_to(3) - 1);
    const auto maybe = [&](std::string_view name, std::initializer_list<std::string_view> values) {
      if (!one_in(4)) row += fmt::format(R"(, "{}": {})", name, pick(values));
    };
    maybe("crew", {R"("Ash")", R"("ash")", R"("")", "null"});
    maybe("full", {"true", "false"});
    maybe("fare", {"2", "2.0", "4.5", "-0.25", "12", "null"});
    maybe("cars", {"0", "1", "3", "7"});
    maybe("boat", {R"({"class": "ro-ro", "knots": 14.5})", R"({"class": "cat"})", "{}"});
    return row + "}";
  }

 private:
  Random random_;
};

struct Trial {
  WindowChoice window;
  Form form = Form::Closing;
  Arrival arrival = Arrival::Live;
  int delay_in_paces = 0;
  std::string sql;
  /// What the interpreter runs.
  std::string oracle;
};

Trial invent_trial(Inventor& invent) {
  Trial trial{invent.pick(kWindows)};
  const bool is_session = trial.window.call.starts_with("session");
  if (!is_session && invent.one_in(4)) trial.form = Form::Totals;
  const bool closes = trial.form == Form::Closing;
  trial.delay_in_paces = invent.up_to(2) * 3;

  std::vector<std::string> columns{"window_start"};
  std::vector<std::string> keys;
  for (int left = invent.up_to(2); left > 0; --left) {
    const std::string key{invent.pick(kKeys)};
    if (std::ranges::count(keys, key) > 0) continue;
    columns.push_back(fmt::format("{} AS k{}", key, keys.size()));
    keys.push_back(key);
  }
  for (int left = 1 + invent.up_to(3); left > 0; --left) {
    const bool adds_up = !closes || invent.one_in(2);
    columns.push_back(fmt::format(
        "{} AS a{}", adds_up ? invent.pick(kAddingAggregates) : invent.pick(kOtherAggregates),
        left));
  }
  std::string head = fmt::format("SELECT {} FROM {}", join(columns, ", "), trial.window.call);
  if (invent.one_in(2)) head += fmt::format(" WHERE {}", invent.pick(kFilters));

  std::string tail = " GROUP BY window_start";
  for (const std::string& key : keys) tail += ", " + key;
  if (closes && invent.one_in(4))
    tail += invent.pick_text({" HAVING count() > 1", " HAVING max(fare) > 2"});
  const bool ranks = closes && !is_session && invent.one_in(3);
  if (ranks) {
    tail += invent.pick_text({"", " ORDER BY count() DESC", " ORDER BY sum(fare) NULLS LAST",
                              " ORDER BY max(at) DESC", " ORDER BY min(crew) DESC, sum(deck)"});
    tail += fmt::format(" LIMIT {} BY ", 1 + invent.up_to(1));
    tail +=
        keys.size() == 2 && invent.one_in(2) ? "k1" : invent.pick_text({"window_start", "count()"});
  }
  tail += fmt::format(" EMIT AFTER WATERMARK WITH DELAY {}us",
                      (trial.delay_in_paces * trial.window.pace).count());

  trial.sql = trial.oracle = head + tail;
  if (invent.one_in(2)) trial.arrival = Arrival::Bulk;
  if (trial.arrival == Arrival::Bulk && closes && !ranks && invent.one_in(2)) {
    trial.arrival = Arrival::Late;
    if (!keys.empty()) trial.oracle = head + " PARTITION BY " + join(keys, ", ") + tail;
  }
  return trial;
}

void play_crossings(Inventor& invent, const Trial& trial, sim::Simulation& simulation,
                    plan::DerivationId compiled) {
  const Duration pace = trial.window.pace;
  const plan::CollectionId source = *simulation.plan().find_collection("sea/crossings");
  Instant now = *parse_instant(trial.window.first_time);
  const int restart_at = 5 + invent.up_to(20);
  for (int id = 0; id < 30; ++id) {
    // Now and then there is a pause that lets the timers run.
    now += (invent.one_in(10) ? 20 : invent.up_to(1)) * pace;
    const int lag = invent.up_to(trial.delay_in_paces + (trial.arrival == Arrival::Late ? 9 : 0));
    if (trial.arrival == Arrival::Live) test::must(simulation.move_to(now));
    const doc::Document row =
        test::must(doc::parse_json(invent.crossing(id, now - lag * pace, pace)));
    test::must(simulation.publish(source, row.root(), {}));
    if (id == restart_at || !invent.one_in(3)) test::must(simulation.settle());
    if (id == restart_at) test::must(simulation.restart(compiled));
  }
}

/// Gives the number of rows that were compared.
std::size_t check_trial(Inventor& invent, const Trial& trial) {
  const test::MemoryFiles files{{"flow.yaml", std::string{kFerries}}};
  const Options options{.sql = trial.sql,
                        .source = "flow.yaml",
                        .name = "sea/compiled",
                        .out = "never-written",
                        .form = trial.form,
                        .grace = kLeastGrace};
  Diagnostics said;
  const auto draft = make_draft(files, options, said);
  for (const Diagnostic& one : said.all()) {
    // Lint of the new files would be among them.
    REQUIRE_MESSAGE((one.code == "one-shard" || one.code == "dialect-differs"), one.message);
  }
  REQUIRE(draft);

  const auto oracle =
      test::must(stream::parse_script(MappedText{SourceFile::make("<oracle>", trial.oracle)}));
  QueryPlan both = test::must(plan_script(oracle, draft->plan));
  both.running[draft->derivation] = true;
  const plan::CollectionId of_query = both.selects.front().streamed->collection;
  const plan::CollectionId of_draft = both.plan.derivations[draft->derivation].collection;
  testing::Journal journal{both.plan};
  journal.follow(of_query);
  journal.follow(of_draft);
  sim::Simulation simulation{both.plan,
                             {.running = both.running,
                              .shards = static_cast<std::uint32_t>(2 + invent.up_to(1)),
                              .only_sharded = draft->derivation,
                              .observers = {&journal}}};
  play_crossings(invent, trial, simulation, draft->derivation);
  test::must(simulation.drain(both.running));

  const auto& wanted = journal.published(of_query);
  const auto given = test::must(journal.contents(of_draft)).live;
  CHECK(given.size() == wanted.size());
  if (trial.form == Form::Closing) CHECK(journal.published(of_draft).size() == wanted.size());
  for (const testing::Stamped& row : wanted) {
    const doc::Value expected = row.document.root();
    const auto found = std::ranges::find_if(given, [&](const testing::Stamped& one) {
      return doc::compare_keys(both.plan.collections[of_draft].key, one.document.root(),
                               expected) == 0;
    });
    REQUIRE_MESSAGE(found != given.end(), doc::to_json(expected));
    for (const auto [name, value] : expected.members()) {
      const doc::Value actual = found->document.root().find(name);
      REQUIRE_MESSAGE(doc::agree(value, actual ? actual : doc::Value::null()),
                      doc::to_json(expected), " but ", doc::to_json(found->document.root()));
    }
  }
  return wanted.size();
}

TEST_CASE("a compiled query gives the interpreter's rows, over shards and restarts") {
  constexpr std::size_t kTrials = 20;
  Inventor invent{test::property_seed()};
  std::size_t compared = 0;
  for (std::size_t count = 0; count < kTrials; ++count) {
    const Trial trial = invent_trial(invent);
    CAPTURE(count);
    CAPTURE(trial.oracle);
    compared += check_trial(invent, trial);
  }
  CHECK(compared > 3 * kTrials);
}

}  // namespace
}  // namespace flowsim::query::compile
