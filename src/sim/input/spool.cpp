#include "sim/input/spool.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <system_error>
#include <utility>

#include "base/files.hpp"

namespace flowsim::sim {

Result<Spool> Spool::of(std::vector<InputFile> files) {
  Spool spool;
  for (InputFile& file : files) {
    std::error_code fault;
    const std::uintmax_t size = std::filesystem::file_size(file.path, fault);
    // Only a regular file has a size.
    if (file.path == "-" || fault) {
      TRY(spool.copy(file));
    } else {
      spool.bytes_ += size;
    }
  }
  spool.files_ = std::move(files);
  return spool;
}

Spool::~Spool() {
  for (const std::string& path : copies_) ::unlink(path.c_str());
}

Status Spool::copy(InputFile& pipe) {
  constexpr std::size_t kPieceBytes = std::size_t{1} << 20;
  const Descriptor from{pipe.path == "-" ? ::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                         : ::open(pipe.path.c_str(), O_RDONLY | O_CLOEXEC)};
  if (!from) return cannot_read(pipe.path);
  std::error_code ignored;
  std::string path = std::filesystem::temp_directory_path(ignored) / "flowsim-input-XXXXXX";
  const Descriptor to{::mkstemp(path.data())};
  if (!to) return cannot_write(path);
  pipe.copy = copies_.emplace_back(path);
  while (true) {
    const std::string piece = TRY(read_up_to(from.get(), kPieceBytes, pipe.name()));
    if (piece.empty()) return {};
    bytes_ += piece.size();
    TRY(write_all(to.get(), piece, path));
  }
}

}  // namespace flowsim::sim
