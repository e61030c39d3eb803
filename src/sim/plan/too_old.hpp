#pragma once

#include "sim/plan/engine_kinds.hpp"

namespace flowsim::plan {

/// Compiles a derivation. SQL that is too new for this SQLite is no fault of the catalog, so it
/// stops only `validate` and what runs that derivation: the error goes to the request's `advice`,
/// and the derivation gets a program that cannot run, for that reason.
void compile_unless_too_old(const EngineKind& kind, const engine::CompileRequest& request,
                            Derivation& derivation);

/// Fails if there is such a derivation, for a command that is asked to run them all.
Status check_none_too_old(const Plan& plan);

}  // namespace flowsim::plan
