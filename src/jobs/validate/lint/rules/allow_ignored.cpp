#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/codes.hpp"
#include "base/suggest.hpp"
#include "base/text.hpp"
#include "jobs/test/fuzz/fuzz.hpp"
#include "jobs/validate/lint/rules.hpp"
#include "sim/plan/allow.hpp"

namespace flowsim::lint {
namespace {

/// The codes that a comment can silence: those of `validate`, and the findings of `fuzz`.
std::vector<std::string_view> codes_for_comments() {
  std::vector<std::string_view> codes;
  for (const auto list : {plan::allowable_codes(), testing::finding_codes()})
    codes.insert(codes.end(), list.begin(), list.end());
  return codes;
}

std::optional<Diagnostic> fault_of_allowed(const spec::Name& code, bool may_be_a_reason) {
  static const std::vector<std::string_view> kCodes = codes_for_comments();
  const auto& [word, where] = code;
  if (std::ranges::count(kCodes, word) > 0) return std::nullopt;
  if (find_code(word) != nullptr) {
    return warning("allow-ignored", where, fmt::format("a comment cannot silence `{}`", word))
        .with_hint(fmt::format("`flowsim help {}` says what to do about it", word));
  }
  if (may_be_a_reason && !nearest(word, kCodes, 2)) return std::nullopt;
  return warning("allow-ignored", where,
                 word.empty() ? "this comment names no code, so it silences nothing"
                              : fmt::format("there is no code `{}`, so this silences nothing",
                                            abbreviate(word)))
      .with_hint(did_you_mean(word, kCodes, "copy the code from the brackets of the warning"));
}

}  // namespace

void check_allow_ignored(const CatalogFacts& facts, Diagnostics& found) {
  for (const plan::AllowComment& comment : plan::list_allow_comments(*facts.plan.catalog)) {
    for (const spec::Name& code : comment.codes) {
      if (auto fault = fault_of_allowed(code, &code != comment.codes.data()))
        found.add(std::move(*fault));
    }
  }
}

}  // namespace flowsim::lint
