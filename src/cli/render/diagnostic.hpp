#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostic.hpp"
#include "cli/render/console.hpp"

namespace flowsim::cli {

/// For people: the place and the message, the source line with a caret, details, and the fix.
std::string render(const Diagnostic& diagnostic, const Palette& palette = Palette{});

/// The message with its details and fix, a line each, for formats that give the place apart.
std::string full_message(const Diagnostic& diagnostic);

/// A JSON array, with an object for each.
std::string render_json_list(const std::vector<Diagnostic>& diagnostics);
/// One line: `{"diagnostics":[…]}`.
std::string render_json(const std::vector<Diagnostic>& diagnostics);

/// One workflow command of GitHub Actions.
std::string render_annotation(Severity severity, const Location& where, std::string_view title,
                              std::string_view message);

/// As a JSON string. Bytes that are not UTF-8, as a path may have, are spelt out.
std::string json_string(std::string_view text);

}  // namespace flowsim::cli
