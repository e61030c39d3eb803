#include "sim/scheduler/events.hpp"

#include <fmt/core.h>

#include "data/doc/json_parser.hpp"
#include "data/doc/json_writer.hpp"
#include "sim/scheduler/simulation.hpp"
#include "support/catalog.hpp"

namespace flowsim::test {
namespace {

constexpr const char* kFerryCatalog = R"(collections:
  ferry/boarded:
    key: [/at]
    schema: {type: object, required: [at], properties: {at: {type: integer}}}
    derive:
      using: {sqlite: {migrations: ["CREATE TABLE aboard (at);"]}}
      transforms:
        - name: board
          source: ferry/tickets
          shuffle: {key: [/at]}
          readDelay: 5s
          lambda: INSERT INTO aboard VALUES ($at); SELECT $at;
  ferry/per-minute:
    key: [/n]
    schema: {type: object, required: [n], properties: {n: {type: integer}}}
    derive:
      using:
        stream:
          query: SELECT count() AS n FROM tumble(boarded, at, 1m) GROUP BY window_start
      transforms: [{name: boarded, source: ferry/boarded}]
  ferry/tickets:
    key: [/at]
    schema: {type: object, required: [at], properties: {at: {type: integer}}}
)";

/// Puts every event into words.
class EventLog final : public sim::Observer {
 public:
  sim::EventSet wanted() const override { return sim::EventSet{}.set(); }
  Status on_event(const sim::Event& event) override {
    text += std::visit([](const auto& kind) { return words(kind); }, event) + "\n";
    return {};
  }

  std::string text;

 private:
  static std::int64_t second(Instant at) { return unix_micros(at) / 1'000'000; }

  static std::string words(const sim::Published& event) {
    return fmt::format("published {} from line {}",
                       event.sequence ? std::to_string(*event.sequence) : "unread",
                       event.origin.line);
  }
  static std::string words(const sim::Queued& event) {
    return fmt::format("queued {} until {}", event.sequence, second(event.due));
  }
  static std::string words(const sim::RowsChanged& event) {
    return fmt::format("statement {} changed {}", event.statement, event.rows);
  }
  static std::string words(const sim::ReadBegan& event) {
    event.watch();
    return fmt::format("began {}", event.reading.sequence);
  }
  static std::string words(const sim::RowsCaptured& event) {
    return "captured " + doc::to_json(event.changes.rows.at(0).after.root());
  }
  static std::string words(const sim::TablesGrew& event) {
    const sql::TableSize by = event.tables.empty() ? sql::TableSize{} : event.tables.front().by;
    return fmt::format("grew by {} row and {} bytes", by.rows, by.bytes);
  }
  static std::string words(const sim::StateCaptured& event) { return doc::to_json(event.after); }
  static std::string words(const sim::RowWindowed& event) {
    return fmt::format("windowed at {}", second(event.row.time));
  }
  static std::string words(const sim::Emitted& event) {
    return "emitted " + doc::to_json(event.document);
  }
  static std::string words(const sim::Read& event) {
    return fmt::format("read {}, emitting {}", event.reading.sequence, event.documents_emitted);
  }
  static std::string words(const sim::Committed& event) {
    return fmt::format("committed {} at {}", event.documents.size(), second(event.now));
  }
  static std::string words(const sim::ClockMoved& event) {
    return fmt::format("clock {} {}", event.is_start ? "starts at" : "moves to", second(event.to));
  }
  static std::string words(const sim::WindowClosed& event) {
    return fmt::format("closed {} to {}", second(event.start), second(event.end));
  }
  static std::string words(const sim::RowLate& event) {
    return fmt::format("line {} is late", event.reading.message.origin.line);
  }
  static std::string words(const sim::Restarted& event) {
    return fmt::format("restarted {}", event.derivation);
  }
  static std::string words(const sim::Logged& event) { return std::string{event.log.text}; }
  static std::string words(const sim::StateUpdated& event) { return doc::to_json(event.update); }
};

TEST_CASE("an observer hears each kind of event, in the order that things happen") {
  const MemoryCatalog catalog{kFerryCatalog};
  EventLog log;
  sim::Simulation simulation{catalog.plan(), {.running = {true, true}, .observers = {&log}}};
  const auto sell = [&](int at, std::uint64_t line) {
    const doc::Document ticket = must(doc::parse_json(fmt::format(R"({{"at":{}}})", at)));
    must(simulation.publish(catalog.collection("ferry/tickets"), ticket.root(), {"in", line},
                            simulation.clock().now()));
    must(simulation.advance(std::chrono::seconds{5}));
  };
  must(simulation.move_to(from_unix_micros(100'000'000)));
  sell(70, 1);
  CHECK(std::exchange(log.text, {}) == R"(clock starts at 100
published 0 from line 1
queued 0 until 105
clock moves to 105
began 0
statement 0 changed 1
emitted {"at":70}
grew by 1 row and 8 bytes
captured {"at":70}
read 0, emitting 1
committed 1 at 105
published 1 from line 1
queued 1 until 105
began 1
windowed at 70
read 1, emitting 0
committed 0 at 105
)");
  sell(130, 2);
  CHECK(std::exchange(log.text, {}).ends_with(R"(closed 60 to 120
emitted {"n":1}
windowed at 130
read 3, emitting 1
committed 1 at 110
published unread from line 2
)"));
  sell(80, 3);
  must(simulation.restart());
  CHECK(log.text.ends_with(R"(line 3 is late
read 5, emitting 0
committed 0 at 115
restarted 0
restarted 1
)"));
}

TEST_CASE("an observer that stops listening hears no more, and the others go on") {
  const MemoryCatalog catalog{kFerryCatalog};
  EventLog leaving;
  EventLog staying;
  sim::Simulation simulation{catalog.plan(),
                             {.running = {true, true}, .observers = {&leaving, &staying}}};
  must(simulation.advance(std::chrono::seconds{1}));
  leaving.stop_listening();
  must(simulation.advance(std::chrono::seconds{1}));
  must(simulation.advance(std::chrono::seconds{1}));
  CHECK(leaving.text == "clock moves to 1\n");
  CHECK(staying.text == "clock moves to 1\nclock moves to 2\nclock moves to 3\n");
}

}  // namespace
}  // namespace flowsim::test
