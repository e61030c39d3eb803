#include "jobs/workload/definition.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/bytes.hpp"
#include "base/suggest.hpp"
#include "base/zone.hpp"
#include "data/doc/json_writer.hpp"
#include "data/yaml/library.hpp"
#include "jobs/workload/window_lint.hpp"

namespace flowsim::workload {
namespace {

using stream::Node;
using yaml::Field;

/// It is bound once the tasks are in order.
Result<stream::TableSelect> parse_task_sql(const yaml::Node& sql) {
  const auto script = TRY(stream::parse_script(yaml::mapped_text(sql)));
  const Node& select = script->statements.back();
  if (script->statements.size() > 1 || !select.is(Node::Kind::Select)) {
    return script->fault("bad-query", select, "a task is one SELECT")
        .with_hint("give each query a task of its own");
  }
  return stream::TableSelect{script};
}

/// Empty for UTC. The other settings are accepted, and change nothing.
std::string read_time_zone(const Field& settings) {
  settings.object({"current_catalog", "namespace", "time_zone", "case_sensitive", "ansi_enabled"});
  const Field zone = settings.optional("time_zone").or_null();
  const auto name = zone.string();
  if (auto known = Zone::named(name.value_or("UTC")).at(zone.where()); !known)
    zone.report(std::move(known.error()));
  return name == "UTC" ? "" : name.value_or("");
}

Publication read_publication(const Field& field) {
  field.object({"table", "mode", "key"});
  const Field table = field.required("table");
  Publication publication{table.string().value_or("?"), PublishMode::ReplaceWindow};
  publication.where = table.where();
  if (Status named = check_table_name(publication.table, table.where()); !named)
    field.report(std::move(named.error()));
  const auto mode = field.optional("mode").one_of({"replace_window", "append", "merge"});
  if (mode == "append") publication.mode = PublishMode::Append;
  if (mode == "merge") publication.mode = PublishMode::Merge;
  for (const Field& column : field.optional("key").list())
    publication.key.push_back(column.string().value_or(""));
  const bool has_key = !publication.key.empty();
  if (has_key != (publication.mode == PublishMode::Merge)) {
    field.report(error("bad-value", field.where(), "`mode: merge` and `key` go together")
                     .with_hint("list under `key` the columns that identify a row"));
  }
  return publication;
}

SqlTask read_task(const Field& field, Diagnostics& diagnostics) {
  field.object({"name", "sql", "settings", "publish", "windows", "sort", "description"});
  const auto [name, where] = field.required("name").located_string();
  SqlTask task{name, where};
  if (const Field sql = field.required("sql"); sql.string()) {
    task.select = collect(parse_task_sql(*sql.node()), diagnostics).value_or(stream::TableSelect{});
  }
  task.select.time_zone = read_time_zone(field.optional("settings").or_null());
  task.row_windows = row_windows::Pipeline::read(field.optional("windows").or_null(),
                                                 field.optional("sort").or_null());
  if (const Field publish = field.optional("publish").or_null())
    task.publish = read_publication(publish);
  return task;
}

/// For each task as listed, those that it comes after.
std::vector<std::set<std::size_t>> read_dependencies(const Field& field,
                                                     const std::vector<std::string>& names) {
  std::vector<std::set<std::size_t>> after(names.size());
  const auto find_task = [&](const Field& named) -> std::optional<std::size_t> {
    const auto name = named.string();
    const auto found = std::find(names.begin(), names.end(), name);
    if (found != names.end()) return found - names.begin();
    if (name) {
      named.report(error("unknown-task", named.where(), fmt::format("there is no task `{}`", *name))
                       .with_hint(did_you_mean(*name, names)));
    }
    return std::nullopt;
  };
  for (const Field& dependency : field.list()) {
    dependency.object({"task", "after"});
    const auto later = find_task(dependency.required("task"));
    const auto earlier = find_task(dependency.required("after"));
    if (later && earlier) after[*later].insert(*earlier);
  }
  return after;
}

/// Reorders the tasks by taking, again and again, the first listed whose dependencies have all been
/// taken. Any that are left over are in a cycle or wait for one: they are reported, and dropped.
void put_in_order(std::vector<SqlTask>& tasks, const std::vector<std::set<std::size_t>>& after,
                  const Field& dependencies) {
  std::vector<SqlTask> ordered;
  // From a task's position as listed to its position in `ordered`.
  std::map<std::size_t, std::size_t> places;
  const auto is_placed = [&](std::size_t listed) { return places.contains(listed); };
  for (std::size_t listed = 0; listed < tasks.size();) {
    if (is_placed(listed) || !std::all_of(after[listed].begin(), after[listed].end(), is_placed)) {
      ++listed;
      continue;
    }
    for (const std::size_t earlier : after[listed]) tasks[listed].needs.insert(places[earlier]);
    places[listed] = ordered.size();
    ordered.push_back(tasks[listed]);
    listed = 0;
  }
  for (std::size_t listed = 0; listed < tasks.size(); ++listed) {
    if (is_placed(listed)) continue;
    dependencies.report(
        error("task-cycle", dependencies.where(),
              fmt::format("`{}` can never run: its dependencies go round in a circle",
                          tasks[listed].name))
            .with_hint("remove one of them"));
    break;
  }
  tasks = std::move(ordered);
}

/// What a later task can know of a task's result before it has run: which columns hold times. A
/// `*` and row windows may add others.
stream::Relation result_of(const SqlTask& task) {
  stream::Relation result{task.result_table()};
  if (!task.select.bound) return result;
  for (const stream::Relation::Column& column : task.select.bound->results.columns) {
    if (stream::is_time(column.type))
      result.columns.push_back({.name = column.name, .type = column.type, .is_assumed = true});
  }
  return result;
}

/// A name in a task's FROM is an earlier task if there is one, and otherwise a stream of input.
Result<stream::TableSelect> bind_task(Workload& workload, std::size_t place) {
  SqlTask& task = workload.tasks[place];
  const stream::Script& script = *task.select.script;
  const auto columns_of = [&](const Node& name) -> Result<stream::Relation> {
    for (std::size_t earlier = 0; earlier < place; ++earlier) {
      if (workload.tasks[earlier].name != name.name) continue;
      task.needs.insert(earlier);
      task.reads_earlier_task = true;
      workload.tasks[earlier].is_read_later = true;
      return result_of(workload.tasks[earlier]);
    }
    workload.inputs.emplace(name.name, script.locate(name));
    return stream::Relation{name.name};
  };
  // Its warnings are given when it runs, and its streams' columns are known.
  Diagnostics early;
  auto select = TRY(stream::TableSelect::bind(
      task.select.script, script.statements.front(),
      {.stream = columns_of, .time_zone = task.select.time_zone, .warns_of_log = false}, early));
  const auto windows = select.windows();
  if (windows.empty()) return select;
  return script
      .fault("bad-query", *windows.begin()->second->written,
             "a task has no tumble, hop or session window, and no EMIT")
      .with_hint("group by tumble_start(time, size) instead");
}

void read_tasks(const Field& file, Workload& workload, Diagnostics& diagnostics) {
  std::set<std::string> names;
  const Field tasks = file.required("tasks");
  for (const Field& written : tasks.list()) {
    const SqlTask& task = workload.tasks.emplace_back(read_task(written, diagnostics));
    if (task.where && !names.insert(task.name).second) {
      diagnostics.add(
          error("name-collision", task.where, fmt::format("two tasks are named `{}`", task.name)));
    }
  }
  if (tasks && tasks.node()->is_array() && workload.tasks.empty())
    tasks.report(error("bad-value", tasks.where(), "a workload needs at least one task"));
  const Field dependencies = file.optional("dependencies").or_null();
  put_in_order(workload.tasks, read_dependencies(dependencies, workload.task_names()),
               dependencies);
  for (std::size_t place = 0; place < workload.tasks.size(); ++place) {
    stream::TableSelect& select = workload.tasks[place].select;
    auto bound = select.script ? collect(bind_task(workload, place), diagnostics) : std::nullopt;
    if (!bound) continue;
    select = std::move(*bound);
    check_use_of_window(select, workload.data_windows, diagnostics);
  }
}

/// Hashes the values and not the text, so that comments and layout do not count.
std::string hash_definition(const yaml::Node& file) {
  std::string text;
  for (const char* part : {"tasks", "dependencies"}) {
    if (const yaml::Node* written = file.find(part))
      text += doc::to_json(yaml::to_document(*written).root());
  }
  return sha256(text);
}

}  // namespace

std::optional<Workload> Workload::load(const FileSource& files, const std::string& path,
                                       Diagnostics& diagnostics) {
  yaml::Library library{files};
  const auto root = collect(library.tree(path, {}, yaml::MergeKeys::Apply), diagnostics);
  const Field file{root.value_or(nullptr), "a workload", diagnostics};
  if (!file.object({"name", "description", "revision", "tasks", "dependencies", "options", "policy",
                    "workflow"})) {
    return std::nullopt;
  }
  file.optional("options").or_null().map();
  const Field workflow = file.optional("workflow").or_null();
  workflow.object({"data_windows", "notifications"});
  Workload workload{
      .name = file.required("name").string().value_or(""),
      .where = file.optional("policy") ? file.optional("policy").where() : file.where(),
      .revision = file.optional("revision").integer(1, INT64_MAX).value_or(1),
      .definition = hash_definition(**root),
      .data_windows = workflow.optional("data_windows").boolean().value_or(false),
      .schedule = Schedule::read(file.optional("policy")),
  };
  read_tasks(file, workload, diagnostics);
  if (diagnostics.has_errors()) return std::nullopt;
  return workload;
}

std::vector<std::string> Workload::task_names() const {
  std::vector<std::string> names;
  names.reserve(tasks.size());
  for (const SqlTask& task : tasks) names.push_back(task.name);
  return names;
}

}  // namespace flowsim::workload
