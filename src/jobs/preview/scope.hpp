#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "base/result.hpp"
#include "sim/input/route.hpp"
#include "sim/plan/plan.hpp"

namespace flowsim::preview {

/// Which derivations a preview shows, and which must run so that those can.
struct Scope {
  /// In the plan's order. Each can run.
  std::vector<plan::DerivationId> shown;
  /// Those shown and all that they read from, less any that cannot run.
  plan::DerivationSet running;
  /// Those that would be among them, but cannot run.
  std::vector<plan::DerivationId> unrunnable;
  /// Where the input under these names goes, whatever the plan says of them.
  std::map<std::string, sim::Route, std::less<>> stand_ins;

  /// Shows the derivation called `name`, which may be empty unless the plan has several.
  static Result<Scope> of_one(const plan::Plan& plan, const std::string& name);
  /// Shows every derivation that can run.
  static Result<Scope> of_all(const plan::Plan& plan);
  /// Runs those of `wanted` that can run, and as yet shows none.
  static Scope running_all_of(const plan::Plan& plan, plan::DerivationSet wanted);

  /// For each collection, whether a transform that runs reads it.
  std::vector<bool> collections_read(const plan::Plan& plan) const;
  /// Sends input to the plan's collections by their full names. Borrows `plan`.
  sim::Router router(const plan::Plan& plan, bool ignore_unknown) const;
  /// Adds a note for each derivation that a shown one reads from, but that cannot run.
  void report_unrunnable(const plan::Plan& plan, Diagnostics& notes) const;
};

std::vector<std::string> derivation_names(const plan::Plan& plan);
/// A hint that lists the names to choose from.
std::string list_of_choices(const std::vector<std::string>& derivations);

}  // namespace flowsim::preview
