#include "engines/row_windows/pipeline.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <random>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "data/doc/json_parser.hpp"
#include "data/doc/json_writer.hpp"
#include "data/doc/order.hpp"
#include "data/yaml/tree.hpp"
#include "support/check.hpp"
#include "support/property.hpp"

namespace flowsim::row_windows {
namespace {

using Documents = std::vector<doc::Document>;
using Texts = std::vector<std::string>;

doc::Document json(const std::string& text) { return test::must(doc::parse_json(text)); }

Pipeline pipeline_of(const std::string& text) {
  const auto tree =
      test::must(yaml::Tree::parse(SourceFile::make("w.yaml", text), yaml::MergeKeys::Keep));
  Diagnostics faults;
  Pipeline pipeline = Pipeline::read_file({&tree.root(), "the file", faults});
  REQUIRE_MESSAGE(faults.empty(), text);
  return pipeline;
}

/// The column `out` that an entry adds to rows with these values of `x`, or the fault's code.
std::string computed(const std::string& entry, const Texts& values) {
  Documents rows;
  for (const std::string& x : values) rows.push_back(json(fmt::format(R"({{"t":0,"x":{}}})", x)));
  Texts columns{"t", "x"};
  const Status status = pipeline_of("{field: x, label: out, order_by: [{field: t}], " + entry + "}")
                            .apply(columns, rows);
  if (!status) return status.error().code;
  Texts results;
  for (const doc::Document& row : rows) results.push_back(doc::to_json(row.root().find("out")));
  return join(results, " ");
}

/// Each of these takes a different way through the sort.
const std::vector<Texts> kKeyPools{
    {"null", "0", "-1", "7", "4096", "9007199254740993", "9007199254740992",
     "-9223372036854775808"},
    {"null", "0", "-0.0", "1", "1.0", "-2.5", "1e300", "-1e-300"},
    {"null", "true", "false"},
    {"null", R"("")", R"("\u0000")", R"("é")", R"("z")", R"("seventh")", R"("seventh\u0000")",
     R"("seventh heaven")", R"("seventh heavens")", R"("seventh heavenly")"},
    {"null", "true", "3", "3.0", "9007199254740993", "9007199254740992.0", R"("3")", "[3]", "{}"},
};
/// Sums of these are exact, so the model may add them in any order.
const Texts kNumbers{"null", "0", "1", "-4", "2.5", "100", "-0.25"};
const Texts kTypes{"LAG",         "LEAD",       "ROW_NUMBER", "RANK",  "DENSE_RANK", "RUNNING_SUM",
                   "RUNNING_AVG", "MOVING_AVG", "EWMA",       "DELTA", "PCT_CHANGE"};

/// One entry, and its meaning worked out for each row from nothing.
struct Model {
  std::string type;
  bool is_partitioned;
  bool a_descends;
  bool b_descends;
  int distance;
  /// Negative for unbounded.
  int preceding;
  int following;

  bool is_ranking() const { return contains(type, "RANK") || type == "ROW_NUMBER"; }

  std::string text() const {
    const auto bound = [](int rows) { return rows < 0 ? "null" : std::to_string(rows); };
    std::string entry = fmt::format(
        "type: WIN_{}, label: out, partition_by: [{}], "
        "order_by: [{{field: a, desc: {}}}, {{field: b, desc: {}}}]",
        type, is_partitioned ? "p" : "", a_descends, b_descends);
    if (!is_ranking()) entry += ", field: x";
    if (contains(type, "ING_") || type == "EWMA") {
      entry += fmt::format(", frame: {{mode: rows, preceding: {}, following: {}}}",
                           bound(preceding), bound(following));
    }
    if (type == "EWMA") entry += ", params: {alpha: 0.5}";
    if (type[0] == 'L') entry += fmt::format(", params: {{offset: {}, default: 42}}", distance - 1);
    if (type == "DELTA" || type == "PCT_CHANGE")
      entry += fmt::format(", params: {{periods: {}}}", distance);
    return "{" + entry + "}";
  }

  static int order(doc::Value a, doc::Value b, bool descends) {
    if (a.is_null() || b.is_null()) return (a.is_null() ? 1 : 0) - (b.is_null() ? 1 : 0);
    return descends ? doc::compare(b, a) : doc::compare(a, b);
  }

  bool before(doc::Value one, doc::Value other) const {
    const int by_a = order(one.find("a"), other.find("a"), a_descends);
    return (by_a != 0 ? by_a : order(one.find("b"), other.find("b"), b_descends)) < 0;
  }

  std::optional<double> position(const std::vector<doc::Value>& scan, int at) const {
    int earlier = 0;
    for (int i = 0; i < at; ++i) {
      const bool repeats = type == "DENSE_RANK" && !before(scan[i], scan[i + 1]);
      if (type == "ROW_NUMBER" || (before(scan[i], scan[at]) && !repeats)) ++earlier;
    }
    return earlier + 1;
  }

  std::optional<double> framed(const std::vector<std::optional<double>>& xs, int at) const {
    double sum = 0;
    int count = 0;
    for (int i = 0; i < std::ssize(xs); ++i) {
      if ((preceding >= 0 && i < at - preceding) || (following >= 0 && i > at + following))
        continue;
      sum += xs[i].value_or(0);
      count += xs[i] ? 1 : 0;
    }
    if (count == 0) return std::nullopt;
    return type == "RUNNING_SUM" ? sum : sum / count;
  }

  std::optional<double> figure(const std::vector<std::optional<double>>& xs, int at) const {
    if (contains(type, "ING_")) return framed(xs, at);
    if (type[0] == 'L') {
      const int other = type == "LAG" ? at - (distance - 1) : at + (distance - 1);
      return other >= 0 && other < std::ssize(xs) ? xs[other] : 42;
    }
    if (!xs[at]) return std::nullopt;
    if (type == "EWMA") {
      std::optional<double> level;
      for (int i = 0; i <= at; ++i) {
        if (xs[i]) level = level ? 0.5 * *xs[i] + 0.5 * *level : *xs[i];
      }
      return level;
    }
    const auto prior = at >= distance ? xs[at - distance] : std::nullopt;
    if (!prior || (type == "PCT_CHANGE" && *prior == 0)) return std::nullopt;
    return (*xs[at] - *prior) / (type == "DELTA" ? 1 : *prior);
  }

  std::optional<double> expected(const Documents& rows, doc::Value row) const {
    std::vector<doc::Value> scan;
    for (const doc::Document& other : rows) {
      if (!is_partitioned || doc::equal(other.root().find("p"), row.find("p")))
        scan.push_back(other.root());
    }
    std::stable_sort(scan.begin(), scan.end(), [&](auto a, auto b) { return before(a, b); });
    int at = 0;
    while (!doc::equal(scan[at].find("id"), row.find("id"))) ++at;
    std::vector<std::optional<double>> xs(scan.size());
    std::transform(scan.begin(), scan.end(), xs.begin(),
                   [](doc::Value other) { return number(other.find("x")); });
    return is_ranking() ? position(scan, at) : figure(xs, at);
  }

  static std::optional<double> number(doc::Value value) {
    return value.is_null() ? std::nullopt : std::optional{value.to_double()};
  }
};

Documents random_rows(std::mt19937& random, std::size_t count) {
  const auto pick = [&](const auto& pool) -> const auto& { return pool[random() % pool.size()]; };
  const std::array pools{pick(kKeyPools), pick(kKeyPools), pick(kKeyPools), kNumbers};
  Documents rows;
  for (std::size_t id = 0; id < count; ++id) {
    const std::array cells{pick(pools[0]), pick(pools[1]), pick(pools[2]), pick(pools[3])};
    rows.push_back(json(fmt::format(R"({{"id":{},"p":{},"a":{},"b":{},"x":{}}})", id, cells[0],
                                    cells[1], cells[2], cells[3])));
  }
  return rows;
}

TEST_CASE("every operator agrees with a model that starts afresh for each row") {
  test::check_property(
      [](std::uint32_t seed) {
        std::mt19937 random{seed};
        const auto below = [&](unsigned limit) { return static_cast<int>(random() % limit); };
        Model model{kTypes[below(11)], below(2) == 0, below(2) == 0, below(2) == 0,
                    below(3) + 1,      below(6) - 1,  below(6) - 1};
        if (model.type == "MOVING_AVG") ++model.preceding, ++model.following;
        const Documents given = random_rows(random, below(30));
        Documents rows = given;
        Texts columns{"id", "p", "a", "b", "x"};
        test::must(pipeline_of(model.text()).apply(columns, rows));
        RC_ASSERT(columns.back() == "out");
        for (std::size_t i = 0; i < given.size(); ++i) {
          const doc::Value row = rows[i].root();
          const bool agrees =
              Model::number(row.find("out")) == model.expected(given, given[i].root());
          if (!agrees) RC_FAIL(model.text() + " gave " + doc::to_json(row));
        }
      },
      600);
}

TEST_CASE("a sort of many rows is stable, with nulls last") {
  test::check_property(
      [](std::uint32_t seed) {
        std::mt19937 random{seed};
        const Model model{.a_descends = random() % 2 == 0, .b_descends = random() % 2 == 0};
        Documents rows = random_rows(random, 1200);
        Documents wanted = rows;
        std::stable_sort(wanted.begin(), wanted.end(), [&](const auto& a, const auto& b) {
          return model.before(a.root(), b.root());
        });
        Texts columns{"a", "b"};
        test::must(pipeline_of(fmt::format("sort: [{{field: a, desc: {}}}, {{field: b, desc: {}}}]",
                                           model.a_descends, model.b_descends))
                       .apply(columns, rows));
        RC_ASSERT(std::equal(rows.begin(), rows.end(), wanted.begin(),
                             [](auto& a, auto& b) { return doc::equal(a.root(), b.root()); }));
      },
      30);
}

TEST_CASE("precision is kept") {
  CHECK(computed("type: WIN_MOVING_AVG, frame: {mode: rows, preceding: 1, following: 0}",
                 {"1e300", "1", "2", "4"}) ==
        computed("type: WIN_LAG, params: {offset: 0}", {"1e300", "5e299", "1.5", "3.0"}));
  CHECK(computed("type: WIN_RUNNING_SUM, frame: {mode: rows}", {"1e20", "1", "-1e20"}) ==
        "1.0 1.0 1.0");
  CHECK(computed("type: WIN_DELTA", {"1717236000000000001", "1717236000000000004"}) == "null 3.0");
}

TEST_CASE("the largest distances reach outside the partition") {
  CHECK(computed("type: WIN_LAG, params: {offset: 9223372036854775807}", {"1", "2"}) ==
        "null null");
  CHECK(computed("type: WIN_RUNNING_SUM, frame: {mode: rows, following: 9223372036854775807}",
                 {"1", "2"}) == "3.0 3.0");
}

TEST_CASE("a value that cannot be computed is an error") {
  CHECK(computed("type: WIN_DELTA", {"1", R"("2")"}) == "not-a-number");
  CHECK(computed("type: WIN_DELTA", {"-1e308", "1e308"}) == "number-overflow");
}

TEST_CASE("memory is charged") {
  MemoryMeter::of_this_thread().set_limit(1000);
  const std::string outcome = computed("type: WIN_DELTA", Texts(100, "1"));
  MemoryMeter::of_this_thread().set_limit(Limits{}.memory_bytes);
  CHECK(outcome == MemoryMeter::of_this_thread().exhausted({}).code);
}

}  // namespace
}  // namespace flowsim::row_windows
