#include "sim/input/merged_input.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/assert.hpp"
#include "base/paths.hpp"
#include "base/text.hpp"

namespace flowsim::sim {
namespace {

/// The first of `files` that `name` names, however the path is spelt.
Result<const InputFile*> file_to_stop_in(const std::vector<InputFile>& files,
                                         const std::string& name) {
  std::vector<std::string_view> names;
  for (const InputFile& file : files) {
    if (file.name() == name || absolute_path(file.path) == absolute_path(name)) return &file;
    names.push_back(file.name());
  }
  return error("line-not-reached", {}, fmt::format("--stop-at: the input has no file {}", name))
      .with_hint(names.empty() ? "name an instant" : "the input is " + join(names, ", "));
}

}  // namespace

MergedInput::MergedInput(MergedInputOptions options)
    : options_{std::move(options)},
      interruption_{os::make_pipe()},
      events_to_skip_{options_.from.events} {}

Result<std::unique_ptr<MergedInput>> MergedInput::open(const plan::Plan& plan,
                                                       MergedInputOptions options) {
  std::unique_ptr<MergedInput> input{new MergedInput{std::move(options)}};
  const MergedInputOptions& kept = input->options_;
  const InputFile* last = nullptr;
  if (kept.stop.line) last = TRY(file_to_stop_in(kept.files, kept.stop.line->file));
  for (const InputFile& file : kept.files) {
    // An empty file would otherwise hide a misspelt name.
    if (file.collection) TRY(find_route(kept.checker.router, *file.collection));
    FixtureReader reader = TRY(FixtureReader::open(file, *input, kept.limits));
    if (&file == last) reader.stop_after(kept.stop.line->line);
    input->checkers_.emplace_back(std::move(reader), plan, kept.checker);
  }
  return input;
}

bool MergedInput::merges_by_time(std::size_t index) const {
  const bool has_time_fields = options_.checker.time_field || !options_.checker.time_fields.empty();
  return has_time_fields && index < checkers_.size() && options_.files[index].collection;
}

Status MergedInput::play(InputSink& sink) {
  ASSERT(sink_ == nullptr);
  sink_ = &sink;
  std::size_t first = 0;
  while (first < checkers_.size()) {
    // A fixture plays alone. Neighbouring files that merge by time play as one group.
    std::size_t count = 1;
    while (merges_by_time(first) && merges_by_time(first + count)) ++count;
    const bool wants_more = TRY(play_merged(std::span{checkers_}.subspan(first, count)));
    if (!wants_more) break;
    first += count;
  }
  return {};
}

Result<bool> MergedInput::play_merged(std::span<DocumentChecker> checkers) {
  const auto has_ended = [](const DocumentChecker& checker) {
    return checker.event().kind == InputEvent::Kind::EndOfFile;
  };
  // An event without a time sorts first, so a file of reference data plays before the rest.
  // A file that has ended sorts last, so the group gives one EndOfFile, when all have ended.
  const auto is_earlier = [&](const DocumentChecker& a, const DocumentChecker& b) {
    if (has_ended(a) != has_ended(b)) return has_ended(b);
    return a.event().time < b.event().time;
  };
  for (DocumentChecker& checker : checkers) TRY(advance(checker));
  while (true) {
    DocumentChecker& earliest = *std::min_element(checkers.begin(), checkers.end(), is_earlier);
    if (!TRY(deliver(earliest))) return false;
    if (has_ended(earliest)) return true;
    TRY(advance(earliest));
  }
}

Status MergedInput::advance(DocumentChecker& checker) {
  const std::uint64_t before = checker.input().bytes_read();
  TRY(checker.advance());
  bytes_read_ += checker.input().bytes_read() - before;
  return {};
}

Result<bool> MergedInput::deliver(DocumentChecker& checker) {
  if (events_to_skip_ > 0) {
    --events_to_skip_;
    return true;
  }
  InputEvent& event = checker.event();
  const std::optional<Instant>& stop = options_.stop.instant;
  // The player looks only at the time of a document that lies beyond the stop.
  if (!stop || event.time <= stop) TRY(checker.validate());
  event.bytes_read = bytes_read_;
  return TRY(sink_->on_event(event)) && event.kind != InputEvent::Kind::Stop;
}

Result<bool> MergedInput::wait_for(int descriptor) {
  TRY(sink_->on_idle());
  const WaitEnd end =
      wait_until_readable(descriptor, options_.timeout, interruption_.read_end.get());
  if (end == WaitEnd::TimedOut) TRY(sink_->on_event({InputEvent::Kind::TimedOut}));
  return end == WaitEnd::Readable;
}

void MergedInput::interrupt() const {
  // Nothing reads the byte, so every later wait ends at once too.
  static_cast<void>(write_all(interruption_.write_end.get(), "x", "a pipe"));
}

std::optional<std::uint64_t> MergedInput::size() const {
  std::uint64_t total = 0;
  for (const DocumentChecker& checker : checkers_) {
    if (!checker.input().size()) return std::nullopt;
    total += *checker.input().size();
  }
  return total;
}

}  // namespace flowsim::sim
