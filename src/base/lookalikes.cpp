#include "base/lookalikes.hpp"

#include <fmt/core.h>

#include <array>

namespace flowsim {
namespace {

struct Lookalike {
  std::string_view bytes;
  std::string_view name;
  /// A visible one may be there on purpose, as in a description, so it is named only when the
  /// fault is exactly at it.
  bool is_visible = false;
};

constexpr auto kLookalikes = std::to_array<Lookalike>({
    {"\u00A0", "a no-break space"},
    {"\u202F", "a no-break space"},
    {"\u200B", "a zero-width space"},
    {"\uFEFF", "a byte order mark"},
    {"\x1A", "a Ctrl-Z"},
    {"\u2018", "a curly quote", true},
    {"\u2019", "a curly quote", true},
    {"\u201C", "a curly quote", true},
    {"\u201D", "a curly quote", true},
    {"\u2013", "a dash, not a hyphen", true},
});

/// In bytes, to either side of the fault.
constexpr std::size_t kReach = 100;

/// How many bytes there are from `at` to the second space, or to the end of the line. Given reverse
/// iterators, it measures backwards.
template <typename Iterator>
std::size_t two_words(Iterator at, const Iterator& end) {
  std::size_t length = 0;
  for (int gaps = 0; at != end && *at != '\n' && length < kReach; ++at, ++length) {
    if (*at == ' ' && ++gaps == 2) break;
  }
  return length;
}

}  // namespace

std::optional<std::string> describe_lookalike(const Location& where) {
  if (!where) return std::nullopt;
  const std::string_view text = where.file->text();
  const std::string_view before = text.substr(0, where.offset);
  const std::string_view after = text.substr(before.size());
  const std::size_t last = before.size() + two_words(after.begin(), after.end());
  const std::size_t first = before.size() - two_words(before.rbegin(), before.rend());
  for (std::size_t at = first; at < last; ++at) {
    for (const auto& [bytes, name, is_visible] : kLookalikes) {
      if (text.substr(at).starts_with(bytes) && (!is_visible || at == where.offset))
        return fmt::format("column {} holds {}", where.file->at(at).column(), name);
    }
  }
  return std::nullopt;
}

}  // namespace flowsim
