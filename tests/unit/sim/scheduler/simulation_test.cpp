#include "sim/scheduler/simulation.hpp"

#include "base/text.hpp"
#include "data/doc/json_parser.hpp"
#include "late_engine.hpp"
#include "model.hpp"
#include "support/catalog.hpp"
#include "support/property.hpp"

namespace flowsim::test {
namespace {

int pick_below(int limit) { return *rc::gen::resize(100, rc::gen::inRange(0, limit)); }

std::string input_name(int index) { return fmt::format("m/in{}", index); }
std::string derivation_name(int index) { return fmt::format("m/out{}", index); }

/// Any derivation may read any other, or itself, so name order is often not upstream order.
model::Catalog random_catalog() {
  model::Catalog catalog;
  const int derivations = 1 + pick_below(3);
  for (int index = 0; index < derivations; ++index) {
    // The names count down, so that their order is not the spec's.
    for (int left = 1 + pick_below(3); left > 0; --left) {
      model::Transform transform{fmt::format("t{}{}", index, left)};
      transform.source =
          pick_below(2) == 0 ? input_name(pick_below(2)) : derivation_name(pick_below(derivations));
      transform.delay = pick_below(2) * pick_below(5);
      transform.priority = pick_below(2) * pick_below(3);
      if (pick_below(3) == 0) transform.only_side = pick_below(2);
      catalog[derivation_name(index)].push_back(transform);
    }
  }
  return catalog;
}

std::string collection_yaml(const std::string& name) {
  return "  " + name + R"(:
    key: [/id]
    schema:
      type: object
      required: [id, side, hop]
      properties: {id: {type: string}, side: {type: integer}, hop: {type: integer}}
    projections: {side: {location: /side, partition: true}}
)";
}

std::string transform_yaml(const model::Transform& transform) {
  const std::string selector =
      transform.only_side
          ? fmt::format(", partitions: {{include: {{side: [{}]}}}}", *transform.only_side)
          : "";
  return fmt::format(R"(        - name: {0}
          source: {{name: {1}{2}}}
          shuffle: {{key: [/id]}}
          readDelay: {3}s
          priority: {4}
          lambda: SELECT $id || '.{0}' AS id, 1 - $side AS side, $hop + 1 AS hop WHERE $hop < {5};
)",
                     transform.name, transform.source, selector, transform.delay,
                     transform.priority, model::kLastHop);
}

std::string catalog_yaml(const model::Catalog& catalog) {
  std::string yaml =
      "collections:\n" + collection_yaml(input_name(0)) + collection_yaml(input_name(1));
  for (const auto& [name, transforms] : catalog) {
    yaml += collection_yaml(name) + "    derive:\n      using: {sqlite: {}}\n      transforms:\n";
    for (const model::Transform& transform : transforms) yaml += transform_yaml(transform);
  }
  return yaml;
}

/// The same plan, with the chosen derivations run by engines that answer late.
plan::Plan with_late_engines(plan::Plan plan, const model::Catalog& shape,
                             FunctionRef<bool()> is_chosen, std::size_t& most_in_flight,
                             const std::string& poison = {}) {
  for (plan::Derivation& derivation : plan.derivations) {
    if (!is_chosen()) continue;
    derivation.sqlite = nullptr;
    derivation.program =
        std::make_shared<LateProgram>(shape.at(derivation.name), most_in_flight, poison);
  }
  return plan;
}

/// The real scheduler, driven and logged as the model is.
class LoggedSimulation final {
 public:
  /// Listening to reads keeps commits out of flight, so it can be left out.
  explicit LoggedSimulation(const plan::Plan& plan, bool logs_reads = true)
      : all_(plan.derivations.size(), true),
        simulation_{plan,
                    {.running = all_,
                     .observers = logs_reads ? std::vector<sim::Observer*>{&reads_, &commits_}
                                             : std::vector<sim::Observer*>{&commits_}}} {}

  sim::Simulation& simulation() { return simulation_; }
  void publish(const std::string& collection, const model::Document& document) {
    const doc::Document parsed = must(doc::parse_json(
        fmt::format(R"({{"id":"{}","side":{},"hop":0}})", document.id, document.side)));
    must(simulation_.publish(*simulation_.plan().find_collection(collection), parsed.root(),
                             {"input", document.line}));
  }
  void commit() { must(simulation_.settle()); }
  void advance(int seconds) { must(simulation_.advance(std::chrono::seconds{seconds})); }
  void drain() { must(simulation_.drain(all_)); }

  const model::Log& log() const { return log_; }
  std::size_t pending() { return simulation_.summary().pending_reads; }
  std::int64_t now() { return unix_micros(simulation_.clock().now()); }

 private:
  void log(const sim::Read& event) {
    const sim::Reading& read = event.reading;
    const plan::Derivation& derivation = simulation_.plan().derivations[read.derivation];
    log_.push_back(model::read_line(derivation.transforms[read.transform].name,
                                    read.message.document.root().find("id").as_string(),
                                    unix_micros(read.message.stamp), unix_micros(read.now)));
  }

  void log(const sim::Committed& commit) {
    log_.push_back(simulation_.plan().derivations[commit.derivation].name + " commits");
    for (const schema::Combined& output : commit.documents) {
      log_.back() += model::output_words(output.document.root().find("id").as_string(),
                                         output.provenance.origin.line);
    }
  }

  template <typename Kind>
  struct Logger final : sim::Listener<Kind> {
    explicit Logger(LoggedSimulation& to) : owner{to} {}
    Status on(const Kind& event) override {
      owner.log(event);
      return {};
    }
    LoggedSimulation& owner;
  };

  Logger<sim::Read> reads_{*this};
  Logger<sim::Committed> commits_{*this};
  plan::DerivationSet all_;
  sim::Simulation simulation_;
  model::Log log_;
};

/// Gives both the same random documents, commits and advances.
template <typename A, typename B>
void play_random_input(A& a, B& b) {
  const auto both = [&](auto step) {
    step(a);
    step(b);
  };
  // The ids count down, so that key order is not publish order.
  for (int left = pick_below(16); left > 0; --left) {
    const int kind = pick_below(5);
    if (kind < 3) {
      const std::string collection = input_name(pick_below(2));
      const model::Document document{std::to_string(left), pick_below(2), 0, 100U - left};
      both([&](auto& run) { run.publish(collection, document); });
    } else if (kind == 3) {
      both([](auto& run) { run.commit(); });
    } else {
      both([seconds = pick_below(6)](auto& run) { run.advance(seconds); });
    }
  }
}

template <typename A, typename B>
void assert_alike(A& a, B& b) {
  RC_ASSERT(a.log() == b.log());
  RC_ASSERT(a.pending() == b.pending());
  RC_ASSERT(a.now() == b.now());
}

TEST_CASE("the scheduler reads, commits, stamps and drains as a plain model does") {
  std::size_t lines = 0;
  check_property([&] {
    const model::Catalog shape = random_catalog();
    const MemoryCatalog catalog{catalog_yaml(shape)};
    RC_LOG() << catalog_yaml(shape);
    LoggedSimulation real{catalog.plan()};
    model::Scheduler expected{shape};
    play_random_input(real, expected);
    assert_alike(real, expected);
    real.drain();
    expected.drain();
    assert_alike(real, expected);
    lines += real.log().size();
  });
  CHECK_MESSAGE(lines > 2000, "the random catalogs do too little to prove anything");
}

TEST_CASE("engines that answer commits late do what the model does, with the right origins") {
  std::size_t most_in_flight = 0;
  check_property([&] {
    const model::Catalog shape = random_catalog();
    const MemoryCatalog catalog{catalog_yaml(shape)};
    RC_LOG() << catalog_yaml(shape);
    const plan::Plan plan = with_late_engines(
        catalog.plan(), shape, [] { return pick_below(4) > 0; }, most_in_flight);
    const bool logs_reads = pick_below(3) == 0;
    LoggedSimulation real{plan, logs_reads};
    model::Scheduler expected{shape};
    must(real.simulation().with_commits_in_flight([&] {
      play_random_input(real, expected);
      real.drain();
      return Status{};
    }));
    expected.drain();
    model::Log wanted = expected.log();
    if (!logs_reads) {
      std::erase_if(wanted, [](const std::string& line) { return !contains(line, " commits"); });
    }
    RC_ASSERT(real.log() == wanted);
    RC_ASSERT(real.now() == expected.now());
  });
  CHECK_MESSAGE(most_in_flight >= 4, "no engine fell far enough behind to prove anything");
}

TEST_CASE("a commit in flight fails as it would have at once, before any later failure") {
  const model::Catalog shape{{derivation_name(0), {{"t", input_name(0)}}}};
  const MemoryCatalog catalog{catalog_yaml(shape)};
  std::size_t most_in_flight = 0;
  const plan::Plan plan = with_late_engines(
      catalog.plan(), shape, [] { return true; }, most_in_flight, "3");
  LoggedSimulation real{plan, false};
  const Status ran = real.simulation().with_commits_in_flight([&]() -> Status {
    for (std::uint64_t line = 1; line <= 6; ++line) {
      real.publish(input_name(0), {std::to_string(line), 0, 0, line});
      if (line % 2 == 0) real.advance(10);
    }
    return error("bad-json", {}, "a later line is cut short");
  });
  CHECK(most_in_flight == 3);
  CHECK(real.log() == model::Log{"m/out0 commits 1.t (from line 1) 2.t (from line 2)"});
  REQUIRE_FALSE(ran);
  CHECK(ran.error().message == "poisoned");
  CHECK(ran.error().details ==
        std::vector<std::string>{"in m/out0, transform t, at 1970-01-01T00:00:10Z",
                                 "the document comes from input:3"});
}

TEST_CASE("one long advance does what many short ones do") {
  check_property([] {
    const std::string yaml = catalog_yaml(random_catalog());
    const MemoryCatalog catalog{yaml};
    RC_LOG() << yaml;
    LoggedSimulation leaping{catalog.plan()};
    LoggedSimulation stepping{catalog.plan()};
    play_random_input(leaping, stepping);
    int total = 0;
    for (int steps = 2 + pick_below(6); steps > 0; --steps) {
      const int seconds = pick_below(4);
      stepping.advance(seconds);
      total += seconds;
    }
    leaping.advance(total);
    assert_alike(leaping, stepping);
  });
}

}  // namespace
}  // namespace flowsim::test
