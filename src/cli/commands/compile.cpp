#include "jobs/query/compile/compile.hpp"

#include <fmt/core.h>

#include <memory>

#include "base/text.hpp"
#include "catalog/collection/names.hpp"
#include "cli/commands/commands.hpp"
#include "cli/commands/common_flags.hpp"
#include "cli/commands/replay.hpp"

namespace flowsim::cli {
namespace {

struct CompileArguments {
  query::compile::Options options;
  std::string form = "closing";
  std::optional<Duration> grace;
  std::vector<std::string> allowed;
};

Result<query::compile::Options> options_of(const CompileArguments& arguments) {
  query::compile::Options options = arguments.options;
  TRY(check_sql_or_file(options.sql, options.file, "compile"));
  if (options.out.empty()) return bad_flag_value("--out is the name of a folder");
  Diagnostics faults;
  collection::check_name({options.name, {SourceFile::make("--name", options.name)}},
                         collection::NameForm::Path, "collection", faults);
  if (faults.has_errors()) return Diagnostic{faults.all().front()};

  if (arguments.form == "totals") options.form = stream::lower::Form::Totals;
  if (!arguments.grace) return options;
  if (options.form == stream::lower::Form::Totals)
    return bad_flag_value("--grace is for the closing form, since totals never close a window");
  if (*arguments.grace < query::compile::kLeastGrace)
    return bad_flag_value("--grace is at least 1s");
  options.grace = *arguments.grace;
  return options;
}

Exit run_compile(const CompileArguments& arguments, Console& console) {
  const auto options = options_of(arguments);
  if (!options) return misused(console, options.error().message, options.error().hint);
  console.allow(arguments.allowed);
  const query::compile::Report report =
      query::compile::run(disk(), *options, console_callbacks(console));
  console.report(report.diagnostics);
  if (report.diagnostics.has_errors()) return Exit::Failed;
  for (const std::string& path : report.written)
    console.tell(fmt::format("wrote {}\n", printable_line(path)));
  if (report.rows_agreed) {
    console.tell(fmt::format("on this input, it gives the same as the query: {}\n",
                             count_of(*report.rows_agreed, "row")));
  }
  return Exit::Fine;
}

Flags compile_flags(CompileArguments& arguments) {
  query::compile::Options& options = arguments.options;
  Flags flags{
      text_flag("SQL", "SQL", options.sql, "One SELECT over a tumble, a hop or a session"),
      text_flag("--file", "FILE", options.file, "Read the SELECT from a file")
          .offering(Flag::Offers::Files),
      source_flag(options.source),
      text_flag("--name", "COLLECTION", options.name, "What to call the derived collection")
          .needed(),
      text_flag("--out", "DIR", options.out, "Where to write its flow.yaml and its SQL")
          .offering(Flag::Offers::Folders)
          .needed(),
      choice_flag("--form", {"closing", "totals"}, arguments.form,
                  "Publish each window as it closes (the default), or each row's share of it"),
      duration_flag("--grace", arguments.grace,
                    "Close a quiet group this long after its window and delay (default: 1m)"),
      allow_any_flag(arguments.allowed).under(Head::Options),
  };
  append(flags, input_flags(options.input));
  flags.push_back(switch_flag("--ignore-unknown", options.ignore_unknown,
                              "Say nothing of input that the query does not read")
                      .under(Head::Input));
  append(flags, clock_flags(options.input, options.clock));
  append(flags, {shards_flag(options.shards), seed_flag(options.seed), jobs_flag(options.jobs)});
  append(flags, limit_flags(options.limits));
  append(flags, module_flags(options.limits));
  return flags;
}

}  // namespace

Command compile_command() {
  auto arguments = std::make_shared<CompileArguments>();
  return {.name = "compile",
          .summary = "Write a windowed SELECT as a derivation that Flow can run",
          .flags = compile_flags(*arguments),
          .examples = {"flowsim compile --file hits.sql --name web/hits-by-page --out hits-by-page",
                       "flowsim compile --file hits.sql --name web/totals --out totals --form "
                       "totals --fixture day.jsonl"},
          .run = [arguments](Console& console) { return run_compile(*arguments, console); }};
}

}  // namespace flowsim::cli
