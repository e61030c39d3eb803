#include "sim/input/value_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/assert.hpp"
#include "base/text.hpp"

namespace flowsim::sim {
namespace {

/// How much of a line is kept before a value, for messages.
constexpr std::size_t kContextBytes = 4096;
constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

/// Follows brackets and quotes to the end of a value, without checking anything else.
class Framer {
 public:
  /// Whether the value goes on, ends with the byte just taken, or had ended before it.
  enum class Verdict { Inside, EndsAfter, EndsBefore };

  Verdict take(char c) {
    const char previous = std::exchange(previous_, c);
    if (in_string_) return take_quoted(c);
    if (is_space(c)) return depth_ == 0 ? Verdict::EndsBefore : Verdict::Inside;

    const char last = std::exchange(last_token_, c);
    in_string_ = c == '"';
    if (c == '[' || c == '{') {
      // A bracket in the first column, where JSON allows no value, most likely means that the line
      // before was cut short. Stopping here puts the error on that line, and not on this one.
      const bool value_may_start = last == '[' || last == ',' || last == ':';
      if (previous == '\n' && !value_may_start) return Verdict::EndsBefore;
      ++depth_;
    } else if (c == ']' || c == '}' || c == ',') {
      // Outside brackets this ends a number or a word. If it comes first, it is itself taken for
      // the value, so that the parser has something to complain of.
      if (depth_ == 0) return last == '\0' ? Verdict::EndsAfter : Verdict::EndsBefore;
      if (c != ',' && --depth_ == 0) return Verdict::EndsAfter;
    }
    return Verdict::Inside;
  }

 private:
  Verdict take_quoted(char c) {
    if (c == '\n') return Verdict::EndsBefore;  // No JSON string spans lines.
    if (std::exchange(escaped_, false)) return Verdict::Inside;
    escaped_ = c == '\\';
    in_string_ = c != '"';
    return in_string_ || depth_ > 0 ? Verdict::Inside : Verdict::EndsAfter;
  }

  std::size_t depth_ = 0;
  bool in_string_ = false;
  bool escaped_ = false;
  /// The last byte, and the last that was neither white space nor inside a string.
  char previous_ = '\0';
  char last_token_ = '\0';
};

/// Whether `json` ends at `offset`, or has run on there into a line that starts another value.
bool runs_out_at(std::string_view json, std::size_t offset) {
  if (offset >= json.size()) return true;
  return offset > 0 && json[offset - 1] == '\n' && (json[offset] == '[' || json[offset] == '{');
}

/// On its way to the output a document is copied many times, into scratch space that no meter
/// counts. That stays near --max-memory only if no document is more than a small part of it.
std::uint64_t largest_value_in(std::uint64_t memory_bytes) {
  constexpr std::uint64_t kCopies = 12;
  constexpr std::uint64_t kMiB = std::uint64_t{1} << 20;
  return std::max<std::uint64_t>(memory_bytes / kCopies / kMiB, 1) * kMiB;
}

}  // namespace

ValueReader::ValueReader(TextInput input, std::string_view name, const Limits& limits)
    : input_{std::move(input)},
      name_{name},
      limits_{limits},
      max_bytes_{std::min(limits.document_bytes, largest_value_in(limits.memory_bytes))} {}

Result<bool> ValueReader::refill() {
  run_.stop();
  may_start_run_ = true;
  const std::size_t dropped = at_ - std::min(at_, kContextBytes);
  buffer_.erase(0, dropped);
  at_ -= dropped;
  value_start_ -= std::min(value_start_, dropped);
  return input_.read_more(buffer_);
}

Diagnostic ValueReader::too_large() {
  if (max_bytes_ < limits_.document_bytes) {
    return error("memory-limit", next_place(),
                 fmt::format("this value is over {}, the largest that {} of memory can work on",
                             format_size(max_bytes_), format_size(limits_.memory_bytes)))
        .with_hint("check that its brackets close, or raise --max-memory");
  }
  return error("document-limit", next_place(),
               fmt::format("this value is over the limit of {}", format_size(max_bytes_)))
      .with_hint("check that its brackets close, or raise --max-document");
}

Result<std::optional<char>> ValueReader::byte_at(std::size_t distance) {
  if (distance > max_bytes_) return too_large();
  while (at_ + distance >= buffer_.size()) {
    if (!TRY(refill())) return std::nullopt;
  }
  return buffer_[at_ + distance];
}

Result<std::optional<char>> ValueReader::peek() {
  while (at_ < buffer_.size() || TRY(refill())) {
    const char c = buffer_[at_];
    if (c == '\n') ++line_;
    if (is_space(c)) {
      ++at_;
    } else if (c == kByteOrderMark.front() && TRY(byte_at(2)) &&
               buffer_.compare(at_, kByteOrderMark.size(), kByteOrderMark) == 0) {
      at_ += kByteOrderMark.size();  // Files that were joined with `cat` keep their marks.
    } else {
      return c;
    }
  }
  return std::nullopt;
}

Result<std::optional<char>> ValueReader::peek_beyond() {
  for (std::size_t distance = 1;; ++distance) {
    const auto c = TRY(byte_at(distance));
    if (!c || !is_space(*c)) return c;
  }
}

bool ValueReader::has_finished_line(std::uint64_t line) const {
  if (line_ != line) return line_ > line;
  const auto next = buffer_.find_first_not_of(" \t\r,", at_);
  if (next != std::string::npos) return buffer_[next] == '\n';
  // The last line of a file may lack its line feed.
  return input_.has_ended() && !buffer_.empty() && buffer_.back() != '\n';
}

void ValueReader::mark_value_start() {
  value_start_ = at_;
  value_line_ = line_;
}

Location ValueReader::next_place() {
  mark_value_start();
  return where();
}

bool ValueReader::read_whole_line(std::size_t max_nesting) {
  if (open_arrays() > 0 || line_ == irregular_line_) return false;
  const auto end = buffer_.find('\n', at_);
  if (end != std::string::npos && end - at_ <= max_bytes_ &&
      parse_line({buffer_.data() + at_, end - at_}, max_nesting)) {
    at_ = end;
    return true;
  }
  irregular_line_ = line_;
  return false;
}

bool ValueReader::parse_line(std::string_view line, std::size_t max_nesting) {
  if (std::exchange(may_start_run_, false) && at_ + doc::JsonRun::kSpare < buffer_.size()) {
    const std::string_view rest =
        std::string_view{buffer_}.substr(at_, buffer_.size() - doc::JsonRun::kSpare - at_);
    if (const auto last_end = rest.rfind('\n'); last_end != std::string_view::npos)
      run_.start(rest.substr(0, last_end));
  }
  const std::string_view parsed = run_.next(value_, max_nesting);
  if (parsed.data() == line.data() && parsed.size() == line.size() - (line.ends_with('\r') ? 1 : 0))
    return true;
  run_.stop();
  return parser_.try_parse(line, value_, max_nesting, buffer_.size() - at_ - line.size());
}

Result<std::size_t> ValueReader::measure_value() {
  Framer framer;
  for (std::size_t length = 0;; ++length) {
    // `byte_at` reads more and enforces the limit, but is too slow to call for every byte.
    const bool is_at_hand = at_ + length < buffer_.size() && length <= max_bytes_;
    if (!is_at_hand && !TRY(byte_at(length))) return length;
    const Framer::Verdict verdict = framer.take(buffer_[at_ + length]);
    if (verdict == Framer::Verdict::EndsBefore) return length;
    if (verdict == Framer::Verdict::EndsAfter) return length + 1;
  }
}

Result<doc::Value> ValueReader::read(std::size_t max_nesting) {
  mark_value_start();
  if (read_whole_line(max_nesting)) return value_.view();

  const std::size_t length = TRY(measure_value());
  if (length > max_bytes_) return too_large();
  line_ += std::count(&buffer_[at_], &buffer_[at_ + length], '\n');
  at_ += length;
  const std::string_view json = trim(text());
  const auto fault = parser_.parse(json, value_, max_nesting);
  if (!fault) return value_.view();
  // A missing quote also makes the text run out, but the parser's own message says more.
  const bool is_cut_short =
      runs_out_at(json, fault->offset) && fault->kind != doc::JsonFault::Kind::UnclosedString;
  if (!is_cut_short) {
    return error(fault->code, locate(value_start_ + fault->offset), fault->message)
        .with_hint(fault->hint);
  }
  return error("bad-json", where(), "this value is cut short")
      .with_hint("close its brackets; if the file was being written, copy it again");
}

void ValueReader::enter_array() {
  ASSERT(at_ < buffer_.size() && buffer_[at_] == '[');
  ++at_;
  has_item_.push_back(false);
}

Result<std::optional<char>> ValueReader::next_item() {
  ASSERT(open_arrays() > 0);
  auto next = TRY(peek());
  if (next == ']') {
    ++at_;
    has_item_.pop_back();
    return std::nullopt;
  }
  if (next && has_item_.back()) {
    if (next != ',') return error("bad-json", next_place(), "a `,` or a `]` must come before this");
    ++at_;
    next = TRY(peek());
  }
  has_item_.back() = true;
  if (next) return next;
  return error("bad-json", where(), "the file ends after this, inside an array")
      .with_hint("close the array; if the file was being written, copy it again");
}

Location ValueReader::locate(std::size_t offset) const {
  const std::string_view held{buffer_};
  // A message quotes from the start of the value's line, or as much of that as is still held.
  const std::size_t line_break = held.substr(0, value_start_).rfind('\n');
  const std::size_t start = line_break == std::string_view::npos ? 0 : line_break + 1;
  const std::size_t end = std::min({held.find('\n', offset), offset + kContextBytes, held.size()});
  return SourceFile::make(std::string{name_}, std::string{held.substr(start, end - start)},
                          value_line_)
      ->at(offset - start);
}

}  // namespace flowsim::sim
