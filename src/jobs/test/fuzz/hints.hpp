#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "data/doc/document.hpp"
#include "sim/plan/plan.hpp"

namespace flowsim::testing {

/// Values worth trying that no schema gives: those that real documents had, and those that the
/// derivations' code compares things with.
struct Hints {
  using Values = std::vector<doc::Document>;

  /// The scalars of one source's samples, by their place. Every item of an array is at `/*`.
  std::map<std::string, Values, std::less<>> sampled;
  /// The literals in the code, with the numbers next to them.
  Values literals;
  /// Those of them that stand just after a name, by that name.
  std::map<std::string, Values, std::less<>> literals_near;

  void add_sample(doc::Value value, const std::string& place = {});
  /// Reads the lambdas, migrations, queries and modules of the derivations.
  void add_literals(const plan::Plan& plan, const plan::DerivationSet& derivations);
};

/// Whether a string may be invented. Flow turns text that is a JSON array or object into one, and
/// SQLite cannot read a leap second, so these would break nearly every derivation that copies a
/// string, and bury its own bugs.
bool is_harmless_text(std::string_view text);

}  // namespace flowsim::testing
