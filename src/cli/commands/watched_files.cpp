#include "cli/commands/watched_files.hpp"

#include <chrono>
#include <thread>

#include "base/limits.hpp"

namespace flowsim::cli {

bool WatchedFiles::exists(const std::string& path) const {
  const bool found = disk().exists(path);
  if (!found) seen_.try_emplace(path);
  return found;
}

Result<std::string> WatchedFiles::read(const std::string& path, std::size_t limit) const {
  auto bytes = disk().read(path, limit);
  seen_[path] = bytes ? std::optional{*bytes} : std::nullopt;
  return bytes;
}

WatchedFiles::Contents WatchedFiles::current() const {
  const WatchedFiles again;
  for (const auto& [path, bytes] : seen_) static_cast<void>(again.read(path, kMaxSpecBytes + 1));
  return std::move(again.seen_);
}

// Comparing contents works on every file system, and whichever way an editor saves.
void WatchedFiles::wait_for_change() {
  using namespace std::chrono_literals;
  while (current() == seen_) std::this_thread::sleep_for(150ms);
  // A save may take several writes, so wait until two looks agree.
  do {
    seen_ = current();
    std::this_thread::sleep_for(30ms);
  } while (current() != seen_);
  seen_.clear();
}

}  // namespace flowsim::cli
