#include "jobs/validate/baseline/git.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <system_error>

#include "base/files.hpp"
#include "base/text.hpp"

namespace flowsim::baseline {
namespace {

constexpr std::size_t kMostComplaintBytes = 1000;

Diagnostic cannot_run_git(int code) {
  return error("bad-baseline", {},
               "cannot run git: " + to_lower(std::generic_category().message(code)))
      .with_hint("install git, or give --baseline the path of a copy of the published catalog");
}

std::vector<std::string> git_environment() {
  // A partial clone would otherwise fetch what it lacks.
  std::vector<std::string> kept{"GIT_ALLOW_PROTOCOL=", "LC_ALL=C"};
  // Inside a hook, the first three would make git take the catalog's folder for the root.
  constexpr std::array<std::string_view, 5> kDropped{"GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR",
                                                     "GIT_ALLOW_PROTOCOL", "LC_ALL"};
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view setting = *entry;
    const std::string_view name = setting.substr(0, setting.find('='));
    if (std::count(kDropped.begin(), kDropped.end(), name) == 0) kept.emplace_back(setting);
  }
  return kept;
}

std::vector<char*> as_c_list(std::vector<std::string>& words) {
  std::vector<char*> list(words.size() + 1);
  std::transform(words.begin(), words.end(), list.begin(), [](auto& word) { return word.data(); });
  return list;
}

/// `streams` become its standard input, output and error.
Result<pid_t> spawn_git(std::vector<std::string> words, const std::array<int, 3>& streams) {
  std::vector<std::string> environment = git_environment();
  posix_spawn_file_actions_t actions;
  ::posix_spawn_file_actions_init(&actions);
  int target = 0;
  for (const int stream : streams) ::posix_spawn_file_actions_adddup2(&actions, stream, target++);
  pid_t child = 0;
  const int code = ::posix_spawnp(&child, "git", &actions, nullptr, as_c_list(words).data(),
                                  as_c_list(environment).data());
  ::posix_spawn_file_actions_destroy(&actions);
  if (code != 0) return cannot_run_git(code);
  return child;
}

std::string read_and_close(Descriptor from, std::size_t limit) {
  auto bytes = read_up_to(from.get(), limit, "the output of git");
  return bytes ? std::move(*bytes) : "";
}

bool exits_well(pid_t child) {
  int status = -1;
  while (::waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  return status == 0;
}

}  // namespace

Result<GitReply> run_git(const std::string& folder, const std::vector<std::string>& arguments,
                         std::string_view input, std::size_t limit) {
  // With only one of the three streams a pipe, neither process can wait on the other forever.
  const Descriptor question{::memfd_create("git-input", MFD_CLOEXEC)};
  Descriptor complaints{::memfd_create("git-errors", MFD_CLOEXEC)};
  std::array<int, 2> ends{};
  if (!question || !complaints || ::pipe2(ends.data(), O_CLOEXEC) != 0) {
    return cannot_run_git(errno);
  }
  Descriptor answer{ends[0]};
  Descriptor answering{ends[1]};
  TRY(write_all(question.get(), input, "git's input"));
  ::lseek(question.get(), 0, SEEK_SET);

  std::vector<std::string> words{"git", "-C", folder};
  words.insert(words.end(), arguments.begin(), arguments.end());
  const pid_t child = TRY(spawn_git(words, {question.get(), answering.get(), complaints.get()}));
  answering = Descriptor{};

  GitReply reply;
  reply.output = read_and_close(std::move(answer), limit);
  reply.succeeded = exits_well(child) || reply.output.size() == limit;
  ::lseek(complaints.get(), 0, SEEK_SET);
  const std::string said = read_and_close(std::move(complaints), kMostComplaintBytes);
  reply.complaint = said.substr(0, said.find('\n'));
  return reply;
}

}  // namespace flowsim::baseline
