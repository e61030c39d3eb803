#include <memory>

#include "cli/commands/commands.hpp"
#include "cli/commands/test/session.hpp"
#include "cli/commands/test/watched_files.hpp"

namespace flowsim::cli {
namespace {

/// Until it is interrupted, or its report cannot be written.
Exit watch_tests(const TestOptions& options, Console& console) {
  WatchedFiles files;
  while (true) {
    TestSession{options, files, console}.run();
    if (const Status written = console.flush(); !written) return console.conclude(written);
    console.tell("watching for changes; Ctrl-C ends\n\n");
    files.wait_for_change();
  }
}

Exit run_tests(const TestOptions& options, Console& console) {
  if (options.update && (options.chaos != 0 || options.chaos_seed != 0)) {
    return misused(console, "--update cannot be used under chaos, which has no one result",
                   "update first, then run --chaos");
  }
  return options.watch ? watch_tests(options, console)
                       : TestSession{options, disk(), console}.run();
}

}  // namespace

Command test_command() {
  auto options = std::make_shared<TestOptions>();
  return {.name = "test",
          .summary = "Run a catalog's tests",
          .flags = test_flags(*options),
          .examples = {"flowsim test --watch", "flowsim test --chaos 50 --junit report.xml"},
          .run = [options](Console& console) { return run_tests(*options, console); }};
}

}  // namespace flowsim::cli
