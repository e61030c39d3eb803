// One SELECT has one meaning, whether it streams or waits for the end of input.

#include <doctest/doctest.h>
#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <initializer_list>
#include <random>
#include <set>

#include "base/text.hpp"
#include "data/doc/json_writer.hpp"
#include "data/doc/order.hpp"
#include "jobs/query/query.hpp"
#include "support/check.hpp"
#include "support/property.hpp"
#include "support/scratch_folder.hpp"

namespace flowsim::query {
namespace {

/// What a script gave, be it a view's rows or a SELECT's.
struct Outcome final : Sink {
  void report(const Diagnostics& diagnostics) override {
    for (const Diagnostic& diagnostic : diagnostics.all()) {
      if (diagnostic.severity == Severity::Error) faults += diagnostic.message + "\n";
      // Those about values depend on how much of a condition SQLite chose to compute.
      if (diagnostic.code == "dialect-differs" && diagnostic.message.starts_with('`'))
        differences.insert(diagnostic.message);
    }
  }
  void begin_result(const std::vector<std::string>& /*columns*/) override {}
  Status add_row(doc::Value row) override {
    rows.emplace_back(row);
    return {};
  }
  Status end_result() override { return {}; }
  Status add_view_row(const std::string& /*target*/,
                      const std::optional<std::vector<std::string>>& /*columns*/,
                      doc::Value row) override {
    return add_row(row);
  }

  bool has_rows_of(const Outcome& other) const {
    return std::equal(rows.begin(), rows.end(), other.rows.begin(), other.rows.end(),
                      [](const auto& a, const auto& b) { return doc::equal(a.root(), b.root()); });
  }
  std::string text() const {
    std::string lines = faults;
    for (const doc::Document& row : rows) lines += doc::to_json(row.root()) + "\n";
    for (const std::string& difference : differences) lines += difference + "\n";
    return lines;
  }

  std::vector<doc::Document> rows;
  /// The warnings about names.
  std::set<std::string> differences;
  std::string faults;
};

/// Invents the documents of the stream `s`, and SQL over them in which `$t` stands for their time.
class Inventor {
 public:
  explicit Inventor(std::uint32_t seed) : random_{seed} {}

  bool chance(unsigned percent) { return random_() % 100 < percent; }
  std::string one_of(std::initializer_list<std::string_view> choices) {
    return std::string{choices.begin()[random_() % choices.size()]};
  }

  /// Out of order, with the time in many spellings. Only the first is sure to have every property.
  std::string documents() {
    std::string lines;
    for (int row = 0; row < 12; ++row) {
      std::vector<std::string> members{"\"at\":" + written_time()};
      const auto add = [&](std::string_view name, const std::string& value) {
        if (row == 0 || chance(85)) members.push_back(fmt::format("\"{}\":{}", name, value));
      };
      add("pen", one_of({R"("Barn")", R"("barn")", R"("yard")", "null"}));
      add("note", one_of({R"("[1]")", R"("{}")", R"("dry")"}));
      add("eggs", one_of({"0", "1", "4", "7", "-3", "null"}));
      add("kg", one_of({"0.5", "2.25", "3.0", "-1.5"}));
      add("fed", one_of({"true", "false"}));
      lines += "{" + join(members, ",") + "}\n";
    }
    return lines;
  }

  std::string declaration() {
    if (chance(50)) return "";
    return "CREATE STREAM s (at datetime64(6), pen string, note string, eggs int, kg float, fed "
           "bool); ";
  }

  std::string number(int depth) {
    if (depth == 0) return name_or(numbers_, {"eggs", "kg", "fed", "2", "0.5", "NULL"});
    return filled(one_of({"(#n + #n)", "(#n * #n)", "(#n / 4)", "(#n % 3)", "abs(#n)",
                          "coalesce(#n, #n)", "length(#s)", "CAST(#n AS int)", "if(#c, #n, #n)",
                          "CASE #s WHEN 'barn' THEN #n END", "date_diff('second', #t, #t)"}),
                  depth);
  }
  std::string text(int depth) {
    if (depth == 0) return name_or(texts_, {"pen", "pen", "'barn'"});
    return filled(one_of({"lower(#s)", "(#s || #s)", "substr(#s, 1, 3)", "to_string(#n)",
                          "coalesce(#s, #s)", "strftime('%M', #t)", "substr(#t, 12, 8)"}),
                  depth);
  }
  std::string time(int depth) {
    if (depth == 0) return one_of({"$t", "$t", "TIMESTAMP '2025-06-01 10:01:00.000250'"});
    return filled(one_of({"to_start_of_minute(#t)", "max(#t, #t)", "if(#c, #t, #t)"}), depth);
  }
  std::string condition(int depth) {
    if (depth == 0) return filled(one_of({"fed", "#n > 1", "#s = 'barn'"}), 1);
    return filled(one_of({"(#c AND #c)", "(#c OR #c)", "(NOT #c)", "(#n <= #n)", "(#s LIKE 'b%')",
                          "(#n IN (0, #n))", "(#s IS NULL)", "(#t < #t)", "(#t = #t)",
                          "(#t >= '2025-06-01 11:01+01:00')"}),
                  depth);
  }
  /// `pattern`, with a number, a text, a time or a condition for each `#n`, `#s`, `#t` or `#c`.
  std::string filled(std::string pattern, int depth) {
    for (auto at = pattern.find('#'); at != std::string::npos; at = pattern.find('#')) {
      const int inner = chance(60) ? 0 : depth - 1;
      const char kind = pattern[at + 1];
      std::string part;
      if (kind == 'n') part = number(inner);
      if (kind == 's') part = text(inner);
      if (kind == 't') part = time(inner);
      if (kind == 'c') part = condition(inner);
      pattern.replace(at, 2, part);
    }
    return pattern;
  }

  /// Later expressions may use these names too.
  void add_number(const std::string& name) { numbers_.push_back(name); }
  void add_text(const std::string& name) { texts_.push_back(name); }

 private:
  std::string name_or(const std::vector<std::string>& names,
                      std::initializer_list<std::string_view> others) {
    return !names.empty() && chance(30) ? names[random_() % names.size()] : one_of(others);
  }

  std::string written_time() {
    const std::string minute = one_of({"00", "01", "02"});
    const std::string second = one_of({"00", "00.000250", "00.001", "30"});
    if (chance(30)) return fmt::format(R"("2025-06-01T12:{}:{}+02:00")", minute, second);
    return fmt::format(R"("2025-06-01{}10:{}:{}Z")", one_of({"T", " "}), minute, second);
  }

  std::mt19937 random_;
  std::vector<std::string> numbers_;
  std::vector<std::string> texts_;
};

/// Runs both scripts over the same documents, and fails unless they agree.
void compare_paths(const std::string& documents, const std::string& streamed,
                   const std::string& over_tables, bool compares_warnings) {
  const test::ScratchFolder folder;
  std::filesystem::create_directories(folder.path());
  const std::string path = folder.path() + "/s.jsonl";
  std::ofstream{path} << documents;
  const auto play = [&](const std::string& sql, Outcome& outcome) {
    Options options{.sql = sql};
    options.input.files = {{path, "s"}};
    const auto report = run(test::MemoryFiles{}, options, outcome);
    if (!report) outcome.faults += report.error().message + "\n";
    if (report) outcome.report(report->diagnostics);
  };
  Outcome first;
  Outcome second;
  play(streamed, first);
  play(over_tables, second);
  if (first.faults.empty() && second.faults.empty() && first.has_rows_of(second) &&
      (!compares_warnings || first.differences == second.differences))
    return;
  RC_FAIL(fmt::format("{}\n{}\n{}\n{}\n{}", documents, streamed, first.text(), over_tables,
                      second.text()));
}

TEST_CASE("a view that streams gives what its SELECT gives over a table") {
  test::check_property(
      [](std::uint32_t seed) {
        Inventor invent{seed};
        if (invent.chance(20)) invent.add_number("EGGS");
        // An alias may have the name of a column, and may be used after it is defined.
        const std::string count = invent.one_of({"eggs", "kg", "n"});
        const std::string label = invent.one_of({"pen", "label"});
        std::string select = fmt::format("SELECT {} AS {}", invent.number(2), count);
        invent.add_number(count);
        select += fmt::format(", {} AS {}", invent.text(2), label);
        invent.add_text(label);
        select +=
            invent.filled(", fed, note, CAST(#n AS bool) AS b, #s AS word, #t AS t FROM s", 3);
        if (invent.chance(70)) select += " WHERE " + invent.condition(2);

        const std::string declaration = invent.declaration();
        select = replace_all(select, "$t", declaration.empty() ? "to_datetime(at)" : "at");
        compare_paths(invent.documents(), declaration + "CREATE MATERIALIZED VIEW v AS " + select,
                      declaration + select, /*compares_warnings=*/true);
      },
      60);
}

TEST_CASE("a window gives what grouping a table by its bounds gives") {
  test::check_property(
      [](std::uint32_t seed) {
        Inventor invent{seed};
        const std::string kind = invent.one_of({"#s", "fed", "note", "#c", "#t"});
        const std::string key = invent.filled(kind, 2);
        // A window's time column prints as it was written, and so is respelt to be compared.
        std::string columns =
            kind == "#t" ? fmt::format("to_datetime({}) AS k", key) : key + " AS k";
        for (int i = 0; i < 3; ++i) {
          const std::string aggregate = invent.one_of(
              {"count()", "count(DISTINCT #t)", "count_if(#c)", "sum(#n)", "min(#s)", "max(fed)",
               "max(#n) FILTER (WHERE #c)", "to_datetime(min(#t))", "arg_max(eggs, #t)",
               "CAST(max(#n) AS bool)", "max(#t) > min(#t)", "latest(note)", "group_array(fed)"});
          columns += fmt::format(", {} AS a{}", invent.filled(aggregate, 2), i);
        }
        std::string rest = invent.chance(50) ? "WHERE " + invent.condition(2) : "";
        rest += " GROUP BY w, " + key;
        if (invent.chance(30)) rest += " HAVING count() > 1";
        rest += invent.one_of({" ORDER BY w, k", " ORDER BY w, k DESC", " ORDER BY w, max($t), k"});

        const std::string declaration = invent.declaration();
        const std::string windowed = fmt::format(
            "SELECT window_start AS w, {} FROM tumble(table(s), at, 1m) {}", columns, rest);
        const std::string grouped =
            fmt::format("SELECT tumble_start(at, 1m) AS w, {} FROM s {}", columns, rest);
        compare_paths(invent.documents(), declaration + replace_all(windowed, "$t", "at"),
                      declaration + replace_all(grouped, "$t", "to_datetime(at)"),
                      /*compares_warnings=*/false);
      },
      60);
}

}  // namespace
}  // namespace flowsim::query
