#pragma once

// Saved state lets one run continue where another stopped. `SavedState` is the way in: it takes a
// simulation apart into files, and puts a new one together from them. There is a file for each
// shard of each derivation, one for each transform's pending reads (`pending.hpp`), and a manifest
// with the clock and a checksum of every file (`manifest.hpp`). `StateFolder` knows nothing of
// simulations. It locks the folder, and makes each save take effect whole or not at all.
// docs/state.md describes the format.

#include <string>

#include "sim/scheduler/simulation.hpp"
#include "sim/state/folder.hpp"
#include "sim/state/pending.hpp"

namespace flowsim::sim {

/// Carries a simulation from one run to the next, in a folder. Everything is matched by name, and
/// what a run does not use is kept for a later one.
class SavedState {
 public:
  explicit SavedState(StateFolder folder) : folder_{std::move(folder)} {}

  /// Whether there is anything to continue from.
  bool exists() const { return folder_.manifest().has_value(); }
  const std::string& path() const { return folder_.path(); }

  /// Puts a new simulation where the saved one stopped, and runs new migrations, but no read. This
  /// must outlive the simulation. Does nothing if there is no saved state.
  Status resume(Simulation& simulation);
  /// Call it between transactions, and only if the folder was opened for writing.
  Status save(Simulation& simulation);
  /// Adds a note for each saved derivation that the simulation leaves out.
  void report_idle(const Simulation& simulation, Diagnostics& notes) const;

 private:
  Status resume_derivation(Simulation& simulation, const std::string& name,
                           const SavedDerivation& saved);
  Status resume_engines(Simulation& simulation, plan::DerivationId id,
                        const SavedDerivation& saved) const;
  Result<Manifest> write(Simulation& simulation, StateFolder::Draft& draft) const;
  /// Copies the files of a derivation that did not run.
  Status carry(const std::string& name, SavedDerivation& saved, StateFolder::Draft& draft) const;

  StateFolder folder_;
  /// The origins of restored reads point into this.
  OriginNames origin_names_;
};

}  // namespace flowsim::sim
