#include "base/process.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <system_error>

#include "base/files.hpp"
#include "base/os.hpp"
#include "base/text.hpp"

namespace flowsim {
namespace {

constexpr std::size_t kMostErrorBytes = 1000;

Diagnostic cannot_run(const Launch& launch, int error_number, std::string code) {
  return error(std::move(code), {},
               fmt::format("cannot run {}: {}", launch.arguments.front(),
                           to_lower(std::generic_category().message(error_number))));
}

/// Pointers into `words`, ending with a null one.
std::vector<char*> as_c_list(std::vector<std::string>& words) {
  std::vector<char*> list;
  list.reserve(words.size() + 1);
  for (std::string& word : words) list.push_back(word.data());
  list.push_back(nullptr);
  return list;
}

/// Starts a process in the process group `group`, or in a new one if that is 0. Gives 0 or an
/// errno.
int start_process(Launch& launch, const std::vector<int>& descriptors, pid_t group, pid_t& id) {
  // The child's descriptors are set one at a time, so setting its 3 would destroy our 3 before that
  // could become its 4. Copies that are numbered above all of the child's are safe from this.
  const int count = static_cast<int>(descriptors.size());
  std::vector<Descriptor> copies;
  for (const int descriptor : descriptors) {
    copies.emplace_back(::fcntl(descriptor, F_DUPFD_CLOEXEC, count));
    if (!copies.back()) return errno;
  }

  posix_spawn_file_actions_t actions;
  posix_spawnattr_t attributes;
  ::posix_spawn_file_actions_init(&actions);
  ::posix_spawnattr_init(&attributes);
  ::posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  int fault = ::posix_spawnattr_setpgroup(&attributes, group);
  for (int target = 0; target < count && fault == 0; ++target) {
    fault = ::posix_spawn_file_actions_adddup2(&actions, copies[target].get(), target);
  }
  if (fault == 0 && !launch.folder.empty()) fault = os::spawn_in(actions, launch.folder);
  if (fault == 0) {
    fault = os::spawn(id, actions, attributes, as_c_list(launch.arguments).data(),
                      as_c_list(launch.environment).data());
  }
  ::posix_spawnattr_destroy(&attributes);
  ::posix_spawn_file_actions_destroy(&actions);
  return fault;
}

std::optional<int> wait_for_exit(pid_t id) {
  int status = 0;
  while (::waitpid(id, &status, 0) < 0) {
    if (errno != EINTR) return std::nullopt;
  }
  if (!WIFEXITED(status)) return std::nullopt;
  return WEXITSTATUS(status);
}

}  // namespace

std::vector<std::string> environment_without(const std::vector<std::string_view>& names) {
  std::vector<std::string> kept;
  for (char** entry = os::environment(); *entry != nullptr; ++entry) {
    const std::string_view setting = *entry;
    const std::string_view name = setting.substr(0, setting.find('='));
    if (std::find(names.begin(), names.end(), name) == names.end()) kept.emplace_back(setting);
  }
  return kept;
}

// A child that is busy would not notice that we had gone. So a guard waits on a pipe that only we
// can write to, which the system closes when we end, and then kills its whole process group.
Result<Child> Child::spawn(Launch launch, const std::vector<int>& descriptors, std::string code) {
  ASSERT(!launch.arguments.empty());
  os::Pipe lifeline = os::make_pipe();
  const Descriptor nowhere{::open("/dev/null", O_WRONLY | O_CLOEXEC)};
  if (!lifeline || !nowhere) return cannot_run(launch, errno, std::move(code));
  Launch guard{{"/bin/sh", "-c", "read -r line; kill -s KILL 0"}};
  const std::vector guard_descriptors{lifeline.read_end.get(), nowhere.get(), nowhere.get()};

  Child child;
  child.lifeline_ = std::move(lifeline.write_end);
  pid_t id = 0;
  if (const int fault = start_process(guard, guard_descriptors, 0, id); fault != 0) {
    return cannot_run(guard, fault, std::move(code));
  }
  child.guard_ = id;
  if (const int fault = start_process(launch, descriptors, child.guard_, id); fault != 0) {
    return cannot_run(launch, fault, std::move(code));
  }
  child.id_ = id;
  return child;
}

Child::~Child() {
  if (guard_ == 0) return;
  // The guard has not been waited for, so its number still names this group and no other.
  ::kill(-guard_, SIGKILL);
  if (id_ != 0) {
    send_signal(SIGKILL);  // It may have left the group.
    wait();
  }
  wait_for_exit(guard_);
}

void Child::send_signal(int number) const {
  ASSERT(id_ != 0);
  ::kill(id_, number);
}

std::optional<int> Child::wait() {
  ASSERT(id_ != 0);
  return wait_for_exit(std::exchange(id_, 0));
}

Result<ProgramReply> run_program(Launch launch, std::string_view input, std::size_t limit,
                                 std::string code) {
  // Only the output is a pipe. With two pipes, each process could block on a different one forever.
  const Descriptor input_file = os::make_scratch_file();
  const Descriptor error_file = os::make_scratch_file();
  os::Pipe output = os::make_pipe();
  if (!input_file || !error_file || !output) return cannot_run(launch, errno, std::move(code));
  const std::string name = launch.arguments.front();
  TRY(write_all(input_file.get(), input, "the input of " + name));
  ::lseek(input_file.get(), 0, SEEK_SET);

  const std::vector descriptors{input_file.get(), output.write_end.get(), error_file.get()};
  Child child = TRY(Child::spawn(std::move(launch), descriptors, std::move(code)));
  output.write_end = Descriptor{};

  ProgramReply reply;
  reply.output = TRY(read_up_to(output.read_end.get(), limit, "the output of " + name));
  // At the limit it may have more to write, so it is not waited for: `child` kills it.
  if (reply.output.size() < limit) reply.exit_status = child.wait();
  ::lseek(error_file.get(), 0, SEEK_SET);
  reply.errors = TRY(read_up_to(error_file.get(), kMostErrorBytes, "the errors of " + name));
  return reply;
}

}  // namespace flowsim
