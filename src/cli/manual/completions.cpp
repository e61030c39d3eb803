#include "cli/manual/completions.hpp"

#include <algorithm>
#include <cctype>
#include <memory>

#include "catalog/spec/load.hpp"
#include "cli/commands/commands.hpp"
#include "cli/commands/common_flags.hpp"

namespace flowsim::cli {
namespace {

struct CompletionOptions {
  std::string shell;
  std::string names;
  std::string source = ".";
};

/// A catalog may be a stranger's, and a shell expands the words that it is offered.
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

Exit print_completions(const CompletionOptions& options, Console& console) {
  if (options.shell.empty() == options.names.empty())
    return misused(console, "name one of bash, zsh and fish, or pass --names");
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
  return {.name = "completions",
          .summary = "Print a shell's completion script",
          .flags = {choice_flag("SHELL", {"bash", "zsh", "fish"}, options->shell, "The shell"),
                    choice_flag("--names", {"derivations", "tests"}, options->names,
                                "List a catalog's names instead, as the scripts do"),
                    source_flag(options->source)},
          .examples = {"source <(flowsim completions bash)",
                       "flowsim completions fish > ~/.config/fish/completions/flowsim.fish"},
          .run = [options](Console& console) { return print_completions(*options, console); }};
}

}  // namespace flowsim::cli
