#include "engines/sqlite/math_calls.hpp"
#include "jobs/validate/lint/rules.hpp"

namespace flowsim::lint {

// `test` and `preview` give this warning too, so the search for it lies below all three.
Status check_not_in_flow_sqlite(const DerivationFacts& facts, Diagnostics& found) {
  return sqlite::warn_of_math_calls(*facts.program, facts.limits, found);
}

}  // namespace flowsim::lint
