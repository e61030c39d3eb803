#include <fmt/core.h>

#include <algorithm>
#include <memory>

#include "base/text.hpp"
#include "cli/commands/commands.hpp"
#include "cli/commands/common_flags.hpp"
#include "cli/render/reports/formats.hpp"
#include "jobs/validate/validate.hpp"
#include "sim/plan/allow.hpp"

namespace flowsim::cli {
namespace {

struct ValidateFlags {
  std::vector<std::string> sources;
  std::string format = "text";
  validation::Options job;
};

Exit run_validate(const ValidateFlags& given, Console& console) {
  validation::Options options = given.job;
  options.catalogs = catalog_paths(given.sources);
  const validation::Findings findings = validation::validate(disk(), options);
  report_format(given.format).print_findings(findings, console);
  return findings.passed ? Exit::Fine : Exit::Failed;
}

}  // namespace

Command validate_command() {
  auto options = std::make_shared<ValidateFlags>();
  Flags flags{
      sources_flag(options->sources),
      switch_flag("--strict", options->job.strict, "Fail on warnings too"),
      allow_flag(options->job.allowed, plan::allowable_codes(), "a warning or a note"),
      text_flag("--baseline", "PATH|git:REF", options->job.baseline,
                "Also check the changes since this published catalog")
          .offering(Flag::Offers::Files),
      format_flag(options->format),
  };
  flags.push_back(number_flag("--max-seconds", 1, UINT32_MAX, options->job.checker_seconds,
                              "Wall time that a module's type checker may take (default: 120)")
                      .under(Head::Limits));
  append(flags, limit_flags(options->job.limits));
  return {
      .name = "validate",
      .summary = "Check a catalog as Flow would on publishing it, and lint it",
      .flags = std::move(flags),
      .examples = {"flowsim validate --strict", "flowsim validate --source app --format github"},
      .run = [options](Console& console) { return run_validate(*options, console); }};
}

}  // namespace flowsim::cli
