#include "jobs/preview/scope.hpp"

#include <fmt/core.h>

#include <map>
#include <utility>

#include "base/assert.hpp"
#include "base/suggest.hpp"
#include "base/text.hpp"
#include "catalog/collection/names.hpp"

namespace flowsim::preview {
namespace {

Diagnostic no_derivation(const plan::Plan& plan) {
  return error("no-derivation", {},
               fmt::format("{} has no derivation that can run", plan.catalog->root_path));
}

Result<plan::DerivationId> choose_derivation(const plan::Plan& plan, const std::string& name) {
  const std::vector<std::string> names = derivation_names(plan);
  if (names.empty()) return no_derivation(plan);
  if (name.empty()) {
    ASSERT(names.size() == 1);
    return plan::DerivationId{0};
  }
  const std::string choices = list_of_choices(names);
  if (const auto id = plan.find_derivation(name)) return *id;
  // The name of a collection that is not derived is no misspelling, so nothing is proposed for it.
  return error("no-derivation", {}, fmt::format("the catalog has no derivation {}", name))
      .with_hint(plan.find_collection(name) ? choices : did_you_mean(name, names, choices));
}

Diagnostic why_it_cannot_run(const plan::Derivation& derivation) {
  return derivation.cannot_run(derivation.spec->kind.where);
}

}  // namespace

std::vector<std::string> derivation_names(const plan::Plan& plan) {
  std::vector<std::string> names;
  names.reserve(plan.derivations.size());
  for (const plan::Derivation& derivation : plan.derivations) names.push_back(derivation.name);
  return names;
}

std::string list_of_choices(const std::vector<std::string>& derivations) {
  return "its derivations are " + abbreviate(join(derivations, ", "), 400);
}

Scope Scope::running_all_of(const plan::Plan& plan, plan::DerivationSet wanted) {
  Scope scope{.running = std::move(wanted)};
  for (plan::DerivationId id = 0; id < plan.derivations.size(); ++id) {
    if (!scope.running[id] || plan.derivations[id].can_run()) continue;
    scope.running[id] = false;
    scope.unrunnable.push_back(id);
  }
  return scope;
}

Result<Scope> Scope::of_one(const plan::Plan& plan, const std::string& name) {
  const plan::DerivationId id = TRY(choose_derivation(plan, name));
  const plan::Derivation& derivation = plan.derivations[id];
  if (!derivation.can_run()) return why_it_cannot_run(derivation);
  Scope scope = running_all_of(plan, plan.upstream_of(derivation.collection));
  scope.shown = {id};
  return scope;
}

Result<Scope> Scope::of_all(const plan::Plan& plan) {
  Scope scope = running_all_of(plan, plan::DerivationSet(plan.derivations.size(), true));
  for (plan::DerivationId id = 0; id < plan.derivations.size(); ++id) {
    if (scope.running[id]) scope.shown.push_back(id);
  }
  if (!scope.shown.empty()) return scope;
  for (const plan::Derivation& derivation : plan.derivations) {
    if (derivation.program) return why_it_cannot_run(derivation);
  }
  return no_derivation(plan);
}

std::vector<bool> Scope::collections_read(const plan::Plan& plan) const {
  std::vector<bool> is_read(plan.collections.size());
  for (plan::DerivationId id = 0; id < running.size(); ++id) {
    if (!running[id]) continue;
    for (const auto& transform : plan.derivations[id].transforms) is_read[transform.source] = true;
  }
  return is_read;
}

sim::Router Scope::router(const plan::Plan& plan, bool ignore_unknown) const {
  const std::vector<bool> is_read = collections_read(plan);
  // Input that is dropped only because this machine lacks a runtime would look like a quiet run.
  std::map<plan::CollectionId, Diagnostic> stranded;
  for (const plan::DerivationId id : unrunnable) {
    const plan::Derivation& derivation = plan.derivations[id];
    if (!derivation.program) continue;
    for (const auto& transform : derivation.transforms) {
      if (!is_read[transform.source]) stranded.emplace(transform.source, derivation.cannot_run({}));
    }
  }
  return [&plan, is_read, stranded, ignore_unknown,
          others = stand_ins](std::string_view name) -> sim::Routing {
    if (const auto other = others.find(name); other != others.end()) return other->second;
    if (const auto id = plan.find_collection(name)) {
      const auto lack = stranded.find(*id);
      if (lack == stranded.end()) return sim::Route{id, is_read[*id]};
      return sim::Refusal{Diagnostic{lack->second}.with_detail(
          fmt::format("nothing else in this run reads {}", name))};
    }
    if (ignore_unknown) return sim::Route{};
    const auto meant = collection::likely_name(name, plan.collection_names(), typo_limit(name));
    return sim::Refusal{
        .reason =
            error("unknown-collection", {},
                  fmt::format("the catalog neither defines nor reads {}", abbreviate(name)))
                .with_hint(meant ? proposal(*meant) : "drop such documents with --ignore-unknown"),
        .is_likely_misspelling = meant.has_value()};
  };
}

void Scope::report_unrunnable(const plan::Plan& plan, Diagnostics& notes) const {
  for (const plan::DerivationId id : unrunnable) {
    Diagnostic absent = why_it_cannot_run(plan.derivations[id]);
    absent.severity = Severity::Note;
    // How to install a runtime is still the best advice.
    if (!plan.derivations[id].program)
      absent.hint = "only input that names it stands in for its output";
    notes.add(std::move(absent));
  }
}

}  // namespace flowsim::preview
