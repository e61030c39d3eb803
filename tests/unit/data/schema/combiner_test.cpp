#include <fmt/core.h>

#include <algorithm>
#include <ctime>
#include <set>

#include "base/limits.hpp"
#include "base/random.hpp"
#include "data/doc/order.hpp"
#include "data/schema/reduce/full_combine.hpp"
#include "unit/data/schema/support.hpp"

namespace flowsim::schema {
namespace {

using Mode = Combiner::Mode;
using Documents = std::vector<doc::Document>;

Schema ledger_schema() {
  return schema_of(R"(
    reduce: {strategy: merge}
    properties:
      n: {reduce: {strategy: sum}, maximum: 1000000}
      log: {reduce: {strategy: append}}
      first: {reduce: {strategy: firstWriteWins}}
      low: {reduce: {strategy: minimize, key: [/t]}, properties: {n: {reduce: {strategy: sum}}}}
      names: {reduce: {strategy: set}}
      items: {reduce: {strategy: set, key: [""]}}
      rows:
        reduce: {strategy: merge, key: [/k]}
        items: {reduce: {strategy: merge}, properties: {n: {reduce: {strategy: sum}}}})");
}

Combiner by_id(const Schema& schema, Mode mode) { return {schema, {{pointer_of("/id")}}, mode}; }

doc::Document parsed(const std::string& json) { return test::must(doc::parse_json(json)); }

Documents drained(Combiner& combiner) {
  std::vector<Combined> out;
  test::must(combiner.drain(out));
  Documents documents;
  for (Combined& one : out) documents.push_back(std::move(one.document));
  return documents;
}

TEST_CASE("a partial combiner keeps a key's first document apart") {
  const std::string input = "[{id: b, n: 1}, {id: b, n: 2}, {id: a, n: 7}, {id: b, n: 4}]";
  CHECK(combined(ledger_schema(), Mode::Partial, input) ==
        R"({"id":"a","n":7} {"id":"b","n":1} {"id":"b","n":6})");
  CHECK(combined(ledger_schema(), Mode::Full, input) == R"({"id":"a","n":7} {"id":"b","n":7})");
  CHECK(combined(schema_of("{}"), Mode::Partial, input) ==
        R"({"id":"a","n":7} {"id":"b","n":1} {"id":"b","n":4})");
}

TEST_CASE("a document after a deletion starts afresh") {
  const Schema schema = schema_of(R"(
    if: {required: [gone]}
    then: {reduce: {strategy: merge, delete: true}}
    else: {reduce: {strategy: merge}})");
  CHECK(combined(schema, Mode::Full, "[{gone: 1}]") == R"({"gone":1})");
  CHECK(combined(schema, Mode::Full, "[{a: 1}, {gone: 1}]") == R"(deleted {"a":1,"gone":1})");
  CHECK(combined(schema, Mode::Full, "[{a: 1}, {gone: 1}, {gone: 2}]") == R"(deleted {"gone":2})");
  CHECK(combined(schema, Mode::Full, "[{a: 1}, {gone: 1}, {b: 1}, {c: 1}]") == R"({"b":1,"c":1})");
  CHECK(combined(schema, Mode::Partial, "[{}, {a: 1}, {gone: 1}]") == R"({} {"a":1,"gone":1})");
}

/// The result of a full combine of a YAML list, or a failure's message. It is also read after every
/// addition, which must change nothing.
std::string fully_combined(const Schema& schema, const std::string& documents,
                           std::size_t lead = 1) {
  FullCombine combine{schema, {{pointer_of("/id")}}, lead};
  const doc::Document list = value_of(documents);
  std::vector<std::string> lines;
  for (const doc::Value document : list.root().items()) {
    const Status added = combine.add(doc::Document{document}, {});
    if (!added) return added.error().message;
    const auto result = combine.result();
    lines.clear();
    if (!result) {
      lines.push_back(result.error().message);
      continue;
    }
    for (const Combined& one : *result) {
      lines.push_back((one.deleted ? "deleted " : "") + doc::to_json(one.document.root()));
    }
  }
  return join(lines, " ");
}

Schema resettable(const std::string& options) {
  return schema_of(R"(
    reduce: {strategy: merge}
    properties:
      n: {maximum: 20, if: {const: 0}, else: {reduce: {strategy: sum}},
          then: {reduce: {strategy: lastWriteWins)" +
                   options + "}}}");
}

TEST_CASE("a full combine groups the later documents first") {
  const std::string input = "[{n: 7}, {n: 0}, {n: 2}]";
  CHECK(fully_combined(resettable(""), input) == R"({"n":9})");
  CHECK(fully_combined(resettable(""), input, 2) == R"({"n":2})");
  CHECK(fully_combined(resettable(""), "[{id: b, n: 1}, {id: a, n: 2}, {id: b, n: 3}]") ==
        R"({"id":"a","n":2} {"id":"b","n":4})");
  CHECK(fully_combined(resettable(", associative: false"), "[{n: 7}, {n: 1}, {n: 0}]") ==
        R"({"n":0})");
}

TEST_CASE("a full combine validates later documents and the result") {
  CHECK(fully_combined(resettable(""), "[{n: 30}]") == "/n is 30, but must be at most 20");
  CHECK(fully_combined(resettable(""), "[{n: 30}, {n: 0}]") == R"({"n":0})");
  CHECK(fully_combined(resettable(""), "[{n: 0}, {n: 30}]") == "/n is 30, but must be at most 20");
  CHECK(fully_combined(resettable(""), "[{n: 15}, {n: 6}]") ==
        "after reduction, /n is 21, but must be at most 20");
}

TEST_CASE("in a full combine a deletion only marks the document") {
  const Schema schema = schema_of(R"(
    if: {required: [gone], properties: {gone: {const: true}}}
    then: {reduce: {strategy: merge, delete: true}}
    else: {reduce: {strategy: merge}})");
  CHECK(fully_combined(schema, "[{a: 1}, {gone: true}]") == R"(deleted {"a":1,"gone":true})");
  CHECK(fully_combined(schema, "[{a: 1}, {gone: true}, {gone: false}]") ==
        R"({"a":1,"gone":false})");
}

TEST_CASE("a combined document has the latest origin and the greatest depth") {
  Combiner combiner = by_id(ledger_schema(), Mode::Full);
  std::vector<Combined> out;
  test::must(combiner.add(value_of("n: 1"), {{"in.jsonl", 1}, 7}));
  CHECK(test::fault_of(combiner.add(value_of("n: 2000000"), {})) == "schema-violation");
  test::must(combiner.add(value_of("n: 2"), {{"in.jsonl", 3}, 2}));
  test::must(combiner.drain(out));
  CHECK(out.at(0).provenance.origin.line == 3);
  CHECK(out.at(0).provenance.depth == 7);

  test::must(combiner.add(value_of("n: 1000000"), {{"in.jsonl", 4}}));
  test::must(combiner.add(value_of("n: 1"), {{"in.jsonl", 5}}));
  const Status status = combiner.drain(out);
  CHECK(status.error().where.file_and_line() == "in.jsonl:5");
  CHECK(status.error().message == "after reduction, /n is 1000001, but must be at most 1000000");
  CHECK(combiner.empty());
}

TEST_CASE("keys come out in order, with floats after integers") {
  const doc::Document keys = value_of(R"([null, false, true, -2, 0, 1, 9007199254740992,
    9007199254740993, 18446744073709551615, -1e30, -0.0, 0.0, 0.5, 1.0, "", a, longer-than-8,
    longer-than-9, é, [], [1], {}])");
  Combiner combiner = by_id(schema_of("{}"), Mode::Full);
  Random random{1};
  for (int i = 0; i < 500; ++i) {
    const doc::Value key = keys.root().item(random.below(keys.root().size()));
    test::must(combiner.add(parsed("{\"id\":" + doc::to_json(key) + "}"), {}));
  }
  const Documents out = drained(combiner);
  REQUIRE(out.size() == keys.root().size());
  for (std::size_t i = 0; i < out.size(); ++i) {
    CHECK(doc::to_json(out[i].root().find("id")) == doc::to_json(keys.root().item(i)));
  }
}

TEST_CASE("past the first 13 packed bytes of a key, a float equals its integer") {
  const auto count_keys = [](const std::string& name) {
    Combiner combiner{schema_of("{}"), {{pointer_of("/name")}, {pointer_of("/n")}}, Mode::Full};
    test::must(combiner.add(value_of("{n: 2, name: " + name + "}"), {}));
    test::must(combiner.add(value_of("{n: 2.0, name: " + name + "}"), {}));
    return drained(combiner).size();
  };
  CHECK(count_keys(std::string(10, 'x')) == 2);
  CHECK(count_keys(std::string(11, 'x')) == 1);
}

/// Up to `most` ascending numbers below 60, each written by `layout`.
std::string some_members(Random& random, std::uint64_t most, std::string_view layout) {
  std::set<std::uint64_t> numbers;
  for (std::uint64_t left = random.below(most + 1); left > 0; --left)
    numbers.insert(random.below(60));
  std::vector<std::string> members;
  members.reserve(numbers.size());
  for (const auto number : numbers)
    members.push_back(replace_all(layout, "#", std::to_string(number)));
  return join(members, ",");
}

doc::Document invent_entry(Random& random) {
  const auto set = [&](std::string_view layout, char open, char close) {
    const bool intersects = random.below(8) == 0;
    const std::string add = some_members(random, 12, layout);
    return fmt::format(R"({{"add":{0}{2}{1},"{3}":{0}{4}{1}}})", open, close, add,
                       intersects ? "intersect" : "remove",
                       some_members(random, intersects ? 90 : 5, layout));
  };
  std::string json = fmt::format(R"({{"id":{})", random.below(3));
  const auto maybe = [&](std::string_view name, const std::string& value) {
    if (random.below(4) > 0) json += fmt::format(R"(,"{}":{})", name, value);
  };
  maybe("n", std::to_string(random.below(100)));
  maybe("last", std::to_string(random.below(100)));
  maybe("first", std::to_string(random.below(100)));
  maybe("log", "[" + some_members(random, 3, "#") + "]");
  maybe("low", fmt::format(R"({{"t":{},"n":1}})", random.below(4)));
  maybe("names", set("\"m#\":1", '{', '}'));
  maybe("items", set("#", '[', ']'));
  maybe("rows", "[" + some_members(random, 8, R"({"k":#,"n":1})") + "]");
  return parsed(json + "}");
}

std::string as_json(const Documents& documents) {
  std::string text;
  for (const doc::Document& document : documents) text += doc::to_json(document.root()) + "\n";
  return text;
}

TEST_CASE("the full reduction does not depend on where transactions are cut") {
  const Schema schema = ledger_schema();
  for (std::uint64_t seed = 1; seed <= 30; ++seed) {
    CAPTURE(seed);
    Random random{seed};
    Combiner direct = by_id(schema, Mode::Full);
    Combiner transaction = by_id(schema, Mode::Partial);
    Combiner destination = by_id(schema, Mode::Full);
    for (int left = 60; left > 0; --left) {
      const doc::Document entry = invent_entry(random);
      test::must(direct.add(entry, {}));
      test::must(transaction.add(entry, {}));
      if (left > 1 && random.below(seed + 1) > 0) continue;
      for (const doc::Document& one : drained(transaction)) test::must(destination.add(one, {}));
    }
    CHECK(as_json(drained(destination)) == as_json(drained(direct)));
  }
}

TEST_CASE("a keyed set agrees with a plain one") {
  Random random{7};
  std::set<std::int64_t> model;
  Combiner combiner = by_id(ledger_schema(), Mode::Full);
  for (int i = 0; i < 300; ++i) {
    const std::string add = some_members(random, 6, "#");
    const doc::Document entry = parsed(fmt::format(R"({{"items":{{"add":[{}],"remove":[{}]}}}})",
                                                   add, some_members(random, 4, "#")));
    const doc::Value terms = entry.root().find("items");
    for (const doc::Value item : terms.find("remove").items()) model.erase(item.as_integer());
    for (const doc::Value item : terms.find("add").items()) model.insert(item.as_integer());
    test::must(combiner.add(entry, {}));
  }
  const doc::Document reduced = drained(combiner).at(0);
  std::vector<std::int64_t> members;
  for (const doc::Value item : pointer_of("/items/add").find(reduced.root()).items()) {
    members.push_back(item.as_integer());
  }
  CHECK(std::ranges::equal(members, model));
}

/// The processor time that `steps` growing reductions of one key take.
std::clock_t time_to_grow(Mode mode, std::size_t steps) {
  Combiner combiner = by_id(ledger_schema(), mode);
  const std::clock_t start = std::clock();
  for (std::size_t i = 0; i < steps; ++i) {
    const std::string json = replace_all(
        R"({"log":[#],"names":{"add":{"#":1}},"items":{"add":[#],"remove":[-#]},"rows":[{"k":#}]})",
        "#", std::to_string(1 + i * 7919 % steps));
    test::must(combiner.add(parsed(json), {}));
  }
  CHECK(drained(combiner).back().root().find("rows").size() >= steps - 1);
  return std::clock() - start;
}

TEST_CASE("a step does not cost what has accumulated") {
  for (const Mode mode : {Mode::Partial, Mode::Full}) {
    // Sixteen times the steps would take 256 times as long if it did.
    CHECK(time_to_grow(mode, 4000) < 80 * time_to_grow(mode, 250));
  }
}

TEST_CASE("memory follows what is kept, not what was added") {
  MemoryMeter::of_this_thread().set_limit(20'000);
  const auto add_many = [](const std::string& layout) {
    Combiner combiner = by_id(ledger_schema(), Mode::Partial);
    for (int i = 0; i < 2000; ++i) {
      const Status status = combiner.add(parsed(replace_all(layout, "#", std::to_string(i))), {});
      if (!status) return status.error().code;
    }
    return std::string{"fits"};
  };
  CHECK(add_many(R"({"log":[#]})") == "memory-limit");
  CHECK(add_many(R"({"id":#})") == "memory-limit");
  CHECK(add_many(R"({"n":1,"last":#})") == "fits");
  MemoryMeter::of_this_thread().set_limit(Limits{}.memory_bytes);
}

}  // namespace
}  // namespace flowsim::schema
