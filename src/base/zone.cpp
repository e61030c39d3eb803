#include "base/zone.hpp"

#include <cctz/civil_time.h>
#include <cctz/time_zone.h>
#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"

namespace flowsim {
namespace {

/// cctz would also open a path, or `localtime`, which differs from machine to machine. Every name
/// in the database starts with a capital.
bool is_zone_name(const std::string& name) {
  const auto is_capital = [](char c) { return c >= 'A' && c <= 'Z'; };
  const auto is_allowed = [](char c) {
    return is_letter(c) || is_digit(c) || c == '/' || c == '_' || c == '-' || c == '+';
  };
  return !name.empty() && is_capital(name.front()) &&
         std::all_of(name.begin(), name.end(), is_allowed);
}

}  // namespace

struct Zone::Rules {
  cctz::time_zone zone;
};

Result<Zone> Zone::named(const std::string& name) {
  Zone zone;
  if (name == "UTC") return zone;
  Rules rules;
  if (!is_zone_name(name) || !cctz::load_time_zone(name, &rules.zone)) {
    return error("unknown-zone", {}, fmt::format("unknown time zone `{}`", printable_line(name)))
        .with_hint("use a name from the tzdata package, such as `Europe/Paris` or `UTC`");
  }
  zone.rules_ = std::make_shared<const Rules>(rules);
  return zone;
}

Instant Zone::wall_at(Instant instant) const {
  if (!rules_) return instant;
  const auto second = std::chrono::floor<std::chrono::seconds>(instant);
  return instant + std::chrono::seconds{rules_->zone.lookup(second).offset};
}

Instant Zone::first_reaching(Instant wall) const {
  if (!rules_) return wall;
  const auto second = std::chrono::floor<std::chrono::seconds>(wall);
  const auto found = rules_->zone.lookup(cctz::civil_second{} + second.time_since_epoch().count());
  // `trans` is the moment of the jump. For a time that comes twice, `pre` is the first of the two.
  if (found.kind == cctz::time_zone::civil_lookup::SKIPPED) return found.trans;
  return found.pre + (wall - second);
}

bool Zone::keeps_whole_hours() const {
  if (!rules_) return true;
  const cctz::time_zone& zone = rules_->zone;
  cctz::time_zone::civil_transition change;
  // Walk from 1970 through each change of offset, until one is not a whole hour or none is left.
  std::chrono::sys_seconds at{};
  while (zone.lookup(at).offset % 3600 == 0) {
    if (!zone.next_transition(at, &change)) return true;
    const std::chrono::sys_seconds next = zone.lookup(change.to).trans;
    if (next <= at) return true;
    at = next;
  }
  return false;
}

}  // namespace flowsim
