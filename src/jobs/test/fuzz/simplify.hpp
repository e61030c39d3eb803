#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "base/function_ref.hpp"
#include "jobs/test/fuzz/history.hpp"

namespace flowsim::testing {

/// Shrinks a history that fails to the fewest moves and the plainest documents that still do, and
/// that obey `rules`. It runs at most `budget` candidates.
History simplify(History history, HistoryMaker& rules, std::size_t budget,
                 FunctionRef<bool(const History&)> still_fails);

/// Whether a failure takes seconds to happen, and so must not be provoked again and again.
bool is_slow_to_repeat(const Diagnostic& failure);

plan::Step as_step(const Move& move, const Location& where);

/// Steps as a test would have them, a line each.
std::string spell_move(const plan::Plan& plan, const Move& move);
std::string spell_advance(Duration by);
std::string spell_start();

}  // namespace flowsim::testing
