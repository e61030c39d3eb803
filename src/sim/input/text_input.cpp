#include "sim/input/text_input.hpp"
#include "base/os.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <climits>

namespace flowsim::sim {
namespace {

constexpr std::size_t kPieceBytes = std::size_t{64} << 10;

bool is_readable_now(int descriptor) {
  pollfd watched{descriptor, POLLIN, 0};
  return os::poll_input({&watched, 1}, 0) > 0;
}

}  // namespace

WaitEnd wait_until_readable(int descriptor, std::optional<Duration> timeout, int interruption) {
  std::array<pollfd, 2> watched{{{descriptor, POLLIN, 0}, {interruption, POLLIN, 0}}};
  std::int64_t millis = -1;  // No limit.
  if (timeout) millis = std::chrono::ceil<std::chrono::milliseconds>(*timeout).count();
  int ready = 0;
  do {
    ready = os::poll_input(watched, static_cast<int>(std::min<std::int64_t>(millis, INT_MAX)));
  } while (ready < 0 && errno == EINTR);
  if (ready == 0) return WaitEnd::TimedOut;
  return watched[1].revents != 0 ? WaitEnd::Interrupted : WaitEnd::Readable;
}

Diagnostic input_timed_out() { return note("input-timeout", {}, "no input came within --timeout"); }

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

Result<std::string_view> TextInput::read_piece() {
  piece_.resize(kPieceBytes);
  while (true) {
    // A regular file never keeps its reader waiting.
    const bool must_wait = !size_ && !is_readable_now(file_.get());
    if (must_wait && !TRY(waiter_->wait_for(file_.get()))) return std::string_view{};
    const auto got = ::read(file_.get(), piece_.data(), piece_.size());
    if (got >= 0) return std::string_view{piece_.data(), static_cast<std::size_t>(got)};
    if (errno != EINTR && errno != EAGAIN) return cannot_read(path_);
  }
}

Result<bool> TextInput::read_more(std::string& text) {
  const std::size_t before = text.size();
  // A piece may hold only part of one character, and then adds nothing to the text.
  while (!ended_ && text.size() == before) {
    const std::string_view piece = TRY(read_piece());
    bytes_read_ += piece.size();
    ended_ = piece.empty();
    if (ended_) {
      decoder_.finish(text);
    } else {
      decoder_.decode(piece, text);
    }
  }
  return text.size() > before;
}

}  // namespace flowsim::sim
