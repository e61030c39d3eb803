#include "jobs/test/fuzz/scalars.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <string>
#include <string_view>
#include <utility>

#include "base/bytes.hpp"
#include "base/text.hpp"
#include "data/doc/json_writer.hpp"
#include "jobs/test/fuzz/values.hpp"

namespace flowsim::testing {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();
/// A longer `minLength` is taken for one that cannot be met.
constexpr std::size_t kLongestString = 100'000;

/// The numbers allowed. The ends may be excluded, which validation sees to.
struct Interval {
  double least = -kInfinity;
  double most = kInfinity;
  double step = 0;

  double on_step(double number) const {
    // Rounding undoes the error of the product, as in 3 * 0.1.
    return step > 0 ? std::round(std::round(number / step) * step * 1e9) / 1e9 : number;
  }
};

Interval interval_of(const Demands& demands) {
  Interval interval;
  for (const schema::NumberRules* rules : demands.numbers()) {
    for (const auto* bound : {&rules->minimum, &rules->exclusive_minimum}) {
      if (*bound) interval.least = std::max(interval.least, bound->root().to_double());
    }
    for (const auto* bound : {&rules->maximum, &rules->exclusive_maximum}) {
      if (*bound) interval.most = std::min(interval.most, bound->root().to_double());
    }
    if (!rules->multiple_of) continue;
    const double step = rules->multiple_of.root().to_double();
    interval.step = interval.step > 0 && interval.step != step ? interval.step * step : step;
  }
  return interval;
}

/// a, b, …, z, ba, bb and so on.
std::string letters(std::uint64_t index) {
  std::string text;
  do {
    text.insert(text.begin(), static_cast<char>('a' + index % 26));
    index /= 26;
  } while (index > 0);
  return text;
}

/// `{0}` is some letters and `{1}` a number from 1.
constexpr auto kFormatPatterns = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"duration", "PT{1}M"},
    {"email", "{0}@example.com"},
    {"hostname", "{0}.example.com"},
    {"integer", "{1}"},
    {"ipv4", "192.0.2.{1}"},
    {"ipv6", "2001:db8::{1:x}"},
    {"iri", "https://example.com/{0}"},
    {"json-pointer", "/{0}"},
    {"macaddr", "00:00:5e:00:53:{1:02x}"},
    {"macaddr8", "00:00:5e:ef:10:00:00:{1:02x}"},
    {"number", "{1}"},
    {"relative-json-pointer", "0/{0}"},
    {"sha256", "sha256:{1:064x}"},
    {"uri", "https://example.com/{0}"},
    {"uuid", "00000000-0000-4000-8000-{1:012x}"},
});

/// Empty if the format is not one of time.
std::string time_text(std::string_view format, Instant at) {
  std::string whole = format_instant(std::chrono::floor<std::chrono::seconds>(at));
  if (format == "date") return whole.substr(0, whole.find('T'));
  if (format == "time") return whole.substr(whole.find('T') + 1);
  return format == "date-time" ? whole : "";
}

std::string_view format_name(const schema::StringRules& rules) {
  return rules.format ? rules.format->name : "";
}

Instant shifted(Instant now, std::int64_t seconds) {
  return std::clamp(now + std::chrono::seconds{seconds}, kFirstInstant, kLastInstant);
}

}  // namespace

doc::Document pooled_number(const Demands& demands, std::uint64_t index) {
  const Interval interval = interval_of(demands);
  const double step = std::max(interval.step, 1.0);
  const double offset = static_cast<double>(index) * step;
  double number = step + offset;
  if (interval.least > step) number = std::ceil(interval.least / step) * step + offset;
  if (number > interval.most) number = std::floor(interval.most / step) * step - offset;
  return number_value(interval.on_step(number));
}

doc::Document edgy_number(const Demands& demands, bool may_have_fraction, Random& random) {
  static constexpr std::array kWhole{0.0, 0.0, 1.0, -1.0, 2.0, 10.0, 100.0, -250.0, 999'999.0};
  static constexpr std::array kFractions{19.99, 19.99, 0.1, 0.5, 4.35, 0.07, -0.01, -2.5, 1234.567};
  const Interval interval = interval_of(demands);
  const bool has_fraction = may_have_fraction && one_in(2, random);
  double number = has_fraction ? any_of_list(kFractions, random) : any_of_list(kWhole, random);
  if (one_in(3, random)) {
    number =
        static_cast<double>(random.below(has_fraction ? 100'000 : 1000)) / (has_fraction ? 100 : 1);
  }

  const double bound = one_in(2, random) ? interval.least : interval.most;
  const bool is_outside = number < interval.least || number > interval.most;
  if (std::isfinite(bound) && (is_outside || one_in(4, random))) {
    // At the bound, or inside it by as much as the number was big.
    const double width = interval.most - interval.least;
    double inward = one_in(2, random) ? 0 : std::abs(number);
    if (inward >= width) inward = width * static_cast<double>(random.below(100)) / 100;
    if (inward > 0) {
      number = bound == interval.least ? bound + inward : bound - inward;
      number = std::abs(number) < 1e9 ? std::round(number * 1e6) / 1e6 : number;
    } else {
      number = bound;
    }
  }
  // The largest 64-bit integer rounds up as a double, to one that is not.
  number = std::clamp(interval.on_step(number), -0x1p62, 0x1p62);
  return number_value(may_have_fraction ? number : std::round(number));
}

doc::Document pooled_string(const Demands& demands, std::uint64_t index, Instant now) {
  const schema::StringRules rules = demands.string();
  const std::string_view format = format_name(rules);
  const auto back = static_cast<std::int64_t>(index) * (format == "date" ? 86'400 : 1);
  if (const std::string time = time_text(format, shifted(now, -back)); !time.empty()) {
    return string_value(time);
  }
  for (const auto& [name, pattern] : kFormatPatterns) {
    if (name == format)
      return string_value(fmt::format(fmt::runtime(pattern), letters(index), index + 1));
  }
  std::string text = letters(index);
  // Padding goes in front with the letter for zero, so that the values stay distinct.
  const std::size_t least = std::min(rules.length.least, kLongestString);
  if (text.size() < least) text.insert(0, least - text.size(), 'a');
  return string_value(demands.is_base64() ? encode_base64(text) : text);
}

doc::Document edgy_string(const Demands& demands, Instant now, Random& random) {
  static constexpr std::array<std::int64_t, 9> kSecondsOff{0, 0, 0, 0, -1, 1, -60, -3600, -86'400};
  static constexpr auto kTexts = std::to_array<std::string_view>(
      {"", "", "", " ", "A", "a b", "0", "12", "it's", "100%", "a_b", "né", "a,b", "Aa"});
  const schema::StringRules rules = demands.string();
  const std::string_view format = format_name(rules);
  const Instant near = shifted(now, any_of_list(kSecondsOff, random));
  if (const std::string time = time_text(format, near); !time.empty()) return string_value(time);

  if (format == "integer" || format == "number") {
    const std::string& bound = one_in(2, random) ? rules.minimum : rules.maximum;
    if (!bound.empty()) return string_value(bound);
    return string_value(doc::to_json(edgy_number(demands, format == "number", random).root()));
  }
  if (!format.empty() || demands.is_base64()) return pooled_string(demands, random.below(50), now);
  if (rules.length.most <= 1000 && one_in(4, random)) {
    return string_value(std::string(rules.length.most, 'z'));
  }
  return string_value(any_of_list(kTexts, random));
}

}  // namespace flowsim::testing
