#include <fmt/core.h>

#include <memory>

#include "cli/commands/commands.hpp"
#include "cli/commands/common_flags.hpp"
#include "cli/commands/query/preflight.hpp"
#include "cli/commands/query/run.hpp"
#include "cli/render/diagnostic.hpp"
#include "engines/stream/streaming/settings.hpp"

namespace flowsim::cli {
namespace {

Result<plan::QueryPlan> plan_query(const QueryOptions& options, plan::Plan catalog,
                                   Console& console) {
  const auto file = options.file.empty() ? SourceFile::make("<query>", options.sql)
                                         : TRY(load_text(disk(), options.file));
  const auto script = TRY(stream::parse_script(MappedText{file}));
  auto planned = TRY(plan::compile_query(script, std::move(catalog)));
  if (planned.selects.empty() && planned.view_targets.empty()) {
    return error("bad-query", script->locate(script->tokens.size()),
                 "this script has no SELECT and no view, so nothing to print");
  }
  if (planned.random_stream && !options.clock.advance && !options.clock.until) {
    return error("endless-stream", planned.random_stream,
                 "a random stream makes rows only as the clock moves")
        .with_hint("say for how long, with --advance or --until");
  }
  Diagnostics notes;
  stream::report_idle_settings(*script, notes);
  console.report(notes);
  return planned;
}

Exit predict(const Diagnostics& faults, bool streamable, Console& console) {
  console.print(fmt::format("{{\"errors\":{},\"streamable\":{}}}\n",
                            render_json_list(faults.sorted()), streamable && !faults.has_errors()));
  return faults.has_errors() ? Exit::Failed : Exit::Fine;
}

Exit query(const QueryOptions& options, Console& console) {
  if (options.sql.empty() == options.file.empty()) {
    return misused(console, "give the SQL either as an argument or with --file",
                   "see `flowsim query --help`");
  }
  auto catalog =
      options.source.empty() ? plan::Plan{} : load_plan(options.source, options.limits, console);
  if (!catalog && !options.predict) return Exit::Failed;

  Diagnostics faults;
  if (!catalog) faults.add(error("bad-query", {}, "the catalog of --source has errors"));
  const row_windows::Pipeline pipeline = load_pipeline(options.windows, faults);
  const auto planned =
      catalog ? collect(plan_query(options, std::move(*catalog), console), faults) : std::nullopt;
  if (planned) check_query(*planned, pipeline, options, faults);
  if (options.predict)
    return predict(faults, planned && is_streamable(*planned, pipeline), console);
  console.report(faults);
  if (!planned || faults.has_errors()) return Exit::Failed;
  return console.conclude(QueryRun{*planned, pipeline, options, console}.run());
}

Flags query_flags(QueryOptions& options) {
  Flags flags{
      text_flag("SQL", "SQL", options.sql, "A query, or a script of several statements"),
      text_flag("--file", "FILE", options.file, "Read the script from a file")
          .offering(Flag::Offers::Files),
      text_flag("--source", "PATH", options.source,
                "Also read the derived collections of this catalog")
          .offering(Flag::Offers::Files),
  };
  append(flags, input_flags(options.input));
  flags.push_back(switch_flag("--ignore-unknown", options.ignore_unknown,
                              "Say nothing of input that the script does not read"));
  append(flags, clock_flags(options.input, options.clock));
  append(flags,
         {
             {"--drain", "", "Close every window at the end of input (the default)",
              [](const std::string&) { return Status{}; }},
             switch_flag("--no-drain", options.no_drain, "Leave open windows open, and unprinted"),
             text_flag("--windows", "FILE", options.windows,
                       "Add lags, ranks and running figures to the rows, then sort them")
                 .offering(Flag::Offers::Files),
             switch_flag("--predict", options.predict,
                         "Check the query and its --windows without reading input"),
             choice_flag("--output", {"jsonl", "table", "csv"}, options.output,
                         "Print JSON lines, a table or CSV"),
             seed_flag(options.seed),
             jobs_flag(options.jobs),
         });
  append(flags, limit_flags(options.limits));
  return flags;
}

}  // namespace

Command query_command() {
  auto options = std::make_shared<QueryOptions>();
  return {.name = "query",
          .summary = "Run stream SQL, with tumble, hop and session windows, over input",
          .flags = query_flags(*options),
          .examples = {"flowsim query 'SELECT window_start, count() FROM tumble(hits, at, 1m) "
                       "GROUP BY 1' --input hits=hits.jsonl",
                       "flowsim query --file rollups.sql --fixture day.jsonl --output table"},
          .run = [options](Console& console) { return query(*options, console); }};
}

}  // namespace flowsim::cli
