#include "jobs/validate/baseline/baseline.hpp"

#include <fmt/core.h>

#include "base/paths.hpp"
#include "catalog/spec/load.hpp"
#include "jobs/validate/baseline/bindings.hpp"
#include "jobs/validate/baseline/changes.hpp"
#include "jobs/validate/baseline/git_files.hpp"
#include "jobs/validate/baseline/migration_trial.hpp"
#include "jobs/validate/baseline/schema_changes.hpp"
#include "sim/plan/compile.hpp"

namespace flowsim::baseline {
namespace {

constexpr std::string_view kGitScheme = "git:";
constexpr std::size_t kMostBaselineFaults = 5;

// The faults are details, not places: under git, their paths name files that have since changed.
Diagnostic unusable_baseline(const std::string& baseline, const Diagnostics& faults) {
  Diagnostic unusable =
      error("bad-baseline", {}, fmt::format("cannot compare with the baseline {}", baseline));
  for (const Diagnostic& fault : faults.sorted()) {
    if (fault.severity != Severity::Error) continue;
    unusable.details.push_back((fault.where ? fault.where.file_and_line() + ": " : "") +
                               fault.message);
    if (unusable.details.size() == kMostBaselineFaults) break;
  }
  return std::move(unusable).with_hint("name the catalog as it was published, with all its files");
}

/// Whether Flow is given this definition. It never sees one in a side file.
bool is_published(const spec::Collection* collection) {
  return collection != nullptr && !collection->in_side_file && !collection->deleted;
}

void compare_plans(const plan::Plan& before, const plan::Plan& after, const Limits& limits,
                   Diagnostics& found) {
  std::vector<Upgrade> upgrades;
  bool compared_any = compare_materializations(*before.catalog, *after.catalog, found);
  for (plan::CollectionId id = 0; id < after.collections.size(); ++id) {
    const auto old_id = before.find_collection(after.collections[id].name);
    const spec::Collection* was = old_id ? before.collections[*old_id].spec : nullptr;
    const spec::Collection* is = after.collections[id].spec;
    if (!is_published(was) || !is_published(is)) continue;
    compared_any = true;
    // Flow then drops its documents and its state, so anything about it may change.
    if (is->is_reset) continue;
    compare_keys(*was, *is, found);
    compare_partitions(*was, *is, found);
    compare_schemas(before.collections[*old_id], after.collections[id], found);

    const auto old_derivation = before.derivation_of(*old_id);
    const auto derivation = after.derivation_of(id);
    if (!old_derivation || !derivation || is->broken || is->derive->using_broken) continue;
    const plan::Derivation& old = before.derivations[*old_derivation];
    const auto& program = after.derivations[*derivation].program;
    compare_transforms(old, after.collections[id], found);
    const bool only_appends = compare_migrations(*old.spec, *is->derive, found);
    const bool has_new = is->derive->migrations().size() > old.spec->migrations().size();
    const bool is_same_kind = old.spec->kind.value == is->derive->kind.value;
    if (only_appends && has_new && is_same_kind && old.program && program) {
      upgrades.push_back({*old_derivation, program.get()});
    }
  }
  if (!compared_any) {
    found.add(note("baseline-new", {},
                   "the baseline has none of these collections, so there is nothing to compare"));
  }
  try_upgrades(before, std::move(upgrades), limits, found);
}

}  // namespace

Diagnostics compare_with_baseline(const FileSource& files, const plan::Plan& plan,
                                  const std::string& baseline, const Limits& limits) {
  Diagnostics found;
  const bool is_in_git = baseline.starts_with(kGitScheme);
  const std::string path = is_in_git ? plan.catalog->root_path : spec::catalog_path(baseline);
  std::unique_ptr<FileSource> history;
  if (is_in_git) {
    const std::string ref = baseline.substr(kGitScheme.size());
    history = collect(open_git_files(folder_of(path), ref), found).value_or(nullptr);
    if (!history) return found;
    if (!history->exists(path)) {
      found.add(note("baseline-new", {},
                     fmt::format("{} is new since {}, so there is nothing to compare", path, ref)));
      return found;
    }
  }
  const plan::Compiled published = plan::compile(history ? *history : files, path, limits);
  if (published.diagnostics.has_errors()) {
    found.add(unusable_baseline(baseline, published.diagnostics));
  } else {
    compare_plans(published.plan, plan, limits, found);
  }
  return found;
}

}  // namespace flowsim::baseline
