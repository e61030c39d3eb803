#pragma once

#include <map>
#include <string>
#include <vector>

#include "jobs/preview/diff/diff.hpp"
#include "jobs/preview/diff/pairing.hpp"

namespace flowsim::diff {

/// What came of replaying the input through one version.
struct Replayed {
  Status status;
  /// It ended before the upgrade, so a failure is most likely the baseline's.
  bool ended_before_upgrade = false;
  Diagnostics notes;
  /// For each compared collection that the version derives, its fully reduced documents in key
  /// order.
  std::map<std::string, std::vector<doc::Document>> reduced;
};

// Both of these need input that can be played more than once.

/// Runs one version throughout.
Replayed replay_version(const Version& version, const Pairing& pairing, const Options& options,
                        const Callbacks& callbacks);

/// Runs the baseline until `upgrade_at`, and then the catalog from the state that it saves. The
/// documents of both are reduced together, by the catalog's schemas.
Replayed replay_upgrade(const Pairing& pairing, const Options& options, const Callbacks& callbacks);

}  // namespace flowsim::diff
