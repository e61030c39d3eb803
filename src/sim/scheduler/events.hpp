#pragma once

#include <array>
#include <bitset>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <tuple>
#include <variant>
#include <vector>

#include "data/schema/reduce/combiner.hpp"
#include "engines/engine.hpp"
#include "sim/plan/plan.hpp"

/// Everything that a simulation tells the outside goes through one stream of typed events. An
/// event is valid during the call that delivers it, and is not even made if nobody listens for it.
namespace flowsim::sim {

/// Tells a read from all others. It is the same in every replay of the same input.
struct ReadName {
  std::uint64_t sequence = 0;
  std::uint32_t derivation = 0;
  std::uint32_t transform = 0;

  bool operator==(const ReadName&) const = default;
  bool operator<(const ReadName& other) const {
    return std::tie(sequence, derivation, transform) <
           std::tie(other.sequence, other.derivation, other.transform);
  }
};

/// The same for a document that a derivation publishes, from when its first part is emitted.
struct OutputName {
  std::uint32_t derivation = 0;
  /// How many documents the derivation had emitted before that part, in this simulation.
  std::uint32_t number = 0;

  bool operator==(const OutputName&) const = default;
  bool operator<(const OutputName& other) const {
    return std::tie(derivation, number) < std::tie(other.derivation, other.number);
  }
};

/// One transform reading one document. Several events are about one of these.
struct Reading {
  plan::DerivationId derivation = 0;
  std::size_t transform = 0;
  std::uint32_t shard = 0;
  /// An observer asked, when it began, for what it changes.
  bool is_watched = false;
  engine::Message message;
  /// The number that the document was `Published` under.
  std::uint64_t sequence = 0;
  Instant now;

  ReadName name() const {
    return {sequence, static_cast<std::uint32_t>(derivation),
            static_cast<std::uint32_t>(transform)};
  }
};

/// A document, from outside or derived, enters its collection.
struct Published {
  plan::CollectionId collection;
  /// Before it is stamped.
  doc::Value document;
  Origin origin;
  Instant now;
  /// Numbers the documents of all collections. Output that no transform reads goes without.
  std::optional<std::uint64_t> sequence;
  /// Unless it comes from outside.
  std::optional<OutputName> output;
};

/// A transform selected the document just published, and will read it when it is due.
struct Queued {
  plan::DerivationId derivation;
  std::size_t transform;
  std::uint64_t sequence;
  Instant due;
};

/// An engine is about to be given a document.
struct ReadBegan {
  Reading& reading;

  /// Asks for `RowsCaptured` or `StateCaptured`, which are too costly to make for every read.
  void watch() const { reading.is_watched = true; }
};

/// A statement changed rows of the state.
struct RowsChanged {
  const Reading& reading;
  std::size_t statement;
  std::uint64_t rows;
};

/// The rows that a watched read changed, if it changed any.
struct RowsCaptured {
  const Reading& reading;
  const sql::RowChanges& changes;
};

/// By how much a read of SQL changed the size of each ordinary table that it wrote to.
struct TablesGrew {
  const Reading& reading;
  std::span<const sql::TableGrowth> tables;
};

/// A module's whole state around a transaction of one shard, in which some reads were watched.
struct StateCaptured {
  std::span<const ReadName> watched;
  /// Counts the others too.
  std::uint64_t reads;
  doc::Value before;
  doc::Value after;
};

/// A derivation's code made a valid document, which has yet to be committed.
struct Emitted {
  plan::DerivationId derivation;
  /// Null if no read prompted it.
  const Reading* reading;
  doc::Value document;
  const engine::Maker& maker;
  /// What it will be published as, alone or combined with others.
  OutputName output;
};

/// A read is over. It follows the events that tell what the read changed and emitted.
struct Read {
  const Reading& reading;
  std::uint64_t documents_emitted;
  /// Only SQL has statements.
  std::span<const engine::StatementRun> statements;
  /// How long the scheduler waited for it.
  std::chrono::steady_clock::duration wall_time;

  std::uint64_t rows_changed() const {
    std::uint64_t changed = 0;
    for (const engine::StatementRun& run : statements) changed += run.rows_changed;
    return changed;
  }
};

/// A transaction is over, and its documents are published next.
struct Committed {
  plan::DerivationId derivation;
  Instant now;
  /// By shard, then by key, with the UUID placeholder. There may be none.
  std::span<const schema::Combined> documents;
  /// How many documents it read of other collections than its own.
  std::size_t outside_reads;
  /// How many it emitted that no read prompted: results of windows, at a timer, commit or drain.
  std::uint64_t unprompted;
};

struct ClockMoved {
  Instant from;
  Instant to;
  /// This named the clock's start, so no time passed.
  bool is_start;
};

/// One group's window closed.
struct WindowClosed {
  plan::DerivationId derivation;
  Instant start;
  Instant end;
  /// An array of the values that it is grouped by.
  doc::Value group;
  Instant now;
};

/// A document reached the time windows of its group.
struct RowWindowed {
  const Reading& reading;
  const engine::WindowedRow& row;
};

/// A document came after one of its windows had closed.
struct RowLate {
  const Reading& reading;
};

/// A derivation's engines were saved, and opened again.
struct Restarted {
  plan::DerivationId derivation;
  Instant now;
};

/// A module printed something.
struct Logged {
  plan::DerivationId derivation;
  engine::Log log;
};

/// A module returned state, as it ended a transaction.
struct StateUpdated {
  plan::DerivationId derivation;
  std::uint32_t shard;
  /// An object with `updated`, and `mergePatch` if that is a patch.
  doc::Value update;
};

using Event = std::variant<Published, Queued, ReadBegan, RowsChanged, RowsCaptured, TablesGrew,
                           StateCaptured, Emitted, Read, Committed, ClockMoved, WindowClosed,
                           RowWindowed, RowLate, Restarted, Logged, StateUpdated>;

constexpr std::size_t kEventKinds = std::variant_size_v<Event>;
/// Has a bit for each kind, at its `kind_index`.
using EventSet = std::bitset<kEventKinds>;

template <typename Kind, std::size_t Index = 0>
consteval std::size_t kind_index() {
  if constexpr (std::is_same_v<Kind, std::variant_alternative_t<Index, Event>>) {
    return Index;
  } else {
    return kind_index<Kind, Index + 1>();
  }
}

/// Hears what a simulation does. Most observers are written as a `Listener`.
class Observer {
 public:
  virtual ~Observer() = default;

  /// It must not change. Hearing of anything but commits and logs slows a run.
  virtual EventSet wanted() const = 0;
  /// To hear more than commits and logs in their true order, commits must stay out of flight, which
  /// can make a module many times slower. An observer may waive that. Then a module's answers may
  /// come after events that really followed them, and without the document in their `Reading`.
  /// Each event still follows its causes, and those of one kind and derivation keep their order.
  virtual bool allows_commits_in_flight() const { return false; }
  /// It hears nothing, and costs nothing, until the document with this number is published.
  virtual std::uint64_t first_sequence() const { return 0; }
  /// A failure ends the run.
  virtual Status on_event(const Event& event) = 0;

  /// From now on it hears nothing, and costs nothing. This may be called at any time.
  void stop_listening() { is_listening_ = false; }
  bool is_listening() const { return is_listening_; }

 private:
  bool is_listening_ = true;
};

template <typename Kind>
class Handler {
 public:
  virtual ~Handler() = default;
  virtual Status on(const Kind& event) = 0;
};

/// An observer of the given kinds of event, which overrides `on` for each.
template <typename... Kinds>
class Listener : public Observer, private Handler<Kinds>... {
 public:
  EventSet wanted() const final { return {((1ULL << kind_index<Kinds>()) | ...)}; }

  Status on_event(const Event& event) final {
    return std::visit([this](const auto& kind) { return this->handle(kind); }, event);
  }

 private:
  template <typename Kind>
  Status handle([[maybe_unused]] const Kind& event) {
    if constexpr ((std::is_same_v<Kind, Kinds> || ...)) {
      return static_cast<Handler<Kind>&>(*this).on(event);
    } else {
      return {};
    }
  }
};

/// Delivers each event to the observers that want it, in the order that they were given.
class Audience {
 public:
  /// Borrows the list.
  explicit Audience(std::span<Observer* const> observers) : observers_{observers} { seat(); }

  template <typename Kind>
  bool wants() const {
    return wanted_[kind_index<Kind>()];
  }
  bool allows_commits_in_flight() const { return allows_commits_in_flight_; }
  /// Whether anyone wants more than commits and logs.
  bool wants_detail() const { return wants_detail_; }
  /// Documents are numbered up to here, or are about to be.
  void reach(std::uint64_t sequence) {
    if (sequence < next_awaited_) return;
    reached_ = sequence;
    seat();
  }

  template <typename Kind>
  Status tell(const Kind& event) {
    bool someone_left = false;
    for (Observer* observer : by_kind_[kind_index<Kind>()]) {
      if (observer->is_listening()) TRY(observer->on_event(event));
      if (!observer->is_listening()) someone_left = true;
    }
    if (someone_left) seat();
    return {};
  }

 private:
  /// Works out the rest from the observers that still listen.
  void seat();

  std::span<Observer* const> observers_;
  std::uint64_t reached_ = 0;
  /// The least `first_sequence` that is still to come.
  std::uint64_t next_awaited_ = 0;
  bool allows_commits_in_flight_ = true;
  bool wants_detail_ = false;
  EventSet wanted_;
  std::array<std::vector<Observer*>, kEventKinds> by_kind_;
};

}  // namespace flowsim::sim
