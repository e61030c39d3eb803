#include "cli/commands/test/options.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "cli/commands/common_flags.hpp"

namespace flowsim::cli {
namespace {

Status take_min_coverage(TestOptions& options, std::string_view text) {
  options.coverage = true;
  options.min_coverage =
      parse_number<double>(text.substr(0, text.size() - (text.ends_with('%') ? 1 : 0)));
  if (options.min_coverage >= 0 && options.min_coverage <= 100) return {};
  return bad_flag_value(fmt::format("`{}` is not a percentage from 0 to 100", text));
}

}  // namespace

Flags test_flags(TestOptions& options) {
  Flags flags{
      list_flag("PATTERN", "PATTERN", options.patterns,
                "Run only the tests whose names contain one of these")
          .offering(Flag::Offers::Tests),
      sources_flag(options.sources),
      switch_flag(
          "--skip-unsupported", options.run.skip_unsupported,
          "Skip, rather than fail, tests that need a TypeScript, Python or connector derivation"),
      shards_flag(options.shards),
      number_flag("--chaos", 1, UINT32_MAX, options.chaos,
                  "Run each test N more times, making the choices that production is free to make"),
      number_flag("--chaos-seed", 1, UINT32_MAX, options.chaos_seed,
                  "Replay that one of the chaos runs"),
      switch_flag("--coverage", options.coverage,
                  "List the statements that no test gave an effect"),
      {"--min-coverage", "PERCENT", "Fail if a smaller share of statements is covered",
       [&options](const std::string& text) { return take_min_coverage(options, text); }},
      format_flag(options.format),
      text_flag("--junit", "FILE", options.junit, "Also write a JUnit report")
          .offering(Flag::Offers::Files),
      switch_flag("--update", options.update, "Rewrite failing expectations to what was found"),
      switch_flag("--watch", options.watch, "Run again whenever a file of the catalog changes"),
      seed_flag(options.run.seed),
      jobs_flag(options.jobs),
  };
  append(flags, limit_flags(options.run.limits));
  return flags;
}

}  // namespace flowsim::cli
