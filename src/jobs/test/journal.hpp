#pragma once

#include <map>
#include <optional>
#include <vector>

#include "sim/scheduler/events.hpp"

namespace flowsim::testing {

/// A document in its collection, with the time in its UUID.
struct Stamped {
  doc::Document document;
  Origin origin;
  Instant stamp;
};

/// A collection as a table would hold it.
struct Contents {
  /// One fully reduced document for each key, in key order, with the stamp of the key's last.
  std::vector<Stamped> live;
  /// The last documents of the keys that are not there, because those delete.
  std::vector<Stamped> deleted;
};

/// Keeps all that is published to some collections, from outside or by derivations.
class Journal final : public sim::Listener<sim::Published> {
 public:
  /// Borrows `plan`.
  explicit Journal(const plan::Plan& plan) : plan_{plan} {}

  void follow(plan::CollectionId id) { published_.try_emplace(id); }
  Status on(const sim::Published& event) override;

  /// These two are for a collection that it follows.
  const std::vector<Stamped>& published(plan::CollectionId id) const;
  /// A collection that is not defined has no key, so all its documents are live.
  Result<Contents> contents(plan::CollectionId id) const;

 private:
  const plan::Plan& plan_;
  std::map<plan::CollectionId, std::vector<Stamped>> published_;
  MemoryAccount memory_;
};

/// A side of a difference, for a message.
std::string describe_side(const doc::Document& document);

}  // namespace flowsim::testing
