#include "base/time.hpp"

#include "fuzz/targets.hpp"
#include "jobs/workload/cron.hpp"

namespace flowsim::fuzz {

void try_duration(std::string_view bytes) {
  const auto duration = parse_duration(bytes);
  if (!duration) return require_sound(duration.error());
  require(*duration >= Duration{0} && *duration <= std::chrono::years{10'001},
          "a duration is within range");
}

void try_instant(std::string_view bytes) {
  const auto instant = parse_instant(bytes);
  if (const auto strict = parse_rfc3339(bytes)) {
    require(strict == instant, "RFC 3339 is one of the spellings");
  }
  if (!instant) return require_sound(bad_instant({}, bytes));
  require(*instant >= kFirstInstant && *instant <= kLastInstant, "an instant is within range");
  require(parse_rfc3339(format_instant(*instant)) == instant, "a printed instant reads back");
}

void try_cron(std::string_view bytes) {
  const auto cron = workload::Cron::parse(bytes);
  if (!cron) return require_sound(cron.error());
  // Its clocks change by half an hour, on the day after this start.
  static const Zone zone = Zone::named("Australia/Lord_Howe").take();
  Instant after = std::chrono::sys_days{std::chrono::year{2025} / 4 / 5};
  const Instant limit = after + std::chrono::days{3000};
  for (int firing = 0; firing < 20; ++firing) {
    const auto next = cron->next(zone, after, limit);
    if (!next) return;
    require(*next > after && *next <= limit, "a schedule moves forward");
    require(cron->next(zone, *next - Duration{1}, limit) == next,
            "a firing is found from anywhere");
    after = *next;
  }
}

}  // namespace flowsim::fuzz
