#include "base/limits.hpp"

#include <fmt/core.h>

#include <array>

#include "base/text.hpp"

namespace flowsim {
namespace {

struct SizeUnit {
  std::string_view name;
  std::uint64_t bytes;
};

constexpr std::array<SizeUnit, 10> kSizeUnits{{{"TiB", std::uint64_t{1} << 40},
                                               {"GiB", 1 << 30},
                                               {"MiB", 1 << 20},
                                               {"KiB", 1 << 10},
                                               {"TB", 1'000'000'000'000},
                                               {"GB", 1'000'000'000},
                                               {"MB", 1'000'000},
                                               {"KB", 1'000},
                                               {"B", 1},
                                               {"", 1}}};

}  // namespace

std::optional<std::uint64_t> parse_size(std::string_view text) {
  const auto digits = text.substr(0, text.find_first_not_of("0123456789."));
  const auto count = parse_number<double>(digits);
  for (const SizeUnit& unit : kSizeUnits) {
    if (!count || !equal_ignoring_case(trim(text.substr(digits.size())), unit.name)) continue;
    const double bytes = *count * static_cast<double>(unit.bytes);
    if (bytes >= 1 && bytes < 0x1p62) return static_cast<std::uint64_t>(bytes);
  }
  return std::nullopt;
}

std::string format_size(std::uint64_t bytes) {
  for (const SizeUnit& unit : kSizeUnits) {
    if (bytes >= unit.bytes && bytes % unit.bytes == 0) {
      return fmt::format("{}{}", bytes / unit.bytes, unit.name);
    }
  }
  return "0B";
}

Diagnostic MemoryMeter::exhausted(Location where) const {
  return error("memory-limit", std::move(where),
               fmt::format("state, pending reads and open transactions outgrew the limit of {}",
                           format_size(static_cast<std::uint64_t>(limit_))))
      .with_hint("keep less state, commit more often, or raise --max-memory");
}

}  // namespace flowsim
