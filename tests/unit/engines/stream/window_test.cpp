#include <algorithm>
#include <vector>

#include "data/doc/json_parser.hpp"
#include "data/doc/json_writer.hpp"
#include "engines/stream/window/windower.hpp"
#include "support/check.hpp"

namespace flowsim::stream {
namespace {

using namespace std::chrono_literals;
using Span = Interval::Unit;
using Fold = Aggregate::Kind;

Instant moment(std::string_view text) { return parse_instant(text).value(); }
doc::Document packed_json(std::string_view text) { return test::must(doc::parse_json(text)); }

std::string to_minute(Bounds bounds) {
  return format_instant(bounds.start).substr(0, 16) + " " +
         format_instant(bounds.end).substr(0, 16);
}

TEST_CASE("tumbling windows align by their unit") {
  struct Row {
    Interval size;
    const char* zone;
    const char* time;
    const char* bounds;
  };
  const std::vector<Row> rows{
      {{7, Span::Minute}, "", "1969-12-31T23:59:59.9Z", "1969-12-31T23:53 1970-01-01T00:00"},
      {{1, Span::Hour}, "Asia/Kathmandu", "2025-05-05T08:00Z", "2025-05-05T07:15 2025-05-05T08:15"},
      {{60, Span::Minute},
       "Asia/Kathmandu",
       "2025-05-05T08:00Z",
       "2025-05-05T08:00 2025-05-05T09:00"},
      {{1, Span::Hour}, "Europe/Paris", "2025-10-26T01:30Z", "2025-10-26T01:00 2025-10-26T02:00"},
      {{5, Span::Hour}, "", "2025-05-05T23:00Z", "2025-05-05T20:00 2025-05-06T01:00"},
      {{5, Span::Hour}, "", "2025-05-06T00:30Z", "2025-05-06T00:00 2025-05-06T05:00"},
      {{6, Span::Hour}, "Europe/Paris", "2025-03-30T03:00Z", "2025-03-29T23:00 2025-03-30T05:00"},
      {{6, Span::Hour}, "Europe/Paris", "2025-03-30T04:00Z", "2025-03-30T04:00 2025-03-30T10:00"},
      {{6, Span::Hour}, "Europe/Paris", "2025-10-26T04:30Z", "2025-10-25T22:00 2025-10-26T05:00"},
      {{1, Span::Day}, "Europe/Paris", "2025-03-30T12:00Z", "2025-03-29T23:00 2025-03-30T22:00"},
      {{1, Span::Day}, "Europe/Paris", "2055-10-31T12:00Z", "2055-10-30T22:00 2055-10-31T23:00"},
      {{1, Span::Day},
       "America/Sao_Paulo",
       "2018-11-04T12:00Z",
       "2018-11-04T03:00 2018-11-05T02:00"},
      {{3, Span::Day}, "", "1969-12-30T00:00Z", "1969-12-29T00:00 1970-01-01T00:00"},
      {{1, Span::Week}, "Asia/Tokyo", "2025-05-04T15:00Z", "2025-05-04T15:00 2025-05-11T15:00"},
      {{2, Span::Week}, "", "1970-01-04T00:00Z", "1969-12-22T00:00 1970-01-05T00:00"},
      {{7, Span::Month}, "", "1901-02-01T00:00Z", "1900-08-01T00:00 1901-03-01T00:00"},
      {{1, Span::Quarter},
       "Europe/Paris",
       "2025-02-01T00:00Z",
       "2024-12-31T23:00 2025-03-31T22:00"},
      {{3, Span::Year}, "", "2024-06-01T00:00Z", "2022-01-01T00:00 2025-01-01T00:00"},
  };
  for (const Row& row : rows) {
    const Grid grid = test::must(Grid::make(row.size, row.size, row.zone));
    CHECK(to_minute(grid.earliest_holding(moment(row.time))) == row.bounds);
  }
}

TEST_CASE("a hop's earliest window and pane agree with a walk over its windows") {
  const std::vector<std::pair<Interval, Interval>> hops{
      {{7, Span::Minute}, {1, Span::Hour}}, {{1, Span::Hour}, {1, Span::Day}},
      {{5, Span::Hour}, {7, Span::Hour}},   {{2, Span::Day}, {1, Span::Week}},
      {{1, Span::Month}, {1, Span::Year}},  {{1001, Span::Second}, {1, Span::Hour}}};
  // Each is just before an awkward change of the clocks.
  const std::vector<std::pair<const char*, const char*>> places{
      {"Australia/Lord_Howe", "2025-04-05"},
      {"Pacific/Apia", "2011-12-29"},
      {"America/Goose_Bay", "2005-10-29"},
      {"America/Sao_Paulo", "2018-11-03"}};
  for (const auto& [zone, day] : places) {
    for (const auto& [slide, size] : hops) {
      const Grid grid = test::must(Grid::make(slide, size, zone));
      for (Instant time = moment(day); time < moment(day) + 60h; time += 37min) {
        Window walked = grid.latest_window(time);
        REQUIRE((walked.start <= time && time < walked.next && time < walked.end));
        while (grid.latest_window(walked.start - 1us).end > time) {
          walked = grid.latest_window(walked.start - 1us);
        }
        const Bounds pane = grid.pane_of(time);
        for (const Instant within : {pane.start, time, pane.end - 1us}) {
          REQUIRE(to_minute(grid.earliest_holding(within)) ==
                  to_minute({walked.start, walked.end}));
        }
      }
    }
  }
}

TEST_CASE("a grid refuses what it cannot lay out") {
  const auto fault = [](Interval slide, Interval size, const char* zone = "") {
    return test::fault_of(Grid::make(slide, size, zone));
  };
  const Interval day{1, Span::Day};
  CHECK(fault({0, Span::Day}, day) == "bad-window");
  CHECK(fault({25, Span::Hour}, day) == "bad-window");
  CHECK(fault(day, {1, Span::Month}) == "bad-window");
  CHECK(fault(day, {std::int64_t{1} << 62, Span::Week}) == "bad-window");
  CHECK(fault({1, Span::Microsecond}, day) == "bad-window");
  CHECK(fault({1500, Span::Nanosecond}, {1, Span::Millisecond}) == "bad-window");
  for (const char* zone : {"Mars/Olympus", "Europe", "localtime", "Europe/../UTC", "./UTC"}) {
    CHECK(fault(day, day, zone) == "unknown-zone");
  }
  const Grid widest = test::must(Grid::make({1, Span::Year}, {1000, Span::Year}, "Europe/Paris"));
  CHECK(widest.earliest_holding(kFirstInstant).end > kFirstInstant);
  CHECK(widest.earliest_holding(kLastInstant).end > kLastInstant);
}

TEST_CASE("boundaries are counted, not lengths") {
  const Instant sunday = moment("1967-12-31T23:59:59.9Z");
  for (const Span unit : {Span::Second, Span::Day, Span::Week, Span::Quarter, Span::Year}) {
    CHECK(boundaries_crossed(unit, sunday, sunday + 200ms) == 1);
    CHECK(boundaries_crossed(unit, sunday + 200ms, sunday) == -1);
    CHECK(boundaries_crossed(unit, sunday - 200ms, sunday) == 0);
  }
}

/// Also checks that merging, and saving, change nothing.
std::string folded(Aggregate aggregate, std::string_view values) {
  const doc::Document input = packed_json(values);
  Accumulator whole{aggregate};
  Accumulator merged{aggregate};
  std::vector<Accumulator> singles;
  for (const doc::Value value : input.root().items()) {
    // An aggregate of several arguments has an array of them for each row.
    std::vector<doc::Value> row(aggregate.width(), value);
    for (std::size_t i = 0; row.size() > 1 && i < row.size(); ++i) row[i] = value.item(i);
    const std::uint64_t arrival = singles.size();
    if (const Status added = whole.add(row, arrival); !added) return added.error().message;
    test::must(singles.emplace_back(aggregate).add(row, arrival));
  }
  if (aggregate.follows_arrival()) std::reverse(singles.begin(), singles.end());
  for (const Accumulator& one : singles) merged.merge(one);
  SavedWriter out;
  merged.save(out);
  const doc::Document saved = packed_json(doc::to_json(out.finish().root()));
  SavedReader in{saved.root()};
  Accumulator restored{aggregate};
  restored.restore(in);
  const auto text_of = [](const Accumulator& accumulator) {
    doc::Builder result;
    accumulator.result(result);
    return doc::to_json(result.view());
  };
  CHECK(text_of(restored) == text_of(whole));
  return text_of(whole);
}

TEST_CASE("aggregates") {
  CHECK(folded({Fold::CountRows}, "[null, 1]") == "2");
  CHECK(folded({Fold::Count}, "[null, {}]") == "1");
  CHECK(folded({Fold::CountIf}, R"([true, false, 0, 0.5, null, "0"])") == "2");
  CHECK(folded({Fold::CountDistinct}, R"([1, 1.0, "1", null])") == "2");
  CHECK(folded({Fold::UniqueArray}, R"(["b", 2, "a", 2.0])") == R"([2,"a","b"])");
  CHECK(folded({Fold::UniqueArray}, "[null]") == "[]");
  CHECK(folded({Fold::Sum}, "[null]") == "null");
  CHECK(folded({Fold::Sum}, R"([9007199254740993, true, "-3"])") == "9007199254740991");
  CHECK(folded({Fold::Sum}, "[18446744073709551615, 5, -6]") == "18446744073709551614");
  CHECK(packed_json(folded({Fold::Sum}, "[18446744073709551615, 1]")).root().as_float() == 0x1p64);
  CHECK(folded({Fold::Sum}, "[1e100, 0.5, -1e100, 2]") == "2.5");
  CHECK(folded({Fold::Sum}, "[1e308, 1e308]") == "null");
  CHECK(folded({Fold::Sum}, R"(["inf"])") == R"(an aggregate needs a number, but got "inf")");
  CHECK(folded({Fold::Avg}, R"([1, "2.5", null])") == "1.75");
  CHECK(folded({Fold::Min}, R"(["a", 3, null, 2.5])") == "2.5");
  CHECK(folded({Fold::Max}, R"(["a", 3])") == R"("a")");
  CHECK(folded({Fold::Quantile, 0.75}, "[40, 10, 30, 20]") == "32.5");
  CHECK(folded({Fold::Quantile, 1}, "[40, 10]") == "40.0");
  CHECK(folded({Fold::StddevSample}, "[7]") == "null");
  CHECK(folded({Fold::StddevPopulation}, "[7]") == "0.0");
  CHECK(folded({Fold::StddevSample}, "[1e15, 1000000000000002, 1000000000000004]") == "2.0");
}

TEST_CASE("aggregates that pick values go by rank, and then by arrival") {
  CHECK(folded({Fold::Earliest}, "[null, 4, 9, 2]") == "4");
  CHECK(folded({Fold::Latest}, "[4, 9, true, null]") == "true");
  CHECK(folded({Fold::Latest}, "[null]") == "null");
  CHECK(folded({Fold::GroupArray}, "[4, null, 2, 4]") == "[4,2,4]");
  CHECK(folded({.kind = Fold::GroupArray, .most_items = 2}, "[4, 9, 2]") == "[4,9]");
  CHECK(folded({Fold::GroupArray}, "[]") == "[]");
  const char* pairs = R"([["a", 1], ["b", 7], [null, 9], ["c", 7], ["d", null], ["e", 1]])";
  CHECK(folded({.kind = Fold::ArgMax, .companions = 1}, pairs) == R"("b")");
  CHECK(folded({.kind = Fold::ArgMin, .companions = 1}, pairs) == R"("a")");
  CHECK(folded({.kind = Fold::MaxK, .most_items = 3}, "[2, 7, 1, 9, 7]") == "[9,7,7]");
  CHECK(folded({.kind = Fold::MinK, .most_items = 2, .companions = 1},
               "[[5, null], [3, 1], [5, 2]]") == "[[3,1],[5,null]]");
}

TEST_CASE("top_k breaks ties by value") {
  CHECK(folded({.kind = Fold::TopK, .most_items = 2}, "[8, 3, 5, 8, 1]") == "[8,1]");
  CHECK(folded({.kind = Fold::TopK, .gives_counts = true}, "[8, 3, 8]") == "[[8,2],[3,1]]");
}

TEST_CASE("instants are compared as such, and given as written") {
  const char* times = R"(["1970-01-01T01:00:05+01:00", 9, "1970-01-01T00:00:09Z"])";
  const auto of_instants = [&](Fold kind) {
    return folded({.kind = kind, .most_items = 1, .compares_instants = true}, times);
  };
  CHECK(of_instants(Fold::Min) == R"("1970-01-01T01:00:05+01:00")");
  CHECK(of_instants(Fold::MaxK) == "[9]");
  CHECK(of_instants(Fold::TopK) == "[9]");
  CHECK(of_instants(Fold::CountDistinct) == "2");
}

TEST_CASE("a filter leaves rows out") {
  CHECK(folded({.kind = Fold::CountRows, .is_filtered = true}, "[1, 0, 1]") == "2");
  CHECK(folded({.kind = Fold::Sum, .is_filtered = true}, R"([[4, 1], ["x", 0], [3, 1]])") == "7");
}

/// Counts the results of a Windower.
struct Tally {
  explicit Tally(WindowSpec query) : spec{std::move(query)}, windower{spec, {}} {}

  Status operator()(std::span<const GroupResult> batch) const {
    results += batch.size();
    return {};
  }
  Result<bool> add(Duration time, std::int64_t key, bool on_clock = false) {
    doc::Builder group;
    group.begin_array();
    group.integer(key);
    group.end();
    const std::vector arguments(spec.aggregates.size(), group.view().item(0));
    const doc::Value partition = on_clock ? group.view() : doc::Value{};
    return windower.add({Instant{time}, on_clock, partition, group.view(), arguments},
                        Instant{time}, *this);
  }

  WindowSpec spec;
  Windower windower;
  mutable std::size_t results = 0;
};

TEST_CASE("a hop steps over a gap in time") {
  Tally tally{{.grid = test::must(Grid::make({1, Span::Microsecond}, {1, Span::Millisecond}, ""))}};
  test::must(tally.add(0h, 1));
  test::must(tally.add(1'000'000h, 1));
  CHECK(tally.results == 1000);
}

TEST_CASE("memory follows the open windows") {
  MemoryMeter::of_this_thread().set_limit(2 << 20);
  const Interval second{1, Span::Second};
  for (const WindowSpec& spec :
       {WindowSpec{.gap = 1s}, WindowSpec{.grid = test::must(Grid::make(second, second, ""))}}) {
    Tally tally{spec};
    int fitted = 0;
    while (fitted < 20'000 && tally.add(fitted * 1s, fitted, true)) ++fitted;
    CHECK(fitted == 20'000);
    while (fitted < 40'000 && tally.add(20'000s, fitted, true)) ++fitted;
    CHECK(fitted < 40'000);
  }
  MemoryMeter::of_this_thread().set_limit(Limits{}.memory_bytes);
}

TEST_CASE("damaged windows are refused, or else still run") {
  const std::vector<Aggregate> aggregates{{Fold::Sum},         {Fold::Min},  {Fold::Quantile},
                                          {Fold::UniqueArray}, {Fold::TopK}, {Fold::Latest}};
  const Grid hop = test::must(Grid::make({1, Span::Second}, {3, Span::Second}, ""));
  for (const auto& grid : {std::optional{hop}, std::optional<Grid>{}}) {
    Tally tally{
        {.grid = grid, .gap = 2s, .on_close = false, .period = 1h, .aggregates = aggregates}};
    for (const int second : {0, 1, 5, 6}) test::must(tally.add(second * 1s, second % 2));
    const doc::Document saved = tally.windower.save();
    const auto restore_with = [&](std::size_t at, std::string_view text) {
      doc::Builder altered;
      altered.begin_array();
      for (std::size_t i = 0; i < saved.root().size(); ++i) {
        if (i != at) altered.value(saved.root().item(i));
        if (i == at && !text.empty()) altered.value(packed_json(text).root());
      }
      altered.end();
      return tally.windower.restore(altered.view());
    };
    CHECK(test::fault_of(tally.windower.restore({})) == "bad-state");
    CHECK(test::fault_of(restore_with(0, "2")) == "bad-state");
    for (std::size_t at = 0; at < saved.root().size(); ++at) {
      CHECK(test::fault_of(restore_with(at, "")) == "bad-state");
      for (const char* text : {"null", "-1", "0", "7", "790000000000000000"}) {
        if (!restore_with(at, text)) continue;
        test::must(tally.add(7s, 1));
        test::must(tally.windower.drain(Instant{7s}, tally));
        CHECK(!tally.windower.holds_results());
      }
    }
  }
}

}  // namespace
}  // namespace flowsim::stream
