#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/function_ref.hpp"
#include "base/limits.hpp"
#include "base/open_file.hpp"
#include "base/random.hpp"
#include "base/result.hpp"
#include "base/time.hpp"
#include "data/doc/document.hpp"
#include "data/doc/pointer.hpp"
#include "data/sql/database.hpp"
#include "data/sql/row_change.hpp"
#include "data/sql/table_size.hpp"

/// What the scheduler asks of a derivation, whatever its language. Each folder beside this header
/// is one kind of derivation, and sim/plan/engine_kinds.cpp lists them.
///
/// A `Program` is a derivation's compiled code. For each shard, the scheduler opens an `Engine`
/// from it, and then hands that engine transactions: some calls of `read` (or one of `fire_timer`
/// or `drain`), and a `commit`. The engine answers through a `Host`.
///
/// Most engines answer at once, during those calls. One that lives in another process would waste
/// its time waiting if it did, so it may *answer late*: it only takes note of reads and commits,
/// perhaps of many, and gives each transaction's answers when it is asked to `collect` them. Every
/// read has an id, so that an answer still leads back to its line of input.
namespace flowsim::engine {

/// A published document, as a transform reads it.
struct Message {
  doc::Document document;
  /// The clock at publication.
  Instant published;
  /// The time in its UUID, which is unique in its collection and so may run ahead of the clock.
  Instant stamp;
  Origin origin;
  /// Derivation hops from an input document.
  std::uint32_t depth = 0;
};

/// Counts the reads of one shard, from 1.
using ReadId = std::uint64_t;

/// Valid for one call, so an engine that answers late copies what it needs.
struct Read {
  ReadId id;
  /// Counts the derivation's enabled transforms.
  std::size_t transform;
  const Message& message;
  /// Someone wants to hear of the rows that it changes, which take time to capture.
  bool is_watched = false;
  /// Someone wants to hear of `Host::row_windowed`.
  bool tells_of_windowing = false;
  /// Someone wants to hear of `Host::tables_grew`.
  bool tells_of_growth = false;
};

/// What one statement of a lambda did for one document.
struct StatementRun {
  std::size_t statement = 0;
  std::uint64_t rows_emitted = 0;
  std::uint64_t rows_changed = 0;
  bool scanned_whole_table = false;
};

/// The time window of one group.
struct Window {
  Instant start;
  Instant end;
  /// An array of the values that it is grouped by.
  doc::Value group;
  bool is_closed = false;
};

/// Where a row falls among time windows.
struct WindowedRow {
  Instant time;
  doc::Value group;
  /// It came too late for the windows that end by then, and is in its others.
  Instant too_late_until = Instant::min();

  bool is_late() const { return too_late_until != Instant::min(); }
};

/// What made a document, as far as its engine can say.
struct Maker {
  /// Which statement of a lambda, from 0.
  std::optional<std::size_t> statement;
  /// The window whose result it is.
  const Window* window = nullptr;
  /// A module's `flush`, and not the method of the read that it descends from.
  bool is_flush = false;
};

/// Something that a derivation's code printed.
struct Log {
  std::string_view text;
  /// Set if printing it so would break the task in Flow.
  const Diagnostic* warning = nullptr;
};

/// One shard's side of the simulation, as its engine sees it during a call. Reads must be answered
/// in order: once a call here has named a read, no later one may name an earlier read.
class Host {
 public:
  virtual ~Host() = default;

  virtual Instant now() const = 0;
  /// Adds a copy of a document to the transaction being answered. It descends from the read
  /// `cause`. Without one, as when a timer closes a window, it descends from the latest read. A
  /// failure has no location: the engine gives it that of the code which made the document.
  virtual Status emit_by(const Maker& maker, std::optional<ReadId> cause, doc::Value document) = 0;
  Status emit(std::optional<ReadId> cause, doc::Value document) {
    return emit_by({}, cause, document);
  }
  /// Says which read is at fault, just before an engine that answers late returns a failure.
  virtual void blame(ReadId read) = 0;

  /// Whether anyone wants to hear of `statement_ran`, which takes time to measure.
  virtual bool watches_statements() const = 0;
  virtual Status statement_ran(ReadId read, const StatementRun& run) = 0;
  /// All that a watched read changed.
  virtual Status rows_captured(ReadId read, const sql::RowChanges& changes) = 0;
  /// By how much a read changed the size of each table that it wrote to.
  virtual Status tables_grew(ReadId read, std::span<const sql::TableGrowth> tables) = 0;
  virtual Status logged(const Log& log) = 0;
  /// A module returned state: an object with `updated`, and `mergePatch` if that is a patch.
  virtual Status state_updated(doc::Value update) = 0;
  virtual Status row_windowed(ReadId read, const WindowedRow& row) = 0;
  /// The document missed a window that had closed. Fails where that is an error. `find_mover` gives
  /// the row that moved the watermark past it, or an empty origin if no row of this run did.
  virtual Status dropped_late_row(ReadId read, FunctionRef<Origin()> find_mover) = 0;
  /// The window of one group has closed. Its last result is emitted next, if it passes HAVING.
  virtual Status window_closed(Instant start, Instant end, doc::Value group) = 0;
  /// The window at `where`, which outlives the run, took the clock for a row's time.
  virtual void windowed_by_clock(const Location& where) = 0;
  /// What the values that it met show of its code. They are reported when the run ends.
  virtual void warn(const Diagnostics& warnings) = 0;
};

/// One shard of a running derivation. After a failure it is only fit to be destroyed.
class Engine {
 public:
  virtual ~Engine() = default;

  virtual Status read(const Read& read, Host& host) = 0;
  /// Ends a transaction in which it read, fired or drained.
  virtual Status commit(Host& host) = 0;
  /// Gives all the answers of the oldest transaction that is committed and not yet collected,
  /// waiting for them if it must. It is called once for each commit, and only on an engine that
  /// answers late. Such an engine asks nothing of the host in any other call, except the time.
  virtual Status collect(Host&) { return {}; }

  /// A host may put off checking what a statement emits, and so cannot fail the call. This adds to
  /// the failure what the engine would have added then.
  virtual void blame_statement(std::size_t /*transform*/, std::size_t /*statement*/,
                               const Message& /*read*/, Diagnostic& /*failure*/) const {}

  /// When it next has work to do without input. Asked after each commit.
  virtual std::optional<Instant> next_timer() const { return std::nullopt; }
  /// The clock has reached `next_timer`.
  virtual Status fire_timer(Host&) { return {}; }
  /// Whether it holds results back for input that may yet come, as an open window does.
  virtual bool holds_results() const { return false; }
  /// No more input will come: emits those results.
  virtual Status drain(Host&) { return {}; }

  // The rest are called only between transactions, with every commit collected.

  /// The bytes of a file from which `Program::open` continues.
  virtual Result<std::string> save() = 0;
  /// Writes those bytes to an empty file. An engine whose state may be large does it in pieces.
  virtual Status save_to(OpenFile& file) {
    const std::string bytes = TRY(save());
    return file.append(bytes);
  }
  /// The state that users may look at, as tables. Null if it has none to show. An engine that
  /// answers late may also be asked between two calls of `collect`, and gives what those so far
  /// have left: one table, `state`, whose one row has a JSON `value`.
  virtual Result<sql::Database*> state() { return nullptr; }
  /// The sequence behind its code's random numbers, if shards can take turns with it. This may
  /// also be asked between reads.
  virtual Random* random() { return nullptr; }
};

struct OpenRequest {
  /// Where the simulation's clock started, and where it is.
  Instant start;
  Instant now;
  /// This shard's sequence. A saved engine continues its own instead.
  Random random{0};
  Limits limits;
  /// What `Engine::save` gave, or nothing to start afresh.
  std::string_view saved;
  /// Which shard it is, of how many.
  std::uint32_t shard = 0;
  std::uint32_t shard_count = 1;
  /// What a module that starts afresh is given as its state, in place of `{}`.
  doc::Value initial_state;
  /// What `Engine::save_to` wrote, in place of `saved`. Only a program that `streams_state` gets
  /// it.
  const OpenFile* saved_file = nullptr;
  /// The run may be long, so that a process for each shard is worth starting.
  bool spreads_shards = false;

  bool starts_afresh() const { return saved.empty() && saved_file == nullptr; }
};

/// Opens the engines of one derivation in one simulation, where those have something to share,
/// such as a child process.
class ShardGroup {
 public:
  virtual ~ShardGroup() = default;
  virtual Result<std::unique_ptr<Engine>> open(const OpenRequest& request) = 0;
};

/// How an engine that is opened afresh relates to the last one that its group had for that shard.
enum class Reuse {
  /// They have nothing in common.
  Never,
  /// It is the same instance of the user's code, after a call of its `reset`. Flow's test runner
  /// goes from one test to the next so.
  AfterReset,
};

/// Something whose running a test can cover.
struct CoverageUnit {
  std::size_t transform;
  /// Covered once it has emitted or changed a row. Without one, the unit is the whole transform,
  /// which is covered once it has read a document.
  std::optional<std::size_t> statement;
  Location where;
};

/// A field that SQL reads though no schema declares it, and so may be a misspelling.
struct UndeclaredField {
  doc::Pointer pointer;
  /// To report if none of the documents read had it.
  Diagnostic never_seen;
  /// The one property that `pointer` names may be written in any case.
  bool ignores_case = false;
};

/// What the rest of flowsim needs to know about a program, so that none of it asks for its kind.
struct Traits {
  /// What it publishes for a document may depend on the documents before it.
  bool keeps_state = false;
  /// Its engines may have timers, or hold results back. They cannot also answer late.
  bool has_timers = false;
  /// It ignores `--shards`.
  bool runs_on_one_shard = false;
  /// Its engines answer in `collect`.
  bool answers_late = false;
  /// Every shard takes part in each transaction, even one that read nothing.
  bool commits_every_shard = false;
  /// Flow's test runner keeps one instance of it for all the tests, as `Reuse::AfterReset` does.
  bool is_reset_between_tests = false;
  /// Users' SQL may write to its `state`, and the engine sees the change.
  bool can_be_seeded = false;
  /// The extension of the file that `save` gives.
  std::string_view saved_as = "sqlite";
  /// Its state may be too large to hold twice, so it can be opened from a `saved_file`.
  bool streams_state = false;
};

/// A derivation's compiled code. It never changes, so any thread may open engines from it.
class Program {
 public:
  virtual ~Program() = default;

  /// The program must outlive the engine.
  virtual Result<std::unique_ptr<Engine>> open(const OpenRequest& request) const = 0;
  /// Null if its shards share nothing, and are opened by `open`. The program must outlive the
  /// group, and the group may then be destroyed before its engines.
  virtual std::shared_ptr<ShardGroup> make_group(Reuse /*reuse*/) const { return nullptr; }
  /// Fails if this machine lacks a runtime that it needs. That may start one to find out, so ask
  /// only once the program has to run. The failure has no location.
  virtual Status check_runtime() const { return {}; }

  virtual Traits traits() const = 0;
  virtual std::vector<CoverageUnit> coverage_units() const { return {}; }
  virtual std::span<const UndeclaredField> undeclared_fields(std::size_t /*transform*/) const {
    return {};
  }
};

}  // namespace flowsim::engine
