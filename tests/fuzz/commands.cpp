#include <vector>

#include "cli/commands/commands.hpp"
#include "cli/commands/parse.hpp"
#include "fuzz/targets.hpp"

namespace flowsim::fuzz {
namespace {

void run_over_rides(std::vector<std::string> arguments) {
  const std::string rides = FLOWSIM_ROOT "/tests/golden/query/rides.jsonl";
  require(disk().exists(rides), "the input is there");
  arguments.insert(arguments.end(),
                   {"--input", "rides=" + rides, "--max-steps", "2000", "--max-memory", "16MiB"});
  cli::Console console;
  const cli::Exit exit = parse_and_run(cli::flowsim_command(), std::move(arguments), console);
  require(console.finish(exit) != cli::Exit::Misused, "a file's fault is not the command line's");
}

}  // namespace

void try_query(std::string_view bytes) {
  const ScratchFile script{bytes};
  run_over_rides(
      {"query", "--file", script.path(), "--time-field", "/at", "--advance", "2s", "--jobs", "1"});
}

void try_workload(std::string_view bytes) {
  const ScratchFile workload{bytes};
  run_over_rides({"workload", "backfill", workload.path(), "--from", "2025-03-03T08:00:00Z", "--to",
                  "2025-03-03T08:02:00Z"});
}

}  // namespace flowsim::fuzz
