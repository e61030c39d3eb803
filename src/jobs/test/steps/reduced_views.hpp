#pragma once

#include <cstddef>
#include <list>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "base/limits.hpp"
#include "data/schema/reduce/full_combine.hpp"
#include "sim/plan/plan.hpp"
#include "sim/scheduler/events.hpp"

namespace flowsim::testing {

/// What the `verify` steps of one test see. Each takes up where the last verify of its collection
/// and selector stopped, so that a long test does not reduce everything again at every step.
///
/// In production the grouping of a key's documents depends on timing. So beside Flow's grouping it
/// keeps a few others, made from the documents as they were before any transaction combined them,
/// and can tell when the result depends on which is used.
class ReducedViews final : public sim::Listener<sim::Emitted> {
 public:
  /// Borrows `plan`.
  ReducedViews(const plan::Plan& plan, const plan::Test& test);

  /// Whether it has a use for events. Only a run on one shard should send them: several shards
  /// publish in another order than they emit.
  bool wants_events() const;
  /// A document on its way into the transaction that `note_written` will hear of next.
  Status note_uncombined(plan::CollectionId id, const doc::Document& document);
  /// What a transaction wrote. These stand for themselves if none was noted on its way in.
  Status note_written(plan::CollectionId id, std::span<const schema::Combined> documents);

  /// The documents that `step` sees, of all that were `written` to its collection so far.
  Result<std::vector<doc::Document>> reduce(const plan::Verify& step,
                                            std::span<const schema::Combined> written);
  /// A warning, once for each collection, if another grouping does not give `seen`, which `reduce`
  /// has just given for `step`.
  std::optional<Diagnostic> check_grouping(const plan::Verify& step, const Location& where,
                                           std::span<const doc::Document> seen);

 private:
  /// A reduction, and how many of its collection's documents it has been offered.
  struct Grouping {
    schema::FullCombine combine;
    std::size_t offered = 0;
  };
  struct View {
    plan::CollectionId collection;
    collection::Selector selector;
    Grouping as_flow;
    std::list<Grouping> others;
  };
  struct Uncombined {
    std::vector<schema::Combined> documents;
    /// How many of them belong to transactions that are over.
    std::size_t written = 0;
  };

  Status on(const sim::Emitted& event) override;
  Status keep(Uncombined& kept, const doc::Document& document);
  View& view_for(const plan::Verify& step);
  static Result<std::vector<doc::Document>> catch_up(Grouping& grouping,
                                                     const collection::Selector& selector,
                                                     std::span<const schema::Combined> documents);

  const plan::Plan& plan_;
  std::vector<View> views_;
  /// For each verified collection that has reductions, until it has had its warning.
  std::map<plan::CollectionId, Uncombined> uncombined_;
  doc::Builder builder_;
  MemoryAccount memory_;
};

}  // namespace flowsim::testing
