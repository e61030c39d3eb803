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

/// `text`, with any bytes that are not UTF-8 spelt out. A path may have them, and JSON may not.
std::string as_utf8(std::string_view text);
/// The same, as a JSON string.
std::string json_string(std::string_view text);

}  // namespace flowsim::cli
