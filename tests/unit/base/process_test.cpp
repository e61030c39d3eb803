#include "base/process.hpp"

#include <sys/wait.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>

#include "base/os.hpp"
#include "support/check.hpp"

namespace flowsim {
namespace {

Launch shell(std::string script) {
  return {{"sh", "-c", std::move(script)}, environment_without({})};
}

bool has_no_children() { return ::waitpid(-1, nullptr, WNOHANG) < 0 && errno == ECHILD; }

TEST_CASE("a program's output, errors and status come back, however long its input") {
  const std::string input(1 << 20, 'x');
  const auto reply =
      test::must(run_program(shell("cat; echo oops >&2; exit 3"), input, 1 << 21, "failed"));
  CHECK(reply.output == input);
  CHECK(reply.errors == "oops\n");
  CHECK(reply.exit_status == 3);
}

TEST_CASE("a program that a signal ends has no exit status") {
  CHECK_FALSE(test::must(run_program(shell("kill -9 $$"), "", 10, "failed")).exit_status);
}

TEST_CASE("a program that reaches the limit is stopped, and leaves no zombie") {
  const auto reply = test::must(run_program(shell("echo abcdef; exec sleep 600"), "", 3, "failed"));
  CHECK(reply.output == "abc");
  CHECK_FALSE(reply.exit_status);
  CHECK(has_no_children());
}

TEST_CASE("a program that does not exist fails with the caller's code") {
  const auto reply = run_program({{"./no such program"}, {}}, "", 10, "failed");
  REQUIRE(test::fault_of(reply) == "failed");
  CHECK(reply.error().message == "cannot run ./no such program: no such file or directory");
}

TEST_CASE("a child has only the environment that it is given") {
  ::setenv("FLOWSIM_KEPT", "kept", 1);
  ::setenv("FLOWSIM_KEPT_NOT", "dropped", 1);
  Launch launch = shell("echo $FLOWSIM_KEPT/$FLOWSIM_KEPT_NOT");
  launch.environment = environment_without({"FLOWSIM_KEPT_NOT"});
  CHECK(test::must(run_program(launch, "", 100, "failed")).output == "kept/\n");
}

TEST_CASE("extra descriptors reach the child, even where their numbers cross") {
  os::Pipe first = os::make_pipe();
  os::Pipe second = os::make_pipe();
  const int a = first.write_end.get();
  const int b = second.write_end.get();
  // Each of our two numbers names the other pipe in the child.
  std::vector<int> descriptors(std::max(a, b) + 1, a);
  descriptors[a] = b;
  Child child = test::must(Child::spawn({{"bash", "-c", "echo to-a >&$1; echo to-b >&$2", "bash",
                                          std::to_string(a), std::to_string(b)},
                                         {}},
                                        descriptors, "failed"));
  first.write_end = Descriptor{};
  second.write_end = Descriptor{};
  CHECK(test::must(read_up_to(first.read_end.get(), 100, "a pipe")) == "to-b\n");
  CHECK(test::must(read_up_to(second.read_end.get(), 100, "a pipe")) == "to-a\n");
  CHECK(child.wait() == 0);
}

}  // namespace
}  // namespace flowsim
