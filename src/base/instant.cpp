#include <fmt/core.h>

#include <array>
#include <cmath>
#include <cstring>

#include "base/text.hpp"
#include "base/time.hpp"

namespace flowsim {
namespace {

namespace chrono = std::chrono;

/// Reads fixed-width fields from the front of a text, and remembers whether any was wrong.
class FieldReader {
 public:
  explicit FieldReader(std::string_view text) : text_{text} {}

  /// Exactly two digits, whose value is at most `most`.
  int two_digits(int most) {
    if (at_ + 2 > text_.size() || !is_digit(text_[at_]) || !is_digit(text_[at_ + 1])) return fail();
    const int value = (text_[at_] - '0') * 10 + (text_[at_ + 1] - '0');
    at_ += 2;
    return value <= most ? value : fail();
  }

  /// Digits after a decimal point. Those beyond the microsecond are dropped.
  Duration fraction() {
    if (!at_digit()) fail();
    int micros = 0;
    for (int weight = 100'000; at_digit(); weight /= 10) micros += (text_[at_++] - '0') * weight;
    return Duration{micros};
  }

  bool accept(char c) {
    if (at_end() || text_[at_] != c) return false;
    ++at_;
    return true;
  }
  void expect(char c) {
    if (!accept(c)) fail();
  }
  bool at_end() const { return at_ == text_.size(); }
  bool read_whole() const { return sound_ && at_end(); }

 private:
  bool at_digit() const { return !at_end() && is_digit(text_[at_]); }
  int fail() {
    sound_ = false;
    return 0;
  }

  std::string_view text_;
  std::size_t at_ = 0;
  bool sound_ = true;
};

constexpr std::size_t kMinuteSize = std::string_view{"2024-06-01T10:00"}.size();

/// A date, with or without an hour and a minute.
[[gnu::noinline]] std::optional<Instant> parse_to_minute(std::string_view text) {
  FieldReader fields{text};
  const int century = fields.two_digits(99);
  const chrono::year year{100 * century + fields.two_digits(99)};
  fields.expect('-');
  const auto year_and_month = year / fields.two_digits(12);
  fields.expect('-');
  const auto date = year_and_month / fields.two_digits(31);
  if (!date.ok()) return std::nullopt;

  Instant wall = chrono::sys_days{date};
  if (fields.accept('T') || fields.accept('t') || fields.accept(' ')) {
    wall += chrono::hours{fields.two_digits(23)};
    fields.expect(':');
    wall += chrono::minutes{fields.two_digits(59)};
  }
  return fields.read_whole() ? std::optional{wall} : std::nullopt;
}

/// The same for the start of a longer text. The documents of a stream mostly share a minute with
/// the one before, so the last answer is kept.
const std::optional<Instant>& minute_at_start(std::string_view text) {
  static thread_local std::array<char, kMinuteSize> last_text{};
  static thread_local std::optional<Instant> last_minute;
  ASSERT(text.size() >= kMinuteSize);
  if (std::memcmp(last_text.data(), text.data(), kMinuteSize) != 0) {
    text.copy(last_text.data(), kMinuteSize);
    last_minute = parse_to_minute(text.substr(0, kMinuteSize));
  }
  return last_minute;
}

Duration read_seconds(FieldReader& fields) {
  if (!fields.accept(':')) return {};
  const Duration whole = chrono::seconds{fields.two_digits(60)};  // 60 is a leap second.
  return fields.accept('.') ? whole + fields.fraction() : whole;
}

/// `Z`, `+02`, `+0200` or `+02:00`.
Duration read_offset(FieldReader& fields) {
  if (fields.accept('Z') || fields.accept('z')) return Duration{0};
  const bool west = fields.accept('-');
  if (!west) fields.expect('+');
  Duration offset = chrono::hours{fields.two_digits(23)};
  if (fields.accept(':') || !fields.at_end()) offset += chrono::minutes{fields.two_digits(59)};
  return west ? -offset : offset;
}

bool read_written_time(std::string_view text, WrittenTime& written) {
  if (text.size() < kMinuteSize) {
    const auto date = parse_to_minute(text);
    if (date) written.wall = *date;
    return date.has_value();
  }
  const std::optional<Instant>& minute = minute_at_start(text);
  if (!minute) return false;
  FieldReader fields{text.substr(kMinuteSize)};
  written.wall = *minute + read_seconds(fields);
  if (!fields.at_end()) written.offset = read_offset(fields);
  return fields.read_whole();
}

std::optional<Instant> within_calendar(Instant instant) {
  if (instant < kFirstInstant || instant > kLastInstant) return std::nullopt;
  return instant;
}

/// A Unix time does not say its unit, so its size decides. 1e11 is in the year 5138 as seconds, and
/// in 1973 as milliseconds.
std::int64_t micros_per_unit(double number) {
  if (std::abs(number) >= 1e14) return 1;
  return std::abs(number) >= 1e11 ? 1'000 : 1'000'000;
}

[[gnu::noinline]] std::optional<Instant> parse_unix_number(std::string_view text) {
  if (const auto whole = parse_number<std::int64_t>(text)) return from_unix_number(*whole);
  if (const auto real = parse_number<double>(text)) return from_unix_number(*real);
  return std::nullopt;
}

/// Writes `value` over the zeros that come just before `text[end]`.
void write_digits(std::string& text, std::size_t end, std::int64_t value) {
  for (; value > 0; value /= 10) text[--end] = static_cast<char>('0' + value % 10);
}

}  // namespace

std::optional<WrittenTime> parse_written_time(std::string_view text) {
  WrittenTime written;
  return read_written_time(text, written) ? std::optional{written} : std::nullopt;
}

std::optional<Instant> parse_rfc3339(std::string_view text) {
  const auto written = parse_written_time(text);
  if (!written || !written->offset) return std::nullopt;
  // With an offset, the text is at least `2024-06-01T10:00Z`, so these positions exist.
  const bool has_t_and_seconds = text[10] != ' ' && text[16] == ':';
  const bool offset_is_whole = !is_digit(text.back()) || text[text.size() - 3] == ':';
  if (!has_t_and_seconds || !offset_is_whole) return std::nullopt;
  return within_calendar(written->wall - *written->offset);
}

// Flattened, since a time field is read from every document.
[[gnu::flatten]] std::optional<Instant> parse_instant(std::string_view text) {
  if (WrittenTime written; read_written_time(text, written)) {
    return within_calendar(written.wall - written.offset.value_or(Duration{0}));
  }
  return parse_unix_number(text);
}

std::optional<Instant> from_unix_number(std::int64_t number) {
  return within_calendar(from_unix_micros(number * micros_per_unit(static_cast<double>(number))));
}

std::optional<Instant> from_unix_number(double number) {
  if (!std::isfinite(number) || std::abs(number) > 1e18) return std::nullopt;
  const double micros = number * static_cast<double>(micros_per_unit(number));
  return within_calendar(from_unix_micros(std::llround(micros)));
}

Diagnostic bad_instant(Location where, std::string_view text) {
  return error("bad-instant", std::move(where),
               fmt::format("`{}` is not an instant", abbreviate(text)))
      .with_hint("write it as 2024-06-01T10:00:00Z, as 2024-06-01, or as Unix seconds");
}

std::string format_instant(Instant instant) {
  return format_instant(instant, unix_micros(instant) % 1'000'000 == 0 ? 0 : 6);
}

std::string format_instant(Instant instant, int fraction_digits) {
  ASSERT(fraction_digits >= 0 && fraction_digits <= 9);
  const auto day = chrono::floor<chrono::days>(instant);
  const chrono::year_month_day date{day};
  const chrono::hh_mm_ss time{instant - day};
  std::string text = "0000-00-00T00:00:00.000000000";
  const int year = static_cast<int>(date.year());
  write_digits(text, 4, std::abs(year) % 10'000);
  write_digits(text, 7, static_cast<unsigned>(date.month()));
  write_digits(text, 10, static_cast<unsigned>(date.day()));
  write_digits(text, 13, time.hours().count());
  write_digits(text, 16, time.minutes().count());
  write_digits(text, 19, time.seconds().count());
  write_digits(text, 26, time.subseconds().count());
  text.resize(fraction_digits == 0 ? 19 : 20 + fraction_digits);
  // A due time or a window's bound can lie just outside the calendar.
  if (year < 0) text.insert(0, "-");
  if (year > 9999) text.insert(0, fmt::format("+{}", year / 10'000));
  text += 'Z';
  return text;
}

}  // namespace flowsim
