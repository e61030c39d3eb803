#include <fmt/core.h>

#include <memory>
#include <utility>
#include <vector>

#include "cli/commands/commands.hpp"
#include "data/sql/global.hpp"

namespace flowsim::cli {
namespace {

std::vector<Command> flowctl_spellings() {
  return {{.name = "catalog",
           .summary = "flowctl's spelling of `test`",
           .examples = {"flowsim catalog test --source flow.yaml"},
           .subcommands = {test_command()}},
          {.name = "raw",
           .summary = "flowctl's spellings of `test` and `bundle`",
           .examples = {"flowsim raw bundle --source flow.yaml"},
           .subcommands = {raw_test_command(), bundle_command()}}};
}

std::vector<Command> subcommands() {
  std::vector<Command> all;
  const auto add = [&all](const char* head, std::vector<Command> commands) {
    for (Command& command : commands) all.emplace_back(std::move(command)).head = head;
  };
  add("Flow derivations",
      {init_command(), generate_command(), validate_command(), preview_command(), test_command(),
       fuzz_command(), diff_command(), bundle_command()});
  add("Stream SQL and workloads", {query_command(), compile_command(), workload_command()});
  add("Help", {help_command(), completions_command()});
  add("As in flowctl", flowctl_spellings());
  return all;
}

}  // namespace

Command flowsim_command() {
  auto wants_version = std::make_shared<bool>(false);
  return {
      .name = "flowsim",
      .summary = "Validate, preview and test Estuary Flow derivations under a simulated clock",
      .flags = {switch_flag("--version", *wants_version,
                            "Print the versions of flowsim and SQLite")},
      .examples = {"flowsim init demo", "flowsim test",
                   "flowsim preview --fixture fixture.jsonl --advance 24h"},
      .run =
          [wants_version](Console& console) {
            if (!*wants_version) return misused(console, "name a command", "see `flowsim --help`");
            console.print(
                fmt::format("flowsim {} (SQLite {})\n", FLOWSIM_VERSION, sql::library_version()));
            return Exit::Fine;
          },
      .subcommands = subcommands(),
  };
}

}  // namespace flowsim::cli
