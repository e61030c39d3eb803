#include "sim/plan/sqlite_caveats.hpp"

#include <utility>
#include <vector>

#include "data/sql/versions.hpp"
#include "engines/sqlite/math_calls.hpp"
#include "sim/plan/allow.hpp"

namespace flowsim::plan {

Diagnostics sqlite_caveats(const Plan& plan, const DerivationSet& running, const Limits& limits) {
  Diagnostics found;
  for (DerivationId id = 0; id < plan.derivations.size(); ++id) {
    const sqlite::Program* program = plan.derivations[id].sqlite;
    if (!running[id] || program == nullptr) continue;
    // What makes SQLite fail here will fail the run too, which reports it.
    static_cast<void>(sqlite::warn_of_math_calls(*program, limits, found));
    if (auto note = sql::note_if_library_differs()) found.add(std::move(*note));
  }
  std::vector<Diagnostic> kept = found.sorted();
  if (!kept.empty()) drop_allowed(kept, {}, *plan.catalog);
  Diagnostics caveats;
  for (Diagnostic& one : kept) caveats.add(std::move(one));
  return caveats;
}

}  // namespace flowsim::plan
