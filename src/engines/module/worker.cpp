#include "engines/module/worker.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <system_error>
#include <vector>

#include "base/os.hpp"

namespace flowsim::module {
namespace {

using std::chrono::milliseconds;

constexpr std::size_t kPieceBytes = std::size_t{1} << 16;
/// Past this, a child that nobody is waiting for is left to block on its pipe.
constexpr std::size_t kMostBytesAhead = std::size_t{4} << 20;

Descriptor without_blocking(Descriptor end) {
  ::fcntl(end.get(), F_SETFL, O_NONBLOCK);
  return end;
}

}  // namespace

milliseconds Deadline::time_left() {
  const auto now = std::chrono::steady_clock::now();
  if (!end_) end_ = now + allowed_;
  return std::max(std::chrono::ceil<milliseconds>(*end_ - now), milliseconds{0});
}

Result<std::unique_ptr<Worker>> Worker::start(Launch launch, std::string code) {
  os::Pipe requests = os::make_pipe();
  os::Pipe replies = os::make_pipe();
  os::Pipe printed = os::make_pipe();
  if (!requests || !replies || !printed) {
    return error(std::move(code), {},
                 "cannot make a pipe: " + std::generic_category().message(errno));
  }
  const std::vector ends{requests.read_end.get(), replies.write_end.get(), printed.write_end.get()};
  std::unique_ptr<Worker> worker{
      new Worker{TRY(Child::spawn(std::move(launch), ends, std::move(code)))}};
  worker->request_pipe_ = without_blocking(std::move(requests.write_end));
  worker->request_pipe_far_end_ = std::move(requests.read_end);
  worker->replies_.pipe = without_blocking(std::move(replies.read_end));
  worker->printed_.pipe = without_blocking(std::move(printed.read_end));
  return worker;
}

void Worker::Incoming::read_some() {
  bytes.erase(0, taken);
  searched -= std::exchange(taken, 0);
  std::array<char, kPieceBytes> piece;
  const auto count = ::read(pipe.get(), piece.data(), piece.size());
  if (count > 0) {
    bytes.append(piece.data(), count);
  } else if (count == 0 || (errno != EINTR && errno != EAGAIN)) {
    pipe = Descriptor{};
  }
}

std::optional<std::string_view> Worker::Incoming::take_line() {
  const std::size_t end = bytes.find('\n', searched);
  if (end == std::string::npos) {
    searched = bytes.size();
    return std::nullopt;
  }
  const std::string_view line{bytes.data() + taken, end - taken};
  taken = searched = end + 1;
  return line;
}

void Worker::write_some() {
  const auto count =
      ::write(request_pipe_.get(), requests_.data() + sent_, requests_.size() - sent_);
  if (count > 0) sent_ += count;
  // Moving the rest up after every write would make a large transaction quadratic.
  if (sent_ >= requests_.size() / 2) requests_.erase(0, std::exchange(sent_, 0));
}

void Worker::transfer(milliseconds wait, bool takes_replies) {
  // poll passes over a negative descriptor, which is also what a closed one has.
  std::array<pollfd, 3> watched{{
      {has_unsent_requests() ? request_pipe_.get() : -1, POLLOUT, 0},
      {takes_replies ? replies_.pipe.get() : -1, POLLIN, 0},
      {printed_.waiting() < kMostBytesAhead ? printed_.pipe.get() : -1, POLLIN, 0},
  }};
  const milliseconds longest = std::chrono::minutes{1};
  const auto timeout = static_cast<int>(std::min(wait, longest).count());
  if (::poll(watched.data(), watched.size(), timeout) <= 0) return;
  if (watched[0].revents != 0) write_some();
  if (watched[1].revents != 0) replies_.read_some();
  if (watched[2].revents == 0) return;
  printed_.read_some();
  // Nothing says that a line there will ever be ended.
  if (printed_.waiting() > 0 && printed_.bytes.back() != '\n') printed_.bytes += '\n';
}

void Worker::exchange() { transfer(milliseconds{0}, replies_.waiting() < kMostBytesAhead); }

Worker::Received Worker::receive(Deadline& deadline, std::size_t longest_reply) {
  using enum Received::Kind;
  while (true) {
    if (printed_.waiting() > 0) {
      if (const auto line = printed_.take_line()) return {Printed, *line};
    }
    if (const auto line = replies_.take_line()) return {Reply, *line};
    if (replies_.waiting() > longest_reply) return {TooLong};
    if (!replies_.pipe) return {Ended};
    const milliseconds left = deadline.time_left();
    if (left == milliseconds{0}) return {OutOfTime};
    transfer(left, true);
  }
}

std::string Worker::describe_end() {
  // It may have closed its output and gone on. One that is already ending keeps its status.
  child_.send_signal(SIGKILL);
  const auto status = child_.wait();
  return status ? fmt::format("exited with status {}", *status) : "was ended by a signal";
}

}  // namespace flowsim::module
