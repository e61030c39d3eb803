#include "sim/plan/baseline/git_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "base/bytes.hpp"
#include "base/paths.hpp"
#include "base/text.hpp"
#include "sim/plan/baseline/git.hpp"

namespace flowsim::baseline {
namespace {

/// Room for a line from git that may repeat a path.
constexpr std::size_t kGitLineBytes = 1 << 13;

Diagnostic git_refused(std::string message, const GitReply& reply) {
  Diagnostic fault = error("bad-baseline", {}, std::move(message));
  if (!reply.complaint.empty()) fault.details.push_back("git says: " + reply.complaint);
  return fault;
}

class GitFiles final : public FileSource {
 public:
  /// `prefix` leads from the repository's root to `folder`.
  GitFiles(std::string folder, std::string prefix, std::string commit)
      : folder_{std::move(folder)}, prefix_{std::move(prefix)}, commit_{std::move(commit)} {}

  // A file that git fails on exists, so that reading it reports why.
  bool exists(const std::string& path) const override {
    const auto start = read(path, 1);
    return start || start.error().code != "missing-file";
  }

  Result<std::string> read(const std::string& path, std::size_t limit) const override {
    const std::filesystem::path place{absolute_path(path)};
    const std::string tracked =
        join_path(prefix_, place.lexically_relative(absolute_path(folder_)).string());
    if (tracked.starts_with("../")) return disk().read(path, limit);
    if (contains(tracked, "\n")) return not_committed(path);

    const GitReply reply = TRY(
        run_git(folder_, {"cat-file", "--batch=%(objecttype) %(objectsize)", "--follow-symlinks"},
                fmt::format("{}:{}\n", commit_, tracked),
                std::min(limit, SIZE_MAX - kGitLineBytes) + kGitLineBytes));
    const std::string_view output = reply.output;
    const std::string_view head = output.substr(0, output.find('\n'));
    const bool is_file = head.starts_with("blob ") && head.size() < output.size();
    if (!reply.succeeded || (!is_file && !reply.complaint.empty())) {
      return git_refused("cannot read " + path + " from git", reply);
    }
    // This is a link that leads out of the repository.
    if (head.starts_with("symlink ")) return disk().read(path, limit);
    if (!is_file) return not_committed(path);
    const std::size_t size = parse_number<std::size_t>(head.substr(5)).value_or(0);
    return std::string{output.substr(head.size() + 1, std::min(size, limit))};
  }

 private:
  static Diagnostic not_committed(const std::string& path) {
    return error("missing-file", {}, fmt::format("that commit has no file {}", path));
  }

  std::string folder_;
  std::string prefix_;
  std::string commit_;
};

Result<std::string> resolve_commit(const std::string& folder, const std::string& ref) {
  GitReply reply;
  // Git would take a leading dash for an option, and no ref has one.
  if (!ref.empty() && !ref.starts_with('-')) {
    reply = TRY(run_git(folder, {"rev-parse", "--verify", "--quiet", ref + "^{commit}"}, "",
                        kGitLineBytes));
  }
  const std::string_view commit = trim(reply.output);
  const auto is_hex = [](char c) { return hex_digit_value(c) >= 0; };
  if (reply.succeeded && std::all_of(commit.begin(), commit.end(), is_hex)) {
    return std::string{commit};
  }
  return git_refused(fmt::format("git has no commit called `{}`", ref), reply)
      .with_hint("name a branch, tag or commit; a shallow clone may have to fetch it first");
}

}  // namespace

Result<std::unique_ptr<FileSource>> open_git_files(const std::string& folder,
                                                   const std::string& ref) {
  const std::string place = folder.empty() ? "." : folder;
  GitReply prefix = TRY(run_git(place, {"rev-parse", "--show-prefix"}, "", kGitLineBytes));
  if (!prefix.succeeded) {
    return git_refused(fmt::format("cannot look for `{}` in a git repository at {}", ref, place),
                       prefix)
        .with_hint("outside git, give --baseline the path of a copy of the published catalog");
  }
  if (prefix.output.ends_with('\n')) prefix.output.pop_back();
  std::string commit = TRY(resolve_commit(place, ref));
  return std::make_unique<GitFiles>(place, std::move(prefix.output), std::move(commit));
}

}  // namespace flowsim::baseline
