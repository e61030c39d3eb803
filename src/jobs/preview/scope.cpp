#include "jobs/preview/scope.hpp"

#include <fmt/core.h>

#include <utility>

#include "base/assert.hpp"
#include "base/suggest.hpp"
#include "base/text.hpp"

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
  const auto collection = plan.find_collection(name);
  if (const auto id = collection ? plan.derivation_of(*collection) : std::nullopt) return *id;
  // The name of a collection that is not derived is no misspelling, so nothing is proposed for it.
  return error("no-derivation", {}, fmt::format("the catalog has no derivation {}", name))
      .with_hint(collection ? choices : did_you_mean(name, names, choices));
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

Result<Scope> Scope::of_one(const plan::Plan& plan, const std::string& name) {
  const plan::DerivationId id = TRY(choose_derivation(plan, name));
  const plan::Derivation& derivation = plan.derivations[id];
  if (!derivation.program) return derivation.cannot_run(derivation.spec->kind.where);
  return Scope{.shown = {id}, .running = plan.upstream_of(derivation.collection)};
}

Result<Scope> Scope::of_all(const plan::Plan& plan) {
  Scope scope{.running = plan::DerivationSet(plan.derivations.size(), true)};
  for (plan::DerivationId id = 0; id < plan.derivations.size(); ++id) {
    if (plan.derivations[id].program) scope.shown.push_back(id);
  }
  if (scope.shown.empty()) return no_derivation(plan);
  return scope;
}

sim::Router Scope::router(const plan::Plan& plan, bool ignore_unknown) const {
  // Which collections a transform will read in this run.
  std::vector<bool> is_read(plan.collections.size());
  for (plan::DerivationId id = 0; id < running.size(); ++id) {
    if (!running[id] || !plan.derivations[id].program) continue;
    for (const auto& transform : plan.derivations[id].transforms) is_read[transform.source] = true;
  }
  return [&plan, is_read, ignore_unknown](std::string_view name) -> sim::Routing {
    if (const auto id = plan.find_collection(name)) return sim::Route{id, is_read[*id]};
    if (ignore_unknown) return sim::Route{};
    const auto meant = nearest(name, plan.collection_names(), typo_limit(name));
    return sim::Refusal{
        .reason =
            error("unknown-collection", {},
                  fmt::format("the catalog neither defines nor reads {}", abbreviate(name)))
                .with_hint(meant ? proposal(*meant) : "drop such documents with --ignore-unknown"),
        .is_likely_misspelling = meant.has_value()};
  };
}

void Scope::report_unrunnable(const plan::Plan& plan, Diagnostics& notes) const {
  for (plan::DerivationId id = 0; id < running.size(); ++id) {
    const plan::Derivation& derivation = plan.derivations[id];
    if (!running[id] || derivation.program) continue;
    Diagnostic absent = derivation.cannot_run(derivation.spec->kind.where);
    absent.severity = Severity::Note;
    notes.add(std::move(absent).with_hint("only input that names it stands in for its output"));
  }
}

}  // namespace flowsim::preview
