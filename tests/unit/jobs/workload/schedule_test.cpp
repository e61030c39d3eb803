#include "jobs/workload/schedule.hpp"

#include <array>
#include <vector>

#include "base/text.hpp"
#include "base/zone.hpp"
#include "data/yaml/tree.hpp"
#include "support/check.hpp"
#include "support/property.hpp"

namespace flowsim::workload {
namespace {

using namespace std::chrono_literals;

Instant instant_of(std::string_view text) { return parse_instant(text).value(); }

Schedule read_schedule(const std::string& policy, Diagnostics& faults) {
  const auto tree =
      test::must(yaml::Tree::parse(SourceFile::make("f", policy), yaml::MergeKeys::Apply));
  return Schedule::read(yaml::Field{&tree.root(), "policy", faults});
}

std::string cron_policy(const std::string& expression, const std::string& zone = "UTC") {
  return "{Cron: {expression: '" + expression + "', timezone: " + zone + "}}";
}

/// The boundaries of the windows in a range, which have to tile.
std::vector<Instant> boundaries(const std::string& policy, Instant from, Instant to) {
  Diagnostics faults;
  const Schedule schedule = read_schedule(policy, faults);
  REQUIRE(faults.empty());
  std::vector<Instant> found;
  test::must(schedule.for_each_window(from, to, [&](const Window& window) -> Status {
    if (found.empty()) found.push_back(window.start);
    if (found.back() != window.start || window.end <= window.start)
      return error("not-tiled", {}, format_instant(window.start));
    found.push_back(window.end);
    return {};
  }));
  return found;
}

/// As `MM-DDTHH:MM` in UTC.
std::string planned(const std::string& policy, std::string_view from, std::string_view to) {
  std::vector<std::string> times;
  for (const Instant time : boundaries(policy, instant_of(from), instant_of(to)))
    times.push_back(format_instant(time).substr(5, 11));
  return join(times, " ");
}

std::string policy_fault(const std::string& policy) {
  Diagnostics faults;
  CHECK(read_schedule(policy, faults).is_manual());
  if (faults.empty()) return "no fault";
  CHECK_FALSE(faults.all().front().hint.empty());
  return test::place_and_code(faults.all().front());
}

TEST_CASE("cron reads names, ranges, steps, lists and nicknames") {
  CHECK(planned(cron_policy("10-30/10,55 6 * * *"), "2025-05-01", "2025-05-02") ==
        "05-01T06:10 05-01T06:20 05-01T06:30 05-01T06:55");
  CHECK(planned(cron_policy(" 0  18/3 * * * "), "2025-05-01", "2025-05-02") ==
        "05-01T18:00 05-01T21:00");
  CHECK(planned(cron_policy("0 0 * * FRI-sun"), "2025-05-01", "2025-05-09") ==
        "05-02T00:00 05-03T00:00 05-04T00:00 05-09T00:00");
  CHECK(planned(cron_policy("0 0 31 feb-Jul *"), "2025-01-01", "2026-01-01") ==
        "03-31T00:00 05-31T00:00 07-31T00:00");
  CHECK(planned(cron_policy("@weekly"), "2025-05-01", "2025-05-12") == "05-04T00:00 05-11T00:00");
  CHECK(planned(cron_policy("@monthly"), "2025-05-01", "2025-06-01") == "05-01T00:00 06-01T00:00");
}

TEST_CASE("either day field may match, unless one starts with a star") {
  CHECK(planned(cron_policy("0 0 7 * mon"), "2025-05-01", "2025-05-13") ==
        "05-05T00:00 05-07T00:00 05-12T00:00");
  CHECK(planned(cron_policy("0 0 */2 * mon"), "2025-05-01", "2025-05-31") ==
        "05-05T00:00 05-19T00:00");
  const std::vector<Instant> leap_sundays{instant_of("2088-02-29"), instant_of("2128-02-29")};
  CHECK(boundaries(cron_policy("0 0 29 2 */7"), instant_of("2070-01-01"),
                   instant_of("2130-01-01")) == leap_sundays);
}

TEST_CASE("a skipped time fires at the jump, and a repeated one in its first pass") {
  CHECK(planned(cron_policy("@daily", "America/Sao_Paulo"), "2018-11-03", "2018-11-06") ==
        "11-03T03:00 11-04T03:00 11-05T02:00");
  CHECK(planned(cron_policy("15 2 * * *", "Australia/Lord_Howe"), "2025-10-03", "2025-10-06") ==
        "10-03T15:45 10-04T15:30 10-05T15:15");
  CHECK(planned(cron_policy("45 1 * * *", "Australia/Lord_Howe"), "2025-04-04", "2025-04-07") ==
        "04-04T14:45 04-05T14:45 04-06T15:15");
}

TEST_CASE("wildcards, and any expression across a large change, follow the clock") {
  CHECK(planned(cron_policy("*/30 2 * * *", "Europe/Paris"), "2025-10-26", "2025-10-27") ==
        "10-26T00:00 10-26T00:30 10-26T01:00 10-26T01:30");
  CHECK(planned(cron_policy("0 12 * * *", "Pacific/Apia"), "2011-12-29", "2011-12-31") ==
        "12-29T22:00 12-30T22:00");
  CHECK(
      planned(cron_policy("* 2 25-31 3 */7", "Europe/Paris"), "2000-01-01", "2400-01-01").empty());
}

TEST_CASE("intervals count from their anchor in both directions") {
  CHECK(planned("{Interval: {every: 7h, anchor: 2025-05-02}}", "2025-05-01", "2025-05-02T07:00") ==
        "05-01T03:00 05-01T10:00 05-01T17:00 05-02T00:00 05-02T07:00");
  CHECK(planned("{Interval: {every: 7d}}", "1969-12-20", "1970-01-09") ==
        "12-25T00:00 01-01T00:00 01-08T00:00");
}

TEST_CASE("schedules reach both ends of time") {
  CHECK(boundaries(cron_policy("@yearly"), kFirstInstant, kLastInstant).size() == 10'000);
  CHECK(boundaries("{Interval: {every: 9000years}}", kFirstInstant, kLastInstant).empty());
}

TEST_CASE("a bad policy is a located error") {
  for (const char* expression :
       {"", "* * * *", "0 * * * * *", "60 * * * *", "-1 * * * *", "0 0 0 * *", "0 0 * * 8",
        "*/0 * * * *", "*/90 * * * *", "5-1 * * * *", "1, * * * *", "1- * * * *", "0 0 L * *",
        "0 0 * mon *", "@reboot", "0 0 30 2 *", "0 0 31 4,6 */2", "99999999999 * * * *"}) {
    INFO(expression);
    CHECK(policy_fault(cron_policy(expression)) == "f:1:21: bad-cron");
  }
  CHECK(policy_fault(cron_policy("@daily", "Mars/Gale")) == "f:1:41: unknown-zone");
  CHECK(policy_fault("{Interval: {every: 0s}}") == "f:1:20: bad-value");
  CHECK(policy_fault("Cron") == "f:1:1: bad-value");
  CHECK(policy_fault("{Cron: null}") != "no fault");
  CHECK(policy_fault("Manual") == "no fault");
}

/// Cron as its daemon works: it wakes each minute, and looks at the clock.
std::vector<Instant> watch_the_clock(const Zone& zone, int minute, std::optional<int> hour,
                                     Instant from, Instant to) {
  const auto matches = [&](Instant wall) {
    const auto minutes = wall.time_since_epoch() / 1min;
    return minutes % 60 == minute && (!hour || minutes / 60 % 24 == *hour);
  };
  std::vector<Instant> fired;
  Instant handled = zone.wall_at(from - 4h);
  for (Instant now = from - 4h; now <= to; now += 1min) {
    bool is_due = !hour && matches(zone.wall_at(now));
    while (hour && handled < zone.wall_at(now)) is_due |= matches(handled += 1min);
    if (is_due && now >= from) fired.push_back(now);
  }
  if (fired.size() == 1) fired.clear();
  return fired;
}

TEST_CASE("windows tile time across clock changes, wherever the range starts") {
  const std::array<std::pair<const char*, const char*>, 10> changes{{
      {"America/New_York", "2025-03-09T07:00"},
      {"America/New_York", "2025-11-02T06:00"},
      {"Australia/Lord_Howe", "2025-04-05T15:00"},
      {"Australia/Lord_Howe", "2025-10-04T15:30"},
      {"America/Sao_Paulo", "2018-11-04T03:00"},
      {"America/Sao_Paulo", "2018-02-18T02:00"},
      {"America/Havana", "2024-11-03T05:00"},
      {"Antarctica/Troll", "2025-03-30T01:00"},
      {"Antarctica/Troll", "2025-10-26T01:00"},
      {"Asia/Kathmandu", "1985-12-31T18:30"},
  }};
  const auto below = [](int end) { return *rc::gen::resize(100, rc::gen::inRange(0, end)); };
  test::check_property(
      [&] {
        const auto [name, when] = changes.at(below(changes.size()));
        const Zone zone = test::must(Zone::named(name));
        const int minute = 15 * below(4);
        const auto hour = below(4) == 0 ? std::nullopt : std::optional{(23 + below(5)) % 24};
        const std::string policy = cron_policy(
            std::to_string(minute) + " " + (hour ? std::to_string(*hour) : "*") + " * * *", name);
        const Instant change = instant_of(when);
        const Instant to = change + 50h;
        for (const Instant from : {change - 30h, change + 15min * (below(17) - 8)})
          RC_ASSERT(boundaries(policy, from, to) == watch_the_clock(zone, minute, hour, from, to));
      },
      300);
}

}  // namespace
}  // namespace flowsim::workload
