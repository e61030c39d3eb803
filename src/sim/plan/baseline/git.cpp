#include "sim/plan/baseline/git.hpp"

#include <utility>

#include "base/process.hpp"

namespace flowsim::baseline {
namespace {

std::vector<std::string> git_environment() {
  // Inside a hook, the first three would make git take the catalog's folder for the root.
  std::vector<std::string> environment = environment_without(
      {"GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_ALLOW_PROTOCOL", "LC_ALL"});
  // With no protocol allowed, a partial clone cannot fetch what it lacks.
  environment.emplace_back("GIT_ALLOW_PROTOCOL=");
  environment.emplace_back("LC_ALL=C");
  return environment;
}

}  // namespace

Result<GitReply> run_git(const std::string& folder, const std::vector<std::string>& arguments,
                         std::string_view input, std::size_t limit) {
  Launch git{.arguments = {"git", "-C", folder}, .environment = git_environment()};
  git.arguments.insert(git.arguments.end(), arguments.begin(), arguments.end());
  auto reply = run_program(std::move(git), input, limit, "bad-baseline");
  if (!reply) {
    return std::move(reply.error())
        .with_hint("install git, or give --baseline the path of a copy of the published catalog");
  }
  return GitReply{.succeeded = reply->exit_status == 0 || reply->output.size() == limit,
                  .output = std::move(reply->output),
                  .complaint = reply->errors.substr(0, reply->errors.find('\n'))};
}

}  // namespace flowsim::baseline
