#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engines/stream/bind/bound.hpp"

/// What becomes of a time wherever one is used. SQLite sees only text, in which `…:00.000Z` comes
/// before the same instant written `…:00Z`, and which is the number 2025 to its arithmetic.
namespace flowsim::stream {

/// Fit an operand to how it is read. An instant is refused as a number, and a written time is
/// converted or checked when its value is known.
Status read_as_number(const Script& script, Expression& operand);
void read_as_text(Expression& operand);
/// For JSON, a format, a unit or a zone, which no time can be.
Status refuse_time(const Script& script, const Expression& operand);

/// Does the same for each argument of a call, as the table of functions says.
Status read_arguments(const Script& script, Expression& call);

/// Decides whether a Comparison or a CaseOf goes by instants.
void settle_comparison(Expression& comparison);

/// `:__window_start`, `:__window_end` or `:__scheduled_at`.
bool is_window_parameter(const Expression& expression);
/// A call of `tumble_start`, `hop_end` or their like.
bool is_window_function(const Expression& expression);

/// The content of a string literal, or nothing for any other expression.
std::optional<std::string> string_in(const Expression& expression);

}  // namespace flowsim::stream
