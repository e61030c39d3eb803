#include "data/schema/validate/formats.hpp"

#include <arpa/inet.h>

#include <algorithm>
#include <array>
#include <chrono>

#include "base/bytes.hpp"
#include "base/text.hpp"
#include "data/doc/stamp.hpp"
#include "data/schema/compile/uri.hpp"
#include "data/schema/validate/decimal.hpp"
#include "data/schema/validate/pattern.hpp"

namespace flowsim::schema {
namespace {

bool is_hex(char c) { return hex_digit_value(c) >= 0; }
bool is_alphanumeric(char c) { return is_letter(c) || is_digit(c); }
bool is_among(char c, std::string_view set) { return set.find(c) != std::string_view::npos; }

/// In `layout`, 9 stands for a digit and F for a hexadecimal digit.
bool fits_layout(std::string_view text, std::string_view layout) {
  return std::ranges::equal(text, layout, [](char c, char wanted) {
    if (wanted == '9') return is_digit(c);
    return wanted == 'F' ? is_hex(c) : c == wanted;
  });
}

int two_digits(std::string_view text, std::size_t at) {
  return (text[at] - '0') * 10 + (text[at + 1] - '0');
}

bool is_date(std::string_view text) {
  if (!fits_layout(text, "9999-99-99")) return false;
  const std::chrono::year year{two_digits(text, 0) * 100 + two_digits(text, 2)};
  return (year / two_digits(text, 5) / two_digits(text, 8)).ok();
}

/// Minutes after midnight.
std::optional<int> read_hours_and_minutes(std::string_view text) {
  if (!fits_layout(text, "99:99") || two_digits(text, 0) > 23 || two_digits(text, 3) > 59) {
    return std::nullopt;
  }
  return two_digits(text, 0) * 60 + two_digits(text, 3);
}

bool is_time(std::string_view text) {
  if (!fits_layout(text.substr(0, 8), "99:99:99")) return false;
  const auto local = read_hours_and_minutes(text.substr(0, 5));
  const int seconds = two_digits(text, 6);
  text.remove_prefix(8);
  if (text.size() > 1 && text[0] == '.' && is_digit(text[1])) {
    text.remove_prefix(1);
    while (!text.empty() && is_digit(text[0])) text.remove_prefix(1);
  }
  std::optional<int> offset;
  if (text == "Z" || text == "z") offset = 0;
  if (text.starts_with('+') || text.starts_with('-'))
    offset = read_hours_and_minutes(text.substr(1));
  if (!local || !offset) return false;
  // A leap second ends a day of UTC.
  const int utc = *local + (text[0] == '-' ? *offset : -*offset);
  return seconds < 60 || (seconds == 60 && (utc + 1) % (24 * 60) == 0);
}

bool is_date_time(std::string_view text) {
  return text.size() > 11 && is_among(text[10], "Tt") && is_date(text.substr(0, 10)) &&
         is_time(text.substr(11));
}

bool is_duration(std::string_view text) {
  static const auto grammar = Pattern::compile(
      "^P([0-9]+W|([0-9]+Y)?([0-9]+M)?([0-9]+D)?(T([0-9]+H)?([0-9]+M)?([0-9]+S)?)?)$");
  return text != "P" && !text.ends_with('T') && grammar->matches(text);
}

bool is_uuid(std::string_view text) {
  // Output is validated before its UUID is stamped.
  return fits_layout(text, "FFFFFFFF-FFFF-FFFF-FFFF-FFFFFFFFFFFF") || text == doc::kUuidPlaceholder;
}

/// Only parses the text: `inet_pton` looks nothing up.
bool is_address(int family, std::string_view text) {
  std::array<char, INET6_ADDRSTRLEN> terminated{};
  if (text.size() >= terminated.size() || is_among('\0', text)) return false;
  text.copy(terminated.data(), text.size());
  in6_addr parsed{};
  return inet_pton(family, terminated.data(), &parsed) == 1;
}

bool is_ipv4(std::string_view text) { return !text.starts_with('0') && is_address(AF_INET, text); }
bool is_ipv6(std::string_view text) { return is_address(AF_INET6, text); }

template <int Pairs>
bool is_mac_address(std::string_view text) {
  for (int pair = 0; pair < Pairs; ++pair) {
    if (pair > 0 && (text.starts_with(':') || text.starts_with('-'))) text.remove_prefix(1);
    if (!fits_layout(text.substr(0, 2), "FF")) return false;
    text.remove_prefix(2);
  }
  return text.empty();
}

bool is_label(std::string_view label) {
  const auto is_allowed = [](char c) {
    return is_alphanumeric(c) || c == '-' || static_cast<unsigned char>(c) >= 0x80;
  };
  return !label.empty() && count_code_points(label) <= 63 && !label.starts_with('-') &&
         !label.ends_with('-') && std::ranges::all_of(label, is_allowed);
}

/// Flow takes any character beyond ASCII, and refuses a number as the last label.
bool is_domain(std::string_view text) {
  if (count_code_points(text) > 253) return false;
  const auto labels = split(text, '.');
  return std::ranges::all_of(labels, is_label) && !std::ranges::all_of(labels.back(), is_digit);
}

bool is_hostname(std::string_view text) {
  if (text.ends_with('.')) text.remove_suffix(1);
  return is_domain(text);
}

bool is_email(std::string_view text) {
  static const auto mailbox = Pattern::compile(
      R"(^([\w!#$%&'*+/=?^`{|}~-]+(\.[\w!#$%&'*+/=?^`{|}~-]+)*|"([ !#-\[\]-~]|\\[ -~])*")$)");
  const std::size_t at = text.rfind('@');
  // A local part has at most 64 bytes. This also refuses text with no `@`, where `at` is npos.
  if (at > 64 || !mailbox->matches(text.substr(0, at))) return false;
  std::string_view domain = text.substr(at + 1);
  if (!domain.starts_with('[') || !domain.ends_with(']')) return is_domain(domain);
  domain = domain.substr(1, domain.size() - 2);
  return domain.starts_with("IPv6:") ? is_ipv6(domain.substr(5)) : is_address(AF_INET, domain);
}

/// Whether `text` has only unreserved characters, sub-delimiters, escapes and `extra`.
bool is_uri_text(std::string_view text, std::string_view extra, bool international) {
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    const bool is_plain =
        is_alphanumeric(c) || is_among(c, "-._~!$&'()*+,;=") || is_among(c, extra);
    const bool is_wide = international && static_cast<unsigned char>(c) >= 0x80;
    if (!is_plain && !is_wide && !fits_layout(text.substr(i, 3), "%FF")) return false;
  }
  return true;
}

bool is_authority(std::string_view text, bool international) {
  if (const std::size_t at = text.find('@'); at != std::string_view::npos) {
    if (!is_uri_text(text.substr(0, at), ":", international)) return false;
    text.remove_prefix(at + 1);
  }
  if (const std::size_t last = text.find_last_not_of("0123456789");
      last != std::string_view::npos && text[last] == ':') {
    text = text.substr(0, last);
  }
  if (!text.starts_with('[') || !text.ends_with(']')) return is_uri_text(text, "", international);
  static const auto future = Pattern::compile(R"(^\[[vV][0-9a-fA-F]+\.[!$&-.0-;=A-Z_a-z~]+\]$)");
  return is_ipv6(text.substr(1, text.size() - 2)) || future->matches(text);
}

bool is_scheme(std::string_view text) {
  const auto is_allowed = [](char c) { return is_alphanumeric(c) || is_among(c, "+-."); };
  return !text.empty() && is_letter(text[0]) && std::ranges::all_of(text, is_allowed);
}

template <bool International, bool MayBeRelative>
bool is_uri(std::string_view text) {
  const UriParts parts = UriParts::of(text);
  return (parts.scheme ? is_scheme(*parts.scheme) : MayBeRelative) &&
         is_authority(parts.authority.value_or(""), International) &&
         is_uri_text(parts.path, ":@/", International) &&
         is_uri_text(parts.query.value_or(""), ":@/?", International) &&
         is_uri_text(parts.fragment.value_or(""), ":@/?", International);
}

bool is_uri_template(std::string_view text) {
  static const auto grammar = [] {
    // Narrower than RFC 6570, as in Flow: no upper case in names or escapes, and no dot in names.
    const std::string variable = R"(([0-9a-z_]|%[0-9a-f]{2})+(:[1-9][0-9]{0,3}|\*)?)";
    return Pattern::compile(R"(^([^\x00- "'%<>\\^`{|}\x7F]|%[0-9a-f]{2}|\{[+#./;?&=,!@|]?)" +
                            variable + "(," + variable + R"()*\})*$)");
  }();
  return grammar->matches(text);
}

bool is_json_pointer(std::string_view text) {
  static const auto grammar = Pattern::compile("^(/([^~]|~[01])*)?$");
  return grammar->matches(text);
}

bool is_relative_json_pointer(std::string_view text) {
  const std::size_t digits = std::min(text.find_first_not_of("0123456789"), text.size());
  if (digits == 0 || (digits > 1 && text[0] == '0')) return false;
  return text.substr(digits) == "#" || is_json_pointer(text.substr(digits));
}

bool is_regex(std::string_view text) { return static_cast<bool>(Pattern::compile(text)); }

bool is_integer_text(std::string_view text) {
  const auto number = Decimal::parse(text);
  return number && number->is_integer();
}

bool is_number_text(std::string_view text) {
  return Decimal::parse(text) || text == "NaN" || text == "Infinity" || text == "-Infinity";
}

bool is_digest(std::string_view text) {
  return text.size() == 71 && text.starts_with("sha256:") &&
         std::ranges::all_of(text.substr(7), is_hex);
}

bool is_never(std::string_view /*text*/) { return false; }

constexpr std::array kFormats{
    Format{"date", is_date, "such as 2024-06-01"},
    Format{"date-time", is_date_time, "such as 2024-06-01T10:00:00Z"},
    Format{"duration", is_duration, "such as P1DT12H"},
    Format{"email", is_email, "such as sales@example.com"},
    Format{"hostname", is_hostname, "such as example.com"},
    Format{"idn-email", is_never, "which Flow never accepts"},
    Format{"idn-hostname", is_never, "which Flow never accepts"},
    Format{"integer", is_integer_text, "such as \"-12\""},
    Format{"ipv4", is_ipv4, "such as 192.0.2.1"},
    Format{"ipv6", is_ipv6, "such as 2001:db8::1"},
    Format{"iri", is_uri<true, false>, "such as https://example.com/café"},
    Format{"iri-reference", is_uri<true, true>, "such as ../café"},
    Format{"json-pointer", is_json_pointer, "such as /lines/0"},
    Format{"macaddr", is_mac_address<6>, "six hexadecimal pairs"},
    Format{"macaddr8", is_mac_address<8>, "eight hexadecimal pairs"},
    Format{"number", is_number_text, "such as \"2.5\""},
    Format{"regex", is_regex, "in Rust's syntax"},
    Format{"relative-json-pointer", is_relative_json_pointer, "such as 1/name"},
    Format{"sha256", is_digest, "sha256: and 64 hexadecimal digits"},
    Format{"time", is_time, "such as 10:00:00Z"},
    Format{"uri", is_uri<false, false>, "such as https://example.com/a"},
    Format{"uri-reference", is_uri<false, true>, "such as ../a#b"},
    Format{"uri-template", is_uri_template,
           "such as /orders/{id}, with names and escapes in lower case"},
    Format{"uuid", is_uuid, "36 characters with hyphens"},
};

}  // namespace

const Format* Format::named(std::string_view name) {
  if (name == "datetime") name = "date-time";
  if (name == "uint32" || name == "uint64") name = "integer";
  const auto* found = std::ranges::find(kFormats, name, &Format::name);
  return found == kFormats.end() ? nullptr : found;
}

std::vector<std::string_view> Format::names() {
  std::vector<std::string_view> names;
  names.reserve(kFormats.size());
  for (const Format& format : kFormats) names.push_back(format.name);
  return names;
}

}  // namespace flowsim::schema
