#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <exception>
#include <new>

#ifdef FLOWSIM_MIMALLOC
#include <mimalloc.h>
#endif

#include "base/files.hpp"
#include "cli/commands/commands.hpp"
#include "cli/commands/parse.hpp"

namespace {

/// Nothing can be allocated any more, so this bypasses the console and every destructor.
[[noreturn]] void out_of_memory() {
  // Other threads may run out too. They wait for the first to say so and end the process.
  static std::atomic_flag is_ending;
  while (is_ending.test_and_set()) ::pause();
  constexpr std::string_view kMessage =
      "flowsim: error[memory-limit]: the machine has no more memory to give\n"
      "  hint: lower --max-memory to learn what is using it\n";
  static_cast<void>(flowsim::write_all(STDERR_FILENO, kMessage, ""));
  std::_Exit(1);
}

std::terminate_handler default_terminate = nullptr;

/// Some failures to allocate pass the new-handler by, and are thrown, on whichever thread.
[[noreturn]] void on_terminate() {
  try {
    if (const std::exception_ptr thrown = std::current_exception()) std::rethrow_exception(thrown);
  } catch (const std::bad_alloc&) {
    out_of_memory();
  } catch (...) {
    default_terminate();
  }
  std::abort();
}

/// Makes running out of memory an error like any other, on every thread.
void handle_lack_of_memory() {
  std::set_new_handler(out_of_memory);
  default_terminate = std::set_terminate(on_terminate);
#ifdef FLOWSIM_MIMALLOC
  // Its `new` aborts without calling the new-handler.
  const auto on_error = [](int code, void*) {
    if (code == ENOMEM) out_of_memory();
  };
  mi_register_error(on_error, nullptr);
#endif
}

}  // namespace

int main(int argc, char** argv) {
  using flowsim::cli::Exit;
  handle_lack_of_memory();
  // A closed pipe ends the run quietly, even if our parent ignored that signal. With SIGXFSZ
  // ignored, a write past a file size limit fails, and is reported like a full disk.
  std::signal(SIGPIPE, SIG_DFL);
  std::signal(SIGXFSZ, SIG_IGN);

  flowsim::cli::Console console;
  const Exit exit =
      parse_and_run(flowsim::cli::flowsim_command(), {argv + 1, argv + argc}, console);
  return static_cast<int>(console.finish(exit));
}
