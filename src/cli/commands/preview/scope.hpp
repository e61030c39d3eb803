#pragma once

#include <string>

#include "cli/commands/replay.hpp"

namespace flowsim::cli {

/// Which derivations a preview prints, and which run so that those can.
struct Scope {
  plan::DerivationSet shown;
  plan::DerivationSet running;

  /// Of the derivation called `name`, or the only one if that is empty. A failure with the code
  /// `usage` is the command line's fault.
  static Result<Scope> of_one(const plan::Plan& plan, const std::string& name);
  static Result<Scope> of_all(const plan::Plan& plan);

  /// Sends input to the plan's collections by their full names. Borrows `plan`.
  sim::Router router(const plan::Plan& plan, bool ignore_unknown) const;
  /// A note for each derivation that the run would need and cannot have.
  void report_stand_ins(const plan::Plan& plan, Diagnostics& notes) const;
};

}  // namespace flowsim::cli
