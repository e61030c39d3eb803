#include "sim/input/text_input.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

namespace flowsim::sim {
namespace {

constexpr std::size_t kPieceBytes = std::size_t{64} << 10;

bool is_readable_now(int descriptor) {
  pollfd watched{descriptor, POLLIN, 0};
  return ::poll(&watched, 1, 0) > 0;
}

}  // namespace

Result<TextInput> TextInput::open(const std::string& path, Waiter& waiter) {
  // Without O_NONBLOCK, opening a named pipe would wait for its writer, and past any timeout.
  Descriptor file{path == "-" ? ::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                              : ::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)};
  if (!file) return cannot_read(path);
  return TextInput{path, std::move(file), waiter};
}

TextInput::TextInput(std::string path, Descriptor file, Waiter& waiter)
    : path_{std::move(path)}, file_{std::move(file)}, waiter_{&waiter} {
  struct stat status {};
  if (::fstat(file_.get(), &status) == 0 && S_ISREG(status.st_mode)) size_ = status.st_size;
}

Result<std::size_t> TextInput::read_piece() {
  piece_.resize(kPieceBytes);
  while (true) {
    // A regular file never keeps its reader waiting.
    const bool must_wait = !size_ && !is_readable_now(file_.get());
    if (must_wait && !TRY(waiter_->wait_for(file_.get()))) return 0;
    const auto got = ::read(file_.get(), piece_.data(), piece_.size());
    if (got >= 0) return got;
    if (errno != EINTR && errno != EAGAIN) return cannot_read(path_);
  }
}

Result<bool> TextInput::read_more(std::string& text) {
  const std::size_t before = text.size();
  // A piece may hold only part of one character, and then adds nothing to the text.
  while (!ended_ && text.size() == before) {
    const std::size_t got = TRY(read_piece());
    bytes_read_ += got;
    ended_ = got == 0;
    if (ended_) {
      decoder_.finish(text);
    } else {
      decoder_.decode({piece_.data(), got}, text);
    }
  }
  return text.size() > before;
}

}  // namespace flowsim::sim
