#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "sim/input/fixture_reader.hpp"

namespace flowsim::sim {

/// Input that can be played more than once. A pipe is read to its end, into a temporary file that
/// lasts as long as this does.
class Spool {
 public:
  /// A pipe also ends once it has been silent for `timeout`.
  static Result<Spool> of(std::vector<InputFile> files, std::optional<Duration> timeout);

  Spool(Spool&&) = default;
  Spool& operator=(Spool&&) = delete;
  ~Spool();

  /// The same input, under the same names.
  const std::vector<InputFile>& files() const { return files_; }
  std::uint64_t bytes() const { return bytes_; }
  /// Says so if a pipe timed out.
  const Diagnostics& notes() const { return notes_; }

 private:
  Spool() = default;
  Status copy(InputFile& pipe, std::optional<Duration> timeout);

  std::vector<InputFile> files_;
  std::vector<std::string> copies_;
  std::uint64_t bytes_ = 0;
  Diagnostics notes_;
};

}  // namespace flowsim::sim
