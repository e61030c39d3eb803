#pragma once

#include <array>
#include <bitset>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <variant>
#include <vector>

#include "data/schema/reduce/combiner.hpp"
#include "engines/engine.hpp"
#include "sim/plan/plan.hpp"

/// Everything that a simulation tells the outside goes through one stream of typed events. An
/// event is valid during the call that delivers it, and is not even made if nobody listens for it.
namespace flowsim::sim {

/// One transform reading one document. Several events are about one of these.
struct Reading {
  plan::DerivationId derivation = 0;
  std::size_t transform = 0;
  std::uint32_t shard = 0;
  engine::Message message;
  /// The number that the document was `Published` under.
  std::uint64_t sequence = 0;
  Instant now;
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
};

/// A transform selected the document just published, and will read it when it is due.
struct Queued {
  plan::DerivationId derivation;
  std::size_t transform;
  std::uint64_t sequence;
  Instant due;
};

/// A statement changed rows of the state.
struct RowsChanged {
  const Reading& reading;
  std::size_t statement;
  std::uint64_t rows;
};

/// A derivation's code made a document, which has yet to be combined and committed.
struct Emitted {
  plan::DerivationId derivation;
  /// Null if no read prompted it.
  const Reading* reading;
  doc::Value document;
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

using Event = std::variant<Published, Queued, RowsChanged, Emitted, Read, Committed, ClockMoved,
                           WindowClosed, RowLate, Restarted, Logged, StateUpdated>;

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

  /// Asked once. Hearing of anything but commits and logs slows a run, and keeps commits out of
  /// flight.
  virtual EventSet wanted() const = 0;
  /// A failure ends the run.
  virtual Status on_event(const Event& event) = 0;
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
  explicit Audience(std::span<Observer* const> observers) {
    for (Observer* observer : observers) {
      const EventSet wanted = observer->wanted();
      wanted_ |= wanted;
      for (std::size_t kind = 0; kind < kEventKinds; ++kind) {
        if (wanted[kind]) by_kind_[kind].push_back(observer);
      }
    }
  }

  template <typename Kind>
  bool wants() const {
    return wanted_[kind_index<Kind>()];
  }
  /// Whether anyone wants more than commits and logs.
  bool wants_detail() const {
    return EventSet{wanted_}.reset(kind_index<Committed>()).reset(kind_index<Logged>()).any();
  }

  template <typename Kind>
  Status tell(const Kind& event) const {
    for (Observer* observer : by_kind_[kind_index<Kind>()]) TRY(observer->on_event(event));
    return {};
  }

 private:
  EventSet wanted_;
  std::array<std::vector<Observer*>, kEventKinds> by_kind_;
};

}  // namespace flowsim::sim
