#pragma once

#include <map>
#include <optional>
#include <string>

#include "base/files.hpp"

namespace flowsim::cli {

/// The disk, remembering what each file held when it was read, and which ones were missing. An
/// edit made while tests were running is therefore not missed.
class WatchedFiles final : public FileSource {
 public:
  bool exists(const std::string& path) const override;
  Result<std::string> read(const std::string& path, std::size_t limit) const override;

  /// Blocks until one of those files has been edited, created or removed, and has stopped changing.
  /// Then forgets them all, since the next run may read others.
  void wait_for_change();

 private:
  using Contents = std::map<std::string, std::optional<std::string>>;
  Contents current() const;

  mutable Contents seen_;
};

}  // namespace flowsim::cli
