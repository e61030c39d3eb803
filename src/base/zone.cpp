#include "base/zone.hpp"

#include <absl/time/civil_time.h>
#include <absl/time/time.h>
#include <fmt/core.h>

#include <algorithm>

#include "base/os.hpp"
#include "base/paths.hpp"
#include "base/text.hpp"

namespace flowsim {
namespace {

/// Abseil would also open a path, or `localtime`, which differs from machine to machine. Every name
/// in the database starts with a capital.
bool is_zone_name(const std::string& name) {
  const auto is_capital = [](char c) { return c >= 'A' && c <= 'Z'; };
  const auto is_allowed = [](char c) {
    return is_letter(c) || is_digit(c) || c == '/' || c == '_' || c == '-' || c == '+';
  };
  return !name.empty() && is_capital(name.front()) &&
         std::all_of(name.begin(), name.end(), is_allowed);
}

/// The system's rules come first, since it keeps them up to date. The tarball has a copy for a
/// system that has none.
bool load_zone(const std::string& name, absl::TimeZone& zone) {
  if (absl::LoadTimeZone(name, &zone)) return true;
  const std::string programs = folder_of(follow_links(os::own_program()));
  return absl::LoadTimeZone(join_path(programs, "../share/flowsim/zoneinfo/" + name), &zone);
}

absl::Time to_abseil(Instant instant) {
  return absl::FromUnixSeconds(
      std::chrono::floor<std::chrono::seconds>(instant).time_since_epoch().count());
}

Instant from_abseil(absl::Time time) {
  return std::chrono::sys_seconds{std::chrono::seconds{absl::ToUnixSeconds(time)}};
}

}  // namespace

struct Zone::Rules {
  absl::TimeZone zone;
};

Result<Zone> Zone::named(const std::string& name) {
  Zone zone;
  if (name == "UTC") return zone;
  Rules rules;
  if (!is_zone_name(name) || !load_zone(name, rules.zone)) {
    return error("unknown-zone", {}, fmt::format("unknown time zone `{}`", printable_line(name)))
        .with_hint("use a name from the tzdata package, such as `Europe/Paris` or `UTC`");
  }
  zone.rules_ = std::make_shared<const Rules>(rules);
  return zone;
}

Instant Zone::wall_at(Instant instant) const {
  if (!rules_) return instant;
  return instant + std::chrono::seconds{rules_->zone.At(to_abseil(instant)).offset};
}

Instant Zone::first_reaching(Instant wall) const {
  if (!rules_) return wall;
  const auto second = std::chrono::floor<std::chrono::seconds>(wall);
  const auto found = rules_->zone.At(absl::CivilSecond{} + second.time_since_epoch().count());
  // `trans` is the moment of the jump. For a time that comes twice, `pre` is the first of the two.
  if (found.kind == absl::TimeZone::TimeInfo::SKIPPED) return from_abseil(found.trans);
  return from_abseil(found.pre) + (wall - second);
}

bool Zone::keeps_whole_hours() const {
  if (!rules_) return true;
  const absl::TimeZone& zone = rules_->zone;
  absl::TimeZone::CivilTransition change;
  // Walk from 1970 through each change of offset, until one is not a whole hour or none is left.
  absl::Time at = absl::UnixEpoch();
  while (zone.At(at).offset % 3600 == 0) {
    if (!zone.NextTransition(at, &change)) return true;
    const absl::Time next = zone.At(change.to).trans;
    if (next <= at) return true;
    at = next;
  }
  return false;
}

}  // namespace flowsim
