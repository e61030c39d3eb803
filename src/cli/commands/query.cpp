#include <memory>

#include "cli/commands/commands.hpp"
#include "cli/commands/common_flags.hpp"
#include "cli/commands/replay.hpp"
#include "cli/render/query.hpp"

namespace flowsim::cli {
namespace {

struct QueryArguments {
  query::Options options;
  std::string output = "jsonl";
  bool drain = false;
  std::vector<std::string> allowed;
};

Exit run_query(const QueryArguments& arguments, Console& console) {
  query::Options options = arguments.options;
  if (Status given = check_sql_or_file(options.sql, options.file, "query"); !given) {
    return misused(console, given.error().message, given.error().hint);
  }
  if (arguments.drain && options.no_drain)
    return misused(console, "--drain and --no-drain exclude each other");
  // A table or a CSV file has one set of columns, so cannot mix the rows of several views.
  options.interleaves_views = arguments.output == "jsonl";

  console.allow(arguments.allowed);
  QueryPrinter printer{arguments.output, console};
  const auto report = query::run(disk(), options, printer, console_callbacks(console));
  if (!report) return console.conclude(report.error());
  if (options.predict) {
    console.print(render_prediction(*report));
  } else {
    // If the rows could not be written, that is all there is to say.
    if (const Status written = console.flush(); !written) return console.conclude(written);
    console.report(report->diagnostics);
  }
  return report->is_valid ? Exit::Fine : Exit::Failed;
}

Flags query_flags(QueryArguments& arguments) {
  query::Options& options = arguments.options;
  Flags flags{
      text_flag("SQL", "SQL", options.sql, "A query, or a script of several statements"),
      text_flag("--file", "FILE", options.file, "Read the script from a file")
          .offering(Flag::Offers::Files),
      text_flag("--source", "PATH", options.source,
                "Also read the derived collections of this catalog")
          .offering(Flag::Offers::Files),
      text_flag("--windows", "FILE", options.windows,
                "Add lags, ranks and running figures to the rows, then sort them")
          .offering(Flag::Offers::Files),
      switch_flag("--predict", options.predict,
                  "Check the query and its --windows without reading input"),
  };
  append(flags, input_flags(options.input));
  flags.push_back(switch_flag("--ignore-unknown", options.ignore_unknown,
                              "Say nothing of input that the script does not read")
                      .under(Head::Input));
  append(flags, clock_flags(options.input, options.clock));
  append(flags,
         {
             switch_flag("--drain", arguments.drain,
                         "Close every window at the end of input (the default)")
                 .under(Head::Clock),
             switch_flag("--no-drain", options.no_drain, "Leave open windows open, and unprinted")
                 .under(Head::Clock),
             choice_flag("--output", {"jsonl", "table", "csv"}, arguments.output,
                         "Print JSON lines (the default), a table or CSV")
                 .under(Head::Output),
             allow_any_flag(arguments.allowed),
             seed_flag(options.seed),
             jobs_flag(options.jobs),
         });
  append(flags, limit_flags(options.limits));
  append(flags, module_flags(options.limits));
  return flags;
}

}  // namespace

Command query_command() {
  auto arguments = std::make_shared<QueryArguments>();
  return {.name = "query",
          .summary = "Run stream SQL, with tumble, hop and session windows, over input",
          .flags = query_flags(*arguments),
          .examples = {"flowsim query 'SELECT window_start, count() FROM tumble(hits, at, 1m) "
                       "GROUP BY 1' --input hits=hits.jsonl",
                       "flowsim query --file rollups.sql --fixture day.jsonl --output table"},
          .run = [arguments](Console& console) { return run_query(*arguments, console); }};
}

}  // namespace flowsim::cli
