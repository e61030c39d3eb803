#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "base/time.hpp"
#include "data/doc/document.hpp"
#include "data/sql/row_change.hpp"
#include "sim/plan/plan.hpp"

/// What some part of a run did, as tables that refer to each other by position.
///
/// A `Read` of a document makes `Emission`s. A commit combines the emissions of one key into an
/// `Output`, which is published, and is then the `source` of other reads. Followed backwards, those
/// links lead from any output to the input. A link is empty if what it leads to was not recorded.
namespace flowsim::explain {

/// A position in one of a `Record`'s tables.
using Index = std::size_t;

/// How many earlier reads, or rows of a window, a story shows.
constexpr std::size_t kMostEarlier = 20;

/// One transform reading one document.
struct Read {
  plan::DerivationId derivation = 0;
  std::size_t transform = 0;
  std::uint32_t shard = 0;
  Instant published;
  Instant at;
  doc::Document document;
  /// The number that the document was published under.
  std::uint64_t sequence = 0;
  /// The `file:line` of the input that it is, or descends from.
  std::string origin;
  /// The output that the document is. Input has none.
  std::optional<Index> source;

  /// An array. Absent if the transform has none of its own, as under `shuffle: any`.
  doc::Document shuffle_key;
  /// The derivation's last read with that key before this one.
  std::optional<Index> previous;

  std::vector<Index> emissions;
  /// Under SQL.
  sql::RowChanges changes;
  /// Under a module: what its transaction did to the state.
  std::optional<Index> state;
  /// Under a time window: the row's time, unless WHERE left it out.
  std::optional<Instant> row_time;
  bool is_late = false;
};

/// The window of one group.
struct Window {
  Instant start;
  Instant end;
  /// An array of the values that it is grouped by.
  doc::Document group;
  bool is_closed = false;
  /// The reads of its last `kMostEarlier` rows so far, oldest first.
  std::vector<Index> rows;
};

/// A document as a derivation's code made it.
struct Emission {
  /// Empty if no read prompted it, but a timer, a commit or a drain.
  std::optional<Index> read;
  doc::Document document;
  /// Under SQL: which statement of the read's lambda gave it, from 0.
  std::optional<std::size_t> statement;
  /// The window whose result it is.
  std::optional<Window> window;
  /// A module's `flush` gave it, after the read.
  bool is_flush = false;
};

/// A document that a derivation published.
struct Output {
  plan::DerivationId derivation = 0;
  Instant at;
  doc::Document document;
  /// The number that reads know it by. There is none if no transform reads its collection.
  std::optional<std::uint64_t> sequence;
  /// What was combined into it, in order.
  std::vector<Index> emissions;
  /// How many more were, whose reads are not recorded.
  std::uint64_t unlisted = 0;
};

/// What one transaction of one shard did to a module's state.
struct StateChange {
  doc::Document before;
  doc::Document after;
  /// A large state is cut down to a `StateExcerpt`.
  bool is_whole = true;
  /// How many reads the transaction had on that shard.
  std::uint64_t reads = 0;
};

struct Record {
  /// In the order that they began.
  std::deque<Read> reads;
  std::deque<Emission> emissions;
  /// Those of one derivation are in the order of publication.
  std::deque<Output> outputs;
  std::deque<StateChange> states;

  /// The last `kMostEarlier` reads with the same shuffle key before that one, oldest first.
  std::vector<Index> reads_before(Index read) const;
};

/// What a transform shuffles by. Null if it leaves that to Flow, so that no two reads are sure to
/// meet on a shard.
const doc::Key* own_shuffle_key(const plan::Transform& transform);

}  // namespace flowsim::explain
