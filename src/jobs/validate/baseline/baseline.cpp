#include "jobs/validate/baseline/baseline.hpp"

#include "jobs/validate/baseline/bindings.hpp"
#include "jobs/validate/baseline/changes.hpp"
#include "jobs/validate/baseline/migration_trial.hpp"
#include "jobs/validate/baseline/schema_changes.hpp"
#include "sim/plan/baseline/published.hpp"

namespace flowsim::baseline {
namespace {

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
  const std::string& path = plan.catalog->root_path;
  const auto published = collect(load_published(files, baseline, path, limits), found);
  if (!published) return found;
  if (published->plan) {
    compare_plans(*published->plan, plan, limits, found);
  } else {
    found.add(not_yet_published(baseline, path, "there is nothing to compare"));
  }
  return found;
}

}  // namespace flowsim::baseline
