#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "data/sql/versions.hpp"
#include "jobs/validate/lint/rules.hpp"

namespace flowsim::lint {
namespace {

/// Whether the routine loads the text 'now' into the register `cell`.
bool holds_now(const sql::Bytecode::Routine& routine, std::int64_t cell) {
  return std::any_of(routine.begin(), routine.end(), [&](const sql::Bytecode::Instruction& step) {
    return step.opcode == "String8" && step.p2 == cell && equal_ignoring_case(step.p4, "now");
  });
}

/// A call's P2 is the register of its first argument, or 0 if it has none.
bool is_unrepeatable(const sql::Bytecode::Routine& routine,
                     const sql::Bytecode::Instruction& call) {
  const std::string_view name = call.function();
  if (name == "random" || name == "randomblob" || name.starts_with("current_")) return true;
  if (!sql::is_time_function(name) && name != "timediff") return false;
  const bool second_is_time = name == "strftime" || name == "timediff";
  return call.p2 == 0 || holds_now(routine, call.p2) ||
         (second_is_time && holds_now(routine, call.p2 + 1));
}

/// The first function whose result depends on when it runs, or nothing.
std::string_view find_unrepeatable(const StatementFacts& statement) {
  for (const sql::Bytecode::Routine& routine : statement.bytecode.routines) {
    for (const sql::Bytecode::Instruction& step : routine) {
      if (is_unrepeatable(routine, step)) return step.function();
    }
  }
  // A format alone means now, and bytecode does not count arguments.
  for (const sql::Call& call : sql::find_calls(statement.tokens)) {
    if (call.name == "strftime" && call.arguments.size() == 1) return "strftime";
  }
  return {};
}

}  // namespace

Status check_reads_clock(const DerivationFacts& facts, Diagnostics& found) {
  for (const TransformFacts& transform : facts.transforms) {
    for (const StatementFacts& statement : transform.statements) {
      const std::string_view name = find_unrepeatable(statement);
      if (name.empty()) continue;
      const bool is_random = name.starts_with("random");
      found.add(note("reads-clock", statement.where(),
                     fmt::format("{}{} {}, so a backfill will give other results", name,
                                 name.starts_with("current_") ? "" : "()",
                                 is_random ? "is random" : "reads the clock"))
                    .with_hint(is_random
                                   ? "compute the value from the document's key"
                                   : "take the time from the document, or $flow_published_at"));
    }
  }
  return {};
}

}  // namespace flowsim::lint
