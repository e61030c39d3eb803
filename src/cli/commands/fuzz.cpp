#include "jobs/test/fuzz/fuzz.hpp"

#include <fmt/core.h>

#include <memory>
#include <utility>

#include "base/text.hpp"
#include "catalog/spec/load.hpp"
#include "cli/commands/commands.hpp"
#include "cli/commands/common_flags.hpp"
#include "cli/commands/replay.hpp"
#include "cli/render/reports/formats.hpp"

namespace flowsim::cli {
namespace {

struct FuzzFlags {
  std::string source = ".";
  std::string format = "text";
  sim::InputOptions samples;
  testing::FuzzOptions job;
};

Flags fuzz_flags(FuzzFlags& given) {
  testing::FuzzOptions& options = given.job;
  Flags samples = input_flags(given.samples);
  flag_named(samples, "--fixture").help = "Take sample documents from this fixture. Repeats";
  flag_named(samples, "--input").help = "Take samples of NAME from these bare documents. Repeats";
  Flags flags{
      source_flag(given.source),
      text_flag("--name", "DERIVATION", options.name,
                "Fuzz only this derivation, and those upstream of it")
          .offering(Flag::Offers::Derivations),
      number_flag("--runs", 1, UINT32_MAX, options.runs,
                  "Try this many histories (default: 1000, or 200 if a module runs)"),
      switch_flag("--save", options.save, "Append each finding's test to the side file")
          .under(Head::Output),
      allow_flag(options.allowed, testing::finding_codes(), "a finding"),
  };
  append(flags, std::move(samples));
  append(flags, {format_flag(given.format), seed_flag(options.seed), jobs_flag(options.jobs)});
  flag_named(flags, "--seed").help =
      "Choose the histories, and seed all random numbers, with N (default: 0)";
  append(flags, limit_flags(options.limits));
  append(flags, module_flags(options.limits));
  return flags;
}

Exit run_fuzz(const FuzzFlags& given, Console& console) {
  testing::FuzzOptions options = given.job;
  options.catalog = spec::catalog_path(given.source);
  options.samples = given.samples.files;
  if (console.shows_progress()) {
    options.on_progress = [&console](std::uint64_t done, std::uint64_t all) {
      if (done % 10 == 0) console.show_progress(fmt::format("{} of {} histories", done, all));
    };
  }
  testing::FuzzResult result = testing::fuzz(disk(), options);
  console.clear_progress();
  Diagnostics about_the_catalog;
  for (const Diagnostic& one : result.diagnostics.all()) {
    if (Console::is_reminder(one)) {
      console.report(one);
    } else {
      about_the_catalog.add(one);
    }
  }
  result.diagnostics = std::move(about_the_catalog);
  if (result.saved > 0) {
    console.tell(fmt::format("saved {} in {}\n", count_of(result.saved, "test"),
                             printable_line(result.side_file)));
  }
  report_format(given.format).print_fuzz(result, console);
  return result.passed() ? Exit::Fine : Exit::Failed;
}

}  // namespace

Command fuzz_command() {
  auto given = std::make_shared<FuzzFlags>();
  return {
      .name = "fuzz",
      .summary = "Invent input, and find what would go wrong in production",
      .flags = fuzz_flags(*given),
      .examples = {"flowsim fuzz --save", "flowsim fuzz --name acme/totals --fixture day.jsonl"},
      .run = [given](Console& console) { return run_fuzz(*given, console); }};
}

}  // namespace flowsim::cli
