#include "jobs/workload/schedule.hpp"

#include <functional>
#include <optional>
#include <utility>

#include "base/assert.hpp"
#include "base/zone.hpp"
#include "jobs/workload/cron.hpp"

namespace flowsim::workload {
namespace {

/// The text of `field` as `parse` reads it, with any fault reported at the field.
template <typename T, typename Text>
std::optional<T> parse_policy_text(const yaml::Field& field, Result<T> (*parse)(Text)) {
  const auto text = field.string();
  if (!text) return std::nullopt;
  Result<T> parsed = parse(*text).at(field.where());
  if (parsed) return std::move(parsed).take();
  field.report(std::move(parsed.error()));
  return std::nullopt;
}

NextBoundary read_cron_policy(const yaml::Field& policy) {
  if (!policy.object({"expression", "timezone"})) return {};
  const auto cron = parse_policy_text(policy.required("expression"), Cron::parse);
  const auto zone = parse_policy_text(policy.optional("timezone").or_null(), Zone::named);
  if (!cron) return {};
  return [cron = *cron, zone = zone.value_or(Zone{})](Instant after, Instant limit) {
    return cron.next(zone, after, limit);
  };
}

NextBoundary read_interval_policy(const yaml::Field& policy) {
  if (!policy.object({"every", "anchor"})) return {};
  const yaml::Field length = policy.required("every");
  const auto every = length.duration();
  const Instant anchor = policy.optional("anchor").or_null().instant().value_or(Instant{});
  if (!every) return {};
  if (*every <= Duration{}) {
    length.report(error("bad-value", length.where(), "an interval cannot be empty")
                      .with_hint("give the length of a window, such as 1h"));
    return {};
  }
  return [every = *every, anchor](Instant after, Instant limit) {
    // The remainder is negative before the anchor, so it is brought back into [0, every).
    const Duration into_window = ((after - anchor) % every + every) % every;
    const Instant boundary = after - into_window + every;
    return boundary <= limit ? std::optional{boundary} : std::nullopt;
  };
}

NextBoundary read_policy(const yaml::Field& policy) {
  if (!policy) return {};
  if (policy.node()->is_object()) {
    const auto [kind, settings] = policy.variant({"Cron", "Interval"});
    return kind == "Cron" ? read_cron_policy(settings) : read_interval_policy(settings);
  }
  if (!policy.node()->is_string() || policy.string() != "Manual") {
    policy.report(error("bad-value", policy.where(), "this is not a scheduling policy")
                      .with_hint("use Manual, {Cron: {expression: \"0 0 * * *\", timezone: UTC}} "
                                 "or {Interval: {every: 1h}}"));
  }
  return {};
}

}  // namespace

Schedule Schedule::read(const yaml::Field& policy) {
  const std::size_t errors_before = policy.error_count();
  NextBoundary next = read_policy(policy.or_null());
  Schedule schedule;
  if (policy.error_count() == errors_before) schedule.next_ = std::move(next);
  return schedule;
}

Status Schedule::for_each_window(Instant from, Instant to,
                                 FunctionRef<Status(const Window&)> visit) const {
  if (is_manual()) return {};
  // A boundary exactly at `from` counts, so the search starts just before it.
  std::optional<Instant> start = next_(from - Duration{1}, to);
  while (start) {
    const std::optional<Instant> end = next_(*start, to);
    if (!end) break;
    ASSERT(*start < *end);
    TRY(visit(Window{*start, *end}));
    start = end;
  }
  return {};
}

}  // namespace flowsim::workload
