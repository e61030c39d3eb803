#include "sim/input/merged_input.hpp"

#include <poll.h>
#include <sys/eventfd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <climits>

namespace flowsim::sim {

MergedInput::MergedInput(MergedInputOptions options)
    : options_{std::move(options)}, interruption_{::eventfd(0, EFD_CLOEXEC)} {}

Result<std::unique_ptr<MergedInput>> MergedInput::open(const plan::Plan& plan,
                                                       MergedInputOptions options) {
  std::unique_ptr<MergedInput> input{new MergedInput{std::move(options)}};
  const MergedInputOptions& kept = input->options_;
  for (const InputFile& file : kept.files) {
    // An empty file would otherwise hide a misspelt name.
    if (file.collection) TRY(find_route(kept.checker.router, *file.collection));
    input->checkers_.emplace_back(TRY(FixtureReader::open(file, *input, kept.limits)), plan,
                                  kept.checker);
  }
  return input;
}

Status MergedInput::play(InputSink& sink) {
  sink_ = &sink;
  const bool is_timed = options_.checker.time_field || !options_.checker.time_fields.empty();
  const auto merges = [&](std::size_t index) {
    return is_timed && index < checkers_.size() && options_.files[index].collection;
  };
  for (std::size_t first = 0, last = 0; first < checkers_.size(); first = last) {
    do {
      ++last;
    } while (merges(first) && merges(last));
    if (!TRY(play_merged(std::span{checkers_}.subspan(first, last - first)))) break;
  }
  return {};
}

Result<bool> MergedInput::play_merged(std::span<DocumentChecker> checkers) {
  const auto has_ended = [](const DocumentChecker& checker) {
    return checker.event().kind == InputEvent::Kind::EndOfFile;
  };
  // An event without a time sorts first, so a file of reference data plays before the rest.
  const auto is_earlier = [&](const DocumentChecker& a, const DocumentChecker& b) {
    return has_ended(a) != has_ended(b) ? has_ended(b) : a.event().time < b.event().time;
  };
  for (DocumentChecker& checker : checkers) TRY(advance(checker));
  while (true) {
    DocumentChecker& earliest = *std::min_element(checkers.begin(), checkers.end(), is_earlier);
    if (!TRY(deliver(earliest.event()))) return false;
    if (has_ended(earliest)) return true;
    TRY(advance(earliest));
  }
}

Status MergedInput::advance(DocumentChecker& checker) {
  bytes_read_ -= checker.input().bytes_read();
  TRY(checker.advance());
  bytes_read_ += checker.input().bytes_read();
  return {};
}

Result<bool> MergedInput::deliver(InputEvent& event) {
  event.bytes_read = bytes_read_;
  return sink_->on_event(event);
}

Result<bool> MergedInput::wait_for(int descriptor) {
  TRY(sink_->on_idle());
  std::array<pollfd, 2> watched{{{descriptor, POLLIN, 0}, {interruption_.get(), POLLIN, 0}}};
  std::int64_t millis = -1;
  if (options_.timeout)
    millis = std::chrono::ceil<std::chrono::milliseconds>(*options_.timeout).count();
  int ready = 0;
  do {
    ready = ::poll(watched.data(), watched.size(),
                   static_cast<int>(std::min<std::int64_t>(millis, INT_MAX)));
  } while (ready < 0 && errno == EINTR);
  if (ready == 0) TRY(sink_->on_event({InputEvent::Kind::TimedOut}));
  return ready != 0 && watched[1].revents == 0;
}

void MergedInput::interrupt() const { ::eventfd_write(interruption_.get(), 1); }

std::optional<std::uint64_t> MergedInput::size() const {
  std::uint64_t total = 0;
  for (const DocumentChecker& checker : checkers_) {
    if (!checker.input().size()) return std::nullopt;
    total += *checker.input().size();
  }
  return total;
}

}  // namespace flowsim::sim
