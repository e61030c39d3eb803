#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "base/limits.hpp"
#include "base/random.hpp"
#include "base/result.hpp"
#include "base/time.hpp"
#include "data/doc/document.hpp"
#include "data/doc/pointer.hpp"
#include "data/sql/database.hpp"

/// What the scheduler asks of a derivation, whatever its kind.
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

/// What one statement of a lambda did for one document.
struct StatementRun {
  std::size_t statement = 0;
  std::uint64_t rows_emitted = 0;
  std::uint64_t rows_changed = 0;
  bool scanned_whole_table = false;
};

/// The simulation, as an engine sees it during a call.
class Host {
 public:
  virtual ~Host() = default;

  virtual Instant now() const = 0;
  /// Adds a document to the open transaction, copying it. A failure has no location: the engine
  /// gives it that of the SQL which made the document.
  virtual Status emit(doc::Value document) = 0;
  /// Whether anyone wants to hear of `statement_ran`, which takes time to measure.
  virtual bool watches_statements() const = 0;
  virtual void statement_ran(const StatementRun& run) = 0;
  /// The document being read missed a window that had closed. Fails where that is an error.
  virtual Status dropped_late_row() = 0;
  /// The window at `where`, which outlives the run, took the clock for a row's time.
  virtual void windowed_by_clock(const Location& where) = 0;
};

/// One shard of a running derivation. After a failure it is only fit to be destroyed.
class Engine {
 public:
  virtual ~Engine() = default;

  /// `transform` counts the derivation's enabled transforms.
  virtual Status read(std::size_t transform, const Message& message, Host& host) = 0;
  /// Ends a transaction in which it read, fired or drained.
  virtual Status commit(Host& host) = 0;

  /// When it next has work to do without input. Asked after each commit.
  virtual std::optional<Instant> next_timer() const { return std::nullopt; }
  /// The clock has reached `next_timer`.
  virtual Status fire_timer(Host&) { return {}; }
  /// Whether it holds results back for input that may yet come, as an open window does.
  virtual bool holds_results() const { return false; }
  /// No more input will come: emits those results.
  virtual Status drain(Host&) { return {}; }

  /// Between transactions: a SQLite file, from which `Program::open` continues.
  virtual Result<std::string> save() = 0;
  /// The tables that the user's SQL keeps, or null if there can be none.
  virtual sql::Database* state() = 0;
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
};

/// A field that SQL reads though no schema declares it, and so may be a misspelling.
struct UndeclaredField {
  doc::Pointer pointer;
  /// To report if none of the documents read had it.
  Diagnostic never_seen;
};

/// A derivation's compiled code. It never changes, so any thread may open engines from it.
class Program {
 public:
  virtual ~Program() = default;

  /// The program must outlive the engine.
  virtual Result<std::unique_ptr<Engine>> open(const OpenRequest& request) const = 0;
  /// Whether its engines may have timers, or hold results. Such a program runs as one shard.
  virtual bool has_timers() const = 0;
  virtual std::span<const UndeclaredField> undeclared_fields(std::size_t transform) const = 0;
};

}  // namespace flowsim::engine
