#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "jobs/test/fuzz/generator.hpp"
#include "jobs/test/fuzz/sources.hpp"

namespace flowsim::testing {

/// 2025-01-01T00:00:00Z.
constexpr Instant kHistoryStart{std::chrono::seconds{1'735'689'600}};

/// One step of a history: a document for a source, or else a move of the clock.
struct Move {
  plan::CollectionId collection = 0;
  doc::Document document;
  Duration advance{0};
  /// Which of a test's `fuzz` steps it stands in for.
  std::size_t part = 0;
};
using History = std::vector<Move>;

const doc::Pointer& operation_place();
bool is_deletion(doc::Value document);

/// Fails with `cannot-generate`, perhaps without a location, if no document of a source can be
/// made.
Status check_can_be_met(const Source& source, const std::string& name);

/// Makes up what production might send, and knows the rules that such a history obeys:
///
/// - Every document is valid under its source's schemas, and what is assumed of it.
/// - A key repeats as the same document or as an update, which keeps the fields that are shuffled
/// on.
/// - In a change log a key is created, perhaps updated, and perhaps deleted for good, by a document
///   that holds no more than it must.
///
/// Use one for one history, on one thread.
class HistoryMaker {
 public:
  /// Borrows `sources`. The history follows from `seed` and its `number` alone.
  HistoryMaker(const std::vector<Source>& sources, std::uint64_t seed, std::uint64_t number);

  /// Appends moves that write to `collections`, which are among the sources.
  Status extend(const std::vector<plan::CollectionId>& collections, std::size_t part,
                History& history);
  /// These two tell it of a test's own steps, between or around the moves.
  void reserve_key(plan::CollectionId collection, doc::Value document);
  Instant& now() { return now_; }

  /// Whether a history that was cut or simplified still obeys the rules. An update that has lost
  /// its creation is first made into one.
  bool mend(History& history);

 private:
  /// What has been written to one source.
  struct Writer {
    const Source* source;
    Generator of_any;
    Generator of_deletions;
    /// The latest document of each key that may come again.
    std::vector<doc::Document> live;
    std::set<std::string> used_keys;
  };

  Writer& writer_of(plan::CollectionId collection);
  Duration pick_advance();
  Result<doc::Document> next_document(Writer& writer);
  Result<doc::Document> create(Writer& writer);
  Result<doc::Document> update(Writer& writer, doc::Document& latest);
  Wishes wishes_for(const Source& source, std::uint64_t key_pool) const;

  std::vector<Writer> writers_;
  Random random_;
  bool is_long_;
  /// How many values the fields that are keyed or shuffled on mostly share.
  std::uint64_t pool_;
  Instant now_ = kHistoryStart;
  std::vector<Instant> due_;
};

}  // namespace flowsim::testing
