#include "jobs/workload/request.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "data/doc/json_parser.hpp"
#include "data/doc/json_writer.hpp"
#include "data/yaml/library.hpp"

namespace flowsim::workload {
namespace {

std::optional<Window> read_data_window(const yaml::Field& field) {
  if (!field.object({"start_unix_millis", "end_unix_millis", "timezone"})) return std::nullopt;
  // The zone says how the bounds were shown to whoever chose them, and does not change them.
  field.optional("timezone").or_null().string();
  const auto bound = [&](std::string_view key) {
    return field.required(key).integer(unix_micros(kFirstInstant) / 1000,
                                       unix_micros(kLastInstant) / 1000);
  };
  const auto start = bound("start_unix_millis");
  const auto end = bound("end_unix_millis");
  if (!start || !end) return std::nullopt;
  if (*start >= *end)
    field.report(error("bad-window", field.where(), "a window must end after it starts"));
  return Window{from_unix_micros(*start * 1000), from_unix_micros(*end * 1000)};
}

}  // namespace

std::optional<Request> Request::load(const FileSource& files, const std::string& path,
                                     const Workload& workload, Diagnostics& diagnostics) {
  yaml::Library library{files};
  const yaml::Field body{collect(library.tree(path, {}), diagnostics).value_or(nullptr),
                         "a request", diagnostics};
  body.object({"submission_id", "expected_revision", "parameters", "data_window"});
  Request request{read_data_window(body.optional("data_window").or_null())};
  for (const auto& [name, value] : body.optional("parameters").or_null().map()) {
    request.parameters[name.value] = yaml::to_document(*value.node());
  }
  request.submission_id = body.optional("submission_id").or_null().string().value_or("");
  const yaml::Field expected = body.optional("expected_revision").or_null();
  if (const auto revision = expected.integer(0, INT64_MAX);
      revision && revision != workload.revision) {
    diagnostics.add(error("wrong-revision", expected.where(),
                          fmt::format("this expects revision {}, and the workload is at {}",
                                      *revision, workload.revision))
                        .with_hint("read what has changed, then expect the new revision"));
  }
  if (diagnostics.has_errors()) return std::nullopt;
  return request;
}

Result<Request> Request::repeating(const RunRecord& run, const Workload& workload) {
  if (run.workload != workload.name) {
    return error(
        "unknown-run", {},
        fmt::format("run {} was of `{}`, not of `{}`", run.id, run.workload, workload.name));
  }
  Request request{.window = run.window, .rerun_of = run.id};
  const auto parameters = doc::parse_json(run.parameters);
  if (!parameters || !parameters->root().is_object()) {
    return error("store-failed", {}, fmt::format("the record of run {} is damaged", run.id));
  }
  for (const auto [name, value] : parameters->root().members())
    request.parameters.emplace(name, value);
  return request;
}

void Request::select(const std::vector<std::string>& names, const Workload& workload) {
  tasks = {names.begin(), names.end()};
  for (const SqlTask& named : workload.tasks) {
    if (!tasks.contains(named.name) || !named.publish ||
        named.publish->mode != PublishMode::ReplaceWindow)
      continue;
    for (const SqlTask& other : workload.tasks) {
      if (other.publish && equal_ignoring_case(other.publish->table, named.publish->table))
        tasks.insert(other.name);
    }
  }
}

RunRecord Request::record(const Workload& workload) const {
  RunRecord run{.workload = workload.name,
                .definition = workload.definition,
                .revision = workload.revision,
                .window = window,
                .submission_id = submission_id,
                .rerun_of = rerun_of};
  doc::Builder packed;
  packed.begin_object();
  for (const auto& [name, value] : parameters) packed.key(name).value(value.root());
  packed.end();
  run.parameters = doc::to_json(packed.finish().root());
  if (tasks.empty()) return run;
  packed.begin_array();
  for (const std::string& task : tasks) packed.string(task);
  packed.end();
  run.tasks = doc::to_json(packed.view());
  return run;
}

}  // namespace flowsim::workload
