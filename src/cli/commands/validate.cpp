#include <fmt/core.h>

#include <algorithm>
#include <memory>

#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/common_flags.hpp"
#include "cli/render/diagnostic.hpp"

namespace flowsim::cli {
namespace {

struct ValidateOptions {
  std::vector<std::string> sources;
  bool strict = false;
  std::string format = "text";
  Limits limits;
};

std::vector<Diagnostic> check_catalog(const std::string& path, const ValidateOptions& options) {
  plan::Compiled compiled = plan::compile(disk(), path, options.limits);
  compiled.diagnostics.add(std::move(compiled.advice));
  return compiled.diagnostics.sorted();
}

std::size_t count_with(Severity severity, const std::vector<Diagnostic>& diagnostics) {
  return std::count_if(diagnostics.begin(), diagnostics.end(),
                       [&](const Diagnostic& one) { return one.severity == severity; });
}

Exit validate(const ValidateOptions& options, Console& console) {
  std::vector<Diagnostic> found;
  for (const std::string& path : catalog_paths(options.sources)) {
    for (Diagnostic& diagnostic : check_catalog(path, options))
      found.push_back(std::move(diagnostic));
  }
  const std::size_t errors = count_with(Severity::Error, found);
  const std::size_t warnings = count_with(Severity::Warning, found);

  if (options.format == "json") {
    console.print(render_json(found));
  } else if (options.format == "github") {
    for (const Diagnostic& one : found) {
      console.print(render_annotation(one.severity, one.where, one.code, full_message(one)));
    }
  } else {
    for (const Diagnostic& one : found) console.report(one);
    console.print(
        fmt::format("{}, {}\n", count_of(errors, "error"), count_of(warnings, "warning")));
  }
  return errors > 0 || (options.strict && warnings > 0) ? Exit::Failed : Exit::Fine;
}

}  // namespace

Command validate_command() {
  auto options = std::make_shared<ValidateOptions>();
  Flags flags{
      sources_flag(options->sources),
      switch_flag("--strict", options->strict, "Fail on warnings too"),
      format_flag(options->format),
  };
  append(flags, limit_flags(options->limits));
  return {
      .name = "validate",
      .summary = "Check a catalog as Flow would on publishing it",
      .flags = std::move(flags),
      .examples = {"flowsim validate --strict", "flowsim validate --source app --format github"},
      .run = [options](Console& console) { return validate(*options, console); }};
}

}  // namespace flowsim::cli
