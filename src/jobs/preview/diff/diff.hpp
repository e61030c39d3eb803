#pragma once

// `flowsim diff` shows what a change to a catalog does to real data. `run` is the way in. It loads
// the catalog and its baseline, and `pairing` works out what the two can be compared on, and makes
// them see the same input. `replay_version` then replays that through each, side by side, and
// reduces what they publish. Last, `comparison` lays each collection's two results beside each
// other.

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.hpp"
#include "jobs/preview/diff/comparison.hpp"
#include "jobs/preview/options.hpp"

namespace flowsim::diff {

struct Options {
  /// The catalog, the input and the clock. With no `name`, every derivation is compared. It asks
  /// for no other results, and names no saved state.
  preview::Options preview;
  /// A path, or `git:REF`.
  std::string baseline;
  /// If it is set, the catalog takes over from the baseline then, and does not run from the start.
  std::optional<Instant> upgrade_at;
};

/// These follow the catalog's replay, and not the baseline's. They may be called on another thread,
/// one at a time, and may be left empty.
struct Callbacks {
  std::function<void(const sim::PlayerProgress&)> on_progress;
  /// A line that a module printed.
  std::function<void(std::string_view derivation, std::string_view text)> on_log;
};

/// A derived collection that a version cannot run here.
struct Uncompared {
  std::string name;
  /// Neither version could run on any machine, as when both use a connector.
  bool is_beyond_reach = false;
};

struct Report {
  /// After an error, only the collections that it did not affect are listed, which may be none.
  Diagnostics diagnostics;
  /// Each is by name.
  std::vector<Comparison> collections;
  std::vector<Uncompared> uncompared;

  /// Whether nothing differs, and nothing was left out that might have.
  bool shows_no_change() const;
};

Report run(const FileSource& files, const Options& options, const Callbacks& callbacks = {});

}  // namespace flowsim::diff
