#include <fmt/core.h>

#include <filesystem>
#include <string>

#include "jobs/preview/diff/diff.hpp"
#include "support/check.hpp"
#include "support/memory_files.hpp"
#include "support/property.hpp"
#include "support/scratch_folder.hpp"

namespace flowsim::test {
namespace {

// Each read leaves a document of its own, with the time and all that came before it, so any read
// that is lost, repeated, late or out of order shows.
constexpr const char* kDiary = R"(
collections:
  lab/diary:
    key: [/n]
    schema: {type: object, required: [n], properties: {n: {type: integer}}}
    derive:
      using: {sqlite: {migrations: ["CREATE TABLE log (n INTEGER PRIMARY KEY, began DEFAULT CURRENT_TIMESTAMP); INSERT INTO log DEFAULT VALUES;"]}}
      transforms:
        - name: now
          source: lab/samples
          shuffle: {key: [/id]}
          lambda: &write |
            INSERT INTO log DEFAULT VALUES;
            SELECT max(n) AS n, min(began) AS began, $id, CURRENT_TIMESTAMP AS at, random() AS luck FROM log;
        - {name: later, source: lab/samples, shuffle: {key: [/id]}, readDelay: 7s, lambda: *write}
)";

int seconds_below(int limit) { return *rc::gen::resize(100, rc::gen::inRange(0, limit)); }

Instant second(int number) { return Instant{std::chrono::seconds{1000 + number}}; }

/// Documents and both kinds of move, from second 0. Sets `end` to where the clock then is.
std::string invent_fixture(int& end) {
  std::string fixture = "{\"at\": 1000}\n";
  end = 0;
  for (int line = seconds_below(12); line > 0; --line) {
    const int kind = seconds_below(4);
    const int by = kind < 2 ? seconds_below(9) : 0;
    end += by;
    if (kind == 0) fixture += fmt::format("{{\"advance\": \"{}s\"}}\n", by);
    if (kind == 1) fixture += fmt::format("{{\"at\": {}}}\n", 1000 + end);
    if (kind > 1) fixture += fmt::format("[\"lab/samples\", {{\"id\": {}}}]\n", line);
  }
  return fixture + "[\"lab/samples\", {\"id\": 0}]\n";
}

TEST_CASE("upgrading a catalog to itself changes nothing, whenever that happens") {
  const ScratchFolder scratch;
  std::filesystem::create_directory(scratch.path());
  const std::string path = scratch.path() + "/samples.jsonl";
  const MemoryFiles files{{"flow.yaml", kDiary}};
  check_property(
      [&] {
        int end = 0;
        const std::string fixture = invent_fixture(end);
        RC_LOG() << fixture;
        must(replace_file(path, fixture));
        diff::Options options{{.source = "flow.yaml", .input = {{{path}}}}, "flow.yaml"};
        options.upgrade_at = second(seconds_below(end + 15) - 3);
        sim::ClockOptions& clock = options.preview.replay.clock;
        if (seconds_below(3) == 0) clock.start = second(-1);
        if (seconds_below(2) == 0) clock.advance = std::chrono::seconds{seconds_below(9)};
        if (seconds_below(3) == 0) clock.until = second(end + 8);
        options.preview.drain = seconds_below(3) == 0;

        const diff::Report report = diff::run(files, options);
        RC_ASSERT(report.shows_no_change());
        RC_ASSERT(report.collections.front().equal > 0U);
      },
      60);
}

}  // namespace
}  // namespace flowsim::test
