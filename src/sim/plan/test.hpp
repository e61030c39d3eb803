#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "base/source.hpp"
#include "base/time.hpp"
#include "catalog/collection/selector.hpp"
#include "catalog/spec/catalog.hpp"
#include "data/doc/document.hpp"
#include "data/sql/script.hpp"
#include "sim/plan/ids.hpp"

/// Tests, with their names resolved. They are plain values that need no YAML behind them, so a
/// program can make one up, or drop steps from one, and run it against the plan that gave the ids.
namespace flowsim::plan {

/// What must be known of a step before it runs. Code that treats all kinds of step alike asks this,
/// rather than asking which kind it has.
struct StepTraits {
  /// It moves the clock, which makes its test a timed one.
  bool moves_clock = false;
  /// The collections whose documents it checks. They have to be kept from the test's start.
  std::vector<CollectionId> checks_documents_of;
  /// The derived collection whose tables it reads or writes.
  std::optional<CollectionId> uses_state_of;
  /// Whether it checks those tables, rather than changing them.
  bool checks_state = false;
  /// It needs the documents of the checked collections as they were published, with their stamps.
  bool needs_journal = false;
  /// It may write to any source, and is read in production's order.
  bool plays_input = false;

  /// Every collection whose documents or state it checks.
  std::vector<CollectionId> checked_collections() const;
};

/// Writes documents in one transaction. They must be valid for the collection.
struct Ingest {
  CollectionId collection = 0;
  std::vector<doc::Document> documents;

  static StepTraits traits() { return {}; }
};

/// Expects these documents, in key order, of all that was written to the collection, reduced.
struct Verify {
  CollectionId collection = 0;
  std::vector<doc::Document> documents;
  collection::Selector selector;
  /// What `selector` was compiled from. Null in a step that was made up.
  const spec::Source* written_source = nullptr;

  StepTraits traits() const { return {.checks_documents_of = {collection}}; }
};

struct Advance {
  Duration by{0};

  static StepTraits traits() { return {.moves_clock = true}; }
};

struct At {
  Instant instant;

  static StepTraits traits() { return {.moves_clock = true}; }
};

/// Runs SQL on the tables of `collection`, which must be derived.
struct SeedState {
  CollectionId collection = 0;
  sql::Script sql;
  /// A shuffle key, as an array, which picks the shard. Without one, every shard is seeded.
  std::optional<doc::Document> key;

  StepTraits traits() const { return {.uses_state_of = collection}; }
};

/// Expects these rows of a query on the tables of `collection`, which must be derived.
struct VerifyState {
  CollectionId collection = 0;
  sql::StatementText query;
  std::vector<doc::Document> rows;

  StepTraits traits() const { return {.uses_state_of = collection, .checks_state = true}; }
};

/// Runs a query over collections, each fully reduced into a table. It expects `rows`, or else what
/// a second query gives.
struct VerifyQuery {
  sql::StatementText query;
  std::optional<sql::StatementText> equals;
  std::vector<doc::Document> rows;
  /// Those that either query names.
  std::vector<CollectionId> collections;

  StepTraits traits() const { return {.checks_documents_of = collections, .needs_journal = true}; }
};

/// Stands for any history over `collections`, or if there are none, over the sources upstream of
/// what the test checks.
struct Fuzz {
  std::uint64_t runs = 0;
  std::vector<CollectionId> collections;

  static StepTraits traits() { return {.moves_clock = true}; }
};

/// Plays a fixture. Whether that moves the clock may be known only once it has.
struct Replay {
  std::string path;
  std::optional<doc::Pointer> time_field;

  StepTraits traits() const {
    return {.moves_clock = time_field.has_value(), .needs_journal = true, .plays_input = true};
  }
};

/// The table of the kinds of step. For each one the compiler insists on `traits`, and on a
/// `run_step` in the folder jobs/test/steps. compile_tests.cpp makes each from its written form.
using Action =
    std::variant<Ingest, Verify, Advance, At, SeedState, VerifyState, VerifyQuery, Fuzz, Replay>;

struct Step {
  Action action;
  /// Where a failure is reported, and what ingested documents name as their origin. May be empty.
  Location where;
  /// Where its documents or rows are written, for --update. Null if it has none, or was made up.
  const spec::Documents* written_documents = nullptr;

  StepTraits traits() const;
};

struct Test {
  std::string name;
  /// Of its name. May be empty.
  Location where;
  std::vector<Step> steps;

  /// Whether a step moves the clock. If so, nothing else does. If not, the clock jumps ahead to run
  /// delayed reads whenever a `verify` waits for them, as it does in Flow.
  bool is_timed() const;
  /// Whether some step has this trait.
  bool has(bool StepTraits::*trait) const;
};

}  // namespace flowsim::plan
