#include "base/time.hpp"

#include "support/check.hpp"
#include "support/property.hpp"

namespace flowsim {
namespace {

using namespace std::chrono_literals;

std::string spell(std::optional<Instant> instant) {
  return instant ? format_instant(*instant) : "refused";
}

TEST_CASE("durations sum their terms") {
  for (const auto& [text, wanted] : std::map<std::string, Duration>{{"0", 0s},
                                                                    {"90m", 90min},
                                                                    {"1h30m", 90min},
                                                                    {"2 days 4h", 52h},
                                                                    {"1.5h", 90min},
                                                                    {" 1 w ", 168h},
                                                                    {"1M", 2'630'016s},
                                                                    {"1y", 31'557'600s},
                                                                    {"7µs", 7us},
                                                                    {"0.25s", 250ms},
                                                                    {"600ns 600ns", 1us},
                                                                    {"10000y", 315'576'000'000s}}) {
    CHECK(test::must(parse_duration(text)) == wanted);
  }
}

TEST_CASE("what is not a duration is refused") {
  for (const std::string text : {"", " ", "5", "00", "-1s", "+1s", "1H", "h", ".5h", "1.h", "1.5ns",
                                 "1h 5", "1h,5m", "10001y", "18446744073709551616s"}) {
    INFO(text);
    CHECK(test::fault_of(parse_duration(text)) == "bad-duration");
  }
}

TEST_CASE("the parts of a duration add up") {
  test::check_property([] {
    const Duration duration{*rc::gen::inRange<std::int64_t>(0, std::int64_t{1} << 58)};
    const std::string text =
        std::to_string(duration / 1h) + "h" + std::to_string((duration % 1h).count()) + "us";
    RC_ASSERT(*parse_duration(text) == duration);
  });
}

TEST_CASE("instants take every documented spelling") {
  for (const auto& [text, wanted] : std::map<std::string, std::string>{
           {"2024-06-01", "2024-06-01T00:00:00Z"},
           {"2024-06-01 10:00", "2024-06-01T10:00:00Z"},
           {"2024-06-01t10:00:00.1234569z", "2024-06-01T10:00:00.123456Z"},
           {"2024-03-01T00:30:00+01:00", "2024-02-29T23:30:00Z"},
           {"2024-06-01T10:00:00-0530", "2024-06-01T15:30:00Z"},
           {"2016-12-31T23:59:60Z", "2017-01-01T00:00:00Z"},
           {"1717236000", "2024-06-01T10:00:00Z"},
           {"1717236000.25", "2024-06-01T10:00:00.250000Z"},
           {"99999999999", "5138-11-16T09:46:39Z"},
           {"100000000000", "1973-03-03T09:46:40Z"},
           {"100000000000000", "1973-03-03T09:46:40Z"},
           {"-0.5", "1969-12-31T23:59:59.500000Z"}}) {
    CHECK(spell(parse_instant(text)) == wanted);
  }
  for (const std::string text :
       {"", "2023-02-29", "2024-00-01", "2024-6-1", "2024-06-01T", "2024-06-01T24:00",
        "2024-06-01T10:00:00.", "2024-06-01T10:00:00Zx", "0000-01-01T00:00:00+01:00", "nan", "inf",
        "1e30", "9223372036854775807"}) {
    CHECK(spell(parse_instant(text)) == "refused");
  }
}

TEST_CASE("an instant is read alike whatever was read before it") {
  const std::map<std::string, std::string> spellings{
      {"2024-06-01", "2024-06-01T00:00:00Z"},
      {"2024-06-01T10:00", "2024-06-01T10:00:00Z"},
      {"2024-06-01T10:00:07+01", "2024-06-01T09:00:07Z"},
      {"2024-06-01T10:01:07Z", "2024-06-01T10:01:07Z"},
      {"2024-06-01T10:00:61Z", "refused"},
      {"2024-06-01T10:60:07Z", "refused"},
      {"2024-06-01T10:0", "refused"},
      {"1717236000000000", "2024-06-01T10:00:00Z"}};
  for (const auto& [first, wanted_first] : spellings) {
    for (const auto& [second, wanted_second] : spellings) {
      CHECK(spell(parse_instant(first)) == wanted_first);
      CHECK(spell(parse_instant(second)) == wanted_second);
    }
  }
}

TEST_CASE("RFC 3339 takes none of the loose spellings") {
  CHECK(spell(parse_rfc3339("2024-06-01T10:00:00+02:00")) == "2024-06-01T08:00:00Z");
  for (const std::string text :
       {"2024-06-01", "2024-06-01 10:00:00Z", "2024-06-01T10:00Z", "2024-06-01T10:00:00",
        "2024-06-01T10:00:00+0200", "2024-06-01T10:00:00+02"}) {
    CHECK(spell(parse_rfc3339(text)) == "refused");
  }
}

TEST_CASE("an instant is written exactly, and reads back") {
  CHECK(format_instant(kFirstInstant) == "0000-01-01T00:00:00Z");
  CHECK(format_instant(kLastInstant, 3) == "9999-12-31T23:59:59.999Z");
  CHECK(format_instant(kLastInstant + 1us, 9) == "+10000-01-01T00:00:00.000000000Z");
  test::check_property([] {
    const Instant instant = from_unix_micros(*rc::gen::resize(
        100, rc::gen::inRange(unix_micros(kFirstInstant), unix_micros(kLastInstant))));
    RC_ASSERT(parse_rfc3339(format_instant(instant)) == instant);
  });
}

}  // namespace
}  // namespace flowsim
