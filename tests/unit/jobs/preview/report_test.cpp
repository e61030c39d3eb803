#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <string>

#include "data/doc/json_parser.hpp"
#include "data/doc/json_writer.hpp"
#include "jobs/preview/report/clip.hpp"
#include "jobs/preview/report/recorder.hpp"
#include "sim/scheduler/simulation.hpp"
#include "support/catalog.hpp"

namespace flowsim::report {
namespace {

using namespace std::chrono_literals;

constexpr const char* kCloakroom = R"(
collections:
  hall/coats:
    key: [/id]
    schema: &coat {type: object, required: [id], properties: {id: {type: integer}}}
  hall/tickets:
    key: [/id]
    schema: *coat
    derive:
      using: {sqlite: {migrations: ["CREATE TABLE pegs (id INTEGER PRIMARY KEY);"]}}
      transforms:
        - {name: hang, source: hall/coats, shuffle: any, lambda: "INSERT INTO pegs VALUES ($id);"}
        - {name: fetch, source: hall/coats, shuffle: any, readDelay: 2s, lambda: "DELETE FROM pegs WHERE id = $id;"}
)";

TEST_CASE("samples of a long run are few, true, and keep a burst of pending reads") {
  const test::MemoryCatalog catalog{kCloakroom};
  sim::Options options{.running = {true}};
  Recorder recorder{catalog.plan(), options.running, options.limits};
  recorder.join(options.observers);
  sim::Simulation simulation{catalog.plan(), options};
  recorder.look_at(simulation);

  int coats = 0;
  const auto hand_in = [&] {
    const doc::Document coat = test::must(doc::parse_json(fmt::format("{{\"id\":{}}}", coats++)));
    REQUIRE(simulation.publish(catalog.collection("hall/coats"), coat.root(), {}));
  };
  constexpr int kSeconds = 9000;
  constexpr int kBurstAt = 5001;
  for (int second = 0; second < kSeconds; ++second) {
    for (int coat = 0; second == kBurstAt && coat < 70; ++coat) hand_in();
    if (second % 100 == 0) hand_in();
    REQUIRE(simulation.advance(1s));
  }
  const Counts counts = std::move(recorder).finish({}).counts;

  CHECK(counts.times.size() <= 3501);
  CHECK(counts.times.back() - counts.times.front() == kSeconds * 1s);
  CHECK(std::ranges::max(counts.most_pending_reads) == 71);
  CHECK(counts.collections[0].documents == 160);
  CHECK(counts.collections[1].state_rows == counts.pending_reads);
  for (std::size_t index = 1; index + 1 < counts.times.size(); ++index) {
    const auto second = (counts.times[index] - counts.times.front()) / 1s;
    const int burst = second == kBurstAt || second == kBurstAt + 1 ? 70 : 0;
    CHECK(counts.pending_reads[index] == (second % 100 < 2 ? 1 : 0) + burst);
    CHECK(counts.times[index] > counts.times[index - 1]);
    CHECK(counts.times[index] - counts.times[index - 1] <= 30s);
  }
}

std::string clipped_json(const std::string& json, std::size_t room) {
  return doc::to_json(clipped(test::must(doc::parse_json(json)), room).root());
}

TEST_CASE("clipping keeps the neighbours of a long value, and marks each cut") {
  const std::string long_text(9000, 'x');
  CHECK(clipped_json(R"({"a":[1,2],"b":"c"})", 200) == R"({"a":[1,2],"b":"c"})");
  CHECK(clipped_json(R"({"a":")" + long_text + R"(","z":7})", 200) ==
        R"({"a":")" + long_text.substr(0, 94) + R"(…","z":7})");
  CHECK(clipped_json("[1,2,3,4,5,6,7,8,9]", 80) == R"([1,2,3,"… 6 more"])");
}

TEST_CASE("clipping bounds a value of any shape") {
  std::string deep = '"' + std::string(9000, 'x') + '"';
  std::string wide = "{\"\":0";
  for (int level = 0; level < 60; ++level) {
    deep = fmt::format("{{\"{}\":[{}]}}", std::string(level % 2 == 0 ? 1 : 900, 'k'), deep);
    wide += fmt::format(",\"{}{}\":[{},{}]", level, std::string(level, 'k'), level, level);
  }
  CHECK(clipped_json(deep, 300).size() < 600);
  CHECK(clipped_json(wide + "}", 300).size() < 600);
}

}  // namespace
}  // namespace flowsim::report
