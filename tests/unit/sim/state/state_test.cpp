#include <fmt/core.h>

#include "data/doc/json_parser.hpp"
#include "data/doc/json_writer.hpp"
#include "data/doc/stamp.hpp"
#include "sim/state/saved_state.hpp"
#include "support/catalog.hpp"
#include "support/property.hpp"
#include "support/scratch_folder.hpp"

namespace flowsim::test {
namespace {

// Its output shows all that is saved: rows, the clock, stamps, random(), which shard was dealt a
// document, the documents of pending reads, and their order across transforms.
constexpr const char* kRelayCatalog = R"(
collections:
  s/relay:
    key: [/id]
    schema:
      type: object
      required: [id]
      properties: {id: {type: string}, hop: {type: integer}}
    derive:
      using: {sqlite: {migrations: ["CREATE TABLE log (id TEXT);"]}}
      transforms:
        - name: now
          source: s/in
          shuffle: any
          lambda: |
            INSERT INTO log VALUES ($id);
            SELECT $id AS id, 0 AS hop, count(*) AS n, random() AS luck, datetime('now') AS at,
                   $flow_published_at AS stamp FROM log;
        - name: again
          source: s/relay
          shuffle: {key: [/id]}
          readDelay: 3s
          lambda: |
            SELECT $id || '+' AS id, $hop + 1 AS hop, random() AS luck,
                   $flow_published_at AS stamp WHERE $hop < 2;
        - name: later
          source: s/in
          shuffle: any
          readDelay: 3s
          lambda: |
            DELETE FROM log WHERE id = $id;
            SELECT $id || '-' AS id, 2 AS hop, random() AS luck, $flow_document AS whole;
)";

/// Documents to commit, then seconds to wait.
using Transaction = std::pair<int, int>;

struct ScratchState {
  Result<sim::StateFolder> open(
      sim::StateFolder::Access access = sim::StateFolder::Access::ReadWrite) const {
    return sim::StateFolder::open(folder.path(), access);
  }

  ScratchFolder folder;
};

/// Logs reads and commits, from one run or several.
class RelayLog final : public sim::Listener<sim::Read, sim::Committed> {
 public:
  /// Plays transactions `first` to `last`, and drains if that is the end of them.
  void run(const MemoryCatalog& catalog, std::uint32_t shards, const std::vector<Transaction>& all,
           std::size_t first, std::size_t last, sim::SavedState* state) {
    sim::Simulation simulation{catalog.plan(),
                               {.running = {true}, .shards = shards, .observers = {this}}};
    if (state) must(state->resume(simulation));
    if (first == 0) must(simulation.move_to(from_unix_micros(1'700'000'000'000'000)));
    for (std::size_t index = first; index < last; ++index) {
      for (int n = 0; n < all[index].first; ++n) publish(simulation, catalog.collection("s/in"));
      must(simulation.advance(std::chrono::seconds{all[index].second}));
    }
    if (last == all.size()) must(simulation.drain({true}));
    if (state) must(state->save(simulation));
  }

  const std::string& text() const { return text_; }

 private:
  void publish(sim::Simulation& simulation, plan::CollectionId collection) {
    const doc::Document parsed = must(doc::parse_json(fmt::format(
        R"({{"id":"d{}","odd":[1.0,-0.0,1e300,18446744073709551615,"\u0000\né"]}})", ++line_)));
    doc::Builder stamped;
    must(doc::add_uuid_placeholder(parsed.root(), stamped));
    must(simulation.publish(collection, stamped.view(), {"input", line_}));
  }

  Status on(const sim::Read& event) override {
    const sim::Reading& read = event.reading;
    text_ +=
        fmt::format("{} on {} at {}: {}, depth {}\n", read.transform, read.shard,
                    format_instant(read.now), read.message.origin.describe(), read.message.depth);
    return {};
  }
  Status on(const sim::Committed& commit) override {
    for (const auto& one : commit.documents) text_ += doc::to_json(one.document.root()) + "\n";
    text_ += "commit\n";
    return {};
  }

  std::string text_;
  std::uint64_t line_ = 0;
};

TEST_CASE("a run that is cut at any commits and resumed does what the uncut run does") {
  const MemoryCatalog catalog{kRelayCatalog};
  check_property(
      [&] {
        const auto shards = static_cast<std::uint32_t>(1 + any_below(3));
        std::vector<Transaction> all(2 + any_below(7));
        for (Transaction& one : all) one = {any_below(4), any_below(2) * any_below(5)};
        all.front().first += 1;
        RelayLog whole;
        whole.run(catalog, shards, all, 0, all.size(), nullptr);

        const ScratchState scratch;
        RelayLog pieces;
        for (std::size_t first = 0, last = 0; first < all.size(); first = last) {
          last = std::min(all.size(), first + 1 + any_below(first == 0 ? 1 : 3));
          sim::SavedState state{must(scratch.open())};
          pieces.run(catalog, shards, all, first, last, &state);
        }
        RC_ASSERT(pieces.text() == whole.text());
      },
      40);
}

constexpr auto kWriteNothing = [](sim::StateFolder::Draft&) {
  return Result<sim::Manifest>{sim::Manifest{}};
};

TEST_CASE("a state folder has one writer or many readers") {
  constexpr auto kRead = sim::StateFolder::Access::Read;
  const ScratchState scratch;
  CHECK(fault_of(scratch.open(kRead)) == "no-saved-state");
  {
    auto first = must(scratch.open());
    must(first.replace(kWriteNothing));
    CHECK(fault_of(scratch.open()) == "state-busy");
    CHECK(fault_of(scratch.open(kRead)) == "state-busy");
  }
  const auto reader = must(scratch.open(kRead));
  CHECK(fault_of(scratch.open(kRead)) == "no fault");
  CHECK(fault_of(scratch.open()) == "state-busy");
}

TEST_CASE("of two first runs on one folder, the later to save is refused") {
  const ScratchState scratch;
  auto later = must(scratch.open());
  must(must(scratch.open()).replace(kWriteNothing));
  {
    auto refused = std::move(later);
    CHECK(fault_of(refused.replace(kWriteNothing)) == "state-busy");
  }
  CHECK(must(scratch.open()).manifest().value_or(sim::Manifest{}).generation == 1);
}

TEST_CASE("a manifest that lacks any member, or is cut short anywhere, is refused") {
  sim::Manifest manifest;
  manifest.derivations["s/d"] = {"sqlite", 1, {{"a", "0"}}, {{"s/t", {"s/in", {"b", "1"}}}}};
  const std::string text = sim::write_manifest(manifest);
  CHECK(sim::write_manifest(must(sim::read_manifest(text, "m"))) == text);
  for (std::size_t at = 0; at + 2 < text.size(); ++at) {
    CHECK(fault_of(sim::read_manifest(text.substr(0, at), "m")) == "bad-state");
    const bool ends_member_name = text.substr(at, 2) == "\":" && text[at - 2] != '/';
    if (!ends_member_name) continue;
    CHECK(fault_of(sim::read_manifest(std::string{text}.insert(at, "x"), "m")) == "bad-state");
  }
}

}  // namespace
}  // namespace flowsim::test
