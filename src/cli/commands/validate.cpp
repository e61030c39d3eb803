#include <fmt/core.h>

#include <algorithm>
#include <memory>

#include "base/suggest.hpp"
#include "base/text.hpp"
#include "cli/commands/commands.hpp"
#include "cli/commands/common_flags.hpp"
#include "cli/render/diagnostic.hpp"
#include "jobs/validate/baseline/baseline.hpp"
#include "jobs/validate/lint/allow.hpp"
#include "jobs/validate/lint/lint.hpp"

namespace flowsim::cli {
namespace {

struct ValidateOptions {
  std::vector<std::string> sources;
  bool strict = false;
  std::vector<std::string> allowed;
  std::string baseline;
  std::string format = "text";
  Limits limits;
};

std::vector<Diagnostic> check_catalog(const std::string& path, const ValidateOptions& options) {
  plan::Compiled compiled = plan::compile(disk(), path, options.limits);
  compiled.diagnostics.add(std::move(compiled.advice));
  compiled.diagnostics.add(lint::check(compiled.plan, options.limits));
  if (!options.baseline.empty()) {
    compiled.diagnostics.add(
        baseline::compare_with_baseline(compiled.plan, options.baseline, options.limits));
  }
  std::vector<Diagnostic> found = compiled.diagnostics.sorted();
  lint::drop_allowed(found, options.allowed, *compiled.plan.catalog);
  return found;
}

Flag allow_flag(std::vector<std::string>& allowed) {
  Flag flag = list_flag("--allow", "CODE", allowed, "Silence a warning or a note. Repeats");
  const auto codes = lint::allowable_codes();
  flag.choices.assign(codes.begin(), codes.end());
  flag.take = [&allowed, codes](const std::string& code) -> Status {
    if (std::find(codes.begin(), codes.end(), code) == codes.end()) {
      return bad_flag_value(fmt::format("`{}` is not the code of a warning or a note", code))
          .with_hint(did_you_mean(code, codes,
                                  "errors cannot be silenced; use one of " + join(codes, ", ")));
    }
    allowed.push_back(code);
    return {};
  };
  return flag;
}

Flag baseline_flag(std::string& baseline) {
  return {.name = "--baseline",
          .value_name = "PATH|git:REF",
          .help = "Also check the changes since this published catalog",
          .take =
              [&baseline](const std::string& text) {
                baseline = text;
                return text.empty() ? bad_flag_value("the baseline's name is empty") : Status{};
              },
          .offers = Flag::Offers::Files};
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
      allow_flag(options->allowed),
      baseline_flag(options->baseline),
      format_flag(options->format),
  };
  append(flags, limit_flags(options->limits));
  return {
      .name = "validate",
      .summary = "Check a catalog as Flow would on publishing it, and lint it",
      .flags = std::move(flags),
      .examples = {"flowsim validate --strict", "flowsim validate --source app --format github"},
      .run = [options](Console& console) { return validate(*options, console); }};
}

}  // namespace flowsim::cli
