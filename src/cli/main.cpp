#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <new>

#include "base/files.hpp"
#include "cli/commands/commands.hpp"
#include "cli/commands/parse.hpp"

namespace {

/// Nothing can be allocated any more, so this bypasses the console and every destructor.
[[noreturn]] void out_of_memory() {
  constexpr std::string_view kMessage =
      "flowsim: error[memory-limit]: the machine has no more memory to give\n"
      "  hint: lower --max-memory to learn what is using it\n";
  static_cast<void>(flowsim::write_all(STDERR_FILENO, kMessage, ""));
  std::_Exit(1);
}

}  // namespace

int main(int argc, char** argv) {
  using flowsim::cli::Exit;
  std::set_new_handler(out_of_memory);
  // A closed pipe ends the run quietly, even if our parent ignored that signal. With SIGXFSZ
  // ignored, a write past a file size limit fails, and is reported like a full disk.
  std::signal(SIGPIPE, SIG_DFL);
  std::signal(SIGXFSZ, SIG_IGN);

  flowsim::cli::Console console;
  const Exit exit =
      parse_and_run(flowsim::cli::flowsim_command(), {argv + 1, argv + argc}, console);
  return static_cast<int>(console.finish(exit));
}
