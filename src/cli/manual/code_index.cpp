#include "cli/manual/code_index.hpp"

#include <fmt/core.h>

#include <vector>

#include "base/text.hpp"
#include "cli/commands/help.hpp"

namespace flowsim::cli {
namespace {

constexpr std::string_view kIndexOpening =
    R"(<!-- Generated from src/base/codes.cpp by write_manual. -->
# Diagnostic codes

Every diagnostic has a code, shown in brackets after its severity. Codes are stable, so scripts may
match them. `flowsim help CODE` prints the explanation of one, and `flowsim help codes` lists them.

A warning or a note marked * can be [silenced](lint.md#silencing) in `validate`. An error never can.
)";

}  // namespace

std::string explain_code(const Code& code) {
  std::string text = fmt::format("{} ({})\n\n", code.name, code.severities());
  text += wrap_help(code.explanation);
  if (code.is_allowable()) {
    text += fmt::format(
        "\nTo silence the {1} in `validate`, use either of:\n"
        "  --allow {0}\n"
        "  # flowsim: allow {0}\n",
        code.name, (code.traits & Code::kWarning) != 0 ? "warning" : "note");
  }
  return text;
}

std::string list_codes() {
  std::string text;
  for (const CodeTopic& topic : code_topics()) {
    std::vector<std::string_view> names;
    for (const Code& code : topic.codes) names.push_back(code.name);
    text += fmt::format("{}:\n{}\n", topic.title, wrap_help(join(names, ", "), 2));
  }
  return text + "`flowsim help CODE` explains one.\n";
}

std::string code_index_page() {
  std::string page{kIndexOpening};
  for (const CodeTopic& topic : code_topics()) {
    page += fmt::format("\n## {}\n\n| Code | Severity | Meaning |\n|---|---|---|\n", topic.title);
    for (const Code& code : topic.codes) {
      page +=
          fmt::format("| `{}` | {}{} | {} |\n", code.name, code.severities(),
                      code.is_allowable() ? " *" : "", replace_all(code.explanation, "|", "\\|"));
    }
  }
  return page;
}

}  // namespace flowsim::cli
