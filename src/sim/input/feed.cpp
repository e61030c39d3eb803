#include "sim/input/feed.hpp"

#include <poll.h>
#include <sys/eventfd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <climits>

namespace flowsim::sim {

Feed::Feed(FeedOptions options)
    : options_{std::move(options)}, interruption_{::eventfd(0, EFD_CLOEXEC)} {}

Result<std::unique_ptr<Feed>> Feed::open(const plan::Plan& plan, FeedOptions options) {
  std::unique_ptr<Feed> feed{new Feed{std::move(options)}};
  const FeedOptions& kept = feed->options_;
  for (const InputFile& file : kept.files) {
    // An empty file would otherwise hide a misspelt name.
    if (file.collection) TRY(kept.intake.route(*file.collection));
    feed->intakes_.emplace_back(TRY(EntryReader::open(file, *feed, kept.limits)), plan,
                                kept.intake);
  }
  return feed;
}

Status Feed::play(EventSink& sink) {
  sink_ = &sink;
  const bool is_timed = options_.intake.time_field || !options_.intake.time_fields.empty();
  const auto merges = [&](std::size_t index) {
    return is_timed && index < intakes_.size() && options_.files[index].collection;
  };
  for (std::size_t first = 0, last = 0; first < intakes_.size(); first = last) {
    do {
      ++last;
    } while (merges(first) && merges(last));
    if (!TRY(play_merged(std::span{intakes_}.subspan(first, last - first)))) break;
  }
  return {};
}

Result<bool> Feed::play_merged(std::span<Intake> intakes) {
  const auto has_ended = [](const Intake& intake) {
    return intake.event().kind == Event::Kind::EndOfFile;
  };
  // An event without a time sorts first, so a file of reference data plays before the rest.
  const auto is_earlier = [&](const Intake& a, const Intake& b) {
    return has_ended(a) != has_ended(b) ? has_ended(b) : a.event().time < b.event().time;
  };
  for (Intake& intake : intakes) TRY(advance(intake));
  while (true) {
    Intake& earliest = *std::min_element(intakes.begin(), intakes.end(), is_earlier);
    if (!TRY(deliver(earliest.event()))) return false;
    if (has_ended(earliest)) return true;
    TRY(advance(earliest));
  }
}

Status Feed::advance(Intake& intake) {
  bytes_read_ -= intake.input().bytes_read();
  TRY(intake.advance());
  bytes_read_ += intake.input().bytes_read();
  return {};
}

Result<bool> Feed::deliver(Event& event) {
  event.bytes_read = bytes_read_;
  return sink_->on_event(event);
}

Result<bool> Feed::wait_for(int descriptor) {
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
  if (ready == 0) TRY(sink_->on_event({Event::Kind::TimedOut}));
  return ready != 0 && watched[1].revents == 0;
}

void Feed::interrupt() const { ::eventfd_write(interruption_.get(), 1); }

std::optional<std::uint64_t> Feed::size() const {
  std::uint64_t total = 0;
  for (const Intake& intake : intakes_) {
    if (!intake.input().size()) return std::nullopt;
    total += *intake.input().size();
  }
  return total;
}

}  // namespace flowsim::sim
