#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace flowsim {

/// What a diagnostic's code means. The table of them feeds `--allow`, `flowsim help CODE` and
/// docs/codes.md. Scripts match codes, so one that was released is never renamed.
struct Code {
  static constexpr unsigned kError = 1U << 0;
  static constexpr unsigned kWarning = 1U << 1;
  static constexpr unsigned kNote = 1U << 2;
  /// `validate` gives it as a warning or a note, so `--allow` and `flowsim: allow` can silence it.
  static constexpr unsigned kAllowable = 1U << 3;

  std::string_view name;
  /// Each severity that it is given with, and perhaps `kAllowable`.
  unsigned traits;
  /// What it means and what to do, in whole sentences. Backquotes mark code, as in Markdown.
  std::string_view explanation;

  bool is_allowable() const { return (traits & kAllowable) != 0; }
  /// Such as "error" or "error or warning".
  std::string severities() const;
};

struct CodeTopic {
  std::string_view title;
  std::span<const Code> codes;
};

/// The whole table, in the manual's order.
std::span<const CodeTopic> code_topics();

/// Null if there is no such code.
const Code* find_code(std::string_view name);

/// The name of every code, sorted.
std::vector<std::string_view> code_names();

}  // namespace flowsim
