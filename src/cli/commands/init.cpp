#include <fmt/core.h>

#include <memory>

#include "base/text.hpp"
#include "cli/commands/commands.hpp"
#include "jobs/author/templates.hpp"

namespace flowsim::cli {
namespace {

struct InitOptions {
  std::string folder = ".";
  std::string template_name = author::template_names().front();
};

std::string command_to_enter(const std::string& folder) {
  const bool is_plain = folder.find_first_of(" \t\n'\"\\$`!*?[]{}()<>|&;#~") == std::string::npos;
  const std::string word = is_plain ? folder : shell_quoted(folder);
  return "cd " + printable_line(word);
}

Exit start_project(const InitOptions& options, Console& console) {
  const auto written = author::init_project(options.template_name, options.folder);
  if (!written) return console.conclude(written.error());
  for (const std::string& path : *written) {
    console.print(fmt::format("wrote {}\n", printable_line(path)));
  }
  console.print("\nTry next:\n");
  if (options.folder != ".") console.print(fmt::format("  {}\n", command_to_enter(options.folder)));
  // That template has two derivations, and only its reduced output shows a deletion's effect.
  const std::string_view choice =
      options.template_name == "cdc" ? " --name port/manifest --reduced" : "";
  console.print(fmt::format(
      "  flowsim test\n  flowsim preview --fixture fixture.jsonl{} --output table\n", choice));
  return Exit::Fine;
}

}  // namespace

Command init_command() {
  auto options = std::make_shared<InitOptions>();
  return {.name = "init",
          .summary = "Start a project from a small example, with tests and a fixture",
          .flags = {text_flag("DIR", "DIR", options->folder, "Where to write it (default: .)")
                        .offering(Flag::Offers::Folders),
                    choice_flag("--template", author::template_names(), options->template_name,
                                "The example to start from (default: window)")},
          .examples = {"flowsim init demo", "flowsim init totals --template aggregate"},
          .run = [options](Console& console) { return start_project(*options, console); }};
}

}  // namespace flowsim::cli
