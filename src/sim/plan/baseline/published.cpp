#include "sim/plan/baseline/published.hpp"

#include <fmt/core.h>

#include <utility>

#include "base/paths.hpp"
#include "catalog/spec/load.hpp"
#include "sim/plan/baseline/git_files.hpp"
#include "sim/plan/compile.hpp"

namespace flowsim::baseline {
namespace {

constexpr std::string_view kGitScheme = "git:";
constexpr std::size_t kMostBaselineFaults = 5;

// The faults are details, not places: under git, their paths name files that have since changed.
Diagnostic unusable_baseline(const FileSource& files, const std::string& baseline,
                             const Diagnostics& faults) {
  Diagnostic unusable =
      error("bad-baseline", {}, fmt::format("cannot compare with the baseline {}", baseline));
  for (const Diagnostic& fault : faults.sorted()) {
    if (fault.severity != Severity::Error) continue;
    unusable.details.push_back((fault.where ? fault.where.file_and_line() + ": " : "") +
                               fault.message);
    if (unusable.details.size() == kMostBaselineFaults) break;
  }
  const bool may_be_a_ref =
      !baseline.starts_with(kGitScheme) && !files.exists(spec::catalog_path(baseline));
  return std::move(unusable).with_hint(
      may_be_a_ref ? "check the path; for a branch, a tag or a commit, write git:" + baseline
                   : "name the catalog as it was published, with all its files");
}

}  // namespace

Result<Published> load_published(const FileSource& files, const std::string& baseline,
                                 const std::string& own_path, const Limits& limits) {
  Published published;
  const bool is_in_git = baseline.starts_with(kGitScheme);
  const std::string path = is_in_git ? own_path : spec::catalog_path(baseline);
  if (is_in_git) {
    published.history = TRY(open_git_files(folder_of(path), baseline.substr(kGitScheme.size())));
    if (!published.history->exists(path)) return published;
  }
  plan::Compiled compiled = plan::compile(is_in_git ? *published.history : files, path, limits);
  if (compiled.diagnostics.has_errors())
    return unusable_baseline(files, baseline, compiled.diagnostics);
  published.plan = std::move(compiled.plan);
  return published;
}

Diagnostic not_yet_published(const std::string& baseline, const std::string& own_path,
                             std::string_view consequence) {
  return note("baseline-new", {},
              fmt::format("{} is new since {}, so {}", own_path, baseline.substr(kGitScheme.size()),
                          consequence));
}

}  // namespace flowsim::baseline
