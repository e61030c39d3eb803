#include "jobs/preview/preview.hpp"

#include <utility>

#include "base/assert.hpp"
#include "catalog/spec/load.hpp"
#include "jobs/preview/explain/explain.hpp"
#include "jobs/preview/replay_once.hpp"
#include "jobs/preview/scope.hpp"
#include "sim/plan/compile.hpp"
#include "sim/plan/sqlite_caveats.hpp"
#include "sim/plan/too_old.hpp"

namespace flowsim::preview {

Outcome run(const FileSource& files, const Options& options, Sink& sink) {
  return run_with(files, options, sink, [&](const plan::Plan& plan, const Scope& scope) {
    if (options.explain) return explain::replay_and_explain(files, plan, scope, options, sink);
    return replay_once(files, plan, scope, options, sink);
  });
}

Outcome run_with(const FileSource& files, const Options& options, Sink& sink,
                 FunctionRef<Status(const plan::Plan&, const Scope&)> replay) {
  ASSERT(!options.all || options.name.empty());
  const plan::Compiled compiled =
      plan::compile(files, spec::catalog_path(options.source), options.limits);
  sink.on_diagnostics(compiled.diagnostics);
  if (compiled.diagnostics.has_errors()) return {Outcome::Kind::BadCatalog};
  const plan::Plan& plan = compiled.plan;

  if (!options.all && options.name.empty() && plan.derivations.size() > 1) {
    return {.kind = Outcome::Kind::NameNeeded, .derivations = derivation_names(plan)};
  }
  if (Status runs = options.all ? plan::check_none_too_old(plan) : Status{}; !runs) {
    return {Outcome::Kind::Failed, std::move(runs)};
  }
  auto scope = options.all ? Scope::of_all(plan) : Scope::of_one(plan, options.name);
  if (!scope) return {Outcome::Kind::Failed, std::move(scope).failure()};
  if (!options.seed_state.empty() && scope->shown.size() > 1) {
    return {Outcome::Kind::SeedIsAmbiguous};
  }

  sink.on_diagnostics(plan::sqlite_caveats(plan, scope->running, options.limits));
  Status replayed = replay(plan, *scope);
  if (!replayed) return {Outcome::Kind::Failed, std::move(replayed)};
  return {Outcome::Kind::Finished};
}

}  // namespace flowsim::preview
