#pragma once

#include <map>
#include <vector>

#include "engines/engine.hpp"

namespace flowsim::sim {

/// Finds fields that SQL reads without a schema's backing, and that no document turned out to
/// have: most likely misspellings, which would otherwise pass as NULL.
class FieldWatch {
 public:
  /// Follows one transform.
  class Reader {
   public:
    Reader(FieldWatch& watch, std::span<const engine::UndeclaredField> fields);

    void see(doc::Value document) {
      if (!unseen_.empty()) look(document);
    }

   private:
    void look(doc::Value document);

    FieldWatch* watch_;
    std::vector<const engine::UndeclaredField*> unseen_;
  };

  /// Adds what another run of the same plan saw.
  void merge(const FieldWatch& other);
  void report(Diagnostics& diagnostics) const;

 private:
  /// Holds only the fields of transforms that read something.
  std::map<const engine::UndeclaredField*, bool> was_seen_;
};

}  // namespace flowsim::sim
