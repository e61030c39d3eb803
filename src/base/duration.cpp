#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "base/time.hpp"

namespace flowsim {
namespace {

/// 10,000 years of nanoseconds do not fit in 64 bits.
__extension__ using Nanos = __int128;

struct TimeUnit {
  /// Separated by spaces.
  std::string_view spellings;
  std::int64_t nanos;
};

constexpr std::int64_t kSecond = 1'000'000'000;
/// As in humantime, a year is 365.25 days and a month 30.44.
constexpr std::int64_t kYear = 31'557'600 * kSecond;
constexpr std::array<TimeUnit, 10> kTimeUnits{{
    {"ns nsec nanos", 1},
    {"us usec µs", 1'000},
    {"ms msec millis", 1'000'000},
    {"s sec secs second seconds", kSecond},
    {"m min mins minute minutes", 60 * kSecond},
    {"h hr hrs hour hours", 3'600 * kSecond},
    {"d day days", 86'400 * kSecond},
    {"w wk wks week weeks", 604'800 * kSecond},
    {"M month months", 2'630'016 * kSecond},
    {"y yr yrs year years", kYear},
}};

std::optional<std::int64_t> nanos_per(std::string_view spelling) {
  for (const TimeUnit& unit : kTimeUnits) {
    const auto spellings = split(unit.spellings, ' ');
    if (std::count(spellings.begin(), spellings.end(), spelling) > 0) return unit.nanos;
  }
  return std::nullopt;
}

/// Removes the characters that match from the front of `text`, and returns them.
template <typename Predicate>
std::string_view take_while(std::string_view& text, Predicate matches) {
  const auto length = std::find_if_not(text.begin(), text.end(), matches) - text.begin();
  const auto taken = text.substr(0, length);
  text.remove_prefix(length);
  return taken;
}

/// Takes one number and its unit off the front of `text`.
std::optional<Nanos> take_term(std::string_view& text) {
  const auto whole = parse_number<std::uint64_t>(take_while(text, is_digit));
  std::string_view fraction;
  if (text.starts_with('.')) {
    text.remove_prefix(1);
    // Any 18 digits fit in 64 bits, and later ones are worth less than a nanosecond.
    fraction = take_while(text, is_digit).substr(0, 18);
    if (fraction.empty()) return std::nullopt;
  }
  take_while(text, is_space);
  const auto unit =
      nanos_per(take_while(text, [](char c) { return !is_digit(c) && !is_space(c); }));
  take_while(text, is_space);
  if (!whole || !unit) return std::nullopt;
  const bool splits_a_nanosecond = *unit == 1 && !fraction.empty();
  if (splits_a_nanosecond) return std::nullopt;

  Nanos part = Nanos{*unit} * parse_number<std::uint64_t>(fraction).value_or(0);
  for (std::size_t digit = 0; digit < fraction.size(); ++digit) part /= 10;
  return Nanos{*unit} * *whole + part;
}

}  // namespace

Result<Duration> parse_duration(std::string_view text) {
  if (text == "0") return Duration{0};
  Nanos total = 0;
  std::string_view rest = trim(text);
  do {
    const auto term = take_term(rest);
    if (!term) {
      return error("bad-duration", {}, fmt::format("`{}` is not a duration", abbreviate(text)))
          .with_hint("write numbers with units, such as 45s, 90m, 1h30m or 7d");
    }
    total += *term;
    if (total > Nanos{kYear} * 10'000) {
      return error("bad-duration", {}, fmt::format("`{}` is too long", abbreviate(text)))
          .with_hint("a duration is at most 10,000 years");
    }
  } while (!rest.empty());
  return Duration{static_cast<std::int64_t>(total / 1000)};
}

}  // namespace flowsim
