#include "jobs/query/compile/compile.hpp"

#include "jobs/query/compile/compare.hpp"
#include "jobs/query/compile/draft.hpp"

namespace flowsim::query::compile {
namespace {

Status compile_into(Report& report, const FileSource& files, const Options& options,
                    const sim::PlayerCallbacks& callbacks) {
  const std::optional<Draft> draft = make_draft(files, options, report.diagnostics);
  if (!draft) return {};
  if (!options.input.files.empty())
    report.rows_agreed = TRY(compare(*draft, options, callbacks, report.diagnostics));
  TRY(create_files(draft->lowered.files));
  for (const NewFile& file : draft->lowered.files) report.written.push_back(file.path);
  return {};
}

}  // namespace

Report run(const FileSource& files, const Options& options, const sim::PlayerCallbacks& callbacks) {
  Report report;
  collect(compile_into(report, files, options, callbacks), report.diagnostics);
  return report;
}

}  // namespace flowsim::query::compile
