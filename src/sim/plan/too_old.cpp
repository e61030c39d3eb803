#include "sim/plan/too_old.hpp"

#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "data/sql/versions.hpp"

namespace flowsim::plan {
namespace {

class TooOldProgram final : public engine::Program {
 public:
  TooOldProgram(Diagnostic reason, const engine::CompileRequest& request)
      : reason_{std::move(reason)} {
    units_.reserve(request.transforms.size());
    for (const engine::TransformSource& reading : request.transforms) {
      units_.push_back({units_.size(), std::nullopt, reading.transform->where});
    }
  }

  Result<std::unique_ptr<engine::Engine>> open(const engine::OpenRequest&) const override {
    return Diagnostic{reason_};
  }
  Status check_runtime() const override { return Diagnostic{reason_}; }
  /// It is not known to keep none.
  engine::Traits traits() const override { return {.keeps_state = true, .can_be_seeded = true}; }
  /// Its transforms, which no test can cover, so that coverage does not flatter.
  std::vector<engine::CoverageUnit> coverage_units() const override { return units_; }

 private:
  Diagnostic reason_;
  std::vector<engine::CoverageUnit> units_;
};

}  // namespace

void compile_unless_too_old(const EngineKind& kind, const engine::CompileRequest& request,
                            Derivation& derivation) {
  Diagnostics found;
  kind.compile({.derive = request.derive,
                .catalog = request.catalog,
                .collection = request.collection,
                .transforms = request.transforms,
                .limits = request.limits,
                .diagnostics = found,
                .advice = request.advice},
               derivation);
  for (const Diagnostic& one : found.all()) {
    (sql::is_too_old(one) ? request.advice : request.diagnostics).add(one);
    if (sql::is_too_old(one) && !derivation.program) {
      derivation.program = std::make_shared<TooOldProgram>(one, request);
    }
  }
}

Status check_none_too_old(const Plan& plan) {
  for (const Derivation& derivation : plan.derivations) {
    // Asking a module whether it can run would start its runtime.
    if (!derivation.program || derivation.module != nullptr) continue;
    TRY(derivation.program->check_runtime());
  }
  return {};
}

}  // namespace flowsim::plan
