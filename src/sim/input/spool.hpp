#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "sim/input/fixture_reader.hpp"

namespace flowsim::sim {

/// Input that can be played more than once. A pipe is read to its end, into a temporary file that
/// lasts as long as this does.
class Spool {
 public:
  static Result<Spool> of(std::vector<InputFile> files);

  Spool(Spool&&) = default;
  Spool& operator=(Spool&&) = delete;
  ~Spool();

  /// The same input, under the same names.
  const std::vector<InputFile>& files() const { return files_; }
  std::uint64_t bytes() const { return bytes_; }

 private:
  Spool() = default;
  Status copy(InputFile& pipe);

  std::vector<InputFile> files_;
  std::vector<std::string> copies_;
  std::uint64_t bytes_ = 0;
};

}  // namespace flowsim::sim
