#include "jobs/query/query.hpp"

#include <utility>

#include "catalog/spec/load.hpp"
#include "data/yaml/library.hpp"
#include "jobs/query/execute.hpp"
#include "jobs/query/plan.hpp"
#include "jobs/query/preflight.hpp"
#include "sim/plan/compile.hpp"

namespace flowsim::query {
namespace {

/// An empty plan if there is no `source`. Nothing if the catalog has errors.
std::optional<plan::Plan> load_catalog(const FileSource& files, const Options& options,
                                       Sink& sink) {
  if (options.source.empty()) return plan::Plan{};
  plan::Compiled compiled =
      plan::compile(files, spec::catalog_path(options.source), options.limits);
  sink.report(compiled.diagnostics);
  if (compiled.diagnostics.has_errors()) return std::nullopt;
  return std::move(compiled.plan);
}

row_windows::Pipeline load_pipeline(const FileSource& files, const std::string& path,
                                    Diagnostics& faults) {
  if (path.empty()) return {};
  yaml::Library library{files};
  const auto root = collect(library.tree(path, {}, yaml::MergeKeys::Apply), faults);
  if (!root) return {};
  const bool is_entry = (*root)->find("type") != nullptr;
  return row_windows::Pipeline::read_file({*root, is_entry ? "the entry" : "the file", faults});
}

Result<QueryPlan> load_script(const FileSource& files, const Options& options, plan::Plan catalog,
                              Sink& sink) {
  const auto file = options.file.empty() ? SourceFile::make("<query>", options.sql)
                                         : TRY(load_text(files, options.file));
  const auto script = TRY(stream::parse_script(MappedText{file}));
  QueryPlan planned = TRY(plan_script(script, std::move(catalog)));
  if (planned.selects.empty() && planned.view_targets.empty()) {
    return error("bad-query", script->locate(script->tokens.size()),
                 "this script has no SELECT and no materialized view, so nothing to print");
  }
  if (planned.random_stream && !options.clock.advance && !options.clock.until) {
    return error("endless-stream", planned.random_stream,
                 "a random stream makes rows only as the clock moves")
        .with_hint("say for how long, with --advance or --until");
  }
  sink.report(planned.advice);
  return planned;
}

}  // namespace

Result<Report> run(const FileSource& files, const Options& options, Sink& sink,
                   const sim::PlayerCallbacks& callbacks) {
  std::optional<plan::Plan> catalog = load_catalog(files, options, sink);
  if (!catalog && !options.predict) return Report{};

  // The script and the row windows are both read whatever the other's faults, to report them all.
  Diagnostics faults;
  if (!catalog) faults.add(error("bad-query", {}, "the catalog of --source has errors"));
  const row_windows::Pipeline pipeline = load_pipeline(files, options.windows, faults);
  std::optional<QueryPlan> planned;
  if (catalog) planned = collect(load_script(files, options, std::move(*catalog), sink), faults);
  if (planned) preflight(*planned, pipeline, options, faults);

  Report report;
  if (planned && !faults.has_errors()) {
    report.is_valid = true;
    report.is_streamable = is_streamable(*planned, pipeline);
  }
  if (options.predict) {
    report.diagnostics = std::move(faults);
    return report;
  }
  sink.report(faults);
  if (report.is_valid)
    report.diagnostics = TRY(execute(*planned, pipeline, options, sink, callbacks));
  return report;
}

}  // namespace flowsim::query
