#pragma once

#include <string_view>

#include "engines/compile_request.hpp"
#include "sim/plan/plan.hpp"

namespace flowsim::plan {

/// A kind of derivation that flowsim can run.
struct EngineKind {
  /// The key under `using`.
  std::string_view name;
  /// Gives the derivation its program, unless there are errors to report.
  void (*compile)(const engine::CompileRequest& request, Derivation& derivation);
  /// The kind is flowsim's own. Flow cannot run it, and its transforms need no shuffle.
  bool is_extension = false;
};

/// Null for a kind that flowsim cannot run.
const EngineKind* find_engine_kind(const spec::Derive& derive);

}  // namespace flowsim::plan
