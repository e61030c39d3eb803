#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "engines/engine.hpp"
#include "sim/plan/plan.hpp"

namespace flowsim::sim {

/// Finds two kinds of absent field, which a run would otherwise take for null without a word:
///
/// - One that SQL reads without a schema's backing, and that no document turned out to have. It is
///   most likely a misspelling.
/// - A shuffle key that a document lacks, where the transform keeps state. On one shard that does
///   no harm, so nothing else shows it until the task is split.
class FieldWatch {
 public:
  /// Follows one transform.
  class Reader {
   public:
    Reader(FieldWatch& watch, const plan::Plan& plan, const plan::Derivation& derivation,
           std::size_t transform);

    void see(const engine::Message& message) {
      if (!unseen_.empty()) look_for_unseen(message.document.root());
      if (!optional_key_.empty()) look_for_key(message);
    }

   private:
    void look_for_unseen(doc::Value document);
    void look_for_key(const engine::Message& message);

    FieldWatch* watch_;
    const plan::Transform* transform_;
    std::vector<const engine::UndeclaredField*> unseen_;
    /// The parts of the shuffle key that the schema does not require. Empty if there is no state.
    std::vector<const doc::Extractor*> optional_key_;
  };

  /// Adds what another, later run of the same plan saw.
  void merge(const FieldWatch& other);
  void report(Diagnostics& diagnostics) const;

 private:
  /// The documents that one transform read without their shuffle key.
  struct Keyless {
    std::uint64_t count = 0;
    /// Of the first of them: the part that it lacked, and the input that it descends from.
    const doc::Extractor* part = nullptr;
    std::string origin;
  };

  static Diagnostic describe(const plan::Transform& transform, const Keyless& keyless);

  /// Holds only the fields of transforms that read something.
  std::map<const engine::UndeclaredField*, bool> was_seen_;
  std::map<const plan::Transform*, Keyless> keyless_;
};

}  // namespace flowsim::sim
