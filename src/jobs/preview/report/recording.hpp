#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/time.hpp"
#include "data/sql/row_change.hpp"
#include "jobs/preview/explain/record.hpp"

/// What the HTML report shows of one simulation. `Recorder` is the way in: it has an `EventLog`
/// list the first events, and a `Sampler` follow the counts to the end. The `Recording` that they
/// give refers to no plan, so it can outlive its run. Its tables refer to each other by position.
namespace flowsim::report {

using Index = std::size_t;

/// A recording may go a little past this, to have every read of its last document.
constexpr std::size_t kMostEvents = 5000;

struct Collection {
  std::string name;
  /// The preview printed it.
  bool is_shown = false;
  std::uint64_t documents = 0;
  /// At each of the `times`, over all its tables and shards. Empty unless SQLite derives it.
  std::vector<std::uint64_t> state_rows;
};

struct Transform {
  std::string name;
  /// The collections that it reads and derives.
  Index source = 0;
  Index target = 0;
  Duration delay{0};
  /// At the end.
  std::uint64_t pending = 0;
  /// At each of the `times`.
  std::vector<std::uint64_t> reads_so_far;
};

/// The whole run, in outline.
struct Counts {
  /// Those that took part.
  std::vector<Collection> collections;
  std::vector<Transform> transforms;
  /// Instants at which the clock stood, from its start to its end. There is at least one. A count
  /// is of how things were when it moved on.
  std::vector<Instant> times;
  std::vector<std::uint64_t> pending_reads;
  /// The most at any instant after the time before, up to this one.
  std::vector<std::uint64_t> most_pending_reads;
};

/// Why a derivation's code made a document.
struct Cause {
  std::optional<Index> read;
  std::optional<Index> window;
  std::optional<Index> statement;
};

struct Document {
  /// How many events came before it. A document, a read and a window are one each.
  std::size_t event = 0;
  Index collection = 0;
  Instant at;
  /// An array.
  doc::Document key;
  doc::Document content;
  /// The `file:line` of the input that it is, or descends from.
  std::string origin;
  /// One for each document that was combined into it, of those that are listed. Input has none.
  std::vector<Cause> causes;
  std::uint64_t unlisted_causes = 0;
};

/// What a read did.
struct Outcome {
  /// How many events came before it began.
  std::size_t event = 0;
  /// An array. Absent under `shuffle: any`.
  doc::Document shuffle_key;
  /// The derivation's last read with that key before this one.
  std::optional<Index> previous;
  std::uint64_t emitted = 0;
  sql::RowChanges changes;
  /// Under a module: what its transaction did to the state.
  std::optional<Index> state;
  bool is_late = false;
  /// False if the run failed in its transaction.
  bool is_committed = false;
};

struct Read {
  Index transform = 0;
  Index document = 0;
  /// When it ran, or is due.
  Instant at;
  /// Empty if it did not run among the listed events.
  std::optional<Outcome> outcome;
};

/// One group's window as it closed, or as it gave an early result.
struct Window {
  std::size_t event = 0;
  Index collection = 0;
  /// An array of the values that it is grouped by.
  doc::Document group;
  Instant start;
  Instant end;
  std::optional<Instant> closed_at;
  /// The reads of its last rows, if it gave a result.
  std::vector<Index> rows;
};

/// A statement of a lambda, or the name of a module's method.
struct Statement {
  std::string where;
  std::string text;
};

/// The start of the run, in detail. Large documents are clipped. Reads are in the order of their
/// documents, and both documents and windows in the order of their `event`.
struct Events {
  std::vector<Document> documents;
  std::vector<Read> reads;
  std::vector<Window> windows;
  std::vector<Statement> statements;
  std::vector<explain::StateChange> states;
  /// The clock at each event.
  std::vector<Instant> times;
  /// The run had more.
  bool is_cut = false;
};

struct Recording {
  Counts counts;
  Events events;
};

}  // namespace flowsim::report
