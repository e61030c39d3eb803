#include "sim/input/spool.hpp"

#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <system_error>
#include <utility>

#include "base/files.hpp"

namespace flowsim::sim {
namespace {

class TimedWaiter final : public Waiter {
 public:
  TimedWaiter(std::optional<Duration> timeout, Diagnostics& notes)
      : timeout_{timeout}, notes_{notes} {}

  Result<bool> wait_for(int descriptor) override {
    if (wait_until_readable(descriptor, timeout_) == WaitEnd::Readable) return true;
    notes_.add(input_timed_out());
    return false;
  }

 private:
  std::optional<Duration> timeout_;
  Diagnostics& notes_;
};

}  // namespace

Result<Spool> Spool::of(std::vector<InputFile> files, std::optional<Duration> timeout) {
  Spool spool;
  for (InputFile& file : files) {
    std::error_code fault;
    const std::uintmax_t size = std::filesystem::file_size(file.path, fault);
    // Only a regular file has a size.
    if (file.path == "-" || fault) {
      TRY(spool.copy(file, timeout));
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

Status Spool::copy(InputFile& pipe, std::optional<Duration> timeout) {
  TimedWaiter waiter{timeout, notes_};
  TextInput from = TRY(TextInput::open(pipe.path, waiter));
  std::error_code ignored;
  std::string path = std::filesystem::temp_directory_path(ignored) / "flowsim-input-XXXXXX";
  const Descriptor to{::mkstemp(path.data())};
  if (!to) return cannot_write(path);
  pipe.copy = copies_.emplace_back(path);
  while (true) {
    const std::string_view piece = TRY(from.read_piece());
    if (piece.empty()) return {};
    bytes_ += piece.size();
    TRY(write_all(to.get(), piece, path));
  }
}

}  // namespace flowsim::sim
