#pragma once

#include <sys/types.h>

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/files.hpp"
#include "base/result.hpp"

/// Child processes. No shell reads their arguments, so these need no quoting.
namespace flowsim {

/// What to run.
struct Launch {
  /// The first is the program, which is looked for on our own PATH unless it holds a `/`.
  std::vector<std::string> arguments;
  /// The child's whole environment, as `NAME=value`.
  std::vector<std::string> environment;
  /// Where it starts, unless that is our own working folder.
  std::string folder;
};

/// Our own environment, less the variables named.
std::vector<std::string> environment_without(const std::vector<std::string_view>& names);

/// Owns a child process. One that has not been waited for is killed when its owner goes, so neither
/// a stray process nor a zombie is left. It also dies, with its own children, however this process
/// ends: even when that is killed and can run no code.
class Child {
 public:
  /// `descriptors[i]` becomes the child's descriptor `i`: standard input, output and error, then
  /// any others. The caller still owns them, and must close its copy of a pipe's far end before it
  /// can see that pipe close. A failure has the code `code` and no location.
  static Result<Child> spawn(Launch launch, const std::vector<int>& descriptors, std::string code);

  Child(Child&& other) noexcept { *this = std::move(other); }
  Child& operator=(Child&& other) noexcept {
    std::swap(id_, other.id_);
    std::swap(guard_, other.guard_);
    std::swap(lifeline_, other.lifeline_);
    return *this;
  }
  ~Child();

  void send_signal(int number) const;
  /// Waits for it to end, and returns its exit status, or nothing if a signal ended it. Call once.
  std::optional<int> wait();

 private:
  Child() = default;

  /// 0 once it has been waited for, since the system may then give the number to another process.
  pid_t id_ = 0;
  /// A shell that leads the child's process group, and kills it once `lifeline_` closes.
  pid_t guard_ = 0;
  Descriptor lifeline_;
};

struct ProgramReply {
  /// Empty if a signal ended it, or if it was stopped at the limit.
  std::optional<int> exit_status;
  std::string output;
  /// The start of its standard error.
  std::string errors;
};

/// Runs a program with `input` as its standard input, until it ends or has written `limit` bytes of
/// output. Fails, as `Child::spawn` does, only if it cannot be run.
Result<ProgramReply> run_program(Launch launch, std::string_view input, std::size_t limit,
                                 std::string code);

}  // namespace flowsim
