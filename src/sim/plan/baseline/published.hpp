#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "base/files.hpp"
#include "sim/plan/plan.hpp"

/// The baseline is the catalog that is already published, which `validate` and `diff` compare with.
/// This folder loads it, from a path or from git.
namespace flowsim::baseline {

struct Published {
  /// The files of the commit, if it came from git.
  std::unique_ptr<FileSource> history;
  /// Empty if that commit had no such catalog.
  std::optional<plan::Plan> plan;
};

/// `baseline` is a path among `files`, or `git:REF` for the catalog at `own_path` as it was at that
/// commit. Fails with `bad-baseline` if it cannot be found, or has errors.
Result<Published> load_published(const FileSource& files, const std::string& baseline,
                                 const std::string& own_path, const Limits& limits);

/// The note for a `Published` with no plan, which ends with what follows from that.
Diagnostic not_yet_published(const std::string& baseline, const std::string& own_path,
                             std::string_view consequence);

}  // namespace flowsim::baseline
