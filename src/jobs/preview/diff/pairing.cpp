#include "jobs/preview/diff/pairing.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>

#include "sim/plan/too_old.hpp"

namespace flowsim::diff {
namespace {

using Names = std::set<std::string>;

/// Null if the plan does not derive `name`.
const plan::Derivation* derivation_called(const plan::Plan& plan, const std::string& name) {
  const auto id = plan.find_derivation(name);
  return id ? &plan.derivations[*id] : nullptr;
}

Result<Names> names_to_compare(const plan::Plan& before, const plan::Plan& after,
                               const std::string& name) {
  if (!name.empty()) {
    if (before.find_derivation(name) || after.find_derivation(name)) return Names{name};
    return preview::Scope::of_one(after, name).failure();
  }
  Names names;
  for (const plan::Plan* plan : {&before, &after}) {
    TRY(plan::check_none_too_old(*plan));
    for (const plan::Derivation& derivation : plan->derivations) names.insert(derivation.name);
  }
  if (names.empty()) return preview::Scope::of_all(after).failure();
  return names;
}

/// The version of a derivation that keeps it from being compared, if one does. To disable a
/// derivation is a change like any other: it then publishes nothing.
const plan::Derivation* obstacle_among(const plan::Derivation* was, const plan::Derivation* is) {
  bool either_runs = false;
  for (const plan::Derivation* version : {is, was}) {
    if (version == nullptr) continue;
    if (version->is_unsupported()) return version;
    either_runs = either_runs || version->can_run();
  }
  if (either_runs) return nullptr;
  return is != nullptr ? is : was;
}

std::optional<Diagnostic> changed_key(const spec::Collection& was, const spec::Collection& is) {
  if (spec::spell_key(was.key) == spec::spell_key(is.key)) return std::nullopt;
  return error("key-changed", is.key.where,
               fmt::format("the key of {} was {}, and is now {}, so its documents cannot be paired",
                           is.name.value, spec::spell_key(was.key), spec::spell_key(is.key)))
      .with_hint("restore the key, or choose another derivation with --name");
}

/// Adds `name` to what is compared, or to what is not. Returns why not, if a version cannot run.
std::optional<Diagnostic> sort_out(const std::string& name, Pairing& pairing) {
  const plan::Derivation* was = derivation_called(pairing.before.plan, name);
  const plan::Derivation* is = derivation_called(pairing.after.plan, name);
  if (const plan::Derivation* obstacle = obstacle_among(was, is)) {
    const bool has_code = (was != nullptr && was->program) || (is != nullptr && is->program);
    pairing.uncompared.push_back({name, !has_code});
    Diagnostic reason = obstacle->cannot_run(obstacle->spec->kind.where);
    if (obstacle != is) reason.details.emplace_back("in the baseline");
    return reason;
  }
  const auto* old = was != nullptr ? &pairing.before.plan.collections[was->collection] : nullptr;
  const auto* now = is != nullptr ? &pairing.after.plan.collections[is->collection] : nullptr;
  if (now == nullptr) {
    ASSERT(old != nullptr);
    pairing.compared.push_back({name, old->key, Comparison::DerivedBy::OnlyBaseline});
  } else if (old == nullptr) {
    pairing.compared.push_back({name, now->key, Comparison::DerivedBy::OnlyCatalog});
  } else if (auto refusal = changed_key(*old->spec, *now->spec)) {
    pairing.diagnostics.add(std::move(*refusal));
  } else {
    pairing.compared.push_back({name, now->key});
  }
  return std::nullopt;
}

/// Runs all that is `wanted`, with what that reads, and shows those of them that are compared.
preview::Scope scope_for(const plan::Plan& plan, const Names& wanted,
                         const std::vector<Comparison>& compared) {
  plan::DerivationSet running(plan.derivations.size());
  for (const std::string& name : wanted) {
    const auto own = plan.find_derivation(name);
    if (!own || running[*own]) continue;
    const plan::DerivationSet upstream = plan.upstream_of(plan.derivations[*own].collection);
    for (plan::DerivationId id = 0; id < running.size(); ++id) {
      if (upstream[id]) running[id] = true;
    }
  }
  preview::Scope scope = preview::Scope::running_all_of(plan, std::move(running));
  for (const Comparison& one : compared) {
    const auto id = plan.find_derivation(one.name);
    if (id && scope.running[*id]) scope.shown.push_back(*id);
  }
  return scope;
}

/// For each collection that a version knows, whether it reads it.
std::map<std::string, bool> reads_by_name(const Version& version) {
  const std::vector<bool> is_read = version.scope.collections_read(version.plan);
  std::map<std::string, bool> reads;
  for (plan::CollectionId id = 0; id < is_read.size(); ++id) {
    reads[version.plan.collections[id].name] = is_read[id];
  }
  return reads;
}

void add_stand_ins(Version& version, const std::map<std::string, bool>& own,
                   const std::map<std::string, bool>& others) {
  for (const auto& [name, other_reads_it] : others) {
    const auto known = own.find(name);
    if (known != own.end() && (known->second || !other_reads_it)) continue;
    version.scope.stand_ins[name] = {version.plan.add_unlisted_collection(name), other_reads_it};
  }
}

}  // namespace

Result<Pairing> pair_versions(plan::Plan before, plan::Plan after, const Options& options) {
  const Names names = TRY(names_to_compare(before, after, options.preview.name));
  Pairing pairing{{std::move(before)}, {std::move(after)}};
  for (const std::string& name : names) {
    std::optional<Diagnostic> obstacle = sort_out(name, pairing);
    if (pairing.uncompared.size() == names.size()) return std::move(*obstacle);
  }

  // Those that cannot run are wanted too, so that the replays say why.
  Names wanted;
  for (const Comparison& one : pairing.compared) wanted.insert(one.name);
  for (const Uncompared& one : pairing.uncompared) wanted.insert(one.name);
  pairing.after.scope = scope_for(pairing.after.plan, wanted, pairing.compared);
  if (options.upgrade_at) {
    // The baseline must build up the state of whatever the catalog will go on to run.
    for (plan::DerivationId id = 0; id < pairing.after.scope.running.size(); ++id) {
      if (pairing.after.scope.running[id]) wanted.insert(pairing.after.plan.derivations[id].name);
    }
  }
  pairing.before.scope = scope_for(pairing.before.plan, wanted, pairing.compared);

  const auto read_before = reads_by_name(pairing.before);
  const auto read_after = reads_by_name(pairing.after);
  add_stand_ins(pairing.before, read_before, read_after);
  add_stand_ins(pairing.after, read_after, read_before);
  return pairing;
}

}  // namespace flowsim::diff
