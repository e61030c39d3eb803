#include <fmt/core.h>

#include "catalog/spec/grammar.hpp"

namespace flowsim::spec {
namespace {

Task read_task_fields(const Field& field, Files& files, yaml::Names endpoints) {
  const auto [kind, endpoint] = field.required("endpoint").variant(endpoints);
  if (kind == "python") {
    endpoint.map();
  } else {
    read_connector(kind, endpoint, files);
  }
  read_string_map(field.optional("secrets"));
  const Shards shards = read_shards(field.optional("shards"));
  Task task;
  task.disabled = shards.disabled;
  task.indirect_specs = shards.indirect_specs;
  return task;
}

Task::Binding read_binding_fields(const Field& field, Files& files, Source source) {
  const Field resource = field.required("resource");
  files.opaque(resource);
  const Field backfill = field.optional("backfill");
  return {.source = std::move(source),
          .disabled = field.optional("disable").boolean().value_or(false),
          .resource = resource.node(),
          .backfill = {static_cast<std::uint32_t>(backfill.integer(0, UINT32_MAX).value_or(0)),
                       backfill ? backfill.where() : field.where()}};
}

void read_schema_change_policy(const Field& field) {
  field.optional("onIncompatibleSchemaChange")
      .or_null()
      .one_of({"abort", "backfill", "disableBinding", "disableTask"});
}

void read_auto_discover(const Field& field) {
  field.object({"addNewBindings", "evolveIncompatibleCollections"});
  field.optional("addNewBindings").boolean();
  field.optional("evolveIncompatibleCollections").boolean();
}

/// The value of `key`, which may also be written as `older_key`, though not as both.
Field read_renamed(const Field& owner, std::string_view key, std::string_view older_key) {
  const Field current = owner.optional(key);
  const Field older = owner.optional(older_key);
  if (current && older) {
    owner.report(error("bad-value", older.where(),
                       fmt::format("`{}` is another name for `{}`", older_key, key))
                     .with_hint("remove one of them"));
  }
  return current ? current : older;
}

void read_source_capture(const Field& task) {
  const Field capture = read_renamed(task, "source", "sourceCapture").or_null();
  if (capture && !capture.node()->is_object()) capture.string();
}

std::vector<Name> read_names(const Field& field) {
  std::vector<Name> names;
  for (const Field& item : field.list()) {
    if (Name name = read_name(item); name.where) names.push_back(std::move(name));
  }
  return names;
}

void read_field_selection(const Field& field, Task::Binding& binding) {
  field.object({"recommended", "require", "include", "exclude", "groupBy"});
  for (const auto& [name, config] : read_renamed(field, "require", "include").map()) {
    binding.required_fields.push_back(name);
  }
  binding.excluded_fields = read_names(field.optional("exclude"));
  binding.group_by = read_names(field.optional("groupBy"));
  const Field depth = field.optional("recommended");
  if (depth && depth.node()->is_number()) {
    depth.integer(0, INT64_MAX);
  } else {
    depth.boolean();
  }
}

}  // namespace

Task read_capture(const Field& field, Files& files) {
  field.object({"endpoint", "bindings", "autoDiscover", "interval", "redactSalt", "secrets",
                "shards", "expectPubId", "delete", "reset"});
  Task task = read_task_fields(field, files, {"connector", "local", "python"});
  read_auto_discover(field.optional("autoDiscover").or_null());
  field.optional("interval").duration();
  read_redact_salt(field.optional("redactSalt"));
  for (const Field& binding : field.required("bindings").list()) {
    binding.object({"resource", "target", "disable", "backfill"});
    task.bindings.push_back(
        read_binding_fields(binding, files, {read_name(binding.required("target"))}));
  }
  return task;
}

Task read_materialization(const Field& field, Files& files) {
  field.object({"endpoint", "bindings", "source", "sourceCapture", "onIncompatibleSchemaChange",
                "targetNaming", "triggers", "syncSchedule", "secrets", "shards", "expectPubId",
                "delete", "reset"});
  Task task = read_task_fields(field, files, {"connector", "local", "dekaf"});
  read_source_capture(field);
  read_schema_change_policy(field);
  for (const Field& binding : field.required("bindings").list()) {
    binding.object({"resource", "source", "fields", "priority", "disable", "backfill",
                    "onIncompatibleSchemaChange"});
    task.bindings.push_back(
        read_binding_fields(binding, files, read_source(binding.required("source"))));
    read_field_selection(binding.optional("fields"), task.bindings.back());
    binding.optional("priority").integer(INT32_MIN, INT32_MAX);
    read_schema_change_policy(binding);
  }
  return task;
}

}  // namespace flowsim::spec
