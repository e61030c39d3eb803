#include "cli/manual/completions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <memory>

#include "base/codes.hpp"
#include "base/text.hpp"
#include "catalog/spec/load.hpp"
#include "cli/commands/commands.hpp"
#include "cli/commands/common_flags.hpp"
#include "cli/manual/code_index.hpp"

namespace flowsim::cli {
namespace {

struct CompletionOptions {
  std::string shell;
  std::string names;
  std::string source = ".";
};

/// A shell expands the words that it is offered, so a name such as `$(rm x)` in someone else's
/// catalog must never be listed.
bool is_inert_in_a_shell(const std::string& name) {
  return std::all_of(name.begin(), name.end(), [](unsigned char byte) {
    return byte >= 0x80 || std::isalnum(byte) != 0 || byte == '/' || byte == '-' || byte == '_' ||
           byte == '.';
  });
}

/// Whatever can be read counts, since a catalog is often half written.
Exit print_names(const CompletionOptions& options, Console& console) {
  Diagnostics faults;
  const spec::Catalog catalog = spec::load(disk(), spec::catalog_path(options.source), faults);
  const auto print = [&](const spec::Entity& entity) {
    if (is_inert_in_a_shell(entity.name.value)) console.print(entity.name.value + "\n");
  };
  if (options.names == "tests") std::for_each(catalog.tests.begin(), catalog.tests.end(), print);
  for (const spec::Collection& collection : catalog.collections) {
    if (options.names == "derivations" && collection.derive) print(collection);
  }
  console.report(faults);
  return faults.has_errors() ? Exit::Failed : Exit::Fine;
}

/// The scripts ask for these, and do not hold them, because there are well over a hundred codes.
Exit print_help_topics(Console& console) {
  const Command program = flowsim_command();
  for (const Command& command : program.subcommands) console.print(command.name + "\n");
  console.print(fmt::format("{}\n{}\n", kCodesTopic, join(code_names(), "\n")));
  return Exit::Fine;
}

Exit print_completions(const CompletionOptions& options, Console& console) {
  if (options.shell.empty() == options.names.empty())
    return misused(console, "name one of bash, zsh and fish, or pass --names");
  if (options.names == "topics") return print_help_topics(console);
  if (!options.names.empty()) return print_names(options, console);
  const Command program = flowsim_command();
  if (options.shell == "bash") console.print(bash_completions(program));
  if (options.shell == "zsh") console.print(zsh_completions(program));
  if (options.shell == "fish") console.print(fish_completions(program));
  return Exit::Fine;
}

}  // namespace

Command completions_command() {
  auto options = std::make_shared<CompletionOptions>();
  return {
      .name = "completions",
      .summary = "Print a shell's completion script",
      .flags = {choice_flag("SHELL", {"bash", "zsh", "fish"}, options->shell, "The shell"),
                choice_flag(
                    "--names", {"derivations", "tests", "topics"}, options->names,
                    "List a catalog's names or the topics of `help` instead, as the scripts do"),
                source_flag(options->source)},
      .examples = {"source <(flowsim completions bash)",
                   "flowsim completions fish > ~/.config/fish/completions/flowsim.fish"},
      .run = [options](Console& console) { return print_completions(*options, console); }};
}

}  // namespace flowsim::cli
