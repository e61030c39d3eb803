#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/result.hpp"

namespace flowsim {

using Duration = std::chrono::microseconds;
/// UTC, within the years 0 to 9999.
using Instant = std::chrono::sys_time<Duration>;

constexpr Instant kFirstInstant{std::chrono::seconds{-62'167'219'200}};
constexpr Instant kLastInstant{std::chrono::seconds{253'402'300'800} - Duration{1}};

constexpr std::int64_t unix_micros(Instant instant) { return instant.time_since_epoch().count(); }
constexpr Instant from_unix_micros(std::int64_t micros) { return Instant{Duration{micros}}; }

/// The humantime grammar: `90m`, `1h30m`, `2 days 4h`, `1.5h`. At most 10,000 years, so adding
/// one to an instant cannot overflow. A failure has no location.
Result<Duration> parse_duration(std::string_view text);

/// A date and time as written, before any zone is chosen for it.
struct WrittenTime {
  /// The wall-clock reading, counted as if it were UTC.
  Instant wall;
  /// East of UTC, if the text gave `Z` or an offset.
  std::optional<Duration> offset;
};

/// RFC 3339, but also a space for `T`, no seconds, no offset, or a bare date.
std::optional<WrittenTime> parse_written_time(std::string_view text);
/// RFC 3339 exactly.
std::optional<Instant> parse_rfc3339(std::string_view text);
/// A written time, UTC if it has no offset, or a Unix time as `from_unix_number` reads it.
std::optional<Instant> parse_instant(std::string_view text);
/// Seconds, or milliseconds from 1e11 up, or microseconds from 1e14 up.
std::optional<Instant> from_unix_number(std::int64_t number);
std::optional<Instant> from_unix_number(double number);

/// The error for `text` that should have been an instant.
Diagnostic bad_instant(Location where, std::string_view text);

/// `2024-06-01T10:00:00Z`, with six fraction digits unless they are all zero.
std::string format_instant(Instant instant);
/// With exactly this many fraction digits, from 0 to 9.
std::string format_instant(Instant instant, int fraction_digits);

}  // namespace flowsim
