#include "engines/module/check/workspace.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <utility>

#include "base/os.hpp"
#include "base/paths.hpp"
#include "base/text.hpp"

namespace flowsim::module {
namespace {

constexpr std::size_t kMostReplyBytes = std::size_t{64} << 20;
constexpr int kPollMilliseconds = 200;

}  // namespace

Diagnostic cannot_check(std::string reason) {
  return note("module-unchecked", {}, std::move(reason));
}

Diagnostic CheckerReply::as_crash_of(std::string_view checker) const {
  Diagnostic crash = cannot_check(
      exit_status ? fmt::format("{} gave no verdict, and exited with {}", checker, *exit_status)
                  : fmt::format("{} was killed", checker));
  const std::string_view said = trim(text);
  if (!said.empty()) crash.details.push_back(abbreviate(said.substr(0, said.find('\n')), 300));
  return crash;
}

Status Workspace::create() {
  auto folder = TemporaryFolder::create();
  if (!folder) return cannot_check(folder.error().message);
  path_ = folder_.emplace(std::move(*folder)).path();
  return {};
}

Status Workspace::write(std::string_view name, std::string_view text) const {
  const std::string path = join_path(path_, name);
  TRY(create_folders(folder_of(path)));
  const Descriptor file{::open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600)};
  return file ? write_all(file.get(), text, path) : cannot_write(path);
}

Status Workspace::link(std::string_view name, const std::string& target) const {
  const std::string path = join_path(path_, name);
  return ::symlink(target.c_str(), path.c_str()) == 0 ? Status{} : cannot_write(path);
}

Result<std::string> Workspace::read_until_closed(int descriptor, std::string_view program) const {
  const auto start = std::chrono::steady_clock::now();
  std::string text;
  std::array<char, 1 << 14> block{};
  while (std::chrono::floor<std::chrono::seconds>(std::chrono::steady_clock::now() - start) <
         patience_) {
    pollfd output{descriptor, POLLIN, 0};
    if (::poll(&output, 1, kPollMilliseconds) <= 0) continue;
    const ssize_t size = ::read(descriptor, block.data(), block.size());
    if (size == 0) return text;
    if (size < 0 && errno != EINTR) return cannot_read(fmt::format("the output of {}", program));
    if (size > 0) text.append(block.data(), size);
    if (text.size() > kMostReplyBytes) {
      return cannot_check(fmt::format("{} printed too much", program));
    }
  }
  return cannot_check(
             fmt::format("{} took more than {}", program, count_of(patience_.count(), "second")))
      .with_hint("raise --max-seconds");
}

Result<CheckerReply> Workspace::run(Launch launch, std::string if_absent) const {
  const std::string program = launch.arguments.front();
  const Descriptor no_input = os::make_scratch_file();
  os::Pipe output = os::make_pipe();
  if (!no_input || !output) return cannot_read("the output of " + program);
  launch.folder = path_;
  const int shared = output.write_end.get();
  auto child =
      Child::spawn(std::move(launch), {no_input.get(), shared, shared}, "module-unchecked");
  if (!child) return std::move(child.error()).with_hint(std::move(if_absent));
  output.write_end = Descriptor{};

  const std::string text = TRY(read_until_closed(output.read_end.get(), program));
  // In a URL the path may be escaped, but its last part never is.
  std::string plain = replace_all(replace_all(text, "file://" + path_, "."), path_, ".");
  const std::string last_part = path_.substr(path_.rfind('/'));
  for (std::size_t end = 0; (end = plain.find(last_part)) != std::string::npos;) {
    const std::size_t start = std::min(plain.rfind("file://", end), end);
    plain.replace(start, end + last_part.size() - start, ".");
  }
  return CheckerReply{child->wait(), std::move(plain)};
}

}  // namespace flowsim::module
